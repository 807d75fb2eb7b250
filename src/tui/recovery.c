/* Keeps the journal, and offers back what an earlier editor left in one. */
#include "handlers.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <unistd.h>

void recovery_keep_journal(Editor *editor)
{
    Guard *guard = &editor->guard;
    Error error;
    const bool kept = journals_update(guard->journals, &editor->session->workspace, &error);
    if (!kept && !guard->failing)
        strings_add(&editor->messages, error.message);
    guard->failing = !kept;
}

/* Each answer's command is a word for `recover`. */
static void ask(Editor *editor, const char *question, const char *path, Answer first, Answer second)
{
    Arena arena = {0};
    Answer answers[] = {first, second};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        Buffer command = {0};
        buffer_printf(&command, "recover %s ", answers[i].command);
        command_quote(&command, path);
        answers[i].command = buffer_move_to_arena(&command, &arena);
    }
    question_interrupt(editor, question, answers, COUNT_OF(answers));
    arena_free(&arena);
}

static void offer(Editor *editor, const char *path, const Recovery *recovery)
{
    char when[32];
    Buffer question = {0};
    struct tm local;
    Strings clips = {0};
    reconcile_list_changes(&recovery->base, &recovery->text, &clips);
    strftime(when, sizeof when, "%Y-%m-%d %H:%M:%S", localtime_r(&recovery->written, &local));
    buffer_printf(&question, "%s has unsaved edits from %s%s", path_name(path), when,
                  clips.count ? ", to " : "");
    strings_join(&clips, 4, &question);
    buffer_add(&question, ". Recover them?");
    strings_free(&clips);
    ask(editor, question.data, path, (Answer){'y', "recover them", "ask"},
        (Answer){'d', "discard them for good", "discard"});
    buffer_free(&question);
}

/* A journal that holds nothing but what the file has is removed without a word. */
static bool find(Editor *editor, const char *path, Recovery *recovery)
{
    Error error;
    Error ignored;
    Buffer now = {0};
    bool found = false;
    while ((found = journals_find(editor->guard.journals, path, recovery, &error))) {
        if (!now.length && !text_equal(path, "-"))
            file_read(path, &now, &ignored);
        if ((!buffer_equal(&recovery->text, &now) &&
             !buffer_equal(&recovery->text, &recovery->base)) ||
            unlink(recovery->journal) != 0)
            break;
        recovery_free(recovery);
    }
    if (!found && error.kind == ERROR_INPUT)
        editor_say(editor, "%s", error.message);
    buffer_free(&now);
    return found;
}

static void look_at(Editor *editor, const char *path)
{
    Guard *guard = &editor->guard;
    Recovery recovery;
    if (editor->overlay || strings_contain(&guard->looked_at, path))
        return;
    strings_add(&guard->looked_at, path);
    if (find(editor, path, &recovery))
        offer(editor, path, &recovery);
    recovery_free(&recovery);
}

void recovery_settle(Editor *editor)
{
    Guard *guard = &editor->guard;
    const Documents *documents = &editor->session->workspace.documents;
    const Document *open = editor->session->document;
    for (; guard->documents_seen < documents->count && !editor->overlay; guard->documents_seen++) {
        const Document *document = documents->items[guard->documents_seen];
        if (!document->is_scratch)
            look_at(editor, document->path);
    }
    if (open->rig && open->rig->path && guard->rigs_seen != open->rigs_taken && !editor->overlay) {
        guard->rigs_seen = open->rigs_taken;
        look_at(editor, open->rig->path);
    }
    const long other = guard->claimed == open || text_equal(open->path, "-")
                           ? 0
                           : journals_claim(guard->journals, open->path);
    guard->claimed = open;
    if (other)
        editor_say(editor,
                   "%s is also open in another Keybone (process %ld); if that was cut off, kill it "
                   "and then :recover its edits",
                   path_name(open->path), other);
}

static bool is_rig_text(const Buffer *text)
{
    Arena arena = {0};
    Error ignored;
    const bool rig = !json_get(json_parse(&arena, "", buffer_text(text), text->length, 1, &ignored),
                               "animations");
    arena_free(&arena);
    return rig;
}

