/* Proves an export: each channel is played as its old target plays the source and as the new target
 * plays the result, and the two must stay within the tolerance. Molang is tried with several
 * values for the inputs that the user has not given, so that a wrong translation shows. */
#include "export_parts.h"

#include "keybone/base/number.h"
#include "keybone/molang/translate.h"

/* At its very end a loop is back at its start, so it is compared up to this many seconds before. */
static const double LOOP_END_MARGIN = 1e-7;

/* Gives each input its value, under its old name and under the one that the export reads. */
static void fill_probe(const Exporter *exporter, const Clip *source, const Strings *inputs,
                       Probe probe, MolangVars *vars)
{
    const MolangVars *given = &exporter->options->inputs.vars;
    ARRAY_EACH (const MolangVar, var, *given)
        molang_vars_set(vars, var->name, var->value);
    for (size_t i = 0; i < inputs->count; i++) {
        const char *name = inputs->items[i];
        const MolangValue *given_value = molang_vars_get(given, name);
        if (!given_value && probe == PROBE_UNSET)
            continue;
        const MolangValue value = given_value ? *given_value : probe_value(probe, name);
        const char *new_name =
            molang_translate_input(&exporter->result->arena, name, runtime_dialect(source->runtime),
                                   exporter->to->dialect);
        molang_vars_set(vars, name, value);
        molang_vars_set(vars, new_name, value);
    }
}

static bool reads_inputs(const Channel *channel)
{
    for (size_t i = 0; i < channel->count; i++) {
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            const Molang *pre = channel->keys[i].pre.part[axis].molang;
            const Molang *post = channel->keys[i].post.part[axis].molang;
            if ((pre && pre->input_count > 0) || (post && post->input_count > 0))
                return true;
        }
    }
    return false;
}

static void refuse_difference(const Exporter *exporter, const Clip *source, const Bone *bone,
                              ChannelKind kind, const Difference *worst)
{
    Arena *arena = &exporter->result->arena;
    const char *title = exporter->to->title;
    const Refusal refusal = {
        source->name,
        arena_printf(arena, "%s %s at %s s", bone->name, channel_name(kind),
                     number_text(worst->time).text),
        arena_printf(arena, "%s would play it off by %s", title, difference_text(worst).text),
        arena_printf(arena, "%s would play it off by more than --tolerance allows", title)};
    tidy_refuse(&exporter->result->report, refusal);
}

static void judge_channel(const Exporter *exporter, const Clip *source, const Bone *bone,
                          ChannelKind kind, const Difference *worst)
{
    Export *result = exporter->result;
    if (worst->degrees > exporter->options->tolerance)
        refuse_difference(exporter, source, bone, kind, worst);
    if (worst->degrees > result->worst.degrees) {
        result->worst = *worst;
        result->worst.bone = arena_strdup(&result->arena, bone->name);
        result->worst_clip = arena_strdup(&result->arena, source->name);
    }
}

static void measure_bone(const Exporter *exporter, const Clip *source, const Bone *bone,
                         const Clip *exported, const MolangVars probes[PROBE_COUNT])
{
    MolangScope scope = molang_scope_for(&exporter->options->inputs);
    const Bone *exported_bone =
        clip_find_bone(exported, exporter->bone_names[bone - source->bones]);
    Document *document = exporter->project ? exporter->project : exporter->document;
    const BoneValues rest = document_rest_values(document, source, bone->name);
    double end = exporter->length > 0 ? exporter->length : clip_span(exported);
    if (source->loop == LOOP_ON)
        end -= LOOP_END_MARGIN;

    for (ChannelKind kind = 0; kind < export_channel_kinds(exporter); kind++) {
        const Channel unkeyed = {.kind = kind};
        const Channel *exported_channel = exported_bone ? &exported_bone->channels[kind] : &unkeyed;
        PlayedChannel before = {&bone->channels[kind], sampler_for(source, &scope)};
        PlayedChannel after = {exported_channel, sampler_for(exported, &scope)};
        before.sampler.rest = rest.channel[kind];
        after.sampler.rest = rest.channel[kind];
        Difference worst = {0};
        const size_t probe_count = reads_inputs(exported_channel) ? PROBE_COUNT : 1;
        for (size_t probe = 0; probe < probe_count; probe++) {
            scope.given = &probes[probe];
            channel_compare(&before, &after, 0, end, &worst);
        }
        judge_channel(exporter, source, bone, kind, &worst);
    }
    molang_scope_free(&scope);
}

static void list_assigned(void *names, const Bone *bone, const Channel *channel, const Key *key,
                          const Part *part)
{
    (void)bone, (void)channel, (void)key;
    molang_list_assigned(part->molang, names);
}

/* Channels are compared one by one, which does not show that one sets what another reads. */
static void refuse_lost_assignments(const Exporter *exporter, const Clip *source,
                                    const Clip *exported)
{
    Strings set_before = {0};
    Strings set_after = {0};
    Strings inputs = {0};
    clip_each_molang(source, list_assigned, &set_before);
    clip_each_molang(exported, list_assigned, &set_after);
    clip_list_inputs(exported, &inputs);
    for (size_t i = 0; i < inputs.count; i++) {
        const char *name = inputs.items[i];
        if (!strings_contain(&set_before, name) || strings_contain(&set_after, name))
            continue;
        const char *reason =
            arena_printf(&exporter->result->arena,
                         "one value reads %s, but the value that sets it cannot do so in %s", name,
                         exporter->to->title);
        tidy_refuse(&exporter->result->report, (Refusal){.clip = source->name, .reason = reason});
    }
    strings_free(&set_before);
    strings_free(&set_after);
    strings_free(&inputs);
}

void export_measure(const Exporter *exporter, const Clip *source, const Clip *exported)
{
    Strings inputs = {0};
    MolangVars probes[PROBE_COUNT] = {0};
    clip_list_inputs(source, &inputs);
    for (Probe probe = 0; probe < PROBE_COUNT; probe++)
        fill_probe(exporter, source, &inputs, probe, &probes[probe]);
    for (size_t i = 0; i < source->bone_count; i++)
        if (!source->bones[i].is_null_object)
            measure_bone(exporter, source, &source->bones[i], exported, probes);
    for (Probe probe = 0; probe < PROBE_COUNT; probe++)
        ARRAY_FREE(probes[probe]);
    strings_free(&inputs);
    refuse_lost_assignments(exporter, source, exported);
    exporter->result->keys_before += clip_key_count(source);
    exporter->result->keys_after += clip_key_count(exported);
}
