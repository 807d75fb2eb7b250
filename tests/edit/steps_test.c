/* Steps through `reverse` and `shift`, in projects and in animation files. */
#include "support/files.h"
#include "support/poses.h"
#include "support/projects.h"

#include <math.h>
#include <string.h>

/* A project with a key every 0.2 s. Each has a letter in `modes`: step, linear, catmullrom or
 * bezier. The keys turn the head by 10, 30, 20, 60, 40 and 50 degrees about X. */
static const char *project_with(const char *modes)
{
    static const char *const names[] = {"step", "linear", "catmullrom", "bezier"};
    static const int angles[] = {10, 30, 20, 60, 40, 50};
    static const char letters[] = "slcb";
    Buffer keys = {0};
    for (size_t i = 0; modes[i]; i++)
        buffer_add_listed(&keys, ",",
                          formatted("{'channel':'rotation','data_points':[{'x':%d,'y':0,'z':0}],"
                                    "'time':%g,'interpolation':'%s'}",
                                    angles[i], 0.2 * (double)i,
                                    names[strchr(letters, modes[i]) - letters]));
    return project_of_keys(4, kept(&keys));
}

static Session *session_with(const char *modes)
{
    put_file("a.bbmodel", project_with(modes));
    return session_on_file("a.bbmodel");
}

static double angle(Session *session, double time)
{
    return played(session_clip(session), "head", CHANNEL_ROTATION, time).axis[0];
}

static size_t two_point_keys(const char *text)
{
    return occurrences(text, "},{\"x\"");
}

TEST(a_step_into_a_reversed_range_goes_on_holding)
{
    Session *project = session_with("slllll");
    Session *file = session_on_text(
        TARGET_BEDROCK,
        file_of_rotation("{'0.0':[10,0,0],'0.2':{'pre':[10,0,0],'post':[30,0,0]},'0.4':[20,0,0],"
                         "'0.6':[60,0,0],'0.8':[40,0,0]}"));
    Session *const sessions[] = {project, file};
    static const double rows[][2] = {{0.19, 10}, {0.3, 40}, {0.5, 25}, {0.7, 35}};
    EACH_ROW (s, sessions) {
        perform(sessions[s], "select head rotation 0.2..0.6; reverse");
        EACH_ROW (i, rows)
            expect_near(angle(sessions[s], rows[i][0]), rows[i][1], 1e-6);
    }
    const char *text = perform(project, "select head");
    expect_equal(occurrences(text, "\"step\""), 1);
    expect_equal(two_point_keys(text), 0);
}

TEST(reversing_some_of_many_steps_leaves_the_others)
{
    Session *session = session_with("ssssss");
    const char *text = perform(session, "select head rotation 0.2..0.6; reverse");
    static const double held[] = {10, 20, 30, 60, 40};
    EACH_ROW (i, held)
        expect_near(angle(session, 0.2 * (double)i + 0.1), held[i], 1e-6);
    expect_equal(occurrences(text, "\"step\""), 6);
    expect_equal(two_point_keys(text), 0);
}

TEST(steps_stay_step_keys)
{
    const char *text = perform(session_with("ssssss"), "shift 0.3");
    expect_lacks(text, "linear");
    expect_equal(two_point_keys(text), 0);
    /* The last key's value lasted no time, and only a first point can keep it at the start. */
    text = perform(session_with("ssssss"), "reverse");
    expect_lacks(text, "linear");
    expect_equal(two_point_keys(text), 1);
    expect_text(perform(session_with("ssssss"), "reverse; reverse"), project_with("ssssss"));
}

static double backward(double time)
{
    return 1 - time;
}

static double earlier(double time)
{
    return fmod(time + 0.7, 1);
}

static double one_key_earlier(double time)
{
    return fmod(time + 0.8, 1);
}

/* `old_time` gives the time in the old motion that a time from `from` to `to` is to show. */
static void expect_motion(const char *modes, const char *script, double (*old_time)(double),
                          double from, double to)
{
    Session *before = session_with(modes);
    Session *after = session_with(modes);
    perform(before, "select head");
    perform(after, script);
    for (int i = 0; i < 50; i++) {
        const double time = 0.01 + 0.02 * i;
        const size_t segment = (size_t)i / 10;
        const bool is_inside = time > from && time < to;
        if (!is_inside && modes[segment] != 's')
            continue;
        const double wanted = angle(before, is_inside ? old_time(time) : time);
        if (!expect_that(fabs(angle(after, time) - wanted) < 0.11,
                         "%s, %s: %g in place of %g at %g s", modes, script, angle(after, time),
                         wanted, time))
            return;
    }
}

TEST(steps_among_keys_of_any_mode_keep_the_motion)
{
    for (int round = 0; round < 60; round++) {
        char modes[] = "......";
        for (size_t i = 0; modes[i]; i++)
            modes[i] = "ssslcb"[(size_t)(random_within(2.99) + 3)];
        expect_motion(modes, "reverse", backward, 0, 1);
        expect_motion(modes, "select head rotation 0.2..0.8; reverse", backward, 0.2, 0.8);
        expect_motion(modes, "shift 0.3", earlier, 0, 1);
        expect_motion(modes, "shift 0.2", one_key_earlier, 0, 1);
    }
}
