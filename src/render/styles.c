/* Chooses the function that draws a picture. The styles do not know of each other. */
#include "styles.h"

#include "keybone/render/framing.h"

#include <math.h>

/* A rig is crowded if it has more than a few cubes, and most have no face of this many cells. */
static const double CROWDED_CELLS = 12;
enum { FEW_CUBES = 16 };

static double largest_face_area(const Cube *cube)
{
    const double *size = cube->size.axis;
    return fmax(fabs(size[0] * size[1]), fmax(fabs(size[1] * size[2]), fabs(size[0] * size[2])));
}

/* This goes by the cubes' sizes and not by the pose, so that the look is the same all through a
 * clip. */
bool render_is_crowded(const Rig *rig, const Camera *camera)
{
    const double cells_a_square_pixel = (double)(camera->x_scale * camera->y_scale);
    size_t small = 0;
    size_t count = 0;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const RigBone *bone = &rig->bones[i];
        if (bone->never_render || bone->prop != PROP_NONE)
            continue;
        count += bone->cube_count;
        for (size_t j = 0; j < bone->cube_count; j++)
            if (largest_face_area(&bone->cubes[j]) * cells_a_square_pixel < CROWDED_CELLS)
                small++;
    }
    /* So many cubes overlap at any size, and much of such a rig's shape is cut out of sheets by its
     * texture, which outlines ignore. */
    if (count > MANY_CUBES)
        return true;
    return count > FEW_CUBES && small * 2 > count;
}

/* A built-in player keeps its outline, in which face.c draws a face that shows at any size and in
 * profile. */
static bool has_drawn_face(const Rig *rig)
{
    for (size_t i = 0; i < rig->bone_count; i++)
        if (rig->bones[i].has_face)
            return true;
    return false;
}

static Picture render_characters(const Pose *pose, const Camera *camera, const Paint *paint)
{
    const Rig *rig = pose_rig(pose);
    const bool shows_texture = paint->texture && paint->faint_fill && !has_drawn_face(rig);
    if (shows_texture || render_is_crowded(rig, camera))
        return render_traced(pose, camera, paint);
    Paint untextured = *paint;
    untextured.texture = NULL;
    return render_sketch(pose, camera, &untextured);
}

Picture render_picture(PictureStyle style, const Pose *pose, const Camera *camera,
                       const Paint *paint)
{
    /* A rig with no cubes has only its pivots to show, and only the ASCII style marks those. */
    if (style == PICTURE_ASCII || pose_rig(pose)->cube_count == 0)
        return render_characters(pose, camera, paint);
    if (style == PICTURE_BRAILLE)
        return render_braille(pose, camera, paint);
    return render_blocks(pose, camera, paint);
}
