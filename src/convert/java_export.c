/* Goes through a document's clips for Java Edition. It settles how long each is, has its channels
 * converted, and gathers what was refused and how far the rest is off. */
#include "export_parts.h"
#include "java_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/progress.h"
#include "keybone/base/text.h"

#include <math.h>

typedef struct {
    const ExportOptions *options;
    Export *summary;
    ClipDraft draft;
    JavaClip *clip;
    double end; /* in seconds */
    /* The variables that the channels so far have set. */
    Strings assigned;
} ClipExporter;

JavaForm java_form_named(const char *name)
{
    if (name && text_equal(name, "java"))
        return JAVA_FORM_CODE;
    if (name && text_equal(name, "neoforge"))
        return JAVA_FORM_NEOFORGE;
    return JAVA_FORM_NONE;
}

bool export_find_target(const char *name, const Target **target, Error *error)
{
    *target = NULL;
    if (java_form_named(name) != JAVA_FORM_NONE)
        return true;
    *target = target_find(name, error);
    if (*target)
        return true;
    const Error unknown = *error;
    return BAD_INPUT(error, "%s (for Java Edition, use java or neoforge)", unknown.message);
}

static bool is_played(const Channel *channel)
{
    return !channel_is_empty(channel) && !channel->lost;
}

/* The cause may be NULL; see Refusal. */
static void refuse(const ClipExporter *exporter, const Channel *channel, double time,
                   const char *reason, const char *cause)
{
    const bool has_times = !channel->constant && channel->turn_count == 0;
    Buffer place = {0};
    buffer_printf(&place, "%s %s", channel->bone_name, channel_name(channel->kind));
    if (has_times)
        buffer_printf(&place, " at %s s", number_fixed(time, 5).text);
    tidy_refuse(&exporter->summary->report,
                (Refusal){exporter->draft.clip->name, place.data, reason, cause});
    buffer_free(&place);
}

/* For a clip that has only Molang and no length. `moving` is a channel to name in a refusal. */
static bool loop_at_period(ClipExporter *exporter, const Channel *moving)
{
    const Clip *source = exporter->draft.clip;
    TidyReport *report = &exporter->summary->report;
    const Period period =
        clip_find_period(source, &exporter->options->inputs, exporter->options->tolerance);
    if (period.kind != PERIOD_FOUND && period.kind != PERIOD_STILL) {
        const Refusal refusal = export_length_refusal(report, period);
        refuse(exporter, moving, 0, refusal.reason, refusal.cause);
        return false;
    }
    exporter->end = period.seconds;
    exporter->clip->is_period = true;
    exporter->clip->loops = period.kind == PERIOD_FOUND;
    if (period.kind == PERIOD_FOUND)
        strings_add(&report->warnings, period_notice(&report->arena, source, period));
    return true;
}

/* A clip without end lasts to its last key, or as long as the user says if Molang moves it on. */
static bool settle_end(ClipExporter *exporter)
{
    const Clip *source = exporter->draft.clip;
    exporter->end = source->length;
    exporter->clip->loops = source->loop == LOOP_ON;
    if (source->length > 0 && !source->runs_on)
        return true;
    const Channel *moving = NULL;
    for (size_t i = 0; i < source->bone_count; i++)
        for (size_t kind = 0; !moving && kind < JAVA_CHANNEL_KINDS; kind++)
            if (java_channel_moves_on(&source->bones[i].channels[kind], source->runtime.target))
                moving = &source->bones[i].channels[kind];
    exporter->end = fmax(source->length, source->last_key_time);
    if (!moving)
        exporter->clip->loops = false;
    else if (exporter->options->length > 0)
        exporter->end = exporter->options->length;
    return !moving || exporter->end > 0 || loop_at_period(exporter, moving);
}

typedef struct {
    ClipExporter *exporter;
    const Channel *channel; /* whose values are being visited */
    Strings newly_assigned;
    bool is_refused; /* that channel is */
} MolangReview;

