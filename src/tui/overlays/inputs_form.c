/* Lists the Molang variables and queries that are read as the fields of a form. While the stage is
 * shown they are those of the whole scene, and otherwise those of the open clip. An input that the
 * user has not set shows the value that is used in its place. */
#include "inputs_form.h"

#include "../playback.h"
#include "../stage_view.h"
#include "form.h"

#include "keybone/base/number.h"
#include "keybone/format/format.h"

/* Adds what the clip's properties read, such as its blend weight. */
static void list_property_inputs(Arena *arena, const Clip *clip, Strings *names)
{
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++) {
        const char *source = clip->format->property_text(arena, clip, property);
        const Molang *molang = molang_compile(arena, source, runtime_dialect(clip->runtime));
        for (size_t i = 0; i < molang->input_count; i++)
            strings_add_once(names, molang->inputs[i]);
    }
}

/* Returns what the user has set the input to, or "". */
static const char *given_text(Arena *arena, const Session *session, const char *name)
{
    const MolangValue *given = molang_vars_get(&session->inputs.vars, name);
    if (!given)
        return "";
    if (given->string)
        return arena_printf(arena, "'%s'", given->string);
    return arena_strdup(arena, number_text(given->number).text);
}

/* Says which value is used if the user sets none, and where that comes from. */
static const char *default_text(Arena *arena, const Editor *editor, const char *name)
{
    const MolangValue *value = NULL;
    const char *origin = NULL;
    if (editor->stage->shown) {
        value = stage_value(editor->stage->scene->stage, name);
        origin = "on the stage";
    } else {
        value = molang_vars_get(&editor->playback->assumed, name);
        origin = "walking";
    }
    if (!value)
        return "unset, so 0";
    return arena_printf(arena, "%s, %s", number_fixed(value->number, 2).text, origin);
}

static Field input_field(Arena *arena, const Editor *editor, const char *name)
{
    const char *command = arena_printf(arena, "var %s", name);
    return (Field){.label = arena_strdup(arena, name),
                   .value = given_text(arena, editor->session, name),
                   .placeholder = default_text(arena, editor, name),
                   .set_command = command,
                   .clear_command = command};
}

static void list_fields(Editor *editor, const Clip *clip, Fields *fields)
{
    Strings names = {0};
    if (editor->stage->shown) {
        stage_list_inputs(editor->stage->scene->stage, &names);
    } else {
        clip_list_inputs(clip, &names);
        list_property_inputs(&fields->arena, clip, &names);
    }
    for (size_t i = 0; i < names.count; i++)
        ARRAY_PUSH(fields->list, input_field(&fields->arena, editor, names.items[i]));
    strings_free(&names);
}

void inputs_form_open(Editor *editor)
{
    if (editor->stage->shown)
        form_open(editor, "What the stage reads", list_fields);
    else
        form_open(editor, "What the clip reads, for the preview", list_fields);
}
