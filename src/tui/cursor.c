/* Where the cursor is: its row, its time, and the channel and key that are there.
 *
 * The rows are built again after every command, so the cursor remembers its row by name and looks
 * it up each time. cursor_selection.c keeps it in step with the session's selection. */
#include "cursor.h"

#include "messages.h"
#include "playback.h"
#include "timeline.h"

#include "keybone/anim/baked_easing.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/command/check_options.h"
#include "keybone/edit/operations.h"

#include <math.h>

enum { FRAME_DECIMALS = 4 };

double frame_time(const Editor *editor, double frame)
{
    return number_round(frame / editor->cursor->fps, FRAME_DECIMALS);
}

double frames_from(const Editor *editor, double time, double frames)
{
    const double fps = editor->cursor->fps;
    const double nearest = round(time * fps);
    const bool on_grid = fabs(time - nearest / fps) <= KEY_REACH;
    if (on_grid)
        return frame_time(editor, nearest + frames);
    if (frames > 0)
        return frame_time(editor, floor(time * fps) + frames);
    return frame_time(editor, ceil(time * fps) + frames);
}

static const double RATES[] = {24, 20, 25, 30, 60};

static size_t count_keys_on_grid(const Channel *channel, double fps)
{
    size_t count = 0;
    for (size_t i = 0; i < channel->count; i++)
        if (fabs(remainder(channel->keys[i].time, 1 / fps)) <= KEY_REACH)
            count++;
    return count;
}

/* Whether over three quarters of the keys lie on the frames of one rate. Keys that were fitted to a
 * motion, as by `plant`, fall on any millisecond, and those that hit a frame do so by chance. */
static bool is_keyed_on_frames(const Channel *channel)
{
    for (size_t i = 0; i < COUNT_OF(RATES); i++)
        if (count_keys_on_grid(channel, RATES[i]) * 4 > channel->count * 3)
            return true;
    return false;
}

typedef enum { ALL_KEYS, KEYS_PLACED_BY_HAND } KeysCounted;

static size_t count_clip_keys_on_grid(const Clip *clip, double fps, KeysCounted counted)
{
    size_t count = 0;
    for (size_t bone = 0; bone < clip->bone_count; bone++) {
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *channel = &clip->bones[bone].channels[kind];
            if (counted == KEYS_PLACED_BY_HAND)
                channel = channel_folded(clip, channel);
            if (counted == ALL_KEYS || is_keyed_on_frames(channel))
                count += count_keys_on_grid(channel, fps);
        }
    }
    return count;
}

/* The rate on whose frames most keys lie. A rate later in the list must fit over a tenth more keys
 * to win. */
static double best_fitting_rate(const Clip *clip, KeysCounted counted)
{
    double best_rate = RATES[0];
    size_t best_count = 0;
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        const size_t count = count_clip_keys_on_grid(clip, RATES[i], counted);
        if (count * 10 > best_count * 11) {
            best_rate = RATES[i];
            best_count = count;
        }
    }
    return best_rate;
}

/* Guesses the frame rate at which the clip was made. Baked and fitted keys say nothing of that, but
 * finding them takes time, so they are looked for only if an unusual rate wins. */
static double likely_fps(const Clip *clip)
{
    if (!clip || best_fitting_rate(clip, ALL_KEYS) == RATES[0])
        return RATES[0];
    return best_fitting_rate(clip, KEYS_PLACED_BY_HAND);
}

const Row *cursor_row(const Editor *editor)
{
    if (editor->cursor->row >= editor->rows->list.count)
        return NULL;
    return &editor->rows->list.items[editor->cursor->row];
}

static void set_row(Editor *editor, size_t index)
{
    Cursor *cursor = editor->cursor;
    cursor->row = index;
    const Row *row = cursor_row(editor);
    if (row) {
        mem_replace_string(&cursor->bone, row->name);
        cursor->channel = row_channel_kind(row);
    } else {
        mem_replace_string(&cursor->bone, NULL);
        cursor->channel = CHANNEL_COUNT;
    }
}

/* How good a row is for the cursor to start on, from worst to best. */
typedef enum { RANK_OTHER, RANK_VISIBLE_BONE, RANK_ONE_VALUE, RANK_ANIMATED } RowRank;

