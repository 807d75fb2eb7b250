/* The diff subcommand: compares two files or folders by meaning. It also serves as a diff driver
 * for git, which it tells by the number of operands. */
#include "cli.h"

#include "diff_report.h"
#include "folder_pairs.h"
#include "input.h"
#include "keybone/anim/fit.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"
#include "keybone/format/project.h"
#include "output.h"

/* Git calls a diff driver with PATH OLD HASH MODE NEW HASH MODE, and two more after a rename. */
enum { GIT_PATH = 0, GIT_OLD = 1, GIT_NEW = 4, GIT_NEW_PATH = 7 };
enum { GIT_OPERANDS = 7, GIT_RENAME_OPERANDS = 9 };

/* Git hands over temporary copies. They are read from `file`, but opened as if at `path`, since a
 * file's place decides its target. Otherwise the two are the same. */
typedef struct {
    const char *file, *path;
} Version;

typedef struct {
    Version before, after;
    bool for_git;
    bool renamed;     /* git says so */
    double tolerance; /* between a project and its export */
    bool details;     /* list the keys of a clip that has a summary */
} Request;

static bool read_request(const Strings *operands, Request *request, Error *error)
{
    char *const *words = operands->items;
    if (operands->count == 2) {
        if (text_equal(words[0], "-") && text_equal(words[1], "-"))
            return BAD_INPUT(error, "only one of the files can be standard input");
        *request = (Request){.before = {words[0], words[0]}, .after = {words[1], words[1]}};
        return true;
    }
    const bool renamed = operands->count == GIT_RENAME_OPERANDS;
    if (operands->count != GIT_OPERANDS && !renamed)
        return BAD_INPUT(
            error,
            "diff takes two files, OLD and NEW, or the seven words that git gives a diff driver");
    *request = (Request){.before = {words[GIT_OLD], words[GIT_PATH]},
                         .after = {words[GIT_NEW], words[renamed ? GIT_NEW_PATH : GIT_PATH]},
                         .for_git = true,
                         .renamed = renamed};
    return true;
}

/* Git runs the driver for one file after another, so each needs its name above it. */
static void add_file_heading(Buffer *out, const Request *request, const Diff *diff)
{
    Buffer line = {0};
    buffer_add(&line, request->before.path);
    if (request->renamed)
        buffer_printf(&line, " -> %s", request->after.path);
    if (diff->clips.count == 0)
        buffer_add(&line, ": no difference in meaning");
    cli_add_line(out, &line);
}

static void print_text(const Request *request, const Diff *diff)
{
    Buffer text = {0};
    if (request->for_git)
        add_file_heading(&text, request, diff);
    diff_report_add_lines(&text, diff, request->details);
    cli_print(&text);
    buffer_free(&text);
}

/* Git gives /dev/null for a file that does not exist, which counts as one with no clips. */
static Document *open_version(Version version, const Target *target, Error *error)
{
    Buffer text = {0};
    if (!file_read(version.file, &text, error)) {
        buffer_free(&text);
        return NULL;
    }
    if (text_equal(version.file, "/dev/null"))
        buffer_add(&text, ANIMATION_NEW_TEXT);
    /* A project has its own target, so the one that is given is meant for its export. */
    if (project_is_named(version.path))
        target = NULL;
    return document_from_text(version.path, &text, target, error);
}

/* A file whose target was only guessed takes the other's. If both were guessed, the new file's
 * guess counts, unless it is the reference target, which is the guess of last resort. */
static void agree_on_target(Document *before, Document *after)
{
    const bool before_is_guess = before->target_source == TARGET_GUESSED;
    const bool after_is_guess = after->target_source == TARGET_GUESSED;
    const bool after_is_last_resort = after->runtime.target == target_reference();
    if (after_is_guess && (!before_is_guess || after_is_last_resort))
        document_set_target(after, before->runtime.target);
    else if (before_is_guess)
        document_set_target(before, after->runtime.target);
}

/* An export for one target would seem to have drifted if it were read as another's. */
static void say_if_target_is_guessed(const Document *export)
{
    if (export->target_source != TARGET_GUESSED)
        return;
    Strings notes = {0};
    strings_printf(&notes, "it was read as a file for %s; if it is for another, give --target",
                   export->runtime.target->title);
    cli_say_notes(document_name(export), &notes);
}

/* Prints how the files differ, and sets `same`. Fails if one of them does not open. */
static bool print_differences(const Request *request, const Target *target, bool json, bool *same,
                              Error *error)
{
    Document *before = open_version(request->before, target, error);
    if (!before)
        return false;
    Document *after = open_version(request->after, target, error);
    if (!after) {
        document_free(before);
        return false;
    }
    agree_on_target(before, after);
    const bool is_export = document_is_project(before) != document_is_project(after) &&
                           before->clips.count > 0 && after->clips.count > 0;
    Diff diff = is_export ? diff_with_export(before, after, request->tolerance)
                          : diff_documents(before, after);
    if (json)
        cli_print_json(diff_report_add_json(cJSON_CreateObject(), &diff));
    else
        print_text(request, &diff);
    *same = diff.clips.count == 0;
    if (is_export && !*same)
        say_if_target_is_guessed(document_is_project(before) ? after : before);
    diff_free(&diff);
    document_free(before);
    document_free(after);
    return true;
}

