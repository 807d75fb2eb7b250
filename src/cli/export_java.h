/* `export --to java` and `--to neoforge`: which files they write, and where. */
#ifndef KEYBONE_CLI_EXPORT_JAVA_H
#define KEYBONE_CLI_EXPORT_JAVA_H

#include "batch.h"
#include "delivery.h"
#include "keybone/convert/java_export.h"

/* Zeroed but for its form, it is ready. */
typedef struct {
    JavaForm form;
    Arena arena;
    const char *name; /* of the current input's class or subfolder */
    NameIndex names;  /* those given so far */
} JavaOutput;

/* Fails if the flags ask for what neither form can do. */
bool export_java_check_flags(JavaForm form, const Options *options, Error *error);
/* Starts on another input, and finds it a name of its own. */
void export_java_name_input(JavaOutput *output, const char *path);
/* Adds the files of the batch's current input to the delivery, and their paths to `paths`. */
bool export_java_deliver(JavaOutput *output, const Batch *batch, const JavaClips *clips,
                         Delivery *delivery, Strings *paths, Error *error);
void export_java_free(JavaOutput *output);

#endif
