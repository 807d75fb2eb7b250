/* `keybone reference`: writes the reference as Markdown or as a manual page, from the tables that
 * the program itself runs on. The content is the same for both, and a Markup says how each spells
 * it. */
#include "cli.h"

#include "keybone/base/text.h"
#include "keybone/tui/tui.h"
#include "output.h"

#include <string.h>

typedef struct {
    const char *name;
    void (*begin_page)(Buffer *out);
    void (*section)(Buffer *out, const char *title);
    void (*subsection)(Buffer *out, const char *title);
    void (*paragraph)(Buffer *out, const char *text);
    const char *before_entries;
    void (*entry)(Buffer *out, const char *term, const char *meaning);
    const char *see_also; /* the text of a last section, or NULL */
} Markup;

typedef struct {
    const Markup *markup;
    Buffer out;
} Writer;

/* A line that starts with a dot or an apostrophe would be a request, unless \& stands before it. */
static void man_line(Buffer *out, const char *text)
{
    if (strchr(".'", *text))
        buffer_add(out, "\\&");
    for (; *text; text++) {
        if (*text == '-')
            buffer_add(out, "\\-");
        else if (*text == '\\')
            buffer_add(out, "\\e");
        else
            buffer_add_char(out, *text);
    }
    buffer_add_char(out, '\n');
}

/* Roff joins the lines again, so the text is broken at spaces to keep the source readable. */
static void man_paragraph(Buffer *out, const char *text)
{
    enum { WIDTH = 70 };
    Arena arena = {0};
    while (*text) {
        size_t length = strlen(text);
        while (length > WIDTH) {
            const char *space = memrchr(text, ' ', length);
            if (!space)
                break;
            length = (size_t)(space - text);
        }
        man_line(out, arena_strndup(&arena, text, length));
        text += length + strspn(text + length, " ");
    }
    arena_free(&arena);
}

static void man_begin_page(Buffer *out)
{
    Arena arena = {0};
    buffer_add(out, ".TH KEYBONE 1 " RELEASE_DATE " \"keybone " PACKAGE_VERSION "\"\n"
                    ".SH NAME\n"
                    "keybone \\- edit Minecraft's Bedrock\\-format animation JSON\n"
                    ".SH SYNOPSIS\n"
                    ".B keybone\n[FILE | PACK | GRAPH]\n"
                    ".br\n"
                    ".B keybone\nSUBCOMMAND ...\n"
                    ".SH DESCRIPTION\n");
    man_paragraph(out, target_fill_in(&arena, "Keybone edits animation files as {full titles} play "
                                              "them, and changes only the bytes that were meant."));
    arena_free(&arena);
}

static void man_section(Buffer *out, const char *title)
{
    buffer_add(out, ".SH ");
    for (; *title; title++)
        buffer_add_char(out, (char)to_upper(*title));
    buffer_add_char(out, '\n');
}

static void man_subsection(Buffer *out, const char *title)
{
    buffer_printf(out, ".SS %s\n", title);
}

static void man_entry(Buffer *out, const char *term, const char *meaning)
{
    buffer_add(out, ".TP\n\\fB");
    man_line(out, term);
    /* The bold type ends before the line does. */
    buffer_truncate(out, out->length - 1);
    buffer_add(out, "\\fR\n");
    man_paragraph(out, meaning);
}

static const Markup MAN = {
    .name = "man",
    .begin_page = man_begin_page,
    .section = man_section,
    .subsection = man_subsection,
    .paragraph = man_paragraph,
    .before_entries = "",
    .entry = man_entry,
    .see_also = "The manual and the examples are in share/doc/keybone, under the same prefix as "
                "this page, such as /usr or /usr/local.",
};

static void markdown_paragraph(Buffer *out, const char *text)
{
    buffer_printf(out, "\n%s\n", text);
}

static void markdown_begin_page(Buffer *out)
{
    buffer_add(out, "# Reference\n");
    markdown_paragraph(
        out, "This page is what `keybone reference` prints, from the program's own tables.");
}

static void markdown_section(Buffer *out, const char *title)
{
    buffer_printf(out, "\n## %s\n", title);
}

static void markdown_subsection(Buffer *out, const char *title)
{
    buffer_printf(out, "\n### %s\n", title);
}

static void markdown_cell(Buffer *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '|')
            buffer_add_char(out, '\\');
        buffer_add_char(out, *text);
    }
}

/* The term is set as code. If it holds a backtick, it needs two around it. */
static void markdown_entry(Buffer *out, const char *term, const char *meaning)
{
    const bool has_backtick = strchr(term, '`') != NULL;
    buffer_add(out, has_backtick ? "| `` " : "| `");
    markdown_cell(out, term);
    buffer_add(out, has_backtick ? " `` | " : "` | ");
    markdown_cell(out, meaning);
    buffer_add(out, " |\n");
}

static const Markup MARKDOWN = {
    .name = "markdown",
    .begin_page = markdown_begin_page,
    .section = markdown_section,
    .subsection = markdown_subsection,
    .paragraph = markdown_paragraph,
    .before_entries = "\n| | |\n|---|---|\n",
    .entry = markdown_entry,
};

static void section(Writer *writer, const char *title)
{
    writer->markup->section(&writer->out, title);
}

static void paragraph(Writer *writer, const char *text)
{
    writer->markup->paragraph(&writer->out, text);
}

