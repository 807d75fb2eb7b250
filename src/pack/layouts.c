/* The ways in which packs are laid out. Each way to keep rigs is one function of RIG_LAYOUTS, and
 * each way to keep textures is one of TEXTURE_LAYOUTS. All are tried on every pack, in order. */
#include "layouts.h"

#include "entity_look.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>

static const char *const MODEL_FOLDERS[] = {"models", "geo", NULL};
static const char *const ANIMATION_FOLDERS[] = {"animations", NULL};

/* The nearest folder at or above `start` with one of the names, or NULL. The caller frees it. */
static char *enclosing_folder(const char *start, const char *const *names)
{
    char *folder = mem_strdup(start);
    while (!text_is_one_of(path_name(folder), names)) {
        char *above = path_folder(folder);
        const bool at_top = text_equal(above, folder);
        free(folder);
        if (at_top) {
            free(above);
            return NULL;
        }
        folder = above;
    }
    return folder;
}

static char *pack_above(const char *folder)
{
    char *animations = enclosing_folder(folder, ANIMATION_FOLDERS);
    char *pack = path_folder(animations ? animations : folder);
    free(animations);
    return pack;
}

char *pack_around(const char *path)
{
    char *folder = path_absolute_folder(path);
    char *pack = pack_above(folder);
    free(folder);
    return pack;
}

static void list_geo_files(PackIndex *index, const char *folder, void *table)
{
    Strings *paths = table;
    const Strings *files = pack_index_files_in(index, folder);
    for (size_t i = 0; i < files->count; i++)
        if (text_ends_with(files->items[i], ".geo.json"))
            strings_add(paths, files->items[i]);
}

static void release_geo_files(void *table)
{
    strings_free(table);
}

static const Strings *geo_files_in(PackIndex *index, const char *folder)
{
    static const IndexTableKind kind = {sizeof(Strings), list_geo_files, release_geo_files};
    return pack_index_table(index, &kind, folder);
}

/* FOLDER/cow.geo.json */
static void rigs_beside(PackIndex *index, const char *folder, FileLists *lists)
{
    ARRAY_PUSH(*lists, geo_files_in(index, folder));
}

/* FOLDER/models/cow.json or FOLDER/geo/cow.json, at any depth */
static void rigs_in_model_folders(PackIndex *index, const char *folder, FileLists *lists)
{
    for (const char *const *name = MODEL_FOLDERS; *name; name++)
        ARRAY_PUSH(*lists, pack_index_json_files(index, folder, *name));
}

/* PACK/models/cow.json or PACK/geo/cow.json, for a folder in PACK/animations */
static void rigs_in_pack_above(PackIndex *index, const char *folder, FileLists *lists)
{
    char *pack = pack_above(folder);
    rigs_in_model_folders(index, pack, lists);
    free(pack);
}

/* Each adds the rig files that it finds from the absolute folder of an animation file. */
static void (*const RIG_LAYOUTS[])(PackIndex *index, const char *folder, FileLists *lists) = {
    rigs_beside,
    rigs_in_model_folders,
    rigs_in_pack_above,
};

void layouts_list_rigs(PackIndex *index, const char *file, FileLists *lists)
{
    const char *folder = pack_index_folder_of(index, file);
    for (size_t i = 0; i < COUNT_OF(RIG_LAYOUTS); i++)
        RIG_LAYOUTS[i](index, folder, lists);
}

void layouts_list_rigs_of_pack(PackIndex *index, const char *pack, FileLists *lists)
{
    rigs_in_model_folders(index, pack, lists);
}

const Strings *layouts_list_relatives(PackIndex *index, const char *rig_file)
{
    const char *folder = pack_index_folder_of(index, rig_file);
    char *models = enclosing_folder(folder, MODEL_FOLDERS);
    if (!models)
        return geo_files_in(index, folder);
    const Strings *paths = pack_index_json_files(index, models, "");
    free(models);
    return paths;
}

/* Takes the path over. Gives it back if it is a file in the pack, and otherwise NULL. */
static char *keep_if_in_pack(char *path, const char *pack)
{
    if (file_is_in_pack(path, pack))
        return path;
    free(path);
    return NULL;
}

/* The texture that an entity with the rig's geometry names. */
static char *texture_of_entity(const RigInPack *place)
{
    const LookRequest request = {
        .pack = place->pack, .file = place->file, .clip = place->clip, .geometry = place->rig->id};
    const Look look = entity_find_look(&request);
    free(look.geometry);
    return look.texture;
}

/* PACK/textures/mobs/cow.png, for PACK/geo/mobs/cow.geo.json */
static char *texture_at_same_path(const RigInPack *place)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/textures%s/%s.png", place->pack, place->subfolder, place->stem);
    return keep_if_in_pack(buffer_take(&path), place->pack);
}

/* The pack's list of the player's textures, or NULL. The caller deletes it. */
static cJSON *read_texture_list(const char *pack)
{
    const char *name = target_texture_list_in(pack);
    if (!name)
        return NULL;
    char *path = path_join(pack, name);
    Buffer text = {0};
    Error ignored;
    cJSON *tree = NULL;
    if (file_is_in_pack(path, pack) && file_read(path, &text, &ignored))
        tree = json_load_tree(path, buffer_text(&text), text.length, &ignored);
    buffer_free(&text);
    free(path);
    return tree;
}

/* The first texture that exists of those that the pack lists for its player, whose rigs are called
 * main and arm. An entry of the list is a path, or an object with the path in `uv`. */
static char *texture_listed_for_player(const RigInPack *place)
{
    if (!text_equal(place->stem, "main") && !text_equal(place->stem, "arm"))
        return NULL;
    cJSON *tree = read_texture_list(place->pack);
    const cJSON *player = cJSON_GetObjectItem(cJSON_GetObjectItem(tree, "files"), "player");
    const cJSON *entry = NULL;
    char *found = NULL;
    cJSON_ArrayForEach (entry, cJSON_GetObjectItem(player, "texture")) {
        const cJSON *value = cJSON_IsObject(entry) ? cJSON_GetObjectItem(entry, "uv") : entry;
        if (!found && cJSON_IsString(value))
            found = keep_if_in_pack(path_join(place->pack, value->valuestring), place->pack);
    }
    cJSON_Delete(tree);
    return found;
}

/* Each gives the path of an image that exists, or NULL. */
static char *(*const TEXTURE_LAYOUTS[])(const RigInPack *place) = {
    texture_of_entity,
    texture_at_same_path,
    texture_listed_for_player,
};

char *layouts_find_texture(const RigInPack *place)
{
    for (size_t i = 0; i < COUNT_OF(TEXTURE_LAYOUTS); i++) {
        char *found = TEXTURE_LAYOUTS[i](place);
        if (found)
            return found;
    }
    return NULL;
}
