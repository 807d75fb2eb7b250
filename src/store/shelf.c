/* The shelf owns its documents throughout. A workspace only holds them for a while. */
#include "keybone/store/shelf.h"

#include <stdlib.h>

const char *shelf_key(Arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    if (!real) {
        char *folder = path_absolute_folder(path);
        real = path_join(folder, path_name(path));
        free(folder);
    }
    const char *key = arena_strdup(arena, real);
    free(real);
    return key;
}

Document *shelf_lend(Shelf *shelf, const char *path)
{
    if (shelf->documents.count == 0)
        return NULL;
    Arena arena = {0};
    const size_t place = names_get(&shelf->places, shelf_key(&arena, path));
    arena_free(&arena);
    if (place == NOT_FOUND)
        return NULL;
    Document *document = shelf->documents.items[place];
    if (!documents_contain(&shelf->lent, document))
        ARRAY_PUSH(shelf->lent, document);
    return document;
}

void shelf_keep(Shelf *shelf, Document *document)
{
    if (documents_contain(&shelf->lent, document))
        return;
    names_put(&shelf->places, shelf_key(&shelf->arena, document->file.path),
              shelf->documents.count);
    ARRAY_PUSH(shelf->documents, document);
    ARRAY_PUSH(shelf->lent, document);
}

void shelf_take_back(Shelf *shelf, Workspace *workspace)
{
    Documents *open = &workspace->documents;
    size_t left = 0;
    for (size_t i = 0; i < open->count; i++) {
        Document *document = open->items[i];
        if (documents_contain(&shelf->lent, document))
            document->companions = NULL;
        else
            open->items[left++] = document;
    }
    open->count = left;
    shelf->lent.count = 0;
}

void shelf_free(Shelf *shelf)
{
    for (size_t i = 0; i < shelf->documents.count; i++)
        document_free(shelf->documents.items[i]);
    ARRAY_FREE(shelf->documents);
    ARRAY_FREE(shelf->lent);
    names_free(&shelf->places);
    arena_free(&shelf->arena);
}
