/* The cursor, and how it and the session's selection follow each other. */
#include "cursor.h"

#include "messages.h"
#include "playback.h"
#include "timeline.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

#include <math.h>

enum { FRAME_DECIMALS = 4 };

double frame_time(const Editor *editor, double frame)
{
    return number_round(frame / editor->cursor->fps, FRAME_DECIMALS);
}

double frames_from(const Editor *editor, double time, double frames)
{
    const double nearest = round(time * editor->cursor->fps);
    const bool on_grid = fabs(time - nearest / editor->cursor->fps) <= KEY_REACH;
    return frame_time(editor, frames + (on_grid      ? nearest
                                        : frames > 0 ? floor(time * editor->cursor->fps)
                                                     : ceil(time * editor->cursor->fps)));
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
    return editor->cursor->row < editor->rows->list.count
               ? &editor->rows->list.items[editor->cursor->row]
               : NULL;
}

static void take_row(Editor *editor, size_t index)
{
    editor->cursor->row = index;
    const Row *row = cursor_row(editor);
    mem_replace_string(&editor->cursor->bone, row ? row->name : NULL);
    editor->cursor->channel = row && row->kind == ROW_CHANNEL ? row->channel : CHANNEL_COUNT;
}

/* The first channel with keys in time, else with a value, else the first bone that can be seen. */
static size_t opening_row(Editor *editor)
{
    const Rig *rig = document_rig(editor->session->document);
    size_t best = 0;
    int most = 0;
    for (size_t i = 0; i < editor->rows->list.count; i++) {
        const Row *row = &editor->rows->list.items[i];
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
    editor->cursor->shown_document = editor->session->document;
    editor->playback->range.kind = TIMES_ALL;
    mem_replace_string(&editor->cursor->shown_clip, editor->session->selection.clip);
    cursor_drop_selection(editor);
    strings_free(&editor->rows->all_channels);
    *editor->timeline = (Timeline){0};
    editor->cursor->time = 0;
    editor->cursor->channel = CHANNEL_COUNT;
    editor->rows->top = 0;
    editor->playback->on = false;
    if (!editor->cursor->fps_chosen)
        editor->cursor->fps = likely_fps(clip);
    document_show_clip(editor->session->document, editor->cursor->shown_clip);
    if (!document_rig(editor->session->document))
        resolver_forget_rig(editor->session->document->resolver);
    rows_build(editor);
    take_row(editor, opening_row(editor));
    if (clip && clip->dropped)
        editor_say(editor, "%s drops this clip: %s", clip->runtime.target->title, clip->dropped);
}

void cursor_settle(Editor *editor)
{
    const char *clip = editor->session->selection.clip;
    if (editor->cursor->shown_document != editor->session->document ||
        !clip != !editor->cursor->shown_clip ||
        (clip && !text_equal(clip, editor->cursor->shown_clip))) {
        enter_clip(editor);
        return;
    }
    rows_build(editor);
    size_t row = rows_find(editor, editor->cursor->bone, editor->cursor->channel);
    if (row == NOT_FOUND)
        row = rows_find(editor, editor->cursor->bone, CHANNEL_COUNT);
    if (row == NOT_FOUND)
        row = editor->cursor->row < editor->rows->list.count || editor->rows->list.count == 0
                  ? editor->cursor->row
                  : editor->rows->list.count - 1;
    take_row(editor, row);
}

void cursor_drop_selection(Editor *editor)
{
    editor->cursor->selection_mode = SELECTION_FROM_CURSOR;
    mem_replace_string(&editor->cursor->anchor.bone, NULL);
    while (editor->cursor->marks.count)
        mem_free(editor->cursor->marks.items[--editor->cursor->marks.count].bone);
}

static size_t find_mark(const Editor *editor, size_t row)
{
    for (size_t i = 0; i < editor->cursor->marks.count; i++)
        if (rows_find(editor, editor->cursor->marks.items[i].bone,
                      editor->cursor->marks.items[i].channel) == row)
            return i;
    return NOT_FOUND;
}

void cursor_toggle_mark(Editor *editor)
{
    const size_t mark = find_mark(editor, editor->cursor->row);
    editor->cursor->selection_mode = SELECTION_FROM_CURSOR;
    if (mark != NOT_FOUND && editor->cursor->marks.items) {
        mem_free(editor->cursor->marks.items[mark].bone);
        editor->cursor->marks.items[mark] =
            editor->cursor->marks.items[--editor->cursor->marks.count];
    } else if (editor->cursor->bone) {
        ARRAY_PUSH(editor->cursor->marks,
                   (SheetPosition){mem_strdup(editor->cursor->bone), editor->cursor->channel, 0});
    }
}

bool cursor_is_alone(const Editor *editor)
{
    return editor->cursor->selection_mode == SELECTION_FROM_CURSOR &&
           !editor->cursor->anchor.bone && editor->cursor->marks.count == 0;
}

static void leave_spot(Editor *editor)
{
    editor->cursor->selection_mode = SELECTION_FROM_CURSOR;
    editor->cursor->sides_apart = editor->cursor->on_pre = false;
}

void cursor_go_to_row(Editor *editor, size_t row)
{
    leave_spot(editor);
    take_row(editor, row);
}

void cursor_go_to_bone(Editor *editor, const char *bone, ChannelKind channel)
{
    mem_replace_string(&editor->cursor->bone, bone);
    editor->cursor->channel = channel;
    rows_reveal(editor, editor->cursor->bone, channel);
    leave_spot(editor);
    cursor_settle(editor);
}

/* A selection outlasts the playhead's moves, which a stretch or a paste goes by. One that is of a
 * single time moves along. */
void cursor_go_to_time(Editor *editor, double time)
{
    Times *times = &editor->session->selection.times;
    editor->cursor->sides_apart = editor->cursor->on_pre = false;
    editor->cursor->time = fmin(fmax(time, 0), NUMBER_LIMIT);
    if (editor->cursor->selection_mode == SELECTION_EXPLICIT && times->kind == TIMES_ONE)
        editor->cursor->synced.times = *times =
            (Times){TIMES_ONE, editor->cursor->time, editor->cursor->time};
}

/* A bone's row stands for all its channels, unless their own rows are selected with it. */
static void select_row(Editor *editor, const Row *row, const bool *chosen)
{
    Selection *selection = &editor->session->selection;
    const Row *end = editor->rows->list.items + editor->rows->list.count;
    bool channel_chosen = false;
    for (size_t i = 1; row->kind == ROW_BONE && row + i < end && row[i].kind == ROW_CHANNEL; i++)
        channel_chosen = channel_chosen || chosen[i];
    if (row->kind == ROW_EFFECT)
        selection->effects |= 1U << row->effect;
    else if (row->kind == ROW_CHANNEL)
        selection_add(selection, row->name, row->channel, true);
    else
        for (ChannelKind kind = 0; !channel_chosen && kind < CHANNEL_COUNT; kind++)
            selection_add(selection, row->name, kind, false);
}

void cursor_to_selection(Editor *editor)
{
    editor->session->selection.playhead = editor->cursor->time;
    if (editor->cursor->selection_mode != SELECTION_FROM_CURSOR)
        return;
    const size_t anchor_row =
        rows_find(editor, editor->cursor->anchor.bone, editor->cursor->anchor.channel);
    const size_t other = anchor_row == NOT_FOUND ? editor->cursor->row : anchor_row;
    const double time = editor->cursor->time;
    const double other_time = editor->cursor->anchor.bone ? editor->cursor->anchor.time : time;
    selection_clear(&editor->session->selection,
                    (Times){other_time == time ? TIMES_ONE : TIMES_RANGE, fmin(time, other_time),
                            fmax(time, other_time)});
    bool *chosen = mem_alloc(editor->rows->list.count, sizeof *chosen);
    for (size_t i = 0; i < editor->rows->list.count; i++)
        chosen[i] = (i >= other && i <= editor->cursor->row) ||
                    (i <= other && i >= editor->cursor->row) || find_mark(editor, i) != NOT_FOUND;
    for (size_t i = 0; i < editor->rows->list.count; i++)
        if (chosen[i])
            select_row(editor, &editor->rows->list.items[i], &chosen[i]);
    mem_free(chosen);
}

static bool selection_has_cursor(const Editor *editor)
{
    ARRAY_EACH (const SelectedChannel, channel, editor->session->selection.channels)
        if (editor->cursor->bone && text_equal_folded(channel->bone, editor->cursor->bone) &&
            (editor->cursor->channel == CHANNEL_COUNT ? !channel->named
                                                      : editor->cursor->channel == channel->kind))
            return true;
    return false;
}

static bool same_rows(const Selection *a, const Selection *b)
{
    bool same = a->whole_clip == b->whole_clip && a->effects == b->effects &&
                a->channels.count == b->channels.count;
    for (size_t i = 0; same && i < a->channels.count; i++)
        same = a->channels.items[i].kind == b->channels.items[i].kind &&
               text_equal(a->channels.items[i].bone, b->channels.items[i].bone);
    return same;
}

static void follow_rows(Editor *editor, const Selection *selection)
{
    const SelectedChannel *first = selection->channels.count ? selection->channels.items : NULL;
    if (first && !selection_has_cursor(editor))
        cursor_go_to_bone(editor, first->bone, first->named ? first->kind : CHANNEL_COUNT);
    for (EffectKind kind = 0; !first && kind < EFFECT_COUNT; kind++)
        if (selection->effects == 1U << kind &&
            rows_find(editor, rows_effect_title(kind), CHANNEL_COUNT) != NOT_FOUND)
            cursor_go_to_row(editor, rows_find(editor, rows_effect_title(kind), CHANNEL_COUNT));
}

static void follow_pop(Editor *editor)
{
    const Key *key = cursor_key(editor);
    if (key)
        editor->cursor->axis = key_pop_axis(cursor_channel(editor), key);
}

void cursor_from_selection(Editor *editor, CommandTraits traits)
{
    const Selection *selection = &editor->session->selection;
    const Times times = selection->times;
    const bool selects = traits & SELECTS;
    const bool moved = selection->playhead != editor->cursor->synced.playhead;
    const bool retimed = times.from != editor->cursor->synced.times.from ||
                         times.to != editor->cursor->synced.times.to;
    if (selects)
        cursor_drop_selection(editor);
    if (selects || !same_rows(selection, &editor->cursor->synced)) {
        follow_rows(editor, selection);
        if (editor->cursor->selection_mode == SELECTION_EXPLICIT && !(traits & HOLDS_SELECTION))
            editor->cursor->selection_mode = SELECTION_FROM_CURSOR;
    }
    if (moved && !editor->playback->on) {
        editor->cursor->time = selection->playhead;
        editor->cursor->sides_apart =
            editor->cursor->sides_apart && retimed && !selects && !(traits & LEAVES_KEY);
    }
    if (retimed && editor->cursor->anchor.bone && times.kind == TIMES_RANGE)
        editor->cursor->anchor.time =
            editor->cursor->time - times.from < times.to - editor->cursor->time ? times.to
                                                                                : times.from;
    const bool one_row =
        !selection->whole_clip && selection->channels.count + (selection->effects ? 1 : 0) == 1;
    if (selects && !(one_row && times.kind == TIMES_ONE))
        editor->cursor->selection_mode = SELECTION_EXPLICIT;
    else if (traits & SELECTS_CLIP)
        editor->cursor->selection_mode = SELECTION_WHOLE_CLIP;
    else if (traits & SHOWS_POP)
        follow_pop(editor);
}

ChannelKind cursor_channel_kind(const Editor *editor)
{
    static const ChannelKind by_weight[] = {CHANNEL_ROTATION, CHANNEL_POSITION, CHANNEL_SCALE};
    const Row *row = cursor_row(editor);
    if (row && row->kind == ROW_CHANNEL)
        return row->channel;
    for (size_t i = 0; row && row->bone && i < 2 * COUNT_OF(by_weight); i++) {
        const Channel *channel = &row->bone->channels[by_weight[i % CHANNEL_COUNT]];
        if (i < CHANNEL_COUNT ? channel_key_at(channel, editor->cursor->time) != NULL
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
    return channel->constant ? channel->keys : channel_key_at(channel, editor->cursor->time);
}

bool cursor_sides_apart(const Editor *editor)
{
    const Key *key = cursor_key(editor);
    return key && (editor->cursor->sides_apart || key_is_jump(key));
}

bool cursor_selects_row(const Editor *editor, const Row *row)
{
    const Selection *selection = &editor->session->selection;
    if (cursor_is_alone(editor))
        return false;
    if (row->kind == ROW_EFFECT)
        return selection->whole_clip || selection->effects >> row->effect & 1;
    bool selected = selection->whole_clip;
    ARRAY_EACH (const SelectedChannel, channel, selection->channels)
        selected = selected ||
                   (text_equal_folded(channel->bone, row->name) &&
                    (row->kind == ROW_CHANNEL ? channel->kind == row->channel : !channel->named));
    return selected &&
           (row->kind == ROW_CHANNEL || row->folded || (!row->bone && !selection->whole_clip));
}

void cursor_free(Cursor *cursor)
{
    ARRAY_EACH (SheetPosition, mark, cursor->marks)
        mem_free(mark->bone);
    ARRAY_FREE(cursor->marks);
    selection_free(&cursor->synced);
    mem_free(cursor->shown_clip);
    mem_free(cursor->bone);
    mem_free(cursor->anchor.bone);
    mem_free(cursor->search);
    mem_free(cursor);
}
