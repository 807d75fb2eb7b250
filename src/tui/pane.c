/* Walks the list of panes to start, place, draw and free them, and hands them the mouse. */
#include "pane.h"

#include "layout.h"

#include <stdlib.h>

#define ADDRESS_OF(kind) &(kind),
static const PaneKind *const KINDS[] = {PANE_LIST(ADDRESS_OF)};

enum { PANE_COUNT = COUNT_OF(KINDS) };

struct Panes {
    Pane list[PANE_COUNT];
    Pane *held; /* the one in which the button was pressed, or NULL while it is up */
};

Panes *panes_create(void)
{
    Panes *panes = mem_alloc(1, sizeof *panes);
    for (size_t i = 0; i < PANE_COUNT; i++) {
        Pane *pane = &panes->list[i];
        pane->kind = KINDS[i];
        pane->state = mem_alloc(1, pane->kind->state_size);
        if (pane->kind->start)
            pane->kind->start(pane);
    }
    return panes;
}

void panes_free(Panes *panes)
{
    for (size_t i = 0; i < PANE_COUNT; i++) {
        Pane *pane = &panes->list[i];
        if (pane->kind->release)
            pane->kind->release(pane);
        free(pane->state);
    }
    free(panes);
}

/* Every kind is in the list. */
Pane *pane_of(const Editor *editor, const PaneKind *kind)
{
    Pane *pane = editor->panes->list;
    while (pane->kind != kind)
        pane++;
    return pane;
}

bool room_take_rest(Room *room, Pane *pane)
{
    if (room->filled)
        return false;
    room->filled = true;
    pane->area = area_cut_top(&room->rest, room->rest.height);
    return true;
}

void panes_draw(Editor *editor, Area screen)
{
    Pane *list = editor->panes->list;
    Room room = {.screen = screen, .rest = screen};
    for (size_t i = 0; i < PANE_COUNT; i++)
        if (list[i].kind->settle)
            list[i].kind->settle(editor, &list[i]);
    for (size_t i = 0; i < PANE_COUNT; i++)
        list[i].shown = list[i].kind->place(editor, &list[i], &room);
    for (size_t i = PANE_COUNT; i-- > 0;)
        if (list[i].shown && list[i].kind->draw)
            list[i].kind->draw(editor, &list[i]);
}

static bool takes_mouse(const Pane *pane)
{
    return pane->shown && pane->kind->handle;
}

bool area_holds_mouse(Area area, Mouse mouse)
{
    return mouse.x >= area.x && mouse.x < area.x + area.width && mouse.y >= area.y &&
           mouse.y < area.y + area.height;
}

/* NULL if the pane there does not take the mouse. */
static Pane *pane_under(Panes *panes, Mouse mouse)
{
    for (size_t i = 0; i < PANE_COUNT; i++)
        if (takes_mouse(&panes->list[i]) && area_holds_mouse(panes->list[i].area, mouse))
            return &panes->list[i];
    return NULL;
}

/* Over a pane that does not take the mouse, the wheel goes to the innermost one that does. */
static Pane *pane_for_wheel(Panes *panes, Mouse mouse)
{
    Pane *under = pane_under(panes, mouse);
    if (under)
        return under;
    for (size_t i = PANE_COUNT; i-- > 0;)
        if (takes_mouse(&panes->list[i]))
            return &panes->list[i];
    return NULL;
}

void panes_handle_mouse(Editor *editor, Mouse mouse)
{
    Panes *panes = editor->panes;
    if (mouse.action == MOUSE_RELEASE) {
        if (panes->held && panes->held->kind->let_go)
            panes->held->kind->let_go(editor, panes->held);
        panes->held = NULL;
        return;
    }
    if (mouse.action == MOUSE_PRESS)
        panes->held = pane_under(panes, mouse);
    const bool is_wheel = mouse.action == MOUSE_WHEEL_UP || mouse.action == MOUSE_WHEEL_DOWN;
    Pane *pane = is_wheel ? pane_for_wheel(panes, mouse) : panes->held;
    if (pane)
        pane->kind->handle(editor, pane, mouse);
}

void panes_end_drag(Editor *editor)
{
    editor->panes->held = NULL;
}

bool pane_holds_mouse(const Editor *editor, const Pane *pane)
{
    return editor->panes->held == pane;
}
