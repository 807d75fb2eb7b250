/* Every rule, in every target that it applies to: what trips it, a near miss, and its fix. */
#include "check/findings.h"
#include "check/rule_rows.h"
#include "support/files.h"

static const char *file_around(Within within, const char *part)
{
    if (within >= IN_LAST_KEY)
        part = formatted("{'0': [0, 0, 0], '1': %s}", part);
    if (within >= IN_CHANNEL)
        part = formatted("'rotation': %s", part);
    if (within >= IN_BONE)
        part = formatted("'head': {%s}", part);
    if (within >= IN_BONES)
        part = formatted("'bones': {%s}", part);
    if (within >= IN_CLIP)
        part = formatted("'animation.a': {%s}", part);
    return within >= IN_CLIPS ? formatted("\n%s", file_of_clips(part)) : quoted(part);
}

static bool fix_is_a_guess(const Row *row)
{
    return text_equal(row->rule, "unknown-bone") || text_equal(row->rule, "molang-precedence");
}

static void expect_trip(const Row *row, TargetId target)
{
    const char *marked = file_around(row->within, row->trips);
    const char *mark = strchr(marked, '^');
    const Findings *findings = findings_in(target, replaced(marked, "^", ""));
    if (!expect_that(findings->list.count == 1 && count_of_rule(findings, row->rule) == 1,
                     "%s in %s gives:\n%s", row->rule, target_get(target)->name,
                     findings_text(findings)))
        return;
    const Finding *finding = findings->list.items;
    const char *line_end = memrchr(marked, '\n', (size_t)(mark - marked));
    expect_equal(finding->line, line_end ? 2 : 1);
    expect_equal(finding->column, line_end ? mark - line_end : mark - marked + 1);
    expect_equal(severity_name(finding->severity)[0], row->severities[target]);
    expect_equal(finding->fixable, row->fixed != NULL && !fix_is_a_guess(row));
    expect_contains(finding->message, row->says);
}

static void expect_clean(TargetId target, const char *text)
{
    expect_text(findings_text(findings_in(target, text)), "");
}

static void expect_near_miss(const Row *row, TargetId target)
{
    expect_clean(target, file_around(row->within, row->near_miss));
}

static void expect_fix(const Row *row, TargetId target)
{
    const char *text = replaced(file_around(row->within, row->trips), "^", "");
    const char *fixed = fixed_text(target, text, row->rule);
    expect_text(fixed, row->fixed ? file_around(row->within, row->fixed) : text);
    expect_text(fixed_text(target, text, NULL), fix_is_a_guess(row) ? text : fixed);
    expect_text(fixed_text(target, fixed, NULL), fixed);
    if (row->fixed)
        expect_clean(target, fixed);
}

static void try_rows(void (*attempt_row)(const Row *row, TargetId target))
{
    EACH_ROW (i, ROWS)
        for (TargetId target = 0; target < strlen(ROWS[i].severities); target++)
            if (ROWS[i].severities[target] != '-')
                attempt_row(&ROWS[i], target);
}

TEST(each_rule_trips_at_its_place)
{
    try_rows(expect_trip);
}

TEST(near_misses_give_no_finding)
{
    try_rows(expect_near_miss);
}

TEST(fixes_are_exact_and_stable)
{
    try_rows(expect_fix);
}

static char letter_of(const Rule *rule, const Target *target)
{
    if (!rule_applies(rule, target))
        return '-';
    return severity_name(rule_severity(rule, target))[0];
}

static bool has_row_for_target(const Rule *rule, TargetId target)
{
    const char letter = letter_of(rule, target_get(target));
    for (size_t i = 0; i < COUNT_OF(ROWS); i++)
        if (text_equal(ROWS[i].rule, rule->name) && ROWS[i].severities[target] == letter)
            return true;
    return false;
}

static bool has_row_for_fix(const Rule *rule)
{
    for (size_t i = 0; i < COUNT_OF(ROWS); i++)
        if (text_equal(ROWS[i].rule, rule->name) && ROWS[i].fixed)
            return true;
    return false;
}

TEST(every_rule_has_a_row_for_each_target_and_for_its_fix)
{
    for (size_t i = 0; i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        /* The rules about packs have tests of their own. */
        if (rule->scope == SCOPE_PACK)
            continue;
        for (TargetId target = 0; target < TARGET_COUNT; target++) {
            if (rule_applies(rule, target_get(target)))
                expect_that(has_row_for_target(rule, target), "%s lacks a row for %s", rule->name,
                            target_get(target)->name);
        }
        if (rule->fix)
            expect_that(has_row_for_fix(rule), "%s lacks a row for its fix", rule->name);
    }
}

TEST(every_rule_is_in_the_manual_with_its_severities)
{
    const char *manual =
        get_file(formatted("%s/doc/checking.md", path_from_environment("KEYBONE_SOURCE")));
    size_t rules = 0;
    require(manual, "there is no doc/checking.md");
    for (size_t i = 0; i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        /* The manual goes by a rule's first row. It has a line that describes the rule, and a line
         * of its severities. */
        if (!rule->effect)
            continue;
        const char *line = formatted("| `%s` |", rule->name);
        expect_equal(occurrences(manual, line), 2);
        for (size_t target = 0; target < target_count(); target++) {
            const char letter = letter_of(rule, target_at(target));
            line = letter == '-' ? formatted("%s  |", line)
                                 : formatted("%s %c |", line, to_upper(letter));
        }
        expect_that(strstr(manual, line) != NULL, "the manual lacks %s", line);
        rules++;
    }
    expect_equal(occurrences(manual, "\n| `"), 2 * rules);
}

