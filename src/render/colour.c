/* The raster in colour: as an image, and as cells that are two pixels high. */
#include "raster.h"

#include <math.h>

/* Without a texture. */
static const Colour FLAT_COLOURS[] = {[INK_CENTRE] = {200, 195, 185, OPAQUE},
                                      [INK_LEFT] = {90, 185, 215, OPAQUE},
                                      [INK_RIGHT] = {110, 200, 110, OPAQUE},
                                      [INK_SELECTED] = {255, 215, 0, OPAQUE}};
/* The share of a face's colour that the darkest shade keeps. */
static const float AMBIENT = 0.45F;
/* How far a texture is tinted on the selected bone. */
static const float HIGHLIGHT = 0.35F;

enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, SAMPLES_A_SIDE = 3 };

static uint8_t blend(uint8_t level, uint8_t toward, float share, float light)
{
    return (uint8_t)(lesser(((float)level + (float)(toward - level) * share) * light + 0.5F, 255));
}

static Colour colour_of(const Raster *raster, const Sample *sample, const Paint *paint)
{
    const size_t bone = raster->cubes.items[sample->cube].bone;
    const Colour flat = FLAT_COLOURS[ink_of_bone(paint->sides, paint->selected, bone)];
    const Colour texel = sample->texel;
    const float share = !texel.alpha ? 1 : bone == paint->selected ? HIGHLIGHT : 0;
    const float light = paint->unshaded ? 1 : AMBIENT + 0.75F * sample->light;
    return (Colour){blend(texel.red, flat.red, share, light),
                    blend(texel.green, flat.green, share, light),
                    blend(texel.blue, flat.blue, share, light), OPAQUE};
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

/* A texel is often smaller than half a cell, so several samples are averaged. */
static Colour half_cell(const Raster *raster, int x, int y, const Paint *paint)
{
    enum { SAMPLES = SAMPLES_A_SIDE * SAMPLES_A_SIDE };
    int sums[3] = {0};
    int covered = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const Sample *sample = raster_at(raster, x * SAMPLES_A_SIDE + i % SAMPLES_A_SIDE,
                                         y * SAMPLES_A_SIDE + i / SAMPLES_A_SIDE);
        const Colour colour = sample ? colour_of(raster, sample, paint) : (Colour){0};
        sums[0] += colour.red;
        sums[1] += colour.green;
        sums[2] += colour.blue;
        covered += sample ? 1 : 0;
    }
    if (covered < SAMPLES_A_SIDE)
        return (Colour){0};
    return (Colour){(uint8_t)(sums[0] / covered), (uint8_t)(sums[1] / covered),
                    (uint8_t)(sums[2] / covered), OPAQUE};
}

Picture render_blocks(const Pose *pose, const Camera *camera, const Paint *paint)
{
    Raster raster = raster_draw(pose, camera, paint->texture, SAMPLES_A_SIDE, 2 * SAMPLES_A_SIDE);
    Picture picture = picture_create(camera);
    for (int i = 0; i < picture.width * picture.height; i++) {
        const Colour upper = half_cell(&raster, i % picture.width, i / picture.width * 2, paint);
        const Colour lower =
            half_cell(&raster, i % picture.width, i / picture.width * 2 + 1, paint);
        if (upper.alpha)
            picture.cells[i] = (PictureCell){UPPER_HALF, INK_CENTRE, upper, lower};
        else if (lower.alpha)
            picture.cells[i] = (PictureCell){LOWER_HALF, INK_CENTRE, lower, upper};
    }
    raster_free(&raster);
    return picture;
}
