/* A changed copy of a channel's keys. It is plain data: an operation fills it in without knowing
 * the file's format, and the format turns it into a change to the text. */
#ifndef KEYBONE_FORMAT_CHANNEL_DRAFT_H
#define KEYBONE_FORMAT_CHANNEL_DRAFT_H

#include "keybone/anim/clip.h"
#include "keybone/json/json_edit.h"

typedef ARRAY(Key) Keys;

typedef struct {
    const char *bone_name;
    const Bone *bone;      /* NULL if the clip lacks it */
    const Channel *source; /* never NULL, but it may be empty */
    bool named;            /* the user selected it by name */
    Keys keys;             /* to be left in order of time */
    bool constant;         /* one key, written without a time */
    bool dropped;          /* take the channel out, with any turns and skipped keys */
    bool drops_skipped;    /* take out only the skipped keys */
    /* These are for edit/rebake.h. `folded` is NULL, or says for each key of the source whether the
     * inner keys of the baked easing that arrives at it have been taken out. */
    bool *folded;
    const Channel *copied; /* NULL, or the channel that keys were copied from */
    const Clip *copied_clip;
    /* NULL, or for each baked easing of `copied` the time at which its folded copy ends. That is
     * NAN for one whose last key was not copied. */
    const double *copy_ends;
} ChannelDraft;

/* The drafts of some channels of one clip, and how they are to be written. */
typedef struct {
    const Clip *clip;
    const Target *target; /* that the text is written for, which need not be the clip's */
    JsonStyle style;      /* the file's, for a channel that has no keys to copy the look of */
    ChannelDraft *const *channels; /* those of one bone stand together */
    size_t count;
} ChannelDrafts;

#endif
