/* A project is the source of an animation file if one of its clips says so in its `path`, or has a
 * name that the export has too. A bare name such as "walk" is in every project, so it counts only
 * where the two files have the same stem. */
#include "keybone/pack/source_project.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/format/project.h"
#include "keybone/pack/pack.h"

#include <stdlib.h>
#include <string.h>

/* The root, its list of clips, a clip, and its members. */
enum { CLIP_MEMBER_LEVEL = 3 };
/* Projects hold their images, so of those with another stem than the file's only so many are read.
 */
enum { MOST_OTHER_PROJECTS = 16 };

/* What a project says about its exports. */
typedef struct {
    Strings clips;
    Strings files; /* their names, without folders */
} Exports;

/* The path may be one of Windows. */
static const char *last_name(const char *path)
{
    const char *backslash = strrchr(path, '\\');
    return path_name(backslash ? backslash + 1 : path);
}

static void read_exports(PackIndex *index, const char *path, void *table)
{
    Exports *exports = table;
    Buffer text = {0};
    Arena arena = {0};
    Error ignored;
    const JsonNode *root = NULL;
    if (pack_index_read(index, path, &text, &ignored))
        root =
            json_parse(&arena, path, buffer_text(&text), text.length, CLIP_MEMBER_LEVEL, &ignored);
    ListedClips clips = {0};
    if (format_of(root) == &PROJECT_FORMAT)
        PROJECT_FORMAT.list_clips(&arena, root, &clips);
    ARRAY_EACH (const ListedClip, clip, clips) {
        strings_add(&exports->clips, clip->name);
        const char *file = json_string(&arena, json_get(clip->node, "path"));
        if (file)
            strings_add(&exports->files, last_name(file));
    }
    ARRAY_FREE(clips);
    arena_free(&arena);
    buffer_free(&text);
}

static void release_exports(void *table)
{
    Exports *exports = table;
    strings_free(&exports->clips);
    strings_free(&exports->files);
}

static void add_projects(const Strings *files, Strings *projects)
{
    for (size_t i = 0; i < files->count; i++)
        if (project_is_named(files->items[i]))
            strings_add(projects, files->items[i]);
}

static void list_pack_projects(PackIndex *index, const char *pack, void *table)
{
    add_projects(pack_index_files(index, pack, ""), table);
}

/* A folder `animations` that no runtime claims is still likely to be a pack's, as it is after
 * `extract`. But what is above it may be anything, so that is not searched in depth. */
static void list_folder_projects(PackIndex *index, const char *folder, void *table)
{
    add_projects(pack_index_files_in(index, folder), table);
    if (!text_equal_folded(path_name(folder), "animations"))
        return;
    char *above = path_folder(folder);
    add_projects(pack_index_files_in(index, above), table);
    free(above);
}

static void release_projects(void *table)
{
    strings_free(table);
}

/* In Java Edition a namespace lies in `assets`, and a project may be anywhere beside that. */
static char *root_of_pack(const char *path)
{
    char *pack = pack_around(path);
    char *above = path_folder(pack);
    if (text_equal(path_name(above), "assets")) {
        free(pack);
        pack = path_folder(above);
    }
    free(above);
    return pack;
}

static const Strings *projects_near(PackIndex *index, const char *path)
{
    static const IndexTableKind of_pack = {sizeof(Strings), list_pack_projects, release_projects};
    static const IndexTableKind of_folder = {sizeof(Strings), list_folder_projects,
                                             release_projects};
    if (!pack_index_place(index, path).runtime.target)
        return pack_index_table(index, &of_folder, pack_index_folder_of(index, path));
    char *pack = root_of_pack(path);
    const Strings *projects = pack_index_table(index, &of_pack, pack);
    free(pack);
    return projects;
}

static bool is_source(PackIndex *index, const char *project, const char *path,
                      const ClipTable *clips, bool same_stem)
{
    static const IndexTableKind kind = {sizeof(Exports), read_exports, release_exports};
    const Exports *exports = pack_index_table(index, &kind, project);
    bool found = strings_contain(&exports->files, path_name(path));
    char *stem = path_stem(project);
    Buffer exported = {0};
    for (size_t i = 0; !found && i < exports->clips.count; i++) {
        const char *name = exports->clips.items[i];
        const bool is_telling = same_stem || clip_name_is_legal(name);
        buffer_truncate(&exported, 0);
        buffer_printf(&exported, "animation.%s.%s", stem, name);
        found = (is_telling && clip_table_find(clips, name) != NOT_FOUND) ||
                clip_table_find(clips, text_to_lower(exported.data)) != NOT_FOUND;
    }
    buffer_free(&exported);
    free(stem);
    return found;
}

static bool have_same_stem(const char *a, const char *b)
{
    char *first = path_stem(a);
    char *second = path_stem(b);
    const bool same = text_equal_folded(first, second);
    free(first);
    free(second);
    return same;
}

const char *pack_find_source_project(PackIndex *index, const char *path, const ClipTable *clips)
{
    const Strings *projects = projects_near(index, path);
    for (size_t i = 0; i < projects->count; i++) {
        const char *project = projects->items[i];
        if (have_same_stem(project, path) && is_source(index, project, path, clips, true))
            return project;
    }
    for (size_t i = 0; i < projects->count && i < MOST_OTHER_PROJECTS; i++)
        if (is_source(index, projects->items[i], path, clips, false))
            return projects->items[i];
    return NULL;
}
