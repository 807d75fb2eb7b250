/* Turns the bytes that a terminal sends into events, however the link has split them.
 *
 * It does no input and reads no clock. The caller feeds it bytes, tells it when it has found the
 * line silent, and takes events after each of those until there are none. Only such a report of
 * silence ends a wait, so an editor that was busy never gives up on bytes that have already come.
 * Times are seconds. */
#ifndef KEYBONE_TERM_DECODER_H
#define KEYBONE_TERM_DECODER_H

#include "answers.h"
#include "keybone/term/keys.h"

typedef struct {
    bool is_reply;  /* to a status request; `press` is then PRESS_NONE */
    KeyPress press; /* for PRESS_PASTE, the text is in the decoder's `pasted` */
    Mouse mouse;    /* for PRESS_MOUSE */
} InputEvent;

typedef struct {
    const char *bytes;
    KeyPress press;
} DescribedKey;

typedef enum { READING_KEYS, READING_STRING, READING_PASTE } DecoderMode;

/* What is known of the last Esc, while the rest of a sequence might still follow it. */
typedef enum {
    NO_RECENT_ESCAPE,
    ESCAPE_WAS_LAST,
    ESCAPE_THEN_REPLY /* so it was whole, unless tmux or screen sent that reply */
} RecentEscape;

/* Zeroed, it is ready. */
typedef struct {
    ARRAY(DescribedKey) described; /* by terminfo; they go before the built-in keys */
    bool reply_is_due;             /* the caller keeps this up to date */
    Buffer pasted;
    double deadline; /* when to report silence next; 0 if nothing is waited for */
    /* The caller sets this when it asks questions. Until then, or until the last answer or a reply
     * has come, a sequence that pauses is given more time. */
    double answers_due_until;
    Answers answers;
    bool has_new_answer; /* the caller clears this */

    DecoderMode mode;
    RecentEscape recent_escape;
    Buffer pending;  /* bytes that are not yet part of an event */
    Buffer string;   /* the start of the string that is being read */
    uint32_t pauses; /* bit N is set if the line paused before pending byte N */
    double started;  /* when the current sequence began */
    double last_byte, silent_until;
} Decoder;

/* The bytes must outlive the decoder. */
void decoder_describe_key(Decoder *decoder, const char *bytes, KeyPress press);
void decoder_feed(Decoder *decoder, char byte, double now);
/* Says that nothing has come between the last byte and now. */
void decoder_note_silence(Decoder *decoder, double now);
/* Gives false if there is no event yet. */
bool decoder_next(Decoder *decoder, InputEvent *event);
/* Forgets what is half read, since another program will get the rest. */
void decoder_reset(Decoder *decoder);
void decoder_free(Decoder *decoder);

#endif
