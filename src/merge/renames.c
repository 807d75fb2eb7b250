/* Finds the clips and bones that a side has renamed. Where the format gives them a lasting id, that
 * decides. Otherwise one that has gone is paired with a new one that has most of its keys. If two
 * would fit, neither is taken, and a change by the other side then makes a conflict. */
#include "merger.h"

#include <inttypes.h>

/* The hashes of a value's keys and constants, each with its place. */
typedef ARRAY(uint64_t) Features;

static void add_features(Arena *arena, const Shape *shape, const JsonNode *node, uint64_t path,
                         Features *features)
{
    size_t index = 0;
    JSON_EACH (child, node) {
        const Shape *inner = shape_of_child(shape, child);
        const char *id = identify_child(arena, shape, child, index++);
        const uint64_t place = hash_join(path, id ? hash_text(id) : index);
        const bool holds_more = inner->role == SHAPE_COLLECTION && child->kind == JSON_OBJECT;
        if (holds_more)
            add_features(arena, inner, child, place, features);
        else if (inner->role != SHAPE_MEMBER)
            ARRAY_PUSH(*features, hash_join(place, meaning_of(inner, child)));
    }
}

typedef struct {
    Arena *arena;
    const Shape *shape; /* of a child */
    const Children *base, *side;
    size_t *origins; /* for each child of the side, the one of the base that it was, or NOT_FOUND */
} Search;

static Features features_of(const Search *search, const Children *children, size_t index)
{
    Features features = {0};
    add_features(search->arena, search->shape, children->list.items[index].node, 0, &features);
    return features;
}

static const char *feature_name(Arena *arena, uint64_t feature)
{
    return arena_printf(arena, "%" PRIx64, feature);
}

static bool is_only_in(const Children *children, size_t index, const Children *other)
{
    return names_get(&other->index, children->ids[index]) == NOT_FOUND;
}

/* An index from features to the one child that has each. */
typedef struct {
    NameIndex owners; /* SHARED where several children have the feature */
    NameIndex wholes; /* the same for whole children, by their meaning */
    size_t *sizes;    /* how many features each child has */
} Owners;

#define SHARED (NOT_FOUND - 1)

static void add_owner(NameIndex *owners, const char *name, size_t index)
{
    const size_t earlier = names_put(owners, name, index);
    if (earlier != NOT_FOUND && earlier != index)
        names_put(owners, name, SHARED);
}

static const char *whole_name(const Search *search, const Children *children, size_t index)
{
    return feature_name(search->arena, meaning_of(search->shape, children->list.items[index].node));
}

static Owners index_new_children(const Search *search)
{
    const Children *side = search->side;
    Owners found = {.sizes = arena_alloc(search->arena, side->list.count, sizeof(size_t))};
    for (size_t i = 0; i < side->list.count; i++) {
        if (!is_only_in(side, i, search->base))
            continue;
        Features features = features_of(search, side, i);
        ARRAY_EACH (const uint64_t, feature, features)
            add_owner(&found.owners, feature_name(search->arena, *feature), i);
        if (features.count > 0)
            add_owner(&found.wholes, whole_name(search, side, i), i);
        found.sizes[i] = features.count;
        ARRAY_FREE(features);
    }
    return found;
}

/* The new child that has more than half of the old one's features, and the other way round. Only
 * one can, and Boyer and Moore's majority vote finds it in one pass. */
static size_t find_alike(const Search *search, const Owners *found, size_t old)
{
    const size_t same = names_get(&found->wholes, whole_name(search, search->base, old));
    if (same < SHARED)
        return same;
    Features features = features_of(search, search->base, old);
    ARRAY(size_t) votes = {0};
    ARRAY_EACH (const uint64_t, feature, features)
        ARRAY_PUSH(votes, names_get(&found->owners, feature_name(search->arena, *feature)));
    size_t leader = NOT_FOUND;
    size_t lead = 0;
    ARRAY_EACH (const size_t, vote, votes) {
        if (lead == 0)
            leader = *vote;
        lead = *vote == leader ? lead + 1 : lead - 1;
    }
    size_t count = 0;
    ARRAY_EACH (const size_t, vote, votes)
        count += *vote == leader;
    const bool alike =
        leader < SHARED && 2 * count > votes.count && 2 * count > found->sizes[leader];
    ARRAY_FREE(votes);
    ARRAY_FREE(features);
    return alike ? leader : NOT_FOUND;
}

