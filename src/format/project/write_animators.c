/* Adds, empties and renames a clip's animators. */
#include "parts.h"

#include "keybone/base/text.h"

/* A bone that is no group gets an animator all the same, as when Blockbench imports one. It moves
 * nothing until there is a group of its name. */
AnimatorIdentity project_identity_of(const Clip *clip, const char *bone, UuidMaker *uuids)
{
    const OutlinerBone *group = project_find_group(project_clip(clip)->header, bone);
    if (!group)
        return (AnimatorIdentity){uuid_make(uuids, bone), bone};
    return (AnimatorIdentity){group->uuid ? group->uuid : group->saved_name, group->saved_name};
}

void project_set_identity(JsonEdit *edit, const JsonNode *animator, AnimatorIdentity identity)
{
    json_edit_rename(edit, animator, identity.member);
    const char *old_name = json_string(&edit->arena, json_get(animator, "name"));
    if (animator->kind == JSON_OBJECT && identity.name &&
        !(old_name && text_equal(old_name, identity.name)))
        json_edit_put(edit, animator, "name", json_new_string(&edit->arena, identity.name));
}

JsonNew *project_new_animator(Arena *arena, const char *name, const char *type, JsonNew *keyframes)
{
    JsonNew *animator = json_new_container(arena, JSON_NEW_OBJECT);
    json_new_add(animator, "name", json_new_string(arena, name));
    json_new_add(animator, "type", json_new_string(arena, type));
    if (text_equal(type, "bone")) {
        json_new_add(animator, "rotation_global", json_new_text(arena, "false"));
        json_new_add(animator, "quaternion_interpolation", json_new_text(arena, "false"));
    }
    json_new_add(animator, "keyframes", keyframes);
    return animator;
}

/* Adds each child of `children` after the last of `container`. */
static void append_children(JsonEdit *edit, const JsonNode *container, JsonNew *children)
{
    const JsonNode *last = json_last(container);
    for (const JsonNew *child = children->first; child; child = child->next)
        json_edit_insert(edit, container, last, child->name, child);
}

void project_add_animators(JsonEdit *edit, const Clip *clip, JsonNew *animators)
{
    const JsonNode *holder = project_clip(clip)->holder;
    if (holder)
        append_children(edit, holder, animators);
    else if (animators->first)
        json_edit_put(edit, clip->node, "animators", animators);
}

void project_add_keyframes(JsonEdit *edit, const JsonNode *animator, JsonNew *keyframes)
{
    const JsonNode *list = project_keyframes(animator);
    if (list)
        append_children(edit, list, keyframes);
    else if (keyframes->first)
        json_edit_put(edit, animator, "keyframes", keyframes);
}

/* Whether it has a setting that is on, or a member of some plugin's. */
static bool says_more_than_keys(const JsonNode *animator)
{
    static const char *const plain[] = {"name", "type", "keyframes", NULL};
    JSON_EACH (member, animator)
        if (!text_is_one_of(member->name, plain) && member->kind != JSON_FALSE)
            return true;
    return false;
}

void project_empty_animator(JsonEdit *edit, const Clip *clip, const JsonNode *animator)
{
    const ProjectClip *data = project_clip(clip);
    const bool is_saved_empty = data->header->is_version_5 && animator != data->effects;
    if (animator->kind == JSON_OBJECT && (is_saved_empty || says_more_than_keys(animator)))
        json_edit_remove_named(edit, animator, "keyframes");
    else
        json_edit_remove_named(edit, data->holder, animator->name);
}

/* The keys go to another group. That may have an animator with no keys, which gives way. */
void project_rename_bone(JsonEdit *edit, const Clip *clip, const Bone *bone, const char *name)
{
    UuidMaker uuids = uuid_maker_for_clip(&edit->arena, clip);
    NameIndex index = project_index_animators(clip);
    const Animator *other = project_find_animator(clip, &index, name);
    if (other && other->node != bone->node)
        json_edit_remove_named(edit, other->node->parent, other->node->name);
    project_set_identity(edit, bone->node, project_identity_of(clip, name, &uuids));
    const OutlinerBone *group = project_find_group(project_clip(clip)->header, name);
    const bool is_null_object = group && group->is_null_object;
    if (bone->node->kind == JSON_OBJECT && (is_null_object || json_get(bone->node, "type")))
        json_edit_put(edit, bone->node, "type",
                      json_new_string(&edit->arena, is_null_object ? "null_object" : "bone"));
    names_free(&index);
    uuid_maker_free(&uuids);
}
