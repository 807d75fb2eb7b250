/* Reads a graph file into a Graph, and sorts its nodes so that each comes after its inputs.
 * Reading stops at the first fault, and the error names the node and the place in the file. */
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

/* Fails unless it is an object whose members are all in `known`, a list that ends in NULL. */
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

/* Like read_flag and read_fade, this leaves the value alone if the member is not there. */
static bool read_text(const Reader *reader, const JsonNode *member, const char **text)
{
    if (!member)
        return true;
    *text = json_string(&reader->stage->arena, member);
    if (!*text)
        return FAIL(reader, member, "a name in double quotes is needed here");
    return true;
}

static bool read_flag(const Reader *reader, const JsonNode *member, bool *flag)
{
    if (!member)
        return true;
    if (member->kind != JSON_TRUE && member->kind != JSON_FALSE)
        return FAIL(reader, member, "'%s' must be true or false", member->name);
    *flag = member->kind == JSON_TRUE;
    return true;
}

static bool read_fade(const Reader *reader, const JsonNode *object, double *seconds)
{
    const JsonNode *member = json_get(object, "fade");
    if (!member)
        return true;
    if (!json_number(member, seconds) || *seconds < 0)
        return FAIL(reader, member, "'fade' must be seconds, 0 or more");
    return true;
}

/* Looks at the file and not at the stage, because the slot's node may not have been read yet. */
static bool file_has_slot(const Reader *reader, const char *full_name)
{
    Arena *arena = &reader->stage->arena;
    JSON_EACH (node, json_get(reader->file->root, "nodes")) {
        const char *slot = json_string(arena, json_get(node, "slot"));
        if (slot && text_equal_folded(arena_printf(arena, "slot.%s", slot), full_name))
            return true;
    }
    return false;
}

/* Any query may exist in the game, but the names under entity. and slot. are all known to us, so a
 * mistyped one can be refused. */
static bool check_own_name(const Reader *reader, const JsonNode *member, const char *name)
{
    if (!text_starts_with(name, "entity.") && !text_starts_with(name, "slot."))
        return true;
    if (molang_vars_get(&reader->stage->queries, name) || file_has_slot(reader, name))
        return true;
    Suggestion suggestion = {.wanted = name};
    ARRAY_EACH (const MolangVar, query, reader->stage->queries)
        suggestion_offer(&suggestion, query->name);
    return FAIL(reader, member, "there is no %s%s", name, suggestion_text(&suggestion).text);
}

static bool read_molang(const Reader *reader, const JsonNode *member, const Molang **script)
{
    if (!member)
        return true;
    const Molang *read = stage_read_script(reader->stage, member);
    if (!read)
        return FAIL(reader, member, "'%s' is not valid Molang", member->name);
    if (!read->root)
        return FAIL(reader, member, "'%s' is not valid Molang: %s", member->name, read->fault_text);
    *script = read;
    for (size_t i = 0; i < read->input_count; i++)
        if (!check_own_name(reader, member, read->inputs[i]))
            return false;
    return true;
}

/* Gives the member, or sets the error and gives NULL. */
static const JsonNode *required_member(const Reader *reader, const JsonNode *object,
                                       const char *name)
{
    const JsonNode *member = json_get(object, name);
    if (!member)
        (void)FAIL(reader, object, "'%s' is missing", name);
    return member;
}

/* `member` names the input. If it is NULL, required_member has already set the error. */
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
    if (!rig)
        return FAIL(reader, written, "the bone '%s' needs a rig, and none was found", name);
    *bone = rig_find_bone(rig, name);
    if (*bone)
        return true;
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < rig->bone_count; i++)
        suggestion_offer(&suggestion, rig->bones[i].name);
    return FAIL(reader, written, "the rig %s has no bone '%s'%s", rig_title(rig), name,
                suggestion_text(&suggestion).text);
}

static size_t find_or_add_slot(Stage *stage, const char *name)
{
    for (size_t i = 0; i < stage->slots.count; i++)
        if (text_equal(stage->slots.items[i].name, name))
            return i;
    ARRAY_PUSH(stage->slots, (Slot){.name = name});
    return stage->slots.count - 1;
}

