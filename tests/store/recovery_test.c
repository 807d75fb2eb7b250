/* Nothing is lost. Each mishap is really made to happen. */
#include "keybone/base/clock.h"
#include "keybone/base/file.h"
#include "keybone/store/journal.h"
#include "support/pty.h"

#include <errno.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *two_clips(int a, int b)
{
    return quoted(formatted("{'animations': {\n'a': {'bones': {'head': {'rotation': [%d, 0, "
                            "0]}}},\n'b': {'bones': {'head': {'rotation': [%d, 0, 0]}}}\n}}\n",
                            a, b));
}

static Pty *edit_to_two(const char *setup)
{
    put_file("pack/a.json", two_clips(0, 0));
    Pty *pty = pty_start(setup, "pack/a.json");
    pty_expect(pty, "fps");
    pty_send(pty, "+++u");
    pty_expect_on_screen(pty, "[2]");
    return pty;
}

static void replace_file(const char *text)
{
    Error error;
    expect(file_write("pack/a.json", text, strlen(text), &error));
}

static void end_by(Pty *pty, int signal)
{
    kill(pty->child, signal);
    pty_finish(pty);
}

static Pty *offered_again(void)
{
    Pty *pty = pty_start("", "./pack/../pack/a.json");
    pty_expect(pty, "has unsaved edits");
    return pty;
}

static void expect_saved(Pty *pty, const char *keys, const char *text)
{
    pty_send(pty, keys);
    expect_equal(pty_finish(pty), 0);
    expect_text(get_file("pack/a.json"), text);
    expect_equal(count_entries("state/keybone"), 1);
}

TEST(edits_survive_a_hang_up_a_kill_and_a_crash)
{
    static const int signals[] = {SIGHUP, SIGKILL, SIGSEGV};
    EACH_ROW (i, signals) {
        end_by(edit_to_two("ulimit -c 0; umask 0"), signals[i]);
        Strings paths = {0};
        struct stat status;
        folder_list("state/keybone", &paths);
        strings_add(&paths, "state/keybone");
        for (size_t j = 0; j < paths.count; j++)
            expect(stat(paths.items[j], &status) == 0 && (status.st_mode & 077) == 0);
        strings_free(&paths);
        expect_equal(count_entries("pack"), 1);
        expect_text(get_file("pack/a.json"), two_clips(0, 0));
        expect_saved(offered_again(), "y:wq\r", two_clips(2, 0));
    }
}

TEST(an_offer_that_is_put_off_stays_and_one_that_is_discarded_goes)
{
    end_by(edit_to_two(""), SIGKILL);
    Pty *pty = offered_again();
    pty_send(pty, "n:q!\r");
    pty_finish(pty);
    expect_saved(offered_again(), "d:wq\r", two_clips(0, 0));
}

static Pty *asked_about_conflict(void)
{
    Pty *pty = offered_again();
    pty_send(pty, "y");
    pty_expect_message(pty, "has changed since");
    pty_expect_message(pty, "keep mine (recovered)");
    pty_expect_message(pty, "take theirs (the file's)");
    return pty;
}

TEST(recovered_edits_merge_with_what_has_happened_to_the_file_since)
{
    end_by(edit_to_two(""), SIGKILL);
    replace_file(two_clips(0, 7));
    expect_saved(offered_again(), "y:wq\r", two_clips(2, 7));
    end_by(edit_to_two(""), SIGKILL);
    replace_file(two_clips(5, 7));
    expect_saved(asked_about_conflict(), "m:wq\r", two_clips(2, 7));
    end_by(edit_to_two(""), SIGKILL);
    replace_file(two_clips(5, 7));
    Pty *pty = asked_about_conflict();
    pty_send(pty, "t");
    pty_expect_message(pty, "version is kept");
    expect_saved(pty, "q", two_clips(5, 7));
}

TEST(the_conflict_that_follows_a_yes_can_be_answered_at_once)
{
    end_by(edit_to_two(""), SIGKILL);
    replace_file(two_clips(5, 7));
    expect_saved(offered_again(), "ym:wq\r", two_clips(2, 7));
}

TEST(edits_are_offered_even_if_the_file_has_been_damaged)
{
    end_by(edit_to_two(""), SIGKILL);
    replace_file("{\"anim");
    Pty *pty = offered_again();
    pty_send(pty, "y");
    pty_expect(pty, "changed on disk");
    expect_saved(pty, ":wq!\r", two_clips(2, 0));
}