static void review_broken_molang(MolangReview *review, const Molang *expression, double time)
{
    ClipExporter *exporter = review->exporter;
    Arena *arena = &exporter->draft.json.arena;
    const Clip *source = exporter->draft.clip;
    const Target *target = source->runtime.target;
    const char *reason = arena_printf(arena, "its Molang is broken: %s, in \"%.60s\"",
                                      expression->fault_text, expression->source);
    const Fault fault =
        expression->fault == MOLANG_BAD_SYNTAX ? FAULT_MOLANG_SYNTAX : FAULT_UNKNOWN_FUNCTION;
    review->is_refused = target_cost(target, fault) > COST_VALUE;
    if (review->is_refused)
        refuse(exporter, review->channel, time, reason, NULL);
    else
        strings_add_once(
            &exporter->summary->report.warnings,
            arena_printf(arena,
                         "clip '%s', bone %s: %s; it was written as the number that %s plays",
                         source->name, review->channel->bone_name, reason, target->title));
}

/* Channels are baked one by one, so one cannot see a variable that an earlier one sets. */
static void review_value(void *context, const Bone *bone, const Channel *channel, const Key *key,
                         const Part *part)
{
    (void)bone;
    MolangReview *review = context;
    ClipExporter *exporter = review->exporter;
    if (channel != review->channel) {
        ARRAY_EACH (char *const, name, review->newly_assigned)
            strings_add_once(&exporter->assigned, *name);
        strings_free(&review->newly_assigned);
        *review = (MolangReview){.exporter = exporter, .channel = channel};
    }
    const Molang *expression = part->molang;
    const double time = key ? key->time : 0;
    if (review->is_refused || !is_played(channel))
        return;
    if (expression->fault != MOLANG_VALID) {
        review_broken_molang(review, expression, time);
        return;
    }
    molang_list_assigned(expression, &review->newly_assigned);
    for (size_t i = 0; i < expression->input_count && !review->is_refused; i++) {
        review->is_refused = strings_contain(&exporter->assigned, expression->inputs[i]);
        if (review->is_refused)
            refuse(exporter, channel, time,
                   arena_printf(&exporter->draft.json.arena,
                                "it reads %s, which another channel sets, so it cannot be baked",
                                expression->inputs[i]),
                   NULL);
    }
}

/* Returns false after a refusal. */
static bool review_molang(ClipExporter *exporter)
{
    const TidyReport *report = &exporter->summary->report;
    const size_t refused_before = report->refusals.count;
    MolangReview review = {.exporter = exporter};
    if (exporter->draft.clip->runtime.target->molang)
        clip_each_molang(exporter->draft.clip, review_value, &review);
    strings_free(&review.newly_assigned);
    strings_free(&exporter->assigned);
    return report->refusals.count == refused_before;
}

static void judge(const ClipExporter *exporter, const Channel *channel, const Difference *worst)
{
    Export *summary = exporter->summary;
    if (worst->degrees > exporter->options->tolerance)
        refuse(exporter, channel, worst->time,
               arena_printf(&summary->arena,
                            "Java Edition would play it off by %s, since it has 32-bit floats",
                            difference_text(worst).text),
               "32-bit floats would put it off by more than --tolerance allows");
    if (worst->degrees > summary->worst.degrees) {
        summary->worst = *worst;
        summary->worst.bone = arena_strdup(&summary->arena, channel->bone_name);
        summary->worst_clip = exporter->clip->source_name;
    }
}

/* A target that reads `rightArm` as `right_arm` moves the bone of that name. */
static const char *name_bone(const ClipExporter *exporter, const Bone *bone)
{
    Export *summary = exporter->summary;
    const char *name = arena_strdup(&summary->arena, bone->name);
    const bool respells = exporter->draft.clip->runtime.target->bone_names == BONE_NAMES_SNAKE_CASE;
    if (!respells || text_equal(bone->node->name, name))
        return name;
    const char *written = arena_strdup(&summary->arena, bone->node->name);
    if (exporter->options->keep_bones)
        return written;
    ARRAY_EACH (const Rename, rename, summary->bones)
        if (text_equal(rename->from, written))
            return name;
    ARRAY_PUSH(summary->bones, (Rename){written, name});
    return name;
}

