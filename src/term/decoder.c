/* Decides where one key ends and the next begins.
 *
 * The bytes alone cannot tell: ESC [ A is Up, but also Esc, '[' and 'A', and ESC ] is Alt+] as well
 * as the start of a string. So bytes are held until they are complete or the line has been silent
 * for long enough. Letters are commands here, so in doubt a key is dropped rather than made up.
 *
 * Esc cannot be held for long. If it proves to have been the start of a sequence, the "late tail"
 * is still recognised and kept from running as keys. */
#include "decoder.h"

#include "keybone/base/text.h"
#include "sequence.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* Seconds of silence. The bytes of one key come closer together than a PAUSE unless the link has
 * split them, and those of two keys do not. */
static const double PAUSE = 0.025;
/* Esc waits this long while it may be the start of a reply. */
static const double ESCAPE_OR_REPLY_WAIT = 0.12;
/* It waits longer just after the start, while the terminal has yet to answer our questions. */
static const double ESCAPE_OR_ANSWER_WAIT = 0.6;
/* Alt+[ and its like wait this long, and so long after Esc a tail may still start. */
static const double SPLIT_WAIT = 1;
/* What may be a late tail is held this long, and less if a reply came after the Esc. */
static const double TAIL_WAIT = 0.5, UNLIKELY_TAIL_WAIT = 0.15;
/* A string or a paste that has lost its end is given up after this. */
static const double STRING_WAIT = 2, PASTE_WAIT = 5;
/* Seconds in all, so that typing on and on cannot keep a string open. */
static const double LONGEST_DOUBT = 2, LONGEST_STRING = 10;

enum { LONGEST_TYPED_RUN = 256 };
enum { PAUSE_BITS = sizeof(uint32_t) * CHAR_BIT };

/* Each reader below either uses up some bytes, perhaps setting the event, or needs to wait. */
typedef enum { WAITING, ADVANCED } Step;

static bool has_paused(const Decoder *decoder)
{
    return decoder->silent_until >= decoder->last_byte + PAUSE;
}

static bool paused_before(const Decoder *decoder, size_t index)
{
    return (decoder->pauses >> index & 1) != 0;
}

/* Whether the line has yet to be silent until that time. If so, the deadline asks for a report. */
static bool wait_until(Decoder *decoder, double time)
{
    if (decoder->silent_until >= time)
        return false;
    decoder->deadline = has_paused(decoder) ? time : fmin(time, decoder->last_byte + PAUSE);
    return true;
}

static bool wait_for_silence(Decoder *decoder, double seconds)
{
    return wait_until(decoder, decoder->last_byte + seconds);
}

static Step drop(Decoder *decoder, size_t length)
{
    buffer_replace(&decoder->pending, 0, length, "", 0);
    decoder->pauses = length < PAUSE_BITS ? decoder->pauses >> length : 0;
    decoder->recent_escape = NO_RECENT_ESCAPE;
    return ADVANCED;
}

static Step take_key(Decoder *decoder, size_t length, KeyPress press, InputEvent *event)
{
    event->press = press;
    return drop(decoder, length);
}

static bool answers_are_due(const Decoder *decoder)
{
    return decoder->last_byte < decoder->answers_due_until;
}

/* The bytes are a whole sequence or string, without its ESC. */
static void note_answer(Decoder *decoder, const char *bytes, size_t length)
{
    char *text = mem_strndup(bytes, length);
    const bool was_answer = answers_note(&decoder->answers, text);
    mem_free(text);
    /* The first answers come together, and are told of once. */
    if (was_answer && decoder->answers.is_complete) {
        decoder->has_new_answer = true;
        decoder->answers_due_until = 0;
    }
}

/* The token starts `offset` bytes in. */
static Step take_token(Decoder *decoder, size_t offset, Token token, InputEvent *event)
{
    const bool follows_escape = decoder->recent_escape != NO_RECENT_ESCAPE;
    *event = (InputEvent){token.kind == TOKEN_REPLY, token.press, token.mouse};
    if (token.kind == TOKEN_KEY && token.press == PRESS_NONE)
        note_answer(decoder, decoder->pending.data + offset, token.length);
    if (token.kind == TOKEN_REPLY)
        decoder->answers_due_until = 0;
    drop(decoder, offset + token.length);
    if (token.kind == TOKEN_REPLY && follows_escape)
        decoder->recent_escape = ESCAPE_THEN_REPLY;
    if (token.kind == TOKEN_PASTE_START) {
        buffer_truncate(&decoder->pasted, 0);
        decoder->mode = READING_PASTE;
    }
    return ADVANCED;
}

