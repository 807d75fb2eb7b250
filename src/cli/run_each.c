/* Each clip is a run of its own: it starts with the same selection and settings, and cannot undo
 * the clip before. The names are listed first, so the script may add, rename and delete clips. */
#include "run_each.h"

#include "keybone/base/progress.h"
#include "keybone/base/text.h"
#include "keybone/command/command.h"
#include "output.h"

static void add_matches(const Document *document, const char *pattern, Strings *names)
{
    ARRAY_EACH (const ClipSlot, slot, document->clips)
        if (clip_table_matches(&document->clips, pattern, slot->name))
            strings_add(names, slot->name);
}

/* Clips that the run has copied into this file from an earlier one have had their turn. */
static void list_clips(Document *document, const char *pattern, Strings *names)
{
    if (!document_is_modified(document)) {
        add_matches(document, pattern, names);
        return;
    }
    const Buffer *on_disk = file_text_on_disk(&document->file);
    Buffer text = {0};
    Error ignored;
    buffer_append(&text, on_disk->data, on_disk->length);
    Document *original = document_from_text(document->file.path, &text, NULL, &ignored);
    if (original)
        add_matches(original, pattern, names);
    document_free(original);
}

static void start_on_clip(Session *session, Document *document, const char *clip)
{
    session->document = document;
    session->state = SESSION_RUNNING;
    session_reset_editing(session);
    selection_set_clip(&session->selection, clip);
    document_show_clip(document, clip);
}

/* Takes back all that the script has done since it started on the clip. */
static void take_back(Session *session, size_t earlier_writes)
{
    while (workspace_undo(&session->workspace))
        continue;
    while (session->writes.count > earlier_writes) {
        QueuedWrite *write = &session->writes.items[--session->writes.count];
        mem_free(write->path);
        buffer_free(&write->text);
    }
    strings_free(&session->notes);
}

/* A script that has had an effect before it stopped is worth a word, since that effect is lost. */
static void pass_over(Session *session, size_t earlier_writes, const Error *reason,
                      EachTally *tally)
{
    const bool had_changed = session->workspace.steps_done > 0;
    take_back(session, earlier_writes);
    if (had_changed)
        strings_printf(&session->notes, "left as it was, since a later command failed: %s",
                       reason->message);
    if (tally->passed_over == 0)
        tally->first_reason = *reason;
    tally->passed_over++;
}

/* The notes of one file. Many clips give the same one, and it is said once for all of them. */
typedef struct {
    Strings notes;
    ARRAY(Strings) clips; /* for each note */
    NameIndex places;
} NoteList;

static void gather_notes(NoteList *list, Session *session, const char *clip)
{
    for (size_t i = 0; i < session->notes.count; i++) {
        size_t place = names_get(&list->places, session->notes.items[i]);
        if (place >= list->clips.count) {
            place = list->notes.count;
            strings_add(&list->notes, session->notes.items[i]);
            ARRAY_PUSH(list->clips, (Strings){0});
            names_put(&list->places, list->notes.items[place], place);
        }
        Strings *clips = &list->clips.items[place];
        if (clips->count == 0 || !text_equal(clips->items[clips->count - 1], clip))
            strings_add(clips, clip);
    }
    strings_free(&session->notes);
}

/* Frees the list. */
static void say_notes(NoteList *list, const Document *document)
{
    for (size_t i = 0; i < list->notes.count; i++) {
        Strings *clips = &list->clips.items[i];
        Buffer line = {0};
        buffer_printf(&line, "clip '%s'", clips->items[0]);
        if (clips->count > 1)
            buffer_printf(&line, " and %zu more", clips->count - 1);
        buffer_printf(&line, ": %s", list->notes.items[i]);
        cli_say(document_name(document), line.data);
        buffer_free(&line);
        strings_free(clips);
    }
    strings_free(&list->notes);
    ARRAY_FREE(list->clips);
    names_free(&list->places);
}

static bool run_on_clip(Session *session, Document *document, const char *clip,
                        const Script *script, EachTally *tally, Error *error)
{
    const size_t earlier_writes = session->writes.count;
    Statement failed = {0};
    start_on_clip(session, document, clip);
    if (command_run(&(Interpreter){.session = session}, buffer_text(&script->text), &failed,
                    error)) {
        if (session->state == SESSION_ABANDONED)
            take_back(session, earlier_writes);
        if (session->workspace.steps_done > 0 || session->writes.count > earlier_writes)
            tally->changed++;
        else
            tally->unchanged++;
    } else if (error->found_nothing) {
        pass_over(session, earlier_writes, error, tally);
    } else {
        error_prefix(error, "in %s, clip '%s': ", document_name(document), clip);
        error_locate(error, script->name, script->text.data, script->text.length, failed.start);
        return false;
    }
    workspace_forget_history(&session->workspace);
    return true;
}

bool run_each(Session *session, const Script *script, const char *pattern, EachTally *tally,
              Error *error)
{
    Document *document = session->document;
    Strings names = {0};
    list_clips(document, pattern, &names);
    NoteList notes = {0};
    bool done = true;
    for (size_t i = 0; done && i < names.count; i++) {
        progress_show("clip", i, names.count);
        if (document_find_clip(document, names.items[i]) == NOT_FOUND)
            continue;
        done = run_on_clip(session, document, names.items[i], script, tally, error);
        gather_notes(&notes, session, names.items[i]);
        const size_t index = document_find_clip(document, names.items[i]);
        if (index != NOT_FOUND)
            document_forget_clip(document, index);
    }
    say_notes(&notes, document);
    strings_free(&names);
    session->document = document;
    session->state = SESSION_RUNNING;
    return done;
}

void run_each_report(const EachTally *tally, size_t files, bool is_dry_run)
{
    const size_t ran = tally->changed + tally->unchanged;
    Buffer line = {0};
    buffer_printf(&line, "ran on %zu clip%s", ran, text_plural(ran));
    if (tally->unchanged > 0)
        buffer_printf(&line, " (%zu unchanged)", tally->unchanged);
    if (tally->passed_over > 0)
        buffer_printf(&line, ", passed over %zu with nothing to act on", tally->passed_over);
    if (tally->passed_over > 0 && ran == 0)
        buffer_printf(&line, " (the first: %s)", tally->first_reason.message);
    buffer_printf(&line, "; %zu file%s %s", files, text_plural(files),
                  is_dry_run ? "would change" : "changed");
    cli_say("keybone", line.data);
    buffer_free(&line);
}
