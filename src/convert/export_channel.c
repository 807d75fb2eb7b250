/* Converts one channel. Each segment is kept if the new target plays it alike, and is baked if not.
 * From a target to itself, only what that runtime rejects is touched. This file chooses the steps,
 * which converter.h lists. */
#include "converter.h"

static const char *channel_place(const Converter *converter)
{
    return arena_printf(converter->arena, "clip '%s', %s %s", converter->draft->clip->name,
                        converter->channel->bone_name, channel_name(converter->source->kind));
}

/* Reports what the old target passes over, since the export leaves that out. */
static void note_unread(const Converter *converter)
{
    const Channel *source = converter->source;
    const char *hidden =
        converter->exporter->project ? "an earlier one hides" : "a later one hides";
    for (size_t i = 0; i < source->skipped_count; i++) {
        const SkippedKey *key = &source->skipped[i];
        const char *reason = key->reason == SKIP_SAME_TIME ? hidden : "is not read";
        const char *what = arena_printf(converter->arena, "the key \"%s\" of %s, which %s",
                                        key->time_text, channel_place(converter), reason);
        tidy_note_dropped(converter->report, what);
    }
    const bool written_as_value = source->node && source->node->kind != JSON_OBJECT;
    if ((written_as_value && channel_is_empty(source)) || source->lost) {
        const char *what =
            arena_printf(converter->arena, "%s, which is not read", channel_place(converter));
        tidy_note_dropped(converter->report, what);
    }
}

/* A list of turns stays in its own target, and one value stays wherever it means the same. */
static bool stays_without_times(const Converter *converter)
{
    if (converter->source->turn_count > 0)
        return converter->same_target;
    return converter->channel->constant &&
           converter_value_carries_over(converter, &converter->channel->keys.items[0].post);
}

/* A constant that is written afresh needs nothing but its value. */
static void strip_constant(Key *key)
{
    if (key->draft.rewrite)
        *key = (Key){.pre = key->post, .post = key->post};
}

static bool make_keys(const Converter *converter, Keys *result)
{
    const Channel *source = converter->source;
    const bool has_segments =
        source->turn_count == 0 && !converter->channel->constant && !source->unsorted;
    if (has_segments)
        return converter_bake_segments(converter, result);
    return converter_bake_whole(converter, result);
}

static void replace_keys(const Converter *converter)
{
    Keys result = {0};
    if (make_keys(converter, &result)) {
        converter_finish_keys(converter, &result);
        converter_restore_easings(converter, &result);
    } else {
        result.count = 0;
    }
    ARRAY_FREE(converter->channel->keys);
    converter->channel->keys = result;
}

void export_channel(Exporter *exporter, ClipDraft *draft, ChannelDraft *channel)
{
    const Channel *source = channel->source;
    Converter converter = {
        .exporter = exporter,
        .report = &exporter->result->report,
        .draft = draft,
        .arena = &draft->json.arena,
        .channel = channel,
        .source = source,
        .from = exporter->from,
        .to = exporter->to,
        .same_target = exporter->from == exporter->to,
        .baker = {.draft = draft,
                  .channel = source,
                  .sampler = draft_sampler(draft, channel),
                  .tolerance = exporter->options->tolerance},
    };
    converter.bakes_all_molang = source->slerp_rest || converter_loses_variable(&converter);
    converter.baker.may_keep_molang = !converter.bakes_all_molang;
    converter.keeps_splines = converter_can_keep_splines(&converter);
    channel->drops_skipped = true;
    note_unread(&converter);
    if (channel_is_empty(source) || source->lost) {
        channel->dropped = true;
        return;
    }
    /* A project has no constants, and a lone key is how it says one. */
    if (exporter->project && source->count == 1 && !key_is_jump(&source->keys[0]))
        channel->constant = true;
    if (!converter_prepare_keys(&converter))
        return;
    if (!stays_without_times(&converter))
        replace_keys(&converter);
    else if (channel->constant)
        strip_constant(&channel->keys.items[0]);
    if (!converter.same_target)
        converter_translate_keys(&converter);
}
