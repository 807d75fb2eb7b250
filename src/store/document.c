/* Opens a file as a document, settles its target, and keeps its table of clips true while the text
 * changes. A change within one clip has only that clip read again. */
#include "keybone/store/document.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"
#include "keybone/format/clip_window.h"
#include "keybone/format/project.h"
#include "keybone/format/project_outliner.h"
#include "keybone/pack/file_kind.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void document_release_retired(Document *document)
{
    clip_table_release_retired(&document->clips);
    if (!document->outline)
        arena_free(&document->outline_arena);
}

static void explain_not_animations(const Document *document, const JsonNode *root, Error *error)
{
    const char *text = document->file.text.data;
    const char *other = outliner_is_in(root) ? NULL : file_kind_if_other(document->file.path, root);
    const JsonNode *at = root;
    if (other)
        error_set(error, ERROR_INPUT, "not an animation file: this is %s", other);
    else if (project_is_named(document_name(document)) && !outliner_is_in(root))
        error_set(error, ERROR_INPUT, "not a Blockbench project: it has no 'outliner' member");
    else
        error_set(error, ERROR_INPUT, "not an animation file: %s", format_explain_none(root, &at));
    error_locate(error, document_name(document), text, document->file.text.length,
                 (size_t)(at->start - text));
    error->excerpt[0] = '\0';
    error->content = other ? CONTENT_OTHER_KIND : CONTENT_NO_CLIPS;
}

static bool read_outline(Document *document, Error *error)
{
    const char *text = buffer_text(&document->file.text);
    if (project_is_compressed(text))
        return BAD_INPUT(error, "%s: " PROJECT_IS_COMPRESSED, document_name(document));
    const JsonNode *root =
        json_survey(&document->outline_arena, document_name(document), text,
                    document->file.text.length, BONE_LEVEL, &document->maybe_loose, error);
    const Format *format = document->is_rig ? NULL : format_of(root);
    const bool readable = format || (root && document->is_rig);
    if (format == &PROJECT_FORMAT)
        resolver_note_project_text(document->resolver);
    if (format)
        clip_table_fill(&document->clips, format, text, root);
    else if (root && !readable)
        explain_not_animations(document, root, error);
    document->outline = readable ? root : NULL;
    document->maybe_loose = document->maybe_loose || !readable;
    return readable;
}

static void learn_style(Document *document)
{
    const Format *format = document->clips.format;
    const Buffer *text = &document->file.text;
    if (format)
        document->style = format->learn_style(text->data, text->length);
    else
        document->style = json_style_of(text->data, text->length);
}

/* This is asked only when a file is opened, so that no edit can make it one of another kind. */
static bool is_of_wanted_kind(const Document *document, Error *error)
{
    if (document->is_rig || document->clips.format->own_target)
        return true;
    if (!file_kind_if_other(document->file.path, document->outline))
        return true;
    explain_not_animations(document, document->outline, error);
    return false;
}

/* Takes the text over, even when it fails. The document has no target yet. */
static Document *read_document(const char *path, Buffer *text, bool is_rig, Error *error)
{
    Document *document = mem_alloc(1, sizeof *document);
    document->file = file_text_make(path, text);
    document->resolver = resolver_create();
    document->is_rig = is_rig;
    if (!read_outline(document, error) || !is_of_wanted_kind(document, error)) {
        document_free(document);
        return NULL;
    }
    learn_style(document);
    return document;
}

static const Target *guess_target(const Document *document)
{
    const Buffer *text = &document->file.text;
    return pack_guess_target(text->data, text->length, document->outline);
}

static void settle_target(Document *document, const Target *given, Place place)
{
    if (document->clips.format->own_target) {
        document->runtime.target = guess_target(document);
        document->target_source = TARGET_BY_FORMAT;
        return;
    }
    document->place = place.runtime.target;
    document->runtime = place.runtime;
    if (given) {
        document->runtime.target = target_given_at(given, document->place);
        document->target_source = TARGET_GIVEN;
    } else if (document->place) {
        document->target_source = TARGET_BY_PLACE;
    } else {
        document->runtime.target = guess_target(document);
        document->target_source = TARGET_GUESSED;
    }
}

