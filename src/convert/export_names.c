/* Gives clips names that Bedrock allows. */
#include "export_parts.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Adds the text in lower case, with one '_' for each character that a name cannot hold. */
static void add_legal(Buffer *out, const char *text)
{
    for (; *text; text++)
        if (!utf8_continues(*text))
            buffer_add_char(out, (char)(is_letter(*text) || is_digit(*text) || *text == '.'
                                            ? to_lower(*text)
                                            : '_'));
}

static const char *stem_for(const Exporter *exporter, Arena *arena)
{
    const char *path = exporter->session->document->file.path;
    const char *prefix = exporter->options->prefix;
    char *own = path_stem(text_equal(path, "-") ? "" : path);
    if (prefix && text_starts_with(prefix, "animation."))
        prefix += strlen("animation.");
    const char *chosen = prefix ? prefix : own;
    Buffer stem = {0};
    if (!is_letter(*chosen))
        buffer_add(&stem, *chosen ? "clips_" : "clips");
    add_legal(&stem, chosen);
    free(own);
    return buffer_move_to_arena(&stem, arena);
}

/* Entities refer to a Bedrock file's clips by name, so there a legal name is never changed. */
static bool may_stay(const Exporter *exporter, const char *name)
{
    return clip_name_is_legal(name) &&
           (exporter->from == exporter->options->to || is_lower(name[strlen("animation.")]));
}

void export_clip_names(Exporter *exporter, JsonEdit *edit, const Members *clips)
{
    Export *result = exporter->result;
    const char *stem = stem_for(exporter, &edit->arena);
    NameIndex taken = {.folded = true};
    for (size_t i = 0; i < clips->count; i++)
        if (may_stay(exporter, clips->items[i]->name))
            names_put(&taken, clips->items[i]->name, i);
    for (size_t i = 0; i < clips->count; i++) {
        const JsonNode *clip = clips->items[i];
        if (may_stay(exporter, clip->name))
            continue;
        Buffer name = {0};
        buffer_printf(&name, "animation.%s.", stem);
        add_legal(&name, clip->name);
        const size_t base = name.length;
        for (size_t number = 2; names_get(&taken, name.data) != NOT_FOUND; number++) {
            buffer_truncate(&name, base);
            buffer_printf(&name, "_%zu", number);
        }
        const Rename rename = {arena_strdup(&result->arena, clip->name),
                               buffer_move_to_arena(&name, &result->arena)};
        names_put(&taken, rename.to, i);
        json_edit_rename(edit, clip, rename.to);
        ARRAY_PUSH(result->clips, rename);
    }
    names_free(&taken);
}
