/* Keeps the screen from running ahead of a slow link.
 *
 * SSH buffers megabytes, so a write that succeeds says nothing. Each frame ends in a request for a
 * status report, and the time to its reply shows how much is waiting in between. */
#ifndef KEYBONE_TERM_LINK_H
#define KEYBONE_TERM_LINK_H

#include "keybone/base/memory.h"

#define STATUS_REQUEST "\033[5n"

enum { LINK_RATE_SAMPLES = 4 };

typedef struct {
    double time;
    size_t bytes;
    size_t load; /* all that was in flight once it had been sent */
} SentFrame;

/* Zeroed, it knows nothing of the link and holds nothing back. Times are seconds. */
typedef struct {
    ARRAY(SentFrame) unanswered;
    enum { LINK_UNHEARD, LINK_ANSWERING, LINK_GONE_QUIET } state;
    size_t window;      /* bytes that may be in flight */
    double round_trip;  /* the shortest seen */
    bool slow;          /* as the last large frame showed */
    size_t given_up;    /* replies that may yet come, and whose times mean nothing */
    unsigned timeouts;  /* since the last reply */
    double most_rate;   /* bytes a second, by the user's wish; 0 for no limit */
    double free_at;     /* when all that has been sent is paid for at that rate */
    size_t replies;     /* how many have come in all */
    size_t fence_reply; /* the value of `replies` once the fence's request is answered */
    double fence_deadline;
    double rates[LINK_RATE_SAMPLES]; /* bytes a second, as the last large frames showed */
    double proven_piece;             /* bytes that the best reply so far gives reason to try */
} Link;

/* Whether the next frame should end in a request. */
bool link_wants_reply(const Link *link);
/* Records a frame. */
void link_sent(Link *link, size_t bytes, bool with_request, double now);
/* Records a reply, which is for the oldest unanswered frame. */
void link_replied(Link *link, double now);
/* The bytes that may be sent now, which are a few more to answer a key. Any other frame gets 0
 * until `expected` bytes fit or nothing else is in flight, so that it is not cut in two without
 * need. */
size_t link_room(Link *link, size_t expected, bool for_key, double now);
/* When there may be room again, if no reply comes before. */
double link_next_chance(const Link *link, double now);
/* Until when a reply is still worth waiting for; 0 if none is due. */
double link_reply_deadline(const Link *link);
/* Makes the request that was sent last a fence. It is passed when its reply comes, or when that is
 * long overdue. */
void link_mark_fence(Link *link, double now);
bool link_fence_is_passed(const Link *link, double now);
/* Whether it is too slow for moving pictures in colour. */
bool link_is_slow(const Link *link);

/* An image cannot be cut off in the middle as cells can, so a key has to wait for all of it. */

/* Whether so many bytes are thought to pass without keeping a key waiting. */
bool link_is_quick_for(const Link *link, size_t bytes);
/* The most bytes to risk in one piece. It grows as the link proves itself. */
size_t link_largest_piece(const Link *link, double now);
/* When all that has been sent will have arrived, if no reply says so sooner. */
double link_idle_time(const Link *link);

#endif
