/* Chooses the function that draws a picture. The styles do not know of each other. */
#include "styles.h"

static Picture render_characters(const Pose *pose, const Camera *camera, const Paint *paint)
{
    if (render_is_crowded(pose_rig(pose), camera))
        return render_crowded(pose, camera, paint);
    /* Outlines follow whole cubes, so a texture's holes would only tear their fills. */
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
