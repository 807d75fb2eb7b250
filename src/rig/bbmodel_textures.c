/* Lists the textures of a project, and decodes each when it is first needed. */
#include "bbmodel_parts.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TEXTURE_LIMIT = 1024 };
/* The texels of all of a project's textures. A small file can hold many huge, plain images. */
static const size_t TEXEL_LIMIT = (size_t)4 * IMAGE_SIDE_LIMIT * IMAGE_SIDE_LIMIT;
/* Blockbench's UV size for a project that states none. */
static const UvSize USUAL_UV_SIZE = {16, 16};
static const Colour GREY = {160, 160, 160, OPAQUE};

static void read_uv_size(const JsonNode *width, const JsonNode *height, UvSize *size)
{
    UvSize read = {0};
    if (read_number(width, &read.width) && read_number(height, &read.height) && read.width >= 1 &&
        read.height >= 1)
        *size = read;
}

TextureTable texture_table_read(ProjectModel *model, const JsonNode *root)
{
    TextureTable table = {
        .model = model, .resolution = USUAL_UV_SIZE, .only = NOT_FOUND, .blank = NOT_FOUND};
    const JsonNode *resolution = json_get(root, "resolution");
    read_uv_size(json_get(resolution, "width"), json_get(resolution, "height"), &table.resolution);
    const char *format =
        json_string(&model->arena, json_get(json_get(root, "meta"), "model_format"));
    table.rules = texture_rules_of(format);
    JSON_EACH (node, json_get(root, "textures")) {
        if (table.saved.count == TEXTURE_LIMIT) {
            table.is_over_limit = true;
            break;
        }
        const char *uuid = json_string(&model->arena, json_get(node, "uuid"));
        if (uuid)
            names_put(&table.by_uuid, uuid, table.saved.count);
        if (json_is(json_get(node, "use_as_default"), JSON_TRUE))
            table.only = table.saved.count;
        ARRAY_PUSH(table.saved, (SavedTexture){node, NOT_FOUND});
    }
    return table;
}

/* Returns NULL for an empty string too. */
static const char *text_member(Arena *arena, const JsonNode *object, const char *name)
{
    const char *text = json_string(arena, json_get(object, name));
    return text && *text ? text : NULL;
}

static void add_texture(TextureTable *table, SavedTexture *saved, bool is_used)
{
    Arena *arena = &table->model->arena;
    const JsonNode *node = saved->node;
    const char *name = text_member(arena, node, "name");
    ProjectTexture texture = {.name = name ? name : "texture",
                              .source = text_member(arena, node, "source"),
                              .relative_path = text_member(arena, node, "relative_path"),
                              .path = text_member(arena, node, "path"),
                              .uv_size = table->resolution,
                              .is_used = is_used};
    const char *mode = text_member(arena, node, "render_mode");
    if (mode && !text_equal(mode, "default") && !text_equal(mode, "normal"))
        texture.render_mode = mode;
    if (!table->rules.has_one_uv_size)
        read_uv_size(json_get(node, "uv_width"), json_get(node, "uv_height"), &texture.uv_size);
    saved->place = table->model->textures.count;
    ARRAY_PUSH(table->model->textures, texture);
}

/* A face names its texture by its index, or in some files by its uuid. */
static size_t find_saved(TextureTable *table, const JsonNode *texture)
{
    size_t index = read_index(texture, table->saved.count);
    if (index == NOT_FOUND && json_is(texture, JSON_STRING)) {
        Arena scratch = {0};
        index = names_get(&table->by_uuid, json_string(&scratch, texture));
        arena_free(&scratch);
    }
    if (table->rules.has_one_texture) {
        if (table->only == NOT_FOUND)
            table->only = index == NOT_FOUND ? 0 : index;
        return table->only;
    }
    if (index == NOT_FOUND && texture && texture->kind != JSON_FALSE)
        table->unknown_count++;
    return index;
}

static uint16_t use_blank(TextureTable *table)
{
    if (table->blank == NOT_FOUND) {
        table->blank = table->model->textures.count;
        ARRAY_PUSH(table->model->textures, (ProjectTexture){.name = "blank",
                                                            .uv_size = table->resolution,
                                                            .is_used = true,
                                                            .is_blank = true});
    }
    return (uint16_t)table->blank;
}

uint16_t texture_table_use(TextureTable *table, const JsonNode *texture)
{
    if (table->saved.count == 0)
        return 0;
    const size_t index = find_saved(table, texture);
    if (index == NOT_FOUND)
        return use_blank(table);
    SavedTexture *saved = &table->saved.items[index];
    if (saved->place == NOT_FOUND)
        add_texture(table, saved, true);
    return (uint16_t)saved->place;
}

UvSize texture_table_uv_size(const TextureTable *table, uint16_t texture)
{
    if (table->saved.count == 0)
        return table->resolution;
    return table->model->textures.items[texture].uv_size;
}

