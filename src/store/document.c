#include "keybone/store/document.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* After so many changes a copy of the saved text is cheaper than the splices that undo them. */
enum { MOST_UNDO_TO_DISK = 16 };

void document_release_retired(Document *document)
{
    clip_table_release_retired(&document->clips);
    if (!document->outline)
        arena_free(&document->outline_arena);
}

static void explain_no_format(const Document *document, const JsonNode *root, Error *error)
{
    const char *text = document->text.data;
    const char *other = pack_describe_other_file(root);
    const JsonNode *at = root;
    if (other)
        error_set(error, ERROR_INPUT, "not an animation file: this is %s", other);
    else
        error_set(error, ERROR_INPUT, "not an animation file: %s", format_explain_none(root, &at));
    error_locate(error, document_name(document), text, document->text.length,
                 (size_t)(at->start - text));
    error->excerpt[0] = '\0';
    error->content = other ? CONTENT_OTHER_KIND : CONTENT_NO_CLIPS;
}

static bool read_outline(Document *document, Error *error)
{
    const char *text = buffer_text(&document->text);
    const JsonNode *root =
        json_survey(&document->outline_arena, document_name(document), text, document->text.length,
                    BONE_LEVEL, &document->maybe_loose, error);
    const Format *format = document->is_rig ? NULL : format_of(root);
    const bool readable = format || (root && document->is_rig);
    if (format)
        clip_table_fill(&document->clips, format, text, root);
    else if (root && !readable)
        explain_no_format(document, root, error);
    document->outline = readable ? root : NULL;
    document->maybe_loose = document->maybe_loose || !readable;
    return readable;
}

static void learn_style(Document *document)
{
    const Format *format = document->clips.format;
    const Buffer *text = &document->text;
    document->style = format ? format->learn_style(text->data, text->length)
                             : json_style_of(text->data, text->length);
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
        buffer_add(&text, ANIMATION_NEW_TEXT);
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
    buffer_add(&text, ANIMATION_NEW_TEXT);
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
    learn_style(document);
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
    clip_table_free(&document->clips);
    document->outline = NULL;
    document_release_retired(document);
    document_drop_undo_to_disk(document);
    image_free(&document->texture);
    free(document->texture_given);
    free(document->shown_clip);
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
    return clip_table_find(&document->clips, name);
}

size_t document_choose_clip(const Document *document, const char *name, Error *error)
{
    return clip_table_choose(&document->clips, name, error);
}

const Clip *document_clip(Document *document, size_t index)
{
    return clip_table_get(&document->clips, index, document->text.data, document->runtime);
}

void document_forget_clip(Document *document, size_t index)
{
    clip_table_forget(&document->clips, index);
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
    return clip_table_enclosing(&document->clips, start, end);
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
                          : clip_table_follow_change(&document->clips, slot, &document->text,
                                                     old_length, error)) {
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
    clip_table_retire_all(&document->clips);
    document_forget_rig(document);
}

const Target *document_target_at(const Document *document, const char *path)
{
    const Target *by_place = pack_place_of(path).runtime.target;
    return by_place
               ? by_place
               : pack_guess_target(document->text.data, document->text.length, document->outline);
}
