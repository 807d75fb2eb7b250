/* Commands that look at the cursor to choose an edit, which the common commands then make. */
#include "handlers.h"

#include "keybone/file.h"
#include "keybone/number.h"

#include <math.h>

static bool need_row(const Call *call)
{
    return session_need_clip(call->session, call->error) &&
           (cursor_row(call->host) ||
            REFUSE(call->error, "there is no bone yet; name one with: select BONE rotation 0"));
}

static bool need_key(const Call *call)
{
    const Editor *editor = call->host;
    if (!need_row(call))
        return false;
    Buffer insert = {0};
    const bool present =
        !cursor_is_alone(editor) || cursor_key(editor) ||
        REFUSE(call->error, "there is no key here; %s inserts one",
               bindings_add_key_name(editor, "key", &insert) ? insert.data : ":key");
    buffer_free(&insert);
    return present;
}

/* On a bone's row, a value belongs to the channel that the inspector shows. */
static void narrow_to_channel(Editor *editor)
{
    if (cursor_is_alone(editor) && editor->cursor.channel == CHANNEL_COUNT) {
        cursor_go_to_bone(editor, editor->cursor.bone, cursor_channel_kind(editor));
        cursor_to_selection(editor);
    }
}

bool do_edit(const Call *call)
{
    if (!need_row(call))
        return false;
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
        selection_add(&session->selection, clip->bones[i].name, kind, true);
    ARRAY_EACH (const SelectedChannel, channel, whole->channels)
        if (channel->kind == kind)
            selection_add(&session->selection, channel->bone, kind, true);
}

bool do_nudge(const Call *call)
{
    Editor *editor = call->host;
    double steps = 0;
    if (!call_number(call, 0, &steps) || !need_key(call))
        return false;
    narrow_to_channel(editor);
    Buffer command = {0};
    buffer_add(&command, "offset");
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        buffer_printf(&command, " %s",
                      number_text(axis == editor->axis
                                      ? steps * channel_unit(cursor_channel_kind(editor))
                                      : 0)
                          .text);
    if (cursor_is_alone(editor) && cursor_sides_apart(editor))
        buffer_add(&command, editor->on_pre ? " pre" : " post");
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
bool do_shift(const Call *call)
{
    Editor *editor = call->host;
    double frames = 0;
    if (!call_number(call, 0, &frames) || !need_key(call))
        return false;
    const Key *key = cursor_key(editor);
    const double from = key && !cursor_channel(editor)->constant ? key->time : editor->cursor.time;
    Buffer command = {0};
    buffer_printf(&command, "move %s",
                  number_text(frames_from(editor, from, round(frames)) - from).text);
    const bool done = editor_run_within(call, command.data);
    buffer_free(&command);
    return done;
}

/* Parting equal sides changes nothing in the file until one of them is edited. */
bool do_sides(const Call *call)
{
    Editor *editor = call->host;
    if (!need_key(call))
        return false;
    narrow_to_channel(editor);
    const Key *key = cursor_key(editor);
    if (!cursor_is_alone(editor) || key_is_jump(key) || key->from_rest) {
        editor->sides_apart = editor->on_pre = false;
        return editor_run_within(call, "split");
    }
    editor->sides_apart = !editor->sides_apart;
    editor->on_pre = false;
    return true;
}

/* A mode that cannot be had there is passed over. */
bool do_next_lerp(const Call *call)
{
    static const char *const commands[] = {"lerp linear", "lerp catmullrom", "lerp step"};
    if (!need_key(call))
        return false;
    const Key *key = cursor_key(call->host);
    const size_t next = !key ? 1 : key->holds ? 0 : key->smooth ? 2 : 1;
    if (editor_run_within(call, commands[next]))
        return true;
    if (next == 1)
        editor_say(call->host, "%s", call->error->message);
    return editor_run_within(call, commands[(next + 1) % COUNT_OF(commands)]);
}

bool do_next_loop(const Call *call)
{
    const Clip *clip = session_need_clip(call->session, call->error);
    if (!clip)
        return false;
    const bool holds_next = clip->loop == LOOP_ON && clip->runtime.target->loop_words;
    return editor_run_within(call, clip->loop == LOOP_OFF ? "loop on"
                                   : holds_next           ? "loop hold"
                                                          : "loop off");
}

bool do_easings(const Call *call)
{
    const Editor *editor = call->host;
    if (!need_key(call))
        return false;
    if (cursor_is_alone(editor) && cursor_key(editor) == cursor_channel(editor)->keys)
        return REFUSE(call->error, "an easing shapes the way to a key, and this one is the first");
    easing_picker_open(call->host);
    return true;
}

bool do_quit(const Call *call)
{
    static const Answer answers[] = {{'y', "save", "wq"}, {'n', "throw them away", "quit!"}};
    const Document *document = call->session->document;
    if (call->forced || !document_is_modified(document)) {
        call->session->state = call->forced ? SESSION_ABANDONED : SESSION_QUIT;
        return true;
    }
    Buffer question = {0};
    buffer_printf(&question, "Save the changes to %s?", path_name(document_name(document)));
    question_open(call->host, question.data, answers, COUNT_OF(answers));
    buffer_free(&question);
    return true;
}
