/* Every way of spelling a flag that scripts may rely on. */
#include "support/program.h"
#include "support/script.h"

static void put_two_clips(const char *path)
{
    put_file(path, file_of_clips("'a': {'bones': {'head': {'rotation': [1, 2, 3]}}}, "
                                 "'-b': {'bones': {'head': {'rotation': [4, 5, 6]}}}"));
}

TEST(a_flag_may_be_spelled_in_each_usual_way)
{
    static const char *const spellings[] = {
        "run a.json --clip a -c 'set 7 8 9'",
        "run --clip=a '-cset 7 8 9' a.json",
        "run --commands 'set 7 8 9' a.json --clip a",
        "run '--commands=set 7 8 9' --clip x --clip a a.json",
        "run a.json --clip -b -c 'set 7 8 9'",
        "run --clip a -c 'set 7 8 9' -- -i",
        "run --clip a -c 'set 7 8 9' -- --json",
    };
    put_two_clips("a.json");
    put_two_clips("-i");
    put_two_clips("--json");
    /* This would make getopt stop at the first operand, unless it is told otherwise. */
    setenv("POSIXLY_CORRECT", "1", 1);
    EACH_ROW (i, spellings) {
        const Run run = keybone(spellings[i]);
        expect_text(run.err, "");
        expect_contains(run.out, "[7, 8, 9]");
    }
    unsetenv("POSIXLY_CORRECT");
}

TEST(a_wrong_flag_is_named)
{
    static const struct {
        const char *arguments, *message;
    } rows[] = {
        {"list a.json --jsno", "there is no option --jsno here; did you mean '--json'?"},
        {"list a.json --js", "there is no option --js here"},
        {"list a.json --fix", "there is no option --fix here"},
        {"list a.json --colour=red", "there is no option --colour here"},
        {"list a.json -xyz", "there is no option -xyz here"},
        {"list a.json -:", "there is no option -: here"},
        {"list a.json --json=1", "--json takes no value"},
        {"list a.json --json=", "--json takes no value"},
        {"run a.json -ih", "-i takes no value"},
        {"run a.json --clip", "--clip needs a value: NAME"},
        {"run a.json --cli", "there is no option --cli here"},
        {"run a.json -o", "-o needs a value: PATH"},
    };
    put_two_clips("a.json");
    EACH_ROW (i, rows) {
        const Run run = keybone(rows[i].arguments);
        expect_equal(run.status, 2);
        expect_contains(run.err, rows[i].message);
    }
}
