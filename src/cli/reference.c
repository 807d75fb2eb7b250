/* The reference and the manual page, written from the tables that the program itself runs on. */
#include "cli.h"

#include "keybone/base/text.h"
#include "keybone/tui/tui.h"

#include <string.h>

typedef struct {
    bool is_man;
    Buffer out;
} Writer;

static void add_roff(Buffer *out, const char *text)
{
    buffer_add(out, strchr(".'", *text) ? "\\&" : "");
    for (; *text; text++)
        if (*text == '\\' || *text == '-')
            buffer_add(out, *text == '-' ? "\\-" : "\\e");
        else
            buffer_add_char(out, *text);
    buffer_add_char(out, '\n');
}

/* A sentence may be broken at any space, and its source lines are kept short. */
static void add_roff_text(Buffer *out, const char *text)
{
    enum { WIDTH = 70 };
    for (Arena arena = {0}; *text; arena_free(&arena)) {
        size_t length = strlen(text);
        while (length > WIDTH && memrchr(text, ' ', length))
            length = (size_t)((const char *)memrchr(text, ' ', length) - text);
        add_roff(out, arena_strndup(&arena, text, length));
        text += length + strspn(text + length, " ");
    }
}

static void add_cell(Buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_printf(out, "%s%c", *text == '|' ? "\\" : "", *text);
}

static void heading(Writer *writer, const char *title, bool major)
{
    buffer_add(&writer->out,
               writer->is_man ? (major ? ".SH " : ".SS ") : (major ? "\n## " : "\n### "));
    for (; *title; title++)
        buffer_add_char(&writer->out, (char)(writer->is_man && major ? to_upper(*title) : *title));
    buffer_add_char(&writer->out, '\n');
}

static void paragraph(Writer *writer, const char *text)
{
    if (writer->is_man)
        add_roff_text(&writer->out, text);
    else
        buffer_printf(&writer->out, "\n%s\n", text);
}

static void begin_entries(Writer *writer)
{
    buffer_add(&writer->out, writer->is_man ? "" : "\n| | |\n|---|---|\n");
}

static void entry(Writer *writer, const char *term, const char *meaning)
{
    Buffer *out = &writer->out;
    if (writer->is_man) {
        buffer_add(out, ".TP\n\\fB");
        add_roff(out, term);
        buffer_replace(out, out->length - 1, out->length - 1, "\\fR", 3);
        add_roff_text(out, meaning);
        return;
    }
    buffer_add(out, strchr(term, '`') ? "| `` " : "| `");
    add_cell(out, term);
    buffer_add(out, strchr(term, '`') ? " `` | " : "` | ");
    add_cell(out, meaning);
    buffer_add(out, " |\n");
}

static void add_subcommands(Writer *writer, Arena *arena)
{
    heading(writer, "Subcommands", true);
    paragraph(writer, "Each also takes --help, which lists the options that go with it.");
    begin_entries(writer);
    for (const Subcommand *const *each = SUBCOMMANDS; *each; each++)
        entry(writer,
              arena_printf(arena, "keybone %s %s", (*each)->name,
                           target_fill_in(arena, (*each)->usage)),
              (*each)->summary);
    heading(writer, "Options", true);
    begin_entries(writer);
    for (Flag flag = 0; flag < FLAG_HELP; flag++) {
        const FlagInfo *info = options_info(flag);
        Buffer takers = {0};
        for (const Subcommand *const *each = SUBCOMMANDS; *each; each++)
            if (flags_have((*each)->flags, flag))
                buffer_add_listed(&takers, ", ", (*each)->name);
        entry(writer,
              arena_printf(arena, "%s--%s%s%s",
                           info->letter ? arena_printf(arena, "-%c, ", info->letter) : "",
                           info->name, info->value ? " " : "", info->value ? info->value : ""),
              arena_printf(arena, "%c%s; for %s", to_upper(info->help[0]),
                           target_fill_in(arena, info->help + 1), buffer_text(&takers)));
        buffer_free(&takers);
    }
}

