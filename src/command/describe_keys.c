/* Says how the bones of two versions of a clip differ. Keys are matched by their times and counted
 * as added, deleted, moved or changed. If only one has changed, its new value or curve is given.
 * The inner keys of a baked easing are left out, as they are on the screen. */
#include "describe.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/anim/baked_easing.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>

typedef enum { KEY_ADDED, KEY_DELETED, KEY_MOVED, KEY_CHANGED, KEY_FATE_COUNT } KeyFate;

typedef struct {
    const Clip *old_clip, *new_clip;
    size_t counts[KEY_FATE_COUNT];
    size_t total;
    double from, to;           /* the times that the counted keys span */
    const Key *before, *after; /* of the last one counted; NULL where it does not exist */
    size_t bones, channels;    /* that have counted keys */
    const char *bone;          /* the last of them */
    ChannelKind channel;
    bool timeless; /* that channel is one value for the whole clip */
} Tally;

static void count_key(Tally *tally, KeyFate fate, const Key *before, const Key *after)
{
    const double time = after ? after->time : before->time;
    tally->counts[fate]++;
    tally->total++;
    tally->from = fmin(tally->from, time);
    tally->to = fmax(tally->to, time);
    tally->before = before;
    tally->after = after;
}

static bool same_curve(const Key *a, const Key *b)
{
    return key_curves_equal(a, b) && a->holds == b->holds;
}

/* A step is written in the `pre` of the next key, but the user made it on the key before. So that
 * `pre` does not count as a change when the step is there, or has just been taken away. */
static bool pre_follows_step(const Channel *before, size_t i, const Channel *after, size_t k)
{
    const bool is_step = k > 0 && after->keys[k - 1].holds;
    const bool was_step = i > 0 && before->keys[i - 1].holds;
    return is_step || (was_step && !key_is_jump(&after->keys[k]));
}

static bool same_key(const Channel *before, size_t i, const Channel *after, size_t k)
{
    const Key *a = &before->keys[i];
    const Key *b = &after->keys[k];
    const bool same_pre = value_equal(&a->pre, &b->pre) || pre_follows_step(before, i, after, k);
    return same_pre && value_equal(&a->post, &b->post) && same_curve(a, b);
}

/* Whether both have the same keys in the same order, whatever their times. */
static bool same_but_for_times(const Channel *before, const Channel *after)
{
    if (before->count != after->count)
        return false;
    for (size_t i = 0; i < after->count; i++)
        if (!same_key(before, i, after, i))
            return false;
    return true;
}

static void match_by_order(Tally *tally, const Channel *before, const Channel *after)
{
    for (size_t i = 0; i < after->count; i++)
        if (before->keys[i].time != after->keys[i].time)
            count_key(tally, KEY_MOVED, &before->keys[i], &after->keys[i]);
}

static double time_of(const Channel *channel, size_t index)
{
    return index < channel->count ? channel->keys[index].time : HUGE_VAL;
}

/* The only key at a time that had none before; NULL if there are none or several. */
static const Key *only_new_key(const Channel *before, const Channel *after)
{
    const Key *found = NULL;
    for (size_t k = 0; k < after->count; k++) {
        const size_t up_to = keys_up_to(before->keys, before->count, after->keys[k].time);
        if (up_to > 0 && before->keys[up_to - 1].time == after->keys[k].time)
            continue;
        if (found)
            return NULL;
        found = &after->keys[k];
    }
    return found;
}

static void match_by_time(Tally *tally, const Channel *before, const Channel *after)
{
    /* If one key is gone and one is new, that is a key which has moved past another. */
    const Key *moved = before->count == after->count ? only_new_key(before, after) : NULL;
    size_t i = 0;
    size_t k = 0;
    while (i < before->count || k < after->count) {
        if (k == after->count || time_of(before, i) < time_of(after, k)) {
            count_key(tally, moved ? KEY_MOVED : KEY_DELETED, &before->keys[i], moved);
            i++;
        } else if (i == before->count || time_of(after, k) < time_of(before, i)) {
            if (!moved)
                count_key(tally, KEY_ADDED, NULL, &after->keys[k]);
            k++;
        } else {
            if (!same_key(before, i, after, k))
                count_key(tally, KEY_CHANGED, &before->keys[i], &after->keys[k]);
            i++;
            k++;
        }
    }
}

static Tally compare_channels(Tally tally, const Channel *before, const Channel *after)
{
    if (same_but_for_times(before, after))
        match_by_order(&tally, before, after);
    else
        match_by_time(&tally, before, after);
    return tally;
}

/* Either bone may be NULL. */
static void compare_bones(Tally *tally, const char *name, const Bone *before, const Bone *after)
{
    static const Key unused = {0};
    static const Channel no_keys = {.keys = &unused, .count = 0};
    const size_t channels = tally->channels;
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel *earlier = before ? &before->channels[kind] : &no_keys;
        const Channel *later = after ? &after->channels[kind] : &no_keys;
        const size_t total = tally->total;
        const Tally plain = compare_channels(*tally, earlier, later);
        if (plain.total == total)
            continue;
        const Tally folded = compare_channels(*tally, channel_folded(tally->old_clip, earlier),
                                              channel_folded(tally->new_clip, later));
        /* Keys that were set free would count as added if the channels were folded. */
        *tally = folded.total > total && folded.total <= plain.total ? folded : plain;
        tally->channels++;
        tally->bone = name;
        tally->channel = kind;
        tally->timeless = later->count ? later->constant : earlier->constant;
    }
    if (tally->channels > channels)
        tally->bones++;
}

