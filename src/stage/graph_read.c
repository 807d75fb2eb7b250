/* Reads a graph file. Every fault names its node and its place. */
#include "graph.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <stdlib.h>

enum { GRAPH_VERSION = 1, NODE_LIMIT = 2000 };
static const double DEFAULT_SWITCH_FADE = 0.2;

static const struct {
    const char *name;
    const char *members[8];
} KINDS[] = {
    [GRAPH_RESULT] = {"result", {"type", "input"}},
    [GRAPH_ANIMATION] = {"animation",
                         {"type", "clip", "slot", "loop", "sync", "speed", "root_motion"}},
    [GRAPH_BLEND] = {"blend", {"type", "from", "to", "weight", "mask", "fade"}},
    [GRAPH_SWITCH] = {"switch", {"type", "inputs", "fade"}},
};

typedef struct {
    Stage *stage;
    Graph *graph;
    const GraphFile *file;
    NameIndex index;
    const char *node; /* the one being read, or NULL */
    Error *error;
} Reader;

/* Adds the node and the place to an error that has been set. */
static bool fail_at(const Reader *reader, const JsonNode *at)
{
    if (reader->node && reader->file->path)
        error_prefix(reader->error, "node '%s': ", reader->node);
    if (reader->file->path && at)
        error_locate(reader->error, reader->file->path, reader->file->text, reader->file->length,
                     (size_t)(at->member_start - reader->file->text));
    return false;
}

#define FAIL(reader, at, ...)                                                                      \
    (error_set((reader)->error, ERROR_INPUT, __VA_ARGS__), fail_at(reader, at))

static bool has_only(const Reader *reader, const JsonNode *object, const char *const *known)
{
    if (object->kind != JSON_OBJECT)
        return FAIL(reader, object, "an object { } is needed here");
    JSON_EACH (member, object) {
        if (text_is_one_of(member->name, known))
            continue;
        Suggestion suggestion = {.wanted = member->name};
        for (const char *const *name = known; *name; name++)
            suggestion_offer(&suggestion, *name);
        return FAIL(reader, member, "there is no member '%s' here%s", member->name,
                    suggestion_text(&suggestion).text);
    }
    return true;
}

/* These leave the value alone if the member is not there. */
static bool read_text(const Reader *reader, const JsonNode *member, const char **text)
{
    *text = member ? json_string(&reader->stage->arena, member) : *text;
    return !member || *text || FAIL(reader, member, "a name in double quotes is needed here");
}

static bool read_flag(const Reader *reader, const JsonNode *member, bool *flag)
{
    *flag = member ? member->kind == JSON_TRUE : *flag;
    return !member || *flag || member->kind == JSON_FALSE ||
           FAIL(reader, member, "'%s' must be true or false", member->name);
}

static bool read_fade(const Reader *reader, const JsonNode *object, double *seconds)
{
    const JsonNode *member = json_get(object, "fade");
    return !member || (json_number(member, seconds) && *seconds >= 0) ||
           FAIL(reader, member, "'fade' must be seconds, 0 or more");
}

/* Unlike queries, the names under entity. and slot. are all known. */
static bool check_own_name(const Reader *reader, const JsonNode *member, const char *name)
{
    Arena *arena = &reader->stage->arena;
    Suggestion suggestion = {.wanted = name};
    bool known = !text_starts_with(name, "entity.") && !text_starts_with(name, "slot.");
    ARRAY_EACH (const MolangVar, query, reader->stage->queries) {
        known = known || text_equal(query->name, name);
        suggestion_offer(&suggestion, query->name);
    }
    JSON_EACH (node, known ? NULL : json_get(reader->file->root, "nodes")) {
        const char *slot = json_string(arena, json_get(node, "slot"));
        known = known || (slot && text_equal_folded(arena_printf(arena, "slot.%s", slot), name));
    }
    return known ||
           FAIL(reader, member, "there is no %s%s", name, suggestion_text(&suggestion).text);
}

static bool read_molang(const Reader *reader, const JsonNode *member, const Molang **script)
{
    const Molang *read = *script = stage_read_script(reader->stage, member);
    if (member && (!read || !read->root))
        return FAIL(reader, member, "'%s' is not valid Molang%s%s", member->name, read ? ": " : "",
                    read ? read->fault_text : "");
    for (size_t i = 0; read && i < read->input_count; i++)
        if (!check_own_name(reader, member, read->inputs[i]))
            return false;
    return true;
}

static const JsonNode *needed(const Reader *reader, const JsonNode *object, const char *name)
{
    const JsonNode *member = json_get(object, name);
    if (!member)
        (void)FAIL(reader, object, "'%s' is missing", name);
    return member;
}

static bool add_link(const Reader *reader, const JsonNode *member, Link link)
{
    const char *name = NULL;
    if (!member || !read_text(reader, member, &name))
        return false;
    link.node = names_get(&reader->index, name);
    link.written = member;
    if (link.node == NOT_FOUND) {
        Suggestion suggestion = {.wanted = name};
        JSON_EACH (node, json_get(reader->file->root, "nodes"))
            suggestion_offer(&suggestion, node->name);
        return FAIL(reader, member, "there is no node '%s'%s", name,
                    suggestion_text(&suggestion).text);
    }
    ARRAY_PUSH(reader->graph->links, link);
    return true;
}

