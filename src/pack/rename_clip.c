/* Renames a clip in one file: where it is defined, and where an entity, a compat file or a poser
 * names it. */
#include "rename_parts.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"
#include "keybone/pack/file_kind.h"
#include "keybone/pack/poser.h"

#include <string.h>

/* A clip of a compat file may have a version for each arm. For "wave_alt" the runtime looks up
 * wave_alt_right and wave_alt_left, and also wave_right_alt and wave_left_alt. */
typedef struct {
    const char *side;
    bool before_alt;
} SidedForm;

static const SidedForm SIDED_FORMS[] = {
    {"right", false}, {"left", false}, {"right", true}, {"left", true}};

static const char *sided_name(Renamer *renamer, const char *name, SidedForm form)
{
    if (!form.before_alt || !text_ends_with(name, "_alt"))
        return arena_printf(renamer->arena, "%s_%s", name, form.side);
    const int stem_length = (int)(strlen(name) - strlen("_alt"));
    return arena_printf(renamer->arena, "%.*s_%s_alt", stem_length, name, form.side);
}

/* The form in which `name` is one arm's version of `plain`, or NULL. */
static const SidedForm *find_sided_form(Renamer *renamer, const char *name, const char *plain)
{
    for (size_t i = 0; i < COUNT_OF(SIDED_FORMS); i++)
        if (text_equal(name, sided_name(renamer, plain, SIDED_FORMS[i])))
            return &SIDED_FORMS[i];
    return NULL;
}

/* NULL if the clip keeps its name. */
static const char *new_clip_name(Renamer *renamer, const char *name)
{
    const PackRename *rename = renamer->rename;
    if (text_equal(name, rename->from))
        return arena_strdup(renamer->arena, rename->to);
    if (!renamer->owner)
        return NULL;
    const SidedForm *form = find_sided_form(renamer, name, rename->from);
    return form ? sided_name(renamer, rename->to, *form) : NULL;
}

static bool has_the_new_name(Renamer *renamer, const char *name)
{
    const char *to = renamer->rename->to;
    return text_equal(name, to) || (renamer->owner && find_sided_form(renamer, name, to));
}

/* NULL for a file of another kind, such as a poser, which has a member of the same name. */
static const JsonNode *clips_of(const Renamer *renamer)
{
    if (!renamer->root || file_kind_if_other(renamer->path, renamer->root))
        return NULL;
    const JsonNode *clips = animation_clips(renamer->root);
    return json_is(clips, JSON_OBJECT) ? clips : NULL;
}

/* The name by which a poser reaches a clip of that group: "swim" for animation.newt.swim and
 * "newt". NULL if it cannot. */
static const char *short_name(Arena *arena, const char *clip, const char *group)
{
    const char *prefix = arena_printf(arena, "animation.%s.", group);
    if (!text_starts_with(clip, prefix) || !clip[strlen(prefix)])
        return NULL;
    return clip + strlen(prefix);
}

void rename_survey_clip(const Renamer *renamer, ClipSurvey *survey)
{
    const char *from = renamer->rename->from;
    if (!json_get(clips_of(renamer), from))
        return;
    const char *group = poser_group_of(renamer->arena, renamer->path);
    if (!renamer->is_chosen)
        survey->keeps_name = true;
    else if (short_name(renamer->arena, from, group))
        strings_add_once(&survey->groups, group);
}

/* A poser that does name the clip refuses the rename. This is for the one that may be written. */
static void warn_if_out_of_reach(Renamer *renamer)
{
    if (!renamer->target || !renamer->target->needs.names_hold_file_name)
        return;
    const char *group = poser_group_of(renamer->arena, renamer->path);
    if (!short_name(renamer->arena, renamer->rename->to, group))
        strings_printf(renamer->warnings, "%s plays a clip of %s only if its name starts with '%s'",
                       renamer->target->title, renamer->path,
                       arena_printf(renamer->arena, "animation.%s.", group));
}

const char *rename_refuse_clip_name(const char *from, const char *to)
{
    if (!clip_name_is_legal(from) || clip_name_is_legal(to))
        return NULL;
    return FORMAT_TITLE " takes only names like animation.mob.walk, of letters, digits, _ and .";
}

