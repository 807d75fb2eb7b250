/* Finds the equal angles that are nearest to others. */
#include "keybone/anim/respelling.h"

#include "keybone/anim/fit.h"

#include <math.h>

static const double HALF_TURN = 180, WHOLE_TURN = 360;
/* Distances that differ by less than so many degrees are equal. */
static const double TIE = 1e-3;

Respelling respelling_to_set(EulerFrame frame, bool second_set)
{
    Respelling respelling = {.second_set = second_set, .factor = {{1, 1, 1}}};
    if (!second_set)
        return respelling;
    /* The whole angle is reflected: rest + new = 180 - (rest + old). */
    respelling.offset = (Vec3){{HALF_TURN, HALF_TURN, HALF_TURN}};
    respelling.factor.axis[frame.middle_axis] = -1;
    respelling.offset.axis[frame.middle_axis] -= 2 * frame.rest;
    return respelling;
}

Vec3 respelling_apply(const Respelling *respelling, Vec3 angles)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        angles.axis[axis] =
            angles.axis[axis] * respelling->factor.axis[axis] + respelling->offset.axis[axis];
    return angles;
}

void respelling_turn_near(Respelling *respelling, Vec3 angles, Vec3 near, AxisSet axes)
{
    const Vec3 gap = vec3_add(near, respelling_apply(respelling, angles), -1);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (!(axes >> axis & 1))
            continue;
        /* Exactly half a turn is as near either way, so it keeps its direction. */
        const double turns = ceil((fabs(gap.axis[axis]) - HALF_TURN - TIE) / WHOLE_TURN);
        respelling->offset.axis[axis] += copysign(turns * WHOLE_TURN, gap.axis[axis]);
    }
}

Respelling respelling_nearest(EulerFrame frame, Vec3 angles, Vec3 near)
{
    Respelling first = respelling_to_set(frame, false);
    Respelling second = respelling_to_set(frame, true);
    respelling_turn_near(&first, angles, near, ALL_AXES);
    respelling_turn_near(&second, angles, near, ALL_AXES);
    const double first_distance = vec3_distance(respelling_apply(&first, angles), near);
    const double second_distance = vec3_distance(respelling_apply(&second, angles), near);
    return second_distance < first_distance - TIE ? second : first;
}
