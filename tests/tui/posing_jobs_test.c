/* The tutorial's jobs on the knight and the raptor, at 80x24, judged by where the bones end up. */
#include "support/touch.h"

enum { MOST_ACTIONS = 79 };

/* Gives the number of key presses. */
static size_t press_counted(Tmux *tmux, const char *keys)
{
    tmux_press(tmux, keys);
    return occurrences(keys, " ") + 1;
}

static Vec3 knight_pivot(Tmux *tmux, const Clip *clip, const char *bone, double time)
{
    return place_of(tmux, "knight", clip, bone, time).pivot;
}

static const double WIND_UP = 6 / 24.0;
static const double STRIKE = 10 / 24.0;

/* The shoulder is 22 pixels up, and the knight faces -Z. */
static const Clip *expect_slash_and_twin(Tmux *tmux)
{
    const Clip *right = saved_clip(tmux, "knight", "slash_right");
    const Clip *left = saved_clip(tmux, "knight", "slash_left");
    const Vec3 guard = knight_pivot(tmux, right, "hand_right", 0);
    expect(guard.axis[1] < 19 && guard.axis[2] < -2);
    expect(knight_pivot(tmux, right, "hand_right", WIND_UP).axis[1] > 25);
    const Vec3 strike = knight_pivot(tmux, right, "hand_right", STRIKE);
    expect(strike.axis[1] < 22 && strike.axis[2] < -5);
    const Vec3 end = knight_pivot(tmux, right, "hand_right", 1);
    expect_near(end.axis[1], guard.axis[1], 0.01);
    expect_near(end.axis[2], guard.axis[2], 0.01);
    for (int frame = 0; frame <= 24; frame++) {
        const Vec3 one = knight_pivot(tmux, right, "sword_right", frame / 24.0);
        const Vec3 other = knight_pivot(tmux, left, "sword_left", frame / 24.0);
        /* An arm that spun on the way would swing out to the side. */
        expect_near(one.axis[0], -5.5, 0.1);
        expect_near(other.axis[0], -one.axis[0], 0.01);
        expect_near(other.axis[1], one.axis[1], 0.01);
        expect_near(other.axis[2], one.axis[2], 0.01);
    }
    return right;
}

#define NEW_SLASH "N s l a s h _ r i g h t Enter T 1 Enter"
#define FINISH_SLASH "g Y G P M C-s"

TEST(a_sword_slash_and_its_twin_are_posed_with_the_arrows)
{
    static const char *const steps[] = {NEW_SLASH,
                                        "/ a r m _ r Enter M-p w w w",
                                        "Right j 3 Right j Down",
                                        "L k k 9 Up",
                                        "4 l j j BTab",
                                        "5 Down 6 Right 8 Down",
                                        "Tab 4 Down",
                                        FINISH_SLASH};
    Tmux *tmux = tmux_open();
    tmux_start(tmux, "", copy_quest(tmux, "knight"));
    size_t presses = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        presses += press_counted(tmux, steps[i]);
    expect(presses <= MOST_ACTIONS);
    const Clip *slash = expect_slash_and_twin(tmux);
    /* The arm of 5 pixels is 150 degrees up, and the forearm of 4 another 45. */
    const double raised = 22 - 5 * cos(150 * M_PI / 180) - 4 * cos(195 * M_PI / 180);
    const double forward = -5 * sin(150 * M_PI / 180) - 4 * sin(195 * M_PI / 180);
    const Vec3 strike = knight_pivot(tmux, slash, "hand_right", STRIKE);
    expect_near(strike.axis[1], raised - 13, 0.05);
    expect_near(strike.axis[2], forward - 6, 0.05);
}

/* Gives the number of gestures. */
static size_t drag_selected(Tmux *tmux, int right, int down)
{
    const Spot spot = pivot_spot(tmux);
    mouse_drag(tmux, spot, spot_beside(spot, right, down));
    return 1;
}

TEST(a_sword_slash_and_its_twin_are_posed_with_the_mouse)
{
    Tmux *tmux = tmux_open();
    tmux_start(tmux, "", copy_quest(tmux, "knight"));
    size_t actions = press_counted(tmux, NEW_SLASH " / h a n d _ r Enter M-p BTab w w w");
    actions += drag_selected(tmux, 5, -2);
    actions += press_counted(tmux, "L");
    actions += drag_selected(tmux, -2, -6);
    actions += press_counted(tmux, "4 l");
    actions += drag_selected(tmux, 4, 4);
    actions += press_counted(tmux, FINISH_SLASH);
    expect(actions <= MOST_ACTIONS);
    expect_slash_and_twin(tmux);
}

typedef struct {
    double slide; /* the farthest that the foot strays from a steady pace, in pixels */
    double lowest, highest;
    double travel;
} Stance;

/* Each foot is down for half of the walk's second. */
static Stance measure_stance(Tmux *tmux, const Clip *walk, const char *foot, double start)
{
    enum { STEPS = 50 };
    const double first = place_of(tmux, "raptor", walk, foot, start).pivot.axis[2];
    const double last = place_of(tmux, "raptor", walk, foot, start + 0.5).pivot.axis[2];
    Stance stance = {.lowest = INFINITY, .highest = -INFINITY, .travel = last - first};
    for (int step = 0; step <= STEPS; step++) {
        const double share = (double)step / STEPS;
        const Place place = place_of(tmux, "raptor", walk, foot, start + share / 2);
        stance.slide =
            fmax(stance.slide, fabs(place.pivot.axis[2] - first - share * stance.travel));
        stance.lowest = fmin(stance.lowest, place.height);
        stance.highest = fmax(stance.highest, place.height);
    }
    return stance;
}

