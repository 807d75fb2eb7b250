/* Whole clips: making, naming and removing them, and setting their properties. Each operation
 * checks what the user has typed, and has the file's format write it. */
#include "keybone/edit/operations.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/clip_window.h"

#include <math.h>
#include <string.h>

/* An edit to the document's list of clips. */
typedef struct {
    const Format *format;
    JsonEdit json;
    const JsonNode *outline;
    size_t shift; /* from the edit's text, which may be a window, to the document's */
} ListEdit;

/* `near` is the one clip that is changed or that a new one follows, or else NOT_FOUND. */
static ListEdit begin_list_edit(const Document *document, size_t near)
{
    ListEdit edit = {.format = document->clips.format,
                     .json = json_edit_begin(document->file.text.data, "", document->style)};
    Arena *arena = &edit.json.arena;
    if (document->outline || near == NOT_FOUND || !clip_table_has_windows(&document->clips)) {
        edit.outline = document_outline(document, arena);
        return edit;
    }
    Buffer window = {0};
    Error ignored;
    edit.shift = clip_window_around(&document->clips, &document->file.text, near, &window);
    const size_t length = window.length;
    edit.json.text = buffer_move_to_arena(&window, arena);
    edit.outline = json_parse(arena, "", edit.json.text, length, BONE_LEVEL, &ignored);
    return edit;
}

/* The clip next to which put_clip works: the one that it replaces, `after`, or the last. */
static size_t place_for(const Document *document, const char *name, const char *after)
{
    const size_t replaced = document_find_clip(document, name);
    if (replaced != NOT_FOUND || document->clips.count == 0)
        return replaced;
    return after ? document_find_clip(document, after) : document->clips.count - 1;
}

static bool apply_list_edit(Session *session, ListEdit *edit, Error *error)
{
    Splices *splices = json_edit_splices(&edit->json);
    ARRAY_EACH (Splice, splice, splices->list) {
        splice->start += edit->shift;
        splice->end += edit->shift;
    }
    const bool applied = workspace_apply(&session->workspace, session->document, splices, error);
    json_edit_free(&edit->json);
    return applied;
}

/* A name that the target does not allow is accepted, with a note. */
static bool check_new_name(Session *session, const char *name, Error *error)
{
    const Target *target = session->document->runtime.target;
    if (!*name)
        return BAD_INPUT(error, "a clip needs a name");
    if (document_find_clip(session->document, name) != NOT_FOUND)
        return REFUSE(error, "there is already a clip '%s'", name);
    if (target->prefixed_names && !clip_name_is_legal(name))
        strings_printf(&session->notes,
                       "%s does not allow the name '%s'; it takes those like animation.mob.walk",
                       target->title, name);
    return true;
}

/* Unlike session_need_clip, this also returns a clip that is no object: such a one cannot be
 * edited, but it can be renamed or deleted. */
static const Clip *need_any_clip(Session *session, Error *error)
{
    const Clip *clip = session_clip(session);
    return clip ? clip : session_need_clip(session, error);
}

bool clip_op_open(Session *session, const char *name, Error *error)
{
    const size_t index = document_choose_clip(session->document, name, error);
    if (index == NOT_FOUND) {
        error->kind = ERROR_REFUSED;
        return false;
    }
    selection_set_clip(&session->selection, session->document->clips.items[index].name);
    return true;
}

bool clip_op_put(Session *session, const ClipText *clips, size_t count, Error *error)
{
    ListEdit edit = begin_list_edit(
        session->document,
        count == 1 ? place_for(session->document, clips->name, clips->after) : NOT_FOUND);
    for (const ClipText *clip = clips; clip < clips + count; clip++) {
        const JsonNew *value = json_new_text(&edit.json.arena, clip->text);
        edit.format->put_clip(&edit.json, edit.outline, clip->name, value, clip->after);
    }
    return apply_list_edit(session, &edit, error);
}

bool clip_op_put_value(Session *session, const char *name, const JsonNew *value, Error *error)
{
    const bool is_new = document_find_clip(session->document, name) == NOT_FOUND;
    if (is_new && !check_new_name(session, name, error))
        return false;
    ListEdit edit = begin_list_edit(session->document, place_for(session->document, name, NULL));
    edit.format->put_clip(&edit.json, edit.outline, name, value, NULL);
    return apply_list_edit(session, &edit, error);
}

