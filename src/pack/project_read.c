/* Reads one project file into entries. A wrong value is a fault. An unknown member is only a
 * warning, since a later release may have added it. */
#include "project_parts.h"

#include "keybone/base/file.h"
#include "keybone/base/path_glob.h"
#include "keybone/base/text.h"
#include "keybone/rig/rig.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Project *project;
    RuleCheck *is_rule;
} Reader;

static size_t offset_of(const Project *project, const char *at)
{
    return (size_t)(at - project->parsed_text);
}

/* Places the fault that has been set, and returns false. */
static bool fail_at(Project *project, const JsonNode *node)
{
    error_locate(&project->fault, project->path, project->text.data, project->text.length,
                 offset_of(project, node->start));
    return false;
}

#define FAIL(project, node, ...)                                                                   \
    (error_set(&(project)->fault, ERROR_INPUT, __VA_ARGS__), fail_at(project, node))

/* `at` is a backslash. A quote after it that ends the string, as in "old\", is not escaped. */
static bool starts_escape(const char *at)
{
    enum { HEX_DIGITS = 4 };
    if (at[1] == '"')
        return at[2] && !strchr(",]} \t\r\n", at[2]);
    if (at[1] != 'u')
        return at[1] == '\\' || at[1] == '/';
    for (size_t i = 0; i < HEX_DIGITS; i++)
        if (!isxdigit((unsigned char)at[2 + i]))
            return false;
    return true;
}

/* A path pasted from Windows has single backslashes. JSON would reject "geo\zoo", and would read
 * "textures\newt.png" as having a line break. */
static void turn_lone_backslashes(char *text)
{
    for (char *at = strchr(text, '\\'); at; at = strchr(at + 1, '\\')) {
        if (starts_escape(at))
            at++;
        else
            *at = '/';
    }
}

static const char *const ENTRY_MEMBERS[] = {
    "match", "target", "rig", "geometry", "texture", "ignore", "exclude", "asymmetric", NULL};

static void warn_of_unknown_members(Project *project, const JsonNode *object,
                                    const char *const *known)
{
    JSON_EACH (member, object) {
        const bool is_remark = text_is_one_of(
            member->name, (const char *const[]){"$schema", "//", "comment", "_comment", NULL});
        if (is_remark || text_is_one_of(member->name, known))
            continue;
        Suggestion suggestion = {.wanted = member->name};
        for (const char *const *name = known; *name; name++)
            suggestion_offer(&suggestion, *name);
        const SuggestionText guess = suggestion_text(&suggestion);
        const char *advice = guess.text;
        if (text_is_one_of(member->name, ENTRY_MEMBERS))
            advice = "; it belongs in an entry: \"paths\": [{\"match\": \"**\", ...}]";
        TextPlace place = {0};
        text_advance(&place, project->text.data, offset_of(project, member->member_start));
        strings_printf(&project->warnings, "%s:%zu:%zu: warning: '%s' means nothing here%s",
                       project->path, place.line, place.column, member->name, advice);
    }
}

/* The caller frees it. */
static char *read_tidy_path(Project *project, const JsonNode *node)
{
    char *path = arena_strdup(&project->arena, json_string(&project->arena, node));
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    return path_tidy(path);
}

const char *project_path_in(Arena *arena, const char *folder, const char *written)
{
    char *joined = written[0] == '/' ? mem_strdup(written) : path_join(folder, written);
    char *absolute = path_tidy(joined);
    char *here = realpath(".", NULL);
    const char *below = here ? path_below(absolute, here) : NULL;
    const char *path = arena_strdup(arena, below ? below : absolute);
    free(here);
    free(absolute);
    free(joined);
    return path;
}

typedef enum { VALUE_NAME, VALUE_PATH, VALUE_PATH_OR_BUILT_IN } ValueKind;

/* `node` may be NULL or null, and then nothing is stated. */
static bool read_stated(Project *project, const JsonNode *node, ValueKind kind, Stated *stated)
{
    if (!node || node->kind == JSON_NULL)
        return true;
    const char *text = json_string(&project->arena, node);
    if (!text || !*text)
        return FAIL(project, node, "'%s' needs one %s in double quotes", node->name,
                    kind == VALUE_NAME ? "name" : "path");
    *stated = (Stated){text, project, offset_of(project, node->start)};
    if (kind == VALUE_NAME || (kind == VALUE_PATH_OR_BUILT_IN && rig_is_built_in(text)))
        return true;
    char *written = read_tidy_path(project, node);
    stated->value = project_path_in(&project->arena, project->folder, written);
    free(written);
    return true;
}

static bool read_target(Project *project, const JsonNode *node, ProjectEntry *entry)
{
    Stated name = {0};
    if (!read_stated(project, node, VALUE_NAME, &name))
        return false;
    if (!name.value)
        return true;
    entry->target = target_find(name.value, &project->fault);
    return entry->target || fail_at(project, node);
}

