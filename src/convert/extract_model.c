/* Makes a geometry file and PNG files from a project's rig, and says what they cannot hold. */
#include "keybone/convert/extract.h"

#include "atlas.h"
#include "keybone/base/path.h"
#include "keybone/base/text.h"

#include <stdlib.h>

enum { LONGEST_NAME = 48, MOST_NAMES_LISTED = 6 };

/* Makes a name that is safe in any file system and legal in any edition's packs, from that of a
 * file: "Fire Newt.geo.bbmodel" gives "fire_newt". `otherwise` is for one that leaves nothing. */
static const char *plain_name(Arena *arena, const char *file, const char *otherwise)
{
    char *stem = path_stem(file);
    Buffer name = {0};
    bool is_after_gap = false;
    for (const char *at = stem; *at && name.length < LONGEST_NAME; at++) {
        if (!is_word_character(*at)) {
            is_after_gap = name.length > 0;
            continue;
        }
        if (is_after_gap)
            buffer_add_char(&name, '_');
        is_after_gap = false;
        buffer_add_char(&name, to_lower(*at));
    }
    free(stem);
    return name.length > 0 ? buffer_move_to_arena(&name, arena) : otherwise;
}

/* Adds "WHAT: a, b and 3 more", unless there are no names. */
static void warn_of(Extraction *extraction, const char *what, const Strings *names)
{
    if (names->count == 0)
        return;
    Buffer list = {0};
    strings_join(names, MOST_NAMES_LISTED, &list);
    strings_printf(&extraction->warnings, "%s: %s", what, buffer_text(&list));
    buffer_free(&list);
}

/* `name` has no extension. */
static bool add_png(Extraction *extraction, const char *name, const Image *image,
                    const char *content, Error *error)
{
    Arena *arena = &extraction->arena;
    ExtractedFile file = {
        .kind = EXTRACTED_TEXTURE,
        .path = arena_printf(arena, "textures/entity/%s.png", name),
        .summary = arena_printf(arena, "%dx%d, %s", image->width, image->height, content)};
    const bool made = image_add_png(image, &file.bytes, error);
    ARRAY_PUSH(extraction->files, file);
    return made;
}

static void add_geometry(Extraction *extraction, const Rig *rig, UvSize size, const UvPlace *places)
{
    ExtractedFile file = {.kind = EXTRACTED_GEOMETRY,
                          .path = arena_printf(&extraction->arena, "%s/%s.geo.json",
                                               extraction->model_folder, extraction->name)};
    GeometryReport report = rig_write_geometry(
        rig, &(GeometryLayout){extraction->geometry_id, size, places}, &file.bytes);
    Buffer summary = {0};
    buffer_printf(&summary, "%s, %zu bone%s, %zu cube%s", extraction->geometry_id,
                  report.bone_count, text_plural(report.bone_count), report.cube_count,
                  text_plural(report.cube_count));
    if (report.mesh_count > 0) {
        buffer_printf(&summary, ", %zu mesh%s", report.mesh_count,
                      report.mesh_count == 1 ? "" : "es");
        strings_add(&extraction->warnings,
                    "meshes are written as poly_mesh, which Java Edition's mods do not draw");
    }
    file.summary = buffer_move_to_arena(&summary, &extraction->arena);
    ARRAY_PUSH(extraction->files, file);
    if (report.has_uv_rotation)
        strings_add(&extraction->warnings,
                    "some faces have turned UV, so the geometry needs format 1.21.0");
    warn_of(extraction, "locators that repeat a name are left out", &report.repeated_locators);
    strings_free(&report.repeated_locators);
}

static bool add_with_atlas(Extraction *extraction, const Rig *rig, const Strings *used,
                           Error *error)
{
    Atlas atlas;
    bool made = atlas_make(rig, &atlas, error);
    if (made) {
        add_geometry(extraction, rig, atlas.uv_size, atlas.places);
        warn_of(extraction, "a geometry has one texture, so these are joined in an atlas", used);
        warn_of(extraction, "faces whose UV lies far outside these textures will show others",
                &atlas.overrun);
        made = add_png(extraction, extraction->name, &atlas.image,
                       arena_printf(&extraction->arena, "an atlas of %zu textures", used->count),
                       error);
    }
    atlas_free(&atlas);
    return made;
}

static bool list_used_textures(const Rig *rig, Strings *used, Error *error)
{
    for (size_t i = 0; i < rig_texture_count(rig); i++) {
        if (!rig->project->textures.items[i].is_used)
            continue;
        const ProjectTexture *texture = rig_texture(rig, i);
        if (texture->fault)
            return BAD_INPUT(error, "the project's texture '%s': %s", texture->name,
                             texture->fault);
        strings_add(used, texture->name);
    }
    return true;
}

