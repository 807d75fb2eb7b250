#include "keybone/store/document.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* After so many changes a copy of the saved text is cheaper than the splices that undo them. */
enum { MOST_UNDO_TO_DISK = 16 };

static void retire(Document *document, ClipSlot *slot)
{
    if (slot->clip)
        ARRAY_PUSH(document->retired, slot->clip);
    slot->clip = NULL;
}

void document_release_retired(Document *document)
{
    while (document->retired.count)
        clip_free(document->retired.items[--document->retired.count]);
    if (!document->outline)
        arena_free(&document->outline_arena);
}

static void clear_slots(Document *document)
{
    ARRAY_EACH (ClipSlot, slot, document->clips) {
        retire(document, slot);
        free(slot->name);
    }
    document->clips.count = 0;
    names_free(&document->clip_index);
}

static void list_clips(Document *document, const JsonNode *clips)
{
    NameIndex last = {0};
    const char *text = document->text.data;
    clear_slots(document);
    JSON_EACH (member, clips)
        names_put(&last, member->name, (size_t)(member->start - text));
    JSON_EACH (member, clips) {
        const size_t start = (size_t)(member->start - text);
        if (names_get(&last, member->name) != start)
            continue;
        char *name = mem_strdup(member->name);
        names_put(&document->clip_index, name, document->clips.count);
        ARRAY_PUSH(document->clips, (ClipSlot){name, (size_t)(member->member_start - text), start,
                                               (size_t)(member->end - text), NULL});
    }
    names_free(&last);
}

static bool read_outline(Document *document, Error *error)
{
    const char *text = buffer_text(&document->text);
    const JsonNode *root =
        json_survey(&document->outline_arena, document_name(document), text, document->text.length,
                    BONE_LEVEL, &document->maybe_loose, error);
    const JsonNode *clips = json_get(root, "animations");
    const bool readable = document->is_rig ? root != NULL : json_is(clips, JSON_OBJECT);
    if (readable) {
        list_clips(document, document->is_rig ? NULL : clips);
    } else if (root) {
        const char *other = pack_describe_other_file(root);
        if (other)
            error_set(error, ERROR_INPUT, "not an animation file: this is %s", other);
        else
            error_set(error, ERROR_INPUT, "not an animation file: %s",
                      clips ? "'animations' is not an object" : "it has no 'animations' member");
        error_locate(error, document_name(document), text, document->text.length,
                     (size_t)((clips && !other ? clips : root)->start - text));
        error->excerpt[0] = '\0';
        error->content = other ? CONTENT_OTHER_KIND : CONTENT_NO_CLIPS;
    }
    document->outline = readable ? root : NULL;
    document->maybe_loose = document->maybe_loose || !readable;
    return readable;
}

/* Keys are laid out like the file's first key that is an object. */
static void learn_style(Document *document)
{
    static const char *const members[] = {"\"post\"", "\"vector\""};
    const char *text = document->text.data;
    document->style = json_style_of(text, document->text.length);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const char *at = strstr(text, members[i]);
        while (at && at > text && *at != '{')
            at--;
        if (at) {
            json_style_follow(&document->style, at);
            return;
        }
    }
}

Document *document_from_text(const char *path, Buffer *text, const Target *target, Error *error)
{
    return document_from_text_at(path, text, target,
                                 text_equal(path, "-") ? (Place){0} : pack_place_of(path), error);
}

Document *document_from_text_at(const char *path, Buffer *text, const Target *target, Place place,
                                Error *error)
{
    Document *document = mem_alloc(1, sizeof *document);
    document->path = mem_strdup(path);
    document->text = *text;
    *text = (Buffer){0};
    if (!read_outline(document, error)) {
        document_free(document);
        return NULL;
    }

    learn_style(document);

    document->place = place.runtime.target;
    document->runtime = place.runtime;
    if (target)
        document->runtime.target = target_given_at(target, document->place);
    document->target_source = target                 ? TARGET_GIVEN
                              : place.runtime.target ? TARGET_BY_PLACE
                                                     : TARGET_GUESSED;
    if (document->target_source == TARGET_GUESSED)
        document->runtime.target =
            pack_guess_target(document->text.data, document->text.length, document->outline);
    return document;
}

Document *document_open(const char *path, OpenOptions options, Error *error)
{
    Buffer text = {0};
    const FileStamp stamp = file_stamp(path);
    const bool missing = options.may_be_new && !text_equal(path, "-") && !file_exists(path);
    if (!missing && !file_read(path, &text, error)) {
        buffer_free(&text);
        return NULL;
    }
    const bool fresh = options.may_be_new && text.length == 0;
    if (fresh)
        buffer_add(&text, DOCUMENT_NEW_TEXT);
    Document *document = document_from_text(path, &text, options.target, error);
    if (document)
        document->stamp = stamp;
    if (document && fresh) {
        document->is_new = missing;
        document->on_disk_is_known = true;
        if (document->target_source == TARGET_GUESSED)
            document->runtime.target = target_for_new_files();
    }
    return document;
}

Document *document_blank(const Target *target)
{
    Buffer text = {0};
    Error error;
    buffer_add(&text, DOCUMENT_NEW_TEXT);
    Document *document = document_from_text("-", &text, target, &error);
    assert(document);
    document->is_scratch = true;
    document->on_disk_is_known = true;
    return document;
}

