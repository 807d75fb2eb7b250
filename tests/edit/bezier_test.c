/* Béziers in projects and in PAL's files. Seeded channels are edited, and the result is compared
 * with a motion that this file works out for itself. */
#include "support/files.h"
#include "support/program.h"
#include "support/script.h"

#include "keybone/anim/axis_curve.h"

enum { RUNS = 24, KEY_COUNT = 6, PROBES = 100 };
static const double LENGTH = 2, EXACT = 0.002, BAKED = 0.1001;

typedef enum { PROJECT_4, PROJECT_5, PAL, FLAVOUR_COUNT } Flavour;
typedef enum { BEZIER, LINEAR, STEP, SPLINE } Mode;

typedef struct {
    double time;
    Mode mode;
    double value[AXIS_COUNT];
    Handle left[AXIS_COUNT], right[AXIS_COUNT];
} Point;

typedef struct {
    Flavour flavour;
    Point points[KEY_COUNT];
} Track;

static double random_value(int reach)
{
    return (double)random_below(2 * (size_t)reach + 1) - reach;
}

/* Some handles are longer than their segment, and some channels do not reach the clip's ends. */
static Track random_track(Flavour flavour, Mode last_mode)
{
    Track track = {.flavour = flavour};
    const bool fills_clip = random_below(3) > 0;
    for (size_t i = 0; i < KEY_COUNT; i++) {
        Point *point = &track.points[i];
        point->time = 0.4 * (double)i;
        if (i == 0 || i + 1 == KEY_COUNT)
            point->time += fills_clip ? 0 : (i == 0 ? 0.12 : -0.12);
        else
            point->time += 0.02 * random_value(7);
        point->mode = random_below(2) ? BEZIER : (Mode)random_below(last_mode + 1);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            point->value[axis] = random_value(20);
            point->left[axis] = (Handle){-0.05 * (double)(1 + random_below(7)), random_value(9)};
            point->right[axis] = (Handle){0.05 * (double)(1 + random_below(7)), random_value(9)};
        }
    }
    return track;
}

/* The files */

static const char *three(const double numbers[AXIS_COUNT])
{
    return formatted("[%g, %g, %g]", numbers[0], numbers[1], numbers[2]);
}

/* From version 5, a project has the other sign for a rotation's X and Y. */
static double stored(const Track *track, size_t axis, double value)
{
    return track->flavour == PROJECT_5 && axis < 2 ? 0 - value : value;
}

static const char *handle_members(const Track *track, const char *side, const Handle *handles)
{
    double times[AXIS_COUNT];
    double values[AXIS_COUNT];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        times[axis] = handles[axis].time;
        values[axis] = stored(track, axis, handles[axis].value);
    }
    return formatted(", 'bezier_%s_time': %s, 'bezier_%s_value': %s", side, three(times), side,
                     three(values));
}

static const char *project_of(const char *version, const char *keyframes)
{
    return quoted(formatted(
        "{'meta': {'format_version': '%s', 'model_format': 'free'}, 'elements': [], 'outliner': "
        "[{'name': 'left_arm', 'uuid': 'l', 'children': [{'name': 'left_hand', 'uuid': 'h', "
        "'children': []}]}, {'name': 'right_arm', 'uuid': 'r', 'children': [{'name': 'right_hand', "
        "'uuid': 'i', 'children': []}]}], 'animations': "
        "[{'uuid': 'a', 'name': 'a', 'loop': 'loop', 'length': 2, 'animators': {'h': {'name': "
        "'left_hand', 'type': 'bone', 'keyframes': [%s]}}}]}",
        version, keyframes));
}

