/* The prompts on the bottom line: for a command, for a bone to find, and for a value. */
#include "prompt.h"

#include "../cursor.h"
#include "../layout.h"
#include "../messages.h"
#include "../overlay.h"
#include "../panes/inspector.h"
#include "../rows.h"
#include "../styles.h"
#include "../widgets/line_edit.h"
#include "../widgets/molang_line.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    LineEdit line;
    size_t recalled; /* the place in the history; its count while a new line is typed */
    char *unfinished;
    Strings completions;
    size_t completion, completion_start;
    char *complaint; /* why the value was not taken */
} Prompt;

static void release(void *state)
{
    Prompt *prompt = state;
    buffer_free(&prompt->line.text);
    strings_free(&prompt->completions);
    free(prompt->unfinished);
    free(prompt->complaint);
    free(prompt);
}

static Prompt *open_prompt(Editor *editor, const OverlayKind *kind, const char *text, bool offered)
{
    Prompt *prompt = mem_alloc(1, sizeof *prompt);
    line_set(&prompt->line, text, offered);
    prompt->recalled = editor->history.count;
    editor_open_overlay(editor, kind, prompt);
    return prompt;
}

/* Clears the two bottom lines, draws the lower, and gives the upper. */
static Area draw_line(const Prompt *prompt, Area screen, const char *label)
{
    const Area footer = layout_footer(screen);
    area_fill(footer, ' ', STYLE_PLAIN);
    const int x = area_text_fitted(footer, 0, 1, footer.width / 2, STYLE_STRONG, label);
    line_draw(&prompt->line, area_part(footer, x, 1, footer.width - x, 1));
    return area_part(footer, 0, 0, footer.width, 1);
}

/* Closes the prompt, and gives its text for the caller to free. */
static char *take_text(Editor *editor, Prompt *prompt)
{
    char *text = buffer_take(&prompt->line.text);
    editor_close_overlay(editor);
    return text;
}

static void draw_completions(const Prompt *prompt, Area line)
{
    size_t first = prompt->completion == NOT_FOUND ? 0 : prompt->completion;
    for (int width = area_text_width(line, prompt->completions.items[first]); first > 0; first--) {
        width += area_text_width(line, prompt->completions.items[first - 1]) + 2;
        if (width > line.width)
            break;
    }
    for (int x = 0; first < prompt->completions.count && x < line.width; first++)
        x = area_text(line, x, 0, first == prompt->completion ? STYLE_CURSOR : STYLE_DIM,
                      prompt->completions.items[first]) +
            2;
}

static void draw_command(Editor *editor, void *state, Area screen)
{
    const Prompt *prompt = state;
    const Area above = draw_line(prompt, screen, ":");
    const char *text = buffer_text(&prompt->line.text);
    const char *last = strrchr(text, ';') ? strrchr(text, ';') + 1 : text;
    last += strspn(last, " ");
    char *name = mem_strndup(last, strcspn(last, " !"));
    const Command *command = command_find(&editor->interpreter, name);
    /* The name is on the line below too, so it is the first to give way. */
    const bool roomy =
        command && strlen(command->name) + strlen(command->usage) + strlen(command->help) + 3 <=
                       (size_t)above.width;
    if (prompt->completions.count > 1)
        draw_completions(prompt, above);
    else if (command)
        area_text(above,
                  area_printf(above, 0, 0, STYLE_PLAIN, "%s%s%s", roomy ? command->name : "",
                              roomy ? " " : "", command->usage) +
                      2,
                  0, STYLE_DIM, command->help);
    else
        area_text(above, 0, 0, STYLE_DIM, "Tab completes, Up recalls, Esc backs out");
    free(name);
}

static void put_completion(Prompt *prompt, const char *word, bool whole)
{
    buffer_truncate(&prompt->line.text, prompt->completion_start);
    command_quote(&prompt->line.text, word);
    if (whole && !text_ends_with(word, "/"))
        buffer_add_char(&prompt->line.text, ' ');
    prompt->line.caret = prompt->line.text.length;
}