TEST(what_was_saved_in_the_text_editor_survives_a_hang_up)
{
    put_file("pack/a.json", two_clips(0, 0));
    put_file("typed", two_clips(3, 4));
    put_file("editor", "cp typed \"$2\"; kill -HUP 0");
    Pty *pty = pty_start("export VISUAL='sh editor'", "pack/a.json");
    pty_expect(pty, "fps");
    pty_send(pty, "\005");
    expect_equal(pty_finish(pty), 1);
    expect_saved(offered_again(), "y:wq\r", two_clips(3, 4));
}

TEST(a_second_editor_is_warned_and_not_offered_the_first_ones_edits)
{
    const Pty *first = edit_to_two("");
    Pty *second = pty_start("", "pack/a.json");
    pty_expect(second, formatted("another Keybone (process %ld)", (long)first->child));
    expect_lacks(second->seen.data, "unsaved edits");
}

TEST(a_change_on_disk_is_read_merged_or_asked_about)
{
    Pty *pty = edit_to_two("");
    replace_file(two_clips(0, 7));
    pty_expect(pty, "merged with your edits");
    replace_file(two_clips(5, 8));
    pty_expect(pty, "both changed 'a'");
    pty_send(pty, "n\023");
    pty_expect(pty, "keep mine");
    expect_text(get_file("pack/a.json"), two_clips(5, 8));
    pty_send(pty, "m");
    pty_expect(pty, "saved a.json");
    expect_text(get_file("pack/a.json"), two_clips(2, 8));
    replace_file(two_clips(40, 8));
    pty_expect_on_screen(pty, "[40]");
    expect_saved(pty, "q", two_clips(40, 8));
}

TEST(an_edit_that_undo_wins_back_from_a_stale_copy_is_what_is_saved)
{
    Pty *pty = edit_to_two("");
    pty_send(pty, "\023");
    pty_expect(pty, "saved a.json");
    replace_file(two_clips(0, 0));
    pty_expect(pty, "again");
    pty_send(pty, "u");
    pty_expect(pty, "drops another");
    expect_saved(pty, "qy", two_clips(2, 0));
}

TEST(a_full_disk_leaves_the_old_file_and_the_edits_in_hand)
{
    put_file("pack/a.json", formatted("%s%4096s", two_clips(0, 0), ""));
    Pty *pty = pty_start("ulimit -S -f 1", "pack/a.json");
    pty_expect(pty, "fps");
    pty_send(pty, "+");
    pty_expect(pty, "would not survive a crash");
    pty_send(pty, "\023");
    pty_expect(pty, "File too large");
    expect_text(get_file("pack/a.json"), formatted("%s%4096s", two_clips(0, 0), ""));
    expect_equal(count_entries("pack"), 1);
    expect(prlimit(pty->child, RLIMIT_FSIZE, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY},
                   NULL) == 0);
    expect_saved(pty, ":wq\r", formatted("%s%4096s", two_clips(1, 0), ""));
}

/* Root may write anywhere, so it becomes another user for the attempt. */
TEST(a_read_only_folder_leaves_the_old_file)
{
    put_file("pack/a.json", "old");
    chmod(".", 0755);
    chmod("pack/a.json", 0666);
    chmod("pack", 0555);
    const uid_t user = geteuid();
    Error error;
    expect(user != 0 || seteuid(65534) == 0);
    expect(!file_write("pack/a.json", "new", 3, &error));
    expect(seteuid(user) == 0);
    chmod("pack", 0755);
    expect_contains(error.message, "Permission denied");
    expect_text(get_file("pack/a.json"), "old");
}

/* Gives false if the save finished before that many stops at system calls. */
static bool save_and_kill_at(int stop)
{
    const pid_t child = fork();
    int status = 0;
    if (child == 0) {
        Error error;
        ptrace(PTRACE_TRACEME, 0, NULL, NULL);
        raise(SIGSTOP);
        _exit(!file_write("a.json", "the new text", strlen("the new text"), &error));
    }
    for (waitpid(child, &status, WUNTRACED); stop > 0 && WIFSTOPPED(status); stop--) {
        require(ptrace(PTRACE_SYSCALL, child, NULL, NULL) == 0,
                "this system does not allow ptrace");
        waitpid(child, &status, 0);
    }
    if (WIFSTOPPED(status)) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    return WIFSTOPPED(status);
}

