/* Random expressions in each dialect. A rewrite is held against arithmetic on the value of the
 * original, and a translation against that value itself. */
#include "check/random_clip.h"
#include "keybone/molang/translate.h"

/* All that one evaluation reads. */
typedef struct {
    double clock, age, yaw, this_value, a, b;
} World;

static const World WORLDS[] = {
    {0.75, 3.25, 20, 7, 3, -2}, {0.125, 1.5, -35, -4, 0, 1}, {1.375, 0.5, 0.5, 1, -1.5, 0}};

static bool one_in(size_t count)
{
    return random_below(count) == 0;
}

static const char *random_leaf(void)
{
    static const char *const plain[] = {"2",           "0.25",
                                        "3",           "0",
                                        "10",          "1",
                                        "v.a",         "variable.b",
                                        "Q.Yaw",       "query.yaw",
                                        "q.anim_time", "v.anim_time",
                                        "q.life_time", "query.anim_time",
                                        "math.pi",     "this"};
    static const char *const odd[] = {".5",  "2.",    "1e1", "1.5f",    "true",
                                      "NaN", "tempo", "1 0", "t.unset", "v.age_in_ticks"};
    return one_in(8) ? RANDOM_ITEM(odd) : RANDOM_ITEM(plain);
}

static const char *random_sum(size_t depth);

static const char *random_call(size_t depth)
{
    static const struct {
        const char *name;
        size_t count;
    } functions[] = {{"sin", 1},
                     {"cos", 1},
                     {"abs", 1},
                     {"atan", 1},
                     {"asin", 1},
                     {"acos", 1},
                     {"atan2", 2},
                     {"round", 1},
                     {"trunc", 1},
                     {"sign", 1},
                     {"copy_sign", 2},
                     {"min", 2},
                     {"max", 3},
                     {"clamp", 3},
                     {"lerp", 3},
                     {"lerprotate", 3},
                     {"lerp_rotate", 3},
                     {"inverse_lerp", 3},
                     {"hermite_blend", 1},
                     {"min_angle", 1},
                     {"to_deg", 1},
                     {"d2r", 1},
                     {"mod", 2},
                     {"ease_in_sine", 3},
                     {"ease_out_back", 3},
                     {"ease_in_out_expo", 3},
                     {"ease_out_bounce", 3}};
    const size_t index = random_below(COUNT_OF(functions));
    Buffer arguments = {0};
    for (size_t i = 0; i < functions[index].count; i++)
        buffer_add_listed(&arguments, ", ", random_sum(depth));
    return formatted("math.%s(%s)", functions[index].name, kept(&arguments));
}

static const char *random_term(size_t depth)
{
    static const char *const signs[] = {"-", "-", "-", "!", "--", "+"};
    const char *sign = one_in(6) ? RANDOM_ITEM(signs) : "";
    if (depth == 0 || one_in(2))
        return formatted("%s%s", sign, random_leaf());
    if (one_in(2))
        return formatted("%s%s", sign, random_call(depth - 1));
    return formatted("%s(%s)", sign, random_sum(depth - 1));
}

/* It has few brackets, so that each dialect groups it in its own way. */
static const char *random_sum(size_t depth)
{
    static const char *const operators[] = {" + ", "+",  " - ",  "-",    " * ",  "*",   " / ",
                                            " > ", "<=", " == ", " && ", " || ", " % ", " ^ "};
    Buffer text = {0};
    buffer_add(&text, random_term(depth));
    for (size_t count = random_below(depth + 2); count > 0; count--) {
        buffer_add(&text, RANDOM_ITEM(operators));
        buffer_add(&text, random_term(depth));
    }
    if (depth > 0 && one_in(6)) {
        buffer_printf(&text, " ? %s", random_sum(depth - 1));
        if (!one_in(4))
            buffer_printf(&text, " : %s", random_sum(depth - 1));
    }
    return kept(&text);
}

