/* Commands that look at the cursor to choose an edit, which the common commands then make. */
#include "../bindings.h"
#include "../cursor.h"
#include "../messages.h"
#include "../overlays/easing_picker.h"
#include "../overlays/prompt.h"
#include "../overlays/question.h"
#include "../rows.h"
#include "groups.h"

#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/edit/operations.h"

#include <math.h>

static bool need_row(const Call *call)
{
    return session_need_clip(call->session, call->error) &&
           (cursor_row(call->host) ||
            REFUSE(call->error, "there is no bone yet; name one with: select BONE rotation 0"));
}

static const Row *effect_row(const Editor *editor)
{
    return cursor_row(editor) && cursor_row(editor)->kind == ROW_EFFECT ? cursor_row(editor) : NULL;
}

/* Opens the prompt on the command that would make the effect as it is. */
static bool edit_effect(Editor *editor, EffectKind kind)
{
    static const char *const words[EFFECT_COUNT] = {"sound", "particle", "timeline"};
    const Clip *clip = session_clip(editor->session);
    const Effect *entry = clip_effect_at(clip, kind, editor->cursor->time);
    Arena arena = {0};
    Buffer command = {0};
    EffectText effect = {0};
    if (entry)
        effect = clip->format->effect_text(&arena, kind, entry);
    const char *texts[] = {effect.text, effect.locator};
    buffer_printf(&command, "effect %s ", words[kind]);
    for (size_t i = 0; i < COUNT_OF(texts) && texts[i]; i++) {
        buffer_add(&command, i ? " " : "");
        command_quote(&command, texts[i]);
    }
    prompt_open_command(editor, command.data);
    buffer_free(&command);
    arena_free(&arena);
    return true;
}

static bool do_insert(const Call *call)
{
    const Row *row = effect_row(call->host);
    return row ? edit_effect(call->host, row->effect)
               : need_row(call) && editor_run_within(call, "key");
}

static bool need_key(const Call *call)
{
    const Editor *editor = call->host;
    if (!need_row(call))
        return false;
    if (cursor_is_alone(editor) && effect_row(editor))
        return REFUSE(call->error, "that is for keys, not for effects");
    Buffer insert = {0};
    const bool present =
        !cursor_is_alone(editor) || cursor_key(editor) ||
        REFUSE(call->error, "there is no key here; %s inserts one",
               bindings_add_key_name(editor, "insert", &insert) ? insert.data : ":key");
    buffer_free(&insert);
    return present;
}

/* On a bone's row, a value belongs to the channel that the inspector shows. */
static void narrow_to_channel(Editor *editor)
{
    if (cursor_is_alone(editor) && editor->cursor->channel == CHANNEL_COUNT) {
        cursor_go_to_bone(editor, editor->cursor->bone, cursor_channel_kind(editor));
        cursor_to_selection(editor);
    }
}

static bool do_edit(const Call *call)
{
    if (!need_row(call))
        return false;
    if (effect_row(call->host))
        return do_insert(call);
    narrow_to_channel(call->host);
    prompt_open_value(call->host);
    return true;
}

/* A step is in the units of the cursor's channel, so it is for that kind of channel only. */
static void keep_one_kind(Session *session, const Selection *whole, ChannelKind kind)
{
    const Clip *clip = session_clip(session);
    selection_clear(&session->selection, whole->times);
    for (size_t i = 0; whole->whole_clip && i < clip->bone_count; i++)
        if (!channel_is_empty(&clip->bones[i].channels[kind]))
            selection_add(&session->selection, clip->bones[i].name, kind, true);
    ARRAY_EACH (const SelectedChannel, channel, whole->channels)
        if (channel->kind == kind)
            selection_add(&session->selection, channel->bone, kind, channel->named);
}

static bool do_nudge(const Call *call)
{
    Editor *editor = call->host;
    double steps = 0;
    const bool auto_key =
        editor->auto_key && call->session->selection.times.kind == TIMES_ONE && !effect_row(editor);
    if (!call_number(call, 0, &steps) || !(auto_key ? need_row(call) : need_key(call)))
        return false;
    narrow_to_channel(editor);
    Buffer command = {0};
    buffer_add(&command, auto_key && (!cursor_key(editor) || !cursor_is_alone(editor))
                             ? "key _ _ _; offset"
                             : "offset");
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        buffer_printf(&command, " %s",
                      number_text(axis == editor->cursor->axis
                                      ? steps * channel_unit(cursor_channel_kind(editor))
                                      : 0)
                          .text);
    if (cursor_is_alone(editor) && cursor_sides_apart(editor))
        buffer_add(&command, editor->cursor->on_pre ? " pre" : " post");
    Selection whole = {0};
    selection_copy(&whole, &call->session->selection);
    keep_one_kind(call->session, &whole, cursor_channel_kind(editor));
    const bool done = editor_run_within(call, command.data);
    selection_copy(&call->session->selection, &whole);
    selection_free(&whole);
    buffer_free(&command);
    return done;
}

