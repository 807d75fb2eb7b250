/* Finds the image that a rig is painted with. */
#include "entities.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

static char *existing(char *path, const char *pack)
{
    if (file_is_in_pack(path, pack))
        return path;
    free(path);
    return NULL;
}

static char *image_named(const char *pack, const char *part, const char *within, const char *stem)
{
    Buffer path = {0};
    buffer_printf(&path, "%s%s%s/%s.png", pack, part, within, stem);
    return existing(buffer_take(&path), pack);
}

/* The first of the player's textures that the pack lists and that exists. */
static char *listed_by_pack(const char *pack)
{
    const char *list = target_texture_list_in(pack);
    if (!list)
        return NULL;
    char *path = path_join(pack, list);
    char *found = NULL;
    Buffer text = {0};
    Error ignored;
    cJSON *tree = file_is_in_pack(path, pack) && file_read(path, &text, &ignored)
                      ? json_load_tree(path, buffer_text(&text), text.length, &ignored)
                      : NULL;
    const cJSON *player = cJSON_GetObjectItem(cJSON_GetObjectItem(tree, "files"), "player");
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, cJSON_GetObjectItem(player, "texture")) {
        const char *name =
            cJSON_GetStringValue(cJSON_IsObject(entry) ? cJSON_GetObjectItem(entry, "uv") : entry);
        found = found || !name ? found : existing(path_join(pack, name), pack);
    }
    cJSON_Delete(tree);
    buffer_free(&text);
    free(path);
    return found;
}

/* `within` is the rig's folder below the pack's folder of models. */
static char *find_in_pack(const char *pack, const char *within, const char *stem,
                          const LookRequest *request)
{
    Look look = entities_find_look(request);

    char *found = look.texture;
    look.texture = NULL;
    if (!found)
        found = image_named(pack, "/textures", within, stem);
    if (!found && (text_equal(stem, "main") || text_equal(stem, "arm")))
        found = listed_by_pack(pack);

    look_free(&look);
    return found;
}

char *pack_find_texture(const Rig *rig, const char *file, const char *clip)
{
    static const char *const model_folders[] = {"/geckolib/models/", "/models/", "/geo/"};
    if (!rig->path)
        return NULL;
    char *folder = path_absolute_folder(rig->path);
    char *slashed = path_join(folder, ".");
    char *stem = path_stem(rig->path);
    char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(model_folders); i++) {
        const char *last = NULL;
        for (const char *at = slashed; (at = strstr(at, model_folders[i])); at++)
            last = at;
        if (!last)
            continue;
        char *pack = mem_strndup(slashed, (size_t)(last - slashed));
        found = find_in_pack(pack, folder + (last - slashed) + strlen(model_folders[i]) - 1, stem,
                             &(LookRequest){pack, file, clip, rig->id, NULL});
        free(pack);
    }
    if (!found)
        found = image_named(folder, "", "", stem);
    free(stem);
    free(slashed);
    free(folder);
    return found;
}
