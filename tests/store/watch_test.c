/* Files come and go under the real editor, and it writes only those that were edited. */
#include "support/pty.h"
#include "support/tmux.h"

#include <stdio.h>
#include <unistd.h>

static const char *clip_file(const char *name, int angle)
{
    return quoted(formatted(
        "{'animations': {'%s': {'bones': {'head': {'rotation': [%d, 0, 0]}}}}}\n", name, angle));
}

/* The editor starts in the clip list. */
static Pty *open_pack(void)
{
    put_file("pack/animations/a.json", clip_file("amble", 0));
    put_file("pack/animations/b.json", clip_file("bow", 0));
    Pty *pty = pty_start("", "pack");
    pty_expect(pty, "find clip");
    return pty;
}

static void expect_quit(Pty *pty, const char *keys)
{
    pty_send(pty, keys);
    expect_equal(pty_finish(pty), 0);
}

TEST(an_unedited_file_that_is_renamed_is_not_written_back)
{
    Pty *pty = open_pack();
    pty_send(pty, "\r+\023");
    pty_expect(pty, "saved a.json");
    expect(rename("pack/animations/b.json", "pack/animations/c.json") == 0);
    pty_send(pty, "+");
    pty_expect_on_screen(pty, "[2]");
    expect_quit(pty, ":wq\r");
    expect_text(get_file("pack/animations/a.json"), clip_file("amble", 2));
    expect(get_file("pack/animations/b.json") == NULL);
}

TEST(undo_passes_over_a_change_to_a_file_that_was_never_edited)
{
    Pty *pty = open_pack();
    pty_send(pty, "\r++u");
    pty_expect(pty, "Undid");
    put_file("pack/animations/b.json", clip_file("bow", 7));
    pty_expect(pty, "b.json changed on disk");
    /* Redo, and then undo again. */
    pty_send(pty, "\022");
    pty_expect_on_screen(pty, "[2]");
    expect_quit(pty, "u:wq\r");
    expect_text(get_file("pack/animations/a.json"), clip_file("amble", 1));
    expect_text(get_file("pack/animations/b.json"), clip_file("bow", 7));
}

TEST(a_deleted_file_is_saved_only_if_it_is_edited_or_on_request)
{
    static const struct {
        const char *keys;
        bool written;
        int angle;
    } cases[] = {{"q", false, 0},      {":wq\r", false, 0}, {"+uq", false, 0},
                 {"\023nq", false, 0}, {"\023yq", true, 0}, {"+qy", true, 1}};
    EACH_ROW (i, cases) {
        put_file("a.json", clip_file("amble", 0));
        Pty *pty = pty_start("", "a.json");
        pty_expect(pty, "fps");
        expect(unlink("a.json") == 0);
        pty_expect(pty, "is gone from the disk");
        expect_quit(pty, cases[i].keys);
        if (cases[i].written)
            expect_text(get_file("a.json"), clip_file("amble", cases[i].angle));
        else
            expect(get_file("a.json") == NULL);
    }
}

/* No key is sent while it waits, since a key makes the editor look at the current file. */
TEST(watching_goes_on_after_a_folder_is_removed_and_made_again)
{
    /* The shell's setup, and the editor's arguments. */
    static const char *const starts[][2] = {{"", "pack/animations/a.json"},
                                            {"", "pack --clip amble"},
                                            {"cd pack/animations", "a.json"}};
    EACH_ROW (i, starts) {
        put_file("pack/animations/a.json", clip_file("amble", 0));
        Pty *pty = pty_start(starts[i][0], starts[i][1]);
        pty_expect(pty, "fps");
        expect(unlink("pack/animations/a.json") == 0);
        expect(rmdir("pack/animations") == 0 && rmdir("pack") == 0);
        pty_expect(pty, "is gone from the disk");
        put_file("pack/animations/a.json", clip_file("amble", 777));
        pty_expect(pty, "777");
        put_file("pack/animations/a.json", clip_file("amble", 888));
        pty_expect(pty, "888");
        expect_quit(pty, "q");
    }
}

static Tmux *open_and_remove_folder(void)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "animations/a.json", clip_file("amble", 0));
    tmux_start(tmux, "", "animations/a.json");
    tmux_remove(tmux, "animations");
    tmux_expect(tmux, "a.json is gone from the disk");
    return tmux;
}

/* No key is sent, since any key clears the messages. */
TEST(only_the_latest_of_gone_and_back_is_on_the_screen)
{
    Tmux *tmux = open_and_remove_folder();
    tmux_write_file(tmux, "animations/a.json", clip_file("amble", 0));
    tmux_expect(tmux, "a.json is back on the disk");
    tmux_expect_gone(tmux, "is gone");
    tmux_remove(tmux, "animations");
    tmux_expect(tmux, "a.json is gone from the disk");
    tmux_expect_gone(tmux, "is back");
}

