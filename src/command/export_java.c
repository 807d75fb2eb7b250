#include "export_java.h"

#include "keybone/base/file.h"

#include <stdlib.h>

static bool write_class(const Call *call, const char *path, JavaExport *export)
{
    const JavaClass outer = java_class_at(&export->summary.arena, path);
    if (!outer.is_public)
        strings_printf(&export->summary.report.warnings, JAVA_CLASS_NOT_PUBLIC, outer.name);
    Buffer text = {0};
    const bool written = java_write_class(&outer, &export->clips, &text, call->error) &&
                         session_write_other(call->session, path, &text, call->forced, call->error);
    buffer_free(&text);
    return written;
}

/* Writes the files that are there already, or else the new ones. */
static bool write_json_files(const Call *call, const char *folder, JavaExport *export,
                             bool existing)
{
    bool written = true;
    for (size_t i = 0; written && i < export->clips.count; i++) {
        const JavaClip *clip = &export->clips.items[i];
        char *path = path_join(folder, arena_printf(&export->summary.arena, "%s.json", clip->name));
        Buffer text = {0};
        if (file_exists(path) == existing) {
            java_write_neoforge(clip, &text);
            written = session_write_other(call->session, path, &text, call->forced, call->error);
        }
        buffer_free(&text);
        free(path);
    }
    return written;
}

static bool write_export(const Call *call, JavaForm form, const char *path, JavaExport *export)
{
    if (form == JAVA_FORM_CODE)
        return write_class(call, path, export);
    /* The editor asks before it replaces a file, and by then it must not have written any. */
    return write_json_files(call, path, export, true) &&
           write_json_files(call, path, export, false);
}

bool run_java_export(const Call *call, JavaForm form, const ExportOptions *options)
{
    Session *session = call->session;
    const char *path = options->path;
    if (form == JAVA_FORM_NEOFORGE && !file_is_folder(path))
        return BAD_INPUT(call->error, "NeoForge has one file for each clip, and %s is not a folder",
                         path);
    JavaExport export;
    const bool done = java_export(session->document, form, NULL, options, &export, &session->notes,
                                  call->error) &&
                      write_export(call, form, path, &export);
    if (done && !session->in_script)
        strings_printf(&session->notes, "exported to %s", path);
    if (done)
        export_describe(&export.summary, &session->notes);
    java_export_free(&export);
    return done;
}