static bool find_rig_bone(const Reader *reader, const JsonNode *written, const RigBone **bone)
{
    const Rig *rig = reader->stage->setting.rig;
    const char *name = NULL;
    if (!read_text(reader, written, &name))
        return false;
    *bone = rig_find_bone(rig, name);
    if (!rig)
        return FAIL(reader, written, "the bone '%s' needs a rig, and none was found", name);
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; !*bone && i < rig->bone_count; i++)
        suggestion_offer(&suggestion, rig->bones[i].name);
    return *bone || FAIL(reader, written, "the rig %s has no bone '%s'%s", rig_title(rig), name,
                         suggestion_text(&suggestion).text);
}

static bool read_source(const Reader *reader, const JsonNode *object, GraphNode *node)
{
    Stage *stage = reader->stage;
    const char *slot = NULL;
    if (!read_text(reader, json_get(object, "clip"), &node->clip) ||
        !read_text(reader, json_get(object, "slot"), &slot))
        return false;
    if (!node->clip == !slot)
        return FAIL(reader, object, "an animation has either a 'clip' or a 'slot'");
    if (node->clip) {
        strings_add_once(&stage->clips, node->clip);
        if (stage_clip(stage, node->clip))
            return true;
        stage->setting.explain(stage->setting.context, node->clip, reader->error);
        return fail_at(reader, json_get(object, "clip"));
    }
    const char *name =
        molang_full_name(&stage->arena, arena_printf(&stage->arena, "slot.%s", slot));
    if (!name)
        return FAIL(reader, json_get(object, "slot"),
                    "a slot's name has only letters, digits and _");
    for (node->slot = 0; node->slot < stage->slots.count; node->slot++)
        if (text_equal(stage->slots.items[node->slot].name, name))
            return true;
    ARRAY_PUSH(stage->slots, (Slot){.name = name});
    return true;
}

static bool read_animation(const Reader *reader, const JsonNode *object, GraphNode *node)
{
    Strings *groups = &reader->graph->groups;
    const JsonNode *root_motion = json_get(object, "root_motion");
    const RigBone *root = NULL;
    const char *group = NULL;
    bool loops = false;
    if (!read_source(reader, object, node) ||
        !read_flag(reader, json_get(object, "loop"), &loops) ||
        !read_text(reader, json_get(object, "sync"), &group) ||
        !read_molang(reader, json_get(object, "speed"), &node->speed) ||
        (root_motion && !find_rig_bone(reader, root_motion, &root)))
        return false;
    node->loop = !json_get(object, "loop") ? LOOP_AS_CLIP : loops ? LOOP_ALWAYS : LOOP_NEVER;
    node->root_bone = root ? root->name : NULL;
    if (group)
        strings_add_once(groups, group);
    for (size_t i = 0; group && i < groups->count; i++)
        node->group = text_equal(groups->items[i], group) ? i : node->group;
    return true;
}

static bool read_blend(const Reader *reader, const JsonNode *object, GraphNode *node)
{
    const JsonNode *mask = json_get(object, "mask");
    const bool listed = json_is(mask, JSON_ARRAY);
    if (listed && mask->count == 0)
        return FAIL(reader, mask, "the mask names no bone");
    node->mask_count = listed ? mask->count : mask ? 1 : 0;
    node->mask = arena_alloc(&reader->stage->arena, node->mask_count, sizeof(const RigBone *));
    const JsonNode *bone = listed ? mask->first : mask;
    for (size_t i = 0; i < node->mask_count; i++, bone = bone->next)
        if (!find_rig_bone(reader, bone, &node->mask[i]))
            return false;
    return add_link(reader, needed(reader, object, "from"), (Link){0}) &&
           add_link(reader, needed(reader, object, "to"), (Link){0}) &&
           needed(reader, object, "weight") &&
           read_molang(reader, json_get(object, "weight"), &node->weight) &&
           read_fade(reader, object, &node->fade);
}

static bool read_switch(const Reader *reader, const JsonNode *object, GraphNode *node)
{
    static const char *const members[] = {"node", "when", "once", "fade", NULL};
    const JsonNode *inputs = needed(reader, object, "inputs");
    node->fade = DEFAULT_SWITCH_FADE;
    if (!inputs || !read_fade(reader, object, &node->fade))
        return false;
    if (inputs->kind != JSON_ARRAY || inputs->count == 0)
        return FAIL(reader, inputs, "'inputs' must be a list [ ] of one input or more");
    JSON_EACH (input, inputs) {
        Link link = {.fade = node->fade};
        const bool bare = input->kind == JSON_STRING;
        if (!bare && !(has_only(reader, input, members) &&
                       read_molang(reader, json_get(input, "when"), &link.when) &&
                       read_flag(reader, json_get(input, "once"), &link.once) &&
                       read_fade(reader, input, &link.fade)))
            return false;
        if (!add_link(reader, bare ? input : needed(reader, input, "node"), link))
            return false;
    }
    return true;
}

