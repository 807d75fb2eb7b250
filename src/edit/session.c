#include "keybone/edit/session.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

void session_start(Session *session, Document *document)
{
    *session = (Session){.document = document};
    workspace_add(&session->workspace, document);
    selection_set_clip(&session->selection,
                       document->clips.count ? document->clips.items[0].name : NULL);
}

void clipboard_free(Clipboard *clipboard)
{
    clip_free(clipboard->clip);
    selection_free(&clipboard->selection);
    *clipboard = (Clipboard){0};
}

Document *session_find_open(const Session *session, const char *path, bool rig)
{
    for (size_t i = 0; i < session->workspace.documents.count; i++) {
        Document *open = session->workspace.documents.items[i];
        if (open->is_rig == rig && document_is_at(open, path))
            return open;
    }
    return NULL;
}

static Document *added(Session *session, Document *document)
{
    if (document)
        workspace_add(&session->workspace, document);
    return document;
}

bool session_open(Session *session, const char *path, Error *error)
{
    Document *document = session_find_open(session, path, false);
    document = document ? document : added(session, document_open(path, (OpenOptions){0}, error));
    if (!document)
        return false;
    session->document = document;
    selection_set_clip(&session->selection,
                       document->clips.count ? document->clips.items[0].name : NULL);
    return true;
}

Document *session_open_rig_file(Session *session, const char *path, Error *error)
{
    Document *document = session_find_open(session, path, true);
    return document ? document : added(session, document_open_rig(path, error));
}

void session_free(Session *session)
{
    clipboard_free(&session->clipboard);
    free(session->last_edit);
    workspace_free(&session->workspace);
    selection_free(&session->selection);
    ARRAY_EACH (QueuedWrite, write, session->writes) {
        free(write->path);
        buffer_free(&write->text);
    }
    ARRAY_FREE(session->writes);
    ARRAY_FREE(session->inputs.vars);
    ARRAY_FREE(session->pairs);
    strings_free(&session->negated);
    strings_free(&session->ignored_rules);
    strings_free(&session->notes);
    arena_free(&session->arena);
}

const Clip *session_clip(Session *session)
{
    const size_t index = document_find_clip(session->document, session->selection.clip);
    return index == NOT_FOUND ? NULL : document_clip(session->document, index);
}

const Clip *session_need_clip(Session *session, Error *error)
{
    const Clip *clip = session_clip(session);
    if (!clip)
        error_set(error, ERROR_REFUSED, "there is no clip yet; make one with: new NAME");
    else if (clip->node->kind != JSON_OBJECT)
        error_set(error, ERROR_REFUSED, "clip '%s' is not a JSON object, so it cannot be edited",
                  clip->name);
    return clip && clip->node->kind == JSON_OBJECT ? clip : NULL;
}

static const char *full_name(Session *session, const char *name, Error *error)
{
    const char *full = molang_full_name(&session->arena, name);
    if (!full)
        error_set(error, ERROR_INPUT, "'%s' is not a name like query.ground_speed or v.attack_time",
                  name);
    return full;
}

bool session_set_var(Session *session, const char *name, const char *value, Error *error)
{
    const char *full = full_name(session, name, error);
    if (!full)
        return false;
    const Molang *expression = molang_compile(&session->arena, value, (MolangDialect){0});
    const size_t length = strlen(value);
    MolangValue result = {0};
    if (length >= 2 && value[0] == '\'' && strchr(value + 1, '\'') == value + length - 1) {
        result.string = arena_strndup(&session->arena, value + 1, length - 2);
    } else if (length && expression->root && expression->input_count == 0) {
        MolangScope scope = {0};
        result.number = molang_evaluate(expression, &scope);
        molang_scope_free(&scope);
    } else {
        return BAD_INPUT(error,
                         "the value of %s must be a number or a 'string' in single quotes, not: %s",
                         full, value);
    }
    molang_vars_set(&session->inputs.vars, full, result);
    return true;
}

bool session_unset_var(Session *session, const char *name, Error *error)
{
    const char *full = full_name(session, name, error);
    size_t kept = 0;
    ARRAY_EACH (const MolangVar, var, session->inputs.vars)
        if (!full || !text_equal(var->name, full))
            session->inputs.vars.items[kept++] = *var;
    session->inputs.vars.count = kept;
    return full != NULL;
}

bool session_add_pair(Session *session, const char *first, const char *second, Error *error)
{
    if (!*first || !*second)
        return BAD_INPUT(error, "a pair needs two bones");
    ARRAY_EACH (const BonePair, pair, session->pairs) {
        const bool has_first =
            text_equal_folded(pair->first, first) || text_equal_folded(pair->second, first);
        const bool has_second =
            text_equal_folded(pair->first, second) || text_equal_folded(pair->second, second);
        if (has_first != has_second)
            return BAD_INPUT(error, "'%s' is already in the pair %s=%s", has_first ? first : second,
                             pair->first, pair->second);
    }
    ARRAY_PUSH(session->pairs, (BonePair){arena_strdup(&session->arena, first),
                                          arena_strdup(&session->arena, second)});
    return true;
}

bool session_add_negated(Session *session, const char *name, Error *error)
{
    const char *full = full_name(session, name, error);
    if (full)
        strings_add_once(&session->negated, full);
    return full != NULL;
}

MolangScope session_scope(const Session *session)
{
    return molang_scope_for(&session->inputs);
}

bool session_apply(Session *session, JsonEdit *edit, Error *error)
{
    const bool applied =
        workspace_apply(&session->workspace, session->document, json_edit_splices(edit), error);
    json_edit_free(edit);
    return applied;
}

bool session_apply_to_clip(Session *session, const Clip *clip, JsonEdit *edit, Error *error)
{
    const size_t base = document_offset(session->document, clip, clip->text);
    const Splices *splices = json_edit_splices(edit);
    ARRAY_EACH (Splice, splice, splices->list) {
        splice->start += base;
        splice->end += base;
    }
    return session_apply(session, edit, error);
}

static bool show_step(Session *session, const Step *step, bool undone, Error *error)
{
    if (!step)
        return REFUSE(error, "there is nothing to %s", undone ? "undo" : "redo");
    session->document = step->document;
    selection_copy(&session->selection, undone ? &step->before : &step->after);
    return true;
}

static bool is_between_steps(const Session *session, Error *error)
{
    return session->workspace.pending.changes.count == 0 ||
           REFUSE(error, "undo and redo cannot share a step with a change");
}

static void warn_of_dropped_changes(Session *session, const Step *undone)
{
    ARRAY_EACH (const Change, change, undone->changes)
        if (change->foreign)
            strings_printf(&session->notes,
                           "this drops another program's change to %s; redo brings it back",
                           path_name(change->document->file.path));
}

bool session_undo(Session *session, Error *error)
{
    if (!is_between_steps(session, error))
        return false;
    const Step *step = workspace_undo(&session->workspace);
    if (!show_step(session, step, true, error))
        return false;
    warn_of_dropped_changes(session, step);
    return true;
}

bool session_redo(Session *session, Error *error)
{
    return is_between_steps(session, error) &&
           show_step(session, workspace_redo(&session->workspace), false, error);
}
