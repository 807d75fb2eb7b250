/* Finds the project files above a file, and combines their entries: the farthest file first, and
 * each from top to bottom, so that the nearer file and the later entry win.
 *
 * Every folder that has been asked about is remembered, with or without a project file. A walk of a
 * pack therefore costs one look at the disk for each folder, and none for each file. */
#include "project_parts.h"

#include "keybone/base/names.h"
#include "keybone/base/path_glob.h"
#include "keybone/base/text.h"

#include <stdlib.h>

typedef struct Folder {
    const char *path; /* absolute, without links */
    struct Folder *above;
    Project *project; /* its own, or NULL */
} Folder;

static struct {
    Arena arena;
    ARRAY(Folder *) folders;
    NameIndex by_path; /* by the absolute path, and by each other spelling that was asked about */
    /* One that has been read again stays here, since settings may still point into it. */
    ARRAY(Project *) projects;
    RuleCheck *is_rule;
} known;

void project_check_rules_with(RuleCheck *is_rule)
{
    known.is_rule = is_rule;
}

/* `text` is NULL to read the disk. */
static void load_project(Folder *folder, const Buffer *text)
{
    folder->project = project_read(folder->path, text, known.is_rule);
    ARRAY_PUSH(known.projects, folder->project);
}

static void look_for_project(Folder *folder)
{
    char *path = path_join(folder->path, PROJECT_FILE_NAME);
    folder->project = NULL;
    if (file_is_regular(path))
        load_project(folder, NULL);
    free(path);
}

/* Returns the index of an absolute folder in `known.folders`. */
static size_t find_or_add_folder(const char *path)
{
    const size_t index = names_get(&known.by_path, path);
    if (index != NOT_FOUND)
        return index;
    Folder *folder = arena_alloc(&known.arena, 1, sizeof *folder);
    folder->path = arena_strdup(&known.arena, path);
    char *above = path_folder(path);
    if (!text_equal(above, path)) {
        const size_t above_index = find_or_add_folder(above);
        folder->above = known.folders.items[above_index];
    }
    free(above);
    look_for_project(folder);
    names_put(&known.by_path, folder->path, known.folders.count);
    ARRAY_PUSH(known.folders, folder);
    return known.folders.count - 1;
}

static Folder *folder_of(const char *file)
{
    char *spelled = path_folder(file);
    size_t index = names_get(&known.by_path, spelled);
    if (index == NOT_FOUND) {
        /* Resolving a path costs a call for each of its parts, so the folder above is built on. */
        char *absolute = path_is_plain_subfolder(spelled)
                             ? path_join(folder_of(spelled)->path, path_name(spelled))
                             : path_absolute_folder(file);
        index = find_or_add_folder(absolute);
        names_put(&known.by_path, arena_strdup(&known.arena, spelled), index);
        free(absolute);
    }
    free(spelled);
    return known.folders.items[index];
}

/* What the entries that match one file come to. */
typedef struct {
    unsigned wanted; /* EntryMember bits; an entry with none of them is not even matched */
    ProjectSettings settings;
    bool excluded;
} Outcome;

static void apply_entry(const ProjectEntry *entry, Outcome *outcome)
{
    ProjectSettings *settings = &outcome->settings;
    if (entry->members & STATES_TARGET)
        settings->target = entry->target;
    if (entry->members & STATES_RIG)
        settings->rig = entry->rig;
    /* An earlier entry's geometry was one of another rig, so a new rig ends it too. */
    if (entry->members & (STATES_RIG | STATES_GEOMETRY))
        settings->geometry = entry->geometry;
    if (entry->members & STATES_TEXTURE)
        settings->texture = entry->texture;
    if (entry->members & STATES_IGNORE)
        settings->ignored_rules = &entry->ignored_rules;
    if (entry->members & STATES_ASYMMETRIC)
        settings->asymmetric = &entry->asymmetric;
    if (entry->members & STATES_EXCLUDE)
        outcome->excluded = entry->excluded;
}

/* `file` is absolute, and lies below the folder. */
static bool apply_projects(const Folder *folder, const char *file, Outcome *outcome, Error *error)
{
    if (folder->above && !apply_projects(folder->above, file, outcome, error))
        return false;
    const Project *project = folder->project;
    if (!project)
        return true;
    if (project->fault.kind != ERROR_NONE) {
        *error = project->fault;
        return false;
    }
    const char *relative = path_below(file, folder->path);
    ARRAY_EACH (const ProjectEntry, entry, project->entries)
        if ((entry->members & outcome->wanted) && project_entry_matches(entry, relative))
            apply_entry(entry, outcome);
    return true;
}

static bool work_out(const char *path, Outcome *outcome, Error *error)
{
    if (text_equal(path, "-"))
        return true;
    const Folder *folder = folder_of(path);
    if (known.projects.count == 0)
        return true;
    char *file = path_join(folder->path, path_name(path));
    const bool done = apply_projects(folder, file, outcome, error);
    free(file);
    return done;
}

bool project_settings_for(const char *path, ProjectSettings *settings, Error *error)
{
    Outcome outcome = {.wanted = ~(unsigned)STATES_EXCLUDE};
    const bool done = work_out(path, &outcome, error);
    *settings = outcome.settings;
    return done;
}

bool project_settings_ignore(const ProjectSettings *settings, const char *rule)
{
    return settings->ignored_rules && strings_contain(settings->ignored_rules, rule);
}

bool project_ignores(const char *path, const char *rule)
{
    Outcome outcome = {.wanted = STATES_IGNORE};
    Error ignored;
    return work_out(path, &outcome, &ignored) && project_settings_ignore(&outcome.settings, rule);
}

bool project_drop_excluded(Strings *paths, Error *error)
{
    bool all_read = true;
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++) {
        Outcome outcome = {.wanted = STATES_EXCLUDE};
        const bool was_read = work_out(paths->items[i], &outcome, error);
        all_read = all_read && was_read;
        if (was_read && outcome.excluded)
            free(paths->items[i]);
        else
            paths->items[kept++] = paths->items[i];
    }
    paths->count = kept;
    return all_read;
}

void project_locate(Stated stated, Error *error)
{
    const Project *project = stated.project;
    error_locate(error, project->path, project->text.data, project->text.length, stated.offset);
}

void project_take_warnings(Strings *notes)
{
    for (size_t i = 0; i < known.projects.count; i++) {
        Strings *warnings = &known.projects.items[i]->warnings;
        for (size_t j = 0; j < warnings->count; j++)
            strings_add_once(notes, warnings->items[j]);
        strings_free(warnings);
    }
}

/* Another program may have written, made or removed the file since it was looked for. */
static void refresh(Folder *folder)
{
    const Project *project = folder->project;
    if (!project || !file_stamp_equal(project->stamp, file_stamp(project->path)))
        look_for_project(folder);
}

const Project *project_nearest(const char *file)
{
    for (Folder *folder = folder_of(file); folder; folder = folder->above) {
        refresh(folder);
        if (folder->project)
            return folder->project;
    }
    return NULL;
}

void project_adopt(const ProjectDraft *draft)
{
    Folder *folder = folder_of(draft->path);
    load_project(folder, &draft->text);
    /* They were given when the file was first read. */
    strings_free(&folder->project->warnings);
}

void project_forget_all(void)
{
    for (size_t i = 0; i < known.projects.count; i++)
        project_free(known.projects.items[i]);
    ARRAY_FREE(known.projects);
    ARRAY_FREE(known.folders);
    names_free(&known.by_path);
    arena_free(&known.arena);
}
