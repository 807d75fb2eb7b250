#include "keybone/molang/molang.h"
#include "support/test.h"

typedef struct {
    const char *source;
    double value;
} Case;

static double value_in(MolangDialect dialect, const char *source)
{
    const Molang *expression = molang_compile(test_arena(), source, dialect);
    expect_that(expression->fault == MOLANG_VALID, "%s: %s", source, expression->fault_text);
    MolangScope scope = {.anim_time = 0.5, .life_time = 7, .this_value = 4};
    const double value = molang_evaluate(expression, &scope);
    molang_scope_free(&scope);
    return value;
}

static void expect_case(const Case *row)
{
    const double value = value_in((MolangDialect){0}, row->source);
    expect_that(fabs(value - row->value) < 0.0001, "%s gives %g, not %g", row->source, value,
                row->value);
}

TEST(operators_bind_in_their_order)
{
    static const Case rows[] = {
        {"2 + 3 * 4", 14},
        {"(2 + 3) * 4", 20},
        {"9 - 4 - 2", 3},
        {"24 / 4 / 2", 3},
        {"2 - -3", 5},
        {"!0 * 5", 5},
        {"1 + 2 < 4", 1},
        {"2 <= 2", 1},
        {"3 > 2 > 1", 0},
        {"1 >= 2", 0},
        {"0 == 1 < 0", 1},
        {"2 && 3 != 1", 1},
        {"1 || 0 && 0", 1},
        {"0 || 0 ? 5 : 6", 6},
        {"1 ? 2 : 0 ? 3 : 4", 2},
        {"0 ? 5", 0},
        {"2 ? 5", 5},
        {"v.unset ?? 3", 3},
        {"v.a = 0; return v.a ?? 3;", 0},
        {"v.a = 9; return v.a ?? 0 ? 1 : 2;", 9},
    };
    EACH_ROW (i, rows)
        expect_case(&rows[i]);
}

TEST(literals_and_names_are_read)
{
    static const Case rows[] = {
        {"1.5f + .5", 2},        {"TRUE + true + false", 2},
        {"'a' == 'a'", 1},       {"'a' == 'A'", 0},
        {"'a' != 'b'", 1},       {"Q.Anim_Time + query.life_time", 7.5},
        {"10 - this", 6},        {"Math.Abs(-2)", 2},
        {"ysm.head_yaw + 1", 1}, {"q.is_item_equipped('main_hand') + 1", 1},
        {"c.owner->v.x + 1", 1}, {"1 / 0", 0},
        {"math.sqrt(-1)", 0},
    };
    EACH_ROW (i, rows)
        expect_case(&rows[i]);
}

TEST(statements_and_loops_run)
{
    static const Case rows[] = {
        {"v.a = 3;", 0},
        {"v.a = 3; return variable.A * 2;", 6},
        {"t.a = 2; return temp.a; return 9;", 2},
        {"v.p.x = 5; return v.p.x;", 5},
        {"1 ? { return 3; }; return 4;", 3},
        {"0 ? { v.a = 1; } : { v.a = 2; }; return v.a;", 2},
        {"0 && (v.a = 1); 1 || (v.a = 2); return v.a;", 0},
        {"t.n = 1; loop(5, { t.n = t.n * 2; }); return t.n;", 32},
        {"loop(5000, { t.n = t.n + 1; }); return t.n;", 1024},
        {"loop(3, { loop(9, { t.n = t.n + 1; break; }); }); return t.n;", 3},
        {"loop(4, { t.i = t.i + 1; t.i == 2 ? continue; t.n = t.n + t.i; }); return t.n;", 8},
    };
    EACH_ROW (i, rows)
        expect_case(&rows[i]);
}

TEST(a_struct_is_copied_by_value)
{
    static const Case rows[] = {
        {"v.a.x = 3; v.b = v.a; return v.b.x;", 3},
        {"v.a.x = 3; v.b = v.a; v.a.x = 4; return v.b.x;", 3},
        {"v.a.x = 3; v.b = v.a; v.b.x = 4; return v.a.x;", 3},
        {"v.a.p.x = 3; v.b = v.a; v.c.q = v.b.p; return v.c.q.x;", 3},
        {"t.a.x = 3; v.b = t.a; t.c = v.b; return t.c.x;", 3},
        {"v.a.s = 'cow'; v.b = v.a; return v.b.s == 'cow';", 1},
        {"v.a.x = 3; v.ab.y = 4; v.b = v.a; return (v.bb.y ?? 7) + v.ab.y;", 11},
        {"v.a.x = 3; v.a = v.a; return v.a.x;", 3},
        {"v.a.x = 3; v.a.p = v.a; return v.a.p.x + v.a.x;", 6},
        {"v.a.p.x = 3; v.a = v.a.p; return v.a.x + (v.a.p.x ?? 10);", 13},
        {"v.a.x = 3; v.c = v.b = (v.a); return v.c.x + v.b.x;", 6},
        {"v.a.x = 3; v.b.x = 4; v.c = 0 ? v.a : v.b; return v.c.x;", 4},
        {"v.a.x = 3; v.b = v.unset ?? v.a; v.b = v.b ?? 0; return v.b.x;", 3},
    };
    EACH_ROW (i, rows)
        expect_case(&rows[i]);
}

