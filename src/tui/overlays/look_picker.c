/* Draws the list and its preview. Enter runs the command that gives the chosen item to the open
 * file, and Ctrl+S runs `remember` after it. */
#include "look_picker.h"

#include "../cursor.h"
#include "../layout.h"
#include "../overlay.h"
#include "../panes/preview.h"
#include "../styles.h"
#include "../widgets/chooser.h"
#include "common.h"

#include "keybone/base/text.h"

#include <stdlib.h>

enum { REMARK_LINES = 2, GAP = 2, LEAST_PLACE_WIDTH = 6 };

typedef struct {
    Editor *editor;
    const LookKind *kind;
    Looks looks;
    Chooser chooser;
    Document *stand_in;
    size_t tried;   /* the item that the stand-in has, or NOT_FOUND */
    bool is_usable; /* false if that item could not be loaded */
    Buffer remark;  /* about that item */
} LookPicker;

static void try_item(LookPicker *picker, size_t item)
{
    const Look *look = &picker->looks.list.items[item];
    Error error;
    picker->tried = item;
    buffer_truncate(&picker->remark, 0);
    picker->is_usable =
        picker->kind->try_on(picker->editor, picker->stand_in, look, &picker->remark, &error);
    if (picker->is_usable)
        buffer_add_listed(&picker->remark, " ", look->remark);
    else
        buffer_add(&picker->remark, error.message);
}

static void draw_row(const LookPicker *picker, Area row, size_t item, bool chosen)
{
    const Look *look = &picker->looks.list.items[item];
    overlay_draw_marker(row, 0, chosen);
    area_cut_right(&row, 1);
    area_text(area_cut_right(&row, area_text_width(row, look->tag)), 0, 0, STYLE_DIM, look->tag);
    if (item == picker->looks.current) {
        static const char in_use[] = " in use ";
        area_text(area_cut_right(&row, area_text_width(row, in_use)), 0, 0, STYLE_KEY, in_use);
    }
    const Style style = look->is_unlikely && !chosen ? STYLE_DIM : overlay_item_style(chosen);
    const int end = row.width - 1;
    const int x = area_text_fitted(row, ITEM_INDENT, 0, end - ITEM_INDENT, style, look->name) + GAP;
    if (end - x >= LEAST_PLACE_WIDTH)
        area_text_fitted(row, x, 0, end - x, STYLE_DIM, look->place);
}

static void draw_list(LookPicker *picker, Area list)
{
    Chooser *chooser = &picker->chooser;
    size_t place = chooser_scroll(chooser, 1, list.height);
    for (int y = 0; y < list.height && place < chooser->shown.count; y++, place++)
        draw_row(picker, area_part(list, 0, y, list.width, 1), chooser->shown.items[place],
                 place == chooser->chosen);
}

static void draw_preview(const LookPicker *picker, Area area)
{
    Editor *editor = picker->editor;
    const Clip *clip = session_clip(editor->session);
    if (picker->kind->needs_colour)
        preview_draw_textured(editor, area, picker->stand_in, clip, editor->cursor->time);
    else
        preview_draw(editor, area, picker->stand_in, clip, editor->cursor->time);
}

static void draw(Editor *editor, void *state, Area screen)
{
    LookPicker *picker = state;
    overlay_clear_body(screen);
    Area list = layout_beside_preview(editor, screen);
    const Area remark = area_cut_bottom(&list, REMARK_LINES);
    area_rule(area_cut_bottom(&list, 1), 0);
    draw_list(picker, list);

    const size_t item = chooser_item(&picker->chooser);
    if (item != NOT_FOUND && item != picker->tried)
        try_item(picker, item);
    if (item != NOT_FOUND)
        area_paragraph(remark, picker->is_usable ? STYLE_PLAIN : STYLE_ERROR,
                       buffer_text(&picker->remark));
    if (item != NOT_FOUND && picker->is_usable)
        draw_preview(picker, layout_preview(editor, screen));

    Buffer label = {0};
    buffer_printf(&label, "find %s: ", picker->kind->setting);
    chooser_draw_footer(&picker->chooser, layout_footer(screen), label.data,
                        "Enter uses it, Ctrl+S also writes " PROJECT_FILE_NAME ", Esc backs out");
    buffer_free(&label);
}

static void use_chosen(LookPicker *picker, bool remember)
{
    const size_t item = chooser_item(&picker->chooser);
    if (item == NOT_FOUND)
        return;
    const Look *look = &picker->looks.list.items[item];
    Buffer command = {0};
    buffer_printf(&command, "%s ", picker->kind->setting);
    command_quote(&command, look->path);
    if (look->geometry) {
        buffer_add_char(&command, ' ');
        command_quote(&command, look->geometry);
    }
    if (remember)
        buffer_printf(&command, "; remember %s", picker->kind->setting);
    overlay_close_and_run(picker->editor, command.data);
    buffer_free(&command);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    LookPicker *picker = state;
    if (press == PRESS_ESCAPE)
        editor_close_overlay(editor);
    else if (press == PRESS_ENTER || press == CONTROL('S'))
        use_chosen(picker, press == CONTROL('S'));
    else
        chooser_handle(&picker->chooser, press);
}

static void release(void *state)
{
    LookPicker *picker = state;
    /* The preview's pose points to the stand-in's rig. */
    preview_drop_pose(preview_of(picker->editor));
    document_free(picker->stand_in);
    chooser_free(&picker->chooser);
    ARRAY_FREE(picker->looks.list);
    arena_free(&picker->looks.arena);
    buffer_free(&picker->remark);
    free(picker);
}

static Document *make_stand_in(const Document *document)
{
    Document *stand_in = document_for_empty_file(document->file.path, document->runtime.target);
    stand_in->companions = document->companions;
    resolver_share_index(stand_in->resolver, resolver_index(document->resolver));
    return stand_in;
}

void look_picker_open(Editor *editor, const LookKind *kind, Looks looks)
{
    static const OverlayKind overlay = {draw, handle, release, COVERS_ALL};
    LookPicker *picker = mem_alloc(1, sizeof *picker);
    *picker = (LookPicker){.editor = editor,
                           .kind = kind,
                           .looks = looks,
                           .stand_in = make_stand_in(editor->session->document),
                           .tried = NOT_FOUND};
    ARRAY_EACH (const Look, look, looks.list)
        strings_printf(&picker->chooser.names, "%s %s", look->name, look->place);
    chooser_refilter(&picker->chooser, looks.current);
    editor_open_overlay(editor, &overlay, picker);
}
