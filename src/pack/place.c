/* Decides the target from the folders above a file. */
#include "keybone/pack/pack.h"

#include "entities.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool folder_has(const char *folder, const char *name, bool (*test)(const char *path))
{
    char *path = path_join(folder, name);
    const bool found = test(path);
    free(path);
    return found;
}

unsigned place_read_engine(Arena *arena, const JsonNode *version)
{
    double parts[3] = {0};
    const char *text = json_string(arena, version);
    const JsonNode *item = json_first(version);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (text) {
            char *end = NULL;
            parts[i] = (double)strtol(text, &end, 10);
            text = *end == '.' ? end + 1 : end;
        } else if (item) {
            json_number(item, &parts[i]);
            item = item->next;
        }
        parts[i] = fmin(fmax(parts[i], 0), 999);
    }
    return MOLANG_ENGINE((unsigned)parts[0], (unsigned)parts[1], (unsigned)parts[2]);
}

/* Web apps and mod launchers have a manifest.json too; Bedrock's has a header or modules. */
static bool read_manifest(const char *folder, unsigned *engine)
{
    char *path = path_join(folder, "manifest.json");
    Buffer text = {0};
    Arena arena = {0};
    Error error;
    const JsonNode *root =
        file_is_regular(path) && file_is_in_pack(path, folder) && file_read(path, &text, &error)
            ? json_parse(&arena, path, buffer_text(&text), text.length, 3, &error)
            : NULL;
    const bool bedrock = json_is(json_get(root, "header"), JSON_OBJECT) ||
                         (json_get(root, "modules") && json_get(root, "format_version"));
    *engine = place_read_engine(&arena, json_get(json_get(root, "header"), "min_engine_version"));
    arena_free(&arena);
    buffer_free(&text);
    free(path);
    return bedrock;
}

static Place place_at(const char *folder, const char *above)
{
    unsigned engine = 0;
    if (text_equal(path_name(folder), "punchy_moves") && text_equal(path_name(above), "assets"))
        return (Place){PLACE_MOVES_PACK, {target_get(TARGET_MOVES), 0}};
    if (read_manifest(folder, &engine))
        return (Place){PLACE_BEDROCK_PACK, {target_get(TARGET_BEDROCK), engine}};
    if (folder_has(folder, "ysm.json", file_is_regular))
        return (Place){PLACE_OTHER_MOD, {target_get(TARGET_BEDROCK), 0}};
    if (text_equal(path_name(above), "assets") && (folder_has(folder, "geo", file_is_folder) ||
                                                   folder_has(folder, "geckolib", file_is_folder)))
        return (Place){PLACE_GECKOLIB_MOD, {target_get(TARGET_GECKOLIB), 0}};
    return (Place){PLACE_LOOSE, {NULL, 0}};
}

/* Moves' folder, copied out of its pack. A project that merely has the name is not one. */
static bool is_stray_moves_folder(const char *folder)
{
    return text_equal(path_name(folder), "punchy_moves") &&
           (folder_has(folder, "animations", file_is_folder) ||
            folder_has(folder, "compat", file_is_folder));
}

/* The kinds rank in the order of their enum; of two alike, the nearer folder counts. */
Place pack_place_of(const char *path)
{
    Place best = {PLACE_LOOSE, {NULL, 0}};
    bool stray = false;
    char *folder = path_absolute_folder(path);
    for (bool top = false; !top;) {
        char *above = path_folder(folder);
        const Place place = place_at(folder, above);
        if (place.kind != PLACE_LOOSE && (best.kind == PLACE_LOOSE || place.kind < best.kind))
            best = place;
        stray = stray || is_stray_moves_folder(folder);
        top = text_equal(above, folder);
        free(folder);
        folder = above;
    }
    free(folder);
    if (best.kind == PLACE_LOOSE && stray)
        return (Place){PLACE_MOVES_PACK, {target_get(TARGET_MOVES), 0}};
    return best;
}
