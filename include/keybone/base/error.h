/* Errors are values: low layers fill one in and return false, and only cli/ and tui/ show it. */
#ifndef KEYBONE_BASE_ERROR_H
#define KEYBONE_BASE_ERROR_H

#include "keybone/base/memory.h"

/* The values are the program's exit codes. */
typedef enum { ERROR_NONE = 0, ERROR_REFUSED = 1, ERROR_INPUT = 2 } ErrorKind;

/* Why a file of valid JSON did not open as an animation file. */
typedef enum { CONTENT_UNJUDGED, CONTENT_NO_CLIPS, CONTENT_OTHER_KIND } ContentFault;

typedef struct {
    ErrorKind kind;
    ContentFault content;
    bool located;        /* the message starts with FILE: */
    bool forceable;      /* the same command with '!' goes ahead */
    bool conflict;       /* two programs have changed one clip, and the user must choose */
    bool found_nothing;  /* a command had nothing to act on, which a batch passes over */
    const char *subject; /* the open file that has changed on disk, or NULL */
    size_t line, column; /* 0 unless error_locate set them */
    size_t reason_at;    /* the length of the latest prefix, such as "FILE:1:2: " */
    char message[1024];  /* may hold any bytes of a user's file: escape it before showing it */
    char excerpt[640];   /* "", or an escaped line of the file and a caret below it */
} Error;

PRINTF_LIKE(3, 4) void error_set(Error *error, ErrorKind kind, const char *format, ...);
/* Puts words in front of the message. */
PRINTF_LIKE(2, 3) void error_prefix(Error *error, const char *format, ...);
/* Puts "PATH: " in front, unless the message already names a file. */
void error_in_file(Error *error, const char *path);
/* Puts "PATH:LINE:COLUMN: " in front and fills in the excerpt. */
void error_locate(Error *error, const char *path, const char *text, size_t length, size_t offset);

/* Both set the error and evaluate to false, as in `return REFUSE(error, "...");`. */
#define REFUSE(error, ...) (error_set((error), ERROR_REFUSED, __VA_ARGS__), false)
#define BAD_INPUT(error, ...) (error_set((error), ERROR_INPUT, __VA_ARGS__), false)

/* A refusal that sets `found_nothing`. */
#define FOUND_NOTHING(error, ...)                                                                  \
    (error_set((error), ERROR_REFUSED, __VA_ARGS__), (error)->found_nothing = true, false)

/* Ends the message about a feature that this build lacks. */
#ifdef STANDALONE
#define LACKING(package) "the standalone program needs a static library of " package " for that"
#else
#define LACKING(package) "install " package " and build again"
#endif

#endif