static void export_bone(ClipExporter *exporter, const Bone *bone)
{
    ClipDraft *draft = &exporter->draft;
    const char *name = name_bone(exporter, bone);
    const BoneValues rest = document_rest_values(draft->document, draft->clip, bone->name);
    for (const Channel *source = bone->channels; source < bone->channels + JAVA_CHANNEL_KINDS;
         source++) {
        if (!is_played(source))
            continue;
        Baker baker = {.draft = draft,
                       .channel = source,
                       .sampler = sampler_for(draft->clip, &draft->scope),
                       .tolerance = exporter->options->tolerance};
        baker.sampler.rest = rest.channel[source->kind];
        JavaChannel channel = {.bone = name, .kind = source->kind};
        Difference worst = {0};
        Error error;
        Strings missing = {0};
        draft->missing_inputs = &missing;
        if (java_channel_convert(&baker, exporter->end, exporter->clip->loops, &channel.keys,
                                 &worst, &error))
            judge(exporter, source, &worst);
        else
            refuse(exporter, source, worst.time, error.message,
                   export_take_missing_inputs(&exporter->summary->report, &missing));
        draft->missing_inputs = NULL;
        strings_free(&missing);
        exporter->summary->keys_after += channel.keys.count;
        ARRAY_PUSH(exporter->clip->channels, channel);
    }
}

static void export_clip(ClipExporter *exporter)
{
    const Clip *source = exporter->draft.clip;
    exporter->summary->keys_before += clip_key_count(source);
    if (!settle_end(exporter) || !review_molang(exporter))
        return;
    exporter->end = fmin(exporter->end, NUMBER_LIMIT);
    exporter->clip->length = (float)exporter->end;
    /* The game divides by a loop's length. */
    exporter->clip->loops = exporter->clip->loops && exporter->clip->length > 0;
    for (size_t i = 0; i < source->bone_count; i++)
        if (!source->bones[i].is_null_object)
            export_bone(exporter, &source->bones[i]);
}

static const char **name_clips(Arena *arena, const Document *document, JavaForm form)
{
    Strings texts = {0};
    ARRAY_EACH (const ClipSlot, slot, document->clips)
        strings_add(&texts, slot->name);
    const char **names =
        java_names(arena, form == JAVA_FORM_CODE ? JAVA_NAME_FIELD : JAVA_NAME_RESOURCE, &texts);
    strings_free(&texts);
    return names;
}

bool java_export(Document *document, JavaForm form, const char *pattern,
                 const ExportOptions *options, JavaExport *export, Strings *notes, Error *error)
{
    *export = (JavaExport){.summary.lists_every_refusal = options->lists_every_refusal};
    Export *summary = &export->summary;
    const char **names = name_clips(&summary->arena, document, form);
    Losses losses = {0};
    for (size_t i = 0; i < document->clips.count; i++) {
        progress_show("clip", i, document->clips.count);
        if (pattern &&
            !clip_table_matches(&document->clips, pattern, document->clips.items[i].name))
            continue;
        const Clip *source = document_clip(document, i);
        JavaClip clip = {.source_name = arena_strdup(&summary->arena, source->name),
                         .name = names[i]};
        ClipExporter exporter = {.options = options, .summary = summary, .clip = &clip};
        draft_begin_detached(&exporter.draft, document, source, &options->inputs, notes);
        export_clip(&exporter);
        draft_free(&exporter.draft);
        java_note_losses(document, source, &clip, &losses, &summary->report);
        ARRAY_PUSH(export->clips, clip);
        if (!text_equal(clip.source_name, clip.name))
            ARRAY_PUSH(summary->clips, (Rename){clip.source_name, clip.name});
    }
    java_report_losses(&losses, &summary->report);
    return export_check_nothing_refused(&summary->report, error);
}

void java_export_free(JavaExport *export)
{
    ARRAY_EACH (JavaClip, clip, export->clips) {
        ARRAY_EACH (JavaChannel, channel, clip->channels)
            ARRAY_FREE(channel->keys);
        ARRAY_FREE(clip->channels);
    }
    ARRAY_FREE(export->clips);
    export_free(&export->summary);
}
