/* A list of named values, each set by a command: the clip's properties, and its Molang inputs. */
#include "form.h"

#include "../layout.h"
#include "../messages.h"
#include "../overlay.h"
#include "../playback.h"
#include "../stage_view.h"
#include "../styles.h"
#include "../widgets/line_edit.h"
#include "../widgets/molang_line.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/format.h"

#include <stdlib.h>

typedef struct {
    const char *label;
    const char *value;   /* "" if it is not set */
    const char *remark;  /* shown in place of a value that is not set */
    const char *command; /* the value is added to it */
    const char *clear;   /* the whole command for an empty value */
    bool molang;
} Field;

typedef struct {
    Arena arena;
    ARRAY(Field) list;
} Fields;

typedef struct {
    const char *title;
    void (*list)(Editor *editor, const Clip *clip, Fields *fields);
    size_t chosen;
    bool typing;
    LineEdit line;
} Form;

static const char *property_remark(Arena *arena, const Target *target, ClipProperty property)
{
    if (!text_is_one_of(CLIP_PROPERTIES[property], target->clip_members))
        return arena_printf(arena, "no effect in %s", target->title);
    if (property == PROPERTY_OVERRIDE)
        return "true or false";
    if (property == PROPERTY_FACE)
        return "a look, and perhaps its mix";
    return "a number or Molang";
}

static void list_properties(Editor *editor, const Clip *clip, Fields *fields)
{
    Arena *arena = &fields->arena;
    const Target *target = clip->runtime.target;
    (void)editor;
    ARRAY_PUSH(
        fields->list,
        (Field){"length",
                clip->length_written ? arena_strdup(arena, number_text(clip->length).text) : "",
                "by its keys", "length", "length auto", false});
    ARRAY_PUSH(fields->list, (Field){"loop", loop_name(clip->loop), "", "loop", "loop off", false});
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++) {
        const char *name = CLIP_PROPERTIES[property];
        const char *command = arena_printf(arena, "property %s", name);
        const bool override = property == PROPERTY_OVERRIDE;
        ARRAY_PUSH(fields->list, (Field){override ? "override" : name,
                                         clip->format->property_text(arena, clip, property),
                                         property_remark(arena, target, property), command, command,
                                         !override && property != PROPERTY_FACE});
    }
}

static void list_inputs(Editor *editor, const Clip *clip, Fields *fields)
{
    Arena *arena = &fields->arena;
    Strings names = {0};
    Stage *stage = editor->stage->shown ? editor->stage->scene->stage : NULL;
    if (stage)
        stage_list_inputs(stage, &names);
    else
        clip_list_inputs(clip, &names);
    for (ClipProperty property = 0; !stage && property < PROPERTY_COUNT; property++) {
        const Molang *molang =
            molang_compile(arena, clip->format->property_text(arena, clip, property),
                           runtime_dialect(clip->runtime));
        for (size_t i = 0; i < molang->input_count; i++)
            strings_add_once(&names, molang->inputs[i]);
    }
    for (size_t i = 0; i < names.count; i++) {
        const MolangValue *given = molang_vars_get(&editor->session->inputs.vars, names.items[i]);
        const MolangValue *assumed =
            stage ? stage_value(stage, names.items[i])
                  : molang_vars_get(&editor->playback->assumed, names.items[i]);
        const char *value = !given          ? ""
                            : given->string ? arena_printf(arena, "'%s'", given->string)
                                            : arena_strdup(arena, number_text(given->number).text);
        const char *command = arena_printf(arena, "var %s", names.items[i]);
        ARRAY_PUSH(
            fields->list,
            (Field){arena_strdup(arena, names.items[i]), value,
                    assumed ? arena_printf(arena, "%s, %s", number_fixed(assumed->number, 2).text,
                                           stage ? "on the stage" : "walking")
                            : "unset, so 0",
                    command, command, false});
    }
    strings_free(&names);
}

static Fields fields_of(Editor *editor, Form *form)
{
    Fields fields = {0};
    if (session_clip(editor->session))
        form->list(editor, session_clip(editor->session), &fields);
    form->chosen = form->chosen < fields.list.count ? form->chosen : 0;
    return fields;
}

static void fields_free(Fields *fields)
{
    ARRAY_FREE(fields->list);
    arena_free(&fields->arena);
}

