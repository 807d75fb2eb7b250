/* The folders in which packs keep their files. A Bedrock pack has animations/, models/ and
 * textures/ side by side. A Java mod has one such set for each namespace, in assets/NAMESPACE/, and
 * may keep the first two a level or two deeper. The files in layouts/ read what a pack itself says
 * about its rigs. */
#include "layouts.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/target/pack_names.h"
#include "layouts/ties.h"

#include <stdlib.h>
#include <string.h>

static const char *const ANIMATION_FOLDERS[] = {"animations", "animation", NULL};
static const char *const MODEL_FOLDERS[] = {"models", "geo", "geo_models", NULL};
/* A namespace's models/ is left out, since it mostly holds Java Edition's own kind of model. */
static const char *const NAMESPACE_MODEL_FOLDERS[] = {"geo", "geo_models", LIBRARY_FOLDER "/models",
                                                      NULL};

/* All are tried on every pack, in order. */
static void (*const TIE_LAYOUTS[])(PackIndex *index, const Site *site, const char *path,
                                   Ties *ties) = {
    ties_of_model_manifest,
    ties_of_variations,
    ties_of_gun_displays,
};

static void list_ties(PackIndex *index, const Site *site, const char *path, Ties *ties)
{
    for (size_t i = 0; i < COUNT_OF(TIE_LAYOUTS); i++)
        TIE_LAYOUTS[i](index, site, path, ties);
}

void ties_of_clips(PackIndex *index, const char *file, Ties *ties)
{
    list_ties(index, layouts_site_of_clips(index, file), layouts_absolute(index, file), ties);
}

void ties_of_rig(PackIndex *index, const Rig *rig, const char *file, Ties *ties)
{
    const char *path = layouts_absolute(index, rig->path);
    Ties of_clips = {0};
    if (file)
        ties_of_clips(index, file, &of_clips);
    ARRAY_EACH (const Tie, tie, of_clips)
        if (text_equal(tie->rig, path))
            ARRAY_PUSH(*ties, *tie);
    ARRAY_FREE(of_clips);
    if (ties->count == 0)
        list_ties(index, layouts_site_of_rig(index, path), path, ties);
}

static const char *folder_above(Arena *arena, const char *path)
{
    char *above = path_folder(path);
    const char *kept = arena_strdup(arena, above);
    free(above);
    return kept;
}

/* The nearest folder at or above `folder` with one of the names, or NULL. */
static const char *enclosing_folder(Arena *arena, const char *folder, const char *const *names)
{
    while (!text_is_one_of(path_name(folder), names)) {
        const char *above = folder_above(arena, folder);
        if (text_equal(above, folder))
            return NULL;
        folder = above;
    }
    return folder;
}

char *pack_around(const char *path)
{
    Arena arena = {0};
    char *folder = path_absolute_folder(path);
    const char *animations = enclosing_folder(&arena, folder, ANIMATION_FOLDERS);
    char *pack = path_folder(animations ? animations : folder);
    free(folder);
    arena_free(&arena);
    return pack;
}

/* A pack with a manifest is whole, even if its owner keeps it in a folder called assets. */
static bool has_manifest(PackIndex *index, const char *pack)
{
    return pack_index_find(index, pack, "manifest.json") ||
           pack_index_find(index, pack, MODEL_MANIFEST);
}

/* The folder assets/NAMESPACE at or a little above the pack, or NULL. */
static const char *namespace_around(PackIndex *index, const char *pack)
{
    enum { DEEPEST_PACK = 2 }; /* as in NAMESPACE/bedrock/pokemon */
    if (has_manifest(index, pack))
        return pack;
    const char *folder = pack;
    for (size_t depth = 0; depth <= DEEPEST_PACK; depth++) {
        const char *above = folder_above(pack_index_arena(index), folder);
        if (text_equal(path_name(above), "assets"))
            return folder;
        folder = above;
    }
    return NULL;
}

/* For a namespace that was copied out of its assets/. */
static const char *root_without_assets(Arena *arena, const char *pack)
{
    static const char *const inner_folders[] = {LIBRARY_FOLDER, POSER_PACK_FOLDER, NULL};
    const char *above = folder_above(arena, pack);
    if (text_is_one_of(path_name(pack), inner_folders))
        return above;
    if (text_equal(path_name(above), POSER_PACK_FOLDER))
        return folder_above(arena, above);
    return pack;
}

static Site site_of(PackIndex *index, const char *folder, const char *const *top_names)
{
    Arena *arena = pack_index_arena(index);
    const char *top = enclosing_folder(arena, folder, top_names);
    Site site = {
        .folder = folder, .subfolder = "", .pack = folder_above(arena, top ? top : folder)};
    if (top && top != folder)
        site.subfolder = folder + strlen(top) + strlen("/");
    site.root = namespace_around(index, site.pack);
    if (!site.root)
        site.root = root_without_assets(arena, site.pack);
    return site;
}

