/* Notices when another program changes, adds or removes a file, without ever waking to look.
 *
 * Folders are watched, not files, since most programs save by putting a new file in the old one's
 * place. An event only says that it is time to look: what changed is found by comparing the files
 * with the documents. A watch ends with its folder, so all are set again when folders come or go.
 */
#include "watch.h"

#include "messages.h"
#include "overlays/clip_list.h"
#include "pane.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Watch {
    int descriptor; /* can be read when a folder has changed; -1 if there is none */
    bool started;
    size_t documents_seen; /* whose folders are watched */
    bool changed;          /* something has, and the files have not been looked at since */
    bool postponed;        /* some files could not be looked at while an overlay was open */
    bool outdated;         /* folders have come or gone, so the watches must be set again */
    char *working_folder;  /* the absolute path that relative ones start from, or NULL */
};

#ifdef __linux__
#include <limits.h>
#include <sys/inotify.h>

enum {
    FILE_EVENTS = IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE,
    OWN_EVENTS = IN_DELETE_SELF | IN_MOVE_SELF,
    /* After an overflow, any of the others may have been missed. */
    FOLDER_EVENTS = OWN_EVENTS | IN_ISDIR | IN_IGNORED | IN_Q_OVERFLOW
};

static bool add_watch(Watch *watch, const char *folder, uint32_t flags)
{
    if (watch->descriptor < 0)
        watch->descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    const uint32_t mask = FILE_EVENTS | OWN_EVENTS | IN_CREATE | IN_ONLYDIR | flags;
    return inotify_add_watch(watch->descriptor, folder, mask) >= 0;
}

/* For a missing folder, the nearest one above it is watched, which tells when it is made again. */
static void watch_folder(Watch *watch, const char *folder)
{
    if (add_watch(watch, folder, 0))
        return;
    char *above = path_folder(folder);
    if (!text_equal(above, folder))
        watch_folder(watch, above);
    free(above);
    /* It may have been made just before the watch above it began. */
    add_watch(watch, folder, 0);
}

/* Like the search for a pack's files, this passes over hidden folders, links and build output. */
static void watch_subfolders(Watch *watch, const char *folder)
{
    Arena arena = {0};
    FolderEntries entries = {0};
    folder_read(folder, &arena, &entries);
    ARRAY_EACH (const FolderEntry, entry, entries)
        if (entry->kind == FOLDER_ENTRY_FOLDER && add_watch(watch, entry->path, IN_DONT_FOLLOW))
            watch_subfolders(watch, entry->path);
    ARRAY_FREE(entries);
    arena_free(&arena);
}

/* A file that has only been created is still empty, so that event does not count. */
static void take_events(Watch *watch)
{
    char bytes[16 * (sizeof(struct inotify_event) + NAME_MAX + 1)];
    while (watch->descriptor >= 0) {
        const ssize_t length = read(watch->descriptor, bytes, sizeof bytes);
        if (length <= 0)
            return;
        struct inotify_event event;
        for (size_t at = 0; at < (size_t)length; at += sizeof event + event.len) {
            memcpy(&event, bytes + at, sizeof event);
            if (event.mask & FOLDER_EVENTS)
                watch->outdated = true;
            if (event.mask & FILE_EVENTS)
                watch->changed = true;
        }
    }
}
#else
static void watch_folder(Watch *watch, const char *folder)
{
    (void)watch, (void)folder;
}

static void watch_subfolders(Watch *watch, const char *folder)
{
    (void)watch, (void)folder;
}

static void take_events(Watch *watch)
{
    (void)watch;
}
#endif

static void watch_folder_of(Watch *watch, const char *path)
{
    char *real = realpath(path, NULL);
    char *folder = path_folder(real ? real : path);
    watch_folder(watch, folder);
    free(folder);
    free(real);
}

static bool has_own_file(const Document *document)
{
    return !text_equal(document->file.path, "-") && !file_is_archived(document->file.path);
}

static bool any_is_gone(const Documents *documents)
{
    for (size_t i = 0; i < documents->count; i++)
        if (documents->items[i]->file.is_gone)
            return true;
    return false;
}

/* If the editor's own folder was removed and made again, relative paths still lead into the removed
 * one. Only the folder above tells of that. */
static void follow_working_folder(Watch *watch)
{
    if (!watch->working_folder)
        return;
    watch_folder_of(watch, watch->working_folder);
    char *current = getcwd(NULL, 0);
    if (!current && chdir(watch->working_folder) == 0)
        watch->changed = true;
    free(current);
}

static void close_watches(Watch *watch)
{
    if (watch->descriptor >= 0)
        close(watch->descriptor);
    watch->descriptor = -1;
}

static void renew_watches(Watch *watch, const Session *session)
{
    close_watches(watch);
    watch->outdated = false;
    watch->documents_seen = 0;
    if (any_is_gone(&session->workspace.documents))
        follow_working_folder(watch);
    const char *pack = session->pack.folder;
    if (pack && !file_is_archived(pack)) {
        watch_folder(watch, pack);
        watch_subfolders(watch, pack);
    }
}

