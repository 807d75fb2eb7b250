/* A rig that plays a clip in a picture of its own, apart from the preview's. */
#ifndef KEYBONE_TUI_FIGURE_H
#define KEYBONE_TUI_FIGURE_H

#include "../editor.h"

#include "keybone/render/framing.h"

typedef struct {
    Pose *pose;
    Side *sides;
    Image texture; /* a copy, which is empty if there is none */
    Solids *solids;
    Framing framing;
    View framed_view; /* VIEW_COUNT if the framing is stale */
} Figure;

/* What to show in one frame. */
typedef struct {
    const Clip *clip; /* NULL for the rest pose */
    double seconds;   /* for which it has played */
    View view;
    size_t selected; /* a bone, or NOT_FOUND */
} FigureShot;

/* The rig must outlive the figure. The texture may be NULL. */
Figure figure_make(const Rig *rig, const Image *texture);
void figure_free(Figure *figure);
/* Makes the next frame fit the camera to the clip afresh. */
void figure_reframe(Figure *figure);
void figure_draw(Editor *editor, Figure *figure, Area area, FigureShot shot);

#endif