/* A character that the link has split is waited for without limit: any other key ends it. */
static Step read_character(Decoder *decoder, bool with_alt, InputEvent *event)
{
    const size_t offset = with_alt ? 1 : 0;
    Token token =
        sequence_read_character(decoder->pending.data + offset, decoder->pending.length - offset);
    if (token.kind == TOKEN_INCOMPLETE)
        return WAITING;
    if (with_alt)
        token.press = press_with_alt(token.press);
    return take_token(decoder, offset, token, event);
}

static Token control_at(const Decoder *decoder, size_t offset)
{
    return sequence_read_control(decoder->pending.data + offset, decoder->pending.length - offset);
}

/* Once a control sequence has a parameter, it is no Alt key and is waited for without limit. That
 * can cost one key at most, since any letter ends it. */
static Step wait_for_control(Decoder *decoder, size_t offset)
{
    const size_t length = decoder->pending.length;
    const bool may_be_whole = sequence_is_rxvt_key(decoder->pending.data + offset, length - offset);
    if (!may_be_whole || wait_for_silence(decoder, TAIL_WAIT))
        return WAITING;
    return drop(decoder, length);
}

/* Reads ESC [ or ESC O, and what follows. */
static Step read_control(Decoder *decoder, InputEvent *event)
{
    const Token token = control_at(decoder, 1);
    if (token.kind == TOKEN_BROKEN && token.length == 1)
        return read_character(decoder, true, event);
    if (token.kind != TOKEN_INCOMPLETE)
        return take_token(decoder, 1, token, event);
    if (decoder->pending.length > 2)
        return wait_for_control(decoder, 1);
    if (decoder->reply_is_due && wait_for_silence(decoder, STRING_WAIT))
        return WAITING;
    if (wait_for_silence(decoder, SPLIT_WAIT))
        return WAITING;
    return read_character(decoder, true, event);
}

/* rxvt and PuTTY send Alt+Up as ESC and then Up. Before anything but a key, the ESC is Esc. */
static Step read_double_escape(Decoder *decoder, InputEvent *event)
{
    const size_t length = decoder->pending.length;
    if (length == 2 && wait_for_silence(decoder, PAUSE))
        return WAITING;
    if (length == 2 || !sequence_starts_control(decoder->pending.data[2]))
        return take_key(decoder, 1, PRESS_ESCAPE, event);
    const Token token = control_at(decoder, 2);
    if (token.kind == TOKEN_KEY)
        return take_key(decoder, 2 + token.length, press_with_alt(token.press), event);
    if (token.kind == TOKEN_INCOMPLETE && length > 3)
        return wait_for_control(decoder, 2);
    if (token.kind == TOKEN_INCOMPLETE && wait_for_silence(decoder, SPLIT_WAIT))
        return WAITING;
    return take_key(decoder, 1, PRESS_ESCAPE, event);
}

static Step enter_string(Decoder *decoder, size_t introducer_length)
{
    decoder->mode = READING_STRING;
    buffer_truncate(&decoder->string, 0);
    buffer_add_char(&decoder->string, decoder->pending.data[introducer_length - 1]);
    return drop(decoder, introducer_length);
}

/* Reads what is either a string or typed keys, and holds it until that is clear. After a real ESC
 * the first of those keys has Alt; in a late tail it has not. */
static Step read_possible_string(Decoder *decoder, bool with_escape, double wait, InputEvent *event)
{
    const size_t start = with_escape ? 2 : 1;
    const char *text = decoder->pending.data + start;
    const size_t length = decoder->pending.length - start;
    const Token token = sequence_read_string(text, length);
    if (token.kind == TOKEN_STRING)
        return enter_string(decoder, start);
    const bool came_with_text = with_escape && token.length > 0 && !paused_before(decoder, start);
    if (came_with_text || sequence_is_known_string(text - 1) || length > LONGEST_TYPED_RUN)
        return enter_string(decoder, start);
    double limit = fmin(decoder->last_byte + wait, decoder->started + LONGEST_DOUBT);
    if (with_escape)
        limit = fmax(limit, decoder->answers_due_until);
    if (token.kind == TOKEN_INCOMPLETE && wait_until(decoder, limit))
        return WAITING;
    return read_character(decoder, with_escape, event);
}

