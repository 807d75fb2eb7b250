/* Finds where a clip uses a bone, an effect or some Molang. */
#ifndef KEYBONE_CHECK_SEARCH_H
#define KEYBONE_CHECK_SEARCH_H

#include "keybone/anim/clip.h"

typedef enum { SEARCH_BONE, SEARCH_EFFECT, SEARCH_MOLANG } SearchKind;

/* A bone or an effect is given by its name or a glob. Molang is given by a part of its text, in
 * which spaces and letter case do not count, and `q.` is the same as `query.`. */
typedef struct {
    SearchKind kind;
    const char *wanted;
} Search;

typedef struct {
    const char *at;   /* in the clip's text */
    const char *text; /* the name or the expression there */
} SearchHit;

typedef ARRAY(SearchHit) SearchHits;

/* Lists the hits in the order of the text. Their strings last as long as the clip and the arena,
 * and the caller frees the list. */
SearchHits search_clip(Arena *arena, const Clip *clip, Search search);

#endif
