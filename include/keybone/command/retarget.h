/* What the retarget commands share with the editor's view of the pairs. */
#ifndef KEYBONE_COMMAND_RETARGET_H
#define KEYBONE_COMMAND_RETARGET_H

#include "keybone/edit/retarget.h"

/* Which end the rig that the user names is. The open clip's own rig is the other. */
typedef enum { RETARGET_ONTO, RETARGET_FROM } RetargetDirection;

typedef struct {
    Rig *from, *onto;
} RetargetRigs;

/* The caller frees the rigs, even after a failure. */
bool retarget_rigs_load(RetargetRigs *rigs, Session *session, const char *other,
                        RetargetDirection direction, Error *error);
void retarget_rigs_free(RetargetRigs *rigs);
/* Adds the items of a list with commas between them, which may be NULL. */
void retarget_split_pairs(const char *list, Strings *pairs);

#endif
