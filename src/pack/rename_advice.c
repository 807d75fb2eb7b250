/* Says what a rename within one animation file leaves with the old name. */
#include "rename_parts.h"

#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "keybone/pack/poser.h"
#include "keybone/target/pack_names.h"

#include <string.h>

enum { MOST_POSERS_NAMED = 3 };

/* The namespace that holds the file's posers, if it lies where there may be some; else NULL. */
static const char *find_namespace(PackIndex *index, Arena *arena, const char *path)
{
    static const char marker[] = "/" POSER_PACK_FOLDER "/";
    const char *folder = pack_index_folder_of(index, path);
    const char *last = NULL;
    for (const char *at = strstr(folder, marker); at; at = strstr(at + 1, marker))
        last = at;
    return last ? arena_strndup(arena, folder, (size_t)(last - folder)) : NULL;
}

/* `clip` is NULL for any of the group. */
static bool names_clip(Arena *arena, const JsonNode *root, const char *group, const char *clip)
{
    PoserClips clips = {0};
    bool named = false;
    poser_list_clips(arena, root, &clips);
    ARRAY_EACH (const PoserClip, mention, clips)
        if (text_equal(mention->group.text, group) &&
            (!clip || text_equal(poser_clip_name(arena, mention), clip)))
            named = true;
    ARRAY_FREE(clips);
    return named;
}

static bool names_bone(Arena *arena, const char *path, const JsonNode *root,
                       const PackRename *rename)
{
    Strings unwanted = {0};
    Renamer trial = {.rename = rename,
                     .warnings = &unwanted,
                     .arena = arena,
                     .path = path,
                     .text = root->start,
                     .root = root};
    rename_bone_in_poser(&trial);
    const bool named = trial.splices.list.count > 0;
    splices_free(&trial.splices);
    strings_free(&unwanted);
    return named;
}

static bool poser_uses_old_name(PackIndex *index, const char *path, const char *group,
                                const PackRename *rename)
{
    const JsonNode *root = pack_index_json(index, path, NULL);
    Arena arena = {0};
    bool uses = false;
    if (rename->kind == RENAME_CLIP)
        uses = names_clip(&arena, root, group, rename->from);
    else if (names_clip(&arena, root, group, NULL))
        uses = names_bone(&arena, path, root, rename);
    arena_free(&arena);
    return uses;
}

static void list_posers(PackIndex *index, const char *path, const PackRename *rename,
                        Strings *posers)
{
    Arena arena = {0};
    const char *pack = find_namespace(index, &arena, path);
    const Strings *files = pack ? pack_index_json_files(index, pack, POSER_PACK_FOLDER) : NULL;
    const char *group = poser_group_of(&arena, path);
    for (size_t i = 0; files && i < files->count; i++)
        if (poser_is_at(files->items[i]) &&
            poser_uses_old_name(index, files->items[i], group, rename))
            strings_add(posers, path_name(files->items[i]));
    arena_free(&arena);
}

void pack_warn_of_old_name(PackIndex *index, const char *path, const Target *target,
                           const PackRename *rename, Strings *warnings)
{
    Strings posers = {0};
    Buffer list = {0};
    list_posers(index, path, rename, &posers);
    strings_join(&posers, MOST_POSERS_NAMED, &list);
    if (posers.count > 0)
        strings_printf(warnings,
                       "the old name is still in the poser%s %s; 'keybone rename' follows it",
                       text_plural(posers.count), buffer_text(&list));
    if (code_names_clips(target))
        warn_of_code(rename, warnings);
    buffer_free(&list);
    strings_free(&posers);
}
