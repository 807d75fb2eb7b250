/* Chooses the moments of a clip that a PNG or a GIF shows, and keeps the camera on all of them. */
#include "keybone/render/film.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/stage/walk.h"

#include <math.h>
#include <stdlib.h>

/* A longer clip gets longer frames in a GIF. */
enum { MOST_GIF_FRAMES = 500 };
/* A range is framed by posing it at so many evenly spaced moments. */
enum { RANGE_MOMENTS = 64 };

bool film_read_size(const char *text, int largest, const char *what, int *width, int *height,
                    Error *error)
{
    char *end = NULL;
    const long across = strtol(text, &end, 10);
    long down = 0;
    if (to_lower(*end) == 'x')
        down = strtol(end + 1, &end, 10);
    if (*end || across < 1 || down < 1 || across > largest || down > largest)
        return BAD_INPUT(error, "%s needs WIDTHxHEIGHT, each from 1 to %d, not '%s'", what, largest,
                         text);
    *width = (int)across;
    *height = (int)down;
    return true;
}

bool film_read_range(const char *text, const Clip *clip, Times *range, Error *error)
{
    if (!times_parse(text, range, error))
        return false;
    if (range->kind != TIMES_RANGE || range->from == range->to)
        return BAD_INPUT(error, "'%s' is one time, and not a range such as 0.5..1", text);
    if (!clip)
        return BAD_INPUT(error, "there is no clip to take a range of");
    range->from = fmax(range->from, 0);
    if (range->to >= NUMBER_LIMIT)
        range->to = clip_span(clip);
    const bool starts_after_end =
        clip->loop == LOOP_OFF && clip->length > 0 && !clip->runs_on && range->from >= clip->length;
    if (range->to <= range->from || starts_after_end)
        return BAD_INPUT(error, "the range '%s' is outside the clip, which runs from 0 to %s s",
                         text, number_fixed(clip_span(clip), 4).text);
    return true;
}

static bool has_range(const Film *film)
{
    return film->range.kind == TIMES_RANGE;
}

static void pose_at(Film *film, double time)
{
    const Clip *clip = film->clip;
    film->scope.life_time = time;
    film->scope.random_state = film->seed;
    if (clip && film->walk)
        walk_set_queries(film->walk, clip->runtime.target, time);
    if (clip && !clip_has_ended(clip, time))
        pose_play(film->pose, clip, clip_local_time(clip, time), &film->scope);
    else
        pose_play(film->pose, NULL, 0, &film->scope);
}

void film_measure(Film *film)
{
    film->is_measured = true;
    if (!has_range(film)) {
        bounds_add_clip(&film->bounds, film->view, film->pose, film->clip, &film->scope,
                        film->walk);
        return;
    }
    const double seconds = film->range.to - film->range.from;
    for (int i = 0; i <= RANGE_MOMENTS; i++) {
        pose_at(film, film->range.from + seconds * i / RANGE_MOMENTS);
        bounds_add_pose(&film->bounds, film->view, film->pose);
    }
}

static bool was_measured_at(const Film *film, double time)
{
    if (!film->is_measured)
        return false;
    if (has_range(film))
        return times_hold(film->range, time);
    return !film->clip || film->clip->length > 0 || time <= ENDLESS_SECONDS;
}

Camera film_pose_at(Film *film, double time)
{
    pose_at(film, time);
    if (!was_measured_at(film, time))
        bounds_add_pose(&film->bounds, film->view, film->pose);
    return camera_fit(film->view, film->bounds, film->width, film->height, film->cell_aspect);
}

Image film_image_at(Film *film, double time)
{
    const Camera camera = film_pose_at(film, time);
    return render_image(film->pose, &camera, &film->paint);
}

double film_seconds(const Film *film)
{
    const Clip *clip = film->clip;
    if (!clip)
        return 0;
    if (clip->loop == LOOP_ON || clip->length == 0)
        return HUGE_VAL;
    return has_range(film) ? film->range.to - film->range.from : clip->length;
}

double film_time_after(const Film *film, double seconds)
{
    if (!has_range(film))
        return seconds;
    if (isinf(film_seconds(film)))
        seconds = fmod(seconds, film->range.to - film->range.from);
    return fmin(film->range.from + seconds, film->range.to);
}

bool film_add_png(Film *film, double time, Buffer *out, Error *error)
{
    Image image = film_image_at(film, time);
    const bool added = image_add_png(&image, out, error);
    image_free(&image);
    return added;
}

typedef struct {
    Film *film;
    double from, to, frame_seconds;
    size_t frames;
} Gif;

static Image gif_frame(void *context, size_t frame)
{
    const Gif *gif = context;
    Film *film = gif->film;
    if (film->report)
        film->report(film->report_context, frame, gif->frames);
    return film_image_at(film, gif->from + (double)frame * gif->frame_seconds);
}

/* After whole rounds of a loop the last moment is the first, and is not shown twice. */
static bool shows_last_moment(const Clip *clip, double seconds)
{
    if (!clip)
        return false;
    return clip->loop != LOOP_ON || fabs(remainder(seconds, clip_span(clip))) > KEY_REACH;
}

bool film_add_gif(Film *film, Buffer *out, Error *error)
{
    Gif gif = {.film = film, .to = film->clip ? clip_span(film->clip) : 0};
    if (has_range(film)) {
        gif.from = film->range.from;
        gif.to = film->range.to;
    }
    const double seconds = gif.to - gif.from;
    const double centiseconds = seconds * 100;
    const double delay =
        fmin(fmax(FRAME_CENTISECONDS, ceil(centiseconds / MOST_GIF_FRAMES)), UINT16_MAX);
    const double steps = fmin(fmax(round(centiseconds / delay), 1), MOST_GIF_FRAMES);
    gif.frame_seconds = seconds / steps;
    gif.frames = (size_t)steps;
    if (shows_last_moment(film->clip, seconds))
        gif.frames++;
    film_measure(film);
    return image_add_gif(gif_frame, &gif, gif.frames, (uint16_t)delay, out, error);
}
