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

/* The node that the cursor is on, as nearly as the text has one. */
static size_t cursor_line(Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    const Row *row = cursor_row(editor);
    const Channel *channel = cursor_channel(editor);
    if (!clip)
        return 1;
    const Effect *effect = NULL;
    if (row && row->kind == ROW_EFFECT)
        effect = clip_effect_at(clip, row->effect, editor->cursor->time);
    const JsonNode *nearest[] = {
        effect ? effect->node : NULL,
        cursor_key(editor) ? cursor_key(editor)->text.node : NULL,
        channel ? channel->node : NULL,
        row && row->bone ? row->bone->node : NULL,
    };
    const JsonNode *node = clip->node;
    for (size_t i = COUNT_OF(nearest); i-- > 0;)
        node = nearest[i] ? nearest[i] : node;
    TextPlace place = {0};
    text_advance(&place, editor->session->document->file.text.data,
                 document_offset(editor->session->document, clip, node->member_start));
    return place.line;
}

/* The copy has the file's own name, for the editor to know its kind, in a private folder. */
static bool make_copy(Editor *editor, Error *error)
{
    const Document *document = editor->session->document;

    char *folder = path_join(path_of_temporaries(), "keybone-XXXXXX");
    const bool made =
        mkdtemp(folder) || REFUSE(error, "cannot make %s: %s", folder, strerror(errno));
    editor->text_copy->path = made ? path_join(folder, text_equal(document->file.path, "-")
                                                           ? "stdin.json"
                                                           : path_name(document->file.path))
                                   : NULL;
    editor->text_copy->document = document;
    editor->text_copy->revision = document->file.revision;
    editor->text_copy->line = cursor_line(editor);
    free(folder);
    return made && file_write(editor->text_copy->path, document->file.text.data,
                              document->file.text.length, error);
}

static void remove_copy(Editor *editor)
{
    char *folder = path_folder(editor->text_copy->path);
    unlink(editor->text_copy->path);
    rmdir(folder);
    free(folder);
    mem_replace_string(&editor->text_copy->path, NULL);
}

static bool run_editor(const Editor *editor, Error *error)
{
    const char *visual = getenv("VISUAL");
    const char *plain = getenv("EDITOR");
    const char *program = visual && *visual ? visual : plain && *plain ? plain : "vi";
    Buffer script = {0};
    buffer_printf(&script, "%s +%zu \"$1\"", program, editor->text_copy->line);
    const int status = terminal_run_shell(script.data, editor->text_copy->path);
    buffer_free(&script);
    /* After a hang-up, whatever had been saved there is worth keeping. */
    return status == 0 || terminal_is_gone() ||
           REFUSE(error, "%s %s", program,
                  status == 127 ? "was not found; name your text editor in $EDITOR"
                                : "ended with an error, so nothing was taken back");
}

/* Text that cannot be read stays in the copy, and the next call goes back to it. */
static bool do_edit_text(const Call *call)
{
    static const Answer answers[] = {{'y', "edit it again", "edit-text"},
                                     {'n', "throw it away", "edit-text discard"}};
    Editor *editor = call->host;
    if (call->count) {
        if (call_choice(call, 0, "discard") == NOT_FOUND)
            return false;
        if (editor->text_copy->path)
            remove_copy(editor);
        return true;
    }
    if (editor->text_copy->path &&
        (editor->text_copy->document != call->session->document ||
         editor->text_copy->revision != call->session->document->file.revision)) {
        editor_say(editor, "the earlier, unreadable text is still in %s", editor->text_copy->path);
        mem_replace_string(&editor->text_copy->path, NULL);
    }
    const bool fresh = !editor->text_copy->path;
    if (fresh && !make_copy(editor, call->error))
        return false;
    Buffer text = {0};
    if (!run_editor(editor, call->error) ||
        !file_read(editor->text_copy->path, &text, call->error)) {
        buffer_free(&text);
        if (fresh)
            remove_copy(editor);
        return false;
    }
    Document *edited = document_from_text(path_name(editor->text_copy->path), &text,
                                          call->session->document->runtime.target, call->error);
    if (!edited) {
        editor->text_copy->line = call->error->line ? call->error->line : 1;
        question_open(editor, call->error->message, answers, COUNT_OF(answers));
        return true;
    }
    const bool done = session_replace_text(call->session, call->session->document,
                                           &edited->file.text, call->error);
    document_free(edited);
    remove_copy(editor);
    return done;
}

static const Command ROWS[] = {
    {"edit-text", "[discard]", "Edit the text in $EDITOR, at this key", do_edit_text, NULL,
     NOT_AN_EDIT | CHANGES_TEXT},
};

const CommandGroup TEXT_COMMANDS = {"The text", ROWS, COUNT_OF(ROWS)};
