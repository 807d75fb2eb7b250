/* Names what clips have and Java Edition's AnimationDefinition has not. */
#include "java_parts.h"

#include "keybone/base/text.h"
#include "keybone/format/format.h"

enum { MOST_LISTED = 6 };

static const char *const SENTENCES[LOSS_COUNT] = {
    [LOSS_HOLD] = "Java Edition has no hold, so the last pose stays only until your code stops",
    [LOSS_STOP] = "a clip does not end by itself, so the last pose stays until your code stops",
    [LOSS_RUNNING_ON] = "Molang that runs on without end was baked only up to the length of",
    [LOSS_LOOP_START] = "a loop always goes back to 0, so the later start is lost in",
    [LOSS_CLOCK] = "Molang cannot drive the clock, so your code must supply the time of",
    [LOSS_WEIGHT] = "the blend weight is left out, so your code must supply that of",
    [LOSS_DELAY] = "delays are left out of",
    [LOSS_OVERRIDE] = "clips always add up, so earlier ones are not overridden by",
    [LOSS_THIS] = "'this' was baked as the bone at rest, so other clips are not cancelled by",
    [LOSS_RELATIVE_TO] = "a bone always turns with its parent, and not with the entity, in",
    [LOSS_BEND] = "bends are left out of",
    [LOSS_LINKS] = "added pivots and parents are left out of",
    [LOSS_IK] = "IK is not solved, so it is left out of"};

static const char *const EFFECTS[EFFECT_COUNT] = {[EFFECT_SOUND] = "a sound effect",
                                                  [EFFECT_PARTICLE] = "a particle effect",
                                                  [EFFECT_TIMELINE] = "an entry of the timeline"};

static bool has_property(const Clip *clip, ClipProperty property)
{
    Arena arena = {0};
    const char *text = clip->format->property_text(&arena, clip, property);
    const bool is_set = *text && !text_equal(text, "false");
    arena_free(&arena);
    return is_set && clip->runtime.target->scripts;
}

static void note_bones(const Clip *source, bool lost[LOSS_COUNT])
{
    const Target *target = source->runtime.target;
    const bool is_endless = source->length == 0 || source->runs_on;
    for (size_t i = 0; i < source->bone_count; i++) {
        const Bone *bone = &source->bones[i];
        lost[LOSS_RELATIVE_TO] |= bone->relative_to_entity;
        lost[LOSS_BEND] |= !channel_is_empty(&bone->channels[CHANNEL_BEND]);
        for (size_t kind = 0; kind < JAVA_CHANNEL_KINDS; kind++)
            lost[LOSS_RUNNING_ON] |=
                is_endless && java_channel_moves_on(&bone->channels[kind], target);
    }
}

/* The game finds a bone only by its exact name. */
static void note_missing_bones(const Rig *rig, const JavaClip *clip, Strings *missing)
{
    ARRAY_EACH (const JavaChannel, channel, clip->channels) {
        const RigBone *bone = rig_find_bone(rig, channel->bone);
        const bool is_there = bone && text_equal(bone->name, channel->bone);
        if (!is_there)
            strings_add_once(missing, channel->bone);
    }
}

void java_note_losses(Document *document, const Clip *source, const JavaClip *clip, Losses *losses,
                      TidyReport *report)
{
    const Target *target = source->runtime.target;
    const bool has_end = source->length > 0 && !source->runs_on;
    bool lost[LOSS_COUNT] = {
        [LOSS_HOLD] = source->loop == LOOP_HOLD,
        [LOSS_STOP] = source->loop == LOOP_OFF && has_end,
        [LOSS_LOOP_START] = clip->loops && source->loop_start > 0,
        [LOSS_CLOCK] = has_property(source, PROPERTY_TIME_UPDATE),
        [LOSS_WEIGHT] = has_property(source, PROPERTY_BLEND_WEIGHT),
        [LOSS_DELAY] =
            has_property(source, PROPERTY_START_DELAY) || has_property(source, PROPERTY_LOOP_DELAY),
        [LOSS_OVERRIDE] = has_property(source, PROPERTY_OVERRIDE),
        [LOSS_THIS] = target->molang && (source->molang_uses & MOLANG_USES_THIS),
        [LOSS_LINKS] = target->links_bones && (source->pivots || source->parents),
        [LOSS_IK] = source->has_unsolved_ik};
    note_bones(source, lost);
    if (clip->is_period)
        lost[LOSS_RUNNING_ON] = false;
    for (Loss loss = 0; loss < LOSS_COUNT; loss++)
        if (lost[loss])
            strings_printf(&losses->clips[loss], "'%s'", source->name);
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        for (size_t i = 0; i < source->effects[kind].count; i++)
            tidy_note_dropped(report, EFFECTS[kind]);
    for (size_t i = 0; i < source->marker_count; i++)
        tidy_note_dropped(report, "a marker");
    for (size_t i = 0; i < source->bone_count; i++)
        if (source->bones[i].is_null_object)
            tidy_note_dropped(report, "the keys of a null object");
    if (source->dropped)
        strings_printf(&report->warnings,
                       "clip '%s' is exported as it is shown, though %s drops it: %s", source->name,
                       target->title, source->dropped);
    const Rig *rig = document_clip_rig(document, source->name);
    if (rig)
        note_missing_bones(rig, clip, &losses->missing_bones);
}

/* Frees the names. */
static void warn_of(TidyReport *report, const char *sentence, Strings *names)
{
    Buffer list = {0};
    strings_join(names, MOST_LISTED, &list);
    if (names->count > 0)
        strings_printf(&report->warnings, "%s %s", sentence, list.data);
    buffer_free(&list);
    strings_free(names);
}

void java_report_losses(Losses *losses, TidyReport *report)
{
    for (Loss loss = 0; loss < LOSS_COUNT; loss++)
        warn_of(report, SENTENCES[loss], &losses->clips[loss]);
    warn_of(report,
            "Minecraft 1.21.6 and later throw on a bone that the model lacks, and the rig has no "
            "bone spelled",
            &losses->missing_bones);
}
