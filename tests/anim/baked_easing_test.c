/* Baking easings and recognising them. The layout of a bake is a stored format: if one of the
 * pinned tests fails, mend the code and not the test, or users' easings will turn into plain keys.
 */
#include "keybone/anim/baked_easing.h"
#include "keybone/base/number.h"
#include "support/script.h"

static const Channel *rotation_of(const Clip *clip)
{
    return &clip_find_bone(clip, "head")->channels[CHANNEL_ROTATION];
}

/* As in "easeInQuad 0..0.5, easeOutBack 0.5..1". */
static const char *easings_in(TargetId target, const char *keys)
{
    const Clip *clip = clip_of(target, formatted("{'bones': {'head': {'rotation': {%s}}}}", keys));
    const Channel *channel = rotation_of(clip);
    const BakedEasings easings = channel_baked_easings(clip, channel);
    Buffer text = {0};
    for (size_t i = 0; i < easings.count; i++) {
        const BakedEasing *baked = &easings.items[i];
        buffer_printf(&text, "%s%s %g..%g", i ? ", " : "", easing_name(baked->curve->easing),
                      channel->keys[baked->from].time, channel->keys[baked->to].time);
    }
    return kept(&text);
}

/* The first release wrote these for easeOutBack, and this one must know them. */
#define RELEASED_BAKE                                                                              \
    "'0.1': [0, 2, 5], '0.134': [2.273, 0.864, 5], '0.171': [3.949, 0.025, 5], '0.213': [5.034, "  \
    "-0.517, 5], '0.264': [5.49, -0.745, 5], '0.4': [5, -0.5, 5]"

TEST(a_bake_of_the_first_release_is_recognised_however_it_is_spelled)
{
    expect_text(easings_in(TARGET_BEDROCK, RELEASED_BAKE), "easeOutBack 0.1..0.4");
    const char *respelled = replaced(replaced(RELEASED_BAKE, "'0.1'", "'0.10000'"), "5]", "5.0\n]");
    expect_text(easings_in(TARGET_BEDROCK, respelled), "easeOutBack 0.1..0.4");
}

TEST(one_digit_of_a_value_or_a_time_makes_it_plain_keys)
{
    expect_text(easings_in(TARGET_BEDROCK, replaced(RELEASED_BAKE, "5.034", "5.035")), "");
    expect_text(easings_in(TARGET_BEDROCK, replaced(RELEASED_BAKE, "0.213", "0.2131")), "");
}

static Key key_at(double time, Vec3 value)
{
    return (Key){.time = time, .pre = value_of(value), .post = value_of(value)};
}

typedef ARRAY(Key) KeyList;

/* Bakes from the last of the keys to a new one. Returns what easing_bake does. */
static double add_bake(KeyList *keys, ChannelKind kind, Key to, const BakedCurve *curve,
                       double tolerance)
{
    FitKeys inner = {0};
    const Segment segment = {kind, &keys->items[keys->count - 1], &to};
    const double used = easing_bake(segment, curve, tolerance, &inner);
    ARRAY_EACH (const FitKey, fit, inner)
        ARRAY_PUSH(*keys, key_at(fit->time, fit->post));
    ARRAY_PUSH(*keys, to);
    ARRAY_FREE(inner);
    return used;
}

static BakedEasings found_in(const KeyList *keys, ChannelKind kind)
{
    return keys_find_baked_easings(test_arena(), target_reference(), kind, keys->items,
                                   keys->count);
}

static const BakedCurve *standard(size_t index)
{
    return baked_curve_of(easing_standard, easing_at(index));
}

/* For each easing from [0, 10, -3] at 0.25 s to [77.7, -21, -3] at 0.9167 s: the count of inner
 * keys, the sum of their milliseconds and the sum of their X in thousandths. They were counted in
 * files that the first release wrote. */
static const int PINNED[EASING_COUNT][3] = {
    {12, 6674, 292660},   {12, 7941, 711199},   {16, 9431, 631514},   {14, 8435, 391941},
    {14, 8435, 758351},   {20, 11932, 804998},  {16, 10574, 427198},  {16, 8403, 853639},
    {22, 12895, 862026},  {17, 11946, 446840},  {17, 8113, 903015},   {24, 14144, 947666},
    {18, 13278, 489884},  {18, 8170, 964164},   {26, 15470, 1041446}, {19, 14453, 524406},
    {19, 7972, 983007},   {27, 15752, 1047184}, {23, 17253, 885797},  {23, 9877, 933814},
    {32, 18857, 1264846}, {21, 14240, 363818},  {21, 10682, 1343387}, {32, 18693, 1246546},
    {46, 34686, 136915},  {46, 19099, 3447892}, {42, 24534, 1633125}, {41, 24235, 969715},
    {42, 24842, 2353156}, {57, 33393, 2255786}};

TEST(the_layout_of_every_bake_is_pinned)
{
    EACH_ROW (i, PINNED) {
        KeyList keys = {0};
        ARRAY_PUSH(keys, key_at(0.25, (Vec3){{0, 10, -3}}));
        add_bake(&keys, CHANNEL_ROTATION, key_at(0.9167, (Vec3){{77.7, -21, -3}}), standard(i),
                 0.1);
        double times = 0;
        double values = 0;
        for (size_t k = 1; k + 1 < keys.count; k++) {
            times += keys.items[k].time * 1000;
            values += keys.items[k].post.part[0].number * 1000;
        }
        expect_equal(keys.count - 2, PINNED[i][0]);
        expect_near(times, PINNED[i][1], 1e-3);
        expect_near(values, PINNED[i][2], 1e-3);
        ARRAY_FREE(keys);
    }
}

