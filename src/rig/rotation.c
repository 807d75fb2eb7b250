/* Converts between a bone's Euler angles and 3x3 matrices, in double precision. */
#include "keybone/rig/rotation.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"

#include <math.h>

/* Radians per degree in each axis. The signs are the game's: R = Rz(-z) * Ry(y) * Rx(-x). */
static const double RADIANS[AXIS_COUNT] = {-M_PI / 180, M_PI / 180, -M_PI / 180};

Rotation rotation_from_euler(Vec3 degrees)
{
    Rotation result = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const size_t a = (axis + 1) % AXIS_COUNT;
        const size_t b = (axis + 2) % AXIS_COUNT;
        Rotation turn = {{{0}}};
        turn.cell[axis][axis] = 1;
        turn.cell[a][a] = cos(degrees.axis[axis] * RADIANS[axis]);
        turn.cell[b][b] = turn.cell[a][a];
        turn.cell[b][a] = sin(degrees.axis[axis] * RADIANS[axis]);
        turn.cell[a][b] = -turn.cell[b][a];
        result = rotation_multiply(turn, result);
    }
    return result;
}

Rotation rotation_multiply(Rotation second, Rotation first)
{
    Rotation result = {{{0}}};
    for (size_t row = 0; row < AXIS_COUNT; row++)
        for (size_t column = 0; column < AXIS_COUNT; column++)
            for (size_t i = 0; i < AXIS_COUNT; i++)
                result.cell[row][column] += second.cell[row][i] * first.cell[i][column];
    return result;
}

Rotation rotation_inverse(Rotation rotation)
{
    Rotation result;
    for (size_t row = 0; row < AXIS_COUNT; row++)
        for (size_t column = 0; column < AXIS_COUNT; column++)
            result.cell[row][column] = rotation.cell[column][row];
    return result;
}

Vec3 rotation_apply(Rotation rotation, Vec3 point)
{
    Vec3 result = {{0}};
    for (size_t row = 0; row < AXIS_COUNT; row++)
        for (size_t column = 0; column < AXIS_COUNT; column++)
            result.axis[row] += rotation.cell[row][column] * point.axis[column];
    return result;
}

/* Adds whole turns to each angle, to bring it nearest to that of `near`. */
static Vec3 turned_near(Vec3 degrees, Vec3 near)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        degrees.axis[axis] = near.axis[axis] + angle_wrapped(degrees.axis[axis] - near.axis[axis]);
    return degrees;
}

Vec3 rotation_to_euler(Rotation rotation, Vec3 near)
{
    static const double epsilon = 1e-6;
    double(*cell)[AXIS_COUNT] = rotation.cell;
    const double cos_y = hypot(cell[0][0], cell[1][0]);
    const double y = atan2(-cell[2][0], cos_y) / RADIANS[1];
    double x = 0;
    double z = 0;
    if (cos_y > epsilon) {
        x = atan2(cell[2][1], cell[2][2]) / RADIANS[0];
        z = atan2(cell[1][0], cell[0][0]) / RADIANS[2];
    } else {
        /* This is gimbal lock: X and Z turn about one line, and X is given all of the turn. */
        x = atan2(-cell[1][2], cell[1][1]) / RADIANS[0];
    }
    /* Apart from whole turns, two sets of angles give the same rotation. */
    const Vec3 direct = turned_near((Vec3){{x, y, z}}, near);
    const Vec3 flipped = turned_near((Vec3){{x + 180, 180 - y, z + 180}}, near);
    if (vec3_distance(flipped, near) < vec3_distance(direct, near) - epsilon)
        return flipped;
    return direct;
}
