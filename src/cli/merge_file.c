/* The merge-file subcommand, which is also git's merge driver. */
#include "cli.h"

#include "input.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/format/project.h"
#include "keybone/merge/merge.h"
#include "output.h"

#include <string.h>

enum { MOST_CONFLICTS_LISTED = 20 };

/* The operands are BASE OURS THEIRS, and perhaps the path that git knows the file by. */
enum { PATH_OPERAND = 3 };
static const size_t OPERAND_OF[VERSION_COUNT] = {
    [VERSION_BASE] = 0, [VERSION_OURS] = 1, [VERSION_THEIRS] = 2};
static const char *const VERSION_NAMES[VERSION_COUNT] = {
    [VERSION_BASE] = "base", [VERSION_OURS] = "ours", [VERSION_THEIRS] = "theirs"};

typedef struct {
    const Options *options;
    const char *files[VERSION_COUNT];
    const char *git_path; /* or NULL */
    const char *output;   /* NULL for standard output */
    const Target *target; /* from the flag, or NULL */
    Buffer texts[VERSION_COUNT];
} Request;

static bool read_request(Request *request, Error *error)
{
    const Options *options = request->options;
    size_t piped = 0;
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        request->files[version] = options->operands.items[OPERAND_OF[version]];
        piped += text_equal(request->files[version], "-");
    }
    if (options->operands.count > PATH_OPERAND)
        request->git_path = options->operands.items[PATH_OPERAND];
    request->output = options_text(options, FLAG_OUTPUT);
    if (piped > 1)
        return BAD_INPUT(error, "only one of the files can be standard input");
    if (options_has(options, FLAG_OURS) && options_has(options, FLAG_THEIRS))
        return BAD_INPUT(error, "give --ours or --theirs, not both");
    if (options_has(options, FLAG_IN_PLACE)) {
        if (request->output)
            return BAD_INPUT(error, "give -o or -i, not both");
        if (text_equal(request->files[VERSION_OURS], "-"))
            return BAD_INPUT(error, "-i cannot write to standard input");
        request->output = request->files[VERSION_OURS];
    }
    if (request->output && text_equal(request->output, "-"))
        request->output = NULL;
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        if (!file_read(request->files[version], &request->texts[version], error))
            return false;
    return cli_target(options, &request->target, error);
}

/* Git's copies lie outside the pack, so ours is opened as if it were in its place. */
static const Target *find_target(const Request *request)
{
    const Buffer *ours = &request->texts[VERSION_OURS];
    Buffer text = {0};
    Error unused;
    buffer_append(&text, buffer_text(ours), ours->length);
    Document *document =
        document_from_text(request->git_path ? request->git_path : request->files[VERSION_OURS],
                           &text, request->target, &unused);
    if (!document)
        return NULL;
    const Target *target =
        document->target_source == TARGET_GUESSED ? NULL : document->runtime.target;
    document_free(document);
    return target;
}

/* Fails with the first version that is not JSON. An empty base is that of a file that is new. */
static bool check_syntax(const Request *request, Error *error)
{
    Arena arena = {0};
    bool parses = true;
    for (MergeVersion version = 0; parses && version < VERSION_COUNT; version++) {
        const char *text = buffer_text(&request->texts[version]);
        const size_t length = request->texts[version].length;
        const char *name = request->files[version];
        if (request->git_path)
            name = arena_printf(&arena, "%s (%s)", request->git_path, VERSION_NAMES[version]);
        if (project_is_compressed(text))
            parses = BAD_INPUT(error, "%s: " PROJECT_IS_COMPRESSED, name);
        else if (version != VERSION_BASE || length > strspn(text, " \t\r\n"))
            parses = json_parse(&arena, name, text, length, 0, error) != NULL;
    }
    arena_free(&arena);
    return parses;
}

static const char *result_name(const Request *request)
{
    if (request->git_path)
        return request->git_path;
    return request->output ? request->output : "<stdout>";
}

static void say_conflicts(const Request *request, const MarkedConflicts *marked)
{
    for (size_t i = 0; i < marked->count && i < MOST_CONFLICTS_LISTED; i++) {
        Buffer line = {0};
        buffer_printf(&line, "%s:%zu:1: conflict: ", result_name(request), marked->items[i].line);
        conflict_describe(marked->items[i].conflict, &line);
        cli_say(NULL, line.data);
        buffer_free(&line);
    }
}

static bool deliver(const Request *request, const Buffer *text, Error *error)
{
    if (request->output)
        return file_write(request->output, buffer_text(text), text->length, error);
    cli_print(text);
    return true;
}

static bool deliver_with_markers(const Request *request, const Merge *merge, Error *error)
{
    Buffer text = {0};
    MarkedConflicts marked = {0};
    merge_write_markers(merge, &text, &marked);
    if (deliver(request, &text, error)) {
        say_conflicts(request, &marked);
        error_set(error, ERROR_REFUSED,
                  "%s: %zu conflict%s, between markers; all else is merged, so keep one side of "
                  "each and delete the marker lines",
                  result_name(request), marked.count, text_plural(marked.count));
    }
    ARRAY_FREE(marked);
    buffer_free(&text);
    return false;
}

static bool deliver_merge(const Request *request, const Merge *merge, Error *error)
{
    const bool takes_theirs = options_has(request->options, FLAG_THEIRS);
    const bool takes_a_side = takes_theirs || options_has(request->options, FLAG_OURS);
    if (merge->hunks.count == 0 || takes_a_side)
        return deliver(request, &merge->outcomes[takes_theirs ? VERSION_THEIRS : VERSION_OURS],
                       error);
    if (merge->method == MERGED_WHOLE)
        return BAD_INPUT(error, "%s: %s; it is left as ours, and nothing of theirs is in it",
                         result_name(request), merge->hunks.items[0].conflict->reason);
    return deliver_with_markers(request, merge, error);
}

/* If a driver fails, git leaves our text with no markers, where their changes are easily lost. So
 * for git, a file that is not JSON is merged by lines, as git itself would. */
static bool merge_request(const Request *request, Error *error)
{
    if (!check_syntax(request, error)) {
        if (!request->git_path)
            return false;
        cli_say_error(error);
        *error = (Error){0};
    }
    const Buffer *texts = request->texts;
    Merge merge = merge_texts(&texts[VERSION_BASE], &texts[VERSION_OURS], &texts[VERSION_THEIRS],
                              find_target(request));
    if (merge.method == MERGED_BY_LINES)
        cli_say(result_name(request), "merged line by line");
    const bool done = deliver_merge(request, &merge, error);
    merge_free(&merge);
    return done;
}

static bool run_merge_file(const Options *options, Error *error)
{
    Request request = {.options = options};
    const bool done = read_request(&request, error) && merge_request(&request, error);
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        buffer_free(&request.texts[version]);
    return done;
}

static void more_help(Buffer *out)
{
    buffer_add(out,
               "\n-i writes OURS. Git adds the file's PATH, and a file that is not JSON is then "
               "merged by lines.\n");
}

const Subcommand MERGE_FILE_SUBCOMMAND = {
    .name = "merge-file",
    .usage = "BASE OURS THEIRS [PATH]",
    .summary = "Merge two versions of a file key by key; exit 1 if conflicts are marked",
    .flags = FLAG(OUTPUT) | FLAG(IN_PLACE) | FLAG(OURS) | FLAG(THEIRS) | FLAG(TARGET),
    .least_operands = 3,
    .most_operands = 4,
    .run = run_merge_file,
    .more_help = more_help,
};
