/* Each step runs the tmux client once, against a server whose socket is in the scratch folder. */
#include "support/tmux.h"

#include "keybone/base/file.h"
#include "support/test.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Only a failing test waits this long. */
enum { PATIENCE_SECONDS = 30, POLL_NANOSECONDS = 5000000 };

struct Tmux {
    Arena arena;
    char folder[32];
    Buffer screen;
};

typedef ARRAY(char *) Words;

static void add_words(Tmux *tmux, Words *words, const char *line)
{
    for (; *line; line += strspn(line, " ")) {
        const size_t length = strcspn(line, " ");
        ARRAY_PUSH(*words, arena_strndup(&tmux->arena, line, length));
        line += length;
    }
}

static void read_to_end(int descriptor, Buffer *out)
{
    for (;;) {
        char chunk[4096];
        const ssize_t got = read(descriptor, chunk, sizeof chunk);
        if (got <= 0)
            return;
        buffer_append(out, chunk, (size_t)got);
    }
}

/* Runs tmux with the words of `line`, and then `last` as one word if it is given. */
static bool call(Tmux *tmux, const char *line, const char *last, Buffer *output)
{
    Words words = {0};
    add_words(tmux, &words,
              arena_printf(&tmux->arena, "tmux -u -f /dev/null -S %s/socket", tmux->folder));
    add_words(tmux, &words, line);
    if (last)
        ARRAY_PUSH(words, arena_strdup(&tmux->arena, last));
    ARRAY_PUSH(words, NULL);
    int ends[2];
    require(pipe(ends) == 0, "cannot make a pipe");
    const pid_t child = fork();
    if (child == 0) {
        if (output)
            dup2(ends[1], STDOUT_FILENO);
        close(ends[0]);
        close(ends[1]);
        unsetenv("TMUX");
        setenv("SHELL", "/bin/sh", 1);
        execvp("tmux", words.items);
        perror("tmux");
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    if (output)
        read_to_end(ends[0], output);
    close(ends[0]);
    int status = 0;
    waitpid(child, &status, 0);
    ARRAY_FREE(words);
    return status == 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

/* Gives 0 if nothing was started. */
static long pane_process(Tmux *tmux)
{
    Buffer output = {0};
    call(tmux, "display-message -p", "#{pane_pid}", &output);
    const long process = strtol(buffer_text(&output), NULL, 10);
    buffer_free(&output);
    return process;
}

static void release(void *object)
{
    Tmux *tmux = object;
    /* Left to the hang-up, the leak checker of a sanitized editor can spin for ever. */
    const long pane = pane_process(tmux);
    call(tmux, "set-option -g remain-on-exit on", NULL, NULL);
    if (pane > 1)
        kill((pid_t)-pane, SIGKILL);
    call(tmux, "kill-server", NULL, NULL);
    nftw(tmux->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    buffer_free(&tmux->screen);
    arena_free(&tmux->arena);
    free(tmux);
}

Tmux *tmux_open(void)
{
    Tmux *tmux = mem_alloc(1, sizeof *tmux);
    snprintf(tmux->folder, sizeof tmux->folder, "/tmp/keybone-tmux-XXXXXX");
    require(mkdtemp(tmux->folder), "cannot make a scratch folder");
    test_release_later(release, tmux);
    return tmux;
}

static const char *read_path(Tmux *tmux, const char *path)
{
    Buffer text = {0};
    Error error;
    if (!file_read(path, &text, &error))
        test_stop(HERE, "%s", error.message);
    return buffer_move_to_arena(&text, &tmux->arena);
}

void tmux_remove(Tmux *tmux, const char *name)
{
    const char *path = arena_printf(&tmux->arena, "%s/%s", tmux->folder, name);
    require(nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0, "cannot remove %s", path);
}

static void write_bytes(Tmux *tmux, const char *name, const char *bytes, size_t length)
{
    Error error;
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(arena_printf(&tmux->arena, "%s/%.*s", tmux->folder, (int)(slash - name), name),
              S_IRWXU);
    require(
        file_write(arena_printf(&tmux->arena, "%s/%s", tmux->folder, name), bytes, length, &error),
        "%s", error.message);
}

void tmux_write_file(Tmux *tmux, const char *name, const char *text)
{
    write_bytes(tmux, name, text, strlen(text));
}

const char *tmux_read_file(Tmux *tmux, const char *name)
{
    return read_path(tmux, arena_printf(&tmux->arena, "%s/%s", tmux->folder, name));
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    if (!value)
        test_stop(HERE, "%s is not set; run the tests with 'make check'", name);
    return value;
}

void tmux_copy_example(Tmux *tmux, const char *example, const char *name)
{
    const char *path =
        arena_printf(&tmux->arena, "%s/examples/%s", setting("KEYBONE_SOURCE"), example);
    Buffer bytes = {0};
    Error error;
    require(file_read(path, &bytes, &error), "%s", error.message);
    write_bytes(tmux, name, bytes.data, bytes.length);
    buffer_free(&bytes);
}

void tmux_launch(Tmux *tmux, const char *environment, const char *arguments)
{
    const char *script =
        arena_printf(&tmux->arena,
                     "cd %s && env LC_ALL=C XDG_CONFIG_HOME=$PWD/config XDG_STATE_HOME=$PWD/state "
                     "%s '%s' %s; echo exit $?; read line",
                     tmux->folder, environment, setting("KEYBONE"), arguments);
    require(call(tmux, "new-session -d -x 80 -y 24", script, NULL), "tmux failed");
}

void tmux_start(Tmux *tmux, const char *environment, const char *arguments)
{
    tmux_launch(tmux, environment, arguments);
    tmux_expect(tmux, " fps");
}

void tmux_press(Tmux *tmux, const char *keys)
{
    require(call(tmux, arena_printf(&tmux->arena, "send-keys -- %s", keys), NULL, NULL),
            "tmux failed");
}

void tmux_type(Tmux *tmux, const char *text)
{
    require(call(tmux, "send-keys -l --", text, NULL), "tmux failed");
}

void tmux_command(Tmux *tmux, const char *command)
{
    tmux_type(tmux, arena_printf(&tmux->arena, ":%s\r", command));
}

static bool terminal_has_size(const char *path, int width, int height)
{
    const int terminal = open(path, O_RDONLY | O_NOCTTY);
    require(terminal >= 0, "cannot open the pane's terminal");
    struct winsize size = {0};
    const bool known = ioctl(terminal, TIOCGWINSZ, &size) == 0;
    close(terminal);
    return known && size.ws_col == width && size.ws_row == height;
}

/* tmux tells the pane its new size a little later, so a key sent at once could arrive first. */
static void wait_for_size(Tmux *tmux, int width, int height)
{
    Buffer answer = {0};
    require(call(tmux, "display-message -p #{pane_tty}", NULL, &answer), "tmux failed");
    const char *line = buffer_text(&answer);
    const char *path = arena_strndup(&tmux->arena, line, strcspn(line, "\n"));
    buffer_free(&answer);

    const time_t deadline = time(NULL) + PATIENCE_SECONDS;
    while (!terminal_has_size(path, width, height)) {
        require(time(NULL) <= deadline, "the pane never got its new size");
        nanosleep(&(struct timespec){0, POLL_NANOSECONDS}, NULL);
    }
}

void tmux_resize(Tmux *tmux, int width, int height)
{
    require(call(tmux, arena_printf(&tmux->arena, "resize-window -x %d -y %d", width, height), NULL,
                 NULL),
            "tmux failed");
    wait_for_size(tmux, width, height);
}

static void wait_until(Tmux *tmux, const char *text, bool present)
{
    const time_t deadline = time(NULL) + PATIENCE_SECONDS;
    for (;;) {
        buffer_truncate(&tmux->screen, 0);
        require(call(tmux, "capture-pane -p", NULL, &tmux->screen), "tmux failed");
        if ((strstr(buffer_text(&tmux->screen), text) != NULL) == present)
            return;
        if (time(NULL) > deadline) {
            fputs(buffer_text(&tmux->screen), stderr);
            test_stop(HERE, "the screen above %s: %s", present ? "never showed" : "kept showing",
                      text);
        }
        nanosleep(&(struct timespec){0, POLL_NANOSECONDS}, NULL);
    }
}

void tmux_expect(Tmux *tmux, const char *text)
{
    wait_until(tmux, text, true);
}

void tmux_expect_gone(Tmux *tmux, const char *text)
{
    wait_until(tmux, text, false);
}

const char *tmux_screen(const Tmux *tmux)
{
    return buffer_text(&tmux->screen);
}
