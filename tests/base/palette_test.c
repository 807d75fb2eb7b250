/* Choosing a palette for an image. */
#include "keybone/base/palette.h"
#include "support/test.h"

/* Red grows to the right and green downward, by `step` for each pixel. */
static Image gradient(int side, int step)
{
    const Image image = {side, side,
                         arena_alloc(test_arena(), (size_t)side * (size_t)side, sizeof(Colour))};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            image.pixels[y * side + x] =
                (Colour){(uint8_t)(x * step), (uint8_t)(y * step), 7, OPAQUE};
    return image;
}

static int largest_error(const Image *image, const IndexedImage *indexed)
{
    int largest = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        const Colour a = image->pixels[i];
        const Colour b = indexed->colours[indexed->indices[i]];
        const int error = abs(a.red - b.red) + abs(a.green - b.green) + abs(a.blue - b.blue) +
                          abs(a.alpha - b.alpha);
        if (error > largest)
            largest = error;
    }
    return largest;
}

TEST(colours_that_fit_are_kept_exactly)
{
    const Image image = gradient(15, 1);
    image.pixels[0] = (Colour){0};
    image.pixels[1].alpha = 90;
    IndexedImage indexed = indexed_from_image(&image, PALETTE_LIMIT);
    expect(indexed.is_exact);
    expect_equal(indexed.colour_count, 15 * 15);
    expect_equal(indexed.indices[0], PALETTE_TRANSPARENT);
    expect_equal(largest_error(&image, &indexed), 0);
    indexed_free(&indexed);
}

/* 64 colours cut the square of red and green into 8 by 8 squares of 32 levels, so each of the two
 * channels is off by 16 at most. The larger image has more colours than are counted one by one. */
TEST(too_many_colours_are_shared_out_evenly)
{
    static const int sides[] = {64, 256};
    EACH_ROW (i, sides) {
        const Image image = gradient(sides[i], 256 / sides[i]);
        IndexedImage indexed = indexed_from_image(&image, 1 + 64);
        expect(!indexed.is_exact);
        expect_equal(indexed.colour_count, 1 + 64);
        expect(largest_error(&image, &indexed) <= 2 * 16);
        indexed_free(&indexed);
    }
}

TEST(a_part_has_only_its_own_colours)
{
    const Image image = gradient(8, 10);
    IndexedImage whole = indexed_from_image(&image, PALETTE_LIMIT);
    IndexedImage part = indexed_part(&whole, (Rectangle){5, 2, 3, 2});
    expect_equal(part.colour_count, 1 + 3 * 2);
    expect_equal(part.colours[part.indices[5]].red, 70);
    expect_equal(part.colours[part.indices[5]].green, 30);
    indexed_free(&part);
    indexed_free(&whole);
}

TEST(an_empty_image_has_only_the_transparent_colour)
{
    IndexedImage indexed = indexed_from_image(&(Image){1, 1, &(Colour){0}}, 2);
    expect_equal(indexed.colour_count, 1);
    expect_equal(indexed.indices[0], PALETTE_TRANSPARENT);
    indexed_free(&indexed);
}
