/* Cobblemon's packs. An animation file's name is a group, posers name the clips of groups, and a
 * variation names a poser, a model and a texture. Most of the mod's own posers are in its code, so
 * they are known only by their names, and the last link is a resolver in a folder of the same name
 * as the animation file's. */
#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "keybone/pack/poser.h"
#include "keybone/target/pack_names.h"
#include "species.h"
#include "ties.h"

#include <stdlib.h>
#include <string.h>

static const char *const KINDS[] = {POSER_DEFAULT_KIND, "npcs",           "poke_balls",
                                    "fossils",          "block_entities", "generic"};

/* One look of a species, with what ranks it among the others. */
typedef struct {
    Tie tie;
    size_t shared_words; /* of its model's name with the group's */
    size_t demands;      /* its aspects and its condition, so that the plain look has 0 */
    size_t sequence;
} RankedTie;

typedef struct {
    PackIndex *index;
    Catalogue *catalogue;
    /* Only the looks that have these are wanted. Each may be NULL. */
    const char *poser, *model;
    AssetName group; /* it has no words unless models named like it are to come first */
    ARRAY(RankedTie) found;
} Search;

static bool is_wanted(const Variation *chosen, VariationPart part, const char *name)
{
    return !name || (chosen && text_equal(id_without_namespace(chosen->ids[part]), name));
}

/* Leaves out the layers whose files are missing. Returns NULL if the look has no layers. */
static const char **find_layers(const Search *search, const Species *species, const Variation *look)
{
    Layers layers = {0};
    species_list_layers(species, look, &layers);
    if (layers.count == 0)
        return NULL;
    const char **files =
        arena_alloc(pack_index_arena(search->index), layers.count + 1, sizeof *files);
    size_t count = 0;
    ARRAY_EACH (const Layer, layer, layers) {
        if (!layer->texture)
            continue;
        files[count] =
            layouts_find_resource(search->index, search->catalogue->root, layer->texture, "", "");
        if (files[count])
            count++;
    }
    ARRAY_FREE(layers);
    return files;
}

static void add_look(Search *search, const Species *species, const Variation *look)
{
    PackIndex *index = search->index;
    const Catalogue *catalogue = search->catalogue;
    const Variation *poser = species_choose(species, look, PART_POSER);
    const Variation *model = species_choose(species, look, PART_MODEL);
    if (!model || !is_wanted(poser, PART_POSER, search->poser) ||
        !is_wanted(model, PART_MODEL, search->model))
        return;
    const char *rig = catalogue_file(&catalogue->model_files, model->ids[PART_MODEL]);
    if (!rig)
        return;
    RankedTie ranked = {.tie = {.rig = rig, .source = model->file},
                        .demands = look->aspect_count + look->has_condition,
                        .sequence = search->found.count};
    const Variation *texture = species_choose(species, look, PART_TEXTURE);
    if (texture)
        ranked.tie.texture =
            layouts_find_resource(index, catalogue->root, texture->ids[PART_TEXTURE], "", "");
    ranked.tie.layers = find_layers(search, species, look);
    if (poser) {
        ranked.tie.poser = id_without_namespace(poser->ids[PART_POSER]);
        ranked.tie.poser_file = catalogue_file(&catalogue->poser_files, poser->ids[PART_POSER]);
    }
    if (search->group.count > 0)
        ranked.shared_words =
            asset_name_shared_words(search->group, asset_name_of(pack_index_arena(index), rig));
    ARRAY_PUSH(search->found, ranked);
}

static void add_looks(Search *search, NameList all_species)
{
    for (size_t i = 0; i < all_species.count; i++) {
        const Species *species = all_species.items[i];
        ARRAY_EACH (const Variation, look, *species)
            add_look(search, species, look);
    }
}

