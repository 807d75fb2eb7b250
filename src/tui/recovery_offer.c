/* Finds the edits that an earlier editor left in a journal, and offers them back. Every answer to
 * its questions is a `recover` command, which merges the edits into the file or discards them. */
#include "recovery_state.h"

#include "commands/groups.h"
#include "messages.h"
#include "overlays/question.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/store/reconcile.h"

#include <time.h>
#include <unistd.h>

/* The answer of `recover` that follows those of a Winner. */
enum { CHOICE_DISCARD = WINNER_THEIRS + 1 };

static const char *recover_command(Arena *arena, const char *choice, const char *path)
{
    Buffer command = {0};
    buffer_printf(&command, "recover %s ", choice);
    command_quote(&command, path);
    return buffer_move_to_arena(&command, arena);
}

/* The user does not expect this question, so it guards against keys that were typed ahead. */
static void ask_whether_to_recover(Editor *editor, const char *question, const char *path)
{
    Arena arena = {0};
    const Answer answers[] = {
        {'y', "recover them", recover_command(&arena, "ask", path)},
        {'d', "discard them for good", recover_command(&arena, "discard", path)}};
    question_interrupt(editor, question, answers, COUNT_OF(answers));
    arena_free(&arena);
}

/* This one follows the user's own answer or command, so it can be answered at once. */
static void ask_whose_to_keep(Editor *editor, const char *question, const char *path)
{
    Arena arena = {0};
    const Answer answers[] = {
        {'m', "keep mine (recovered)", recover_command(&arena, "mine", path)},
        {'t', "take theirs (the file's)", recover_command(&arena, "theirs", path)}};
    question_open(editor, question, answers, COUNT_OF(answers));
    arena_free(&arena);
}

static void offer(Editor *editor, const char *path, const UnsavedEdits *edits)
{
    enum { MOST_CLIPS_NAMED = 4 };
    strings_add_once(&editor->recovery->offered, edits->journal);
    char when[32];
    struct tm local;
    strftime(when, sizeof when, "%Y-%m-%d %H:%M:%S", localtime_r(&edits->written, &local));
    Strings clips = {0};
    reconcile_list_changes(&edits->base, &edits->text, &clips);

    Buffer question = {0};
    buffer_printf(&question, "%s has unsaved edits from %s", path_name(path), when);
    if (clips.count)
        buffer_add(&question, ", to ");
    strings_join(&clips, MOST_CLIPS_NAMED, &question);
    if (!text_equal(path, "-") && !file_exists(path))
        buffer_add(&question, ", and is not on the disk");
    buffer_add(&question, ". Recover them?");
    ask_whether_to_recover(editor, question.data, path);
    buffer_free(&question);
    strings_free(&clips);
}

/* Whether the edits were all undone, or the file has them already. */
static bool are_redundant(const UnsavedEdits *edits, const char *path)
{
    if (buffer_equal(&edits->text, &edits->base))
        return true;
    Buffer now = {0};
    Error ignored;
    const bool saved = !text_equal(path, "-") && file_read(path, &now, &ignored) &&
                       buffer_equal(&edits->text, &now);
    buffer_free(&now);
    return saved;
}

/* Redundant journals are removed without a word. */
static bool find_edits(Editor *editor, const char *path, UnsavedEdits *edits)
{
    Error error;
    while (journal_find(path, edits, &error)) {
        if (!are_redundant(edits, path) || unlink(edits->journal) != 0)
            return true;
        unsaved_edits_free(edits);
    }
    if (error.kind == ERROR_INPUT)
        editor_say(editor, "%s", error.message);
    return false;
}

static bool offer_if_any(Editor *editor, const char *path)
{
    UnsavedEdits edits;
    const bool found = find_edits(editor, path, &edits);
    if (found)
        offer(editor, path, &edits);
    unsaved_edits_free(&edits);
    return found;
}

/* An offer that was put off is not repeated. */
static void offer_once(Editor *editor, const char *path)
{
    UnsavedEdits edits;
    if (find_edits(editor, path, &edits) &&
        !strings_contain(&editor->recovery->offered, edits.journal))
        offer(editor, path, &edits);
    unsaved_edits_free(&edits);
}

/* These include the files that the pack did not open: new, deleted and damaged ones, and rigs. */
static Strings list_pack_journals(const Session *session)
{
    Strings paths = {0};
    if (session->pack.folder)
        journal_list_files(session->pack.folder, &paths);
    return paths;
}

static void offer_pack_once(Editor *editor)
{
    Strings paths = list_pack_journals(editor->session);
    for (size_t i = 0; i < paths.count && !editor->overlay; i++)
        offer_once(editor, paths.items[i]);
    editor->recovery->pack_seen = !editor->overlay;
    strings_free(&paths);
}

static void claim_current_file(Editor *editor)
{
    const Document *current = editor->session->document;
    if (editor->recovery->claimed == current || text_equal(current->file.path, "-"))
        return;
    editor->recovery->claimed = current;
    const long other = journals_claim(editor->recovery->journals, current->file.path);
    if (other)
        editor_say(editor,
                   "%s is also open in another Keybone (process %ld); if that was cut off, kill it "
                   "and then :recover its edits",
                   path_name(current->file.path), other);
}

