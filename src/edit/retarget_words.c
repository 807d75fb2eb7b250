/* What the user is told about retargeting. */
#include "keybone/edit/retarget.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

enum { MOST_BONES_NAMED = 3 };

const char *retarget_outcome_name(RetargetOutcome outcome)
{
    static const char *const names[RETARGET_OUTCOME_COUNT] = {"unkeyed", "kept", "adjusted",
                                                              "baked", "dropped"};
    return names[outcome];
}

void retarget_summarise(const BoneMap *map, const RetargetOutcome *outcomes, Buffer *out)
{
    size_t counts[RETARGET_OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < map->from.rig->bone_count; i++)
        counts[outcomes[i]]++;
    buffer_printf(out, "%s onto %s: %zu pair%s; %zu kept, %zu adjusted, %zu baked, %zu dropped",
                  rig_title(map->from.rig), rig_title(map->onto.rig), map->pair_count,
                  text_plural(map->pair_count), counts[RETARGET_KEPT], counts[RETARGET_ADJUSTED],
                  counts[RETARGET_BAKED], counts[RETARGET_DROPPED]);
    if (map->size_ratio != 1)
        buffer_printf(out, "; travel times %s", number_text(map->size_ratio).text);
}

static bool rig_plays(const Rig *rig, const Clip *clip, const char *bone)
{
    const bool is_for_moves = text_equal(rig->id, "player") && rig_is_java_player_bone(bone);
    return is_for_moves || rig_find_bone(rig, bone) || rig_name_means_root(rig, bone) ||
           clip_adds_pivot(clip, bone);
}

void retarget_suggest(const Rig *rig, const Clip *clip, const Strings *bones, Strings *notes)
{
    Strings missing = {0};
    for (size_t i = 0; rig && i < bones->count; i++)
        if (!rig_plays(rig, clip, bones->items[i]))
            strings_add(&missing, bones->items[i]);
    if (missing.count > 0) {
        Buffer names = {0};
        strings_join(&missing, MOST_BONES_NAMED, &names);
        Buffer note = {0};
        buffer_printf(&note, "%zu of %zu bone%s unmatched in %s; retarget-from RIG pairs them: %s",
                      missing.count, bones->count, text_plural(bones->count), rig_title(rig),
                      buffer_text(&names));
        strings_add_once(notes, note.data);
        buffer_free(&note);
        buffer_free(&names);
    }
    strings_free(&missing);
}