TEST(an_assignment_replaces_all_that_the_name_held)
{
    static const Case rows[] = {
        {"v.a.x = 3; v.b.y = 4; v.b = v.a; return v.b.y ?? 7;", 7},
        {"v.a.x = 3; v.b = 4; v.b = v.a; return v.b + v.b.x;", 3},
        {"v.a.x = 3; v.a = 1; return v.a + (v.a.x ?? 7);", 8},
        {"v.a = 1; v.a.x = 3; v.b = v.a; return v.b + v.b.x;", 3},
    };
    EACH_ROW (i, rows)
        expect_case(&rows[i]);
}

TEST(a_struct_that_the_expression_fills_is_not_an_input)
{
    const Molang *copy = molang_compile(test_arena(), "v.a.x = 3; v.b = v.a; return v.b.x + v.a.y;",
                                        (MolangDialect){0});
    expect(copy->input_count == 1);
    expect_contains(copy->inputs[0], "variable.a.y");
}

TEST(a_struct_that_is_copied_into_itself_stops_growing)
{
    const Molang *doubling = molang_compile(
        test_arena(), "v.a.x = 1; loop(1024, { v.a.l = v.a; v.a.r = v.a; });", (MolangDialect){0});
    MolangScope scope = {0};
    molang_evaluate(doubling, &scope);
    expect(scope.overworked && scope.assigned.count <= 4097);
    molang_scope_free(&scope);
}

TEST(variables_outlast_an_evaluation_and_temporaries_do_not)
{
    const Molang *counter = molang_compile(
        test_arena(), "v.n = v.n + 10; t.n = t.n + 1; return v.n + t.n;", (MolangDialect){0});
    MolangScope scope = {0};
    expect_equal(molang_evaluate(counter, &scope), 11);
    expect_equal(molang_evaluate(counter, &scope), 21);
    molang_scope_free(&scope);
}

TEST(the_engine_version_selects_the_rules)
{
    static const struct {
        unsigned since;
        const char *source;
        double before, after;
    } rows[] = {
        {MOLANG_ENGINE(1, 18, 10), "1 ? 2 : 0 ? 3 : 4", 3, 2},
        {MOLANG_ENGINE(1, 18, 20), "1 || 0 && 0", 0, 1},
        {MOLANG_ENGINE(1, 18, 20), "0 == 1 < 0", 0, 1},
        {MOLANG_ENGINE(1, 19, 60), "v.d = -2; return 6 / v.d;", 3, -3},
    };
    EACH_ROW (i, rows) {
        expect_equal(value_in((MolangDialect){.engine = rows[i].since - 1}, rows[i].source),
                     rows[i].before);
        expect_equal(value_in((MolangDialect){.engine = rows[i].since}, rows[i].source),
                     rows[i].after);
    }
}

TEST(math_functions_give_their_values)
{
    static const Case rows[] = {
        {"sin(30)", .5},
        {"cos(60)", .5},
        {"asin(0.5)", 30},
        {"acos(0.5)", 60},
        {"atan(1)", 45},
        {"atan2(1, -1)", 135},
        {"abs(-3)", 3},
        {"ceil(-1.2)", -1},
        {"floor(-1.2)", -2},
        {"round(1.6)", 2},
        {"trunc(-1.8)", -1},
        {"sqrt(49)", 7},
        {"exp(1)", M_E},
        {"ln(2)", M_LN2},
        {"pow(2, 5)", 32},
        {"min(2, 5)", 2},
        {"max(2, 5)", 5},
        {"clamp(9, 1, 3)", 3},
        {"clamp(-9, 1, 3)", 1},
        {"pi", M_PI},
        {"mod(7.5, 2)", 1.5},
        {"sign(3)", 1},
        {"sign(0)", -1},
        {"copy_sign(3, -2)", -3},
        {"lerp(10, 20, 0.25)", 12.5},
        {"inverse_lerp(10, 20, 12.5)", .25},
        {"lerprotate(10, 350, 0.25)", 5},
        {"min_angle(180)", -180},
        {"min_angle(-190)", 170},
        {"hermite_blend(0.25)", .15625},
        {"hermite_blend(2)", -4},
        {"die_roll(3, 2, 2)", 6},
        {"die_roll_integer(4, 5, 5)", 20},
    };
    EACH_ROW (i, rows)
        expect_case(&(Case){formatted("math.%s", rows[i].source), rows[i].value});
}

