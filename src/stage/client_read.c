/* Reads a client entity and its controllers into the tree of client.h. As in the game, a broken
 * part plays nothing and the rest goes on, so most faults become notes and not errors. */
#include "client.h"

#include "keybone/base/text.h"

/* A controller is read anew wherever it is named. So if each names the next several times, the
 * parts multiply, and PART_LIMIT stops that. */
enum { NESTING_LIMIT = 16, PART_LIMIT = 20000 };

typedef struct {
    Stage *stage;
    Client *client;
    const JsonNode *names; /* short name to id */
    const ControllerList *controllers;
    const char *nesting[NESTING_LIMIT]; /* the ids of the controllers being read, outermost first */
    size_t depth;
    Strings missing; /* clips and controllers that the pack lacks */
    Strings *notes;
    Error *error;
} Reader;

static bool read_entries(Reader *reader, const JsonNode *list);

/* A script with a fault is noted, and replaced by 0. */
static const Molang *read_script(const Reader *reader, const JsonNode *node, const char *owner)
{
    const Molang *script = stage_read_script(reader->stage, node);
    if (!script || script->root)
        return script;
    strings_add_once(reader->notes,
                     arena_printf(&reader->stage->arena, "the Molang of '%s' in %s counts as 0: %s",
                                  node->name, owner, script->fault_text));
    return stage_compile(reader->stage, "0");
}

/* Gives NULL for any other node, so that JSON_EACH visits only members that have names. */
static const JsonNode *as_object(const JsonNode *node)
{
    return json_is(node, JSON_OBJECT) ? node : NULL;
}

/* The member of exactly that name, or else the last that has it in another letter case. */
static const JsonNode *get_folded(const JsonNode *object, const char *name)
{
    const JsonNode *found = json_get(object, name);
    if (found)
        return found;
    JSON_EACH (member, as_object(object))
        if (text_equal_folded(member->name, name))
            found = member;
    return found;
}

static size_t find_state(const Client *client, size_t controller, const char *name)
{
    const ClientPart *parts = client->parts.items;
    for (size_t i = controller + 1; name && i < parts[controller].end; i = parts[i].end)
        if (text_equal_folded(parts[i].name, name))
            return i;
    return NOT_FOUND;
}

static void read_transitions(const Reader *reader, size_t controller, size_t state,
                             const JsonNode *object)
{
    const char *id = reader->nesting[reader->depth - 1];
    JSON_EACH (entry, json_get(object, "transitions")) {
        JSON_EACH (member, as_object(entry)) {
            const Transition transition = {find_state(reader->client, controller, member->name),
                                           read_script(reader, member, id)};
            if (transition.state != NOT_FOUND)
                ARRAY_PUSH(reader->client->parts.items[state].transitions, transition);
            else
                strings_add_once(reader->notes,
                                 arena_printf(&reader->stage->arena,
                                              "%s has no state '%s' to go to", id, member->name));
        }
    }
}

static bool read_state(Reader *reader, const JsonNode *object)
{
    Arena *arena = &reader->stage->arena;
    const char *id = reader->nesting[reader->depth - 1];
    const size_t index = reader->client->parts.count;
    ClientPart state = {.kind = PART_STATE,
                        .name = object->name,
                        .on_entry = read_script(reader, json_get(object, "on_entry"), id),
                        .on_exit = read_script(reader, json_get(object, "on_exit"), id),
                        .blend = json_get(object, "blend_transition"),
                        .shortest_way =
                            json_is(json_get(object, "blend_via_shortest_path"), JSON_TRUE)};
    JSON_EACH (member, as_object(json_get(object, "variables"))) {
        const char *name =
            molang_full_name(arena, arena_printf(arena, "variable.%s", member->name));
        if (name)
            ARRAY_PUSH(state.variables,
                       (StateVariable){name, read_script(reader, json_get(member, "input"), id),
                                       json_get(member, "remap_curve")});
    }
    ARRAY_PUSH(reader->client->parts, state);
    const bool read = read_entries(reader, json_get(object, "animations"));
    reader->client->parts.items[index].end = reader->client->parts.count;
    return read;
}

/* The state that initial_state names, or else the one called default, or else the first. */
static size_t find_initial_state(const Reader *reader, size_t index, const JsonNode *controller)
{
    Arena *arena = &reader->stage->arena;
    const Client *client = reader->client;
    const char *name = json_string(arena, json_get(controller, "initial_state"));
    size_t state = find_state(client, index, name);
    if (state == NOT_FOUND && name)
        strings_add_once(reader->notes, arena_printf(arena, "%s has no state '%s' to start in",
                                                     controller->name, name));
    if (state == NOT_FOUND)
        state = find_state(client, index, "default");
    const bool has_states = client->parts.items[index].end > index + 1;
    if (state == NOT_FOUND && has_states)
        state = index + 1;
    return state;
}

