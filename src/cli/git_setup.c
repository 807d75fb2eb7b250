/* The git-setup subcommand: makes a repository use diff and merge-file for its animation files. */
#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "output.h"

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const PATTERNS[] = {"**/animations/**/*.json", "*.animation.json", "*.bbmodel"};

/* The words go to git as they are, through no shell. */
static bool set_config(const char *folder, const char *name, const char *value, Error *error)
{
    Strings words = {0};
    const char *const given[] = {"git",           "-C", folder, "config", "--local",
                                 "--replace-all", name, value};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        strings_add(&words, given[i]);
    ARRAY_PUSH(words, NULL);
    pid_t child = 0;
    int status = 0;
    const int failure = posix_spawnp(&child, "git", NULL, NULL, words.items, environ);
    strings_free(&words);
    if (failure)
        return BAD_INPUT(error, "cannot run git: %s", strerror(failure));
    if (waitpid(child, &status, 0) != child || status != 0)
        return BAD_INPUT(error, "%s: git could not set %s; is this folder in a repository?", folder,
                         name);
    return true;
}

/* Git gives a driver's command to the shell. In a merge driver it first replaces %A and the like.
 */
static const char *command_for(Arena *arena, const char *program, bool escapes_percent,
                               const char *arguments)
{
    Buffer command = {0};
    buffer_add_char(&command, '\'');
    for (const char *at = program; *at; at++) {
        if (*at == '\'')
            buffer_add(&command, "'\\''");
        else if (*at == '%' && escapes_percent)
            buffer_add(&command, "%%");
        else
            buffer_add_char(&command, *at);
    }
    buffer_printf(&command, "' %s", arguments);
    return buffer_move_to_arena(&command, arena);
}

/* The program is named by its full path, since a graphical git client may have another PATH. Git
 * quotes the file's path, %P, itself, and the names of its copies need no quotes. */
static bool set_drivers(const char *folder, Error *error)
{
    Arena arena = {0};
    char *own_path = realpath("/proc/self/exe", NULL);
    const char *program = own_path ? own_path : "keybone";
    const char *merge = command_for(&arena, program, true, "merge-file -i -- %O %A %B %P");
    const char *diff = command_for(&arena, program, false, "diff --");
    const bool done = set_config(folder, "merge.keybone.name", "Keybone's merge by keys", error) &&
                      set_config(folder, "merge.keybone.driver", merge, error) &&
                      set_config(folder, "diff.keybone.command", diff, error);
    free(own_path);
    arena_free(&arena);
    return done;
}

static bool has_line(const char *text, const char *line)
{
    text += text_bom_length(text);
    for (const char *at = strstr(text, line); at; at = strstr(at + 1, line))
        if ((at == text || at[-1] == '\n') && strchr("\r\n", at[strlen(line)]))
            return true;
    return false;
}

/* Adds the lines that the text lacks, and returns how many those are. */
static size_t add_attributes(Buffer *text)
{
    Arena arena = {0};
    const char *newline = strstr(buffer_text(text), "\r\n") ? "\r\n" : "\n";
    size_t added = 0;
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        const char *line = arena_printf(&arena, "%s diff=keybone merge=keybone", PATTERNS[i]);
        if (has_line(buffer_text(text), line))
            continue;
        if (text->length > 0 && text->data[text->length - 1] != '\n')
            buffer_add(text, newline);
        buffer_printf(text, "%s%s", line, newline);
        added++;
    }
    arena_free(&arena);
    return added;
}

static bool run_git_setup(const Options *options, Error *error)
{
    const char *folder = options->operands.count > 0 ? options->operands.items[0] : ".";
    if (!file_is_folder(folder))
        return BAD_INPUT(error, "%s: no such folder", folder);
    Buffer path = {0};
    Buffer text = {0};
    if (options->operands.count > 0)
        buffer_printf(&path, "%s/", folder);
    buffer_add(&path, ".gitattributes");
    bool done = (!file_exists(path.data) || file_read(path.data, &text, error)) &&
                set_drivers(folder, error);
    const bool changes = done && add_attributes(&text) > 0;
    if (changes)
        done = file_write(path.data, text.data, text.length, error);
    if (done) {
        cli_say(NULL, "git now merges and compares animation files and projects with Keybone");
        cli_say(NULL, "'git show' and 'git log -p' use it only with --ext-diff");
        if (changes)
            cli_say(path.data, "commit this file; each clone then needs only 'keybone git-setup'");
    }
    buffer_free(&text);
    buffer_free(&path);
    return done;
}

const Subcommand GIT_SETUP_SUBCOMMAND = {
    .name = "git-setup",
    .usage = "[FOLDER]",
    .summary = "Make a git repository merge and compare its animation files with Keybone",
    .most_operands = 1,
    .run = run_git_setup,
};