static Step read_lone_escape(Decoder *decoder, InputEvent *event)
{
    if (answers_are_due(decoder) && wait_for_silence(decoder, ESCAPE_OR_ANSWER_WAIT))
        return WAITING;
    if (wait_for_silence(decoder, decoder->reply_is_due ? ESCAPE_OR_REPLY_WAIT : PAUSE))
        return WAITING;
    take_key(decoder, 1, PRESS_ESCAPE, event);
    decoder->recent_escape = ESCAPE_WAS_LAST;
    return ADVANCED;
}

static Step read_escape(Decoder *decoder, InputEvent *event)
{
    if (decoder->pending.length == 1)
        return read_lone_escape(decoder, event);
    const char next = decoder->pending.data[1];
    /* Esc was held only in case it began a reply. This is no reply, so it is handled as late. */
    const bool may_be_answer = answers_are_due(decoder) && (next == '_' || next == ']');
    if (paused_before(decoder, 1) && !sequence_starts_control(next) && !may_be_answer) {
        take_key(decoder, 1, PRESS_ESCAPE, event);
        decoder->recent_escape = ESCAPE_WAS_LAST;
        return ADVANCED;
    }
    if (next == PRESS_ESCAPE)
        return read_double_escape(decoder, event);
    if (sequence_starts_control(next))
        return read_control(decoder, event);
    if (sequence_starts_string(next))
        return read_possible_string(decoder, true, SPLIT_WAIT, event);
    return read_character(decoder, true, event);
}

static double tail_wait(const Decoder *decoder)
{
    return decoder->recent_escape == ESCAPE_THEN_REPLY ? UNLIKELY_TAIL_WAIT : TAIL_WAIT;
}

/* The false Esc may have closed the prompt that this key was meant for, and there Del would delete
 * a keyframe. So of the keys in a late tail, only those that move count. */
static Step read_late_control(Decoder *decoder, InputEvent *event)
{
    Token token = control_at(decoder, 0);
    if (token.kind == TOKEN_INCOMPLETE && decoder->pending.length > 2)
        return wait_for_control(decoder, 0);
    if (token.kind == TOKEN_INCOMPLETE && wait_for_silence(decoder, tail_wait(decoder)))
        return WAITING;
    const bool was_typed =
        token.kind == TOKEN_INCOMPLETE || (token.kind == TOKEN_BROKEN && token.length <= 2);
    if (was_typed)
        return read_character(decoder, false, event);
    if (token.press < PRESS_UP || token.press > PRESS_PAGE_DOWN)
        token.press = PRESS_NONE;
    return take_token(decoder, 0, token, event);
}

static bool pending_starts_with(const Decoder *decoder, const char *bytes)
{
    return text_starts_with(decoder->pending.data, bytes);
}

static bool pending_is_start_of(const Decoder *decoder, const char *bytes)
{
    const Buffer *pending = &decoder->pending;
    return pending->length < strlen(bytes) && memcmp(pending->data, bytes, pending->length) == 0;
}

static Step read_key(Decoder *decoder, InputEvent *event)
{
    const char first = decoder->pending.data[0];
    const bool may_be_tail = decoder->recent_escape != NO_RECENT_ESCAPE;
    if (may_be_tail && sequence_starts_control(first))
        return read_late_control(decoder, event);
    if (may_be_tail && sequence_starts_string(first))
        return read_possible_string(decoder, false, tail_wait(decoder), event);
    ARRAY_EACH (const DescribedKey, key, decoder->described) {
        if (pending_starts_with(decoder, key->bytes))
            return take_key(decoder, strlen(key->bytes), key->press, event);
        if (pending_is_start_of(decoder, key->bytes) && wait_for_silence(decoder, PAUSE))
            return WAITING;
    }
    if (first == PRESS_ESCAPE)
        return read_escape(decoder, event);
    return read_character(decoder, false, event);
}

