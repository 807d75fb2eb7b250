#include "support/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static void add_words(Strings *words, const char *line)
{
    for (; *line; line += strspn(line, " ")) {
        const size_t quote = *line == '\'' ? 1 : 0;
        const size_t length = strcspn(line + quote, quote ? "'" : " ");
        strings_add(words, arena_strndup(test_arena(), line + quote, length));
        line += length + 2 * quote;
    }
}

Run keybone_with_input(const char *input, const char *arguments)
{
    Strings words = {0};
    strings_add(&words, path_from_environment("KEYBONE"));
    add_words(&words, arguments);
    char **vector = arena_alloc(test_arena(), words.count + 1, sizeof *vector);
    memcpy(vector, words.items, words.count * sizeof *vector);

    put_file(".run/in", input);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, ".run/in", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, ".run/out",
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, ".run/err",
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int status = 0;
    const bool ran = posix_spawn(&child, vector[0], &actions, NULL, vector, environ) == 0 &&
                     waitpid(child, &status, 0) == child;
    posix_spawn_file_actions_destroy(&actions);
    strings_free(&words);
    require(ran && WIFEXITED(status), "keybone %s did not run to its end", arguments);

    const Run run = {WEXITSTATUS(status), get_file(".run/out"), get_file(".run/err")};
    /* The sanitizers exit with 1, which would pass for a refusal. */
    expect_lacks(run.err, "Sanitizer");
    expect_lacks(run.err, "runtime error");
    return run;
}

Run keybone(const char *arguments)
{
    return keybone_with_input("", arguments);
}

void test_failure(SourceLine at, Run run, int status, const char *message)
{
    test_check(at, run.status == status, "the exit code is %d, not %d", run.status, status);
    test_part(at, formatted("%s%s", run.out, run.err), message, true);
}
