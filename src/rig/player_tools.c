/* The tools that a built-in player holds. As in the game, the handle runs through the fist at a
 * right angle to the arm, so a hanging arm points the tool forward with its edge down. */
#include "player_parts.h"

typedef enum { WOOD, STEEL, BRASS } Material;

static const Colour MATERIALS[] = {[WOOD] = {150, 104, 56, OPAQUE},
                                   [STEEL] = {176, 196, 214, OPAQUE},
                                   [BRASS] = {214, 164, 60, OPAQUE}};

/* A tool is flat, so a part is a rectangle as seen from the side, in the rig's pixels. The fist is
 * at y = 13, from z = -2 to 2. The first part is the longest, which a motion trail follows. */
typedef struct {
    double front, back, bottom, top;
    Material material;
} ToolPart;

static const ToolPart SWORD[] = {
    {-12, -4, 12, 14, STEEL},        /* the blade */
    {-13.5, -12, 12.5, 13.5, STEEL}, /* its point */
    {-4, -3, 10, 16, BRASS},         /* the guard */
    {-3, 3.5, 12.5, 13.5, WOOD},     /* the grip */
};

static const ToolPart PICKAXE[] = {
    {-10, 3.5, 12.5, 13.5, WOOD}, /* the handle */
    {-12, -10, 10, 16, STEEL},    /* the head */
    {-11, -9.5, 16, 18, STEEL},   /* its two points, which bend back */
    {-11, -9.5, 8, 10, STEEL},
};

void player_give_tool(RigBone *item, Arena *arena)
{
    static const double THICKNESS = 1;
    const double x = item->pivot.axis[0];
    const bool is_right = x < 0;
    const ToolPart *parts = is_right ? SWORD : PICKAXE;
    const size_t count = is_right ? COUNT_OF(SWORD) : COUNT_OF(PICKAXE);
    Cube *cubes = arena_alloc(arena, count, sizeof *cubes);
    for (size_t i = 0; i < count; i++) {
        const ToolPart *part = &parts[i];
        cubes[i] = (Cube){.origin = {{x - THICKNESS / 2, part->bottom, part->front}},
                          .size = {{THICKNESS, part->top - part->bottom, part->back - part->front}},
                          .colour = MATERIALS[part->material]};
    }
    item->prop = PROP_HELD;
    item->cubes = cubes;
    item->cube_count = count;
    item->has_cubes = true;
}
