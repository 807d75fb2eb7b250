#include "support/poses.h"

#include "keybone/rig/vector.h"
#include "support/files.h"

double random_within(double limit)
{
    const size_t steps = (size_t)(limit * 100);
    return ((double)random_below(2 * steps + 1) - (double)steps) / 100;
}

Vec3 random_vector(double limit)
{
    Vec3 vector;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        vector.axis[axis] = random_within(limit);
    return vector;
}

const char *vector_words(Vec3 vector)
{
    return formatted("%.6f %.6f %.6f", vector.axis[0], vector.axis[1], vector.axis[2]);
}

static const char *vector_json(Vec3 vector)
{
    return formatted("[%g,%g,%g]", vector.axis[0], vector.axis[1], vector.axis[2]);
}

Session *session_with_rig(TargetId target, const char *bones, const char *clip)
{
    put_file("g.geo.json", geometry_file("geometry.g", bones));
    Session *session = session_on_text(target, file_of_clips(formatted("'a':{%s}", clip)));
    perform(session, "rig g.geo.json");
    return session;
}

static const char *random_keys(Vec3 middle, double sway, bool smooth)
{
    static const char *const times[] = {"0.0", "0.5", "1.0"};
    Buffer keys = {0};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const char *value = vector_json(vec3_add(middle, random_vector(sway), i == 1));
        if (smooth)
            value = formatted("{'pre':%s,'post':%s,'lerp_mode':'catmullrom'}", value, value);
        buffer_add_listed(&keys, ",", formatted("'%s':%s", times[i], value));
    }
    return formatted("{%s}", kept(&keys));
}

static const char *random_rotation(const Target *target, double sway)
{
    const Vec3 middle = random_vector(170);
    const size_t form = random_below(5);
    if (form == 0)
        return vector_json(middle);
    if (form == 1 && target->molang)
        return formatted("['math.sin(query.anim_time*360)*%g',%g,%g]", sway / 2, middle.axis[1],
                         middle.axis[2]);
    return random_keys(middle, sway, form == 2 && target == target_get(TARGET_BEDROCK));
}

static Vec3 random_scale(Scales scales)
{
    Vec3 scale = vec3_add((Vec3){{1, 1, 1}}, random_vector(0.3), scales != SCALES_NONE);
    if (scales == SCALES_EVEN)
        scale.axis[1] = scale.axis[2] = scale.axis[0];
    return scale;
}

static const char *random_bone(const Target *target, Scales scales, double sway)
{
    const Vec3 scale = random_scale(scales);
    const char *rotation = random_rotation(target, sway);
    const char *position = random_keys(random_vector(1), sway / 40, false);
    const bool is_relative = target == target_get(TARGET_BEDROCK) && random_below(3) == 0;
    return formatted("%s'rotation':%s,'position':%s,'scale':%s",
                     is_relative ? "'relative_to':{'rotation':'entity'}," : "", rotation, position,
                     vector_json(scale));
}

Session *random_chain(TargetId target, Scales scales, double sway)
{
    Buffer rig = {0};
    Buffer bones = {0};
    Vec3 pivot = {{0, 30, 0}};
    for (int i = 0; i < RANDOM_BONES; i++) {
        pivot = vec3_add(vec3_add(pivot, (Vec3){{0, -6, 0}}, 1), random_vector(2), 1);
        const char *parent = i ? formatted("'parent':'b%d',", i - 1) : "";
        buffer_add_listed(&rig, ",",
                          formatted("{'name':'b%d',%s'pivot':%s,'rotation':%s,"
                                    "'cubes':[{'origin':%s,'size':[2,3,4]}]}",
                                    i, parent, vector_json(pivot), vector_json(random_vector(40)),
                                    vector_json(pivot)));
        buffer_add_listed(
            &bones, ",", formatted("'b%d':{%s}", i, random_bone(target_get(target), scales, sway)));
    }
    return session_with_rig(
        target, kept(&rig),
        formatted("'loop':true,'animation_length':1,'bones':{%s}", kept(&bones)));
}

