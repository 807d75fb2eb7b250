/* Which command each key runs: the defaults, and the changes that the user makes to them. */
#include "bindings.h"

#include "handles/handles.h"
#include "posing/posing.h"

#include "keybone/base/text.h"

#include <stdlib.h>

typedef struct {
    KeyPress press;
    const char *command;
    const char *help;
} DefaultKey;

/* Help shows the keys in this order. Neighbouring rows that run the same command share a line,
 * which has the first row's `help`, or else the command's. A row with a `help` starts a new line.
 */
static const DefaultKey DEFAULTS[] = {
    {'j', "row 1", "Go down or up a row"},
    {'k', "row -1", NULL},
    {PRESS_DOWN, "row 1", NULL},
    {PRESS_UP, "row -1", NULL},
    {'h', "frame -1", "Step the playhead back or on by a frame"},
    {'l', "frame 1", NULL},
    {PRESS_LEFT, "frame -1", NULL},
    {PRESS_RIGHT, "frame 1", NULL},
    {'H', "frame -6", "Step the playhead back or on by six frames"},
    {'L', "frame 6", NULL},
    {'[', "jump -1", "Go to the previous or the next key"},
    {']', "jump 1", NULL},
    {'g', "goto start", "Go to the clip's start or its end"},
    {'G', "goto end", NULL},
    {PRESS_HOME, "goto start", NULL},
    {PRESS_END, "goto end", NULL},
    {' ', "play", NULL},
    {'i', "insert", NULL},
    {PRESS_ENTER, "edit", NULL},
    {PRESS_TAB, "field 1", "Choose x, y or z, and pre or post"},
    {PRESS_BACK_TAB, "field -1", NULL},
    {'+', "nudge 1", "Nudge the value by a degree, 0.1 pixel or 0.01 of scale"},
    {'-', "nudge -1", NULL},
    {'=', "nudge 1", NULL},
    {')', "nudge 10", "Nudge the value ten times as far"},
    {'(', "nudge -10", NULL},
    {PRESS_ALT | 'p', "pose", NULL},
    {PRESS_F1 + 11, "pose", NULL},
    {'x', "delete", NULL},
    {PRESS_DELETE, "delete", NULL},
    {'<', "move-frames -1", "Move the keys back or on by a frame"},
    {'>', "move-frames 1", NULL},
    {'s', "sides", NULL},
    {'t', "next-lerp", NULL},
    {'e', "easings", NULL},
    {PRESS_ALT | 'h', "handles", NULL},
    {'r', "channel rotation", "Go to the bone's rotation, position or scale"},
    {'p', "channel position", NULL},
    {'S', "channel scale", NULL},
    {'v', "range", NULL},
    {'m', "mark", NULL},
    {'C', "select-column", NULL},
    {'B', "select-children", NULL},
    {'^', "select-before", NULL},
    {'$', "select-after", NULL},
    {CONTROL('A'), "all", NULL},
    {PRESS_ESCAPE, "cancel", NULL},
    {'.', "repeat", "Repeat the last edit; to repeat any key, type a number before it"},
    {'y', "copy", NULL},
    {'Y', "widen; copy-pose", NULL},
    {'P', "paste", NULL},
    {'V', "paste mirrored", "Paste mirrored, onto the other side"},
    {'_', "reset", NULL},
    {'b', "tween", NULL},
    {PRESS_ALT | 'b', "tween-axis", NULL},
    {'J', "find-pop", NULL},
    /* Esc and a quick u look the same, and must not edit where the user meant to undo. */
    {PRESS_ALT | 'u', "prompt unwrap", NULL},
    {PRESS_ALT | 'f', "prompt \"falloff \"", NULL},
    {PRESS_ALT | 's', "select-children; prompt \"stagger \"",
     "Give a tail follow-through: stagger the bone and its descendants"},
    {'K', "auto-key", NULL},
    {CONTROL('B'), "prompt \"offset \"", NULL},
    {CONTROL('X'), "prompt \"multiply \"", NULL},
    {CONTROL('D'), "round", NULL},
    {'*', "prompt \"stretch \"", NULL},
    {'%', "prompt \"speed \"", NULL},
    {'&', "widen; prompt \"shift \"", NULL},
    {'~', "widen; reverse", NULL},
    {'#', "widen; prompt \"snap \"", NULL},
    {'O', "widen; close-loop", NULL},
    {'U', "widen; prompt \"symmetrize \"", NULL},
    {'\\', "symmetry", NULL},
    {CONTROL('G'), "prompt \"merge \"", NULL},
    {'Q', "prompt \"effect \"", NULL},
    {'I', "properties", NULL},
    {'\'', "variables", NULL},
    {CONTROL('E'), "edit-text", NULL},
    {'u', "undo", NULL},
    {CONTROL('R'), "redo", NULL},
    {CONTROL('S'), "write", "Save"},
    {'q', "quit", NULL},
    {CONTROL('C'), "quit", NULL},
    {'!', "finding 1", NULL},
    {'@', "finding -1", NULL},
    {'A', "fix-this", NULL},
    {'c', "clips", NULL},
    {'N', "prompt \"new \"", NULL},
    {'D', "prompt \"duplicate \"", NULL},
    {'R', "prompt \"rename \"", NULL},
    {'X', "delete-clip", NULL},
    {'T', "prompt \"length \"", NULL},
    {'o', "next-loop", NULL},
    {'M', "mirror", "Add a mirrored copy of the clip, its left or right twin"},
    {'F', "flip", NULL},
    {'E', "prompt \"export " TARGET_REFERENCE_NAME " \"", NULL},
    {'/', "search", NULL},
    {'n', "find", "Go to the next bone that the search matches"},
    {'f', "fold", NULL},
    {'a', "keyed-only", NULL},
    {'0', "all-bones", NULL},
    {PRESS_PAGE_DOWN, "page 1", "Go down or up a screen of rows"},
    {PRESS_PAGE_UP, "page -1", NULL},
    {'z', "zoom in", "Zoom the timeline in, out, or to fit the clip"},
    {'Z', "zoom out", NULL},
    {'|', "zoom fit", NULL},
    {'{', "scroll -1", "Scroll the timeline"},
    {'}', "scroll 1", NULL},
    {'w', "view next", "Turn the preview: front, left, back, right, top, three-quarter"},
    {'W', "view previous", NULL},
    {'d', "curves", NULL},
    {PRESS_ALT | 'd', "curves-beside", NULL},
    {PRESS_ALT | PRESS_LEFT, "preview-width wider",
     "Move the divider, to resize the split with the preview"},
    {PRESS_ALT | PRESS_RIGHT, "preview-width narrower", NULL},
    {CONTROL('V'), "rigs", NULL},
    {PRESS_F1 + 5, "textures", NULL},
    {CONTROL('K'), "style", NULL},
    {CONTROL('W'), "views", NULL},
    {CONTROL('F'), "full-screen", NULL},
    {PRESS_SHIFT_LEFT, "orbit -15", "Orbit the preview sideways"},
    {PRESS_SHIFT_RIGHT, "orbit 15", NULL},
    {PRESS_SHIFT_UP, "orbit 0 15", "Orbit the preview up or down"},
    {PRESS_SHIFT_DOWN, "orbit 0 -15", NULL},
    {';', "magnify in", "Zoom the preview in or out"},
    {',', "magnify out", NULL},
    {CONTROL('O'), "onion", NULL},
    {CONTROL('T'), "trail", NULL},
    {CONTROL('U'), "mute", NULL},
    {CONTROL('Y'), "solo", NULL},
    {PRESS_F1 + 6, "hide", NULL},
    {PRESS_F1 + 7, "unhide", "Show all hidden bones again"},
    {PRESS_F1 + 8, "base", "Switch the clips that play under this one off or on"},
    {PRESS_F1 + 9, "prompt \"picture \"", NULL},
    {'`', "play-speed slower", "Play at half or twice the speed"},
    {'"', "play-speed faster", NULL},
    {CONTROL('N'), "play-range", NULL},
    {PRESS_F1 + 1, "stage", NULL},
    {CONTROL('Q'), "stage", NULL},
    {PRESS_F1 + 2, "pivots", NULL},
    {PRESS_F1 + 3, "spin", NULL},
    {PRESS_F1 + 4, "prompt \"over \"", NULL},
    {CONTROL('P'), "palette", NULL},
    {':', "prompt", NULL},
    {'?', "help", NULL},
    {PRESS_F1, "help", NULL},
    {CONTROL('L'), "redraw", NULL},
    {CONTROL('Z'), "suspend", NULL},
};

