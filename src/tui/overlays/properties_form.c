/* Lists the clip's length, its loop mode and each of its properties as the fields of a form. */
#include "properties_form.h"

#include "form.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/format.h"

static Field length_field(Arena *arena, const Clip *clip)
{
    Field field = {.label = "length",
                   .value = "",
                   .placeholder = "by its keys",
                   .set_command = "length",
                   .clear_command = "length auto"};
    if (clip->length_written)
        field.value = arena_strdup(arena, number_text(clip->length).text);
    return field;
}

static Field loop_field(const Clip *clip)
{
    return (Field){.label = "loop",
                   .value = loop_name(clip->loop),
                   .placeholder = "",
                   .set_command = "loop",
                   .clear_command = "loop off"};
}

static Field property_field(Arena *arena, const Clip *clip, ClipProperty property)
{
    const Target *target = clip->runtime.target;
    const char *name = CLIP_PROPERTIES[property];
    const char *command = arena_printf(arena, "property %s", name);
    Field field = {.label = name,
                   .value = clip->format->property_text(arena, clip, property),
                   .set_command = command,
                   .clear_command = command};
    if (property == PROPERTY_OVERRIDE) {
        field.label = "override"; /* Its full name would crowd out the values. */
        field.placeholder = "true or false";
    } else if (property == PROPERTY_FACE) {
        field.placeholder = "a look, and perhaps its mix";
    } else {
        field.placeholder = "a number or Molang";
        field.takes_molang = true;
    }
    if (!text_is_one_of(name, target->clip_members))
        field.placeholder = arena_printf(arena, "no effect in %s", target->title);
    return field;
}

static void list_fields(Editor *editor, const Clip *clip, Fields *fields)
{
    (void)editor;
    ARRAY_PUSH(fields->list, length_field(&fields->arena, clip));
    ARRAY_PUSH(fields->list, loop_field(clip));
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++)
        ARRAY_PUSH(fields->list, property_field(&fields->arena, clip, property));
}

void properties_form_open(Editor *editor)
{
    form_open(editor, "The clip's properties", list_fields);
}
