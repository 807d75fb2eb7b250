/* Opens the files that a command line names, and applies the flags that say how they play. */
#include "input.h"

#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/base/progress.h"
#include "keybone/base/text.h"
#include "keybone/command/check_options.h"
#include "keybone/format/project.h"
#include "output.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef bool PairSetter(Session *session, const char *first, const char *second, Error *error);

bool cli_target(const Options *options, const Target **target, Error *error)
{
    const char *name = options_text(options, FLAG_TARGET);
    *target = NULL;
    if (!name)
        return true;
    *target = target_find(name, error);
    return *target != NULL;
}

/* Gives `set` the two halves of each "FIRST=SECOND". `form` is for the message. */
static bool set_each(Session *session, const Strings *settings, PairSetter *set, const char *form,
                     Error *error)
{
    for (size_t i = 0; i < settings->count; i++) {
        const char *equals = strchr(settings->items[i], '=');
        if (!equals)
            return BAD_INPUT(error, "'%s' is not of the form %s", settings->items[i], form);
        char *first = mem_strndup(settings->items[i], (size_t)(equals - settings->items[i]));
        const bool done = set(session, first, equals + 1, error);
        free(first);
        if (!done)
            return false;
    }
    return true;
}

bool cli_check_base(const Options *options, Error *error)
{
    const char *base = options_text(options, FLAG_BASE);
    if (base && !file_is_folder(base))
        return BAD_INPUT(error, "--base needs a pack's folder, and %s is none", base);
    return true;
}

bool cli_apply_rig_flags(Document *document, const Options *options, Error *error)
{
    const char *rig = options_text(options, FLAG_RIG);
    const char *geometry = options_text(options, FLAG_GEOMETRY);
    document_give_texture(document, options_text(options, FLAG_TEXTURE));
    if (!rig && !geometry)
        return true;
    /* --geometry alone chooses within the project's rig. */
    if (!rig)
        rig = document->project.rig.value;
    return document_load_rig(document, rig, geometry, error);
}

static bool apply_flags(Session *session, const Options *options, Error *error)
{
    double seed = 0;
    if (!options_number(options, FLAG_SEED, &seed, error))
        return false;
    if (seed != floor(seed))
        return BAD_INPUT(error, "--seed needs a whole number");
    if (!options_number(options, FLAG_LENGTH, &session->bake_length, error))
        return false;
    if (options_has(options, FLAG_LENGTH) && session->bake_length <= 0)
        return BAD_INPUT(error, "--length must be more than 0");
    session->inputs.seed = (uint64_t)(int64_t)seed;
    session->inputs.seed_given = options_has(options, FLAG_SEED);
    for (size_t i = 0; i < options->values[FLAG_NEGATE].count; i++)
        if (!session_add_negated(session, options->values[FLAG_NEGATE].items[i], error))
            return false;
    if (!set_each(session, &options->values[FLAG_VAR], session_set_var, "--var NAME=VALUE", error))
        return false;
    if (!set_each(session, &options->values[FLAG_PAIR], session_add_pair, "--pair BONE=BONE",
                  error))
        return false;
    return cli_apply_rig_flags(session->document, options, error) &&
           document_check_project(session->document, error);
}

bool cli_start(Session *session, Document *document, const Options *options, Error *error)
{
    session_start(session, document);
    session->in_script = true;
    if (apply_flags(session, options, error))
        return true;
    session_free(session);
    return false;
}

bool cli_open_indexed(Session *session, const char *path, PackIndex *index, const Options *options,
                      Error *error)
{
    OpenOptions how = {.index = index};
    if (file_is_folder(path))
        return BAD_INPUT(error, "%s is a pack; name one of its files, which 'keybone list' shows",
                         path);
    if (!cli_target(options, &how.target, error) || !cli_check_base(options, error))
        return false;
    Document *document = document_open(path, how, error);
    if (!document)
        return false;
    resolver_set_base(document->resolver, options_text(options, FLAG_BASE));
    return cli_start(session, document, options, error);
}

bool cli_open(Session *session, const char *path, const Options *options, Error *error)
{
    return cli_open_indexed(session, path, NULL, options, error);
}

const Clip *cli_clip(Session *session, const Options *options, Error *error)
{
    const size_t index =
        document_choose_clip(session->document, options_text(options, FLAG_CLIP), error);
    if (index != NOT_FOUND) {
        document_show_clip(session->document, session->document->clips.items[index].name);
        return document_clip(session->document, index);
    }
    error_in_file(error, document_name(session->document));
    return NULL;
}

