/* Finds the clips that a poser names. They may stand in any of its strings, in these forms:
 *
 *     q.bedrock('newt', 'swim')
 *     q.bedrock_quirk('newt', q.array('blink', 'wink'), 8, 30, 1)
 *     bedrock(newt, swim)
 *
 * The last is older and is not Molang, so the strings are scanned and not parsed. */
#include "keybone/pack/poser.h"

#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "keybone/target/pack_names.h"

#include <string.h>

static const char *const CLIP_FUNCTIONS[] = {POSER_CLIP_FUNCTIONS};

/* A place in one string of a poser. */
typedef struct {
    Arena *arena;
    const JsonNode *string;
    const char *text; /* decoded */
    const char *at;
} Scanner;

static void skip_spaces(Scanner *scanner)
{
    while (is_space(*scanner->at))
        scanner->at++;
}

/* Steps over the token if it comes next. */
static bool accept(Scanner *scanner, const char *token)
{
    skip_spaces(scanner);
    if (!text_starts_with_folded(scanner->at, token))
        return false;
    scanner->at += strlen(token);
    return true;
}

static PoserWord take_word(Scanner *scanner, size_t length)
{
    const size_t offset = (size_t)(scanner->at - scanner->text);
    const PoserWord word = {.text = arena_strndup(scanner->arena, scanner->at, length),
                            .start = json_string_place(scanner->string, offset),
                            .end = json_string_place(scanner->string, offset + length)};
    scanner->at += length;
    return word;
}

static bool read_quoted_word(Scanner *scanner, PoserWord *word)
{
    if (!accept(scanner, "'"))
        return false;
    *word = take_word(scanner, strcspn(scanner->at, "'"));
    return accept(scanner, "'");
}

static bool read_bare_word(Scanner *scanner, PoserWord *word)
{
    skip_spaces(scanner);
    *word = take_word(scanner, strcspn(scanner->at, "'(), \t\r\n"));
    return word->text[0] != '\0';
}

/* Reads the arguments after the "(". In Molang a bare word is a variable, whose value is not known
 * here, so only the older form may leave out the quotes. */
static void read_arguments(Scanner *scanner, bool is_molang, PoserClips *clips)
{
    PoserClip clip = {.string = scanner->string};
    skip_spaces(scanner);
    const bool is_quoted = is_molang || *scanner->at == '\'';
    bool (*read_word)(Scanner *, PoserWord *) = is_quoted ? read_quoted_word : read_bare_word;
    if (!read_word(scanner, &clip.group) || !accept(scanner, ","))
        return;
    const bool is_list =
        (accept(scanner, "q.array") || accept(scanner, "query.array")) && accept(scanner, "(");
    while (read_word(scanner, &clip.name)) {
        ARRAY_PUSH(*clips, clip);
        if (!is_list || !accept(scanner, ","))
            break;
    }
}

static bool is_clip_function(const char *word, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(CLIP_FUNCTIONS); i++)
        if (strlen(CLIP_FUNCTIONS[i]) == length && text_starts_with_folded(word, CLIP_FUNCTIONS[i]))
            return true;
    return false;
}

static void scan_string(Arena *arena, const JsonNode *string, PoserClips *clips)
{
    const char *text = json_string(arena, string);
    Scanner scanner = {.arena = arena, .string = string, .text = text, .at = text};
    while (*scanner.at) {
        const char *word = scanner.at;
        while (is_word_character(*scanner.at))
            scanner.at++;
        const size_t length = (size_t)(scanner.at - word);
        const bool has_namespace = word > text && word[-1] == '.';
        if (length == 0)
            scanner.at++;
        else if (is_clip_function(word, length) && accept(&scanner, "("))
            read_arguments(&scanner, has_namespace, clips);
    }
}

void poser_list_clips(Arena *arena, const JsonNode *root, PoserClips *clips)
{
    if (json_is(root, JSON_STRING))
        scan_string(arena, root, clips);
    JSON_EACH (child, root)
        poser_list_clips(arena, child, clips);
}

const char *poser_clip_name(Arena *arena, const PoserClip *clip)
{
    return arena_printf(arena, "animation.%s.%s", clip->group.text, clip->name.text);
}

const char *poser_group_of(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    size_t length = strlen(name);
    if (text_ends_with(name, ".animation.json"))
        length -= strlen(".animation.json");
    else if (text_ends_with(name, ".json"))
        length -= strlen(".json");
    return arena_strndup(arena, name, length);
}

bool poser_is_at(const char *path)
{
    static const char folder[] = POSER_PACK_FOLDER "/";
    if (!text_ends_with(path, ".json"))
        return false;
    for (const char *at = strstr(path, folder); at; at = strstr(at + 1, folder)) {
        if (at > path && at[-1] != '/')
            continue;
        const char *below = at + strlen(folder);
        const char *after_kind = strchr(below, '/');
        if (text_starts_with(below, "posers/") ||
            (after_kind && text_starts_with(after_kind, "/posers/")))
            return true;
    }
    return false;
}
