/* Turns the raster into a picture of half-block characters, whose foreground and background colours
 * make two pixels of each cell. */
#include "picture.h"
#include "raster.h"
#include "styles.h"

#include <math.h>

enum { UPPER_HALF_BLOCK = 0x2580, LOWER_HALF_BLOCK = 0x2584, SAMPLES_A_SIDE = 3 };

/* Returns the colour of half a cell; `y` counts halves. A texel is often smaller than that, so this
 * averages 3x3 samples. It is transparent if less than a third of them show a cube. */
static Colour half_cell_colour(const Raster *raster, int x, int y)
{
    int red = 0;
    int green = 0;
    int blue = 0;
    int covered = 0;
    for (int down = 0; down < SAMPLES_A_SIDE; down++) {
        for (int across = 0; across < SAMPLES_A_SIDE; across++) {
            const Colour colour =
                raster_sample(raster, x * SAMPLES_A_SIDE + across, y * SAMPLES_A_SIDE + down)
                    ->colour;
            if (!colour.alpha)
                continue;
            red += colour.red;
            green += colour.green;
            blue += colour.blue;
            covered++;
        }
    }
    if (covered < SAMPLES_A_SIDE)
        return (Colour){0};
    return (Colour){(uint8_t)(red / covered), (uint8_t)(green / covered), (uint8_t)(blue / covered),
                    OPAQUE};
}

/* Only a cell's background can be left transparent, so the block goes on a half that is opaque. */
static PictureCell block_cell(Colour upper, Colour lower)
{
    if (upper.alpha)
        return (PictureCell){UPPER_HALF_BLOCK, INK_CENTRE, .fore = upper, .back = lower};
    if (lower.alpha)
        return (PictureCell){LOWER_HALF_BLOCK, INK_CENTRE, .fore = lower, .back = upper};
    return (PictureCell){0};
}

Picture render_blocks(const Pose *pose, const Camera *camera, const Paint *paint)
{
    Raster raster =
        raster_draw(pose, camera, paint, (Grain){SAMPLES_A_SIDE, 2 * SAMPLES_A_SIDE, 1, 2});
    Picture picture = picture_create(camera);
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            const Colour upper = half_cell_colour(&raster, x, 2 * y);
            const Colour lower = half_cell_colour(&raster, x, 2 * y + 1);
            picture.cells[y * picture.width + x] = block_cell(upper, lower);
        }
    }
    picture_add_marks(&picture, &raster, PICTURE_BLOCKS);
    raster_free(&raster);
    return picture;
}
