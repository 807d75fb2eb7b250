/* Splits a bone's name into its side, its words and its number, and looks the words up in a small
 * vocabulary of anatomy. */
#include "bone_words.h"

#include "keybone/base/text.h"
#include "side_marks.h"

#include <string.h>

/* `meaning` is shared by words for the same bone, and `kind` by the bones of one chain. */
typedef struct {
    const char *word, *meaning, *kind;
    BodyPart part;
} Term;

static const Term TERMS[] = {
    {"body", "body", "trunk", PART_TRUNK},   {"torso", "torso", "trunk", PART_TRUNK},
    {"chest", "chest", "trunk", PART_TRUNK}, {"spine", "spine", "trunk", PART_TRUNK},
    {"waist", "waist", "trunk", PART_TRUNK}, {"hips", "hips", "trunk", PART_TRUNK},
    {"pelvis", "hips", "trunk", PART_TRUNK}, {"head", "head", "head", PART_HEAD},
    {"skull", "head", "head", PART_HEAD},    {"jaw", "jaw", "jaw", PART_SNOUT},
    {"mouth", "mouth", "mouth", PART_SNOUT}, {"nose", "snout", "snout", PART_SNOUT},
    {"snout", "snout", "snout", PART_SNOUT}, {"muzzle", "snout", "snout", PART_SNOUT},
    {"beak", "snout", "snout", PART_SNOUT},  {"shoulder", "shoulder", "arm", PART_ARM},
    {"arm", "arm", "arm", PART_ARM},         {"upperarm", "arm", "arm", PART_ARM},
    {"forearm", "forearm", "arm", PART_ARM}, {"lowerarm", "forearm", "arm", PART_ARM},
    {"elbow", "forearm", "arm", PART_ARM},   {"leg", "leg", "leg", PART_LEG},
    {"thigh", "leg", "leg", PART_LEG},       {"upperleg", "leg", "leg", PART_LEG},
    {"upleg", "leg", "leg", PART_LEG},       {"hindleg", "leg", "leg", PART_LEG},
    {"backleg", "leg", "leg", PART_LEG},     {"rearleg", "leg", "leg", PART_LEG},
    {"frontleg", "arm", "leg", PART_LEG},    {"foreleg", "arm", "leg", PART_LEG},
    {"shin", "shin", "leg", PART_LEG},       {"calf", "shin", "leg", PART_LEG},
    {"knee", "shin", "leg", PART_LEG},       {"lowerleg", "shin", "leg", PART_LEG},
    {"wing", "wing", "wing", PART_WING},     {"hand", "hand", "hand", PART_OTHER},
    {"wrist", "wrist", "hand", PART_OTHER},  {"frontpaw", "hand", "hand", PART_OTHER},
    {"forepaw", "hand", "hand", PART_OTHER}, {"foot", "foot", "foot", PART_OTHER},
    {"ankle", "ankle", "foot", PART_OTHER},  {"backpaw", "foot", "foot", PART_OTHER},
    {"hindpaw", "foot", "foot", PART_OTHER}, {"paw", "foot", "foot", PART_OTHER},
    {"hoof", "foot", "foot", PART_OTHER},    {"finger", "finger", "digit", PART_OTHER},
    {"toe", "toe", "digit", PART_OTHER},     {"claw", "claw", "digit", PART_OTHER},
    {"neck", "neck", "neck", PART_OTHER},    {"tail", "tail", "tail", PART_OTHER},
    {"ear", "ear", "ear", PART_OTHER},       {"eye", "eye", "eye", PART_OTHER},
    {"fin", "fin", "fin", PART_OTHER},       {"horn", "horn", "horn", PART_OTHER},
};

/* Words that say where a bone is, and not what it is. */
static const struct {
    const char *word, *meaning;
    unsigned place;
} PLACES[] = {
    {"front", "front", AT_FRONT},
    {"fore", "front", AT_FRONT},
    {"back", "back", AT_BACK},
    {"hind", "back", AT_BACK},
    {"rear", "back", AT_BACK},
    {"in", "inner", AT_INSIDE},
    {"inner", "inner", AT_INSIDE},
    {"out", "outer", AT_OUTSIDE},
    {"outer", "outer", AT_OUTSIDE},
    {"up", "upper", AT_TOP},
    {"upper", "upper", AT_TOP},
    {"top", "upper", AT_TOP},
    {"down", "lower", AT_BOTTOM},
    {"lower", "lower", AT_BOTTOM},
    {"bottom", "lower", AT_BOTTOM},
    {"mid", "middle", 0},
    {"middle", "middle", 0},
    {"center", "middle", 0},
    {"centre", "middle", 0},
    {"base", "base", 0},
    {"bend", "bend", 0},
    {"end", "end", 0},
    {"tip", "tip", 0},
};

/* What modelling programs call a bone that nobody has named. */
static const char *const FILLERS[] = {"bone", "group", "part", "cube", "joint", "segment", NULL};

static const Term *find_term(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(TERMS); i++)
        if (text_equal(TERMS[i].word, word))
            return &TERMS[i];
    return NULL;
}

static size_t find_place(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        if (text_equal(PLACES[i].word, word))
            return i;
    return NOT_FOUND;
}

