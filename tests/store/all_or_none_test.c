/* Several files change together or not at all. To fail between two files, for root and for any
 * other user, the writer is stopped at each system call and loses a folder once the first has
 * changed. */
#include "support/program.h"
#include "support/script.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define FIRST "pack/animations/1/a.json"
#define SECOND "pack/animations/2/b.json"

/* The trailing comma gives `check --fix` something to mend. */
static const char *old_text(void)
{
    return quoted("{'format_version': '1.8.0', 'animations': {'animation.a': {'bones': {'head': "
                  "{'rotation': [1, 0, 0],}}}}}");
}

static void make_pack(void)
{
    put_file(FIRST, old_text());
    put_file(SECOND, old_text());
}

static ino_t inode_of(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    return status.st_ino;
}

/* Runs a subcommand, or for NULL the editor's save of all files. Messages go to the file "said". */
static void write_both(const char *arguments)
{
    if (arguments) {
        /* The leak checker does not work in a traced process. */
        setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
        execl("/bin/sh", "sh", "-c", formatted("exec \"$KEYBONE\" %s >printed 2>said", arguments),
              (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    Session *session = session_on_file(FIRST);
    session->in_script = false;
    const Outcome outcome =
        attempt(session, "loop on; open " SECOND "; loop on; open " FIRST "; wq");
    put_file("said", outcome.message);
    _exit((int)outcome.error);
}

/* Gives the writer's exit code. The folder is renamed to "lost". */
static int lose_folder_midway(const char *arguments, const char *folder)
{
    const ino_t first = inode_of(FIRST);
    const pid_t child = fork();
    if (child == 0) {
        ptrace(PTRACE_TRACEME, 0, NULL, NULL);
        raise(SIGSTOP);
        write_both(arguments);
    }
    int status = 0;
    waitpid(child, &status, WUNTRACED);
    while (WIFSTOPPED(status) && inode_of(FIRST) == first) {
        require(ptrace(PTRACE_SYSCALL, child, NULL, NULL) == 0,
                "this system does not allow ptrace");
        waitpid(child, &status, 0);
    }
    require(WIFSTOPPED(status), "the first file never changed: %s", get_file("said"));
    expect(rename(folder, "lost") == 0);
    ptrace(PTRACE_DETACH, child, NULL, NULL);
    waitpid(child, &status, 0);
    expect(rename("lost", folder) == 0);
    return WEXITSTATUS(status);
}

static const char *const WRITERS[] = {"run -i -c 'loop on' " FIRST " " SECOND,
                                      "rename -i pack --bone head --as skull",
                                      "check --fix --target bedrock pack", NULL};

TEST(the_first_file_is_put_back_when_the_second_fails)
{
    EACH_ROW (i, WRITERS) {
        make_pack();
        const ino_t first = inode_of(FIRST);
        expect_equal(lose_folder_midway(WRITERS[i], "pack/animations/2"), 1);
        expect_contains(get_file("said"),
                        SECOND ": cannot write: No such file or directory; no file was changed");
        expect_text(get_file(FIRST), old_text());
        expect_text(get_file(SECOND), old_text());
        expect(inode_of(FIRST) == first);
        expect_equal(count_entries("pack/animations/1"), 1);
    }
}

TEST(a_file_that_cannot_be_put_back_is_named_with_its_old_text)
{
    static const char lead[] = "could not be put back: " FIRST " (its old text is in ";
    EACH_ROW (i, WRITERS) {
        make_pack();
        expect_equal(lose_folder_midway(WRITERS[i], "pack/animations"), 1);
        const char *named = strstr(get_file("said"), lead);
        require(named, "it said: %s", get_file("said"));
        named += strlen(lead);
        expect_text(get_file(formatted("%.*s", (int)strcspn(named, ")"), named)), old_text());
        expect_text(get_file(SECOND), old_text());
    }
}

TEST(a_new_file_is_removed_when_a_later_one_fails)
{
    make_pack();
    const Run run = keybone("run -i -c 'loop on; write new.json; write /dev/full' " FIRST);
    expect_contains(run.err, "No space left on device; no file was changed");
    expect(get_file("new.json") == NULL);
    expect_text(get_file(FIRST), old_text());
}

TEST(a_save_says_that_it_parts_hard_links)
{
    static const char warning[] = FIRST " is parted from its hard links";
    make_pack();
    expect(link(FIRST, "one") == 0);
    expect_contains(keybone("run -i -c 'loop on' " FIRST).err, warning);
    expect_text(get_file("one"), old_text());
    Session *session = session_on_file(FIRST);
    session->in_script = false;
    expect_lacks(attempt(session, "length 1; write").notes, "hard link");
    expect(link(FIRST, "two") == 0);
    expect_contains(attempt(session, "length 2; write").notes, warning);
}
