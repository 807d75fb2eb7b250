/* Finds a clip's base. The entity is held as a scene of its own, which never moves. Reading all of
 * a pack's clips would delay the first frame, so that scene opens only the files that mention a
 * clip of the base. */
#include "keybone/scene/scene_base.h"

#include "keybone/base/text.h"
#include "scene_parts.h"

#include <stdlib.h>
#include <string.h>

struct SceneBase {
    Session *session;

    /* Each key is the inputs of a slow step as text, and the step is repeated when they change. */
    Buffer clip_key;   /* for choosing the entity */
    Buffer entity_key; /* for making its scene */
    Scene *scene;      /* NULL if the clip has no entity */
    char *pack;
    Strings sought; /* the clips for which the pack's files have been searched */

    BaseClips clips;
    MolangScope plain_scope; /* for a base without an entity */
    Arena scripts;           /* of `clips` */
};

SceneBase *scene_base_create(Session *session)
{
    SceneBase *base = mem_alloc(1, sizeof *base);
    base->session = session;
    return base;
}

static void drop_scene(SceneBase *base)
{
    scene_free(base->scene);
    base->scene = NULL;
    strings_free(&base->sought);
}

void scene_base_free(SceneBase *base)
{
    if (!base)
        return;
    drop_scene(base);
    buffer_free(&base->clip_key);
    buffer_free(&base->entity_key);
    free(base->pack);
    ARRAY_FREE(base->clips.list);
    arena_free(&base->scripts);
    free(base);
}

/* Takes `fresh` over. Gives whether it differs from what was kept. */
static bool replace_key(Buffer *kept, Buffer *fresh)
{
    const bool differs = !buffer_equal(kept, fresh);
    buffer_free(kept);
    *kept = *fresh;
    return differs;
}

static bool names_geometry(const JsonNode *description, const char *short_name, const char *id)
{
    Arena arena = {0};
    const char *named =
        json_string(&arena, json_get(json_get(description, "geometry"), short_name));
    const bool same = named && text_equal_folded(named, id);
    arena_free(&arena);
    return same;
}

static bool is_baby_geometry(const JsonNode *description, const char *id)
{
    return names_geometry(description, "baby", id) && !names_geometry(description, "default", id);
}

/* What is wrong with the entity is for `check` and the stage to say, so the notes are dropped. */
static void make_scene(SceneBase *base, const EntityRequest *request)
{
    Strings notes = {0};
    Error ignored;
    base->scene = scene_for_entity_alone(base->session, request, &notes, &ignored);
    strings_free(&notes);
    if (base->scene && is_baby_geometry(base->scene->files.description, request->geometry))
        stage_add_input(base->scene->stage, 0, "baby=1", &ignored);
}

/* The entity is the one that has the rig, so a new clip, which no entity names yet, gets one too.
 */
static void follow_entity(SceneBase *base, Document *document, const char *clip)
{
    const bool has_entities = target_layout(document->place) == PACK_OF_ENTITIES;
    const Rig *rig = has_entities ? document_clip_rig(document, clip) : NULL;
    const char *geometry = rig && rig->id ? rig->id : "";
    PackIndex *index = resolver_index(document->resolver);
    Buffer clip_key = {0};
    buffer_printf(&clip_key, "%zu\n%s\n%s\n%s", pack_index_generation(index), document->file.path,
                  clip ? clip : "", geometry);
    if (!replace_key(&base->clip_key, &clip_key))
        return;

    free(base->pack);
    base->pack = pack_around(document->file.path);
    const EntityRequest request = {.index = index,
                                   .pack = base->pack,
                                   .file = document->file.path,
                                   .clip = clip,
                                   .geometry = geometry};
    const char *entity = rig ? entity_files_path(&request) : NULL;
    Buffer entity_key = {0};
    buffer_printf(&entity_key, "%zu\n%s\n%s", pack_index_generation(index), entity ? entity : "",
                  geometry);
    if (!replace_key(&base->entity_key, &entity_key))
        return;
    drop_scene(base);
    if (entity)
        make_scene(base, &request);
}

/* Has the scene open the pack's files that mention one of the clips. */
static void seek_in_pack(SceneBase *base, const Document *document, const Strings *wanted)
{
    const size_t before = base->sought.count;
    for (size_t i = 0; i < wanted->count; i++)
        strings_add_once(&base->sought, wanted->items[i]);
    if (base->sought.count > before)
        scene_open_files_with(base->scene, resolver_index(document->resolver), base->pack,
                              &base->sought);
}

static const Clip *clip_in(Document *document, const char *name)
{
    const size_t index = document_find_clip(document, name);
    return index == NOT_FOUND ? NULL : document_clip(document, index);
}

/* The document itself comes first, since it may have gained the clip since the pack was read. */
static const Clip *find_clip(const SceneBase *base, Document *document, const char *name)
{
    const Clip *clip = clip_in(document, name);
    if (!clip && base->scene)
        clip = scene_clip(base->scene, name);
    const Documents *open = &base->session->workspace.documents;
    for (size_t i = open->count; !clip && i-- > 0;)
        if (!open->items[i]->file.is_gone)
            clip = clip_in(open->items[i], name);
    return clip;
}

static const Molang *compile_member(Arena *arena, const Clip *clip, ClipProperty property)
{
    const JsonNode *node = clip->properties[property];
    if (!node || !clip->runtime.target->scripts)
        return NULL;
    const char *source = json_string(arena, node);
    if (!source)
        source = arena_strndup(arena, node->start, (size_t)(node->end - node->start));
    const Molang *script = molang_compile(arena, source, runtime_dialect(clip->runtime));
    return script->root ? script : NULL;
}

