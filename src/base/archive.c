#include "archive.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool ends_like_an_archive(const char *path, size_t length)
{
    static const char *const endings[] = {".zip", ".mcpack", ".mcaddon", ".jar"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const size_t own = strlen(endings[i]);
        if (length > own && strncasecmp(path + length - own, endings[i], own) == 0)
            return true;
    }
    return false;
}

bool archive_refuse_as_file(const char *path, Error *error)
{
    if (!ends_like_an_archive(path, strlen(path)) || !file_exists(path))
        return true;
#ifdef HAVE_ZIP
    error_set(error, ERROR_INPUT, "%s",
              archive_entry_kind(path) == ENTRY_FOLDER
                  ? "this is an archive; name a file in it, as if it were a folder"
                  : "this archive is damaged, or is no zip file");
#else
    error_set(error, ERROR_INPUT, "this build opens no archives; " LACKING("libzip-dev"));
#endif
    error_in_file(error, path);
    return false;
}

#ifdef HAVE_ZIP

#include <zip.h>

/* An add-on holds packs, and those hold no more archives. */
enum { DEEPEST_NESTING = 2, READ_STEP = 1 << 16 };

typedef struct {
    char *path;
    zip_t *zip;   /* NULL if it does not open */
    Buffer bytes; /* of one within another */
} Archive;

typedef struct {
    zip_t *zip;       /* NULL outside any archive */
    const char *name; /* the rest of the path */
} Entry;

static ARRAY(Archive) archives;

/* The size that an entry declares may be false, so the limit is kept while reading too. */
static bool read_entry(zip_t *zip, const char *name, Buffer *out, Error *error)
{
    zip_stat_t status;
    if (zip_stat(zip, name, 0, &status) != 0)
        return BAD_INPUT(error, "the archive has no such file");
    zip_file_t *file = status.size > FILE_SIZE_LIMIT ? NULL : zip_fopen(zip, name, 0);
    zip_int64_t got = file ? 1 : -1;
    buffer_add(out, "");
    while (got > 0 && out->length <= FILE_SIZE_LIMIT) {
        char chunk[READ_STEP];
        got = zip_fread(file, chunk, sizeof chunk);
        buffer_append(out, chunk, got > 0 ? (size_t)got : 0);
    }
    if (file)
        zip_fclose(file);
    if (status.size > FILE_SIZE_LIMIT || out->length > FILE_SIZE_LIMIT)
        return BAD_INPUT(error, "larger than the limit of %d MiB", FILE_SIZE_LIMIT >> 20);
    return got == 0 || BAD_INPUT(error, "this entry of the archive is damaged or encrypted");
}

static void open_within(Archive *archive, Entry outer, const char *whole)
{
    Error ignored;
    if (!read_entry(outer.zip, archive->path + (outer.name - whole), &archive->bytes, &ignored)) {
        buffer_free(&archive->bytes);
        return;
    }
    zip_source_t *source =
        zip_source_buffer_create(archive->bytes.data, archive->bytes.length, 0, NULL);
    archive->zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!archive->zip)
        zip_source_free(source);
}

static zip_t *archive_at(const char *path, size_t length, Entry outer)
{
    ARRAY_EACH (const Archive, archive, archives)
        if (strlen(archive->path) == length && strncmp(archive->path, path, length) == 0)
            return archive->zip;
    Archive archive = {.path = mem_strndup(path, length)};
    if (outer.zip)
        open_within(&archive, outer, path);
    else
        archive.zip = zip_open(archive.path, ZIP_RDONLY, NULL);
    ARRAY_PUSH(archives, archive);
    return archive.zip;
}

static Entry find_entry(const char *path)
{
    Entry entry = {0};
    size_t depth = 0;
    for (size_t end = 0; path[end] && depth < DEEPEST_NESTING;) {
        end += strspn(path + end, "/");
        end += strcspn(path + end, "/");
        zip_t *zip = ends_like_an_archive(path, end) ? archive_at(path, end, entry) : NULL;
        if (zip) {
            entry = (Entry){zip, path + end + strspn(path + end, "/")};
            depth++;
        }
    }
    return entry;
}

/* What follows the folder in the name of one of the archive's entries, or NULL. */
static const char *name_within(Entry folder, zip_int64_t index)
{
    const char *name = zip_get_name(folder.zip, (zip_uint64_t)index, 0);
    const size_t length = strlen(folder.name);
    if (!name || !text_starts_with(name, folder.name))
        return NULL;
    if (length == 0 || folder.name[length - 1] == '/')
        return name + length;
    return name[length] == '/' ? name + length + 1 : NULL;
}

EntryKind archive_entry_kind(const char *path)
{
    const Entry entry = find_entry(path);
    if (!entry.zip || !*entry.name)
        return entry.zip ? ENTRY_FOLDER : ENTRY_OUTSIDE;
    if (!text_ends_with(entry.name, "/") && zip_name_locate(entry.zip, entry.name, 0) >= 0)
        return ENTRY_FILE;
    for (zip_int64_t i = 0; i < zip_get_num_entries(entry.zip, 0); i++)
        if (name_within(entry, i))
            return ENTRY_FOLDER;
    return ENTRY_MISSING;
}

bool archive_read(const char *path, Buffer *out, Error *error)
{
    const Entry entry = find_entry(path);
    if (read_entry(entry.zip, entry.name, out, error))
        return true;
    error_in_file(error, path);
    return false;
}

void archive_list(const char *path, Strings *names)
{
    const Entry folder = find_entry(path);
    for (zip_int64_t i = 0; folder.zip && i < zip_get_num_entries(folder.zip, 0); i++) {
        const char *rest = name_within(folder, i);
        if (!rest || strchr("./", *rest))
            continue;
        char *name = mem_strndup(rest, strcspn(rest, "/"));
        strings_add_once(names, name);
        free(name);
    }
}

#else

EntryKind archive_entry_kind(const char *path)
{
    (void)path;
    return ENTRY_OUTSIDE;
}

bool archive_read(const char *path, Buffer *out, Error *error)
{
    (void)out;
    return BAD_INPUT(error, "this build cannot read %s", path);
}

void archive_list(const char *path, Strings *names)
{
    (void)path, (void)names;
}

#endif
