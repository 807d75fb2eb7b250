/* Notices when another program changes an open file, without ever waking to look. */
#include "editor.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#ifdef __linux__
/* Folders are watched, since most programs save by putting a new file in the old one's place. */
static void watch_folder_of(Watch *watch, const char *path)
{
    char *real = realpath(path, NULL);
    char *folder = path_folder(real ? real : path);
    if (watch->descriptor < 0)
        watch->descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    inotify_add_watch(watch->descriptor, folder,
                      IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE);
    free(folder);
    free(real);
}
#else
static void watch_folder_of(Watch *watch, const char *path)
{
    (void)watch, (void)path;
}
#endif

static bool take_events(const Watch *watch)
{
    char events[4096];
    bool any = false;
    while (watch->descriptor >= 0 && read(watch->descriptor, events, sizeof events) > 0)
        any = true;
    return any;
}

/* A text whose file has gone is the only copy, so it counts as unsaved until the file is back. */
static bool has_changed(Editor *editor, Document *document)
{
    const FileStamp before = document->stamp;
    document->stamp = file_stamp(document->path);
    if (file_stamp_equal(before, document->stamp) || text_equal(document->path, "-"))
        return false;
    const bool changed = document_changed_on_disk(document);
    if (!document->stamp.identity) {
        editor_say(editor, "%s is gone from the disk; saving writes it again",
                   path_name(document->path));
        document->saved_revision = UINT64_MAX;
    } else if (!changed && document->saved_revision == UINT64_MAX &&
               buffer_equal(&document->text, document_on_disk(document))) {
        document->saved_revision = document->revision;
        editor->stale = true;
    }
    return changed;
}

/* The open file is also looked at after every key, since a network's file system sends no events.
 */
void watch_settle(Editor *editor)
{
    Watch *watch = &editor->watch;
    const Documents *documents = &editor->session->workspace.documents;
    for (; watch->documents_seen < documents->count; watch->documents_seen++)
        if (!text_equal(documents->items[watch->documents_seen]->path, "-"))
            watch_folder_of(watch, documents->items[watch->documents_seen]->path);
    watch->stirred = take_events(watch) || watch->stirred;
    for (size_t i = 0; i < documents->count && !editor->overlay; i++) {
        Document *document = documents->items[i];
        if ((!watch->stirred && document != editor->session->document) ||
            !has_changed(editor, document))
            continue;
        Buffer command = {0};
        buffer_add(&command, "reload ask ");
        command_quote(&command, document->path);
        editor_run(editor, command.data);
        buffer_free(&command);
        editor->stale = true;
    }
    watch->stirred = watch->stirred && editor->overlay;
}

void watch_free(Watch *watch)
{
    if (watch->descriptor >= 0)
        close(watch->descriptor);
}
