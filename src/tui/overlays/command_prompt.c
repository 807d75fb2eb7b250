/* The `:` prompt. Tab completes the last word, and Up and Down walk through earlier lines. The line
 * above shows the completions, or else the usage and help of the command that is being typed. */
#include "command_prompt.h"

#include "../overlay.h"
#include "../styles.h"
#include "common.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Columns between two completions, and between a usage and its help. */
enum { GAP = 2 };

static const char NEW_CLIP[] = "new ", CLIP_PREFIX[] = "animation.";

typedef struct {
    LineEdit line;
    char *offer; /* the line as it opened, such as "new animation.wolf.", or NULL if it had no
                    prefix */

    size_t history_index; /* of the line shown; the history's count while a new line is typed */
    char *new_line;       /* what had been typed before an earlier line was recalled */

    Strings completions; /* empty unless the last key was a Tab that found several */
    size_t completion;   /* the one that stands in the line */
    size_t word_start;   /* the byte at which the word that they replace starts */
} CommandPrompt;

/* The list starts as early as it can while the current completion still fits. */
static size_t first_completion_in_view(const CommandPrompt *prompt, Area area)
{
    char *const *words = prompt->completions.items;
    size_t first = prompt->completion;
    int width = area_text_width(area, words[first]);
    while (first > 0) {
        width += area_text_width(area, words[first - 1]) + GAP;
        if (width > area.width)
            break;
        first--;
    }
    return first;
}

static void draw_completions(const CommandPrompt *prompt, Area area)
{
    const Strings *words = &prompt->completions;
    int x = 0;
    for (size_t i = first_completion_in_view(prompt, area); i < words->count && x < area.width;
         i++) {
        const Style style = i == prompt->completion ? STYLE_CURSOR : STYLE_DIM;
        x = area_text(area, x, 0, style, words->items[i]) + GAP;
    }
}

/* Returns the command that is named after the line's last ';', or NULL. */
static const Command *command_being_typed(const Editor *editor, const char *line)
{
    const char *semicolon = strrchr(line, ';');
    const char *start = semicolon ? semicolon + 1 : line;
    start += strspn(start, " ");
    char *name = mem_strndup(start, strcspn(start, " !"));
    const Command *command = command_find(&editor->interpreter, name);
    free(name);
    return command;
}

/* If there is no room for all of it, the name is left out, since it is on the line below too. */
static void draw_usage(const Command *command, Area area)
{
    const size_t full_width =
        strlen(command->name) + 1 + strlen(command->usage) + GAP + strlen(command->help);
    int x = 0;
    if (full_width <= (size_t)area.width)
        x = area_printf(area, x, 0, STYLE_PLAIN, "%s ", command->name);
    x = area_text(area, x, 0, STYLE_PLAIN, command->usage);
    area_text(area, x + GAP, 0, STYLE_DIM, command->help);
}

static void draw(Editor *editor, void *state, Area screen)
{
    const CommandPrompt *prompt = state;
    const Area above = overlay_draw_prompt(screen, ":", &prompt->line);
    const Command *command = command_being_typed(editor, buffer_text(&prompt->line.text));
    if (prompt->completions.count > 1)
        draw_completions(prompt, above);
    else if (command)
        draw_usage(command, above);
    else
        area_text(above, 0, 0, STYLE_DIM, "Tab completes, Up recalls, Esc backs out");
}

/* The only completion ends the word, unless it is a folder, inside which the next Tab goes on. */
static void put_completion(CommandPrompt *prompt)
{
    const char *word = prompt->completions.items[prompt->completion];
    Buffer *text = &prompt->line.text;
    buffer_truncate(text, prompt->word_start);
    command_quote(text, word);
    if (prompt->completions.count == 1 && !text_ends_with(word, "/"))
        buffer_add_char(text, ' ');
    prompt->line.caret = text->length;
}

/* A single match is simply taken. With several, each Tab puts the next one in the line. */
static void complete(Editor *editor, CommandPrompt *prompt, bool backward)
{
    Strings *words = &prompt->completions;
    if (words->count == 0) {
        prompt->word_start =
            command_complete(&editor->interpreter, buffer_text(&prompt->line.text), words);
        if (words->count == 0)
            return;
        prompt->completion = backward ? words->count - 1 : 0;
    } else if (backward) {
        prompt->completion = (prompt->completion + words->count - 1) % words->count;
    } else {
        prompt->completion = (prompt->completion + 1) % words->count;
    }
    put_completion(prompt);
    if (words->count == 1)
        strings_free(words);
}