static char *without_sides(Arena *arena, const char *name)
{
    char *rest = arena_strdup(arena, name);
    const SideMarks marks = side_marks_of_bone(name);
    for (size_t i = 0; i < marks.count; i++)
        if (marks.marks[i].plain)
            memset(rest + marks.marks[i].start, '_', marks.marks[i].length);
    return rest;
}

/* The bytes of other scripts count as letters. */
static bool is_in_word(char c)
{
    return is_letter(c) || (unsigned char)c >= 0x80;
}

/* In "leftArm", the "A" does not continue the word. `at` is past the word's first byte. */
static bool continues_word(const char *name, size_t at)
{
    if (!is_in_word(name[at]))
        return false;
    const bool is_between_letters = is_letter(name[at - 1]) && is_letter(name[at]);
    return !is_between_letters || !name_starts_word(name, at);
}

/* A 1 at the end is left out, since a chain may start with "tail" or with "tail1". */
static void split(Arena *arena, const char *name, Strings *words, Buffer *number)
{
    for (size_t at = 0; name[at];) {
        size_t end = at + 1;
        if (is_digit(name[at])) {
            while (name[at] == '0' && is_digit(name[at + 1]))
                at++;
            end = at + strspn(name + at, "0123456789");
            buffer_add_listed(number, ".", arena_strndup(arena, name + at, end - at));
        } else if (is_in_word(name[at])) {
            while (continues_word(name, end))
                end++;
            strings_add(words, text_to_lower(arena_strndup(arena, name + at, end - at)));
        }
        at = end;
    }
    if (text_equal(buffer_text(number), "1"))
        buffer_truncate(number, 0);
}

/* Frees the words. */
static const char *sorted_text(Arena *arena, Strings *words, const char *ending)
{
    Buffer text = {0};
    strings_sort(words);
    for (size_t i = 0; i < words->count; i++)
        buffer_add_listed(&text, " ", words->items[i]);
    buffer_add(&text, ending);
    strings_free(words);
    return buffer_move_to_arena(&text, arena);
}

/* The term that two words make together in either order, as "lower" and "leg" do. */
static const Term *compound_of(Arena *arena, const Strings *words)
{
    if (words->count != 2)
        return NULL;
    const Term *term = find_term(arena_printf(arena, "%s%s", words->items[0], words->items[1]));
    return term ? term : find_term(arena_printf(arena, "%s%s", words->items[1], words->items[0]));
}

static bool is_joint_of_wing(const Term *first, const Term *later)
{
    return first->part == PART_WING && (later->part == PART_ARM || text_equal(later->kind, "hand"));
}

static void read_meaning(Arena *arena, const Strings *words, const char *ending, BoneWords *read)
{
    const Term *compound = compound_of(arena, words);
    const Term *first = compound;
    Strings meanings = {0};
    Strings kinds = {0};
    if (compound) {
        strings_add(&meanings, compound->meaning);
        strings_add(&kinds, compound->kind);
    }
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const size_t place = find_place(word);
        const Term *term = find_term(word);
        if (place != NOT_FOUND)
            read->places |= PLACES[place].place;
        if (compound || text_is_one_of(word, FILLERS))
            continue;
        if (place != NOT_FOUND) {
            strings_add(&meanings, PLACES[place].meaning);
            continue;
        }
        strings_add(&meanings, term ? term->meaning : word);
        if (!(first && term && is_joint_of_wing(first, term)))
            strings_add_once(&kinds, term ? term->kind : word);
        if (!first)
            first = term;
    }
    if (first)
        read->part = kinds.count == 1 ? first->part : PART_OTHER;
    read->forms[FORM_MEANING] = sorted_text(arena, &meanings, ending);
    read->kind = sorted_text(arena, &kinds, "");
}

BoneWords bone_words_read(Arena *arena, const char *name)
{
    BoneWords read = {.side = bone_name_side(name)};
    Strings words = {0};
    Buffer number = {0};
    split(arena, without_sides(arena, name), &words, &number);
    read.is_numbered = strpbrk(name, "0123456789") != NULL;
    const char *ending = arena_printf(arena, "/%s/%d", buffer_text(&number), (int)read.side);
    buffer_free(&number);

    Buffer joined = {0};
    for (size_t i = 0; i < words.count; i++)
        buffer_add(&joined, words.items[i]);
    buffer_add(&joined, ending);
    read.forms[FORM_EXACT] = text_to_lower(arena_strdup(arena, name));
    read.forms[FORM_JOINED] = buffer_move_to_arena(&joined, arena);
    read_meaning(arena, &words, ending, &read);
    read.forms[FORM_SORTED] = sorted_text(arena, &words, ending);
    return read;
}

static bool are_at(const BoneWords *a, const BoneWords *b, unsigned one, unsigned other)
{
    if ((a->places & one) && (b->places & other))
        return true;
    return (a->places & other) && (b->places & one);
}

bool bone_words_are_opposed(const BoneWords *a, const BoneWords *b)
{
    return are_at(a, b, AT_FRONT, AT_BACK) || are_at(a, b, AT_INSIDE, AT_OUTSIDE) ||
           are_at(a, b, AT_TOP, AT_BOTTOM);
}
