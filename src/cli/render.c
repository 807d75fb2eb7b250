#include "cli.h"

#include "keybone/base/clock.h"
#include "keybone/base/file.h"
#include "keybone/base/progress.h"
#include "keybone/base/text.h"
#include "keybone/render/render.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_COLUMNS = 60, DEFAULT_ROWS = 24, MOST_CELLS_A_SIDE = 1000 };
enum { DEFAULT_PNG_SIDE = 512, DEFAULT_GIF_SIDE = 256 };
/* A longer clip gets longer frames in a GIF. */
enum { FRAME_CENTISECONDS = 4, MOST_GIF_FRAMES = 500 };

typedef enum { OUTPUT_TEXT, OUTPUT_PLAY, OUTPUT_PNG, OUTPUT_GIF } Output;

typedef struct {
    Output output;
    PictureStyle style;
    View view;
    int width, height;
    TimeList times;
} Request;

typedef struct {
    const Request *request;
    const Clip *clip; /* or NULL */
    Pose *pose;
    MolangScope scope;
    uint64_t seed;
    Bounds bounds;
    Paint paint;
    double frame_seconds;
} Shoot;

static bool is_image(Output output)
{
    return output == OUTPUT_PNG || output == OUTPUT_GIF;
}

static bool read_size(const char *text, Request *request, Error *error)
{
    const int largest = is_image(request->output) ? IMAGE_SIDE_LIMIT : MOST_CELLS_A_SIDE;
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = to_lower(*end) == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > largest || height > largest)
        return BAD_INPUT(error, "--size needs WIDTHxHEIGHT, each from 1 to %d, not '%s'", largest,
                         text);
    request->width = (int)width;
    request->height = (int)height;
    return true;
}

static bool read_style(const char *text, Request *request, Error *error)
{
    static const char *const names[] = {"ascii", "braille", "blocks"};
    for (request->style = 0; request->style < PICTURE_STYLE_COUNT; request->style++)
        if (text_equal_folded(text, names[request->style]))
            return true;
    return BAD_INPUT(error, "there is no style '%s'; the styles are " PICTURE_STYLES, text);
}

