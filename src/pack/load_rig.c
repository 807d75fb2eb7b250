/* Loads the rig that the user names. Of a file's several geometries, the fittest is taken. */
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "layouts/ties.h"
#include "rig_fitness.h"

enum { MOST_IDS_LISTED = 8 };

static bool lacks_an_ancestor(const GeometrySet *set)
{
    ARRAY_EACH (const Geometry, geometry, set->geometries)
        if (geometry->inherits && !geometry_set_find(set, geometry->inherits, NULL))
            return true;
    return false;
}

/* A legacy geometry may inherit from one in any file of its pack. */
static void read_ancestors(PackIndex *index, GeometrySet *set, const char *path)
{
    if (!lacks_an_ancestor(set))
        return;
    const Strings *paths = layouts_list_relatives(index, path);
    for (size_t i = 0; i < paths->count; i++)
        geometry_set_borrow(set, pack_index_geometries(index, paths->items[i]));
}

/* Chooses among the set's first `count` geometries. Gives NULL if the request allows none. */
static Rig *build_fittest(const GeometrySet *set, size_t count, const RigRequest *request)
{
    RigJudge judge = rig_judge_make(request);
    Rig *best = NULL;
    for (size_t i = 0; i < count; i++) {
        const Geometry *geometry = &set->geometries.items[i];
        if (rig_request_allows(request, geometry))
            best = rig_judge_keep_fitter(
                &judge, best, rig_build_for(set, geometry, request->detail, request->target));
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
    Buffer text = {0};
    const bool added = file_read(path, &text, error) &&
                       geometry_set_add(set, path, buffer_text(&text), text.length, error);
    buffer_free(&text);
    return added;
}

Rig *pack_load_rig(const char *name, const RigRequest *request, Error *error)
{
    if (rig_is_built_in(name))
        return rig_built_in(name);
    PackIndex *own_index = request->index ? NULL : pack_index_create(NULL);
    PackIndex *index = own_index ? own_index : request->index;
    GeometrySet set = {0};
    Rig *rig = NULL;
    if (read_own_file(&set, name, request->text, error)) {
        const size_t own_count = set.geometries.count;
        read_ancestors(index, &set, name);
        rig = build_fittest(&set, own_count, request);
        if (rig) {
            ties_set_root_bone(index, rig, request->path);
        } else {
            explain_missing_geometry(&set, own_count, request->geometry, error);
            error_in_file(error, name);
        }
    }
    geometry_set_free(&set);
    pack_index_free(own_index);
    return rig;
}