static RowRank rank_row(const Row *row, const Rig *rig)
{
    if (row->kind == ROW_CHANNEL && row->bone)
        return row->bone->channels[row->channel].count > 1 ? RANK_ANIMATED : RANK_ONE_VALUE;
    if (row->rig_bone != NOT_FOUND && rig->bones[row->rig_bone].cube_count > 0)
        return RANK_VISIBLE_BONE;
    return RANK_OTHER;
}

/* Gives the first row of the best rank. */
static size_t starting_row(Editor *editor)
{
    const Rig *rig = document_rig(editor->session->document);
    size_t best_row = 0;
    RowRank best_rank = RANK_OTHER;
    for (size_t i = 0; i < editor->rows->list.count; i++) {
        const RowRank rank = rank_row(&editor->rows->list.items[i], rig);
        if (rank > best_rank) {
            best_row = i;
            best_rank = rank;
        }
    }
    return best_row;
}

/* This reads every clip, which would hold up the first frame of a very large file. The findings
 * list has the fault in any case. */
static void warn_if_file_is_lost(Editor *editor, const Clip *clip)
{
    enum { MOST_BYTES = 1 << 20 };
    Session *session = editor->session;
    if (session->document->file.text.length > MOST_BYTES)
        return;
    Findings findings = {0};
    check_loss_from_elsewhere(session->document, clip, session_check_options(session), &findings);
    if (findings.list.count > 0)
        editor_say(editor, "%s", findings.list.items[0].message);
    findings_free(&findings);
}

void cursor_enter_clip(Editor *editor)
{
    Cursor *cursor = editor->cursor;
    Document *document = editor->session->document;
    const Clip *clip = session_clip(editor->session);

    cursor->shown_document = document;
    mem_replace_string(&cursor->shown_clip, editor->session->selection.clip);
    cursor_drop_selection(editor);
    cursor->time = 0;
    mem_replace_string(&cursor->bone, NULL);
    cursor->channel = CHANNEL_COUNT;
    if (!cursor->fps_chosen)
        cursor->fps = likely_fps(clip);

    editor->playback->on = false;
    editor->playback->range.kind = TIMES_ALL;
    *editor->timeline = (Timeline){0};

    document_show_clip(document, cursor->shown_clip);
    /* If no rig was found earlier, it is looked for again. */
    if (!document_rig(document))
        resolver_forget_rig(document->resolver);
    rows_enter_clip(editor);
    set_row(editor, starting_row(editor));
}

void cursor_warn_of_file(Editor *editor)
{
    const char *preview_note = editor->session->document->runtime.target->preview_note;
    if (preview_note)
        editor_say(editor, "%s", preview_note);
    Strings notes = {0};
    if (document_note_source_project(editor->session->document, &notes))
        editor_say(editor, "%s", notes.items[0]);
    strings_free(&notes);
    const Clip *clip = session_clip(editor->session);
    if (clip)
        warn_if_file_is_lost(editor, clip);
}

void cursor_warn_of_clip(Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    if (clip && clip_unshown_note(clip))
        editor_say(editor, "%s", clip_unshown_note(clip));
    if (clip && clip->dropped)
        editor_say(editor, "%s %s: %s", clip->runtime.target->title,
                   cost_outcome(clip->dropped_cost), clip->dropped);
}

static bool is_in_same_clip(const Cursor *cursor, const Session *session)
{
    const char *clip = session->selection.clip;
    if (cursor->shown_document != session->document)
        return false;
    if (!clip || !cursor->shown_clip)
        return clip == cursor->shown_clip;
    return text_equal(clip, cursor->shown_clip);
}

/* If the cursor's row is gone, its bone's row stands in, or else the row that took its place. */
static size_t find_row_again(const Editor *editor)
{
    const Cursor *cursor = editor->cursor;
    const size_t same_row = rows_find(editor, cursor->bone, cursor->channel);
    if (same_row != NOT_FOUND)
        return same_row;
    const size_t bone_row = rows_find(editor, cursor->bone, CHANNEL_COUNT);
    if (bone_row != NOT_FOUND)
        return bone_row;
    const size_t count = editor->rows->list.count;
    if (count > 0 && cursor->row >= count)
        return count - 1;
    return cursor->row;
}