TEST(all_thirty_ease_functions_follow_their_curves)
{
    static const struct {
        const char *family;
        double in, out, in_out; /* a quarter of the way */
    } rows[] = {
        {"sine", .0761, .3827, .1464},    {"quad", .0625, .4375, .125},
        {"cubic", .0156, .5781, .0625},   {"quart", .0039, .6836, .0313},
        {"quint", .001, .7627, .0156},    {"expo", .0055, .8232, .0156},
        {"circ", .0318, .6614, .067},     {"back", -.0641, .8174, -.0997},
        {"elastic", -.0055, .9116, .012}, {"bounce", .0273, .4727, .1172},
    };
    EACH_ROW (i, rows) {
        expect_case(
            &(Case){formatted("math.ease_in_%s(3, 4, 0.25)", rows[i].family), 3 + rows[i].in});
        expect_case(
            &(Case){formatted("math.ease_out_%s(3, 4, 0.25)", rows[i].family), 3 + rows[i].out});
        expect_case(&(Case){formatted("math.ease_in_out_%s(4, 3, 0.25)", rows[i].family),
                            4 - rows[i].in_out});
    }
}

TEST(random_numbers_fill_their_range)
{
    static const Case rows[] = {
        {"loop(300, { t.x = math.random_integer(1, 3); t.lo = math.min(t.lo ?? 9, t.x); t.hi = "
         "math.max(t.hi, t.x); }); return t.lo * 10 + t.hi;",
         13},
        {"loop(300, { t.x = math.random(2, 4); t.lo = math.min(t.lo ?? 9, t.x); t.hi = "
         "math.max(t.hi, t.x); }); return t.lo >= 2 && t.lo < 2.2 && t.hi > 3.8 && t.hi <= 4;",
         1},
    };
    EACH_ROW (i, rows)
        expect_case(&rows[i]);
}

TEST(geckolib_has_its_own_functions)
{
    const MolangDialect geckolib = target_get(TARGET_GECKOLIB)->dialect;
    expect_near(value_in(geckolib, "math.to_deg(math.pi) + math.to_rad(180)"), 180 + M_PI, 1e-4);
    expect_near(value_in(geckolib, "math.asin(30)"), asin(M_PI / 6), 1e-4);
    const Molang *sign = molang_compile(test_arena(), "math.sign(1)", geckolib);
    require(sign->fault == MOLANG_UNKNOWN_FUNCTION, "GeckoLib took math.sign");
    expect_contains(sign->fault_text, "GeckoLib has no function math.sign");
    const Molang *to_deg = molang_compile(test_arena(), "math.to_deg(1)", (MolangDialect){0});
    require(to_deg->fault == MOLANG_UNKNOWN_FUNCTION, "Bedrock took math.to_deg");
    expect_contains(to_deg->fault_text, "Bedrock has no function math.to_deg");
}

TEST(a_broken_expression_is_explained_and_gives_zero)
{
    const struct {
        const char *source, *message;
    } rows[] = {
        {"1 +", "the expression ends too early"},
        {"(1 + 2", "a ')' is missing"},
        {"1 + 2)", "this ')' closes nothing"},
        {"1 + (2 3)", "expected an operator here"},
        {"5 % 2", "expected an operator here"},
        {"'open", "this string has no closing quote"},
        {"NaN", "'NaN' is not a number or a name"},
        {"math.tan(1)", "there is no function math.tan"},
        {"math.sin(1, 2)", "math.sin takes 1 argument, not 2"},
        {"math.pow(2)", "math.pow takes 2 arguments, not 1"},
        {"3 = 4;", "only a variable can be assigned to"},
        {replaced(formatted("%20000s", ""), " ", "("), "deeper than the limit of 256 levels"},
    };
    EACH_ROW (i, rows) {
        const Molang *broken = molang_compile(test_arena(), rows[i].source, (MolangDialect){0});
        MolangScope scope = {0};
        require(broken->fault != MOLANG_VALID, "%s has no fault", rows[i].source);
        expect_contains(broken->fault_text, rows[i].message);
        expect(broken->fault_offset <= strlen(rows[i].source));
        expect_equal(molang_evaluate(broken, &scope), 0);
        molang_scope_free(&scope);
    }
}
