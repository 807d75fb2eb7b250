#include "support/simulation.h"

static const Clip *cycled(const char *table, const char *flags)
{
    put_file("t.csv", table);
    const Run run = keybone(formatted("cycle t.csv --name animation.c %s", flags));
    require(run.status == 0, "%s", run.err);
    return clip_in(TARGET_BEDROCK, run.out, "animation.c");
}

TEST(rows_are_stepped_by_default_and_come_round)
{
    static const char table[] = "a,b.position.x,b.scale,c.z\n10,1,2,5\n30,3,4,6\n";
    const Clip *stepped = cycled(table, "--rate 4");
    expect_equal(stepped->length, 0.5);
    expect_vector(played(stepped, "a", CHANNEL_ROTATION, 0.24), 0, 10, 0);
    expect_vector(played(stepped, "b", CHANNEL_POSITION, 0.49), 3, 0, 0);
    expect_vector(played(stepped, "b", CHANNEL_SCALE, 0.5), 1, 2, 1);
    expect_vector(played(stepped, "c", CHANNEL_ROTATION, 0.25), 0, 0, 6);
    expect_vector(played(cycled(table, "--rate 4 --lerp linear"), "a", CHANNEL_ROTATION, 0.4375), 0,
                  15, 0);
    expect_vector(
        played(cycled(table, "--rate 4 --lerp catmullrom"), "a", CHANNEL_ROTATION, 0.0625), 0,
        13.125, 0);
}

TEST(tables_read_as_spreadsheets_save_them)
{
    static const char *const tables[] = {
        "a,b\n1.5,-2\n3,4",
        "a,why,b,spare\n1.5,lean,-2,\n3,back,\"1,250.5\",",
        "\xEF\xBB\xBF"
        "a;b\r\n1,5;-2\r\n\r\n3;4\r\n",
        "a\tb\t\n1,5\t\xE2\x88\x92"
        "2\t\n3\t4\t\n",
        "\"a\",\"b\"\r\"1,5\", \"-2\"\r3,4\r",
        "Slither, draft 2\n,,\nstep,a,b\n1,1.5,-2\n2,3,4\n,,\n",
        "sep=;\n;a;b\nleft;1,500;-2\xC2\xB0\nright;3;4\n",
    };
    EACH_ROW (i, tables) {
        const Clip *clip = cycled(tables[i], "--rate 1");
        expect_equal(clip->bone_count, 2);
        expect_equal(clip->length, 2);
        expect_vector(played(clip, "a", CHANNEL_ROTATION, 0), 0, 1.5, 0);
        expect_vector(played(clip, "b", CHANNEL_ROTATION, 0), 0, -2, 0);
    }
    expect_vector(played(cycled("a;b\n1.250,5;2\n", "--rate 1"), "a", CHANNEL_ROTATION, 0), 0,
                  1250.5, 0);
    expect_vector(played(cycled("a\n1,5\n2\n", "--rate 1"), "a", CHANNEL_ROTATION, 0), 0, 1.5, 0);
}

TEST(what_is_ambiguous_is_refused_by_its_cell)
{
    static const char *const cases[][2] = {
        {"a\tb\n1,500\t2\n", "t.csv:2:1: cell A2: '1,500' could be 1.5 or 1500"},
        {"a;b\n1,5;2.000\n", "cell B2: '2.000' could be 2 or 2000"},
        {"a,b\n1,5,2\n", "cell C2: its column has no header"},
        {"a,b\n1,2\n\n3,\n", "cell B4: it is empty"},
        {"a,b\n1,2\n3,#REF!\n", "cell B3: '#REF!' is not a number"},
        {"a,A.rotation.y\n1,2\n", "cell B1: 'A.rotation.y' is the same axis as in A1"},
        {"a.rotaton.x,b\n1,2\n", "did you mean 'rotation'"},
        {"a.scale.w,b\n1,2\n", "the axis must be x, y or z"},
        {"a,b\nx,y\n3,4\n", "cell A2: the header must be one row"},
        {"a,b\n#N/A,#N/A\n3,4\n", "cell A2: '#N/A' is not a number"},
        {"1,2\n3,4\n", "needs a row of bone names"},
        {"a,b\n1,\"2\n", "a double quote is not closed"},
    };
    EACH_ROW (i, cases) {
        put_file("t.csv", cases[i][0]);
        const Run run = keybone("cycle t.csv --name c --rate 1");
        expect_equal(run.status, 2);
        expect_contains(run.err, cases[i][1]);
        expect_text(run.out, "");
    }
}

TEST(a_cycle_by_distance_follows_the_blocks_moved_and_keeps_the_files_other_clips)
{
    put_file("t.csv", "head.x\n0\n10\n20\n30\n");
    put_file("o.json", quoted("{'animations': {'animation.old': {'loop': true}}} // mine"));
    expect_equal(
        keybone("cycle t.csv --name animation.c --per-block 2 --phase 0.25 -o o.json").status, 0);
    expect_contains(get_file("o.json"), quoted("{'animations': {'animation.old': {'loop': true},"));
    expect_contains(get_file("o.json"), "// mine");
    /* The swing lags by a tick and a half: 1.35 blocks count as 1.275, which is 2.55 rows. */
    const JsonNode *samples = simulated("o.json --clip animation.c --set speed=1 --time 0,1.35");
    expect_equal(reported_turn(samples, 0, "head"), 10);
    expect_equal(reported_turn(samples, 1, "head"), 30);
    expect_failure(keybone("cycle t.csv --name c --per-block 2 --to moves"), 1,
                   "has no anim_time_update");
}

TEST(the_serpents_clip_is_what_its_table_gives)
{
    const char *folder = formatted("%s/examples/serpent", path_from_environment("KEYBONE_SOURCE"));
    const Run run =
        keybone(formatted("cycle '%s/slither.csv' --name animation.serpent.slither --per-block 3 "
                          "--phase random -o '%s/animations/serpent.animation.json' --dry-run",
                          folder, folder));
    expect_equal(run.status, 0);
    expect_text(run.out, "");
}