TEST(what_one_target_drops_is_no_fault_in_another)
{
    expect_clean(TARGET_BEDROCK, file_around(IN_CHANNEL, "{'1': 2, '0': 'v.a'} // late\n"));
    expect_clean(TARGET_MOVES, quoted("{'animations': {'Big Wave': {'bones': {}}}}"));
    expect_clean(TARGET_MOVES, file_around(IN_CHANNEL, "{'1': {'post': [1, 2, 3]}, '0': {}}"));
    expect_clean(TARGET_GECKOLIB, file_around(IN_CHANNEL, "{'vector': ['v.a', 2, 3]}"));
}

TEST(two_fixes_never_make_one_name_twice)
{
    static const struct {
        const char *rule;
        Within within;
        const char *before, *after;
    } rows[] = {
        {"unknown-bone", IN_BONES, "'rightArm': {'scale': [2, 2, 2]}, 'right-arm': {}",
         "'right_arm': {'scale': [2, 2, 2]}, 'right-arm': {}"},
        {"bad-time", IN_CHANNEL, "{'0,5': [1, 2, 3], '0,50': [4, 5, 6]}",
         "{'0.5': [1, 2, 3], '0,50': [4, 5, 6]}"},
    };
    EACH_ROW (i, rows)
        for (TargetId target = 0; target < TARGET_COUNT; target++)
            expect_text(
                fixed_text(target, file_around(rows[i].within, rows[i].before), rows[i].rule),
                file_around(rows[i].within, rows[i].after));
}

TEST(a_fix_may_uncover_another)
{
    expect_text(
        fixed_text(TARGET_GECKOLIB, file_around(IN_CHANNEL, "{'1': 2, '0,5': [.5],}"), NULL),
        file_around(IN_CHANNEL, "{'0.5': [0.5, 0.5, 0.5], '1': [2, 2, 2]}"));
}

TEST(a_finding_keeps_its_place_after_an_edit_to_an_earlier_clip)
{
    Session *session =
        session_on_text(TARGET_BEDROCK, file_of_clips("'animation.a': {}, 'Bad Name': {}"));
    const char *text = perform(session, "loop on");
    Findings findings = {0};
    check_document(session->document, NULL, (CheckOptions){0}, &findings);
    const size_t offset = findings.list.count == 1 ? findings.list.items[0].offset : 0;
    findings_free(&findings);
    expect_equal(offset, (size_t)(strstr(text, "\"Bad Name") - text));
}

static size_t count_with_options(Document *document, CheckOptions options, const char *rule)
{
    Findings findings = {0};
    check_document(document, NULL, options, &findings);
    const size_t count = count_of_rule(&findings, rule);
    findings_free(&findings);
    return count;
}

static Document *document_with_two_bad_names(void)
{
    Buffer text = {0};
    Error error = {0};
    buffer_add(&text, file_of_clips("'Bad': {}, 'Worse': {}"));
    Document *document = document_from_text("a.json", &text, target_get(TARGET_BEDROCK), &error);
    require(document, "%s", error.message);
    return document;
}

TEST(an_ignored_rule_finds_nothing)
{
    Document *document = document_with_two_bad_names();
    Strings ignored = {0};
    const CheckOptions options = {.ignored_rules = &ignored};
    expect_equal(count_with_options(document, options, "clip-name"), 2);
    strings_add(&ignored, "clip-name");
    expect_equal(count_with_options(document, options, "clip-name"), 0);
    strings_free(&ignored);
    document_free(document);
}

TEST(only_clips_that_were_read_to_be_checked_are_forgotten)
{
    Document *document = document_with_two_bad_names();
    const Clip *held = document_clip(document, 0);
    expect_equal(count_with_options(document, (CheckOptions){.forget_clips = true}, "clip-name"),
                 2);
    expect(document->clips.items[0].clip == held);
    expect(document->clips.items[1].clip == NULL);
    expect_equal(count_with_options(document, (CheckOptions){0}, "clip-name"), 2);
    expect(document->clips.items[1].clip != NULL);
    document_free(document);
}

/* Each clip is freed before the next is read, so the next may well get the same memory. */
TEST(a_decimal_comma_can_be_mended_in_every_clip)
{
    enum { CLIPS = 20 };
    Buffer clips = {0};
    for (size_t i = 0; i < CLIPS; i++)
        buffer_add_listed(
            &clips, ", ",
            formatted("'animation.a%02zu': {'bones': {'head': {'scale': {'0,5': [1, 2, 3]}}}}", i));
    Session *session = session_on_text(TARGET_BEDROCK, file_of_clips(kept(&clips)));
    Findings findings = {0};
    check_document(session->document, NULL, (CheckOptions){.forget_clips = true}, &findings);
    expect_equal(count_of_rule(&findings, "bad-time"), CLIPS);
    ARRAY_EACH (const Finding, finding, findings.list)
        expect_that(finding->fixable, "no fix in %s: %s", finding->clip, finding->message);
    findings_free(&findings);
}
