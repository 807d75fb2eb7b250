/* Reads Cobblemon's resolvers, and lists its posers and models. A resolver is a list of variations,
 * each of which sets some of a creature's poser, model and texture if the creature has all of the
 * variation's aspects, such as "shiny" or "female". */
#include "species.h"

#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "keybone/pack/poser.h"
#include "keybone/target/pack_names.h"
#include "ties.h"

#include <stdlib.h>
#include <string.h>

static void add_files(PackIndex *index, const char *root, const char *part, NameList *files)
{
    const Strings *paths = pack_index_json_files(index, root, part);
    for (size_t i = 0; i < paths->count; i++)
        ARRAY_PUSH(*files, paths->items[i]);
}

/* Adds the files of KIND/FOLDER in every namespace. Pokémon may also be without their KIND. */
static void list_files(PackIndex *index, const Catalogue *catalogue, const char *folder,
                       NameList *files)
{
    Arena *arena = pack_index_arena(index);
    const Strings *roots = layouts_namespaces(index, catalogue->root);
    const char *with_kind =
        arena_printf(arena, POSER_PACK_FOLDER "/%s/%s", catalogue->kind, folder);
    const char *without_kind = arena_printf(arena, POSER_PACK_FOLDER "/%s", folder);
    for (size_t i = 0; i < roots->count; i++) {
        add_files(index, roots->items[i], with_kind, files);
        if (text_equal(catalogue->kind, POSER_DEFAULT_KIND))
            add_files(index, roots->items[i], without_kind, files);
    }
}

static const char *name_without_json(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    return arena_strndup(arena, name, strlen(name) - strlen(".json"));
}

static void index_by_name(PackIndex *index, const Catalogue *catalogue, const char *folder,
                          NameLists *table)
{
    NameList files = {0};
    list_files(index, catalogue, folder, &files);
    for (size_t i = 0; i < files.count; i++)
        name_lists_add(table, name_without_json(pack_index_arena(index), files.items[i]),
                       files.items[i]);
    ARRAY_FREE(files);
}

/* An animated texture is shown by its first frame. */
static const JsonNode *still_texture(const JsonNode *texture)
{
    return json_is(texture, JSON_OBJECT) ? json_first(json_get(texture, "frames")) : texture;
}

static void read_layers(Arena *arena, const JsonNode *list, Variation *variation)
{
    if (!json_is(list, JSON_ARRAY))
        return;
    variation->layers = arena_alloc(arena, list->count, sizeof(Layer));
    JSON_EACH (node, list) {
        Layer layer = {.name = json_string(arena, json_get(node, "name"))};
        if (!json_is(json_get(node, "enabled"), JSON_FALSE))
            layer.texture = json_string(arena, still_texture(json_get(node, "texture")));
        variation->layers[variation->layer_count++] = layer;
    }
}

static Variation read_variation(Arena *arena, const JsonNode *node)
{
    const JsonNode *aspects = json_get(node, "aspects");
    Variation variation = {
        .aspects = arena_alloc(arena, aspects ? aspects->count + 1 : 1, sizeof(const char *)),
        .has_condition = json_is(json_get(node, "condition"), JSON_STRING),
        .ids[PART_POSER] = json_string(arena, json_get(node, "poser")),
        .ids[PART_MODEL] = json_string(arena, json_get(node, "model")),
        .ids[PART_TEXTURE] = json_string(arena, still_texture(json_get(node, "texture")))};
    JSON_EACH (aspect, aspects)
        if (aspect->kind == JSON_STRING)
            variation.aspects[variation.aspect_count++] = json_string(arena, aspect);
    read_layers(arena, json_get(node, "layers"), &variation);
    return variation;
}

const char *species_id_of(Arena *arena, const JsonNode *resolver)
{
    static const char *const id_members[] = {"species", "name", "pokeball"};
    const char *id = NULL;
    for (size_t i = 0; !id && i < COUNT_OF(id_members); i++)
        id = json_string(arena, json_get(resolver, id_members[i]));
    return id;
}

/* A resolver that does not say whose it is stands alone. */
static Species *species_of(Arena *arena, Catalogue *catalogue, const JsonNode *root,
                           const char *path)
{
    const char *id = species_id_of(arena, root);
    const char *name = id ? id_without_namespace(id) : path;
    const size_t place = names_get(&catalogue->species_ids, name);
    if (place != NOT_FOUND && catalogue->species.items)
        return catalogue->species.items[place];
    Species *species = arena_alloc(arena, 1, sizeof *species);
    names_put(&catalogue->species_ids, name, catalogue->species.count);
    ARRAY_PUSH(catalogue->species, species);
    return species;
}

static const char *name_of_folder(Arena *arena, const char *path)
{
    char *folder = path_folder(path);
    const char *name = arena_strdup(arena, path_name(folder));
    free(folder);
    return name;
}

static void read_resolver(PackIndex *index, Catalogue *catalogue, const char *path)
{
    Arena *arena = pack_index_arena(index);
    const JsonNode *root = ties_read_file(index, catalogue->root, path);
    Species *species = species_of(arena, catalogue, root, path);
    name_lists_add(&catalogue->species_by_folder, name_of_folder(arena, path), species);
    JSON_EACH (node, json_get(root, "variations")) {
        Variation variation = read_variation(arena, node);
        variation.file = path;
        variation.sequence = species->count;
        json_number(json_get(root, "order"), &variation.order);
        ARRAY_PUSH(*species, variation);
        const char *poser = variation.ids[PART_POSER];
        const char *model = variation.ids[PART_MODEL];
        if (poser)
            name_lists_add(&catalogue->species_by_poser, id_without_namespace(poser), species);
        if (model)
            name_lists_add(&catalogue->species_by_model, id_without_namespace(model), species);
    }
}

