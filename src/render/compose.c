/* Makes the raster that a Paint describes: draws the cubes, colours them, and adds each mark. */
#include "marks.h"
#include "picture.h"

/* The colours of cubes that have no texture. */
static const Colour FLAT_COLOURS[INK_COUNT] = {[INK_CENTRE] = {200, 195, 185, OPAQUE},
                                               [INK_LEFT] = {90, 185, 215, OPAQUE},
                                               [INK_RIGHT] = {110, 200, 110, OPAQUE}};
/* The share of a face's colour that the darkest shade keeps. */
static const float AMBIENT = 0.45F;
/* The share that full light adds to that. The brightest faces are lighter than their texture. */
static const float DIFFUSE = 0.75F;

static uint8_t lit_channel(uint8_t channel, float light)
{
    return (uint8_t)lesser((float)channel * light + 0.5F, UINT8_MAX);
}

static Colour colour_of(const Raster *raster, const Sample *sample)
{
    const Paint *paint = raster->paint;
    const size_t bone = raster_bone(raster, sample);
    Colour own = sample->texel;
    if (!own.alpha)
        own = FLAT_COLOURS[ink_of_side(paint->sides[bone])];
    float light = paint->unshaded ? 1 : AMBIENT + DIFFUSE * sample->light;
    if (raster->focus[bone] == FOCUS_DIMMED)
        light *= 0.6F;
    return (Colour){lit_channel(own.red, light), lit_channel(own.green, light),
                    lit_channel(own.blue, light), OPAQUE};
}

Raster raster_draw(const Pose *pose, const Camera *camera, const Paint *paint, Grain grain)
{
    Raster raster = raster_draw_cubes(pose, camera, paint->texture, grain, NULL);
    raster.paint = paint;
    raster.focus = focus_find(pose, paint->selected);
    for (int i = 0; i < raster.width * raster.height; i++)
        if (raster.samples[i].depth < HUGE_VALF)
            raster.samples[i].colour = colour_of(&raster, &raster.samples[i]);
    const Drawing drawing = {.raster = &raster,
                             .pose = pose,
                             .camera = camera,
                             .paint = paint,
                             .grain = grain,
                             .width = camera->width * grain.x_dots,
                             .height = camera->height * grain.y_dots};
    if (paint->ground)
        mark_ground(&drawing);
    mark_pivots(&drawing);
    return raster;
}

Image render_image(const Pose *pose, const Camera *camera, const Paint *paint)
{
    Raster raster = raster_draw(pose, camera, paint, (Grain){1, 1, 1, 1});
    const size_t count = (size_t)raster.width * (size_t)raster.height;
    Image image = {raster.width, raster.height, mem_resize(NULL, count, sizeof(Colour))};
    for (size_t i = 0; i < count; i++)
        image.pixels[i] = raster.samples[i].colour;
    raster_free(&raster);
    return image;
}
