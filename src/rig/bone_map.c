/* Pairs the bones of two rigs, from the surest sign to the least sure: the user's word, chains of
 * different lengths, names, the roots, and places. A bone that is paired stays so, and a sign that
 * fits two bones pairs neither. */
#include "bone_map_parts.h"

#include "keybone/base/text.h"

#include <cglm/struct.h>
#include <string.h>

/* A NameIndex has this for a name that several bones share. */
#define AMBIGUOUS (NOT_FOUND - 1)

/* How far apart, as a share of the rigs' sizes, two bones with a name like "bone7" may be. */
static const float NAMELESS_REACH = 0.15F;

bool bone_is_free(const MappedRig *side, size_t bone)
{
    return side->links[bone].reason == PAIRED_NOT;
}

void bone_map_pair(BoneMap *map, size_t from, size_t onto, PairReason reason)
{
    map->from.links[from] = (BoneLink){onto, reason};
    map->onto.links[onto] = (BoneLink){from, reason};
    map->pair_count++;
}

static void release(BoneMap *map, const MappedRig *side, size_t bone)
{
    const MappedRig *other = side == &map->from ? &map->onto : &map->from;
    const size_t partner = side->links[bone].partner;
    if (partner != NOT_FOUND) {
        other->links[partner] = (BoneLink){NOT_FOUND, PAIRED_NOT};
        map->pair_count--;
    }
    side->links[bone] = (BoneLink){NOT_FOUND, PAIRED_BY_USER};
}

/* Takes the named bone out of any pair. An empty name gives NOT_FOUND. */
static bool take_bone(BoneMap *map, const MappedRig *side, const char *name, size_t *bone,
                      Error *error)
{
    const Rig *rig = side->rig;
    *bone = NOT_FOUND;
    if (!*name)
        return true;
    const RigBone *found = rig_find_bone(rig, name);
    if (!found) {
        Suggestion suggestion = {.wanted = name};
        for (size_t i = 0; i < rig->bone_count; i++)
            suggestion_offer(&suggestion, rig->bones[i].name);
        return BAD_INPUT(error, "the %s rig, %s, has no bone '%s'%s",
                         side == &map->from ? "source" : "destination", rig_title(rig), name,
                         suggestion_text(&suggestion).text);
    }
    *bone = (size_t)(found - rig->bones);
    release(map, side, *bone);
    return true;
}

static bool correct(BoneMap *map, const char *correction, Error *error)
{
    const char *equals = strchr(correction, '=');
    if (!equals || text_equal(correction, "="))
        return BAD_INPUT(error, "'%s' is no pair; write SOURCE=DESTINATION, or SOURCE= to unpair",
                         correction);
    const char *from_name = arena_strndup(&map->arena, correction, (size_t)(equals - correction));
    size_t from = NOT_FOUND;
    size_t onto = NOT_FOUND;
    if (!take_bone(map, &map->from, from_name, &from, error) ||
        !take_bone(map, &map->onto, equals + 1, &onto, error))
        return false;
    if (from != NOT_FOUND && onto != NOT_FOUND)
        bone_map_pair(map, from, onto, PAIRED_BY_USER);
    return true;
}

/* Gives a bone's key for one step of pairing, or NULL if it takes no part in that. */
typedef const char *KeyOf(BoneMap *map, const MappedRig *side, size_t bone, NameForm form);

static NameIndex index_free_bones(BoneMap *map, const MappedRig *side, KeyOf *key_of, NameForm form)
{
    NameIndex index = {0};
    for (size_t i = 0; i < side->rig->bone_count; i++) {
        const char *key = bone_is_free(side, i) ? key_of(map, side, i, form) : NULL;
        if (key && names_put(&index, key, i) != NOT_FOUND)
            names_put(&index, key, AMBIGUOUS);
    }
    return index;
}

