/* Every command and every bound key, found by a few letters of its name or words of its help. */
#include "palette.h"

#include "../bindings.h"
#include "../layout.h"
#include "../overlay.h"
#include "../styles.h"
#include "../widgets/chooser.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_WIDTH = 20, KEY_WIDTH = 11 };

typedef struct {
    Chooser chooser; /* each name is "NAME\tHELP" */
    Strings commands, keys;
} Palette;

static void add_item(Editor *editor, Palette *palette, const char *name, const char *help,
                     const char *command)
{
    Buffer key = {0};
    if (strings_contain(&palette->commands, command))
        return;
    strings_printf(&palette->chooser.names, "%s\t%s", name, help);
    strings_add(&palette->commands, command);
    /* A key may run the command as it is, or after `widen`, or by way of the prompt. */
    Arena arena = {0};
    const char *prompted = arena_printf(&arena, "prompt \"%s \"", name);
    const char *forms[] = {command, name, prompted, arena_printf(&arena, "widen; %s", name),
                           arena_printf(&arena, "widen; %s", prompted)};
    for (size_t i = 0; i < COUNT_OF(forms) && key.length == 0; i++)
        bindings_add_key_name(editor, forms[i], &key);
    ARRAY_PUSH(palette->keys, buffer_take(&key));
    arena_free(&arena);
}

/* One that needs arguments opens the prompt for them. */
static void add_commands(Editor *editor, Palette *palette, CommandTable table)
{
    const Command *row = NULL;
    for (size_t i = 0; (row = command_at(table, i)); i++) {
        Buffer command = {0};
        buffer_printf(&command, *row->usage && *row->usage != '[' ? "prompt \"%s \"" : "%s",
                      row->name);
        add_item(editor, palette, row->name, row->help, command.data);
        buffer_free(&command);
    }
}

static void draw(Editor *editor, void *state, Area screen)
{
    Palette *palette = state;
    Chooser *chooser = &palette->chooser;
    const Area list = area_part(screen, 0, 1, screen.width, screen.height - 3);
    (void)editor;
    area_fill(list, ' ', STYLE_PLAIN);
    size_t place = chooser_scroll(chooser, 1, list.height);
    for (int y = 0; y < list.height && place < chooser->shown.count; y++, place++) {
        const size_t item = chooser->shown.items[place];
        const char *help = strchr(chooser->names.items[item], '\t');
        area_put(list, 0, y, place == chooser->chosen ? '>' : ' ', STYLE_KEY);
        area_printf(area_part(list, 0, 0, NAME_WIDTH, list.height), 2, y,
                    place == chooser->chosen ? STYLE_CURSOR : STYLE_PLAIN, "%.*s",
                    (int)(help - chooser->names.items[item]), chooser->names.items[item]);
        area_text(list, NAME_WIDTH + 1, y, STYLE_STRONG, palette->keys.items[item]);
        area_text(list, NAME_WIDTH + KEY_WIDTH + 2, y, STYLE_DIM, help + 1);
    }
    const Area footer = layout_footer(screen);
    chooser_draw_footer(chooser, footer, "do: ",
                        chooser_item(chooser) == NOT_FOUND
                            ? "Nothing matches"
                            : strchr(chooser->names.items[chooser_item(chooser)], '\t') + 1);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    Palette *palette = state;
    const size_t item = chooser_item(&palette->chooser);
    if (press == PRESS_ESCAPE) {
        editor_close_overlay(editor);
    } else if (press != PRESS_ENTER) {
        chooser_handle(&palette->chooser, press);
    } else if (item != NOT_FOUND) {
        char *command = mem_strdup(palette->commands.items[item]);
        editor_close_overlay(editor);
        editor_run(editor, command);
        free(command);
    }
}

static void release(void *state)
{
    Palette *palette = state;
    chooser_free(&palette->chooser);
    strings_free(&palette->commands);
    strings_free(&palette->keys);
    free(palette);
}

void palette_open(Editor *editor)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_ALL};
    Palette *palette = mem_alloc(1, sizeof *palette);
    palette->chooser.fuzzy = true;
    add_commands(editor, palette, command_table());
    add_commands(editor, palette, editor->interpreter.extra);
    ARRAY_EACH (const Binding, binding, editor->bindings->list)
        if (binding->help && strchr(binding->command, ' ') &&
            !(command_first(&editor->interpreter, binding->command).traits &
              (WIDENS | ASKS_FOR_COMMAND)))
            add_item(editor, palette, binding->command, binding->help, binding->command);
    chooser_refilter(&palette->chooser, 0);
    editor_open_overlay(editor, &kind, palette);
}
