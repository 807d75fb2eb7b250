/* A pane is a part of the screen with its own state, behind a table of operations. Each is a file
 * of panes/ and a line of panes/list.h.
 *
 * For every frame the panes are placed in the order of that list: each cuts its area off the room
 * that the earlier ones have left. They are then drawn in the opposite order, from the inside out.
 */
#ifndef KEYBONE_TUI_PANE_H
#define KEYBONE_TUI_PANE_H

#include "editor.h"
#include "panes/list.h"

typedef struct PaneKind PaneKind;

typedef struct {
    const PaneKind *kind;
    void *state;
    bool open;  /* for a pane that the user switches on and off; it starts off */
    bool shown; /* in the last frame */
    Area area;  /* in the last frame */
} Pane;

/* The space that is being shared out. */
typedef struct {
    Area screen;
    Area rest;   /* what no pane has taken yet */
    bool filled; /* a pane has taken all of the rest, with room_take_rest */
} Room;

/* Only `place` is required. */
struct PaneKind {
    size_t state_size; /* the state starts as so many zero bytes */
    void (*start)(Pane *pane);
    /* Brings up to date what other panes read, before any is drawn. */
    void (*settle)(Editor *editor, Pane *pane);
    /* Sets the pane's area, or gives false to stay off the screen. */
    bool (*place)(const Editor *editor, Pane *pane, Room *room);
    void (*draw)(Editor *editor, Pane *pane);
    /* Gets the wheel and a press in its area. After a press it gets the drags, wherever they go. */
    void (*handle)(Editor *editor, Pane *pane, Mouse mouse);
    /* Is told when the button is let go, after a press in its area. */
    void (*let_go)(Editor *editor, Pane *pane);
    /* Frees what the state holds, but not the state itself. */
    void (*release)(Pane *pane);
};

#define DECLARE_PANE(kind) extern const PaneKind kind;
PANE_LIST(DECLARE_PANE)
#undef DECLARE_PANE

Panes *panes_create(void);
void panes_free(Panes *panes);
void panes_draw(Editor *editor, Area screen);
void panes_handle_mouse(Editor *editor, Mouse mouse);
/* Ends the current drag, as if the button had been released. */
void panes_end_drag(Editor *editor);

NEVER_NULL Pane *pane_of(const Editor *editor, const PaneKind *kind);
bool area_holds_mouse(Area area, Mouse mouse);
/* Whether the button was pressed in the pane, and is still down. */
bool pane_holds_mouse(const Editor *editor, const Pane *pane);
/* For a `place` that wants all that is left. False if an earlier pane has taken that. */
bool room_take_rest(Room *room, Pane *pane);

#endif
