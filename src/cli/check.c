#include "cli.h"

#include "delivery.h"
#include "input.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/command/check_options.h"
#include "output.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Options *options;
    const Target *target;
    Strings ignored;
    RigShelf *shelf;
    Delivery delivery;
    cJSON *json;  /* the list of findings, with --json */
    Buffer lines; /* without it */
    size_t counts[SEVERITY_ERROR + 1];
    size_t files, fixable, fixed, unreadable, passed_over;
} Job;

static void add_json(Job *job, const char *path, const Finding *finding)
{
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "file", path);
    cJSON_AddNumberToObject(entry, "line", (double)finding->line);
    cJSON_AddNumberToObject(entry, "column", (double)finding->column);
    cJSON_AddStringToObject(entry, "severity", severity_name(finding->severity));
    cJSON_AddStringToObject(entry, "rule", finding->rule->name);
    cJSON_AddStringToObject(entry, "message", finding->message);
    cJSON_AddItemToObject(entry, "clip",
                          finding->clip ? cJSON_CreateString(finding->clip) : cJSON_CreateNull());
    cJSON_AddItemToObject(entry, "bone",
                          finding->bone ? cJSON_CreateString(finding->bone) : cJSON_CreateNull());
    cJSON_AddItemToObject(entry, "channel",
                          finding->channel != CHANNEL_COUNT
                              ? cJSON_CreateString(channel_name(finding->channel))
                              : cJSON_CreateNull());
    cJSON_AddItemToObject(entry, "time",
                          isnan(finding->time) ? cJSON_CreateNull()
                                               : cJSON_CreateNumber(finding->time));
    cJSON_AddBoolToObject(entry, "fixable", finding->fixable);
    cJSON_AddItemToArray(job->json, entry);
}

/* `path` is NULL for findings about a pack, which name their own files. */
static void record(Job *job, const char *path, Findings *findings)
{
    job->files += path ? 1 : 0;
    ARRAY_EACH (const Finding, finding, findings->list) {
        if (strings_contain(&job->ignored, finding->rule->name))
            continue;
        path = finding->file ? finding->file : path;
        job->counts[finding->severity]++;
        job->fixable += finding->fixable ? 1 : 0;
        if (job->json) {
            add_json(job, path, finding);
            continue;
        }
        cli_add_column(&job->lines,
                       arena_printf(&findings->arena, "%s:%zu:%zu: %s: %s [%s]", path,
                                    finding->line, finding->column,
                                    severity_name(finding->severity), finding->message,
                                    finding->rule->name),
                       0);
        buffer_add_char(&job->lines, '\n');
    }

    findings_free(findings);
}

static bool check_opened(Job *job, Document *document, Error *error)
{
    Session session;
    Findings findings = {0};
    size_t fixed = 0;
    resolver_share_shelf(document->resolver, job->shelf);
    resolver_set_detail(document->resolver, RIG_BONES);
    if (!cli_start(&session, document, job->options, error))
        return false;
    for (size_t i = 0; i < job->ignored.count; i++)
        strings_add(&session.ignored_rules, job->ignored.items[i]);
    const bool done = !options_has(job->options, FLAG_FIX) ||
                      (check_fix_all(session_fixer(&session), NULL, &fixed, error) &&
                       delivery_add(&job->delivery, document, &document->file.text, error));
    if (done) {
        check_document(document, NULL, session_check_options(&session), &findings);
        findings_locate(&findings, document);
        record(job, document_name(document), &findings);
        job->fixed += fixed;
    }
    session_free(&session);
    return done;
}

/* A file that is plainly something else is passed over; one that is broken is a finding. */
static void note_unopened(Job *job, const char *path, const Error *error)
{
    Findings findings = {0};
    if (error->line && error->content != CONTENT_OTHER_KIND) {
        check_unopened(error, &findings);
        record(job, text_equal(path, "-") ? "<stdin>" : path, &findings);
        return;
    }
    cli_say_error(error);
    *(error->line ? &job->passed_over : &job->unreadable) += 1;
}

static bool read_ignored(Job *job, Error *error)
{
    const Strings *lists = &job->options->values[FLAG_IGNORE];
    for (size_t i = 0; i < lists->count; i++) {
        for (const char *at = lists->items[i]; *at; at += strspn(at, ", ")) {
            strings_printf(&job->ignored, "%.*s", (int)strcspn(at, ", "), at);
            if (!check_find_rule(job->ignored.items[job->ignored.count - 1], error))
                return false;
            at += strcspn(at, ", ");
        }
    }
    return true;
}

