/* Commands that edit at the cursor. None of them changes the text itself. Each looks at what the
 * cursor is on, and then runs a command that scripts have too, or opens an overlay that will. */
#include "../bindings.h"
#include "../cursor.h"
#include "../messages.h"
#include "../overlays/command_prompt.h"
#include "../overlays/easing_picker.h"
#include "../overlays/question.h"
#include "../overlays/value_prompt.h"
#include "../rows.h"
#include "groups.h"

#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/edit/operations.h"
#include "keybone/format/format.h"

#include <math.h>

static bool is_on_effect_row(const Editor *editor)
{
    const Row *row = cursor_row(editor);
    return row && row->kind == ROW_EFFECT;
}

/* Fails unless a clip is open and has a row for the cursor to be on. */
static bool need_row(const Call *call)
{
    if (!session_need_clip(call->session, call->error))
        return false;
    if (!cursor_row(call->host))
        return REFUSE(call->error, "there is no bone yet; name one with: select BONE rotation 0");
    return true;
}

static bool refuse_missing_key(const Call *call)
{
    Buffer how = {0};
    if (!bindings_add_key_name(call->host, "insert", &how))
        buffer_add(&how, ":key");
    error_set(call->error, ERROR_REFUSED, "there is no key here; %s inserts one", how.data);
    buffer_free(&how);
    return false;
}

/* Fails unless the cursor is on a key. A wider selection passes, and is left for the edit itself to
 * judge. */
static bool need_key(const Call *call)
{
    const Editor *editor = call->host;
    if (!need_row(call))
        return false;
    if (!cursor_is_alone(editor))
        return true;
    if (is_on_effect_row(editor))
        return REFUSE(call->error, "that is for keys, not for effects");
    if (!cursor_key(editor))
        return refuse_missing_key(call);
    return true;
}

/* On a bone's row, a value belongs to the channel that the inspector shows. */
static void narrow_to_channel(Editor *editor)
{
    if (cursor_is_alone(editor) && editor->cursor->channel == CHANNEL_COUNT) {
        cursor_go_to_bone(editor, editor->cursor->bone, cursor_channel_kind(editor));
        cursor_to_selection(editor);
    }
}

/* Adds the arguments of `effect` that would make an entry as it is. */
static void add_effect_arguments(Buffer *command, const Clip *clip, EffectKind kind,
                                 const Effect *entry)
{
    Arena arena = {0};
    const EffectText effect = clip->format->effect_text(&arena, kind, entry);
    if (effect.text)
        command_quote(command, effect.text);
    if (effect.text && effect.locator) {
        buffer_add_char(command, ' ');
        command_quote(command, effect.locator);
    }
    arena_free(&arena);
}

/* Opens the prompt on an `effect` command for the cursor's row. It is filled in with the effect at
 * the playhead, if there is one. */
static void prompt_for_effect(Editor *editor)
{
    static const char *const kind_words[EFFECT_COUNT] = {"sound", "particle", "timeline"};
    const EffectKind kind = cursor_row(editor)->effect;
    const Clip *clip = session_clip(editor->session);
    const Effect *entry = clip_effect_at(clip, kind, editor->cursor->time);
    Buffer command = {0};
    buffer_printf(&command, "effect %s ", kind_words[kind]);
    if (entry)
        add_effect_arguments(&command, clip, kind, entry);
    command_prompt_open(editor, command.data);
    buffer_free(&command);
}

static bool do_insert(const Call *call)
{
    if (is_on_effect_row(call->host)) {
        prompt_for_effect(call->host);
        return true;
    }
    if (!need_row(call))
        return false;
    return editor_run_within(call, "key");
}

static bool do_edit(const Call *call)
{
    Editor *editor = call->host;
    if (!need_row(call))
        return false;
    if (is_on_effect_row(editor)) {
        prompt_for_effect(editor);
        return true;
    }
    narrow_to_channel(editor);
    value_prompt_open(editor);
    return true;
}

