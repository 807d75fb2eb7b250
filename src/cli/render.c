/* `keybone render`: draws the posed rig as text or pixels, as a PNG or a GIF, or as an animation on
 * the terminal. The flags become a request, and a film then draws each frame of it. */
#include "cli.h"

#include "delivery.h"
#include "input.h"
#include "keybone/base/clock.h"
#include "keybone/base/file.h"
#include "keybone/base/progress.h"
#include "keybone/base/terminal_colours.h"
#include "keybone/base/text.h"
#include "keybone/term/flipbook.h"
#include "output.h"
#include "render_scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_COLUMNS = 60, DEFAULT_ROWS = 24, MOST_CELLS_A_SIDE = 1000 };

typedef enum { OUTPUT_TEXT, OUTPUT_PLAY, OUTPUT_PNG, OUTPUT_GIF } Output;

typedef struct {
    Output output;
    PictureStyle style;
    BlockGlyphs block_glyphs;
    PixelProtocol pixels; /* in place of the style, unless it is PIXELS_NONE */
    View view;
    int width, height; /* in pixels for an image, and otherwise in cells */
    TimeList times;
} Request;

typedef struct {
    const Request *request;
    Film film;
} Renderer;

static bool is_image(Output output)
{
    return output == OUTPUT_PNG || output == OUTPUT_GIF;
}

static bool is_in_pixels(const Request *request)
{
    return is_image(request->output) || request->pixels != PIXELS_NONE;
}

/* Such a picture is framed round its own pose, and not round the whole clip. */
static bool is_single_image(const Request *request)
{
    const bool is_still = request->output == OUTPUT_PNG || request->output == OUTPUT_TEXT;
    return is_still && is_in_pixels(request) && request->times.count == 1;
}

static bool read_size(const char *text, Request *request, Error *error)
{
    const int largest = is_in_pixels(request) ? IMAGE_SIDE_LIMIT : MOST_CELLS_A_SIDE;
    return film_read_size(text, largest, "--size", &request->width, &request->height, error);
}

static bool read_style(const char *text, Request *request, Error *error)
{
    static const char *const names[PICTURE_STYLE_COUNT] = {
        [PICTURE_ASCII] = "ascii", [PICTURE_BRAILLE] = "braille", [PICTURE_BLOCKS] = "blocks"};
    for (PictureStyle style = 0; style < PICTURE_STYLE_COUNT; style++) {
        if (text_equal_folded(text, names[style])) {
            request->style = style;
            return true;
        }
    }
    if (graphics_find(text) == PIXELS_NONE)
        return BAD_INPUT(
            error, "there is no style '%s'; the styles are " PICTURE_STYLES "|" PIXEL_STYLES, text);
    if (!is_image(request->output))
        request->pixels = graphics_find(text);
    return graphics_check_built(request->pixels, error);
}

static bool read_block_glyphs(const char *text, Request *request, Error *error)
{
    static const char *const names[] = {[GLYPHS_QUADRANTS] = "quadrants",
                                        [GLYPHS_HALVES] = "halves",
                                        [GLYPHS_EIGHTHS] = "eighths",
                                        [GLYPHS_SEXTANTS] = "sextants"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_equal_folded(text, names[i])) {
            request->block_glyphs = (BlockGlyphs)i;
            return true;
        }
    }
    return BAD_INPUT(error, "--block-glyphs needs " BLOCK_GLYPHS ", not '%s'", text);
}

/* The extension of the file that -o names, with its dot, or "". */
static const char *output_extension(const Options *options)
{
    const char *path = options_text(options, FLAG_OUTPUT);
    if (!path)
        return "";
    const char *dot = strrchr(path, '.');
    return dot ? dot : "";
}

static Output choose_output(const Options *options)
{
    if (options_has(options, FLAG_PLAY))
        return OUTPUT_PLAY;
    if (text_equal_folded(output_extension(options), ".png"))
        return OUTPUT_PNG;
    if (text_equal_folded(output_extension(options), ".gif"))
        return OUTPUT_GIF;
    return OUTPUT_TEXT;
}