TEST(a_walk_whose_feet_slide_and_sink_is_planted)
{
    static const struct {
        const char *foot;
        double start;
    } feet[] = {{"foot_right", 0}, {"foot_left", 0.5}};
    Tmux *tmux = tmux_open();
    tmux_start(tmux, "", copy_quest(tmux, "raptor"));
    const Clip *before = saved_clip(tmux, "raptor", "walk");
    tmux_type(tmux, "/foot_r\r");
    tmux_expect(tmux, " below");
    tmux_command(tmux, "feet");
    tmux_expect(tmux, "foot_left slides");
    tmux_press(tmux, "C-a");
    tmux_command(tmux, "plant");
    const Clip *after = saved_clip(tmux, "raptor", "walk");
    tmux_expect(tmux, " on ground");
    EACH_ROW (i, feet) {
        const Stance was = measure_stance(tmux, before, feet[i].foot, feet[i].start);
        expect(was.slide > 1.5 && was.lowest < -1);
        const Stance now = measure_stance(tmux, after, feet[i].foot, feet[i].start);
        expect_near(now.slide, 0, 0.1);
        expect_near(now.lowest, 0, 0.1);
        expect_near(now.highest, 0, 0.1);
        expect(now.travel > was.travel / 2);
    }
    expect_equal(largest_gap(before, after, "body", CHANNEL_POSITION, 0, 1), 0);
}

TEST(a_planted_walk_reopens_at_the_rate_that_it_was_made_at)
{
    static const struct {
        const char *first, *rate;
    } cases[] = {{"", "24 fps"}, {"select *; speed 1.25; ", "20 fps"}};
    EACH_ROW (i, cases) {
        Tmux *tmux = tmux_open();
        const char *file = copy_quest(tmux, "raptor");
        tmux_start(tmux, "", file);
        tmux_command(tmux, formatted("%sselect *; plant", cases[i].first));
        tmux_expect(tmux, "foot_left slides");
        saved_clip(tmux, "raptor", "walk");

        Tmux *later = tmux_open();
        copy_quest(later, "raptor");
        tmux_write_file(later, file, tmux_read_file(tmux, file));
        tmux_start(later, "", file);
        tmux_expect(later, cases[i].rate);
    }
}

/* The jaw shuts from 45 degrees at 0.25 s to 0 at 0.5 s. `share` is the easing's value halfway. */
static void expect_jaw_halfway(Tmux *tmux, double share)
{
    const Clip *bite = saved_clip(tmux, "raptor", "bite");
    expect_near(played(bite, "jaw", CHANNEL_ROTATION, 0.375).axis[0], 45 * (1 - share), 0.5);
}

TEST(a_tail_follows_through_and_an_easing_is_changed_twice_after_reopening)
{
    Tmux *tmux = tmux_open();
    const char *file = copy_quest(tmux, "raptor");
    tmux_start(tmux, "", file);
    tmux_type(tmux, "/tail\r");
    tmux_press(tmux, "M-s");
    tmux_type(tmux, "0.125\r");
    const Clip *walk = saved_clip(tmux, "raptor", "walk");
    for (int joint = 0; joint < 4; joint++) {
        const char *bone = formatted("tail%d", joint + 1);
        expect_vector(played(walk, bone, CHANNEL_ROTATION, 0.125 * joint), 0, 12, 0);
        expect_vector(played(walk, bone, CHANNEL_ROTATION, 0.125 * joint + 0.5), 0, -12, 0);
    }
    tmux_type(tmux, "cbite\r/jaw\r]]einback\r");
    expect_jaw_halfway(tmux, 2.70158 / 8 - 1.70158 / 4);
    tmux_press(tmux, "q");
    tmux_expect(tmux, "exit 0");

    /* Only the saved file goes to the next run, as it would through git. */
    Tmux *later = tmux_open();
    copy_quest(later, "raptor");
    tmux_write_file(later, file, tmux_read_file(tmux, file));
    tmux_start(later, "", file);
    tmux_type(later, "cbite\r/jaw\r]]");
    tmux_expect(later, "key 3 of 3");
    tmux_expect(later, "easeInBack, baked");
    tmux_expect(later, "24 fps");
    tmux_type(later, "eoutbounce\r");
    expect_jaw_halfway(later, 0.765625);
    tmux_type(later, "einquad\r");
    expect_jaw_halfway(later, 0.25);
    tmux_expect(later, "key 3 of 3");
    tmux_expect(later, "easeInQuad, baked");
}

TEST(the_menu_leads_from_a_plain_word_to_each_job)
{
    static const struct {
        const char *word, *shown;
    } searches[] = {{"foot", " plant  "},
                    {"sink", " plant  "},
                    {"tail", " stagger  "},
                    {"stagger", "Alt+s"},
                    {"bump", " falloff  "}};
    Tmux *tmux = tmux_open();
    tmux_start(tmux, "", copy_quest(tmux, "raptor"));
    EACH_ROW (i, searches) {
        tmux_press(tmux, "C-p");
        tmux_type(tmux, searches[i].word);
        tmux_expect(tmux, formatted("do: %s", searches[i].word));
        tmux_expect(tmux, searches[i].shown);
        tmux_press(tmux, "C-c");
    }
}
