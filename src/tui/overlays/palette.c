/* A list of every command, in which one is found by a few letters of its name or by words of its
 * help. Each line also shows a key that runs the command, so that the palette teaches the keys. */
#include "palette.h"

#include "../bindings.h"
#include "../layout.h"
#include "../overlay.h"
#include "../styles.h"
#include "../widgets/chooser.h"
#include "common.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* The three lists have one entry for each item. */
typedef struct {
    Chooser chooser;             /* each name is "NAME\tHELP" */
    Strings commands;            /* what Enter runs */
    Strings keys;                /* the name of a key, or "" */
    int key_column, help_column; /* they leave room for the longest name and the longest key */
} Palette;

static const char *item_help(const Palette *palette, size_t item)
{
    return strchr(palette->chooser.names.items[item], '\t') + 1;
}

static void draw_item(const Palette *palette, size_t item, Area list, int y, bool chosen)
{
    const char *name = palette->chooser.names.items[item];
    char *command = mem_strndup(name, strcspn(name, "\t"));
    const Area names = area_part(list, 0, 0, palette->key_column - 1, list.height);
    overlay_draw_marker(list, y, chosen);
    overlay_draw_words(names, ITEM_INDENT, y, overlay_item_style(chosen), command);
    free(command);
    overlay_draw_words(list, palette->key_column, y, STYLE_STRONG, palette->keys.items[item]);
    overlay_draw_words(list, palette->help_column, y, STYLE_DIM, item_help(palette, item));
}

/* The lines that the longest help takes. Keeping them free holds the list still as the choice
 * moves. */
static int most_help_lines(const Palette *palette, Area area)
{
    size_t most = 1;
    for (size_t item = 0; item < palette->commands.count; item++) {
        Strings lines = {0};
        area_wrap(area, item_help(palette, item), area.width, &lines);
        if (lines.count > most)
            most = lines.count;
        strings_free(&lines);
    }
    return (int)most;
}

static void draw(Editor *editor, void *state, Area screen)
{
    Palette *palette = state;
    Chooser *chooser = &palette->chooser;
    (void)editor;
    const Area body = overlay_clear_body(screen);
    const int help_lines = most_help_lines(palette, body);
    const Area list = area_part(body, 0, 0, body.width, body.height - help_lines - 1);
    size_t place = chooser_scroll(chooser, 1, list.height);
    for (int y = 0; y < list.height && place < chooser->shown.count; y++, place++)
        draw_item(palette, chooser->shown.items[place], list, y, place == chooser->chosen);

    /* The list may have cut the chosen item's help short, so all of it is shown below a rule. */
    const size_t item = chooser_item(chooser);
    area_rule(body, list.height);
    if (item != NOT_FOUND)
        area_paragraph(area_part(body, 0, list.height + 1, body.width, help_lines), STYLE_PLAIN,
                       item_help(palette, item));
    chooser_draw_footer(chooser, layout_footer(screen), "do: ",
                        item == NOT_FOUND ? "Nothing matches" : "Enter runs, Esc backs out");
}

static void run_chosen_command(Editor *editor, const Palette *palette)
{
    const size_t item = chooser_item(&palette->chooser);
    if (item != NOT_FOUND)
        overlay_close_and_run(editor, palette->commands.items[item]);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    Palette *palette = state;
    if (press == PRESS_ESCAPE)
        editor_close_overlay(editor);
    else if (press == PRESS_ENTER)
        run_chosen_command(editor, palette);
    else
        chooser_handle(&palette->chooser, press);
}

static void release(void *state)
{
    Palette *palette = state;
    chooser_free(&palette->chooser);
    strings_free(&palette->commands);
    strings_free(&palette->keys);
    free(palette);
}

/* Returns the command that opens the prompt with a name already typed. */
static const char *prompt_for(Arena *arena, const char *name)
{
    return arena_printf(arena, "prompt \"%s \"", name);
}

/* Adds the name of a key that runs the line after a command that widens the selection, as in
 * `widen; reverse`. It returns false if there is none. */