/* The key under the cursor lands on the grid, and any others keep their distance from it. */
static bool do_move_frames(const Call *call)
{
    Editor *editor = call->host;
    double frames = 0;
    if (!call_number(call, 0, &frames) || !(effect_row(editor) || need_key(call)))
        return false;
    const Key *key = cursor_key(editor);
    const double from = key && !cursor_channel(editor)->constant ? key->time : editor->cursor->time;
    Buffer command = {0};
    buffer_printf(&command, "move %s",
                  number_text(frames_from(editor, from, round(frames)) - from).text);
    const bool done = editor_run_within(call, command.data);
    buffer_free(&command);
    return done;
}

/* Parting equal sides changes nothing in the file until one of them is edited. */
static bool do_sides(const Call *call)
{
    Editor *editor = call->host;
    if (!need_key(call))
        return false;
    narrow_to_channel(editor);
    const Key *key = cursor_key(editor);
    if (!cursor_is_alone(editor) || key_is_jump(key) || key->from_rest) {
        editor->cursor->sides_apart = editor->cursor->on_pre = false;
        return editor_run_within(call, "split");
    }
    editor->cursor->sides_apart = !editor->cursor->sides_apart;
    editor->cursor->on_pre = false;
    editor_say(editor, "Nothing changed yet: pre and post are edited %s",
               editor->cursor->sides_apart ? "apart" : "together");
    return true;
}

/* A mode that cannot be had there is passed over. */
static bool do_next_lerp(const Call *call)
{
    static const char *const commands[] = {"lerp linear", "lerp catmullrom", "lerp step"};
    if (!need_key(call))
        return false;
    const Key *key = cursor_key(call->host);
    const size_t next = !key ? 1 : key->holds ? 0 : key_is_smooth(key) ? 2 : 1;
    if (editor_run_within(call, commands[next]))
        return true;
    if (next == 1)
        editor_say(call->host, "%s", call->error->message);
    return editor_run_within(call, commands[(next + 1) % COUNT_OF(commands)]);
}

static bool do_next_loop(const Call *call)
{
    const Clip *clip = session_need_clip(call->session, call->error);
    if (!clip)
        return false;
    const bool holds_next = clip->loop == LOOP_ON && clip->runtime.target->loop_words;
    return editor_run_within(call, clip->loop == LOOP_OFF ? "loop on"
                                   : holds_next           ? "loop hold"
                                                          : "loop off");
}

static bool do_easings(const Call *call)
{
    const Editor *editor = call->host;
    if (!need_key(call))
        return false;
    if (cursor_is_alone(editor) && cursor_key(editor) == cursor_channel(editor)->keys)
        return REFUSE(call->error, "an easing shapes the way to a key, and this one is the first");
    easing_picker_open(call->host);
    return true;
}

static bool do_quit(const Call *call)
{
    static const Answer answers[] = {{'y', "save", "wq"}, {'n', "throw them away", "quit!"}};
    const Workspace *workspace = &call->session->workspace;
    Buffer names = {0};
    for (size_t i = 0; !call->forced && i < workspace->documents.count; i++)
        if (document_is_modified(workspace->documents.items[i]))
            buffer_add_listed(&names, ", ",
                              path_name(document_name(workspace->documents.items[i])));
    if (names.length) {
        Buffer question = {0};
        buffer_printf(&question, "Save the changes to %s?", names.data);
        question_open(call->host, question.data, answers, COUNT_OF(answers));
        buffer_free(&question);
    } else {
        call->session->state = call->forced ? SESSION_ABANDONED : SESSION_QUIT;
    }
    buffer_free(&names);
    return true;
}

static const Command ROWS[] = {
    {"insert", "", "Insert a keyframe that keeps the value there, or an effect", do_insert, NULL,
     0},
    {"edit", "", "Type the value; where there is no key, that makes one", do_edit, NULL, 0},
    {"nudge", "STEPS", "Add degrees, tenths of a pixel or hundredths of scale", do_nudge, NULL, 0},
    {"move-frames", "FRAMES", "Move the keys along the frame grid", do_move_frames, NULL, 0},
    {"sides", "", "Split the key into pre and post, or join them", do_sides, NULL, 0},
    {"next-lerp", "", "Change the interpolation (lerp mode): linear, catmullrom, step",
     do_next_lerp, NULL, 0},
    {"next-loop", "", "Change the loop mode: once, loop, hold", do_next_loop, NULL, 0},
    {"easings", "", "Pick an easing for the way to the key", do_easings, NULL, 0},
    {"quit", "", "Leave, asking first if there are changes", do_quit, "q",
     TAKES_FORCE | WORKS_ON_STAGE | WORKS_UNSEEN},
};

const CommandGroup EDIT_COMMANDS = {"Editing at the cursor", ROWS, COUNT_OF(ROWS)};
