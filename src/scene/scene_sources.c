/* A scene's animation files, and how it finds a clip by name among them. The scene opens files for
 * itself, but once the session has one of them open it borrows that document, so edits show at
 * once. */
#include "scene_parts.h"

#include "keybone/base/file.h"

#include <inttypes.h>
#include <string.h>

bool clip_name_ends_in_words(const char *full, const char *name)
{
    if (strlen(full) < strlen(name))
        return false;
    const size_t start = strlen(full) - strlen(name);
    const bool starts_word = start == 0 || full[start - 1] == '.';
    return starts_word && text_equal_folded(full + start, name);
}

void clip_name_suggest(Suggestion *suggestion, const char *full)
{
    const char *last_dot = strrchr(full, '.');
    suggestion_offer(suggestion, full);
    if (last_dot)
        suggestion_offer(suggestion, last_dot + 1);
}

/* A clip of exactly that name always wins. Only with `loosely` do its last words count too. */
static size_t find_in(const Document *document, const char *name, bool loosely)
{
    const size_t exact = document_find_clip(document, name);
    if (exact != NOT_FOUND || !loosely)
        return exact;
    for (size_t i = 0; i < document->clips.count; i++)
        if (clip_name_ends_in_words(document->clips.items[i].name, name))
            return i;
    return NOT_FOUND;
}

/* The editor keeps a file open after it has been renamed or deleted. That copy counts only while
 * the user is looking at it or has edits in it. */
static bool is_abandoned(const Scene *scene, const Document *document)
{
    return document->file.is_gone && !document_is_modified(document) &&
           document != scene->session->document;
}

static size_t find_in_source(const Scene *scene, size_t source, const char *name, bool loosely)
{
    const Document *document = scene->sources.items[source].document;
    return is_abandoned(scene, document) ? NOT_FOUND : find_in(document, name, loosely);
}

/* A later file's clip replaces an earlier one's, so the search goes backwards. */
static Document *search_sources(Scene *scene, const char *name, bool loosely, size_t *index)
{
    for (size_t i = scene->sources.count; i-- > 0;) {
        *index = find_in_source(scene, i, name, loosely);
        if (*index != NOT_FOUND) {
            names_put(&scene->source_index, arena_strdup(&scene->arena, name), i);
            return scene->sources.items[i].document;
        }
    }
    return NULL;
}

/* Clips are asked for at every frame, so the file that had the clip last time is tried first. */
static Document *find_source(Scene *scene, const char *name, size_t *index)
{
    const size_t remembered = names_get(&scene->source_index, name);
    if (remembered != NOT_FOUND) {
        *index = find_in_source(scene, remembered, name, true);
        if (*index != NOT_FOUND)
            return scene->sources.items[remembered].document;
    }
    Document *exact = search_sources(scene, name, false, index);
    return exact ? exact : search_sources(scene, name, true, index);
}

const Document *scene_find_clip(Scene *scene, const char *name, const char **full_name)
{
    size_t index = 0;
    const Document *document = find_source(scene, name, &index);
    *full_name = document ? document->clips.items[index].name : NULL;
    return document;
}

bool scene_plays(Scene *scene, const char *clip)
{
    const Strings *names = stage_clip_names(scene->stage);
    const char *full_name = NULL;
    for (size_t i = 0; clip && i < names->count; i++)
        if (scene_find_clip(scene, names->items[i], &full_name) && text_equal(full_name, clip))
            return true;
    return false;
}

const Clip *scene_clip(Scene *scene, const char *name)
{
    size_t index = 0;
    Document *document = find_source(scene, name, &index);
    if (!document)
        return NULL;
    if (scene->stand_in && text_equal(scene->stand_in->name, document->clips.items[index].name))
        return scene->stand_in;
    return document_clip(document, index);
}

/* A name that two paths to one file share. */
static const char *identity_of(const char *path, Arena *arena)
{
    const uint64_t inode = file_stamp(path).identity;
    return inode ? arena_printf(arena, "%" PRIu64, inode) : path;
}

/* The session's documents from the one at `first` on, ready to be looked up by a path. */
typedef struct {
    const Documents *documents;
    NameIndex places; /* by identity_of */
    Arena arena;
} OpenFiles;

static OpenFiles open_files_make(const Scene *scene, size_t first)
{
    OpenFiles open = {.documents = &scene->session->workspace.documents};
    for (size_t i = open.documents->count; i-- > first;)
        names_put(&open.places, identity_of(open.documents->items[i]->file.path, &open.arena), i);
    return open;
}

/* NULL if the file is not among them. */
static Document *open_files_find(OpenFiles *open, const char *path)
{
    const size_t place = names_get(&open->places, identity_of(path, &open->arena));
    if (place == NOT_FOUND || !document_is_at(open->documents->items[place], path))
        return NULL;
    return open->documents->items[place];
}

static void open_files_free(OpenFiles *open)
{
    names_free(&open->places);
    arena_free(&open->arena);
}

