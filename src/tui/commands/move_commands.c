/* Commands that move the cursor or change what is selected. Most change only the cursor, from which
 * the editor then makes the session's selection; see cursor.h. */
#include "../cursor.h"
#include "../pane.h"
#include "../panes/preview.h"
#include "../panes/preview_touch.h"
#include "../posing/posing.h"
#include "../rows.h"
#include "../stage_view.h"
#include "groups.h"

#include "keybone/base/text.h"

#include <math.h>

/* Moves by the argument times `rows_each`, and stops at the first or the last row. */
static bool move_rows(const Call *call, double rows_each)
{
    Editor *editor = call->host;
    double count = 0;
    if (!call_number(call, 0, &count))
        return false;
    if (editor->rows->list.count == 0)
        return true;
    const double wanted = (double)editor->cursor->row + count * rows_each;
    const double last = (double)editor->rows->list.count - 1;
    cursor_go_to_row(editor, (size_t)fmax(0, fmin(wanted, last)));
    return true;
}

static bool go_row(const Call *call)
{
    return move_rows(call, 1);
}

static bool go_page(const Call *call)
{
    const Editor *editor = call->host;
    return move_rows(call, editor->rows->page);
}

/* Whether the clip's written end lies between two times, and is at neither of them. */
static bool crosses_end(const Clip *clip, double from, double to)
{
    if (!clip || !clip->length_written)
        return false;
    return fmin(from, to) + KEY_REACH < clip->length && clip->length < fmax(from, to) - KEY_REACH;
}

/* A step across the clip's end stops there first, since the end is seldom on the grid. */
static bool go_frame(const Call *call)
{
    Editor *editor = call->host;
    const Clip *clip = session_clip(call->session);
    double frames = 0;
    if (!call_number(call, 0, &frames))
        return false;
    const double from = editor->cursor->time;
    const double to = frames_from(editor, from, round(frames));
    cursor_go_to_time(editor, crosses_end(clip, from, to) ? clip->length : to);
    return true;
}

/* Returns how many keys it went by, which is fewer than wanted if they run out. */
static size_t jump_keys(Editor *editor, size_t wanted, bool later)
{
    KeyTimes key_times = cursor_key_times(editor);
    size_t taken = 0;
    while (taken < wanted) {
        const double time = key_times_neighbour(&key_times, editor->cursor->time, later);
        if (isnan(time) || time < 0)
            break;
        cursor_go_to_time(editor, time);
        taken++;
    }
    ARRAY_FREE(key_times);
    return taken;
}

static bool go_jump(const Call *call)
{
    double count = 0;
    if (!call_number(call, 0, &count))
        return false;
    const bool later = count > 0;
    const size_t wanted = (size_t)lround(fabs(count));
    const size_t taken = jump_keys(call->host, wanted, later);
    if (taken == wanted)
        return true;
    const char *reason = later ? "no later key" : "no earlier key";
    if (taken == 0)
        return REFUSE(call->error, "%s", reason);
    call_say_stopped(call, taken, wanted, reason);
    return true;
}

/* From then on the bone lists all its channels, since the wanted one may have no keys yet. */
static bool go_channel(const Call *call)
{
    Editor *editor = call->host;
    const size_t channel = call_choice(call, 0, "position|rotation|scale");
    if (channel == NOT_FOUND)
        return false;
    const Row *row = cursor_row(editor);
    if (row && row->kind != ROW_EFFECT) {
        strings_add_once(&editor->rows->all_channels, editor->cursor->bone);
        cursor_go_to_bone(editor, editor->cursor->bone, (ChannelKind)channel);
    }
    return true;
}

/* The fields are x, y and z, followed by those of `pre` if the sides are edited apart. Stepping
 * past either end goes round. */
static void step_field(Editor *editor, long steps)
{
    Cursor *cursor = editor->cursor;
    const long count = cursor_sides_apart(editor) ? 2 * AXIS_COUNT : AXIS_COUNT;
    long field = (long)cursor->axis;
    if (cursor->on_pre)
        field += AXIS_COUNT;
    field = (field + steps) % count;
    if (field < 0)
        field += count;
    cursor->axis = (size_t)field % AXIS_COUNT;
    cursor->on_pre = field >= AXIS_COUNT;
}

static bool go_field(const Call *call)
{
    Editor *editor = call->host;
    const size_t axis = call_choice(call, 0, "x|y|z");
    if (axis != NOT_FOUND) {
        editor->cursor->axis = axis;
        return true;
    }
    double steps = 0;
    if (!call_number(call, 0, &steps))
        return false;
    step_field(editor, lround(steps));
    return true;
}

/* Returns the index of the last bone with this name in any letter case, or NOT_FOUND. */
static size_t find_bone(const Strings *bones, const char *name)
{
    size_t found = NOT_FOUND;
    for (size_t i = 0; i < bones->count; i++)
        if (text_equal_folded(bones->items[i], name))
            found = i;
    return found;
}

/* A new search for "arm" prefers the bone of just that name to "leftArm". */
static const char *best_match(const Strings *matches, const char *search)
{
    const size_t exact = find_bone(matches, search);
    return matches->items[exact == NOT_FOUND ? 0 : exact];
}

