/* The check subcommand: checks each file, after fixing it if asked to, and then each pack as a
 * whole. Findings and fixed files are held back until every file has been through, so that a
 * failure halfway prints and writes nothing. */
#include "cli.h"

#include "check_rules.h"
#include "delivery.h"
#include "input.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/command/check_options.h"
#include "output.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    size_t by_severity[SEVERITY_ERROR + 1];
    size_t fixable, fixed;
    size_t need_target;        /* fixes that are withheld because a target is only guessed */
    size_t need_asking;        /* and because they are guesses themselves */
    const char *guessing_rule; /* the rule of the last of those */
    size_t files;              /* that were checked, or are too broken to open */
    size_t unreadable;         /* files that could not be read at all */
    size_t passed_over;        /* files of another kind, such as geometry */
} Totals;

typedef struct {
    const Options *options;
    const Target *target; /* NULL unless --target was given */
    Strings ignored_rules;
    Strings asked_rules; /* those of --rule; if there are none, all rules run */
    Delivery delivery;
    cJSON *json;          /* the list of findings, or NULL without --json */
    cJSON *fixes;         /* the list of fixes that were made, or NULL without --json */
    Strings motion_notes; /* the fixes that change the motion, without --json */
    Buffer lines;         /* the findings, without --json */
    Totals totals;
} Job;

static void add_string_or_null(cJSON *object, const char *name, const char *text)
{
    cJSON_AddItemToObject(object, name, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static cJSON *finding_to_json(const char *path, const Finding *finding)
{
    static const char *const FIX_NEEDS[] = {
        [FIX_NEEDS_ASKING] = "--rule", [FIX_NEEDS_TARGET] = "--target"};
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "file", path);
    cJSON_AddNumberToObject(object, "line", (double)finding->line);
    cJSON_AddNumberToObject(object, "column", (double)finding->column);
    cJSON_AddStringToObject(object, "severity", severity_name(finding->severity));
    cJSON_AddStringToObject(object, "rule", finding->rule->name);
    cJSON_AddStringToObject(object, "message", finding->message);
    add_string_or_null(object, "clip", finding->clip);
    add_string_or_null(object, "bone", finding->bone);
    if (finding->channel == CHANNEL_COUNT)
        cJSON_AddNullToObject(object, "channel");
    else
        cJSON_AddStringToObject(object, "channel", channel_name(finding->channel));
    if (isnan(finding->time))
        cJSON_AddNullToObject(object, "time");
    else
        cJSON_AddNumberToObject(object, "time", finding->time);
    cJSON_AddBoolToObject(object, "fixable", finding->fixable);
    if (finding->withheld != FIX_NOT_WITHHELD)
        cJSON_AddStringToObject(object, "fix_needs", FIX_NEEDS[finding->withheld]);
    if (finding->repeats > 0)
        cJSON_AddNumberToObject(object, "repeats", (double)finding->repeats);
    return object;
}

static cJSON *fix_to_json(const char *path, const Fix *fix)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "file", path);
    cJSON_AddStringToObject(object, "rule", fix->rule->name);
    add_string_or_null(object, "clip", fix->clip);
    cJSON_AddNumberToObject(object, "count", (double)fix->count);
    cJSON_AddBoolToObject(object, "changes_motion", fix->motion != NULL);
    add_string_or_null(object, "motion", fix->motion);
    return object;
}

static void add_finding_line(Buffer *out, const char *path, const Finding *finding)
{
    Buffer line = {0};
    buffer_printf(&line, "%s:%zu:%zu: %s: %s [%s]", path, finding->line, finding->column,
                  severity_name(finding->severity), finding->message, finding->rule->name);
    cli_add_column(out, buffer_text(&line), 0);
    buffer_add_char(out, '\n');
    buffer_free(&line);
}

