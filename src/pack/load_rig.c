/* Loads the rig that the user names. Of a file's several geometries, the fittest is taken. */
#include "keybone/base/text.h"
#include "layouts.h"
#include "rig_fitness.h"
#include "shelf.h"

enum { MOST_IDS_LISTED = 8 };

static bool lacks_an_ancestor(const GeometrySet *set)
{
    ARRAY_EACH (const Geometry, geometry, set->geometries)
        if (geometry->inherits && !geometry_set_find(set, geometry->inherits, NULL))
            return true;
    return false;
}

/* A legacy geometry may inherit from one in any file of its pack. */
static void read_ancestors(GeometrySet *set, const char *path)
{
    if (!lacks_an_ancestor(set))
        return;
    Strings paths = {0};
    layouts_list_relatives(path, &paths);
    geometry_set_read_files(set, &paths);
    strings_free(&paths);
}

/* Chooses among the set's first `count` geometries. Gives NULL if the request allows none. */
static Rig *build_fittest(const GeometrySet *set, size_t count, const RigRequest *request)
{
    RigJudge judge = rig_judge_make(request);
    Rig *best = NULL;
    for (size_t i = 0; i < count; i++) {
        const Geometry *geometry = &set->geometries.items[i];
        if (rig_request_allows(request, geometry))
            best = rig_judge_keep_fitter(&judge, best, rig_build(set, geometry, request->detail));
    }
    rig_judge_free(&judge);
    return best;
}

static void explain_missing_geometry(const GeometrySet *set, size_t count, const char *id,
                                     Error *error)
{
    Strings ids = {0};
    Buffer list = {0};
    for (size_t i = 0; i < count; i++)
        strings_add(&ids, set->geometries.items[i].id);
    strings_join(&ids, MOST_IDS_LISTED, &list);
    error_set(error, ERROR_INPUT, "there is no geometry '%s'; the file has %s", id,
              buffer_text(&list));
    buffer_free(&list);
    strings_free(&ids);
}

static bool read_own_file(GeometrySet *set, const char *path, const Buffer *unsaved, Error *error)
{
    if (unsaved)
        return geometry_set_add(set, path, unsaved->data, unsaved->length, error);
    return geometry_set_read_file(set, path, error);
}

Rig *pack_load_rig(const char *name, const RigRequest *request, Error *error)
{
    if (text_equal(name, "player"))
        return rig_player(PLAYER_JAVA);
    if (text_equal(name, "bedrock-player"))
        return rig_player(PLAYER_BEDROCK);
    GeometrySet set = {0};
    Rig *rig = NULL;
    if (read_own_file(&set, name, request->text, error)) {
        const size_t own_count = set.geometries.count;
        read_ancestors(&set, name);
        rig = build_fittest(&set, own_count, request);
        if (!rig) {
            explain_missing_geometry(&set, own_count, request->geometry, error);
            error_in_file(error, name);
        }
    }
    geometry_set_free(&set);
    return rig;
}
