/* Makes the raster that a Paint describes: draws the cubes, colours them, and adds each mark. */
#include "marks.h"

#include <stdlib.h>

/* These are the marks that go by the figure's shape. A plain image has none, and is spared the cost
 * of finding it. */
static void mark_silhouettes(Drawing *drawing)
{
    const Paint *paint = drawing->paint;
    const bool has_onion = paint->onion[ONION_EARLIER] || paint->onion[ONION_LATER];
    if (paint->background == BACKGROUND_UNKNOWN && paint->selected == NOT_FOUND && !has_onion &&
        paint->trail_count == 0)
        return;
    drawing->cover = cover_find(drawing->raster);
    if (paint->background != BACKGROUND_UNKNOWN)
        mark_rim(drawing);
    if (paint->selected != NOT_FOUND)
        mark_selection(drawing);
    for (OnionSkin skin = 0; skin < ONION_COUNT; skin++)
        if (paint->onion[skin])
            mark_onion_skin(drawing, skin);
    mark_trail(drawing);
    free(drawing->cover);
    drawing->cover = NULL;
}

Raster raster_draw(const Pose *pose, const Camera *camera, const Paint *paint, Grain grain)
{
    Raster raster =
        raster_draw_cubes(pose, camera, paint->texture, grain, focus_find(pose, paint->selected));
    raster.paint = paint;
    /* An image for a file has no ground, and shows only what the game would. */
    if (paint->ground)
        raster_add_edge_on_cubes(&raster);
    tone_cubes(&raster);
    Drawing drawing = {.raster = &raster,
                       .pose = pose,
                       .camera = camera,
                       .paint = paint,
                       .grain = grain,
                       .width = camera->width * grain.x_dots,
                       .height = camera->height * grain.y_dots};
    mark_silhouettes(&drawing);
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