static void count_finding(Totals *totals, const Finding *finding)
{
    const size_t places = 1 + finding->repeats;
    totals->by_severity[finding->severity]++;
    if (finding->fixable)
        totals->fixable += places;
    if (finding->withheld == FIX_NEEDS_TARGET)
        totals->need_target += places;
    if (finding->withheld == FIX_NEEDS_ASKING) {
        totals->need_asking += places;
        totals->guessing_rule = finding->rule->name;
    }
}

/* Only check_document leaves out ignored rules by itself, so the others are left out here. Returns
 * the finding's object in the JSON report, or NULL if it has none. */
static cJSON *record_finding(Job *job, const char *path, const Finding *finding)
{
    if (strings_contain(&job->ignored_rules, finding->rule->name))
        return NULL;
    count_finding(&job->totals, finding);
    if (!job->json) {
        add_finding_line(&job->lines, path, finding);
        return NULL;
    }
    cJSON *object = finding_to_json(path, finding);
    cJSON_AddItemToArray(job->json, object);
    return object;
}

/* `object` describes the finding that has this index in the list. */
static void add_repeats(cJSON *object, const char *path, const Findings *findings, size_t index)
{
    cJSON *places = cJSON_AddArrayToObject(object, "others");
    ARRAY_EACH (const Finding, repeat, findings->folded)
        if (repeat->listed_as == index)
            cJSON_AddItemToArray(places, finding_to_json(path, repeat));
}

static void record_file(Job *job, const char *path, const Findings *findings)
{
    job->totals.files++;
    for (size_t i = 0; i < findings->list.count; i++) {
        cJSON *object = record_finding(job, path, &findings->list.items[i]);
        if (object && findings->list.items[i].repeats > 0)
            add_repeats(object, path, findings, i);
    }
}

static void record_fixes(Job *job, const char *path, const Fixes *fixes)
{
    job->totals.fixed += fixes_count(fixes);
    if (job->fixes) {
        ARRAY_EACH (const Fix, fix, fixes->list)
            cJSON_AddItemToArray(job->fixes, fix_to_json(path, fix));
        return;
    }
    Strings sentences = {0};
    fixes_describe_motion(fixes, &sentences);
    for (size_t i = 0; i < sentences.count; i++)
        strings_printf(&job->motion_notes, "%s: %s", path, sentences.items[i]);
    strings_free(&sentences);
}

static bool fix_document(Job *job, Session *session, Error *error)
{
    Fixes made = {0};
    const bool applied = check_fix_all(session_fixer(session), &job->asked_rules, &made, error);
    record_fixes(job, document_name(session->document), &made);
    fixes_free(&made);
    if (!applied)
        return false;
    return delivery_add(&job->delivery, session->document, &session->document->file.text, error);
}

static bool fix_and_check(Job *job, Session *session, Error *error)
{
    if (options_has(job->options, FLAG_FIX) && !fix_document(job, session, error))
        return false;
    Document *document = session->document;
    Findings findings = {0};
    CheckOptions options = session_check_options(session);
    options.keep_repeats = job->asked_rules.count > 0;
    options.keep_places = job->json != NULL;
    check_document(document, NULL, options, &findings);
    findings_locate(&findings, document);
    check_remember_clips(document);
    record_file(job, document_name(document), &findings);
    findings_free(&findings);
    return true;
}

/* Takes the document over. The session is there to apply flags such as --var and --rig. */
static bool check_opened(Job *job, Document *document, Error *error)
{
    cli_warn_if_exported(document);
    resolver_set_detail(document->resolver, RIG_BONES);
    Session session;
    if (!cli_start(&session, document, job->options, error))
        return false;
    for (size_t i = 0; i < job->ignored_rules.count; i++)
        strings_add(&session.ignored_rules, job->ignored_rules.items[i]);
    const bool checked = fix_and_check(job, &session, error);
    session_free(&session);
    return checked;
}