static size_t find_or_add_group(Strings *groups, const char *name)
{
    for (size_t i = 0; i < groups->count; i++)
        if (text_equal(groups->items[i], name))
            return i;
    strings_add(groups, name);
    return groups->count - 1;
}

static bool read_clip_or_slot(const Reader *reader, const JsonNode *object, GraphNode *node)
{
    Stage *stage = reader->stage;
    const char *slot = NULL;
    if (!read_text(reader, json_get(object, "clip"), &node->clip) ||
        !read_text(reader, json_get(object, "slot"), &slot))
        return false;
    if ((node->clip && slot) || (!node->clip && !slot))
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
    node->slot = find_or_add_slot(stage, name);
    return true;
}

static bool read_animation(const Reader *reader, const JsonNode *object, GraphNode *node)
{
    const JsonNode *loop = json_get(object, "loop");
    const char *group = NULL;
    bool loops = false;
    if (!read_clip_or_slot(reader, object, node) || !read_flag(reader, loop, &loops) ||
        !read_text(reader, json_get(object, "sync"), &group) ||
        !read_molang(reader, json_get(object, "speed"), &node->speed))
        return false;
    if (loop)
        node->loop = loops ? LOOP_ALWAYS : LOOP_NEVER;
    if (group)
        node->group = find_or_add_group(&reader->graph->groups, group);
    const JsonNode *root_motion = json_get(object, "root_motion");
    if (!root_motion)
        return true;
    const RigBone *root = NULL;
    if (!find_rig_bone(reader, root_motion, &root))
        return false;
    node->root_bone = root->name;
    return true;
}

/* A mask is one bone's name, or a list of them. */
static bool read_mask(const Reader *reader, const JsonNode *mask, GraphNode *node)
{
    if (!mask)
        return true;
    const JsonNode *bone = mask;
    node->mask_count = 1;
    if (mask->kind == JSON_ARRAY) {
        bone = mask->first;
        node->mask_count = mask->count;
    }
    if (node->mask_count == 0)
        return FAIL(reader, mask, "the mask names no bone");
    node->mask = arena_alloc(&reader->stage->arena, node->mask_count, sizeof(const RigBone *));
    for (size_t i = 0; i < node->mask_count; i++, bone = bone->next)
        if (!find_rig_bone(reader, bone, &node->mask[i]))
            return false;
    return true;
}

static bool read_blend(const Reader *reader, const JsonNode *object, GraphNode *node)
{
    if (!read_mask(reader, json_get(object, "mask"), node) ||
        !add_link(reader, required_member(reader, object, "from"), (Link){0}) ||
        !add_link(reader, required_member(reader, object, "to"), (Link){0}))
        return false;
    const JsonNode *weight = required_member(reader, object, "weight");
    if (!weight || !read_molang(reader, weight, &node->weight))
        return false;
    return read_fade(reader, object, &node->fade);
}

/* An input is a node's name, or an object that says more. `fade` is the switch's own. */
static bool read_switch_input(const Reader *reader, const JsonNode *input, double fade)
{
    static const char *const members[] = {"node", "when", "once", "fade", NULL};
    Link link = {.fade = fade};
    if (input->kind == JSON_STRING)
        return add_link(reader, input, link);
    if (!has_only(reader, input, members) ||
        !read_molang(reader, json_get(input, "when"), &link.when) ||
        !read_flag(reader, json_get(input, "once"), &link.once) ||
        !read_fade(reader, input, &link.fade))
        return false;
    return add_link(reader, required_member(reader, input, "node"), link);
}

static bool read_switch(const Reader *reader, const JsonNode *object, GraphNode *node)
{
    const JsonNode *inputs = required_member(reader, object, "inputs");
    node->fade = DEFAULT_SWITCH_FADE;
    if (!inputs || !read_fade(reader, object, &node->fade))
        return false;
    if (inputs->kind != JSON_ARRAY || inputs->count == 0)
        return FAIL(reader, inputs, "'inputs' must be a list [ ] of one input or more");
    JSON_EACH (input, inputs)
        if (!read_switch_input(reader, input, node->fade))
            return false;
    return true;
}