static void fill_site_of_clips(PackIndex *index, const char *folder, void *site)
{
    *(Site *)site = site_of(index, folder, ANIMATION_FOLDERS);
}

static void fill_site_of_rig(PackIndex *index, const char *folder, void *site)
{
    *(Site *)site = site_of(index, folder, MODEL_FOLDERS);
}

const Site *layouts_site_of_clips(PackIndex *index, const char *animation_file)
{
    static const IndexTableKind kind = {sizeof(Site), fill_site_of_clips, NULL};
    return pack_index_table(index, &kind, pack_index_folder_of(index, animation_file));
}

const Site *layouts_site_of_rig(PackIndex *index, const char *rig_file)
{
    static const IndexTableKind kind = {sizeof(Site), fill_site_of_rig, NULL};
    return pack_index_table(index, &kind, pack_index_folder_of(index, rig_file));
}

static const char *joined(PackIndex *index, const char *folder, const char *name)
{
    char *path = path_join(folder, name);
    const char *kept = arena_strdup(pack_index_arena(index), path);
    free(path);
    return kept;
}

const char *layouts_absolute(PackIndex *index, const char *path)
{
    return joined(index, pack_index_folder_of(index, path), path_name(path));
}

static void add_folders_in(PackIndex *index, const char *folder, Strings *folders)
{
    const Strings *inner = pack_index_folders_in(index, folder);
    for (size_t i = 0; i < inner->count; i++)
        strings_add_once(folders, inner->items[i]);
}

/* The base is a Bedrock pack or a single namespace, or else a Java pack or its assets/. */
static void fill_base_roots(PackIndex *index, const char *base, void *table)
{
    Strings *roots = table;
    const char *folder = pack_index_folder_of(index, joined(index, base, "any"));
    const bool is_assets = text_equal(path_name(folder), "assets");
    strings_add(roots, folder);
    add_folders_in(index, is_assets ? folder : joined(index, folder, "assets"), roots);
}

static void release_strings(void *strings)
{
    strings_free(strings);
}

static Strings *faults_of(PackIndex *index, const char *pack)
{
    static const IndexTableKind kind = {sizeof(Strings), NULL, release_strings};
    return pack_index_table(index, &kind, pack);
}

const JsonNode *ties_read_file(PackIndex *index, const char *pack, const char *path)
{
    Error error;
    const JsonNode *root = pack_index_json(index, path, &error);
    if (!root)
        strings_add(faults_of(index, pack), error.message);
    return root;
}

void ties_note_fault(PackIndex *index, const char *file, Strings *notes)
{
    const Site *site = layouts_site_of_clips(index, file);
    const Strings *faults = faults_of(index, site->root);
    if (faults->count == 0)
        faults = faults_of(index, site->folder);
    if (faults->count > 0)
        strings_printf(notes, "a file that may name the rig cannot be read: %s", faults->items[0]);
}

static const Strings *base_roots(PackIndex *index)
{
    static const IndexTableKind kind = {sizeof(Strings), fill_base_roots, release_strings};
    static const Strings none = {0};
    const char *base = pack_index_base(index);
    return base ? pack_index_table(index, &kind, base) : &none;
}

bool layouts_is_in_base(PackIndex *index, const Site *site)
{
    return strings_contain(base_roots(index), site->root);
}

/* A gun pack has no assets/, and marks each of its namespaces with a pack.json. */
static void add_sibling_namespaces(PackIndex *index, const char *root, Strings *roots)
{
    const char *above = folder_above(pack_index_arena(index), root);
    const bool is_in_assets = text_equal(path_name(above), "assets") && !has_manifest(index, root);
    if (is_in_assets || pack_index_find(index, root, "pack.json"))
        add_folders_in(index, above, roots);
}

static void fill_namespaces(PackIndex *index, const char *root, void *roots)
{
    const Strings *base = base_roots(index);
    strings_add(roots, root);
    add_sibling_namespaces(index, root, roots);
    for (size_t i = 0; i < base->count; i++)
        strings_add_once(roots, base->items[i]);
}

const Strings *layouts_namespaces(PackIndex *index, const char *root)
{
    static const IndexTableKind kind = {sizeof(Strings), fill_namespaces, release_strings};
    return pack_index_table(index, &kind, root);
}

static bool id_has_namespace(const char *id, const char *name)
{
    return text_starts_with(id, name) && id[strlen(name)] == ':';
}

