#include "keybone/edit/selection.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* KEY_REACH itself counts as within reach, whatever the rounding. */
static const double REACH = KEY_REACH + 1e-9;

typedef struct {
    bool wanted[CHANNEL_COUNT];
    bool named[CHANNEL_COUNT];
} ChannelChoice;

void selection_clear(Selection *selection, Times times)
{
    ARRAY_EACH (SelectedChannel, channel, selection->channels)
        free(channel->bone);
    selection->channels.count = 0;
    selection->whole_clip = false;
    selection->effects = 0;
    selection->times = times;
}

void selection_set_clip(Selection *selection, const char *clip)
{
    mem_replace_string(&selection->clip, clip);
    selection_clear(selection, (Times){TIMES_ALL, 0, 0});
    selection->whole_clip = true;
    selection->playhead = 0;
}

void selection_add(Selection *selection, const char *bone, ChannelKind kind, bool named)
{
    ARRAY_PUSH(selection->channels, (SelectedChannel){mem_strdup(bone), kind, named});
}

void selection_list_channels(Selection *selection, const Clip *clip)
{
    for (size_t i = 0; selection->whole_clip && i < clip->bone_count * CHANNEL_COUNT; i++)
        selection_add(selection, clip->bones[i / CHANNEL_COUNT].name,
                      (ChannelKind)(i % CHANNEL_COUNT), false);
    selection->whole_clip = false;
}

void selection_add_descendants(Selection *selection, const Clip *clip, const Rig *rig)
{
    unsigned *own = mem_alloc(rig->bone_count, sizeof *own);
    unsigned *inherited = mem_alloc(rig->bone_count, sizeof *inherited);
    ARRAY_EACH (const SelectedChannel, channel, selection->channels) {
        const RigBone *bone = rig_find_bone(rig, channel->bone);
        if (bone)
            own[bone - rig->bones] |= 1U << channel->kind;
    }
    for (size_t i = 0; i < rig->bone_count; i++) {
        const RigBone *bone = &rig->bones[i];
        const Bone *keyed =
            rig_find_bone(rig, bone->name) == bone ? clip_find_bone(clip, bone->name) : NULL;
        inherited[i] = bone->parent == NOT_FOUND ? 0 : inherited[bone->parent] | own[bone->parent];
        for (ChannelKind kind = 0; keyed && kind < CHANNEL_COUNT; kind++)
            if ((inherited[i] & ~own[i]) >> kind & 1)
                selection_add(selection, keyed->name, kind, false);
    }
    free(own);
    free(inherited);
}

void selection_copy(Selection *to, const Selection *from)
{
    mem_replace_string(&to->clip, from->clip);
    selection_clear(to, from->times);
    to->whole_clip = from->whole_clip;
    to->effects = from->effects;
    to->playhead = from->playhead;
    ARRAY_EACH (const SelectedChannel, channel, from->channels)
        selection_add(to, channel->bone, channel->kind, channel->named);
}

void selection_free(Selection *selection)
{
    selection_set_clip(selection, NULL);
    ARRAY_FREE(selection->channels);
}

static Strings split_list(const char *list)
{
    Strings items = {0};
    for (size_t length = 0; *list; list += length + (list[length] ? 1 : 0)) {
        length = strcspn(list, ",");
        if (length)
            strings_printf(&items, "%.*s", (int)length, list);
    }
    return items;
}

static bool choose_channels(const char *list, ChannelChoice *choice, Error *error)
{
    Strings patterns = split_list(list ? list : "*");
    bool valid = patterns.count > 0 || BAD_INPUT(error, "no channel is named");
    for (size_t i = 0; valid && i < patterns.count; i++) {
        const char *pattern = patterns.items[i];
        valid = false;
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const bool named = text_starts_with_folded(channel_name(kind), pattern);
            if (named || text_matches_glob(channel_name(kind), pattern)) {
                valid = choice->wanted[kind] = true;
                choice->named[kind] = choice->named[kind] || !text_equal(pattern, "*");
            }
        }
        if (!valid)
            error_set(error, ERROR_INPUT,
                      "there is no channel '%s'; the channels are position, rotation and scale",
                      pattern);
    }
    strings_free(&patterns);
    return valid;
}

