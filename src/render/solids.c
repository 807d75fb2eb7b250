/* Finds how much of each cube can be seen. Wings, flames and fur are often large sheets whose
 * texture is mostly transparent, and a camera fitted to the cubes would waste room on them. */
#include "keybone/render/framing.h"

#include "camera.h"
#include "cube_place.h"
#include "keybone/rig/mesh.h"

#include <stdlib.h>

/* A face of more texels than this a side is looked at in coarser patches. */
enum { MOST_PATCHES = 128 };
/* A bone is often put away by scaling it to almost nothing. A cube whose corners are all within
 * this many pixels of each other is taken to be gone. */
static const float SPECK = 0.1F;

/* A box inside a cube, as shares from 0 to 1 of the cube's edges. It is empty if low > high. */
typedef struct {
    float low[AXIS_COUNT], high[AXIS_COUNT];
} Solid;

struct Solids {
    Solid *items; /* for each cube, bone by bone */
};

static void solid_add_place(Solid *solid, CubePlace place)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        solid->low[axis] = lesser(solid->low[axis], place.share[axis]);
        solid->high[axis] = greater(solid->high[axis], place.share[axis]);
    }
}

static int patches_along(float uv_size, float texel_scale)
{
    return (int)clamped(ceilf(fabsf(uv_size * texel_scale)), 1, MOST_PATCHES);
}

static void solid_add_face(Solid *solid, const Skin *skin, size_t face, const FaceUv *uv)
{
    const Skin own = skin_for(skin, uv->texture);
    const int along_u = patches_along(uv->width, own.texel_scale[0]);
    const int along_v = patches_along(uv->height, own.texel_scale[1]);
    const bool is_turned = uv->quarter_turns % 2 == 1;
    const int columns = is_turned ? along_v : along_u;
    const int rows = is_turned ? along_u : along_v;
    const float width = 1 / (float)columns;
    const float height = 1 / (float)rows;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            const float left = (float)x * width;
            const float top = (float)y * height;
            if (!skin_texel(skin, uv, left + width / 2, top + height / 2).alpha)
                continue;
            solid_add_place(solid, place_on_face(face, left, top));
            solid_add_place(solid, place_on_face(face, left + width, top + height));
        }
    }
}

/* The four edges of a sheet have no area, whatever texels they are given. */
static bool has_area(const RigBone *bone, const Cube *cube, size_t face)
{
    const double inflate = cube->has_inflate ? cube->inflate : bone->inflate;
    const unsigned spanned = FACE_RING[face][0] ^ FACE_RING[face][2];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if ((spanned >> axis & 1) && fabs(cube->size.axis[axis] + 2 * inflate) < (double)SPECK)
            return false;
    return true;
}

static Solid solid_of(const Skin *skin, const RigBone *bone, const Cube *cube)
{
    if (!skin->texture || !cube->has_uv || cube->mesh)
        return (Solid){{0, 0, 0}, {1, 1, 1}};
    Solid solid = {{1, 1, 1}, {0, 0, 0}};
    for (size_t face = 0; face < FACE_COUNT; face++)
        if (cube->faces[face].drawn && has_area(bone, cube, face))
            solid_add_face(&solid, skin, face, &cube->faces[face]);
    return solid;
}

Solids *solids_find(const Rig *rig, const Image *texture)
{
    const Skin skin = skin_of(rig, texture);
    Solids *solids = mem_alloc(1, sizeof *solids);
    solids->items = mem_alloc(rig->cube_count, sizeof *solids->items);
    Solid *solid = solids->items;
    for (size_t i = 0; i < rig->bone_count; i++)
        for (size_t j = 0; j < rig->bones[i].cube_count; j++)
            *solid++ = solid_of(&skin, &rig->bones[i], &rig->bones[i].cubes[j]);
    return solids;
}

void solids_free(Solids *solids)
{
    if (!solids)
        return;
    free(solids->items);
    free(solids);
}

static bool is_speck(const Point *corners)
{
    for (size_t k = 1; k < CORNER_COUNT; k++)
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            if (fabsf(corners[k].axis[axis] - corners[0].axis[axis]) > SPECK)
                return false;
    return true;
}

/* Each corner of the solid is an earlier one, moved along one of the solid's edges. */
static void bounds_add_solid(Bounds *bounds, View view, const Solid *solid, const Point *corners)
{
    Point points[CORNER_COUNT];
    points[0] = corners[0];
    for (size_t edge = 0; edge < AXIS_COUNT; edge++) {
        const size_t count = 1U << edge;
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            const float length = corners[count].axis[axis] - corners[0].axis[axis];
            for (size_t k = 0; k < count; k++) {
                points[count + k].axis[axis] = points[k].axis[axis] + solid->high[edge] * length;
                points[k].axis[axis] += solid->low[edge] * length;
            }
        }
    }
    for (size_t k = 0; k < CORNER_COUNT; k++)
        bounds_add_point(bounds, view, points[k]);
}

static void bounds_add_mesh(Bounds *bounds, View view, const Cube *cube, const Point *corners)
{
    for (size_t k = 0; k < cube_point_count(cube); k++)
        bounds_add_point(bounds, view, cube_point(cube, corners, k));
}

static bool is_sheet(const RigBone *bone, const Cube *cube)
{
    for (size_t face = 0; face < FACE_COUNT; face++)
        if (!has_area(bone, cube, face))
            return true;
    return false;
}

static Bounds find_bounds(const Solids *solids, View view, const Pose *pose, bool with_sheets)
{
    const Rig *rig = pose_rig(pose);
    Bounds bounds = {0};
    if (rig->cube_count == 0)
        bounds_add_pose(&bounds, view, pose);
    const Solid *solid = solids->items;
    for (size_t i = 0; i < rig->bone_count; i++) {
        for (size_t j = 0; j < rig->bones[i].cube_count; j++, solid++) {
            if (solid->low[0] > solid->high[0] || !pose_shows_bone(pose, i))
                continue;
            const Cube *cube = &rig->bones[i].cubes[j];
            if (!with_sheets && is_sheet(&rig->bones[i], cube))
                continue;
            Point corners[CORNER_COUNT];
            pose_cube(pose, i, j, corners);
            if (is_speck(corners))
                continue;
            if (cube->mesh)
                bounds_add_mesh(&bounds, view, cube, corners);
            else
                bounds_add_solid(&bounds, view, solid, corners);
        }
    }
    return bounds;
}

Bounds solids_bounds(const Solids *solids, View view, const Pose *pose)
{
    return find_bounds(solids, view, pose, true);
}

Bounds solids_bulk(const Solids *solids, View view, const Pose *pose)
{
    const Bounds bulk = find_bounds(solids, view, pose, false);
    return bulk.filled ? bulk : solids_bounds(solids, view, pose);
}
