/* Hostile input is refused by name, under caps on memory and processor time. */
#include "support/program.h"
#include "support/pty.h"

#include <unistd.h>

/* AddressSanitizer reserves more address space than any cap allows, and is several times slower. */
#ifdef __SANITIZE_ADDRESS__
#define CAPS "ulimit -t 60"
#else
#define CAPS "ulimit -t 20; ulimit -v 1000000"
#endif

static void expect_capped(const char *arguments, int status, const char *message)
{
    Pty *pty = pty_start(CAPS "; exec >/dev/null", arguments);
    expect_equal(pty_finish(pty), status);
    expect_contains(buffer_text(&pty->seen), message);
}

static const char *repeated(const char *part, size_t count)
{
    Buffer text = {0};
    for (size_t i = 0; i < count; i++)
        buffer_add(&text, part);
    return kept(&text);
}

static void put_rotation(const char *length, const char *rotation)
{
    put_file("a.json", quoted(formatted("{'animations': {'animation.a': {'animation_length': %s, "
                                        "'bones': {'head': {'rotation': %s}}}}}",
                                        length, rotation)));
}

TEST(json_beyond_a_limit_is_refused)
{
    put_file("a.json", "");
    expect(truncate("a.json", (off_t)300 << 20) == 0);
    expect_capped("list a.json", 2, "limit of 256 MiB");
    expect_capped("list /dev/zero", 2, "limit of 256 MiB");
    put_file("a.json", repeated("[", 100000));
    expect_capped("list a.json", 2, "limit of 256 levels");
    put_rotation("1", formatted("[%s0]", repeated("0,0,0,0,0,0,0,0,0,0,", 1000000)));
    expect_capped("list a.json", 2, "limit of 10 million values");
}

TEST(molang_beyond_a_limit_is_refused)
{
    put_rotation("1", formatted("['%s1', 0, 0]", repeated("(", 100000)));
    expect_capped("check a.json --json -o out", 1, "");
    expect_contains(keybone("check a.json").out, "nested");
    put_rotation("100", "['loop(1024, {loop(1024, {loop(1024, {t.a = t.a + q.anim_time;});});}); "
                        "return t.a;', 0, 0]");
    expect_capped("sample a.json --time 1", 0, "");
    expect_capped("export a.json --to moves", 1, "more work than the limit");
}

TEST(a_bake_beyond_a_limit_is_refused)
{
    put_rotation("1e8", "['math.sin(q.anim_time)', 0, 0]");
    expect_capped("run a.json -c bake", 1, "1200");
    put_rotation("700", "['90 * math.sin(q.anim_time * 50000)', 0, 0]");
    expect_capped("run a.json -c bake", 1, "limit of 500000 baked keys");
}

TEST(no_edit_writes_a_number_that_is_not_finite)
{
    static const struct {
        const char *script;
        int status;
        const char *message;
    } rows[] = {
        {"set 1e999 0 0", 2, "1e999"},
        {"set NaN 0 0", 2, "NaN"},
        {"offset nan 0 0", 2, "'nan' is not a number"},
        {"times 99 \"multiply 1e9\"", 1, "billion"},
        {"stretch inf", 2, "'inf' is not a number"},
        {"speed 0", 2, "must be from"},
        {"length 1e400", 2, "1e400"},
    };
    put_rotation("1", "{'0': [1, 0, 0], '1': [1e308, 0, 0]}");
    EACH_ROW (i, rows) {
        const Run run = keybone(formatted("run a.json -c '%s'", rows[i].script));
        expect_failure(run, rows[i].status, rows[i].message);
        expect_text(run.out, "");
    }
    const Run exported = keybone("export a.json --to geckolib");
    expect(!text_contains_folded(exported.out, "inf") &&
           !text_contains_folded(exported.out, "nan"));
}

TEST(a_pack_reaches_nothing_outside_itself)
{
    const char *clips =
        quoted("{'animations': {'animation.a': {'bones': {'b': {'rotation': [1, 0, 0],}}}}}");
    put_file("outside.json", clips);
    put_file("secret.png", "not an image");
    put_file("rigs/r.geo.json", quoted("{'geometry.outside': {'bones': [{'name': 'b'}]}}"));
    put_file("p/manifest.json", quoted("{'header': {}}"));
    put_file("p/animations/a.json", clips);
    put_file("p/g.json", quoted("{'keybone_graph': 1, 'clips': ['../outside.json'], 'nodes': {}}"));
    expect(symlink("../../outside.json", "p/animations/link.json") == 0 &&
           symlink("../rigs", "p/models") == 0);
    expect_lacks(keybone("list p").out, "link.json");
    keybone("check p --fix");
    keybone("rename p --bone b --as c -i");
    expect_text(get_file("outside.json"), clips);
    expect_contains(get_file("p/animations/a.json"), "\"c\"");
    expect_lacks(keybone("render p/animations/a.json --geometry outside").err, "geometry.outside");
    expect_contains(keybone("simulate p/g.json --time 0").err, "in the graph's folder or its pack");

    expect(unlink("p/models") == 0);
    put_file("p/models/r.geo.json", quoted("{'geometry.r': {'bones': [{'name': 'c'}]}}"));
    put_file("p/entity/e.json",
             quoted("{'minecraft:client_entity': {'description': {'geometry': {'default': "
                    "'geometry.r'}, 'textures': {'default': '../secret'}}}}"));
    expect_contains(keybone("render p/animations/a.json --style blocks").err,
                    "no texture was found");
}

TEST(a_rig_says_what_it_could_not_read)
{
    put_rotation("1", "[0, 0, 0]");
    put_file("r.json", quoted("{'geometry.r': {'bones': [{'name': 'head', 'cubes': [{'origin': "
                              "[NaN, 0, 0]}]}, {}]}}"));
    const Run run = keybone("render a.json --rig r.json");
    expect_contains(run.err, "bone 'head' has a value that is not a number");
    expect_contains(run.err, "a bone has no name");
}
