/* The pane that shows the rig, posed at the playhead. */
#ifndef KEYBONE_TUI_PREVIEW_H
#define KEYBONE_TUI_PREVIEW_H

#include "../editor.h"

typedef struct Preview Preview;

NEVER_NULL Preview *preview_of(const Editor *editor);
/* Draws a clip of any open document on that clip's own rig. With a NULL clip the rig is at rest. */
void preview_draw(Editor *editor, Area area, Document *document, const Clip *clip, double time);
/* The same with the texture, whatever the preview's style, if the terminal can show one. */
void preview_draw_textured(Editor *editor, Area area, Document *document, const Clip *clip,
                           double time);
/* Makes the next frame fit the camera to the clip afresh. */
void preview_reframe(Preview *preview);
/* Frees the pose, which points to its rig. Call it when that rig is gone. */
void preview_drop_pose(Preview *preview);
/* Whether the bone is held at rest, by `mute` or by `solo`. */
bool preview_silences(const Preview *preview, const char *bone);
/* Whether one of the rig's bones is left out of the picture, by `hide` on it or on an ancestor. */
bool preview_hides(const Preview *preview, const Rig *rig, size_t bone);
bool preview_is_full_screen(const Preview *preview);
bool preview_is_spinning(const Preview *preview);
/* Has a drag's coarse picture drawn again in full once the pointer rests. Gives the milliseconds
 * until then, or -1. */
int preview_sharpen_on_pause(Editor *editor);
/* Leaves the full screen, and stops a spinning bone. */
void preview_back_out(Preview *preview);

#endif
