/* A list of the built-in players and the rigs of the file's pack. Enter runs `rig`, to show the
 * file on the chosen one. */
#include "rig_picker.h"

#include "../layout.h"
#include "../overlay.h"
#include "../styles.h"
#include "../widgets/chooser.h"
#include "common.h"

#include "keybone/base/file.h"

#include <stdlib.h>

typedef struct {
    Chooser chooser;
    Strings commands; /* one for each of the chooser's names */
} RigPicker;

/* `path` is NULL for a rig that is built in. */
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
    RigPicker *picker = state;
    Chooser *chooser = &picker->chooser;
    (void)editor;
    const Area list = overlay_clear_body(screen);
    size_t place = chooser_scroll(chooser, 1, list.height);
    for (int y = 0; y < list.height && place < chooser->shown.count; y++, place++) {
        const char *name = chooser->names.items[chooser->shown.items[place]];
        const bool chosen = place == chooser->chosen;
        overlay_draw_marker(list, y, chosen);
        area_text(list, ITEM_INDENT, y, overlay_item_style(chosen), name);
    }
    chooser_draw_footer(chooser, layout_footer(screen),
                        "find rig: ", "Type to search, Enter shows this file on it, Esc backs out");
}

static void use_chosen_rig(Editor *editor, const RigPicker *picker)
{
    const size_t item = chooser_item(&picker->chooser);
    if (item == NOT_FOUND)
        return;
    editor_run(editor, picker->commands.items[item]);
    editor_close_overlay(editor);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    RigPicker *picker = state;
    if (press == PRESS_ESCAPE)
        editor_close_overlay(editor);
    else if (press == PRESS_ENTER)
        use_chosen_rig(editor, picker);
    else
        chooser_handle(&picker->chooser, press);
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
    const GeometrySet *nearby = resolver_neighbours(document->resolver, document->file.path);
    add_rig(picker, "player", NULL);
    add_rig(picker, "bedrock-player", NULL);
    for (size_t i = 0; i < nearby->geometries.count; i++)
        add_rig(picker, nearby->geometries.items[i].id, nearby->geometries.items[i].path);
    chooser_refilter(&picker->chooser, 0);
    editor_open_overlay(editor, &kind, picker);
}
