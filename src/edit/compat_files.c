/* Finds and reads a pack's compat files. Only the one that is changed becomes a document. */
#include "compat_files.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

static const char NEW_TEXT[] = "{\n  \"format_version\": 2\n}\n";

/* The part of the path up to NAMESPACE, if "NAMESPACE/animations/" is in it; otherwise NULL. */
static const char *cut_at_namespace(Arena *arena, const char *path)
{
    const Target *target = target_of_namespace(path, "animations/");
    if (!target)
        return NULL;
    const char *name = target->pack.own_namespace;
    /* The slash keeps "my_NAMESPACE" from matching, so the path's first folder needs one too. */
    const char *rooted = arena_printf(arena, "/%s", path);
    const char *found = strstr(rooted, arena_printf(arena, "/%s/animations/", name));
    return arena_strndup(arena, path, (size_t)(found - rooted) + strlen(name));
}

/* The user's own spelling of the path is preferred, since messages and diffs show it. */
static const char *find_namespace_folder(Arena *arena, const char *path)
{
    const char *found = cut_at_namespace(arena, path);
    if (found && !strstr(path + strlen(found), "/../"))
        return found;
    char *folder = path_absolute_folder(path);
    found = cut_at_namespace(arena, arena_printf(arena, "%s/", folder));
    free(folder);
    return found;
}

/* A file that has changed on disk since it was opened is merged when it is saved. */
static bool read_text(const CompatFiles *compat, const char *path, Buffer *text, Error *error)
{
    const Document *open = session_find_open(compat->session, path, true);
    if (!open)
        return file_read(path, text, error);
    buffer_append(text, open->file.text.data, open->file.text.length);
    return true;
}

static bool add_text(CompatFiles *compat, const char *path, const char *text, size_t length,
                     Error *error)
{
    Arena *arena = &compat->arena;
    CompatFile file = {arena_strdup(arena, path), arena_strndup(arena, text, length), NULL};
    file.root = json_parse(arena, file.path, file.text, length, JSON_DEPTH_LIMIT, error);
    /* A file with no version has the old layout, in which the new members mean nothing. */
    if (json_get(file.root, "format_version"))
        ARRAY_PUSH(compat->files, file);
    return file.root != NULL;
}

static bool add_file(CompatFiles *compat, const char *path, Error *error)
{
    Buffer text = {0};
    const bool added = read_text(compat, path, &text, error) &&
                       add_text(compat, path, buffer_text(&text), text.length, error);
    buffer_free(&text);
    return added;
}

static void list_paths(CompatFiles *compat, Strings *paths)
{
    folder_find_json(compat->namespace_folder, "compat", paths);
    const char *folder = arena_printf(&compat->arena, "%s/compat/", compat->namespace_folder);
    const Documents *open = &compat->session->workspace.documents;
    for (size_t i = 0; i < open->count; i++) {
        const FileText *file = &open->items[i]->file;
        if (file->is_new && open->items[i]->is_rig && text_starts_with(file->path, folder))
            strings_add_once(paths, file->path);
    }
}

bool compat_files_read(Session *session, CompatFiles *compat, Error *error)
{
    *compat = (CompatFiles){.session = session};
    const Document *document = session->document;
    const Target *target = document->runtime.target;
    if (target_layout(target) != PACK_OF_COMPAT_FILES)
        return REFUSE(error, "%s has no compat files", target->title);
    compat->namespace_folder = find_namespace_folder(&compat->arena, document->file.path);
    if (!compat->namespace_folder)
        return REFUSE(error, "%s is in no pack: %s reads clips only from assets/%s/animations/",
                      path_name(document_name(document)), target->title,
                      target->pack.own_namespace);
    if (file_is_archived(document->file.path))
        return REFUSE(error, "the pack is an archive, which is read-only");
    Strings paths = {0};
    list_paths(compat, &paths);
    bool valid = true;
    for (size_t i = 0; valid && i < paths.count; i++)
        valid = add_file(compat, paths.items[i], error);
    strings_free(&paths);
    return valid;
}

void compat_files_free(CompatFiles *compat)
{
    ARRAY_FREE(compat->files);
    arena_free(&compat->arena);
}

/* A file in the old layout may have the name already. */
static const char *unused_path(CompatFiles *compat, const char *stem)
{
    Arena *arena = &compat->arena;
    const char *path = arena_printf(arena, "%s/compat/%s.json", compat->namespace_folder, stem);
    for (int number = 2; file_exists(path); number++)
        path = arena_printf(arena, "%s/compat/%s_%d.json", compat->namespace_folder, stem, number);
    return path;
}

const CompatFile *compat_files_choose(CompatFiles *compat)
{
    char *stem = path_stem(compat->session->document->file.path);
    if (compat->files.count == 0) {
        Error cannot_happen;
        add_text(compat, unused_path(compat, stem), NEW_TEXT, strlen(NEW_TEXT), &cannot_happen);
    }
    const char *name = arena_printf(&compat->arena, "%s.json", stem);
    free(stem);
    ARRAY_EACH (const CompatFile, file, compat->files)
        if (text_equal(path_name(file->path), name))
            return file;
    return compat->files.items;
}

static bool file_has_clip(const CompatFiles *compat, const char *path, const char *name)
{
    const Document *open = session_find_open(compat->session, path, false);
    if (open)
        return document_find_clip(open, name) != NOT_FOUND;
    Error reported_by_check;
    Document *document = document_open(path, (OpenOptions){0}, &reported_by_check);
    const bool found = document && document_find_clip(document, name) != NOT_FOUND;
    document_free(document);
    return found;
}

bool compat_pack_has_clip(const CompatFiles *compat, const char *name)
{
    if (document_find_clip(compat->session->document, name) != NOT_FOUND)
        return true;
    Strings paths = {0};
    folder_find_json(compat->namespace_folder, "animations", &paths);
    bool found = false;
    for (size_t i = 0; !found && i < paths.count; i++)
        found = file_has_clip(compat, paths.items[i], name);
    strings_free(&paths);
    return found;
}

JsonEdit compat_file_begin_edit(const CompatFile *file)
{
    return json_edit_begin(file->text, "", json_style_of(file->text, strlen(file->text)));
}

static Document *open_file(Session *session, const CompatFile *file, Error *error)
{
    if (file_exists(file->path) || session_find_open(session, file->path, true))
        return session_open_rig_file(session, file->path, error);
    Buffer text = {0};
    buffer_add(&text, file->text);
    Document *document = document_from_rig_text(file->path, &text, error);
    if (document) {
        document->file.is_new = true;
        workspace_add(&session->workspace, document);
    }
    return document;
}

bool compat_file_apply(CompatFiles *compat, const CompatFile *file, JsonEdit *edit, Error *error)
{
    Document *document = open_file(compat->session, file, error);
    if (document)
        return workspace_apply_edit(&compat->session->workspace, document, NULL, edit, error);
    json_edit_free(edit);
    return false;
}
