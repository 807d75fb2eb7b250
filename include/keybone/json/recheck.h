/* A quick check of the syntax after an edit. */
#ifndef KEYBONE_JSON_RECHECK_H
#define KEYBONE_JSON_RECHECK_H

#include "keybone/json/json.h"

/* Scans only the innermost object or array around the change. `text` is what the root's text has
 * become, now that its bytes from `start` to `end` have been replaced. Those must lie inside its
 * brackets. More text may follow it, up to a 0 byte.
 *
 * True means that it is still JSON. False leaves the question open, and json_parse then has the
 * answer and the reason. */
bool json_survives_change(const JsonNode *root, const char *text, size_t length, size_t start,
                          size_t end);

#endif
