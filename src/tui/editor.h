/* The editor, which holds its parts together. A key never edits by itself: it runs a command.
 *
 * Each part has a header of its own name, and a file includes only those of the parts that it uses.
 * What is drawn is a pane (pane.h) or an overlay (overlay.h). */
#ifndef KEYBONE_TUI_EDITOR_H
#define KEYBONE_TUI_EDITOR_H

#include "keybone/command/command.h"
#include "keybone/term/canvas.h"
#include "keybone/term/keys.h"

typedef struct Bindings Bindings;
typedef struct Cursor Cursor;
typedef struct Messages Messages;
typedef struct OverlayKind OverlayKind;
typedef struct Panes Panes;
typedef struct Playback Playback;
typedef struct Recovery Recovery;
typedef struct Rows Rows;
typedef struct StageView StageView;
typedef struct TextCopy TextCopy;
typedef struct Timeline Timeline;
typedef struct Watch Watch;

typedef struct {
    Session *session;
    Interpreter interpreter;
    Canvas canvas;
    bool stale; /* the canvas must be drawn again */

    /* loop.c makes these at the start and frees them at the end. */
    Bindings *bindings;
    Cursor *cursor;
    Rows *rows;
    Timeline *timeline;
    Playback *playback;
    StageView *stage;
    Messages *messages;
    Recovery *recovery;
    Watch *watch;
    TextCopy *text_copy;
    Panes *panes;

    const OverlayKind *overlay; /* NULL if none is open */
    void *overlay_state;
    Strings history; /* of the command prompt */
    bool mouse, auto_key;
} Editor;

/* Runs a line of commands on the cursor or the selection, and shows what they say. Gives false if
 * one of them fails. */
bool editor_run(Editor *editor, const char *line);
/* The same for commands that no key led to. A question that they raise interrupts the user, so it
 * guards against keys that were typed ahead. */
bool editor_run_unasked(Editor *editor, const char *line);
/* The interpreter's hooks, which keep the cursor and the selection in step. */
void editor_before_command(void *host, CommandTraits traits);
void editor_after_command(void *host, CommandTraits traits, bool done);
/* Lets one of the editor's commands run common ones, on the selection as it is and without the
 * hooks. An error goes to the call. */
bool editor_run_within(const Call *call, const char *line);

#endif