TEST(a_kill_at_any_step_of_a_save_leaves_one_whole_file)
{
    size_t old = 0;
    size_t new = 0;
    for (int stop = 0; put_file("a.json", "the old text"), save_and_kill_at(stop); stop++) {
        const bool is_new = text_equal(get_file("a.json"), "the new text");
        expect(is_new || text_equal(get_file("a.json"), "the old text"));
        *(is_new ? &new : &old) += 1;
    }
    expect(old > 5 && new > 0);
}

/* These bytes are version 1 of the format, which every later Keybone must read. */
TEST(a_journal_is_read_up_to_its_last_whole_record_wherever_it_is_cut)
{
    static const char first[] =
        "keybone journal 1\nfile 7\n/a.json\nbase 5\nab\ncd\nchange 1\n0 1 2\nXY\ndone\n";
    const char *whole =
        formatted("%schange 2\n0 0 1\n<\n6 6 1\n>\nchange 1\n1 3 0\n\ndone\n", first);
    for (size_t length = 0; length <= strlen(whole); length++) {
        UnsavedEdits edits = {0};
        Error error;
        const bool read = journal_read(whole, length, &edits, &error);
        expect(read == (length >= strlen(first)));
        if (read)
            expect_text(edits.text.data, length == strlen(whole) ? "<b\ncd>" : "XYb\ncd");
        else
            expect_text(error.message, "it was cut short before its first edit");
        unsaved_edits_free(&edits);
    }
}

TEST(with_no_place_for_a_journal_a_hang_up_leaves_a_private_copy)
{
    put_file("state", "not a folder");
    Pty *pty = edit_to_two("mkdir spare; export TMPDIR=$PWD/spare");
    expect_contains(pty->seen.data, "NO JOURNAL");
    end_by(pty, SIGHUP);
    Strings copies = {0};
    folder_list("spare", &copies);
    if (expect(copies.count == 1))
        expect_text(get_file(copies.items[0]), two_clips(2, 0));
    strings_free(&copies);
}

TEST(a_save_ends_the_journal)
{
    Pty *pty = edit_to_two("");
    pty_send(pty, "\023");
    pty_expect(pty, "saved a.json");
    end_by(pty, SIGKILL);
    expect_equal(count_entries("state/keybone"), 1);
}

static void remove_state(void)
{
    Strings paths = {0};
    folder_list("state/keybone", &paths);
    for (size_t i = 0; i < paths.count; i++)
        expect(unlink(paths.items[i]) == 0);
    expect(rmdir("state/keybone") == 0 && rmdir("state") == 0);
    strings_free(&paths);
}

TEST(the_journal_is_made_anew_when_the_state_folder_is_deleted)
{
    Pty *pty = edit_to_two("");
    remove_state();
    pty_send(pty, "+");
    pty_expect_on_screen(pty, "[3]");
    pty_expect(pty_start("", "pack/a.json"), "another Keybone");
    end_by(pty, SIGKILL);
    expect_saved(offered_again(), "y:wq\r", two_clips(3, 0));
}

TEST(a_hang_up_promises_recovery_only_if_there_is_a_journal)
{
    Pty *pty = edit_to_two("");
    remove_state();
    end_by(pty, SIGHUP);
    expect_contains(pty->seen.data, "again to recover");
    expect_saved(offered_again(), "y:wq\r", two_clips(2, 0));

    pty = edit_to_two("");
    remove_state();
    put_file("state", "not a folder");
    end_by(pty, SIGHUP);
    expect_lacks(pty->seen.data, "again to recover");
    expect_contains(pty->seen.data, "the unsaved text of pack/a.json is in");
}

TEST(a_rescue_copy_that_is_cut_short_says_so)
{
    put_file("pack/a.json", formatted("%s%4096s", two_clips(0, 0), ""));
    Pty *pty = pty_start("mkdir spare; export TMPDIR=$PWD/spare; ulimit -S -f 1", "pack/a.json");
    pty_expect(pty, "fps");
    pty_send(pty, "+");
    pty_expect(pty, "would not survive a crash");
    end_by(pty, SIGHUP);
    expect_contains(pty->seen.data, "was cut short (File too large)");
    Strings copies = {0};
    folder_list("spare", &copies);
    expect(copies.count == 1 && text_ends_with(copies.items[0], "-cut-short"));
    strings_free(&copies);
}

TEST(a_deleted_file_is_offered_by_its_pack_and_by_its_name)
{
    /* What is opened, and another file of the pack, if it has one. */
    static const char *const cases[][2] = {
        {"pack", NULL}, {"pack/a.json", NULL}, {"pack", "pack/other.json"}};
    EACH_ROW (i, cases) {
        end_by(edit_to_two(""), SIGKILL);
        expect(unlink("pack/a.json") == 0);
        if (cases[i][1])
            put_file(cases[i][1], two_clips(7, 7));
        Pty *pty = pty_start("", cases[i][0]);
        pty_expect(pty, "a.json has unsaved edits");
        expect_saved(pty, "y:wq\r", two_clips(2, 0));
    }
}

