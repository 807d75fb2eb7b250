#include "keybone/molang/molang.h"
#include "support/test.h"

static const char *const SOURCES[] = {
    "v.a",
    "-v.a",
    "v.a + 1",
    "-v.a + 1",
    "-(v.a) + (2)",
    "-(v.a + 1)",
    "(v.a)",
    " v.a * 2 ",
    "v.a - 2",
    "v.a * -2",
    "2 - v.a - 2",
    "v.a > 1 ? 5 : 6",
    "v.a < 1 ? 5",
    "v.a ?? 4",
    "v.a > 1",
    "!v.a",
    "30 - this",
    "-this",
    "this",
    "-(this)",
    "2 * -this",
    "v.a -this",
    "q.yaw",
    "-q.yaw",
    "Query.Yaw / 2 - this",
    "math.clamp(q.yaw, -10, 50)",
    "1 - (q.yaw)",
    "-(-(v.a))",
    "(-q.yaw)",
    "t.x = v.a * 3; return t.x + 1;",
    "v.a > 1 ? { return this; }; return 2;",
    "v.a < 1 ? { return 1; };",
    "t.x = 1;",
};

static const Molang *compiled(const char *source)
{
    const Molang *expression = molang_compile(test_arena(), source, (MolangDialect){0});
    require(expression->fault == MOLANG_VALID, "%s: %s", source, expression->fault_text);
    return expression;
}

/* `side` is -1 in the mirror's world. */
static double value_of(const char *source, double side)
{
    MolangScope scope = {.this_value = 7 * side};
    molang_vars_set(&scope.assigned, "variable.a", (MolangValue){3, NULL});
    molang_vars_set(&scope.assigned, "query.yaw", (MolangValue){20 * side, NULL});
    const double value = molang_evaluate(compiled(source), &scope);
    molang_scope_free(&scope);
    return value;
}

static const char *mirrored(const char *source, bool negate)
{
    Strings inputs = {0};
    Buffer out = {0};
    strings_add(&inputs, "query.yaw");
    molang_mirror(compiled(source), (MolangMirror){negate, &inputs}, &out);
    strings_free(&inputs);
    return kept(&out);
}

TEST(a_mirror_gives_the_opposite_value_in_the_opposite_world)
{
    EACH_ROW (i, SOURCES)
        expect_near(value_of(mirrored(SOURCES[i], true), -1), -value_of(SOURCES[i], 1), 1e-9);
}

TEST(mirroring_twice_gives_the_first_text)
{
    EACH_ROW (i, SOURCES) {
        expect_text(mirrored(mirrored(SOURCES[i], true), true), SOURCES[i]);
        expect_text(mirrored(mirrored(SOURCES[i], false), false), SOURCES[i]);
    }
}

TEST(only_the_result_is_wrapped)
{
    expect_text(mirrored("v.a + 1", true), "-(v.a + 1)");
    expect_text(mirrored("-(v.a + 1)", true), "v.a + 1");
    expect_text(mirrored("t.x = -2; return t.x;", true), "t.x = -2; return -(t.x);");
    expect_text(mirrored("30 - this", false), "30 - this");
    expect_equal(value_of(mirrored("q.yaw + 1", false), -1), 21);
}

TEST(a_number_is_added_to_the_result)
{
    static const double amounts[] = {2, -2, -0.25};
    EACH_ROW (i, SOURCES) {
        for (size_t k = 0; k < COUNT_OF(amounts); k++) {
            Buffer out = {0};
            molang_add_number(compiled(SOURCES[i]), amounts[k], &out);
            const char *sum = kept(&out);
            expect_near(value_of(sum, 1), value_of(SOURCES[i], 1) + amounts[k], 1e-9);
            expect_lacks(sum, "+ -");
        }
    }
}