static bool read_pattern(const Reader *reader, const JsonNode *node, ProjectEntry *entry)
{
    Project *project = reader->project;
    if (node->kind != JSON_STRING || !*json_string(&project->arena, node))
        return FAIL(project, node, "'match' needs a glob such as \"assets/**\", or a list of them");
    char *pattern = read_tidy_path(project, node);
    const bool leaves_folder = text_equal(pattern, "..") || text_starts_with(pattern, "../");
    /* As in .gitignore, a slash at the start stands for the project's folder. */
    const char *below = path_below(pattern, project->folder);
    strings_add(&entry->patterns, below ? below : pattern + strspn(pattern, "/"));
    free(pattern);
    if (leaves_folder)
        return FAIL(project, node, "'match' reaches only files below this file's own folder");
    return true;
}

static bool read_rule(const Reader *reader, const JsonNode *node, ProjectEntry *entry)
{
    static const char separators[] = ", ";
    Project *project = reader->project;
    const char *names = json_string(&project->arena, node);
    if (!names)
        return FAIL(project, node, "'ignore' needs the name of a rule, or a list of them");
    /* Like --ignore, one string may name several. */
    for (names += strspn(names, separators); *names; names += strspn(names, separators)) {
        const char *name = arena_strndup(&project->arena, names, strcspn(names, separators));
        if (reader->is_rule && !reader->is_rule(name, &project->fault))
            return fail_at(project, node);
        strings_add(&entry->ignored_rules, name);
        names += strlen(name);
    }
    return true;
}

static bool read_asymmetric(const Reader *reader, const JsonNode *node, ProjectEntry *entry)
{
    const char *clip = json_string(&reader->project->arena, node);
    if (!clip)
        return FAIL(reader->project, node,
                    "'asymmetric' needs a clip's name or a glob, or a list of them");
    strings_add(&entry->asymmetric, clip);
    return true;
}

typedef bool ItemReader(const Reader *reader, const JsonNode *node, ProjectEntry *entry);

/* One item may stand in place of a list. */
static bool read_list(const Reader *reader, const JsonNode *node, ItemReader *read_item,
                      ProjectEntry *entry)
{
    if (!node || node->kind == JSON_NULL)
        return true;
    if (node->kind != JSON_ARRAY)
        return read_item(reader, node, entry);
    JSON_EACH (item, node)
        if (!read_item(reader, item, entry))
            return false;
    return true;
}

static bool read_exclude(Project *project, const JsonNode *node, ProjectEntry *entry)
{
    entry->excluded = json_is(node, JSON_TRUE);
    if (!node || entry->excluded || node->kind == JSON_FALSE || node->kind == JSON_NULL)
        return true;
    return FAIL(project, node, "'exclude' is true or false; the files go in 'match'");
}

/* Returns a member of the entry, or NULL, and notes that the entry has it. */
static const JsonNode *take_member(ProjectEntry *entry, const char *name, EntryMember bit)
{
    const JsonNode *member = json_get(entry->node, name);
    if (member)
        entry->members |= bit;
    return member;
}

static bool read_settings(const Reader *reader, ProjectEntry *entry)
{
    Project *project = reader->project;
    const JsonNode *target = take_member(entry, "target", STATES_TARGET);
    const JsonNode *rig = take_member(entry, "rig", STATES_RIG);
    const JsonNode *geometry = take_member(entry, "geometry", STATES_GEOMETRY);
    const JsonNode *texture = take_member(entry, "texture", STATES_TEXTURE);
    const JsonNode *ignore = take_member(entry, "ignore", STATES_IGNORE);
    const JsonNode *exclude = take_member(entry, "exclude", STATES_EXCLUDE);
    const JsonNode *asymmetric = take_member(entry, "asymmetric", STATES_ASYMMETRIC);
    return read_target(project, target, entry) &&
           read_list(reader, asymmetric, read_asymmetric, entry) &&
           read_stated(project, rig, VALUE_PATH_OR_BUILT_IN, &entry->rig) &&
           read_stated(project, geometry, VALUE_NAME, &entry->geometry) &&
           read_stated(project, texture, VALUE_PATH, &entry->texture) &&
           read_list(reader, ignore, read_rule, entry) && read_exclude(project, exclude, entry);
}

static bool has_entry_in_any_case(const char *folder, const char *name)
{
    Arena arena = {0};
    FolderEntries entries = {0};
    folder_read(folder, &arena, &entries);
    bool found = false;
    ARRAY_EACH (const FolderEntry, entry, entries)
        found = found || text_equal_folded(entry->name, name);
    ARRAY_FREE(entries);
    arena_free(&arena);
    return found;
}

/* It is easy to start a glob at "assets" in a repository that has src/main/resources above that.
 * An entry that only excludes may well name a folder that is not there yet. */
