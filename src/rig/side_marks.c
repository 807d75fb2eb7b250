/* Finds the parts of a name that say left or right, and swaps them. A mark is plain if it surely
 * names a side ("arm_l"), and doubtful if it may be part of another word ("upright"). Every rule
 * treats left and right alike, so swapping twice gives the name back. */
#include "side_marks.h"

#include "keybone/base/text.h"

#include <string.h>

typedef struct {
    const char *left, *right;
} Opposites;

static const Opposites WORDS = {"left", "right"};
static const Opposites LETTERS = {"l", "r"};
static const Opposites HANDS[] = {
    {"offhand", "mainhand"}, {"off_hand", "main_hand"}, {"off hand", "main hand"}};

bool name_starts_word(const char *name, size_t i)
{
    if (i == 0 || !is_letter(name[i - 1]) || !is_letter(name[i]))
        return true;
    return is_upper(name[i]) && (is_lower(name[i - 1]) || is_lower(name[i + 1]));
}

static size_t word_start(const char *name, size_t i)
{
    while (!name_starts_word(name, i))
        i--;
    return i;
}

/* Whether the `length` bytes at `start` are exactly this word, in any letter case. */
static bool spans(const char *start, size_t length, const char *word)
{
    return strlen(word) == length && text_starts_with_folded(start, word);
}

/* "bright", "upright" and "leftover" have no side of their own. */
static bool is_plain_word(const char *name, size_t start, size_t end)
{
    static const char *const prefixes[] = {"b",  "c",   "f",    "w",    "al",
                                           "up", "out", "down", "copy", "sp"};
    const size_t word = word_start(name, start);
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (spans(name + word, start - word, prefixes[i]))
            return false;
    if (name_starts_word(name, end))
        return true;
    return !text_starts_with_folded(name + end, "over") &&
           !text_starts_with_folded(name + end, "eous");
}

/* Whether the letter at `at`, in the word from `start` to `end`, is joined to a limb, as in "lleg"
 * and "upperarml". An ear is not among the limbs because of "rear" and "pearl". */
static bool joins_a_limb(const char *name, size_t at, size_t start, size_t end)
{
    static const char *const limbs[] = {"arm", "leg", "hand",     "foot",  "wing",
                                        "eye", "fin", "shoulder", "thigh", "knee"};
    for (size_t i = 0; i < COUNT_OF(limbs); i++) {
        const size_t length = strlen(limbs[i]);
        const bool limb_follows = at == start && spans(name + at + 1, end - at - 1, limbs[i]);
        const bool limb_precedes =
            at - start >= length && spans(name + at - length, length, limbs[i]);
        if (limb_follows || limb_precedes)
            return true;
    }
    return false;
}

/* A letter is plain as a word of its own ("arm_l", "lArm"), joined to a limb, or in capitals beside
 * one for front, back, hind or middle ("FL1"). */
static bool is_plain_letter(const char *name, size_t at)
{
    const size_t start = word_start(name, at);
    size_t end = at + 1;
    while (!name_starts_word(name, end))
        end++;
    if (end - start == 1)
        return true;
    if (end - start > 2)
        return joins_a_limb(name, at, start, end);
    const size_t other = at == start ? at + 1 : start;
    return is_upper(name[at]) && strchr("FBHM", name[other]);
}

static bool match(const char *name, size_t at, Opposites words, SideMark *mark)
{
    if (text_starts_with_folded(name + at, words.left)) {
        *mark = (SideMark){at, strlen(words.left), words.right, SIDE_LEFT, true};
        return true;
    }
    if (text_starts_with_folded(name + at, words.right)) {
        *mark = (SideMark){at, strlen(words.right), words.left, SIDE_RIGHT, true};
        return true;
    }
    return false;
}

/* Both kinds of name have "left" and "right". Clips also have hands, and bones single letters. */
typedef enum { NAME_OF_BONE, NAME_OF_CLIP } NameKind;

