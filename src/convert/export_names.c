/* Gives clips names of the form animation.STEM.NAME, for a target that allows no other. In the file
 * moves.json, "Big Wave" becomes "animation.moves.big_wave". Where a name has only to be a
 * resource id, it becomes "big_wave". */
#include "export_parts.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

#define NAME_PREFIX "animation."

/* Adds the text in lower case, with one '_' for each character that a name cannot hold. */
static void add_legal(Buffer *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (is_letter(*at) || is_digit(*at) || *at == '.')
            buffer_add_char(out, (char)to_lower(*at));
        else if (!utf8_continues(*at))
            buffer_add_char(out, '_');
    }
}

/* A stem has to start with a letter, so "3d" becomes "clips_3d". */
static const char *legal_stem(Arena *arena, const char *wanted)
{
    if (wanted[0] == '\0')
        return "clips";
    Buffer stem = {0};
    if (!is_letter(wanted[0]))
        buffer_add(&stem, "clips_");
    add_legal(&stem, wanted);
    return buffer_move_to_arena(&stem, arena);
}

static const char *stem_of_path(Arena *arena, const char *path)
{
    char *file_stem = path_stem(text_equal(path, "-") ? "" : path);
    const char *stem = legal_stem(arena, file_stem);
    free(file_stem);
    return stem;
}

/* The stem is the prefix that the user gave, or else the name of the file. That is the new file, if
 * the target finds a clip by the file's name. */
static const char *choose_stem(const Exporter *exporter, Arena *arena)
{
    const ExportOptions *options = exporter->options;
    const char *prefix = options->prefix;
    if (prefix) {
        if (text_starts_with(prefix, NAME_PREFIX))
            prefix += strlen(NAME_PREFIX);
        return legal_stem(arena, prefix);
    }
    if (exporter->to->needs.names_hold_file_name && options->path &&
        !text_equal(options->path, "-"))
        return stem_of_path(arena, options->path);
    return stem_of_path(arena, exporter->document->file.path);
}

/* `head` is "animation.STEM.". */
static bool may_stay(const Exporter *exporter, const char *head, const char *name)
{
    if (exporter->to->needs.names_are_ids)
        return clip_name_is_id(name);
    if (!clip_name_is_legal(name))
        return false;
    /* Entities already refer to the clips of such a file by name, so a legal name never changes. */
    if (exporter->from == exporter->to)
        return true;
    if (exporter->to->needs.names_hold_file_name)
        return text_starts_with(name, head);
    return is_lower(name[strlen(NAME_PREFIX)]);
}

/* The part of a name that is the clip's own: "walk" in "animation.cow.walk". */
static const char *own_part(const char *name)
{
    if (!text_starts_with(name, NAME_PREFIX))
        return name;
    name += strlen(NAME_PREFIX);
    const char *dot = strchr(name, '.');
    return dot && dot[1] ? dot + 1 : name;
}

/* If the name is taken, it gets the first of _2, _3 and so on that is free. */
static const char *free_name(Arena *arena, const NameIndex *taken, const char *head,
                             const char *old_name)
{
    Buffer name = {0};
    buffer_add(&name, head);
    add_legal(&name, *head || *old_name ? old_name : "clip");
    const size_t unnumbered_length = name.length;
    for (size_t number = 2; names_get(taken, name.data) != NOT_FOUND; number++) {
        buffer_truncate(&name, unnumbered_length);
        buffer_printf(&name, "_%zu", number);
    }
    return buffer_move_to_arena(&name, arena);
}

static void warn_of_file_name(const Exporter *exporter, Arena *arena, const char *stem)
{
    const char *path = exporter->options->path;
    const char *wanted = arena_printf(arena, "%s.animation.json", stem);
    if (!path || !text_equal(path_name(path), wanted))
        strings_printf(&exporter->result->report.warnings,
                       "%s finds these clips only in a file named %s", exporter->to->title, wanted);
}

void export_rename_clips(const Exporter *exporter, JsonEdit *edit, const MemberList *clips)
{
    const Target *to = exporter->to;
    if (!to->prefixed_names && !to->needs.names_are_ids)
        return;
    Export *result = exporter->result;
    const char *stem = choose_stem(exporter, &edit->arena);
    const char *head =
        to->prefixed_names ? arena_printf(&edit->arena, NAME_PREFIX "%s.", stem) : "";
    NameIndex taken = {.folded = true};
    for (size_t i = 0; i < clips->count; i++)
        if (may_stay(exporter, head, clips->items[i]->name))
            names_put(&taken, clips->items[i]->name, i);

    for (size_t i = 0; i < clips->count; i++) {
        const JsonNode *clip = clips->items[i];
        if (may_stay(exporter, head, clip->name))
            continue;
        const char *old_part = to->needs.names_hold_file_name ? own_part(clip->name) : clip->name;
        const char *name = free_name(&result->arena, &taken, head, old_part);
        names_put(&taken, name, i);
        json_edit_rename(edit, clip, name);
        ARRAY_PUSH(result->clips, (Rename){arena_strdup(&result->arena, clip->name), name});
    }
    names_free(&taken);
    if (to->needs.names_hold_file_name && exporter->from != to)
        warn_of_file_name(exporter, &edit->arena, stem);
}