/* A glob looks among the clip's bones, and among the rig's if none of those match. */
static bool match_bones(const char *pattern, const Clip *clip, const Rig *rig, Strings *bones,
                        Error *error)
{
    const Bone *keyed = clip_find_bone(clip, pattern);
    const RigBone *known = rig_find_bone(rig, pattern);
    if (keyed || known || !text_is_glob(pattern)) {
        strings_add(bones, keyed ? keyed->name : known ? known->name : pattern);
        return true;
    }
    const size_t before = bones->count;
    for (size_t i = 0; i < clip->bone_count; i++)
        if (text_matches_glob(clip->bones[i].name, pattern))
            strings_add(bones, clip->bones[i].name);
    const bool found = bones->count > before;
    for (size_t i = 0; !found && rig && i < rig->bone_count; i++)
        if (text_matches_glob(rig->bones[i].name, pattern))
            strings_add(bones, rig->bones[i].name);
    return bones->count > before ||
           REFUSE(error, "no bone of '%s' matches '%s'", clip->name, pattern);
}

bool selection_match(Selection *selection, const Clip *clip, const Rig *rig, const char *bones,
                     const char *channels, Times times, Error *error)
{
    ChannelChoice choice = {0};
    Strings patterns = {0};
    Strings names = {0};
    if (clip_find_bone(clip, bones))
        strings_add(&patterns, bones);
    else
        patterns = split_list(bones);
    bool valid = choose_channels(channels, &choice, error) &&
                 (patterns.count > 0 || BAD_INPUT(error, "no bone is named"));
    for (size_t i = 0; valid && i < patterns.count; i++)
        valid = match_bones(patterns.items[i], clip, rig, &names, error);

    NameIndex seen = {0};
    if (valid)
        selection_clear(selection, times);
    for (size_t i = 0; valid && i < names.count; i++) {
        if (names_put(&seen, names.items[i], i) != NOT_FOUND)
            continue;
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            if (choice.wanted[kind])
                selection_add(selection, names.items[i], kind, choice.named[kind]);
    }
    names_free(&seen);
    strings_free(&names);
    strings_free(&patterns);
    return valid;
}

static bool parse_end(const char *text, double *time)
{
    return !*text || (number_parse(text, time) && fabs(*time) <= NUMBER_LIMIT);
}

bool times_parse(const char *text, Times *times, Error *error)
{
    const char *dots = strstr(text, "..");
    char *first = mem_strndup(text, dots ? (size_t)(dots - text) : strlen(text));
    Times parsed = {dots ? TIMES_RANGE : TIMES_ONE, -NUMBER_LIMIT, NUMBER_LIMIT};
    const bool valid =
        *text && parse_end(first, &parsed.from) && parse_end(dots ? dots + 2 : first, &parsed.to);
    free(first);
    if (!valid)
        return BAD_INPUT(
            error, "'%s' is not a time in seconds, such as 0.5, or a range, such as 0.5..1", text);
    if (parsed.from > parsed.to)
        return BAD_INPUT(error, "the range '%s' ends before it starts", text);
    *times = parsed;
    return true;
}

const Key *channel_key_at(const Channel *channel, double time)
{
    const size_t passed = keys_up_to(channel->keys, channel->count, time);
    const double behind = passed ? time - channel->keys[passed - 1].time : HUGE_VAL;
    const double ahead = passed < channel->count ? channel->keys[passed].time - time : HUGE_VAL;
    if (fmin(behind, ahead) > REACH)
        return NULL;
    return &channel->keys[behind <= ahead ? passed - 1 : passed];
}

void times_find_keys(Times times, const Channel *channel, size_t *first, size_t *end)
{
    *first = 0;
    *end = channel->count;
    if (times.kind == TIMES_ALL || channel->constant)
        return;
    /* Each end of a range reaches out only as far as its nearest key. */
    const Key *at_start = channel_key_at(channel, times.from);
    const Key *at_end = channel_key_at(channel, times.to);
    *first =
        keys_up_to(channel->keys, channel->count,
                   nextafter(at_start ? fmin(at_start->time, times.from) : times.from, -HUGE_VAL));
    *end =
        keys_up_to(channel->keys, channel->count, at_end ? fmax(at_end->time, times.to) : times.to);
}

bool times_hold(Times times, double time)
{
    return times.kind == TIMES_ALL || (time >= times.from - REACH && time <= times.to + REACH);
}

double time_tidied(double time, double scale)
{
    const double usual = number_round(time, 4);
    return fabs(time - usual) < 0.6e-6 * fmin(fmax(scale, 1), 20) ? usual : number_round(time, 6);
}
