#include "support/projects.h"

/* In the project's space, where the creature's right is +X. */
static const struct {
    const char *name, *parent;
    int x, y, z;
} GROUPS[] = {
    {"body", "", 0, 12, 0},
    {"head", "body", 0, 20, 0},
    {"tail", "body", 0, 13, 3},
    {"right_thigh", "body", 2, 12, 0},
    {"right_shin", "right_thigh", 2, 7, -2},
    {"right_foot", "right_shin", 2, 2, 0},
    {"left_thigh", "body", -2, 12, 0},
    {"left_shin", "left_thigh", -2, 7, -2},
    {"left_foot", "left_shin", -2, 2, 0},
};

/* In Bedrock's signs. Those of one clip, one bone and one channel stand together. */
static const struct {
    const char *clip, *bone, *channel;
    double time, x, y, z;
} KEYS[] = {
    {"step_right", "body", "position", 0, 0.5, 0, 0},
    {"step_right", "body", "position", 0.5, -0.5, -1, 0.25},
    {"step_right", "body", "position", 1, 0.5, 0, 0},
    {"step_right", "head", "rotation", 0, 5, 10, 15},
    {"step_right", "head", "rotation", 0.25, -20.4, 30, 8},
    {"step_right", "head", "rotation", 0.5, 12, -25, -6},
    {"step_right", "head", "rotation", 0.75, 8, 335, 4},
    {"step_right", "head", "rotation", 1, 6, 10, 15},
    {"step_right", "right_thigh", "rotation", 0, -10, 4, 3},
    {"step_right", "right_thigh", "rotation", 0.5, 10, -4, 2},
    {"step_right", "right_thigh", "rotation", 1, -10, 4, 3},
    {"step_right", "right_shin", "rotation", 0, 0, 0, 0},
    {"step_right", "right_shin", "rotation", 0.25, 5, 0, 0},
    {"step_right", "right_shin", "rotation", 0.5, 10, 0, 0},
    {"step_right", "right_shin", "rotation", 1, 0, 0, 0},
    {"nod", "head", "rotation", 0, 0, 0, 0},
    {"nod", "head", "rotation", 0.4, 30, 5, -5},
    {"nod", "head", "scale", 0, 1, 1, 1},
    {"nod", "head", "scale", 1, 1.2, 0.8, 1},
};

const char *uuid_of_group(const char *name)
{
    size_t index = 0;
    while (!text_equal(GROUPS[index].name, name))
        index++;
    return formatted("00000000-0000-4000-8000-%012zu", index);
}

static const char *group_members(size_t index)
{
    return formatted("'name':'%s','origin':[%d,%d,%d],'uuid':'%s'", GROUPS[index].name,
                     GROUPS[index].x, GROUPS[index].y, GROUPS[index].z,
                     uuid_of_group(GROUPS[index].name));
}

static void add_branches(int version, const char *parent, Buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        if (!text_equal(GROUPS[i].parent, parent))
            continue;
        const char *uuid = formatted("'uuid':'%s'", uuid_of_group(GROUPS[i].name));
        buffer_printf(out, "%s{%s,'children':['cube%zu'", *parent ? "," : "",
                      version < 5 ? group_members(i) : uuid, i);
        add_branches(version, GROUPS[i].name, out);
        buffer_add(out, "]}");
    }
}

const char *project_of(int version, const char *clips)
{
    Buffer cubes = {0};
    Buffer groups = {0};
    Buffer tree = {0};
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        const int x = GROUPS[i].x;
        const int y = GROUPS[i].y;
        buffer_add_listed(
            &cubes, ",",
            formatted(
                "{'from':[%d,%d,-1],'to':[%d,%d,1],'box_uv':true,'type':'cube','uuid':'cube%zu'}",
                x - 1, y - 2, x + 1, y, i));
        if (version >= 5)
            buffer_add_listed(&groups, ",", formatted("{%s}", group_members(i)));
        const char *mark = formatted("#%s", GROUPS[i].name);
        if (strstr(clips, mark))
            clips = replaced(clips, mark, uuid_of_group(GROUPS[i].name));
    }
    add_branches(version, "", &tree);
    return quoted(formatted("{'meta':{'format_version':'%s','model_format':'free'},'elements':[%s],"
                            "'groups':[%s],'outliner':[%s],'animations':[%s]}",
                            version < 5 ? "4.10" : "5.0", kept(&cubes), kept(&groups), kept(&tree),
                            clips));
}

