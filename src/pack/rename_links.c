/* Finds the links between a pack's files. Each file offers some keys, such as "rig geometry.newt",
 * and wants others. A link joins each file that wants a key to each that offers it. */
#include "rename_links.h"

#include "asset_name.h"
#include "entities.h"
#include "keybone/base/file.h"
#include "keybone/base/names.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"
#include "keybone/pack/file_kind.h"
#include "keybone/pack/pack.h"
#include "keybone/pack/poser.h"
#include "keybone/pack/project.h"
#include "layouts.h"
#include "layouts/species.h"
#include "rename_parts.h"

#include <string.h>

typedef struct {
    const char *key;
    size_t file;
    size_t earlier; /* of an offer: the one before it with the same key, or NOT_FOUND */
} FileKey;

typedef struct {
    PackIndex *index;
    PackLinks *links;
    ARRAY(FileKey) offers, wants;
    NameIndex latest_offer;

    /* The file that is being read. */
    size_t file;
    const char *path;
    Arena scratch;
} Linker;

static void offer(Linker *linker, const char *kind, const char *name)
{
    const char *key = arena_printf(&linker->links->arena, "%s %s", kind, name);
    const size_t earlier = names_put(&linker->latest_offer, key, linker->offers.count);
    ARRAY_PUSH(linker->offers, (FileKey){key, linker->file, earlier});
}

/* `name` may be NULL. */
static void want(Linker *linker, const char *kind, const char *name)
{
    if (!name)
        return;
    const char *key = arena_printf(&linker->links->arena, "%s %s", kind, name);
    ARRAY_PUSH(linker->wants, (FileKey){.key = key, .file = linker->file});
}

/* A rig that was only guessed from its bones may be another creature's. Where entities say which
 * rig plays a clip, the links go through them instead, since one file's clips may have several. */
static void want_own_rig(Linker *linker, const JsonNode *root)
{
    ProjectSettings settings;
    Error ignored;
    if (project_settings_for(linker->path, &settings, &ignored) && settings.rig.value) {
        want(linker, "file", layouts_absolute(linker->index, settings.rig.value));
        return;
    }
    const Target *target = file_target(linker->index, linker->path);
    Strings bones = {0};
    pack_list_bones(root, &bones);
    Rig *rig = pack_find_rig(&(RigRequest){.path = linker->path,
                                           .target = target ? target : target_reference(),
                                           .bones = &bones,
                                           .index = linker->index,
                                           .detail = RIG_BONES});
    const bool has_entities = target_layout(target) == PACK_OF_ENTITIES;
    if (rig && rig->path && rig->certainty != RIG_GUESSED &&
        (!has_entities || rig->certainty == RIG_SAME_NAME))
        want(linker, "file", layouts_absolute(linker->index, rig->path));
    rig_free(rig);
    strings_free(&bones);
}

static void offer_members(Linker *linker, const char *kind, const JsonNode *object)
{
    JSON_EACH (member, object)
        if (member->name)
            offer(linker, kind, member->name);
}

static bool read_animations(Linker *linker, const JsonNode *root)
{
    if (!animation_clips(root) || file_kind_if_other(linker->path, root))
        return false;
    offer_members(linker, "played", animation_clips(root));
    offer(linker, "group", poser_group_of(&linker->scratch, linker->path));
    want_own_rig(linker, root);
    return true;
}

/* An older rig is a member named "geometry.child:geometry.parent", and has the parent's bones. */
static bool read_rig(Linker *linker, const JsonNode *root)
{
    const size_t offers_before = linker->offers.count;
    JSON_EACH (geometry, json_get(root, "minecraft:geometry")) {
        const JsonNode *id = json_get(json_get(geometry, "description"), "identifier");
        offer(linker, "rig", json_is(id, JSON_STRING) ? json_string(&linker->scratch, id) : "");
    }
    JSON_EACH (member, root) {
        if (!member->name || !text_starts_with(member->name, "geometry."))
            continue;
        const size_t length = strcspn(member->name, ":");
        offer(linker, "rig", arena_strndup(&linker->scratch, member->name, length));
        if (member->name[length])
            want(linker, "rig", member->name + length + 1);
    }
    if (linker->offers.count == offers_before)
        return false;
    offer(linker, "model", poser_group_of(&linker->scratch, linker->path));
    return true;
}

static bool read_controllers(Linker *linker, const JsonNode *root)
{
    const JsonNode *of_clips = json_get(root, "animation_controllers");
    const JsonNode *of_rendering = json_get(root, "render_controllers");
    offer_members(linker, "played", of_clips);
    offer_members(linker, "rendering", of_rendering);
    return of_clips || of_rendering;
}