static bool read_controller(Reader *reader, size_t index, const JsonNode *controller)
{
    const JsonNode *states = as_object(json_get(controller, "states"));
    for (size_t i = 0; i < reader->depth; i++)
        if (text_equal(reader->nesting[i], controller->name))
            return BAD_INPUT(reader->error, "%s plays itself, which makes a cycle",
                             controller->name);
    if (reader->depth == NESTING_LIMIT)
        return BAD_INPUT(reader->error, "%s is nested more than %d deep", controller->name,
                         NESTING_LIMIT);
    reader->nesting[reader->depth++] = controller->name;
    JSON_EACH (state, states)
        if (!read_state(reader, state))
            return false;
    /* A transition may lead to a later state, so they are read once all the states are known. */
    ClientPart *parts = reader->client->parts.items;
    parts[index].end = reader->client->parts.count;
    size_t at = index + 1;
    JSON_EACH (state, states) {
        read_transitions(reader, index, at, state);
        at = parts[at].end;
    }
    parts[index].initial = find_initial_state(reader, index, controller);
    reader->depth--;
    return true;
}

/* Of two controllers with one id, the later counts. */
static const JsonNode *find_controller(const Reader *reader, const char *id)
{
    const JsonNode *found = NULL;
    for (size_t i = 0; id && i < reader->controllers->count; i++)
        if (text_equal_folded(reader->controllers->items[i]->name, id))
            found = reader->controllers->items[i];
    return found;
}

/* Adds a controller or a clip. `id` is NULL if the entity does not define the short name. */
static bool add_part(Reader *reader, const char *name, const char *id, const Molang *weight)
{
    Client *client = reader->client;
    const size_t index = client->parts.count;
    if (index >= PART_LIMIT)
        return BAD_INPUT(reader->error, "its controllers have more than %d states and clips",
                         PART_LIMIT);
    ClientPart part = {.name = name, .end = index + 1, .weight = weight};
    const JsonNode *controller = find_controller(reader, id);
    if (controller) {
        part.kind = PART_CONTROLLER;
        ARRAY_PUSH(client->parts, part);
        return read_controller(reader, index, controller);
    }
    if (!stage_clip(reader->stage, id))
        strings_add_once(&reader->missing, id ? id : name);
    if (id)
        strings_add_once(&reader->stage->clips, id);
    part.kind = PART_CLIP;
    part.clip = id;
    ARRAY_PUSH(client->parts, part);
    return true;
}

static bool add_entry(Reader *reader, const char *short_name, const Molang *weight)
{
    const char *id = json_string(&reader->stage->arena, get_folded(reader->names, short_name));
    return add_part(reader, short_name, id, weight);
}

/* Each entry of the list is a short name, or an object of short names and their weights. */
static bool read_entries(Reader *reader, const JsonNode *list)
{
    const char *owner = reader->depth ? reader->nesting[reader->depth - 1] : "animate";
    JSON_EACH (entry, list) {
        const char *name = json_string(&reader->stage->arena, entry);
        if (name && !add_entry(reader, name, NULL))
            return false;
        JSON_EACH (member, as_object(entry))
            if (!add_entry(reader, member->name, read_script(reader, member, owner)))
                return false;
    }
    return true;
}

/* Format 1.8.0 has no `animate`, but a list of objects that map short names to controllers. */
static bool read_old_controller_list(Reader *reader, const JsonNode *list)
{
    JSON_EACH (entry, list)
        JSON_EACH (member, as_object(entry))
            if (!add_part(reader, member->name, json_string(&reader->stage->arena, member), NULL))
                return false;
    return true;
}

static bool read_client(Reader *reader, const JsonNode *description)
{
    Client *client = reader->client;
    const JsonNode *scripts = json_get(description, "scripts");
    const JsonNode *animate = json_get(scripts, "animate");
    client->initialize = read_script(reader, json_get(scripts, "initialize"), "the entity");
    client->pre_animation = read_script(reader, json_get(scripts, "pre_animation"), "the entity");
    client->scale = read_script(reader, get_folded(scripts, "scale"), "the entity");
    /* The vanilla slime has scaleX, and the wither scalex. */
    static const char *const axis_scales[AXIS_COUNT] = {"scaleX", "scaleY", "scaleZ"};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        client->axis_scale[axis] =
            read_script(reader, get_folded(scripts, axis_scales[axis]), "the entity");
    ARRAY_PUSH(client->parts, (ClientPart){.kind = PART_STATE, .name = ""});
    const bool read =
        animate ? read_entries(reader, animate)
                : read_old_controller_list(reader, json_get(description, "animation_controllers"));
    client->parts.items[0].end = client->parts.count;
    return read;
}

Stage *stage_for_entity(const StageSetting *setting, const JsonNode *description,
                        const ControllerList *controllers, Strings *notes, Error *error)
{
    Stage *stage = stage_create(setting, &CLIENT_MIXER);
    stage->plan = mem_alloc(1, sizeof(Client));
    Reader reader = {.stage = stage,
                     .client = stage->plan,
                     .names = json_get(description, "animations"),
                     .controllers = controllers,
                     .notes = notes,
                     .error = error};
    const bool read = read_client(&reader, description);
    if (read && reader.missing.count) {
        Buffer list = {0};
        strings_join(&reader.missing, 3, &list);
        strings_printf(notes, "not in the pack, so not played (--base PACK may supply them): %s",
                       list.data);
        buffer_free(&list);
    }
    strings_free(&reader.missing);
    stage->state_size = client_state_size(stage->plan);
    if (!read) {
        stage_free(stage);
        return NULL;
    }
    return stage;
}
