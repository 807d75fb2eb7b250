/* Paces frames as TCP paces packets: a window of bytes may be in flight, and it grows while replies
 * come back promptly and shrinks when they queue. Where replies say nothing, a fixed rate applies.
 */
#include "link.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Bytes. The least window takes 0.16 s at 64 kbit/s, which leaves time to answer a key within 0.3
 * s. A frame that answers a key may go over the window by the allowance. */
enum { LEAST_WINDOW = 1300, MOST_WINDOW = 1 << 20, KEY_ALLOWANCE = 500 };
/* After so many timeouts in a row, the terminal is taken to have stopped answering. */
enum { MOST_TIMEOUTS = 3 };
/* Bytes a second: a link below the first is slow, and one that has gone quiet gets the second. */
static const double SLOW_RATE = 32000, QUIET_RATE = 8000;
/* Seconds that a frame waits behind others. The window grows below the short wait, by GROWTH, and
 * shrinks above the long one. */
static const double SHORT_WAIT = 0.04, LONG_WAIT = 0.2, GROWTH = 1.5;
/* Seconds to wait for a reply, for the first reply of all, and for that of a fence. */
static const double TIMEOUT = 2, FIRST_TIMEOUT = 1, FENCE_TIMEOUT = 5;
/* At a fixed rate, this many seconds' worth may be sent at once. */
static const double BURST_SECONDS = 0.16;
/* Seconds that one piece of an image may take. No piece is more than PIECE_GROWTH times as large as
 * a load that the link has carried. */
static const double PIECE_SECONDS = 0.16, PIECE_GROWTH = 4;
/* Seconds. A wait that is this long is no hiccup, and outweighs the rates that were seen before. */
static const double STALL = 1;

/* Some terminals never answer, so only two are asked for until one has: the first with no frame
 * before it, for the round trip, and the second for the link's speed. */
bool link_wants_reply(const Link *link)
{
    return link->state == LINK_ANSWERING || link->unanswered.count < 2;
}

static size_t in_flight(const Link *link)
{
    size_t bytes = 0;
    ARRAY_EACH (const SentFrame, frame, link->unanswered)
        bytes += frame->bytes;
    return bytes;
}

/* Bytes a second, or 0 for no limit. */
static double rate_limit(const Link *link)
{
    if (link->most_rate > 0)
        return link->most_rate;
    return link->state == LINK_GONE_QUIET ? QUIET_RATE : 0;
}

void link_sent(Link *link, size_t bytes, bool with_request, double now)
{
    const SentFrame frame = {now, bytes, in_flight(link) + bytes};
    if (with_request)
        ARRAY_PUSH(link->unanswered, frame);
    if (rate_limit(link) > 0)
        link->free_at = fmax(link->free_at, now) + (double)bytes / rate_limit(link);
}

/* The window that suits a frame whose reply took `elapsed` seconds. */
static double fitting_window(const Link *link, SentFrame frame, double elapsed)
{
    const double window = (double)link->window;
    const double load = (double)frame.load;
    const double wait = elapsed - link->round_trip;
    if (wait < SHORT_WAIT)
        return fmax(window, fmax(load * GROWTH, load + (double)frame.bytes));
    if (wait > LONG_WAIT)
        return fmin(window, load * (link->round_trip + SHORT_WAIT) / elapsed);
    return window;
}

static void note_rate(Link *link, double load, double wait)
{
    static const double shortest_wait = 1e-4;
    const double rate = load / fmax(wait, shortest_wait);
    for (size_t i = LINK_RATE_SAMPLES - 1; i > 0; i--)
        link->rates[i] = wait > STALL ? rate : link->rates[i - 1];
    link->rates[0] = rate;
    link->proven_piece = fmax(link->proven_piece, fmin(rate * PIECE_SECONDS, load * PIECE_GROWTH));
}

static void learn_from(Link *link, SentFrame frame, double elapsed)
{
    if (link->round_trip <= 0 || elapsed < link->round_trip)
        link->round_trip = elapsed;
    const double window = fitting_window(link, frame, elapsed);
    link->window = (size_t)fmax(LEAST_WINDOW, fmin(window, MOST_WINDOW));
    /* A small frame is quick on any link, so it says nothing of the speed. */
    const double wait = elapsed - link->round_trip;
    if (frame.load > LEAST_WINDOW / 2) {
        link->slow = wait > SHORT_WAIT && (double)frame.load / wait < SLOW_RATE;
        note_rate(link, (double)frame.load, wait);
    }
}

static SentFrame take_oldest_frame(Link *link)
{
    const SentFrame frame = link->unanswered.items[0];
    link->unanswered.count--;
    memmove(link->unanswered.items, link->unanswered.items + 1,
            link->unanswered.count * sizeof frame);
    return frame;
}

