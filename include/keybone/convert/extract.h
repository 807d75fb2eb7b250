/* Turns a project into the files of a pack. Nothing here touches the disk. */
#ifndef KEYBONE_CONVERT_EXTRACT_H
#define KEYBONE_CONVERT_EXTRACT_H

#include "keybone/convert/export.h"
#include "keybone/rig/rig.h"

typedef enum { EXTRACTED_GEOMETRY, EXTRACTED_TEXTURE, EXTRACTED_ANIMATIONS } ExtractedKind;

typedef struct {
    ExtractedKind kind;
    const char *path;    /* from the pack's root, which it never leads out of */
    const char *summary; /* such as "4 bones, 9 cubes" */
    Buffer bytes;
} ExtractedFile;

typedef struct {
    Arena arena;
    const char *name; /* what the files are called: lower-case letters, digits and '_' */
    const char *geometry_id;
    const char *model_folder;
    ARRAY(ExtractedFile) files; /* the geometry, the texture that it wears, and then any others */
    Strings warnings;           /* what the files cannot hold, or not every runtime reads */
} Extraction;

/* Makes the geometry file and the textures from a project's whole rig. Fails if a texture that it
 * wears cannot be read. The caller frees the extraction in either case. */
bool extract_model(const Rig *rig, const Target *to, Extraction *extraction, Error *error);
/* Adds the animation file after that, if the project has clips. It sets the options' names. */
bool extract_clips(Document *project, ExportOptions options, Extraction *extraction, Error *error);
void extraction_free(Extraction *extraction);

#endif
