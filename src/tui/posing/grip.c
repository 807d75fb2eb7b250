/* Works out which way a bone points and which limb it belongs to. A rig says neither, so the first
 * comes from the bone's cubes, and the second from the sides of the bones around it. */
#include "grip.h"

#include "../cursor.h"
#include "../panes/preview.h"
#include "posing.h"

#include "keybone/base/number.h"
#include "keybone/rig/feet.h"

#include <float.h>

/* A thigh and a shin, or an arm and a forearm. */
enum { LIMB_BONES = 2 };
enum { PLACE_DECIMALS = 4, AXIS_DECIMALS = 6, ANGLE_DECIMALS = 3 };

/* A bone whose middle is this near to one of its own axes, as a cosine, points along that axis. The
 * player's arm hangs straight down, though its pivot is a pixel off its middle. */
static const float ALONG_AXIS = 0.9F;
/* A pivot this near to the middle, as a share of the bone's size, gives no direction. */
static const float CENTRED = 0.1F;
/* Directions that differ by less than this many degrees are the same. */
static const double SAME_DIRECTION = 0.05;
/* In pixels. Equal bones must stay equal in every pose, whatever the rounding. */
static const float SAME_LENGTH = 0.01F;
/* In pixels, for a bone that has no cubes to measure. */
static const float BARE_LENGTH = 4;

static vec3s vector_of(Point point)
{
    return (vec3s){{point.axis[0], point.axis[1], point.axis[2]}};
}

static vec3s rotated(Rotation rotation, vec3s vector)
{
    const Vec3 result =
        rotation_apply(rotation, (Vec3){{(double)vector.x, (double)vector.y, (double)vector.z}});
    return (vec3s){{(float)result.axis[0], (float)result.axis[1], (float)result.axis[2]}};
}

/* A box along a bone's own axes, with its pivot as the origin. It is empty if low > high. */
typedef struct {
    vec3s low, high;
} Box;

static void add_cubes(Box *box, const Pose *pose, size_t bone, size_t owner)
{
    const Rotation into_bone = rotation_inverse(pose_rotation(pose, bone));
    const vec3s pivot = vector_of(pose_pivot(pose, bone));
    for (size_t cube = 0; cube < pose_rig(pose)->bones[owner].cube_count; cube++) {
        Point corners[CORNER_COUNT];
        pose_cube(pose, owner, cube, corners);
        for (size_t k = 0; k < CORNER_COUNT; k++) {
            const vec3s corner = rotated(into_bone, glms_vec3_sub(vector_of(corners[k]), pivot));
            box->low = glms_vec3_minv(box->low, corner);
            box->high = glms_vec3_maxv(box->high, corner);
        }
    }
}

/* A bone with no cubes of its own is measured by those that it carries. */
static Box measure(const Pose *pose, size_t bone)
{
    const Rig *rig = pose_rig(pose);
    Box box = {glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)};
    add_cubes(&box, pose, bone, bone);
    if (rig->bones[bone].cube_count > 0)
        return box;
    const size_t end = rig_subtree_end(rig, bone);
    for (size_t i = bone + 1; i < end; i++)
        if (pose_shows_bone(pose, i))
            add_cubes(&box, pose, bone, i);
    return box;
}

static vec3s snapped_to_axis(vec3s direction)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (fabsf(direction.raw[axis]) < ALONG_AXIS)
            continue;
        vec3s snapped = glms_vec3_zero();
        snapped.raw[axis] = copysignf(1, direction.raw[axis]);
        return snapped;
    }
    return direction;
}

/* Gives the way from the pivot to the far end, along the bone's own axes. A bone that turns about
 * its middle points forward if it is long, like an animal's body, and otherwise up. */
static vec3s way_to_far_end(Box box)
{
    const vec3s size = glms_vec3_sub(box.high, box.low);
    if (!(glms_vec3_max(size) > 0))
        return (vec3s){{0, BARE_LENGTH, 0}};
    const vec3s middle = glms_vec3_center(box.low, box.high);
    vec3s direction = {{0, 1, 0}};
    if (glms_vec3_norm(middle) > CENTRED * glms_vec3_max(size))
        direction = snapped_to_axis(glms_vec3_normalize(middle));
    else if (size.z > size.y)
        direction = (vec3s){{0, 0, -1}};
    const float half_extent = glms_vec3_dot(size, glms_vec3_abs(direction)) / 2;
    const float length = glms_vec3_dot(middle, direction) + half_extent;
    return glms_vec3_scale(direction, length > 0 ? length : BARE_LENGTH);
}

