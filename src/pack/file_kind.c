/* Decides whether a JSON file is an animation file, and names the other kinds that packs have. */
#include "keybone/pack/file_kind.h"

#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"
#include "keybone/pack/pack.h"
#include "keybone/pack/poser.h"
#include "keybone/target/pack_names.h"

#include <string.h>

/* An animation file's root, `animations`, a clip, and then the clip's members. */
enum { CLIP_MEMBER_LEVEL = 3 };

static const char POSER[] = "a poser, which says what clips each pose plays";

static const char *describe_compat_file(const JsonNode *root)
{
    for (size_t i = 0; i < target_count(); i++) {
        const TargetPack *pack = &target_at(i)->pack;
        for (const char *const *name = pack->compat_members; name && *name; name++)
            if (json_get(root, *name))
                return pack->compat_description;
    }
    return NULL;
}

static const char *describe_mod_file(const JsonNode *root)
{
    if (json_get(root, "poses"))
        return POSER;
    if (json_get(root, "variations"))
        return "a resolver, which names a creature's rigs, textures and posers";
    if (json_get(root, "model") && json_get(root, "texture"))
        return "a display file, which names a rig and its texture";
    return NULL;
}

const char *pack_describe_other_file(const JsonNode *root)
{
    static const struct {
        const char *member_prefix;
        const char *description;
    } kinds[] = {
        {"minecraft:geometry", "a rig (geometry) file; give it with --rig"},
        {"geometry.", "a rig (geometry) file; give it with --rig"},
        {"animation_controllers", "an animation controller file"},
        {"render_controllers", "a render controller file"},
        {"minecraft:client_entity", "a client entity file"},
        {"minecraft:attachable", "an attachable file"},
        {"minecraft:entity", "a behaviour pack's entity file"},
        {"outliner", "a Blockbench project (.bbmodel)"},
        {"emote", "an Emotecraft emote"},
        {"keybone_graph", "a blend graph; 'keybone simulate' and the editor play it"},
        {"modules", "a pack's manifest"},
    };
    const char *compat = describe_compat_file(root);
    if (compat)
        return compat;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        JSON_EACH (member, root)
            if (member->name && text_starts_with(member->name, kinds[i].member_prefix))
                return kinds[i].description;
    return describe_mod_file(root);
}

static bool path_says_animations(const char *path)
{
    return text_ends_with(path, ".animation.json") || target_of_namespace(path, "animations/");
}

static bool is_clip_member(const char *name)
{
    for (size_t i = 0; i < target_count(); i++)
        if (text_is_one_of(name, target_at(i)->clip_members))
            return true;
    return false;
}

/* A mod's settings may use a clip's words too, as in {"loop": true, "speed": 2}. So an entry needs
 * bones, or else most of its members must be a clip's. */
static bool is_clip(const JsonNode *entry)
{
    if (entry->kind != JSON_OBJECT)
        return false;
    if (!entry->first || json_is(animation_bones(entry), JSON_OBJECT))
        return true;
    size_t known = 0;
    JSON_EACH (member, entry)
        if (is_clip_member(member->name))
            known++;
    return known * 2 > entry->count;
}

static bool holds_a_clip(const JsonNode *clips)
{
    if (!json_is(clips, JSON_OBJECT))
        return false;
    JSON_EACH (entry, clips)
        if (is_clip(entry))
            return true;
    return false;
}

/* A table such as {"walk": "animation.cow.walk"} refers to clips that are elsewhere. */
static bool holds_only_names(const JsonNode *clips)
{
    JSON_EACH (entry, clips)
        if (entry->kind != JSON_STRING)
            return false;
    return json_first(clips) != NULL;
}

/* For a file whose `animations` has no clip. The format's versions are strings, such as "1.8.0". */
static bool is_empty_or_damaged(const JsonNode *root, const JsonNode *clips)
{
    if (holds_only_names(clips))
        return false;
    if (json_is(json_get(root, "format_version"), JSON_STRING))
        return true;
    return root->count == 1 && !json_first(clips);
}

const char *file_kind_if_other(const char *path, const JsonNode *root)
{
    const JsonNode *clips = animation_clips(root);
    if (clips && path_says_animations(path))
        return NULL;
    if (holds_a_clip(clips))
        return NULL;
    if (text_equal(path_name(path), MODEL_MANIFEST))
        return "a model's list of its rigs, textures and animation files";
    const char *known = pack_describe_other_file(root);
    if (known)
        return known;
    if (poser_is_at(path))
        return POSER;
    if (clips && !is_empty_or_damaged(root, clips))
        return "some other file, whose 'animations' holds no clip";
    return NULL;
}

/* Entities, controllers and compat files have a member of the same name as the one that holds
 * clips, but inside a second brace. */
static bool opens_with(const char *text, const char *member)
{
    enum { OPENING_BYTES = 400 };
    if (!member || member - text >= OPENING_BYTES)
        return false;
    const char *first_brace = strchr(text, '{');
    if (!first_brace)
        return true;
    const char *second_brace = strchr(first_brace + 1, '{');
    return !second_brace || second_brace > member;
}

/* Whether the member's text starts like "animations": {"walk": "... */
static bool first_entry_is_a_name(const char *member)
{
    const char *brace = strchr(member, '{');
    const char *colon = brace ? strstr(brace, "\":") : NULL;
    if (!colon)
        return false;
    const char *value = colon + strlen("\":");
    return value[strspn(value, " \t\r\n")] == '"';
}

/* For a text that does not parse. */
static bool was_meant_as_animations(const char *path, const char *text, const char *member)
{
    if (path_says_animations(path))
        return true;
    return opens_with(text, member) && !first_entry_is_a_name(member) && !poser_is_at(path);
}

/* Most of a pack is decided without parsing: its bulk never mentions animations, and its animation
 * files are named for what they are. */
bool pack_looks_like_animations(const char *path, const char *text, size_t length)
{
    const char *member = animation_find_clips_name(text);
    const bool path_says_so = path_says_animations(path);
    if (!member && !path_says_so)
        return false;
    if (path_says_so && opens_with(text, member))
        return true;

    Arena arena = {0};
    Error ignored;
    const JsonNode *root = json_parse(&arena, path, text, length, CLIP_MEMBER_LEVEL, &ignored);
    bool looks_so = false;
    if (!root)
        looks_so = was_meant_as_animations(path, text, member);
    else if (!file_kind_if_other(path, root))
        looks_so = path_says_so || animation_clips(root);
    arena_free(&arena);
    return looks_so;
}
