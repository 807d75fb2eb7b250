/* The built-in player of PlayerAnimationLibrary. Its `body` is the whole player and its `torso` the
 * chest alone, so the head, the limbs and the cape do not follow the torso. */
#include "assemble.h"

#include "keybone/base/text.h"
#include "player_parts.h"
#include "uv.h"

enum { NO_SKIN = -1 };

/* The cape and the elytra are not in a skin. */
static const Colour CLOTH = {132, 92, 176, OPAQUE};

/* A bone with no size has no cube of its own. */
static const struct {
    const char *name, *parent;
    Vec3 pivot, origin, size;
    int u, v; /* where a player's skin has the cube */
} BONES[] = {
    {"body", NULL, {{0, 12, 0}}, {{0}}, {{0}}, NO_SKIN, 0},
    {"torso", "body", {{0, 24, 0}}, {{-4, 12, -2}}, {{8, 12, 4}}, 16, 16},
    {"head", "body", {{0, 24, 0}}, {{-4, 24, -4}}, {{8, 8, 8}}, 0, 0},
    {"right_arm", "body", {{-5, 22, 0}}, {{-8, 12, -2}}, {{4, 12, 4}}, 40, 16},
    {"right_item", "right_arm", {{-6, 12, -2}}, {{0}}, {{0}}, NO_SKIN, 0},
    {"left_arm", "body", {{5, 22, 0}}, {{4, 12, -2}}, {{4, 12, 4}}, 32, 48},
    {"left_item", "left_arm", {{6, 12, -2}}, {{0}}, {{0}}, NO_SKIN, 0},
    {"right_leg", "body", {{-2, 12, 0}}, {{-4, 0, -2}}, {{4, 12, 4}}, 0, 16},
    {"left_leg", "body", {{2, 12, 0}}, {{0, 0, -2}}, {{4, 12, 4}}, 16, 48},
    {"cape", "body", {{0, 24, 2}}, {{-5, 8, 2}}, {{10, 16, 1}}, NO_SKIN, 0},
    {"elytra", "body", {{0, 24, 2}}, {{-7, 4, 2}}, {{14, 20, 2}}, NO_SKIN, 0},
};

Rig *rig_library_player(void)
{
    Rig *rig = mem_alloc(1, sizeof *rig);
    LooseBone bones[COUNT_OF(BONES)];
    rig->id = "pal-player";
    rig->texture_width = rig->texture_height = SKIN_SIDE;
    for (size_t i = 0; i < COUNT_OF(BONES); i++) {
        Cube cube = {.origin = BONES[i].origin, .size = BONES[i].size};
        const bool has_cube = cube.size.axis[0] > 0;
        const bool is_in_skin = BONES[i].u != NO_SKIN;
        if (is_in_skin)
            cube_set_box_uv(&cube, BONES[i].u, BONES[i].v, false);
        else
            cube.colour = CLOTH;
        bones[i].parent_name = BONES[i].parent;
        bones[i].bone = (RigBone){
            .name = BONES[i].name,
            .pivot = BONES[i].pivot,
            .prop = has_cube && !is_in_skin ? PROP_WORN : PROP_NONE,
            .has_face = text_equal(BONES[i].name, "head"),
            .cubes = arena_copy(&rig->arena, &cube, 1, sizeof cube),
            .has_cubes = has_cube,
            .cube_count = has_cube,
        };
        if (text_ends_with(BONES[i].name, "_item"))
            player_give_tool(&bones[i].bone, &rig->arena);
    }
    rig_assemble(rig, bones, COUNT_OF(BONES));
    return rig;
}
