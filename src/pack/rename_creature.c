/* Finds one creature's files. It starts from those that the user named, and follows the links
 * between files for as long as they do not lead to another creature. So the cow's entity brings the
 * cow's rig, but not the clips that all four-legged mobs share. */
#include "asset_name.h"
#include "rename_links.h"
#include "rename_parts.h"

#include "keybone/base/file.h"
#include "keybone/base/path_glob.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    PackLinks pack;
    Ownership *ownerships;
} Search;

static bool is_own(const Search *search, size_t file)
{
    return search->ownerships[file] == OWNER_CREATURE;
}

/* A mod may give each creature a folder, such as 0042_newt, whose files have any names. */
static bool is_in_folder_of(Arena *arena, const LinkedFile *file, const char *name)
{
    char *folder = path_folder(file->absolute);
    const bool is_in = text_equal(creature_name_of(arena, path_name(folder)), name);
    free(folder);
    return is_in;
}

static bool is_named(Arena *arena, const LinkedFile *file, const char *wanted)
{
    if (strchr(wanted, ':'))
        return file->id && text_equal_folded(file->id, wanted);
    const char *name = creature_name_of(arena, wanted);
    return text_equal(file->name, name) || is_in_folder_of(arena, file, name);
}

static bool take_by_name(Search *search, const char *name, Error *error)
{
    Suggestion suggestion = {.wanted = name};
    bool found = false;
    for (size_t i = 0; i < search->pack.count; i++) {
        const LinkedFile *file = &search->pack.files[i];
        if (file->role == ROLE_NONE)
            continue;
        suggestion_offer(&suggestion, file->name);
        if (is_named(&search->pack.arena, file, name)) {
            search->ownerships[i] = OWNER_CREATURE;
            found = true;
        }
    }
    if (found)
        return true;
    return BAD_INPUT(error, "'%s' is neither a file nor a creature of the pack%s", name,
                     suggestion_text(&suggestion).text);
}

/* `path` is a file or a folder. */
static bool take_by_path(Search *search, const char *path, Error *error)
{
    char *folder = path_absolute_folder(path);
    char *joined = path_join(folder, path_name(path));
    char *absolute = path_tidy(joined);
    bool found = false;
    for (size_t i = 0; i < search->pack.count; i++) {
        const char *file = search->pack.files[i].absolute;
        if (text_equal(file, absolute) || path_below(file, absolute)) {
            search->ownerships[i] = OWNER_CREATURE;
            found = true;
        }
    }
    free(absolute);
    free(joined);
    free(folder);
    return found || BAD_INPUT(error, "%s is not among the pack's JSON files", path);
}

/* A path may be from the working folder or from the pack. A bare word is a name, even if a folder
 * here has it. */
static bool take_named(Search *search, const char *pack, const char *only, Error *error)
{
    char *in_pack = path_join(pack, only);
    const bool may_be_path = strpbrk(only, "./") != NULL;
    bool taken = false;
    if (may_be_path && file_exists(only))
        taken = take_by_path(search, only, error);
    else if (may_be_path && file_exists(in_pack))
        taken = take_by_path(search, in_pack, error);
    else
        taken = take_by_name(search, only, error);
    free(in_pack);
    return taken;
}

static bool have_one_name(const Search *search, FileLink link)
{
    return text_equal(search->pack.files[link.user].name, search->pack.files[link.used].name);
}

/* Whether the used file of a link from one of the creature's is the creature's too. */
static bool brings_used(const Search *search, FileLink link)
{
    if (have_one_name(search, link))
        return true;
    ARRAY_EACH (const FileLink, other, search->pack.links) {
        /* Only another creature keeps a rig out. An animation file follows its rig in, and a rig
         * that inherits from it gets a warning. */
        const FileRole role = search->pack.files[other->user].role;
        const bool is_creature = role != ROLE_ANIMATIONS && role != ROLE_RIG;
        if (other->used == link.used && is_creature && !is_own(search, other->user))
            return false;
    }
    return true;
}