/* A broken animation file is a finding. Any other file that does not open gets only a message. */
static void record_unopened(Job *job, const char *path, const Error *error)
{
    const bool was_read = error->line > 0;
    if (!was_read) {
        cli_say_error(error);
        job->totals.unreadable++;
    } else if (error->content == CONTENT_OTHER_KIND) {
        cli_say_error(error);
        job->totals.passed_over++;
    } else {
        Findings findings = {0};
        check_unopened(error, &findings);
        record_file(job, text_equal(path, "-") ? "<stdin>" : path, &findings);
        findings_free(&findings);
    }
}

static bool check_inputs(Job *job, Inputs *inputs, Error *error)
{
    if (inputs->paths.count > 1 && options_has(job->options, FLAG_OUTPUT))
        return BAD_INPUT(error, "-o takes one file");
    for (size_t i = 0; i < inputs->paths.count; i++) {
        Document *document = cli_open_input(inputs, i, job->target, error);
        if (document) {
            if (!check_opened(job, document, error))
                return false;
        } else if (error->kind != ERROR_NONE) {
            record_unopened(job, inputs->paths.items[i], error);
        }
    }
    return true;
}

/* An operand that is not a pack's folder gives no findings. */
static void check_packs(Job *job, const Inputs *inputs)
{
    const Strings *operands = &job->options->operands;
    Findings findings = {0};
    for (size_t i = 0; i < operands->count; i++)
        check_pack(inputs->index, operands->items[i], NULL, &findings);
    check_posers(inputs->index, &inputs->paths, NULL, &findings);
    ARRAY_EACH (const Finding, finding, findings.list)
        record_finding(job, finding->file, finding);
    findings_free(&findings);
}

/* Reads the value of one --ignore or --rule: names of rules, with commas or spaces between them. */
static bool read_rule_list(const char *list, Strings *names, Error *error)
{
    static const char separators[] = ", ";
    while (*list) {
        const size_t length = strcspn(list, separators);
        strings_printf(names, "%.*s", (int)length, list);
        if (!check_find_rule(names->items[names->count - 1], error))
            return false;
        list += length;
        list += strspn(list, separators);
    }
    return true;
}

static bool read_rule_flag(const Options *options, Flag flag, Strings *names, Error *error)
{
    const Strings *lists = &options->values[flag];
    for (size_t i = 0; i < lists->count; i++)
        if (!read_rule_list(lists->items[i], names, error))
            return false;
    return true;
}

static bool choose_rules(Job *job, Error *error)
{
    if (!read_rule_flag(job->options, FLAG_IGNORE, &job->ignored_rules, error) ||
        !read_rule_flag(job->options, FLAG_RULE, &job->asked_rules, error))
        return false;
    if (!options_has(job->options, FLAG_RULE))
        return true;
    if (job->asked_rules.count == 0)
        return BAD_INPUT(error, "--rule needs a rule's name; 'keybone check --rules' lists them");
    for (size_t i = 0; i < check_rule_count(); i++)
        if (!strings_contain(&job->asked_rules, check_rule_at(i)->name))
            strings_add_once(&job->ignored_rules, check_rule_at(i)->name);
    return true;
}

static bool check_all(Job *job, Error *error)
{
    if (!cli_target(job->options, &job->target, error))
        return false;
    if (!choose_rules(job, error))
        return false;

    Inputs inputs = cli_inputs(job->options);
    cli_note_projects_in_operands(inputs.index, job->options);
    const bool checked = cli_inputs_are_usable(&inputs, error) && check_inputs(job, &inputs, error);
    if (checked)
        check_packs(job, &inputs);
    cli_inputs_free(&inputs);
    return checked;
}

/* Findings go to standard output, unless the fixed text does. This takes the report over. */
static void deliver_findings(Job *job, cJSON *report)
{
    if (report)
        delivery_report(&job->delivery, report);
    else if (job->delivery.printed.length > 0)
        fputs(buffer_text(&job->lines), stderr);
    else
        buffer_append(&job->delivery.printed, job->lines.data, job->lines.length);
}