static const DefaultKey POSE_MODE_DEFAULTS[] = {
    {PRESS_TAB, "pose next", "In pose mode: choose the tool, which is turn, move or reach"},
    {PRESS_BACK_TAB, "pose previous", NULL},
    {'r', "pose turn", "In pose mode: take the tool for rotation, or for position"},
    {'p', "pose move", NULL},
    {'k', "bone parent", "In pose mode: go to the bone's parent, or to its child"},
    {'j', "bone child", NULL},
    {'n', "bone next", "In pose mode: go to the next or the previous sibling"},
    {'N', "bone previous", NULL},
    {'o', "bone twin", "In pose mode: go to the twin on the other side"},
    {PRESS_LEFT, "push left", "In pose mode: turn, move or reach that way on the screen"},
    {PRESS_RIGHT, "push right", NULL},
    {PRESS_UP, "push up", NULL},
    {PRESS_DOWN, "push down", NULL},
    {'f', "push near", "In pose mode: turn, move or reach toward you, or away"},
    {'F', "push far", NULL},
    {'s', "twist 1", "In pose mode: twist the bone, or with the reach tool swing the knee"},
    {'S', "twist -1", NULL},
    {'+', "pose-step coarser", "In pose mode: take larger or smaller steps"},
    {'-', "pose-step finer", NULL},
    {'=', "pose-step coarser", NULL},
};

