/* What the formats share for reading and respelling single values. */
#ifndef KEYBONE_FORMAT_SCALARS_H
#define KEYBONE_FORMAT_SCALARS_H

#include "keybone/format/format.h"

/* Whether the node, which may be NULL, is one number or one string. */
static inline bool is_scalar(const JsonNode *node)
{
    return json_is(node, JSON_NUMBER) || json_is(node, JSON_STRING);
}

/* Reads a number that may be written in quotes. */
bool format_read_number(Arena *arena, const JsonNode *node, double *number);
/* Records a fault, unless it costs nothing in the clip's target. A clip that the target would not
 * play is still read and shown, with a warning. */
PRINTF_LIKE(4, 5)
void format_note_flaw(Clip *clip, Fault fault, const JsonNode *node, const char *format, ...);
/* Changes the sign in the text of a number, and keeps the rest of its spelling. */
const char *format_toggle_sign(Arena *arena, const char *number);
/* The mirror of one number or string in a bone's key. `negate` is for an axis that changes sign. */
JsonNew *format_mirror_scalar(Arena *arena, const MirrorRules *rules, const char *bone,
                              const JsonNode *node, bool negate);
/* Mirrors a string member of an effect if it is the locator, and otherwise tells the rules of it.
 */
void format_mirror_effect_member(JsonEdit *edit, const MirrorRules *rules, const JsonNode *member);
/* Whether any Molang in the node's text names the clip's clock. */
bool format_mentions_clock(const JsonNode *node);

#endif
