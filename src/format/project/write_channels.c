/* Writes the drafts of a clip's channels. It decides which keyframes stay, come and go, and leaves
 * the text of each to write_key.c. Keyframes have no order, so a moved key stays where it stands
 * and a new one goes last. */
#include "parts.h"

#include "keybone/base/text.h"

typedef ARRAY(const JsonNode *) Nodes;

/* The changes to one animator's list. */
typedef struct {
    JsonNew *added;
    Nodes removed;
} ListChanges;

const char *project_refuse_channel(const Clip *clip, const char *bone, ChannelKind kind)
{
    const OutlinerBone *group = project_find_group(project_clip(clip)->header, bone);
    if (group && group->is_null_object && kind != CHANNEL_POSITION)
        return "it is a null object, which has only a position";
    return NULL;
}

/* A key as its keyframe has it, without the `pre` that a step before it gave it. */
static Key as_written(Key key)
{
    if (!key.pre_is_held)
        return key;
    key.has_pre = key.own_pre != NULL;
    key.pre = key.own_pre ? *key.own_pre : key.post;
    return key;
}

/* Whether the key's `pre` is left over from a step that has been deleted or has moved away. */
static bool pre_is_left_over(const Key *before, const Key *key)
{
    const Key *origin = key->draft.origin;
    if (!key->pre_is_held || !origin || !value_equal(&key->pre, &origin->pre))
        return false;
    if (!before)
        return true;
    if (!before->draft.origin)
        return !value_equal(&before->post, &key->pre);
    return before->draft.origin != origin - 1;
}

/* The draft's key with the points that its keyframe is to have. `before` is NULL for the first. */
static Key to_be_written(const Key *before, const Key *key)
{
    const Key *origin = key->draft.origin;
    Key written = *key;
    if ((before && before->holds) || pre_is_left_over(before, key)) {
        /* A first point of its own stays for as long as the key keeps its value. */
        const Key old = origin ? as_written(*origin) : (Key){0};
        written.has_pre =
            old.has_pre && value_equal(&old.post, &key->post) && key->has_pre == origin->has_pre;
        written.pre = old.pre;
    }
    if (!written.has_pre)
        written.pre = written.post;
    return written;
}

/* A new point spells its numbers as the channel's others do. */
static bool quotes_numbers(const ProjectHeader *header, const Channel *source)
{
    for (size_t i = 0; i < source->count; i++) {
        const Part *part = &source->keys[i].post.part[0];
        if (part->node && !part->molang)
            return part->node->kind == JSON_STRING;
    }
    return header->is_version_5;
}

/* The index of the key in the source that the draft's key came from, or NOT_FOUND. */
static size_t origin_index(const Channel *source, const Key *key)
{
    const Key *origin = key->draft.origin;
    const size_t passed = origin ? keys_up_to(source->keys, source->count, origin->time) : 0;
    return passed > 0 && &source->keys[passed - 1] == origin ? passed - 1 : NOT_FOUND;
}

/* A keyframe that another at its time hides would start to play if that one went away. `heirs` has,
 * for each key of the source, the draft's key that keeps its keyframe, or NULL. */
static bool skipped_key_stays(const ChannelDraft *channel, const Key *const *heirs,
                              const SkippedKey *skipped)
{
    const Channel *source = channel->source;
    if (channel->dropped || channel->drops_skipped)
        return false;
    if (skipped->reason != SKIP_SAME_TIME)
        return true;
    const Key *heir = heirs[keys_up_to(source->keys, source->count, skipped->time) - 1];
    return heir && heir->time == skipped->time;
}

static void write_channel(KeyframeWriter *writer, const ChannelDraft *channel, ListChanges *changes)
{
    const Channel *source = channel->source;
    const Key **heirs = arena_alloc(&writer->json->arena, source->count, sizeof(const Key *));
    writer->kind = source->kind;
    writer->quotes_numbers = quotes_numbers(writer->header, source);
    for (size_t i = 0; !channel->dropped && i < channel->keys.count; i++) {
        const Key *key = &channel->keys.items[i];
        const Key written = to_be_written(i > 0 ? key - 1 : NULL, key);
        const size_t index = origin_index(source, key);
        if (index == NOT_FOUND || heirs[index]) {
            json_new_add(changes->added, NULL, project_new_key(writer, &written));
            continue;
        }
        const Key old = as_written(source->keys[index]);
        heirs[index] = key;
        project_update_key(writer, &old, &written);
    }
    for (size_t i = 0; i < source->count; i++)
        if (!heirs[i])
            ARRAY_PUSH(changes->removed, source->keys[i].text.node);
    for (size_t i = 0; i < source->skipped_count; i++)
        if (!skipped_key_stays(channel, heirs, &source->skipped[i]))
            ARRAY_PUSH(changes->removed, source->skipped[i].node);
}

static void change_animator(JsonEdit *edit, const Clip *clip, const JsonNode *animator,
                            const ListChanges *changes)
{
    const bool removes_all =
        changes->removed.count > 0 && changes->removed.count == project_keyframes(animator)->count;
    if (removes_all && !changes->added->first) {
        project_empty_animator(edit, clip, animator);
        return;
    }
    for (size_t i = 0; i < changes->removed.count; i++)
        json_edit_remove(edit, changes->removed.items[i]);
    project_add_keyframes(edit, animator, changes->added);
}

static void add_animator(const KeyframeWriter *writer, const Clip *clip, JsonNew *keyframes,
                         JsonNew *animators)
{
    const OutlinerBone *group = project_find_group(writer->header, writer->bone);
    const AnimatorIdentity identity = project_identity_of(clip, writer->bone, writer->uuids);
    const char *type = group && group->is_null_object ? "null_object" : "bone";
    json_new_add(animators, identity.member,
                 project_new_animator(&writer->json->arena, identity.name, type, keyframes));
}

void project_write_channels(JsonEdit *edit, const ChannelDrafts *drafts)
{
    const Clip *clip = drafts->clip;
    UuidMaker uuids = uuid_maker_for_clip(&edit->arena, clip);
    NameIndex index = project_index_animators(clip);
    JsonNew *new_animators = json_new_container(&edit->arena, JSON_NEW_OBJECT);
    KeyframeWriter writer = {.json = edit,
                             .header = project_clip(clip)->header,
                             .uuids = &uuids,
                             .plays_easings = clip->runtime.target->ease != NULL};
    for (size_t i = 0; i < drafts->count;) {
        ListChanges changes = {.added = json_new_container(&edit->arena, JSON_NEW_LIST)};
        writer.bone = drafts->channels[i]->bone_name;
        for (; i < drafts->count && text_equal_folded(drafts->channels[i]->bone_name, writer.bone);
             i++)
            if (!project_refuse_channel(clip, writer.bone, drafts->channels[i]->source->kind))
                write_channel(&writer, drafts->channels[i], &changes);
        const Animator *animator = project_find_animator(clip, &index, writer.bone);
        if (animator)
            change_animator(edit, clip, animator->node, &changes);
        else if (changes.added->first)
            add_animator(&writer, clip, changes.added, new_animators);
        ARRAY_FREE(changes.removed);
    }
    project_add_animators(edit, clip, new_animators);
    names_free(&index);
    uuid_maker_free(&uuids);
}
