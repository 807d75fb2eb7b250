/* Keeps the journals up to date, and on a hang-up says where the unsaved edits are.
 * recovery_offer.c offers those edits back in the next editor. */
#include "recovery_state.h"

#include "messages.h"

#include "keybone/base/clock.h"
#include "keybone/base/file.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A sync can take longer than a frame, so it waits until so long after the last edit. */
enum { PAUSE_SECONDS = 1 };

Recovery *recovery_create(void)
{
    Recovery *recovery = mem_alloc(1, sizeof *recovery);
    recovery->journals = journals_open();
    return recovery;
}

bool recovery_is_failing(const Recovery *recovery)
{
    return recovery->failing;
}

/* The user is told once, and the top line says NO JOURNAL until a write succeeds. */
static void report_failure(Editor *editor, const Error *error)
{
    if (editor->recovery->failing)
        return;
    strings_add(&editor->messages->lines, error->message);
    editor->recovery->failing = true;
    editor->stale = true;
}

void recovery_keep_journal(Editor *editor)
{
    Error error;
    if (journals_update(editor->recovery->journals, &editor->session->workspace, &error))
        editor->recovery->failing = false;
    else
        report_failure(editor, &error);
}

void recovery_sync(Editor *editor)
{
    Error error;
    if (!journals_sync(editor->recovery->journals, &error))
        report_failure(editor, &error);
}

int recovery_sync_on_pause(Editor *editor)
{
    const double written = journals_unsynced_time(editor->recovery->journals);
    if (isnan(written))
        return -1;
    const double seconds_left = written + PAUSE_SECONDS - clock_now();
    if (seconds_left > 0)
        return (int)ceil(seconds_left * 1000);
    recovery_sync(editor);
    return -1;
}

/* With no journal, the text goes to a private file among the temporary ones. */
static void write_rescue_copy(Editor *editor, const Document *document)
{
    const char *name = document_name(document);
    char *path = path_join(path_of_temporaries(), "keybone-unsaved-XXXXXX");
    const int descriptor = mkstemp(path);
    if (descriptor < 0) {
        editor_say(editor, "the unsaved text of %s is lost: cannot write in %s: %s", name,
                   path_of_temporaries(), strerror(errno));
        free(path);
        return;
    }
    int cause = file_write_all(descriptor, document->file.text.data, document->file.text.length);
    if (fsync(descriptor) != 0 && !cause)
        cause = errno;
    close(descriptor);
    if (cause) {
        /* After a real hang-up nobody sees the message, so the name says it too. */
        Buffer marked = {0};
        buffer_printf(&marked, "%s-cut-short", path);
        if (rename(path, marked.data) == 0)
            mem_replace_string(&path, marked.data);
        buffer_free(&marked);
        editor_say(editor, "the unsaved text of %s was cut short (%s); its start is in %s", name,
                   strerror(cause), path);
    } else {
        editor_say(editor, "the unsaved text of %s is in %s", name, path);
    }
    free(path);
}

/* A scratch document has no file to open again, so its journal would never be offered. */
static void say_where_edits_are(Editor *editor, const Document *document)
{
    const char *name = document_name(document);
    if (document->file.is_scratch || !journals_hold(editor->recovery->journals, document))
        write_rescue_copy(editor, document);
    else if (target_of_namespace(document->file.path, "compat/"))
        editor_say(editor, "open its pack again to recover the unsaved edits of %s", name);
    else if (document->is_rig)
        editor_say(editor, "open a file that uses %s to recover that rig's unsaved edits", name);
    else
        editor_say(editor, "open %s again to recover its unsaved edits", name);
}

void recovery_finish(Editor *editor)
{
    const Documents *documents = &editor->session->workspace.documents;
    const bool cut_off = editor->session->state == SESSION_RUNNING;
    if (cut_off) {
        recovery_keep_journal(editor);
        recovery_sync(editor);
        for (size_t i = 0; i < documents->count; i++)
            if (document_is_modified(documents->items[i]))
                say_where_edits_are(editor, documents->items[i]);
    }
    journals_close(editor->recovery->journals, cut_off);
    strings_free(&editor->recovery->offered);
    free(editor->recovery);
    editor->recovery = NULL;
}
