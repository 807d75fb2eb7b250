#include "entities.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static const cJSON *entry_with_value(const cJSON *table, const char *value)
{
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, table)
        if (value && entry->string && cJSON_IsString(entry) &&
            text_equal_folded(entry->valuestring, value))
            return entry;
    return NULL;
}

/* Whether a name such as animation.camel.baby_walk has the word after its "animation.". */
static bool has_word(const char *name, const char *word)
{
    for (const char *at = name ? strpbrk(name, "._") : NULL; at; at = strpbrk(at + 1, "._"))
        if (text_starts_with_folded(at + 1, word) && strchr("._", at[1 + strlen(word)]))
            return true;
    return false;
}

/* The one that the clip's name points to, else the default, else the first. */
static const cJSON *choose_geometry(const cJSON *table, const LookRequest *request)
{
    const cJSON *best = NULL;
    const cJSON *entry = NULL;
    size_t most = 0;
    cJSON_ArrayForEach (entry, table) {
        if (!entry->string || !cJSON_IsString(entry) ||
            (request->geometry && !text_equal_folded(entry->valuestring, request->geometry)) ||
            (request->usable && !geometry_set_find(request->usable, entry->valuestring, NULL)))
            continue;
        const size_t worth = text_equal(entry->string, "default")     ? 2
                             : has_word(request->clip, entry->string) ? 2 + strlen(entry->string)
                                                                      : 1;
        best = worth > most ? entry : best;
        most = worth > most ? worth : most;
    }
    return best;
}

/* Entities name a texture without its ending. */
static char *texture_file(const char *pack, const char *name)
{
    static const char *const endings[] = {".png", ".tga", ""};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        Buffer path = {0};
        buffer_printf(&path, "%s/%s%s", pack, name, endings[i]);
        if (file_is_in_pack(path.data, pack))
            return buffer_take(&path);
        buffer_free(&path);
    }
    return NULL;
}

enum { FIT_NONE, FIT_OTHER, FIT_DEFAULT, FIT_VARIANT, FIT_EXACT };

/* A baby's texture is laid out for the baby's geometry, so it suits no other. */
static int texture_fit(const char *name, const char *variant)
{
    const bool misfit = strstr(name, "baby") && !strstr(variant, "baby");
    return text_equal(name, variant)     ? FIT_EXACT
           : misfit                      ? FIT_NONE
           : strstr(name, variant)       ? FIT_VARIANT
           : text_equal(name, "default") ? FIT_DEFAULT
                                         : FIT_OTHER;
}

/* A variant that has textures of its own takes no other, even if their files are missing. */
static char *choose_texture(const cJSON *table, const char *variant, const char *pack)
{
    const cJSON *entry = NULL;
    char *best = NULL;
    int most = FIT_NONE;
    cJSON_ArrayForEach (entry, table)
        if (entry->string && !text_equal(variant, "default") &&
            texture_fit(entry->string, variant) >= FIT_VARIANT)
            most = FIT_DEFAULT;
    cJSON_ArrayForEach (entry, table) {
        const int fit =
            entry->string && cJSON_IsString(entry) ? texture_fit(entry->string, variant) : FIT_NONE;
        char *file = fit > most ? texture_file(pack, entry->valuestring) : NULL;
        if (file) {
            free(best);
            best = file;
            most = fit;
        }
    }
    return best;
}

/* By the names of the files, and then by that of the entity. */
static int likeness(const char *entity_path, const cJSON *description, const char *file)
{
    char *stem = path_stem(file ? file : "");
    char *own = path_stem(entity_path);
    const char *id = cJSON_GetStringValue(member(description, "identifier"));
    const char *colon = id ? strchr(id, ':') : NULL;
    const bool same_stem = text_equal_folded(stem, own);
    const bool plain_name = text_equal(path_name(entity_path) + strlen(own), ".entity.json");
    const int worth = (same_stem ? 4 : 0) + (colon && text_equal_folded(colon + 1, stem) ? 2 : 0) +
                      (plain_name ? 1 : 0);
    free(own);
    free(stem);
    return worth;
}

static void consider(const char *path, const cJSON *tree, const LookRequest *request, Look *best,
                     int *most)
{
    const cJSON *body = member(tree, "minecraft:client_entity");
    const cJSON *description =
        member(body ? body : member(tree, "minecraft:attachable"), "description");
    const bool names_clip =
        entry_with_value(member(description, "animations"), request->clip) != NULL;
    const cJSON *geometry = choose_geometry(member(description, "geometry"), request);
    const int worth = 1 + likeness(path, description, request->file) + (names_clip ? 8 : 0);
    if (!geometry || !(names_clip || request->geometry) || worth <= *most)
        return;
    look_free(best);
    *best =
        (Look){mem_strdup(geometry->valuestring),
               choose_texture(member(description, "textures"), geometry->string, request->pack)};
    *most = worth;
}

/* A file that cannot be read is no reason to stop. */
Look entities_find_look(const LookRequest *request)
{
    static const char *const folders[] = {"entity", "attachables"};
    const char *wanted = request->geometry ? request->geometry : request->clip;
    Strings paths = {0};
    Look best = {0};
    int most = 0;
    for (size_t i = 0; wanted && i < COUNT_OF(folders); i++)
        folder_find_json(request->pack, folders[i], &paths);
    for (size_t i = 0; wanted && i < paths.count; i++) {
        Buffer text = {0};
        Error ignored;
        cJSON *tree = file_read(paths.items[i], &text, &ignored) &&
                              text_contains_folded(buffer_text(&text), wanted)
                          ? json_load_tree(paths.items[i], text.data, text.length, &ignored)
                          : NULL;
        consider(paths.items[i], tree, request, &best, &most);
        cJSON_Delete(tree);
        buffer_free(&text);
    }
    strings_free(&paths);
    return best;
}

void look_free(Look *look)
{
    free(look->geometry);
    free(look->texture);
    *look = (Look){0};
}
