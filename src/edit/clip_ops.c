/* Whole clips: making, naming and removing them, and their properties. */
#include "keybone/edit/operations.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

/* Begins an edit to the document's list of clips, and gives that list. */
static const JsonNode *begin_outline_edit(Session *session, JsonEdit *edit)
{
    const Document *document = session->document;
    *edit = json_edit_begin(document->file.text.data, "", document->style);
    return json_get(document_outline(document, &edit->arena), "animations");
}

static bool is_free_name(Session *session, const char *name, Error *error)
{
    if (!*name)
        return BAD_INPUT(error, "a clip needs a name");
    if (document_find_clip(session->document, name) != NOT_FOUND)
        return REFUSE(error, "there is already a clip '%s'", name);
    if (session->document->runtime.target->prefixed_names && !clip_name_is_legal(name))
        strings_printf(&session->notes,
                       "%s does not allow the name '%s'; it takes those like animation.mob.walk",
                       session->document->runtime.target->title, name);
    return true;
}

static bool open_clip(Session *session, const char *name)
{
    selection_set_clip(&session->selection, name);
    return true;
}

bool clip_op_open(Session *session, const char *name, Error *error)
{
    const size_t index = document_choose_clip(session->document, name, error);
    if (index != NOT_FOUND)
        return open_clip(session, session->document->clips.items[index].name);
    error->kind = ERROR_REFUSED;
    return false;
}

bool clip_op_put(Session *session, const ClipText *clips, size_t count, Error *error)
{
    JsonEdit edit;
    const JsonNode *list = begin_outline_edit(session, &edit);
    for (const ClipText *clip = clips; clip < clips + count; clip++) {
        const JsonNew *value = json_new_text(&edit.arena, clip->text);
        if (json_get(list, clip->name))
            json_edit_replace(&edit, json_get(list, clip->name), value);
        else
            json_edit_insert(&edit, list, json_get(list, clip->after), clip->name, value);
    }
    return session_apply(session, &edit, error);
}

bool clip_op_put_value(Session *session, const char *name, const JsonNew *value, Error *error)
{
    if (document_find_clip(session->document, name) == NOT_FOUND &&
        !is_free_name(session, name, error))
        return false;
    JsonEdit edit;
    const JsonNode *clips = begin_outline_edit(session, &edit);
    json_edit_put(&edit, clips, name, value);
    return session_apply(session, &edit, error);
}

/* It has no length, so it is as long as its keys until it is given one. */
bool clip_op_new(Session *session, const char *name, Error *error)
{
    if (!is_free_name(session, name, error))
        return false;
    JsonEdit edit;
    const JsonNode *clips = begin_outline_edit(session, &edit);
    json_edit_insert(&edit, clips, json_last(clips), name,
                     json_new_container(&edit.arena, JSON_NEW_OBJECT));
    return session_apply(session, &edit, error) && open_clip(session, name);
}

bool clip_op_duplicate(Session *session, const char *name, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    return clip && is_free_name(session, name, error) &&
           clip_op_put(session, &(ClipText){name, clip->text, clip->name}, 1, error) &&
           open_clip(session, name);
}

/* Earlier clips of the same name go along, or they would start to play. */
bool clip_op_rename(Session *session, const char *name, Error *error)
{
    const Clip *clip = session_clip(session);
    if (!clip)
        return session_need_clip(session, error) != NULL;
    if (text_equal(clip->name, name))
        return true;
    if (!is_free_name(session, name, error))
        return false;
    JsonEdit edit;
    const JsonNode *clips = begin_outline_edit(session, &edit);
    JSON_EACH (member, clips)
        if (text_equal(member->name, clip->name))
            json_edit_rename(&edit, member, name);
    mem_replace_string(&session->selection.clip, name);
    return session_apply(session, &edit, error);
}

bool clip_op_delete(Session *session, Error *error)
{
    const Clip *clip = session_clip(session);
    if (!clip)
        return session_need_clip(session, error) != NULL;
    const Document *document = session->document;
    const size_t index = document_find_clip(document, clip->name);
    JsonEdit edit;
    const JsonNode *clips = begin_outline_edit(session, &edit);
    json_edit_remove_named(&edit, clips, clip->name);
    if (!session_apply(session, &edit, error))
        return false;
    const size_t count = document->clips.count;
    if (!session->in_script)
        strings_printf(&session->notes, "deleted '%s'; undo brings it back", clip->name);
    return open_clip(session,
                     count ? document->clips.items[index < count ? index : count - 1].name : NULL);
}

