#include "keybone/anim/fit.h"
#include "support/test.h"

typedef struct {
    double (*y)(double time);
} Shape;

static Vec3 shape_at(void *context, double time)
{
    const Shape *shape = context;
    return (Vec3){{0, shape->y(time), 0}};
}

/* Fits one second, checks every millisecond of it, and counts the keys and jumps added. */
static size_t fit(double (*y)(double), double tolerance, size_t *jumps)
{
    Shape shape = {y};
    FitKey from = {0, shape_at(&shape, 0), shape_at(&shape, 0)};
    FitKey to = {1, shape_at(&shape, 1), shape_at(&shape, 1)};
    FitKeys keys = {0};
    fit_curve(&(Curve){shape_at, &shape, tolerance}, &from, &to, &keys);
    const size_t added = keys.count;
    ARRAY_PUSH(keys, to);
    double worst = 0;
    *jumps = 0;
    ARRAY_EACH (const FitKey, key, keys) {
        expect(key->time > from.time);
        for (int millisecond = 0; millisecond < 1000; millisecond++) {
            const double u = (millisecond / 1000.0 - from.time) / (key->time - from.time);
            if (u >= 0 && u < 1)
                worst = fmax(worst, fabs(from.post.axis[1] * (1 - u) + key->pre.axis[1] * u -
                                         y(millisecond / 1000.0)));
        }
        *jumps += key->pre.axis[1] != key->post.axis[1];
        from = *key;
    }
    ARRAY_FREE(keys);
    expect_near(worst, 0, tolerance);
    return added;
}

static double line(double time)
{
    return 40 * time;
}

static double corner(double time)
{
    return 500 * fabs(time - 0.3);
}

static double parabola(double time)
{
    return 90 * time * time;
}

static double stairs(double time)
{
    return 10 * floor(time * 4);
}

TEST(straight_stretches_need_no_keys)
{
    size_t jumps = 0;
    expect_equal(fit(line, 0.1, &jumps), 0);
    expect_equal(fit(corner, 0.1, &jumps), 1);
    expect_equal(jumps, 0);
}

/* A chord of width w misses this parabola by 90 * w * w / 4. */
TEST(a_bend_takes_about_the_fewest_keys)
{
    static const double tolerances[] = {1, 0.1, 0.01};
    size_t jumps = 0;
    EACH_ROW (i, tolerances)
        expect((double)fit(parabola, tolerances[i], &jumps) <= 1.15 * sqrt(22.5 / tolerances[i]));
}

TEST(breaks_become_jumps)
{
    size_t jumps = 0;
    expect_equal(fit(stairs, 0.1, &jumps), 3);
    expect_equal(jumps, 4);
}
