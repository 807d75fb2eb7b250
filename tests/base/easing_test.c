#include "keybone/base/easing.h"
#include "support/test.h"

typedef struct {
    const char *name;
    double quarters[3];
} Curve;

static Easing named(const char *name)
{
    Easing easing = {0};
    require(easing_find(name, false, &easing), "there is no %s", name);
    return easing;
}

static void expect_curve(double (*ease)(Easing, double), Easing easing, const double quarters[3])
{
    for (int i = 0; i < 3; i++)
        expect_near(ease(easing, (i + 1) / 4.0), quarters[i], 0.0001);
}

TEST(the_thirty_curves_are_those_of_easings_net)
{
    static const char *const directions[] = {"In", "Out", "InOut"};
    static const struct {
        const char *family;
        double quarters[3][3];
    } rows[] = {
        {"Sine", {{.0761, .2929, .6173}, {.3827, .7071, .9239}, {.1464, .5, .8536}}},
        {"Quad", {{.0625, .25, .5625}, {.4375, .75, .9375}, {.125, .5, .875}}},
        {"Cubic", {{.0156, .125, .4219}, {.5781, .875, .9844}, {.0625, .5, .9375}}},
        {"Quart", {{.0039, .0625, .3164}, {.6836, .9375, .9961}, {.03125, .5, .96875}}},
        {"Quint", {{.001, .03125, .2373}, {.7627, .96875, .999}, {.0156, .5, .9844}}},
        {"Expo", {{.0055, .03125, .1768}, {.8232, .96875, .9945}, {.0156, .5, .9844}}},
        {"Circ", {{.0318, .134, .3386}, {.6614, .866, .9682}, {.067, .5, .933}}},
        {"Back", {{-.0641, -.0877, .1826}, {.8174, 1.0877, 1.0641}, {-.0997, .5, 1.0997}}},
        {"Elastic", {{-.0055, -.0156, .0884}, {.9116, 1.0156, 1.0055}, {.012, .5, .988}}},
        {"Bounce", {{.0273, .2344, .5273}, {.4727, .7656, .9727}, {.1172, .5, .8828}}},
    };
    expect(COUNT_OF(rows) * 3 == EASING_COUNT);
    EACH_ROW (i, rows) {
        for (size_t direction = 0; direction < 3; direction++) {
            const char *name = formatted("ease%s%s", directions[direction], rows[i].family);
            expect_text(easing_name(easing_at(3 * i + direction)), name);
            expect_curve(easing_standard, named(name), rows[i].quarters[direction]);
            expect_near(easing_standard(named(name), 0), 0, 1e-9);
            expect_near(easing_standard(named(name), 1), 1, 1e-9);
        }
    }
}

TEST(geckolib_has_its_own_versions)
{
    static const Curve rows[] = {
        {"easeInQuint", {.0039, .0625, .3164}},  {"easeOutQuint", {.7627, .96875, .999}},
        {"easeInOutBack", {-.0438, .5, 1.0438}}, {"easeInElastic", {.4424, 1, 1.0396}},
        {"easeOutElastic", {-.0396, 0, .5576}},  {"easeInOutElastic", {.5, .5, .5}},
        {"easeInBounce", {.4727, .5313, .8906}}, {"easeOutBounce", {.1094, .4688, .5273}},
        {"easeInOutBounce", {.2656, .5, .7344}},
    };
    EACH_ROW (i, rows)
        expect_curve(target_get(TARGET_GECKOLIB)->ease, named(rows[i].name), rows[i].quarters);
    expect_curve(target_get(TARGET_GECKOLIB)->ease, (Easing){.family = EASING_STEPS},
                 (const double[]){0, 0, .5});
}

TEST(geckolib_heeds_the_argument)
{
    expect_curve(target_get(TARGET_GECKOLIB)->ease, (Easing){EASING_BOUNCE, EASING_IN, true, 0.25},
                 (const double[]){.4727, .7656, .9727});
    expect_curve(target_get(TARGET_GECKOLIB)->ease, (Easing){EASING_BACK, EASING_IN, true, 0},
                 (const double[]){.0156, .125, .4219});
    expect_curve(target_get(TARGET_GECKOLIB)->ease, (Easing){EASING_STEPS, EASING_IN, true, 5},
                 (const double[]){.2, .4, .6});
}

TEST(separators_in_a_name_pass_only_when_asked)
{
    Easing easing = {0};
    expect(easing_find("EASE_out-back ", true, &easing) &&
           easing_equal(easing, named("easeoutback")));
    expect(!easing_find("ease_out_back", false, &easing));
    expect(!easing_find("easeOut", true, &easing));
}
