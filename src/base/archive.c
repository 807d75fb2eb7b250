/* Reads zip archives through libzip. A path is followed part by part, and a part that is named like
 * an archive and opens as one is entered as a folder. Zip programs spell the names of entries in
 * several ways, so all names are brought to one form when the archive is opened. */
#include "archive.h"

#include "keybone/base/names.h"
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

bool archive_name_fits(const char *path)
{
    return ends_like_an_archive(path, strlen(path));
}

void archive_explain_not_a_file(const char *path, Error *error)
{
#ifdef HAVE_ZIP
    if (archive_entry_kind(path) == ENTRY_FOLDER)
        error_set(error, ERROR_INPUT,
                  "this is an archive; name a file in it, as if it were a folder");
    else
        error_set(error, ERROR_INPUT, "this archive is damaged, or is no zip file");
#else
    error_set(error, ERROR_INPUT, "this build opens no archives; " LACKING("libzip-dev"));
#endif
    error_in_file(error, path);
}

#ifdef HAVE_ZIP

#include <zip.h>

/* An add-on holds packs, and those hold no more archives. */
enum { DEEPEST_NESTING = 2, READ_STEP = 1 << 16 };

typedef struct {
    char *path;
    zip_t *zip;      /* NULL if it does not open */
    Buffer bytes;    /* the contents of an archive that is inside another */
    Strings names;   /* the normal name of each entry, in the archive's order */
    NameIndex index; /* from such a name to the first entry that has it */
} Archive;

typedef struct {
    const Archive *archive; /* NULL outside any archive */
    const char *name;       /* the rest of the path, as it was given */
} Entry;

static ARRAY(Archive *) archives;

/* Parts the name with single slashes and drops each ".", so that "./a/b" and "a\b" are both "a/b".
 * A folder keeps the slash at its end. The caller frees the result. */
static char *normal_name(const char *name)
{
    Buffer normal = {0};
    while (*name) {
        const size_t length = strcspn(name, "/\\");
        const bool more_follows = name[length] != '\0';
        const bool adds_nothing = length == 0 || (length == 1 && *name == '.');
        if (!adds_nothing) {
            buffer_append(&normal, name, length);
            if (more_follows)
                buffer_add_char(&normal, '/');
        }
        name += more_follows ? length + 1 : length;
    }
    return buffer_take(&normal);
}

static void index_entries(Archive *archive)
{
    const zip_int64_t count = zip_get_num_entries(archive->zip, 0);
    for (zip_int64_t i = 0; i < count; i++) {
        const char *name = zip_get_name(archive->zip, (zip_uint64_t)i, 0);
        ARRAY_PUSH(archive->names, normal_name(name ? name : ""));
    }
    for (size_t i = archive->names.count; i-- > 0;)
        names_put(&archive->index, archive->names.items[i], i);
}

/* The file's place in the archive, or NOT_FOUND. */
static size_t find_file(Entry entry)
{
    char *name = normal_name(entry.name);
    const bool names_a_folder = !*name || text_ends_with(name, "/");
    const size_t index = names_a_folder ? NOT_FOUND : names_get(&entry.archive->index, name);
    free(name);
    return index;
}

/* Reads to the end, or to just past the size limit. Fails if the entry cannot be unpacked. */
static bool unpack(zip_t *zip, size_t index, Buffer *out)
{
    zip_file_t *file = zip_fopen_index(zip, index, 0);
    if (!file)
        return false;
    zip_int64_t got = 0;
    do {
        char chunk[READ_STEP];
        got = zip_fread(file, chunk, sizeof chunk);
        if (got > 0)
            buffer_append(out, chunk, (size_t)got);
    } while (got > 0 && out->length <= FILE_SIZE_LIMIT);
    zip_fclose(file);
    return got >= 0;
}

/* The size that an entry declares may be false, so the limit is kept while reading too. */
static bool read_entry(Entry entry, Buffer *out, Error *error)
{
    const size_t index = entry.archive ? find_file(entry) : NOT_FOUND;
    zip_stat_t status;
    if (index == NOT_FOUND || zip_stat_index(entry.archive->zip, index, 0, &status) != 0)
        return BAD_INPUT(error, "the archive has no such file");
    buffer_add(out, "");
    if (status.size <= FILE_SIZE_LIMIT && !unpack(entry.archive->zip, index, out))
        return BAD_INPUT(error, "this entry of the archive is damaged or encrypted");
    if (status.size > FILE_SIZE_LIMIT || out->length > FILE_SIZE_LIMIT)
        return BAD_INPUT(error, "larger than the limit of %d MiB", FILE_SIZE_LIMIT >> 20);
    return true;
}

