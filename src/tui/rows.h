/* The dopesheet's rows for effects, bones and channels (rows.c), and the keys that each stands for
 * (row_keys.c). */
#ifndef KEYBONE_TUI_ROWS_H
#define KEYBONE_TUI_ROWS_H

#include "editor.h"

typedef enum { ROW_BONE, ROW_CHANNEL, ROW_EFFECT } RowKind;

typedef struct {
    RowKind kind;
    const char *name;    /* of the bone, or a title for the effects */
    EffectKind effect;   /* of a ROW_EFFECT */
    const Bone *bone;    /* NULL if the clip does not key it */
    ChannelKind channel; /* of a ROW_CHANNEL */
    size_t rig_bone;     /* an index into the rig's bones, or NOT_FOUND */
    size_t depth;        /* in the tree */
    size_t parent;       /* the rig's bone that it hangs from in the tree, or NOT_FOUND */
    size_t folded_count; /* the bones that have no row, and for which this row stands */
    bool foldable, folded;
} Row;

struct Rows {
    ARRAY(Row) list;          /* valid until the text changes */
    size_t top;               /* the first row in view */
    int page;                 /* how many were in view when they were last drawn */
    Strings folded, unfolded; /* the bones that the user has folded or unfolded */
    Strings all_channels;     /* the bones that show all three channels, even without keys */
    Strings revealed;         /* the bones that keep a row in this clip, even without keys */
    size_t folded_count;      /* of the bones of the rig that are folded away */
    bool rig_is_large;        /* so that its bones without keys are folded away */
    bool all_bones;           /* the user has asked that they are not */
    bool began_empty;         /* the clip had no keys when it was opened, so they are not either */
    bool keyed_only;          /* the bones without keys are hidden */
};

/* Whether the rig has too many bones to list them all at once. `rig` may be NULL. */
bool rows_rig_is_large(const Rig *rig);

void rows_free(Rows *rows);
void rows_build(Editor *editor);
/* Forgets what was shown for the sake of the last clip, and builds the rows of the open one. */
void rows_enter_clip(Editor *editor);
/* Whether the bones without keys have rows even in a large rig. */
bool rows_show_all(const Rows *rows);
/* Gives every bone a row, or folds away those without keys. Either forgets the user's folds. */
void rows_set_show_all(Rows *rows, bool show_all);
/* Gives a row's index, or NOT_FOUND. A `channel` of CHANNEL_COUNT means the bone's own row. Letter
 * case counts only among several matches. */
size_t rows_find(const Editor *editor, const char *bone, ChannelKind channel);
/* The row's channel, or CHANNEL_COUNT if it is not a channel's row. */
ChannelKind row_channel_kind(const Row *row);
/* Gives any bone a row, and unfolds what hides it or its channel. Its neighbours stay folded. */
void rows_reveal(Editor *editor, const char *bone, ChannelKind channel);
/* Adds the bones of the rig and the clip whose names hold the text. */
void rows_list_matches(Editor *editor, const char *text, Strings *bones);
void rows_fold(Editor *editor, const char *bone, bool folded);
/* The name of the row for a kind of effect. */
const char *rows_effect_title(EffectKind kind);
/* The clip's bone that moves a bone of the rig, or NULL. */
const Bone *rows_keyed_bone(const Clip *clip, const Rig *rig, size_t rig_bone);

/* These search a list of bones' names, and remove a name from it. Both ignore letter case. */
bool bones_have(const Strings *names, const char *name);
void bones_forget(Strings *names, const char *name);

typedef ARRAY(const Channel *) Channels;

/* The row's channels; for a folded bone, its descendants' too. A baked easing is one segment in
 * them, so they are not for sampling. The caller frees the array. */
Channels row_channels(Editor *editor, const Row *row);

typedef ARRAY(double) KeyTimes;

/* The times of the row's keys or effects, in no order. `row` may be NULL. The caller frees the
 * array. */
KeyTimes row_key_times(Editor *editor, const Row *row);
/* The same for the cursor's row. If that has no keys it gives the times of the whole clip's keys,
 * since those are where new keys usually go. */
KeyTimes cursor_key_times(Editor *editor);
/* The next of the times after `time`, or the last before it; NAN if there is none. */
double key_times_neighbour(const KeyTimes *times, double time, bool later);

#endif