Session *random_project(const char *version, Scales scales, double sway)
{
    const char *groups = "";
    Buffer cubes = {0};
    for (int i = RANDOM_BONES; i-- > 0;) {
        const Vec3 pivot = vec3_add((Vec3){{0, 24.0 - 6.0 * i, 0}}, random_vector(2), 1);
        buffer_add_listed(&cubes, ",",
                          formatted("{'uuid':'c%d','from':%s,'to':%s,'faces':{}}", i,
                                    vector_json(pivot),
                                    vector_json(vec3_add(pivot, (Vec3){{2, 3, 4}}, 1))));
        groups = formatted("{'name':'b%d','uuid':'00000000-0000-0000-0000-00000000000%d',"
                           "'origin':%s,'rotation':%s,'children':['c%d'%s%s]}",
                           i, i, vector_json(pivot), vector_json(random_vector(40)), i,
                           *groups ? "," : "", groups);
    }
    put_file("p.bbmodel",
             quoted(formatted("{'meta':{'format_version':'%s','model_format':'bedrock'},"
                              "'elements':[%s],'outliner':[%s]}",
                              version, kept(&cubes), groups)));
    Session *session = session_on_file("p.bbmodel");
    perform(session, "new a; length 1; loop on");
    for (int i = 0; i < RANDOM_BONES; i++) {
        const Vec3 angles = random_vector(170);
        perform(session,
                formatted("select b%d scale 0; key %s", i, vector_words(random_scale(scales))));
        for (int half = 0; half <= 2; half++)
            perform(session,
                    formatted("select b%d rotation %g; key %s", i, half / 2.0,
                              vector_words(vec3_add(angles, random_vector(sway), half == 1))));
    }
    return session;
}

static const char *leg(const char *side, int x)
{
    return formatted("{'name':'thigh_%s','parent':'body','pivot':[%d,12,0]},"
                     "{'name':'shin_%s','parent':'thigh_%s','pivot':[%d,7,0],"
                     "'cubes':[{'origin':[%d,1,-1],'size':[2,6,2]}]},"
                     "{'name':'foot_%s','parent':'shin_%s','pivot':[%d,1,0],"
                     "'cubes':[{'origin':[%d,0,-3],'size':[2,1,4]}]}",
                     side, x, side, side, x, x - 1, side, side, x, x - 1);
}

Session *biped(TargetId target, const char *clip)
{
    Buffer bones = {0};
    buffer_printf(
        &bones,
        "{'name':'body','pivot':[0,12,0],'cubes':[{'origin':[-3,12,-2],'size':[6,10,4]}]},"
        "%s,%s,{'name':'arm','parent':'body','pivot':[4,22,0]},"
        "{'name':'forearm','parent':'arm','pivot':[4,17,0]},"
        "{'name':'hand','parent':'forearm','pivot':[4,12,0]},"
        "{'name':'tail0','parent':'body','pivot':[0,13,2]}",
        leg("l", 2), leg("r", -2));
    for (int i = 1; i <= 5; i++)
        buffer_printf(&bones, ",{'name':'tail%d','parent':'tail%d','pivot':[0,13,%d]}", i, i - 1,
                      2 + 3 * i);
    return session_with_rig(target, kept(&bones), clip);
}

Pose *pose_at(Session *session, double time)
{
    const Clip *clip = session_clip(session);
    Pose *pose = pose_create(document_clip_rig(session->document, clip->name));
    MolangScope scope = session_scope(session);
    scope.life_time = time;
    pose_play(pose, clip, time, &scope);
    molang_scope_free(&scope);
    return pose;
}

size_t bone_place(const Pose *pose, const char *bone)
{
    const RigBone *found = rig_find_bone(pose_rig(pose), bone);
    require(found, "the rig has no bone %s", bone);
    return (size_t)(found - pose_rig(pose)->bones);
}

Vec3 vector_of(Point point)
{
    return vec3_from_floats(point_to_floats(point));
}

Vec3 world_pivot(Session *session, const char *bone, double time)
{
    Pose *pose = pose_at(session, time);
    const Vec3 pivot = vector_of(pose_pivot(pose, bone_place(pose, bone)));
    pose_free(pose);
    return pivot;
}

double cube_bottom(Session *session, const char *bone, double time)
{
    Pose *pose = pose_at(session, time);
    Point corners[CORNER_COUNT];
    pose_cube(pose, bone_place(pose, bone), 0, corners);
    pose_free(pose);
    double bottom = INFINITY;
    for (size_t k = 0; k < CORNER_COUNT; k++)
        bottom = fmin(bottom, (double)corners[k].axis[1]);
    return bottom;
}

double length_between(Vec3 a, Vec3 b)
{
    const Vec3 difference = vec3_add(a, b, -1);
    return sqrt(vec3_dot(difference, difference));
}
