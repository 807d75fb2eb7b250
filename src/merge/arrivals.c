/* Some targets approach a key that has `post` but no `pre` from the rest pose, unless it is the
 * first key or a spline leads to it. So if one side writes such a key, and the other puts a plain
 * key before it, the merged clip would swing through the rest pose though neither side's does. The
 * editor gives the key a `pre` in that case, and so does the merge. It is added to every version,
 * which are then merged again, so that it takes part in any conflict about that key. */
#include "merger.h"

#include "keybone/format/animation_repair.h"
#include "keybone/merge/transform.h"

typedef struct {
    Clip *const *clips;
    JsonEdit edits[VERSION_COUNT];
    bool changed;
} Mender;

static void mend_key(Mender *mender, const char *bone, ChannelKind kind, double time)
{
    const Key *keys[VERSION_COUNT];
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        keys[version] =
            channel_key_near(clip_channel_of(mender->clips[version], bone, kind), time, 0);
        if (version != VERSION_BASE && keys[version] && keys[version]->from_rest)
            return;
    }
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        const Key *key = keys[version];
        if (!key || key->has_pre || key->text.form != KEY_POST)
            continue;
        repair_add_pre(&mender->edits[version], key, key);
        mender->changed = true;
    }
}

static void mend_clip(Mender *mender, const Clip *merged)
{
    for (size_t i = 0; i < merged->bone_count; i++) {
        const Bone *bone = &merged->bones[i];
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *channel = &bone->channels[kind];
            for (size_t k = 0; k < channel->count; k++)
                if (channel->keys[k].from_rest)
                    mend_key(mender, bone->name, channel->kind, channel->keys[k].time);
        }
    }
}

void clip_mend_arrivals(Merger *merger, const Site *site, Clip *const clips[VERSION_COUNT],
                        JsonSpan merged, JsonSpan mended[VERSION_COUNT])
{
    Mender mender = {.clips = clips};
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        mender.edits[version] =
            json_edit_begin(clips[version]->text, site->indent ? site->indent : "", merger->style);
    Clip *clip = clip_table_read(&merger->clips[VERSION_OURS], "", merged.start,
                                 json_span_length(merged), merger->runtime);
    mend_clip(&mender, clip);
    clip_free(clip);
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        if (mender.changed) {
            Buffer text = {0};
            json_edit_render(&mender.edits[version], clips[version]->node, &text);
            mended[version] = json_span_of_text(buffer_move_to_arena(&text, merger->arena));
        }
        json_edit_free(&mender.edits[version]);
    }
}
