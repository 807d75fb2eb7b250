/* The list of the curves that a baked easing can have, and a grid that says which of them pass near
 * a point. With the grid, a few keys rule out most curves without any being evaluated. Both are
 * made at their first use. */
#include "baked_parts.h"

#include <assert.h>
#include <math.h>

enum { MOST_CURVES = 64 }; /* the bits of a CurveSet */

/* The grid's columns cover the time of a segment, and its rows the shares from -1 to 2. */
enum { COLUMNS = 48, ROWS = 96, ROWS_PER_UNIT = 32, POINTS_PER_COLUMN = 3 };
static const double LOWEST_SHARE = -1;

typedef struct {
    BakedCurve items[MOST_CURVES];
    size_t count;
} CurveList;

static const BakedCurve *find_curve(const CurveList *list, double (*ease)(Easing, double),
                                    Easing easing)
{
    for (size_t i = 0; i < list->count; i++)
        if (easing_curves_match(list->items[i].ease, list->items[i].easing, ease, easing))
            return &list->items[i];
    return NULL;
}

static bool earlier_target_eases_alike(size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (target_at(i)->ease == target_at(index)->ease)
            return true;
    return false;
}

/* Most of a target's curves are the standard ones of the same name. The list is made while a clip
 * opens, so a few points settle that; a test makes sure that no other curve slips through. */
static bool is_standard(const Target *target, Easing easing)
{
    static const double points[] = {0.07, 0.23, 0.41, 0.62, 0.79, 0.94};
    for (size_t i = 0; i < COUNT_OF(points); i++)
        if (fabs(target->ease(easing, points[i]) - easing_standard(easing, points[i])) > 1e-7)
            return false;
    return true;
}

static void add_own_curves(CurveList *list, const Target *target)
{
    for (size_t i = 0; i < EASING_COUNT; i++) {
        if (is_standard(target, easing_at(i)) || find_curve(list, target->ease, easing_at(i)))
            continue;
        assert(list->count < MOST_CURVES);
        list->items[list->count++] = (BakedCurve){target->ease, easing_at(i), target};
    }
}

static const CurveList *curve_list(void)
{
    static CurveList list;
    if (list.count > 0)
        return &list;
    for (size_t i = 0; i < EASING_COUNT; i++)
        list.items[list.count++] = (BakedCurve){easing_standard, easing_at(i), NULL};
    for (size_t i = 0; i < target_count(); i++) {
        const Target *target = target_at(i);
        if (target->ease && target->ease != easing_standard && !earlier_target_eases_alike(i))
            add_own_curves(&list, target);
    }
    return &list;
}

const BakedCurve *baked_curve_at(size_t index)
{
    return &curve_list()->items[index];
}

const BakedCurve *baked_curve_of(double (*ease)(Easing, double), Easing easing)
{
    return find_curve(curve_list(), ease, easing);
}

const BakedCurve *baked_curve_reversed(const BakedCurve *curve)
{
    Easing easing = curve->easing;
    if (easing.direction != EASING_IN_OUT)
        easing.direction = easing.direction == EASING_IN ? EASING_OUT : EASING_IN;
    return baked_curve_of(curve->ease, easing);
}

bool baked_curve_in_target(const BakedCurve *curve, const Target *target, Easing *easing)
{
    *easing = curve->easing;
    return target->ease && easing_find_curve(curve->ease, curve->easing, target->ease, easing);
}

static int row_of(double share)
{
    return (int)fmin(ROWS - 1, fmax(0, (share - LOWEST_SHARE) * ROWS_PER_UNIT));
}

/* The rows above and below allow for the rounding of keys, and for a peak between two points. */
static void trace_curve(CurveSet grid[COLUMNS][ROWS], size_t index)
{
    const BakedCurve *curve = baked_curve_at(index);
    double share = 0;
    for (int column = 0; column < COLUMNS; column++) {
        double low = share;
        double high = share;
        for (int point = 1; point <= POINTS_PER_COLUMN; point++) {
            const double u = (column + (double)point / POINTS_PER_COLUMN) / COLUMNS;
            share = curve->ease(curve->easing, u);
            low = fmin(low, share);
            high = fmax(high, share);
        }
        const int last_row = row_of(high + 1.0 / ROWS_PER_UNIT);
        for (int row = row_of(low - 1.0 / ROWS_PER_UNIT); row <= last_row; row++)
            grid[column][row] |= (CurveSet)1 << index;
    }
}

CurveSet baked_curves_near(double u, double share)
{
    static CurveSet grid[COLUMNS][ROWS];
    static bool traced;
    if (!traced) {
        for (size_t i = 0; i < curve_list()->count; i++)
            trace_curve(grid, i);
        traced = true;
    }
    const double row = (share - LOWEST_SHARE) * ROWS_PER_UNIT;
    if (!(u >= 0 && u < 1 && row >= 0 && row < ROWS))
        return 0;
    return grid[(int)(u * COLUMNS)][(int)row];
}
