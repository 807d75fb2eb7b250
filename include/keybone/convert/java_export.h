/* Converts a document's clips into ones that Java Edition plays the same. */
#ifndef KEYBONE_CONVERT_JAVA_EXPORT_H
#define KEYBONE_CONVERT_JAVA_EXPORT_H

#include "keybone/convert/export.h"
#include "keybone/format/java.h"

/* What an export can write besides a target's JSON. */
typedef enum { JAVA_FORM_NONE, JAVA_FORM_CODE, JAVA_FORM_NEOFORGE } JavaForm;

#define JAVA_FORM_CHOICES "|java|neoforge"

/* JAVA_FORM_NONE for any other name, and for NULL. */
JavaForm java_form_named(const char *name);
/* Finds the target that an export names. It is NULL for one of Java Edition's forms. */
bool export_find_target(const char *name, const Target **target, Error *error);

typedef struct {
    Export summary; /* its renames give each clip's field or file, and it has no text */
    JavaClips clips;
} JavaExport;

/* Like export_document, but `to`, `prefix` and `path` are not read. `pattern` chooses clips, or is
 * NULL for all; a clip has the same name whichever others are chosen. The caller frees the export
 * either way. */
bool java_export(Document *document, JavaForm form, const char *pattern,
                 const ExportOptions *options, JavaExport *export, Strings *notes, Error *error);
void java_export_free(JavaExport *export);

#endif
