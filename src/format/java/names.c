/* Makes the names of fields, classes and resource files. A text is cut into words, which each kind
 * of name joins in its own way. Only ASCII letters, digits and '_' are left, so a name is never
 * code or a path. A keyword is in lower case, which no field or class made here is. */
#include "keybone/format/java.h"

#include "keybone/base/path.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* It leaves room for a nested class within the 255 bytes of a file's name. */
enum { LONGEST_NAME = 96 };

static const char CLIP_PREFIX[] = "animation.";

static const char *const KEYWORDS[] = {
    "_",       "abstract",  "assert",       "boolean",  "break",      "byte",    "case",
    "catch",   "char",      "class",        "const",    "continue",   "default", "do",
    "double",  "else",      "enum",         "extends",  "false",      "final",   "finally",
    "float",   "for",       "goto",         "if",       "implements", "import",  "instanceof",
    "int",     "interface", "long",         "native",   "new",        "null",    "package",
    "private", "protected", "public",       "return",   "short",      "static",  "strictfp",
    "super",   "switch",    "synchronized", "this",     "throw",      "throws",  "transient",
    "true",    "try",       "void",         "volatile", "while",      NULL};

/* Words that no type may be called, and the names that write_class.c refers to. */
static const char *const NOT_FOR_CLASSES[] = {"permits",
                                              "record",
                                              "sealed",
                                              "var",
                                              "yield",
                                              "java",
                                              "AnimationChannel",
                                              "AnimationDefinition",
                                              "Keyframe",
                                              "KeyframeAnimations",
                                              NULL};

/* Windows takes these for devices, whatever their extension. */
static bool is_device_name(const char *name)
{
    static const char *const DEVICES[] = {"con", "prn", "aux", "nul", NULL};
    return text_is_one_of(name, DEVICES) || text_matches_glob(name, "com[0-9]") ||
           text_matches_glob(name, "lpt[0-9]");
}

/* Gives lower-case words with '_' between them. A capital after a small letter starts a word. A
 * character outside ASCII becomes a word of its number, such as "u8d70", so that names in other
 * scripts stay apart. */
static Buffer words_of(const char *text)
{
    Buffer words = {0};
    const char *end = text + strlen(text);
    bool starts_word = false;
    char previous = '\0';
    while (text < end && words.length < LONGEST_NAME) {
        const char first = *text;
        const uint32_t code = utf8_decode(&text, end);
        if (is_letter(first) || is_digit(first)) {
            starts_word = starts_word || (is_upper(first) && is_lower(previous));
            if (starts_word && words.length > 0)
                buffer_add_char(&words, '_');
            buffer_add_char(&words, to_lower(first));
        } else if (code >= 0x80 && code != UTF8_INVALID) {
            buffer_printf(&words, "%su%04x", words.length > 0 ? "_" : "", code);
        }
        starts_word = !is_letter(first) && !is_digit(first);
        previous = first;
    }
    return words;
}

static const char *field_name(Arena *arena, const char *words)
{
    char *name = is_letter(*words) ? arena_strdup(arena, words)
                                   : arena_printf(arena, "clip%s%s", *words ? "_" : "", words);
    for (char *at = name; *at; at++)
        *at = to_upper(*at);
    return name;
}

static const char *resource_name(Arena *arena, const char *words)
{
    if (!*words)
        return "clip";
    return arena_printf(arena, "%s%s", words, is_device_name(words) ? "_" : "");
}

static const char *class_name(Arena *arena, const char *words)
{
    Buffer name = {0};
    if (!is_letter(*words))
        buffer_add(&name, "Model");
    for (const char *at = words; *at; at++) {
        const bool starts_word = at == words || at[-1] == '_';
        if (*at != '_')
            buffer_add_char(&name, (char)(starts_word ? to_upper(*at) : *at));
    }
    if (!text_ends_with(name.data, "Animation"))
        buffer_add(&name, "Animation");
    return buffer_move_to_arena(&name, arena);
}