static void add_commands(Writer *writer, Arena *arena, CommandTable table)
{
    for (size_t i = 0; i < table.count; i++) {
        const CommandGroup *group = table.groups[i];
        heading(writer, group->title, false);
        begin_entries(writer);
        for (const Command *command = group->rows; command < group->rows + group->count; command++)
            entry(writer,
                  arena_printf(arena, "%s%s%s%s", command->name,
                               command->traits & TAKES_FORCE ? "[!]" : "",
                               *command->usage ? " " : "", command->usage),
                  command->short_name
                      ? arena_printf(arena, "%s; %s for short", command->help, command->short_name)
                      : command->help);
    }
}

static void add_keys(Writer *writer, Arena *arena)
{
    Strings lines = {0};
    tui_list_keys(&lines);
    heading(writer, "Keys", true);
    begin_entries(writer);
    for (size_t i = 0; i < lines.count; i++) {
        const char *names = lines.items[i] + strspn(lines.items[i], " ");
        const char *tab = strchr(names, '\t');
        size_t length = (size_t)(tab - names);
        while (names[length - 1] == ' ')
            length--;
        entry(writer, arena_strndup(arena, names, length), tab + 1);
    }
    strings_free(&lines);
}

static void add_surroundings(Writer *writer)
{
    heading(writer, "Files", true);
    begin_entries(writer);
    entry(writer, "$XDG_CONFIG_HOME/keybone/config",
          "Commands that the editor runs when it starts; by default under ~/.config");
    entry(writer, "$XDG_STATE_HOME/keybone/",
          "Journals of unsaved edits; by default under ~/.local/state");
    heading(writer, "Exit status", true);
    begin_entries(writer);
    entry(writer, "0", "Done, or nothing to do");
    entry(writer, "1", "A command was refused, or errors or differences were found");
    entry(writer, "2", "Bad usage or unreadable input");
}

static bool reference(const Options *options, Error *error)
{
    const char *format = options->operands.count ? options->operands.items[0] : "markdown";
    Writer writer = {.is_man = text_equal(format, "man")};
    Arena arena = {0};
    if (!writer.is_man && !text_equal(format, "markdown"))
        return BAD_INPUT(error, "the reference comes as markdown or man, not '%s'", format);
    buffer_add(&writer.out,
               writer.is_man
                   ? ".TH KEYBONE 1 " RELEASE_DATE " \"keybone " PACKAGE_VERSION
                     "\"\n.SH NAME\nkeybone \\- edit Minecraft's Bedrock\\-format animation JSON\n"
                     ".SH SYNOPSIS\n.B keybone\n[FILE | PACK | GRAPH]\n.br\n.B keybone\nSUBCOMMAND "
                     "...\n.SH DESCRIPTION\n"
                   : "# Reference\n");
    paragraph(&writer,
              writer.is_man
                  ? target_fill_in(&arena,
                                   "Keybone edits animation files as {full titles} play them, "
                                   "and changes only the bytes that were meant.")
                  : "This page is what `keybone reference` prints, from the program's own tables.");
    add_subcommands(&writer, &arena);
    heading(&writer, "Commands", true);
    paragraph(&writer, "These work at the editor's : prompt and in keybone run.");
    add_commands(&writer, &arena, command_table());
    heading(&writer, "Commands of the editor", true);
    paragraph(&writer, "These work at the prompt, in key bindings and in the settings.");
    add_commands(&writer, &arena, editor_command_table());
    add_keys(&writer, &arena);
    add_surroundings(&writer);
    if (writer.is_man) {
        heading(&writer, "See also", true);
        paragraph(&writer, "The manual and the examples are in share/doc/keybone, under the same "
                           "prefix as this page, such as /usr or /usr/local.");
    }
    cli_print(&writer.out);
    buffer_free(&writer.out);
    arena_free(&arena);
    return true;
}

const Subcommand REFERENCE_SUBCOMMAND = {
    .name = "reference",
    .usage = "[markdown|man]",
    .summary = "Print every subcommand, option, command and key",
    .most_operands = 1,
    .run = reference,
};
