/* Finds which files and clips a step has changed, and says so. No command tells what it did: the
 * earlier text is rebuilt from the undo history and compared with the present one, so the words are
 * true of any command, and also of what it did on the side. */
#include "describe.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <string.h>

/* A clip's value in one of the two texts. */
typedef struct {
    const char *name;
    const char *text;
    size_t length;
} ClipText;

typedef struct {
    Document *document;
    Buffer before;       /* its earlier text */
    size_t first_change; /* the offset at which the two texts part */
    Arena arena;
    ARRAY(ClipText) added, deleted;
    ARRAY(ClipText) changed; /* as they were */
} FileChange;

static bool same_text(ClipText a, ClipText b)
{
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static ClipText present_clip(const Document *document, size_t index)
{
    const ClipSlot *slot = &document->clips.items[index];
    return (ClipText){slot->name, document->file.text.data + slot->start, slot->end - slot->start};
}

/* Most edits stay inside one clip, and then the rest of a large file need not be parsed. */
static bool find_only_changed_clip(FileChange *change)
{
    const Document *document = change->document;
    const Buffer *before = &change->before;
    ARRAY_EACH (const ClipSlot, slot, document->clips) {
        if (change->first_change <= slot->start || change->first_change >= slot->end)
            continue;
        const size_t tail = document->file.text.length - slot->end;
        if (before->length < slot->start + tail)
            return false;
        const size_t end = before->length - tail;
        if (memcmp(before->data + end, document->file.text.data + slot->end, tail) != 0)
            return false;
        const size_t length = end - slot->start;
        const char *text = arena_strndup(&change->arena, before->data + slot->start, length);
        Error error;
        if (!json_parse(&change->arena, "", text, length, 0, &error))
            return false;
        ARRAY_PUSH(change->changed, (ClipText){slot->name, text, length});
        return true;
    }
    return false;
}

static ClipText kept_clip(FileChange *change, ClipText clip)
{
    return (ClipText){arena_strdup(&change->arena, clip.name),
                      arena_strndup(&change->arena, clip.text, clip.length), clip.length};
}

static void compare_all_clips(FileChange *change)
{
    const Document *document = change->document;
    Buffer text = {0};
    Error error;
    buffer_append(&text, change->before.data, change->before.length);
    Document *earlier = document_from_text("-", &text, document->runtime.target, &error);
    if (!earlier)
        return;
    for (size_t i = 0; i < earlier->clips.count; i++) {
        const ClipText clip = present_clip(earlier, i);
        const size_t index = document_find_clip(document, clip.name);
        if (index == NOT_FOUND)
            ARRAY_PUSH(change->deleted, kept_clip(change, clip));
        else if (!same_text(clip, present_clip(document, index)))
            ARRAY_PUSH(change->changed, kept_clip(change, clip));
    }
    for (size_t i = 0; i < document->clips.count; i++)
        if (document_find_clip(earlier, document->clips.items[i].name) == NOT_FOUND)
            ARRAY_PUSH(change->added, present_clip(document, i));
    document_free(earlier);
}

/* For a change that no key or member shows, such as one to a comment or to the spelling of a key.
 */
static void describe_line(const FileChange *change, Phrase *phrase)
{
    TextPlace place = {0};
    text_advance(&place, change->document->file.text.data, change->first_change);
    buffer_printf(&phrase->text, "changed the text at line %zu", place.line);
}

/* The clip that a command has changed is usually still in memory, which saves reading it again. */
static const Clip *find_retired(const Document *document, ClipText earlier)
{
    for (size_t i = 0; i < document->clips.retired.count; i++) {
        const Clip *clip = document->clips.retired.items[i];
        if (clip->runtime.target == document->runtime.target &&
            text_equal(clip->text, earlier.text))
            return clip;
    }
    return NULL;
}

static void describe_clip(const FileChange *change, ClipText earlier, Phrase *phrase)
{
    Document *document = change->document;
    const Clip *before = find_retired(document, earlier);
    Clip *read_again = NULL;
    if (!before) {
        read_again = clip_table_read(&document->clips, earlier.name, earlier.text, earlier.length,
                                     document->runtime);
        before = read_again;
    }
    const Clip *after = document_clip(document, document_find_clip(document, earlier.name));
    describe_keys(before, after, phrase);
    describe_members(before, after, phrase);
    if (phrase->text.length == 0)
        describe_line(change, phrase);
    clip_free(read_again);
}

static void add_clip_count(Phrase *phrase, const char *verb, size_t count)
{
    if (count == 0)
        return;
    buffer_add_listed(&phrase->text, ", ", verb);
    buffer_printf(&phrase->text, " %zu clip%s", count, text_plural(count));
}

static void add_named(Phrase *phrase, const char *words, const char *name)
{
    buffer_add(&phrase->text, words);
    phrase_add_name(phrase, name);
}

/* The clip and the file are named only if they are not the ones on the screen. */
static void describe_file(const Session *session, const FileChange *change, Phrase *phrase)
{
    const char *file = path_name(document_name(change->document));
    const size_t added = change->added.count;
    const size_t deleted = change->deleted.count;
    const size_t total = added + deleted + change->changed.count;
    const bool renamed = total == 2 && added == 1 && deleted == 1 &&
                         same_text(change->added.items[0], change->deleted.items[0]);
    if (change->document->is_rig) {
        const bool is_compat = target_of_namespace(change->document->file.path, "compat/") != NULL;
        buffer_add(&phrase->text, is_compat ? "changed the compat entries" : "changed the rig");
    } else if (total == 0 && document_is_project(change->document)) {
        /* A project is usually one line, so a line's number would say nothing. */
        buffer_add(&phrase->text, "changed the project's model");
    } else if (total == 0) {
        describe_line(change, phrase);
    } else if (renamed) {
        add_named(phrase, "renamed clip ", change->deleted.items[0].name);
        add_named(phrase, " to ", change->added.items[0].name);
    } else if (total > 1) {
        add_clip_count(phrase, "added", added);
        add_clip_count(phrase, "deleted", deleted);
        add_clip_count(phrase, "changed", change->changed.count);
    } else if (added) {
        add_named(phrase, "added clip ", change->added.items[0].name);
    } else if (deleted) {
        add_named(phrase, "deleted clip ", change->deleted.items[0].name);
    } else {
        const ClipText clip = change->changed.items[0];
        describe_clip(change, clip, phrase);
        if (!session->selection.clip || !text_equal(clip.name, session->selection.clip))
            add_named(phrase, " in ", clip.name);
    }
    if (change->document != session->document)
        add_named(phrase, " in ", file);
}

static void describe_to_fit(const Session *session, const FileChange *change, Buffer *out)
{
    static const int name_widths[] = {56, 24, 12};
    Phrase phrase = {0};
    for (size_t i = 0; i < COUNT_OF(name_widths); i++) {
        buffer_free(&phrase.text);
        phrase.name_width = name_widths[i];
        describe_file(session, change, &phrase);
        if (text_width(phrase.text.data) <= DESCRIPTION_WIDTH)
            break;
    }
    shorten_to_width(&phrase.text, DESCRIPTION_WIDTH);
    buffer_add(out, phrase.text.data);
    buffer_free(&phrase.text);
}

/* Takes a step back in a copy of the document's text, which is made when it is first needed. */
static void undo_in_copy(const Step *step, const Document *document, Buffer *copy)
{
    for (size_t i = step->changes.count; i-- > 0;) {
        if (step->changes.items[i].document != document)
            continue;
        if (!copy->data)
            buffer_append(copy, document->file.text.data, document->file.text.length);
        Splices splices = splices_copy(&step->changes.items[i].splices);
        splices_apply(&splices, copy, NULL);
        splices_free(&splices);
    }
}

/* False if the steps have left the document as it was. The caller frees `before` either way. */
static bool rebuild_earlier_text(const Workspace *workspace, size_t first_step,
                                 const Document *document, Buffer *before)
{
    undo_in_copy(&workspace->pending, document, before);
    for (size_t i = workspace->steps_done; i-- > first_step;)
        undo_in_copy(&workspace->steps.items[i], document, before);
    return before->data && !buffer_equal(before, &document->file.text);
}

static void compare_texts(FileChange *change)
{
    const Buffer *after = &change->document->file.text;
    size_t at = 0;
    while (at < after->length && at < change->before.length &&
           after->data[at] == change->before.data[at])
        at++;
    change->first_change = at;
    if (!change->document->is_rig && !find_only_changed_clip(change))
        compare_all_clips(change);
}

static void file_change_free(FileChange *change)
{
    buffer_free(&change->before);
    arena_free(&change->arena);
    ARRAY_FREE(change->added);
    ARRAY_FREE(change->deleted);
    ARRAY_FREE(change->changed);
}

/* The clip that holds all of a change, or NOT_FOUND. The splices that undo it are sorted. */
static size_t clip_around(const Change *change)
{
    const Splices *undo = &change->splices;
    return clip_table_enclosing(&change->document->clips, undo->list.items[0].start,
                                undo->list.items[undo->list.count - 1].end);
}

/* A key press usually makes one change inside one clip. Only that clip's earlier text is rebuilt
 * then, so that the time does not grow with the size of the file. */
static void describe_change_in_clip(const Session *session, const Change *made, size_t index,
                                    Buffer *out)
{
    const size_t start = made->document->clips.items[index].start;
    const ClipText present = present_clip(made->document, index);
    Buffer earlier = {0};
    buffer_append(&earlier, present.text, present.length);
    Splices undo = splices_copy(&made->splices);
    ARRAY_EACH (Splice, splice, undo.list) {
        splice->start -= start;
        splice->end -= start;
    }
    splices_apply(&undo, &earlier, NULL);
    splices_free(&undo);

    const ClipText was = {present.name, earlier.data, earlier.length};
    if (!same_text(was, present)) {
        FileChange change = {.document = made->document,
                             .first_change = made->splices.list.items[0].start};
        ARRAY_PUSH(change.changed, was);
        describe_to_fit(session, &change, out);
        file_change_free(&change);
    }
    buffer_free(&earlier);
}

static void describe_whole_files(const Session *session, size_t first_step, Buffer *out)
{
    const Workspace *workspace = &session->workspace;
    FileChange change = {0};
    size_t files = 0;
    for (size_t i = 0; i < workspace->documents.count; i++) {
        Document *document = workspace->documents.items[i];
        Buffer before = {0};
        if (!rebuild_earlier_text(workspace, first_step, document, &before)) {
            buffer_free(&before);
            continue;
        }
        files++;
        buffer_free(&change.before);
        change = (FileChange){.document = document, .before = before};
    }
    if (files == 1) {
        compare_texts(&change);
        describe_to_fit(session, &change, out);
    } else if (files > 1) {
        buffer_printf(out, "changed %zu files", files);
    }
    file_change_free(&change);
}

void describe_steps(const Session *session, size_t first_step, Buffer *out)
{
    const Workspace *workspace = &session->workspace;
    const Step *pending = &workspace->pending;
    size_t clip = NOT_FOUND;
    if (first_step == workspace->steps_done && pending->changes.count == 1)
        clip = clip_around(&pending->changes.items[0]);
    if (clip != NOT_FOUND)
        describe_change_in_clip(session, &pending->changes.items[0], clip, out);
    else
        describe_whole_files(session, first_step, out);
}