const char *java_name(Arena *arena, JavaNameKind kind, const char *text)
{
    static const char *(*const JOIN[])(Arena *,
                                       const char *) = {[JAVA_NAME_FIELD] = field_name,
                                                        [JAVA_NAME_RESOURCE] = resource_name,
                                                        [JAVA_NAME_CLASS] = class_name};
    if (text_starts_with(text, CLIP_PREFIX))
        text += strlen(CLIP_PREFIX);
    Buffer words = words_of(text);
    const char *name = JOIN[kind](arena, buffer_text(&words));
    buffer_free(&words);
    return name;
}

/* A name's index in `taken` is the last number that was tried after it. */
const char *java_claim_name(Arena *arena, NameIndex *taken, const char *name)
{
    taken->folded = true;
    const char *unused = name;
    while (names_get(taken, unused) != NOT_FOUND) {
        const size_t number = names_get(taken, name) + 1;
        names_put(taken, name, number);
        unused = arena_printf(arena, "%s_%zu", name, number);
    }
    names_put(taken, unused, 1);
    return unused;
}

/* Every text gets its plain name before any gets a number, so a clip `a_2` keeps its name beside
 * `a` and `A`. */
const char **java_names(Arena *arena, JavaNameKind kind, const Strings *texts)
{
    const char **names = arena_alloc(arena, texts->count + 1, sizeof *names);
    ARRAY(size_t) repeats = {0};
    NameIndex taken = {.folded = true};
    for (size_t i = 0; i < texts->count; i++) {
        names[i] = java_name(arena, kind, texts->items[i]);
        if (names_put(&taken, names[i], 1) != NOT_FOUND)
            ARRAY_PUSH(repeats, i);
    }
    ARRAY_EACH (const size_t, repeat, repeats)
        names[*repeat] = java_claim_name(arena, &taken, names[*repeat]);
    names_free(&taken);
    ARRAY_FREE(repeats);
    return names;
}

static bool is_identifier(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!is_word_character(*at))
            return false;
    return *text && !is_digit(*text) && !text_is_one_of(text, KEYWORDS);
}

bool java_package_is_legal(const char *name)
{
    char *parts = mem_strdup(name);
    bool is_legal = true;
    for (char *rest = parts; is_legal && rest;)
        is_legal = is_identifier(strsep(&rest, "."));
    free(parts);
    return is_legal;
}

static bool may_name_class(const char *text)
{
    const bool is_like_nested_class = text_matches_glob(text, "Part[0-9]*");
    return is_identifier(text) && !text_is_one_of(text, NOT_FOR_CLASSES) && !is_like_nested_class;
}

static const char *package_at(Arena *arena, const char *path)
{
    char *folder = path_absolute_folder(path);
    ARRAY(const char *) parts = {0};
    char *rest = NULL;
    for (char *part = strtok_r(folder, "/", &rest); part; part = strtok_r(NULL, "/", &rest))
        ARRAY_PUSH(parts, part);
    size_t first = parts.count;
    for (size_t i = 2; i < parts.count; i++)
        if (text_equal(parts.items[i - 2], "src") && text_equal(parts.items[i], "java"))
            first = i + 1;
    Buffer package = {0};
    bool is_legal = first < parts.count;
    for (size_t i = first; i < parts.count; i++) {
        is_legal = is_legal && is_identifier(parts.items[i]);
        buffer_add_listed(&package, ".", parts.items[i]);
    }
    ARRAY_FREE(parts);
    free(folder);
    const char *name = buffer_move_to_arena(&package, arena);
    return is_legal ? name : NULL;
}

JavaClass java_class_at(Arena *arena, const char *path)
{
    char *stem = path_stem(path);
    const bool is_legal =
        may_name_class(stem) && text_equal(path_name(path) + strlen(stem), ".java");
    const JavaClass outer = {.package = package_at(arena, path),
                             .name = is_legal ? arena_strdup(arena, stem)
                                              : java_name(arena, JAVA_NAME_CLASS, stem),
                             .is_public = is_legal};
    free(stem);
    return outer;
}