static const DefaultKey HANDLE_MODE_DEFAULTS[] = {
    {PRESS_LEFT, "push-handle -0.02 0", "In handle mode: move the handle"},
    {PRESS_RIGHT, "push-handle 0.02 0", NULL},
    {PRESS_UP, "push-handle 0 5", NULL},
    {PRESS_DOWN, "push-handle 0 -5", NULL},
    {PRESS_SHIFT_LEFT, "push-handle -0.005 0", "In handle mode: move the handle a little in time"},
    {PRESS_SHIFT_RIGHT, "push-handle 0.005 0", NULL},
    {PRESS_SHIFT_UP, "push-handle 0 1", "In handle mode: move the handle a little up or down"},
    {PRESS_SHIFT_DOWN, "push-handle 0 -1", NULL},
    {'s', "other-handle", "In handle mode: choose the other handle"},
    {'f', "link-handles", "In handle mode: let the key's handles move together, or apart"},
    {PRESS_ESCAPE, "handles off", "Leave handle mode"},
};

static void add_defaults(Bindings *bindings, KeyLayer layer, const DefaultKey *keys, size_t count)
{
    for (const DefaultKey *key = keys; key < keys + count; key++)
        ARRAY_PUSH(bindings->list,
                   (Binding){key->press, mem_strdup(key->command), key->help, false, layer});
}

Bindings *bindings_create(void)
{
    Bindings *bindings = mem_alloc(1, sizeof *bindings);
    add_defaults(bindings, KEYS_USUAL, DEFAULTS, COUNT_OF(DEFAULTS));
    add_defaults(bindings, KEYS_POSE_MODE, POSE_MODE_DEFAULTS, COUNT_OF(POSE_MODE_DEFAULTS));
    add_defaults(bindings, KEYS_HANDLE_MODE, HANDLE_MODE_DEFAULTS, COUNT_OF(HANDLE_MODE_DEFAULTS));
    return bindings;
}

void bindings_free(Bindings *bindings)
{
    ARRAY_EACH (Binding, binding, bindings->list)
        free(binding->command);
    ARRAY_FREE(bindings->list);
    free(bindings);
}

static void unbind(Editor *editor, KeyLayer layer, KeyPress press)
{
    size_t kept = 0;
    ARRAY_EACH (Binding, binding, editor->bindings->list) {
        if (binding->layer == layer && binding->press == press)
            free(binding->command);
        else
            editor->bindings->list.items[kept++] = *binding;
    }
    editor->bindings->list.count = kept;
}

void bindings_set(Editor *editor, KeyLayer layer, KeyPress press, const char *command)
{
    /* The copy is made first, since `command` may lie in the binding that it replaces. */
    char *copy = command ? mem_strdup(command) : NULL;
    unbind(editor, layer, press);
    if (copy)
        ARRAY_PUSH(editor->bindings->list,
                   (Binding){.press = press, .command = copy, .by_user = true, .layer = layer});
}

static const Binding *find_in_layer(const Editor *editor, KeyLayer layer, KeyPress press)
{
    ARRAY_EACH (const Binding, binding, editor->bindings->list)
        if (binding->layer == layer && binding->press == press)
            return binding;
    return NULL;
}

static const Binding *find_in_force(const Editor *editor, KeyPress press)
{
    const Binding *binding = NULL;
    if (pose_mode_is_on(editor))
        binding = find_in_layer(editor, KEYS_POSE_MODE, press);
    else if (handle_mode_is_on(editor))
        binding = find_in_layer(editor, KEYS_HANDLE_MODE, press);
    return binding ? binding : find_in_layer(editor, KEYS_USUAL, press);
}

const char *bindings_command(const Editor *editor, KeyPress press)
{
    const Binding *binding = find_in_force(editor, press);
    return binding ? binding->command : NULL;
}

bool bindings_add_key_name(const Editor *editor, const char *command, Buffer *out)
{
    ARRAY_EACH (const Binding, binding, editor->bindings->list) {
        if (text_equal(binding->command, command) &&
            find_in_force(editor, binding->press) == binding) {
            press_add_name(out, binding->press);
            return true;
        }
    }
    return false;
}
