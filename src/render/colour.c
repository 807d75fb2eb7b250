/* Turns the raster into colours: an image with a sample for each pixel, or a picture of half-block
 * characters, whose foreground and background colours make two pixels of each cell. */
#include "picture.h"
#include "raster.h"
#include "styles.h"

#include <math.h>

/* The colours of cubes that have no texture. */
static const Colour FLAT_COLOURS[] = {[INK_CENTRE] = {200, 195, 185, OPAQUE},
                                      [INK_LEFT] = {90, 185, 215, OPAQUE},
                                      [INK_RIGHT] = {110, 200, 110, OPAQUE},
                                      [INK_SELECTED] = {255, 215, 0, OPAQUE}};
/* The share of a face's colour that the darkest shade keeps. */
static const float AMBIENT = 0.45F;
/* The share that full light adds to that. The brightest faces are lighter than their texture. */
static const float DIFFUSE = 0.75F;
/* The share of the selection's colour that is mixed into the selected bone's texture. */
static const float HIGHLIGHT = 0.35F;

enum { UPPER_HALF_BLOCK = 0x2580, LOWER_HALF_BLOCK = 0x2584, SAMPLES_A_SIDE = 3 };

/* Mixes a share of the flat colour into one channel of a texel, and lights the result. */
static uint8_t mix_channel(uint8_t texel, uint8_t flat, float flat_share, float light)
{
    const float mixed = (float)texel + (float)(flat - texel) * flat_share;
    return (uint8_t)lesser(mixed * light + 0.5F, UINT8_MAX);
}

static Colour colour_of(const Raster *raster, const Sample *sample, const Paint *paint)
{
    const size_t bone = raster_bone(raster, sample);
    const Colour flat = FLAT_COLOURS[ink_of_bone(paint->sides, paint->selected, bone)];
    const Colour texel = sample->texel;
    float flat_share = 0;
    if (!texel.alpha)
        flat_share = 1;
    else if (bone == paint->selected)
        flat_share = HIGHLIGHT;
    const float light = paint->unshaded ? 1 : AMBIENT + DIFFUSE * sample->light;
    return (Colour){mix_channel(texel.red, flat.red, flat_share, light),
                    mix_channel(texel.green, flat.green, flat_share, light),
                    mix_channel(texel.blue, flat.blue, flat_share, light), OPAQUE};
}

Image render_image(const Pose *pose, const Camera *camera, const Paint *paint)
{
    Raster raster = raster_draw(pose, camera, paint->texture, 1, 1);
    Image image = {raster.width, raster.height,
                   mem_alloc((size_t)raster.width * (size_t)raster.height, sizeof(Colour))};
    for (int i = 0; i < raster.width * raster.height; i++)
        if (raster.samples[i].depth < HUGE_VALF)
            image.pixels[i] = colour_of(&raster, &raster.samples[i], paint);
    raster_free(&raster);
    return image;
}

/* Returns the colour of half a cell; `y` counts halves. A texel is often smaller than that, so this
 * averages 3x3 samples. It is transparent if less than a third of them show a cube. */
static Colour half_cell_colour(const Raster *raster, int x, int y, const Paint *paint)
{
    int red = 0;
    int green = 0;
    int blue = 0;
    int covered = 0;
    for (int down = 0; down < SAMPLES_A_SIDE; down++) {
        for (int across = 0; across < SAMPLES_A_SIDE; across++) {
            const Sample *sample =
                raster_at(raster, x * SAMPLES_A_SIDE + across, y * SAMPLES_A_SIDE + down);
            if (!sample)
                continue;
            const Colour colour = colour_of(raster, sample, paint);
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
    Raster raster = raster_draw(pose, camera, paint->texture, SAMPLES_A_SIDE, 2 * SAMPLES_A_SIDE);
    Picture picture = picture_create(camera);
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            const Colour upper = half_cell_colour(&raster, x, 2 * y, paint);
            const Colour lower = half_cell_colour(&raster, x, 2 * y + 1, paint);
            picture.cells[y * picture.width + x] = block_cell(upper, lower);
        }
    }
    raster_free(&raster);
    return picture;
}
