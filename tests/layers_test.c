/* A folder of src/ may use only those before it in LAYERS, and only target/ names a target. */
#include "keybone/base/file.h"
#include "support/files.h"

#include <stdlib.h>

static const char *const LAYERS[] = {
    "base", "json",  "molang",  "target", "anim",   "format",  "rig",  "stage", "pack", "store",
    "edit", "scene", "convert", "check",  "render", "command", "term", "tui",   "cli"};

static const char *in_tree(const char *path)
{
    return formatted("%s/%s", path_from_environment("KEYBONE_SOURCE"), path);
}

static size_t layer_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++)
        if (text_equal(name, LAYERS[i]))
            return i;
    return NOT_FOUND;
}

/* A public header is included as "keybone/FOLDER/NAME.h". */
static size_t layer_of_header(const char *header)
{
    const char *folder = header + strlen("keybone/");
    return layer_named(arena_strndup(test_arena(), folder, strcspn(folder, "/")));
}

/* A private header is included by its path from the file, which may lead through the subfolders of
 * the file's own layer, but not out of it. */
static bool is_in_layer(const char *source, const char *header, const char *layer)
{
    char *folder = path_folder(source);
    char *found = realpath(formatted("%s/%s", folder, header), NULL);
    char *own = realpath(in_tree(formatted("src/%s", layer)), NULL);
    const bool inside = found && own && text_starts_with(found, formatted("%s/", own));
    free(own);
    free(found);
    free(folder);
    return inside;
}

static void check_includes(const char *path, size_t layer)
{
    static const char directive[] = "#include ";
    const char *text = get_file(path);
    require(text, "cannot read %s", path);
    for (const char *at = strstr(text, directive); at; at = strstr(at + 1, directive)) {
        const char *start = at + strlen(directive) + 1;
        const char *name = arena_strndup(test_arena(), start, strcspn(start, "\">"));
        if (text_starts_with(name, "keybone/"))
            expect_that(layer_of_header(name) <= layer, "%s includes %s, of a later folder", path,
                        name);
        else if (start[-1] == '"')
            expect_that(!strchr(name, '/') || is_in_layer(path, name, LAYERS[layer]),
                        "%s includes %s, which is private to another folder", path, name);
        if (strstr(name, "curses") || text_equal(name, "term.h"))
            expect_that(strstr(path, "src/term/") != NULL, "%s includes curses", path);
    }
}

/* What looks like a target's name outside target/, and why it is allowed. */
static const char *const NOT_A_TARGET[] = {
    /* The file format, and the Molang in it, are named after the runtime that defines them. */
    "#define FORMAT_TITLE \"Bedrock\"", "Bedrock-format", "Bedrock\\\\-format",
    /* Released spellings that scripts rely on: a built-in rig and a rule. */
    "bedrock-player", "\"geckolib-versions\"",
    /* A built-in rig, which any target may be shown on, is named after its maker. */
    "PLAYER_BEDROCK",
    /* Names in users' files that count under every target: a Molang input and a folder of rigs. */
    "\"ysm.head_yaw\"", "\"/geckolib/models/\"",
    /* The verb, in a rule's text. */
    "|moves|move}"};

/* Comments may explain a trait by a runtime that has it. */
static const char *without_comments(const char *source)
{
    Buffer code = {0};
    char quote = '\0';
    for (const char *at = source; *at; at++) {
        if (!quote && text_starts_with(at, "/*")) {
            at = strstr(at, "*/") + 1;
            continue;
        }
        buffer_add_char(&code, *at);
        if (quote && *at == '\\')
            buffer_add_char(&code, *++at);
        else if (quote && *at == quote)
            quote = '\0';
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
    }
    return buffer_move_to_arena(&code, test_arena());
}

static void blank_out(char *code, const char *phrase)
{
    for (char *at = strstr(code, phrase); at; at = strstr(at, phrase))
        memset(at, ' ', strlen(phrase));
}

/* "moves" is also a verb, so it counts only where a verb would not stand. */
static const char *find_moves(const char *code)
{
    static const char *const forms[] = {"Moves",        "TARGET_MOVES",   "\"moves\"",
                                        "moves|",       "|moves",         "punchy",
                                        "target_moves", "--target moves", "--to moves"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (strstr(code, forms[i]))
            return forms[i];
    return NULL;
}

#define SPELLED(name) #name,

/* The first target that the source names outside its comments, or NULL. */
static const char *target_named_in(const char *source)
{
    static const char *const names[] = {TARGET_LIST(SPELLED, SPELLED, SPELLED)};
    char *code = arena_strdup(test_arena(), without_comments(source));
    for (size_t i = 0; i < COUNT_OF(NOT_A_TARGET); i++)
        blank_out(code, NOT_A_TARGET[i]);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!text_equal(names[i], "moves") && text_contains_folded(code, names[i]))
            return names[i];
    return find_moves(code);
}

static void check_names(const char *path)
{
    const char *named = target_named_in(get_file(path));
    expect_that(!named, "%s names the target %s; ask the target's row instead", path, named);
}

static size_t check_folder(const char *folder, size_t layer)
{
    Strings paths = {0};
    size_t checked = 0;
    folder_list(folder, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (file_is_folder(path)) {
            checked += check_folder(path, layer);
        } else if (text_ends_with(path, ".c") || text_ends_with(path, ".h")) {
            check_includes(path, layer);
            if (layer != layer_named("target"))
                check_names(path);
            checked++;
        }
    }
    strings_free(&paths);
    return checked;
}

static void check_tree(const char *root)
{
    Strings folders = {0};
    folder_list(in_tree(root), &folders);
    expect(folders.count > 0);
    for (size_t i = 0; i < folders.count; i++) {
        const size_t layer = layer_named(path_name(folders.items[i]));
        if (expect_that(layer != NOT_FOUND, "add %s to LAYERS", folders.items[i]))
            expect(check_folder(folders.items[i], layer) > 0);
    }
    strings_free(&folders);
}

TEST(sources_keep_to_the_order)
{
    check_tree("src");
}

TEST(public_headers_keep_to_the_order)
{
    check_tree("include/keybone");
}

TEST(a_private_header_is_reached_only_within_its_layer)
{
    const char *source = in_tree("src/tui/panes/header.c");
    expect(is_in_layer(source, "../editor.h", "tui"));
    expect(!is_in_layer(source, "../../edit/scene_parts.h", "tui"));
}

TEST(a_target_is_found_in_code_and_strings_but_not_in_comments)
{
    expect_text(target_named_in("say(\"/* GeckoLib */\");"), "geckolib");
    expect_text(target_named_in("c = '\"'; /* a */ id == TARGET_BEDROCK"), "bedrock");
    expect_text(target_named_in("say(\"so Moves drops it\");"), "Moves");
    expect_text(target_named_in("/* Bedrock */ say(\"it moves the bedrock-player\");"), NULL);
}