static void recall_older(CommandPrompt *prompt, const Strings *history)
{
    if (prompt->history_index == 0)
        return;
    if (prompt->history_index == history->count)
        mem_replace_string(&prompt->new_line, buffer_text(&prompt->line.text));
    prompt->history_index--;
    line_set(&prompt->line, history->items[prompt->history_index], false);
}

static void recall_newer(CommandPrompt *prompt, const Strings *history)
{
    if (prompt->history_index == history->count)
        return;
    prompt->history_index++;
    if (prompt->history_index == history->count)
        line_set(&prompt->line, prompt->new_line, false);
    else
        line_set(&prompt->line, history->items[prompt->history_index], false);
}

static void add_to_history(Strings *history, const char *line)
{
    const bool repeats_last =
        history->count > 0 && text_equal(line, history->items[history->count - 1]);
    if (*line && !repeats_last)
        strings_add(history, line);
}

/* Someone who types a clip's full name has no use for the prefix that was offered. */
static void withdraw_offer_if_retyped(CommandPrompt *prompt)
{
    const char *text = buffer_text(&prompt->line.text);
    if (!prompt->offer || !text_starts_with(text, prompt->offer))
        return;
    const char *typed = text + strlen(prompt->offer);
    if (!text_starts_with(typed, CLIP_PREFIX))
        return;
    Buffer line = {0};
    buffer_printf(&line, "%s%s", NEW_CLIP, typed);
    line_set(&prompt->line, line.data, false);
    buffer_free(&line);
    mem_replace_string(&prompt->offer, NULL);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    CommandPrompt *prompt = state;
    if (press == PRESS_TAB || press == PRESS_BACK_TAB) {
        complete(editor, prompt, press == PRESS_BACK_TAB);
        return;
    }
    strings_free(&prompt->completions);
    const char *text = buffer_text(&prompt->line.text);
    const bool erases_prompt = press == PRESS_BACKSPACE && prompt->line.text.length == 0;
    if (press == PRESS_ENTER) {
        add_to_history(&editor->history, text);
        overlay_close_and_run(editor, text);
    } else if (press == PRESS_ESCAPE || erases_prompt) {
        editor_close_overlay(editor);
    } else if (press == PRESS_UP) {
        recall_older(prompt, &editor->history);
    } else if (press == PRESS_DOWN) {
        recall_newer(prompt, &editor->history);
    } else {
        line_handle(&prompt->line, press);
        withdraw_offer_if_retyped(prompt);
    }
}

static void release(void *state)
{
    CommandPrompt *prompt = state;
    buffer_free(&prompt->line.text);
    strings_free(&prompt->completions);
    free(prompt->new_line);
    free(prompt->offer);
    free(prompt);
}

/* If all the file's clips are called animation.wolf.*, returns "new animation.wolf.", which the
 * caller frees. Otherwise returns NULL. */
static char *offer_clip_prefix(const ClipTable *clips)
{
    if (clips->count == 0 || !clip_name_is_legal(clips->items[0].name))
        return NULL;
    const char *first = clips->items[0].name;
    const char *dot = strchr(first + strlen(CLIP_PREFIX), '.');
    if (!dot)
        return NULL;
    const size_t length = (size_t)(dot + 1 - first);
    ARRAY_EACH (const ClipSlot, slot, *clips)
        if (strncmp(slot->name, first, length) != 0)
            return NULL;
    Buffer line = {0};
    buffer_add(&line, NEW_CLIP);
    buffer_append(&line, first, length);
    return buffer_take(&line);
}

void command_prompt_open(Editor *editor, const char *text)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_FOOTER};
    CommandPrompt *prompt = mem_alloc(1, sizeof *prompt);
    if (text_equal(text, NEW_CLIP))
        prompt->offer = offer_clip_prefix(&editor->session->document->clips);
    line_set(&prompt->line, prompt->offer ? prompt->offer : text, false);
    prompt->line.holds_commands = true;
    prompt->history_index = editor->history.count;
    editor_open_overlay(editor, &kind, prompt);
}