static const char *random_source(void)
{
    static const char *const forms[] = {"#1",
                                        "#1",
                                        "#1",
                                        "#1",
                                        "#1",
                                        " #1 ",
                                        "#1;",
                                        "return #1;",
                                        "#1) + #2",
                                        "(#1)2",
                                        "t.k = #1; return t.k * #2;",
                                        "v.k = #1;return v.k + #2;",
                                        "v.k = #1; #2 - v.k",
                                        "v.k = #1; v.k = v.k + #2;",
                                        "v.a > 1 ? { return #1; }; return #2;",
                                        "v.c ?? #1",
                                        "(v.a ?? 0) + #1"};
    const char *source = RANDOM_ITEM(forms);
    source = replaced(source, "#1", random_sum(2));
    return strstr(source, "#2") ? replaced(source, "#2", random_sum(1)) : source;
}

static const Molang *random_expression(const Target *target)
{
    for (;;) {
        const Molang *expression = molang_compile(test_arena(), random_source(), target->dialect);
        if (expression->root)
            return expression;
    }
}

static double value_in(const Molang *expression, World world)
{
    MolangVars given = {0};
    molang_vars_set(&given, "variable.a", (MolangValue){.number = world.a});
    molang_vars_set(&given, "variable.b", (MolangValue){.number = world.b});
    molang_vars_set(&given, "query.yaw", (MolangValue){.number = world.yaw});
    MolangScope scope = {.given = &given,
                         .anim_time = world.clock,
                         .life_time = world.age,
                         .this_value = world.this_value};
    const double value = molang_evaluate(expression, &scope);
    molang_scope_free(&scope);
    ARRAY_FREE(given);
    return value;
}

/* The text is read as a file's value is, so it may be a plain number. */
static double value_of_text(const char *text, MolangDialect dialect, World world)
{
    double number = 0;
    if (molang_read_number(dialect, text, &number))
        return number;
    const Molang *expression = molang_compile(test_arena(), text, dialect);
    expect_that(expression->root != NULL, "%s rejects %s: %s", molang_dialect_title(&dialect), text,
                expression->fault_text);
    return value_in(expression, world);
}

/* Infinity ends as 0 whatever is added to it, and a huge value leaves no digits to compare. */
static bool is_tame(const Molang *expression, World world)
{
    double number = 0;
    const bool may_be_infinite = expression->dialect.division == MOLANG_BY_ZERO_IS_INFINITE &&
                                 strchr(expression->source, '/');
    const double value = value_in(expression, world);
    return !molang_read_number(expression->dialect, expression->source, &number) &&
           fabs(value) < 1e9 && !(may_be_infinite && value == 0);
}

static bool is_close(double value, double wanted)
{
    return fabs(value - wanted) <= 1e-3 * fmax(1, fabs(wanted));
}

static void expect_value(const Molang *original, Buffer *rewritten, World world, double wanted)
{
    const char *text = kept(rewritten);
    const double value = value_of_text(text, original->dialect, world);
    expect_that(is_close(value, wanted), "%s: %s\nbecame %s\nwhich is %g, not %g",
                molang_dialect_title(&original->dialect), original->source, text, value, wanted);
}

typedef void Property(const Target *target, const Molang *expression, World world);

static void for_each_dialect(Property *property, size_t rounds)
{
    for (size_t i = 0; i < target_count(); i++) {
        const Target *target = target_at(i);
        for (size_t round = 0; target->molang && round < random_rounds(rounds); round++) {
            const Molang *expression = random_expression(target);
            const World world = RANDOM_ITEM(WORLDS);
            if (is_tame(expression, world))
                property(target, expression, world);
        }
    }
}

static void arithmetic_holds(const Target *target, const Molang *expression, World world)
{
    static const double numbers[] = {2, -3, 0.5, -0.25, -1};
    const double number = RANDOM_ITEM(numbers);
    const double value = value_in(expression, world);
    Buffer out = {0};
    molang_add_number(expression, number, &out);
    expect_value(expression, &out, world, value + number);
    molang_multiply(expression, number, &out);
    expect_value(expression, &out, world, value * number);

    const Molang *other = random_expression(target);
    /* In one dialect the first operand's -math.pi would spoil the second's math.pi. */
    const bool spoils_pi = strstr(expression->source, "-math.pi") != NULL;
    const bool assigns = expression->uses & MOLANG_SETS_VARIABLE;
    if (!is_tame(other, world) || spoils_pi || assigns)
        return;
    if (molang_join(expression, '+', other, &out))
        expect_value(expression, &out, world, value + value_in(other, world));
    if (molang_join(expression, '*', other, &out))
        expect_value(expression, &out, world, value * value_in(other, world));
}