/* Offers `pair` each two free bones that alone have some key. */
static void match_keys(BoneMap *map, KeyOf *key_of, NameForm form,
                       void (*pair)(BoneMap *map, size_t from, size_t onto, NameForm form))
{
    NameIndex sources = index_free_bones(map, &map->from, key_of, form);
    NameIndex destinations = index_free_bones(map, &map->onto, key_of, form);
    for (size_t from = 0; from < map->from.rig->bone_count; from++) {
        const char *key = key_of(map, &map->from, from, form);
        if (!key || names_get(&sources, key) != from)
            continue;
        const size_t onto = names_get(&destinations, key);
        if (onto < AMBIGUOUS && bone_is_free(&map->from, from) && bone_is_free(&map->onto, onto))
            pair(map, from, onto, form);
    }
    names_free(&sources);
    names_free(&destinations);
}

/* The bones of a trunk, an arm or a leg each have a job, which their names tell better. */
static const char *chain_key(BoneMap *map, const MappedRig *side, size_t bone, NameForm form)
{
    (void)form;
    const BoneFacts *facts = &side->anatomy->bones[bone];
    const BodyPart part = facts->words.part;
    if (part == PART_TRUNK || part == PART_ARM || part == PART_LEG || !*facts->words.kind ||
        !anatomy_starts_chain(side->anatomy, bone))
        return NULL;
    return arena_printf(&map->arena, "%s/%d", facts->words.kind, (int)facts->side);
}

/* A number only counts a chain's bones, whereas a word such as "tip" names one. */
static bool chains_share_a_word(const BoneMap *map, size_t from, size_t onto)
{
    const BoneFacts *sources = map->from.anatomy->bones;
    const BoneFacts *destinations = map->onto.anatomy->bones;
    for (size_t a = sources[from].next; a != NOT_FOUND; a = sources[a].next) {
        const BoneWords *words = &sources[a].words;
        for (size_t b = onto; !words->is_numbered && b != NOT_FOUND; b = destinations[b].next)
            if (text_equal(words->forms[FORM_MEANING], destinations[b].words.forms[FORM_MEANING]))
                return true;
    }
    return false;
}

static void pair_unequal_chains(BoneMap *map, size_t from, size_t onto, NameForm form)
{
    (void)form;
    const BoneFacts *a = &map->from.anatomy->bones[from];
    const BoneFacts *b = &map->onto.anatomy->bones[onto];
    if (a->chain_length == 1 || b->chain_length == 1 || a->chain_length == b->chain_length)
        return;
    if (!bone_words_are_opposed(&a->words, &b->words) && !chains_share_a_word(map, from, onto))
        bone_map_pair_chains(map, from, onto, PAIRED_BY_CHAIN);
}

static const char *name_key(BoneMap *map, const MappedRig *side, size_t bone, NameForm form)
{
    (void)map;
    return side->anatomy->bones[bone].words.forms[form];
}

/* In one rig "body" is the chest, and in another it is the whole creature, with a "torso" in it. */
static bool is_whole_body(const MappedRig *side, size_t bone)
{
    const BoneFacts *bones = side->anatomy->bones;
    return bones[bone].words.part == PART_TRUNK && !bones[bone].own.is_filled &&
           bones[bone].next != NOT_FOUND;
}

static bool has_same_name(const MappedRig *side, const MappedRig *other, size_t other_bone)
{
    return other_bone != NOT_FOUND && rig_find_bone(side->rig, other->rig->bones[other_bone].name);
}

static bool is_chest_for_whole_body(const MappedRig *side, size_t bone, const MappedRig *other,
                                    size_t other_bone)
{
    return side->anatomy->bones[bone].own.is_filled && is_whole_body(other, other_bone) &&
           !has_same_name(side, other, other->anatomy->bones[other_bone].next);
}

static bool names_mislead(const BoneMap *map, size_t from, size_t onto)
{
    const BoneFacts *a = &map->from.anatomy->bones[from];
    const BoneFacts *b = &map->onto.anatomy->bones[onto];
    const bool are_across = a->side != b->side && a->side != SIDE_NONE && b->side != SIDE_NONE;
    if (a->words.is_numbered && are_across)
        return true;
    if (!*a->words.kind && bone_map_distance(map, from, onto) > NAMELESS_REACH)
        return true;
    return is_chest_for_whole_body(&map->from, from, &map->onto, onto) ||
           is_chest_for_whole_body(&map->onto, onto, &map->from, from);
}

