/* States a file's rig, texture or target in a project file, with the smallest change to its text.
 */
#include "project_parts.h"

#include "keybone/base/path_glob.h"
#include "keybone/base/text.h"
#include "keybone/json/json_edit.h"
#include "keybone/rig/rig.h"
#include "keybone/target/pack_names.h"

#include <stdlib.h>
#include <string.h>

static bool holds_one_of(const char *folder, const char *const *names)
{
    bool found = false;
    for (; !found && *names; names++) {
        char *path = path_join(folder, *names);
        found = file_exists(path);
        free(path);
    }
    return found;
}

/* The nearest folder above the file that holds one of the names, or NULL. The search stops short of
 * the home folder, which many keep in git and which is no project. */
static char *find_marked_folder(const char *file, const char *const *names)
{
    const char *home = getenv("HOME");
    char *folder = path_absolute_folder(file);
    while (!text_equal(folder, "/") && !(home && file_is_same(folder, home))) {
        if (holds_one_of(folder, names))
            return folder;
        char *above = path_folder(folder);
        free(folder);
        folder = above;
    }
    free(folder);
    return NULL;
}

/* A repository's root is best, since a file there is not shipped in the mod or the pack. */
static char *find_root(const char *file)
{
    static const char *const repository[] = {".git", ".hg", ".jj", NULL};
    static const char *const build[] = {"build.gradle", "build.gradle.kts", "pom.xml", NULL};
    static const char *const pack[] = {"pack.mcmeta", "manifest.json", MODEL_MANIFEST, NULL};
    static const char *const *const marks[] = {repository, build, pack};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        char *root = find_marked_folder(file, marks[i]);
        if (root)
            return root;
    }
    /* A mod's resources need no pack.mcmeta. */
    char *folder = path_absolute_folder(file);
    char *assets = strstr(folder, "/assets/");
    if (assets && assets > folder)
        *assets = '\0';
    return folder;
}

/* The path of a file from an absolute folder. */
static const char *spell_path(Arena *arena, const char *path, const char *folder)
{
    char *own_folder = path_absolute_folder(path);
    char *absolute = path_join(own_folder, path_name(path));
    char *relative = path_relative(absolute, folder);
    const char *spelled = arena_strdup(arena, relative);
    free(relative);
    free(absolute);
    free(own_folder);
    return spelled;
}

typedef struct {
    const char *name, *value;
} Member;

/* The entry that is wanted, as it is spelled in one project file. */
typedef struct {
    Arena arena;
    const char *file;    /* relative to the project's folder */
    const char *pattern; /* that matches only that file */
    ARRAY(Member) members;
    unsigned states; /* EntryMember bits */
} Wanted;

static void want(Wanted *wanted, unsigned states, const char *name, const char *value)
{
    ARRAY_PUSH(wanted->members, (Member){name, value});
    wanted->states |= states;
}

static Wanted spell_choices(const char *file, const ProjectChoices *choices, const char *folder)
{
    Wanted wanted = {0};
    Arena *arena = &wanted.arena;
    Buffer pattern = {0};
    wanted.file = spell_path(arena, file, folder);
    path_add_as_pattern(&pattern, wanted.file);
    wanted.pattern = buffer_move_to_arena(&pattern, arena);
    if (choices->target)
        want(&wanted, STATES_TARGET, "target", choices->target);
    if (choices->rig && rig_is_built_in(choices->rig))
        want(&wanted, STATES_RIG | STATES_GEOMETRY, "rig", choices->rig);
    else if (choices->rig)
        want(&wanted, STATES_RIG | STATES_GEOMETRY, "rig", spell_path(arena, choices->rig, folder));
    if (choices->rig && choices->geometry)
        want(&wanted, STATES_GEOMETRY, "geometry", choices->geometry);
    if (choices->texture)
        want(&wanted, STATES_TEXTURE, "texture", spell_path(arena, choices->texture, folder));
    return wanted;
}

static JsonNew *new_entry(Wanted *wanted)
{
    JsonNew *entry = json_new_container(&wanted->arena, JSON_NEW_RECORD);
    json_new_add(entry, "match", json_new_string(&wanted->arena, wanted->pattern));
    ARRAY_EACH (const Member, member, wanted->members)
        json_new_add(entry, member->name, json_new_string(&wanted->arena, member->value));
    return entry;
}

static void write_new_file(Wanted *wanted, Buffer *out)
{
    const JsonStyle style = {.newline = "\n", .indent = "  ", .colon = ": ", .spaced = true};
    Buffer entry = {0};
    json_new_write(new_entry(wanted), &style, "    ", &entry);
    buffer_printf(out, "{\n  \"version\": %d,\n  \"paths\": [\n    %s\n  ]\n}\n", PROJECT_VERSION,
                  entry.data);
    buffer_free(&entry);
}