bool document_allows_target(const Document *document, const Target *target, Error *error)
{
    const Target *for_projects = target_for_projects(NULL);
    const bool is_project = document_is_project(document);
    if (is_project == target_plays_like(target, for_projects))
        return true;
    if (is_project)
        return BAD_INPUT(error, "a project's target is always %s; to play it as %s does, export it",
                         for_projects->name, target->title);
    return BAD_INPUT(error, "the target %s is only for projects (.bbmodel)", target->name);
}

/* Takes the text over, even when it fails. */
static Document *open_text(const char *path, Buffer *text, const Target *target, Place place,
                           const ProjectSettings *settings, Error *error)
{
    Document *document = read_document(path, text, false, error);
    if (!document)
        return NULL;
    if (target && !document_allows_target(document, target, error)) {
        error_prefix(error, "%s: ", document_name(document));
        document_free(document);
        return NULL;
    }
    if (!target && settings->target != target_for_projects(NULL))
        target = settings->target;
    settle_target(document, target, place);
    document_take_project(document, settings);
    return document;
}

/* `index` may be NULL. */
static Place place_of(PackIndex *index, const char *path)
{
    if (text_equal(path, "-"))
        return (Place){0};
    return index ? pack_index_place(index, path) : pack_place_of(path);
}

Document *document_from_text_at(const char *path, Buffer *text, const Target *target, Place place,
                                Error *error)
{
    ProjectSettings settings;
    if (project_settings_for(path, &settings, error))
        return open_text(path, text, target, place, &settings, error);
    buffer_free(text);
    return NULL;
}

Document *document_from_text(const char *path, Buffer *text, const Target *target, Error *error)
{
    return document_from_text_at(path, text, target, place_of(NULL, path), error);
}

Document *document_for_empty_file(const char *path, const Target *target)
{
    Buffer text = {0};
    Error ignored;
    buffer_add(&text, ANIMATION_NEW_TEXT);
    ProjectSettings settings;
    project_settings_for(path, &settings, &ignored);
    if (target == target_for_projects(NULL))
        target = NULL;
    Document *document = open_text(path, &text, target, place_of(NULL, path), &settings, &ignored);
    assert(document);
    /* The disk holds nothing, and not the text that the document starts with. */
    document->file.on_disk_is_known = true;
    return document;
}

static Document *start_new_file(const char *path, const Target *target, bool is_missing)
{
    Document *document = document_for_empty_file(path, target);
    document->file.is_new = is_missing;
    if (document->target_source == TARGET_GUESSED)
        document->runtime.target = target_for_new_files();
    return document;
}

Document *document_open(const char *path, OpenOptions options, Error *error)
{
    ProjectSettings settings;
    if (!project_settings_for(path, &settings, error))
        return NULL;
    /* The stamp is taken first, so that a write during the reading shows as a change. */
    const FileStamp stamp = file_stamp(path);
    const bool is_missing = options.may_be_new && !text_equal(path, "-") && !file_exists(path);
    Buffer text = {0};
    if (!is_missing && !file_read(path, &text, error)) {
        buffer_free(&text);
        return NULL;
    }
    Document *document = NULL;
    if (options.may_be_new && text.length == 0 && project_is_named(path))
        error_set(error, ERROR_INPUT,
                  "%s: there is no project there; make its model in Blockbench first", path);
    else if (options.may_be_new && text.length == 0)
        document = start_new_file(path, options.target, is_missing);
    else
        document = document_from_text_at(path, &text, options.target, place_of(options.index, path),
                                         error);
    if (document)
        document->file.stamp = stamp;
    if (document && options.index)
        resolver_share_index(document->resolver, options.index);
    buffer_free(&text);
    return document;
}

Document *document_blank(const Target *target)
{
    Document *document = document_for_empty_file("-", target);
    document->file.is_scratch = true;
    return document;
}

