/* Reads a client entity and its controllers. As in the game, what is broken plays nothing and the
 * rest goes on. */
#include "client.h"

#include "keybone/base/text.h"

/* Controllers that each name the next several times would multiply without the limit on parts. */
enum { NESTING_LIMIT = 16, PART_LIMIT = 20000 };

typedef struct {
    Stage *stage;
    Client *client;
    const JsonNode *names; /* short name to id */
    const ControllerList *controllers;
    const char *nesting[NESTING_LIMIT];
    size_t depth;
    Strings missing;
    Strings *notes;
    Error *error;
} Reader;

static bool read_entries(Reader *reader, const JsonNode *list);

static const Molang *read_script(const Reader *reader, const JsonNode *node, const char *owner)
{
    const Molang *script = stage_read_script(reader->stage, node);
    if (script && !script->root)
        strings_add_once(reader->notes, arena_printf(&reader->stage->arena,
                                                     "the Molang of '%s' in %s counts as 0: %s",
                                                     node->name, owner, script->fault_text));
    return script && !script->root ? stage_compile(reader->stage, "0") : script;
}

static const JsonNode *get_folded(const JsonNode *object, const char *name)
{
    const JsonNode *found = json_get(object, name);
    JSON_EACH (member, found ? NULL : object)
        found = member->name && text_equal_folded(member->name, name) ? member : found;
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
        JSON_EACH (member, json_is(entry, JSON_OBJECT) ? entry : NULL) {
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
    JSON_EACH (member, json_get(object, "variables")) {
        const char *name =
            member->name ? molang_full_name(arena, arena_printf(arena, "variable.%s", member->name))
                         : NULL;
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
    const JsonNode *states = json_get(controller, "states");
    states = json_is(states, JSON_OBJECT) ? states : NULL;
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

static bool add_part(Reader *reader, const char *name, const char *id, const Molang *weight)
{
    Client *client = reader->client;
    const size_t index = client->parts.count;
    const JsonNode *controller = NULL;
    for (size_t i = 0; id && i < reader->controllers->count; i++)
        if (text_equal_folded(reader->controllers->items[i]->name, id))
            controller = reader->controllers->items[i];
    if (index >= PART_LIMIT)
        return BAD_INPUT(reader->error, "its controllers have more than %d states and clips",
                         PART_LIMIT);
    if (!controller && !stage_clip(reader->stage, id))
        strings_add_once(&reader->missing, id ? id : name);
    if (!controller && id)
        strings_add_once(&reader->stage->clips, id);
    ARRAY_PUSH(client->parts, (ClientPart){.kind = controller ? PART_CONTROLLER : PART_CLIP,
                                           .name = name,
                                           .end = index + 1,
                                           .weight = weight,
                                           .clip = controller ? NULL : id});
    return !controller || read_controller(reader, index, controller);
}

/* Each is a short name, or an object of short names and their weights. */
static bool read_entries(Reader *reader, const JsonNode *list)
{
    Arena *arena = &reader->stage->arena;
    const char *owner = reader->depth ? reader->nesting[reader->depth - 1] : "animate";
    JSON_EACH (entry, list) {
        const char *name = json_string(arena, entry);
        if (name &&
            !add_part(reader, name, json_string(arena, get_folded(reader->names, name)), NULL))
            return false;
        JSON_EACH (member, json_is(entry, JSON_OBJECT) ? entry : NULL)
            if (!add_part(reader, member->name,
                          json_string(arena, get_folded(reader->names, member->name)),
                          read_script(reader, member, owner)))
                return false;
    }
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
    if (!read_entries(reader, animate))
        return false;
    JSON_EACH (entry, animate ? NULL : json_get(description, "animation_controllers"))
        JSON_EACH (member, json_is(entry, JSON_OBJECT) ? entry : NULL)
            if (!add_part(reader, member->name, json_string(&reader->stage->arena, member), NULL))
                return false;
    client->parts.items[0].end = client->parts.count;
    return true;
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
    if (!read)
        stage_free(stage);
    return read ? stage : NULL;
}