static bool read_output(const Options *options, Request *request, Error *error)
{
    const char *path = options_text(options, FLAG_OUTPUT);
    const char *ending = path && strrchr(path, '.') ? strrchr(path, '.') : "";
    const bool play = options_has(options, FLAG_PLAY);
    request->output = play                                ? OUTPUT_PLAY
                      : text_equal_folded(ending, ".png") ? OUTPUT_PNG
                      : text_equal_folded(ending, ".gif") ? OUTPUT_GIF
                                                          : OUTPUT_TEXT;
    const int side = request->output == OUTPUT_GIF ? DEFAULT_GIF_SIDE : DEFAULT_PNG_SIDE;
    request->width = is_image(request->output) ? side : DEFAULT_COLUMNS;
    request->height = is_image(request->output) ? side : DEFAULT_ROWS;
    static const char *const other_images[] = {".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".svg"};
    for (size_t i = 0; i < COUNT_OF(other_images); i++)
        if (text_equal_folded(ending, other_images[i]))
            return BAD_INPUT(error, "the images that render writes are .png and .gif");
    if (play && (path || !isatty(STDOUT_FILENO)))
        return BAD_INPUT(error, "--play draws on a terminal; for a file, use -o NAME.gif");
    return !options_has(options, FLAG_TIME) || request->output == OUTPUT_TEXT ||
           request->output == OUTPUT_PNG ||
           BAD_INPUT(error, "a GIF and --play show the whole clip, and take no --time");
}

static bool read_request(const Options *options, Request *request, Error *error)
{
    const char *view = options_text(options, FLAG_VIEW);
    const char *size = options_text(options, FLAG_SIZE);
    const char *style = options_text(options, FLAG_STYLE);
    return read_output(options, request, error) && (!style || read_style(style, request, error)) &&
           (!view || view_find(view, &request->view, error)) &&
           (!size || read_size(size, request, error)) &&
           cli_times(options, &request->times, error) &&
           (request->output != OUTPUT_PNG || request->times.count == 1 ||
            BAD_INPUT(error, "a PNG shows one time"));
}

/* Poses the rig, and gives the camera that frames it. */
static Camera go_to(Shoot *shoot, double time)
{
    const Request *request = shoot->request;
    const Clip *clip = shoot->clip;
    shoot->scope.life_time = time;
    shoot->scope.random_state = shoot->seed;
    pose_play(shoot->pose, clip, clip ? clip_local_time(clip, time) : 0, &shoot->scope);
    if (request->output == OUTPUT_PNG || (clip && clip->length == 0 && time > ENDLESS_SECONDS))
        bounds_add_pose(&shoot->bounds, request->view, shoot->pose);
    return camera_fit(request->view, shoot->bounds, request->width, request->height,
                      is_image(request->output) ? 1 : 2);
}

static void add_text(Shoot *shoot, double time, Buffer *out)
{
    const char *depth = getenv("COLORTERM");
    const char *terminal = getenv("TERM");
    const Camera camera = go_to(shoot, time);
    Picture picture = render_picture(shoot->request->style, shoot->pose, &camera, &shoot->paint);
    picture_add_text(&picture,
                     (depth && (text_equal(depth, "truecolor") || text_equal(depth, "24bit"))) ||
                         (terminal && text_ends_with(terminal, "-direct")),
                     out);
    picture_free(&picture);
}

static Image image_at(Shoot *shoot, double time)
{
    const Camera camera = go_to(shoot, time);
    return render_image(shoot->pose, &camera, &shoot->paint);
}

static Image gif_frame(void *context, size_t frame)
{
    Shoot *shoot = context;
    return image_at(shoot, (double)frame * shoot->frame_seconds);
}

/* A loop's end is its start, so only a clip that stops shows its last moment. */
static bool add_gif(Shoot *shoot, Buffer *out, Error *error)
{
    const double span = shoot->clip ? clip_span(shoot->clip) : 0;
    const double delay =
        fmin(fmax(FRAME_CENTISECONDS, ceil(span * 100 / MOST_GIF_FRAMES)), UINT16_MAX);
    const double steps = fmin(fmax(round(span * 100 / delay), 1), MOST_GIF_FRAMES);
    const bool stops = shoot->clip && shoot->clip->loop != LOOP_ON;
    shoot->frame_seconds = span / steps;
    return image_add_gif(gif_frame, shoot, (size_t)steps + (stops ? 1 : 0), (uint16_t)delay, out,
                         error);
}

/* No mode of the terminal is changed, so Ctrl+C leaves nothing to put back. */
static void play(Shoot *shoot)
{
    const Clip *clip = shoot->clip;
    const double end = !clip                                        ? 0
                       : clip->loop == LOOP_ON || clip->length == 0 ? HUGE_VAL
                                                                    : clip->length;
    const double start = clock_now();
    for (bool first = true;; first = false) {
        const double time = fmin(clock_now() - start, end);
        Buffer text = {0};
        add_text(shoot, time, &text);
        if (!first)
            printf("\033[%dA", shoot->request->height - 1);
        for (const char *line = buffer_text(&text); *line;) {
            const int length = (int)strcspn(line, "\n");
            printf("\r%.*s\033[K%s", length, line, line[length + 1] ? "\n" : "");
            line += length + 1;
        }
        buffer_free(&text);
        if (fflush(stdout) != 0 || time >= end)
            break;
        nanosleep(&(struct timespec){0, FRAME_CENTISECONDS * 10000000L}, NULL);
    }
    putchar('\n');
}

static bool produce(Shoot *shoot, Buffer *out, Error *error)
{
    const Request *request = shoot->request;
    if (request->output == OUTPUT_PNG) {
        Image image = image_at(shoot, request->times.items[0]);
        const bool made = image_add_png(&image, out, error);
        image_free(&image);
        return made;
    }
    bounds_add_clip(&shoot->bounds, request->view, shoot->pose, shoot->clip, &shoot->scope, NULL);
    if (request->output == OUTPUT_GIF)
        return add_gif(shoot, out, error);
    if (request->output == OUTPUT_PLAY)
        play(shoot);
    for (size_t i = 0; request->output == OUTPUT_TEXT && i < request->times.count; i++)
        add_text(shoot, request->times.items[i], out);
    return true;
}

static bool draw(Session *session, const Clip *clip, const Options *options, const Request *request,
                 Buffer *out, Error *error)
{
    Document *document = session->document;
    const bool coloured = is_image(request->output) || request->style == PICTURE_BLOCKS;
    Side *sides = render_find_sides(document_rig(document));
    Shoot shoot = {.request = request,
                   .clip = clip,
                   .pose = pose_create(document_rig(document)),
                   .scope = session_scope(session),
                   .seed = session->inputs.seed,
                   .paint = {sides, NOT_FOUND,
                             coloured ? document_texture(document, &session->notes) : NULL,
                             options_has(options, FLAG_FLAT)}};
    cli_say_notes(document_name(document), &session->notes);
    const char *path = options_text(options, FLAG_OUTPUT);
    char *texture = path && file_exists(path) ? document_texture_path(document) : NULL;
    const bool drawn = texture && file_is_same(path, texture)
                           ? BAD_INPUT(error, "-o would replace the texture, %s", path)
                           : produce(&shoot, out, error);
    molang_scope_free(&shoot.scope);
    pose_free(shoot.pose);
    free(texture);
    free(sides);
    return drawn;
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
    const bool drawn = rig && draw(&session, clip, options, request, out, error);
    session_free(&session);
    return drawn;
}

/* A picture holds nothing from the file, so its colour codes go to the terminal as they are. */
static bool render(const Options *options, Error *error)
{
    Request request = {0};
    Delivery delivery;
    Buffer picture = {0};
    bool drawn = delivery_begin(&delivery, options, error) &&
                 read_request(options, &request, error) &&
                 render_file(options, &request, &picture, error);
    progress_erase();
    if (drawn && delivery_prints(&delivery))
        fputs(buffer_text(&picture), stdout);
    else if (drawn)
        drawn = delivery_add_by_product(&delivery, &picture, error);
    buffer_free(&picture);
    ARRAY_FREE(request.times);
    return delivery_finish(&delivery, drawn, error);
}

const Subcommand RENDER_SUBCOMMAND = {
    .name = "render",
    .usage = "FILE --clip NAME [--time T | --play] [--style STYLE] [-o OUT.txt|.png|.gif]",
    .summary = "Draw the rig at one moment of a clip, or all through it",
    .flags = FLAG(CLIP) | FLAG(TIME) | FLAG(VIEW) | FLAG(SIZE) | FLAG(STYLE) | FLAG(TEXTURE) |
             FLAG(FLAT) | FLAG(PLAY) | FLAG(OUTPUT) | PLAYING_FLAGS,
    .least_operands = 1,
    .most_operands = 1,
    .run = render,
};
