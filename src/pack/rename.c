/* Renames a clip or a bone throughout a pack. Every node of every JSON file is visited in the order
 * of the text, and the new text is built as the walk goes: the old one is copied up to each name
 * that changes. Nothing else in a file is touched. */
#include "keybone/pack/rename.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"
#include "keybone/rig/rig.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const PackRename *rename;
    Arena arena;
    const Target *owner; /* the runtime in whose namespace the current file is, or NULL */
    bool in_compat_file;
    const char *copied; /* its text is in `out` up to here */
    Buffer *out;
    size_t definitions; /* how often the file defines the old name, and does not just use it */
    const char *clash;  /* why the rename cannot be made, or NULL */
} Renamer;

/* Replacements must come in the order of the text. */
static void replace(Renamer *renamer, const char *start, const char *end, const char *name)
{
    buffer_append(renamer->out, renamer->copied, (size_t)(start - renamer->copied));
    json_quote(renamer->out, name);
    renamer->copied = end;
}

static void replace_name(Renamer *renamer, const JsonNode *member, const char *name)
{
    const char *end = member->member_start + 1;
    while (*end != '"') {
        if (*end == '\\')
            end++;
        end++;
    }
    replace(renamer, member->member_start, end + 1, name);
}

static void replace_value(Renamer *renamer, const JsonNode *node, const char *text)
{
    replace(renamer, node->start, node->end, text);
}

/* The games find bones, and an entity's clips, in any letter case. */
static bool is_old_name(const Renamer *renamer, const char *name)
{
    return text_equal_folded(name, renamer->rename->from);
}

static const JsonNode *above(const JsonNode *node, size_t levels)
{
    for (; node && levels > 0; levels--)
        node = node->parent;
    return node;
}

static bool is_named(const JsonNode *node, const char *name)
{
    return node && node->name && text_equal(node->name, name);
}

/* A clip of a compat file may have a version for each arm. For "wave_alt" the runtime looks up
 * wave_alt_right and wave_alt_left, and also wave_right_alt and wave_left_alt. */
typedef struct {
    const char *side;
    bool before_alt;
} SidedForm;

static const SidedForm SIDED_FORMS[] = {
    {"right", false}, {"left", false}, {"right", true}, {"left", true}};

static const char *sided_name(Renamer *renamer, const char *name, SidedForm form)
{
    if (!form.before_alt || !text_ends_with(name, "_alt"))
        return arena_printf(&renamer->arena, "%s_%s", name, form.side);
    const int stem_length = (int)(strlen(name) - strlen("_alt"));
    return arena_printf(&renamer->arena, "%.*s_%s_alt", stem_length, name, form.side);
}

/* The form in which `name` is one arm's version of `plain`, or NULL. */
static const SidedForm *find_sided_form(Renamer *renamer, const char *name, const char *plain)
{
    for (size_t i = 0; i < COUNT_OF(SIDED_FORMS); i++)
        if (text_equal(name, sided_name(renamer, plain, SIDED_FORMS[i])))
            return &SIDED_FORMS[i];
    return NULL;
}

/* NULL if the clip keeps its name. */
static const char *new_clip_name(Renamer *renamer, const char *name)
{
    const PackRename *rename = renamer->rename;
    if (text_equal(name, rename->from))
        return rename->to;
    if (!renamer->owner)
        return NULL;
    const SidedForm *form = find_sided_form(renamer, name, rename->from);
    return form ? sided_name(renamer, rename->to, *form) : NULL;
}

static bool has_the_new_name(Renamer *renamer, const char *name)
{
    const char *to = renamer->rename->to;
    return text_equal(name, to) || (renamer->owner && find_sided_form(renamer, name, to));
}

static void rename_clip_definition(Renamer *renamer, const JsonNode *clip)
{
    const char *to = new_clip_name(renamer, clip->name);
    if (to) {
        replace_name(renamer, clip, to);
        renamer->definitions++;
        if (!renamer->owner && clip_name_is_legal(clip->name) && !clip_name_is_legal(to))
            renamer->clash = FORMAT_TITLE
                " takes only names like animation.mob.walk, of letters, digits, _ and .";
    } else if (has_the_new_name(renamer, clip->name)) {
        renamer->clash = arena_printf(&renamer->arena, "it already has a clip '%s'", clip->name);
    }
}

/* Any string of a compat file may name a clip, except in a few members. */
static void rename_in_compat(Renamer *renamer, const JsonNode *node, const char *text)
{
    static const char *const no_clips[] = {"id", "display_name", "face", "type", "behavior", NULL};
    if (node->name && text_is_one_of(node->name, no_clips))
        return;
    if (text_equal(text, renamer->rename->from))
        replace_value(renamer, node, renamer->rename->to);
    if (find_sided_form(renamer, renamer->rename->from, text))
        renamer->clash =
            arena_printf(&renamer->arena,
                         "it reaches the clip as '%s'; rename that, and both arms follow", text);
}

/* An entity gives its clips short names: {"description": {"animations": {"walk": CLIP}}}. */
static bool is_clip_of_entity(const JsonNode *node)
{
    return node->name && is_named(node->parent, "animations") &&
           is_named(above(node, 2), "description");
}

static void visit_for_clip(Renamer *renamer, const JsonNode *node)
{
    const char *text = json_string(&renamer->arena, node);
    if (renamer->in_compat_file) {
        if (text)
            rename_in_compat(renamer, node, text);
    } else if (animation_node_is_clip(node)) {
        rename_clip_definition(renamer, node);
    } else if (text && is_clip_of_entity(node) && is_old_name(renamer, text)) {
        replace_value(renamer, node, renamer->rename->to);
    }
}

