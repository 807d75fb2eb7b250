/* Keeps the cursor and the session's selection in step.
 *
 * Commands know only the selection. So before each one the selection is made from the cursor, its
 * anchor and its marks, and a copy is kept in `synced`. Afterwards the cursor follows whatever
 * differs from that copy. */
#include "cursor.h"

#include "playback.h"

#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

#include <math.h>

void cursor_drop_selection(Editor *editor)
{
    Cursor *cursor = editor->cursor;
    cursor->selection_mode = SELECTION_FROM_CURSOR;
    mem_replace_string(&cursor->anchor.bone, NULL);
    ARRAY_EACH (SheetPosition, mark, cursor->marks)
        mem_free(mark->bone);
    cursor->marks.count = 0;
}

/* Gives NULL if the row is not marked. */
static SheetPosition *find_mark(const Editor *editor, size_t row)
{
    ARRAY_EACH (SheetPosition, mark, editor->cursor->marks)
        if (rows_find(editor, mark->bone, mark->channel) == row)
            return mark;
    return NULL;
}

void cursor_toggle_mark(Editor *editor)
{
    Cursor *cursor = editor->cursor;
    SheetPosition *mark = find_mark(editor, cursor->row);
    cursor->selection_mode = SELECTION_FROM_CURSOR;
    if (mark) {
        mem_free(mark->bone);
        *mark = cursor->marks.items[cursor->marks.count - 1];
        cursor->marks.count--;
    } else if (cursor->bone) {
        ARRAY_PUSH(cursor->marks, (SheetPosition){mem_strdup(cursor->bone), cursor->channel, 0});
    }
}

bool cursor_is_alone(const Editor *editor)
{
    const Cursor *cursor = editor->cursor;
    return cursor->selection_mode == SELECTION_FROM_CURSOR && !cursor->anchor.bone &&
           cursor->marks.count == 0;
}

/* The rows of a bone's channels come straight after its own. */
static bool has_chosen_channel(const Rows *rows, size_t bone_row, const bool *chosen)
{
    for (size_t i = bone_row + 1; i < rows->list.count; i++) {
        if (rows->list.items[i].kind != ROW_CHANNEL)
            return false;
        if (chosen[i])
            return true;
    }
    return false;
}

/* A bone's row stands for all its channels, unless some of their own rows are chosen with it. */
static void select_row(const Editor *editor, Selection *selection, size_t index, const bool *chosen)
{
    const Target *target = editor->session->document->runtime.target;
    const Rows *rows = editor->rows;
    const Row *row = &rows->list.items[index];
    if (row->kind == ROW_EFFECT) {
        selection->effects |= 1U << row->effect;
    } else if (row->kind == ROW_CHANNEL) {
        selection_add(selection, row->name, row->channel, true);
    } else if (!has_chosen_channel(rows, index, chosen)) {
        for (ChannelKind kind = 0; kind < channel_kinds_of(target); kind++)
            selection_add(selection, row->name, kind, false);
    }
}

/* The ends are included, and may be given in either order. */
static bool is_between(size_t index, size_t end, size_t other_end)
{
    return (end <= index && index <= other_end) || (other_end <= index && index <= end);
}

/* Selects the rows from the anchor to the cursor, and the marked ones. */
static void select_rows(Editor *editor)
{
    const Cursor *cursor = editor->cursor;
    const Rows *rows = editor->rows;
    size_t anchor_row = rows_find(editor, cursor->anchor.bone, cursor->anchor.channel);
    if (anchor_row == NOT_FOUND)
        anchor_row = cursor->row;
    bool *chosen = mem_alloc(rows->list.count, sizeof *chosen);
    for (size_t i = 0; i < rows->list.count; i++)
        chosen[i] = is_between(i, anchor_row, cursor->row) || find_mark(editor, i) != NULL;
    for (size_t i = 0; i < rows->list.count; i++)
        if (chosen[i])
            select_row(editor, &editor->session->selection, i, chosen);
    mem_free(chosen);
}

static Times times_from_anchor(const Cursor *cursor)
{
    const double anchor = cursor->anchor.time;
    if (!cursor->anchor.bone || anchor == cursor->time)
        return (Times){TIMES_ONE, cursor->time, cursor->time};
    return (Times){TIMES_RANGE, fmin(cursor->time, anchor), fmax(cursor->time, anchor)};
}

void cursor_to_selection(Editor *editor)
{
    Selection *selection = &editor->session->selection;
    selection->playhead = editor->cursor->time;
    if (editor->cursor->selection_mode != SELECTION_FROM_CURSOR)
        return;
    selection_clear(selection, times_from_anchor(editor->cursor));
    select_rows(editor);
}

