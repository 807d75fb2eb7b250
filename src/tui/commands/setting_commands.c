/* Commands that bind keys and set the editor up. What they set lasts until the editor is left, so
 * they are mostly run from the settings file. */
#include "../bindings.h"
#include "../messages.h"
#include "groups.h"

#include "keybone/base/text.h"
#include "keybone/term/terminal.h"

#include <string.h>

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

/* Cuts off the name's '!', if it has one. */
static bool check_command_name(const Call *call, char *name)
{
    name[strcspn(name, "!")] = '\0';
    if (!command_find(call->interpreter, name))
        return BAD_INPUT(call->error, "there is no command '%s' to bind", name);
    return true;
}

/* Only names are checked, since arguments depend on what is open when the key is pressed. */
static bool check_commands(const Call *call, const char *line)
{
    Statement statement;
    size_t offset = 0;
    while (command_read(line, &offset, &statement)) {
        const bool known = check_command_name(call, statement.words.items[0]);
        strings_free(&statement.words);
        if (!known)
            return false;
    }
    return true;
}

static bool bind_in_layer(const Call *call, KeyLayer layer)
{
    KeyPress press = PRESS_NONE;
    if (!read_key(call, &press) || !check_commands(call, call->arguments[1]))
        return false;
    bindings_set(call->host, layer, press, call->arguments[1]);
    return true;
}

static bool set_bind(const Call *call)
{
    return bind_in_layer(call, KEYS_USUAL);
}

static bool set_bind_pose(const Call *call)
{
    return bind_in_layer(call, KEYS_POSE_MODE);
}

static bool set_bind_handles(const Call *call)
{
    return bind_in_layer(call, KEYS_HANDLE_MODE);
}

static bool unbind_in_mode(const Call *call, KeyLayer layer)
{
    KeyPress press = PRESS_NONE;
    if (!read_key(call, &press))
        return false;
    bindings_set(call->host, layer, press, NULL);
    return true;
}

static bool set_unbind_pose(const Call *call)
{
    return unbind_in_mode(call, KEYS_POSE_MODE);
}

static bool set_unbind_handles(const Call *call)
{
    return unbind_in_mode(call, KEYS_HANDLE_MODE);
}

static bool set_unbind(const Call *call)
{
    KeyPress press = PRESS_NONE;
    if (!read_key(call, &press))
        return false;
    if (press == ':')
        return REFUSE(call->error,
                      "':' stays bound, so that there is always a way to type a command");
    bindings_set(call->host, KEYS_USUAL, press, NULL);
    return true;
}

static bool set_mouse(const Call *call)
{
    Editor *editor = call->host;
    if (!call_switch(call, &editor->mouse))
        return false;
    terminal_use_mouse(editor->mouse);
    if (editor->mouse)
        editor_say(editor, "the mouse is on");
    else
        editor_say(editor, "the mouse is off, so the terminal selects text with it");
    return true;
}

static bool set_auto_key(const Call *call)
{
    Editor *editor = call->host;
    if (!call_switch(call, &editor->auto_key))
        return false;
    if (editor->auto_key)
        editor_say(editor, "a nudge inserts a key where there is none");
    else
        editor_say(editor, "a nudge changes only keys that are there");
    return true;
}

static bool set_link_rate(const Call *call)
{
    enum { LEAST_KILOBITS = 2, BYTES_PER_KILOBIT = 125 };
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
    terminal_limit_rate(kilobits * BYTES_PER_KILOBIT);
    editor_say(call->host, "at most %g kbit/s is sent", kilobits);
    return true;
}

#define PIXEL_CHOICES "auto|kitty|sixel|off"

/* Without an argument it only says what is in use. */
static bool set_pixels(const Call *call)
{
    enum { AUTO };
    static const PixelProtocol protocols[] = {PIXELS_NONE, PIXELS_KITTY, PIXELS_SIXEL, PIXELS_NONE};
    static const char *const reports[] = {[PIXELS_NONE] = "the terminal is taken to draw no pixels",
                                          [PIXELS_KITTY] = "pixels are drawn by kitty's protocol",
                                          [PIXELS_SIXEL] = "pixels are drawn in sixel"};
    if (call->count > 0) {
        const size_t choice = call_choice(call, 0, PIXEL_CHOICES);
        if (choice == NOT_FOUND || !graphics_check_built(protocols[choice], call->error))
            return false;
        terminal_overrule_pixels(choice == AUTO ? NULL : &protocols[choice]);
    }
    editor_say(call->host, "%s", reports[terminal_pixel_protocol()]);
    return true;
}

static const Command ROWS[] = {
    {"bind", "KEY COMMAND", "Make a key run a command", set_bind, NULL, 0},
    {"unbind", "KEY", "Make a key do nothing", set_unbind, NULL, 0},
    {"bind-pose", "KEY COMMAND", "Make a key run a command in pose mode", set_bind_pose, NULL, 0},
    {"unbind-pose", "KEY", "Make a key do in pose mode what it does elsewhere", set_unbind_pose,
     NULL, 0},
    {"bind-handles", "KEY COMMAND", "Make a key run a command in handle mode", set_bind_handles,
     NULL, 0},
    {"unbind-handles", "KEY", "Make a key do in handle mode what it does elsewhere",
     set_unbind_handles, NULL, 0},
    {"mouse", "[on|off]", "Use the mouse, or leave it to the terminal", set_mouse, NULL, 0},
    {"auto-key", "[on|off]", "Switch auto-key on or off: a nudge inserts a key where there is none",
     set_auto_key, NULL, 0},
    {"link-rate", "KILOBITS|off",
     "Limit the output to this many kilobits a second, for a slow link behind tmux", set_link_rate,
     NULL, KEEPS_PLAYING},
    {"pixels", "[" PIXEL_CHOICES "]",
     "Say how the terminal draws pixels, in place of its own answer", set_pixels, NULL,
     KEEPS_PLAYING},
};

const CommandGroup SETTING_COMMANDS = {"Settings", ROWS, COUNT_OF(ROWS)};
