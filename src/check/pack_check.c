/* Reads all of a pack's JSON files, and hands them to the rules for that layout of pack. */
#include "pack_check.h"

#include "checker.h"
#include "keybone/base/file.h"
#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "keybone/target/pack_names.h"

#include <string.h>

/* Fills in the rest of a file from its path. Returns false if it cannot be read, or is not JSON. */
static bool parse_file(PackCheck *pack, PackFile *file)
{
    Arena *arena = &pack->arena;
    Buffer text = {0};
    Error ignored;
    if (pack_read(pack, file->path, &text)) {
        file->text = arena_strndup(arena, buffer_text(&text), text.length);
        file->has_clips = pack_looks_like_animations(file->path, file->text, text.length);
        const size_t levels = file->has_clips ? CLIP_LEVEL : JSON_DEPTH_LIMIT;
        file->root = json_parse(arena, file->path, file->text, text.length, levels, &ignored);
    }
    buffer_free(&text);
    return file->root != NULL;
}

/* The rules about entities need only the names of an animation file's clips. */
static bool recall_file(const PackCheck *pack, PackFile *file)
{
    if (pack->target->pack.layout == PACK_OF_ENTITIES)
        file->clip_names = pack_remembered_clips(pack, file->path);
    file->has_clips = file->clip_names != NULL;
    return file->has_clips;
}

/* A broken file is left out in silence. If it is an animation file, its own check reports it. */
static void read_files(PackCheck *pack)
{
    size_t kept = 0;
    ARRAY_EACH (PackFile, file, pack->files)
        if (recall_file(pack, file) || parse_file(pack, file))
            pack->files.items[kept++] = *file;
    pack->files.count = kept;
}

static void add_file(PackCheck *pack, const char *folder, const char *path, bool in_base)
{
    PackFile file = {.path = arena_strdup(&pack->arena, path), .in_base = in_base};
    file.within = file.path + strlen(folder);
    file.within += strspn(file.within, "/");
    /* Models are large, and name no clips. */
    if (!text_starts_with(file.within, "models/") && !text_ends_with(path, ".geo.json"))
        ARRAY_PUSH(pack->files, file);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_files(PackCheck *pack, const char *folder, bool in_base)
{
    Strings paths = {0};
    pack_index_list_json(pack->index, folder, &paths);
    Error reported_elsewhere;
    project_drop_excluded(&paths, &reported_elsewhere);
    array_sort(paths.items, paths.count, sizeof *paths.items, compare_paths);
    for (size_t i = 0; i < paths.count; i++)
        add_file(pack, folder, paths.items[i], in_base);
    strings_free(&paths);
}

void check_pack(PackIndex *index, const char *folder, const Documents *open, Findings *findings)
{
    const Target *target = target_of_pack(folder);
    if (target_layout(target) == PACK_OF_SEPARATE_FILES)
        return;
    const char *base = pack_index_base(index);
    PackCheck pack = {.index = index,
                      .target = target,
                      .has_base = base != NULL,
                      .open = open,
                      .findings = findings};
    if (base)
        add_files(&pack, base, true);
    add_files(&pack, folder, false);
    const bool has_compat_files = target->pack.layout == PACK_OF_COMPAT_FILES;
    if (has_compat_files)
        compat_pack_drop_foreign_files(&pack);
    read_files(&pack);
    if (has_compat_files)
        look_at_compat_pack(&pack);
    else
        look_at_entity_pack(&pack);
    ARRAY_FREE(pack.files);
    arena_free(&pack.arena);
}

static void check_posers_below(PackIndex *index, const char *folder, const Documents *open,
                               Findings *findings)
{
    Strings paths = {0};
    Error reported_elsewhere;
    pack_index_list_json(index, folder, &paths);
    project_drop_excluded(&paths, &reported_elsewhere);
    check_posers(index, &paths, open, findings);
    strings_free(&paths);
}

/* Returns whether the folder is the root of a pack. */
static bool check_if_root(const char *folder, const Document *document, Findings *findings)
{
    PackIndex *index = resolver_index(document->resolver);
    if (target_layout(target_of_pack(folder)) != PACK_OF_SEPARATE_FILES) {
        check_pack(index, folder, document->companions, findings);
        return true;
    }
    if (!text_equal(path_name(folder), POSER_PACK_FOLDER))
        return false;
    check_posers_below(index, folder, document->companions, findings);
    return true;
}

void check_pack_around(const Document *document, Findings *findings)
{
    if (!document->place)
        return;
    char *folder = path_absolute_folder(document->file.path);
    while (!check_if_root(folder, document, findings)) {
        char *slash = strrchr(folder, '/');
        if (!slash || slash == folder)
            break;
        *slash = '\0';
    }
    mem_free(folder);
}

static const Rule ROWS[] = {
    {"undefined-clip", FAULT_UNDEFINED_CLIP, SCOPE_PACK, NULL, 0,
     "A compat file, entity, controller or poser names a clip that no file defines, so nothing "
     "plays",
     NULL},
    {"missing-twin", FAULT_IN_COMPAT_PACK, SCOPE_PACK, NULL, 0,
     "An action has a clip for one arm only, and {all|does|do} not mirror it", NULL},
    {"unused-clip", FAULT_IN_COMPAT_PACK, SCOPE_PACK, NULL, 0, "No compat file names the clip",
     NULL},
    {"shadowed-clip", FAULT_IN_COMPAT_PACK, SCOPE_PACK, NULL, 0,
     "A file whose path sorts later has a clip of the same name, which replaces this one", NULL},
    {"wrong-folder", FAULT_IN_COMPAT_PACK, SCOPE_PACK, NULL, 0,
     "The file is outside the folder that {all|reads|read} such files from", NULL},
};

const RuleGroup PACK_RULES = {ROWS, COUNT_OF(ROWS)};
