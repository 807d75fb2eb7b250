/* The file's clips, with the chosen one in the preview. */
#include "editor.h"

#include "chooser.h"
#include "keybone/number.h"
#include "keybone/text.h"

#include <stdlib.h>
#include <string.h>

enum { FACTS_WIDTH = 22 };

/* The length of what all the names start with, up to a dot. */
static size_t shared_prefix(const Strings *names)
{
    size_t shared = 0;
    for (size_t at = 0; names->items[0][at]; at++) {
        for (size_t i = 0; i < names->count; i++)
            if (names->items[i][at] != names->items[0][at] || !names->items[i][at + 1])
                return shared;
        shared = names->items[0][at] == '.' ? at + 1 : shared;
    }
    return shared;
}

static void draw(Editor *editor, void *state, Area screen)
{
    Chooser *chooser = state;
    Document *document = editor->session->document;
    const Layout layout = screen_layout(screen, false);
    const Area list =
        area_part(screen, 0, 1, layout.sheet.width, layout.sheet.height + layout.inspector.height);
    const int names = list.width - FACTS_WIDTH;
    area_fill(area_part(screen, 0, 1, screen.width, list.height), ' ', STYLE_PLAIN);
    const size_t shared = shared_prefix(&chooser->names);
    area_printf(area_part(list, 0, 0, names, 1), 2, 0, STYLE_DIM, "%.*s%s", (int)shared,
                chooser->names.items[0], shared ? "*" : "clip");
    area_text(list, names, 0, STYLE_DIM, "  length  loop   keys");
    size_t place = chooser_scroll(chooser, 1, list.height - 1);
    for (int y = 1; y < list.height && place < chooser->shown.count; y++, place++) {
        const Clip *clip = document_clip(document, chooser->shown.items[place]);
        area_put(list, 0, y, place == chooser->chosen ? '>' : ' ', STYLE_KEY);
        area_text_fitted(list, 2, y, names - 2,
                         place == chooser->chosen ? STYLE_CURSOR : STYLE_PLAIN,
                         clip->name + (shared || !text_starts_with(clip->name, "animation.")
                                           ? shared
                                           : strlen("animation.")));
        area_printf(list, names, y, STYLE_DIM, "%8s  %-4s %6zu",
                    clip->length > 0 ? number_fixed(clip->length, 2).text : "-",
                    loop_name(clip->loop), clip_key_count(clip));
    }
    /* The middle of a clip says more about it than its start, which is often the rest pose. */
    const Clip *chosen =
        chooser_item(chooser) == NOT_FOUND ? NULL : document_clip(document, chooser_item(chooser));
    preview_draw(editor, layout.preview, chosen, chosen ? chosen->last_key_time * 0.4 : 0);
    chooser_draw_footer(chooser, layout.footer, "find clip: ",
                        "Type to search, Up and Down choose, Enter opens, Esc backs out");
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    Chooser *chooser = state;
    if (press == PRESS_ESCAPE) {
        editor_close_overlay(editor);
    } else if (press != PRESS_ENTER) {
        chooser_handle(chooser, press);
    } else if (chooser_item(chooser) != NOT_FOUND) {
        Buffer command = {0};
        buffer_add(&command, "clip ");
        command_quote(&command, chooser->names.items[chooser_item(chooser)]);
        buffer_add(&command, "; cancel");
        editor_close_overlay(editor);
        editor_run(editor, command.data);
        buffer_free(&command);
    }
}

static void release(void *state)
{
    chooser_free(state);
    free(state);
}

void clip_list_open(Editor *editor)
{
    static const OverlayKind kind = {draw, handle, release, true};
    const Document *document = editor->session->document;
    Chooser *chooser = mem_alloc(1, sizeof *chooser);
    ARRAY_EACH (const ClipSlot, slot, document->clips)
        strings_add(&chooser->names, slot->name);
    chooser_refilter(chooser, document_find_clip(document, editor->session->selection.clip));
    editor_open_overlay(editor, &kind, chooser);
}
