/* Mirrors a clip by changing single numbers and strings where they stand, so that a second mirror
 * gives the first text back. No keyframe moves: an animator is given to the partner of its group.
 * A mirror negates the same axes whichever signs the file has. */
#include "parts.h"

#include "keybone/base/text.h"

typedef struct {
    JsonEdit *edit;
    const Clip *clip;
    const MirrorRules *rules;
    NameIndex index; /* of the clip's animators */
} Mirror;

static void mirror_part(const Mirror *mirror, const char *bone, const JsonNode *node, bool negate)
{
    if (is_scalar(node))
        json_edit_replace(
            mirror->edit, node,
            format_mirror_scalar(&mirror->edit->arena, mirror->rules, bone, node, negate));
}

static void mirror_handles(const Mirror *mirror, const char *bone, const JsonNode *list,
                           ChannelKind kind)
{
    const JsonNode *item = json_first(list);
    for (size_t axis = 0; item && axis < AXIS_COUNT; axis++, item = item->next)
        mirror_part(mirror, bone, item, mirror_negates(kind, axis));
}

static void mirror_keyframe(const Mirror *mirror, const char *bone, const JsonNode *keyframe)
{
    const ChannelKind kind = project_keyframe_kind(&mirror->edit->arena, keyframe);
    if (kind == CHANNEL_COUNT)
        return;
    for (size_t index = 0; index < 2; index++) {
        const JsonNode *point = project_point(keyframe, index);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            mirror_part(mirror, bone, json_get(point, POINT_AXES[axis]),
                        mirror_negates(kind, axis));
    }
    mirror_handles(mirror, bone, json_get(keyframe, HANDLE_MEMBERS[LEFT_VALUE]), kind);
    mirror_handles(mirror, bone, json_get(keyframe, HANDLE_MEMBERS[RIGHT_VALUE]), kind);
}

static AnimatorIdentity written_identity(Arena *arena, const Animator *animator)
{
    return (AnimatorIdentity){animator->node->name,
                              json_string(arena, json_get(animator->node, "name"))};
}

/* Exchanges two names. `written` may be NULL, and stays if it is neither of them. A name that is
 * written in lower case, as old exports have it, stays so. */
static const char *exchange(Arena *arena, const char *written, const char *own, const char *partner)
{
    if (!written)
        return NULL;
    const bool is_own = text_equal_folded(written, own);
    if (!is_own && !text_equal_folded(written, partner))
        return written;
    const char *old = is_own ? own : partner;
    const char *other = is_own ? partner : own;
    return text_equal(written, old) ? other : text_to_lower(arena_strdup(arena, other));
}

/* The identity for a partner that has no animator. It names the partner in whichever way the old
 * one named its group: by uuid, by member name, or by `name` beside a stale uuid. */
static void give_to_group(const Mirror *mirror, const Animator *animator,
                          const OutlinerBone *partner)
{
    Arena *arena = &mirror->edit->arena;
    const OutlinerBone *own = animator->group;
    AnimatorIdentity identity = written_identity(arena, animator);
    const bool is_by_uuid = own->uuid && text_equal(identity.member, own->uuid);
    const bool name_is_shared = !text_equal(partner->name, partner->saved_name);
    if (partner->uuid && (is_by_uuid || name_is_shared))
        identity.member = partner->uuid;
    else
        identity.member = exchange(arena, identity.member, own->saved_name, partner->saved_name);
    identity.name = exchange(arena, identity.name, own->saved_name, partner->saved_name);
    project_set_identity(mirror->edit, animator->node, identity);
}

/* Two partners that both have animators exchange what those are called, even if one has no keys. */
static void give_to_partner(const Mirror *mirror, const Animator *animator, const char *partner)
{
    Arena *arena = &mirror->edit->arena;
    const Animator *other = project_find_animator(mirror->clip, &mirror->index, partner);
    const OutlinerBone *group = project_find_group(project_clip(mirror->clip)->header, partner);
    if (other) {
        project_set_identity(mirror->edit, animator->node, written_identity(arena, other));
        if (!clip_find_bone(mirror->clip, other->bone))
            project_set_identity(mirror->edit, other->node, written_identity(arena, animator));
    } else if (animator->group && group) {
        give_to_group(mirror, animator, group);
    } else if (!animator->group) {
        const AnimatorIdentity old = written_identity(arena, animator);
        const AnimatorIdentity identity = {exchange(arena, old.member, animator->bone, partner),
                                           exchange(arena, old.name, animator->bone, partner)};
        project_set_identity(mirror->edit, animator->node, identity);
    }
}

static void mirror_bone(const Mirror *mirror, const Bone *bone)
{
    const char *partner = mirror->rules->bone(mirror->rules->context, bone->name);
    if (!text_equal_folded(partner, bone->name))
        give_to_partner(mirror, project_find_animator(mirror->clip, &mirror->index, bone->name),
                        partner);
    JSON_EACH (keyframe, project_keyframes(bone->node))
        mirror_keyframe(mirror, bone->name, keyframe);
}

static void mirror_effect_point(const Mirror *mirror, const JsonNode *point)
{
    JSON_EACH (member, point)
        if (member->name && member->kind == JSON_STRING && !text_equal(member->name, "file"))
            format_mirror_effect_member(mirror->edit, mirror->rules, member);
}

void project_mirror_clip(JsonEdit *edit, const Clip *clip, const MirrorRules *rules)
{
    Mirror mirror = {edit, clip, rules, project_index_animators(clip)};
    for (size_t i = 0; i < clip->bone_count; i++)
        mirror_bone(&mirror, &clip->bones[i]);
    JSON_EACH (keyframe, project_keyframes(project_clip(clip)->effects))
        JSON_EACH (point, json_get(keyframe, "data_points"))
            mirror_effect_point(&mirror, point);
    names_free(&mirror.index);
}
