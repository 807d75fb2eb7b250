/* Chooses a glyph for a piece of contour, by how steep it is, where it lies and how it leans. */
#include "stroke.h"

void stroke_add_step(Stroke *stroke, float across, float down, bool upright)
{
    if (upright)
        stroke->upright++;
    else
        stroke->level++;
    stroke->x_sum += across;
    stroke->y_sum += down;
    stroke->xy_sum += across * down;
}

float stroke_length(const Stroke *stroke)
{
    const float across = (float)stroke->level / ACROSS;
    const float down = (float)stroke->upright / DOWN;
    return sqrtf(across * across + down * down);
}

void stroke_merge(Stroke *stroke, const Stroke *more)
{
    stroke->upright += more->upright;
    stroke->level += more->level;
    stroke->x_sum += more->x_sum;
    stroke->y_sum += more->y_sum;
    stroke->xy_sum += more->xy_sum;
    if (!stroke->owner)
        stroke->owner = more->owner;
}

/* `y` is the stroke's distance from the top of its cell, in samples. */
static char level_glyph(float y)
{
    if (y < 0.4F * DOWN)
        return '"';
    return y < 0.72F * DOWN ? '-' : '_';
}

char stroke_glyph(const Stroke *stroke)
{
    /* These are shares of the steps that run down. The cell's own diagonal has two thirds. */
    static const float MOST_LEVEL = 0.34F;
    static const float LEAST_STANDING = 0.55F;
    static const float LEAST_UPRIGHT = 0.85F;
    static const float LEAST_LEAN = 0.25F;
    const float count = (float)(stroke->upright + stroke->level);
    const float steepness = (float)stroke->upright / count;
    const float x = stroke->x_sum / count;
    const float y = stroke->y_sum / count;
    /* The covariance is positive if the stroke falls to the right, and near 0 if it turns back. */
    const float lean = stroke->xy_sum / count - x * y;
    const bool leans = fabsf(lean) > LEAST_LEAN;
    const int least_height = leans ? DOWN / 2 : DOWN / 2 + 1;
    if (steepness < MOST_LEVEL)
        return level_glyph(y);
    if (stroke->upright < least_height)
        return y < DOWN / 2.0F ? '\'' : '.';
    if (leans && steepness < LEAST_UPRIGHT)
        return lean > 0 ? '\\' : '/';
    if (steepness > LEAST_STANDING)
        return '|';
    return level_glyph(y);
}
