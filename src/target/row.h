/* What the file of each target is written with. */
#ifndef KEYBONE_TARGET_ROW_H
#define KEYBONE_TARGET_ROW_H

#include "dialects.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/target/target.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

#define DECLARE_ROW(name) extern const Target target_##name;
TARGET_LIST(DECLARE_ROW, DECLARE_ROW, DECLARE_ROW)

/* Whether the folder holds something of that name which passes the test. */
bool folder_holds(const char *folder, const char *name, bool (*test)(const char *path));
/* Whether the folder is assets/NAME, as a Java mod's or resource pack's own folder is. */
bool folder_is_namespace(const char *folder);
/* Whether the folder is assets/NAMESPACE/NAME. It looks only at the path. */
bool folder_is_in_namespace(const char *folder, const char *name);

#endif