static const char *project_text(const Track *track)
{
    static const char *const modes[] = {"bezier", "linear", "step", "catmullrom"};
    Buffer keys = {0};
    for (const Point *point = track->points; point < track->points + KEY_COUNT; point++) {
        buffer_printf(&keys,
                      "%s{'channel': 'rotation', 'data_points': [{'x': %g, 'y': %g, 'z': %g}], "
                      "'time': %g, 'interpolation': '%s'",
                      keys.length ? ", " : "", stored(track, 0, point->value[0]),
                      stored(track, 1, point->value[1]), point->value[2], point->time,
                      modes[point->mode]);
        if (point->mode == BEZIER)
            buffer_printf(&keys, "%s%s", handle_members(track, "left", point->left),
                          handle_members(track, "right", point->right));
        buffer_add(&keys, "}");
    }
    return project_of(track->flavour == PROJECT_5 ? "5.0" : "4.10", kept(&keys));
}

static const char *pal_text(const Track *track)
{
    Buffer keys = {0};
    for (const Point *point = track->points; point < track->points + KEY_COUNT; point++) {
        buffer_printf(&keys, "%s'%g': {'vector': %s", keys.length ? ", " : "", point->time,
                      three(point->value));
        for (size_t axis = 0; point->mode == BEZIER && axis < AXIS_COUNT; axis++)
            buffer_printf(&keys, ", 'easing%c': 'bezier', 'easingArgs%c': [%g, %g, %g, %g]",
                          "XYZ"[axis], "XYZ"[axis], point -> left[axis].value,
                          point->left[axis].time, point->right[axis].value,
                          point->right[axis].time);
        buffer_add(&keys, "}");
    }
    return file_of_clips(formatted("'a': {'loop': true, 'animation_length': 2, 'bones': "
                                   "{'left_hand': {'rotation': {%s}}}}",
                                   kept(&keys)));
}

static Session *open_project(const char *text)
{
    put_file("a.bbmodel", text);
    return session_on_file("a.bbmodel");
}

static Session *open_track(const Track *track)
{
    if (track->flavour != PAL)
        return open_project(project_text(track));
    Session *session = session_on_text(TARGET_PAL, pal_text(track));
    put_file("r.json",
             geometry_file("geometry.a", "{'name': 'left_arm'}, {'name': 'left_hand', "
                                         "'parent': 'left_arm'}, {'name': 'right_arm'}, {'name': "
                                         "'right_hand', 'parent': 'right_arm'}"));
    perform(session, "rig r.json");
    return session;
}

/* The motion that a track means */

static double cubic(double a, double b, double c, double d, double u)
{
    const double v = 1 - u;
    return v * v * v * a + 3 * v * v * u * b + 3 * v * u * u * c + u * u * u * d;
}

/* `handle` points into the segment, so its time is not negative. */
static Handle cut_to(Flavour flavour, Handle handle, double seconds)
{
    if (handle.time <= seconds)
        return handle;
    return (Handle){seconds, flavour == PAL ? handle.value * seconds / handle.time : handle.value};
}

static double bezier_at(Flavour flavour, const Point *a, size_t axis, double time)
{
    const Point *b = a + 1;
    const double seconds = b->time - a->time;
    Handle out = {0.1, 0};
    Handle in = {flavour == PAL ? 0 : 0.1, 0};
    if (a->mode == BEZIER && (flavour != PAL || b->mode == BEZIER))
        out = a->right[axis];
    if (b->mode == BEZIER)
        in = (Handle){-b->left[axis].time, b->left[axis].value};
    out = cut_to(flavour, out, seconds);
    in = cut_to(flavour, in, seconds);
    double u = 0.5;
    for (int halving = 2; halving < 50; halving++) {
        const bool is_early =
            cubic(a->time, a->time + out.time, b->time - in.time, b->time, u) < time;
        u += ldexp(is_early ? 1 : -1, -halving);
    }
    return cubic(a->value[axis], a->value[axis] + out.value, b->value[axis] + in.value,
                 b->value[axis], u);
}

