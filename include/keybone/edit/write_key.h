#ifndef KEYBONE_EDIT_WRITE_KEY_H
#define KEYBONE_EDIT_WRITE_KEY_H

#include "keybone/anim/clip.h"
#include "keybone/json/json_edit.h"

typedef struct {
    JsonEdit *json;
    const Target *target;
    bool vectors; /* plain keys are written as {"vector": ...} */
} KeyWriter;

JsonNew *new_key(const KeyWriter *writer, const Key *key);
/* Changes the value of key->node from what key->origin says to what the key says. */
void update_key(const KeyWriter *writer, const Key *key);
/* Whether a time is spelled as every target and schema takes it: "1" or "1.5". */
bool is_plain_time(const char *name);

/* Whether the key would come out as an object with `post` and no `pre`. */
bool writes_post_alone(const KeyWriter *writer, const Key *key);

#endif
