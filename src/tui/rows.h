/* The dopesheet's rows: the effects, the bones and their channels. */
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
    size_t rig_bone;     /* or NOT_FOUND */
    size_t depth;
    bool foldable, folded;
} Row;

struct Rows {
    ARRAY(Row) list;                        /* good until the text changes */
    size_t top;                             /* the first row in view */
    int page;                               /* how many were in view when they were last drawn */
    Strings folded, unfolded, all_channels; /* bones for which the user has chosen so */
    bool keyed_only;
};

void rows_free(Rows *rows);
void rows_build(Editor *editor);
size_t rows_find(const Editor *editor, const char *bone, ChannelKind channel);
/* Unfolds what hides a bone or its channel. */
void rows_reveal(Editor *editor, const char *bone, ChannelKind channel);
/* Adds the bones of the rig and the clip whose names hold the text. */
void rows_list_matches(Editor *editor, const char *text, Strings *bones);
void rows_fold(Editor *editor, const char *bone, bool folded);

typedef ARRAY(const Channel *) Channels;

/* The row's channels; for a folded bone, its descendants' too. The caller frees the array. */
Channels row_channels(Editor *editor, const Row *row);

typedef ARRAY(double) KeyTimes;

/* The times of the row's keys or effects, in no order. The caller frees the array. */
KeyTimes row_key_times(Editor *editor, const Row *row);
/* The cursor's row's; if that has none, the whole clip's, which is where new keys usually go. */
KeyTimes cursor_key_times(Editor *editor);
/* The next one after a time, or before it; NAN if there is none. */
double key_times_neighbour(const KeyTimes *key_times, double time, bool later);
/* The name of the row for a kind of effect. */
const char *rows_effect_title(EffectKind kind);
/* For lists of bones' names, in any letter case. */
bool bones_have(const Strings *names, const char *name);
void bones_forget(Strings *names, const char *name);

#endif