/* One match is taken; through several, Tab goes round. */
static void complete(Editor *editor, Prompt *prompt, bool backward)
{
    Strings *words = &prompt->completions;
    if (words->count == 0) {
        prompt->completion_start =
            command_complete(&editor->interpreter, buffer_text(&prompt->line.text), words);
        prompt->completion = NOT_FOUND;
    }
    if (words->count == 0)
        return;
    if (backward)
        prompt->completion = prompt->completion == NOT_FOUND || prompt->completion == 0
                                 ? words->count - 1
                                 : prompt->completion - 1;
    else
        prompt->completion =
            prompt->completion == NOT_FOUND ? 0 : (prompt->completion + 1) % words->count;
    put_completion(prompt, words->items[prompt->completion], words->count == 1);
    if (words->count == 1)
        strings_free(words);
}

static void recall(const Editor *editor, Prompt *prompt, bool older)
{
    const size_t count = editor->history.count;
    if (older ? prompt->recalled == 0 : prompt->recalled == count)
        return;
    if (prompt->recalled == count)
        mem_replace_string(&prompt->unfinished, buffer_text(&prompt->line.text));
    prompt->recalled = older ? prompt->recalled - 1 : prompt->recalled + 1;
    line_set(&prompt->line,
             prompt->recalled == count ? prompt->unfinished
                                       : editor->history.items[prompt->recalled],
             false);
}

static void handle_command(Editor *editor, void *state, KeyPress press)
{
    Prompt *prompt = state;
    Strings *history = &editor->history;
    if (press == PRESS_TAB || press == PRESS_BACK_TAB) {
        complete(editor, prompt, press == PRESS_BACK_TAB);
        return;
    }
    strings_free(&prompt->completions);
    if (press == PRESS_ENTER) {
        char *text = take_text(editor, prompt);
        if (*text && (history->count == 0 || !text_equal(text, history->items[history->count - 1])))
            strings_add(history, text);
        editor_run(editor, text);
        free(text);
    } else if (press == PRESS_ESCAPE ||
               (press == PRESS_BACKSPACE && prompt->line.text.length == 0)) {
        editor_close_overlay(editor);
    } else if (press == PRESS_UP || press == PRESS_DOWN) {
        recall(editor, prompt, press == PRESS_UP);
    } else {
        line_handle(&prompt->line, press);
    }
}

void prompt_open_command(Editor *editor, const char *text)
{
    static const OverlayKind kind = {draw_command, handle_command, release, COVERS_FOOTER};
    open_prompt(editor, &kind, text, false)->line.holds_commands = true;
}

static void draw_search(Editor *editor, void *state, Area screen)
{
    const Prompt *prompt = state;
    const Area above = draw_line(prompt, screen, "/");
    Strings bones = {0};
    Buffer list = {0};
    rows_list_matches(editor, buffer_text(&prompt->line.text), &bones);
    strings_join(&bones, 12, &list);
    area_text(above, 0, 0, bones.count ? STYLE_DIM : STYLE_WARNING,
              bones.count ? list.data : "no bone matches");
    buffer_free(&list);
    strings_free(&bones);
}

static void handle_search(Editor *editor, void *state, KeyPress press)
{
    Prompt *prompt = state;
    if (press == PRESS_ESCAPE) {
        editor_close_overlay(editor);
    } else if (press == PRESS_ENTER) {
        char *text = take_text(editor, prompt);
        Buffer command = {0};
        buffer_add(&command, "find ");
        if (*text)
            command_quote(&command, text);
        editor_run(editor, command.data);
        buffer_free(&command);
        free(text);
    } else {
        line_handle(&prompt->line, press);
    }
}

void prompt_open_search(Editor *editor)
{
    static const OverlayKind kind = {draw_search, handle_search, release, COVERS_FOOTER};
    open_prompt(editor, &kind, "", false);
}