static void rename_definition(Renamer *renamer, const JsonNode *clip)
{
    const char *to = renamer->is_chosen ? new_clip_name(renamer, clip->name) : NULL;
    /* In a pack of separate files, another creature may have a clip of the same name. */
    const bool shares_names =
        renamer->is_chosen || target_layout(renamer->target) != PACK_OF_SEPARATE_FILES;
    if (to) {
        renamer_replace_name(renamer, clip, to);
        renamer->definitions++;
        warn_if_out_of_reach(renamer);
        const char *refusal = renamer->owner ? NULL : rename_refuse_clip_name(clip->name, to);
        if (refusal)
            renamer->clash = refusal;
    } else if (shares_names && has_the_new_name(renamer, clip->name)) {
        renamer->clash = arena_printf(renamer->arena, "it already has a clip '%s'", clip->name);
    }
}

/* Any string of a compat file may name a clip, except in a few members. */
static void rename_in_compat(Renamer *renamer, const JsonNode *node, const char *text)
{
    static const char *const no_clips[] = {"id", "display_name", "face", "type", "behavior", NULL};
    if (node->name && text_is_one_of(node->name, no_clips))
        return;
    if (text_equal(text, renamer->rename->from))
        renamer_replace_value(renamer, node, renamer->rename->to);
    if (find_sided_form(renamer, renamer->rename->from, text))
        renamer->clash = arena_printf(
            renamer->arena, "it reaches the clip as '%s'; rename that, and both arms follow", text);
}

/* An entity gives its clips short names: {"description": {"animations": {"walk": CLIP}}}. */
static bool is_clip_of_entity(const JsonNode *node)
{
    return node->name && node_is_within(node, 1, "animations") &&
           node_is_within(node, 2, "description");
}

static void rename_in_strings(Renamer *renamer, const JsonNode *node, bool in_compat_file)
{
    const char *text = json_string(renamer->arena, node);
    if (text) {
        /* The game finds an entity's clips in any letter case. */
        if (in_compat_file)
            rename_in_compat(renamer, node, text);
        else if (is_clip_of_entity(node) && text_equal_folded(text, renamer->rename->from))
            renamer_replace_value(renamer, node, renamer->rename->to);
    }
    JSON_EACH (child, node)
        rename_in_strings(renamer, child, in_compat_file);
}

/* Molang has no escapes in its strings, and the older form has no quotes at all. */
static bool poser_can_spell(const char *name)
{
    for (; *name; name++)
        if ((unsigned char)*name <= ' ' || strchr("'\"\\(),", *name))
            return false;
    return true;
}

static void rename_poser_clip(Renamer *renamer, const PoserClip *clip)
{
    const char *group = clip->group.text;
    if (!strings_contain(&renamer->survey->groups, group) ||
        !text_equal(poser_clip_name(renamer->arena, clip), renamer->rename->from))
        return;
    const char *name = short_name(renamer->arena, renamer->rename->to, group);
    if (name && poser_can_spell(name))
        renamer_replace(renamer, clip->name.start, clip->name.end, name);
    else
        renamer->clash = arena_printf(
            renamer->arena,
            "it plays the clip as ('%s', '%s'), and could not reach '%s'; the new name must be "
            "animation.%s.NAME, without spaces, quotes, commas or brackets",
            group, clip->name.text, renamer->rename->to, group);
}

/* A poser's functions may also be called from other Molang, such as a clip's timeline. */
static void rename_poser_clips(Renamer *renamer)
{
    if (renamer->survey->groups.count == 0)
        return;
    PoserClips clips = {0};
    poser_list_clips(renamer->arena, renamer->root, &clips);
    ARRAY_EACH (const PoserClip, clip, clips)
        rename_poser_clip(renamer, clip);
    ARRAY_FREE(clips);
}

void rename_clip_in_file(Renamer *renamer)
{
    const bool in_compat_file = target_of_namespace(renamer->path, "compat/") != NULL;
    const JsonNode *clips = in_compat_file ? NULL : clips_of(renamer);
    JSON_EACH (clip, clips)
        rename_definition(renamer, clip);
    /* Another creature's mention follows too, unless it still has a clip to mean. */
    if (!renamer->is_chosen && renamer->survey->keeps_name)
        return;
    if (!clips)
        rename_in_strings(renamer, renamer->root, in_compat_file);
    if (!in_compat_file)
        rename_poser_clips(renamer);
}