static void update_watches(Watch *watch, const Session *session)
{
    if (!watch->started) {
        watch->started = true;
        watch->working_folder = getcwd(NULL, 0);
        renew_watches(watch, session);
        /* The pack was read before it was watched, and may have changed in between. */
        watch->changed = session->pack.folder != NULL;
    } else if (watch->outdated) {
        renew_watches(watch, session);
        watch->changed = true;
    }
    const Documents *documents = &session->workspace.documents;
    for (; watch->documents_seen < documents->count; watch->documents_seen++) {
        const Document *document = documents->items[watch->documents_seen];
        if (has_own_file(document))
            watch_folder_of(watch, document->file.path);
    }
}

/* Messages stay until the next key, so the one that said the opposite is withdrawn first. */
static void tell_gone_or_back(Editor *editor, const Document *document)
{
    const char *name = path_name(document->file.path);
    Buffer gone = {0};
    Buffer back = {0};
    buffer_printf(&gone, "%s is gone from the disk;", name);
    buffer_printf(&back, "%s is back on the disk", name);
    editor_withdraw_message(editor, document->file.is_gone ? back.data : gone.data);
    if (!document->file.is_gone)
        editor_say(editor, "%s", back.data);
    else if (document_is_modified(document))
        editor_say(editor, "%s saving writes it again with your edits", gone.data);
    else
        editor_say(editor, "%s it is not saved unless you edit it", gone.data);
    buffer_free(&gone);
    buffer_free(&back);
}

static void set_gone(Editor *editor, Document *document, bool gone)
{
    if (document->file.is_gone == gone)
        return;
    document->file.is_gone = gone;
    editor->watch->outdated = true;
    editor->stale = true;
    if (document_is_modified(document) || document == editor->session->document)
        tell_gone_or_back(editor, document);
}

static void reload(Editor *editor, const Document *document)
{
    /* A drag undoes its last move at each new one, and would undo the reload instead. */
    panes_end_drag(editor);
    Buffer command = {0};
    buffer_add(&command, "reload ask ");
    command_quote(&command, document->file.path);
    editor_run_unasked(editor, command.data);
    buffer_free(&command);
    clip_list_refresh(editor);
    editor->stale = true;
}

/* False if it must wait. An overlay may point into the text, and a merge may need to ask, so only
 * an unedited file under the clip list is looked at while one is open. */
static bool look_at(Editor *editor, Document *document)
{
    const bool may_look =
        !editor->overlay || (clip_list_is_open(editor) && !document_is_modified(document));
    if (!may_look)
        return false;
    if (!has_own_file(document))
        return true;
    const FileStamp before = document->file.stamp;
    document->file.stamp = file_stamp(document->file.path);
    /* A file that comes back is empty for a moment, until the other program has written it. */
    if (document->file.is_gone && document->file.stamp.size == 0)
        return true;
    const bool exists = document->file.stamp.identity != 0;
    set_gone(editor, document, !exists && !document->file.is_new);
    if (file_stamp_equal(before, document->file.stamp) ||
        !file_text_changed_on_disk(&document->file))
        return true;
    /* While a file is being replaced, the stamp may be the old file's and the text the new one's.
     * The stamp is taken again, or the next look would ask about the same change a second time. */
    document->file.stamp = file_stamp(document->file.path);
    reload(editor, document);
    return true;
}

static void look_at_all(Editor *editor)
{
    Session *session = editor->session;
    const Documents *documents = &session->workspace.documents;
    workspace_refresh_index(&session->workspace);
    editor->watch->changed = false;
    editor->watch->postponed = false;
    if (session->pack.folder)
        session->pack.open_new_files(session->pack.context);
    for (size_t i = 0; i < documents->count; i++)
        if (!look_at(editor, documents->items[i]))
            editor->watch->postponed = true;
    clip_list_refresh(editor);
}

/* The current file is also looked at after every key, since a network's file system sends no
 * events. Looking can outdate the watches, and files can change while those are renewed. */
void watch_settle(Editor *editor)
{
    Watch *watch = editor->watch;
    take_events(watch);
    do {
        update_watches(watch, editor->session);
        if (editor->overlay && !clip_list_is_open(editor))
            return;
        if (watch->changed || (watch->postponed && !editor->overlay))
            look_at_all(editor);
        else
            look_at(editor, editor->session->document);
    } while (watch->outdated);
}

Watch *watch_create(void)
{
    Watch *watch = mem_alloc(1, sizeof *watch);
    watch->descriptor = -1;
    return watch;
}

int watch_descriptor(const Watch *watch)
{
    return watch->descriptor;
}

void watch_free(Watch *watch)
{
    close_watches(watch);
    free(watch->working_folder);
    free(watch);
}