/* A `kind` of CHANNEL_COUNT means the bone's own row. That is selected if the bone was selected as
 * a whole, without naming a channel. */
static bool selection_has_row(const Selection *selection, const char *bone, ChannelKind kind)
{
    ARRAY_EACH (const SelectedChannel, channel, selection->channels) {
        const bool matches = kind == CHANNEL_COUNT ? !channel->named : channel->kind == kind;
        if (matches && text_equal_folded(channel->bone, bone))
            return true;
    }
    return false;
}

static bool have_same_rows(const Selection *a, const Selection *b)
{
    if (a->whole_clip != b->whole_clip || a->effects != b->effects)
        return false;
    if (a->channels.count != b->channels.count)
        return false;
    for (size_t i = 0; i < a->channels.count; i++) {
        const SelectedChannel *of_a = &a->channels.items[i];
        const SelectedChannel *of_b = &b->channels.items[i];
        if (of_a->kind != of_b->kind || !text_equal(of_a->bone, of_b->bone))
            return false;
    }
    return true;
}

/* The cursor moves only if a single kind of effect is selected. */
static void follow_effects(Editor *editor, const Selection *selection)
{
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        if (selection->effects != 1U << kind)
            continue;
        const size_t row = rows_find(editor, rows_effect_title(kind), CHANNEL_COUNT);
        if (row != NOT_FOUND)
            cursor_go_to_row(editor, row);
    }
}

/* Goes to the first selected row, unless the cursor is on a selected one already. */
static void follow_rows(Editor *editor, const Selection *selection)
{
    const Cursor *cursor = editor->cursor;
    if (selection->channels.count == 0) {
        follow_effects(editor, selection);
        return;
    }
    if (cursor->bone && selection_has_row(selection, cursor->bone, cursor->channel))
        return;
    const SelectedChannel *first = &selection->channels.items[0];
    cursor_go_to_bone(editor, first->bone, first->named ? first->kind : CHANNEL_COUNT);
}

static void follow_pop(Editor *editor)
{
    const Key *key = cursor_key(editor);
    if (key)
        editor->cursor->axis = key_pop_axis(cursor_channel(editor), key);
}

static double farther_end(Times range, double time)
{
    return time - range.from < range.to - time ? range.to : range.from;
}

static bool is_one_row(const Selection *selection)
{
    if (selection->whole_clip)
        return false;
    if (selection->effects)
        return selection->channels.count == 0;
    return selection->channels.count == 1;
}

void cursor_from_selection(Editor *editor, CommandTraits traits)
{
    Cursor *cursor = editor->cursor;
    const Selection *selection = &editor->session->selection;
    const Selection *before = &cursor->synced;
    const Times times = selection->times;
    const bool selects = traits & SELECTS;
    const bool playhead_moved = selection->playhead != before->playhead;
    const bool times_changed = times.from != before->times.from || times.to != before->times.to;

    if (selects)
        cursor_drop_selection(editor);
    if (selects || !have_same_rows(selection, before)) {
        follow_rows(editor, selection);
        if (cursor->selection_mode == SELECTION_EXPLICIT && !(traits & HOLDS_SELECTION))
            cursor->selection_mode = SELECTION_FROM_CURSOR;
    }

    if (playhead_moved && !editor->playback->on) {
        cursor->time = selection->playhead;
        const bool key_moved_along = times_changed && !selects && !(traits & LEAVES_KEY);
        if (!key_moved_along)
            cursor->sides_apart = false;
    }
    if (times_changed && cursor->anchor.bone && times.kind == TIMES_RANGE)
        cursor->anchor.time = farther_end(times, cursor->time);

    /* The cursor alone can stand for one row at one time, but not for more. */
    const bool fits_cursor = is_one_row(selection) && times.kind == TIMES_ONE;
    if (selects && !fits_cursor)
        cursor->selection_mode = SELECTION_EXPLICIT;
    else if (traits & SELECTS_CLIP)
        cursor->selection_mode = SELECTION_WHOLE_CLIP;
    else if (traits & SHOWS_POP)
        follow_pop(editor);
}

bool cursor_selects_row(const Editor *editor, const Row *row)
{
    const Selection *selection = &editor->session->selection;
    if (cursor_is_alone(editor))
        return false;
    if (row->kind == ROW_EFFECT)
        return selection->whole_clip || (selection->effects & (1U << row->effect)) != 0;
    /* The selection is shown where the keys are, which for an unfolded bone is on its channels. */
    const bool shows_keys = row->kind == ROW_CHANNEL || row->folded;
    if (selection->whole_clip)
        return shows_keys;
    if (row->bone && !shows_keys)
        return false;
    return selection_has_row(selection, row->name, row_channel_kind(row));
}
