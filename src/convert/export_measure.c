/* Proves an export: each channel is played as its old target plays the source and as the new target
 * plays the result, and the two must stay within the tolerance. */
#include "export_parts.h"

#include "keybone/base/number.h"

/* At its very end a loop is back at its start, so it is compared up to this many seconds before. */
static const double LOOP_END_MARGIN = 1e-7;

static void judge_channel(const Exporter *exporter, const Clip *source, const Bone *bone,
                          ChannelKind kind, const Difference *worst)
{
    Export *result = exporter->result;
    if (worst->degrees > exporter->options->tolerance)
        strings_printf(&result->report.refusals,
                       "clip '%s', %s %s at %s s: %s would play it off by %s", source->name,
                       bone->name, channel_name(kind), number_text(worst->time).text,
                       exporter->to->title, difference_text(worst).text);
    if (worst->degrees > result->worst.degrees) {
        result->worst = *worst;
        result->worst.bone = arena_strdup(&result->arena, bone->name);
        result->worst_clip = arena_strdup(&result->arena, source->name);
    }
}

static void measure_bone(const Exporter *exporter, const Clip *source, const Bone *bone,
                         const Clip *exported, MolangScope *scope)
{
    const Bone *exported_bone =
        clip_find_bone(exported, export_bone_name(exporter, source, bone->name));
    const BoneValues rest = document_rest_values(exporter->document, source, bone->name);
    double end = clip_span(exported);
    if (exported->loop == LOOP_ON)
        end -= LOOP_END_MARGIN;

    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel unkeyed = {.kind = kind};
        const Channel *exported_channel = exported_bone ? &exported_bone->channels[kind] : &unkeyed;
        PlayedChannel before = {&bone->channels[kind], sampler_for(source, scope)};
        PlayedChannel after = {exported_channel, sampler_for(exported, scope)};
        before.sampler.rest = rest.channel[kind];
        after.sampler.rest = rest.channel[kind];
        Difference worst = {0};
        channel_compare(&before, &after, 0, end, &worst);
        judge_channel(exporter, source, bone, kind, &worst);
    }
}

void export_measure(const Exporter *exporter, const Clip *source, const Clip *exported)
{
    MolangScope scope = molang_scope_for(&exporter->options->inputs);
    for (size_t i = 0; i < source->bone_count; i++)
        measure_bone(exporter, source, &source->bones[i], exported, &scope);
    molang_scope_free(&scope);
    exporter->result->keys_before += clip_key_count(source);
    exporter->result->keys_after += clip_key_count(exported);
}