static bool has_only_rotations(const Clip *clip)
{
    for (size_t i = 0; i < clip->bone_count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            if (kind != CHANNEL_ROTATION && !channel_is_empty(&clip->bones[i].channels[kind]))
                return false;
    return true;
}

/* Such a clip has nothing to look at here. It would only hold the head level, whatever the shown
 * clip does. */
static bool only_looks_at_target(const Clip *clip)
{
    static const char *const look_queries[] = {"query.target_x_rotation", "query.target_y_rotation",
                                               "query.head_x_rotation", "query.head_y_rotation",
                                               NULL};
    if (!has_only_rotations(clip))
        return false;
    Strings inputs = {0};
    clip_list_inputs(clip, &inputs);
    bool only_looks = inputs.count > 0;
    for (size_t i = 0; i < inputs.count; i++)
        only_looks = only_looks && text_is_one_of(inputs.items[i], look_queries);
    strings_free(&inputs);
    return only_looks;
}

/* A walk whose clock is the distance moved would stand frozen in mid-stride. */
static bool is_driven_by_distance(const BaseClip *layer)
{
    static const char *const distances[] = {"query.modified_distance_moved", "query.walk_distance",
                                            NULL};
    for (size_t i = 0; layer->clock && i < layer->clock->input_count; i++)
        if (text_is_one_of(layer->clock->inputs[i], distances))
            return true;
    return false;
}

/* Of the clips that an entity always starts, some are no part of its standing pose. */
static bool shapes_standing_pose(const BaseClip *layer)
{
    const Clip *clip = layer->clip;
    const bool plays_once = clip->loop == LOOP_OFF && clip->length > 0 && !clip->runs_on;
    return !plays_once && !only_looks_at_target(clip) && !is_driven_by_distance(layer);
}

static bool base_has(const BaseClips *clips, const Clip *clip)
{
    ARRAY_EACH (const BaseClip, layer, clips->list)
        if (text_equal(layer->clip->name, clip->name))
            return true;
    return false;
}

static BaseClip make_layer(SceneBase *base, const Clip *clip, double weight)
{
    return (BaseClip){clip, weight, compile_member(&base->scripts, clip, PROPERTY_TIME_UPDATE),
                      compile_member(&base->scripts, clip, PROPERTY_BLEND_WEIGHT)};
}

static void add_found_clips(SceneBase *base, Document *document, const char *shown,
                            const SteadyClips *steady, const BaseChoice *choice)
{
    BaseClips *clips = &base->clips;
    ARRAY_EACH (const SteadyClip, item, *steady) {
        if (shown && clips->place == NOT_FOUND && text_equal_folded(item->clip, shown))
            clips->place = clips->list.count;
        const Clip *clip = find_clip(base, document, item->clip);
        if (!clip || item->weight == 0 || strings_contain(&choice->dropped, clip->name))
            continue;
        const BaseClip layer = make_layer(base, clip, item->weight);
        if (shapes_standing_pose(&layer))
            ARRAY_PUSH(clips->list, layer);
    }
}

static void add_chosen_clips(SceneBase *base, Document *document, const BaseChoice *choice)
{
    for (size_t i = 0; i < choice->added.count; i++) {
        const Clip *clip = find_clip(base, document, choice->added.items[i]);
        if (clip && !base_has(&base->clips, clip))
            ARRAY_PUSH(base->clips.list, make_layer(base, clip, 1));
    }
}

static void use_entity(SceneBase *base, Document *document, const char *clip,
                       const BaseChoice *choice)
{
    SteadyClips steady = {0};
    Strings wanted = {0};
    scene_update_sources(base->scene);
    base->clips.scope = stage_list_steady_clips(base->scene->stage, clip, &steady);
    ARRAY_EACH (const SteadyClip, item, steady)
        strings_add(&wanted, item->clip);
    for (size_t i = 0; i < choice->added.count; i++)
        strings_add(&wanted, choice->added.items[i]);
    seek_in_pack(base, document, &wanted);
    if (!choice->without_found)
        add_found_clips(base, document, clip, &steady, choice);
    strings_free(&wanted);
    ARRAY_FREE(steady);
}

const BaseClips *scene_base_find(SceneBase *base, Document *document, const char *clip,
                                 const BaseChoice *choice)
{
    BaseClips *clips = &base->clips;
    arena_free(&base->scripts);
    base->plain_scope = session_scope(base->session);
    clips->list.count = 0;
    clips->place = NOT_FOUND;
    clips->scope = &base->plain_scope;
    const bool is_off = choice->without_found && choice->added.count == 0;
    if (!is_off)
        follow_entity(base, document, clip);
    if (!is_off && base->scene)
        use_entity(base, document, clip, choice);
    add_chosen_clips(base, document, choice);
    if (clips->place == NOT_FOUND)
        clips->place = clips->list.count;
    return clips;
}

void scene_base_list_offers(SceneBase *base, Document *document, const char *clip, Strings *names)
{
    follow_entity(base, document, clip);
    if (!base->scene)
        return;
    Arena arena = {0};
    Strings named = {0};
    JSON_EACH (entry, json_get(base->scene->files.description, "animations")) {
        const char *id = json_string(&arena, entry);
        if (id)
            strings_add(&named, id);
    }
    seek_in_pack(base, document, &named);
    for (size_t i = 0; i < named.count; i++) {
        const Clip *found = find_clip(base, document, named.items[i]);
        if (found)
            strings_add_once(names, found->name);
    }
    strings_free(&named);
    arena_free(&arena);
}

const Documents *scene_base_open_documents(const SceneBase *base)
{
    return &base->session->workspace.documents;
}
