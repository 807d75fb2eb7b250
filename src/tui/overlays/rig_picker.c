/* The pack's rigs and the built-in players, to show the file on another. */
#include "rig_picker.h"

#include "../layout.h"
#include "../overlay.h"
#include "../styles.h"
#include "../widgets/chooser.h"

#include "keybone/base/file.h"

#include <stdlib.h>

typedef struct {
    Chooser chooser;
    Strings commands;
} RigPicker;

static void add_rig(RigPicker *picker, const char *id, const char *path)
{
    Buffer command = {0};
    buffer_add(&command, "rig ");
    if (path) {
        command_quote(&command, path);
        buffer_add_char(&command, ' ');
    }
    command_quote(&command, id);
    ARRAY_PUSH(picker->commands, buffer_take(&command));
    strings_printf(&picker->chooser.names, "%s  (%s)", id, path ? path_name(path) : "built in");
}

static void draw(Editor *editor, void *state, Area screen)
{
    Chooser *chooser = &((RigPicker *)state)->chooser;
    const Area list = area_part(screen, 0, 1, screen.width, screen.height - 3);
    (void)editor;
    area_fill(list, ' ', STYLE_PLAIN);
    size_t place = chooser_scroll(chooser, 1, list.height);
    for (int y = 0; y < list.height && place < chooser->shown.count; y++, place++) {
        area_put(list, 0, y, place == chooser->chosen ? '>' : ' ', STYLE_KEY);
        area_text(list, 2, y, place == chooser->chosen ? STYLE_CURSOR : STYLE_PLAIN,
                  chooser->names.items[chooser->shown.items[place]]);
    }
    chooser_draw_footer(chooser, layout_footer(screen),
                        "find rig: ", "Type to search, Enter shows this file on it, Esc backs out");
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    RigPicker *picker = state;
    const size_t item = chooser_item(&picker->chooser);
    if (press == PRESS_ESCAPE) {
        editor_close_overlay(editor);
    } else if (press != PRESS_ENTER) {
        chooser_handle(&picker->chooser, press);
    } else if (item != NOT_FOUND) {
        editor_run(editor, picker->commands.items[item]);
        editor_close_overlay(editor);
    }
}

static void release(void *state)
{
    RigPicker *picker = state;
    chooser_free(&picker->chooser);
    strings_free(&picker->commands);
    free(picker);
}

void rig_picker_open(Editor *editor)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_ALL};
    Document *document = editor->session->document;
    RigPicker *picker = mem_alloc(1, sizeof *picker);
    const GeometrySet *near = resolver_neighbours(document->resolver, document->file.path);
    add_rig(picker, "player", NULL);
    add_rig(picker, "bedrock-player", NULL);
    for (size_t i = 0; i < near->geometries.count; i++)
        add_rig(picker, near->geometries.items[i].id, near->geometries.items[i].path);
    chooser_refilter(&picker->chooser, 0);
    editor_open_overlay(editor, &kind, picker);
}
