/* Renames a clip, a bone or an effect throughout a pack. Every node of every JSON file is visited,
 * and each name that changes is one splice. Nothing else in a file is touched. */
#include "rename_parts.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/pack/pack.h"
#include "keybone/pack/poser.h"
#include "keybone/pack/project.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FILES_NAMED = 3 };

void renamer_replace(Renamer *renamer, const char *start, const char *end, const char *text)
{
    splices_add_text(&renamer->splices, (size_t)(start - renamer->text),
                     (size_t)(end - renamer->text), text);
}

static void replace_quoted(Renamer *renamer, const char *start, const char *end, const char *text)
{
    Buffer quoted = {0};
    json_quote(&quoted, text);
    renamer_replace(renamer, start, end, buffer_text(&quoted));
    buffer_free(&quoted);
}

void renamer_replace_name(Renamer *renamer, const JsonNode *member, const char *name)
{
    const char *end = member->member_start + 1;
    while (*end != '"') {
        if (*end == '\\')
            end++;
        end++;
    }
    replace_quoted(renamer, member->member_start, end + 1, name);
}

void renamer_replace_value(Renamer *renamer, const JsonNode *node, const char *text)
{
    replace_quoted(renamer, node->start, node->end, text);
}

bool node_is_within(const JsonNode *node, size_t levels, const char *name)
{
    for (; node && levels > 0; levels--)
        node = node->parent;
    return node && node->name && text_equal(node->name, name);
}

bool file_is_poser(const char *path, const JsonNode *root)
{
    return poser_is_at(path) || json_get(root, "poses");
}

const Target *file_target(PackIndex *index, const char *path)
{
    ProjectSettings settings;
    Error ignored;
    if (project_settings_for(path, &settings, &ignored) && settings.target)
        return settings.target;
    return pack_index_place(index, path).runtime.target;
}

bool code_names_clips(const Target *target)
{
    return target && target->pack.layout == PACK_OF_SEPARATE_FILES;
}

static const char *kind_name(const PackRename *rename)
{
    static const char *const names[] = {
        [RENAME_CLIP] = "clip", [RENAME_BONE] = "bone", [RENAME_EFFECT] = "effect"};
    return names[rename->kind];
}

void warn_of_code(const PackRename *rename, Strings *warnings)
{
    const char *last_dot = strrchr(rename->from, '.');
    /* Code often puts a clip's name together, so the last part is what a search will find. */
    const bool has_short_name = rename->kind == RENAME_CLIP && last_dot && last_dot[1];
    strings_printf(warnings, "the mod's code may name this %s too; search it for \"%s\"",
                   kind_name(rename), has_short_name ? last_dot + 1 : rename->from);
}

typedef struct {
    const PackRename *rename;
    PackIndex *index;
    Strings paths;
    Ownership *ownerships; /* one for each path */
    ClipSurvey survey;
    RenamedFiles *files;
    Strings *warnings;
    size_t definitions;
    bool code_may_name_it;
    Strings shared, related; /* the files of each Ownership that have the name and keep it */
} Job;

/* For a text that does not parse. A poser spells the last two parts of a clip's name apart. */
static bool may_hold_name(const Job *job, const char *text)
{
    const char *from = job->rename->from;
    if (text_contains_folded(text, from))
        return true;
    const char *last_dot = strrchr(from, '.');
    for (size_t i = 0; last_dot && i < job->survey.groups.count; i++)
        if (strstr(text, job->survey.groups.items[i]) && strstr(text, last_dot + 1))
            return true;
    return false;
}

/* Its root is NULL if the text does not parse. */
static Renamer start_file(Job *job, size_t index, const Buffer *text, Arena *arena, Error *error)
{
    const char *path = job->paths.items[index];
    return (Renamer){
        .rename = job->rename,
        .survey = &job->survey,
        .warnings = job->warnings,
        .arena = arena,
        .path = path,
        .text = buffer_text(text),
        .root = json_parse(arena, path, buffer_text(text), text->length, JSON_DEPTH_LIMIT, error),
        .owner = target_of_namespace(path, ""),
        .is_chosen = job->ownerships[index] == OWNER_CREATURE};
}

/* A file that cannot be read is reported when its turn to be changed comes. */
static void survey_file(Job *job, size_t index)
{
    Buffer text = {0};
    Arena arena = {0};
    Error ignored;
    if (file_read(job->paths.items[index], &text, &ignored) &&
        strstr(buffer_text(&text), job->rename->from)) {
        const Renamer renamer = start_file(job, index, &text, &arena, &ignored);
        rename_survey_clip(&renamer, &job->survey);
    }
    arena_free(&arena);
    buffer_free(&text);
}

static void add_splices(Renamer *renamer)
{
    if (renamer->rename->kind == RENAME_CLIP)
        rename_clip_in_file(renamer);
    else if (renamer->rename->kind == RENAME_BONE)
        rename_bone_in_file(renamer);
    else
        rename_effect_in_file(renamer);
}

/* A bone or an effect is renamed only in the creature's own files, so this notes what has been
 * left. */