static int compare_variations(const void *first, const void *second)
{
    const Variation *a = first;
    const Variation *b = second;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

/* The key is ROOT/KIND. */
static void read_catalogue(PackIndex *index, const char *key, void *table)
{
    static const char *const resolver_folders[] = {"resolvers", "species", "variations"};
    Catalogue *catalogue = table;
    catalogue->kind = path_name(key);
    catalogue->root =
        arena_strndup(pack_index_arena(index), key, (size_t)(catalogue->kind - key) - 1);
    NameList resolvers = {0};
    for (size_t i = 0; i < COUNT_OF(resolver_folders); i++)
        list_files(index, catalogue, resolver_folders[i], &resolvers);
    for (size_t i = 0; i < resolvers.count; i++)
        read_resolver(index, catalogue, resolvers.items[i]);
    ARRAY_FREE(resolvers);
    for (size_t i = 0; i < catalogue->species.count; i++) {
        Species *species = catalogue->species.items[i];
        array_sort(species->items, species->count, sizeof(Variation), compare_variations);
    }
    index_by_name(index, catalogue, "posers", &catalogue->poser_files);
    index_by_name(index, catalogue, "models", &catalogue->model_files);
}

static void release_catalogue(void *table)
{
    Catalogue *catalogue = table;
    for (size_t i = 0; i < catalogue->species.count; i++)
        ARRAY_FREE(*catalogue->species.items[i]);
    ARRAY_FREE(catalogue->species);
    names_free(&catalogue->species_ids);
    name_lists_free(&catalogue->species_by_poser);
    name_lists_free(&catalogue->species_by_model);
    name_lists_free(&catalogue->species_by_folder);
    name_lists_free(&catalogue->poser_files);
    name_lists_free(&catalogue->model_files);
    name_lists_free(&catalogue->posers_by_group);
}

Catalogue *catalogue_of(PackIndex *index, const char *root, const char *kind)
{
    static const IndexTableKind table = {sizeof(Catalogue), read_catalogue, release_catalogue};
    Buffer key = {0};
    buffer_printf(&key, "%s/%s", root, kind);
    Catalogue *catalogue = pack_index_table(index, &table, key.data);
    buffer_free(&key);
    return catalogue;
}

static void read_posers(PackIndex *index, Catalogue *catalogue)
{
    Arena *arena = pack_index_arena(index);
    NameList files = {0};
    list_files(index, catalogue, "posers", &files);
    for (size_t i = 0; i < files.count; i++) {
        const char *name = name_without_json(arena, files.items[i]);
        PoserClips clips = {0};
        poser_list_clips(arena, ties_read_file(index, catalogue->root, files.items[i]), &clips);
        ARRAY_EACH (const PoserClip, clip, clips)
            name_lists_add(&catalogue->posers_by_group, clip->group.text, name);
        ARRAY_FREE(clips);
    }
    ARRAY_FREE(files);
}

NameList catalogue_posers_naming(PackIndex *index, Catalogue *catalogue, const char *group)
{
    if (!catalogue->posers_are_read)
        read_posers(index, catalogue);
    catalogue->posers_are_read = true;
    return name_lists_get(&catalogue->posers_by_group, group);
}

static bool lies_in_namespace_of(const char *path, const char *id)
{
    Buffer folders = {0};
    buffer_printf(&folders, "/%.*s/" POSER_PACK_FOLDER "/", (int)strcspn(id, ":"), id);
    const bool lies_there = strstr(path, folders.data) != NULL;
    buffer_free(&folders);
    return lies_there;
}

const char *catalogue_file(const NameLists *files, const char *id)
{
    const NameList namesakes = name_lists_get(files, id_without_namespace(id));
    for (size_t i = 0; namesakes.count > 1 && i < namesakes.count; i++)
        if (lies_in_namespace_of(namesakes.items[i], id))
            return namesakes.items[i];
    return namesakes.count > 0 ? namesakes.items[0] : NULL;
}

/* A condition is Molang about a living creature, so it is taken to hold only for its own look. */
static bool applies_to(const Variation *variation, const Variation *look)
{
    if (variation->has_condition && variation != look)
        return false;
    for (size_t i = 0; i < variation->aspect_count; i++)
        if (!text_is_one_of(variation->aspects[i], look->aspects))
            return false;
    return true;
}

const Variation *species_choose(const Species *species, const Variation *look, VariationPart part)
{
    for (size_t i = species->count; i-- > 0;)
        if (species->items[i].ids[part] && applies_to(&species->items[i], look))
            return &species->items[i];
    return NULL;
}

static void merge_layer(Layers *layers, Layer layer)
{
    ARRAY_EACH (Layer, earlier, *layers) {
        if (earlier->name && layer.name && text_equal(earlier->name, layer.name)) {
            *earlier = layer;
            return;
        }
    }
    ARRAY_PUSH(*layers, layer);
}

void species_list_layers(const Species *species, const Variation *look, Layers *layers)
{
    ARRAY_EACH (const Variation, variation, *species)
        for (size_t i = 0; i < variation->layer_count && applies_to(variation, look); i++)
            merge_layer(layers, variation->layers[i]);
}
