/* Every rule here treats left and right alike, so swapping twice gives the name back. */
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

/* Whether a word starts at name[i]: after a separator, or as in "armLeft" and "LArm". */
static bool starts_word(const char *name, size_t i)
{
    if (i == 0 || !is_letter(name[i - 1]) || !is_letter(name[i]))
        return true;
    return is_upper(name[i]) && (is_lower(name[i - 1]) || is_lower(name[i + 1]));
}

static size_t word_start(const char *name, size_t i)
{
    while (!starts_word(name, i))
        i--;
    return i;
}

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
    return starts_word(name, end) || !(text_starts_with_folded(name + end, "over") ||
                                       text_starts_with_folded(name + end, "eous"));
}

/* "arm_l", "lArm" and "FL1" are plain, and so is a letter joined to a limb, as in "lleg". An ear
 * is not among the limbs because of "rear" and "pearl". */
static bool is_plain_letter(const char *name, size_t at)
{
    static const char *const limbs[] = {"arm", "leg", "hand",     "foot",  "wing",
                                        "eye", "fin", "shoulder", "thigh", "knee"};
    const size_t start = word_start(name, at);
    size_t end = at + 1;
    while (!starts_word(name, end))
        end++;
    if (end - start == 1)
        return true;
    if (end - start == 2)
        return is_upper(name[start]) && is_upper(name[start + 1]) &&
               strchr("FBHM", name[at == start ? at + 1 : start]);
    for (size_t i = 0; i < COUNT_OF(limbs); i++) {
        const size_t length = strlen(limbs[i]);
        if (at == start ? spans(name + at + 1, end - at - 1, limbs[i])
                        : at - start >= length && spans(name + at - length, length, limbs[i]))
            return true;
    }
    return false;
}

static bool match(const char *name, size_t at, Opposites words, SideMark *mark)
{
    const bool left = text_starts_with_folded(name + at, words.left);
    if (!left && !text_starts_with_folded(name + at, words.right))
        return false;
    *mark = (SideMark){at, strlen(left ? words.left : words.right), left ? words.right : words.left,
                       left ? SIDE_LEFT : SIDE_RIGHT, true};
    return true;
}

static bool mark_at(const char *name, size_t at, bool of_clip, SideMark *mark)
{
    if (match(name, at, WORDS, mark)) {
        mark->plain = is_plain_word(name, at, at + mark->length);
        return true;
    }
    for (size_t i = 0; of_clip && i < COUNT_OF(HANDS); i++)
        if (match(name, at, HANDS[i], mark))
            return true;
    if (of_clip || !(starts_word(name, at) || starts_word(name, at + 1)) ||
        !match(name, at, LETTERS, mark))
        return false;
    mark->plain = is_plain_letter(name, at);
    return true;
}

static SideMarks find_marks(const char *name, bool of_clip)
{
    SideMarks found = {0};
    for (size_t at = 0; name[at] && found.count < MOST_SIDE_MARKS;) {
        SideMark *mark = &found.marks[found.count];
        if (!mark_at(name, at, of_clip, mark)) {
            at++;
            continue;
        }
        found.plain |= mark->plain ? 1U << found.count : 0;
        found.count++;
        at += mark->length;
    }
    return found;
}

SideMarks side_marks_of_bone(const char *name)
{
    return find_marks(name, false);
}

/* Follows the case of the old mark: "Left", "LEFT", and "MainHand" with its second capital. */
static void add_opposite(Buffer *out, const char *old, const SideMark *mark)
{
    const size_t length = strlen(mark->opposite);
    const size_t hand = text_ends_with(mark->opposite, "hand") ? strlen("hand") : 0;
    for (size_t i = 0; i < length; i++) {
        const size_t model = i == 0               ? 0
                             : length - i == hand ? mark->length - hand
                                                  : mark->length - 1;
        if (is_upper(old[model]))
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
    const SideMarks marks = find_marks(name, false);
    return last_plain_side(&marks);
}

const char *bone_name_swapped(Arena *arena, const char *name)
{
    const SideMarks marks = find_marks(name, false);
    return marks.plain ? side_marks_swap(arena, name, &marks, marks.plain) : name;
}

Side clip_name_side(const char *name)
{
    const SideMarks marks = find_marks(name, true);
    return last_plain_side(&marks);
}

static int length_before_alt(const char *name)
{
    return (int)(strlen(name) - (text_ends_with(name, "_alt") ? strlen("_alt") : 0));
}

const char *clip_name_twin(Arena *arena, const char *name)
{
    const SideMarks marks = find_marks(name, true);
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
