/* Chooses the function that draws a picture. The styles do not know of each other. */
#include "styles.h"

/* Plain text from `render` keeps to the bare outline. So does a built-in player, whose face is
 * drawn by face.c so that it shows at any size and in profile. */
static bool outline_shows_texture(const Rig *rig, const Paint *paint)
{
    for (size_t i = 0; i < rig->bone_count; i++)
        if (rig->bones[i].has_face)
            return false;
    return paint->faint_fill || paint->coloured_lines;
}

static Picture render_characters(const Pose *pose, const Camera *camera, const Paint *paint)
{
    if (render_is_crowded(pose_rig(pose), camera))
        return render_crowded(pose, camera, paint);
    if (outline_shows_texture(pose_rig(pose), paint))
        return render_sketch(pose, camera, paint);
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
