#include "cli.h"

#include "keybone/render.h"
#include "keybone/text.h"

#include <stdlib.h>

enum { DEFAULT_WIDTH = 60, DEFAULT_HEIGHT = 24, LARGEST_SIDE = 1000 };

typedef struct {
    View view;
    int width, height;
    TimeList times;
} Request;

static bool read_size(const char *text, Request *request, Error *error)
{
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = to_lower(*end) == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > LARGEST_SIDE || height > LARGEST_SIDE)
        return BAD_INPUT(error, "--size needs WIDTHxHEIGHT, each from 1 to %d, not '%s'",
                         LARGEST_SIDE, text);
    request->width = (int)width;
    request->height = (int)height;
    return true;
}

static bool read_request(const Options *options, Request *request, Error *error)
{
    const char *view = options_text(options, FLAG_VIEW);
    const char *size = options_text(options, FLAG_SIZE);
    const char *style = options_text(options, FLAG_STYLE);
    const char *output = options_text(options, FLAG_OUTPUT);
    if ((style && !text_equal(style, "ascii")) ||
        (output && (text_ends_with(output, ".png") || text_ends_with(output, ".gif"))))
        return BAD_INPUT(error, "render draws only ASCII text");
    return (!view || view_find(view, &request->view, error)) &&
           (!size || read_size(size, request, error)) && cli_times(options, &request->times, error);
}

static void draw(Session *session, const Clip *clip, const Rig *rig, const Request *request,
                 Buffer *out)
{
    Pose *pose = pose_create(rig);
    Side *sides = render_find_sides(rig);
    MolangScope scope = session_scope(session);
    Bounds bounds = {0};
    bounds_add_clip(&bounds, request->view, pose, clip, &scope, NULL);
    ARRAY_EACH (const double, time, request->times) {
        scope.life_time = *time;
        scope.random_state = session->seed;
        pose_play(pose, clip, clip ? clip_local_time(clip, *time) : 0, &scope);
        if (clip && clip->length == 0 && *time > ENDLESS_SECONDS)
            bounds_add_pose(&bounds, request->view, pose);
        const Camera camera = camera_fit(request->view, bounds, request->width, request->height, 2);
        Picture picture = render_ascii(pose, &camera, sides, NOT_FOUND);
        picture_add_text(&picture, out);
        picture_free(&picture);
    }
    molang_scope_free(&scope);
    free(sides);
    pose_free(pose);
}

static bool render_file(const Options *options, const Request *request, Buffer *out, Error *error)
{
    Session session;
    if (!cli_open(&session, options->operands.items[0], options, error))
        return false;
    const bool at_rest = session.document->clips.count == 0 && !options_has(options, FLAG_CLIP);
    const Clip *clip = at_rest ? NULL : cli_clip(&session, options, error);
    const Rig *rig = clip || at_rest ? cli_rig(&session, error) : NULL;
    if (rig && clip)
        cli_warn_of_faults(&session, clip);
    if (rig)
        draw(&session, clip, rig, request, out);
    session_free(&session);
    return rig != NULL;
}

static bool render(const Options *options, Error *error)
{
    Request request = {VIEW_FRONT, DEFAULT_WIDTH, DEFAULT_HEIGHT, {0}};
    Delivery delivery;
    Buffer picture = {0};
    const bool drawn = delivery_begin(&delivery, options, error) &&
                       read_request(options, &request, error) &&
                       render_file(options, &request, &picture, error);
    if (drawn && delivery_prints(&delivery))
        cli_print(&picture);
    else if (drawn)
        delivery_add_file(&delivery, options_text(options, FLAG_OUTPUT), &picture);
    buffer_free(&picture);
    ARRAY_FREE(request.times);
    return delivery_finish(&delivery, drawn, error);
}

const Subcommand RENDER_SUBCOMMAND = {
    .name = "render",
    .usage = "FILE --clip NAME [--time T] [--view VIEW] [--size WxH]",
    .summary = "Draw the rig at one moment of a clip",
    .flags = FLAG(CLIP) | FLAG(TIME) | FLAG(VIEW) | FLAG(SIZE) | FLAG(STYLE) | FLAG(OUTPUT) |
             PLAYING_FLAGS,
    .least_operands = 1,
    .most_operands = 1,
    .run = render,
};
