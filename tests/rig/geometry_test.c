#include "support/clips.h"

static const RigBone *bone_of(const Rig *rig, const char *name)
{
    const RigBone *bone = rig_find_bone(rig, name);
    require(bone, "there is no bone %s", name);
    return bone;
}

static const char *parent_of(const Rig *rig, const char *name)
{
    const size_t parent = bone_of(rig, name)->parent;
    return parent == NOT_FOUND ? NULL : rig->bones[parent].name;
}

TEST(odd_families_load_with_parents_first)
{
    const Rig *rig = rig_of("{'name': 'claw', 'parent': 'PAW'}, {'name': 'paw'}, {'name': "
                            "'orphan', 'parent': 'gone'}, {'name': 'self', 'parent': 'self'},"
                            "{'name': 'hen', 'parent': 'egg'}, {'name': 'egg', 'parent': 'hen'}, "
                            "{'name': 'paw', 'cubes': [{'size': [-1, 0, 2]}]}");
    expect_equal(rig->bone_count, 7);
    expect_equal(rig->cube_count, 1);
    expect_text(parent_of(rig, "Claw"), "paw");
    expect_text(parent_of(rig, "orphan"), NULL);
    expect_text(parent_of(rig, "self"), NULL);
    for (size_t i = 0; i < rig->bone_count; i++)
        expect(rig->bones[i].parent == NOT_FOUND || rig->bones[i].parent < i);
}

TEST(a_legacy_geometry_inherits)
{
    const Rig *rig = rig_in("{'geometry.b': {'bones': [{'name': 'kept', 'cubes': [{'size': [1, 1, "
                            "1]}]}, {'name': 'bare', 'cubes': [{'size': [1, 1, 1]}]}]},"
                            "'geometry.a:geometry.b': {'bones': [{'name': 'bare', 'reset': true}, "
                            "{'name': 'new', 'parent': 'kept', 'neverRender': true}]}}",
                            "geometry.a");
    expect_equal(rig->bone_count, 3);
    expect_equal(bone_of(rig, "kept")->cube_count, 1);
    expect_equal(bone_of(rig, "bare")->cube_count, 0);
    expect(bone_of(rig, "new")->never_render);
}

TEST(a_geometry_that_inherits_from_itself_loads)
{
    expect_equal(
        rig_in("{'geometry.a:geometry.a': {'bones': [{'name': 'b'}]}}", "geometry.a")->bone_count,
        1);
}

TEST(what_is_not_drawn_gets_a_note)
{
    expect_equal(rig_of("{'name': 'b', 'texture_meshes': []}")->notes.count, 1);
    expect_equal(rig_of("{'name': 'b'}")->notes.count, 0);
}

TEST(this_starts_at_the_offset_from_the_parent)
{
    const Rig *rig = rig_of("{'name': 'hip', 'pivot': [1, 9, 4]}, {'name': 'knee', 'parent': "
                            "'hip', 'pivot': [2, 5, 4], 'rotation': [7, 0, 0]}");
    expect_vector(rig_rest_values(rig, "hip").channel[CHANNEL_POSITION], 1, -15, 4);
    expect_vector(rig_rest_values(rig, "knee").channel[CHANNEL_POSITION], 1, -4, 0);
    expect_vector(rig_rest_values(rig, "knee").channel[CHANNEL_ROTATION], 7, 0, 0);
}

TEST(the_two_players_have_their_own_skeletons)
{
    static const struct {
        PlayerRig player;
        const char *bone, *parent;
        Vec3 pivot;
    } rows[] = {
        {PLAYER_JAVA, "root", NULL, {{0, 24, 0}}},
        {PLAYER_JAVA, "waist", "root", {{0, 24, 0}}},
        {PLAYER_JAVA, "head", "waist", {{0, 24, 0}}},
        {PLAYER_JAVA, "left_arm", "waist", {{5, 22, 0}}},
        {PLAYER_JAVA, "right_leg", "root", {{-1.9, 12, 0}}},
        {PLAYER_JAVA, "right_item", "right_arm", {{-6, 12, -2}}},
        {PLAYER_BEDROCK, "root", NULL, {{0, 0, 0}}},
        {PLAYER_BEDROCK, "waist", "root", {{0, 12, 0}}},
        {PLAYER_BEDROCK, "head", "body", {{0, 24, 0}}},
        {PLAYER_BEDROCK, "rightArm", "body", {{-5, 22, 0}}},
        {PLAYER_BEDROCK, "leftItem", "leftArm", {{6, 15, 1}}},
    };
    EACH_ROW (i, rows) {
        const Rig *rig = kept_rig(rig_player(rows[i].player));
        expect_text(parent_of(rig, rows[i].bone), rows[i].parent);
        test_vector(HERE, bone_of(rig, rows[i].bone)->pivot, rows[i].pivot);
    }
}
