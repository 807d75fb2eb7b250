/* The parts of retargeting one clip. */
#ifndef KEYBONE_EDIT_RETARGET_PARTS_H
#define KEYBONE_EDIT_RETARGET_PARTS_H

#include "keybone/anim/period.h"
#include "keybone/edit/draft.h"
#include "keybone/edit/retarget.h"

typedef struct {
    const BoneMap *map;
    ClipDraft draft;
    double tolerance;   /* in degrees */
    const Bone **keyed; /* for each source bone, its entry in the clip or NULL */
    Pose *from_rest, *onto_rest;
    Pose *moving;  /* the source, at rest but for the path of the open Transfer */
    double length; /* to bake up to; 0 until an endless clip needs one */
    Period period;
} Retargeting;

/* A source bone whose keys may matter to a destination bone. */
typedef struct {
    size_t bone;
    bool is_above_leader; /* else it is above the base, and its motion has to be undone */
    BoneValues values;
} PathBone;

/* How one destination bone follows the source. It hangs from a paired bone, which already moves as
 * the source's `base` does. So only the motion of `leader` relative to `base` is left to it, and
 * that comes from the bones on the path between those two. */
typedef struct {
    Retargeting *job;
    size_t onto, partner, leader;
    size_t base;          /* NOT_FOUND if nothing above the bone is paired */
    ARRAY(PathBone) path; /* parents first */
    /* Its pivot is carried along as a point of the source is. Otherwise it stays in its socket, and
     * only position keys move it. */
    bool is_carried;
    double position_factor;
} Transfer;

/* Only one may be open at a time. */
void transfer_open(Transfer *transfer, Retargeting *job, size_t onto);
void transfer_close(Transfer *transfer);
/* The destination bone's value while the path has its `values`. Angles are those nearest `near`. */
Vec3 transfer_value(const Transfer *transfer, ChannelKind kind, Vec3 near);

/* The source bone's channel, which is empty if the clip does not key it. */
const Channel *retarget_source_channel(const Retargeting *job, size_t bone, ChannelKind kind);
/* Drafts what the bone's channel needs, under the name that it has in the source. */
bool retarget_channel(Transfer *transfer, ChannelKind kind, RetargetOutcome *outcome, Error *error);

/* A channel of a bone on the path. */
typedef struct {
    PathBone *bone;
    const Channel *channel;
} Driver;

typedef ARRAY(Driver) Drivers;

/* Replaces the draft's keys by linear ones that follow the transfer as the drivers play. */
bool retarget_bake(Transfer *transfer, const Drivers *drivers, ChannelDraft *channel, Error *error);
/* Gives the channel one value for the whole clip, or drops it if that is the default. */
void retarget_set_constant(ChannelDraft *channel, Vec3 value);

#endif