static double track_at(const Track *track, size_t axis, double time)
{
    const Point *points = track->points;
    if (time <= points[0].time)
        return points[0].value[axis];
    size_t i = 0;
    while (i + 1 < KEY_COUNT && points[i + 1].time <= time)
        i++;
    const Point *a = &points[i];
    if (i + 1 == KEY_COUNT || a->mode == STEP)
        return a->value[axis];
    const double u = (time - a->time) / (a[1].time - a->time);
    const double p1 = a->value[axis];
    const double p2 = a[1].value[axis];
    if (a->mode == SPLINE || a[1].mode == SPLINE) {
        const double p0 = points[i > 0 ? i - 1 : KEY_COUNT - 2].value[axis];
        const double p3 = points[i + 2 < KEY_COUNT ? i + 2 : 1].value[axis];
        return cubic(p1, p1 + (p2 - p0) / 6, p2 - (p3 - p1) / 6, p2, u);
    }
    if (a->mode == BEZIER || a[1].mode == BEZIER)
        return bezier_at(track->flavour, a, axis, time);
    return p1 + (p2 - p1) * u;
}

/* After the script, the bone plays at a time what the track does at time * scale + offset, round
 * the loop. */
typedef struct {
    const char *script, *bone;
    double scale, offset;
    double factors[AXIS_COUNT], added[AXIS_COUNT];
} Meaning;

static const Channel *rotation_of(Session *session, const char *bone)
{
    const Bone *found = clip_find_bone(session_clip(session), bone);
    require(found, "there is no %s", bone);
    return &found->channels[CHANNEL_ROTATION];
}

/* The probes are on whole milliseconds, as the tolerance is, and on no key. */
static double largest_miss(const Track *track, Session *session, const Meaning *meaning)
{
    MolangScope scope = {0};
    Sampler sampler = sampler_for(session_clip(session), &scope);
    sampler.ideal_beziers = true;
    const Channel *channel = rotation_of(session, meaning->bone);
    double worst = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        const double time = round(sampler.length * 1000 * probe / PROBES) / 1000 + 0.003;
        const double old_time = fmod(time * meaning->scale + meaning->offset, LENGTH);
        const Vec3 now = channel_sample(channel, &sampler, time);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            const double meant =
                track_at(track, axis, old_time) * meaning->factors[axis] + meaning->added[axis];
            worst = fmax(worst, fabs(now.axis[axis] - meant));
        }
    }
    return worst;
}

#define HAND "left_hand"
#define SAME                                                                                       \
    {1, 1, 1},                                                                                     \
    {                                                                                              \
        0                                                                                          \
    }
#define MIRRORED                                                                                   \
    {1, -1, -1},                                                                                   \
    {                                                                                              \
        0                                                                                          \
    }
#define KEY_AT(time) "select left_hand rotation " time "; key"

static const Meaning MEANINGS[] = {
    {"select *", HAND, 1, 0, SAME},
    {"stretch 2", HAND, 0.5, 0, SAME},
    {"stretch 0.25", HAND, 4, 0, SAME},
    {"reverse", HAND, -1, 2, SAME},
    {"shift 0.51", HAND, 1, 1.49, SAME},
    {"select left_arm; select-children; stagger 0.33", HAND, 1, 1.67, SAME},
    {"flip", "right_hand", 1, 0, MIRRORED},
    {"mirror b; clip b", "right_hand", 1, 0, MIRRORED},
    {"select left_hand; symmetrize 0.25", "right_hand", 1, 1.5, MIRRORED},
    {"select left_hand; copy; select right_arm; paste", "right_arm", 1, 0, SAME},
    {"select left_hand; copy; select right_arm; paste mirrored", "right_arm", 1, 0, MIRRORED},
    {"offset 1 -2 3", HAND, 1, 0, {1, 1, 1}, {1, -2, 3}},
    {"multiply 2 -0.5 3", HAND, 1, 0, {2, -0.5, 3}, {0}},
    {KEY_AT("0.23") "; " KEY_AT("1.01") "; " KEY_AT("1.41"), HAND, 1, 0, SAME},
};

