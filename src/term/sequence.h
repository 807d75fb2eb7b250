/* The grammar and the meaning of what a terminal sends. Nothing here knows of time: decoder.h
 * decides how long to wait for the rest of something. */
#ifndef KEYBONE_TERM_SEQUENCE_H
#define KEYBONE_TERM_SEQUENCE_H

#include "keybone/term/keys.h"

typedef enum {
    TOKEN_INCOMPLETE, /* more bytes are needed */
    TOKEN_BROKEN,     /* it was cut off by a byte that cannot belong to it */
    TOKEN_KEY,
    TOKEN_MOUSE,
    TOKEN_REPLY, /* to a status request */
    TOKEN_PASTE_START,
    TOKEN_STRING
} TokenKind;

typedef struct {
    TokenKind kind;
    size_t length;  /* in bytes; of a broken token, without the byte that cut it off */
    KeyPress press; /* PRESS_NONE if it means nothing to us */
    Mouse mouse;    /* if `press` is PRESS_MOUSE */
} Token;

/* Reads one UTF-8 character or control key. `length` is at least 1. */
Token sequence_read_character(const char *bytes, size_t length);

/* Whether ESC and this byte start a control sequence: CSI or SS3. */
bool sequence_starts_control(char byte);
/* Reads a control sequence without its ESC, such as "[1;2A" or "OP". */
Token sequence_read_control(const char *bytes, size_t length);
/* Whether an incomplete control sequence is a whole key if it came from rxvt, as "[3$" is. */
bool sequence_is_rxvt_key(const char *bytes, size_t length);

/* Whether ESC and this byte start a string: OSC, DCS, APC, PM or SOS. */
bool sequence_starts_string(char byte);
/* Reads the text of a string, up to and with its terminator. If it is incomplete, the token's
 * length covers the bytes that are sure to be text. */
Token sequence_read_string(const char *bytes, size_t length);
/* Whether a string without its ESC, such as "]11;rgb", starts as terminals' reports do. */
bool sequence_is_known_string(const char *text);

#endif