Document *document_from_rig_text(const char *path, Buffer *text, Error *error)
{
    Document *document = read_document(path, text, true, error);
    if (document)
        document->runtime.target = target_reference();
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
    if (!document->original)
        resolver_free(document->resolver);
    file_text_free(&document->file);
    free(document);
}

bool document_is_at(const Document *document, const char *path)
{
    return text_equal(document->file.path, path) || file_is_same(document->file.path, path);
}

bool document_is_project(const Document *document)
{
    return document->clips.format == &PROJECT_FORMAT;
}

bool document_is_modified(const Document *document)
{
    return document->file.revision != document->file.saved_revision;
}

const char *document_name(const Document *document)
{
    return text_equal(document->file.path, "-") ? "<stdin>" : document->file.path;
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
    return clip_table_get(&document->clips, index, document->file.text.data, document->runtime);
}

void document_forget_clip(Document *document, size_t index)
{
    clip_table_forget(&document->clips, index);
}

const JsonNode *document_outline(const Document *document, Arena *arena)
{
    if (document->outline)
        return document->outline;
    const Buffer *text = &document->file.text;
    Error ignored;
    const JsonNode *root = json_parse(arena, "", text->data, text->length, BONE_LEVEL, &ignored);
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
            json_indent_at(&edit.arena, document->file.text.data, "",
                           document->file.text.data + document_offset(document, clip, clip->text));
    return edit;
}

/* The clip whose braces hold all of the splices, which are sorted. */
static size_t enclosing_slot(const Document *document, const Splices *splices)
{
    const size_t start = splices->list.items[0].start;
    const size_t end = splices->list.items[splices->list.count - 1].end;
    return clip_table_enclosing(&document->clips, start, end);
}

/* `slot` is the clip that holds the change, or NOT_FOUND. Fails if the text cannot be read. */
static bool follow_change(Document *document, const Splices *splices, size_t slot,
                          size_t old_length, Error *error)
{
    if (slot != NOT_FOUND &&
        !clip_table_name_may_differ(&document->clips, slot, &document->file.text, old_length))
        return clip_table_follow_change(&document->clips, slot, &document->file.text, old_length,
                                        error);
    const size_t start = splices->list.items[0].start;
    const size_t end = splices->list.items[splices->list.count - 1].end;
    /* A change that reaches the start of the file may have changed its style. */
    if (start > 0 &&
        clip_window_follow_change(&document->clips, &document->file.text, old_length, start, end))
        return true;
    if (!read_outline(document, error))
        return false;
    learn_style(document);
    return true;
}

bool document_apply(Document *document, Splices *splices, Splices *inverse, Error *error)
{
    if (splices->list.count == 0)
        return true;
    splices_sort(splices);
    const size_t slot = enclosing_slot(document, splices);
    const size_t old_length = document->file.text.length;
    document->outline = NULL;
    document->maybe_loose = true;
    splices_apply(splices, &document->file.text, inverse);
    if (follow_change(document, splices, slot, old_length, error)) {
        file_text_record_change(&document->file, splices, inverse);
        return true;
    }
    splices_apply(inverse, &document->file.text, NULL);
    splices_free(inverse);
    error_prefix(error, "the change would break the file, so it was not made: ");
    error->kind = ERROR_REFUSED;
    error->located = false;
    return false;
}

void document_set_target(Document *document, const Target *target)
{
    Error ignored;
    if (document->target_source == TARGET_BY_FORMAT ||
        !document_allows_target(document, target, &ignored))
        return;
    document->runtime.target = target_given_at(target, document->place);
    document->target_source = TARGET_GIVEN;
    clip_table_retire_all(&document->clips);
    resolver_forget_rig(document->resolver);
}

const Target *document_target_at(const Document *document, const char *path)
{
    if (document->target_source == TARGET_BY_FORMAT)
        return document->runtime.target;
    ProjectSettings settings;
    Error ignored;
    if (project_settings_for(path, &settings, &ignored) && settings.target)
        return settings.target;
    const Target *by_place = pack_place_of(path).runtime.target;
    return by_place ? by_place : guess_target(document);
}
