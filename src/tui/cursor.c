/* The cursor, and how it and the session's selection follow each other. */
#include "editor.h"

#include "keybone/number.h"
#include "keybone/text.h"

#include <math.h>

enum { FRAME_DECIMALS = 4 };

double frame_time(const Editor *editor, double frame)
{
    return number_round(frame / editor->fps, FRAME_DECIMALS);
}

double frames_from(const Editor *editor, double time, double frames)
{
    const double nearest = round(time * editor->fps);
    const bool on_grid = fabs(time - nearest / editor->fps) <= KEY_REACH;
    return frame_time(editor, frames + (on_grid      ? nearest
                                        : frames > 0 ? floor(time * editor->fps)
                                                     : ceil(time * editor->fps)));
}

/* The common rate on whose frames most of the clip's keys lie. */
static double likely_fps(const Clip *clip)
{
    static const double rates[] = {24, 20, 25, 30, 60};
    size_t hits[COUNT_OF(rates)] = {0};
    size_t best = 0;
    for (size_t i = 0; clip && i < clip->bone_count * CHANNEL_COUNT; i++) {
        const Channel *channel = &clip->bones[i / CHANNEL_COUNT].channels[i % CHANNEL_COUNT];
        for (size_t k = 0; k < channel->count; k++)
            for (size_t r = 0; r < COUNT_OF(rates); r++)
                hits[r] +=
                    fabs(remainder(channel->keys[k].time, 1 / rates[r])) <= KEY_REACH ? 1 : 0;
    }
    for (size_t r = 1; r < COUNT_OF(rates); r++)
        best = hits[r] * 10 > hits[best] * 11 ? r : best;
    return rates[best];
}

const Row *cursor_row(const Editor *editor)
{
    return editor->cursor_row < editor->rows.count ? &editor->rows.items[editor->cursor_row] : NULL;
}

static void take_row(Editor *editor, size_t index)
{
    editor->cursor_row = index;
    const Row *row = cursor_row(editor);
    mem_replace_string(&editor->cursor.bone, row ? row->name : NULL);
    editor->cursor.channel = row && row->kind == ROW_CHANNEL ? row->channel : CHANNEL_COUNT;
}

/* The first channel with keys in time, else with a value, else the first bone that can be seen. */
static size_t opening_row(Editor *editor)
{
    const Rig *rig = document_rig(editor->session->document);
    size_t best = 0;
    int most = 0;
    for (size_t i = 0; i < editor->rows.count; i++) {
        const Row *row = &editor->rows.items[i];
        const Channel *channel =
            row->kind == ROW_CHANNEL && row->bone ? &row->bone->channels[row->channel] : NULL;
        const int worth = channel ? (channel->count > 1 ? 3 : 2)
                          : row->rig_bone != NOT_FOUND && rig->bones[row->rig_bone].cube_count ? 1
                                                                                               : 0;
        best = worth > most ? i : best;
        most = max_int(most, worth);
    }
    return best;
}

static void enter_clip(Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    mem_replace_string(&editor->shown_clip, editor->session->selection.clip);
    cursor_drop_selection(editor);
    strings_free(&editor->all_channels);
    editor->timeline = (Timeline){0};
    editor->cursor.time = 0;
    editor->cursor.channel = CHANNEL_COUNT;
    editor->top_row = 0;
    editor->playback.on = false;
    if (!editor->fps_chosen)
        editor->fps = likely_fps(clip);
    if (!document_rig(editor->session->document))
        document_forget_rig(editor->session->document);
    rows_build(editor);
    take_row(editor, opening_row(editor));
    if (clip && clip->dropped)
        editor_say(editor, "%s drops this clip: %s", clip->runtime.target->title, clip->dropped);
}

void cursor_settle(Editor *editor)
{
    const char *clip = editor->session->selection.clip;
    if (editor->fps == 0 || !clip != !editor->shown_clip ||
        (clip && !text_equal(clip, editor->shown_clip))) {
        enter_clip(editor);
        return;
    }
    rows_build(editor);
    size_t row = rows_find(editor, editor->cursor.bone, editor->cursor.channel);
    if (row == NOT_FOUND)
        row = rows_find(editor, editor->cursor.bone, CHANNEL_COUNT);
    if (row == NOT_FOUND)
        row = editor->cursor_row < editor->rows.count || editor->rows.count == 0
                  ? editor->cursor_row
                  : editor->rows.count - 1;
    take_row(editor, row);
}

void cursor_drop_selection(Editor *editor)
{
    editor->holding = HOLDING_CURSOR;
    mem_replace_string(&editor->anchor.bone, NULL);
}

bool cursor_is_alone(const Editor *editor)
{
    return editor->holding == HOLDING_CURSOR && !editor->anchor.bone;
}

static void leave_spot(Editor *editor)
{
    editor->holding = HOLDING_CURSOR;
    editor->sides_apart = editor->on_pre = false;
}