bool clip_op_rename_bone(Session *session, const char *old_name, const char *new_name, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    const Bone *bone = clip_find_bone(clip, old_name);
    const Bone *other = clip_find_bone(clip, new_name);
    if (!*new_name)
        return BAD_INPUT(error, "a bone needs a name");
    if (!bone) {
        Suggestion suggestion = {.wanted = old_name};
        for (size_t i = 0; i < clip->bone_count; i++)
            suggestion_offer(&suggestion, clip->bones[i].name);
        return REFUSE(error, "'%s' has no bone '%s'%s", clip->name, old_name,
                      suggestion_text(&suggestion).text);
    }
    if (other && other != bone)
        return REFUSE(error, "'%s' already has a bone '%s'", clip->name, other->name);
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    JSON_EACH (member, bone->node->parent)
        if ((clip->runtime.target->merges_bone_case ? text_equal_folded : text_equal)(member->name,
                                                                                      bone->name))
            json_edit_rename(&edit, member, new_name);
    ARRAY_EACH (SelectedChannel, selected, session->selection.channels)
        if (text_equal_folded(selected->bone, bone->name))
            mem_replace_string(&selected->bone, new_name);
    return session_apply_to_clip(session, clip, &edit, error);
}

/* A new property goes at the top of the clip, `loop` first, where people look for it. */
static bool set_property(Session *session, const Clip *clip, const char *name, const char *text,
                         Error *error)
{
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    const JsonNode *member = json_get(clip->node, name);
    if (!text)
        json_edit_remove_named(&edit, clip->node, name);
    else if (member)
        json_edit_replace(&edit, member, json_new_text(&edit.arena, text));
    else
        json_edit_insert(&edit, clip->node, json_get(clip->node, "loop"), name,
                         json_new_text(&edit.arena, text));
    return session_apply_to_clip(session, clip, &edit, error);
}

bool clip_op_length(Session *session, const double *seconds, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    if (seconds && *seconds < clip->last_key_time)
        strings_printf(&session->notes, "the last key, at %s s, is now past the end",
                       number_text(clip->last_key_time).text);
    if (seconds && clip->length_written && *seconds == clip->length)
        return true;
    return set_property(session, clip, "animation_length",
                        seconds ? number_text(*seconds).text : NULL, error);
}

bool clip_op_loop(Session *session, LoopMode loop, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    if (loop == LOOP_HOLD && !clip->runtime.target->loop_words)
        strings_printf(&session->notes,
                       "%s has no hold: it plays the clip once and ends on its last pose",
                       clip->runtime.target->title);
    if (loop == LOOP_OFF && json_is(json_get(clip->node, "loop"), JSON_FALSE))
        return true;
    return set_property(session, clip, "loop",
                        loop == LOOP_ON     ? "true"
                        : loop == LOOP_HOLD ? "\"hold_on_last_frame\""
                                            : NULL,
                        error);
}

/* "glad", or "glad 0.5" for a look with a mix. */
static void write_face(const char *value, Buffer *text)
{
    const char *space = strrchr(value, ' ');
    double mix = 0;
    const bool mixed = space && number_parse(space, &mix);
    char *look = mem_strndup(value, mixed ? (size_t)(space - value) : strlen(value));
    buffer_add(text, mixed ? "{ \"look\": " : "");
    json_quote(text, look);
    if (mixed)
        buffer_printf(text, ", \"mix\": %s }", number_text(mix).text);
    mem_free(look);
}

static bool write_property(const Clip *clip, const char *name, const char *value, Buffer *text,
                           Error *error)
{
    double number = 0;
    if (text_equal(name, "face")) {
        write_face(value, text);
    } else if (text_starts_with(name, "override")) {
        const bool on = text_equal(value, "true") || text_equal(value, "on");
        buffer_add(text, on ? "true" : "false");
        return on || text_equal(value, "false") || text_equal(value, "off") ||
               BAD_INPUT(error, "%s is true or false, not '%s'", name, value);
    } else if (number_parse(value, &number) && fabs(number) <= NUMBER_LIMIT) {
        buffer_add(text, number_text(number).text);
        return number >= 0 || !text_ends_with(name, "_delay") ||
               BAD_INPUT(error, "a delay cannot be below 0");
    } else {
        Arena arena = {0};
        const Molang *molang = molang_compile(&arena, value, runtime_dialect(clip->runtime));
        const bool valid =
            molang->root ||
            BAD_INPUT(error, "'%s' is neither a number nor Molang: %s (at character %zu)", value,
                      molang->fault_text, molang->fault_offset + 1);
        json_quote(text, value);
        arena_free(&arena);
        return valid;
    }
    return true;
}

bool clip_op_property(Session *session, const char *name, const char *value, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    Buffer text = {0};
    const bool removing = !value || !*value;
    const bool done = (removing || write_property(clip, name, value, &text, error)) &&
                      set_property(session, clip, name, text.data, error);
    if (!removing && !text_is_one_of(name, clip->runtime.target->clip_members))
        strings_printf(&session->notes, "%s has no effect in %s", name,
                       clip->runtime.target->title);
    buffer_free(&text);
    return done;
}