/* Whether a branch holds a left or a right bone outside one of its own branches. */
static bool has_other_limbs(const Figure *figure, size_t branch, size_t own)
{
    const Rig *rig = pose_rig(figure->pose);
    const size_t end = rig_subtree_end(rig, branch);
    const size_t own_end = rig_subtree_end(rig, own);
    for (size_t i = branch; i < end; i++)
        if (figure->sides[i] != SIDE_NONE && (i < own || i >= own_end))
            return true;
    return false;
}

/* An arm or a leg goes up as far as its side does. A tail or a neck ends below the bone that also
 * carries other limbs, or below the root. */
static bool is_in_limb(const Figure *figure, size_t ancestor)
{
    const Side side = figure->sides[figure->bone];
    if (side != SIDE_NONE)
        return figure->sides[ancestor] == side;
    const bool is_root = pose_rig(figure->pose)->bones[ancestor].parent == NOT_FOUND;
    return !is_root && !has_other_limbs(figure, ancestor, figure->bone);
}

/* How many of the `above` nearest ancestors it takes to include the two longest of them. Those are
 * the arm and the forearm, however many wrists, hands and fingers come after them. */
static size_t count_to_longest_two(const Figure *figure, size_t above)
{
    const RigBone *bones = pose_rig(figure->pose)->bones;
    float longest = -1;
    float second = -1;
    size_t count = 0;
    size_t lower = figure->bone;
    for (size_t i = 1; i <= above; i++) {
        const size_t upper = bones[lower].parent;
        const float length = glms_vec3_distance(vector_of(pose_pivot(figure->pose, upper)),
                                                vector_of(pose_pivot(figure->pose, lower)));
        if (length > second + SAME_LENGTH) {
            second = fminf(length, longest);
            longest = fmaxf(length, longest);
            count = i;
        }
        lower = upper;
    }
    return count;
}

static bool is_foot(const Figure *figure)
{
    Pose *rest = pose_create(pose_rig(figure->pose));
    BoneList feet = pose_find_feet(rest);
    bool found = false;
    ARRAY_EACH (const size_t, foot, feet)
        if (*foot == figure->bone)
            found = true;
    ARRAY_FREE(feet);
    pose_free(rest);
    return found;
}

static void find_limb(const Figure *figure, size_t wanted, Grip *grip)
{
    const RigBone *bones = pose_rig(figure->pose)->bones;
    const RigBone *bone = &bones[figure->bone];
    size_t above = 0;
    for (size_t i = bone->parent; i != NOT_FOUND && is_in_limb(figure, i); i = bones[i].parent)
        above++;
    const bool is_sided = figure->sides[figure->bone] != SIDE_NONE;
    const bool is_held = bone->prop == PROP_HELD && above > 0;
    grip->leads_pivot = is_held || (is_sided && above >= LIMB_BONES);
    grip->stays_level = grip->leads_pivot && !is_held && is_foot(figure);
    if (wanted > 0)
        grip->limb_bones = wanted;
    else if (!grip->leads_pivot)
        grip->limb_bones = above + 1;
    else
        grip->limb_bones = count_to_longest_two(figure, above);
    const size_t ancestors = grip->leads_pivot ? grip->limb_bones : grip->limb_bones - 1;
    grip->top = figure->bone;
    for (size_t i = 0; i < ancestors && bones[grip->top].parent != NOT_FOUND; i++)
        grip->top = bones[grip->top].parent;
    grip->top_pivot = vector_of(pose_pivot(figure->pose, grip->top));
}

/* Marked bones turn and move together, but only one limb can reach for a place. */
static void narrow_selection(Editor *editor)
{
    if (editor->session->selection.whole_clip || posing_tool(editor) == TOOL_REACH)
        cursor_drop_selection(editor);
    if (cursor_is_alone(editor))
        posing_go_to_bone(editor, editor->cursor->bone);
    cursor_to_selection(editor);
}

