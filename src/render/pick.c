/* Picks bones by drawing the few cells round the pointer again, more finely than any style does.
 * The answer is thus the same in every style. To find what is behind a bone, that bone is hidden
 * and the cells are drawn once more. */
#include "keybone/render/pick.h"

#include "raster.h"

#include <cglm/cglm.h>
#include <stdlib.h>

/* The pointer is in the middle cell of a window of this size. A cell is twice as tall as it is
 * wide, so the samples are square. */
enum { WINDOW_COLUMNS = 5, WINDOW_ROWS = 3, SAMPLES_ACROSS = 8, SAMPLES_DOWN = 16 };
enum { MIDDLE_COLUMN = WINDOW_COLUMNS / 2, MIDDLE_ROW = WINDOW_ROWS / 2 };
enum { MOST_BONES = 6 };

/* A bone that shows in this many of the cell's samples is worth picking, though another fills the
 * rest. That is a quarter of them. */
enum { FAIR_SHARE = SAMPLES_ACROSS * SAMPLES_DOWN / 4 };
/* How far from the middle of the pointer's cell a bone may be, in samples. */
static const float FARTHEST_MISS = 1.8F * SAMPLES_ACROSS;

/* How much of the pointer's cell a bone fills. */
typedef struct {
    int samples;
    float depth_sum;
} Share;

/* Of two bones with a fair share the nearer wins, so that a thin limb can be picked in front of the
 * body. */
static bool is_better(Share share, Share best)
{
    if (share.samples < FAIR_SHARE || best.samples < FAIR_SHARE)
        return share.samples > best.samples;
    return share.depth_sum / (float)share.samples < best.depth_sum / (float)best.samples;
}

static size_t bone_in_cell(const Raster *raster, size_t bone_count)
{
    Share *shares = mem_alloc(bone_count, sizeof *shares);
    for (int y = 0; y < SAMPLES_DOWN; y++) {
        for (int x = 0; x < SAMPLES_ACROSS; x++) {
            const Sample *sample = raster_at(raster, MIDDLE_COLUMN * SAMPLES_ACROSS + x,
                                             MIDDLE_ROW * SAMPLES_DOWN + y);
            if (!sample)
                continue;
            Share *share = &shares[raster_bone(raster, sample)];
            share->samples++;
            share->depth_sum += sample->depth;
        }
    }
    size_t found = NOT_FOUND;
    Share best = {0};
    for (size_t bone = 0; bone < bone_count; bone++) {
        if (is_better(shares[bone], best)) {
            best = shares[bone];
            found = bone;
        }
    }
    free(shares);
    return found;
}

/* The bone that is nearest to the pointer so far. */
typedef struct {
    size_t bone;
    float distance; /* in samples */
} Miss;

static void offer(Miss *miss, size_t bone, float distance)
{
    if (distance < miss->distance)
        *miss = (Miss){bone, distance};
}

/* Gives a projected point's place from the pointer, in samples. */
static void from_pointer(Point point, vec2 out)
{
    out[0] = (point.axis[0] - MIDDLE_COLUMN) * SAMPLES_ACROSS;
    out[1] = (point.axis[1] - MIDDLE_ROW) * SAMPLES_DOWN;
}

static float distance_to_line(Point from, Point to)
{
    vec2 start;
    vec2 end;
    vec2 along;
    from_pointer(from, start);
    from_pointer(to, end);
    glm_vec2_sub(end, start, along);
    const float share = clamped(-glm_vec2_dot(start, along) / glm_vec2_norm2(along), 0, 1);
    glm_vec2_muladds(along, share, start);
    return glm_vec2_norm(start);
}

/* A sheet that is seen edge on has no samples, but ASCII draws it as a line. */
static void offer_edge_on_sheets(const Raster *raster, Miss *miss)
{
    ARRAY_EACH (const ProjectedCube, cube, raster->cubes) {
        if (cube->faces_shown != 0)
            continue;
        for (size_t k = 0; k < CORNER_COUNT / 2; k++)
            offer(miss, cube->bone,
                  distance_to_line(cube->corners[k], cube->corners[CORNER_COUNT - 1 - k]));
    }
}

static size_t bone_beside_cell(const Raster *raster)
{
    const float middle_x = raster_x(raster, MIDDLE_COLUMN);
    const float middle_y = raster_y(raster, MIDDLE_ROW);
    Miss miss = {NOT_FOUND, FARTHEST_MISS};
    for (int y = 0; y < raster->height; y++) {
        for (int x = 0; x < raster->width; x++) {
            const Sample *sample = raster_at(raster, x, y);
            if (sample)
                offer(&miss, raster_bone(raster, sample),
                      hypotf((float)x - middle_x, (float)y - middle_y));
        }
    }
    offer_edge_on_sheets(raster, &miss);
    return miss.bone;
}

PickedBones render_pick(const Pose *pose, const Camera *camera, const Image *texture, int column,
                        int row)
{
    Camera window = *camera;
    window.width = WINDOW_COLUMNS;
    window.height = WINDOW_ROWS;
    window.x_origin -= (float)(column - MIDDLE_COLUMN);
    window.y_origin -= (float)(row - MIDDLE_ROW);
    const Grain grain = {SAMPLES_ACROSS, SAMPLES_DOWN, 1, 1};
    Pose *peeled = pose_copy(pose);
    PickedBones bones = {0};
    while (bones.count < MOST_BONES) {
        Raster raster = raster_draw_cubes(peeled, &window, texture, grain, NULL);
        size_t bone = bone_in_cell(&raster, pose_rig(pose)->bone_count);
        if (bone == NOT_FOUND && bones.count == 0)
            bone = bone_beside_cell(&raster);
        raster_free(&raster);
        if (bone == NOT_FOUND)
            break;
        ARRAY_PUSH(bones, bone);
        pose_set_hidden(peeled, bone, true);
    }
    pose_free(peeled);
    return bones;
}