/* The key makes sure that the editor has looked at the file while it was empty. */
TEST(a_file_is_not_back_until_it_has_been_written)
{
    Tmux *tmux = open_and_remove_folder();
    tmux_write_file(tmux, "animations/a.json", "");
    tmux_press(tmux, "+");
    tmux_expect(tmux, "[1]");
    tmux_write_file(tmux, "animations/a.json", clip_file("amble", 0));
    tmux_expect(tmux, "a.json is back on the disk");
    tmux_expect_gone(tmux, "is empty");
}

TEST(files_join_and_leave_the_open_clip_list)
{
    Pty *pty = open_pack();
    expect(unlink("pack/animations/b.json") == 0);
    put_file("pack/animations/new/deep/c.json", clip_file("XYZZY", 5));
    pty_expect(pty, "XYZZY");
    put_file("pack/animations/new/deep/d.json", clip_file("QUUX", 6));
    pty_expect(pty, "QUUX");
    /* With `bow` gone, the line below `amble` is the first new clip. */
    expect_quit(pty, "\033[B\r+:wq\r");
    expect_text(get_file("pack/animations/new/deep/c.json"), clip_file("XYZZY", 6));
    expect(get_file("pack/animations/b.json") == NULL);
}

/* It has more clips than the first frame needs, so its last files are read after that frame. */
static void put_large_pack(void)
{
    for (int file = 0; file < 30; file++) {
        Buffer clips = {0};
        for (int clip = 0; clip < 20; clip++)
            buffer_add_listed(&clips, ", ", formatted("'c%d_%d': {'loop': true}", file, clip));
        put_file(formatted("pack/animations/m%02d.json", file),
                 quoted(formatted("{'animations': {%s}}", kept(&clips))));
    }
}

TEST(a_search_that_is_typed_at_once_sees_all_of_a_large_pack)
{
    put_large_pack();
    put_file("pack/animations/z.json", clip_file("XYZZY", 5));
    Pty *pty = pty_start("", "pack");
    pty_expect(pty, "Reading the rest of the pack");
    expect_quit(pty, "XYZZY\r+:wq\r");
    expect_text(get_file("pack/animations/z.json"), clip_file("XYZZY", 6));
}

TEST(changes_just_after_a_large_packs_first_frame_are_seen)
{
    put_large_pack();
    put_file("new/a.json", clip_file("QUUX", 5));
    Pty *pty = pty_start("", "pack");
    pty_expect(pty, "Reading the rest of the pack");
    expect(unlink("pack/animations/m01.json") == 0);
    expect(rename("new", "pack/animations/new") == 0);
    /* The 20 clips of a file that had been read have left, and one has joined. */
    pty_expect_on_screen(pty, "581 of 581");
}

TEST(a_fault_in_a_packs_first_file_is_told_once_a_clip_is_chosen)
{
    put_large_pack();
    Pty *pty = pty_start("", "pack");
    pty_expect_on_screen(pty, "600 of 600");
    pty_send(pty, "\r");
    pty_expect_on_screen(pty, "this clip will not load");
    expect_quit(pty, ":q\r");
}

TEST(a_broken_file_late_in_a_large_pack_is_named)
{
    put_large_pack();
    put_file("pack/animations/z.animation.json", quoted("{'animations': {"));
    Pty *pty = pty_start("", "pack");
    pty_expect_on_screen(pty, "z.animation.json");
    expect_quit(pty, ":q\r");
}

TEST(the_clip_list_outlasts_the_last_file)
{
    Pty *pty = open_pack();
    expect(rename("pack/animations", "elsewhere") == 0);
    pty_send(pty, "XY");
    pty_expect_on_screen(pty, "XY");
    put_file("pack/animations/c.json", clip_file("XYZZY", 5));
    pty_expect(pty, "XYZZY");
    expect_quit(pty, "\rq");
}

/* The terminal holds back its reply, so the editor cannot know that the question was seen. */
TEST(a_key_typed_ahead_does_not_answer_the_watchers_question)
{
    put_file("a.json", clip_file("amble", 0));
    Pty *pty = pty_start("", "a.json");
    pty_expect(pty, "fps");
    pty_send(pty, "+");
    pty_expect_on_screen(pty, "[1]");
    pty->answers = false;
    const size_t answered = pty->requests;
    put_file("a.json", clip_file("amble", 5));
    pty_expect(pty, "both changed");
    pty_send(pty, "t");
    for (size_t i = answered; i < pty->requests; i++)
        pty_send(pty, STATUS_REPLY);
    pty->answers = true;
    /* The key hides the question, which then shows a second time. */
    pty_expect(pty, "keep mine");
    pty_expect(pty, "keep mine");
    expect_quit(pty, "m:wq\r");
    expect_text(get_file("a.json"), clip_file("amble", 1));
}
