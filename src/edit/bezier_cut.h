/* One key is not always enough to cut a Bézier in two. Where the curve's handles reach past each
 * other in time, a half may need a handle that is longer than that half, and the runtimes shorten
 * such a handle. A further key at the curve's slowest point leaves only parts that can be cut. */
#ifndef KEYBONE_EDIT_BEZIER_CUT_H
#define KEYBONE_EDIT_BEZIER_CUT_H

#include "keybone/edit/draft.h"

/* New keys that stand next to each other. */
typedef struct {
    size_t first, count;
} KeyRun;

/* keys[index] is a new key in a segment of `source`. This adds the keys beside it that the cut
 * needs to stay within the tolerance, which are usually none. All are still without handles. */
KeyRun keys_complete_cut(const Channel *source, const Sampler *sampler, Keys *keys, size_t index);

#endif