TEST(adding_multiplying_and_joining_are_arithmetic)
{
    for_each_dialect(arithmetic_holds, 600);
}

static void mirror_holds(const Target *target, const Molang *expression, World world)
{
    Strings inputs = {0};
    strings_add(&inputs, "query.yaw");
    strings_add(&inputs, "variable.b");
    const MolangMirror mirror = {!one_in(3), &inputs};
    const double sign = mirror.negate_result ? -1 : 1;
    World opposite = world;
    opposite.yaw = -world.yaw;
    opposite.b = -world.b;
    opposite.this_value = sign * world.this_value;

    Buffer out = {0};
    molang_mirror(expression, mirror, &out);
    const Molang *mirrored = molang_compile(test_arena(), buffer_text(&out), target->dialect);
    expect_value(expression, &out, opposite, sign * value_in(expression, world));
    /* A lone number such as 1.5f may be respelled. */
    const bool is_number =
        strspn(expression->source, " +-.0123456789f") == strlen(expression->source);
    if (mirrored->root && !is_number) {
        molang_mirror(mirrored, mirror, &out);
        expect_text(kept(&out), expression->source);
    }
    strings_free(&inputs);
}

TEST(a_mirror_is_the_opposite_and_undoes_itself)
{
    for_each_dialect(mirror_holds, 600);
}

static void retime_holds(const Target *target, const Molang *expression, World world)
{
    static const MolangClock clocks[] = {{2, 0, 0}, {0.5, -0.25, 0}, {-1, 2, 0}, {1, 0.75, 1}};
    (void)target;
    const MolangClock clock = RANDOM_ITEM(clocks);
    World later = world;
    later.clock = world.clock * clock.scale + clock.offset;
    if (clock.wrap > 0)
        later.clock = fmod(later.clock, clock.wrap);
    Buffer out = {0};
    molang_retime(expression, clock, &out);
    expect_value(expression, &out, world, value_in(expression, later));
}

TEST(a_retime_moves_the_clips_own_clock_and_no_other)
{
    for_each_dialect(retime_holds, 400);
}

static size_t translations, obstacles;

static void translation_holds(const Target *target, const Molang *expression, World world)
{
    /* Where infinity is carried along, no other dialect can follow it. */
    const bool may_be_infinite =
        target->dialect.division == MOLANG_BY_ZERO_IS_INFINITE && strchr(expression->source, '/');
    const double wanted = value_in(expression, world);
    for (size_t i = 0; i < target_count() && !may_be_infinite; i++) {
        const Target *to = target_at(i);
        if (!to->molang)
            continue;
        const MolangRequest request = {to->dialect, &world.this_value};
        const MolangTranslation result = molang_translate(test_arena(), expression, request);
        if (!result.expression) {
            expect_contains(result.obstacle, molang_dialect_title(&to->dialect));
            obstacles++;
            continue;
        }
        translations++;
        const char *text = result.expression->source;
        const double value = value_of_text(text, to->dialect, world);
        expect_that(is_close(value, wanted), "%s: %s\nin %s: %s\nis %g, not %g", target->name,
                    expression->source, to->name, text, value, wanted);
    }
}

/* A recipe may round the last digit in another way. So a long search finds a rare expression that
 * tests such a result for being exactly 0, and differs. */
TEST(a_translation_has_the_same_value_in_every_pair_of_dialects)
{
    for_each_dialect(translation_holds, 120);
    expect_that(obstacles * 5 < translations, "%zu were translated, and %zu not", translations,
                obstacles);
}