void cursor_go_to_row(Editor *editor, size_t row)
{
    leave_spot(editor);
    take_row(editor, row);
}

void cursor_go_to_bone(Editor *editor, const char *bone, ChannelKind channel)
{
    mem_replace_string(&editor->cursor.bone, bone);
    editor->cursor.channel = channel;
    rows_reveal(editor, editor->cursor.bone, channel);
    leave_spot(editor);
    cursor_settle(editor);
}

void cursor_go_to_time(Editor *editor, double time)
{
    leave_spot(editor);
    editor->cursor.time = fmin(fmax(time, 0), NUMBER_LIMIT);
}

/* A bone's row stands for all its channels, unless their own rows are selected with it. */
static void select_row(Editor *editor, size_t index, size_t last)
{
    const Row *row = &editor->rows.items[index];
    Selection *selection = &editor->session->selection;
    if (row->kind == ROW_CHANNEL)
        selection_add(selection, row->name, row->channel, true);
    else if (index == last || row[1].kind != ROW_CHANNEL)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            selection_add(selection, row->name, kind, false);
}

void cursor_to_selection(Editor *editor)
{
    if (editor->holding != HOLDING_CURSOR)
        return;
    const size_t anchor_row = rows_find(editor, editor->anchor.bone, editor->anchor.channel);
    const size_t other = anchor_row == NOT_FOUND ? editor->cursor_row : anchor_row;
    const double time = editor->cursor.time;
    const double other_time = editor->anchor.bone ? editor->anchor.time : time;
    selection_clear(&editor->session->selection,
                    (Times){other_time == time ? TIMES_ONE : TIMES_RANGE, fmin(time, other_time),
                            fmax(time, other_time)});
    const size_t last = other > editor->cursor_row ? other : editor->cursor_row;
    for (size_t i = other < editor->cursor_row ? other : editor->cursor_row;
         i <= last && i < editor->rows.count; i++)
        select_row(editor, i, last);
}

static bool selection_has_cursor(const Editor *editor)
{
    ARRAY_EACH (const SelectedChannel, channel, editor->session->selection.channels)
        if (editor->cursor.bone && text_equal_folded(channel->bone, editor->cursor.bone) &&
            (editor->cursor.channel == CHANNEL_COUNT ? !channel->named
                                                     : editor->cursor.channel == channel->kind))
            return true;
    return false;
}

void cursor_from_selection(Editor *editor, bool hold)
{
    const Selection *selection = &editor->session->selection;
    const Times times = selection->times;
    const bool apart = editor->sides_apart;
    const bool on_pre = editor->on_pre;
    if (selection->channels.count && !selection_has_cursor(editor))
        cursor_go_to_bone(editor, selection->channels.items[0].bone,
                          selection->channels.items[0].named ? selection->channels.items[0].kind
                                                             : CHANNEL_COUNT);
    const bool at_end = editor->anchor.bone && editor->anchor.time < editor->cursor.time;
    if (times.kind != TIMES_ALL && !editor->playback.on) {
        cursor_go_to_time(editor, at_end ? times.to : times.from);
        editor->anchor.time = at_end ? times.from : times.to;
    }
    editor->sides_apart = apart;
    editor->on_pre = on_pre;
    const bool just_cursor =
        times.kind == TIMES_ONE && selection->channels.count == 1 && cursor_row(editor) &&
        text_equal_folded(cursor_row(editor)->name, selection->channels.items[0].bone);
    if (hold)
        cursor_drop_selection(editor);
    editor->holding = hold && !just_cursor ? HOLDING_SELECTION : HOLDING_CURSOR;
}

ChannelKind cursor_channel_kind(const Editor *editor)
{
    static const ChannelKind by_weight[] = {CHANNEL_ROTATION, CHANNEL_POSITION, CHANNEL_SCALE};
    const Row *row = cursor_row(editor);
    if (row && row->kind == ROW_CHANNEL)
        return row->channel;
    for (size_t i = 0; row && row->bone && i < 2 * COUNT_OF(by_weight); i++) {
        const Channel *channel = &row->bone->channels[by_weight[i % CHANNEL_COUNT]];
        if (i < CHANNEL_COUNT ? channel_key_at(channel, editor->cursor.time) != NULL
                              : !channel_is_empty(channel))
            return channel->kind;
    }
    return CHANNEL_ROTATION;
}

const Channel *cursor_channel(const Editor *editor)
{
    const Row *row = cursor_row(editor);
    return row && row->bone ? &row->bone->channels[cursor_channel_kind(editor)] : NULL;
}

const Key *cursor_key(const Editor *editor)
{
    const Channel *channel = cursor_channel(editor);
    if (!channel)
        return NULL;
    return channel->constant ? channel->keys : channel_key_at(channel, editor->cursor.time);
}

bool cursor_sides_apart(const Editor *editor)
{
    const Key *key = cursor_key(editor);
    return key && (editor->sides_apart || key_is_jump(key));
}
