/* Makes the open clip play in a pack whose compat files say when each clip does. The compat file is
 * opened beside the clip's, so its change is part of the undo step and is saved with the others. */
#ifndef KEYBONE_EDIT_COMPAT_H
#define KEYBONE_EDIT_COMPAT_H

#include "keybone/edit/session.h"

/* `title` is what the emote wheel shows, or NULL to derive that from the clip's name. */
bool compat_op_add_emote(Session *session, const char *title, Error *error);

typedef struct {
    const char *action;
    /* "empty_hand", an item's id or a group's name. NULL or "defaults" stands for anything. */
    const char *held;
    bool force; /* replace another clip, or go on although one arm has no clip */
} ActionRequest;

bool compat_op_add_action(Session *session, const ActionRequest *request, Error *error);

/* For completion, these add the well-known names and those that the pack already uses. */
void compat_list_actions(Session *session, Strings *names);
void compat_list_held(Session *session, Strings *names);

#endif