/* The last entry that is for that file alone, or NULL. */
static const ProjectEntry *find_own_entry(const Project *project, const Wanted *wanted)
{
    const ProjectEntry *own = NULL;
    ARRAY_EACH (const ProjectEntry, entry, project->entries)
        if (entry->patterns.count == 1 &&
            text_equal_folded(entry->patterns.items[0], wanted->pattern))
            own = entry;
    return own;
}

static bool is_beaten(const Project *project, const ProjectEntry *own, const Wanted *wanted)
{
    ARRAY_EACH (const ProjectEntry, entry, project->entries)
        if (entry > own && (entry->members & wanted->states) &&
            project_entry_matches(entry, wanted->file))
            return true;
    return false;
}

static void update_members(JsonEdit *edit, const ProjectEntry *own, const Wanted *wanted)
{
    bool has_geometry = false;
    ARRAY_EACH (const Member, member, wanted->members) {
        const char *old = json_string(&edit->arena, json_get(own->node, member->name));
        if (!old || !text_equal(old, member->value))
            json_edit_put(edit, own->node, member->name,
                          json_new_string(&edit->arena, member->value));
        has_geometry = has_geometry || text_equal(member->name, "geometry");
    }
    if ((wanted->states & STATES_RIG) && !has_geometry)
        json_edit_remove_named(edit, own->node, "geometry");
}

/* Updates the entry, and moves it to the end, where nothing beats it. */
static void update_and_move(JsonEdit *edit, const ProjectEntry *own, const Wanted *wanted)
{
    JsonEdit inner = json_edit_begin(edit->text, "", edit->style);
    Buffer text = {0};
    update_members(&inner, own, wanted);
    json_edit_render(&inner, own->node, &text);
    json_edit_free(&inner);
    json_edit_move(edit, own->node, json_last(own->node->parent), NULL,
                   json_new_text(&edit->arena, buffer_move_to_arena(&text, &edit->arena)));
}

static void append_entry(JsonEdit *edit, const JsonNode *root, Wanted *wanted)
{
    const JsonNode *paths = json_get(root, "paths");
    const JsonNode *last = json_last(paths);
    if (last)
        json_style_follow(&edit->style, last->start);
    if (paths) {
        json_edit_insert(edit, paths, last, NULL, new_entry(wanted));
        return;
    }
    JsonNew *list = json_new_container(&edit->arena, JSON_NEW_LIST);
    json_new_add(list, NULL, new_entry(wanted));
    json_edit_put(edit, root, "paths", list);
}

static void edit_file(const Project *project, Wanted *wanted, Buffer *out)
{
    const Buffer *text = &project->text;
    JsonEdit edit =
        json_edit_begin(project->parsed_text, "", json_style_of(text->data, text->length));
    const ProjectEntry *own = find_own_entry(project, wanted);
    if (!own)
        append_entry(&edit, project->root, wanted);
    else if (is_beaten(project, own, wanted))
        update_and_move(&edit, own, wanted);
    else
        update_members(&edit, own, wanted);
    buffer_append(out, text->data, text->length);
    splices_apply(json_edit_splices(&edit), out, NULL);
    json_edit_free(&edit);
}

bool project_draft(const char *file, const ProjectChoices *choices, ProjectDraft *draft,
                   Error *error)
{
    *draft = (ProjectDraft){0};
    if (text_equal(file, "-"))
        return REFUSE(error, "this text is not in a file, so " PROJECT_FILE_NAME " cannot name it");
    if (file_is_archived(file))
        return REFUSE(error, "%s is in an archive, which is read-only; unpack it first",
                      path_name(file));
    const Project *project = project_nearest(file);
    if (project && project->fault.kind != ERROR_NONE) {
        *error = project->fault;
        return false;
    }
    char *folder = project ? mem_strdup(project->folder) : find_root(file);
    Wanted wanted = spell_choices(file, choices, folder);
    draft->path = mem_strdup(project_path_in(&wanted.arena, folder, PROJECT_FILE_NAME));
    if (project && project->root)
        edit_file(project, &wanted, &draft->text);
    else
        write_new_file(&wanted, &draft->text);
    ARRAY_FREE(wanted.members);
    arena_free(&wanted.arena);
    free(folder);
    return true;
}

void project_draft_free(ProjectDraft *draft)
{
    free(draft->path);
    buffer_free(&draft->text);
}
