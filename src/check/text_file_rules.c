/* Rules about the text of the file as a whole: whether it is strict JSON, and states its version.
 */
#include "checker.h"

#include "keybone/base/number.h"

/* The search reads the whole text, so it is left out where opening the file saw nothing loose. The
 * caller frees the list. */
static JsonQuirks find_quirks(Checker *checker)
{
    const Document *document = checker->document;
    JsonQuirks quirks = {0};
    if (document->maybe_loose)
        json_find_quirks(&checker->scratch, document->file.text.data, document->file.text.length,
                         &quirks);
    return quirks;
}

/* Returns whether to fix the quirk now. Only two kinds are this rule's concern. */
static bool report_quirk(Checker *checker, const JsonQuirk *quirk, const char *outcome)
{
    const char *text = checker->document->file.text.data;
    const char *at = text + quirk->offset;
    if (quirk->kind == JSON_QUIRK_TRAILING_COMMA)
        return report_fixable(checker, true, at, "a comma before a closing bracket is not JSON, %s",
                              outcome);
    if (quirk->kind != JSON_QUIRK_NUMBER)
        return false;

    /* .5 has a strict spelling, but NaN has none. */
    const char *written =
        arena_strndup(&checker->scratch, text + quirk->start, quirk->end - quirk->start);
    double number = 0;
    const bool is_finite = number_parse(written, &number);
    return report_fixable(checker, is_finite, at, "%.40s is not a JSON number, %s", written,
                          outcome);
}

static void look_loose_json(Checker *checker)
{
    const char *outcome = "and may cost the whole file";
    if (causes_loss(checker, FAULT_LOOSE_JSON))
        outcome = arena_printf(&checker->scratch, "so %s", outcome_of(checker, FAULT_LOOSE_JSON));
    JsonQuirks quirks = find_quirks(checker);
    ARRAY_EACH (const JsonQuirk, quirk, quirks) {
        const bool fix = report_quirk(checker, quirk, outcome);
        if (fix)
            splices_add_text(&checker->edit->splices, quirk->start, quirk->end, quirk->replacement);
    }
    ARRAY_FREE(quirks);
}

static void report_comment(Checker *checker, const char *at)
{
    if (causes_loss(checker, FAULT_COMMENT))
        report(checker, at, "a comment is not JSON, so %s; export writes one without",
               outcome_of(checker, FAULT_COMMENT));
    else
        report(checker, at,
               "%s is not known to accept comments, and drops a file that it cannot parse; "
               "export writes one without",
               checker->target->title);
}

/* Only the first comment is reported. */
static void look_comment(Checker *checker)
{
    JsonQuirks quirks = find_quirks(checker);
    ARRAY_EACH (const JsonQuirk, quirk, quirks) {
        if (quirk->kind == JSON_QUIRK_COMMENT) {
            report_comment(checker, checker->document->file.text.data + quirk->offset);
            break;
        }
    }
    ARRAY_FREE(quirks);
}

static void look_format_version(Checker *checker)
{
    const JsonNode *root = checker->root;
    if (json_get(root, "format_version"))
        return;
    const bool fix = report_fixable(checker, true, root->start,
                                    "%s does not load a file without a format_version",
                                    affected_runtime(checker));
    if (fix)
        json_edit_insert(checker->edit, root, NULL, "format_version",
                         json_new_string(&checker->edit->arena, "1.8.0"));
}

static void look_only_previewed(Checker *checker)
{
    report(checker, checker->root->start, "%s", checker->target->preview_note);
}

static const Rule ROWS[] = {
    {"syntax", FAULT_UNREADABLE, SCOPE_NONE, NULL, 0, "The file is not JSON, and none of it loads",
     NULL},
    {"no-animations", FAULT_UNREADABLE, SCOPE_NONE, NULL, 0,
     "The file has no 'animations' object, and none of it loads", NULL},
    {"only-previewed", FAULT_ONLY_PREVIEWED, SCOPE_FILE, look_only_previewed, ONLY_WHEN_ASKED,
     "The file's runtime is known only well enough for a preview, so no other rule is run", NULL},
    {"loose-json", FAULT_LOOSE_JSON, SCOPE_FILE, look_loose_json, 0,
     "A trailing comma or a number such as .5 is not JSON, and may cost the whole file",
     "Writes it strictly"},
    {"comment", FAULT_COMMENT, SCOPE_FILE, look_comment, 0,
     "{file|drops|drop} a file with a comment, and {risk|is|are} not known to accept one", NULL},
    {"format-version", FAULT_NO_FORMAT_VERSION, SCOPE_FILE, look_format_version, 0,
     "{all|needs|need} a format_version", "Adds 1.8.0"},
};

const RuleGroup TEXT_FILE_RULES = {ROWS, COUNT_OF(ROWS)};