const Rig *cli_rig(Session *session, Error *error)
{
    const Rig *rig = document_rig(session->document);
    if (!rig) {
        error_set(error, ERROR_INPUT,
                  "no rig was found for it; give one with --rig FILE, --rig player or --rig "
                  "bedrock-player");
        error_in_file(error, document_name(session->document));
        return NULL;
    }
    const bool was_sought = !resolver_rig_is_given(session->document->resolver) &&
                            !document_is_project(session->document);
    if (rig->path && was_sought) {
        strings_printf(&session->notes, "the rig is %s, from %s", rig->id, rig->path);
        cli_say_notes(document_name(session->document), &session->notes);
    }
    for (size_t i = 0; i < rig->notes.count; i++)
        cli_say(rig->path, rig->notes.items[i]);
    return rig;
}

/* Empties the findings. An error is called a warning, since the subcommand goes on. */
static void say_findings(const Document *document, Findings *findings)
{
    enum { MOST_SHOWN = 8 };
    findings_locate(findings, document);
    for (size_t i = 0; i < findings->list.count && i < MOST_SHOWN; i++) {
        const Finding *finding = &findings->list.items[i];
        const Severity shown =
            finding->severity == SEVERITY_NOTE ? SEVERITY_NOTE : SEVERITY_WARNING;
        cli_say(NULL, arena_printf(&findings->arena, "%s:%zu:%zu: %s: %s", document_name(document),
                                   finding->line, finding->column, severity_name(shown),
                                   finding->message));
    }
    if (findings->list.count > MOST_SHOWN)
        cli_say(document_name(document), "'keybone check' lists the rest");
    findings_free(findings);
    *findings = (Findings){0};
}

/* This runs only the rules about what does not play as written; `keybone check` has the rest. */
void cli_warn_of_faults(Session *session, const Clip *clip)
{
    Findings findings = {0};
    if (clip->runtime.target->preview_note)
        cli_say(document_name(session->document), clip->runtime.target->preview_note);
    for (size_t i = 0; i < check_rule_count(); i++)
        if (check_rule_at(i)->traits & ONLY_WHEN_ASKED)
            strings_add(&session->ignored_rules, check_rule_at(i)->name);
    check_document(session->document, clip->name, session_check_options(session), &findings);
    say_findings(session->document, &findings);
    if (clip->dropped_cost != COST_FILE)
        check_loss_from_elsewhere(session->document, clip, session_check_options(session),
                                  &findings);
    say_findings(session->document, &findings);
}

static bool add_time(const char *text, TimeList *times, Error *error)
{
    double time = 0;
    const bool valid = number_parse(text, &time) && fabs(time) <= NUMBER_LIMIT;
    if (!valid)
        return BAD_INPUT(error, "--time needs seconds, such as 0.5 or 0,0.5,1, not '%s'", text);
    ARRAY_PUSH(*times, time);
    return true;
}

/* The list has commas between its times. An empty item is an error. */
static bool add_times(const char *list, TimeList *times, Error *error)
{
    for (;;) {
        const size_t length = strcspn(list, ",");
        char *text = mem_strndup(list, length);
        const bool added = add_time(text, times, error);
        free(text);
        if (!added)
            return false;
        if (list[length] == '\0')
            return true;
        list += length + 1;
    }
}

bool cli_times(const Options *options, TimeList *times, Error *error)
{
    const Strings *lists = &options->values[FLAG_TIME];
    for (size_t i = 0; i < lists->count; i++)
        if (!add_times(lists->items[i], times, error))
            return false;
    if (times->count == 0)
        ARRAY_PUSH(*times, 0);
    return true;
}

/* Returns whether a project excludes every file that was found. */
static bool add_folder(Inputs *inputs, const char *folder)
{
    Strings found = {0};
    pack_index_list_json(inputs->index, folder, &found);
    const size_t count = found.count;
    project_drop_excluded(&found, &inputs->fault);
    const bool all_are_excluded = count > 0 && found.count == 0;
    for (size_t i = 0; i < found.count; i++) {
        ARRAY_PUSH(inputs->paths, found.items[i]);
        ARRAY_PUSH(inputs->named, false);
        ARRAY_PUSH(inputs->folder_lengths, strlen(folder));
    }
    ARRAY_FREE(found);
    return all_are_excluded;
}

static void add_named_file(Inputs *inputs, const char *path)
{
    ProjectSettings unused;
    project_settings_for(path, &unused, &inputs->fault);
    strings_add(&inputs->paths, path);
    ARRAY_PUSH(inputs->named, true);
    ARRAY_PUSH(inputs->folder_lengths, 0);
}

