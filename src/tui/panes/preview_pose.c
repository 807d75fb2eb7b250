/* Keeps the preview's pose. Making a pose is slow for a large rig, so it is made again only when
 * the rig changes, and each frame just moves its bones. */
#include "../playback.h"
#include "../rows.h"
#include "preview_parts.h"

#include "keybone/base/clock.h"

#include <stdlib.h>

enum { SPIN_DEGREES_PER_SECOND = 120 };

void preview_drop_pose(Preview *preview)
{
    pose_free(preview->pose);
    free(preview->sides);
    preview->pose = NULL;
    preview->sides = NULL;
    preview_reframe(preview);
}

bool preview_silences(const Preview *preview, const char *bone)
{
    if (bones_have(&preview->muted, bone))
        return true;
    return preview->soloed.count > 0 && !bones_have(&preview->soloed, bone);
}

static View first_view(const Shot *shot)
{
    const Rig *rig = pose_rig(shot->preview->pose);
    Solids *solids = solids_find(rig, rig->cube_count > MANY_CUBES ? shot_texture(shot) : NULL);
    MolangScope scope = playback_scope_in(shot->editor, shot->document);
    const View view = view_suiting(solids, shot->preview->pose, shot->clip, &scope);
    solids_free(solids);
    molang_scope_free(&scope);
    /* On the stage the entity walks, and a walk reads best from the side. */
    return shot->frame && view != VIEW_TOP ? VIEW_LEFT : view;
}

static bool pose_is_current(const Shot *shot, const Rig *rig, unsigned rig_version)
{
    const Preview *preview = shot->preview;
    if (!preview->pose)
        return false;
    if (shot->frame)
        return preview->staged_rig == rig;
    return !preview->staged_rig && preview->document == shot->document &&
           preview->rig_version == rig_version;
}

static void remake_pose(const Shot *shot, const Rig *rig, unsigned rig_version)
{
    Preview *preview = shot->preview;
    preview_drop_pose(preview);
    preview->pose = pose_create(rig);
    preview->sides = render_find_sides(rig);
    preview->document = shot->document;
    preview->rig_version = rig_version;
    preview->staged_rig = shot->frame ? rig : NULL;
    pose_set_base(preview->pose, shot->base);
    if (!preview->view_chosen)
        preview->view = first_view(shot);
}

static void turn_pose(const Shot *shot)
{
    const Preview *preview = shot->preview;
    double yaw = 0;
    double pitch = 0;
    if (preview->orbiting) {
        yaw = preview->yaw;
        pitch = preview->pitch;
    }
    if (shot->frame)
        yaw += shot->frame->entity.body_yaw;
    pose_set_turn(preview->pose, yaw, pitch);
}

/* An entity whose scale is 0 would vanish, so it is drawn unscaled. */
static Vec3 drawn_scale(const StageFrame *frame)
{
    if (!frame || stage_frame_is_collapsed(frame))
        return (Vec3){{1, 1, 1}};
    return stage_frame_total_scale(frame);
}

void preview_mark_bones(const Preview *preview, Pose *pose)
{
    const Rig *rig = pose_rig(pose);
    for (size_t i = 0; i < rig->bone_count; i++) {
        pose_set_muted(pose, i, preview_silences(preview, rig->bones[i].name));
        pose_set_hidden(pose, i, preview_hides(preview, rig, i));
    }
}

void shot_prepare_pose(const Shot *shot, const Rig *rig)
{
    const Preview *preview = shot->preview;
    const unsigned rig_version = document_rig_version(shot->document, shot->clip_name);
    if (!pose_is_current(shot, rig, rig_version))
        remake_pose(shot, rig, rig_version);
    turn_pose(shot);
    pose_set_lift(preview->pose, 0);
    pose_set_scale(preview->pose, drawn_scale(shot->frame));
    preview_mark_bones(preview, preview->pose);
    pose_set_base(preview->pose, shot->base);
}

void shot_pose_at(Shot *shot, double time)
{
    const Preview *preview = shot->preview;
    const StageFrame *frame = shot->frame;
    const Clip *clip = shot->clip;
    Vec3 spin = {{0}};
    if (preview_is_spinning(preview)) {
        const double seconds = clock_now() - preview->spin_start;
        spin.axis[preview->spin_axis] = seconds * SPIN_DEGREES_PER_SECOND;
        clip = NULL; /* the other bones rest, so that the pivot is easy to judge */
    }
    pose_set_spin(preview->pose, shot->selected, spin);
    if (frame)
        pose_hold(preview->pose, frame->bones, frame->bone_count, frame->target);
    else
        pose_play(preview->pose, clip, time, &shot->scope);
}
