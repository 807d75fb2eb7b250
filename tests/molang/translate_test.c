/* The text that a translation writes, and what it cannot translate. */
#include "keybone/molang/translate.h"
#include "support/test.h"

typedef struct {
    const char *from, *source, *to, *wanted;
} Row;

static MolangDialect dialect_of(const char *target)
{
    Error error;
    return target_find(target, &error)->dialect;
}

static const char *translated(const Row *row)
{
    const Molang *source = molang_compile(test_arena(), row->source, dialect_of(row->from));
    require(source->root, "%s: %s", row->source, source->fault_text);
    const MolangRequest request = {dialect_of(row->to), &(double){-4}};
    const MolangTranslation result = molang_translate(test_arena(), source, request);
    return result.expression ? result.expression->source : result.obstacle;
}

TEST(text_that_means_the_same_stays_as_it_is)
{
    static const char *const sources[] = {"Math.sin( q.anim_time*90 ) *2.50",
                                          "-math.cos(query.life_time) / 2 - -3",
                                          "q.is_baby ? (1) : variable.size+1"};
    static const char *const targets[] = {"geckolib", "geckolib5", "ysm", "pal"};
    EACH_ROW (i, sources) {
        for (size_t k = 0; k < COUNT_OF(targets); k++) {
            expect_text(translated(&(Row){"bedrock", sources[i], targets[k], NULL}), sources[i]);
            expect_text(translated(&(Row){targets[k], sources[i], "bedrock", NULL}), sources[i]);
        }
    }
}

TEST(only_the_same_calculation_is_surely_alike)
{
    static const struct {
        const char *in_cobblemon, *in_bedrock;
        bool alike;
    } rows[] = {
        {"1+math.sin(q.anim_time*90)/2", "1 + (math.sin(query.life_time * 90)) / 2", true},
        {"v.anim_time", "q.anim_time", true},
        {"q.anim_time", "q.anim_time", false},
        {"v.anim_time*.5", "q.anim_time*.5", false},
        {"(1+2)*3", "1+2*3", false},
        {"math.sin(1)", "math.cos(1)", false},
        {"math.min(1/v.anim_time, 3)", "math.min(1/q.anim_time, 3)", false},
        {"math.max(math.ln(v.anim_time), -3)", "math.max(math.ln(q.anim_time), -3)", false},
        {"v.size", "v.size", false},
    };
    EACH_ROW (i, rows) {
        const Molang *a =
            molang_compile(test_arena(), rows[i].in_cobblemon, dialect_of("cobblemon"));
        const Molang *b = molang_compile(test_arena(), rows[i].in_bedrock, dialect_of("bedrock"));
        expect_that(molang_surely_alike(a, b) == rows[i].alike, "%s", rows[i].in_bedrock);
    }
}

TEST(only_what_differs_is_respelled)
{
    static const Row rows[] = {
        {"bedrock", "q.x - 1 > 0 ? 7 : 2", "geckolib", "(q.x - 1) > 0 ? 7 : 2"},
        {"bedrock", "q.x > 0 && q.x < 1", "geckolib", "q.x > 0 && (q.x < 1)"},
        {"bedrock", "6.0f - .5 * 1e2", "geckolib", "6 - 0.5 * 100"},
        {"bedrock", "q.x > 0.5 ? 7", "geckolib", "q.x > 0.5 ? 7 : 0"},
        {"bedrock", "-math.pi * --q.x", "geckolib", "-(math.pi) * (-(-q.x))"},
        {"bedrock", "30 - this", "geckolib", "30 - -4"},
        {"bedrock", "t.k = v.a + 2; return t.k * 4;", "geckolib",
         "temp.k = variable.a + 2; temp.k * 4"},
        {"bedrock", "q.x > 1 ? { return 5; }; return 2;", "geckolib", "(q.x > 1) ? 5 : 2"},
        {"bedrock", "v.y ?? 0.0", "geckolib", "variable.y"},
        {"bedrock", "8 / q.x", "geckolib", "q.x == 0 ? 0 : 8 / q.x"},
        {"bedrock", "math.atan(q.x)", "geckolib", "math.atan2(q.x, 1)"},
        {"bedrock", "q.head_y_rotation(0) + 1", "geckolib", "q.head_y_rotation + 1"},
        {"geckolib", "0.5*q.x>2", "bedrock", "0.5*(q.x>2)"},
        {"geckolib", "q.x ^ 2 + q.x % 3", "bedrock", "math.pow(q.x, 2) + math.mod(q.x, 3)"},
        {"geckolib", "v.k = 3;v.k * tempo", "bedrock", "v.k = 3; return v.k * variable.tempo;"},
        {"geckolib", "8 / q.x + .5", "bedrock", "8 / (q.x == 0 ? 1 : q.x) + 0"},
        {"bedrock", "q.anim_time + query.life_time", "cobblemon", "v.anim_time + query.anim_time"},
        {"bedrock", "t.k = q.x + 2; return t.k * 4;", "cobblemon", "(q.x + 2) * 4"},
        {"bedrock", "q.modified_distance_moved", "cobblemon", "v.limb_swing"},
        {"cobblemon", "math.sin(q.anim_time*+.5))+1", "bedrock", "math.sin(q.life_time * 5)"},
        {"cobblemon", "math.trunc(v.anim_time)", "bedrock", "math.floor(q.anim_time)"},
        {"ysm", "math.asin(q.x)", "bedrock", "math.asin(q.x) / 57.2957795131"},
    };
    EACH_ROW (i, rows)
        expect_text(translated(&rows[i]), rows[i].wanted);
}

TEST(what_cannot_be_translated_has_a_cause)
{
    static const Row rows[] = {
        {"bedrock", "q.position_delta(1)", "geckolib",
         "GeckoLib cannot pass arguments to query.position_delta"},
        {"bedrock", "q.name == 'a'", "geckolib", "GeckoLib has no strings"},
        {"bedrock", "v.a ?? 3", "geckolib", "GeckoLib has no '?\?'"},
        {"bedrock", "q.ground_speed", "cobblemon", "Cobblemon has no query.ground_speed"},
        {"bedrock", "v.n = v.n + 1; return v.n;", "cobblemon", "Cobblemon has no statements"},
        {"bedrock", "math.round(math.random(-9, 9))", "geckolib",
         "GeckoLib has nothing that calculates as math.round does here"},
    };
    EACH_ROW (i, rows)
        expect_text(translated(&rows[i]), rows[i].wanted);
}
