/* The parts of paths, and the folders that the environment names. */
#ifndef KEYBONE_BASE_PATH_H
#define KEYBONE_BASE_PATH_H

#include <stdbool.h>

/* Points into the path. */
const char *path_name(const char *path);
const char *path_of_temporaries(void);
/* The caller frees these. path_stem is the name up to its first dot. */
char *path_folder(const char *path);
char *path_join(const char *folder, const char *name);
char *path_stem(const char *path);
/* With $HOME in place of the ~ of a leading "~/". */
char *path_expand_home(const char *path);
/* The absolute folder of a file that need not exist. A link to the file itself is not followed. */
char *path_absolute_folder(const char *path);
/* Whether the last part of a path is the own name of a folder, and not a link, "." or "..". Its
 * absolute path is then that of the folder above, and the name. */
bool path_is_plain_subfolder(const char *path);

/* Keybone's folder under an XDG variable, or else under that part of $HOME; NULL with neither. */
char *path_of_user(const char *variable, const char *in_home);

#endif