Document *document_from_rig_text(const char *path, Buffer *text, Error *error)
{
    Document *document = mem_alloc(1, sizeof *document);
    *document = (Document){.path = mem_strdup(path),
                           .text = *text,
                           .is_rig = true,
                           .rig_settled = true,
                           .runtime.target = target_reference()};
    *text = (Buffer){0};
    if (!read_outline(document, error)) {
        document_free(document);
        return NULL;
    }
    document->style = json_style_of(document->text.data, document->text.length);
    return document;
}

Document *document_open_rig(const char *path, Error *error)
{
    Buffer text = {0};
    if (file_read(path, &text, error))
        return document_from_rig_text(path, &text, error);
    buffer_free(&text);
    return NULL;
}

void document_free(Document *document)
{
    if (!document)
        return;
    clear_slots(document);
    document->outline = NULL;
    document_release_retired(document);
    document_drop_undo_to_disk(document);
    image_free(&document->texture);
    free(document->texture_given);
    free(document->shown_clip);
    ARRAY_FREE(document->clips);
    ARRAY_FREE(document->retired);
    rig_free(document->rig);
    rig_shelf_free(document->shelf_shared ? NULL : document->shelf);
    buffer_free(&document->text);
    buffer_free(&document->on_disk);
    free(document->geometry);
    free(document->path);
    free(document);
}

const char *document_name(const Document *document)
{
    return text_equal(document->path, "-") ? "<stdin>" : document->path;
}

size_t document_find_clip(const Document *document, const char *name)
{
    return name ? names_get(&document->clip_index, name) : NOT_FOUND;
}

const Clip *document_clip(Document *document, size_t index)
{
    ClipSlot *slot = &document->clips.items[index];
    if (!slot->clip)
        slot->clip = clip_read(slot->name, document->text.data + slot->start,
                               slot->end - slot->start, document->runtime);
    return slot->clip;
}

void document_forget_clip(Document *document, size_t index)
{
    clip_free(document->clips.items[index].clip);
    document->clips.items[index].clip = NULL;
}

const JsonNode *document_outline(const Document *document, Arena *arena)
{
    Error error;
    const JsonNode *root =
        document->outline
            ? document->outline
            : json_parse(arena, "", document->text.data, document->text.length, BONE_LEVEL, &error);
    assert(root);
    return root;
}

size_t document_offset(const Document *document, const Clip *clip, const char *at)
{
    return document->clips.items[document_find_clip(document, clip->name)].start +
           (size_t)(at - clip->text);
}

JsonEdit document_begin_clip_edit(const Document *document, const Clip *clip)
{
    JsonEdit edit = json_edit_begin(clip->text, "", document->style);
    if (!document->style.one_line)
        edit.first_indent =
            json_indent_at(&edit.arena, document->text.data, "",
                           document->text.data + document_offset(document, clip, clip->text));
    return edit;
}

/* The clip whose braces hold all of the splices, which are sorted. */
static size_t enclosing_slot(const Document *document, const Splices *splices)
{
    const size_t start = splices->list.items[0].start;
    const size_t end = splices->list.items[splices->list.count - 1].end;
    for (size_t i = 0; i < document->clips.count; i++)
        if (document->clips.items[i].start < start && end < document->clips.items[i].end)
            return i;
    return NOT_FOUND;
}

static bool reread_slot(Document *document, size_t index, size_t old_length, Error *error)
{
    /* Unsigned arithmetic wraps, so this also serves when the text has shrunk. */
    const size_t growth = document->text.length - old_length;
    ClipSlot *slot = &document->clips.items[index];
    const size_t length = slot->end + growth - slot->start;
    Arena arena = {0};
    const bool valid = json_parse(&arena, slot->name,
                                  arena_strndup(&arena, document->text.data + slot->start, length),
                                  length, 0, error) != NULL;
    arena_free(&arena);
    if (!valid)
        return false;
    retire(document, slot);
    slot->end += growth;
    for (size_t i = index + 1; i < document->clips.count; i++) {
        document->clips.items[i].name_start += growth;
        document->clips.items[i].start += growth;
        document->clips.items[i].end += growth;
    }
    return true;
}

bool document_apply(Document *document, Splices *splices, Splices *inverse, Error *error)
{
    if (splices->list.count == 0)
        return true;
    splices_sort(splices);
    const size_t slot = enclosing_slot(document, splices);
    const size_t old_length = document->text.length;
    document->outline = NULL;
    document->maybe_loose = true;
    if (document->undo_to_disk.count == MOST_UNDO_TO_DISK)
        document_on_disk(document);
    splices_apply(splices, &document->text, inverse);
    if (slot == NOT_FOUND ? read_outline(document, error)
                          : reread_slot(document, slot, old_length, error)) {
        if (slot == NOT_FOUND)
            learn_style(document);
        if (document->log)
            splices_record(splices, document->log);
        if (!document->on_disk_is_known)
            ARRAY_PUSH(document->undo_to_disk, splices_copy(inverse));
        return true;
    }
    splices_apply(inverse, &document->text, NULL);
    splices_free(inverse);
    error_prefix(error, "the change would break the file, so it was not made: ");
    error->kind = ERROR_REFUSED;
    error->located = false;
    return false;
}

void document_set_target(Document *document, const Target *target)
{
    document->runtime.target = target_given_at(target, document->place);
    document->target_source = TARGET_GIVEN;
    ARRAY_EACH (ClipSlot, slot, document->clips)
        retire(document, slot);
    document_forget_rig(document);
}

const Target *document_target_at(const Document *document, const char *path)
{
    const Target *by_place = pack_place_of(path).runtime.target;
    return by_place
               ? by_place
               : pack_guess_target(document->text.data, document->text.length, document->outline);
}
