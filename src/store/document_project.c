/* Gives a document the rig and texture that its project states. They are given to the resolver as a
 * flag's would be, unless a flag or a command has given others. */
#include "keybone/store/document.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>

void document_take_project(Document *document, const ProjectSettings *settings)
{
    document->project = *settings;
    document->stated_rig_waits = settings->rig.value || settings->geometry.value;
    document_give_texture(document, NULL);
}

void document_give_texture(Document *document, const char *path)
{
    resolver_give_texture(document->resolver, path ? path : document->project.texture.value);
}

static bool fail_at(Stated stated, const char *what, Error *error)
{
    error_prefix(error, "the %s cannot be used: ", what);
    project_locate(stated, error);
    return false;
}

bool document_load_stated_rig(Document *document, Error *error)
{
    const ProjectSettings *project = &document->project;
    if (!document->stated_rig_waits || resolver_rig_is_given(document->resolver))
        return true;
    document->stated_rig_waits = false;
    const char *path = project->rig.value;
    if (path && !rig_is_built_in(path) && !file_is_regular(path)) {
        error_set(error, ERROR_INPUT, "there is no file %s", path);
        return fail_at(project->rig, "rig", error);
    }
    if (document_load_rig(document, path, project->geometry.value, error))
        return true;
    return fail_at(project->geometry.value ? project->geometry : project->rig, "rig", error);
}

bool document_rig_is_stated(Document *document)
{
    const char *name = document->project.rig.value;
    const char *geometry = document->project.geometry.value;
    const Rig *rig = name || geometry ? document_rig(document) : NULL;
    if (!rig || (geometry && !text_equal_folded(geometry, rig->id)))
        return false;
    if (!name)
        return true;
    return rig->path ? file_is_same(rig->path, name) : text_equal(rig->id, name);
}

bool document_texture_is_stated(Document *document)
{
    const char *stated = document->project.texture.value;
    if (!stated)
        return false;
    char *path = document_texture_path(document);
    const bool is_stated = path && (text_equal(path, stated) || file_is_same(path, stated));
    free(path);
    return is_stated;
}

bool document_check_project(Document *document, Error *error)
{
    if (!document_load_stated_rig(document, error))
        return false;
    const Stated texture = document->project.texture;
    if (!texture.value || file_is_regular(texture.value) || !document_texture_is_stated(document))
        return true;
    error_set(error, ERROR_INPUT, "there is no file %s", texture.value);
    return fail_at(texture, "texture", error);
}