static void print_line_diff(const Request *request)
{
    Buffer before = {0};
    Buffer after = {0};
    Buffer lines = {0};
    Error ignored;
    if (file_read(request->before.file, &before, &ignored) &&
        file_read(request->after.file, &after, &ignored))
        format_show_change(request->after.path, &before, &after, &lines);
    cli_print(&lines);
    buffer_free(&lines);
    buffer_free(&after);
    buffer_free(&before);
}

typedef struct {
    const Request *request;
    cJSON *files; /* the list in the --json report, or NULL */
    bool differs;
} FolderDiff;

static DiffKind kind_of_pair(const FilePair *pair)
{
    if (pair->is_added)
        return DIFF_ADDED;
    return pair->is_removed ? DIFF_REMOVED : DIFF_CHANGED;
}

static void report_pair(const FolderDiff *job, const FilePair *pair, const Diff *diff)
{
    const DiffKind kind = kind_of_pair(pair);
    if (job->files) {
        cJSON *file = cJSON_CreateObject();
        cJSON_AddStringToObject(file, "file", pair->below);
        cJSON_AddStringToObject(file, "change", diff_kind_name(kind));
        cJSON_AddItemToArray(job->files, diff_report_add_json(file, diff));
        return;
    }
    Buffer line = {0};
    Buffer heading = {0};
    buffer_add(&line, pair->below);
    if (kind != DIFF_CHANGED)
        buffer_printf(&line, " (%s)", diff_kind_name(kind));
    cli_add_line(&heading, &line);
    cli_print(&heading);
    buffer_free(&heading);
    print_text(job->request, diff);
}

static void compare_pair(void *context, const FilePair *pair)
{
    FolderDiff *job = context;
    agree_on_target(pair->before, pair->after);
    Diff diff = diff_documents(pair->before, pair->after);
    if (diff.clips.count > 0 || kind_of_pair(pair) != DIFF_CHANGED) {
        job->differs = true;
        report_pair(job, pair, &diff);
    }
    diff_free(&diff);
}

static bool diff_folders(const Request *request, const Target *target, bool json, Error *error)
{
    if (!file_is_folder(request->before.file) || !file_is_folder(request->after.file))
        return BAD_INPUT(error,
                         "diff takes two files or two folders, and only one of these is a folder");
    cJSON *report = json ? cJSON_CreateObject() : NULL;
    FolderDiff job = {.request = request, .files = cJSON_AddArrayToObject(report, "files")};
    const bool all_are_read = folder_pairs_visit(request->before.file, request->after.file, target,
                                                 compare_pair, &job, error);
    if (report)
        cli_print_json(report);
    /* The differences have been printed, so exit code 1 needs no message. */
    if (all_are_read && job.differs)
        return REFUSE(error, "%s", "");
    return all_are_read;
}

static bool run_diff(const Options *options, Error *error)
{
    Request request;
    const Target *target = NULL;
    if (!read_request(&options->operands, &request, error) || !cli_target(options, &target, error))
        return false;
    request.tolerance = DEFAULT_TOLERANCE;
    if (!options_number(options, FLAG_TOLERANCE, &request.tolerance, error) ||
        !tolerance_is_usable(request.tolerance, error))
        return false;
    request.details = options_has(options, FLAG_DETAILS);
    if (!request.for_git &&
        (file_is_folder(request.before.file) || file_is_folder(request.after.file)))
        return diff_folders(&request, target, options_has(options, FLAG_JSON), error);
    bool same = false;
    const bool opened =
        print_differences(&request, target, options_has(options, FLAG_JSON), &same, error);

    /* Git gives up on the rest of its files if a driver fails, and has no other way to show this
     * one. So a file that is broken, or is no animation, is compared line by line. */
    if (request.for_git) {
        if (!opened) {
            cli_say_error(error);
            print_line_diff(&request);
        }
        return true;
    }
    if (!opened)
        return false;
    /* The differences have been printed, so exit code 1 needs no message. */
    if (!same)
        return REFUSE(error, "%s", "");
    return true;
}

const Subcommand DIFF_SUBCOMMAND = {
    .name = "diff",
    .usage = "OLD NEW",
    .summary = "Compare two files or folders by meaning; exit 1 if they differ",
    .flags = FLAG(TARGET) | FLAG(TOLERANCE) | FLAG(DETAILS) | FLAG(JSON),
    .least_operands = 2,
    .most_operands = GIT_RENAME_OPERANDS,
    .run = run_diff,
};
