/* Starts the program: finds the subcommand, runs it, and turns its error into the exit code. */
#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/base/progress.h"
#include "keybone/base/text.h"
#include "keybone/check/rule.h"
#include "keybone/command/command.h"
#include "output.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_help(const Subcommand *subcommand)
{
    Buffer help = {0};
    if (subcommand) {
        Arena arena = {0};
        buffer_printf(&help, "usage: keybone %s %s\n\n%s.\n\n", subcommand->name,
                      target_fill_in(&arena, subcommand->usage), subcommand->summary);
        arena_free(&arena);
        options_describe(subcommand->flags, subcommand->own_help, &help);
        if (subcommand->more_help)
            subcommand->more_help(&help);
    } else {
        buffer_add(&help,
                   "usage: keybone FILE|PACK [--clip NAME]\n       keybone SUBCOMMAND ...\n\nAn "
                   "editor for Minecraft's Bedrock-format animation JSON.\n\n");
        for (size_t i = 0; SUBCOMMANDS[i]; i++)
            buffer_printf(&help, "  %-11s%s\n", SUBCOMMANDS[i]->name, SUBCOMMANDS[i]->summary);
        buffer_add(&help, "\n'keybone SUBCOMMAND --help' lists its options. '-' as a FILE is "
                          "standard input.\nExit 0: done. 1: refused, or faults or differences "
                          "found. 2: bad usage or input.\n");
    }
    cli_print(&help);
    buffer_free(&help);
}

/* A mistyped subcommand must not open the editor on a new file of that name. */
static bool check_not_mistyped(const char *word, Error *error)
{
    Suggestion suggestion = {.wanted = word};
    if (word[0] == '-' || strpbrk(word, "./") || file_exists(word))
        return true;
    if (text_is_one_of(word, (const char *const[]){"copy", "split", "join", NULL}))
        return BAD_INPUT(error,
                         "'%s' is no subcommand; to copy clips, or to split or join files, use: "
                         "keybone run FILE --each GLOB -c 'copy-clip OTHER' -i",
                         word);
    if (command_find(&(Interpreter){0}, word))
        return BAD_INPUT(error, "'%s' is a command, not a subcommand; use: keybone run FILE -c %s",
                         word, word);
    for (size_t i = 0; SUBCOMMANDS[i]; i++)
        suggestion_offer(&suggestion, SUBCOMMANDS[i]->name);
    return BAD_INPUT(error, "'%s' is neither a subcommand nor a file%s", word,
                     suggestion.best ? suggestion_text(&suggestion).text
                                     : "; a new file's name ends in .json (see --help)");
}

static bool check_operand_count(const Subcommand *subcommand, size_t count, Error *error)
{
    if (count >= subcommand->least_operands && count <= subcommand->most_operands)
        return true;
    Arena arena = {0};
    error_set(error, ERROR_INPUT, "%s; usage: keybone %s %s",
              count < subcommand->least_operands ? "a file is missing" : "too many files",
              subcommand->name, target_fill_in(&arena, subcommand->usage));
    arena_free(&arena);
    return false;
}

/* argv[0] is the word before the subcommand's own arguments. */
static bool run_subcommand(const Subcommand *subcommand, int argc, char **argv, Error *error)
{
    Options options;
    bool done = options_parse(&options, subcommand->flags, argc, argv, error);
    if (done && options_has(&options, FLAG_HELP))
        print_help(subcommand);
    else if (done)
        done = check_operand_count(subcommand, options.operands.count, error) &&
               subcommand->run(&options, error);
    options_free(&options);
    return done;
}

static bool run(int argc, char **argv, Error *error)
{
    if (argc < 2)
        return run_subcommand(&EDIT_SUBCOMMAND, argc, argv, error);
    const char *first = argv[1];
    if (text_is_one_of(first, (const char *const[]){"--help", "-h", "help", NULL})) {
        print_help(argc > 2 ? subcommand_named(argv[2]) : NULL);
        return true;
    }
    if (text_equal(first, "--version"))
        return puts("keybone " PACKAGE_VERSION) != EOF;
    const Subcommand *subcommand = subcommand_named(first);
    if (subcommand)
        return run_subcommand(subcommand, argc - 1, argv + 1, error);
    if (!check_not_mistyped(first, error))
        return false;
    return run_subcommand(&EDIT_SUBCOMMAND, argc, argv, error);
}

/* Only the character set follows the locale: numbers keep their decimal point. SSH often passes on
 * a locale that the server lacks, and its name still says that the terminal has UTF-8. */
static void take_character_set(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    const char *name = NULL;
    for (size_t i = 0; i < COUNT_OF(variables) && (!name || !*name); i++)
        name = getenv(variables[i]);
    const bool locale_exists = setlocale(LC_CTYPE, "") != NULL;
    if (locale_exists || !name)
        return;
    if (text_contains_folded(name, "utf-8") || text_contains_folded(name, "utf8"))
        setlocale(LC_CTYPE, "C.UTF-8");
}

static bool is_rule(const char *name, Error *error)
{
    return check_find_rule(name, error) != NULL;
}

static void say_project_warnings(void)
{
    Strings warnings = {0};
    project_take_warnings(&warnings);
    cli_say_notes(NULL, &warnings);
}

int main(int argc, char **argv)
{
    take_character_set();
    /* A file-size limit then fails the write, as a full disk does, and does not end the program. */
    signal(SIGXFSZ, SIG_IGN);
    if (isatty(STDERR_FILENO))
        progress_switch_on();
    project_check_rules_with(is_rule);
    Error error = {0};
    bool done = run(argc, argv, &error);
    progress_switch_off();
    say_project_warnings();
    const bool output_failed = fflush(stdout) != 0 || ferror(stdout);
    if (done && output_failed)
        done = REFUSE(&error, "cannot write the output: %s", strerror(errno));
    if (done)
        return 0;
    cli_say_error(&error);
    return (int)error.kind;
}
