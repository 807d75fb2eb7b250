/* The strings in a clip's effects, in either format. One entry may hold several effects. */
#ifndef KEYBONE_FORMAT_EFFECT_NAMES_H
#define KEYBONE_FORMAT_EFFECT_NAMES_H

#include "keybone/anim/clip.h"
#include "keybone/json/json_edit.h"

typedef ARRAY(const JsonNode *) StringNodes;

/* Adds the strings that name its sounds and particles, and those of its timeline. */
void clip_list_effect_names(const Clip *clip, StringNodes *names);
/* Adds the strings of its effects that may be Molang: the timeline and the particles' scripts. */
void clip_list_effect_scripts(const Clip *clip, StringNodes *scripts);
/* The new text of such a name or timeline string, or NULL if it is not the effect `from`. A
 * timeline names an effect as a whole, with or without a semicolon, which stays. */
const char *effect_renamed(Arena *arena, const char *text, const char *from, const char *to);
/* Renames it throughout the clip, and returns whether the clip has it. */
bool clip_rename_effect(JsonEdit *edit, const Clip *clip, const char *from, const char *to);

#endif
