/* Finds the image that a rig is painted with. The rig's path shows which pack it is in, and the
 * layouts are tried on that pack. The last resort is an image beside the rig. */
#include "layouts.h"

#include "keybone/base/file.h"

#include <stdlib.h>
#include <string.h>

/* What may stand between a pack's root and its rigs, in the order in which they are tried. */
static const char *const MODEL_PATHS[] = {"/geckolib/models/", "/models/", "/geo/"};

static const char *last_occurrence(const char *text, const char *part)
{
    const char *last = NULL;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        last = at;
    return last;
}

/* Splits the rig's folder at `model_path`, to complete `place` with the pack and the subfolder. */
static char *find_in_pack(RigInPack place, const char *folder, const char *model_path)
{
    /* The added slash lets the folder of models be the last part of the path. */
    char *slashed = path_join(folder, "");
    const char *models = last_occurrence(slashed, model_path);
    char *found = NULL;
    if (models) {
        const size_t pack_length = (size_t)(models - slashed);
        char *pack = mem_strndup(folder, pack_length);
        place.pack = pack;
        place.subfolder = folder + pack_length + strlen(model_path) - strlen("/");
        found = layouts_find_texture(&place);
        free(pack);
    }
    free(slashed);
    return found;
}

static char *find_beside(const char *folder, const char *stem)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/%s.png", folder, stem);
    if (file_is_in_pack(path.data, folder))
        return buffer_take(&path);
    buffer_free(&path);
    return NULL;
}

char *pack_find_texture(const Rig *rig, const char *file, const char *clip)
{
    if (!rig->path)
        return NULL;
    char *folder = path_absolute_folder(rig->path);
    char *stem = path_stem(rig->path);
    const RigInPack place = {.rig = rig, .stem = stem, .file = file, .clip = clip};
    char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(MODEL_PATHS); i++)
        found = find_in_pack(place, folder, MODEL_PATHS[i]);
    if (!found)
        found = find_beside(folder, stem);
    free(stem);
    free(folder);
    return found;
}