static void summarise(const Job *job)
{
    const size_t errors = job->counts[SEVERITY_ERROR];
    const size_t warnings = job->counts[SEVERITY_WARNING];
    const size_t notes = job->counts[SEVERITY_NOTE];
    Buffer text = {0};
    buffer_printf(&text, "%zu file%s: %zu error%s, %zu warning%s, %zu note%s", job->files,
                  text_plural(job->files), errors, text_plural(errors), warnings,
                  text_plural(warnings), notes, text_plural(notes));
    if (job->files == 0)
        buffer_add(&text, "; no animation files were found");
    if (job->fixed)
        buffer_printf(&text, "; %zu %s", job->fixed,
                      options_has(job->options, FLAG_DRY_RUN) ? "would be fixed" : "fixed");
    if (job->fixable)
        buffer_printf(&text, "; --fix mends %zu", job->fixable);
    cli_say(NULL, text.data);
    buffer_free(&text);
}

static void add_severities(const Rule *rule, Buffer *out)
{
    Buffer list = {0};
    for (size_t i = 0; i < target_count(); i++) {
        const Target *target = target_at(i);
        if (!rule_applies(rule, target))
            continue;
        buffer_add_listed(&list, ", ", target->name);
        buffer_printf(&list, " %s", severity_name(rule_severity(rule, target)));
    }
    buffer_add(out, buffer_text(&list));
    buffer_free(&list);
}

static bool list_rules(void)
{
    Buffer text = {0};
    for (size_t i = 0; i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        if (!rule->effect)
            continue;
        buffer_printf(&text, "%s (", rule->name);
        add_severities(rule, &text);
        buffer_add(&text, ")\n    ");
        rule_add_effect(rule, &text);
        buffer_add(&text, ".\n");
        if (rule->fix)
            buffer_printf(&text, "    --fix: %s.\n", rule->fix);
    }
    cli_print(&text);
    buffer_free(&text);
    return true;
}

static bool check_all(Job *job, Error *error)
{
    Inputs inputs = cli_inputs(job->options);
    bool done = inputs.paths.count <= 1 || !options_has(job->options, FLAG_OUTPUT) ||
                BAD_INPUT(error, "-o takes one file");
    for (size_t i = 0; done && i < inputs.paths.count; i++) {
        Document *document = cli_open_input(&inputs, i, job->target, error);
        if (document)
            done = check_opened(job, document, error);
        else if (error->kind != ERROR_NONE)
            note_unopened(job, inputs.paths.items[i], error);
    }
    for (size_t i = 0; done && i < job->options->operands.count; i++) {
        Findings findings = {0};
        check_pack(job->options->operands.items[i], options_text(job->options, FLAG_BASE),
                   &findings);
        record(job, NULL, &findings);
    }
    cli_inputs_free(&inputs);
    return done;
}

/* Findings go to standard output, unless the fixed text does. */
static void print_findings(Job *job, cJSON *report)
{
    if (report)
        delivery_report(&job->delivery, report);
    else if (job->delivery.printed.length)
        fputs(buffer_text(&job->lines), stderr);
    else
        buffer_append(&job->delivery.printed, job->lines.data, job->lines.length);
}

static bool check(const Options *options, Error *error)
{
    if (options_has(options, FLAG_RULES))
        return list_rules();
    if (options->operands.count == 0)
        return BAD_INPUT(error, "a file or folder is missing; usage: keybone check PATH...");
    const char *base = options_text(options, FLAG_BASE);
    if (base && !file_is_folder(base))
        return BAD_INPUT(error, "--base needs a pack's folder, and %s is none", base);
    cJSON *report = options_has(options, FLAG_JSON) ? cJSON_CreateObject() : NULL;
    Job job = {.options = options,
               .shelf = rig_shelf_create(base),
               .json = cJSON_AddArrayToObject(report, "findings")};
    job.delivery =
        (Delivery){.options = options, .in_place = !strings_contain(&options->operands, "-")};
    bool done = cli_target(options, &job.target, error) && read_ignored(&job, error) &&
                check_all(&job, error);
    if (done)
        print_findings(&job, report);
    else
        cJSON_Delete(report);
    done = delivery_finish(&job.delivery, done, error);
    if (done && !report)
        summarise(&job);
    rig_shelf_free(job.shelf);
    strings_free(&job.ignored);
    buffer_free(&job.lines);
    if (done && (job.unreadable || (job.passed_over && !job.files)))
        return BAD_INPUT(error, "%s", "");
    return done && (job.counts[SEVERITY_ERROR] == 0 || REFUSE(error, "%s", ""));
}

const Subcommand CHECK_SUBCOMMAND = {
    .name = "check",
    .usage = "PATH... [--fix] [--base PACK] [--ignore RULE]",
    .summary = "Say what the game will drop or misplay; exit 1 if there are errors",
    .flags = FLAG(FIX) | FLAG(BASE) | FLAG(IGNORE) | FLAG(RULES) | WRITING_FLAGS | PLAYING_FLAGS |
             FLAG(JSON),
    .most_operands = SIZE_MAX,
    .run = check,
};
