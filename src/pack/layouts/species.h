/* The resolvers, posers and models of one kind of thing in a Cobblemon pack, such as "pokemon" or
 * "npcs". Everything belongs to the index. */
#ifndef KEYBONE_PACK_LAYOUTS_SPECIES_H
#define KEYBONE_PACK_LAYOUTS_SPECIES_H

#include "../name_lists.h"
#include "keybone/pack/index.h"

/* What a variation may set. */
typedef enum { PART_POSER, PART_MODEL, PART_TEXTURE, PART_COUNT } VariationPart;

/* An image that is drawn over the texture, such as a flame or glowing eyes. */
typedef struct {
    const char *name;    /* a later layer of this name replaces it; NULL if it has none */
    const char *texture; /* an id, or NULL if the layer is switched off */
} Layer;

typedef ARRAY(Layer) Layers;

typedef struct {
    const char *file;
    double order;         /* of its file */
    size_t sequence;      /* the order of reading, which breaks ties */
    const char **aspects; /* it ends in NULL */
    size_t aspect_count;
    bool has_condition;
    const char *ids[PART_COUNT]; /* NULL for a part that it leaves as it is */
    Layer *layers;
    size_t layer_count;
} Variation;

/* The variations of all the resolvers of one species, by rising order. */
typedef ARRAY(Variation) Species;

/* Posers and models are known here by their names without a namespace, as "newt" and "newt.geo". */
typedef struct {
    const char *root;
    const char *kind;
    NameLists species_by_poser, species_by_model, species_by_folder;
    NameLists poser_files, model_files; /* by name, those of the nearest namespace first */
    NameLists posers_by_group;          /* use catalogue_posers_naming */
    bool posers_are_read;
    NameIndex species_ids;
    ARRAY(Species *) species;
} Catalogue;

/* `root` is the namespace that asks. Those beside it and the base's are read too. */
NEVER_NULL Catalogue *catalogue_of(PackIndex *index, const char *root, const char *kind);
/* The names of the posers whose files name a clip of the group. */
NameList catalogue_posers_naming(PackIndex *index, Catalogue *catalogue, const char *group);
/* The file of a poser or a model, from `poser_files` or `model_files`. NULL if there is none. */
const char *catalogue_file(const NameLists *files, const char *id);
/* The id that a resolver gives its species, such as "zoo:newt", or NULL. */
const char *species_id_of(Arena *arena, const JsonNode *resolver);

/* The variation whose value of a part counts for a creature that has just the aspects of `look`.
 * NULL if none sets that part. */
const Variation *species_choose(const Species *species, const Variation *look, VariationPart part);
/* Fills an empty list with the layers of such a creature, the lowest first. */
void species_list_layers(const Species *species, const Variation *look, Layers *layers);

#endif
