/* Recognises a key by its values, wherever it has been moved. */
#ifndef KEYBONE_MERGE_KEY_HASH_H
#define KEYBONE_MERGE_KEY_HASH_H

#include "keybone/anim/key.h"

/* It stays the same when the key is retimed or reversed, which may rewrite Molang that reads the
 * clock, and exchange the key's two sides. */
uint64_t key_hash(const Key *key);

#endif
