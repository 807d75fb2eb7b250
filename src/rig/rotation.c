#include "keybone/rig/rotation.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"

#include <math.h>

/* R = Rz(-z) * Ry(y) * Rx(-x) */
static const double RADIANS[AXIS_COUNT] = {-M_PI / 180, M_PI / 180, -M_PI / 180};

Rotation rotation_of(Vec3 degrees)
{
    Rotation result = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const size_t a = (axis + 1) % AXIS_COUNT;
        const size_t b = (axis + 2) % AXIS_COUNT;
        Rotation turn = {{{0}}};
        turn.cell[axis][axis] = 1;
        turn.cell[a][a] = turn.cell[b][b] = cos(degrees.axis[axis] * RADIANS[axis]);
        turn.cell[b][a] = sin(degrees.axis[axis] * RADIANS[axis]);
        turn.cell[a][b] = -turn.cell[b][a];
        result = rotation_after(turn, result);
    }
    return result;
}

Rotation rotation_after(Rotation second, Rotation first)
{
    Rotation result = {{{0}}};
    for (size_t row = 0; row < AXIS_COUNT; row++)
        for (size_t column = 0; column < AXIS_COUNT; column++)
            for (size_t i = 0; i < AXIS_COUNT; i++)
                result.cell[row][column] += second.cell[row][i] * first.cell[i][column];
    return result;
}

Rotation rotation_undone(Rotation rotation)
{
    Rotation result;
    for (size_t row = 0; row < AXIS_COUNT; row++)
        for (size_t column = 0; column < AXIS_COUNT; column++)
            result.cell[row][column] = rotation.cell[column][row];
    return result;
}

Vec3 rotation_turn(Rotation rotation, Vec3 point)
{
    Vec3 result = {{0}};
    for (size_t row = 0; row < AXIS_COUNT; row++)
        for (size_t column = 0; column < AXIS_COUNT; column++)
            result.axis[row] += rotation.cell[row][column] * point.axis[column];
    return result;
}

static Vec3 turned_near(Vec3 degrees, Vec3 near)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        degrees.axis[axis] = near.axis[axis] + angle_wrapped(degrees.axis[axis] - near.axis[axis]);
    return degrees;
}

/* With Y at a right angle, X and Z turn about one line, and X is given all of it. */
Vec3 rotation_angles(Rotation rotation, Vec3 near)
{
    double(*cell)[AXIS_COUNT] = rotation.cell;
    const double level = hypot(cell[0][0], cell[1][0]);
    const bool upright = level > 1e-6;
    const double x =
        (upright ? atan2(cell[2][1], cell[2][2]) : atan2(-cell[1][2], cell[1][1])) / RADIANS[0];
    const double y = atan2(-cell[2][0], level) / RADIANS[1];
    const double z = (upright ? atan2(cell[1][0], cell[0][0]) : 0) / RADIANS[2];
    const Vec3 direct = turned_near((Vec3){{x, y, z}}, near);
    const Vec3 flipped = turned_near((Vec3){{x + 180, 180 - y, z + 180}}, near);
    return vec3_distance(flipped, near) < vec3_distance(direct, near) - 1e-6 ? flipped : direct;
}