TEST(a_pack_offers_a_file_that_was_never_saved_and_again_on_request)
{
    put_file("pack/a.json", two_clips(0, 0));
    Pty *pty = pty_start("", "pack/new.json");
    pty_expect(pty, "new file");
    pty_send(pty, ":new wave\r:length 7.25\r");
    pty_expect_on_screen(pty, "7.25s");
    end_by(pty, SIGKILL);
    pty = pty_start("", "pack");
    pty_expect(pty, "new.json has unsaved edits");
    pty_send(pty, "n");
    pty_expect_on_screen(pty, "fps");
    pty_send(pty, ":recover\r");
    pty_wait_until_read(pty);
    pty_expect(pty, "new.json has unsaved edits");
    expect_saved(pty, "y:wq\r", two_clips(0, 0));
    expect_contains(get_file("pack/new.json"), "7.25");
}

/* Lets the traced editor run until it enters its next system call. */
static struct __ptrace_syscall_info next_system_call(pid_t editor, double deadline)
{
    struct __ptrace_syscall_info call = {0};
    while (call.op != PTRACE_SYSCALL_INFO_ENTRY) {
        ptrace(PTRACE_SYSCALL, editor, NULL, NULL);
        while (waitpid(editor, NULL, WNOHANG) == 0) {
            require(clock_now() < deadline, "the editor went to sleep too soon");
            usleep(100);
        }
        ptrace(PTRACE_GET_SYSCALL_INFO, editor, sizeof call, &call);
    }
    return call;
}

TEST(the_journal_is_synced_in_a_pause_and_then_the_editor_sleeps_for_good)
{
    enum { PATIENCE_SECONDS = 30, TIMEOUT_ARGUMENT = 2 };
    Pty *pty = edit_to_two("");
    require(ptrace(PTRACE_SEIZE, pty->child, NULL, PTRACE_O_TRACESYSGOOD) == 0,
            "this system does not allow ptrace");
    ptrace(PTRACE_INTERRUPT, pty->child, NULL, NULL);
    waitpid(pty->child, NULL, 0);
    pty_send(pty, "+");
    const double deadline = clock_now() + PATIENCE_SECONDS;
    bool synced = false;
    bool asleep = false;
    while (!asleep) {
        const struct __ptrace_syscall_info call = next_system_call(pty->child, deadline);
        require(clock_now() < deadline, "the editor keeps waking up");
        if (call.entry.nr == SYS_fsync)
            synced = true;
        asleep = synced && call.entry.nr == SYS_ppoll && call.entry.args[TIMEOUT_ARGUMENT] == 0;
    }
    expect(ptrace(PTRACE_DETACH, pty->child, NULL, NULL) == 0);
    expect_saved(pty, ":wq\r", two_clips(3, 0));
}

TEST(an_answer_about_one_file_does_not_settle_another)
{
    put_file("pack/b.json", two_clips(0, 0));
    Pty *pty = edit_to_two("");
    replace_file(two_clips(5, 0));
    pty_expect(pty, "both changed");
    pty_send(pty, "n:open pack/b.json\r+");
    pty_expect_on_screen(pty, "[1]");
    put_file("pack/b.json", "{");
    pty_expect(pty, "b.json has changed on disk");
    pty_send(pty, ":wq\ry");
    pty_expect(pty, "keep mine");
    expect_text(get_file("pack/a.json"), two_clips(5, 0));
    expect_text(get_file("pack/b.json"), "{");
    expect_saved(pty, "m", two_clips(2, 0));
    expect_text(get_file("pack/b.json"), two_clips(1, 0));
}

/* Stands in for the C library's, as a disk that takes the bytes and then cannot keep them. */
static bool sync_fails;

int fsync(int fd)
{
    errno = EIO;
    return sync_fails ? -1 : fdatasync(fd);
}

TEST(a_text_that_cannot_be_synced_does_not_replace_the_file)
{
    Error error;
    put_file("a.json", "old");
    sync_fails = true;
    expect(!file_write("a.json", "new", 3, &error));
    sync_fails = false;
    expect_contains(error.message, "cannot write: Input/output error");
    expect_text(get_file("a.json"), "old");
}
