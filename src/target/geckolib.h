/* What the rows of GeckoLib's versions, and of the libraries that come from it, share. */
#ifndef KEYBONE_TARGET_GECKOLIB_H
#define KEYBONE_TARGET_GECKOLIB_H

#include "row.h"

/* Version 5 kept the loader of version 4 until 5.5. */
typedef enum { GECKOLIB_4, GECKOLIB_5_5 } GeckolibLoader;

double geckolib_ease(Easing easing, double u);
/* How surely the folder's files are read by that loader. */
FolderSign geckolib_folder_sign(const char *folder, GeckolibLoader loader);

#endif
