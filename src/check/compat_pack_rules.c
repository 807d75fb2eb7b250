/* Rules about a pack whose "compat" files say which clip each action plays. The runtime reads clips
 * and compat files from one folder each, and all clips share one set of names. So the rules gather
 * the clips that load, look up every name in the compat files, and report what is left over. */
#include "pack_check.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

static const char ANIMATIONS_FOLDER[] = "animations";
static const char COMPAT_FOLDER[] = "compat";
/* A folder's name may be this many letters off and still be meant as the namespace. */
enum { MOST_TYPOS = 2 };

typedef struct {
    const PackFile *file;
    const JsonNode *node;
    bool used; /* a compat file names it */
} Definition;

typedef struct {
    PackCheck *pack;
    const PackFile *compat_file; /* the one being read, or NULL before the first */
    ARRAY(Definition) clips;     /* of two with one name, only the one that plays */
    NameIndex index;
} Survey;

/* Returns where the runtime reads one kind of file, as a path from the pack's root. */
static const char *runtime_folder(PackCheck *pack, const char *kind)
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
 * underscore. The file's own name does not count. */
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

static bool is_in_a_namespace(const PackFile *file)
{
    return text_starts_with(file->within, "assets/") || text_starts_with(file->within, "data/");
}

/* No rule looks at these, and in a large mod they are thousands. */
void compat_pack_drop_foreign_files(PackCheck *pack)
{
    if (has_namespace(pack))
        return;
    size_t kept = 0;
    ARRAY_EACH (const PackFile, file, pack->files)
        if (!is_in_a_namespace(file))
            pack->files.items[kept++] = *file;
    pack->files.count = kept;
}

/* Any Java mod or resource pack has a pack.mcmeta, and many rigs have a `head`. So a file in
 * another mod's namespace counts only if the pack has files for this runtime as well. */
static bool is_meant_for_target(PackCheck *pack, const PackFile *file, bool pack_has_namespace)
{
    if (is_under_namespace(pack, file->within))
        return true;
    const bool in_other_namespace = is_in_a_namespace(file);
    if (!file->has_clips)
        return !in_other_namespace;
    if (in_other_namespace && !pack_has_namespace)
        return false;
    const Target *by_content = pack_guess_target(file->text, strlen(file->text), NULL);
    const Target *by_place = pack_index_place(pack->index, file->path).runtime.target;
    return by_content == pack->target && (!by_place || by_place == by_content);
}

static void look_at_folder(PackCheck *pack, const PackFile *file, bool pack_has_namespace)
{
    if (!file->has_clips && !is_compat(pack, file->root))
        return;
    const char *wanted = runtime_folder(pack, file->has_clips ? ANIMATIONS_FOLDER : COMPAT_FOLDER);
    if (text_starts_with(file->within, wanted))
        return;
    if (is_meant_for_target(pack, file, pack_has_namespace))
        pack_report(pack, "wrong-folder", file, file->root,
                    "%s does not read this file; it belongs under %s", pack->target->title, wanted);
}

/* Of two packs' files at one path, only the upper pack's is read. */
static bool is_overridden(const PackCheck *pack, const PackFile *file)
{
    if (!file->in_base)
        return false;
    ARRAY_EACH (const PackFile, other, pack->files)
        if (!other->in_base && text_equal(file->within, other->within))
            return true;
    return false;
}

static bool is_loaded_from(const PackCheck *pack, const PackFile *file, const char *folder)
{
    return text_starts_with(file->within, folder) && !is_overridden(pack, file);
}

static Definition *find_clip(const Survey *survey, const char *name)
{
    const size_t index = names_get(&survey->index, name);
    return index == NOT_FOUND ? NULL : &survey->clips.items[index];
}

/* Of two clips with one name, the one whose file's path sorts later plays. */
static void define_clip(Survey *survey, const PackFile *file, const JsonNode *node)
{
    const Definition added = {.file = file, .node = node};
    Definition *playing = find_clip(survey, node->name);
    if (!playing) {
        names_put(&survey->index, node->name, survey->clips.count);
        ARRAY_PUSH(survey->clips, added);
        return;
    }
    Definition shadowed = added;
    if (strcmp(file->within, playing->file->within) >= 0) {
        shadowed = *playing;
        *playing = added;
    }
    /* Within one file it is a duplicate member, which has a rule of its own. */
    if (shadowed.file != playing->file)
        pack_report(survey->pack, "shadowed-clip", shadowed.file, shadowed.node,
                    "'%s' never plays: %s is read later, and has a clip of that name", node->name,
                    playing->file->within);
}

static void define_clips(Survey *survey, const PackFile *file)
{
    JSON_EACH (clip, animation_clips(file->root))
        if (clip->name)
            define_clip(survey, file, clip);
}

