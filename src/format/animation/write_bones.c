/* Writes drafts into a clip at the level of bones. A bone or a channel is added when it gets its
 * first key, and removed when it loses its last. */
#include "operations.h"

#include "keybone/base/text.h"

/* The drafts of one bone's channels. */
typedef struct {
    const char *name;
    const Bone *bone; /* NULL if the clip lacks it */
    ChannelDraft *const *channels;
    size_t count;
} BoneDraft;

static bool has_content(const ChannelDraft *channel)
{
    return !channel->dropped && channel->keys.count > 0;
}

/* A key that is only hidden by another at its time does not count, since it goes with that one. */
static bool has_unreadable_keys(const Channel *channel)
{
    for (size_t i = 0; i < channel->skipped_count; i++)
        if (channel->skipped[i].reason != SKIP_SAME_TIME)
            return true;
    return false;
}

/* Whether the channel's member goes. One that was empty to begin with is left alone. */
static bool is_emptied(const ChannelDraft *channel)
{
    if (!channel->source->node || has_content(channel))
        return false;
    if (channel->dropped)
        return true;
    return channel->source->count > 0 && !has_unreadable_keys(channel->source);
}

/* Whether some members are to go, and none of the object's would be left. */
static bool loses_all_members(const JsonNode *object, const NameIndex *gone)
{
    JSON_EACH (member, object)
        if (names_get(gone, member->name) == NOT_FOUND)
            return false;
    return gone->count > 0;
}

static void remove_members(JsonEdit *edit, const JsonNode *object, const NameIndex *gone)
{
    JSON_EACH (member, object)
        if (names_get(gone, member->name) != NOT_FOUND)
            json_edit_remove(edit, member);
}

/* Returns false if nothing is left of the bone, and then leaves it to the caller to remove. */
static bool update_bone(JsonEdit *edit, const ChannelDrafts *drafts, const BoneDraft *draft)
{
    const JsonNode *node = draft->bone->node;
    NameIndex gone = {0};
    bool has_keys = false;
    for (size_t i = 0; i < draft->count; i++) {
        ChannelDraft *channel = draft->channels[i];
        const char *name = channel_name(channel->source->kind);
        if (has_content(channel))
            has_keys = true;
        if (is_emptied(channel))
            names_put(&gone, name, 0);
        else if (channel->source->node)
            animation_update_channel(edit, drafts, channel);
        else if (has_content(channel))
            json_edit_insert(edit, node, json_last(node), name,
                             animation_new_channel(edit, drafts, channel));
    }
    const bool stays = has_keys || !loses_all_members(node, &gone);
    if (stays)
        remove_members(edit, node, &gone);
    names_free(&gone);
    return stays;
}

/* Adds the bone to `added`, unless it has no keys. */
static void add_bone(JsonEdit *edit, const ChannelDrafts *drafts, const BoneDraft *draft,
                     JsonNew *added)
{
    JsonNew *bone = json_new_container(&edit->arena, JSON_NEW_OBJECT);
    for (size_t i = 0; i < draft->count; i++) {
        ChannelDraft *channel = draft->channels[i];
        if (has_content(channel))
            json_new_add(bone, channel_name(channel->source->kind),
                         animation_new_channel(edit, drafts, channel));
    }
    if (bone->first)
        json_new_add(added, draft->name, bone);
}

/* Bedrock rejects a file with an empty `bones`, so that member goes with the last bone. */
static void add_and_remove_bones(JsonEdit *edit, const Clip *clip, const JsonNew *added,
                                 const NameIndex *gone)
{
    const JsonNode *bones = animation_bones(clip->node);
    if (!json_is(bones, JSON_OBJECT)) {
        if (added->first)
            json_edit_put(edit, clip->node, "bones", added);
        return;
    }
    if (!added->first && loses_all_members(bones, gone)) {
        json_edit_remove_named(edit, clip->node, "bones");
        return;
    }
    const JsonNode *last = json_last(bones);
    remove_members(edit, bones, gone);
    for (const JsonNew *bone = added->first; bone; bone = bone->next)
        json_edit_insert(edit, bones, last, bone->name, bone);
}

/* The bone whose channels begin at `start`. */
static BoneDraft bone_draft_at(const ChannelDrafts *drafts, size_t start)
{
    const ChannelDraft *first = drafts->channels[start];
    size_t end = start + 1;
    while (end < drafts->count && text_equal(drafts->channels[end]->bone_name, first->bone_name))
        end++;
    return (BoneDraft){first->bone_name, first->bone, &drafts->channels[start], end - start};
}

void animation_write_channels(JsonEdit *edit, const ChannelDrafts *drafts)
{
    JsonNew *added = json_new_container(&edit->arena, JSON_NEW_OBJECT);
    NameIndex gone = {.folded = drafts->clip->runtime.target->bone_names == BONE_NAMES_MERGED};
    size_t start = 0;
    while (start < drafts->count) {
        const BoneDraft draft = bone_draft_at(drafts, start);
        start += draft.count;
        if (!draft.bone) {
            add_bone(edit, drafts, &draft, added);
            continue;
        }
        const bool stays = update_bone(edit, drafts, &draft);
        if (!stays)
            names_put(&gone, draft.bone->node->name, 0);
    }
    add_and_remove_bones(edit, drafts->clip, added, &gone);
    names_free(&gone);
}
