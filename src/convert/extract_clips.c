/* Adds a project's clips to its extraction, as an export. */
#include "keybone/convert/extract.h"

#include "keybone/base/text.h"

bool extract_clips(Document *project, ExportOptions options, Extraction *extraction, Error *error)
{
    const size_t count = project->clips.count;
    if (count == 0)
        return true;
    Arena *arena = &extraction->arena;
    const char *folder = options.to->pack.animation_folder;
    ExtractedFile file = {.kind = EXTRACTED_ANIMATIONS,
                          .path = arena_printf(arena, "%s/%s.animation.json",
                                               folder ? folder : "animations", extraction->name),
                          .summary = arena_printf(arena, "%zu clip%s for %s", count,
                                                  text_plural(count), options.to->title)};
    options.path = file.path;
    options.prefix = extraction->name;
    options.keep_bones = true; /* as the geometry does */
    Export export;
    const bool done = export_document(project, &options, &export, &extraction->warnings, error);
    if (done)
        export_describe(&export, &extraction->warnings);
    file.bytes = export.text;
    export.text = (Buffer){0};
    ARRAY_PUSH(extraction->files, file);
    export_free(&export);
    return done;
}
