/* The steps that all the operations of keybone/edit/posing.h share: posing the open clip's rig,
 * changing that pose, and turning the changes into keys. */
#ifndef KEYBONE_EDIT_POSER_H
#define KEYBONE_EDIT_POSER_H

#include "keybone/edit/draft.h"
#include "keybone/edit/posing.h"
#include "keybone/rig/feet.h"
#include "keybone/rig/limb.h"

enum { PIXELS_PER_BLOCK = 16, LIMB_BONES = 2 };

/* An amount that is to be added to a channel at a time. */
typedef struct {
    size_t bone;
    ChannelKind kind;
    double time;
    Vec3 amount;
} PoseChange;

typedef struct {
    const Posing *posing;
    Session *session;
    const Clip *clip;
    const Rig *rig;
    Pose *pose;
    Pose *rest;        /* NULL until poser_rest is called */
    double time;       /* that the pose is at */
    BoneList selected; /* parents first */
    ARRAY(PoseChange) changes;
    bool spreads; /* the falloff applies to the changes, as it does at first */
} Poser;

/* Poses the rig at the playhead. If this fails, there is nothing to free. */
bool poser_begin(Poser *poser, const Posing *posing, Error *error);
/* The same for an operation that needs no selected bone. */
bool poser_begin_unselected(Poser *poser, const Posing *posing, Error *error);
void poser_free(Poser *poser);
void poser_play(Poser *poser, double time);
const Pose *poser_rest(Poser *poser);

const char *poser_name(const Poser *poser, size_t bone);
/* An empty channel if the clip lacks it. */
const Channel *poser_channel(const Poser *poser, size_t bone, ChannelKind kind);
vec3s poser_pivot(const Poser *poser, size_t bone);
/* The height of the lowest corner of the bone and its descendants. */
bool poser_find_height(const Poser *poser, size_t bone, float *height, Error *error);
/* The rig's feet. The caller frees the list. */
BoneList poser_find_feet(Poser *poser);
/* Refuses a bone that no keys can move, because an ancestor is scaled to 0. */
bool poser_check_movable(const Poser *poser, size_t bone, Error *error);
/* The limb of `count` bones that ends in `last`. A straight joint will bend as its nearest bent key
 * does. The caller frees it. */
Limb poser_take_limb(Poser *poser, size_t last, size_t count, vec3s tip);

/* These change the pose, with the bone's descendants, and add to the changes. */
void poser_set(Poser *poser, size_t bone, ChannelKind kind, Vec3 value);
void poser_turn(Poser *poser, size_t bone, Rotation turn);
void poser_slide(Poser *poser, size_t bone, vec3s shift);

/* Writes the changes as keys. The poser then has the new clip, posed at the same time. */
bool poser_write(Poser *poser, Error *error);
/* Takes a channel into a draft, with none of its keys selected. */
NEVER_NULL ChannelDraft *poser_draft_channel(const Poser *poser, ClipDraft *draft, size_t bone,
                                             ChannelKind kind);
/* Commits or frees a draft as draft_finish does, and takes up the new clip. */
bool poser_finish_draft(Poser *poser, ClipDraft *draft, bool valid, Error *error);

/* Rounds a worked-out number to what is worth writing in a channel of that kind. */
double pose_number_round(double number, ChannelKind kind);
/* Adds to both sides of a key. A part that is Molang keeps its expression. */
bool pose_key_add(ClipDraft *draft, const ChannelDraft *channel, Key *key, Vec3 amount,
                  Error *error);

#endif
