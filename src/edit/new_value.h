/* The steps that inserting a key and changing a key share: reading a value that the user typed,
 * putting it into a key, and telling the user what the target will make of the result. */
#ifndef KEYBONE_EDIT_NEW_VALUE_H
#define KEYBONE_EDIT_NEW_VALUE_H

#include "keybone/edit/draft.h"
#include "keybone/edit/operations.h"

typedef struct {
    Value value;
    bool given[AXIS_COUNT]; /* false for an axis that keeps what it has */
} NewValue;

/* If `typed` is NULL, no axis is given. Molang in the result lives as long as the draft. */
bool new_value_parse(ClipDraft *draft, const TypedValue *typed, NewValue *parsed, Error *error);
/* A part that already has the new value is left alone, so that it keeps its spelling. */
void new_value_assign(Value *value, const NewValue *parsed);
/* A key no longer skips an axis that has been given a value. */
void new_value_unskip(Key *key, const NewValue *parsed);
/* Refuses a rotation that is written as a list of axis turns, since that has no keys. */
bool new_value_check_channel(const ChannelDraft *channel, Error *error);
/* Call this after changing the values of one of the channel's keys. It gives the key a `pre` if its
 * sides differ, takes away a curve that the target would then ignore, and adds notes for the user.
 * `keep_pre` is passed to missing_pre_settle. */
void new_value_settle(ClipDraft *draft, const ChannelDraft *channel, Key *key, bool keep_pre);

#endif
