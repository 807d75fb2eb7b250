/* Writes what the preview shows as a PNG or a GIF, with the same film as `keybone render`. */
#include "../cursor.h"
#include "../messages.h"
#include "../playback.h"
#include "../stage_view.h"
#include "../styles.h"
#include "preview_parts.h"

#include "keybone/base/clock.h"
#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/render/film.h"
#include "keybone/term/terminal.h"

#include <stdlib.h>
#include <string.h>

static const double PROGRESS_SECONDS = 0.25;

typedef struct {
    Editor *editor;
    double due; /* when the line is next drawn, on the monotonic clock */
} Progress;

/* The loop does not run meanwhile, so this writes over the bottom line of the last frame. */
static void show_progress(void *context, size_t done, size_t total)
{
    Progress *progress = context;
    Canvas *canvas = &progress->editor->canvas;
    if (clock_now() < progress->due || canvas->height == 0)
        return;
    progress->due = clock_now() + PROGRESS_SECONDS;
    const Area line = {canvas, 0, canvas->height - 1, canvas->width, 1};
    area_fill(line, ' ', STYLE_PLAIN);
    area_printf(line, 0, 0, STYLE_STRONG, "Drawing frame %zu of %zu", done + 1, total);
    canvas->cursor_y = -1;
    terminal_paint(canvas, true);
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && text_equal_folded(dot, extension);
}

/* This comes before the drawing, so that a long GIF is not drawn twice for the question. */
static bool check_path(const Call *call, const char *path)
{
    if (!has_extension(path, ".png") && !has_extension(path, ".gif"))
        return BAD_INPUT(call->error, "a picture's name ends in .png or .gif");
    if (!file_is_regular(path))
        return true;
    char *texture = document_texture_path(call->session->document);
    const bool is_texture = texture && file_is_same(path, texture);
    free(texture);
    if (is_texture)
        return REFUSE(call->error, "%s is the texture; choose another path", path);
    if (call->forced)
        return true;
    error_set(call->error, ERROR_REFUSED, "%s exists, and would be replaced", path_name(path));
    call->error->forceable = true;
    return false;
}

/* The selected range, or else the one that is being played. */
static Times range_to_show(const Editor *editor)
{
    Times range = editor->session->selection.times;
    const Clip *clip = session_clip(editor->session);
    if (!clip)
        return (Times){.kind = TIMES_ALL};
    if (range.from < 0)
        range.from = 0;
    if (range.to >= NUMBER_LIMIT)
        range.to = clip_span(clip);
    if (range.kind == TIMES_RANGE && range.to > range.from)
        return range;
    return editor->playback->range;
}

/* The preview's own pose is of whichever clip was drawn last, so the film gets a new one. */
static Pose *make_pose(Editor *editor, const Rig *rig)
{
    const Preview *preview = preview_of(editor);
    Session *session = editor->session;
    Pose *pose = pose_create(rig);
    if (preview->orbiting)
        pose_set_turn(pose, preview->yaw, preview->pitch);
    preview_mark_bones(preview, pose);
    pose_set_base(pose, preview_base(editor, session->document, session->selection.clip));
    return pose;
}

static bool draw_picture(Editor *editor, const Rig *rig, Film *film, bool is_gif, Buffer *out,
                         Error *error)
{
    const Preview *preview = preview_of(editor);
    Session *session = editor->session;
    Progress progress = {editor, clock_now() + PROGRESS_SECONDS};
    Side *sides = render_find_sides(rig);
    film->pose = make_pose(editor, rig);
    film->clip = session_clip(session);
    film->scope = playback_scope(editor);
    film->walk = &editor->playback->assumed;
    film->seed = session->inputs.seed;
    film->view = preview_view_at(preview, 0);
    film->paint = (Paint){.sides = sides,
                          .selected = NOT_FOUND,
                          .texture = document_texture(session->document, &session->notes)};
    film->report = show_progress;
    film->report_context = &progress;
    const bool drawn = is_gif ? film_add_gif(film, out, error)
                              : film_add_png(film, editor->cursor->time, out, error);
    film->report_context = NULL;
    molang_scope_free(&film->scope);
    pose_free(film->pose);
    free(sides);
    return drawn;
}

static void say_written(Editor *editor, const char *path, const Film *film)
{
    if (film->range.kind == TIMES_RANGE)
        editor_say(editor, "Wrote %s, from %s to %s s", path,
                   number_fixed(film->range.from, 4).text, number_fixed(film->range.to, 4).text);
    else
        editor_say(editor, "Wrote %s", path);
}

bool preview_write_picture(const Call *call)
{
    Editor *editor = call->host;
    const char *path = call->arguments[0];
    const Rig *rig = document_rig(call->session->document);
    if (editor->stage->shown)
        return REFUSE(call->error, "a picture is of one clip; leave the stage with: stage off");
    if (!rig)
        return REFUSE(call->error, "there is no rig to draw");
    const bool is_gif = has_extension(path, ".gif");
    const int side = is_gif ? DEFAULT_GIF_SIDE : DEFAULT_PNG_SIDE;
    Film film = {.width = side, .height = side, .cell_aspect = 1};
    if (is_gif)
        film.range = range_to_show(editor);
    if (call->count > 1 && !film_read_size(call->arguments[1], IMAGE_SIDE_LIMIT, "the size",
                                           &film.width, &film.height, call->error))
        return false;
    Buffer bytes = {0};
    const bool written =
        check_path(call, path) && draw_picture(editor, rig, &film, is_gif, &bytes, call->error) &&
        session_write_other(call->session, path, &bytes, call->forced, call->error);
    buffer_free(&bytes);
    if (written)
        say_written(editor, path, &film);
    return written;
}
