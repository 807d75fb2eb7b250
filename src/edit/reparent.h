/* What the two kinds of rig file share when a bone gets another parent. reparent.c works out the
 * change and edits geometry files, and reparent_project.c edits Blockbench projects. */
#ifndef KEYBONE_EDIT_REPARENT_H
#define KEYBONE_EDIT_REPARENT_H

#include "keybone/edit/session.h"

/* The vectors are in the rig's signs. */
typedef struct {
    const Rig *rig;
    const RigBone *bone, *parent; /* the parent is NULL for none */
    Vec3 shift;                   /* of the bone and of all that hangs from it */
    Vec3 rotation;                /* the bone's new one */
    JsonEdit edit;
} Move;

bool move_shifts(const Move *move);
/* Adds `change` to a vector. If all three numbers are written, only those that change are touched;
 * otherwise the member is written anew. `start` is what missing numbers stand for. */
void add_to_vector(JsonEdit *edit, const JsonNode *object, const char *name, Vec3 start,
                   Vec3 change);
/* Adds the changes to move->edit. `root` is the project, with nodes for all its levels. */
bool move_in_project(Move *move, const JsonNode *root, Error *error);

#endif
