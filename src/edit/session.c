/* A session's life, its open files and its settings. Undo is in session_history.c, and saving in
 * session_save.c. */
#include "keybone/edit/session.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

void session_select_first_clip(Session *session)
{
    const ClipTable *clips = &session->document->clips;
    selection_set_clip(&session->selection, clips->count ? clips->items[0].name : NULL);
}

void session_start(Session *session, Document *document)
{
    *session = (Session){.document = document};
    workspace_add(&session->workspace, document);
    session_select_first_clip(session);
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

/* Two paths to a file that does not exist yet can only be compared by their spelling. */
static Document *find_new_file(const Session *session, const char *path)
{
    Arena arena = {0};
    Document *found = NULL;
    for (size_t i = 0; i < session->destinations.count; i++) {
        Document *open = session->destinations.items[i];
        if (open->file.is_new &&
            text_equal(shelf_key(&arena, open->file.path), shelf_key(&arena, path)))
            found = open;
    }
    arena_free(&arena);
    return found;
}

static Document *open_beside(Session *session, const char *path, bool may_be_new, Error *error)
{
    Document *document = session_find_open(session, path, false);
    if (!document)
        document = find_new_file(session, path);
    if (document)
        return document;
    if (session->shelf)
        document = shelf_lend(session->shelf, path);
    if (!document)
        document = document_open(path, (OpenOptions){.may_be_new = may_be_new}, error);
    if (document && !documents_contain(&session->workspace.documents, document))
        workspace_add(&session->workspace, document);
    return document;
}

Document *session_open_destination(Session *session, const char *path, Error *error)
{
    if (!*path || text_equal(path, "-") || file_is_folder(path) || file_is_archived(path)) {
        error_set(error, ERROR_INPUT, "'%s' is not a file to write to", path);
        return NULL;
    }
    Document *document = open_beside(session, path, true, error);
    if (document && !documents_contain(&session->destinations, document))
        ARRAY_PUSH(session->destinations, document);
    return document;
}

bool session_open(Session *session, const char *path, Error *error)
{
    Document *document = open_beside(session, path, false, error);
    if (!document)
        return false;
    Error fault;
    if (!document_check_project(document, &fault))
        strings_add(&session->notes, fault.message);
    project_take_warnings(&session->notes);
    session->document = document;
    session_select_first_clip(session);
    return true;
}

Document *session_open_rig_file(Session *session, const char *path, Error *error)
{
    Document *document = session_find_open(session, path, true);
    if (document)
        return document;
    document = document_open_rig(path, error);
    if (document)
        workspace_add(&session->workspace, document);
    return document;
}

void session_reset_editing(Session *session)
{
    clipboard_free(&session->clipboard);
    mem_replace_string(&session->last_edit, NULL);
    session->symmetry = false;
    session->symmetry_phase = 0;
    session->falloff = 0;
    session->new_keys = NEW_KEYS_AUTO;
}

void session_free(Session *session)
{
    session_reset_editing(session);
    if (session->shelf)
        shelf_take_back(session->shelf, &session->workspace);
    ARRAY_FREE(session->destinations);
    workspace_free(&session->workspace);
    selection_free(&session->selection);
    queued_writes_free(&session->writes);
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
    if (!clip) {
        error_set(error, ERROR_REFUSED, "there is no clip yet; make one with: new NAME");
        return NULL;
    }
    if (clip->node->kind != JSON_OBJECT) {
        error_set(error, ERROR_REFUSED, "clip '%s' is not a JSON object, so it cannot be edited",
                  clip->name);
        return NULL;
    }
    return clip;
}

static const char *full_name(Session *session, const char *name, Error *error)
{
    const char *full =
        molang_input_name(&session->arena, runtime_dialect(session->document->runtime), name);
    if (!full)
        error_set(error, ERROR_INPUT, "'%s' is not a name like query.ground_speed or v.attack_time",
                  name);
    return full;
}

/* Reads a 'string', or evaluates Molang that needs no input. Fails for anything else. */
static bool read_constant(Arena *arena, const char *text, MolangValue *value)
{
    const size_t length = strlen(text);
    if (length == 0)
        return false;
    const bool is_string = text[0] == '\'' && strchr(text + 1, '\'') == text + length - 1;
    if (is_string) {
        value->string = arena_strndup(arena, text + 1, length - 2);
        return true;
    }
    const Molang *expression = molang_compile(arena, text, (MolangDialect){0});
    if (!expression->root || expression->input_count > 0)
        return false;
    MolangScope scope = {0};
    value->number = molang_evaluate(expression, &scope);
    molang_scope_free(&scope);
    return true;
}

bool session_set_var(Session *session, const char *name, const char *value, Error *error)
{
    const char *full = full_name(session, name, error);
    if (!full)
        return false;
    MolangValue constant = {0};
    if (!read_constant(&session->arena, value, &constant))
        return BAD_INPUT(error,
                         "the value of %s must be a number or a 'string' in single quotes, not: %s",
                         full, value);
    molang_vars_set(&session->inputs.vars, full, constant);
    return true;
}

bool session_unset_var(Session *session, const char *name, Error *error)
{
    const char *full = full_name(session, name, error);
    if (!full)
        return false;
    size_t kept = 0;
    ARRAY_EACH (const MolangVar, var, session->inputs.vars)
        if (!text_equal(var->name, full))
            session->inputs.vars.items[kept++] = *var;
    session->inputs.vars.count = kept;
    return true;
}

static bool pair_has(const BonePair *pair, const char *bone)
{
    return text_equal_folded(pair->first, bone) || text_equal_folded(pair->second, bone);
}

bool session_add_pair(Session *session, const char *first, const char *second, Error *error)
{
    if (!*first || !*second)
        return BAD_INPUT(error, "a pair needs two bones");
    ARRAY_EACH (const BonePair, pair, session->pairs) {
        const bool has_first = pair_has(pair, first);
        if (has_first != pair_has(pair, second))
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
    if (!full)
        return false;
    strings_add_once(&session->negated, full);
    return true;
}

MolangScope session_scope(const Session *session)
{
    return molang_scope_for(&session->inputs);
}

bool session_apply(Session *session, JsonEdit *edit, Error *error)
{
    return workspace_apply_edit(&session->workspace, session->document, NULL, edit, error);
}

bool session_apply_to_clip(Session *session, const Clip *clip, JsonEdit *edit, Error *error)
{
    return workspace_apply_edit(&session->workspace, session->document, clip, edit, error);
}