static bool add_widening_key(const Editor *editor, Arena *arena, const char *line, Buffer *key)
{
    const CommandTable tables[] = {editor->interpreter.extra, command_table()};
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        for (size_t i = 0; command_at(tables[table], i); i++) {
            const Command *row = command_at(tables[table], i);
            if (!(row->traits & (WIDENS | SELECTS)))
                continue;
            if (bindings_add_key_name(editor, arena_printf(arena, "%s; %s", row->name, line), key))
                return true;
        }
    }
    return false;
}

/* Adds the name of the key that comes closest to running an item: it runs the item's own line, the
 * bare name, or the prompt for the name. Failing that, it does so for a wider selection. */
static void add_closest_key(const Editor *editor, Arena *arena, const char *name, const char *line,
                            Buffer *key)
{
    const char *prompt = prompt_for(arena, name);
    const char *direct[] = {line, name, prompt};
    for (size_t i = 0; i < COUNT_OF(direct); i++)
        if (bindings_add_key_name(editor, direct[i], key))
            return;
    if (!add_widening_key(editor, arena, name, key))
        add_widening_key(editor, arena, prompt, key);
}

/* A line that the palette already runs is not listed again. */
static void add_item(const Editor *editor, Palette *palette, const char *name, const char *help,
                     const char *line)
{
    if (strings_contain(&palette->commands, line))
        return;
    strings_printf(&palette->chooser.names, "%s\t%s", name, help);
    strings_add(&palette->commands, line);
    Arena arena = {0};
    Buffer key = {0};
    add_closest_key(editor, &arena, name, line, &key);
    ARRAY_PUSH(palette->keys, buffer_take(&key));
    arena_free(&arena);
}

/* Optional arguments are in brackets, and come after those that are needed. */
static bool needs_arguments(const Command *row)
{
    return row->usage[0] != '\0' && row->usage[0] != '[';
}

/* A command that needs arguments opens the prompt for them. */
static void add_commands(const Editor *editor, Palette *palette, CommandTable table)
{
    Arena arena = {0};
    for (size_t i = 0; command_at(table, i); i++) {
        const Command *row = command_at(table, i);
        const char *line = needs_arguments(row) ? prompt_for(&arena, row->name) : row->name;
        add_item(editor, palette, row->name, row->help, line);
    }
    arena_free(&arena);
}

/* A binding with arguments and a help of its own, such as `zoom in`, is an item too. One that only
 * leads up to another command is not, since that command is listed. */
static bool is_item_of_its_own(const Editor *editor, const Binding *binding)
{
    if (!binding->help || !strchr(binding->command, ' '))
        return false;
    const CommandTraits traits = command_first(&editor->interpreter, binding->command).traits;
    return !(traits & (WIDENS | ASKS_FOR_COMMAND));
}

static void place_columns(Palette *palette)
{
    /* A longer binding is cut, so that one row cannot take every row's room for help. */
    enum { MOST_NAME_WIDTH = 20 };
    int name_width = 0;
    int key_width = 0;
    for (size_t item = 0; item < palette->commands.count; item++) {
        name_width = max_int(name_width, (int)strcspn(palette->chooser.names.items[item], "\t"));
        key_width = max_int(key_width, text_width(palette->keys.items[item]));
    }
    palette->key_column = ITEM_INDENT + min_int(name_width, MOST_NAME_WIDTH) + 1;
    palette->help_column = palette->key_column + key_width + 1;
}

void palette_open(Editor *editor)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_ALL};
    Palette *palette = mem_alloc(1, sizeof *palette);
    palette->chooser.fuzzy = true;
    add_commands(editor, palette, command_table());
    add_commands(editor, palette, editor->interpreter.extra);
    ARRAY_EACH (const Binding, binding, editor->bindings->list)
        if (is_item_of_its_own(editor, binding))
            add_item(editor, palette, binding->command, binding->help, binding->command);
    place_columns(palette);
    chooser_refilter(&palette->chooser, 0);
    editor_open_overlay(editor, &kind, palette);
}
