/* What the writer and the reader of journals agree on. */
#ifndef KEYBONE_STORE_JOURNAL_FORMAT_H
#define KEYBONE_STORE_JOURNAL_FORMAT_H

#include <stdint.h>

#define JOURNAL_MARK "keybone journal "
#define JOURNAL_ENDING ".journal"
enum { JOURNAL_VERSION = 1 };

/* NULL if the user has no home. The caller frees it. */
char *journal_folder(void);
/* The hash of a file's real path, with which the names of its journals start. */
uint64_t journal_key(const char *path);

#endif