static void read_poser(Linker *linker, const JsonNode *root)
{
    PoserClips clips = {0};
    offer(linker, "poser", poser_group_of(&linker->scratch, linker->path));
    poser_list_clips(&linker->scratch, root, &clips);
    ARRAY_EACH (const PoserClip, clip, clips)
        want(linker, "group", clip->group.text);
    ARRAY_FREE(clips);
}

/* Returns its species, or NULL. */
static const char *read_resolver(Linker *linker, const JsonNode *root)
{
    static const char *const parts[] = {"poser", "model"};
    JSON_EACH (variation, json_get(root, "variations")) {
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            const char *id = json_string(&linker->scratch, json_get(variation, parts[i]));
            want(linker, parts[i], id ? id_without_namespace(id) : NULL);
        }
    }
    return species_id_of(&linker->links->arena, root);
}

/* Returns its identifier, or NULL. */
static const char *read_entity(Linker *linker, const JsonNode *description)
{
    Arena *scratch = &linker->scratch;
    JSON_EACH (clip, json_get(description, "animations"))
        want(linker, "played", json_string(scratch, clip));
    JSON_EACH (entry, json_get(description, "animation_controllers"))
        want(linker, "played", json_string(scratch, json_first(entry)));
    JSON_EACH (geometry, json_get(description, "geometry"))
        want(linker, "rig", json_string(scratch, geometry));
    /* Each is a name, or {NAME: CONDITION}. */
    JSON_EACH (entry, json_get(description, "render_controllers"))
        want(linker, "rendering", entry->first ? entry->first->name : json_string(scratch, entry));
    return json_string(&linker->links->arena, json_get(description, "identifier"));
}

static void read_role(Linker *linker, const JsonNode *root, LinkedFile *file)
{
    if (entity_description(root)) {
        file->role = ROLE_ENTITY;
        file->id = read_entity(linker, entity_description(root));
    } else if (json_get(root, "variations")) {
        file->role = ROLE_RESOLVER;
        file->id = read_resolver(linker, root);
    } else if (read_animations(linker, root)) {
        file->role = ROLE_ANIMATIONS;
    } else if (file_is_poser(file->absolute, root)) {
        file->role = ROLE_POSER;
        read_poser(linker, root);
    } else if (read_rig(linker, root)) {
        file->role = ROLE_RIG;
    } else if (read_controllers(linker, root)) {
        file->role = ROLE_CONTROLLERS;
    }
}

static void read_file(Linker *linker, LinkedFile *file)
{
    Buffer text = {0};
    Error ignored;
    const JsonNode *root = NULL;
    if (file_read(linker->path, &text, &ignored))
        root = json_parse(&linker->scratch, linker->path, buffer_text(&text), text.length,
                          JSON_DEPTH_LIMIT, &ignored);
    file->absolute = layouts_absolute(linker->index, linker->path);
    offer(linker, "file", file->absolute);
    if (root)
        read_role(linker, root, file);
    file->name =
        creature_name_of(&linker->links->arena, file->id ? file->id : path_name(linker->path));
    arena_free(&linker->scratch);
    buffer_free(&text);
}

static void link_want(Linker *linker, const FileKey *wanted)
{
    PackLinks *links = linker->links;
    size_t at = names_get(&linker->latest_offer, wanted->key);
    for (; at != NOT_FOUND; at = linker->offers.items[at].earlier) {
        const FileLink link = {wanted->file, linker->offers.items[at].file};
        if (link.user != link.used)
            ARRAY_PUSH(links->links, link);
    }
}

PackLinks pack_links_read(PackIndex *index, const Strings *paths)
{
    PackLinks links = {.count = paths->count};
    Linker linker = {.index = index, .links = &links, .latest_offer.folded = true};
    links.files = arena_alloc(&links.arena, paths->count, sizeof *links.files);
    for (linker.file = 0; linker.file < paths->count; linker.file++) {
        linker.path = paths->items[linker.file];
        read_file(&linker, &links.files[linker.file]);
    }
    ARRAY_EACH (const FileKey, wanted, linker.wants)
        link_want(&linker, wanted);
    ARRAY_FREE(linker.offers);
    ARRAY_FREE(linker.wants);
    names_free(&linker.latest_offer);
    return links;
}

void pack_links_free(PackLinks *links)
{
    ARRAY_FREE(links->links);
    arena_free(&links->arena);
}