static void warn_of_missing_folders(Project *project, const ProjectEntry *entry)
{
    if (json_is(json_get(entry->node, "exclude"), JSON_TRUE))
        return;
    for (size_t i = 0; i < entry->patterns.count; i++) {
        const char *pattern = entry->patterns.items[i];
        const size_t length = strcspn(pattern, "/*?[\\");
        if (pattern[length] != '/')
            continue;
        const char *name = arena_strndup(&project->arena, pattern, length);
        char *path = path_join(project->folder, name);
        const bool exists = file_exists(path) || has_entry_in_any_case(project->folder, name);
        free(path);
        if (exists)
            continue;
        TextPlace place = {0};
        text_advance(&place, project->text.data,
                     offset_of(project, json_get(entry->node, "match")->start));
        strings_printf(&project->warnings,
                       "%s:%zu:%zu: warning: '%s' matches nothing, as there is no folder '%s' "
                       "beside this file; '**/%s' matches at any depth",
                       project->path, place.line, place.column, pattern, name, pattern);
    }
}

static bool read_entry(const Reader *reader, const JsonNode *node)
{
    Project *project = reader->project;
    if (node->kind != JSON_OBJECT)
        return FAIL(project, node, "an entry is an object, such as {\"match\": \"old/**\", ...}");
    warn_of_unknown_members(project, node, ENTRY_MEMBERS);
    const JsonNode *match = json_get(node, "match");
    if (!match || match->kind == JSON_NULL)
        return FAIL(project, node, "this entry has no 'match' to say which files it is for");
    ARRAY_PUSH(project->entries, (ProjectEntry){.node = node});
    ProjectEntry *entry = &project->entries.items[project->entries.count - 1];
    if (!read_list(reader, match, read_pattern, entry))
        return false;
    warn_of_missing_folders(project, entry);
    return read_settings(reader, entry);
}

/* A file without a version is of the first. */
static bool check_version(Project *project, const JsonNode *node)
{
    double version = 0;
    const char *quoted = json_string(&project->arena, node);
    if (quoted)
        version = strtod(quoted, NULL);
    else
        json_number(node, &version);
    if (!node || version == PROJECT_VERSION)
        return true;
    if (version > PROJECT_VERSION)
        return FAIL(project, node, "version %g needs a newer Keybone; this one reads version %d",
                    version, PROJECT_VERSION);
    return FAIL(project, node, "'version' should be %d", PROJECT_VERSION);
}

static bool read_root(const Reader *reader, const JsonNode *root)
{
    Project *project = reader->project;
    if (root->kind != JSON_OBJECT)
        return FAIL(project, root,
                    "a project file is an object: {\"version\": 1, \"paths\": [...]}");
    if (!check_version(project, json_get(root, "version")))
        return false;
    warn_of_unknown_members(project, root, (const char *const[]){"version", "paths", NULL});
    const JsonNode *paths = json_get(root, "paths");
    if (paths && paths->kind != JSON_ARRAY)
        return FAIL(project, paths, "'paths' is a list of entries: [{\"match\": ...}]");
    JSON_EACH (entry, paths)
        if (!read_entry(reader, entry))
            return false;
    return true;
}

static bool is_blank(const Buffer *text)
{
    const char *bytes = buffer_text(text);
    const size_t bom = text_bom_length(bytes);
    return bom + strspn(bytes + bom, " \t\r\n") == text->length;
}

static void parse(Project *project, RuleCheck *is_rule)
{
    if (is_blank(&project->text))
        return;
    char *text = arena_copy(&project->arena, project->text.data, project->text.length + 1, 1);
    turn_lone_backslashes(text);
    project->parsed_text = text;
    const JsonNode *root = json_parse(&project->arena, project->path, text, project->text.length,
                                      JSON_DEPTH_LIMIT, &project->fault);
    if (root && read_root(&(Reader){project, is_rule}, root))
        project->root = root;
}

Project *project_read(const char *folder, const Buffer *text, RuleCheck *is_rule)
{
    Project *project = mem_alloc(1, sizeof *project);
    project->folder = arena_strdup(&project->arena, folder);
    project->path = project_path_in(&project->arena, project->folder, PROJECT_FILE_NAME);
    project->stamp = file_stamp(project->path);
    if (text)
        buffer_append(&project->text, text->data, text->length);
    if (text || file_read(project->path, &project->text, &project->fault))
        parse(project, is_rule);
    return project;
}

void project_free(Project *project)
{
    ARRAY_EACH (ProjectEntry, entry, project->entries) {
        strings_free(&entry->patterns);
        strings_free(&entry->ignored_rules);
        strings_free(&entry->asymmetric);
    }
    ARRAY_FREE(project->entries);
    strings_free(&project->warnings);
    buffer_free(&project->text);
    arena_free(&project->arena);
    free(project);
}

bool project_entry_matches(const ProjectEntry *entry, const char *relative)
{
    for (size_t i = 0; i < entry->patterns.count; i++)
        if (path_matches(relative, entry->patterns.items[i]))
            return true;
    return false;
}
