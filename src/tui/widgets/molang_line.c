/* Shows an expression's value, or what is wrong with it, while it is being typed. */
#include "molang_line.h"

#include "../cursor.h"
#include "../playback.h"
#include "../styles.h"

#include "keybone/base/number.h"

/* The expression is evaluated as if it stood in the field under the cursor. */
static MolangScope scope_at_cursor(Editor *editor)
{
    MolangScope scope = playback_scope(editor);
    scope.anim_time = editor->cursor->time;
    const Row *row = cursor_row(editor);
    if (row) {
        const Rig *rig = document_rig(editor->session->document);
        const ChannelKind kind = cursor_channel_kind(editor);
        scope.this_value = rig_rest_values(rig, row->name).channel[kind].axis[editor->cursor->axis];
    }
    return scope;
}

/* Adds the inputs that have no value, as in "; unset: v.a, v.b". */
static void describe_unset(const Molang *molang, const MolangScope *scope, Buffer *out)
{
    enum { MOST_NAMED = 3 };
    Strings unset = {0};
    for (size_t i = 0; i < molang->input_count; i++) {
        const char *input = molang->inputs[i];
        if (!molang_vars_get(scope->given, input) && !molang_vars_get(scope->assumed, input))
            strings_add(&unset, input);
    }
    if (unset.count > 0)
        buffer_add(out, "; unset: ");
    strings_join(&unset, MOST_NAMED, out);
    strings_free(&unset);
}

static void draw_value(Editor *editor, const Molang *molang, Area above)
{
    const Target *target = editor->session->document->runtime.target;
    MolangScope scope = scope_at_cursor(editor);
    Buffer unset = {0};
    describe_unset(molang, &scope, &unset);
    const NumberText value = number_fixed(molang_evaluate(molang, &scope), 4);
    const NumberText time = number_fixed(editor->cursor->time, 3);

    int x = area_printf(above, 0, 0, STYLE_STRONG, "= %s", value.text);
    x = area_printf(above, x, 0, STYLE_DIM, " at %s s%s", time.text, buffer_text(&unset));
    if (!target->molang)
        area_printf(above, x, 0, STYLE_WARNING, "; %s needs it baked", target->title);
    else if (molang_lacks_return(molang))
        area_text(above, x, 0, STYLE_WARNING, "; it has no return");
    buffer_free(&unset);
    molang_scope_free(&scope);
}

/* The message stands to the right of the fault's column if it fits there, and else to the left. */
static int message_column(Area footer, int fault_column, const char *message)
{
    const int width = area_text_width(footer, message);
    const int to_the_right = fault_column + 2;
    if (to_the_right + width <= footer.width)
        return to_the_right;
    return max_int(min_int(fault_column, footer.width) - 1 - width, 0);
}

/* The text starts at column x of the footer's lower line. */
static void draw_fault(const Molang *molang, const char *text, Area footer, int x)
{
    char *before_fault = mem_strndup(text, molang->fault_offset);
    const int column = x + area_text_width(footer, before_fault);
    mem_free(before_fault);
    /* A longer text may have scrolled, and then the arrow would point at the wrong character. */
    const bool text_fits = x + area_text_width(footer, text) < footer.width;
    if (text_fits) {
        area_put(footer, column, 0, 'v', STYLE_ERROR);
        area_restyle(area_part(footer, column, 1, 1, 1), STYLE_ERROR);
    }
    area_text(footer, message_column(footer, column, molang->fault_text), 0, STYLE_ERROR,
              molang->fault_text);
}

bool molang_line_draw(Editor *editor, const LineEdit *line, Area footer, int x)
{
    const char *text = buffer_text(&line->text);
    double number = 0;
    if (*text == '\0' || number_parse(text, &number))
        return false;
    Arena arena = {0};
    const Molang *molang =
        molang_compile(&arena, text, runtime_dialect(editor->session->document->runtime));
    if (molang->root)
        draw_value(editor, molang, area_part(footer, 0, 0, footer.width, 1));
    else
        draw_fault(molang, text, footer, x);
    arena_free(&arena);
    return true;
}