static bool add_geometry_and_texture(Extraction *extraction, const Rig *rig, const Strings *used,
                                     Error *error)
{
    if (used->count > 1)
        return add_with_atlas(extraction, rig, used, error);
    add_geometry(extraction, rig, (UvSize){rig->texture_width, rig->texture_height}, NULL);
    if (used->count == 0) {
        strings_add(&extraction->warnings, "the model wears no texture");
        return true;
    }
    const ProjectTexture *texture = rig_texture(rig, rig->main_texture);
    return add_png(extraction, extraction->name, &texture->image, texture->name, error);
}

/* Textures that no face wears are often other skins for the model. Each is named after the model
 * and itself, with a number if that name is taken. */
static bool add_unused_textures(Extraction *extraction, const Rig *rig, Error *error)
{
    Arena *arena = &extraction->arena;
    NameIndex taken = {0};
    bool made = true;
    for (size_t i = 0; made && i < rig_texture_count(rig); i++) {
        if (rig->project->textures.items[i].is_used)
            continue;
        const ProjectTexture *texture = rig_texture(rig, i);
        if (texture->fault) {
            strings_printf(&extraction->warnings, "the unused texture '%s' is left out: %s",
                           texture->name, texture->fault);
            continue;
        }
        const char *stem = arena_printf(arena, "%s_%s", extraction->name,
                                        plain_name(arena, texture->name, "texture"));
        const char *name = stem;
        for (size_t n = 2; names_put(&taken, name, i) != NOT_FOUND; n++)
            name = arena_printf(arena, "%s_%zu", stem, n);
        made = add_png(extraction, name, &texture->image,
                       arena_printf(arena, "%s, which no face wears", texture->name), error);
    }
    names_free(&taken);
    return made;
}

static void warn_of_textures(Extraction *extraction, const Rig *rig)
{
    Strings animated = {0};
    Strings blended = {0};
    ARRAY_EACH (const ProjectTexture, texture, rig->project->textures) {
        if (texture->frame_count > 1)
            strings_add(&animated, texture->name);
        if (texture->is_used && texture->render_mode)
            strings_printf(&blended, "%s (%s)", texture->name, texture->render_mode);
        if (texture->is_blank)
            strings_add(&extraction->warnings, "faces that have no texture are painted grey");
    }
    warn_of(extraction, "animated textures keep only their first frame", &animated);
    warn_of(extraction, "a render mode needs a material in the pack", &blended);
    strings_free(&animated);
    strings_free(&blended);
}

static void warn_of_model(Extraction *extraction, const Rig *rig)
{
    const ProjectModel *model = rig->project;
    Strings renamed = {0};
    for (size_t i = 0; i < rig->bone_count; i++)
        if (rig->bones[i].saved_name && !rig->bones[i].never_render)
            strings_printf(&renamed, "'%s' is now %s", rig->bones[i].saved_name,
                           rig->bones[i].name);
    warn_of(extraction, "each bone needs a name of its own", &renamed);
    strings_free(&renamed);
    warn_of(extraction, "hidden elements are left out", &model->hidden);
    warn_of(extraction, "what the project does not export is left out", &model->unexported);
    if (model->has_ik)
        strings_add(&extraction->warnings,
                    "a geometry has no IK, so null objects become bones that move nothing");
    ARRAY_EACH (char *const, note, rig->notes)
        strings_add(&extraction->warnings, *note);
}

bool extract_model(const Rig *rig, const Target *to, Extraction *extraction, Error *error)
{
    const char *folder = to->pack.model_folder;
    *extraction = (Extraction){.model_folder = folder ? folder : "models/entity"};
    Arena *arena = &extraction->arena;
    const bool has_id = !text_equal(rig->id, "geometry.unknown");
    extraction->name =
        plain_name(arena, rig->path, has_id ? plain_name(arena, rig_title(rig), "model") : "model");
    extraction->geometry_id = has_id ? arena_strdup(arena, rig->id)
                                     : arena_printf(arena, "geometry.%s", extraction->name);
    Strings used = {0};
    const bool made = list_used_textures(rig, &used, error) &&
                      add_geometry_and_texture(extraction, rig, &used, error) &&
                      add_unused_textures(extraction, rig, error);
    strings_free(&used);
    warn_of_textures(extraction, rig);
    warn_of_model(extraction, rig);
    return made;
}

void extraction_free(Extraction *extraction)
{
    ARRAY_EACH (ExtractedFile, file, extraction->files)
        buffer_free(&file->bytes);
    ARRAY_FREE(extraction->files);
    strings_free(&extraction->warnings);
    arena_free(&extraction->arena);
}
