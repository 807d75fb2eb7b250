/* Runs the user's settings, which are a file of commands, and holds the commands that bind keys and
 * set the editor up. */
#include "settings.h"

#include "../bindings.h"
#include "../messages.h"
#include "groups.h"

#include "keybone/base/encoding.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/term/terminal.h"

#include <stdlib.h>
#include <string.h>

static void drop_notes_after(Strings *notes, size_t count)
{
    for (size_t i = count; i < notes->count; i++)
        free(notes->items[i]);
    notes->count = count;
}

/* A line that fails is reported, and the rest still count. One that works says nothing. */
static void run_settings(Editor *editor, const char *path, const Buffer *text)
{
    Strings *notes = &editor->session->notes;
    Statement statement;
    Error error;
    size_t offset = text_bom_length(text->data);
    while (command_read(text->data, &offset, &statement)) {
        char *line = mem_strndup(text->data + statement.start, statement.end - statement.start);
        const size_t earlier_notes = notes->count;
        const bool done = command_run(&editor->interpreter, line, NULL, &error);
        drop_notes_after(notes, earlier_notes);
        if (!done) {
            error_locate(&error, path, text->data, text->length, statement.start);
            editor_say(editor, "%s", error.message);
        }
        strings_free(&statement.words);
        free(line);
    }
}

static void run_settings_file(Editor *editor, const char *path)
{
    Buffer text = {0};
    Error error;
    if (file_read(path, &text, &error) && encoding_decode(path, &text, &error))
        run_settings(editor, path, &text);
    else
        editor_say(editor, "%s", error.message);
    buffer_free(&text);
}

void settings_load(Editor *editor)
{
    char *folder = path_of_user("XDG_CONFIG_HOME", ".config");
    if (!folder)
        return;
    char *path = path_join(folder, "config");
    if (file_exists(path))
        run_settings_file(editor, path);
    free(path);
    free(folder);
}

static bool read_key(const Call *call, KeyPress *press)
{
    *press = press_from_name(call->arguments[0]);
    if (*press != PRESS_NONE)
        return true;
    return BAD_INPUT(
        call->error,
        "'%s' is not a key; they are written like x, Space, Ctrl+K, Alt+x, Shift+Up or F5",
        call->arguments[0]);
}

/* Only names are checked, since arguments depend on what is open when the key is pressed. */
static bool check_commands(const Call *call, const char *line)
{
    Statement statement;
    size_t offset = 0;
    bool known = true;
    while (known && command_read(line, &offset, &statement)) {
        char *name = statement.words.items[0];
        name[strcspn(name, "!")] = '\0';
        if (!command_find(call->interpreter, name))
            known = BAD_INPUT(call->error, "there is no command '%s' to bind", name);
        strings_free(&statement.words);
    }
    return known;
}

static bool set_bind(const Call *call)
{
    KeyPress press = PRESS_NONE;
    if (!read_key(call, &press) || !check_commands(call, call->arguments[1]))
        return false;
    bindings_set(call->host, press, call->arguments[1]);
    return true;
}

static bool set_unbind(const Call *call)
{
    KeyPress press = PRESS_NONE;
    if (!read_key(call, &press))
        return false;
    if (press == ':')
        return REFUSE(call->error,
                      "':' stays bound, so that there is always a way to type a command");
    bindings_set(call->host, press, NULL);
    return true;
}

static bool set_mouse(const Call *call)
{
    Editor *editor = call->host;
    if (!call_switch(call, &editor->mouse))
        return false;
    terminal_use_mouse(editor->mouse);
    editor_say(editor, editor->mouse ? "the mouse is on"
                                     : "the mouse is off, so the terminal selects text with it");
    return true;
}

static bool set_auto_key(const Call *call)
{
    Editor *editor = call->host;
    if (!call_switch(call, &editor->auto_key))
        return false;
    editor_say(editor, editor->auto_key ? "a nudge inserts a key where there is none"
                                        : "a nudge changes only keys that are there");
    return true;
}

static bool set_link_rate(const Call *call)
{
    enum { LEAST_KILOBITS = 2, BYTES_A_KILOBIT = 125 };
    double kilobits = 0;
    if (text_equal(call->arguments[0], "off")) {
        terminal_limit_rate(0);
        editor_say(call->host, "the terminal's replies set the pace");
        return true;
    }
    if (!call_number(call, 0, &kilobits))
        return false;
    if (kilobits < LEAST_KILOBITS)
        return BAD_INPUT(call->error, "the rate is in kilobits a second, and at least %d",
                         LEAST_KILOBITS);
    terminal_limit_rate(kilobits * BYTES_A_KILOBIT);
    editor_say(call->host, "at most %g kbit/s is sent", kilobits);
    return true;
}

static const Command ROWS[] = {
    {"bind", "KEY COMMAND", "Make a key run a command", set_bind, NULL, 0},
    {"unbind", "KEY", "Make a key do nothing", set_unbind, NULL, 0},
    {"mouse", "[on|off]", "Use the mouse, or leave it to the terminal", set_mouse, NULL, 0},
    {"auto-key", "[on|off]", "Let a nudge insert a key where there is none", set_auto_key, NULL, 0},
    {"link-rate", "KILOBITS|off", "Send no more than this a second, for a slow link behind tmux",
     set_link_rate, NULL, KEEPS_PLAYING},
};

const CommandGroup SETTING_COMMANDS = {"Settings", ROWS, COUNT_OF(ROWS)};