void cursor_settle(Editor *editor)
{
    if (!is_in_same_clip(editor->cursor, editor->session)) {
        const bool is_other_file = editor->cursor->shown_document != editor->session->document;
        cursor_enter_clip(editor);
        if (is_other_file)
            cursor_warn_of_file(editor);
        cursor_warn_of_clip(editor);
        return;
    }
    rows_build(editor);
    set_row(editor, find_row_again(editor));
}

/* The choice of a side holds only for the key that the cursor is on. */
static void forget_side(Cursor *cursor)
{
    cursor->sides_apart = false;
    cursor->on_pre = false;
}

void cursor_go_to_row(Editor *editor, size_t row)
{
    editor->cursor->selection_mode = SELECTION_FROM_CURSOR;
    forget_side(editor->cursor);
    set_row(editor, row);
}

void cursor_go_to_bone(Editor *editor, const char *bone, ChannelKind channel)
{
    Cursor *cursor = editor->cursor;
    mem_replace_string(&cursor->bone, bone);
    cursor->channel = channel;
    cursor->selection_mode = SELECTION_FROM_CURSOR;
    forget_side(cursor);
    rows_reveal(editor, cursor->bone, channel);
    cursor_settle(editor);
}

/* An explicit selection stays when the playhead moves, so that the user can then stretch it or
 * paste relative to the playhead. Only a selection of a single time moves along. */
void cursor_go_to_time(Editor *editor, double time)
{
    Cursor *cursor = editor->cursor;
    Selection *selection = &editor->session->selection;
    forget_side(cursor);
    cursor->time = fmin(fmax(time, 0), NUMBER_LIMIT);
    if (cursor->selection_mode == SELECTION_EXPLICIT && selection->times.kind == TIMES_ONE) {
        selection->times = (Times){TIMES_ONE, cursor->time, cursor->time};
        cursor->synced.times = selection->times;
    }
}

/* A channel with a key at that time comes first, and then one with any keys. */
static ChannelKind main_channel(const Bone *bone, double time)
{
    static const ChannelKind preferred[] = {CHANNEL_ROTATION, CHANNEL_POSITION, CHANNEL_SCALE,
                                            CHANNEL_BEND};
    for (size_t i = 0; i < COUNT_OF(preferred); i++)
        if (channel_key_at(&bone->channels[preferred[i]], time))
            return preferred[i];
    for (size_t i = 0; i < COUNT_OF(preferred); i++)
        if (!channel_is_empty(&bone->channels[preferred[i]]))
            return preferred[i];
    return CHANNEL_ROTATION;
}

ChannelKind cursor_channel_kind(const Editor *editor)
{
    const Row *row = cursor_row(editor);
    if (row && row->kind == ROW_CHANNEL)
        return row->channel;
    if (row && row->bone)
        return main_channel(row->bone, editor->cursor->time);
    return CHANNEL_ROTATION;
}

const Channel *cursor_channel(const Editor *editor)
{
    const Row *row = cursor_row(editor);
    if (!row || !row->bone)
        return NULL;
    return &row->bone->channels[cursor_channel_kind(editor)];
}

const Key *cursor_key(const Editor *editor)
{
    const Channel *channel = cursor_channel(editor);
    if (!channel)
        return NULL;
    if (channel->constant)
        return channel->keys;
    const Key *key = channel_key_at(channel, editor->cursor->time);
    const BakedEasings easings = channel_baked_easings(session_clip(editor->session), channel);
    return key && !baked_easings_hide(easings, (size_t)(key - channel->keys)) ? key : NULL;
}

const BakedEasing *cursor_baked_easing(const Editor *editor)
{
    const Channel *channel = cursor_channel(editor);
    if (!channel)
        return NULL;
    const Key *key = channel_key_at(channel, editor->cursor->time);
    const size_t index = key ? (size_t)(key - channel->keys)
                             : keys_up_to(channel->keys, channel->count, editor->cursor->time);
    return baked_easing_before(channel_baked_easings(session_clip(editor->session), channel),
                               index);
}

bool cursor_sides_apart(const Editor *editor)
{
    const Key *key = cursor_key(editor);
    return key && (editor->cursor->sides_apart || key_is_jump(key));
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
