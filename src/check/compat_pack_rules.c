/* Rules about which of a pack's clips are loaded, and which its compat files name. */
#include "pack_check.h"

#include "keybone/base/text.h"

#include <string.h>

static const char ANIMATIONS[] = "animations";
static const char COMPAT[] = "compat";
/* A folder's name may be this many letters off and still be meant as the namespace. */
enum { MOST_TYPOS = 2 };

typedef struct {
    const PackFile *file;
    const JsonNode *node;
    bool named;
} Definition;

typedef struct {
    PackCheck *pack;
    const PackFile *file; /* the compat file in hand */
    ARRAY(Definition) clips;
    NameIndex index;
} Survey;

/* Where the runtime reads one kind of file, from the pack's root. */
static const char *folder_for(PackCheck *pack, const char *kind)
{
    return arena_printf(&pack->arena, "assets/%s/%s/", pack->target->pack.own_namespace, kind);
}

static bool is_compat(const PackCheck *pack, const JsonNode *root)
{
    for (const char *const *name = pack->target->pack.compat_members; *name; name++)
        if (json_get(root, *name))
            return true;
    return json_get(json_get(root, "defaults"), "animations") != NULL;
}

/* Whether a folder in the path is the runtime's namespace, or a slip for it such as a dash for an
 * underscore. The file's own name says nothing. */
static bool is_under_namespace(PackCheck *pack, const char *path)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(path, '/')) {
        Suggestion nearest = {.wanted = arena_strndup(&pack->arena, path, (size_t)(slash - path))};
        suggestion_offer(&nearest, pack->target->pack.own_namespace);
        if (nearest.best && nearest.distance <= MOST_TYPOS)
            return true;
        path = slash + 1;
    }
    return false;
}

static bool has_namespace(PackCheck *pack)
{
    ARRAY_EACH (const PackFile, file, pack->files)
        if (is_under_namespace(pack, file->within))
            return true;
    return false;
}

/* Any Java mod or resource pack has a pack.mcmeta, and many rigs have a `head`. So a file in
 * another mod's namespace counts only if the pack has files for this runtime as well. */
static bool is_meant_for_target(PackCheck *pack, const PackFile *file, bool pack_has_namespace)
{
    if (is_under_namespace(pack, file->within))
        return true;
    const bool in_other_namespace =
        text_starts_with(file->within, "assets/") || text_starts_with(file->within, "data/");
    if (!file->has_clips)
        return !in_other_namespace;
    if (in_other_namespace && !pack_has_namespace)
        return false;
    const Target *by_content = pack_guess_target(file->text, strlen(file->text), NULL);
    const Target *by_place = pack_place_of(file->path).runtime.target;
    return by_content == pack->target && (!by_place || by_place == by_content);
}

static void look_at_folder(PackCheck *pack, const PackFile *file, bool pack_has_namespace)
{
    if (!file->has_clips && !is_compat(pack, file->root))
        return;
    const char *wanted = folder_for(pack, file->has_clips ? ANIMATIONS : COMPAT);
    if (!text_starts_with(file->within, wanted) &&
        is_meant_for_target(pack, file, pack_has_namespace))
        pack_report(pack, "wrong-folder", file, file->root,
                    "%s does not read this file; it belongs under %s", pack->target->title, wanted);
}

/* Of two packs' files at one path, only the upper pack's is read. */
static bool is_loaded(const PackCheck *pack, const PackFile *file, const char *folder)
{
    ARRAY_EACH (const PackFile, other, pack->files)
        if (file->in_base && !other->in_base && text_equal(file->within, other->within))
            return false;
    return text_starts_with(file->within, folder);
}

static void define(Survey *survey, const PackFile *file, const JsonNode *clip)
{
    const size_t index = names_get(&survey->index, clip->name);
    const Definition fresh = {file, clip, false};
    if (index >= survey->clips.count || !survey->clips.items) {
        names_put(&survey->index, clip->name, survey->clips.count);
        ARRAY_PUSH(survey->clips, fresh);
        return;
    }
    Definition *old = &survey->clips.items[index];
    const bool replaces = strcmp(file->within, old->file->within) >= 0;
    const Definition lost = replaces ? *old : fresh;
    *old = replaces ? fresh : *old;
    if (lost.file != old->file)
        pack_report(survey->pack, "shadowed-clip", lost.file, lost.node,
                    "'%s' never plays: %s is read later, and has a clip of that name", clip->name,
                    old->file->within);
}

