/* The pacing, against a link that is worked out on paper: no real time passes. */
#include "../../src/term/link.h"
#include "../../src/term/squeeze.h"
#include "support/test.h"

typedef struct {
    double frames_a_second;
    double longest_wait; /* of any byte, behind those before it */
    double bytes_a_second;
} Result;

/* A link that carries bytes in order at a fixed rate, and the player that sends frames down it. */
typedef struct {
    double rate, round_trip;
    double free_at;        /* when all that has been sent is through */
    ARRAY(double) replies; /* when each arrives */
    size_t replied;
    size_t unsent; /* bytes of the frame in hand */
    double due;    /* when the next frame is */
} Wire;

static void deliver_replies(Wire *wire, Link *link, double now)
{
    while (wire->replied < wire->replies.count && wire->replies.items[wire->replied] <= now) {
        link_replied(link, now);
        wire->replied++;
    }
}

/* Sends as much of the frame in hand as there is room for, and gives the number of bytes. */
static size_t send_part(Wire *wire, Link *link, size_t room, double now)
{
    const size_t bytes = wire->unsent < room ? wire->unsent : room;
    const bool asks = link_wants_reply(link);
    wire->unsent -= bytes;
    wire->free_at = fmax(wire->free_at, now) + (double)bytes / wire->rate;
    link_sent(link, bytes, asks, now);
    if (asks)
        ARRAY_PUSH(wire->replies, wire->free_at + wire->round_trip);
    return bytes;
}

/* Probes the link, and from the first second on tries to play 24 frames a second. */
static Result play(Link *link, double rate, double round_trip, size_t frame_bytes,
                   double answers_until)
{
    enum { SECONDS = 30, PLAYED_SECONDS = SECONDS - 1 };
    Wire wire = {.rate = rate, .round_trip = round_trip};
    Result result = {0};
    link_sent(link, 0, true, 0);
    ARRAY_PUSH(wire.replies, round_trip);
    for (int tick = 1; tick < SECONDS * 1000; tick++) {
        const double now = tick / 1000.0;
        if (now < answers_until)
            deliver_replies(&wire, link, now);
        const bool wants_to_send = now > 1 && (wire.unsent > 0 || now >= wire.due);
        if (!wants_to_send)
            continue;
        const size_t room = link_room(link, frame_bytes, false, now);
        if (room == 0)
            continue;
        if (wire.unsent == 0) {
            wire.unsent = frame_bytes;
            wire.due = now + 1.0 / 24;
        }
        result.bytes_a_second += (double)send_part(&wire, link, room, now) / PLAYED_SECONDS;
        if (wire.unsent == 0)
            result.frames_a_second += 1.0 / PLAYED_SECONDS;
        result.longest_wait = fmax(result.longest_wait, wire.free_at - now);
    }
    ARRAY_FREE(wire.replies);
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

TEST(a_fence_is_passed_by_its_own_reply_or_when_that_is_long_overdue)
{
    Link link = {0};
    link_sent(&link, 100, true, 1);
    link_sent(&link, 0, true, 1);
    link_mark_fence(&link, 1);
    link_replied(&link, 1.1);
    expect(!link_fence_is_passed(&link, 1.1));
    expect(link_fence_is_passed(&link, 7));
    link_replied(&link, 1.2);
    expect(link_fence_is_passed(&link, 1.2));
    ARRAY_FREE(link.unanswered);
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

/* Sends one load down an idle link of that rate, whose round trip is 0.1 s. */
static void carry(Link *link, size_t bytes, double rate, double *now)
{
    link_sent(link, bytes, true, *now);
    *now += 0.1 + (double)bytes / rate;
    link_replied(link, *now);
}

TEST(pieces_of_an_image_grow_to_what_passes_in_a_sixth_of_a_second)
{
    static const double rates[] = {8000, 60000, 2.5e6};
    EACH_ROW (i, rates) {
        Link link = {0};
        double now = 0;
        carry(&link, 0, rates[i], &now);
        for (int step = 0; step < 8; step++) {
            const size_t piece = link_largest_piece(&link, now);
            expect((double)piece / rates[i] < 1.0 / 6);
            carry(&link, piece, rates[i], &now);
        }
        expect((double)link_largest_piece(&link, now) / rates[i] > 0.15);
        expect_equal(link_is_quick_for(&link, 25000), rates[i] > 1e6);
        ARRAY_FREE(link.unanswered);
    }
}

TEST(one_late_reply_does_not_stop_pixels_but_a_stall_does)
{
    Link link = {0};
    double now = 0;
    carry(&link, 0, 1e6, &now);
    carry(&link, 25000, 1e6, &now);
    carry(&link, 25000, 1e5, &now);
    expect(link_is_quick_for(&link, 25000));
    carry(&link, 25000, 8000, &now);
    expect(!link_is_quick_for(&link, 25000));
    ARRAY_FREE(link.unanswered);
}
