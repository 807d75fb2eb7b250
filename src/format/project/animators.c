/* Finds the group that each of a clip's animators moves. An animator's member name is its group's
 * uuid, or else its group's name. A group that has no animator by then takes the first that is left
 * over and has its name as `name`, which rescues a stale uuid.
 *
 * Blockbench also lets such a group take an animator that belongs to another by uuid. That is never
 * what the animator meant, so here the uuid wins. */
#include "parts.h"

#include "keybone/base/text.h"

typedef struct {
    Arena *arena;
    const ProjectHeader *header;
    NameIndex bones;        /* the names that the clip's animators have so far */
    NameIndex last_numbers; /* so that no number is tried twice for one name */
} Matcher;

/* Before format 3.7 an animator was the bare list. */
const JsonNode *project_keyframes(const JsonNode *animator)
{
    if (json_is(animator, JSON_ARRAY))
        return animator;
    const JsonNode *keyframes = json_get(animator, "keyframes");
    return json_is(keyframes, JSON_ARRAY) ? keyframes : NULL;
}

static const OutlinerBone *group_saved_as(const ProjectHeader *header, const char *name)
{
    const OutlinerBone *group = name ? project_find_group(header, name) : NULL;
    return group && text_equal_folded(group->saved_name, name) ? group : NULL;
}

static const OutlinerBone *group_of_member(const ProjectHeader *header, const char *member)
{
    const size_t index = names_get(&header->outliner.by_uuid, member);
    if (index != NOT_FOUND)
        return &header->outliner.bones.items[index];
    return uuid_is_valid(member) ? NULL : group_saved_as(header, member);
}

static void take_if_free(Matcher *matcher, Animator *animator, const OutlinerBone *group)
{
    if (animator->group || !group || names_get(&matcher->bones, group->name) != NOT_FOUND)
        return;
    animator->group = group;
    animator->bone = group->name;
    names_put(&matcher->bones, group->name, 0);
}

static const char *saved_name(Arena *arena, const Animator *animator)
{
    return json_string(arena, json_get(animator->node, "name"));
}

/* It goes by its `name`, with a number if a group or another animator has that. */
static void name_orphan(Matcher *matcher, Animator *animator)
{
    const char *stem = saved_name(matcher->arena, animator);
    if (!stem || !*stem)
        stem = *animator->node->name ? animator->node->name : "bone";
    size_t number = names_get(&matcher->last_numbers, stem);
    if (number == NOT_FOUND)
        number = 1;
    const char *name = stem;
    while (project_find_group(matcher->header, name) ||
           names_get(&matcher->bones, name) != NOT_FOUND)
        name = arena_printf(matcher->arena, "%s%zu", stem, ++number);
    names_put(&matcher->last_numbers, stem, number);
    names_put(&matcher->bones, name, 0);
    animator->bone = name;
}

static void match_groups(Matcher *matcher, Animator *animators, size_t count)
{
    const ProjectHeader *header = matcher->header;
    for (size_t i = 0; i < count; i++)
        take_if_free(matcher, &animators[i], group_of_member(header, animators[i].node->name));
    for (size_t i = 0; i < count; i++)
        if (!animators[i].group)
            take_if_free(matcher, &animators[i],
                         group_saved_as(header, saved_name(matcher->arena, &animators[i])));
    for (size_t i = 0; i < count; i++)
        if (!animators[i].group)
            name_orphan(matcher, &animators[i]);
}

static const JsonNode *find_holder(const JsonNode *clip)
{
    const JsonNode *holder = json_get(clip, "animators");
    if (!holder)
        holder = json_get(clip, "bones");
    return json_is(holder, JSON_OBJECT) ? holder : NULL;
}

/* Of two members with one name the later counts, as in any JSON object. */
static size_t list_animators(const JsonNode *holder, Animator *animators)
{
    NameIndex last_of_name = {0};
    size_t index = 0;
    JSON_EACH (member, holder)
        names_put(&last_of_name, member->name, index++);
    size_t count = 0;
    index = 0;
    JSON_EACH (member, holder) {
        const bool is_last = names_get(&last_of_name, member->name) == index++;
        const bool is_container = member->kind == JSON_OBJECT || member->kind == JSON_ARRAY;
        if (is_last && is_container && !text_equal(member->name, "effects"))
            animators[count++].node = member;
    }
    names_free(&last_of_name);
    return count;
}

const ProjectClip *project_read_animators(Clip *clip, const ProjectHeader *header)
{
    ProjectClip *data = arena_alloc(&clip->arena, 1, sizeof *data);
    data->header = header;
    data->holder = find_holder(clip->node);
    if (!data->holder)
        return data;
    const JsonNode *effects = json_get(data->holder, "effects");
    if (json_is(effects, JSON_OBJECT) || json_is(effects, JSON_ARRAY))
        data->effects = effects;
    Animator *animators = arena_alloc(&clip->arena, data->holder->count, sizeof *animators);
    data->animator_count = list_animators(data->holder, animators);
    data->animators = animators;
    Matcher matcher = {
        .arena = &clip->arena, .header = header, .bones.folded = true, .last_numbers.folded = true};
    match_groups(&matcher, animators, data->animator_count);
    names_free(&matcher.bones);
    names_free(&matcher.last_numbers);
    return data;
}

NameIndex project_index_animators(const Clip *clip)
{
    const ProjectClip *data = project_clip(clip);
    NameIndex index = {.folded = true};
    for (size_t i = 0; i < data->animator_count; i++)
        names_put(&index, data->animators[i].bone, i);
    return index;
}

const Animator *project_find_animator(const Clip *clip, const NameIndex *index, const char *bone)
{
    const size_t found = names_get(index, bone);
    return found == NOT_FOUND ? NULL : &project_clip(clip)->animators[found];
}