static Document *go_to(Session *session, const char *path, const Recovery *recovery, Error *error)
{
    if (is_rig_text(&recovery->text))
        return session_open_rig_file(session, path, error);
    return document_is_at(session->document, path) || session_open(session, path, error)
               ? session->document
               : NULL;
}

/* The old journal goes only once the new one holds the edits. */
static bool take_back(Editor *editor, const char *path, const Recovery *recovery, Winner winner,
                      Error *error)
{
    Session *session = editor->session;
    Document *document = go_to(session, path, recovery, error);
    Buffer merged = {0};
    if (!document)
        return false;
    const Buffer *now = document_on_disk(document)->length || document_is_modified(document)
                            ? &document->text
                            : document_on_disk(document);
    const bool merges =
        reconcile(&(Versions){&recovery->base, &recovery->text, now}, winner, &merged, error);
    const bool done = merges && session_replace_text(session, document, &merged, error);
    buffer_free(&merged);
    if (!merges) {
        error_prefix(error, "%s has changed since those edits: ", path_name(document->path));
        ask(editor, error->message, path, (Answer){'m', "take the recovered ones", "mine"},
            (Answer){'t', "keep the file's", "theirs"});
        return true;
    }
    if (done && journals_update(editor->guard.journals, &session->workspace, error))
        unlink(recovery->journal);
    if (done)
        editor_say(editor, "%s",
                   !document_is_modified(document) ? "the file's version is kept"
                   : winner == WINNER_THEIRS       ? "the other edits are back, and not yet saved"
                                                   : "the edits are back, and not yet saved");
    return done;
}

static bool do_recover(const Call *call)
{
    enum { DISCARD = WINNER_THEIRS + 1 };
    Editor *editor = call->host;
    const char *path = call->count > 1 ? call->arguments[1] : call->session->document->path;
    const size_t choice =
        call->count ? call_choice(call, 0, WINNER_CHOICES "|discard") : WINNER_NONE;
    Recovery recovery;
    if (choice == NOT_FOUND)
        return false;
    if (!find(editor, path, &recovery)) {
        const long other = journals_claim(editor->guard.journals, path);
        return other
                   ? REFUSE(
                         call->error,
                         "process %ld still has the file; kill it, and its edits can be recovered",
                         other)
                   : REFUSE(call->error, "there are no edits to recover");
    }
    const bool done = choice == DISCARD
                          ? unlink(recovery.journal) == 0 ||
                                REFUSE(call->error, "cannot remove %s", recovery.journal)
                          : take_back(editor, path, &recovery, (Winner)choice, call->error);
    recovery_free(&recovery);
    if (done && !editor->overlay && !editor->guard.failing && find(editor, path, &recovery))
        offer(editor, path, &recovery);
    recovery_free(&recovery);
    return done;
}

/* With no journal, the text goes to a private file among the temporary ones. */
static void rescue(Editor *editor, const Document *document)
{
    char *path = path_join(path_of_temporaries(), "keybone-unsaved-XXXXXX");
    const int descriptor = mkstemp(path);
    if (descriptor >= 0 &&
        file_write_all(descriptor, document->text.data, document->text.length) == 0)
        editor_say(editor, "the unsaved text of %s is in %s", document_name(document), path);
    if (descriptor >= 0)
        close(descriptor);
    free(path);
}

void recovery_finish(Editor *editor)
{
    Guard *guard = &editor->guard;
    const Documents *documents = &editor->session->workspace.documents;
    const bool cut_off = editor->session->state == SESSION_RUNNING;
    if (cut_off)
        recovery_keep_journal(editor);
    for (size_t i = 0; cut_off && i < documents->count; i++) {
        if (document_is_modified(documents->items[i]) && guard->failing)
            rescue(editor, documents->items[i]);
        else if (document_is_modified(documents->items[i]))
            editor_say(editor, "open %s again to recover its unsaved edits",
                       document_name(documents->items[i]));
    }
    journals_close(guard->journals, cut_off);
    strings_free(&guard->looked_at);
}

static const Command ROWS[] = {
    {"recover", "[" WINNER_CHOICES "|discard [PATH]]",
     "Take back the edits that a crash or a hang-up left unsaved", do_recover, NULL, NOT_AN_EDIT},
};

const CommandGroup RECOVERY_COMMANDS = {"Recovery", ROWS, COUNT_OF(ROWS)};
