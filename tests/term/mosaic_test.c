/* A canvas's image goes out as tiles, which must add up to it again. */
#include "../../src/term/mosaic.h"
#include "support/graphics.h"

#if defined HAVE_STB && defined HAVE_PNG && defined HAVE_SIXEL

enum { COLUMNS = 30, ROWS = 12, LEFT = 9, TOP = 2, WIDTH = 20, HEIGHT = 8 };
static const ImageSize CELL = {7, 13};
static const PixelProtocol PROTOCOLS[] = {PIXELS_KITTY, PIXELS_SIXEL};

/* Levels that are multiples of 51 are whole percentages, so sixel keeps them exactly. */
static Colour colour_at(int x, int y)
{
    if ((x / 5 + y / 3) % 7 == 0)
        return (Colour){0};
    return (Colour){(uint8_t)(x * y % 6 * 51), (uint8_t)(x / 4 % 6 * 51), 102, OPAQUE};
}

/* A word is written over the image. */
static Canvas canvas_with_image(PixelProtocol protocol)
{
    Canvas canvas = {0};
    const Area screen = canvas_begin(&canvas, COLUMNS, ROWS);
    Image image = {WIDTH * CELL.width, HEIGHT * CELL.height, NULL};
    image.pixels = mem_alloc((size_t)image.width * (size_t)image.height, sizeof(Colour));
    for (int i = 0; i < image.width * image.height; i++)
        image.pixels[i] = colour_at(i % image.width, i / image.width);
    area_place_image(area_part(screen, LEFT, TOP, WIDTH, HEIGHT), image, protocol, false);
    area_text(screen, 12, 5, CANVAS_PLAIN, "a word");
    return canvas;
}

static void expect_image_around_word(const char *bytes, Colour background)
{
    const Image screen = lay_out_images(read_sent_images(bytes), CELL, COLUMNS, ROWS);
    size_t wrong = 0;
    for (int i = 0; i < screen.width * screen.height; i++) {
        const int x = i % screen.width;
        const int y = i / screen.width;
        const int column = x / CELL.width;
        const int row = y / CELL.height;
        const bool in_area =
            column >= LEFT && column < LEFT + WIDTH && row >= TOP && row < TOP + HEIGHT;
        const bool in_word = row == 5 && column >= 12 && column < 18;
        Colour wanted = {0};
        if (in_area && !in_word) {
            const Colour colour = colour_at(x - LEFT * CELL.width, y - TOP * CELL.height);
            wanted = colour.alpha ? colour : background;
        }
        wrong += memcmp(&screen.pixels[i], &wanted, sizeof wanted) != 0;
    }
    expect_equal(wrong, 0);
}

TEST(small_pieces_add_up_to_the_image_and_leave_text_alone)
{
    enum { ROOM = 700 };
    EACH_ROW (i, PROTOCOLS) {
        Canvas canvas = canvas_with_image(PROTOCOLS[i]);
        Mosaic mosaic = mosaic_create(&canvas, PALETTE_LIMIT, (Colour){0}, 1);
        Buffer bytes = {0};
        while (mosaic.sent < mosaic.tiles.count) {
            const size_t before = bytes.length;
            mosaic_add_tiles(&mosaic, &canvas, ROOM, &bytes);
            require(bytes.length > before, "nothing was added");
            expect(bytes.length - before <= ROOM);
        }
        expect(bytes.length > ROOM);
        expect_image_around_word(bytes.data, (Colour){0});
        mosaic_add_removal(&mosaic, &bytes);
        if (PROTOCOLS[i] == PIXELS_KITTY)
            expect_equal(count_undeleted(read_sent_images(bytes.data)), 0);
        buffer_free(&bytes);
        mosaic_free(&mosaic);
        canvas_free(&canvas);
    }
}

TEST(sixel_paints_a_known_background_in_place_of_erasing)
{
    static const Colour backgrounds[] = {{0, 0, 0, OPAQUE}, {255, 255, 204, OPAQUE}};
    EACH_ROW (i, backgrounds) {
        Canvas canvas = canvas_with_image(PIXELS_SIXEL);
        Mosaic mosaic = mosaic_create(&canvas, PALETTE_LIMIT, backgrounds[i], 1);
        Buffer bytes = {0};
        mosaic_add_tiles(&mosaic, &canvas, SIZE_MAX, &bytes);
        expect_image_around_word(bytes.data, backgrounds[i]);
        expect_lacks(bytes.data, "X\033[");
        buffer_free(&bytes);
        mosaic_free(&mosaic);
        canvas_free(&canvas);
    }
}

TEST(the_fingerprint_follows_only_what_shows_of_the_image)
{
    Canvas canvas = canvas_with_image(PIXELS_KITTY);
    const Area screen = {&canvas, 0, 0, COLUMNS, ROWS};
    const uint64_t first = mosaic_fingerprint(&canvas);
    area_text(screen, 0, 5, CANVAS_PLAIN, "beside");
    expect(mosaic_fingerprint(&canvas) == first);
    canvas.images.items[0].image.pixels[8].red++;
    const uint64_t second = mosaic_fingerprint(&canvas);
    expect(second != first);
    area_text(screen, LEFT, TOP, CANVAS_PLAIN, " ");
    expect(mosaic_fingerprint(&canvas) != second);
    area_fill(screen, ' ', CANVAS_PLAIN);
    expect(mosaic_fingerprint(&canvas) == 0);
    canvas_free(&canvas);
}

#endif

TEST(a_protocol_that_is_not_built_names_its_library)
{
    Error error;
    if (!graphics_check_built(PIXELS_KITTY, &error))
        expect_contains(error.message, "libpng-dev");
    if (!graphics_check_built(PIXELS_SIXEL, &error))
        expect_contains(error.message, "libsixel-dev");
    expect(graphics_check_built(PIXELS_NONE, &error));
}
