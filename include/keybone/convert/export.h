/* Writes a document as strict JSON that another target, or its own, plays the same. */
#ifndef KEYBONE_CONVERT_EXPORT_H
#define KEYBONE_CONVERT_EXPORT_H

#include "keybone/anim/compare.h"
#include "keybone/format/tidy.h"
#include "keybone/store/document.h"

typedef struct {
    const Target *to;
    double tolerance;         /* in degrees */
    double length;            /* for baking a clip that has none; 0 if not given */
    const char *prefix;       /* the STEM of animation.STEM.NAME; NULL for the file's */
    const char *path;         /* that the export will be saved as, or NULL */
    bool keep_bones;          /* the player's bones keep their names */
    bool lists_every_refusal; /* in place of a summary of many */
    /* What Molang reads where it is baked. The variables are only borrowed. */
    MolangInputs inputs;
} ExportOptions;

typedef struct {
    const char *from, *to;
} Rename;

typedef struct {
    Arena arena;
    Buffer text;
    ARRAY(Rename) clips, bones;
    TidyReport report;
    size_t keys_before, keys_after;
    Difference worst;         /* between any clip and its export */
    const char *worst_clip;   /* NULL if all play exactly alike */
    bool lists_every_refusal; /* as in the options */
} Export;

/* Leaves the document as it is, and fails if anything is refused. `notes` hears of what baking had
 * to assume. The caller frees the export either way. */
bool export_document(Document *document, const ExportOptions *options, Export *export,
                     Strings *notes, Error *error);
/* Fails with the first of the refusals, if there are any. */
bool export_check_nothing_refused(const TidyReport *report, Error *error);
/* Puts what the export did, or what it refused, into sentences. */
void export_describe(const Export *export, Strings *notes);
void export_free(Export *export);

#endif