bool grip_take(Editor *editor, size_t view, Grip *grip, Error *error)
{
    Figure figure;
    if (!session_need_clip(editor->session, error))
        return false;
    if (!preview_shows_clip(editor))
        return REFUSE(error, "the preview does not show the clip's pose; Esc goes back to it");
    if (!preview_figure(editor, view, &figure))
        return REFUSE(error, "there is no rig to pose; give one with: rig FILE");
    if (figure.bone == NOT_FOUND)
        return REFUSE(error, "put the cursor on a bone of the rig first");
    if (preview_silences(preview_of(editor), editor->cursor->bone))
        return REFUSE(error, "%s is held at rest by mute or solo, so it would not be seen to move",
                      editor->cursor->bone);
    const vec3s way = rotated(pose_rotation(figure.pose, figure.bone),
                              way_to_far_end(measure(figure.pose, figure.bone)));
    *grip = (Grip){.right = figure.right,
                   .up = figure.up,
                   .away = figure.away,
                   .pivot = vector_of(pose_pivot(figure.pose, figure.bone)),
                   .direction = glms_vec3_normalize(way),
                   .length = glms_vec3_norm(way)};
    grip->held = glms_vec3_add(grip->pivot, way);
    if (!glms_vec3_isvalid(grip->held))
        return REFUSE(error, "%s is too far away to be posed", editor->cursor->bone);
    find_limb(&figure, pose_mode_of(editor)->limb_bones, grip);
    narrow_selection(editor);
    return true;
}

static void add_vector(vec3s vector, int decimals, Buffer *command)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        buffer_printf(command, " %s", number_fixed((double)vector.raw[axis], decimals).text);
}

/* The '!' of these commands has them work on the pose over its base, which the preview shows. */
void grip_add_turn(vec3s axis, double degrees, Buffer *command)
{
    buffer_add(command, "turn-about!");
    add_vector(axis, AXIS_DECIMALS, command);
    buffer_printf(command, " %s", number_fixed(degrees, ANGLE_DECIMALS).text);
}

/* A bone that points straight against the arrow could go round either way. It goes by the front of
 * the model if the screen shows that as a side, as a raised arm does, and otherwise outward. */
static vec3s way_round(const Grip *grip, vec3s wanted)
{
    vec3s across = glms_vec3_cross(glms_vec3_normalize(wanted), grip->away);
    const bool is_along_view = glms_vec3_norm(across) < 0.5F;
    if (is_along_view)
        across = grip->right;
    float preference = -across.z;
    if (fabsf(across.x) > fabsf(across.z))
        preference = across.x * grip->pivot.x;
    else if (fabsf(across.y) > fabsf(across.z))
        preference = across.y;
    return preference < 0 ? glms_vec3_negate(across) : across;
}

void grip_add_turn_toward(const Grip *grip, vec3s from, vec3s to, double most, Buffer *command)
{
    vec3s axis = glms_vec3_cross(from, to);
    const double degrees = (double)glm_deg(atan2f(glms_vec3_norm(axis), glms_vec3_dot(from, to)));
    if (degrees < SAME_DIRECTION)
        return;
    if (degrees > 180 - SAME_DIRECTION)
        axis = glms_vec3_cross(from, way_round(grip, to));
    grip_add_turn(glms_vec3_normalize(axis), fmin(most, degrees), command);
}

void grip_add_slide(vec3s offset, Buffer *command)
{
    buffer_add(command, "slide!");
    add_vector(offset, PLACE_DECIMALS, command);
}

void grip_add_reach(const Grip *grip, vec3s offset, Buffer *command)
{
    /* One bone can only point at the place, and `pull` would say each time that it falls short. */
    if (grip->limb_bones == 1 && !grip->leads_pivot) {
        const vec3s lever = glms_vec3_sub(grip->held, grip->pivot);
        grip_add_turn_toward(grip, lever, glms_vec3_add(lever, offset), 180, command);
        return;
    }
    if (grip->leads_pivot) {
        buffer_add(command, "reach-by!");
        add_vector(offset, PLACE_DECIMALS, command);
    } else {
        buffer_add(command, "pull!");
        add_vector(grip->held, PLACE_DECIMALS, command);
        add_vector(glms_vec3_add(grip->held, offset), PLACE_DECIMALS, command);
    }
    buffer_printf(command, " %zu", grip->limb_bones);
    if (grip->stays_level)
        buffer_add(command, " level");
}

void grip_add_swivel(const Grip *grip, double degrees, Buffer *command)
{
    buffer_printf(command, "swivel! %s %zu", number_fixed(degrees, ANGLE_DECIMALS).text,
                  grip->limb_bones);
}