bool clip_op_new(Session *session, const char *name, Error *error)
{
    if (!check_new_name(session, name, error))
        return false;
    ListEdit edit = begin_list_edit(session->document, place_for(session->document, name, NULL));
    edit.format->add_empty_clip(&edit.json, edit.outline, name);
    if (!apply_list_edit(session, &edit, error))
        return false;
    selection_set_clip(&session->selection, name);
    return true;
}

bool clip_op_duplicate(Session *session, const char *name, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip || !check_new_name(session, name, error))
        return false;
    const ClipText copy = {.name = name, .text = clip->text, .after = clip->name};
    if (!clip_op_put(session, &copy, 1, error))
        return false;
    selection_set_clip(&session->selection, name);
    return true;
}

bool clip_op_rename(Session *session, const char *name, Error *error)
{
    const Clip *clip = need_any_clip(session, error);
    if (!clip)
        return false;
    if (text_equal(clip->name, name))
        return true;
    if (!check_new_name(session, name, error))
        return false;
    ListEdit edit =
        begin_list_edit(session->document, document_find_clip(session->document, clip->name));
    edit.format->rename_clip(&edit.json, edit.outline, clip->name, name);
    mem_replace_string(&session->selection.clip, name);
    return apply_list_edit(session, &edit, error);
}

/* The clip that has taken the place of a deleted one, or else the last, or else NULL. */
static const char *name_at_or_before(const ClipTable *clips, size_t index)
{
    if (clips->count == 0)
        return NULL;
    if (index >= clips->count)
        index = clips->count - 1;
    return clips->items[index].name;
}

bool clip_op_delete(Session *session, Error *error)
{
    const Clip *clip = need_any_clip(session, error);
    if (!clip)
        return false;
    const size_t index = document_find_clip(session->document, clip->name);
    ListEdit edit = begin_list_edit(session->document, index);
    edit.format->remove_clip(&edit.json, edit.outline, clip->name);
    if (!apply_list_edit(session, &edit, error))
        return false;
    if (!session->in_script)
        strings_printf(&session->notes, "deleted '%s'; undo brings it back", clip->name);
    selection_set_clip(&session->selection, name_at_or_before(&session->document->clips, index));
    return true;
}

static bool refuse_missing_bone(const Clip *clip, const char *name, Error *error)
{
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < clip->bone_count; i++)
        suggestion_offer(&suggestion, clip->bones[i].name);
    return FOUND_NOTHING(error, "'%s' has no bone '%s'%s", clip->name, name,
                         suggestion_text(&suggestion).text);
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
    if (!bone)
        return refuse_missing_bone(clip, old_name, error);
    if (other && other != bone)
        return REFUSE(error, "'%s' already has a bone '%s'", clip->name, other->name);
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    clip->format->rename_bone(&edit, clip, bone, new_name);
    ARRAY_EACH (SelectedChannel, selected, session->selection.channels)
        if (text_equal_folded(selected->bone, bone->name))
            mem_replace_string(&selected->bone, new_name);
    return session_apply_to_clip(session, clip, &edit, error);
}

static bool write_length(Session *session, const Clip *clip, LengthChange change, double seconds,
                         Error *error)
{
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    clip->format->set_length(&edit, clip, change, seconds);
    return session_apply_to_clip(session, clip, &edit, error);
}

bool clip_op_length(Session *session, const double *seconds, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    if (!seconds)
        return write_length(session, clip, LENGTH_REMOVED, 0, error);
    if (*seconds < clip->loop_start)
        return REFUSE(error,
                      "the loop starts again at %s s, so the clip cannot be shorter than that",
                      number_text(clip->loop_start).text);
    if (clip->runtime.target->length_rule == LENGTH_OF_KEYS)
        strings_printf(&session->notes,
                       "%s ignores the length: a clip lasts to its last key or sound",
                       clip->runtime.target->title);
    else if (*seconds < clip->last_key_time)
        strings_printf(&session->notes, "the last key, at %s s, is now past the end",
                       number_text(clip->last_key_time).text);
    if (clip->length_written && *seconds == clip->length)
        return true;
    return write_length(session, clip, LENGTH_SET, *seconds, error);
}