/* Splits "1 2 3" or "1, 2, 3"; false if the text is anything but numbers and underscores. */
static bool split_numbers(const char *text, Strings *words)
{
    bool numbers = true;
    for (const char *at = text + strspn(text, " ,["); *at; at += strspn(at, " ,]")) {
        double number = 0;
        const size_t length = strcspn(at, " ,]");
        strings_printf(words, "%.*s", (int)length, at);
        numbers = numbers && (number_parse(words->items[words->count - 1], &number) ||
                              text_equal(words->items[words->count - 1], "_"));
        at += length;
    }
    return numbers;
}

static void draw_value(Editor *editor, void *state, Area screen)
{
    const Prompt *prompt = state;
    Buffer label = {0};
    buffer_printf(&label, "%s %s%c: ", channel_name(cursor_channel_kind(editor)),
                  !cursor_sides_apart(editor) ? ""
                  : editor->cursor->on_pre    ? "pre "
                                              : "post ",
                  (char)('x' + editor->cursor->axis));
    const Area above = draw_line(prompt, screen, label.data);
    Strings words = {0};
    const bool described = !prompt->complaint &&
                           !split_numbers(buffer_text(&prompt->line.text), &words) &&
                           molang_line_draw(editor, &prompt->line, layout_footer(screen),
                                            area_text_width(screen, label.data));
    strings_free(&words);
    if (!described)
        area_text(
            above, 0, 0, prompt->complaint ? STYLE_ERROR : STYLE_DIM,
            prompt->complaint
                ? prompt->complaint
                : "A number, Molang, or three numbers.  Enter sets it, Tab sets it and moves on");
    buffer_free(&label);
}

/* "1 2 3" and "1, 2, 3" are three values; anything else is one, for the axis in hand. */
static void add_value_words(Buffer *command, const char *text, size_t axis)
{
    Strings words = {0};
    const bool numbers = split_numbers(text, &words);
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        buffer_add_char(command, ' ');
        command_quote(command, numbers && words.count == AXIS_COUNT ? words.items[i]
                               : i == axis                          ? text
                                                                    : "_");
    }
    strings_free(&words);
}

/* A value that is refused stays in the prompt, to be put right. */
static bool set_value(Editor *editor, Prompt *prompt)
{
    if (prompt->line.offered || prompt->line.text.length == 0)
        return true;
    const bool one_time = editor->session->selection.times.kind == TIMES_ONE;
    Buffer command = {0};

    buffer_add(&command, one_time && (!cursor_key(editor) || !cursor_is_alone(editor)) ? "key"
                         : !cursor_sides_apart(editor)                                 ? "set"
                         : editor->cursor->on_pre                                      ? "pre"
                                                                                       : "post");
    add_value_words(&command, prompt->line.text.data, editor->cursor->axis);
    const bool done = editor_run(editor, command.data);
    if (!done && editor->messages->lines.count)
        mem_replace_string(&prompt->complaint,
                           editor->messages->lines.items[editor->messages->lines.count - 1]);
    if (!done)
        strings_free(&editor->messages->lines);
    buffer_free(&command);
    return done;
}

static void handle_value(Editor *editor, void *state, KeyPress press)
{
    Prompt *prompt = state;
    const bool onward = press == PRESS_TAB || press == PRESS_BACK_TAB;
    if (press != PRESS_ESCAPE && press != PRESS_ENTER && !onward) {
        line_handle(&prompt->line, press);
        mem_replace_string(&prompt->complaint, NULL);
    } else if (press == PRESS_ESCAPE || set_value(editor, prompt)) {
        editor_close_overlay(editor);
        if (onward)
            editor_run(editor, press == PRESS_TAB ? "field 1; edit" : "field -1; edit");
    }
}

void prompt_open_value(Editor *editor)
{
    static const OverlayKind kind = {draw_value, handle_value, release, COVERS_FOOTER};
    Arena arena = {0};
    open_prompt(editor, &kind,
                inspector_field_text(editor, &arena, editor->cursor->axis,
                                     editor->cursor->on_pre && cursor_sides_apart(editor)),
                true);
    arena_free(&arena);
}