static void pair_by_content(const Search *search)
{
    bool any_gone = false;
    for (size_t i = 0; i < search->base->list.count; i++)
        any_gone |= is_only_in(search->base, i, search->side);
    if (!any_gone)
        return;
    Owners found = index_new_children(search);
    for (size_t i = 0; found.wholes.count > 0 && i < search->base->list.count; i++) {
        const size_t alike =
            is_only_in(search->base, i, search->side) ? find_alike(search, &found, i) : NOT_FOUND;
        if (alike != NOT_FOUND)
            search->origins[alike] = search->origins[alike] == NOT_FOUND ? i : SHARED;
    }
    names_free(&found.owners);
    names_free(&found.wholes);
}

static NameIndex index_lasting_ids(const Search *search, const Children *children)
{
    NameIndex index = {0};
    for (size_t i = 0; i < children->list.count; i++) {
        const char *id = search->shape->lasting_id(search->arena, children->list.items[i].node);
        if (id)
            add_owner(&index, id, i);
    }
    return index;
}

static void pair_by_lasting_id(const Search *search)
{
    NameIndex olds = index_lasting_ids(search, search->base);
    NameIndex news = index_lasting_ids(search, search->side);
    for (size_t i = 0; i < search->side->list.count; i++) {
        const char *id = search->shape->lasting_id(search->arena, search->side->list.items[i].node);
        if (id && names_get(&news, id) == i)
            search->origins[i] = names_get(&olds, id);
    }
    names_free(&olds);
    names_free(&news);
}

static size_t *find_origins(Arena *arena, const Shape *shape, const Children *base,
                            const Children *side)
{
    const Search search = {arena, shape, base, side,
                           arena_alloc(arena, side->list.count, sizeof(size_t))};
    for (size_t i = 0; i < side->list.count; i++)
        search.origins[i] = NOT_FOUND;
    if (shape->lasting_id)
        pair_by_lasting_id(&search);
    else
        pair_by_content(&search);
    return search.origins;
}

/* If the sides give one name to different things, following the rename would leave two of that
 * name. So they are left to meet as two additions, which conflict. */
static void drop_clashing_renames(const Children children[VERSION_COUNT],
                                  size_t *const origins[SIDE_COUNT])
{
    const Children *ours = &children[VERSION_OURS];
    for (size_t i = 0; i < ours->list.count; i++) {
        const size_t namesake = names_get(&children[VERSION_THEIRS].index, ours->ids[i]);
        if (namesake == NOT_FOUND || !is_only_in(ours, i, &children[VERSION_BASE]))
            continue;
        if (origins[VERSION_OURS][i] != origins[VERSION_THEIRS][namesake])
            origins[VERSION_OURS][i] = origins[VERSION_THEIRS][namesake] = NOT_FOUND;
    }
}

/* A new child may have taken the name that a renamed one gave up, and then needs another id. */
static void take_old_ids(Arena *arena, const Children *base, const size_t *origins, Children *side)
{
    names_free(&side->index);
    for (size_t i = 0; i < side->list.count; i++) {
        if (origins[i] >= SHARED)
            continue;
        side->ids[i] = base->ids[origins[i]];
        names_put(&side->index, side->ids[i], i);
    }
    for (size_t i = 0; i < side->list.count; i++) {
        if (origins[i] < SHARED)
            continue;
        if (names_get(&side->index, side->ids[i]) != NOT_FOUND)
            side->ids[i] = arena_printf(arena, "%s\xC0\x82", side->ids[i]);
        names_put(&side->index, side->ids[i], i);
    }
}

void renames_follow(Arena *arena, const Shape *shape, Children children[VERSION_COUNT])
{
    const Children *base = &children[VERSION_BASE];
    if (base->list.count == 0)
        return;
    const Shape *inner = shape_of_child(shape, base->list.items[0].node);
    if (!inner->may_be_renamed)
        return;
    size_t *origins[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++)
        origins[side] = find_origins(arena, inner, base, &children[side]);
    drop_clashing_renames(children, origins);
    for (size_t side = 0; side < SIDE_COUNT; side++)
        take_old_ids(arena, base, origins[side], &children[side]);
}