/* Makes the session's selection the part of `whole` that is in one kind of channel. */
static void select_one_kind(Session *session, const Selection *whole, ChannelKind kind)
{
    const Clip *clip = session_clip(session);
    selection_clear(&session->selection, whole->times);
    if (whole->whole_clip) {
        for (size_t i = 0; i < clip->bone_count; i++)
            if (!channel_is_empty(&clip->bones[i].channels[kind]))
                selection_add(&session->selection, clip->bones[i].name, kind, true);
    }
    ARRAY_EACH (const SelectedChannel, channel, whole->channels)
        if (channel->kind == kind)
            selection_add(&session->selection, channel->bone, kind, channel->named);
}

/* Runs a line on the selected channels of one kind, and then puts the whole selection back. */
static bool run_on_one_kind(const Call *call, ChannelKind kind, const char *line)
{
    Selection whole = {0};
    selection_copy(&whole, &call->session->selection);
    select_one_kind(call->session, &whole, kind);
    const bool done = editor_run_within(call, line);
    selection_copy(&call->session->selection, &whole);
    selection_free(&whole);
    return done;
}

/* Adds a command such as `offset 0 5 0 pre`, for the cursor's axis and side. */
static void add_offset_command(const Editor *editor, double amount, Buffer *command)
{
    double amounts[AXIS_COUNT] = {0};
    amounts[editor->cursor->axis] = amount;
    buffer_add(command, "offset");
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        buffer_printf(command, " %s", number_text(amounts[axis]).text);
    if (cursor_is_alone(editor) && cursor_sides_apart(editor))
        buffer_add(command, editor->cursor->on_pre ? " pre" : " post");
}

/* A step is in the units of the cursor's channel, so only channels of that kind are nudged. */
static bool do_nudge(const Call *call)
{
    Editor *editor = call->host;
    double steps = 0;
    if (!call_number(call, 0, &steps))
        return false;
    const bool one_time = call->session->selection.times.kind == TIMES_ONE;
    const bool may_insert = editor->auto_key && one_time && !is_on_effect_row(editor);
    if (!need_row(call))
        return false;
    if (!may_insert && !need_key(call))
        return false;
    narrow_to_channel(editor);

    const ChannelKind kind = cursor_channel_kind(editor);
    const bool on_one_key = cursor_key(editor) && cursor_is_alone(editor);
    Buffer command = {0};
    if (may_insert && !on_one_key)
        buffer_add(&command, "key _ _ _; ");
    add_offset_command(editor, steps * channel_unit(kind), &command);
    const bool done = run_on_one_kind(call, kind, command.data);
    buffer_free(&command);
    return done;
}

static bool do_tween_axis(const Call *call)
{
    static const char *const lines[AXIS_COUNT] = {"tween x", "tween y", "tween z"};
    Editor *editor = call->host;
    if (!need_row(call))
        return false;
    narrow_to_channel(editor);
    return editor_run_within(call, lines[editor->cursor->axis]);
}

/* The key under the cursor lands on the grid, and any others keep their distance from it. */
static bool do_move_frames(const Call *call)
{
    Editor *editor = call->host;
    double frames = 0;
    if (!call_number(call, 0, &frames))
        return false;
    if (!is_on_effect_row(editor) && !need_key(call))
        return false;
    const Key *key = cursor_key(editor);
    const bool key_has_time = key && !cursor_channel(editor)->constant;
    const double from = key_has_time ? key->time : editor->cursor->time;
    const double to = frames_from(editor, from, round(frames));
    Buffer command = {0};
    buffer_printf(&command, "move %s", number_text(to - from).text);
    const bool done = editor_run_within(call, command.data);
    buffer_free(&command);
    return done;
}

/* For one key whose sides are equal, this only changes how the cursor edits them: the file stays as
 * it is until one side gets a new value. Every other case is an edit, which `split` makes. */
static bool do_sides(const Call *call)
{
    Editor *editor = call->host;
    Cursor *cursor = editor->cursor;
    if (!need_key(call))
        return false;
    narrow_to_channel(editor);
    const Key *key = cursor_key(editor);
    const bool sides_are_equal = cursor_is_alone(editor) && !key_is_jump(key) && !key->from_rest;
    cursor->on_pre = false;
    if (!sides_are_equal) {
        cursor->sides_apart = false;
        return editor_run_within(call, "split");
    }
    cursor->sides_apart = !cursor->sides_apart;
    editor_say(editor, "Nothing changed yet: pre and post are edited %s",
               cursor->sides_apart ? "apart" : "together");
    return true;
}

