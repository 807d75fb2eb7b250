/* The pacing, against a link that is worked out on paper: no real time passes. */
#include "../../src/term/link.h"
#include "../../src/term/squeeze.h"
#include "support/test.h"

typedef struct {
    double frames_a_second;
    double longest_wait; /* of any byte, behind those before it */
    double bytes_a_second;
} Result;

static Result play(Link *link, double rate, double round_trip, size_t frame_bytes,
                   double answers_until)
{
    enum { SECONDS = 30 };
    ARRAY(double) replies = {0};
    Result result = {0};
    size_t replied = 0;
    size_t left = 0;
    double free_at = 0;
    double due = 0;
    link_sent(link, 0, true, 0);
    ARRAY_PUSH(replies, round_trip);
    for (int tick = 1; tick < SECONDS * 1000; tick++) {
        const double now = tick / 1000.0;
        for (; replied < replies.count && replies.items[replied] <= now && now < answers_until;
             replied++)
            link_replied(link, now);
        const size_t room =
            now > 1 && (left || now >= due) ? link_room(link, frame_bytes, false, now) : 0;
        if (!room)
            continue;
        due = left ? due : now + 1.0 / 24;
        left = left ? left : frame_bytes;
        const size_t bytes = left < room ? left : room;
        const bool asks = link_wants_reply(link);
        left -= bytes;
        free_at = fmax(free_at, now) + (double)bytes / rate;
        link_sent(link, bytes, asks, now);
        if (asks)
            ARRAY_PUSH(replies, free_at + round_trip);
        result.frames_a_second += left ? 0 : 1.0 / (SECONDS - 1);
        result.bytes_a_second += (double)bytes / (SECONDS - 1);
        result.longest_wait = fmax(result.longest_wait, free_at - now);
    }
    ARRAY_FREE(replies);
    ARRAY_FREE(link->unanswered);
    return result;
}

TEST(a_slow_link_never_has_more_waiting_than_a_key_can_bear)
{
    static const size_t sizes[] = {150, 400, 900, 1300, 6000};
    EACH_ROW (i, sizes) {
        Link link = {0};
        const Result result = play(&link, 8000, 0.1, sizes[i], HUGE_VAL);
        expect(result.longest_wait < 0.23);
        expect(sizes[i] > 1300 ? link_is_slow(&link) : result.frames_a_second > 3);
    }
}

TEST(a_fast_link_far_away_gets_every_frame)
{
    Link link = {0};
    expect(play(&link, 2.5e6, 0.3, 6000, HUGE_VAL).frames_a_second > 20);
    expect(!link_is_slow(&link));
}

TEST(the_users_limit_holds_where_replies_say_nothing)
{
    expect_near(play(&(Link){.most_rate = 4000}, 1e9, 0.001, 900, HUGE_VAL).bytes_a_second, 4000,
                100);
    expect_near(play(&(Link){.most_rate = 4000}, 1e9, 0.001, 900, 0).bytes_a_second, 4000, 100);
}

TEST(a_terminal_that_stops_answering_is_neither_starved_nor_flooded)
{
    const Result result = play(&(Link){0}, 1e9, 0.01, 900, 1.5);
    expect(result.frames_a_second > 5 && result.bytes_a_second < 8000);
}

TEST(changes_of_style_are_joined_and_text_is_left_alone)
{
    static const char *const cases[][2] = {
        {"\033(B\033[0;1m\033[33ma\033[39m\033(B\033[mb\033[2;3Hm",
         "\033[0;1;33ma\033[mb\033[2;3Hm"},
        {"\033[m\017\033[38;5;0m\033[K", "\033[0;38;5;0m\033[K"},
        {"\033[1m\033[04m", "\033[1;04m"},
    };
    EACH_ROW (i, cases) {
        Buffer out = {0};
        squeeze_frame(cases[i][0], strlen(cases[i][0]), &out);
        expect_text(kept(&out), cases[i][1]);
    }
}
