/* Pairs the items of three versions of a container, and puts the pairs in order. One side gives the
 * order, and an item that only the other has goes after the one that it follows there. Keys that
 * are in order of time stay so. */
#include "merger.h"

#include "keybone/base/number.h"

#include <math.h>

/* Of items with one name the last counts, so that one gets the plain id. */
static bool identify_children(Arena *arena, const Shape *shape, Children *children)
{
    const size_t count = children->list.count;
    size_t *repeats = arena_alloc(arena, count, sizeof *repeats);
    children->ids = arena_alloc(arena, count, sizeof *children->ids);
    for (size_t i = count; i-- > 0;) {
        const char *id = identify_child(arena, shape, children->list.items[i].node, i);
        if (!id)
            return false;
        const size_t last = names_get(&children->index, id);
        /* No decoded name has the bytes C0 81, which are not UTF-8. */
        if (last != NOT_FOUND)
            id = arena_printf(arena, "%s\xC0\x81%zu", id, ++repeats[last]);
        children->ids[i] = id;
        names_put(&children->index, id, i);
    }
    return true;
}

static const JsonItem *item_with_id(const Children *children, const char *id)
{
    const size_t index = names_get(&children->index, id);
    return index == NOT_FOUND ? NULL : &children->list.items[index];
}

static Row row_with_id(const Children children[VERSION_COUNT], const char *id)
{
    Row row;
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        row.item[version] = item_with_id(&children[version], id);
    return row;
}

static bool is_reordered(const Children *side, const Children *base)
{
    size_t previous = 0;
    for (size_t i = 0; i < side->list.count; i++) {
        const size_t index = names_get(&base->index, side->ids[i]);
        if (index == NOT_FOUND)
            continue;
        if (index < previous)
            return true;
        previous = index;
    }
    return false;
}

/* A row, and what it is sorted by. */
typedef struct {
    Row row;
    double rank;
    size_t order;
} RankedRow;

static int compare_ranks(const void *first, const void *second)
{
    const RankedRow *a = first;
    const RankedRow *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

/* A member that is no time stays with the key before it. */
static double time_of(const JsonItem *item, double previous)
{
    double time = previous;
    if (item->node->name)
        number_parse(item->node->name, &time);
    return time;
}

static bool times_ascend(const JsonItems *list)
{
    double previous = -(double)INFINITY;
    for (size_t i = 0; i < list->count; i++) {
        const double time = time_of(&list->items[i], previous);
        if (time < previous)
            return false;
        previous = time;
    }
    return true;
}

/* Steps over the items from `index` on that only the leading side has added. */
static size_t skip_added(const RankedRow *ranked, size_t count, size_t index, MergeVersion follower)
{
    while (index < count && !ranked[index].row.item[VERSION_BASE] &&
           !ranked[index].row.item[follower])
        index++;
    return index;
}

static void order_rows(const Shape *shape, const Children children[VERSION_COUNT], Rows *rows)
{
    const bool theirs_lead = is_reordered(&children[VERSION_THEIRS], &children[VERSION_BASE]) &&
                             !is_reordered(&children[VERSION_OURS], &children[VERSION_BASE]);
    const Children *leading = &children[theirs_lead ? VERSION_THEIRS : VERSION_OURS];
    const MergeVersion follower = theirs_lead ? VERSION_OURS : VERSION_THEIRS;
    const Children *following = &children[follower];
    const bool by_time = shape->in_time_order && times_ascend(&leading->list);
    const size_t led = leading->list.count;
    RankedRow *ranked = mem_alloc(led + following->list.count, sizeof *ranked);
    size_t count = 0;

    double time = -(double)INFINITY;
    for (; count < led; count++) {
        time = time_of(&leading->list.items[count], time);
        ranked[count] = (RankedRow){row_with_id(children, leading->ids[count]),
                                    by_time ? time : (double)count, count};
    }
    time = -(double)INFINITY;
    size_t next = 0; /* the leading side's item that a new one goes before */
    for (size_t i = 0; i < following->list.count; i++) {
        const size_t shared = names_get(&leading->index, following->ids[i]);
        time = time_of(&following->list.items[i], time);
        if (shared != NOT_FOUND) {
            next = shared + 1;
            continue;
        }
        next = skip_added(ranked, led, next, follower);
        ranked[count] = (RankedRow){row_with_id(children, following->ids[i]),
                                    by_time ? time : (double)next - 0.5, count};
        count++;
    }
    array_sort(ranked, count, sizeof *ranked, compare_ranks);
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(*rows, ranked[i].row);
    mem_free(ranked);
}

bool rows_line_up(Arena *arena, const Shape *shape, const JsonItems lists[VERSION_COUNT],
                  Rows *rows)
{
    Children children[VERSION_COUNT] = {0};
    bool identified = true;
    for (MergeVersion version = 0; identified && version < VERSION_COUNT; version++) {
        children[version].list = lists[version];
        identified = identify_children(arena, shape, &children[version]);
    }
    if (identified) {
        renames_follow(arena, shape, children);
        order_rows(shape, children, rows);
    }
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        names_free(&children[version].index);
    return identified;
}
