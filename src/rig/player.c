/* The two built-in players. They have the same cubes, but Moves and Bedrock give the bones other
 * names, parents and pivots. */
#include "assemble.h"

#include "keybone/base/text.h"
#include "player_parts.h"
#include "uv.h"

/* `name`, `parent` and `pivot` are indexed by PlayerRig. A bone with no size has no cube of its
 * own. */
static const struct {
    const char *name[2];
    const char *parent[2];
    double pivot[2][AXIS_COUNT];
    double origin[AXIS_COUNT], size[AXIS_COUNT];
    BoneRole role; /* in Moves */
} BONES[] = {
    {{"root", "root"}, {NULL, NULL}, {{0, 24, 0}, {0, 0, 0}}, {0}, {0}, BONE_IDLE_ROOT},
    {{"waist", "waist"}, {"root", "root"}, {{0, 24, 0}, {0, 12, 0}}, {0}, {0}, BONE_VIRTUAL_WAIST},
    {{"body", "body"},
     {"waist", "waist"},
     {{0, 24, 0}, {0, 24, 0}},
     {-4, 12, -2},
     {8, 12, 4},
     BONE_PLAIN},
    {{"head", "head"},
     {"waist", "body"},
     {{0, 24, 0}, {0, 24, 0}},
     {-4, 24, -4},
     {8, 8, 8},
     BONE_PLAIN},
    {{"right_arm", "rightArm"},
     {"waist", "body"},
     {{-5, 22, 0}, {-5, 22, 0}},
     {-8, 12, -2},
     {4, 12, 4},
     BONE_PLAIN},
    {{"right_item", "rightItem"},
     {"right_arm", "rightArm"},
     {{-6, 12, -2}, {-6, 15, 1}},
     {0},
     {0},
     BONE_HELD_ITEM},
    {{"left_arm", "leftArm"},
     {"waist", "body"},
     {{5, 22, 0}, {5, 22, 0}},
     {4, 12, -2},
     {4, 12, 4},
     BONE_PLAIN},
    {{"left_item", "leftItem"},
     {"left_arm", "leftArm"},
     {{6, 12, -2}, {6, 15, 1}},
     {0},
     {0},
     BONE_HELD_ITEM},
    {{"right_leg", "rightLeg"},
     {"root", "root"},
     {{-1.9, 12, 0}, {-1.9, 12, 0}},
     {-3.9, 0, -2},
     {4, 12, 4},
     BONE_PLAIN},
    {{"left_leg", "leftLeg"},
     {"root", "root"},
     {{1.9, 12, 0}, {1.9, 12, 0}},
     {-0.1, 0, -2},
     {4, 12, 4},
     BONE_PLAIN},
};

/* Where a player's skin has each part, by its name in Moves. */
static const struct {
    const char *name;
    double u, v;
} SKIN[] = {{"head", 0, 0},       {"body", 16, 16},     {"right_arm", 40, 16},
            {"left_arm", 32, 48}, {"right_leg", 0, 16}, {"left_leg", 16, 48}};

static Vec3 vec3_of(const double values[AXIS_COUNT])
{
    return (Vec3){{values[0], values[1], values[2]}};
}

Rig *rig_player(PlayerRig which)
{
    Rig *rig = mem_alloc(1, sizeof *rig);
    LooseBone bones[COUNT_OF(BONES)];
    rig->id = which == PLAYER_JAVA ? "player" : "bedrock-player";
    rig->texture_width = rig->texture_height = SKIN_SIDE;
    for (size_t i = 0; i < COUNT_OF(BONES); i++) {
        Cube cube = {.origin = vec3_of(BONES[i].origin), .size = vec3_of(BONES[i].size)};
        for (size_t part = 0; part < COUNT_OF(SKIN); part++)
            if (text_equal(SKIN[part].name, BONES[i].name[PLAYER_JAVA]))
                cube_set_box_uv(&cube, SKIN[part].u, SKIN[part].v, false);
        const BoneRole role = which == PLAYER_JAVA ? BONES[i].role : BONE_PLAIN;
        const bool has_cube = BONES[i].size[0] > 0;
        bones[i].parent_name = BONES[i].parent[which];
        bones[i].bone = (RigBone){
            .name = BONES[i].name[which],
            .pivot = vec3_of(BONES[i].pivot[which]),
            .has_face = text_equal(BONES[i].name[which], "head"),
            .role = role,
            .cubes = arena_copy(&rig->arena, &cube, 1, sizeof cube),
            .has_cubes = has_cube,
            .cube_count = has_cube ? 1 : 0,
        };
        if (BONES[i].role == BONE_HELD_ITEM)
            player_give_tool(&bones[i].bone, &rig->arena);
    }
    rig_assemble(rig, bones, COUNT_OF(BONES));
    return rig;
}

bool rig_is_built_in(const char *name)
{
    static const char *const names[] = {"player", "bedrock-player", "pal-player", NULL};
    return text_is_one_of(name, names);
}

Rig *rig_built_in(const char *name)
{
    if (text_equal(name, "player"))
        return rig_player(PLAYER_JAVA);
    if (text_equal(name, "bedrock-player"))
        return rig_player(PLAYER_BEDROCK);
    return text_equal(name, "pal-player") ? rig_library_player() : NULL;
}

const char *rig_player_bone_in(PlayerRig which, const char *other_name)
{
    const PlayerRig other = which == PLAYER_JAVA ? PLAYER_BEDROCK : PLAYER_JAVA;
    for (size_t i = 0; i < COUNT_OF(BONES); i++)
        if (text_equal_folded(other_name, BONES[i].name[other]) &&
            !text_equal_folded(other_name, BONES[i].name[which]))
            return BONES[i].name[which];
    return NULL;
}

bool rig_is_java_player_bone(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(BONES); i++)
        if (text_equal_folded(name, BONES[i].name[PLAYER_JAVA]))
            return true;
    return text_starts_with_folded(name, "face_");
}
