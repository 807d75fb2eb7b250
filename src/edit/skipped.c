/* Telling the user of the keys that an operation did not reach. */
#include "skipped.h"

#include "keybone/base/text.h"

#include <math.h>

/* A key that another one at its time hides never plays, so it does not matter. A key with no
 * readable time could be in any range. */
static bool could_be_meant(const SkippedKey *key, Times times)
{
    if (key->reason == SKIP_SAME_TIME)
        return false;
    if (isnan(key->time))
        return times.kind != TIMES_ONE;
    return times_hold(times, key->time);
}

/* Writes nothing if no skipped key is among the times. */
static void name_skipped(const Channel *channel, Times times, Buffer *names)
{
    if (channel->skips_its_value)
        buffer_add(names, "its one value");
    size_t count = 0;
    for (size_t i = 0; i < channel->skipped_count; i++) {
        if (!could_be_meant(&channel->skipped[i], times))
            continue;
        if (count == 0)
            buffer_printf(names, "the key at '%s'", channel->skipped[i].time_text);
        count++;
    }
    if (count > 1)
        buffer_printf(names, " and %zu more", count - 1);
}

void note_skipped_keys(Session *session, const Clip *clip, const char *bone, const Channel *channel,
                       Times times)
{
    Buffer names = {0};
    name_skipped(channel, times, &names);
    if (names.length == 0)
        return;
    Buffer note = {0};
    buffer_printf(&note, "%s %s: passed over %s, which %s skips; check says why", bone,
                  channel_name(channel->kind), names.data, clip->runtime.target->title);
    strings_add_once(&session->notes, note.data);
    buffer_free(&note);
    buffer_free(&names);
}