static void note_name_left(Job *job, Renamer *renamer, Ownership ownership)
{
    Strings unwanted = {0};
    renamer->warnings = &unwanted;
    add_splices(renamer);
    if (renamer->splices.list.count > 0)
        strings_add(ownership == OWNER_SHARED ? &job->shared : &job->related, renamer->path);
    strings_free(&unwanted);
}

static bool change_file(Job *job, Renamer *renamer, RenamedFile *file, Error *error)
{
    add_splices(renamer);
    if (renamer->clash) {
        error_set(error, ERROR_REFUSED, "%s", renamer->clash);
        error_in_file(error, file->path);
        return false;
    }
    job->definitions += renamer->definitions;
    if (renamer->splices.list.count == 0)
        return true;
    if (code_names_clips(renamer->target))
        job->code_may_name_it = true;
    buffer_append(&file->after, file->before.data, file->before.length);
    splices_apply(&renamer->splices, &file->after, NULL);
    return true;
}

/* A broken file stops the rename only if it has the name in it. */
static bool rename_in_text(Job *job, size_t index, RenamedFile *file, Error *error)
{
    Arena arena = {0};
    Renamer renamer = start_file(job, index, &file->before, &arena, error);
    renamer.target = file_target(job->index, file->path);
    bool done = true;
    if (!renamer.root)
        done = !may_hold_name(job, renamer.text);
    else if (job->rename->kind != RENAME_CLIP && !renamer.is_chosen)
        note_name_left(job, &renamer, job->ownerships[index]);
    else
        done = change_file(job, &renamer, file, error);
    splices_free(&renamer.splices);
    arena_free(&arena);
    return done;
}

static void renamed_file_free(RenamedFile *file)
{
    free(file->path);
    buffer_free(&file->before);
    buffer_free(&file->after);
}

static bool rename_in_file(Job *job, size_t index, Error *error)
{
    if (job->rename->kind != RENAME_CLIP && job->ownerships[index] == OWNER_OTHER)
        return true;
    RenamedFile file = {.path = mem_strdup(job->paths.items[index])};
    const bool done =
        file_read(file.path, &file.before, error) && rename_in_text(job, index, &file, error);
    if (file.after.length)
        ARRAY_PUSH(*job->files, file);
    else
        renamed_file_free(&file);
    return done;
}

static void warn_of_files_left(Job *job, const Strings *files, const char *which)
{
    if (files->count == 0)
        return;
    Buffer list = {0};
    strings_join(files, MOST_FILES_NAMED, &list);
    strings_printf(job->warnings, "'%s' stays in %s (add --only FILE to rename it there too): %s",
                   job->rename->from, which, buffer_text(&list));
    buffer_free(&list);
}

static bool is_limited(const PackRename *rename)
{
    return rename->only && rename->only->count > 0;
}

bool rename_refuse_missing(const char *path, const PackRename *rename, Error *error)
{
    const char *kind = kind_name(rename);
    if (!is_limited(rename))
        return REFUSE(error, "%s has no %s '%s'", path, kind, rename->from);
    Buffer names = {0};
    strings_join_with(rename->only, "and", &names);
    error_set(error, ERROR_REFUSED, "the files of %s have no %s '%s'", buffer_text(&names), kind,
              rename->from);
    buffer_free(&names);
    return false;
}

static bool choose_files(Job *job, const char *folder, Error *error)
{
    folder_find_json(folder, "", &job->paths);
    if (!project_drop_excluded(&job->paths, error))
        return false;
    job->ownerships = mem_alloc(job->paths.count, sizeof *job->ownerships);
    if (is_limited(job->rename))
        return creature_find_files(job->index, folder, &job->paths, job->rename->only,
                                   job->ownerships, error);
    for (size_t i = 0; i < job->paths.count; i++)
        job->ownerships[i] = OWNER_CREATURE;
    return true;
}

static bool run_job(Job *job, const char *folder, Error *error)
{
    if (!choose_files(job, folder, error))
        return false;
    for (size_t i = 0; job->rename->kind == RENAME_CLIP && i < job->paths.count; i++)
        survey_file(job, i);
    for (size_t i = 0; i < job->paths.count; i++)
        if (!rename_in_file(job, i, error))
            return false;
    warn_of_files_left(job, &job->shared, "files that other creatures use too");
    warn_of_files_left(job, &job->related, "files that may depend on these");
    if (job->definitions == 0)
        return rename_refuse_missing(folder, job->rename, error);
    if (job->code_may_name_it)
        warn_of_code(job->rename, job->warnings);
    return true;
}

bool pack_rename(const char *folder, const PackRename *rename, RenamedFiles *files,
                 Strings *warnings, Error *error)
{
    Job job = {
        .rename = rename, .index = pack_index_create(NULL), .files = files, .warnings = warnings};
    const bool done = run_job(&job, folder, error);
    pack_index_free(job.index);
    strings_free(&job.paths);
    free(job.ownerships);
    strings_free(&job.survey.groups);
    strings_free(&job.shared);
    strings_free(&job.related);
    return done;
}

void renamed_files_free(RenamedFiles *files)
{
    ARRAY_EACH (RenamedFile, file, *files)
        renamed_file_free(file);
    ARRAY_FREE(*files);
}
