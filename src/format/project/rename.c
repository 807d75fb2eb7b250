/* Renames a group, a clip or an effect throughout a project. Everything else refers to groups and
 * clips by uuid, and so needs no change. */
#include "parts.h"

#include "keybone/base/text.h"
#include "keybone/format/effect_names.h"

#include <string.h>

static void put_name(ProjectRename *rename, const JsonNode *object, const char *name)
{
    Arena *arena = &rename->edit->arena;
    const char *old = json_string(arena, json_get(object, "name"));
    if (object->kind == JSON_OBJECT && !(old && text_equal(old, name)))
        json_edit_put(rename->edit, object, "name", json_new_string(arena, name));
}

/* Of those that share a name only the first goes by it, so the next one inherits it. */
static void warn_of_namesake(ProjectRename *rename, const char *kind, const char *numbered)
{
    strings_printf(rename->warnings, "another %s has the name '%s' too, and keeps it; it was '%s'",
                   kind, rename->from, numbered);
}

/* Groups */

/* An animator that has lost its group to another of the same name follows too. It would otherwise
 * be left to whichever group is given the old name next. */
static bool is_of_old_bone(const ProjectRename *rename, const Animator *animator, const char *saved)
{
    if (text_equal_folded(animator->bone, rename->from))
        return true;
    return !animator->group && saved && text_equal_folded(saved, rename->from);
}

static void rename_animator(ProjectRename *rename, const Animator *animator)
{
    const JsonNode *node = animator->node;
    const bool goes_by_name = text_equal_folded(node->name, rename->from);
    if (goes_by_name && text_equal(rename->to, "effects"))
        rename->clash = "an animator goes by the bone's name, and 'effects' is that of the effects";
    if (goes_by_name)
        json_edit_rename(rename->edit, node, rename->to);
    const bool is_found_by_member = goes_by_name || animator->group;
    if (json_get(node, "name") || !is_found_by_member)
        put_name(rename, node, rename->to);
    rename->found = true;
}

static void note_bone_taken(ProjectRename *rename, const char *bone)
{
    rename->clash = arena_printf(&rename->edit->arena, "it already has a bone '%s'", bone);
}

static void rename_animators(ProjectRename *rename, const ProjectHeader *header,
                             const JsonNode *clip_node)
{
    Clip clip = {.node = clip_node};
    const ProjectClip *data = project_read_animators(&clip, header);
    for (size_t i = 0; i < data->animator_count; i++) {
        const Animator *animator = &data->animators[i];
        const char *saved = json_string(&clip.arena, json_get(animator->node, "name"));
        if (is_of_old_bone(rename, animator, saved)) {
            rename_animator(rename, animator);
        } else if (text_equal_folded(animator->bone, rename->to)) {
            note_bone_taken(rename, animator->bone);
        } else if (animator->group && saved && text_equal_folded(saved, rename->to)) {
            /* By its outdated name, Blockbench would give this animator to the renamed group. */
            put_name(rename, animator->node, animator->group->saved_name);
        }
    }
    arena_free(&clip.arena);
}

void project_rename_group(ProjectRename *rename)
{
    ProjectHeader *header = project_read_header(&rename->edit->arena, rename->root);
    const OutlinerBone *group = project_find_group(header, rename->from);
    const OutlinerBone *other = project_find_group(header, rename->to);
    if (other && other != group)
        note_bone_taken(rename, other->name);
    if (group) {
        put_name(rename, group->node, rename->to);
        rename->found = true;
    }
    ARRAY_EACH (const OutlinerBone, bone, header->outliner.bones)
        if (bone != group && text_equal_folded(bone->saved_name, rename->from))
            warn_of_namesake(rename, "group", bone->name);
    JSON_EACH (clip, json_get(rename->root, "animations"))
        rename_animators(rename, header, clip);
    project_free_header(header);
}

/* Clips */

void project_rename_listed_clip(ProjectRename *rename)
{
    Arena *arena = &rename->edit->arena;
    ListedClips clips = {0};
    project_list_clips(arena, rename->root, &clips);
    ARRAY_EACH (const ListedClip, clip, clips) {
        const char *saved = json_string(arena, json_get(clip->node, "name"));
        if (text_equal(clip->name, rename->from)) {
            put_name(rename, clip->node, rename->to);
            rename->found = clip->node->kind == JSON_OBJECT;
        } else if (text_equal(clip->name, rename->to)) {
            rename->clash = arena_printf(arena, "it already has a clip '%s'", clip->name);
        } else if (saved && text_equal(saved, rename->from)) {
            warn_of_namesake(rename, "clip", clip->name);
        }
    }
    ARRAY_FREE(clips);
}

/* Effects */

/* A timeline's script has an instruction on each line. */
static void rename_in_lines(ProjectRename *rename, const JsonNode *string)
{
    Arena *arena = &rename->edit->arena;
    Buffer text = {0};
    bool has_name = false;
    for (const char *at = json_string(arena, string); *at;) {
        const char *line = arena_strndup(arena, at, strcspn(at, "\r\n"));
        const char *renamed = effect_renamed(arena, line, rename->from, rename->to);
        has_name = has_name || renamed;
        buffer_add(&text, renamed ? renamed : line);
        at += strlen(line);
        if (*at)
            buffer_add_char(&text, *at++);
    }
    if (has_name) {
        json_edit_replace(rename->edit, string,
                          json_new_string(arena, buffer_move_to_arena(&text, arena)));
        rename->found = true;
    }
    buffer_free(&text);
}

/* `string` is a member of one of a keyframe's data points, if it is that deep. */
static bool is_script_of_timeline(Arena *arena, const JsonNode *string)
{
    if (!text_equal(string->name, "script"))
        return false;
    const JsonNode *points = string->parent->parent;
    const char *channel = json_string(arena, json_get(points ? points->parent : NULL, "channel"));
    return channel && text_equal(channel, "timeline");
}

/* The depth of this recursion is bounded by JSON_DEPTH_LIMIT. */
static void rename_effects_below(ProjectRename *rename, const JsonNode *node)
{
    JSON_EACH (child, node) {
        if (child->kind != JSON_STRING || !child->name)
            rename_effects_below(rename, child);
        else if (text_equal(child->name, "effect") ||
                 is_script_of_timeline(&rename->edit->arena, child))
            rename_in_lines(rename, child);
    }
}

void project_rename_effect(ProjectRename *rename)
{
    for (const char *const *member = PROJECT_PLAYED_MEMBERS; *member; member++)
        rename_effects_below(rename, json_get(rename->root, *member));
}

const char *const PROJECT_PLAYED_MEMBERS[] = {"animations", "animation_controllers",
                                              "animation_variable_placeholders", NULL};
