/* The `/` prompt. It lists the bones that match as the user types, and Enter runs `find`. Its only
 * state is the typed line. */
#include "search_prompt.h"

#include "../overlay.h"
#include "../rows.h"
#include "../styles.h"
#include "common.h"

#include <stdlib.h>

enum { MOST_BONES_LISTED = 12 };

static void draw(Editor *editor, void *state, Area screen)
{
    const LineEdit *line = state;
    const Area above = overlay_draw_prompt(screen, "/", line);
    Strings bones = {0};
    rows_list_matches(editor, buffer_text(&line->text), &bones);
    if (bones.count > 0) {
        Buffer list = {0};
        strings_join(&bones, MOST_BONES_LISTED, &list);
        area_text(above, 0, 0, STYLE_DIM, list.data);
        buffer_free(&list);
    } else {
        area_text(above, 0, 0, STYLE_WARNING, "no bone matches");
    }
    strings_free(&bones);
}

/* With no text, `find` repeats the last search. */
static void find(Editor *editor, const char *text)
{
    Buffer command = {0};
    buffer_add(&command, "find ");
    if (*text)
        command_quote(&command, text);
    overlay_close_and_run(editor, command.data);
    buffer_free(&command);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    LineEdit *line = state;
    if (press == PRESS_ESCAPE)
        editor_close_overlay(editor);
    else if (press == PRESS_ENTER)
        find(editor, buffer_text(&line->text));
    else
        line_handle(line, press);
}

static void release(void *state)
{
    LineEdit *line = state;
    buffer_free(&line->text);
    free(line);
}

void search_prompt_open(Editor *editor)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_FOOTER};
    LineEdit *line = mem_alloc(1, sizeof *line);
    line_set(line, "", false);
    editor_open_overlay(editor, &kind, line);
}