static bool read_node(Reader *reader, const JsonNode *object)
{
    GraphNode node = {.name = object->name,
                      .first_link = reader->graph->links.count,
                      .slot = NOT_FOUND,
                      .group = NOT_FOUND};
    const char *type = json_string(&reader->stage->arena, json_get(object, "type"));
    reader->node = object->name;
    while (node.kind < COUNT_OF(KINDS) && !(type && text_equal_folded(type, KINDS[node.kind].name)))
        node.kind++;
    if (node.kind == COUNT_OF(KINDS))
        return FAIL(reader, object, "its 'type' must be result, animation, blend or switch");
    const bool read =
        has_only(reader, object, KINDS[node.kind].members) &&
        (node.kind == GRAPH_RESULT ? add_link(reader, needed(reader, object, "input"), (Link){0})
         : node.kind == GRAPH_ANIMATION ? read_animation(reader, object, &node)
         : node.kind == GRAPH_BLEND     ? read_blend(reader, object, &node)
                                        : read_switch(reader, object, &node));
    node.link_count = reader->graph->links.count - node.first_link;
    ARRAY_PUSH(reader->graph->nodes, node);
    return read;
}

typedef enum { UNSEEN, ON_PATH, PLACED } Visit;

static bool put_in_order(Reader *reader, size_t index, Visit *visits)
{
    Graph *graph = reader->graph;
    const GraphNode *node = &graph->nodes.items[index];
    visits[index] = ON_PATH;
    for (size_t i = 0; i < node->link_count; i++) {
        const Link *link = &graph->links.items[node->first_link + i];
        reader->node = node->name;
        if (visits[link->node] == ON_PATH)
            return FAIL(reader, link->written,
                        "its input '%s' leads back to it, which makes a cycle",
                        graph->nodes.items[link->node].name);
        if (visits[link->node] == UNSEEN && !put_in_order(reader, link->node, visits))
            return false;
    }
    visits[index] = PLACED;
    ARRAY_PUSH(graph->order, index);
    return true;
}

/* Nodes that the result does not reach are checked for cycles, and then left out. */
static bool order_nodes(Reader *reader, const JsonNode *nodes)
{
    Graph *graph = reader->graph;
    size_t result = NOT_FOUND;
    size_t results = 0;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        result = graph->nodes.items[i].kind == GRAPH_RESULT ? i : result;
        results += result == i ? 1 : 0;
    }
    reader->node = NULL;
    if (results != 1)
        return FAIL(reader, nodes, "a graph has one node of the type result, and this has %zu",
                    results);
    Visit *visits = mem_alloc(graph->nodes.count, sizeof *visits);
    bool ordered = put_in_order(reader, result, visits);
    const size_t reached = graph->order.count;
    for (size_t i = 0; ordered && i < graph->nodes.count; i++)
        ordered = visits[i] == PLACED || put_in_order(reader, i, visits);
    graph->order.count = reached;
    free(visits);
    return ordered;
}

static bool read_graph(Reader *reader)
{
    static const char *const members[] = {GRAPH_MARK, "clips", "rig", "update",
                                          "keys",     "nodes", NULL};
    const JsonNode *root = reader->file->root;
    double version = 0;
    if (!json_number(json_get(root, GRAPH_MARK), &version) || version != GRAPH_VERSION)
        return FAIL(reader, json_get(root, GRAPH_MARK), "this Keybone reads graphs of version %d",
                    GRAPH_VERSION);
    const JsonNode *nodes = has_only(reader, root, members) ? needed(reader, root, "nodes") : NULL;
    if (!nodes || !read_molang(reader, json_get(root, "update"), &reader->graph->update))
        return false;
    if (nodes->kind != JSON_OBJECT || nodes->count > NODE_LIMIT)
        return FAIL(reader, nodes, "'nodes' must be an object { } of at most %d nodes", NODE_LIMIT);
    JSON_EACH (node, nodes)
        if (names_put(&reader->index, node->name, reader->index.count) != NOT_FOUND)
            return FAIL(reader, node, "there are two nodes called '%s'", node->name);
    JSON_EACH (node, nodes)
        if (!read_node(reader, node))
            return false;
    return order_nodes(reader, nodes);
}

Stage *stage_for_graph(const StageSetting *setting, const GraphFile *graph, Error *error)
{
    Stage *stage = stage_create(setting, &GRAPH_MIXER);
    stage->plan = mem_alloc(1, sizeof(Graph));
    Reader reader = {stage, stage->plan, graph, {0}, NULL, error};
    entity_set_queries(&stage->entity, &stage->controls, setting->runtime.target, &stage->queries);
    const bool read = read_graph(&reader);
    names_free(&reader.index);
    stage->state_size = graph_state_size(stage->plan);
    if (!read)
        stage_free(stage);
    return read ? stage : NULL;
}
