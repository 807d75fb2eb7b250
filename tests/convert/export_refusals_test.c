/* How an export words its refusals. */
#include "support/program.h"
#include "support/script.h"

/* Ten clips. In each, two bones read an input of that clip's own, and in the last three one more
 * bone is random. */
static void put_refused_file(void)
{
    Buffer clips = {0};
    for (int i = 0; i < 10; i++)
        buffer_printf(&clips,
                      "%s'c%d': {'animation_length': 1, 'bones': {%s'head': {'rotation': ['v.x%d', "
                      "0, 0]}, 'body': {'rotation': [0, 'v.x%d', 0]}}}",
                      i ? ", " : "", i, i >= 7 ? "'root': {'scale': 'math.random(1, 2)'}, " : "", i,
                      i);
    put_file("in.json", file_of_clips(kept(&clips)));
}

TEST(a_long_refusal_is_counted_by_cause)
{
    put_refused_file();
    const Run run = keybone("export in.json --target bedrock --to moves");
    expect_equal(run.status, 1);
    expect_text(run.out, "");
    expect_contains(
        run.err,
        "in.json: 20 places in 10 clips: Molang has to be baked, and reads inputs that have no "
        "value\n"
        "in.json:   give --var NAME=VALUE for variable.x0, variable.x1, variable.x2, variable.x3, "
        "variable.x4, variable.x5, variable.x6, variable.x7, variable.x8, variable.x9\n"
        "in.json:   clip 'c0', head rotation\n"
        "in.json:   clip 'c0', body rotation\n"
        "in.json:   clip 'c1', head rotation, and 17 more\n"
        "in.json: 3 places in 3 clips: it has to be baked, and its Molang is random; give --seed");
    expect_equal(occurrences(run.err, "\n"), 11);
}

TEST(with_json_every_place_is_listed)
{
    put_refused_file();
    const Run run = keybone("export in.json --target bedrock --to moves --json -o out.json");
    expect_equal(run.status, 1);
    expect_equal(occurrences(run.err, "it has to be baked"), 23);
    expect_contains(run.err, "clip 'c9', body rotation: it has to be baked, and its Molang needs "
                             "variable.x9");
}

TEST(the_command_counts_by_cause_too)
{
    put_refused_file();
    const Run run = keybone("run in.json --target bedrock --clip c0 -c 'export moves out.json'");
    expect_failure(run, 1, "clip 'c0', head rotation: ");
    expect_contains(run.err,
                    "(23 places in all. In 20, Molang has to be baked, and reads inputs that have "
                    "no value. In 3, it has to be baked, and its Molang is random");
}