static bool check_output(const Options *options, Output output, Error *error)
{
    static const char *const other_images[] = {".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".svg"};
    for (size_t i = 0; i < COUNT_OF(other_images); i++)
        if (text_equal_folded(output_extension(options), other_images[i]))
            return BAD_INPUT(error, "the images that render writes are .png and .gif");
    if (output == OUTPUT_PLAY && (options_has(options, FLAG_OUTPUT) || !isatty(STDOUT_FILENO)))
        return BAD_INPUT(error, "--play draws on a terminal; for a file, use -o NAME.gif");
    const bool shows_whole_clip = output == OUTPUT_GIF || output == OUTPUT_PLAY;
    if (shows_whole_clip && options_has(options, FLAG_TIME))
        return BAD_INPUT(
            error,
            "a GIF and --play show the whole clip, and take no --time; --range shows a part");
    return true;
}

static void set_default_size(Request *request)
{
    if (is_in_pixels(request)) {
        request->width = request->output == OUTPUT_GIF ? DEFAULT_GIF_SIDE : DEFAULT_PNG_SIDE;
        if (request->output == OUTPUT_PLAY && request->width > flipbook_largest_side())
            request->width = flipbook_largest_side();
        request->height = request->width;
    } else {
        request->width = DEFAULT_COLUMNS;
        request->height = DEFAULT_ROWS;
    }
}

static bool read_request(const Options *options, Request *request, Error *error)
{
    const char *view = options_text(options, FLAG_VIEW);
    const char *size = options_text(options, FLAG_SIZE);
    const char *style = options_text(options, FLAG_STYLE);
    const char *glyphs = options_text(options, FLAG_BLOCK_GLYPHS);
    request->output = choose_output(options);
    if (!check_output(options, request->output, error))
        return false;
    if (style && !read_style(style, request, error))
        return false;
    set_default_size(request);
    if (glyphs && !read_block_glyphs(glyphs, request, error))
        return false;
    if (view && !view_find(view, &request->view, error))
        return false;
    if (size && !read_size(size, request, error))
        return false;
    if (!cli_times(options, &request->times, error))
        return false;
    if (request->output == OUTPUT_PNG && request->times.count != 1)
        return BAD_INPUT(error, "a PNG shows one time");
    return true;
}

static void add_text(Renderer *renderer, double time, Buffer *out)
{
    const Camera camera = film_pose_at(&renderer->film, time);
    Picture picture = render_picture(renderer->request->style, renderer->film.pose, &camera,
                                     &renderer->film.paint);
    picture_add_text(&picture, environment_offers_direct_colour(), out);
    picture_free(&picture);
}

static void add_pixels(Renderer *renderer, double time, Buffer *out)
{
    Image image = film_image_at(&renderer->film, time);
    graphics_add_still(renderer->request->pixels, &image, out);
    buffer_add_char(out, '\n');
    image_free(&image);
}

static Image flipbook_page(void *film, double seconds)
{
    return film_image_at(film, film_time_after(film, seconds));
}

/* Prints each line over what is there, and leaves the cursor on the last one. */
static void print_frame(const char *text)
{
    while (*text) {
        const int length = (int)strcspn(text, "\n");
        printf("\r%.*s\033[K", length, text);
        text += length + 1;
        if (*text)
            putchar('\n');
    }
}

/* No mode of the terminal is changed, so Ctrl+C leaves nothing to put back. */
static void play(Renderer *renderer)
{
    const double end = film_seconds(&renderer->film);
    const double start = clock_now();
    for (;;) {
        const double time = fmin(clock_now() - start, end);
        Buffer text = {0};
        add_text(renderer, film_time_after(&renderer->film, time), &text);
        print_frame(buffer_text(&text));
        buffer_free(&text);
        const bool shown = fflush(stdout) == 0;
        if (!shown || time >= end)
            break;
        nanosleep(&(struct timespec){0, FRAME_CENTISECONDS * 10000000L}, NULL);
        /* The cursor goes up to the first line, for the next frame. */
        printf("\033[%dA", renderer->request->height - 1);
    }
    putchar('\n');
}

static bool draw_frames(Renderer *renderer, Buffer *out, Error *error)
{
    const Request *request = renderer->request;
    Film *film = &renderer->film;
    if (request->output == OUTPUT_GIF)
        return film_add_gif(film, out, error);
    /* Stills of one range share a camera, so that they can be laid over each other. */
    if (!is_single_image(request) || film->range.kind == TIMES_RANGE)
        film_measure(film);
    if (request->output == OUTPUT_PNG)
        return film_add_png(film, request->times.items[0], out, error);
    if (request->output == OUTPUT_PLAY) {
        if (request->pixels != PIXELS_NONE)
            flipbook_play(request->pixels, flipbook_page, film, film_seconds(film));
        else
            play(renderer);
        return true;
    }
    ARRAY_EACH (const double, time, request->times) {
        if (request->pixels != PIXELS_NONE)
            add_pixels(renderer, *time, out);
        else
            add_text(renderer, *time, out);
    }
    return true;
}

static bool check_texture_is_spared(Document *document, const Options *options, Error *error)
{
    const char *path = options_text(options, FLAG_OUTPUT);
    if (!path || !file_exists(path))
        return true;
    char *texture = document_texture_path(document);
    const bool is_texture = texture && file_is_same(path, texture);
    free(texture);
    if (is_texture)
        return BAD_INPUT(error, "-o would replace the texture, %s", path);
    return true;
}

/* Lines read well without a texture, so for them a missing one is not worth a note. */
static const Image *find_texture(Session *session, const Options *options, const Request *request)
{
    const bool is_lines = !is_in_pixels(request) && request->style != PICTURE_BLOCKS;
    const bool is_quiet = is_lines && !options_has(options, FLAG_TEXTURE);
    Strings unsaid = {0};
    const Image *texture =
        document_texture(session->document, is_quiet ? &unsaid : &session->notes);
    strings_free(&unsaid);
    return texture;
}

/* ASCII and Braille stay plain text in a pipe or a file. */
static bool prints_in_colour(const Options *options)
{
    return !options_has(options, FLAG_OUTPUT) && isatty(STDOUT_FILENO) &&
           environment_offers_many_colours();
}

static bool draw(Session *session, const Options *options, Request *request, Buffer *out,
                 Error *error)
{
    Document *document = session->document;
    /* A file without clips shows its rig at rest. */
    const Clip *clip = NULL;
    if (document->clips.count > 0 || options_has(options, FLAG_CLIP)) {
        clip = cli_clip(session, options, error);
        if (!clip)
            return false;
    }
    if (!cli_rig(session, error))
        return false;
    if (clip)
        cli_warn_of_faults(session, clip);
    if (clip && clip_unshown_note(clip))
        cli_say(document_name(document), clip_unshown_note(clip));

    const Rig *rig = document_rig(document);
    Side *sides = render_find_sides(rig);
    Paint paint = {.sides = sides,
                   .selected = NOT_FOUND,
                   .ground = !is_in_pixels(request),
                   .unshaded = options_has(options, FLAG_FLAT),
                   .texture = find_texture(session, options, request),
                   .coloured_lines = prints_in_colour(options),
                   .block_glyphs = request->block_glyphs};
    cli_say_notes(document_name(document), &session->notes);
    Renderer renderer = {.request = request,
                         .film = {.clip = clip,
                                  .pose = pose_create(rig),
                                  .scope = session_scope(session),
                                  .seed = session->inputs.seed,
                                  .view = request->view,
                                  .width = request->width,
                                  .height = request->height,
                                  .cell_aspect = is_in_pixels(request) ? 1 : 2,
                                  .paint = paint}};
    Film *film = &renderer.film;
    SceneBase *base = scene_base_create(session);
    bool drawn = check_texture_is_spared(document, options, error) &&
                 render_scene_apply(options, document, base, film, error);
    /* Without --time, a still shows the start of the range. */
    if (!options_has(options, FLAG_TIME))
        request->times.items[0] = film->range.from;
    drawn = drawn && draw_frames(&renderer, out, error);
    scene_base_free(base);
    molang_scope_free(&film->scope);
    pose_free(film->pose);
    free(sides);
    return drawn;
}

static bool render_file(const Options *options, Request *request, Buffer *out, Error *error)
{
    Session session;
    if (!cli_open(&session, options->operands.items[0], options, error))
        return false;
    const bool drawn = draw(&session, options, request, out, error);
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
    .flags = FLAG(CLIP) | FLAG(TIME) | FLAG(VIEW) | FLAG(SIZE) | FLAG(STYLE) | FLAG(BLOCK_GLYPHS) |
             FLAG(TEXTURE) | FLAG(FLAT) | FLAG(PLAY) | FLAG(OUTPUT) | FLAG(BASE) |
             RENDER_SCENE_FLAGS | PLAYING_FLAGS,
    .least_operands = 1,
    .most_operands = 1,
    .run = render,
};