static const Bone *bone_named(const Clip *clip, const char *name)
{
    const Bone *bone = clip_find_bone(clip, name);
    return bone && text_equal(bone->name, name) ? bone : NULL;
}

static void add_place(Phrase *phrase, const Tally *tally)
{
    if (tally->bones > 1) {
        buffer_printf(&phrase->text, "%zu bones", tally->bones);
        return;
    }
    phrase_add_name(phrase, tally->bone);
    if (tally->channels == 1)
        buffer_printf(&phrase->text, " %s", channel_name(tally->channel));
}

static NumberText seconds(double time)
{
    return number_fixed(time, 4);
}

static void add_times(Phrase *phrase, const Tally *tally)
{
    if (tally->channels == 1 && tally->timeless)
        return;
    if (tally->from == tally->to)
        buffer_printf(&phrase->text, " at %s s", seconds(tally->from).text);
    else
        buffer_printf(&phrase->text, " in %s..%s s", seconds(tally->from).text,
                      seconds(tally->to).text);
}

static void add_value(Phrase *phrase, const Value *value)
{
    if (value->part[0].molang && value->part[1].molang && value->part[2].molang) {
        buffer_add(&phrase->text, "Molang");
        return;
    }
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Part *part = &value->part[axis];
        if (axis > 0)
            buffer_add(&phrase->text, ", ");
        if (part->molang)
            buffer_add(&phrase->text, "Molang");
        else
            buffer_add(&phrase->text, number_fixed(part->number, 4).text);
    }
}

static const char *new_curve_name(const Key *before, const Key *after)
{
    if (after->curve.kind == CURVE_BY_AXIS)
        return key_has_bezier(after) ? "bezier" : "a curve for each axis";
    if (!easing_equal(before->curve.easing, after->curve.easing))
        return easing_name(after->curve.easing);
    if (after->holds)
        return "step";
    return key_is_smooth(after) ? "catmullrom" : "linear";
}

static void describe_changed_key(Phrase *phrase, const Tally *tally)
{
    const Key *before = tally->before;
    const Key *after = tally->after;
    const bool same_post = value_equal(&before->post, &after->post);
    const bool same_pre = value_equal(&before->pre, &after->pre);
    if (same_pre && same_post && key_has_bezier(before) && key_has_bezier(after)) {
        buffer_add(&phrase->text, "moved a handle of ");
        add_place(phrase, tally);
        add_times(phrase, tally);
        return;
    }
    buffer_add(&phrase->text, "set ");
    add_place(phrase, tally);
    if (key_is_jump(after) && same_pre != same_post)
        buffer_add(&phrase->text, same_post ? " pre" : " post");
    add_times(phrase, tally);
    buffer_add(&phrase->text, " to ");
    if (!same_post)
        add_value(phrase, &after->post);
    else if (!same_pre)
        add_value(phrase, &after->pre);
    else
        buffer_add(&phrase->text, new_curve_name(before, after));
}

/* As in "added 2 keys, changed 1 of head rotation in 0..1 s". */
static void describe_counts(Phrase *phrase, const Tally *tally)
{
    static const char *const verbs[KEY_FATE_COUNT] = {"added", "deleted", "moved", "changed"};
    for (KeyFate fate = 0; fate < KEY_FATE_COUNT; fate++) {
        const size_t count = tally->counts[fate];
        if (count == 0)
            continue;
        if (phrase->text.length == 0)
            buffer_printf(&phrase->text, "%s %zu key%s", verbs[fate], count, text_plural(count));
        else
            buffer_printf(&phrase->text, ", %s %zu", verbs[fate], count);
    }
    buffer_add(&phrase->text, tally->bones > 1 ? " across " : " of ");
    add_place(phrase, tally);
    if (tally->total == 1 && tally->counts[KEY_MOVED] == 1)
        buffer_printf(&phrase->text, " from %s to %s s", seconds(tally->before->time).text,
                      seconds(tally->after->time).text);
    else
        add_times(phrase, tally);
}

/* The only bone of `clip` that `other` lacks; NULL if there are none or several. */
static const Bone *only_extra_bone(const Clip *clip, const Clip *other)
{
    const Bone *found = NULL;
    for (size_t i = 0; i < clip->bone_count; i++) {
        if (bone_named(other, clip->bones[i].name))
            continue;
        if (found)
            return NULL;
        found = &clip->bones[i];
    }
    return found;
}

void describe_keys(const Clip *before, const Clip *after, Phrase *phrase)
{
    const Bone *old_bone = only_extra_bone(before, after);
    const Bone *new_bone = only_extra_bone(after, before);
    const bool renamed = old_bone && new_bone && json_same_meaning(old_bone->node, new_bone->node);
    Tally tally = {.old_clip = before, .new_clip = after, .from = HUGE_VAL, .to = -HUGE_VAL};
    for (size_t i = 0; i < before->bone_count; i++) {
        const Bone *bone = &before->bones[i];
        compare_bones(&tally, bone->name, bone, bone_named(after, bone->name));
    }
    for (size_t i = 0; i < after->bone_count; i++) {
        const Bone *bone = &after->bones[i];
        if (!bone_named(before, bone->name))
            compare_bones(&tally, bone->name, NULL, bone);
    }
    if (renamed && tally.bones <= 2) {
        buffer_add(&phrase->text, "renamed bone ");
        phrase_add_name(phrase, old_bone->name);
        buffer_add(&phrase->text, " to ");
        phrase_add_name(phrase, new_bone->name);
    } else if (tally.total == 1 && tally.counts[KEY_CHANGED] == 1) {
        describe_changed_key(phrase, &tally);
    } else if (tally.total > 0) {
        describe_counts(phrase, &tally);
    }
}
