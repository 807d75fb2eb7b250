/* Tidies a clip's members other than its channels: its loop, its length, its settings and the
 * members of its bones. The effects are left to tidy_effects.c. */
#include "tidy_parts.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"

/* The bone that the source target plays for this member of `bones`, or NULL. */
static const Bone *played_bone(Arena *arena, const Clip *source, const JsonNode *node)
{
    if (node->kind != JSON_OBJECT)
        return NULL;
    const char *name = bone_played_name(arena, source->runtime.target, node->name);
    const Bone *bone = clip_find_bone(source, name);
    /* A project has no two bones that go by one name. */
    if (source->format != &ANIMATION_FORMAT)
        return bone;
    return bone && text_equal(bone->node->name, node->name) ? bone : NULL;
}

/* `bones` may be a value of any kind. */
static bool has_played_bone(Arena *arena, const Clip *source, const JsonNode *bones)
{
    if (bones->kind != JSON_OBJECT)
        return false;
    JSON_EACH (bone, bones)
        if (played_bone(arena, source, bone) && json_get(bones, bone->name) == bone)
            return true;
    return false;
}

static void tidy_bone(const Tidier *tidier, JsonEdit *edit, const TidyClip *clip,
                      const JsonNode *node)
{
    const Bone *bone = played_bone(&edit->arena, clip->source, node);
    if (!bone) {
        const char *what =
            arena_printf(&edit->arena, "the bone '%s' of clip '%s', which %s does not read",
                         node->name, clip->source->name, tidier->from->title);
        tidy_drop(tidier, edit, node, what);
        return;
    }
    tidy_keep_shared_members(tidier, edit, node, tidier->from->bone_members,
                             tidier->to->bone_members);
    const char *new_name = clip->rename_bone(clip->context, clip->source, bone);
    if (new_name)
        json_edit_rename(edit, node, new_name);
}

static void tidy_bones(const Tidier *tidier, JsonEdit *edit, const TidyClip *clip,
                       const JsonNode *bones)
{
    if (!has_played_bone(&edit->arena, clip->source, bones)) {
        tidy_drop(tidier, edit, bones, "an empty 'bones'");
        return;
    }
    MemberList kept = tidy_keep_members(tidier, edit, bones, NULL);
    for (size_t i = 0; i < kept.count; i++)
        tidy_bone(tidier, edit, clip, kept.items[i]);
    ARRAY_FREE(kept);
}

/* One setting is a flag, a few are objects, and the others hold a number or Molang. */
static bool is_well_typed_setting(const JsonNode *member)
{
    static const char *const objects[] = {"model", "parents", "player_animation_library", NULL};
    if (text_is_one_of(member->name, objects))
        return member->kind == JSON_OBJECT;
    if (text_equal(member->name, "override_previous_animation"))
        return member->kind == JSON_TRUE || member->kind == JSON_FALSE;
    return member->kind == JSON_STRING || member->kind == JSON_NUMBER;
}

static void tidy_setting(const Tidier *tidier, JsonEdit *edit, const Clip *source,
                         const JsonNode *member)
{
    const bool source_heeds_it = text_is_one_of(member->name, tidier->from->clip_members);
    if (!source_heeds_it || !is_well_typed_setting(member)) {
        tidy_drop_member(tidier, edit, member);
        return;
    }
    const char *text = json_string(&edit->arena, member);
    if (text)
        tidy_require_molang(tidier, &edit->arena, source, text, member->name);
}

/* In a target that has no words for `loop`, a clip that does not loop may end on its last pose. The
 * other targets have to be told to hold it. */
static bool holds_last_pose(const Clip *clip)
{
    const Target *target = clip->runtime.target;
    if (clip->loop != LOOP_OFF)
        return clip->loop == LOOP_HOLD;
    return clip->runs_on || (!target->loop_words && !target->rests_after_end);
}

/* Whether it is written without a length, so that it neither loops nor ends. */
static bool keeps_running_on(const Tidier *tidier, const Clip *source)
{
    return source->runs_on && tidier->to->length_rule == LENGTH_OR_FOR_EVER;
}

static bool loops(const TidyClip *clip)
{
    return clip->source->loop == LOOP_ON || clip->is_period;
}

static LoopMode loop_to_write(const Tidier *tidier, const TidyClip *clip)
{
    const Clip *source = clip->source;
    if (loops(clip))
        return LOOP_ON;
    const bool holds = holds_last_pose(source) && !keeps_running_on(tidier, source);
    return holds && tidier->to->loop_words ? LOOP_HOLD : LOOP_OFF;
}

/* The channels are compared only as far as the clip's end, so what follows it gets a warning. */
static void warn_of_other_ending(const Tidier *tidier, const TidyClip *clip)
{
    const Clip *source = clip->source;
    const Target *to = tidier->to;
    Strings *warnings = &tidier->report->warnings;
    if (keeps_running_on(tidier, source) || clip->length == 0)
        return;
    if (loops(clip) && to->length_rule == LENGTH_OF_KEYS)
        strings_printf(warnings, "clip '%s' loops only if the code of %s asks for that",
                       source->name, to->title);
    if (!loops(clip) && holds_last_pose(source) && !to->loop_words && to->rests_after_end)
        strings_printf(warnings, "clip '%s' holds its last pose, but in %s it ends", source->name,
                       to->title);
    if (source->runs_on && (source->molang_uses & MOLANG_USES_CLOCK))
        strings_printf(warnings, "clip '%s' has no end, but in %s its clock stops at its last key",
                       source->name, to->title);
}