/* Marks the clip as used. Returns false if there is none of that name. */
static bool use_clip(Survey *survey, const char *name)
{
    Definition *clip = find_clip(survey, name);
    if (!clip)
        return false;
    clip->used = true;
    return true;
}

/* The same for one arm's clip. For the left arm, hit_alt means hit_alt_left or else hit_left_alt.
 */
static bool use_sided_clip(Survey *survey, const char *name, const char *side)
{
    Arena *arena = &survey->pack->arena;
    if (use_clip(survey, arena_printf(arena, "%s_%s", name, side)))
        return true;
    if (!text_ends_with(name, "_alt"))
        return false;
    const int stem = (int)(strlen(name) - strlen("_alt"));
    return use_clip(survey, arena_printf(arena, "%.*s_%s_alt", stem, name, side));
}

static void report_undefined(Survey *survey, const JsonNode *node, const char *name)
{
    Suggestion nearest = {.wanted = name};
    ARRAY_EACH (const Definition, clip, survey->clips)
        suggestion_offer(&nearest, clip->node->name);
    pack_report(survey->pack, "undefined-clip", survey->compat_file, node,
                "no clip is named '%s', so nothing plays%s", name, suggestion_text(&nearest).text);
}

/* What a string in a compat file is known to be. Not every action's slots are known, so any string
 * may be the name of a clip, but only in a known slot is it a fault to name none. */
typedef enum {
    SLOT_UNKNOWN,
    SLOT_ACTION, /* a hand plays it, so there may be a clip for each arm in its place */
    SLOT_EMOTE
} Slot;

/* `member` and `outer` name the two nearest members around the string, whatever lists lie between.
 * For "bow" in "entries": [{"animation": "bow"}] they are "animation" and "entries". */
static Slot slot_of(const JsonNode *string, const char *member, const char *outer)
{
    static const char *const slots[] = {"clip",     "variants",  "one_handed", "left", "right",
                                        "left_add", "right_add", "up",         "down", NULL};
    static const char *const old_lists[] = {"default_animations", "customAnimation", NULL};
    if (text_equal(member, "animation") && text_equal(outer, "entries"))
        return SLOT_EMOTE;
    const bool is_whole_action = string->name && text_equal(outer, "animations");
    const bool is_in_old_list = text_equal(member, "name") && text_is_one_of(outer, old_lists);
    if (is_whole_action || is_in_old_list || text_is_one_of(member, slots))
        return SLOT_ACTION;
    return SLOT_UNKNOWN;
}

static void look_up(Survey *survey, const JsonNode *string, Slot slot)
{
    const char *name = json_string(&survey->pack->arena, string);
    const bool has_plain = use_clip(survey, name);
    bool has_right = false;
    bool has_left = false;
    if (slot != SLOT_EMOTE) {
        has_right = use_sided_clip(survey, name, "right");
        has_left = use_sided_clip(survey, name, "left");
    }
    const bool always_plays = has_plain || (has_right && has_left);
    if (always_plays || slot == SLOT_UNKNOWN || *name == '\0')
        return;
    if (has_right || has_left)
        pack_report(
            survey->pack, "missing-twin", survey->compat_file, string,
            "'%s' has a clip only for the %s arm, so the other plays nothing; mirror adds it", name,
            has_right ? "right" : "left");
    else
        report_undefined(survey, string, name);
}

static void walk_compat(Survey *survey, const JsonNode *node, const char *member, const char *outer)
{
    if (node->kind == JSON_STRING)
        look_up(survey, node, slot_of(node, member, outer));
    JSON_EACH (child, node) {
        if (child->name)
            walk_compat(survey, child, child->name, member);
        else
            walk_compat(survey, child, member, outer);
    }
}

static void report_unused(const Survey *survey)
{
    ARRAY_EACH (const Definition, clip, survey->clips)
        if (!clip->used)
            pack_report(survey->pack, "unused-clip", clip->file, clip->node,
                        "no compat file names '%s', so it plays only if another pack does",
                        clip->node->name);
}

void look_at_compat_pack(PackCheck *pack)
{
    Survey survey = {.pack = pack};
    const bool pack_has_namespace = has_namespace(pack);
    const char *animations_folder = runtime_folder(pack, ANIMATIONS_FOLDER);
    const char *compat_folder = runtime_folder(pack, COMPAT_FOLDER);
    ARRAY_EACH (const PackFile, file, pack->files) {
        look_at_folder(pack, file, pack_has_namespace);
        if (is_loaded_from(pack, file, animations_folder))
            define_clips(&survey, file);
    }
    ARRAY_EACH (const PackFile, file, pack->files) {
        if (is_loaded_from(pack, file, compat_folder)) {
            survey.compat_file = file;
            walk_compat(&survey, file->root, "", "");
        }
    }
    /* A pack with no compat file is there to replace clips that another pack names. */
    if (survey.compat_file)
        report_unused(&survey);
    names_free(&survey.index);
    ARRAY_FREE(survey.clips);
}
