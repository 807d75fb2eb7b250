/* Measures a rig against an animation file: by the bones that they share, and then by their names.
 */
#include "rig_fitness.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Fewer letters in common than this are taken for chance. */
enum { SHORTEST_COMMON_START = 3 };

RigJudge rig_judge_make(const RigRequest *request)
{
    const Strings *bones = request->bones;
    uint32_t *hashes = mem_alloc(bones->count, sizeof *hashes);
    for (size_t i = 0; i < bones->count; i++)
        hashes[i] = name_hash(bones->items[i]);
    return (RigJudge){request, hashes};
}

void rig_judge_free(RigJudge *judge)
{
    free(judge->bone_hashes);
}

static const char *without_prefix(const char *id)
{
    static const char prefix[] = "geometry.";
    return text_starts_with(id, prefix) ? id + strlen(prefix) : id;
}

bool rig_request_allows(const RigRequest *request, const Geometry *geometry)
{
    const char *wanted = request->geometry;
    return !wanted || text_equal_folded(geometry->id, wanted) ||
           text_equal_folded(without_prefix(geometry->id), wanted);
}

/* Sets the fields that are about names. */
static Fitness compare_names(const Rig *rig, const char *file_name)
{
    const char *rig_name = path_name(rig->path);
    const size_t stem_length = strcspn(file_name, ".");
    size_t common = 0;
    while (common < stem_length && to_lower(file_name[common]) == to_lower(rig_name[common]))
        common++;

    Fitness fitness = {.same_stem = common == stem_length && rig_name[common] == '.'};
    if (fitness.same_stem || common >= SHORTEST_COMMON_START)
        fitness.common_start = common;
    if (fitness.same_stem) {
        const char *ending = rig_name + stem_length;
        fitness.same_name = text_equal(ending, ".geo.json") || text_equal(ending, ".json");
    }
    const char *id = without_prefix(rig->id);
    fitness.same_id = strlen(id) == stem_length && strncmp(id, file_name, stem_length) == 0;
    return fitness;
}

static Fitness fitness_by_name(const Rig *rig, const char *file)
{
    if (!file || !rig->path)
        return (Fitness){0};
    Fitness fitness = compare_names(rig, path_name(file));
    const bool unlike = fitness.common_start == 0 && !fitness.same_stem && !fitness.same_id;
    /* A name such as fp.arm.animation.json may have the rig's as its second word. */
    const char *dot = strchr(path_name(file), '.');
    if (unlike && dot)
        fitness.same_stem = compare_names(rig, dot + 1).same_stem;
    return fitness;
}

static Fitness add_bone_counts(const RigJudge *judge, const Rig *rig, Fitness fitness)
{
    const Strings *bones = judge->request->bones;
    for (size_t i = 0; i < bones->count; i++) {
        const size_t index = names_get_hashed(&rig->index, bones->items[i], judge->bone_hashes[i]);
        if (index == NOT_FOUND)
            continue;
        fitness.bones_shared++;
        if (rig->bones[index].has_cubes && !rig->bones[index].never_render)
            fitness.bones_drawn++;
    }
    return fitness;
}

size_t rig_judge_bones_shared(const RigJudge *judge, const Rig *rig)
{
    return add_bone_counts(judge, rig, (Fitness){0}).bones_shared;
}

Fitness rig_judge_fitness(const RigJudge *judge, const Rig *rig)
{
    return add_bone_counts(judge, rig, fitness_by_name(rig, judge->request->path));
}

bool fitness_is_better(Fitness a, Fitness b)
{
    if (a.bones_shared != b.bones_shared)
        return a.bones_shared > b.bones_shared;
    if (a.common_start != b.common_start)
        return a.common_start > b.common_start;
    if (a.same_stem != b.same_stem)
        return a.same_stem;
    if (a.same_name != b.same_name)
        return a.same_name;
    if (a.same_id != b.same_id)
        return a.same_id;
    return a.bones_drawn > b.bones_drawn;
}

Rig *rig_judge_keep_fitter(const RigJudge *judge, Rig *first, Rig *second)
{
    if (!first)
        return second;
    if (fitness_is_better(rig_judge_fitness(judge, second), rig_judge_fitness(judge, first))) {
        rig_free(first);
        return second;
    }
    rig_free(second);
    return first;
}