/* Replaces the scene's own copies of files that the session has opened since the last call. */
static void borrow_open_documents(Scene *scene)
{
    const size_t open_count = scene->session->workspace.documents.count;
    if (scene->documents_seen == open_count)
        return;
    OpenFiles open = open_files_make(scene, scene->documents_seen);
    ARRAY_EACH (SceneSource, source, scene->sources) {
        if (source->borrowed)
            continue;
        Document *document = open_files_find(&open, source->document->file.path);
        if (!document)
            continue;
        document_free(source->document);
        *source = (SceneSource){.document = document, .borrowed = true};
    }
    open_files_free(&open);
    scene->documents_seen = open_count;
}

static bool is_source(const Scene *scene, const Document *document)
{
    ARRAY_EACH (const SceneSource, source, scene->sources)
        if (source->document == document)
            return true;
    return false;
}

static bool share_a_clip(const Document *a, const Document *b)
{
    ARRAY_EACH (const ClipSlot, slot, a->clips)
        if (document_find_clip(b, slot->name) != NOT_FOUND)
            return true;
    return false;
}

/* The open document that an abandoned one was renamed to, or NULL. It is known by its clips, and of
 * several the one that was opened last is taken. */
static Document *find_successor(const Scene *scene, const Document *abandoned)
{
    const Documents *open = &scene->session->workspace.documents;
    for (size_t i = open->count; i-- > 0;) {
        Document *document = open->items[i];
        if (!is_abandoned(scene, document) && share_a_clip(abandoned, document))
            return document;
    }
    return NULL;
}

/* A successor goes just before the old file, which so takes over again if it comes back. */
static void follow_renamed_files(Scene *scene)
{
    for (size_t i = 0; i < scene->sources.count; i++) {
        const Document *old = scene->sources.items[i].document;
        if (!is_abandoned(scene, old))
            continue;
        Document *successor = find_successor(scene, old);
        if (!successor || is_source(scene, successor))
            continue;
        const size_t moved = scene->sources.count - i;
        ARRAY_PUSH(scene->sources, (SceneSource){0});
        SceneSource *place = &scene->sources.items[i];
        memmove(place + 1, place, moved * sizeof *place);
        *place = (SceneSource){.document = successor, .borrowed = true};
    }
}

bool scene_update_sources(Scene *scene)
{
    const bool more_are_open = scene->documents_seen < scene->session->workspace.documents.count;
    borrow_open_documents(scene);
    bool changed = false;
    ARRAY_EACH (SceneSource, source, scene->sources) {
        const bool abandoned = is_abandoned(scene, source->document);
        if (abandoned != source->was_abandoned || (abandoned && more_are_open))
            changed = true;
        source->was_abandoned = abandoned;
    }
    if (changed) {
        follow_renamed_files(scene);
        names_free(&scene->source_index);
    }
    return changed;
}

void scene_free_sources(Scene *scene)
{
    ARRAY_EACH (const SceneSource, source, scene->sources)
        if (!source->borrowed)
            document_free(source->document);
    ARRAY_FREE(scene->sources);
    names_free(&scene->source_index);
}

/* With no names, any text will do. */
static bool mentions_one_of(const Buffer *text, const Strings *names)
{
    for (size_t i = 0; names && i < names->count; i++)
        if (strcasestr(buffer_text(text), names->items[i]))
            return true;
    return !names;
}

/* A search for some names only is a quiet one, since a faulty file may be of no concern to it. */
static void open_source(Scene *scene, PackIndex *index, const char *path, const Strings *names)
{
    Buffer text = {0};
    Error error;
    Document *document = NULL;
    if (file_read(path, &text, &error) && mentions_one_of(&text, names))
        document = document_from_text_at(path, &text, target_reference(),
                                         pack_index_place(index, path), &error);
    if (document)
        ARRAY_PUSH(scene->sources, (SceneSource){.document = document});
    else if (!names && error.content == CONTENT_UNJUDGED)
        strings_add(&scene->session->notes, error.message);
    buffer_free(&text);
}

static void add_pack_sources(Scene *scene, PackIndex *index, const char *pack, const Strings *names,
                             OpenFiles *open)
{
    const Strings *paths = pack_index_json_files(index, pack, "animations");
    for (size_t i = 0; i < paths->count; i++) {
        Document *document = open_files_find(open, paths->items[i]);
        if (!document)
            open_source(scene, index, paths->items[i], names);
        else if (!document->is_rig)
            ARRAY_PUSH(scene->sources, (SceneSource){.document = document, .borrowed = true});
    }
}

/* The base's files come first, so that the pack's own clips replace theirs. */
void scene_open_files_with(Scene *scene, PackIndex *index, const char *pack, const Strings *names)
{
    scene_free_sources(scene);
    OpenFiles open = open_files_make(scene, 0);
    const char *base = pack_index_base(index);
    if (base)
        add_pack_sources(scene, index, base, names, &open);
    add_pack_sources(scene, index, pack, names, &open);
    scene->documents_seen = open.documents->count;
    open_files_free(&open);
}