/* Opens an archive that is an entry of another. `bytes` must outlive the result. */
static zip_t *open_nested(Entry entry, Buffer *bytes)
{
    Error ignored;
    if (!read_entry(entry, bytes, &ignored)) {
        buffer_free(bytes);
        return NULL;
    }
    zip_source_t *source = zip_source_buffer_create(bytes->data, bytes->length, 0, NULL);
    if (!source)
        return NULL;
    zip_t *zip = zip_open_from_source(source, ZIP_RDONLY, NULL);
    if (!zip)
        zip_source_free(source);
    return zip;
}

/* The archive that the first `length` bytes of the path name, opened on first use. `outer` is the
 * archive that the path has entered so far, if any. */
static const Archive *archive_at(const char *path, size_t length, Entry outer)
{
    for (size_t i = 0; i < archives.count; i++) {
        const Archive *known = archives.items[i];
        if (strlen(known->path) == length && strncmp(known->path, path, length) == 0)
            return known;
    }
    Archive *archive = mem_alloc(1, sizeof *archive);
    archive->path = mem_strndup(path, length);
    if (outer.archive) {
        const char *name = archive->path + (outer.name - path);
        archive->zip = open_nested((Entry){outer.archive, name}, &archive->bytes);
    } else {
        archive->zip = zip_open(archive->path, ZIP_RDONLY, NULL);
    }
    if (archive->zip)
        index_entries(archive);
    ARRAY_PUSH(archives, archive);
    return archive;
}

/* Splits a path into the innermost archive on it and the rest. */
static Entry find_entry(const char *path)
{
    Entry entry = {0};
    size_t depth = 0;
    for (size_t end = 0; path[end] && depth < DEEPEST_NESTING;) {
        end += strspn(path + end, "/");
        end += strcspn(path + end, "/");
        if (!ends_like_an_archive(path, end))
            continue;
        const Archive *archive = archive_at(path, end, entry);
        if (archive->zip) {
            entry = (Entry){archive, path + end + strspn(path + end, "/")};
            depth++;
        }
    }
    return entry;
}

/* What follows the folder in a name, or NULL if the name is not in that folder. */
static const char *name_within(const char *folder, const char *name)
{
    const size_t length = strlen(folder);
    if (!text_starts_with(name, folder))
        return NULL;
    if (length == 0 || folder[length - 1] == '/')
        return name + length;
    return name[length] == '/' ? name + length + 1 : NULL;
}

/* An archive need not have entries for its folders: a name that starts with one is enough. */
static bool is_folder(Entry entry)
{
    const Strings *names = &entry.archive->names;
    char *folder = normal_name(entry.name);
    bool found = !*folder;
    for (size_t i = 0; !found && i < names->count; i++)
        found = name_within(folder, names->items[i]) != NULL;
    free(folder);
    return found;
}

EntryKind archive_entry_kind(const char *path)
{
    const Entry entry = find_entry(path);
    if (!entry.archive)
        return ENTRY_OUTSIDE;
    if (find_file(entry) != NOT_FOUND)
        return ENTRY_FILE;
    return is_folder(entry) ? ENTRY_FOLDER : ENTRY_MISSING;
}

bool archive_read(const char *path, Buffer *out, Error *error)
{
    if (read_entry(find_entry(path), out, error))
        return true;
    error_in_file(error, path);
    return false;
}

void archive_list(const char *path, Strings *names)
{
    const Entry entry = find_entry(path);
    if (!entry.archive)
        return;
    char *folder = normal_name(entry.name);
    for (size_t i = 0; i < entry.archive->names.count; i++) {
        const char *rest = name_within(folder, entry.archive->names.items[i]);
        /* The folder's own entry and hidden names are left out. */
        if (!rest || !*rest || *rest == '.')
            continue;
        char *name = mem_strndup(rest, strcspn(rest, "/"));
        strings_add_once(names, name);
        free(name);
    }
    free(folder);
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
    (void)path;
    (void)names;
}

#endif