static void write_loop(const Tidier *tidier, JsonEdit *edit, const TidyClip *clip)
{
    const JsonNode *node = clip->converted->node;
    const JsonNode *member = json_get(node, "loop");
    const bool says_more_than_false = member && member->kind != JSON_FALSE;
    if (says_more_than_false && clip->source->loop == LOOP_OFF && !clip->is_period)
        tidy_note_dropped(tidier->report, member->kind == JSON_TRUE
                                              ? "a 'loop' that has no effect, and plays once"
                                              : "a 'loop' that is not understood, and plays once");

    const LoopMode loop = loop_to_write(tidier, clip);
    if (loop == LOOP_OFF) {
        if (says_more_than_false)
            json_edit_remove(edit, member);
        return;
    }
    const JsonNew *value =
        json_new_text(&edit->arena, loop == LOOP_ON ? "true" : "\"hold_on_last_frame\"");
    if (member)
        json_edit_replace(edit, member, value);
    else if (tidier->from != tidier->to || clip->is_period)
        json_edit_insert(edit, node, NULL, "loop", value);
}

static void write_length(const Tidier *tidier, JsonEdit *edit, const TidyClip *clip)
{
    const JsonNode *node = clip->converted->node;
    const JsonNode *member = json_get(node, "animation_length");
    const JsonNew *value = json_new_number(&edit->arena, clip->length);
    if (keeps_running_on(tidier, clip->source)) {
        json_edit_remove_named(edit, node, "animation_length");
        return;
    }
    if (!member) {
        /* Each target works out a missing length in its own way, so between two it is written. */
        const bool is_implied =
            tidier->from == tidier->to && clip->converted->length == clip->length;
        if (clip->length > 0 && !is_implied)
            json_edit_insert(edit, node, json_get(node, "loop"), "animation_length", value);
        return;
    }
    double written = 0;
    if (json_number(member, &written) && written == clip->length)
        return;
    if (!clip->source->length_written)
        tidy_note_dropped(tidier->report, member->kind == JSON_NUMBER
                                              ? "an 'animation_length' that has no effect"
                                              : "an 'animation_length' that is not a number");
    if (clip->length > 0)
        json_edit_replace(edit, member, value);
    else
        json_edit_remove(edit, member);
}

static bool has_relative_bone(const Clip *clip)
{
    for (size_t i = 0; i < clip->bone_count; i++)
        if (clip->bones[i].relative_to_entity)
            return true;
    return false;
}

static bool has_bent_bone(const Clip *clip)
{
    for (size_t i = 0; i < clip->bone_count; i++)
        if (!channel_is_empty(&clip->bones[i].channels[CHANNEL_BEND]))
            return true;
    return false;
}

/* Some members change how a clip plays but not the values of its keys. Comparing the channels does
 * not show their loss, so it gets a warning of its own. */
static void warn_of_lost_playback(const Tidier *tidier, const Clip *source)
{
    Buffer lost = {0};
    for (ClipProperty property = PROPERTY_TIME_UPDATE; property <= PROPERTY_LOOP_DELAY;
         property++) {
        const char *name = CLIP_PROPERTIES[property];
        const bool acts = source->properties[property] &&
                          text_is_one_of(name, source->runtime.target->clip_members);
        if (acts && !text_is_one_of(name, tidier->to->clip_members))
            buffer_add_listed(&lost, ", ", name);
    }
    if (has_relative_bone(source) && !tidier->to->relative_to)
        buffer_add_listed(&lost, ", ", "relative_to");
    if (source->loop_start > 0 && !tidier->to->has_loop_start)
        buffer_add_listed(&lost, ", ", "loopTick");
    if (has_bent_bone(source) && !tidier->to->bends)
        buffer_add_listed(&lost, ", ", "bend");
    if ((source->parents || source->file_parents) && !tidier->to->links_bones)
        buffer_add_listed(&lost, ", ", "parents");
    if (lost.length)
        strings_printf(
            &tidier->report->warnings,
            "clip '%s' will play differently, which the largest error does not count: %s has no %s",
            source->name, tidier->to->title, lost.data);
    buffer_free(&lost);
}

void tidy_clip(const Tidier *tidier, JsonEdit *edit, const TidyClip *clip)
{
    /* The loop and the length are written apart, and a face may hold anything. */
    static const char *const not_settings[] = {"loop", "animation_length", "face", NULL};
    MemberList kept =
        tidy_keep_members(tidier, edit, clip->converted->node, tidier->to->clip_members);
    warn_of_lost_playback(tidier, clip->source);
    warn_of_other_ending(tidier, clip);
    /* A target that never uses these two may keep them, as they tell a reader what was meant. */
    if (tidier->from != tidier->to || tidier->to->length_rule != LENGTH_OF_KEYS) {
        write_loop(tidier, edit, clip);
        write_length(tidier, edit, clip);
    }
    for (size_t i = 0; i < kept.count; i++) {
        const JsonNode *member = kept.items[i];
        if (text_equal(member->name, "bones"))
            tidy_bones(tidier, edit, clip, member);
        else if (text_is_one_of(member->name, EFFECT_MEMBERS))
            tidy_effects(tidier, edit, clip->source, member);
        else if (!text_is_one_of(member->name, not_settings))
            tidy_setting(tidier, edit, clip->source, member);
    }
    ARRAY_FREE(kept);
}
