#include "link.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* The least window takes 0.16 s at 64 kbit/s, which leaves time to answer a key within 0.3 s. */
enum { LEAST_WINDOW = 1300, MOST_WINDOW = 1 << 20, KEY_ALLOWANCE = 500, MOST_STRIKES = 3 };
/* Bytes a second. */
static const double SLOW_RATE = 32000, QUIET_RATE = 8000;
/* Seconds that a frame waits behind others: the window grows below one and shrinks above the other.
 */
static const double SHORT_WAIT = 0.04, LONG_WAIT = 0.2;
static const double GROWTH = 1.5, TIMEOUT = 2, FIRST_TIMEOUT = 1, BURST_SECONDS = 0.16;
static const double FENCE_TIMEOUT = 5;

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

static double rate_limit(const Link *link)
{
    return link->most_rate > 0 || link->state != LINK_GONE_QUIET ? link->most_rate : QUIET_RATE;
}

void link_sent(Link *link, size_t bytes, bool with_request, double now)
{
    const SentFrame frame = {now, bytes, in_flight(link) + bytes};
    if (with_request)
        ARRAY_PUSH(link->unanswered, frame);
    if (rate_limit(link) > 0)
        link->free_at = fmax(link->free_at, now) + (double)bytes / rate_limit(link);
}

static void learn_from(Link *link, SentFrame frame, double elapsed)
{
    link->round_trip = link->round_trip > 0 ? fmin(link->round_trip, elapsed) : elapsed;
    const double wait = elapsed - link->round_trip;
    const double load = (double)frame.load;
    const double window =
        wait < SHORT_WAIT
            ? fmax((double)link->window, fmax(load * GROWTH, load + (double)frame.bytes))
        : wait > LONG_WAIT
            ? fmin((double)link->window, load * (link->round_trip + SHORT_WAIT) / elapsed)
            : (double)link->window;
    link->window = (size_t)fmax(LEAST_WINDOW, fmin(window, MOST_WINDOW));
    if (frame.load > LEAST_WINDOW / 2)
        link->slow = wait > SHORT_WAIT && load / wait < SLOW_RATE;
}

void link_replied(Link *link, double now)
{
    const bool trusted = link->given_up == 0 && link->state != LINK_GONE_QUIET;
    link->given_up -= link->given_up ? 1 : 0;
    link->replies++;
    link->state = LINK_ANSWERING;
    link->strikes = 0;
    link->window = link->window ? link->window : LEAST_WINDOW;
    if (link->unanswered.count == 0)
        return;
    const SentFrame frame = link->unanswered.items[0];
    memmove(link->unanswered.items, link->unanswered.items + 1,
            --link->unanswered.count * sizeof frame);
    if (trusted)
        learn_from(link, frame, now - frame.time);
}

static double patience(const Link *link)
{
    return link->state == LINK_UNHEARD ? FIRST_TIMEOUT : TIMEOUT + 2 * link->round_trip;
}

static void give_up_on_late_replies(Link *link, double now)
{
    if (link->state != LINK_ANSWERING || link->unanswered.count == 0 ||
        now < link->unanswered.items[0].time + patience(link))
        return;
    link->given_up += link->unanswered.count;
    link->unanswered.count = 0;
    link->window = LEAST_WINDOW;
    link->state = ++link->strikes == MOST_STRIKES ? LINK_GONE_QUIET : link->state;
}

size_t link_room(Link *link, size_t expected, bool for_key, double now)
{
    give_up_on_late_replies(link, now);
    const double rate = rate_limit(link);
    const size_t extra = for_key ? KEY_ALLOWANCE : 0;
    const size_t flying = in_flight(link);
    size_t room = SIZE_MAX;
    if (link->state == LINK_ANSWERING)
        room = flying >= link->window + extra ||
                       (!for_key && flying && flying + expected > link->window)
                   ? 0
                   : link->window + extra - flying;
    if (rate > 0) {
        const double owed = fmax(link->free_at - now, 0) * rate;
        const double allowed =
            owed > 0 && !for_key ? 0
                                 : fmax(rate * BURST_SECONDS, LEAST_WINDOW) + (double)extra - owed;
        room = allowed < (double)room ? (size_t)fmax(allowed, 0) : room;
    }
    return room;
}

double link_next_chance(const Link *link, double now)
{
    if (rate_limit(link) > 0 && link->free_at > now)
        return link->free_at;
    return link->unanswered.count ? link->unanswered.items[0].time + patience(link) : now;
}

double link_reply_deadline(const Link *link)
{
    return link->unanswered.count
               ? link->unanswered.items[link->unanswered.count - 1].time + patience(link)
               : 0;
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
    return link->slow || (rate_limit(link) > 0 && rate_limit(link) < SLOW_RATE);
}
