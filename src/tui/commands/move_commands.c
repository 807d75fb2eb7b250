/* Commands that move the cursor or change what is selected. */
#include "../cursor.h"
#include "../pane.h"
#include "../panes/preview.h"
#include "../rows.h"
#include "../stage_view.h"
#include "groups.h"

#include "keybone/base/text.h"

#include <math.h>

static bool move_rows(const Call *call, double rows_each)
{
    Editor *editor = call->host;
    double count = 0;
    if (!call_number(call, 0, &count))
        return false;
    if (editor->rows->list.count)
        cursor_go_to_row(editor,
                         (size_t)fmax(0, fmin((double)editor->cursor->row + count * rows_each,
                                              (double)editor->rows->list.count - 1)));
    return true;
}

static bool go_row(const Call *call)
{
    return move_rows(call, 1);
}

static bool go_page(const Call *call)
{
    return move_rows(call, ((const Editor *)call->host)->rows->page);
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
    const bool crosses = clip && clip->length_written &&
                         fmin(from, to) + KEY_REACH < clip->length &&
                         clip->length < fmax(from, to) - KEY_REACH;
    cursor_go_to_time(editor, crosses ? clip->length : to);
    return true;
}

static bool go_jump(const Call *call)
{
    Editor *editor = call->host;
    double count = 0;
    if (!call_number(call, 0, &count))
        return false;
    KeyTimes key_times = cursor_key_times(editor);
    const size_t wanted = (size_t)lround(fabs(count));
    size_t taken = 0;
    for (; taken < wanted; taken++) {
        const double time = key_times_neighbour(&key_times, editor->cursor->time, count > 0);
        if (isnan(time) || time < 0)
            break;
        cursor_go_to_time(editor, time);
    }
    ARRAY_FREE(key_times);
    if (taken == wanted)
        return true;
    const char *reason = count > 0 ? "no later key" : "no earlier key";
    if (taken == 0)
        return REFUSE(call->error, "%s", reason);
    call_say_stopped(call, taken, wanted, reason);
    return true;
}

static bool go_channel(const Call *call)
{
    Editor *editor = call->host;
    const size_t channel = call_choice(call, 0, "position|rotation|scale");
    if (channel != NOT_FOUND && cursor_row(editor) && cursor_row(editor)->kind != ROW_EFFECT) {
        strings_add_once(&editor->rows->all_channels, editor->cursor->bone);
        cursor_go_to_bone(editor, editor->cursor->bone, (ChannelKind)channel);
    }
    return channel != NOT_FOUND;
}

static bool go_field(const Call *call)
{
    Editor *editor = call->host;
    const size_t axis = call_choice(call, 0, "x|y|z");
    double steps = 0;
    if (axis != NOT_FOUND) {
        editor->cursor->axis = axis;
        return true;
    }
    if (!call_number(call, 0, &steps))
        return false;
    const long count = cursor_sides_apart(editor) ? 2 * AXIS_COUNT : AXIS_COUNT;
    const long field =
        (((long)editor->cursor->axis + (editor->cursor->on_pre ? AXIS_COUNT : 0) + lround(steps)) %
             count +
         count) %
        count;
    editor->cursor->axis = (size_t)field % AXIS_COUNT;
    editor->cursor->on_pre = field >= AXIS_COUNT;
    return true;
}

/* A new search takes the very name if there is one, else the first match; a repeat, the next. */
static bool go_find(const Call *call)
{
    Editor *editor = call->host;
    if (call->count)
        mem_replace_string(&editor->cursor->search, call->arguments[0]);
    if (!editor->cursor->search)
        return REFUSE(call->error, "nothing has been searched for yet");
    Strings bones = {0};
    size_t chosen = 0;
    rows_list_matches(editor, editor->cursor->search, &bones);
    for (size_t i = 0; i < bones.count; i++)
        if (call->count
                ? text_equal_folded(bones.items[i], editor->cursor->search)
                : editor->cursor->bone && text_equal_folded(bones.items[i], editor->cursor->bone))
            chosen = call->count ? i : (i + 1) % bones.count;
    const bool found =
        bones.count > 0 || REFUSE(call->error, "no bone matches '%s'", editor->cursor->search);
    if (found) {
        cursor_go_to_bone(editor, bones.items[chosen], CHANNEL_COUNT);
        if (cursor_channel(editor) && cursor_channel(editor)->node)
            cursor_go_to_bone(editor, bones.items[chosen], cursor_channel_kind(editor));
    }
    strings_free(&bones);
    return found;
}

static bool go_range(const Call *call)
{
    Editor *editor = call->host;
    const bool selecting = editor->cursor->anchor.bone != NULL;
    editor->cursor->selection_mode = SELECTION_FROM_CURSOR;
    mem_replace_string(&editor->cursor->anchor.bone, NULL);
    if (!selecting && editor->cursor->bone)
        editor->cursor->anchor = (SheetPosition){mem_strdup(editor->cursor->bone),
                                                 editor->cursor->channel, editor->cursor->time};
    return true;
}

static void hold_whole_clip(const Call *call, SelectionMode selection_mode)
{
    Editor *editor = call->host;
    cursor_drop_selection(editor);
    selection_clear(&call->session->selection, (Times){TIMES_ALL, 0, 0});
    call->session->selection.whole_clip = true;
    editor->cursor->selection_mode = selection_mode;
}

static bool go_select_all(const Call *call)
{
    hold_whole_clip(call, SELECTION_EXPLICIT);
    return true;
}

static bool go_widen(const Call *call)
{
    if (cursor_is_alone(call->host))
        hold_whole_clip(call, SELECTION_WHOLE_CLIP);
    return true;
}

static bool go_mark(const Call *call)
{
    cursor_toggle_mark(call->host);
    return true;
}

static bool go_cancel(const Call *call)
{
    Editor *editor = call->host;
    Pane *findings = pane_of(editor, &FINDINGS_PANE);
    Preview *preview = preview_of(editor);
    if (cursor_is_alone(editor) && !findings->open && !preview_is_full_screen(preview))
        editor->stage->shown = editor->stage->steering = false;
    cursor_drop_selection(editor);
    findings->open = false;
    preview_back_out(preview);
    return true;
}

static const Command ROWS[] = {
    {"row", "ROWS", "Move the cursor down; up if negative", go_row, NULL, KEEPS_PLAYING},
    {"page", "PAGES", "Move the cursor down by screens", go_page, NULL, KEEPS_PLAYING},
    {"frame", "FRAMES", "Step the playhead along the frame grid", go_frame, NULL, 0},
    {"jump", "KEYS", "Step the playhead from key to key", go_jump, NULL, 0},
    {"channel", "position|rotation|scale", "Go to one of the bone's channels", go_channel, NULL, 0},
    {"field", "FIELDS|x|y|z", "Choose the axis, and pre or post", go_field, NULL, KEEPS_PLAYING},
    {"find", "[BONE]", "Go to the next bone whose name holds the text", go_find, NULL, 0},
    {"range", "", "Start or end selecting rows and times", go_range, NULL, 0},
    {"all", "", "Select the whole clip", go_select_all, NULL, HOLDS_SELECTION},
    {"mark", "", "Keep this row selected while the cursor goes to others", go_mark, NULL, 0},
    {"widen", "",
     "Select the whole clip for the next command, unless more than the cursor is selected",
     go_widen, NULL, WIDENS},
    {"cancel", "", "Drop the selection, close the findings, leave the stage and stop playing",
     go_cancel, NULL, 0},
};

const CommandGroup MOVE_COMMANDS = {"Moving", ROWS, COUNT_OF(ROWS)};