const char *layouts_find_resource(PackIndex *index, const char *root, const char *id,
                                  const char *folder, const char *ending)
{
    if (!id)
        return NULL;
    Buffer relative = {0};
    buffer_printf(&relative, "%s%s%s", folder, id_without_namespace(id), ending);
    const Strings *roots = layouts_namespaces(index, root);
    const char *found = NULL;
    for (size_t i = 0; !found && i < roots->count; i++)
        if (id_has_namespace(id, path_name(roots->items[i])))
            found = pack_index_find(index, roots->items[i], relative.data);
    /* The id may have no namespace, or the folder may have been given another name. */
    if (!found)
        found = pack_index_find(index, root, relative.data);
    buffer_free(&relative);
    return found ? layouts_absolute(index, found) : NULL;
}

static void add_folder(SearchFolders *folders, SearchFolder folder)
{
    ARRAY_EACH (const SearchFolder, known, *folders)
        if (known->shallow == folder.shallow && text_equal(known->folder, folder.folder))
            return;
    ARRAY_PUSH(*folders, folder);
}

/* Those that are missing or empty are left out. */
static void add_subfolders(PackIndex *index, const char *parent, const char *const *names,
                           SearchFolders *folders)
{
    for (const char *const *name = names; *name; name++)
        if (pack_index_files(index, parent, *name)->count > 0)
            add_folder(folders, (SearchFolder){.folder = joined(index, parent, *name)});
}

void layouts_rig_folders(PackIndex *index, const Site *site, SearchFolders *folders)
{
    add_folder(folders, (SearchFolder){.folder = site->folder, .shallow = true});
    add_subfolders(index, site->folder, MODEL_FOLDERS, folders);
    add_subfolders(index, site->pack, MODEL_FOLDERS, folders);
    add_subfolders(index, site->root, NAMESPACE_MODEL_FOLDERS, folders);
    const Strings *base = base_roots(index);
    for (size_t i = 0; i < base->count; i++)
        add_subfolders(index, base->items[i], i == 0 ? MODEL_FOLDERS : NAMESPACE_MODEL_FOLDERS,
                       folders);
}

void layouts_far_rig_folders(PackIndex *index, const Site *site, SearchFolders *folders)
{
    static const char *const poser_folders[] = {POSER_PACK_FOLDER, NULL};
    const Strings *roots = layouts_namespaces(index, site->root);
    for (size_t i = 0; i < roots->count; i++) {
        add_subfolders(index, roots->items[i], NAMESPACE_MODEL_FOLDERS, folders);
        add_subfolders(index, roots->items[i], MODEL_FOLDERS, folders);
        add_subfolders(index, roots->items[i], poser_folders, folders);
    }
}

void layouts_texture_folders(PackIndex *index, const Site *site, SearchFolders *folders)
{
    static const char *const names[] = {"textures", NULL};
    add_subfolders(index, site->pack, names, folders);
    add_subfolders(index, site->root, names, folders);
    add_folder(folders, (SearchFolder){.folder = site->folder, .shallow = true});
    add_subfolders(index, site->folder, names, folders);
    const Strings *roots = layouts_namespaces(index, site->root);
    for (size_t i = 0; i < roots->count; i++)
        add_subfolders(index, roots->items[i], names, folders);
}

/* Any .json may be a rig in a folder of models, but other folders are full of other JSON. */
static void fill_rig_files(PackIndex *index, SearchFolder where, Strings *paths)
{
    const Strings *files = search_folder_files(index, where);
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i];
        if (where.shallow ? text_ends_with(path, ".geo.json") : path_is_json(path))
            strings_add(paths, path);
    }
}

static void fill_rigs_below(PackIndex *index, const char *folder, void *paths)
{
    fill_rig_files(index, (SearchFolder){.folder = folder}, paths);
}

static void fill_rigs_beside(PackIndex *index, const char *folder, void *paths)
{
    fill_rig_files(index, (SearchFolder){.folder = folder, .shallow = true}, paths);
}

const Strings *layouts_rig_files(PackIndex *index, SearchFolder where)
{
    static const IndexTableKind below = {sizeof(Strings), fill_rigs_below, release_strings};
    static const IndexTableKind beside = {sizeof(Strings), fill_rigs_beside, release_strings};
    return pack_index_table(index, where.shallow ? &beside : &below, where.folder);
}

const Strings *layouts_list_relatives(PackIndex *index, const char *rig_file)
{
    const char *folder = pack_index_folder_of(index, rig_file);
    const char *models = enclosing_folder(pack_index_arena(index), folder, MODEL_FOLDERS);
    return layouts_rig_files(
        index, (SearchFolder){.folder = models ? models : folder, .shallow = !models});
}