TEST(beziers_lines_and_steps_are_kept_without_baking)
{
    for (int run = 0; run < RUNS; run++) {
        const Flavour flavour = (Flavour)(run % FLAVOUR_COUNT);
        const Track track = random_track(flavour, flavour == PAL ? LINEAR : STEP);
        EACH_ROW (i, MEANINGS) {
            Session *session = open_track(&track);
            const Outcome outcome = attempt(session, MEANINGS[i].script);
            const double miss = largest_miss(&track, session, &MEANINGS[i]);
            const size_t keys = rotation_of(session, MEANINGS[i].bone)->count;
            /* A cut may take a further key for each axis. The loops here jump at the seam, and in
             * PAL no Bézier leaves a jump. */
            const bool shifts = MEANINGS[i].offset != 0 && MEANINGS[i].scale > 0;
            const bool cuts = shifts || i + 1 == COUNT_OF(MEANINGS);
            const size_t most_keys = cuts ? KEY_COUNT + 3 * (1 + AXIS_COUNT) : KEY_COUNT;
            const bool may_bake = flavour == PAL && shifts;
            expect_that(miss <= (cuts ? BAKED : EXACT) && (may_bake || keys <= most_keys),
                        "run %d: off by %g with %zu keys\n%s%s", run, miss, keys, outcome.notes,
                        outcome.message);
        }
    }
}

/* A spline changes with any new key, so `key` is left out. */
TEST(beside_splines_they_stay_within_the_tolerance)
{
    for (int run = 0; run < RUNS / 2; run++) {
        const Track track = random_track(PROJECT_5, SPLINE);
        for (size_t i = 0; i + 1 < COUNT_OF(MEANINGS); i++) {
            Session *session = open_track(&track);
            const Outcome outcome = attempt(session, MEANINGS[i].script);
            const double miss = largest_miss(&track, session, &MEANINGS[i]);
            expect_that(miss <= BAKED, "run %d: '%s' is off by %g\n%s", run, MEANINGS[i].script,
                        miss, outcome.notes);
        }
    }
}

TEST(a_key_takes_its_handles_along)
{
    static const Meaning same = {"", HAND, 1, 0, SAME};
    for (int run = 0; run < RUNS; run++) {
        Track track = random_track((Flavour)(run % FLAVOUR_COUNT), LINEAR);
        Session *session = open_track(&track);
        Point *point = &track.points[1 + random_below(KEY_COUNT - 2)];
        perform(session,
                formatted("select left_hand rotation %g; set 7 _ _; move 0.04", point->time));
        point->value[0] = 7;
        point->time += 0.04;
        expect_near(largest_miss(&track, session, &same), 0, EXACT);
        perform(session, "select left_hand; snap 47");
        for (point = track.points; point < track.points + KEY_COUNT; point++)
            point->time = round(round(point->time * 47) / 47 * 10000) / 10000;
        expect_near(largest_miss(&track, session, &same), 0, EXACT);
    }
}

TEST(another_target_gets_the_same_motion)
{
    static const Meaning same = {"", HAND, 1, 0, SAME};
    static const char *const targets[] = {"bedrock", "geckolib", "moves", "pal"};
    for (int run = 0; run < RUNS / 4; run++) {
        const Track track = random_track(PROJECT_5, run % 2 ? SPLINE : STEP);
        EACH_ROW (i, targets) {
            Session *session = open_track(&track);
            put_file("b.json", file_of_clips("'b': {'animation_length': 2}"));
            perform(session, formatted("copy; open b.json; target %s; paste", targets[i]));
            expect_near(largest_miss(&track, session, &same), 0, BAKED);
            expect_equal(
                keybone(formatted("export a.bbmodel --to %s -o c.json", targets[i])).status, 0);
            session = session_on_file("c.json");
            perform(session, formatted("target %s", targets[i]));
            expect_near(largest_miss(&track, session, &same), 0, BAKED);
        }
        const Track from_pal = random_track(PAL, LINEAR);
        Session *session = open_track(&from_pal);
        put_file("b.bbmodel", project_of("5.0", ""));
        perform(session, "copy; open b.bbmodel; paste");
        expect_near(largest_miss(&from_pal, session, &same), 0, EXACT);
        expect_equal(rotation_of(session, HAND)->count, KEY_COUNT);
    }
}