/* An offer is an overlay, so the search stops at each and goes on once it is answered. */
void recovery_settle(Editor *editor)
{
    Recovery *recovery = editor->recovery;
    const Documents *documents = &editor->session->workspace.documents;
    while (recovery->documents_seen < documents->count && !editor->overlay) {
        const Document *document = documents->items[recovery->documents_seen++];
        if (!document->file.is_scratch)
            offer_once(editor, document->file.path);
    }
    const Document *current = editor->session->document;
    const Rig *rig = resolver_known_rig(current->resolver);
    const bool has_new_rig =
        rig && rig->path && recovery->rigs_seen != document_rig_version(current, NULL);
    if (has_new_rig && !editor->overlay) {
        recovery->rigs_seen = document_rig_version(current, NULL);
        offer_once(editor, rig->path);
    }
    if (!recovery->pack_seen && !editor->overlay)
        offer_pack_once(editor);
    claim_current_file(editor);
}

/* Opens the file that the edits belong to, and makes it the current one unless it is a rig. A file
 * that is missing or damaged is opened from the journal. */
static Document *open_for(Session *session, const char *path, const UnsavedEdits *edits,
                          Error *error)
{
    const bool rig = unsaved_edits_are_to_rig(edits);
    Document *document = session_find_open(session, path, rig);
    if (!document) {
        document =
            rig ? document_open_rig(path, error) : document_open(path, (OpenOptions){0}, error);
        if (!document)
            document = unsaved_edits_open(edits, path, NULL, error);
        if (!document)
            return NULL;
        workspace_add(&session->workspace, document);
    }
    if (!rig && document != session->document && !session_open(session, path, error))
        return NULL;
    return document;
}

/* A new document that nobody has edited has only a placeholder text, so there is nothing to merge.
 */
static bool merge_edits(Document *document, const UnsavedEdits *edits, Winner winner,
                        Buffer *merged, Error *error)
{
    const bool is_blank =
        file_text_on_disk(&document->file)->length == 0 && !document_is_modified(document);
    if (is_blank || buffer_equal(&document->file.text, &edits->text)) {
        buffer_append(merged, edits->text.data, edits->text.length);
        return true;
    }
    return reconcile(
        &(Versions){&edits->base, &edits->text, &document->file.text, document->runtime.target},
        winner, merged, error);
}

static const char *describe_recovery(const Document *document, Winner winner)
{
    if (!document_is_modified(document))
        return "the file's version is kept";
    if (winner == WINNER_THEIRS)
        return "the other edits are back, and not yet saved";
    return "the edits are back, and not yet saved";
}

/* The old journal goes only once the new one holds the edits. */
static bool recover(Editor *editor, const char *path, const UnsavedEdits *edits, Winner winner,
                    Error *error)
{
    Session *session = editor->session;
    Document *document = open_for(session, path, edits, error);
    if (!document)
        return false;
    Buffer merged = {0};
    if (!merge_edits(document, edits, winner, &merged, error)) {
        buffer_free(&merged);
        error_prefix(error, "%s has changed since those edits: ", path_name(document->file.path));
        ask_whose_to_keep(editor, error->message, path);
        return true;
    }
    const bool replaced = session_replace_text(session, document, &merged, error);
    buffer_free(&merged);
    if (!replaced)
        return false;
    recovery_keep_journal(editor);
    recovery_sync(editor);
    if (!editor->recovery->failing)
        unlink(edits->journal);
    editor_say(editor, "%s", describe_recovery(document, winner));
    return true;
}

static bool discard(const UnsavedEdits *edits, Error *error)
{
    if (unlink(edits->journal) != 0)
        return REFUSE(error, "cannot remove %s", edits->journal);
    return true;
}

static bool offer_another_of_pack(Editor *editor)
{
    Strings paths = list_pack_journals(editor->session);
    bool offered = false;
    for (size_t i = 0; i < paths.count && !offered; i++)
        offered = offer_if_any(editor, paths.items[i]);
    strings_free(&paths);
    return offered;
}

static bool explain_no_edits(Editor *editor, const char *path, Error *error)
{
    const long other = journals_claim(editor->recovery->journals, path);
    if (other)
        return REFUSE(error,
                      "process %ld still has the file; kill it, and its edits can be recovered",
                      other);
    return REFUSE(error, "there are no edits to recover");
}

static bool do_recover(const Call *call)
{
    Editor *editor = call->host;
    const char *path = call->count > 1 ? call->arguments[1] : call->session->document->file.path;
    const size_t choice =
        call->count ? call_choice(call, 0, WINNER_CHOICES "|discard") : WINNER_NONE;
    if (choice == NOT_FOUND)
        return false;
    UnsavedEdits edits;
    if (!find_edits(editor, path, &edits)) {
        if (call->count == 0 && offer_another_of_pack(editor))
            return true;
        return explain_no_edits(editor, path, call->error);
    }
    bool done = false;
    if (choice == CHOICE_DISCARD)
        done = discard(&edits, call->error);
    else
        done = recover(editor, path, &edits, (Winner)choice, call->error);
    unsaved_edits_free(&edits);
    /* Several editors may each have left a journal for the file. */
    if (done && !editor->overlay && !editor->recovery->failing)
        offer_if_any(editor, path);
    return done;
}

static const Command ROWS[] = {
    {"recover", "[" WINNER_CHOICES "|discard [PATH]]",
     "Restore the edits that a crash or a lost connection left unsaved", do_recover, NULL,
     NOT_AN_EDIT},
};

const CommandGroup RECOVERY_COMMANDS = {"Recovery", ROWS, COUNT_OF(ROWS)};
