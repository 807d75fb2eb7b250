/* The prompt for the value under the cursor. It offers the present value, and turns what is typed
 * into a command such as `set _ 20 _`. A value that is refused stays in the prompt, to be put
 * right. While it is being typed, the preview shows it as a trial. */
#include "value_prompt.h"

#include "../cursor.h"
#include "../layout.h"
#include "../messages.h"
#include "../overlay.h"
#include "../panes/inspector.h"
#include "../styles.h"
#include "../trial.h"
#include "../widgets/molang_line.h"
#include "common.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Editor *editor;
    LineEdit line;
    char *refusal; /* why the value was not taken; NULL again once the user types on */
} ValuePrompt;

/* Splits "1 2 3", "1, 2, 3" or "[1, 2, 3]" into words. */
static void split_words(const char *text, Strings *words)
{
    const char *at = text + strspn(text, " ,[");
    while (*at) {
        const size_t length = strcspn(at, " ,]");
        strings_printf(words, "%.*s", (int)length, at);
        at += length;
        at += strspn(at, " ,]");
    }
}

/* An underscore counts as a number here. It leaves its axis as it is. */
static bool are_numbers(const Strings *words)
{
    double number = 0;
    for (size_t i = 0; i < words->count; i++)
        if (!text_equal(words->items[i], "_") && !number_parse(words->items[i], &number))
            return false;
    return true;
}

static bool is_molang(const char *text)
{
    Strings words = {0};
    split_words(text, &words);
    const bool numbers = are_numbers(&words);
    strings_free(&words);
    return !numbers;
}

static const char *cursor_side_name(const Editor *editor)
{
    return editor->cursor->on_pre ? "pre" : "post";
}

/* The label is like "rotation x: " or "rotation pre x: ". */
static void add_label(const Editor *editor, Buffer *label)
{
    buffer_printf(label, "%s ", channel_name(cursor_channel_kind(editor)));
    if (cursor_sides_apart(editor))
        buffer_printf(label, "%s ", cursor_side_name(editor));
    buffer_printf(label, "%c: ", (char)('x' + editor->cursor->axis));
}

static void draw(Editor *editor, void *state, Area screen)
{
    const ValuePrompt *prompt = state;
    Buffer label = {0};
    add_label(editor, &label);
    const Area above = overlay_draw_prompt(screen, label.data, &prompt->line);
    const int label_width = area_text_width(screen, label.data);
    buffer_free(&label);

    if (prompt->refusal) {
        area_text(above, 0, 0, STYLE_ERROR, prompt->refusal);
        return;
    }
    bool described = false;
    if (is_molang(buffer_text(&prompt->line.text)))
        described = molang_line_draw(editor, &prompt->line, layout_footer(screen), label_width);
    if (!described)
        area_text(above, 0, 0, STYLE_DIM,
                  "A number, Molang, or three numbers.  Enter sets it, Tab sets it and moves on");
}

/* `key` makes the keys that are missing at the playhead. The others change keys that exist. */
static const char *command_for_value(const Editor *editor)
{
    const bool one_time = editor->session->selection.times.kind == TIMES_ONE;
    const bool on_one_key = cursor_key(editor) && cursor_is_alone(editor);
    if (one_time && !on_one_key)
        return "key";
    if (cursor_sides_apart(editor))
        return cursor_side_name(editor);
    return "set";
}

/* Three numbers are for the three axes. Anything else is one value, for the cursor's axis. */
static void add_arguments(Buffer *command, const char *text, size_t cursor_axis)
{
    Strings words = {0};
    split_words(text, &words);
    const bool is_vector = words.count == AXIS_COUNT && are_numbers(&words);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        buffer_add_char(command, ' ');
        if (is_vector)
            command_quote(command, words.items[axis]);
        else if (axis == cursor_axis)
            command_quote(command, text);
        else
            command_quote(command, "_");
    }
    strings_free(&words);
}

/* Moves the error from the editor's messages, which the prompt covers, into the prompt. */
static void take_refusal(Editor *editor, ValuePrompt *prompt)
{
    Strings *messages = &editor->messages->lines;
    if (messages->count > 0)
        mem_replace_string(&prompt->refusal, messages->items[messages->count - 1]);
    strings_free(messages);
}

static bool has_typed_text(const ValuePrompt *prompt)
{
    return !prompt->line.offered && prompt->line.text.length > 0;
}

static void add_command(const Editor *editor, const ValuePrompt *prompt, Buffer *command)
{
    buffer_add(command, command_for_value(editor));
    add_arguments(command, prompt->line.text.data, editor->cursor->axis);
}

/* Some targets take any text as a value, and play 0 for what is no Molang. */
static bool is_half_typed(const Editor *editor, const char *text)
{
    if (!is_molang(text))
        return false;
    Arena arena = {0};
    const MolangDialect dialect = runtime_dialect(editor->session->document->runtime);
    const bool has_fault = !molang_compile(&arena, text, dialect)->root;
    arena_free(&arena);
    return has_fault;
}

static void try_value(Editor *editor, const ValuePrompt *prompt)
{
    if (!has_typed_text(prompt)) {
        trial_show(editor, NULL);
        return;
    }
    if (is_half_typed(editor, prompt->line.text.data))
        return;
    Buffer command = {0};
    add_command(editor, prompt, &command);
    trial_show(editor, command.data);
    buffer_free(&command);
}

/* Returns false if the value is refused. If nothing was typed, there is nothing to set. */
static bool set_value(Editor *editor, ValuePrompt *prompt)
{
    if (!has_typed_text(prompt))
        return true;
    Buffer command = {0};
    add_command(editor, prompt, &command);
    const bool done = editor_run(editor, command.data);
    buffer_free(&command);
    if (!done)
        take_refusal(editor, prompt);
    return done;
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    ValuePrompt *prompt = state;
    switch (press) {
    case PRESS_ESCAPE:
        editor_close_overlay(editor);
        break;
    case PRESS_ENTER:
        if (set_value(editor, prompt))
            editor_close_overlay(editor);
        break;
    case PRESS_TAB:
        if (set_value(editor, prompt))
            overlay_close_and_run(editor, "field 1; edit");
        break;
    case PRESS_BACK_TAB:
        if (set_value(editor, prompt))
            overlay_close_and_run(editor, "field -1; edit");
        break;
    default:
        line_handle(&prompt->line, press);
        mem_replace_string(&prompt->refusal, NULL);
        try_value(editor, prompt);
    }
}

static void release(void *state)
{
    ValuePrompt *prompt = state;
    trial_end(prompt->editor);
    buffer_free(&prompt->line.text);
    free(prompt->refusal);
    free(prompt);
}

void value_prompt_open(Editor *editor)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_FOOTER};
    ValuePrompt *prompt = mem_alloc(1, sizeof *prompt);
    prompt->editor = editor;
    Arena arena = {0};
    const bool on_pre = editor->cursor->on_pre && cursor_sides_apart(editor);
    const char *value = inspector_field_text(editor, &arena, editor->cursor->axis, on_pre);
    line_set(&prompt->line, value, true);
    arena_free(&arena);
    editor_open_overlay(editor, &kind, prompt);
}