static bool take(Survey *survey, const char *name)
{
    const size_t index = names_get(&survey->index, name);
    if (index != NOT_FOUND && survey->clips.items)
        survey->clips.items[index].named = true;
    return index != NOT_FOUND;
}

static bool take_for_side(Survey *survey, const char *name, const char *side)
{
    Arena *arena = &survey->pack->arena;
    const int base = (int)strlen(name) - (int)strlen("_alt");
    return take(survey, arena_printf(arena, "%s_%s", name, side)) ||
           (text_ends_with(name, "_alt") &&
            take(survey, arena_printf(arena, "%.*s_%s_alt", base, name, side)));
}

/* `certain`: the string is known to name a clip. `sided`: a hand may be playing it. */
static void look_up(Survey *survey, const JsonNode *node, bool certain, bool sided)
{
    const char *name = json_string(&survey->pack->arena, node);
    const bool plain = take(survey, name);
    const bool right = sided && take_for_side(survey, name, "right");
    const bool left = sided && take_for_side(survey, name, "left");
    if (plain || !certain || !*name || (right && left))
        return;
    if (right || left) {
        pack_report(
            survey->pack, "missing-twin", survey->file, node,
            "'%s' has a clip only for the %s arm, so the other plays nothing; mirror adds it", name,
            right ? "right" : "left");
        return;
    }
    Suggestion nearest = {.wanted = name};
    ARRAY_EACH (const Definition, clip, survey->clips)
        suggestion_offer(&nearest, clip->node->name);
    pack_report(survey->pack, "undefined-clip", survey->file, node,
                "no clip is named '%s', so nothing plays%s", name, suggestion_text(&nearest).text);
}

/* Not every action's slots are known, so any string may be a clip's name, and some must be. */
static void walk_compat(Survey *survey, const JsonNode *node, const char *owner, const char *above)
{
    static const char *const slots[] = {"clip",     "variants",  "one_handed", "left", "right",
                                        "left_add", "right_add", "up",         "down", NULL};
    static const char *const old_lists[] = {"default_animations", "customAnimation", NULL};
    if (node->kind == JSON_STRING) {
        const bool emote = text_equal(owner, "animation") && text_equal(above, "entries");
        look_up(survey, node,
                emote || text_is_one_of(owner, slots) ||
                    (node->name && text_equal(above, "animations")) ||
                    (text_equal(owner, "name") && text_is_one_of(above, old_lists)),
                !emote);
    }
    JSON_EACH (child, node)
        walk_compat(survey, child, child->name ? child->name : owner, child->name ? owner : above);
}

void look_at_compat_pack(PackCheck *pack)
{
    Survey survey = {.pack = pack};
    const bool pack_has_namespace = has_namespace(pack);
    ARRAY_EACH (const PackFile, file, pack->files) {
        look_at_folder(pack, file, pack_has_namespace);
        JSON_EACH (clip, is_loaded(pack, file, folder_for(pack, ANIMATIONS))
                             ? json_get(file->root, "animations")
                             : NULL)
            if (clip->name)
                define(&survey, file, clip);
    }
    ARRAY_EACH (const PackFile, file, pack->files) {
        if (is_loaded(pack, file, folder_for(pack, COMPAT))) {
            survey.file = file;
            walk_compat(&survey, file->root, "", "");
        }
    }
    /* A pack with no compat file replaces clips that another pack names. */
    ARRAY_EACH (const Definition, clip, survey.clips)
        if (survey.file && !clip->named)
            pack_report(pack, "unused-clip", clip->file, clip->node,
                        "no compat file names '%s', so it plays only if another pack does",
                        clip->node->name);
    names_free(&survey.index);
    ARRAY_FREE(survey.clips);
}
