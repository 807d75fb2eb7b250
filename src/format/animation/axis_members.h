/* The members of a key that concern single axes, for a target with NAMES_CURVE_BY_AXIS. */
#ifndef KEYBONE_FORMAT_ANIMATION_AXIS_MEMBERS_H
#define KEYBONE_FORMAT_ANIMATION_AXIS_MEMBERS_H

#include "keybone/format/animation.h"
#include "keybone/format/animation_curves.h"

/* A Bézier's arguments are the left handle's value and time, and then the right one's. */
enum { HANDLE_NUMBERS = 4 };

/* A bend is one angle, so only its X is in the text. */
static inline size_t written_axes(ChannelKind kind)
{
    return kind == CHANNEL_BEND ? 1 : AXIS_COUNT;
}

/* read_axes.c */

/* The angle of a bend's key that is written as {"value": 90}, or NULL for any other key. */
const JsonNode *animation_bend_angle(ChannelKind kind, const JsonNode *key);
/* The node may be NULL. */
bool animation_is_skip_word(Arena *arena, const Target *target, const JsonNode *node);
bool easing_takes_argument(Easing easing);
/* Notes a flaw if the easing is `step` with too few steps. */
void animation_check_steps(Clip *clip, Easing easing, const JsonNode *arguments);
/* Completes a key whose values have been read: its skipped axes, and all of its curve. */
void animation_read_axes(Clip *clip, ChannelKind kind, Key *key);

/* write_axes.c */

/* A copy of the key whose skipped parts are the target's word for that, held as if it were Molang.
 * So they are written, and compared with other parts, like any expression. */
Key animation_spell_skips(Arena *arena, const Target *target, const Key *key);
/* Adds the members that name the key's curves to a new key. */
void animation_add_axis_curves(const KeyWriter *writer, const Key *key, JsonNew *record);
/* Changes those members in key->text.node, for the axes whose curves they no longer say. */
void animation_update_axis_curves(const KeyWriter *writer, const Key *key);

/* mirror_handles.c */

/* Negates the values of a key's Bézier handles on the axes that a mirror negates. */
void animation_mirror_handles(JsonEdit *edit, const Target *target, ChannelKind kind,
                              const JsonNode *key);

#endif
