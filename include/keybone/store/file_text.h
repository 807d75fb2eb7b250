/* An open file's text, and how it stands to the disk. It knows nothing of what the text means. */
#ifndef KEYBONE_STORE_FILE_TEXT_H
#define KEYBONE_STORE_FILE_TEXT_H

#include "keybone/base/file.h"
#include "keybone/base/splice.h"

typedef struct {
    char *path; /* "-" for standard input */
    Buffer text;
    /* Every state of the text has its own number, which undo brings back. */
    uint64_t revision, saved_revision, revisions_made;
    Buffer *log; /* every change is recorded here for the journal, unless it is NULL */

    /* The file as last read or saved. To save memory that text is not stored at first: it is
     * rebuilt on demand by applying `undo_to_disk`, last to first, to a copy of `text`. */
    Buffer on_disk;
    bool on_disk_is_known;
    ARRAY(Splices) undo_to_disk;
    uint64_t disk_version; /* counts the changes to `on_disk` */
    FileStamp stamp;       /* of the file when the editor last looked */

    bool is_scratch; /* it only stands in for a file */
    bool is_new;     /* there is no file yet */
    bool is_gone;    /* its file had been deleted or renamed when the editor last looked */
} FileText;

/* Takes the text over, as what the file holds. */
FileText file_text_make(const char *path, Buffer *text);
void file_text_free(FileText *file);

/* Call this after splices have been applied to `text` for good. `inverse` undoes them. */
void file_text_record_change(FileText *file, const Splices *splices, const Splices *inverse);

NEVER_NULL const Buffer *file_text_on_disk(FileText *file);
/* Records what the file now holds. The text counts as modified unless it is the same. */
void file_text_set_on_disk(FileText *file, const Buffer *text);
/* Whether another program has written something else to the file. */
bool file_text_changed_on_disk(FileText *file);
/* Lets the next save overwrite whatever the file now holds. */
bool file_text_overlook_disk(FileText *file, Error *error);

#endif