/* A repeated search goes on from the cursor's bone, which may be NULL or no match. */
static const char *next_match(const Strings *matches, const char *cursor_bone)
{
    const size_t current = cursor_bone ? find_bone(matches, cursor_bone) : NOT_FOUND;
    if (current == NOT_FOUND)
        return matches->items[0];
    return matches->items[(current + 1) % matches->count];
}

/* Goes to the bone's main channel if the clip has that, and otherwise to the bone's own row. */
static void go_to_match(Editor *editor, const char *bone)
{
    cursor_go_to_bone(editor, bone, CHANNEL_COUNT);
    const Channel *channel = cursor_channel(editor);
    if (channel && channel->node)
        cursor_go_to_bone(editor, bone, cursor_channel_kind(editor));
}

static bool go_find(const Call *call)
{
    Editor *editor = call->host;
    Cursor *cursor = editor->cursor;
    const bool is_new_search = call->count > 0;
    if (is_new_search)
        mem_replace_string(&cursor->search, call->arguments[0]);
    if (!cursor->search)
        return REFUSE(call->error, "nothing has been searched for yet");
    Strings matches = {0};
    rows_list_matches(editor, cursor->search, &matches);
    if (matches.count == 0) {
        strings_free(&matches);
        return REFUSE(call->error, "no bone matches '%s'", cursor->search);
    }
    if (is_new_search)
        go_to_match(editor, best_match(&matches, cursor->search));
    else
        go_to_match(editor, next_match(&matches, cursor->bone));
    strings_free(&matches);
    return true;
}

/* A range reaches from the anchor to the cursor, so this sets the anchor or takes it away. */
static bool go_range(const Call *call)
{
    Editor *editor = call->host;
    Cursor *cursor = editor->cursor;
    cursor->selection_mode = SELECTION_FROM_CURSOR;
    if (cursor->anchor.bone)
        mem_replace_string(&cursor->anchor.bone, NULL);
    else if (cursor->bone)
        cursor->anchor = (SheetPosition){mem_strdup(cursor->bone), cursor->channel, cursor->time};
    return true;
}

static void select_whole_clip(const Call *call, SelectionMode mode)
{
    Editor *editor = call->host;
    cursor_drop_selection(editor);
    selection_clear(&call->session->selection, (Times){.kind = TIMES_ALL});
    call->session->selection.whole_clip = true;
    editor->cursor->selection_mode = mode;
}

static bool go_select_all(const Call *call)
{
    select_whole_clip(call, SELECTION_EXPLICIT);
    return true;
}

static bool go_widen(const Call *call)
{
    if (cursor_is_alone(call->host))
        select_whole_clip(call, SELECTION_WHOLE_CLIP);
    return true;
}

static bool go_mark(const Call *call)
{
    cursor_toggle_mark(call->host);
    return true;
}

/* The stage is left only when there is nothing else to back out of, and pose mode last of all. */
static bool go_cancel(const Call *call)
{
    Editor *editor = call->host;
    Pane *findings = pane_of(editor, &FINDINGS_PANE);
    Preview *preview = preview_of(editor);
    const bool leaves_stage =
        cursor_is_alone(editor) && !findings->open && !preview_is_full_screen(preview);
    if (leaves_stage && preview_shows_clip(editor))
        pose_mode_leave(editor);
    if (leaves_stage) {
        editor->stage->shown = false;
        editor->stage->steering = false;
    }
    cursor_drop_selection(editor);
    findings->open = false;
    preview_back_out(preview);
    return true;
}

static const Command ROWS[] = {
    {"row", "ROWS", "Move the cursor down; up if negative", go_row, NULL, KEEPS_PLAYING},
    {"page", "PAGES", "Move the cursor down by screens", go_page, NULL, KEEPS_PLAYING},
    {"frame", "FRAMES", "Move the playhead by frames; back if negative", go_frame, NULL, 0},
    {"jump", "KEYS", "Move the playhead from key to key; back if negative", go_jump, NULL, 0},
    {"channel", "position|rotation|scale", "Go to one of the bone's channels", go_channel, NULL, 0},
    {"field", "FIELDS|x|y|z", "Choose which value to edit: x, y or z, and pre or post", go_field,
     NULL, KEEPS_PLAYING},
    {"find", "[BONE]", "Go to the next bone whose name contains the text", go_find, NULL, 0},
};

const CommandGroup MOVE_COMMANDS = {"Moving around", ROWS, COUNT_OF(ROWS)};

static const Command MARKING_ROWS[] = {
    {"range", "", "Start or end selecting a block of rows and times", go_range, NULL, 0},
    {"all", "", "Select the whole clip", go_select_all, NULL, HOLDS_SELECTION},
    {"mark", "", "Keep this row selected while the cursor goes to others", go_mark, NULL, 0},
    {"widen", "",
     "Select the whole clip for the next command, unless more than the cursor is selected",
     go_widen, NULL, WIDENS},
    {"cancel", "",
     "Drop the selection, close the findings, leave the stage or pose mode, and stop playing",
     go_cancel, NULL, 0},
};

const CommandGroup MARKING_COMMANDS = {"Selecting", MARKING_ROWS, COUNT_OF(MARKING_ROWS)};