/* Whether the user of one of the creature's files is the creature's too. It is not if it also has
 * another file of that kind, as a poser that borrows one clip has. */
static bool brings_user(const Search *search, FileLink link)
{
    const LinkedFile *files = search->pack.files;
    if (have_one_name(search, link))
        return true;
    /* A rig that inherits from the creature's is another's, and so is a second entity. */
    if (files[link.user].role == ROLE_RIG)
        return false;
    if (files[link.user].role == ROLE_ENTITY) {
        for (size_t i = 0; i < search->pack.count; i++)
            if (files[i].role == ROLE_ENTITY && is_own(search, i))
                return false;
    }
    ARRAY_EACH (const FileLink, other, search->pack.links)
        if (other->user == link.user && files[other->used].role == files[link.used].role &&
            !is_own(search, other->used))
            return false;
    return true;
}

/* One species may have several resolvers, and one entity a file for each version of the game. */
static void take(Search *search, size_t index)
{
    const LinkedFile *files = search->pack.files;
    search->ownerships[index] = OWNER_CREATURE;
    for (size_t i = 0; files[index].id && i < search->pack.count; i++)
        if (files[i].id && text_equal_folded(files[i].id, files[index].id))
            search->ownerships[i] = OWNER_CREATURE;
}

/* Returns whether a file was taken. With `by_name_only`, it follows only the surest links. */
static bool follow_links(Search *search, bool by_name_only)
{
    bool grew = false;
    ARRAY_EACH (const FileLink, link, search->pack.links) {
        const bool has_user = is_own(search, link->user);
        if (has_user == is_own(search, link->used) ||
            (by_name_only && !have_one_name(search, *link)))
            continue;
        if (has_user ? brings_used(search, *link) : brings_user(search, *link)) {
            take(search, has_user ? link->used : link->user);
            grew = true;
        }
    }
    return grew;
}

/* Only a mod's code may know that newt_baby.geo.json plays the newt's clips. */
static void mark_namesakes(Search *search, size_t own)
{
    const char *prefix = arena_printf(&search->pack.arena, "%s_", search->pack.files[own].name);
    for (size_t i = 0; i < search->pack.count; i++)
        if (search->ownerships[i] == OWNER_OTHER && search->pack.files[i].role != ROLE_NONE &&
            text_starts_with(search->pack.files[i].name, prefix))
            search->ownerships[i] = OWNER_RELATED;
}

static void mark_neighbours(Search *search)
{
    ARRAY_EACH (const FileLink, link, search->pack.links)
        if (is_own(search, link->user) && !is_own(search, link->used))
            search->ownerships[link->used] = OWNER_SHARED;
    ARRAY_EACH (const FileLink, link, search->pack.links)
        if (is_own(search, link->used) && search->ownerships[link->user] == OWNER_OTHER)
            search->ownerships[link->user] = OWNER_RELATED;
    /* An entity has no bones of its own, so it is the files that it uses that may have the name. */
    ARRAY_EACH (const FileLink, link, search->pack.links)
        if (search->ownerships[link->user] == OWNER_RELATED &&
            search->ownerships[link->used] == OWNER_OTHER)
            search->ownerships[link->used] = OWNER_RELATED;
    for (size_t i = 0; i < search->pack.count; i++)
        if (is_own(search, i))
            mark_namesakes(search, i);
}

bool creature_find_files(PackIndex *index, const char *pack, const Strings *paths,
                         const Strings *only, Ownership *ownerships, Error *error)
{
    Search search = {.pack = pack_links_read(index, paths)};
    search.ownerships = ownerships;
    bool found = true;
    for (size_t i = 0; found && i < only->count; i++)
        found = take_named(&search, pack, only->items[i], error);
    for (size_t i = 0; i < paths->count; i++)
        if (ownerships[i] == OWNER_CREATURE)
            take(&search, i);
    for (bool grew = found; grew;)
        grew = follow_links(&search, true) || follow_links(&search, false);
    mark_neighbours(&search);
    pack_links_free(&search.pack);
    return found;
}
