/* Findings about Molang in the runtimes that have a dialect: their weight, words and fixes. */
#include "check/findings.h"
#include "keybone/command/check_options.h"

typedef struct {
    const char *target, *source, *rule;
    Severity severity;
    const char *says;
    const char *fixed; /* when the rule is asked for by name; NULL if it must be left alone */
} Row;

static const Row ROWS[] = {
    {"geckolib", "3 * .75", "molang-number", SEVERITY_WARNING, "\".75\" as 0", "3 * 0.75"},
    {"geckolib", "3 * 2e-1", "molang-number", SEVERITY_WARNING, "as 0 - 1", "3 * 0.2"},
    {"geckolib", "3 * 2e-30", "molang-number", SEVERITY_WARNING, "as 0 - 30", NULL},
    {"geckolib", "2.5f + 2.5f", "molang-number", SEVERITY_WARNING, "write 2.5", "2.5 + 2.5"},
    {"geckolib", "3 4", "molang-number", SEVERITY_WARNING, "as 34", NULL},
    {"geckolib5", ".75", "molang-number", SEVERITY_WARNING, "as 0", "0.75"},
    {"geckolib", "true ? 3 : 4", "molang-name", SEVERITY_WARNING, "write 1", "1 ? 3 : 4"},
    {"geckolib", "3 - this", "molang-name", SEVERITY_WARNING, "plays as 0", NULL},
    {"geckolib", "2 * -math.pi", "molang-name", SEVERITY_WARNING, "any file", "2 * -(math.pi)"},
    {"geckolib", "q.anim_tim", "molang-name", SEVERITY_WARNING, "query.anim_time?", NULL},
    {"geckolib", "variable.a = 2;v.a", "molang-variable", SEVERITY_WARNING, "two variables",
     "variable.a = 2;variable.a"},
    {"geckolib", "pace * 2", "molang-variable", SEVERITY_NOTE, "unless the mod sets it", NULL},
    {"geckolib", "v.a + 1 > 2 * v.b", "molang-precedence", SEVERITY_WARNING, "before arithmetic",
     "(v.a + 1) > (2 * v.b)"},
    {"geckolib", "v.a > 0 && v.a < 1", "molang-precedence", SEVERITY_WARNING,
     "\"(v.a > 0 && v.a) < 1\"", "v.a > 0 && (v.a < 1)"},
    {"geckolib", "v.a % 2 > 1", "molang-precedence", SEVERITY_WARNING, "v.a % (2 > 1)", NULL},
    {"geckolib", "v.a = 2; return v.a;", "molang-unread", SEVERITY_WARNING, "a space before it",
     "v.a = 2;return v.a;"},
    {"geckolib", "math.max(1, 2, 3)", "molang-unread", SEVERITY_WARNING, "ignores the rest", NULL},
    {"geckolib", "math.asin(v.a)", "molang-result", SEVERITY_WARNING, "radians", NULL},
    {"geckolib", "v.a ?? 1", "molang-syntax", SEVERITY_ERROR, "drops the clip", NULL},

    {"cobblemon", "3 * .05", "molang-number", SEVERITY_WARNING, "\".05\" as 5", "3 * 0.05"},
    {"cobblemon", "2e1 + 3", "molang-number", SEVERITY_WARNING, "\"2e1\" as 2", "20 + 3"},
    {"cobblemon", "NaN + 3", "molang-name", SEVERITY_WARNING, "\"NaN\", so it plays as 0", NULL},
    {"cobblemon", "q.life_time", "molang-name", SEVERITY_WARNING, "is q.anim_time", NULL},
    {"cobblemon", "2 - this", "molang-name", SEVERITY_WARNING, "always 1", NULL},
    {"cobblemon", "(1 + 2)) * 3", "molang-unread", SEVERITY_WARNING, "only \"(1 + 2)\"", NULL},
    {"cobblemon", "(1 + 2))", "molang-unread", SEVERITY_WARNING, "closes nothing", NULL},
    {"cobblemon", "9 % 4", "molang-unread", SEVERITY_WARNING, "math.mod", NULL},
    {"cobblemon", "math.coa(3)", "unknown-function", SEVERITY_WARNING, "'cos'", NULL},
    {"cobblemon", "math.lerprotate(1, 2, 0)", "unknown-function", SEVERITY_WARNING, "'lerp_rotate'",
     NULL},
    {"cobblemon", "v.a / 0", "molang-result", SEVERITY_WARNING, "infinity", NULL},
    {"cobblemon", "2 * (3", "molang-syntax", SEVERITY_ERROR, "the whole file", NULL},

    {"ysm", "2 - this", "molang-syntax", SEVERITY_WARNING, "whole expression as 0", NULL},
    {"pal", "2 * (3", "molang-syntax", SEVERITY_WARNING, "the channel's default", NULL},
};

static const char *file_with(const char *source)
{
    return file_of_clips(
        formatted("'animation.a.b': {'bones': {'head': {'position': ['%s', 0, 0]}}}", source));
}

static void start(Session *session, const char *target, const char *source)
{
    Error error = {0};
    Buffer text = {0};
    buffer_add(&text, file_with(source));
    Document *document = document_from_text("a.json", &text, target_find(target, &error), &error);
    require(document, "%s", error.message);
    session_start(session, document);
}

static void release_findings(void *findings)
{
    findings_free(findings);
}

static const Findings *findings_for(const char *target, const char *source)
{
    Findings *findings = arena_alloc(test_arena(), 1, sizeof *findings);
    Session session;
    test_release_later(release_findings, findings);
    start(&session, target, source);
    check_document(session.document, NULL, (CheckOptions){0}, findings);
    session_free(&session);
    return findings;
}

TEST(each_slip_gives_one_finding_of_the_right_weight)
{
    EACH_ROW (i, ROWS) {
        const Findings *findings = findings_for(ROWS[i].target, ROWS[i].source);
        require(findings->list.count == 1 && count_of_rule(findings, ROWS[i].rule) == 1,
                "%s gives:\n%s", ROWS[i].source, findings_text(findings));
        expect_equal(findings->list.items[0].severity, ROWS[i].severity);
        expect_contains(findings->list.items[0].message, ROWS[i].says);
    }
}

TEST(only_a_clear_meaning_is_fixed)
{
    EACH_ROW (i, ROWS) {
        Session session;
        Strings asked = {0};
        Fixes made = {0};
        Error error = {0};
        start(&session, ROWS[i].target, ROWS[i].source);
        strings_add(&asked, ROWS[i].rule);
        expect(check_fix_all(session_fixer(&session), &asked, &made, &error));
        expect_text(session.document->file.text.data,
                    file_with(ROWS[i].fixed ? ROWS[i].fixed : ROWS[i].source));
        fixes_free(&made);
        strings_free(&asked);
        session_free(&session);
    }
}

TEST(what_may_well_be_meant_gives_no_finding)
{
    static const struct {
        const char *target, *source;
    } rows[] = {
        {"geckolib", ".75"},
        {"geckolib", "custom.swing * query.swim_time + v.set_by_the_mod"},
        {"geckolib", "(v.a * 2) > 1 && v.b ? 2 - math.pi : false"},
        {"geckolib", "pace = 2;pace * 3 % 4 ^ 2"},
        {"cobblemon", "+3 * math.sin(q.anim_time * +2.5f) + v.limb_swing * 2.;"},
        {"ysm", "(v.a == 1 ? 3) + math.atan(ysm.head_yaw);"},
    };
    EACH_ROW (i, rows)
        expect_text(findings_text(findings_for(rows[i].target, rows[i].source)), "");
}