static Step read_keys(Decoder *decoder, InputEvent *event)
{
    if (decoder->pending.length > 0)
        return read_key(decoder, event);
    if (decoder->recent_escape != NO_RECENT_ESCAPE && !wait_for_silence(decoder, SPLIT_WAIT))
        decoder->recent_escape = NO_RECENT_ESCAPE;
    return WAITING;
}

/* Only answers mean anything to us, and they are short, so the rest is dropped as it comes. */
static Step read_string(Decoder *decoder)
{
    enum { LONGEST_ANSWER = 64 };
    const Token token = sequence_read_string(decoder->pending.data, decoder->pending.length);
    const double limit = fmin(decoder->last_byte + STRING_WAIT, decoder->started + LONGEST_STRING);
    if (decoder->string.length < LONGEST_ANSWER)
        buffer_append(&decoder->string, decoder->pending.data, token.length);
    drop(decoder, token.length);
    if (token.kind == TOKEN_INCOMPLETE && wait_until(decoder, limit))
        return WAITING;
    if (token.kind == TOKEN_STRING)
        note_answer(decoder, decoder->string.data, decoder->string.length);
    decoder->mode = READING_KEYS;
    return ADVANCED;
}

/* A paste that is too long is dropped whole, since a part of it might be a different command. */
static Step end_paste(Decoder *decoder, size_t length, InputEvent *event)
{
    const bool fits = decoder->pasted.length <= PASTE_LIMIT;
    decoder->mode = READING_KEYS;
    return take_key(decoder, length, fits ? PRESS_PASTE : PRESS_LONG_PASTE, event);
}

static Step read_paste(Decoder *decoder, InputEvent *event)
{
    static const char end[] = "\033[201~";
    if (pending_starts_with(decoder, end))
        return end_paste(decoder, strlen(end), event);
    if (pending_is_start_of(decoder, end)) {
        if (wait_for_silence(decoder, PASTE_WAIT))
            return WAITING;
        return end_paste(decoder, decoder->pending.length, event);
    }
    const char byte = decoder->pending.data[0];
    /* One byte past the limit is kept, which shows that the paste was too long. */
    if (byte != '\0' && decoder->pasted.length <= PASTE_LIMIT)
        buffer_add_char(&decoder->pasted, byte);
    return drop(decoder, 1);
}

static Step advance(Decoder *decoder, InputEvent *event)
{
    if (decoder->mode == READING_STRING)
        return read_string(decoder);
    if (decoder->mode == READING_PASTE)
        return read_paste(decoder, event);
    return read_keys(decoder, event);
}

bool decoder_next(Decoder *decoder, InputEvent *event)
{
    *event = (InputEvent){0};
    decoder->deadline = 0;
    while (advance(decoder, event) == ADVANCED)
        if (event->is_reply || event->press != PRESS_NONE)
            return true;
    return false;
}

void decoder_describe_key(Decoder *decoder, const char *bytes, KeyPress press)
{
    /* A VT100's description calls the keypad's digits F5 to F10; they stay digits. */
    const bool on_keypad = text_starts_with(bytes, "\033O") && is_lower(bytes[2]);
    if (*bytes && !on_keypad)
        ARRAY_PUSH(decoder->described, (DescribedKey){bytes, press});
}

void decoder_feed(Decoder *decoder, char byte, double now)
{
    const size_t index = decoder->pending.length;
    if (index == 0 && decoder->mode == READING_KEYS)
        decoder->started = now;
    if (has_paused(decoder) && index < PAUSE_BITS)
        decoder->pauses |= UINT32_C(1) << index;
    buffer_add_char(&decoder->pending, byte);
    decoder->last_byte = now;
    decoder->silent_until = 0;
}

void decoder_note_silence(Decoder *decoder, double now)
{
    decoder->silent_until = now;
}

void decoder_reset(Decoder *decoder)
{
    drop(decoder, decoder->pending.length);
    decoder->mode = READING_KEYS;
    decoder->deadline = 0;
}

void decoder_free(Decoder *decoder)
{
    ARRAY_FREE(decoder->described);
    buffer_free(&decoder->pasted);
    buffer_free(&decoder->pending);
    buffer_free(&decoder->string);
}