/* Molang names a bone in quotes, to queries such as bone_origin. */
static void rename_in_molang(Renamer *renamer, const JsonNode *node, const char *text)
{
    const char *old = arena_printf(&renamer->arena, "'%s'", renamer->rename->from);
    if (!text_contains_folded(text, "bone") || !text_contains_folded(text, old))
        return;
    Buffer changed = {0};
    while (*text) {
        if (text_starts_with_folded(text, old)) {
            buffer_printf(&changed, "'%s'", renamer->rename->to);
            text += strlen(old);
        } else {
            buffer_add_char(&changed, *text);
            text++;
        }
    }
    replace_value(renamer, node, buffer_text(&changed));
    buffer_free(&changed);
}

/* Counts a bone that a clip keys or a rig has, or finds that it forbids the rename. */
static void meet_bone(Renamer *renamer, const char *bone)
{
    const char *to = renamer->rename->to;
    if (!is_old_name(renamer, bone)) {
        if (text_equal_folded(bone, to))
            renamer->clash = arena_printf(&renamer->arena, "it already has a bone '%s'", bone);
        return;
    }
    renamer->definitions++;
    const bool rig_is_fixed = renamer->owner && renamer->owner->player_only;
    if (rig_is_fixed && rig_is_java_player_bone(bone) && !rig_is_java_player_bone(to))
        renamer->clash =
            arena_printf(&renamer->arena, "%s has its own rig, where '%s' would move nothing",
                         renamer->owner->title, to);
}

/* A rig lists its bones: {"bones": [{"name": BONE, "parent": BONE}]}. */
static bool is_member_of_rig_bone(const JsonNode *node)
{
    return is_named(above(node, 2), "bones") && !node->parent->name;
}

/* A render controller hides bones: {"part_visibility": [{BONE: false}]}. */
static bool is_visibility_of_bone(const JsonNode *node)
{
    return node->name && is_named(above(node, 2), "part_visibility");
}

static void rename_bone_in_name(Renamer *renamer, const JsonNode *node)
{
    const bool is_keyed = animation_node_is_bone(node);
    if (is_keyed)
        meet_bone(renamer, node->name);
    if ((is_keyed || is_visibility_of_bone(node)) && is_old_name(renamer, node->name))
        replace_name(renamer, node, renamer->rename->to);
}

static void rename_bone_in_string(Renamer *renamer, const JsonNode *node, const char *text)
{
    const bool defines_bone = is_member_of_rig_bone(node) && is_named(node, "name");
    const bool names_parent = is_member_of_rig_bone(node) && is_named(node, "parent");
    if (defines_bone)
        meet_bone(renamer, text);
    if ((defines_bone || names_parent) && is_old_name(renamer, text))
        replace_value(renamer, node, renamer->rename->to);
    else
        rename_in_molang(renamer, node, text);
}

static void visit_for_bone(Renamer *renamer, const JsonNode *node)
{
    rename_bone_in_name(renamer, node);
    if (node->kind == JSON_STRING)
        rename_bone_in_string(renamer, node, json_string(&renamer->arena, node));
}

static void visit(Renamer *renamer, const JsonNode *node)
{
    if (renamer->rename->kind == RENAME_CLIP)
        visit_for_clip(renamer, node);
    else
        visit_for_bone(renamer, node);
    JSON_EACH (child, node)
        visit(renamer, child);
}

/* A broken file stops the rename only if it has the name in it. */
static bool rename_in_file(Renamer *renamer, RenamedFile *file, Error *error)
{
    const char *text = buffer_text(&file->before);
    const JsonNode *root =
        json_parse(&renamer->arena, file->path, text, file->before.length, JSON_DEPTH_LIMIT, error);
    if (!root)
        return !text_contains_folded(text, renamer->rename->from);
    renamer->owner = target_of_namespace(file->path, "");
    renamer->in_compat_file = target_of_namespace(file->path, "compat/") != NULL;
    renamer->copied = text;
    renamer->out = &file->after;
    visit(renamer, root);
    if (renamer->clash) {
        error_set(error, ERROR_REFUSED, "%s", renamer->clash);
        error_in_file(error, file->path);
        return false;
    }
    if (renamer->copied != text)
        buffer_append(&file->after, renamer->copied,
                      file->before.length - (size_t)(renamer->copied - text));
    return true;
}

static void renamed_file_free(RenamedFile *file)
{
    free(file->path);
    buffer_free(&file->before);
    buffer_free(&file->after);
}

bool pack_rename(const char *folder, const PackRename *rename, RenamedFiles *files, Error *error)
{
    Strings paths = {0};
    size_t definitions = 0;
    bool ok = true;
    folder_find_json(folder, "", &paths);
    for (size_t i = 0; ok && i < paths.count; i++) {
        Renamer renamer = {.rename = rename};
        RenamedFile file = {.path = mem_strdup(paths.items[i])};
        ok = file_read(file.path, &file.before, error) && rename_in_file(&renamer, &file, error);
        definitions += renamer.definitions;
        if (file.after.length)
            ARRAY_PUSH(*files, file);
        else
            renamed_file_free(&file);
        arena_free(&renamer.arena);
    }
    strings_free(&paths);
    if (ok && definitions == 0)
        return REFUSE(error, "%s has no %s '%s'", folder,
                      rename->kind == RENAME_CLIP ? "clip" : "bone", rename->from);
    return ok;
}

void renamed_files_free(RenamedFiles *files)
{
    ARRAY_EACH (RenamedFile, file, *files)
        renamed_file_free(file);
    ARRAY_FREE(*files);
}
