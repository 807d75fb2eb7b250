/* Each runtime's Molang: what it computes, what it rejects, and what its names mean. */
#include "keybone/molang/molang.h"
#include "keybone/target/target.h"
#include "support/test.h"

#include <math.h>

typedef struct {
    const char *source;
    double value;
} Row;

static MolangDialect dialect_of(const char *target)
{
    Error error = {0};
    return target_find(target, &error)->dialect;
}

static const Molang *compiled(const char *target, const char *source)
{
    return molang_compile(test_arena(), source, dialect_of(target));
}

/* The clip is half a second in, and the entity 7 seconds old. */
static double value_with(const char *target, const char *source, const MolangVars *given)
{
    const Molang *expression = compiled(target, source);
    expect_that(expression->root, "%s in %s: %s", source, target, expression->fault_text);
    MolangScope scope = {.given = given, .anim_time = 0.5, .life_time = 7, .this_value = 40};
    const double value = molang_evaluate(expression, &scope);
    molang_scope_free(&scope);
    return value;
}

static void expect_values(const char *target, const Row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double value = value_with(target, rows[i].source, NULL);
        expect_that(fabs(value - rows[i].value) < 1e-6, "%s in %s is %g, not %g", rows[i].source,
                    target, value, rows[i].value);
    }
}

static void expect_fault(const char *target, const char *source, const char *message)
{
    const Molang *expression = compiled(target, source);
    require(!expression->root, "%s takes %s", target, source);
    expect_contains(expression->fault_text, message);
}

TEST(geckolib_computes_in_its_own_way)
{
    const Row rows[] = {
        {"3 * 4 > 2", 3},
        {"5 - 1 > 0 ? 8 : 9", 8},
        {"1 - 2 > 0 ? 8 : 9", 9},
        {"3 > 0 && 3 < 1", 0},
        {"0.5 > 0 && 0.5 < 1", 0},
        {"(0.5 > 0) && (0.5 < 1)", 1},
        {"0 ? 1 : 0 ? 2 : 3", 3},
        {"2 * 3 ^ 2", 18},
        {"2 ^ 3 ^ 2", 64},
        {"-3 ^ 2", 9},
        {"1 + 11 % 4 * 2", 7},
        {"4 - -2", 6},
        {"!0 + !(2)", 1},
        {"9 / 0 + 4 % 0", 13},
        {"2 5 + 1 . 5", 26.5},
        {"3 > = 3", 1},
        {"1 + .75 + 3. + 2e3 + 4.5f + true + this + NaN + tempo", 1},
        {"1e-2 * 3", -6},
        {"Q.Anim_Time + query.life_time", 7.5},
        {"v.a = 4; v.a * 3", 12},
        {"v.a = 4; v.a * 3;", 12},
        {"v.a = 4;return v.a * 3;what is (this", 12},
        {"return 2;3", 2},
        {"v.a = 4; return v.a * 3;", 0},
        {"v.a = 4; return v.a + 3;", 3},
        {"v.a = 4; variable.a = 1; v.a - variable.a", 3},
        {"v.a.b = 4; v.a = 1; v.a.b", 4},
        {"math.atan(90)", atan(M_PI / 2)},
        {"math.acos(30)", acos(M_PI / 6)},
        {"math.atan2(1, 0)", 90},
        {"math.round(-7.5) + math.round(0.5)", -6},
        {"math.lerprotate(340, 40, 0.5)", 10},
        {"math.max(1, 2, 9)", 2},
        {"math.random(0) + math.random(3, 3, 99)", 3},
        {"2 - math.pi", 2 - M_PI},
        {"-(math.pi)", -M_PI},
        {"math.pi + -math.pi + math.pi", M_PI},
    };
    expect_values("geckolib", rows, COUNT_OF(rows));
    expect_values("geckolib5", rows, COUNT_OF(rows));
}

TEST(geckolib_rejects_what_it_has_no_grammar_for)
{
    const struct {
        const char *source, *message;
    } rows[] = {
        {"v.a ?? 1", "GeckoLib has no '?\?'"},
        {"v.a ? 1", "no '?' without ':'"},
        {"v.a == 'b'", "no strings"},
        {"{1;}", "no braces"},
        {"loop(2, v.a)", "no function loop"},
        {"q.position(1)", "no queries with arguments"},
        {"2 * +3", "no '+' before a value"},
        {"--v.a", "no '--' before a value"},
        {"math.sin(3", "a ')' is missing"},
        {"math.sin(3))", "this ')' closes nothing"},
        {"math.pow(3)", "takes 2 arguments, not 1"},
        {"math.coa(3)", "did you mean"},
        {"v.a = 1; return math.abs(v.a);", "no space before it"},
        {"3 *", "ends too early"},
    };
    EACH_ROW (i, rows)
        expect_fault("geckolib", rows[i].source, rows[i].message);
}