static bool mark_at(const char *name, size_t at, NameKind kind, SideMark *mark)
{
    if (match(name, at, WORDS, mark)) {
        mark->plain = is_plain_word(name, at, at + mark->length);
        return true;
    }
    if (kind == NAME_OF_CLIP) {
        for (size_t i = 0; i < COUNT_OF(HANDS); i++)
            if (match(name, at, HANDS[i], mark))
                return true;
        return false;
    }
    const bool at_edge_of_word = name_starts_word(name, at) || name_starts_word(name, at + 1);
    if (!at_edge_of_word || !match(name, at, LETTERS, mark))
        return false;
    mark->plain = is_plain_letter(name, at);
    return true;
}

static SideMarks find_marks(const char *name, NameKind kind)
{
    SideMarks found = {0};
    for (size_t at = 0; name[at] && found.count < MOST_SIDE_MARKS;) {
        SideMark *mark = &found.marks[found.count];
        if (!mark_at(name, at, kind, mark)) {
            at++;
            continue;
        }
        if (mark->plain)
            found.plain |= 1U << found.count;
        found.count++;
        at += mark->length;
    }
    return found;
}

SideMarks side_marks_of_bone(const char *name)
{
    return find_marks(name, NAME_OF_BONE);
}

/* Which letter of the old mark gives its case to letter `i` of the opposite. The first letter and
 * the H of "MainHand" follow their counterparts, and all others follow the last letter. */
static size_t case_model(const SideMark *mark, size_t i)
{
    if (i == 0)
        return 0;
    if (text_equal(mark->opposite + i, "hand"))
        return mark->length - strlen("hand");
    return mark->length - 1;
}

static void add_opposite(Buffer *out, const char *old, const SideMark *mark)
{
    for (size_t i = 0; mark->opposite[i]; i++) {
        if (is_upper(old[case_model(mark, i)]))
            buffer_add_char(out, to_upper(mark->opposite[i]));
        else
            buffer_add_char(out, mark->opposite[i]);
    }
}

const char *side_marks_swap(Arena *arena, const char *name, const SideMarks *marks, unsigned chosen)
{
    Buffer out = {0};
    size_t copied = 0;
    for (size_t i = 0; i < marks->count; i++) {
        const SideMark *mark = &marks->marks[i];
        if (!(chosen >> i & 1))
            continue;
        buffer_append(&out, name + copied, mark->start - copied);
        add_opposite(&out, name + mark->start, mark);
        copied = mark->start + mark->length;
    }
    buffer_add(&out, name + copied);
    return buffer_move_to_arena(&out, arena);
}

static Side last_plain_side(const SideMarks *marks)
{
    for (size_t i = marks->count; i-- > 0;)
        if (marks->marks[i].plain)
            return marks->marks[i].side;
    return SIDE_NONE;
}

Side bone_name_side(const char *name)
{
    const SideMarks marks = find_marks(name, NAME_OF_BONE);
    return last_plain_side(&marks);
}

const char *bone_name_swapped(Arena *arena, const char *name)
{
    const SideMarks marks = find_marks(name, NAME_OF_BONE);
    return marks.plain ? side_marks_swap(arena, name, &marks, marks.plain) : name;
}

Side clip_name_side(const char *name)
{
    const SideMarks marks = find_marks(name, NAME_OF_CLIP);
    return last_plain_side(&marks);
}

static int length_before_alt(const char *name)
{
    size_t length = strlen(name);
    if (text_ends_with(name, "_alt"))
        length -= strlen("_alt");
    return (int)length;
}

const char *clip_name_twin(Arena *arena, const char *name)
{
    const SideMarks marks = find_marks(name, NAME_OF_CLIP);
    if (marks.plain)
        return side_marks_swap(arena, name, &marks, marks.plain);
    const int base = length_before_alt(name);
    return arena_printf(arena, "%.*s_left%s", base, name, name + base);
}

const char *clip_name_without_left(Arena *arena, const char *name)
{
    const int end = length_before_alt(name);
    const int base = end - (int)strlen("_left");
    if (base <= 0 || !text_starts_with(name + base, "_left"))
        return NULL;
    const char *plain = arena_printf(arena, "%.*s%s", base, name, name + end);
    return clip_name_side(plain) == SIDE_NONE ? plain : NULL;
}