static void begin_entries(Writer *writer)
{
    buffer_add(&writer->out, writer->markup->before_entries);
}

static void entry(Writer *writer, const char *term, const char *meaning)
{
    writer->markup->entry(&writer->out, term, meaning);
}

static void add_subcommands(Writer *writer, Arena *arena)
{
    section(writer, "Subcommands");
    paragraph(writer, "Each also takes --help, which lists the options that go with it.");
    begin_entries(writer);
    for (const Subcommand *const *each = SUBCOMMANDS; *each; each++) {
        const char *usage = target_fill_in(arena, (*each)->usage);
        entry(writer, arena_printf(arena, "keybone %s %s", (*each)->name, usage), (*each)->summary);
    }
}

/* For example, "-o, --output FILE". */
static const char *flag_usage(Arena *arena, const FlagInfo *info)
{
    Buffer usage = {0};
    if (info->letter)
        buffer_printf(&usage, "-%c, ", info->letter);
    buffer_printf(&usage, "--%s", info->name);
    if (info->value)
        buffer_printf(&usage, " %s", info->value);
    return buffer_move_to_arena(&usage, arena);
}

static void add_options(Writer *writer, Arena *arena)
{
    section(writer, "Options");
    begin_entries(writer);
    for (Flag flag = 0; flag < FLAG_HELP; flag++) {
        const FlagInfo *info = options_info(flag);
        Buffer subcommands = {0};
        for (const Subcommand *const *each = SUBCOMMANDS; *each; each++)
            if (flags_have((*each)->flags, flag))
                buffer_add_listed(&subcommands, ", ", (*each)->name);
        entry(writer, flag_usage(arena, info),
              arena_printf(arena, "%c%s; for %s", to_upper(info->help[0]),
                           target_fill_in(arena, info->help + 1), buffer_text(&subcommands)));
        buffer_free(&subcommands);
    }
}

static void add_command(Writer *writer, Arena *arena, const Command *command)
{
    Buffer usage = {0};
    buffer_add(&usage, command->name);
    if (command->traits & TAKES_FORCE)
        buffer_add(&usage, "[!]");
    if (*command->usage)
        buffer_printf(&usage, " %s", command->usage);
    const char *help = command->help;
    if (command->short_name)
        help = arena_printf(arena, "%s; %s for short", help, command->short_name);
    entry(writer, buffer_text(&usage), help);
    buffer_free(&usage);
}

static void add_commands(Writer *writer, Arena *arena, CommandTable table)
{
    for (size_t i = 0; i < table.count; i++) {
        const CommandGroup *group = table.groups[i];
        const bool continues_topic = i > 0 && text_equal(group->title, table.groups[i - 1]->title);
        if (!continues_topic) {
            writer->markup->subsection(&writer->out, group->title);
            begin_entries(writer);
        }
        for (size_t row = 0; row < group->count; row++)
            add_command(writer, arena, &group->rows[row]);
    }
}

/* Each line of the list has the names of some keys, padded with spaces, a tab and their meaning. */
static void add_keys(Writer *writer, Arena *arena)
{
    Strings lines = {0};
    tui_list_keys(&lines);
    section(writer, "Keys");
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

static void add_files(Writer *writer)
{
    section(writer, "Files");
    begin_entries(writer);
    entry(writer, "$XDG_CONFIG_HOME/keybone/config",
          "Commands that the editor runs when it starts; by default under ~/.config");
    entry(writer, "$XDG_STATE_HOME/keybone/",
          "Journals of unsaved edits; by default under ~/.local/state");
}

static void add_exit_status(Writer *writer)
{
    section(writer, "Exit status");
    begin_entries(writer);
    entry(writer, "0", "Done, or nothing to do");
    entry(writer, "1", "A command was refused, or errors or differences were found");
    entry(writer, "2", "Bad usage or unreadable input");
}

static void add_page(Writer *writer)
{
    Arena arena = {0};
    writer->markup->begin_page(&writer->out);
    add_subcommands(writer, &arena);
    add_options(writer, &arena);
    section(writer, "Commands");
    paragraph(writer, "These work at the editor's : prompt and in keybone run.");
    add_commands(writer, &arena, command_table());
    section(writer, "Commands of the editor");
    paragraph(writer, "These work at the prompt, in key bindings and in the settings.");
    add_commands(writer, &arena, editor_command_table());
    add_keys(writer, &arena);
    add_files(writer);
    add_exit_status(writer);
    if (writer->markup->see_also) {
        section(writer, "See also");
        paragraph(writer, writer->markup->see_also);
    }
    arena_free(&arena);
}

static bool reference(const Options *options, Error *error)
{
    const char *name = options->operands.count ? options->operands.items[0] : MARKDOWN.name;
    Writer writer = {0};
    if (text_equal(name, MARKDOWN.name))
        writer.markup = &MARKDOWN;
    else if (text_equal(name, MAN.name))
        writer.markup = &MAN;
    else
        return BAD_INPUT(error, "the reference comes as markdown or man, not '%s'", name);
    add_page(&writer);
    cli_print(&writer.out);
    buffer_free(&writer.out);
    return true;
}

const Subcommand REFERENCE_SUBCOMMAND = {
    .name = "reference",
    .usage = "[markdown|man]",
    .summary = "Print every subcommand, option, command and key",
    .most_operands = 1,
    .run = reference,
};