static void pair_names(BoneMap *map, size_t from, size_t onto, NameForm form)
{
    static const PairReason reasons[FORM_COUNT] = {PAIRED_BY_NAME, PAIRED_BY_SPELLING,
                                                   PAIRED_BY_SPELLING, PAIRED_BY_SYNONYM};
    if (!names_mislead(map, from, onto))
        bone_map_pair(map, from, onto, reasons[form]);
}

static void pair_roots(BoneMap *map)
{
    const size_t from = map->from.anatomy->root;
    const size_t onto = map->onto.anatomy->root;
    if (from != NOT_FOUND && onto != NOT_FOUND && bone_is_free(&map->from, from) &&
        bone_is_free(&map->onto, onto))
        bone_map_pair(map, from, onto, PAIRED_AS_ROOTS);
}

static MappedRig unpaired_rig(Arena *arena, const Rig *rig)
{
    BoneLink *links = arena_alloc(arena, rig->bone_count, sizeof *links);
    for (size_t i = 0; i < rig->bone_count; i++)
        links[i].partner = NOT_FOUND;
    return (MappedRig){rig, anatomy_read(arena, rig), links};
}

bool bone_map_create(BoneMap *map, const Rig *from, const Rig *onto, const Strings *corrections,
                     Error *error)
{
    *map = (BoneMap){0};
    map->from = unpaired_rig(&map->arena, from);
    map->onto = unpaired_rig(&map->arena, onto);
    for (size_t i = 0; i < corrections->count; i++)
        if (!correct(map, corrections->items[i], error))
            return false;
    match_keys(map, chain_key, FORM_EXACT, pair_unequal_chains);
    for (NameForm form = 0; form < FORM_COUNT; form++)
        match_keys(map, name_key, form, pair_names);
    pair_roots(map);
    bone_map_pair_by_place(map);
    bone_map_match_rests(map);
    return true;
}

void bone_map_free(BoneMap *map)
{
    arena_free(&map->arena);
    *map = (BoneMap){0};
}

size_t bone_map_paired_ancestor(const MappedRig *side, size_t bone)
{
    do
        bone = side->rig->bones[bone].parent;
    while (bone != NOT_FOUND && side->links[bone].partner == NOT_FOUND);
    return bone;
}

bool bone_map_is_trunk(const MappedRig *side, size_t bone)
{
    return bone == side->anatomy->root || side->anatomy->bones[bone].words.part == PART_TRUNK;
}

/* The one child that has any cubes below it, or NOT_FOUND. */
static size_t only_filled_child(const MappedRig *side, size_t bone)
{
    const size_t end = rig_subtree_end(side->rig, bone);
    size_t found = NOT_FOUND;
    for (size_t i = bone + 1; i < end; i = rig_subtree_end(side->rig, i)) {
        if (!side->anatomy->bones[i].whole.is_filled)
            continue;
        if (found != NOT_FOUND)
            return NOT_FOUND;
        found = i;
    }
    return found;
}

size_t bone_map_leader(const BoneMap *map, size_t onto_bone)
{
    const size_t partner = map->onto.links[onto_bone].partner;
    const BoneFacts *bones = map->from.anatomy->bones;
    if (!map->onto.anatomy->bones[onto_bone].own.is_filled)
        return partner;
    size_t leader = partner;
    while (!bones[leader].own.is_filled) {
        leader = only_filled_child(&map->from, leader);
        if (leader == NOT_FOUND || !bone_is_free(&map->from, leader) ||
            glms_vec3_distance(bones[leader].pivot, bones[partner].pivot) > 0.01F)
            return partner;
    }
    return leader;
}

const char *pair_reason_name(PairReason reason)
{
    static const char *const names[] = {
        [PAIRED_NOT] = "none",           [PAIRED_BY_USER] = "given",
        [PAIRED_BY_NAME] = "name",       [PAIRED_BY_SPELLING] = "spelling",
        [PAIRED_BY_SYNONYM] = "synonym", [PAIRED_BY_CHAIN] = "chain",
        [PAIRED_BY_PLACE] = "place",     [PAIRED_AS_ROOTS] = "root"};
    return names[reason];
}