static int compare_looks(const void *first, const void *second)
{
    const RankedTie *a = first;
    const RankedTie *b = second;
    if (a->shared_words != b->shared_words)
        return a->shared_words > b->shared_words ? -1 : 1;
    if (a->demands != b->demands)
        return a->demands < b->demands ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

/* Moves what was found so far to the end of the ties, the best first. */
static void take_found(Search *search, Ties *ties)
{
    array_sort(search->found.items, search->found.count, sizeof(RankedTie), compare_looks);
    ARRAY_EACH (const RankedTie, ranked, search->found)
        ARRAY_PUSH(*ties, ranked->tie);
    ARRAY_FREE(search->found);
}

static void add_looks_of_poser(Search *search, const char *poser)
{
    search->poser = poser;
    add_looks(search, name_lists_get(&search->catalogue->species_by_poser, poser));
    search->poser = NULL;
}

/* A poser of the group's name plays the group, unless its file names only other groups. */
static bool has_own_poser(const Search *search, const char *group, NameList posers_naming_it)
{
    for (size_t i = 0; i < posers_naming_it.count; i++)
        if (text_equal(posers_naming_it.items[i], group))
            return true;
    return !catalogue_file(&search->catalogue->poser_files, group);
}

/* Another creature's poser may borrow a clip, so the group's own comes first. */
static void list_by_posers(Search *search, const char *group, Ties *ties)
{
    const NameList posers = catalogue_posers_naming(search->index, search->catalogue, group);
    if (has_own_poser(search, group, posers))
        add_looks_of_poser(search, group);
    take_found(search, ties);
    search->group = asset_name_parse(pack_index_arena(search->index), group);
    for (size_t i = 0; i < posers.count; i++)
        if (!text_equal(posers.items[i], group))
            add_looks_of_poser(search, posers.items[i]);
    take_found(search, ties);
}

/* A folder with several animation files has several forms, and does not say which is whose. */
static void list_by_folder(Search *search, const Site *site, Ties *ties)
{
    const bool is_shared = pack_index_files_in(search->index, site->folder)->count > 1;
    add_looks(search,
              name_lists_get(&search->catalogue->species_by_folder, path_name(site->folder)));
    ARRAY_EACH (RankedTie, ranked, search->found)
        ranked->tie.is_doubtful = is_shared;
    take_found(search, ties);
}

/* The KIND of a site in ROOT/bedrock/KIND or ROOT/bedrock, or NULL for a site elsewhere. */
static const char *kind_of(const Site *site)
{
    static const char folder[] = "/" POSER_PACK_FOLDER;
    const char *below_root = site->pack + strlen(site->root);
    if (text_equal(below_root, folder))
        return POSER_DEFAULT_KIND;
    if (text_starts_with(below_root, folder) && below_root[strlen(folder)] == '/')
        return below_root + strlen(folder) + 1;
    return NULL;
}

/* Groups are shared by all kinds, so a fossil's poser may play a file that lies among Pokémon. */
static void list_by_other_kinds(PackIndex *index, const Site *site, const char *group, Ties *ties)
{
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        Search search = {.index = index, .catalogue = catalogue_of(index, site->root, KINDS[i])};
        const NameList posers = catalogue_posers_naming(index, search.catalogue, group);
        for (size_t j = 0; j < posers.count; j++)
            add_looks_of_poser(&search, posers.items[j]);
        take_found(&search, ties);
    }
}

void ties_of_variations(PackIndex *index, const Site *site, const char *path, Ties *ties)
{
    const char *kind = kind_of(site);
    if (!kind)
        return;
    Search search = {.index = index, .catalogue = catalogue_of(index, site->root, kind)};
    /* For a rig, this is its name among the models, such as newt.geo. */
    const char *name = poser_group_of(pack_index_arena(index), path);
    if (text_ends_with(name, ".geo")) {
        search.model = name;
        add_looks(&search, name_lists_get(&search.catalogue->species_by_model, name));
        take_found(&search, ties);
        return;
    }
    const size_t before = ties->count;
    list_by_posers(&search, name, ties);
    if (ties->count == before)
        list_by_folder(&search, site, ties);
    if (ties->count == before)
        list_by_other_kinds(index, site, name, ties);
}

/* The bone of that name if it hangs from nothing, or else NULL. `name` may be NULL. */
static const RigBone *top_bone(const Rig *rig, const char *name)
{
    const RigBone *bone = name ? rig_find_bone(rig, name) : NULL;
    return bone && bone->parent == NOT_FOUND ? bone : NULL;
}

/* What a poser in the mod's code draws is not known, so only a poser's file hides other bones. */
static void set_root_bone(PackIndex *index, const Tie *tie, Rig *rig)
{
    const JsonNode *poser = tie->poser_file ? pack_index_json(index, tie->poser_file, NULL) : NULL;
    const RigBone *root = top_bone(rig, json_string(&rig->arena, json_get(poser, "rootBone")));
    if (!root)
        root = top_bone(rig, tie->poser);
    rig_set_root(rig, root ? root->name : rig->bones[0].name, poser != NULL);
}

void ties_set_root_bone(PackIndex *index, Rig *rig, const char *file)
{
    if (rig->bone_count == 0 || !kind_of(layouts_site_of_rig(index, rig->path)))
        return;
    Ties ties = {0};
    ties_of_rig(index, rig, file, &ties);
    set_root_bone(index, ties.count > 0 ? &ties.items[0] : &(Tie){0}, rig);
    ARRAY_FREE(ties);
}
