/* Pictures of a clip as time passes, with a camera that stands still. Both `keybone render` and the
 * editor write their PNGs and GIFs with it. */
#ifndef KEYBONE_RENDER_FILM_H
#define KEYBONE_RENDER_FILM_H

#include "keybone/edit/selection.h"
#include "keybone/render/render.h"

enum { DEFAULT_PNG_SIDE = 512, DEFAULT_GIF_SIDE = 256, FRAME_CENTISECONDS = 4 };

/* The caller fills it in, and frees the pose and the scope. */
typedef struct {
    Pose *pose;       /* with its turn, its base and its hidden bones */
    const Clip *clip; /* NULL to draw the rest pose */
    MolangScope scope;
    MolangVars *walk; /* if given, the preview's walk is set in it at each moment */
    uint64_t seed;
    Times range; /* the part that is shown, from film_read_range; otherwise all of the clip is */

    View view;
    int width, height; /* in pixels or in cells */
    float cell_aspect; /* a cell's height over its width; 1 for pixels */
    Paint paint;

    /* Called before each frame of a GIF, unless it is NULL. */
    void (*report)(void *context, size_t done, size_t total);
    void *report_context;

    Bounds bounds;    /* what the camera keeps in view. It starts empty */
    bool is_measured; /* by film_measure */
} Film;

/* Reads "WIDTHxHEIGHT". `what` names the flag or the argument in the error. */
bool film_read_size(const char *text, int largest, const char *what, int *width, int *height,
                    Error *error);
/* Reads "FROM..TO", in which either end may be left out for that of the clip. */
bool film_read_range(const char *text, const Clip *clip, Times *range, Error *error);

/* Frames all that the clip reaches in the range. Without this the camera frames what it is shown,
 * which suits a single picture. */
void film_measure(Film *film);
/* Poses the rig at a time of the clip's own clock, and returns the camera. */
Camera film_pose_at(Film *film, double time);
/* The caller frees the image. */
Image film_image_at(Film *film, double time);

/* How long it takes to play; HUGE_VAL if the clip loops or never ends. */
double film_seconds(const Film *film);
/* The clip's time after playing for so long. */
double film_time_after(const Film *film, double seconds);

bool film_add_png(Film *film, double time, Buffer *out, Error *error);
/* It measures the film itself. */
bool film_add_gif(Film *film, Buffer *out, Error *error);

#endif