/* Commands on a project's keys */

#define KEYFRAME(time, x, mode)                                                                    \
    "{'channel': 'rotation', 'data_points': [{'x': " x ", 'y': 0, 'z': 0}], 'time': " time         \
    ", 'interpolation': '" mode "'}"
#define THREE(first, last)                                                                         \
    KEYFRAME("0", "0", first) ", " KEYFRAME("1", "9", "linear") ", " KEYFRAME("2", "0", last)

static Outcome at_middle(const char *keyframes, const char *script)
{
    return attempt(open_project(project_of("4.10", keyframes)),
                   formatted("select left_hand rotation 1; %s", script));
}

static const char *squeezed(const char *text)
{
    return replaced(replaced(text, "\"", ""), " ", "");
}

TEST(one_handle_unlinks_a_key_and_both_link_it)
{
    static const char *const rows[][2] = {
        {"lerp bezier", "linked:true,bezier_left_time:[-0.1,-0.1,-0.1],bezier_left_value:[0,0,0]"},
        {"handle left 0.3 _ 4 _", "linked:false,bezier_left_time:[-0.1,-0.3,-0.1],bezier_left_"
                                  "value:[0,4,0],bezier_right_time:[0.1,0.1,0.1]"},
        {"handle left 0.3 _ _ _", "bezier_left_time:[-0.3,-0.3,-0.3],bezier_left_value:[0,0,0]"},
        {"handle left 0.3 1 1 1; handle both 0.2 5 _ _",
         "linked:true,bezier_left_time:[-0.2,-0.3,-0.3],bezier_left_value:[-5,1,1],bezier_right_"
         "time:[0.2,0.1,0.1],bezier_right_value:[5,0,0]"},
    };
    EACH_ROW (i, rows)
        expect_contains(squeezed(at_middle(THREE("linear", "linear"), rows[i][0]).text),
                        rows[i][1]);
}

TEST(a_handle_that_does_not_play_is_named)
{
    const Outcome outcome = at_middle(THREE("step", "catmullrom"), "handle both 0.2 5 5 5");
    expect_contains(outcome.notes, "at 0 s is a step, so the handle toward it does not play");
    expect_contains(outcome.notes, "at 2 s is catmullrom, so the handle");
    expect_contains(outcome.text, quoted(KEYFRAME("0", "0", "step")));
    expect_text(at_middle(THREE("linear", "linear"), "handle both 0.2 5 5 5").notes, "");
}

/* Both handles reach to the far end, so the curve is upright in its middle. */
TEST(a_cut_through_crossing_handles_takes_a_further_key)
{
    const char *shape = "handle right 1 0 _ _; select left_hand rotation 2; handle left 1 0 _ _; "
                        "select left_hand rotation 1.6";
    const Outcome outcome = at_middle(THREE("linear", "linear"), formatted("%s; key", shape));
    expect_contains(outcome.notes, "added 1 more key");
    expect_lacks(outcome.notes, "changed");
    expect_contains(squeezed(outcome.text), "time:1.5,");
    expect_lacks(at_middle(THREE("linear", "linear"), formatted("%s; key 1 2 3", shape)).notes,
                 "more key");
}

TEST(a_step_leaves_the_next_key_its_mode)
{
    expect_contains(at_middle(THREE("linear", "bezier"), "lerp step").text,
                    quoted(KEYFRAME("2", "0", "bezier")));
}

TEST(plain_keys_get_handles_only_when_they_must)
{
    expect_text(at_middle(THREE("linear", "bezier"), "select *; reverse").notes, "");
    expect_contains(at_middle(THREE("linear", "bezier"), "goto 0; select *; stretch 2").notes,
                    "plain keys became Bézier keys");
}