/* A parabola that rises by R in T seconds is R * (d / T)^2 / 4 from a chord that is d long. The
 * chords are the longest, in whole milliseconds, that keep 99% of the tolerance. */
TEST(the_tolerance_steps_down_until_the_keys_are_distinctive)
{
    static const struct {
        double rise, seconds, asked, used, first_key;
    } rows[] = {
        {90, 0.5, 0.1, 0.1, 0.033},
        {90, 0.5, 0.3, 0.2, 0.046},   /* down to 1, 2 or 5 times a power of ten */
        {1.1, 0.5, 0.1, 0.02, 0.134}, /* one key at 0.1, and two at 0.05 */
        {155, 0.5, 0.1, 0.05, 0.017}, /* at 0.1, a key at every fortieth of a second */
        {60, 0.5, 0.1, 0.05, 0.028},  /* at 0.1, all on hundredths */
    };
    EACH_ROW (i, rows) {
        KeyList keys = {0};
        ARRAY_PUSH(keys, key_at(0, (Vec3){{0}}));
        const Key to = key_at(rows[i].seconds, (Vec3){{rows[i].rise}});
        const BakedCurve *quad = baked_curve_of(easing_standard, (Easing){.family = EASING_QUAD});
        expect_equal(add_bake(&keys, CHANNEL_ROTATION, to, quad, rows[i].asked), rows[i].used);
        expect_near(keys.items[1].time, rows[i].first_key, 0.0011);
        ARRAY_FREE(keys);
    }
}

static Vec3 random_step(Vec3 from, double size)
{
    const size_t moving = 1 + random_below(ALL_AXES);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const double step = size * (double)(200 + random_below(800)) / 1000;
        if (moving >> axis & 1)
            from.axis[axis] = number_round(from.axis[axis] + (random_below(2) ? step : -step), 8);
    }
    return from;
}

/* Every curve of every target, twice in a row, between keys of the author's own. */
static void expect_recognised(const BakedCurve *curve)
{
    static const double sizes[] = {0.01, 1, 20, 90, 90, 720, 20000};
    static const double tolerances[] = {0.1, 0.1, 0.1, 0.01, 0.25, 1};
    const ChannelKind kind = (ChannelKind)random_below(CHANNEL_BEND);
    const double size = RANDOM_ITEM(sizes) * channel_unit(kind);
    const double tolerance = RANDOM_ITEM(tolerances);
    const BakedCurve *curves[] = {curve, random_below(2) ? curve : standard(random_below(30))};
    Vec3 value = random_step((Vec3){{0}}, 50);
    double time = (double)(1 + random_below(48)) / 24;
    KeyList keys = {0};
    ARRAY_PUSH(keys, key_at(0, (Vec3){{1, 2, 3}}));
    ARRAY_PUSH(keys, key_at(number_round(time, 4), value));
    size_t ends[] = {1, 0, 0};
    for (size_t i = 0; i < 2; i++) {
        time += (double)(1 + random_below(30)) / 24;
        value = random_step(value, size);
        add_bake(&keys, kind, key_at(number_round(time, 4), value), curves[i], tolerance);
        ends[i + 1] = keys.count - 1;
    }
    ARRAY_PUSH(keys, key_at(time + 1, value));
    const BakedEasings found = found_in(&keys, kind);
    expect_that(found.count == 2, "%zu of two %s, of size %g", found.count,
                easing_name(curve->easing), size);
    for (size_t i = 0; i < 2 && found.count == 2; i++) {
        expect(found.items[i].from == ends[i] && found.items[i].to == ends[i + 1]);
        expect(found.items[i].curve == curves[i]);
    }
    ARRAY_FREE(keys);
}

TEST(random_bakes_of_every_curve_are_recognised)
{
    for (size_t i = 0; i < target_count(); i++) {
        const Target *target = target_at(i);
        for (size_t k = 0; k < EASING_COUNT; k++) {
            const BakedCurve *curve =
                target->ease ? baked_curve_of(target->ease, easing_at(k)) : standard(k);
            require(curve, "%s of %s cannot be baked", easing_name(easing_at(k)), target->name);
            expect_recognised(curve);
        }
    }
}

/* A script that samples an easing at every frame puts its keys exactly on the curve. */
TEST(keys_that_an_author_sampled_from_a_curve_are_no_bake)
{
    static const double rates[] = {8, 10, 20, 24, 25, 30, 40, 50, 60, 100};
    for (size_t round = 0; round < 6000; round++) {
        const double fps = RANDOM_ITEM(rates);
        const size_t frames = 4 + random_below(24);
        const double rise = (double)(1 + random_below(180));
        /* Parabolas are baked in even steps, so they are the likeliest to be mistaken. */
        const Easing easing = easing_at(round % 2 ? round / 2 % EASING_COUNT : 3 + round / 2 % 3);
        const bool rounds_first = random_below(2); /* the time, before it samples the curve */
        KeyList keys = {0};
        for (size_t i = 0; i <= frames; i++) {
            const double time = number_round((double)i / fps, 3);
            const double u = rounds_first ? time / number_round((double)frames / fps, 3)
                                          : (double)i / (double)frames;
            const double share = easing_standard(easing, u);
            ARRAY_PUSH(keys, key_at(time, (Vec3){{number_round(rise * share, 3)}}));
        }
        expect_that(found_in(&keys, CHANNEL_ROTATION).count == 0, "%s to %g in %zu frames at %g",
                    easing_name(easing), rise, frames, fps);
        ARRAY_FREE(keys);
    }
}
