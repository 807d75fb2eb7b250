/* What the files that tidy members share. All of them call tidy_members.c, and tidy_clip.c also
 * calls tidy_effects.c. */
#ifndef KEYBONE_FORMAT_ANIMATION_TIDY_PARTS_H
#define KEYBONE_FORMAT_ANIMATION_TIDY_PARTS_H

#include "keybone/format/tidy.h"

/* tidy_members.c */

void tidy_note_dropped_member(TidyReport *report, const char *name);
/* Removes a member, and reports it as `what`. */
void tidy_drop(const Tidier *tidier, JsonEdit *edit, const JsonNode *member, const char *what);
/* Removes a member, and reports it by its name. */
void tidy_drop_member(const Tidier *tidier, JsonEdit *edit, const JsonNode *member);
/* Removes the members that a later one of the same name hides, and those that `known` does not
 * list, unless `known` is NULL. It returns the rest in a list that the caller frees. */
MemberList tidy_keep_members(const Tidier *tidier, JsonEdit *edit, const JsonNode *object,
                             const char *const *known);
/* The same, keeping only what both targets know. A member that the old target ignores must go too,
 * or it would start to act in the export. */
void tidy_keep_shared_members(const Tidier *tidier, JsonEdit *edit, const JsonNode *object,
                              const char *const *old_known, const char *const *new_known);
/* Refuses Molang that does not parse, if that would cost the whole file in the new target. `where`
 * is its place in the clip, for the message. */
void tidy_require_molang(const Tidier *tidier, Arena *arena, const Clip *clip, const char *text,
                         const char *where);

/* tidy_effects.c */

/* `effects` is one of the clip's members that hold sounds, particles or scripts by time. */
void tidy_effects(const Tidier *tidier, JsonEdit *edit, const Clip *clip, const JsonNode *effects);

#endif