/* Runs a line, or the fallback if that fails. */
static bool run_either(const Call *call, const char *line, const char *fallback)
{
    if (editor_run_within(call, line))
        return true;
    return editor_run_within(call, fallback);
}

/* The modes go round from linear to catmullrom to step. One that the key cannot have is passed
 * over, and for catmullrom the user is told why. */
static bool do_next_lerp(const Call *call)
{
    if (!need_key(call))
        return false;
    const Key *key = cursor_key(call->host);
    if (key && key->holds)
        return run_either(call, "lerp linear", "lerp catmullrom");
    if (key && key->curve.kind != CURVE_LINEAR)
        return run_either(call, "lerp step", "lerp linear");
    if (editor_run_within(call, "lerp catmullrom"))
        return true;
    editor_say(call->host, "%s", call->error->message);
    return editor_run_within(call, "lerp step");
}

static bool do_easings(const Call *call)
{
    Editor *editor = call->host;
    if (!need_key(call))
        return false;
    if (cursor_is_alone(editor) && cursor_key(editor) == &cursor_channel(editor)->keys[0])
        return REFUSE(call->error, "an easing shapes the way to a key, and this one is the first");
    easing_picker_open(editor);
    return true;
}

static void add_modified_names(const Documents *documents, Buffer *names)
{
    for (size_t i = 0; i < documents->count; i++)
        if (document_is_modified(documents->items[i]))
            buffer_add_listed(names, ", ", path_name(document_name(documents->items[i])));
}

static void ask_whether_to_save(Editor *editor, const char *names)
{
    static const Answer answers[] = {{'y', "save", "wq"}, {'n', "throw them away", "quit!"}};
    Buffer question = {0};
    buffer_printf(&question, "Save the changes to %s?", names);
    question_open(editor, question.data, answers, COUNT_OF(answers));
    buffer_free(&question);
}

/* This hides the `quit` of scripts, which has nobody to ask. */
static bool do_quit(const Call *call)
{
    if (call->forced) {
        call->session->state = SESSION_ABANDONED;
        return true;
    }
    Buffer names = {0};
    add_modified_names(&call->session->workspace.documents, &names);
    if (names.length > 0)
        ask_whether_to_save(call->host, names.data);
    else
        call->session->state = SESSION_QUIT;
    buffer_free(&names);
    return true;
}

static const Command ROWS[] = {
    {"insert", "", "Insert a keyframe with the current value, or an effect on an effect's row",
     do_insert, NULL, 0},
    {"edit", "", "Type a value or Molang; a key is inserted if there is none", do_edit, NULL, 0},
    {"nudge", "STEPS", "Nudge the value; a step is a degree, 0.1 pixel or 0.01 of scale", do_nudge,
     NULL, 0},
    {"tween-axis", "", "Make the key an in-between of its neighbours, on the cursor's axis alone",
     do_tween_axis, NULL, 0},
    {"move-frames", "FRAMES", "Move the keys by frames; earlier if negative", do_move_frames, NULL,
     0},
    {"sides", "", "Split the key into a value before (pre) and after (post), or join them",
     do_sides, NULL, 0},
};

const CommandGroup EDIT_COMMANDS = {"Keyframes", ROWS, COUNT_OF(ROWS)};

static const Command EASING_ROWS[] = {
    {"next-lerp", "", "Change the interpolation (lerp mode): linear, catmullrom, step",
     do_next_lerp, NULL, 0},
    {"easings", "", "Pick an easing for the motion that arrives at the key", do_easings, NULL, 0},
};

const CommandGroup EASING_COMMANDS = {"Interpolation and easing", EASING_ROWS,
                                      COUNT_OF(EASING_ROWS)};

static const Command QUIT_ROWS[] = {
    {"quit", "", "Quit, asking first if there are unsaved changes", do_quit, "q",
     TAKES_FORCE | WORKS_ON_STAGE | WORKS_IN_TINY_WINDOW},
};

const CommandGroup QUIT_COMMANDS = {"Files and exporting", QUIT_ROWS, COUNT_OF(QUIT_ROWS)};
