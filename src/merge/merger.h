/* The state of one merge by meaning, and what the files of this folder offer each other. */
#ifndef KEYBONE_MERGE_MERGER_H
#define KEYBONE_MERGE_MERGER_H

#include "keybone/format/clip_table.h"
#include "keybone/json/json_edit.h"
#include "keybone/json/json_items.h"
#include "keybone/merge/merge.h"

/* Values that must all come from one side, such as the keys of an easing that both have changed. */
typedef struct {
    const char *reason;
    const Conflict *conflict; /* NULL until the sides are found to differ in one of them */
    size_t last_piece;        /* scratch space for the container that is being written */
} Tie;

typedef struct {
    const char *start; /* of the value, in any version's text */
    Tie *tie;
} TiedValue;

typedef ARRAY(TiedValue) TiedValues;

typedef struct {
    Arena *arena;
    JsonStyle style;  /* ours */
    bool same_layout; /* their text can be copied as it is */
    ClipTable clips[VERSION_COUNT];
    Runtime runtime;
    TiedValues tied;        /* of the file, or of the clip that is being merged; by address */
    bool has_list_conflict; /* in a list whose items could not be told apart */
} Merger;

/* Where a value stands, for messages and for the layout of new text. */
typedef struct Site {
    const struct Site *parent;
    const Shape *shape;
    const JsonNode *node; /* in any version that has it */
    const char *indent;   /* of its line; NULL if it shares that with its neighbours */
} Site;

/* A merged value. Without hunks, the two texts are one. */
typedef struct {
    JsonSpan text[SIDE_COUNT];
    const Hunk *hunks; /* from the start of `text` */
    size_t hunk_count;
    bool is_empty; /* a collection with nothing left in it */
} Merged;

/* meaning.c. These give hashes, and 0 for NULL. Layout, order and spelling do not count. */

uint64_t hash_join(uint64_t a, uint64_t b);
uint64_t hash_text(const char *text);
uint64_t meaning_of(const Shape *shape, const JsonNode *node);
/* 0 if the span has no comments. */
uint64_t comments_of(JsonSpan span);
/* Whether the two have the same meaning and the same comments. */
bool say_the_same(const Shape *shape, const JsonNode *a, const JsonNode *b);
/* What tells a child from its siblings, or NULL if the shape cannot. */
const char *identify_child(Arena *arena, const Shape *shape, const JsonNode *child, size_t index);

/* rows.c and renames.c */

/* One item of a container, in each version that has it. */
typedef struct {
    const JsonItem *item[VERSION_COUNT];
} Row;

typedef ARRAY(Row) Rows;

/* The children of one version of a container. */
typedef struct {
    JsonItems list;
    const char **ids; /* no two are the same */
    NameIndex index;  /* of the ids */
} Children;

/* Pairs the items, in the order of the merged container. Returns false if they cannot be told
 * apart. The caller frees the rows. */
bool rows_line_up(Arena *arena, const Shape *shape, const JsonItems lists[VERSION_COUNT],
                  Rows *rows);
/* Gives each child that a side has renamed the id that it has in the base. */
void renames_follow(Arena *arena, const Shape *shape, Children children[VERSION_COUNT]);

/* values.c */

Merged merge_value(Merger *merger, const Site *site, const JsonNode *const nodes[VERSION_COUNT]);
Merged merged_text(JsonSpan text);
/* A value of theirs, in our layout. */
JsonSpan merge_adopt(Merger *merger, const Site *site, const JsonNode *node);
const Conflict *conflict_at(Merger *merger, const Site *site, const char *reason);
/* Makes the whole of the two texts one hunk. */
Merged merged_conflict(Merger *merger, const JsonSpan text[SIDE_COUNT], const Conflict *conflict);

/* container.c */

/* Merges item by item. A side that is NULL has deleted the collection. `host` is the side whose
 * layout is kept. Returns false if the items cannot be told apart. */
bool merge_container(Merger *merger, const Site *site, const JsonNode *const nodes[VERSION_COUNT],
                     MergeVersion host, Merged *merged);

/* pieces.c */

/* An item as one side's outcome has it; see JsonItem. A lead of NULL is left to the container. */
typedef struct {
    bool present;
    JsonSpan lead, head, gap, trail;
} PieceText;

/* An item of the merged container. */
typedef struct {
    PieceText side[SIDE_COUNT];
    Merged value;
    const Conflict *conflict; /* about anything but the inside of its value, or NULL */
    Tie *tie;
    bool is_key;
} Piece;

/* The text of a container apart from its items. */
typedef struct {
    const char *brackets;
    JsonSpan opening[SIDE_COUNT], closing[SIDE_COUNT];
    const Conflict *conflict; /* about the comments in those, or NULL */
    JsonSpan first_lead, later_lead;
    bool trailing_comma;
} Frame;

Merged pieces_join(Merger *merger, const Frame *frame, const Piece *pieces, size_t count);

/* restyle.c */

/* Adds the value in another layout, with its comments. `indent` is as in a Site. */
void restyle_value(const Shape *shape, const JsonNode *node, const JsonStyle *style,
                   const char *indent, Buffer *out);

/* ties.c and clip_ties.c */

Tie *tie_create(Merger *merger, const char *reason);
/* Call ties_sort after the last of these. */
void tie_add(Merger *merger, Tie *tie, const char *start);
void ties_sort(Merger *merger);
/* The tie that holds the node, which may be NULL, or else NULL. */
Tie *tie_of(const Merger *merger, const JsonNode *node);
/* Ties whatever in the three versions of a clip would play wrongly if it were mixed. */
void clip_add_ties(Merger *merger, const Shape *shape, const JsonNode *const nodes[VERSION_COUNT],
                   Clip *const clips[VERSION_COUNT]);

/* arrivals.c */

/* If the merged clip lacks a `pre`, sets `mended` to the versions' texts with it added. */
void clip_mend_arrivals(Merger *merger, const Site *site, Clip *const clips[VERSION_COUNT],
                        JsonSpan merged, JsonSpan mended[VERSION_COUNT]);

/* lines.c */

void merge_lines(Merge *merge, const Buffer *const texts[VERSION_COUNT]);

#endif