static bool read_kind(const Reader *reader, const JsonNode *object, GraphKind *kind)
{
    const char *type = json_string(&reader->stage->arena, json_get(object, "type"));
    for (size_t i = 0; type && i < COUNT_OF(KINDS); i++) {
        if (text_equal_folded(type, KINDS[i].name)) {
            *kind = (GraphKind)i;
            return true;
        }
    }
    return FAIL(reader, object, "its 'type' must be result, animation, blend or switch");
}

static bool read_members(const Reader *reader, const JsonNode *object, GraphNode *node)
{
    if (!has_only(reader, object, KINDS[node->kind].members))
        return false;
    if (node->kind == GRAPH_RESULT)
        return add_link(reader, required_member(reader, object, "input"), (Link){0});
    if (node->kind == GRAPH_ANIMATION)
        return read_animation(reader, object, node);
    if (node->kind == GRAPH_BLEND)
        return read_blend(reader, object, node);
    return read_switch(reader, object, node);
}

static bool read_node(Reader *reader, const JsonNode *object)
{
    GraphNode node = {.name = object->name,
                      .first_link = reader->graph->links.count,
                      .slot = NOT_FOUND,
                      .group = NOT_FOUND};
    reader->node = object->name;
    if (!read_kind(reader, object, &node.kind) || !read_members(reader, object, &node))
        return false;
    node.link_count = reader->graph->links.count - node.first_link;
    ARRAY_PUSH(reader->graph->nodes, node);
    return true;
}

typedef enum { UNSEEN, ON_PATH, PLACED } Visit;

/* Adds a node to the order after all its inputs, by a depth-first search that finds cycles. */
static bool put_in_order(Reader *reader, size_t index, Visit *visits)
{
    Graph *graph = reader->graph;
    const GraphNode *node = &graph->nodes.items[index];
    visits[index] = ON_PATH;
    for (size_t i = 0; i < node->link_count; i++) {
        const Link *link = graph_input(graph, node, i);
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
        if (graph->nodes.items[i].kind == GRAPH_RESULT) {
            result = i;
            results++;
        }
    }
    reader->node = NULL;
    if (results != 1)
        return FAIL(reader, nodes, "a graph has one node of the type result, and this has %zu",
                    results);
    Visit *visits = mem_alloc(graph->nodes.count, sizeof *visits);
    bool ordered = put_in_order(reader, result, visits);
    const size_t reached = graph->order.count;
    for (size_t i = 0; ordered && i < graph->nodes.count; i++)
        if (visits[i] != PLACED)
            ordered = put_in_order(reader, i, visits);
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
    if (!has_only(reader, root, members))
        return false;
    const JsonNode *nodes = required_member(reader, root, "nodes");
    if (!nodes || !read_molang(reader, json_get(root, "update"), &reader->graph->update))
        return false;
    if (nodes->kind != JSON_OBJECT || nodes->count > NODE_LIMIT)
        return FAIL(reader, nodes, "'nodes' must be an object { } of at most %d nodes", NODE_LIMIT);
    JSON_EACH (node, nodes) {
        const size_t earlier = names_put(&reader->index, node->name, reader->index.count);
        if (earlier != NOT_FOUND)
            return FAIL(reader, node, "there are two nodes called '%s'", node->name);
    }
    JSON_EACH (node, nodes)
        if (!read_node(reader, node))
            return false;
    return order_nodes(reader, nodes);
}

Stage *stage_for_graph(const StageSetting *setting, const GraphFile *graph, Error *error)
{
    Stage *stage = stage_create(setting, &GRAPH_MIXER);
    stage->plan = mem_alloc(1, sizeof(Graph));
    Reader reader = {.stage = stage, .graph = stage->plan, .file = graph, .error = error};
    /* This lists the entity.* names, for check_own_name. */
    entity_set_queries(&stage->entity, &stage->controls, setting->runtime.target, &stage->queries);
    const bool read = read_graph(&reader);
    names_free(&reader.index);
    stage->state_size = graph_state_size(stage->plan);
    if (!read) {
        stage_free(stage);
        return NULL;
    }
    return stage;
}