static void draw_footer(Editor *editor, const Form *form, const Field *field, Area footer)
{
    const Area lower = area_part(footer, 0, 1, footer.width, 1);
    area_fill(editor->messages->lines.count ? lower : footer, ' ', STYLE_PLAIN);
    if (!form->typing || !field) {
        area_text(lower, 0, 0, STYLE_DIM,
                  "Enter edits, + and - nudge, x clears, Space plays, Esc backs out");
        return;
    }
    const int x = area_printf(lower, 0, 0, STYLE_STRONG, "%s: ", field->label);
    line_draw(&form->line, area_part(lower, x, 0, lower.width - x, 1));
    if (field->molang && editor->messages->lines.count == 0)
        molang_line_draw(editor, &form->line, footer, x);
}

static void draw(Editor *editor, void *state, Area screen)
{
    Form *form = state;
    Area area = layout_beside_preview(screen);
    /* Messages after the first grow upward from the footer. */
    area_cut_bottom(&area, max_int((int)editor->messages->lines.count - 1, 0));
    Fields fields = fields_of(editor, form);
    int labels = 0;
    ARRAY_EACH (const Field, field, fields.list)
        labels = clamp_int(area_text_width(area, field->label) + 4, labels, area.width * 2 / 3);
    area_fill(area, ' ', STYLE_PLAIN);
    area_text(area, 2, 0, STYLE_STRONG, form->title);
    if (fields.list.count == 0)
        area_text(area, 2, 2, STYLE_DIM, "This clip reads no variables or queries.");
    const size_t rows = (size_t)max_int(area.height - 2, 1);
    for (size_t i = form->chosen / rows * rows, y = 2;
         i < fields.list.count && y < (size_t)area.height; i++, y++) {
        const Field *field = &fields.list.items[i];
        area_put(area, 0, (int)y, i == form->chosen ? '>' : ' ', STYLE_KEY);
        area_text_fitted(area, 2, (int)y, labels - 3,
                         i == form->chosen ? STYLE_CURSOR : STYLE_PLAIN, field->label);
        area_text_fitted(area, labels, (int)y, area.width - labels - 1,
                         *field->value ? STYLE_STRONG : STYLE_DIM,
                         *field->value ? field->value : field->remark);
    }
    draw_footer(editor, form, fields.list.count ? &fields.list.items[form->chosen] : NULL,
                layout_footer(screen));
    fields_free(&fields);
}

static bool set_field(Editor *editor, const Field *field, const char *value)
{
    Buffer command = {0};
    buffer_printf(&command, "%s ", *value ? field->command : field->clear);
    if (*value)
        command_quote(&command, value);
    const bool done = editor_run(editor, command.data);
    buffer_free(&command);
    return done;
}

static void handle_field(Editor *editor, Form *form, const Field *field, KeyPress press)
{
    double number = 0;
    if (form->typing && press == PRESS_ENTER) {
        form->typing = !set_field(editor, field, buffer_text(&form->line.text));
    } else if (form->typing) {
        line_handle(&form->line, press);
    } else if (press == PRESS_ENTER) {
        line_set(&form->line, field->value, true);
        form->typing = true;
    } else if (press == 'x' || press == PRESS_DELETE) {
        set_field(editor, field, "");
    } else if ((press == '+' || press == '=' || press == '-') &&
               (!*field->value || number_parse(field->value, &number))) {
        set_field(editor, field, number_text(number + (press == '-' ? -1 : 1)).text);
    }
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    Form *form = state;
    if (press == PRESS_ESCAPE && !form->typing) {
        editor_close_overlay(editor);
        return;
    }
    Fields fields = fields_of(editor, form);
    const size_t count = fields.list.count;
    if (press == PRESS_ESCAPE)
        form->typing = false;
    else if (!form->typing && press == ' ')
        editor_run(editor, "play");
    else if (count && !form->typing && (press == PRESS_DOWN || press == 'j' || press == PRESS_TAB))
        form->chosen = (form->chosen + 1) % count;
    else if (count && !form->typing &&
             (press == PRESS_UP || press == 'k' || press == PRESS_BACK_TAB))
        form->chosen = (form->chosen + count - 1) % count;
    else if (count)
        handle_field(editor, form, &fields.list.items[form->chosen], press);
    fields_free(&fields);
}

static void release(void *state)
{
    buffer_free(&((Form *)state)->line.text);
    free(state);
}

static void open_form(Editor *editor, Form model)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_SHEET};
    Form *form = mem_alloc(1, sizeof *form);
    *form = model;
    editor_open_overlay(editor, &kind, form);
}

void form_open_properties(Editor *editor)
{
    open_form(editor, (Form){.title = "The clip's properties", .list = list_properties});
}

void form_open_inputs(Editor *editor)
{
    open_form(editor, (Form){.title = editor->stage->shown ? "What the stage reads"
                                                           : "What the clip reads, for the preview",
                             .list = list_inputs});
}
