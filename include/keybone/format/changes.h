/* What an operation tells a format of a change to anything but keys. Like a channel's draft, this
 * is plain data that says nothing of how the file spells it. */
#ifndef KEYBONE_FORMAT_CHANGES_H
#define KEYBONE_FORMAT_CHANGES_H

#include "keybone/anim/clip.h"

/* Why a clip's length is written. A format may choose the member's place by that. */
typedef enum {
    LENGTH_SET,          /* the user has asked for it, or the keys that implied it are moving */
    LENGTH_FOLLOWS_KEYS, /* an operation on the keys has changed it */
    LENGTH_REMOVED       /* the keys are to decide it, so the seconds do not count */
} LengthChange;

typedef struct {
    enum {
        PROPERTY_IS_FLAG,
        PROPERTY_IS_NUMBER,
        PROPERTY_IS_TEXT,      /* Molang, or the name of a look */
        PROPERTY_IS_MIXED_LOOK /* `text` is the look, and `number` its mix */
    } kind;
    bool flag;
    double number;
    const char *text;
} PropertyValue;

/* One sound, particle or timeline entry. */
typedef struct {
    const char *text;    /* the effect's name, or the timeline's text */
    const char *locator; /* in a change, NULL keeps the old one and "" removes it */
} EffectText;

typedef struct {
    const Effect *entry;
    double time;          /* the new one, which may be the old */
    const Effect *joined; /* NULL, or an entry whose effects move into this one, ahead of its own */
} EffectMove;

/* What a mirror does with names and Molang. The format finds each of them in the text, and asks. It
 * changes the signs of numbers itself, by mirror_negates. */
typedef struct {
    void *context;
    /* Returns the bone's new name, which may be its old one. It is called once for each bone. */
    const char *(*bone)(void *context, const char *name);
    /* Returns the new name of an effect's locator, or NULL if that stays. */
    const char *(*locator)(void *context, const char *name);
    /* Returns the mirror of an expression in one of the bone's values. */
    const char *(*molang)(void *context, const char *bone, const char *source, bool negate);
    /* Hears of each other text in an effect. */
    void (*left_effect_text)(void *context, const char *text);
    /* Hears of a value that was left as it is, because its mirror would start to play. */
    void (*left_unplayed)(void *context, const char *bone);
} MirrorRules;

#endif
