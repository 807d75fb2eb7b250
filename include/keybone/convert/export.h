/* Writes a document as strict JSON that another target, or its own, plays the same. */
#ifndef KEYBONE_CONVERT_EXPORT_H
#define KEYBONE_CONVERT_EXPORT_H

#include "keybone/anim/compare.h"
#include "keybone/edit/session.h"

typedef struct {
    const Target *to;
    double tolerance;   /* in degrees */
    double length;      /* for baking a clip that has none; 0 if not given */
    const char *prefix; /* the STEM of animation.STEM.NAME; NULL for the file's */
    bool keep_bones;
} ExportOptions;

typedef struct {
    const char *from, *to;
} Rename;

typedef struct {
    const char *what;
    size_t count;
} Dropped;

typedef struct {
    Arena arena;
    Buffer text;
    ARRAY(Rename) clips, bones;
    ARRAY(Dropped) dropped;
    Strings warnings;
    Strings refusals; /* each names its clip, bone and time */
    size_t keys_before, keys_after;
    Difference worst;
    const char *worst_clip;
} Export;

/* Fails if anything is refused. The caller frees the export either way. */
bool export_document(Session *session, const ExportOptions *options, Export *export, Error *error);
/* Puts what the export did, or all that it refused, into sentences. */
void export_describe(const Export *export, Strings *notes);
void export_free(Export *export);

#endif
