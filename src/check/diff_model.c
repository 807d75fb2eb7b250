/* Compares all of two projects but their clips. The parts of a model are paired as a merge pairs
 * them, so an entry is named like "elements nose from", and what is selected does not count. */
#include "differ.h"

#include "keybone/base/text.h"
#include "keybone/format/animation_members.h"
#include "keybone/json/json_items.h"

/* A container's children by their ids. */
typedef struct {
    ARRAY(const JsonNode *) nodes;
    ARRAY(const char *) ids;
    size_t *repeats; /* for each, how many later ones came with its id */
    NameIndex index;
    bool identified; /* each has an id */
} Parts;

/* Of an object's members with one name only the last counts. Items of a list that share an id are
 * all there, so the later ones are numbered, and are paired in their order. */
static void add_part(Arena *arena, Parts *parts, const char *id, const JsonNode *node)
{
    const size_t first = names_get(&parts->index, id);
    const bool is_repeat = first < parts->nodes.count;
    if (is_repeat && node->name) {
        parts->nodes.items[first] = node;
        return;
    }
    if (is_repeat)
        id = arena_printf(arena, "%s (repeat %zu)", id, ++parts->repeats[first]);
    names_put(&parts->index, id, parts->nodes.count);
    ARRAY_PUSH(parts->nodes, node);
    ARRAY_PUSH(parts->ids, id);
}

static Parts parts_of(Arena *arena, const Shape *shape, const JsonNode *node)
{
    Parts parts = {.identified = node->kind == JSON_OBJECT || node->kind == JSON_ARRAY};
    if (parts.identified)
        parts.repeats = arena_alloc(arena, node->count, sizeof *parts.repeats);
    JSON_EACH (child, node) {
        const char *id = shape->identify ? shape->identify(arena, child) : child->name;
        parts.identified = parts.identified && id;
        if (!parts.identified)
            break;
        add_part(arena, &parts, id, child);
    }
    return parts;
}

static void parts_free(Parts *parts)
{
    ARRAY_FREE(parts->nodes);
    ARRAY_FREE(parts->ids);
    names_free(&parts->index);
}

static const JsonNode *part_with_id(const Parts *parts, const char *id)
{
    const size_t index = names_get(&parts->index, id);
    return index < parts->nodes.count ? parts->nodes.items[index] : NULL;
}

static void diff_value(Differ *differ, const Shape *shape, const char *path, const JsonNode *before,
                       const JsonNode *after);

/* `path` is the container's, and NULL for the root. Either node may be NULL. */
static void diff_part(Differ *differ, const Shape *container, const char *path, const char *id,
                      const JsonNode *before, const JsonNode *after)
{
    const JsonNode *node = after ? after : before;
    if (!node || json_spans_equal(json_span_of(before), json_span_of(after)))
        return;
    const Shape *shape = shape_of_child(container, node);
    if (shape->is_incidental || (!path && text_is_one_of(id, FILE_MEMBERS_READ)))
        return;
    const char *label = !node->name && shape->label ? shape->label(differ->arena, node) : NULL;
    const char *name = label ? label : id;
    diff_value(differ, shape, path ? arena_printf(differ->arena, "%s %s", path, name) : name,
               before, after);
}

/* Returns false if the parts cannot be told apart. */
static bool diff_parts(Differ *differ, const Shape *shape, const char *path, const JsonNode *before,
                       const JsonNode *after)
{
    Parts old = parts_of(differ->arena, shape, before);
    Parts new = parts_of(differ->arena, shape, after);
    const bool identified = old.identified && new.identified && before->kind == after->kind;
    bool keeps_order = true;
    size_t last = 0;
    for (size_t i = 0; identified && i < old.nodes.count; i++) {
        const char *id = old.ids.items[i];
        const size_t place = names_get(&new.index, id);
        if (place != NOT_FOUND) {
            keeps_order = keeps_order && place >= last;
            last = place;
        }
        diff_part(differ, shape, path, id, old.nodes.items[i], part_with_id(&new, id));
    }
    for (size_t i = 0; identified && i < new.nodes.count; i++)
        if (!part_with_id(&old, new.ids.items[i]))
            diff_part(differ, shape, path, new.ids.items[i], NULL, new.nodes.items[i]);
    /* A face names its texture by its place in the list. */
    if (!keeps_order && after->kind == JSON_ARRAY)
        differ_add(differ, DIFF_OF_MEMBER, path, "one order", "another");
    parts_free(&old);
    parts_free(&new);
    return identified;
}

static void diff_value(Differ *differ, const Shape *shape, const char *path, const JsonNode *before,
                       const JsonNode *after)
{
    if (before && after &&
        (diff_parts(differ, shape, path, before, after) || json_same_meaning(before, after)))
        return;
    differ_add(differ, DIFF_OF_MEMBER, path, describe_node(differ, before),
               describe_node(differ, after));
}

void diff_models(Differ *differ, const Shape *shape, const JsonNode *before, const JsonNode *after)
{
    diff_parts(differ, shape, NULL, before, after);
}
