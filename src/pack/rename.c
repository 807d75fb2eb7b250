#include "keybone/pack/rename.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/rig/rig.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const PackRename *rename;
    Arena arena;
    const Target *owner; /* the runtime in whose namespace the file in hand is, or NULL */
    bool compat;         /* the file in hand is a compat file */
    const char *copied;  /* its text is in `out` up to here */
    Buffer *out;
    size_t definitions;
    const char *clash; /* why the rename cannot be made, or NULL */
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
    while (*end != '"')
        end += *end == '\\' ? 2 : 1;
    replace(renamer, member->member_start, end + 1, name);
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

/* A name as Moves looks it up for one arm: in its plain form, or with the side before "_alt". */
static const char *sided(Arena *arena, const char *name, size_t form)
{
    const char *side = form % 2 ? "left" : "right";
    return form >= 2 && text_ends_with(name, "_alt")
               ? arena_printf(arena, "%.*s_%s_alt", (int)(strlen(name) - strlen("_alt")), name,
                              side)
               : arena_printf(arena, "%s_%s", name, side);
}

enum { SIDED_FORMS = 4 };

static void rename_definition(Renamer *renamer, const JsonNode *clip)
{
    const PackRename *rename = renamer->rename;
    const char *to = text_equal(clip->name, rename->from) ? rename->to : NULL;
    bool taken = text_equal(clip->name, rename->to);
    for (size_t form = 0; renamer->owner && form < SIDED_FORMS; form++) {
        if (!to && text_equal(clip->name, sided(&renamer->arena, rename->from, form)))
            to = sided(&renamer->arena, rename->to, form);
        taken = taken || text_equal(clip->name, sided(&renamer->arena, rename->to, form));
    }
    if (to) {
        replace_name(renamer, clip, to);
        renamer->definitions++;
        if (!renamer->owner && clip_name_is_legal(clip->name) && !clip_name_is_legal(to))
            renamer->clash = FORMAT_TITLE
                " takes only names like animation.mob.walk, of letters, digits, _ and .";
    } else if (taken) {
        renamer->clash = arena_printf(&renamer->arena, "it already has a clip '%s'", clip->name);
    }
}

static void rename_in_compat(Renamer *renamer, const JsonNode *node, const char *text)
{
    static const char *const no_clips[] = {"id", "display_name", "face", "type", "behavior", NULL};
    if (node->name && text_is_one_of(node->name, no_clips))
        return;
    if (text_equal(text, renamer->rename->from))
        replace(renamer, node->start, node->end, renamer->rename->to);
    for (size_t form = 0; form < SIDED_FORMS; form++)
        if (text_equal(sided(&renamer->arena, text, form), renamer->rename->from))
            renamer->clash = arena_printf(
                &renamer->arena, "it reaches the clip as '%s'; rename that, and both arms follow",
                text);
}

static void visit_for_clip(Renamer *renamer, const JsonNode *node)
{
    const bool listed = node->name && is_named(node->parent, "animations");
    const char *text = json_string(&renamer->arena, node);
    if (text && renamer->compat)
        rename_in_compat(renamer, node, text);
    else if (listed && !renamer->compat && !above(node, 3))
        rename_definition(renamer, node);
    else if (listed && text && is_named(above(node, 2), "description") &&
             text_equal_folded(text, renamer->rename->from))
        replace(renamer, node->start, node->end, renamer->rename->to);
}

/* Molang names a bone in quotes, to queries such as bone_origin. */
static void rename_in_molang(Renamer *renamer, const JsonNode *node, const char *text)
{
    const char *old = arena_printf(&renamer->arena, "'%s'", renamer->rename->from);
    if (!text_contains_folded(text, "bone") || !text_contains_folded(text, old))
        return;
    Buffer changed = {0};
    while (*text) {
        const bool found = text_starts_with_folded(text, old);
        if (found)
            buffer_printf(&changed, "'%s'", renamer->rename->to);
        else
            buffer_add_char(&changed, *text);
        text += found ? strlen(old) : 1;
    }
    replace(renamer, node->start, node->end, buffer_text(&changed));
    buffer_free(&changed);
}

static void visit_for_bone(Renamer *renamer, const JsonNode *node)
{
    const PackRename *rename = renamer->rename;
    const char *text = json_string(&renamer->arena, node);
    const bool keyed = node->name && is_named(node->parent, "bones");
    const bool in_rig = text && is_named(above(node, 2), "bones") && !node->parent->name;
    const char *defined = keyed ? node->name : in_rig && is_named(node, "name") ? text : NULL;
    const bool renamed = defined && text_equal_folded(defined, rename->from);
    renamer->definitions += renamed ? 1 : 0;
    if (renamed && renamer->owner && renamer->owner->player_only && rig_is_moves_bone(defined) &&
        !rig_is_moves_bone(rename->to))
        renamer->clash =
            arena_printf(&renamer->arena, "%s has its own rig, where '%s' would move nothing",
                         renamer->owner->title, rename->to);
    if (defined && !renamed && text_equal_folded(defined, rename->to))
        renamer->clash = arena_printf(&renamer->arena, "it already has a bone '%s'", defined);
    if ((keyed || (node->name && is_named(above(node, 2), "part_visibility"))) &&
        text_equal_folded(node->name, rename->from))
        replace_name(renamer, node, rename->to);
    if (in_rig && (renamed || (is_named(node, "parent") && text_equal_folded(text, rename->from))))
        replace(renamer, node->start, node->end, rename->to);
    else if (text)
        rename_in_molang(renamer, node, text);
}

static void visit(Renamer *renamer, const JsonNode *node)
{
    (renamer->rename->kind == RENAME_CLIP ? visit_for_clip : visit_for_bone)(renamer, node);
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
    renamer->compat = target_of_namespace(file->path, "compat/") != NULL;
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
    bool going = true;
    folder_find_json(folder, "", &paths);
    for (size_t i = 0; going && i < paths.count; i++) {
        Renamer renamer = {.rename = rename};
        RenamedFile file = {.path = mem_strdup(paths.items[i])};
        going = file_read(file.path, &file.before, error) && rename_in_file(&renamer, &file, error);
        definitions += renamer.definitions;
        if (file.after.length)
            ARRAY_PUSH(*files, file);
        else
            renamed_file_free(&file);
        arena_free(&renamer.arena);
    }
    strings_free(&paths);
    return going &&
           (definitions > 0 || REFUSE(error, "%s has no %s '%s'", folder,
                                      rename->kind == RENAME_CLIP ? "clip" : "bone", rename->from));
}

void renamed_files_free(RenamedFiles *files)
{
    ARRAY_EACH (RenamedFile, file, *files)
        renamed_file_free(file);
    ARRAY_FREE(*files);
}
