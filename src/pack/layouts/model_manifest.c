/* A model of Yes Steve Model. Its manifest lists the player's files, and those of other entities
 * such as arrows and boats, by their paths:
 *
 *     {"files": {"player": {"model": {"main": "models/a.json", "arm": "models/b.json"},
 *                           "animation": {"main": "animations/c.json"},
 *                           "texture": ["textures/d.png", {"uv": "textures/e.png"}]},
 *                "projectiles": [{"model": "...", "animation": "...", "texture": "..."}]},
 *      "properties": {"default_texture": "e"}}
 */
#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "keybone/target/pack_names.h"
#include "tie_table.h"

#include <string.h>

typedef struct {
    PackIndex *index;
    const char *folder;
    const char *path;
    NameLists *table;
} Manifest;

/* NULL unless the node is the path of a file that exists. */
static const char *file_named(const Manifest *manifest, const JsonNode *node)
{
    const char *relative = json_string(pack_index_arena(manifest->index), node);
    const char *path =
        relative ? pack_index_find(manifest->index, manifest->folder, relative) : NULL;
    return path ? layouts_absolute(manifest->index, path) : NULL;
}

/* A texture is a path, or an object with the path in `uv`. */
static void add_texture(const Manifest *manifest, const JsonNode *node, NameList *textures)
{
    const char *path =
        file_named(manifest, json_is(node, JSON_OBJECT) ? json_get(node, "uv") : node);
    if (path)
        ARRAY_PUSH(*textures, path);
}

/* The default is given as the file's name, usually without its ending. */
static bool is_called(const char *path, const char *name)
{
    const char *own = path_name(path);
    return text_starts_with(own, name) &&
           (own[strlen(name)] == '\0' || text_equal(own + strlen(name), ".png"));
}

/* The textures that exist, with the default first. `preferred` may be NULL. */
static NameList list_textures(const Manifest *manifest, const JsonNode *node, const char *preferred)
{
    NameList textures = {0};
    if (json_is(node, JSON_ARRAY)) {
        JSON_EACH (item, node)
            add_texture(manifest, item, &textures);
    } else {
        add_texture(manifest, node, &textures);
    }
    for (size_t i = 0; preferred && i < textures.count; i++) {
        const char *texture = textures.items[i];
        if (is_called(texture, preferred)) {
            textures.items[i] = textures.items[0];
            textures.items[0] = texture;
            break;
        }
    }
    return textures;
}

/* Ties an animation file, which may be NULL, to the rig with each of the textures. */
static void add_ties(const Manifest *manifest, const JsonNode *animation, const JsonNode *model,
                     NameList textures)
{
    const char *animation_file = file_named(manifest, animation);
    Tie tie = {.rig = file_named(manifest, model), .source = manifest->path};
    if (textures.count == 0)
        tie_table_add(manifest->index, manifest->table, animation_file, tie);
    for (size_t i = 0; i < textures.count; i++) {
        tie.texture = textures.items[i];
        tie_table_add(manifest->index, manifest->table, animation_file, tie);
    }
}

/* The role fp_arm moves the first-person arm. The role arm moves the whole player, and holds the
 * clips for what is in the hands. */
static void read_player(const Manifest *manifest, const JsonNode *player, const char *default_skin)
{
    const JsonNode *body = json_get(json_get(player, "model"), "main");
    const JsonNode *arm = json_get(json_get(player, "model"), "arm");
    NameList textures = list_textures(manifest, json_get(player, "texture"), default_skin);
    JSON_EACH (role, json_get(player, "animation")) {
        /* An arrow's clips are listed here by older models, but do not move the player. */
        if (!role->name || text_equal(role->name, "arrow"))
            continue;
        const bool is_first_person = text_equal(role->name, "fp_arm");
        add_ties(manifest, role, is_first_person ? arm : body, textures);
        if (text_equal(role->name, "arm"))
            add_ties(manifest, role, arm, textures);
    }
    add_ties(manifest, NULL, body, textures);
    add_ties(manifest, NULL, arm, textures);
    ARRAY_FREE(textures);
}

/* The node is one entity, or a list or a table of them. */
static void read_other_entities(const Manifest *manifest, const JsonNode *node)
{
    const JsonNode *model = json_get(node, "model");
    if (!model) {
        JSON_EACH (child, node)
            read_other_entities(manifest, child);
        return;
    }
    NameList textures = list_textures(manifest, json_get(node, "texture"), NULL);
    add_ties(manifest, json_get(node, "animation"), model, textures);
    ARRAY_FREE(textures);
}

static void read_manifest(PackIndex *index, const char *folder, void *table)
{
    const Manifest manifest = {index, folder, pack_index_find(index, folder, MODEL_MANIFEST),
                               table};
    if (!manifest.path)
        return;
    const JsonNode *root = ties_read_file(index, folder, manifest.path);
    const JsonNode *files = json_get(root, "files");
    const JsonNode *player = json_get(files, "player");
    const JsonNode *default_skin = json_get(json_get(root, "properties"), "default_texture");
    read_player(&manifest, player, json_string(pack_index_arena(index), default_skin));
    JSON_EACH (member, files)
        if (member != player)
            read_other_entities(&manifest, member);
}

/* The manifest's paths are free, so its files may also lie beside it. */
void ties_of_model_manifest(PackIndex *index, const Site *site, const char *path, Ties *ties)
{
    static const IndexTableKind kind = {sizeof(NameLists), read_manifest, tie_table_release};
    tie_table_list(pack_index_table(index, &kind, site->folder), path, ties);
    tie_table_list(pack_index_table(index, &kind, site->pack), path, ties);
}
