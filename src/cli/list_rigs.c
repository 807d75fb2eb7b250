/* In a pack of entities each clip has a rig of its own. The file's rig is then that of its first
 * clip among those whose rigs are surest. */
#include "list_rigs.h"

#include "keybone/base/path.h"
#include "keybone/base/path_glob.h"
#include "keybone/base/text.h"
#include "output.h"

#include <stdlib.h>

/* What a clip is shown with. Each string is NULL if there is none. */
typedef struct {
    const char *rig; /* a path, or the name of a built-in one */
    const char *geometry;
    const char *texture;
    const char *rig_reason, *texture_reason;
    RigCertainty certainty;
} Showing;

typedef struct {
    Arena arena;
    Showing file;
    Showing *clips; /* one for each of the document's */
} Showings;

/* A path is printed as the file's own was given: absolute, or from the working folder. */
static const char *spell_path(Arena *arena, const Document *document, const char *path)
{
    if (document->file.path[0] == '/' || path[0] != '/')
        return arena_strdup(arena, path);
    char *relative =
        path_relative(path, pack_index_folder_of(resolver_index(document->resolver), "file"));
    const char *spelled = arena_strdup(arena, relative);
    free(relative);
    return spelled;
}

static const char *rig_reason(Arena *arena, const Document *document, const Rig *rig)
{
    switch (rig->certainty) {
    case RIG_GIVEN:
        return "stated in " PROJECT_FILE_NAME;
    case RIG_OF_PROJECT:
        return "the project's own model";
    case RIG_NAMED_BY_PACK:
        return arena_printf(arena, "named by %s", path_name(rig->source));
    case RIG_OF_RUNTIME:
        return arena_printf(arena, "the only rig of %s", document->runtime.target->title);
    case RIG_SAME_NAME:
        return "same name";
    case RIG_SIMILAR_NAME:
        return "similar name";
    case RIG_GUESSED:
        break;
    }
    return "guessed from the bones";
}

static const char *texture_reason(Arena *arena, const TextureChoice *texture)
{
    if (texture->certainty == TEXTURE_GIVEN)
        return "stated in " PROJECT_FILE_NAME;
    if (texture->certainty == TEXTURE_NAMED_BY_PACK)
        return arena_printf(arena, "named by %s", path_name(texture->source));
    if (texture->is_extra)
        return "no plain skin was found";
    if (!texture->fits)
        return "same name, but not the rig's size";
    return texture->certainty == TEXTURE_SAME_NAME ? "same name" : "similar name";
}

/* `clip` is NULL in a file that has none. */
static Showing showing_of(Arena *arena, Document *document, const char *clip)
{
    if (clip)
        document_show_clip(document, clip);
    const Rig *rig = document_rig(document);
    if (!rig)
        return (Showing){0};
    Showing showing = {.rig = arena_strdup(arena, rig->id),
                       .rig_reason = rig_reason(arena, document, rig),
                       .certainty = rig->certainty};
    if (rig->path) {
        showing.geometry = showing.rig;
        showing.rig = spell_path(arena, document, rig->path);
    }
    const TextureChoice texture = document_texture_choice(document);
    if (texture.path) {
        showing.texture = spell_path(arena, document, texture.path);
        showing.texture_reason = texture_reason(arena, &texture);
    }
    return showing;
}

static bool is_surer(const Showing *a, const Showing *b)
{
    return a->rig && (!b->rig || a->certainty > b->certainty);
}

static Showings showings_of(Document *document)
{
    Showings all = {0};
    const size_t count = document->clips.count;
    const bool clips_differ = target_layout(document->place) == PACK_OF_ENTITIES;
    all.clips = arena_alloc(&all.arena, count, sizeof(Showing));
    if (count == 0 || !clips_differ)
        all.file = showing_of(&all.arena, document, NULL);
    for (size_t i = 0; i < count; i++) {
        all.clips[i] = all.file;
        if (clips_differ)
            all.clips[i] = showing_of(&all.arena, document, document->clips.items[i].name);
        if (is_surer(&all.clips[i], &all.file))
            all.file = all.clips[i];
    }
    if (all.file.certainty < RIG_NAMED_BY_PACK) {
        Strings notes = {0};
        resolver_explain_unnamed_rig(document->resolver, document->file.path, &notes);
        cli_say_notes(document_name(document), &notes);
        strings_free(&notes);
    }
    return all;
}

static bool same_or_both_missing(const char *a, const char *b)
{
    return a && b ? text_equal(a, b) : a == b;
}

static bool looks_the_same(const Showing *a, const Showing *b)
{
    return same_or_both_missing(a->rig, b->rig) && same_or_both_missing(a->geometry, b->geometry) &&
           same_or_both_missing(a->texture, b->texture);
}

static void add_line(Buffer *out, const char *label, const char *value, const char *reason)
{
    buffer_add(out, label);
    cli_add_column(out, value ? value : "none", 0);
    if (value) {
        buffer_add(out, " (");
        cli_add_column(out, reason, 0);
        buffer_add(out, ")");
    }
    buffer_add(out, "\n");
}

void list_rigs_as_text(Document *document, Buffer *out)
{
    Showings all = showings_of(document);
    add_line(out, "  rig      ", all.file.rig, all.file.rig_reason);
    add_line(out, "  texture  ", all.file.texture, all.file.texture_reason);
    for (size_t i = 0; i < document->clips.count; i++) {
        const Showing *clip = &all.clips[i];
        if (looks_the_same(clip, &all.file))
            continue;
        buffer_add(out, "  but ");
        cli_add_column(out, document->clips.items[i].name, 0);
        buffer_add(out, "\n");
        /* A run of clips that look alike shares its two lines. */
        if (i + 1 < document->clips.count && looks_the_same(clip, clip + 1))
            continue;
        add_line(out, "    rig      ", clip->rig, clip->rig_reason);
        add_line(out, "    texture  ", clip->texture, clip->texture_reason);
    }
    arena_free(&all.arena);
}

static void add_member(cJSON *object, const char *name, const char *value)
{
    if (value)
        cJSON_AddStringToObject(object, name, value);
    else
        cJSON_AddNullToObject(object, name);
}

static void add_members(cJSON *object, const Showing *showing)
{
    add_member(object, "rig", showing->rig);
    add_member(object, "geometry", showing->geometry);
    add_member(object, "texture", showing->texture);
}

void list_rigs_as_json(Document *document, cJSON *file, cJSON *clips)
{
    Showings all = showings_of(document);
    add_members(file, &all.file);
    const Showing *showing = all.clips;
    cJSON *clip = NULL;
    cJSON_ArrayForEach (clip, clips)
        add_members(clip, showing++);
    arena_free(&all.arena);
}
