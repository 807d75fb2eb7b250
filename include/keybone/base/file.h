/* Reading files and folders, and replacing files without risk. A zip archive reads as a folder. */
#ifndef KEYBONE_BASE_FILE_H
#define KEYBONE_BASE_FILE_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"
#include "keybone/base/path.h"

#include <stdint.h>

enum { FILE_SIZE_LIMIT = 256 << 20 };

/* Appends the file to `out`; "-" is standard input. */
bool file_read(const char *path, Buffer *out, Error *error);
/* The same, but it may stop after so many bytes, and has no limit of its own. */
bool file_read_up_to(const char *path, size_t bytes, Buffer *out, Error *error);
bool file_exists(const char *path);
bool file_is_folder(const char *path);
bool file_is_regular(const char *path);
/* Whether it is an archive or within one, and so cannot be written. */
bool file_is_archived(const char *path);
/* Whether both paths lead to one existing file. */
bool file_is_same(const char *a, const char *b);

/* Gives 0 or an errno value. */
int file_write_all(int descriptor, const char *bytes, size_t length);

/* It differs once the file may have been written to. Zeroed if there is no file. */
typedef struct {
    uint64_t identity, size, changed;
} FileStamp;

FileStamp file_stamp(const char *path);
bool file_stamp_equal(FileStamp a, FileStamp b);

typedef struct {
    const char *path;
    const char *bytes;
    size_t length;
} FileWrite;

/* Replaces all of the files or none. If one fails, those before it are put back, and the error
 * names any for which that failed too. Symbolic links are followed, and the mode and owner carry
 * over. `notes`, unless NULL, hears of each file that was parted from its hard links. */
bool file_write_together(const FileWrite *writes, size_t count, Strings *notes, Error *error);
/* The same for one file. */
bool file_write(const char *path, const char *bytes, size_t length, Error *error);
/* Makes the folders on the way to a file. One that cannot be made is left for the write that
 * follows to report. `made`, unless NULL, gets the new ones, parents first. */
void folders_make_for(const char *path, Strings *made);
/* Takes those folders away again, if they are empty. */
void folders_remove(const Strings *made);
/* Makes the names in a folder survive a power cut, where the file system allows it. */
void folder_sync(const char *folder);

/* Adds the paths of a folder's entries, sorted, leaving out those that start with a dot. */
void folder_list(const char *folder, Strings *paths);

typedef enum {
    FOLDER_ENTRY_FILE,
    FOLDER_ENTRY_FOLDER,
    FOLDER_ENTRY_BUILD_OUTPUT, /* a folder that a build tool fills with copies of the sources */
    FOLDER_ENTRY_LINK,
    FOLDER_ENTRY_SPECIAL /* a pipe, a socket or a device */
} FolderEntryKind;

typedef struct {
    char *path;
    const char *name; /* it points into the path */
    FolderEntryKind kind;
} FolderEntry;

typedef ARRAY(FolderEntry) FolderEntries;

/* Like folder_list, but with the kind of each entry. `entries` must be empty, and the paths are
 * put in the arena. An archive that lies in a folder on disk is a file. */
void folder_read(const char *folder, Arena *arena, FolderEntries *entries);
/* Whether it is a file, or a link to a file within the pack. */
bool folder_entry_is_file_of(const FolderEntry *entry, const char *pack);
/* Adds the .json files at any depth below a part of a pack, such as "entity" or "" for all of it,
 * sorted. Links that lead out of the pack or to folders within the part are not followed, nor are
 * archives that lie in a folder on disk. Build output is passed over. */
void folder_find_json(const char *pack, const char *part, Strings *paths);
/* Whether the path exists and, with every link followed, lies in the pack. */
bool path_lies_within(const char *path, const char *pack);
/* Whether it ends in .json, in any letter case. */
bool path_is_json(const char *path);
/* Whether it is a file that, with every link followed, lies in the pack. */
bool file_is_in_pack(const char *path, const char *pack);

#endif
