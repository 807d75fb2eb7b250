/* The rule about posers, which name each clip by its group (the name of its file) and a short name.
 * An add-on's posers may use groups that only the mod itself has, so a missing group is no fault.
 * But a group's file replaces any other of that name, so it must have all that is asked of it. */
#include "pack_check.h"

#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"
#include "keybone/pack/poser.h"

#include <string.h>

typedef struct {
    const char *path;
    bool was_read;
    bool is_broken; /* its own check reports that */
    Strings clips;
} Group;

typedef struct {
    PackCheck pack;
    ARRAY(Group) groups;
    NameIndex group_index;
} Survey;

static void add_group(Survey *survey, const char *path)
{
    const char *name = poser_group_of(&survey->pack.arena, path);
    const size_t earlier = names_put(&survey->group_index, name, survey->groups.count);
    /* Which of two files with one name the game reads last is not known, so neither is judged. */
    const bool is_second = earlier != NOT_FOUND;
    ARRAY_PUSH(survey->groups,
               (Group){.path = path, .was_read = is_second, .is_broken = is_second});
}

static void read_group(const PackCheck *pack, Group *group)
{
    Arena arena = {0};
    Buffer text = {0};
    Error ignored;
    const JsonNode *root = NULL;
    if (pack_read(pack, group->path, &text))
        root = json_parse(&arena, "", buffer_text(&text), text.length, CLIP_LEVEL, &ignored);
    const JsonNode *clips = animation_clips(root);
    group->was_read = true;
    group->is_broken = !json_is(clips, JSON_OBJECT);
    JSON_EACH (clip, clips)
        if (clip->name)
            strings_add(&group->clips, clip->name);
    buffer_free(&text);
    arena_free(&arena);
}

static bool recall_group(const PackCheck *pack, Group *group)
{
    const Strings *names = pack_remembered_clips(pack, group->path);
    for (size_t i = 0; names && i < names->count; i++)
        strings_add(&group->clips, names->items[i]);
    group->was_read = names != NULL;
    return group->was_read;
}

/* Returns NULL unless the group's clips are known. */
static const Group *find_group(Survey *survey, const char *name)
{
    const size_t index = names_get(&survey->group_index, name);
    if (index == NOT_FOUND)
        return NULL;
    Group *group = &survey->groups.items[index];
    if (!group->was_read && !recall_group(&survey->pack, group))
        read_group(&survey->pack, group);
    return group->is_broken ? NULL : group;
}

static void report_missing(Survey *survey, const PackFile *poser, const PoserClip *mention,
                           const Group *group)
{
    /* Whole names share a long start, which would make any two of them look alike. */
    const char *name = poser_clip_name(&survey->pack.arena, mention);
    const size_t prefix_length = strlen(name) - strlen(mention->name.text);
    Suggestion nearest = {.wanted = mention->name.text};
    for (size_t i = 0; i < group->clips.count; i++)
        if (strncmp(group->clips.items[i], name, prefix_length) == 0)
            suggestion_offer(&nearest, group->clips.items[i] + prefix_length);
    pack_report(&survey->pack, "undefined-clip", poser, mention->string,
                "%s has no clip '%s', so nothing plays%s", path_name(group->path), name,
                suggestion_text(&nearest).text);
}

/* Many poses may play one clip, so each name is reported once. */
static void look_at_mentions(Survey *survey, const PackFile *poser)
{
    Arena *arena = &survey->pack.arena;
    PoserClips mentions = {0};
    Strings reported = {0};
    poser_list_clips(arena, poser->root, &mentions);
    ARRAY_EACH (const PoserClip, mention, mentions) {
        const Group *group = find_group(survey, mention->group.text);
        const char *name = poser_clip_name(arena, mention);
        if (!group || strings_contain(&group->clips, name) || strings_contain(&reported, name))
            continue;
        strings_add(&reported, name);
        report_missing(survey, poser, mention, group);
    }
    strings_free(&reported);
    ARRAY_FREE(mentions);
}

static void look_at_poser(Survey *survey, const char *path)
{
    Arena arena = {0};
    Buffer text = {0};
    Error ignored;
    if (pack_read(&survey->pack, path, &text)) {
        PackFile poser = {.path = path, .text = buffer_text(&text)};
        poser.root = json_parse(&arena, path, poser.text, text.length, JSON_DEPTH_LIMIT, &ignored);
        look_at_mentions(survey, &poser);
    }
    buffer_free(&text);
    arena_free(&arena);
}

/* A relative path may start below the folder that poser_is_at looks for. */
static bool may_be_poser(const char *path)
{
    return poser_is_at(path) || text_starts_with(path, "posers/") || strstr(path, "/posers/");
}

void check_posers(PackIndex *index, const Strings *paths, const Documents *open, Findings *findings)
{
    Survey survey = {.pack = {.index = index, .open = open, .findings = findings}};
    for (size_t i = 0; i < paths->count; i++)
        if (text_ends_with(paths->items[i], ".animation.json"))
            add_group(&survey, paths->items[i]);
    for (size_t i = 0; i < paths->count; i++)
        if (may_be_poser(paths->items[i]))
            look_at_poser(&survey, paths->items[i]);

    ARRAY_EACH (Group, group, survey.groups)
        strings_free(&group->clips);
    ARRAY_FREE(survey.groups);
    names_free(&survey.group_index);
    arena_free(&survey.pack.arena);
}