bool clip_op_loop(Session *session, LoopMode loop, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    const Target *target = clip->runtime.target;
    if (loop != LOOP_OFF && target->length_rule == LENGTH_OF_KEYS)
        strings_printf(&session->notes, "%s ignores this: its code chooses whether a clip loops",
                       target->title);
    else if (loop == LOOP_HOLD && !target->loop_words)
        strings_printf(
            &session->notes, "%s has no hold: it plays the clip once and %s", target->title,
            target->rests_after_end ? "then lets go of the pose" : "ends on its last pose");
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    clip->format->set_loop(&edit, clip, loop);
    if (loop == LOOP_ON && clip->runs_on) {
        clip->format->set_length(&edit, clip, LENGTH_SET, clip->length);
        strings_printf(&session->notes, "%s loops only a clip with a length, so that is now %s s",
                       target->title, number_text(clip->length).text);
    }
    return session_apply_to_clip(session, clip, &edit, error);
}

/* Reads "glad", or "glad 0.5" for a look with a mix. */
static PropertyValue parse_face(Arena *arena, const char *typed)
{
    const char *space = strrchr(typed, ' ');
    double mix = 0;
    if (!space || !number_parse(space, &mix))
        return (PropertyValue){.kind = PROPERTY_IS_TEXT, .text = typed};
    const char *look = arena_strndup(arena, typed, (size_t)(space - typed));
    return (PropertyValue){.kind = PROPERTY_IS_MIXED_LOOK, .text = look, .number = mix};
}

static bool parse_flag(ClipProperty property, const char *typed, PropertyValue *value, Error *error)
{
    const bool on = text_equal(typed, "true") || text_equal(typed, "on");
    const bool off = text_equal(typed, "false") || text_equal(typed, "off");
    if (!on && !off)
        return BAD_INPUT(error, "%s is true or false, not '%s'", CLIP_PROPERTIES[property], typed);
    *value = (PropertyValue){.kind = PROPERTY_IS_FLAG, .flag = on};
    return true;
}

static bool parse_property(Arena *arena, const Clip *clip, ClipProperty property, const char *typed,
                           PropertyValue *value, Error *error)
{
    if (property == PROPERTY_FACE) {
        *value = parse_face(arena, typed);
        return true;
    }
    if (property == PROPERTY_OVERRIDE)
        return parse_flag(property, typed, value, error);
    double number = 0;
    if (number_parse(typed, &number) && fabs(number) <= NUMBER_LIMIT) {
        const bool is_delay = property == PROPERTY_START_DELAY || property == PROPERTY_LOOP_DELAY;
        if (is_delay && number < 0)
            return BAD_INPUT(error, "a delay cannot be below 0");
        *value = (PropertyValue){.kind = PROPERTY_IS_NUMBER, .number = number};
        return true;
    }
    const Molang *molang = molang_compile(arena, typed, runtime_dialect(clip->runtime));
    if (!molang->root)
        return BAD_INPUT(error, "'%s' is neither a number nor Molang: %s (at character %zu)", typed,
                         molang->fault_text, molang->fault_offset + 1);
    *value = (PropertyValue){.kind = PROPERTY_IS_TEXT, .text = typed};
    return true;
}

static bool write_property(Session *session, const Clip *clip, ClipProperty property,
                           const PropertyValue *value, Error *error)
{
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    clip->format->set_property(&edit, clip, property, value);
    return session_apply_to_clip(session, clip, &edit, error);
}

bool clip_op_property(Session *session, ClipProperty property, const char *typed, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    if (!typed || !*typed)
        return write_property(session, clip, property, NULL, error);
    const Target *target = clip->runtime.target;
    const char *name = CLIP_PROPERTIES[property];
    if (!text_is_one_of(name, target->clip_members))
        strings_printf(&session->notes, "%s has no effect in %s", name, target->title);
    Arena arena = {0};
    PropertyValue value;
    bool done = parse_property(&arena, clip, property, typed, &value, error);
    if (done)
        done = write_property(session, clip, property, &value, error);
    arena_free(&arena);
    return done;
}
