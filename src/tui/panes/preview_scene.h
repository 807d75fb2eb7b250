/* What the preview shows besides the open clip, and what it leaves out: the base, an edit that is
 * being tried, and the hidden bones. */
#ifndef KEYBONE_TUI_PREVIEW_SCENE_H
#define KEYBONE_TUI_PREVIEW_SCENE_H

#include "../trial.h"
#include "preview.h"

#include "keybone/scene/scene_base.h"

/* The clips that the user has chosen for one file's base. */
typedef struct {
    const Document *document;
    BaseChoice choice;
} FileBase;

/* Bones are hidden by name, so they stay hidden when their rig is edited or read again. */
typedef struct {
    char *rig_id, *rig_path;
    Strings bones; /* with their descendants */
} HiddenBones;

typedef struct {
    SceneBase *base;       /* NULL until it is needed */
    BaseChoice usual_base; /* on or off, for the files that have no choice of their own */
    ARRAY(FileBase) file_bases;
    ARRAY(HiddenBones) hidden;
    Trial trial;
} PreviewScene;

NEVER_NULL PreviewScene *preview_scene_of(Preview *preview);

NEVER_NULL const BaseChoice *preview_base_choice(const Editor *editor, const Document *document);
/* The base that is shown with a clip, or with the rig alone if `clip` is NULL. It lasts until the
 * next call or the next edit. */
NEVER_NULL const BaseClips *preview_base(const Editor *editor, Document *document,
                                         const char *clip);
/* Adds the last word of each clip's name, but for the clip that is shown, which may be NULL. */
void preview_list_base(const BaseClips *base, const char *shown, Strings *names);
size_t preview_count_hidden(const Preview *preview, const Rig *rig);

/* The commands `base`, `hide`, `unhide` and `picture`. */
bool preview_choose_base(const Call *call);
bool preview_hide(const Call *call);
bool preview_unhide(const Call *call);
bool preview_write_picture(const Call *call);

#endif
