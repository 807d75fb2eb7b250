/* Hands a copy of the text to the user's own editor, and takes the result back as one change. */
#include "text_copy.h"

#include "commands/groups.h"
#include "cursor.h"
#include "messages.h"
#include "overlays/question.h"
#include "rows.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/edit/operations.h"
#include "keybone/store/reconcile.h"
#include "keybone/term/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct TextCopy {
    char *path; /* the file that $EDITOR was given, or NULL once its text has come back */
    const Document *document;
    uint64_t revision; /* of the document, when it was copied */
    size_t line;       /* where $EDITOR opens */
};

TextCopy *text_copy_create(void)
{
    return mem_alloc(1, sizeof(TextCopy));
}

const char *text_copy_path(const TextCopy *copy)
{
    return copy->path;
}

void text_copy_free(TextCopy *copy)
{
    free(copy->path);
    free(copy);
}

/* The innermost that the text has of the cursor's effect or key, its channel, its bone and its
 * clip. */
static const JsonNode *node_at_cursor(const Editor *editor, const Clip *clip)
{
    const Row *row = cursor_row(editor);
    if (row && row->kind == ROW_EFFECT) {
        const Effect *effect = clip_effect_at(clip, row->effect, editor->cursor->time);
        if (effect)
            return effect->node;
    }
    const Key *key = cursor_key(editor);
    if (key && key->text.node)
        return key->text.node;
    const Channel *channel = cursor_channel(editor);
    if (channel && channel->node)
        return channel->node;
    if (row && row->bone && row->bone->node)
        return row->bone->node;
    return clip->node;
}

static size_t line_at_cursor(Editor *editor)
{
    const Document *document = editor->session->document;
    const Clip *clip = session_clip(editor->session);
    if (!clip)
        return 1;
    const size_t offset =
        document_offset(document, clip, node_at_cursor(editor, clip)->member_start);
    TextPlace place = {0};
    text_advance(&place, document->file.text.data, offset);
    return place.line;
}

/* The copy is in a private folder. It has the file's own name, from which the user's editor can
 * tell that it is JSON. */
static bool make_copy(Editor *editor, Error *error)
{
    TextCopy *copy = editor->text_copy;
    const Document *document = editor->session->document;
    char *folder = path_join(path_of_temporaries(), "keybone-XXXXXX");
    if (!mkdtemp(folder)) {
        error_set(error, ERROR_REFUSED, "cannot make %s: %s", folder, strerror(errno));
        free(folder);
        return false;
    }
    const bool is_stdin = text_equal(document->file.path, "-");
    copy->path = path_join(folder, is_stdin ? "stdin.json" : path_name(document->file.path));
    free(folder);
    copy->document = document;
    copy->revision = document->file.revision;
    copy->line = line_at_cursor(editor);
    return file_write(copy->path, document->file.text.data, document->file.text.length, error);
}

static void remove_copy(TextCopy *copy)
{
    if (!copy->path)
        return;
    char *folder = path_folder(copy->path);
    unlink(copy->path);
    rmdir(folder);
    free(folder);
    mem_replace_string(&copy->path, NULL);
}

/* Taking back a copy of an older text would undo the edits since, so it is left on the disk. */
static void abandon_outdated_copy(Editor *editor)
{
    TextCopy *copy = editor->text_copy;
    const Document *document = editor->session->document;
    const bool is_current = copy->document == document && copy->revision == document->file.revision;
    if (!copy->path || is_current)
        return;
    editor_say(editor, "the earlier, unreadable text is still in %s", copy->path);
    mem_replace_string(&copy->path, NULL);
}

static const char *users_editor(void)
{
    const char *visual = getenv("VISUAL");
    if (visual && *visual)
        return visual;
    const char *editor = getenv("EDITOR");
    if (editor && *editor)
        return editor;
    return "vi";
}

static bool run_users_editor(const TextCopy *copy, Error *error)
{
    enum { STATUS_NOT_FOUND = 127 };
    const char *program = users_editor();
    Buffer script = {0};
    buffer_printf(&script, "%s +%zu \"$1\"", program, copy->line);
    const int status = terminal_run_shell(script.data, copy->path);
    buffer_free(&script);
    /* After a hang-up, whatever had been saved there is worth keeping. */
    if (status == 0 || terminal_is_gone())
        return true;
    if (status == STATUS_NOT_FOUND)
        return REFUSE(error, "%s was not found; name your text editor in $EDITOR", program);
    return REFUSE(error, "%s ended with an error, so nothing was taken back", program);
}

/* Text that cannot be read stays in the copy, and the next `edit-text` opens it at the error. */
static bool take_back(Editor *editor, Buffer *text, Error *error)
{
    static const Answer answers[] = {{'y', "edit it again", "edit-text"},
                                     {'n', "throw it away", "edit-text discard"}};
    TextCopy *copy = editor->text_copy;
    Document *document = editor->session->document;
    Document *edited =
        document_from_text(path_name(copy->path), text, document->runtime.target, error);
    if (!edited) {
        copy->line = error->line > 0 ? error->line : 1;
        question_open(editor, error->message, answers, COUNT_OF(answers));
        return true;
    }
    const bool done = session_replace_text(editor->session, document, &edited->file.text, error);
    document_free(edited);
    remove_copy(copy);
    return done;
}

static bool do_edit_text(const Call *call)
{
    Editor *editor = call->host;
    TextCopy *copy = editor->text_copy;
    if (call->count > 0) {
        if (call_choice(call, 0, "discard") == NOT_FOUND)
            return false;
        remove_copy(copy);
        return true;
    }
    abandon_outdated_copy(editor);
    const bool is_new_copy = !copy->path;
    if (is_new_copy && !make_copy(editor, call->error))
        return false;
    Buffer text = {0};
    if (!run_users_editor(copy, call->error) || !file_read(copy->path, &text, call->error)) {
        buffer_free(&text);
        /* An earlier copy still holds the user's work. */
        if (is_new_copy)
            remove_copy(copy);
        return false;
    }
    return take_back(editor, &text, call->error);
}

static const Command ROWS[] = {
    {"edit-text", "[discard]", "Edit the text in $EDITOR, at this key", do_edit_text, NULL,
     NOT_AN_EDIT | CHANGES_TEXT},
};

const CommandGroup TEXT_COMMANDS = {"The file's text", ROWS, COUNT_OF(ROWS)};