void texture_table_finish(TextureTable *table, Rig *rig)
{
    /* The main texture is that of the first face which has one. */
    if (table->blank == 0 && table->model->textures.count > 1)
        rig->main_texture = 1;
    ARRAY_EACH (SavedTexture, saved, table->saved)
        if (saved->place == NOT_FOUND)
            add_texture(table, saved, false);
    const UvSize size = texture_table_uv_size(table, rig->main_texture);
    rig->texture_width = size.width;
    rig->texture_height = size.height;
    if (table->is_over_limit)
        strings_printf(&rig->notes, "the project has more than the limit of %d textures",
                       TEXTURE_LIMIT);
    if (table->unknown_count > 0)
        strings_printf(&rig->notes, "a texture that the project lacks is named by %zu face%s",
                       table->unknown_count, text_plural(table->unknown_count));
    ARRAY_FREE(table->saved);
    names_free(&table->by_uuid);
}

/* Where a project's textures may be. Like a pack, a project cannot have any file on the machine
 * read.
 */
typedef struct {
    char *folder; /* the project's own */
    char *bounds; /* the pack whose `models` hold it, or else the folder above its own */
    bool found_outside;
} Search;

static Search search_from(const char *project)
{
    Search search = {.folder = path_absolute_folder(project)};
    search.bounds = path_folder(search.folder);
    const char *models = NULL;
    for (const char *at = search.folder; (at = strstr(at, "/models/")); at++)
        models = at;
    if (models && models > search.folder) {
        free(search.bounds);
        search.bounds = mem_strndup(search.folder, (size_t)(models - search.folder));
    }
    return search;
}

/* Takes the backslashes of Windows too. Returns NULL if no file is there. The caller frees it. */
static char *find_file(Search *search, const char *saved)
{
    if (!saved)
        return NULL;
    char *path = saved[0] == '/' ? mem_strdup(saved) : path_join(search->folder, saved);
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    if (file_is_in_pack(path, search->bounds))
        return path;
    if (file_is_regular(path))
        search->found_outside = true;
    free(path);
    return NULL;
}

/* Older projects start `relative_path` from their file as if that were a folder, so that a
 * neighbour is "../skin.png". */
static char *find_texture_file(Search *search, const ProjectTexture *texture)
{
    const char *relative = texture->relative_path;
    const bool goes_up =
        relative && (text_starts_with(relative, "../") || text_starts_with(relative, "..\\"));
    const char *const candidates[] = {relative, goes_up ? relative + strlen("../") : NULL,
                                      texture->path, path_name(texture->name)};
    char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(candidates); i++)
        path = find_file(search, candidates[i]);
    return path;
}

static bool read_file(const char *project, ProjectTexture *texture, Error *error)
{
    Search search = search_from(project);
    char *path = find_texture_file(&search, texture);
    const bool read = path && image_read(path, &texture->image, error);
    if (!path && search.found_outside)
        error_set(error, ERROR_INPUT, "its file lies outside %s, so it is not read", search.bounds);
    else if (!path)
        error_set(error, ERROR_INPUT, "it is not in the project, and its file %s was not found",
                  texture->relative_path ? texture->relative_path : texture->name);
    free(path);
    free(search.folder);
    free(search.bounds);
    return read;
}

static bool read_image(const Rig *rig, ProjectTexture *texture, Error *error)
{
    if (rig->project->loaded_texels >= TEXEL_LIMIT)
        return BAD_INPUT(error, "the textures before it reach the limit of %zu million pixels",
                         TEXEL_LIMIT / 1000000);
    if (texture->source && text_starts_with_folded(texture->source, "data:"))
        return image_read_data_url(texture->source, &texture->image, error);
    return read_file(rig->path, texture, error);
}

/* An image that is taller than its UV size is a stack of frames. */
static void keep_first_frame(ProjectTexture *texture)
{
    static const double SLACK = 0.05;
    Image *image = &texture->image;
    const double frame_height = image->width * texture->uv_size.height / texture->uv_size.width;
    const double frames = ceil(image->height / frame_height - SLACK);
    if (frames < 2 || frames > image->height)
        return;
    texture->frame_count = (int)frames;
    image->height /= texture->frame_count;
}

static void load_texture(const Rig *rig, ProjectTexture *texture)
{
    Error error;
    texture->is_loaded = true;
    texture->frame_count = 1;
    if (!texture->is_blank) {
        if (read_image(rig, texture, &error)) {
            rig->project->loaded_texels +=
                (size_t)texture->image.width * (size_t)texture->image.height;
            keep_first_frame(texture);
            return;
        }
        texture->fault = arena_strdup(&rig->project->arena, error.message);
    }
    texture->image = (Image){1, 1, mem_alloc(1, sizeof(Colour))};
    texture->image.pixels[0] = GREY;
}

size_t rig_texture_count(const Rig *rig)
{
    return rig->project ? rig->project->textures.count : 0;
}

const ProjectTexture *rig_texture(const Rig *rig, size_t index)
{
    ProjectTexture *texture = &rig->project->textures.items[index];
    if (!texture->is_loaded)
        load_texture(rig, texture);
    return texture;
}

const Image *rig_main_texture(const Rig *rig)
{
    const size_t count = rig_texture_count(rig);
    for (size_t i = 0; i < count; i++) {
        const ProjectTexture *texture = &rig->project->textures.items[i];
        if (texture->is_used && !texture->is_blank && !rig_texture(rig, i)->fault)
            return &rig_texture(rig, rig->main_texture)->image;
    }
    return NULL;
}