void link_replied(Link *link, double now)
{
    /* After a timeout, a reply may be for a frame that has been forgotten. */
    const bool is_for_oldest_frame = link->given_up == 0 && link->state != LINK_GONE_QUIET;
    if (link->given_up > 0)
        link->given_up--;
    link->replies++;
    link->state = LINK_ANSWERING;
    link->timeouts = 0;
    if (link->window == 0)
        link->window = LEAST_WINDOW;
    if (link->unanswered.count == 0)
        return;
    const SentFrame frame = take_oldest_frame(link);
    if (is_for_oldest_frame)
        learn_from(link, frame, now - frame.time);
}

/* When the reply to that unanswered frame is overdue. */
static double timeout_of(const Link *link, size_t index)
{
    const double patience =
        link->state == LINK_UNHEARD ? FIRST_TIMEOUT : TIMEOUT + 2 * link->round_trip;
    return link->unanswered.items[index].time + patience;
}

static void give_up_on_late_replies(Link *link, double now)
{
    const bool awaits_reply = link->state == LINK_ANSWERING && link->unanswered.count > 0;
    if (!awaits_reply || now < timeout_of(link, 0))
        return;
    link->given_up += link->unanswered.count;
    link->unanswered.count = 0;
    link->window = LEAST_WINDOW;
    link->timeouts++;
    if (link->timeouts == MOST_TIMEOUTS)
        link->state = LINK_GONE_QUIET;
}

static size_t allowance(bool for_key)
{
    return for_key ? KEY_ALLOWANCE : 0;
}

static size_t room_in_window(const Link *link, size_t expected, bool for_key)
{
    if (link->state != LINK_ANSWERING)
        return SIZE_MAX;
    const size_t limit = link->window + allowance(for_key);
    const size_t flying = in_flight(link);
    const bool would_overflow = flying > 0 && flying + expected > link->window;
    if (flying >= limit || (would_overflow && !for_key))
        return 0;
    return limit - flying;
}

static double room_at_rate(const Link *link, bool for_key, double now)
{
    const double rate = rate_limit(link);
    const double owed = fmax(link->free_at - now, 0) * rate;
    if (owed > 0 && !for_key)
        return 0;
    const double burst = fmax(rate * BURST_SECONDS, LEAST_WINDOW);
    return fmax(burst + (double)allowance(for_key) - owed, 0);
}

size_t link_room(Link *link, size_t expected, bool for_key, double now)
{
    give_up_on_late_replies(link, now);
    const size_t room = room_in_window(link, expected, for_key);
    if (rate_limit(link) <= 0)
        return room;
    const double allowed = room_at_rate(link, for_key, now);
    return allowed < (double)room ? (size_t)allowed : room;
}

double link_next_chance(const Link *link, double now)
{
    if (rate_limit(link) > 0 && link->free_at > now)
        return link->free_at;
    if (link->unanswered.count > 0)
        return timeout_of(link, 0);
    return now;
}

double link_reply_deadline(const Link *link)
{
    if (link->unanswered.count == 0)
        return 0;
    return timeout_of(link, link->unanswered.count - 1);
}

void link_mark_fence(Link *link, double now)
{
    link->fence_reply = link->replies + link->given_up + link->unanswered.count;
    link->fence_deadline = now + FENCE_TIMEOUT + 2 * link->round_trip;
}

bool link_fence_is_passed(const Link *link, double now)
{
    return link->replies >= link->fence_reply || now >= link->fence_deadline;
}

bool link_is_slow(const Link *link)
{
    const double rate = rate_limit(link);
    return link->slow || (rate > 0 && rate < SLOW_RATE);
}

/* Bytes a second, or HUGE_VAL if nothing is known. It goes by the best of the last replies, since a
 * busy machine can only delay one. */
static double likely_rate(const Link *link)
{
    double rate = 0;
    for (size_t i = 0; i < LINK_RATE_SAMPLES; i++)
        rate = fmax(rate, link->rates[i]);
    if (rate <= 0)
        rate = HUGE_VAL;
    return rate_limit(link) > 0 ? fmin(rate, rate_limit(link)) : rate;
}

bool link_is_quick_for(const Link *link, size_t bytes)
{
    return (double)bytes <= likely_rate(link) * PIECE_SECONDS;
}

size_t link_largest_piece(const Link *link, double now)
{
    const bool never_answers = link->state == LINK_UNHEARD && link_reply_deadline(link) <= now;
    const double proven = never_answers ? MOST_WINDOW * PIECE_GROWTH : link->proven_piece;
    if (link_is_slow(link))
        return LEAST_WINDOW;
    return (size_t)fmax(LEAST_WINDOW, fmin(proven, likely_rate(link) * PIECE_SECONDS));
}

double link_idle_time(const Link *link)
{
    return fmax(link_reply_deadline(link), rate_limit(link) > 0 ? link->free_at : 0);
}
