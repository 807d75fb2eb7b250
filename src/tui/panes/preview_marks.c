/* Gathers what the picture shows besides the figure: the selection, the ground, the onion skins and
 * the trail. The renderer draws them, in whatever style. */
#include "../playback.h"
#include "../rows.h"
#include "../styles.h"
#include "preview_cells.h"
#include "preview_parts.h"

#include "keybone/base/number.h"
#include "keybone/term/terminal.h"

#include <math.h>

/* The skins are the poses at the keys before and after the playhead. */
static void add_onion(Shot *shot, Marks *marks, Paint *paint)
{
    KeyTimes key_times = cursor_key_times(shot->editor);
    for (OnionSkin skin = 0; skin < ONION_COUNT; skin++) {
        const double time = key_times_neighbour(&key_times, shot->time, skin == ONION_LATER);
        if (isnan(time))
            continue;
        shot_pose_at(shot, time);
        marks->onion[skin] = pose_copy(shot->preview->pose);
        paint->onion[skin] = marks->onion[skin];
    }
    ARRAY_FREE(key_times);
}

/* Returns the bone itself if it has cubes, and else its first descendant that has, or NOT_FOUND. */
static size_t first_with_cubes(const Rig *rig, size_t bone)
{
    for (size_t i = bone; i < rig->bone_count; i++)
        if (rig->bones[i].cube_count > 0 &&
            rig_bone_is_within(&rig->bones[i], rig, &rig->bones[bone]))
            return i;
    return NOT_FOUND;
}

/* A bone's far end is its pivot mirrored through the middle of its first cube. For an arm that
 * pivots at the shoulder, that is the hand. */
static Point tip_of(const Pose *pose, size_t bone)
{
    const size_t with_cubes = first_with_cubes(pose_rig(pose), bone);
    if (with_cubes == NOT_FOUND)
        return pose_pivot(pose, bone);
    const Point pivot = pose_pivot(pose, with_cubes);
    Point corners[CORNER_COUNT];
    pose_cube(pose, with_cubes, 0, corners);
    const Point corner = corners[0];
    const Point opposite = corners[CORNER_COUNT - 1];
    Point tip = {{0}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        tip.axis[axis] = corner.axis[axis] + opposite.axis[axis] - pivot.axis[axis];
    return tip;
}

static void add_trail(Shot *shot, Marks *marks, Paint *paint)
{
    for (size_t i = 0; i < TRAIL_POINTS; i++) {
        shot_pose_at(shot, clip_span(shot->clip) * (double)i / (TRAIL_POINTS - 1));
        marks->trail[i] = tip_of(shot->preview->pose, shot->selected);
    }
    paint->trail = marks->trail;
    paint->trail_count = TRAIL_POINTS;
}

static Travel travel_of(const StageFrame *frame)
{
    return (Travel){.east = frame->entity.position.axis[0] * PIXELS_PER_BLOCK,
                    .south = frame->entity.position.axis[2] * PIXELS_PER_BLOCK,
                    .heading = frame->entity.body_yaw,
                    .in_water = frame->controls.water};
}

Background preview_background(const Preview *preview)
{
    if (preview->background != BACKGROUND_UNKNOWN)
        return preview->background;
    /* Most terminals that do not say are dark. */
    return background_of_colour(terminal_background());
}

Paint shot_paint(Shot *shot, Marks *marks)
{
    const Preview *preview = shot->preview;
    Paint paint = {.sides = preview->sides,
                   .selected = shot->selected,
                   .background = preview_background(preview),
                   .ground = true,
                   .axes = true,
                   .pivots = preview->pivots};
    const bool is_open_clip = shot->clip && shot->clip == session_clip(shot->editor->session);
    if (preview->onion && is_open_clip && !shot->editor->playback->on)
        add_onion(shot, marks, &paint);
    if (preview->trail && is_open_clip && shot->selected != NOT_FOUND)
        add_trail(shot, marks, &paint);
    if (shot->frame) {
        marks->travel = travel_of(shot->frame);
        paint.travel = &marks->travel;
    }
    shot_pose_at(shot, shot->time);
    return paint;
}

void marks_free(Marks *marks)
{
    for (OnionSkin skin = 0; skin < ONION_COUNT; skin++)
        pose_free(marks->onion[skin]);
}

void marks_draw_size(Area area, const Camera *camera, const Pose *pose)
{
    Bounds box = {0};
    bounds_add_pose(&box, camera->view, pose);
    if (box.filled)
        area_printf(area, 0, 0, STYLE_AXIS_Y, "%s x %s px ",
                    number_fixed((double)(box.right - box.left), 1).text,
                    number_fixed((double)(box.top - box.bottom), 1).text);
}

/* The choices are in the order of Background. */
bool preview_do_background(const Call *call)
{
    const size_t choice = call_choice(call, 0, BACKGROUNDS);
    if (choice == NOT_FOUND)
        return false;
    preview_of(call->host)->background = (Background)choice;
    return true;
}
