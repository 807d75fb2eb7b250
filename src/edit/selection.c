/* Builds selections from the names, globs and times that the user types, and finds the keys that a
 * selection's times take in. */
#include "keybone/edit/selection.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* KEY_REACH itself counts as within reach, whatever the rounding. */
static const double REACH = KEY_REACH + 1e-9;

typedef struct {
    ChannelKind kinds; /* the target has those below this one */
    bool wanted[CHANNEL_COUNT];
    bool named[CHANNEL_COUNT]; /* wanted by a pattern other than "*" */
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
    if (!selection->whole_clip)
        return;
    for (size_t i = 0; i < clip->bone_count; i++)
        for (ChannelKind kind = 0; kind < channel_kinds_of(clip->runtime.target); kind++)
            selection_add(selection, clip->bones[i].name, kind, false);
    selection->whole_clip = false;
}

void selection_add_descendants(Selection *selection, const Clip *clip, const Rig *rig)
{
    /* Each bone of the rig has a bit for each kind of channel that is selected in it, and another
     * for each that is selected in an ancestor. Parents come first, so one pass is enough. */
    unsigned *own = mem_alloc(rig->bone_count, sizeof *own);
    unsigned *inherited = mem_alloc(rig->bone_count, sizeof *inherited);
    ARRAY_EACH (const SelectedChannel, channel, selection->channels) {
        const RigBone *bone = rig_find_bone(rig, channel->bone);
        if (bone)
            own[bone - rig->bones] |= 1U << channel->kind;
    }
    for (size_t i = 0; i < rig->bone_count; i++) {
        const RigBone *bone = &rig->bones[i];
        if (bone->parent == NOT_FOUND)
            continue;
        inherited[i] = inherited[bone->parent] | own[bone->parent];
        const bool is_duplicate = rig_find_bone(rig, bone->name) != bone;
        const Bone *keyed = clip_find_bone(clip, bone->name);
        if (is_duplicate || !keyed)
            continue;
        const unsigned missing = inherited[i] & ~own[i];
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            if (missing & (1U << kind))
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

/* Splits at commas, and leaves out empty items. */
static Strings split_list(const char *list)
{
    Strings items = {0};
    while (*list) {
        const size_t length = strcspn(list, ",");
        if (length)
            strings_printf(&items, "%.*s", (int)length, list);
        list += length;
        list += strspn(list, ",");
    }
    return items;
}

/* The pattern is a glob, or the start of a channel's name, such as "rot". */
static bool match_channels(const char *pattern, ChannelChoice *choice, Error *error)
{
    bool found = false;
    for (ChannelKind kind = 0; kind < choice->kinds; kind++) {
        const char *name = channel_name(kind);
        if (!text_starts_with_folded(name, pattern) && !text_matches_glob(name, pattern))
            continue;
        found = true;
        choice->wanted[kind] = true;
        if (!text_equal(pattern, "*"))
            choice->named[kind] = true;
    }
    if (!found)
        return BAD_INPUT(error, "there is no channel '%s'; the channels are position, rotation%s",
                         pattern, choice->kinds > CHANNEL_BEND ? ", scale and bend" : " and scale");
    return true;
}

static bool choose_channels(const char *list, ChannelChoice *choice, Error *error)
{
    Strings patterns = split_list(list ? list : "*");
    if (patterns.count == 0)
        return BAD_INPUT(error, "no channel is named");
    bool valid = true;
    for (size_t i = 0; valid && i < patterns.count; i++)
        valid = match_channels(patterns.items[i], choice, error);
    strings_free(&patterns);
    return valid;
}

/* A bone's name as the clip spells it, or else as the rig does. NULL if neither has the bone. */
static const char *known_spelling(const char *name, const Clip *clip, const Rig *rig)
{
    const Bone *keyed = clip_find_bone(clip, name);
    if (keyed)
        return keyed->name;
    const RigBone *rigged = rig_find_bone(rig, name);
    if (!rigged) {
        Arena arena = {0};
        rigged = rig_find_bone(rig, bone_played_name(&arena, clip->runtime.target, name));
        arena_free(&arena);
    }
    return rigged ? rigged->name : NULL;
}

/* A plain name is taken even if no bone has it yet. A glob looks among the clip's bones, and among
 * the rig's if none of those match. */
static bool match_bones(const char *pattern, const Clip *clip, const Rig *rig, Strings *bones,
                        Error *error)
{
    const char *known = known_spelling(pattern, clip, rig);
    if (known || !text_is_glob(pattern)) {
        strings_add(bones, known ? known : pattern);
        return true;
    }
    const size_t before = bones->count;
    for (size_t i = 0; i < clip->bone_count; i++)
        if (text_matches_glob(clip->bones[i].name, pattern))
            strings_add(bones, clip->bones[i].name);
    if (bones->count == before && rig) {
        for (size_t i = 0; i < rig->bone_count; i++)
            if (text_matches_glob(rig->bones[i].name, pattern))
                strings_add(bones, rig->bones[i].name);
    }
    if (bones->count == before)
        return FOUND_NOTHING(error, "no bone of '%s' matches '%s'", clip->name, pattern);
    return true;
}

static bool choose_bones(const char *list, const Clip *clip, const Rig *rig, Strings *bones,
                         Error *error)
{
    /* A bone's own name may hold a comma. */
    if (clip_find_bone(clip, list))
        return match_bones(list, clip, rig, bones, error);
    Strings patterns = split_list(list);
    if (patterns.count == 0)
        return BAD_INPUT(error, "no bone is named");
    bool valid = true;
    for (size_t i = 0; valid && i < patterns.count; i++)
        valid = match_bones(patterns.items[i], clip, rig, bones, error);
    strings_free(&patterns);
    return valid;
}

static bool clip_has_match(const Clip *clip, const char *pattern)
{
    if (clip_find_bone(clip, pattern))
        return true;
    for (size_t i = 0; text_is_glob(pattern) && i < clip->bone_count; i++)
        if (text_matches_glob(clip->bones[i].name, pattern))
            return true;
    return false;
}

bool selection_match_needs_rig(const Clip *clip, const char *bones)
{
    if (clip_find_bone(clip, bones))
        return false;
    Strings patterns = split_list(bones);
    bool needs_rig = false;
    for (size_t i = 0; !needs_rig && i < patterns.count; i++)
        needs_rig = !clip_has_match(clip, patterns.items[i]);
    strings_free(&patterns);
    return needs_rig;
}

static void add_each_once(Selection *selection, const Strings *bones, const ChannelChoice *choice)
{
    NameIndex seen = {0};
    for (size_t i = 0; i < bones->count; i++) {
        const size_t earlier = names_put(&seen, bones->items[i], i);
        if (earlier != NOT_FOUND)
            continue;
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            if (choice->wanted[kind])
                selection_add(selection, bones->items[i], kind, choice->named[kind]);
    }
    names_free(&seen);
}

bool selection_match(Selection *selection, const Clip *clip, const Rig *rig, const char *bones,
                     const char *channels, Times times, Error *error)
{
    ChannelChoice choice = {.kinds = channel_kinds_of(clip->runtime.target)};
    if (!choose_channels(channels, &choice, error))
        return false;
    Strings names = {0};
    const bool valid = choose_bones(bones, clip, rig, &names, error);
    if (valid) {
        selection_clear(selection, times);
        add_each_once(selection, &names, &choice);
    }
    strings_free(&names);
    return valid;
}

static bool parse_time(const char *text, double *time)
{
    return number_parse(text, time) && fabs(*time) <= NUMBER_LIMIT;
}

static bool parse_one_time(const char *text, Times *times)
{
    times->kind = TIMES_ONE;
    if (!parse_time(text, &times->from))
        return false;
    times->to = times->from;
    return true;
}

/* `dots` points at the ".." in the text. An end that is left out is as far away as a time can be.
 */
static bool parse_range(const char *text, const char *dots, Times *times)
{
    *times = (Times){TIMES_RANGE, -NUMBER_LIMIT, NUMBER_LIMIT};
    char *from = mem_strndup(text, (size_t)(dots - text));
    const char *to = dots + 2;
    const bool from_is_valid = !*from || parse_time(from, &times->from);
    const bool to_is_valid = !*to || parse_time(to, &times->to);
    free(from);
    return from_is_valid && to_is_valid;
}

bool times_parse(const char *text, Times *times, Error *error)
{
    const char *dots = strstr(text, "..");
    Times parsed = {0};
    const bool valid = dots ? parse_range(text, dots, &parsed) : parse_one_time(text, &parsed);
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
    if (at_start)
        times.from = fmin(at_start->time, times.from);
    if (at_end)
        times.to = fmax(at_end->time, times.to);
    const double just_before = nextafter(times.from, -HUGE_VAL);
    *first = keys_up_to(channel->keys, channel->count, just_before);
    *end = keys_up_to(channel->keys, channel->count, times.to);
}

bool times_hold(Times times, double time)
{
    return times.kind == TIMES_ALL || (time >= times.from - REACH && time <= times.to + REACH);
}

/* Times usually have four decimals, and a scaled one gets six. Scaling that back multiplies its
 * rounding error, so a result within that error of four decimals is taken to be that time. */
double time_tidied(double time, double scale)
{
    const double usual = number_round(time, 4);
    const double rounding_error = 0.6e-6 * fmin(fmax(scale, 1), 20);
    if (fabs(time - usual) < rounding_error)
        return usual;
    return number_round(time, 6);
}
