/* A folder of src/ may use only those before it in LAYERS. Only target/ names a target, and only
 * format/ spells the members of an animation file. */
#include "keybone/base/file.h"
#include "support/files.h"

#include <ctype.h>
#include <stdlib.h>

static const char *const LAYERS[] = {
    "base",  "json", "molang", "target",  "anim",  "format", "rig",     "stage", "pack", "merge",
    "store", "edit", "scene",  "convert", "check", "render", "command", "term",  "tui",  "cli"};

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
    /* libsixel's name for an image with a palette. */
    "SIXEL_PIXELFORMAT_PAL8",
    /* The file format, and the Molang in it, are named after the runtime that defines them. */
    "#define FORMAT_TITLE \"Bedrock\"", "Bedrock-format", "Bedrock\\\\-format",
    /* So are projects, after the program that saves them. */
    "Blockbench",
    /* Released spellings that scripts rely on: built-in rigs and a rule. */
    "bedrock-player", "pal-player", "\"geckolib-versions\"",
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
    static const char *const forms[] = {"Moves",          "_MOVES",    "is_moves", "\"moves\"",
                                        "moves|",         "|moves",    "punchy",   "target_moves",
                                        "--target moves", "--to moves"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (strstr(code, forms[i]))
            return forms[i];
    return NULL;
}

/* "pal" also starts words such as "palette", so it counts only as a word of its own. */
static bool has_word(const char *code, const char *word)
{
    for (const char *at = strcasestr(code, word); at; at = strcasestr(at + 1, word)) {
        const bool starts_word = at == code || !isalpha((unsigned char)at[-1]);
        if (starts_word && !isalpha((unsigned char)at[strlen(word)]))
            return true;
    }
    return false;
}

static bool names_target(const char *code, const char *name)
{
    if (text_equal(name, "pal"))
        return has_word(code, name);
    return !text_equal(name, "moves") && text_contains_folded(code, name);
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
        if (names_target(code, names[i]))
            return names[i];
    return find_moves(code);
}

static void check_names(const char *path)
{
    const char *named = target_named_in(get_file(path));
    expect_that(!named, "%s names the target %s; ask the target's row instead", path, named);
}

/* The members of animation JSON, apart from those that are also everyday words of the program, such
 * as "loop" and "rotation". */
static const char *const MEMBERS[] = {
    /* Of a key. */
    "pre", "post", "vector", "lerp_mode", "easing", "easingArgs",
    /* Of a file, a clip and a bone. */
    "animations", "bones", "animation_length", "anim_time_update", "blend_weight", "start_delay",
    "loop_delay", "override_previous_animation", "sound_effects", "particle_effects",
    "relative_to"};

/* Where a member's name may be spelled, and why. */
static const struct {
    const char *member; /* NULL for all of them */
    const char *paths[8];
} MAY_SPELL[] = {
    /* The format, the targets' lists of what they play, and the rules about the text itself. */
    {NULL, {"src/format/", "include/keybone/format/", "src/target/", "src/check/text_"}},
    /* The user knows a key's two sides by these names, as commands, on screen and in a finding. */
    {"pre", {"src/command/key_commands", "src/tui/", "src/check/curve_rules"}},
    {"post", {"src/command/key_commands", "src/tui/", "src/check/curve_rules"}},
    /* A rig has a list of that name. */
    {"bones", {"src/rig/", "src/edit/reparent", "src/pack/rename"}},
    /* So has the JSON that these subcommands print. */
    {"bones", {"src/cli/list", "src/cli/sample", "src/cli/simulate"}},
    /* Entities, controllers and compat files name their clips in a member of that name. */
    {"animations",
     {"src/stage/client_read", "src/pack/entities", "src/pack/rename",
      "src/check/entity_pack_rules", "src/check/compat_pack_rules", "src/edit/compat"}},
    /* It is also the name of a pack's folder. */
    {"animations", {"src/pack/layouts", "src/scene/", "src/cli/edit"}},
    {"animations", {"src/pack/source_project", "src/convert/extract_clips"}},
    /* And a word in the name of a file, as in newt_animations.json. */
    {"animations", {"src/pack/asset_name"}},
    /* The rig reader says so when it is given an animation file by mistake. */
    {"animations", {"src/rig/geometry"}},
};