TEST(a_lone_number_is_read_in_full_only_where_the_runtime_does_so)
{
    const Row in_full[] = {{".75", 0.75}, {" -2e1 ", -20}, {"+3", 3}, {"4.5f", 4.5}};
    const Row as_words[] = {{".75", 0}, {"2e1", 0}, {"4.5f", 0}, {"-4.5", -4.5}};
    expect_values("geckolib", in_full, COUNT_OF(in_full));
    expect_values("geckolib5", as_words, COUNT_OF(as_words));
    double value = 0;
    expect(molang_read_number(dialect_of("geckolib"), ".75", &value) && value == 0.75);
    expect(molang_read_number(dialect_of("cobblemon"), " -1.25", &value) && value == -1.25);
    expect(!molang_read_number(dialect_of("geckolib5"), ".75", &value));
    expect(!molang_read_number(dialect_of("cobblemon"), "2e1", &value));
}

TEST(cobblemon_reads_the_first_expression_leniently)
{
    const Row rows[] = {
        {"4 9", 4},
        {"9 % 4", 9},
        {"(1 + 2)) * 5", 3},
        {"v.a = 4; return v.a * 3;", 4},
        {"+3 * +2", 6},
        {".25 * 2", 50},
        {"3e2 + 5", 3},
        {"2.5f", 2.5},
        {"NaN - 4 + wobble + math.coa(3)", -4},
        {"this", 1},
        {"3 * 4 > 2", 1},
        {"math.min(2 / 0 * 3, 8)", 8},
        {"2 / 0", 0},
        {"math.trunc(-0.5) + math.round(-7.5)", -8},
        {"math.hermite_blend(0.1)", 1},
        {"math.lerprotate(0, 90, 0.5) + math.ease_in_quad(2, 4, 0.5)", 0},
        {"math.lerp_rotate(0, 90, 0.5)", 45},
        {"math.r2d(math.d2r(30))", 30},
        {"v.anim_time", 0.5},
        {"q.anim_time", 7},
        {"v.age_in_ticks", 140},
        {"q.life_time", 0},
    };
    expect_values("cobblemon", rows, COUNT_OF(rows));
    expect_fault("cobblemon", "2 * (3", "a ')' is missing");
    expect_fault("cobblemon", "", "empty");
    expect_equal(compiled("cobblemon", "v.anim_time")->uses, MOLANG_USES_CLOCK);
    expect_equal(compiled("cobblemon", "q.anim_time")->uses, MOLANG_USES_LIFE_TIME);
    expect_equal(compiled("cobblemon", "q.life_time + NaN")->uses, 0);
    expect_equal(compiled("cobblemon", "q.ground_speed + NaN")->input_count, 0);
}

TEST(ysm_has_its_own_functions_and_namespaces)
{
    const Row rows[] = {
        {"math.asin(1) + math.atan2(1, 0)", M_PI},
        {"math.hermite(0.1) + math.hermite_blend(0.2)", 2},
        {"math.ln(math.e)", 1},
        {"math.randomi(3, 3) + math.roll(2, 1, 1) + math.rolli(2, 4, 4)", 13},
        {"6 / 0 + ysm.head_yaw + ctrl.run + 3 * 4 > 2", 1},
    };
    expect_values("ysm", rows, COUNT_OF(rows));
    expect_fault("ysm", "this + 1", "YSM has no 'this'");
    expect_fault("ysm", "other.x + 1", "YSM has no namespace 'other'");
    expect_fault("ysm", "math.sign(1)", "YSM has no function math.sign");
}

TEST(pal_has_the_easings)
{
    expect_near(value_with("pal", "math.ease_in_quad(0, 8, q.anim_time)", NULL), 2, 1e-9);
}

TEST(an_input_feeds_a_variable_however_the_dialect_spells_it)
{
    const MolangDialect dialect = dialect_of("geckolib");
    MolangVars given = {0};
    molang_vars_set(&given, molang_input_name(test_arena(), dialect, "v.a"),
                    (MolangValue){3, NULL});
    molang_vars_set(&given, molang_input_name(test_arena(), dialect, "Tempo"),
                    (MolangValue){20, NULL});
    expect_equal(value_with("geckolib", "v.a + variable.a + tempo", &given), 26);
    expect_equal(compiled("geckolib", "v.a + variable.a + tempo + .5")->input_count, 2);
    expect(!molang_input_name(test_arena(), (MolangDialect){0}, "tempo"));
    ARRAY_FREE(given);
}