static void say_totals(const Totals *totals, bool dry_run)
{
    const size_t errors = totals->by_severity[SEVERITY_ERROR];
    const size_t warnings = totals->by_severity[SEVERITY_WARNING];
    const size_t notes = totals->by_severity[SEVERITY_NOTE];
    Buffer text = {0};
    buffer_printf(&text, "%zu file%s: %zu error%s, %zu warning%s, %zu note%s", totals->files,
                  text_plural(totals->files), errors, text_plural(errors), warnings,
                  text_plural(warnings), notes, text_plural(notes));
    if (totals->files == 0 && totals->unreadable == 0)
        buffer_add(&text, "; no animation files were found");
    if (totals->fixed > 0)
        buffer_printf(&text, "; %zu %s", totals->fixed, dry_run ? "would be fixed" : "fixed");
    if (totals->fixable > 0)
        buffer_printf(&text, "; --fix mends %zu", totals->fixable);
    if (totals->need_asking > 0)
        buffer_printf(&text, "; --fix --rule %s guesses at %zu", totals->guessing_rule,
                      totals->need_asking);
    if (totals->need_target > 0)
        buffer_printf(&text, "; --fix can mend %zu once --target or .keybone.json names the target",
                      totals->need_target);
    cli_say(NULL, text.data);
    buffer_free(&text);
}

/* Decides the exit code. The reasons have all been printed, so the errors have no message. */
static bool judge_totals(const Totals *totals, Error *error)
{
    const bool only_other_kinds = totals->passed_over > 0 && totals->files == 0;
    if (totals->unreadable > 0 || only_other_kinds)
        return BAD_INPUT(error, "%s", "");
    if (totals->by_severity[SEVERITY_ERROR] > 0)
        return REFUSE(error, "%s", "");
    return true;
}

static bool run_job(Job *job, Error *error)
{
    cJSON *report = NULL;
    if (options_has(job->options, FLAG_JSON)) {
        report = cJSON_CreateObject();
        job->json = cJSON_AddArrayToObject(report, "findings");
        if (options_has(job->options, FLAG_FIX))
            job->fixes = cJSON_AddArrayToObject(report, "fixes");
    }
    const bool checked = check_all(job, error);
    if (checked)
        deliver_findings(job, report);
    else
        cJSON_Delete(report);
    if (!delivery_finish(&job->delivery, checked, error))
        return false;
    cli_say_notes(NULL, &job->motion_notes);
    if (!options_has(job->options, FLAG_JSON))
        say_totals(&job->totals, options_has(job->options, FLAG_DRY_RUN));
    return judge_totals(&job->totals, error);
}

static bool list_rules(const Options *options, Error *error)
{
    const Target *target = NULL;
    if (!cli_target(options, &target, error))
        return false;
    cli_list_rules(target);
    return true;
}

static bool run_check(const Options *options, Error *error)
{
    if (options_has(options, FLAG_RULES))
        return list_rules(options, error);
    if (options->operands.count == 0)
        return BAD_INPUT(error, "a file or folder is missing; usage: keybone check PATH...");
    const char *base = options_text(options, FLAG_BASE);
    if (base && !file_is_folder(base))
        return BAD_INPUT(error, "--base needs a pack's folder, and %s is none", base);

    const bool reads_stdin = strings_contain(&options->operands, "-");
    Job job = {.options = options, .delivery = {.options = options, .in_place = !reads_stdin}};
    const bool passed = run_job(&job, error);
    strings_free(&job.ignored_rules);
    strings_free(&job.asked_rules);
    strings_free(&job.motion_notes);
    buffer_free(&job.lines);
    return passed;
}

const Subcommand CHECK_SUBCOMMAND = {
    .name = "check",
    .usage = "PATH... [--fix] [--base PACK] [--ignore RULE] [--rule RULE]",
    .summary = "Say what the game will drop or misplay; exit 1 if there are errors",
    .flags = FLAG(FIX) | FLAG(BASE) | FLAG(IGNORE) | FLAG(RULE) | FLAG(RULES) | WRITING_FLAGS |
             PLAYING_FLAGS | FLAG(JSON),
    .most_operands = SIZE_MAX,
    .run = run_check,
};
