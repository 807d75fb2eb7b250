/* Draws a form and takes its keys. A form keeps no values: its fields are listed afresh for each
 * drawing and each key, so that they always show what the commands have done. */
#include "form.h"

#include "../layout.h"
#include "../messages.h"
#include "../overlay.h"
#include "../styles.h"
#include "../widgets/molang_line.h"
#include "common.h"

#include "keybone/base/number.h"

#include <stdlib.h>

/* The title and a blank line stand above the fields. */
enum { TITLE_LINES = 2 };

typedef struct {
    const char *title;
    FieldLister *list_fields;
    size_t chosen; /* an index into the fields */
    bool typing;   /* a new value for the chosen field is being typed on `line` */
    LineEdit line;
} Form;

/* It also brings the choice back to the top if its field has gone. The caller frees the fields. */
static Fields refresh_fields(Editor *editor, Form *form)
{
    Fields fields = {0};
    const Clip *clip = session_clip(editor->session);
    if (clip)
        form->list_fields(editor, clip, &fields);
    if (form->chosen >= fields.list.count)
        form->chosen = 0;
    return fields;
}

static void fields_free(Fields *fields)
{
    ARRAY_FREE(fields->list);
    arena_free(&fields->arena);
}

/* The values line up after the longest label, but keep at least a third of the width. */
static int value_column(const Fields *fields, Area area)
{
    enum { GAP = 2 };
    int column = 0;
    ARRAY_EACH (const Field, field, fields->list) {
        const int wanted = ITEM_INDENT + area_text_width(area, field->label) + GAP;
        column = clamp_int(wanted, column, area.width * 2 / 3);
    }
    return column;
}

static void draw_field(const Field *field, Area area, int y, int value_x, bool chosen)
{
    const int label_width = value_x - ITEM_INDENT - 1;
    const int value_width = area.width - value_x - 1;
    overlay_draw_marker(area, y, chosen);
    area_text_fitted(area, ITEM_INDENT, y, label_width, overlay_item_style(chosen), field->label);
    if (*field->value)
        area_text_fitted(area, value_x, y, value_width, STYLE_STRONG, field->value);
    else
        area_text_fitted(area, value_x, y, value_width, STYLE_DIM, field->placeholder);
}

/* A long form turns by whole pages. */
static void draw_fields(const Form *form, const Fields *fields, Area area)
{
    const int value_x = value_column(fields, area);
    const size_t page = (size_t)max_int(area.height - TITLE_LINES, 1);
    size_t index = form->chosen / page * page;
    for (int y = TITLE_LINES; y < area.height && index < fields->list.count; y++, index++)
        draw_field(&fields->list.items[index], area, y, value_x, index == form->chosen);
}

/* The footer's upper line is left alone if it shows a message. */
static void draw_footer(Editor *editor, const Form *form, const Fields *fields, Area footer)
{
    const Area lower = area_part(footer, 0, 1, footer.width, 1);
    const bool has_message = editor->messages->lines.count > 0;
    area_fill(has_message ? lower : footer, ' ', STYLE_PLAIN);
    if (!form->typing || fields->list.count == 0) {
        area_text(lower, 0, 0, STYLE_DIM,
                  "Enter edits, + and - nudge, x clears, Space plays, Esc backs out");
        return;
    }
    const Field *field = &fields->list.items[form->chosen];
    const int x = area_printf(lower, 0, 0, STYLE_STRONG, "%s: ", field->label);
    line_draw(&form->line, area_part(lower, x, 0, lower.width - x, 1));
    if (field->takes_molang && !has_message)
        molang_line_draw(editor, &form->line, footer, x);
}

static void draw(Editor *editor, void *state, Area screen)
{
    Form *form = state;
    Area area = layout_beside_preview(editor, screen);
    /* Messages after the first grow upward from the footer. */
    area_cut_bottom(&area, max_int((int)editor->messages->lines.count - 1, 0));
    Fields fields = refresh_fields(editor, form);
    area_fill(area, ' ', STYLE_PLAIN);
    area_text(area, ITEM_INDENT, 0, STYLE_STRONG, form->title);
    if (fields.list.count == 0)
        area_text(area, ITEM_INDENT, TITLE_LINES, STYLE_DIM,
                  "This clip reads no variables or queries.");
    draw_fields(form, &fields, area);
    draw_footer(editor, form, &fields, layout_footer(screen));
    fields_free(&fields);
}

/* An empty value clears the field. It returns false if the command fails. */
static bool set_field(Editor *editor, const Field *field, const char *value)
{
    Buffer command = {0};
    if (*value) {
        buffer_printf(&command, "%s ", field->set_command);
        command_quote(&command, value);
    } else {
        buffer_printf(&command, "%s ", field->clear_command);
    }
    const bool done = editor_run(editor, command.data);
    buffer_free(&command);
    return done;
}

/* A value that is not set counts as 0. One that is not a number stays as it is. */
static void nudge_field(Editor *editor, const Field *field, double step)
{
    double number = 0;
    if (*field->value && !number_parse(field->value, &number))
        return;
    set_field(editor, field, number_text(number + step).text);
}

/* A value that is refused stays on the line, to be put right. */
static void handle_typing(Editor *editor, Form *form, const Field *field, KeyPress press)
{
    if (press != PRESS_ENTER) {
        line_handle(&form->line, press);
        return;
    }
    if (set_field(editor, field, buffer_text(&form->line.text)))
        form->typing = false;
}

/* There is at least one field. */
static void handle_browsing(Editor *editor, Form *form, const Fields *fields, KeyPress press)
{
    const size_t count = fields->list.count;
    const Field *field = &fields->list.items[form->chosen];
    switch (press) {
    case PRESS_DOWN:
    case PRESS_TAB:
    case 'j':
        form->chosen = (form->chosen + 1) % count;
        break;
    case PRESS_UP:
    case PRESS_BACK_TAB:
    case 'k':
        form->chosen = (form->chosen + count - 1) % count;
        break;
    case PRESS_ENTER:
        line_set(&form->line, field->value, true);
        form->typing = true;
        break;
    case PRESS_DELETE:
    case 'x':
        set_field(editor, field, "");
        break;
    case '+':
    case '=':
        nudge_field(editor, field, 1);
        break;
    case '-':
        nudge_field(editor, field, -1);
        break;
    default:
        break;
    }
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    Form *form = state;
    if (press == PRESS_ESCAPE && !form->typing) {
        editor_close_overlay(editor);
        return;
    }
    Fields fields = refresh_fields(editor, form);
    const bool has_fields = fields.list.count > 0;
    if (press == PRESS_ESCAPE)
        form->typing = false;
    else if (press == ' ' && !form->typing)
        editor_run(editor, "play");
    else if (has_fields && form->typing)
        handle_typing(editor, form, &fields.list.items[form->chosen], press);
    else if (has_fields)
        handle_browsing(editor, form, &fields, press);
    fields_free(&fields);
}

static void release(void *state)
{
    Form *form = state;
    buffer_free(&form->line.text);
    free(form);
}

void form_open(Editor *editor, const char *title, FieldLister *list_fields)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_SHEET};
    Form *form = mem_alloc(1, sizeof *form);
    form->title = title;
    form->list_fields = list_fields;
    editor_open_overlay(editor, &kind, form);
}
