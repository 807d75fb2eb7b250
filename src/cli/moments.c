/* Describes the bones at one time, for `sample` and `simulate`. */
#include "moments.h"

#include "keybone/base/number.h"
#include "output.h"

/* Posing is done in 32-bit floats, so the world has fewer digits worth printing. */
enum { VALUE_DECIMALS = 6, WORLD_DECIMALS = 4, TABLE_DECIMALS = 4 };

static Vec3 point_to_vec3(Point point)
{
    return (Vec3){{(double)point.axis[0], (double)point.axis[1], (double)point.axis[2]}};
}

static cJSON *describe_world_bone(const Pose *pose, size_t index)
{
    const RigBone *bone = &pose_rig(pose)->bones[index];
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToObject(
        entry, "pivot",
        cli_json_vector(point_to_vec3(pose_pivot(pose, index)).axis, AXIS_COUNT, WORLD_DECIMALS));
    cJSON *cubes = cJSON_AddArrayToObject(entry, "cubes");
    for (size_t i = 0; i < bone->cube_count && bone->prop == PROP_NONE; i++) {
        if (bone->cubes[i].mesh)
            continue;
        Point corners[CORNER_COUNT];
        cJSON *cube = cJSON_CreateArray();
        pose_cube(pose, index, i, corners);
        for (size_t k = 0; k < CORNER_COUNT; k++)
            cJSON_AddItemToArray(
                cube, cli_json_vector(point_to_vec3(corners[k]).axis, AXIS_COUNT, WORLD_DECIMALS));
        cJSON_AddItemToArray(cubes, cube);
    }
    return entry;
}

static void describe_channel(cJSON *bone, ChannelKind kind, const BoneValues *values)
{
    cJSON_AddItemToObject(bone, channel_name(kind),
                          cli_json_vector(values->channel[kind].axis, AXIS_COUNT, VALUE_DECIMALS));
}

void moment_describe_bone(cJSON *bones, const char *name, const BoneValues *values, bool has_bend)
{
    cJSON *bone = cJSON_AddObjectToObject(bones, name);
    for (ChannelKind kind = 0; kind < CHANNEL_BEND; kind++)
        describe_channel(bone, kind, values);
    if (has_bend || values->channel[CHANNEL_BEND].axis[0] != 0)
        describe_channel(bone, CHANNEL_BEND, values);
}

void moment_describe_world(cJSON *sample, const Pose *pose)
{
    const Rig *rig = pose_rig(pose);
    cJSON *world = cJSON_AddObjectToObject(sample, "world");
    /* Of several bones with one name, only the one that clips move is listed. */
    for (size_t i = 0; i < rig->bone_count; i++)
        if (rig_find_bone(rig, rig->bones[i].name) == &rig->bones[i])
            cJSON_AddItemToObject(world, rig->bones[i].name, describe_world_bone(pose, i));
}

void moment_add_row(Buffer *out, const char *bone, const char *what, Vec3 value)
{
    buffer_add(out, "  ");
    cli_add_column(out, bone, 20);
    buffer_printf(out, " %-8s", what);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        buffer_printf(out, " %10s", number_fixed(value.axis[axis], TABLE_DECIMALS).text);
    buffer_add_char(out, '\n');
}

void moment_add_pivots(Buffer *out, const Pose *pose)
{
    for (size_t i = 0; i < pose_rig(pose)->bone_count; i++)
        moment_add_row(out, pose_rig(pose)->bones[i].name, "pivot",
                       point_to_vec3(pose_pivot(pose, i)));
}
