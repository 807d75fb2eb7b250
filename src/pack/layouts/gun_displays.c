/* TACZ's gun packs. A display file names a gun's animation file, model and texture by their ids:
 *
 *     {"animation": "arms:rifle", "model": "arms:gun/rifle_geo", "texture": "arms:gun/uv/rifle"}
 */
#include "tie_table.h"

/* The second of each is where later versions of the mod keep these files. */
static const char *const DISPLAY_FOLDERS[] = {"guns/display", "display/guns"};
static const char *const MODEL_FOLDERS[] = {"models/", "geo_models/"};

static void read_display(PackIndex *index, const char *own_root, const char *path, NameLists *table)
{
    Arena *arena = pack_index_arena(index);
    const JsonNode *root = ties_read_file(index, own_root, path);
    const char *animation = json_string(arena, json_get(root, "animation"));
    const char *model = json_string(arena, json_get(root, "model"));
    const char *texture = json_string(arena, json_get(root, "texture"));
    Tie tie = {.source = path,
               .texture = layouts_find_resource(index, own_root, texture, "textures/", ".png")};
    for (size_t i = 0; !tie.rig && i < COUNT_OF(MODEL_FOLDERS); i++)
        tie.rig = layouts_find_resource(index, own_root, model, MODEL_FOLDERS[i], ".json");
    tie_table_add(
        index, table,
        layouts_find_resource(index, own_root, animation, "animations/", ".animation.json"), tie);
}

static void read_displays(PackIndex *index, const char *own_root, void *table)
{
    const Strings *roots = layouts_namespaces(index, own_root);
    for (size_t i = 0; i < roots->count; i++) {
        for (size_t j = 0; j < COUNT_OF(DISPLAY_FOLDERS); j++) {
            const Strings *files =
                pack_index_json_files(index, roots->items[i], DISPLAY_FOLDERS[j]);
            for (size_t k = 0; k < files->count; k++)
                read_display(index, own_root, files->items[k], table);
        }
    }
}

void ties_of_gun_displays(PackIndex *index, const Site *site, const char *path, Ties *ties)
{
    static const IndexTableKind kind = {sizeof(NameLists), read_displays, tie_table_release};
    tie_table_list(pack_index_table(index, &kind, site->root), path, ties);
}
