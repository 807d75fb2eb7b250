/* Says what an expression is worth, or what is wrong with it, while it is being typed. */
#include "molang_line.h"

#include "../cursor.h"
#include "../playback.h"
#include "../styles.h"

#include "keybone/base/number.h"

static void draw_value(Editor *editor, const Molang *molang, Area above)
{
    MolangScope scope = playback_scope(editor);
    Strings unset = {0};
    Buffer list = {0};
    scope.anim_time = editor->cursor->time;
    if (cursor_row(editor))
        scope.this_value =
            rig_rest_values(document_rig(editor->session->document), cursor_row(editor)->name)
                .channel[cursor_channel_kind(editor)]
                .axis[editor->cursor->axis];
    for (size_t i = 0; i < molang->input_count; i++)
        if (!molang_vars_get(scope.given, molang->inputs[i]) &&
            !molang_vars_get(scope.assumed, molang->inputs[i]))
            strings_add(&unset, molang->inputs[i]);
    strings_join(&unset, 3, &list);
    int x = area_printf(above, 0, 0, STYLE_STRONG, "= %s",
                        number_fixed(molang_evaluate(molang, &scope), 4).text);
    x = area_printf(above, x, 0, STYLE_DIM, " at %s s%s%s",
                    number_fixed(editor->cursor->time, 3).text, unset.count ? "; unset: " : "",
                    buffer_text(&list));
    if (!editor->session->document->runtime.target->molang)
        area_printf(above, x, 0, STYLE_WARNING, "; %s needs it baked",
                    editor->session->document->runtime.target->title);
    else if (molang_lacks_return(molang))
        area_text(above, x, 0, STYLE_WARNING, "; it has no return");
    buffer_free(&list);
    strings_free(&unset);
    molang_scope_free(&scope);
}

bool molang_line_draw(Editor *editor, const LineEdit *line, Area footer, int x)
{
    const char *text = buffer_text(&line->text);
    const Area above = area_part(footer, 0, 0, footer.width, 1);
    double number = 0;
    if (!*text || number_parse(text, &number))
        return false;
    Arena arena = {0};
    const Molang *molang =
        molang_compile(&arena, text, runtime_dialect(editor->session->document->runtime));
    if (molang->root) {
        draw_value(editor, molang, above);
    } else {
        const int fault =
            x + area_text_width(footer, arena_strndup(&arena, text, molang->fault_offset));
        const int width = area_text_width(footer, molang->fault_text);
        if (x + area_text_width(footer, text) < footer.width) {
            area_put(above, fault, 0, 'v', STYLE_ERROR);
            area_restyle(area_part(footer, fault, 1, 1, 1), STYLE_ERROR);
        }
        area_text(above,
                  fault + 2 + width <= footer.width
                      ? fault + 2
                      : max_int(min_int(fault, footer.width) - 1 - width, 0),
                  0, STYLE_ERROR, molang->fault_text);
    }
    arena_free(&arena);
    return true;
}
