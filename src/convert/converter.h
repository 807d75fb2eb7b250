/* The steps that convert one channel. Calls go one way, each file using only those after it:
 * export_channel.c, converter_keys.c, converter_molang.c, converter_bake.c, converter_easings.c,
 * converter_plan.c, converter.c. */
#ifndef KEYBONE_CONVERT_CONVERTER_H
#define KEYBONE_CONVERT_CONVERTER_H

#include "export_parts.h"
#include "keybone/edit/bake.h"

typedef struct {
    Exporter *exporter;
    TidyReport *report;
    ClipDraft *draft;
    Arena *arena;          /* the draft's */
    ChannelDraft *channel; /* whose keys are changed */
    const Channel *source; /* which stays as it was */
    const Target *from, *to;
    bool same_target;
    /* It would lose a variable, or its keys are joined as orientations and so play other angles
     * than its expressions give. */
    bool bakes_all_molang;
    bool keeps_splines; /* between two targets, they need no baking */
    Baker baker;
} Converter;

/* converter_keys.c */

/* Checks the channel's values, and spells out in its keys what only the old target would assume.
 * It returns false after a refusal. */
bool converter_prepare_keys(const Converter *converter);
/* Leaves in the converted keys only the jumps and curves that the new target plays as meant. */
void converter_finish_keys(const Converter *converter, Keys *keys);

/* converter_molang.c */

/* Reports what is amiss with a part's Molang, if it has any. What the old target does not evaluate
 * becomes the number that it plays. It returns false after a refusal. */
bool converter_prepare_molang(const Converter *converter, Part *part, double time);
/* Whether one of its values sets a variable that the clip reads, and could not do so in the export.
 */
bool converter_loses_variable(const Converter *converter);
/* Puts the Molang that the converted keys still hold into the new target's dialect. */
void converter_translate_keys(const Converter *converter);

/* converter_bake.c: both add the new keys to `result`, and return false after a refusal. */

/* Keeps the segments that the new target plays alike, and bakes the others. */
bool converter_bake_segments(const Converter *converter, Keys *result);
/* Bakes from 0 to the end of the clip, for a channel that has no segments to go by. */
bool converter_bake_whole(const Converter *converter, Keys *result);

/* converter_easings.c */

/* Bakes a segment that has an easing and nothing else, so that it can be recognised later. Returns
 * false, and adds no keys, for any other segment. */
bool converter_bake_easing(const Converter *converter, const Key *start, const Key *end,
                           Keys *between);
/* Turns the baked easings among the converted keys back into those of the new target. */
void converter_restore_easings(const Converter *converter, Keys *keys);

/* converter_plan.c */

/* Whether the new target plays all the channel's splines alike from the same keys. */
bool converter_can_keep_splines(const Converter *converter);
/* Returns for each key whether the segment that leaves it has to be baked, in the draft's arena. A
 * key whose easing can stay is given the new target's name for it. */
const bool *converter_plan_segments(const Converter *converter);

/* converter.c */

/* Reports why the channel cannot be exported, and returns false. */
bool converter_refuse(const Converter *converter, double time, const char *reason);
/* The same, where reasons differ from place to place and have one cause (see Refusal). */
bool converter_refuse_for(const Converter *converter, double time, const char *reason,
                          const char *cause);
/* Whether the new target can get the same value without baking. */
bool converter_part_carries_over(const Converter *converter, const Part *part);
bool converter_value_carries_over(const Converter *converter, const Value *value);
/* Whether the clip loops, and the channel says by a `pre` at 0 that it jumps as it starts again. */
bool converter_jumps_at_seam(const Converter *converter);

#endif