const char *project_of_keys(int version, const char *keyframes)
{
    return project_of(
        version,
        formatted(
            "{'uuid':'11111111-1111-4111-8111-111111111111','name':'a','loop':'once','length':1,"
            "'animators':{'#head':{'name':'head','type':'bone','keyframes':[%s]}}}",
            keyframes));
}

/* How much of its place a key shares with the one before it. */
typedef enum { NEW_CLIP, NEW_BONE, NEW_CHANNEL, SAME_CHANNEL } Kinship;

static Kinship kinship_of(size_t i)
{
    if (i == 0 || !text_equal(KEYS[i].clip, KEYS[i - 1].clip))
        return NEW_CLIP;
    if (!text_equal(KEYS[i].bone, KEYS[i - 1].bone))
        return NEW_BONE;
    return text_equal(KEYS[i].channel, KEYS[i - 1].channel) ? SAME_CHANNEL : NEW_CHANNEL;
}

static bool loops(size_t key)
{
    return text_equal(KEYS[key].clip, "step_right");
}

const char *walking_project(int version)
{
    static const char *const before[] = {"]}}},", "]},", ",", ","};
    Buffer clips = {0};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const Kinship kinship = kinship_of(i);
        buffer_add(&clips, i > 0 ? before[kinship] : "");
        if (kinship == NEW_CLIP)
            buffer_printf(&clips,
                          "{'uuid':'11111111-0000-4000-8000-%012zu','name':'%s','loop':'%s','"
                          "length':1,'animators':{",
                          i, KEYS[i].clip, loops(i) ? "loop" : "hold");
        if (kinship <= NEW_BONE)
            buffer_printf(&clips, "'#%s':{'name':'%s','type':'bone','keyframes':[", KEYS[i].bone,
                          KEYS[i].bone);
        const bool negates_x = version >= 5 && !text_equal(KEYS[i].channel, "scale");
        const bool negates_y = version >= 5 && text_equal(KEYS[i].channel, "rotation");
        buffer_printf(&clips,
                      "{'channel':'%s','data_points':[{'x':'%g','y':'%g','z':'%g'}],"
                      "'uuid':'22222222-0000-4000-8000-%012zu','time':%g,'color':-1,'interpolation'"
                      ":'linear'}",
                      KEYS[i].channel, negates_x ? 0 - KEYS[i].x : KEYS[i].x,
                      negates_y ? 0 - KEYS[i].y : KEYS[i].y, KEYS[i].z, i, KEYS[i].time);
    }
    return project_of(version, formatted("%s]}}}", kept(&clips)));
}

const char *walking_animations(void)
{
    static const char *const before[] = {"}}}},", "}},", "},", ","};
    Buffer clips = {0};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const Kinship kinship = kinship_of(i);
        buffer_add(&clips, i > 0 ? before[kinship] : "");
        if (kinship == NEW_CLIP)
            buffer_printf(&clips, "'%s':{'loop':%s,'animation_length':1,'bones':{", KEYS[i].clip,
                          loops(i) ? "true" : "'hold_on_last_frame'");
        if (kinship <= NEW_BONE)
            buffer_printf(&clips, "'%s':{", KEYS[i].bone);
        if (kinship <= NEW_CHANNEL)
            buffer_printf(&clips, "'%s':{", KEYS[i].channel);
        buffer_printf(&clips, "'%.2f':[%g,%g,%g]", KEYS[i].time, KEYS[i].x, KEYS[i].y, KEYS[i].z);
    }
    return quoted(formatted("{'format_version':'1.8.0','animations':{%s}}}}}}", kept(&clips)));
}
