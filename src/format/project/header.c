/* What the rest of a project says about its clips: their signs, their target and their groups. */
#include "parts.h"

#include <stdlib.h>

static const char *model_format(Arena *arena, const JsonNode *outline)
{
    return json_string(arena, json_get(json_get(outline, "meta"), "model_format"));
}

const Target *project_own_target(const JsonNode *outline)
{
    Arena arena = {0};
    const Target *target = target_for_projects(model_format(&arena, outline));
    arena_free(&arena);
    return target;
}

static bool is_version_5(Arena *arena, const JsonNode *outline)
{
    const JsonNode *meta = json_get(outline, "meta");
    const JsonNode *node = json_get(meta, "format_version");
    if (!node)
        node = json_get(meta, "format");
    const char *text = json_string(arena, node);
    double major = 0;
    if (text)
        major = (double)strtol(text, NULL, 10);
    else
        json_number(node, &major);
    return major >= 5;
}

/* A group's rotation has X and Y negated in every version. */
static Vec3 read_rest(Arena *scratch, const JsonNode *group)
{
    Vec3 rest = {{0}};
    const JsonNode *item = json_first(json_expand(scratch, json_get(group, "rotation")));
    for (size_t axis = 0; item && axis < AXIS_COUNT; axis++, item = item->next)
        format_read_number(scratch, item, &rest.axis[axis]);
    return (Vec3){{-rest.axis[0], -rest.axis[1], rest.axis[2]}};
}

void *project_read_header(Arena *arena, const JsonNode *outline)
{
    Arena scratch = {0};
    ProjectHeader *header = arena_alloc(arena, 1, sizeof *header);
    header->is_version_5 = is_version_5(&scratch, outline);
    header->allows_quaternions = target_allows_quaternions(model_format(&scratch, outline));
    outliner_read(&header->outliner, outline);
    Vec3 *rests = arena_alloc(arena, header->outliner.bones.count, sizeof *rests);
    for (size_t i = 0; i < header->outliner.bones.count; i++) {
        const OutlinerBone *bone = &header->outliner.bones.items[i];
        const char *tip = json_string(&scratch, json_get(bone->node, "ik_target"));
        rests[i] = read_rest(&scratch, bone->node);
        if (bone->is_null_object && tip && *tip)
            header->has_ik = true;
    }
    header->rests = rests;
    arena_free(&scratch);
    return header;
}

void project_free_header(void *header)
{
    outliner_free(&((ProjectHeader *)header)->outliner);
}

bool project_versions_differ(ChannelKind kind, size_t axis)
{
    return (kind == CHANNEL_POSITION && axis == 0) || (kind == CHANNEL_ROTATION && axis < 2);
}

bool project_negates(const ProjectHeader *header, ChannelKind kind, size_t axis)
{
    return header->is_version_5 && project_versions_differ(kind, axis);
}

const OutlinerBone *project_find_group(const ProjectHeader *header, const char *bone)
{
    const size_t index = names_get(&header->outliner.by_name, bone);
    return index == NOT_FOUND ? NULL : &header->outliner.bones.items[index];
}
