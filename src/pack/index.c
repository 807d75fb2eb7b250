/* The index is a store of tables, each of which is filled when it is first asked for. This file
 * keeps the tables and reads files' contents. index_files.c lists folders. */
#include "keybone/pack/index.h"

#include "keybone/base/file.h"

#include <stdlib.h>

/* All the tables of one kind. */
typedef struct {
    const IndexTableKind *kind;
    NameIndex keys; /* to places in `tables` */
    ARRAY(void *) tables;
} TablesOfKind;

struct PackIndex {
    char *base;
    OpenTextReader *read_open; /* or NULL */
    const void *read_context;
    Arena arena; /* holds the tables and their keys */
    ARRAY(TablesOfKind *) kinds;
    size_t generation;
};

PackIndex *pack_index_create(const char *base)
{
    PackIndex *index = mem_alloc(1, sizeof *index);
    mem_replace_string(&index->base, base);
    return index;
}

void pack_index_refresh(PackIndex *index)
{
    for (size_t i = 0; i < index->kinds.count; i++) {
        TablesOfKind *all = index->kinds.items[i];
        for (size_t j = 0; all->kind->release && j < all->tables.count; j++)
            all->kind->release(all->tables.items[j]);
        names_free(&all->keys);
        ARRAY_FREE(all->tables);
    }
    ARRAY_FREE(index->kinds);
    arena_free(&index->arena);
    index->generation++;
}

size_t pack_index_generation(const PackIndex *index)
{
    return index->generation;
}

void pack_index_free(PackIndex *index)
{
    if (!index)
        return;
    pack_index_refresh(index);
    free(index->base);
    free(index);
}

const char *pack_index_base(const PackIndex *index)
{
    return index->base;
}

Arena *pack_index_arena(PackIndex *index)
{
    return &index->arena;
}

static TablesOfKind *tables_of_kind(PackIndex *index, const IndexTableKind *kind)
{
    for (size_t i = 0; i < index->kinds.count; i++)
        if (index->kinds.items[i]->kind == kind)
            return index->kinds.items[i];
    TablesOfKind *all = arena_alloc(&index->arena, 1, sizeof *all);
    all->kind = kind;
    ARRAY_PUSH(index->kinds, all);
    return all;
}

void *pack_index_table(PackIndex *index, const IndexTableKind *kind, const char *key)
{
    TablesOfKind *all = tables_of_kind(index, kind);
    const size_t place = names_get(&all->keys, key);
    if (place != NOT_FOUND && all->tables.items)
        return all->tables.items[place];
    const char *own_key = arena_strdup(&index->arena, key);
    void *table = arena_alloc(&index->arena, 1, kind->size);
    names_put(&all->keys, own_key, all->tables.count);
    ARRAY_PUSH(all->tables, table);
    if (kind->fill)
        kind->fill(index, own_key, table);
    return table;
}

void pack_index_read_through(PackIndex *index, OpenTextReader *read, const void *context)
{
    index->read_open = read;
    index->read_context = context;
}

bool pack_index_read(const PackIndex *index, const char *path, Buffer *out, Error *error)
{
    const Buffer *open = index->read_open ? index->read_open(index->read_context, path).text : NULL;
    if (!open)
        return file_read(path, out, error);
    buffer_append(out, buffer_text(open), open->length);
    return true;
}

typedef struct {
    const JsonNode *root;
    const Error *error; /* why there is no root */
} ParsedFile;

static void parse_file(PackIndex *index, const char *path, void *table)
{
    ParsedFile *parsed = table;
    Buffer text = {0};
    Error error;
    if (pack_index_read(index, path, &text, &error)) {
        const char *kept = arena_strndup(&index->arena, buffer_text(&text), text.length);
        parsed->root = json_parse(&index->arena, path, kept, text.length, JSON_DEPTH_LIMIT, &error);
    }
    if (!parsed->root)
        parsed->error = arena_copy(&index->arena, &error, 1, sizeof error);
    buffer_free(&text);
}

const JsonNode *pack_index_json(PackIndex *index, const char *path, Error *error)
{
    static const IndexTableKind kind = {sizeof(ParsedFile), parse_file, NULL};
    const ParsedFile *parsed = pack_index_table(index, &kind, path);
    if (!parsed->root && error)
        *error = *parsed->error;
    return parsed->root;
}

static void read_geometries(PackIndex *index, const char *path, void *set)
{
    Buffer text = {0};
    Error ignored;
    if (pack_index_read(index, path, &text, &ignored))
        geometry_set_add(set, path, buffer_text(&text), text.length, &ignored);
    buffer_free(&text);
}

static void release_geometries(void *set)
{
    geometry_set_free(set);
}

const GeometrySet *pack_index_geometries(PackIndex *index, const char *path)
{
    static const IndexTableKind kind = {sizeof(GeometrySet), read_geometries, release_geometries};
    return pack_index_table(index, &kind, path);
}