/* `path` is from the root of the tree. */
static bool may_spell(const char *path, const char *member)
{
    for (size_t i = 0; i < COUNT_OF(MAY_SPELL); i++) {
        if (MAY_SPELL[i].member && !text_equal(MAY_SPELL[i].member, member))
            continue;
        for (const char *const *start = MAY_SPELL[i].paths; *start; start++)
            if (text_starts_with(path, *start))
                return true;
    }
    return false;
}

/* The first member that the source may not spell but does, or NULL. A member counts as a string of
 * its own, and in escaped quotes within a longer one. */
static const char *member_spelled_in(const char *path, const char *source)
{
    const char *code = without_comments(source);
    for (size_t i = 0; i < COUNT_OF(MEMBERS); i++) {
        const bool spelled = strstr(code, formatted("\"%s\"", MEMBERS[i])) ||
                             strstr(code, formatted("\"%s\\\"", MEMBERS[i]));
        if (spelled && !may_spell(path, MEMBERS[i]))
            return MEMBERS[i];
    }
    return NULL;
}

/* These folders change an animation file only through its format. */
static bool must_use_format(const char *path)
{
    static const char *const folders[] = {"src/anim/", "src/edit/", "src/command/", "src/tui/"};
    /* These edit a rig and a compat file. */
    if (text_starts_with(path, "src/edit/reparent") || text_starts_with(path, "src/edit/compat_"))
        return false;
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (text_starts_with(path, folders[i]))
            return true;
    return false;
}

/* The first way around the format that the source takes but may not, or NULL. */
static const char *bypass_in(const char *path, const char *source)
{
    static const char *const bypasses[] = {
        "json_edit_replace", "json_edit_rename", "json_edit_remove",        "json_edit_insert",
        "json_edit_put",     "json_edit_move",   "keybone/format/animation"};
    if (!must_use_format(path))
        return NULL;
    const char *code = without_comments(source);
    for (size_t i = 0; i < COUNT_OF(bypasses); i++)
        if (strstr(code, bypasses[i]))
            return bypasses[i];
    return NULL;
}

static void check_format_is_left_alone(const char *full_path)
{
    const char *path = full_path + strlen(in_tree(""));
    const char *source = get_file(full_path);
    const char *member = member_spelled_in(path, source);
    const char *bypass = bypass_in(path, source);
    expect_that(!member, "%s spells \"%s\"; ask the format, or give a reason in MAY_SPELL", path,
                member);
    expect_that(!bypass, "%s uses %s; go through the clip's format instead", path, bypass);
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
            check_format_is_left_alone(path);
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
    expect(is_in_layer(source, "../../edit/refit.h", "edit"));
    expect(!is_in_layer(source, "../../edit/refit.h", "tui"));
}

TEST(a_target_is_found_in_code_and_strings_but_not_in_comments)
{
    expect_text(target_named_in("say(\"/* GeckoLib */\");"), "geckolib");
    expect_text(target_named_in("c = '\"'; /* a */ id == TARGET_BEDROCK"), "bedrock");
    expect_text(target_named_in("say(\"so Moves drops it\");"), "Moves");
    expect_text(target_named_in("/* Bedrock */ say(\"it moves the bedrock-player\");"), NULL);
}

TEST(a_member_is_found_in_strings_but_not_in_comments_or_where_it_belongs)
{
    expect_text(member_spelled_in("src/edit/a.c", "json_get(key, \"easing\");"), "easing");
    expect_text(member_spelled_in("src/pack/a.c", "strstr(text, \"\\\"vector\\\"\");"), "vector");
    expect_text(member_spelled_in("src/edit/a.c", "/* \"post\" */ key->post;"), NULL);
    expect_text(member_spelled_in("src/format/animation/a.c", "\"easing\""), NULL);
    expect_text(member_spelled_in("src/rig/a.c", "\"bones\""), NULL);
    expect_text(member_spelled_in("src/rig/a.c", "\"bones\", \"lerp_mode\""), "lerp_mode");
}

TEST(an_edit_of_json_is_found_where_only_the_format_may_make_one)
{
    expect_text(bypass_in("src/edit/a.c", "json_edit_remove_named(e, n, m);"), "json_edit_remove");
    expect_text(bypass_in("src/edit/a.c", "json_edit_free(e);"), NULL);
    expect_text(bypass_in("src/check/a.c", "json_edit_put(e, n, m, v);"), NULL);
}