bool cli_inputs_are_usable(const Inputs *inputs, Error *error)
{
    if (inputs->fault.kind == ERROR_NONE)
        return true;
    *error = inputs->fault;
    return false;
}

void cli_note_passed_projects(PackIndex *index, const char *folder)
{
    static bool is_said = false;
    if (is_said)
        return;
    Strings projects = {0};
    Strings notes = {0};
    Error ignored;
    pack_index_list_named(index, folder, project_is_named, &projects);
    project_drop_excluded(&projects, &ignored);
    is_said = projects.count > 0;
    if (is_said)
        strings_printf(&notes, "a folder's projects are passed over; name them, as in %s",
                       projects.items[0]);
    cli_say_notes(folder, &notes);
    strings_free(&projects);
}

void cli_note_projects_in_operands(PackIndex *index, const Options *options)
{
    for (size_t i = 0; i < options->operands.count; i++)
        if (file_is_folder(options->operands.items[i]))
            cli_note_passed_projects(index, options->operands.items[i]);
}

static Inputs list_inputs(const Options *options, bool takes_projects)
{
    Inputs inputs = {.index = pack_index_create(options_text(options, FLAG_BASE)),
                     .owns_index = true};
    for (size_t i = 0; i < options->operands.count; i++) {
        const char *path = options->operands.items[i];
        if (!file_is_folder(path)) {
            add_named_file(&inputs, path);
            continue;
        }
        const size_t earlier = inputs.paths.count;
        if (add_folder(&inputs, path))
            cli_say(path,
                    PROJECT_FILE_NAME " excludes all of it; a file that is named still opens");
        if (takes_projects)
            cli_inputs_add_projects(&inputs, path);
        else if (inputs.paths.count == earlier)
            cli_note_passed_projects(inputs.index, path);
    }
    return inputs;
}

Inputs cli_inputs(const Options *options)
{
    return list_inputs(options, false);
}

Inputs cli_inputs_with_projects(const Options *options)
{
    return list_inputs(options, true);
}

Inputs cli_folder_inputs(PackIndex *index, const char *folder)
{
    Inputs inputs = {.index = index};
    add_folder(&inputs, folder);
    return inputs;
}

void cli_inputs_add_projects(Inputs *inputs, const char *folder)
{
    Strings found = {0};
    pack_index_list_named(inputs->index, folder, project_is_named, &found);
    project_drop_excluded(&found, &inputs->fault);
    for (size_t i = 0; i < found.count; i++) {
        ARRAY_PUSH(inputs->paths, found.items[i]);
        ARRAY_PUSH(inputs->named, true);
        ARRAY_PUSH(inputs->folder_lengths, strlen(folder));
    }
    ARRAY_FREE(found);
}

void cli_warn_if_exported(Document *document)
{
    static bool is_said = false;
    Strings notes = {0};
    is_said = is_said || document_note_source_project(document, &notes);
    cli_say_notes(document_name(document), &notes);
}

/* Fails with ERROR_NONE for a file that was found in a folder and is of another kind. */
static bool read_input(const Inputs *inputs, size_t index, Buffer *text, Error *error)
{
    const char *path = inputs->paths.items[index];
    if (inputs->named.items[index])
        return file_read(path, text, error);
    /* Rigs are a third of a mod's bytes, and their names say enough. */
    if (!text_ends_with(path, ".geo.json")) {
        if (!file_read(path, text, error))
            return false;
        if (pack_looks_like_animations(path, text->data, text->length))
            return true;
    }
    error->kind = ERROR_NONE;
    return false;
}

Document *cli_open_input(Inputs *inputs, size_t index, const Target *target, Error *error)
{
    const char *path = inputs->paths.items[index];
    progress_show("file", index, inputs->paths.count);
    Buffer text = {0};
    if (!read_input(inputs, index, &text, error)) {
        buffer_free(&text);
        return NULL;
    }
    const Place place = text_equal(path, "-") ? (Place){0} : pack_index_place(inputs->index, path);
    Document *document = document_from_text_at(path, &text, target, place, error);
    if (document)
        resolver_share_index(document->resolver, inputs->index);
    return document;
}

void cli_inputs_free(Inputs *inputs)
{
    strings_free(&inputs->paths);
    ARRAY_FREE(inputs->named);
    ARRAY_FREE(inputs->folder_lengths);
    if (inputs->owns_index)
        pack_index_free(inputs->index);
}
