/* An eye tells where the head is and which way it looks, but it is often smaller than a cell, and
 * the fill loses it. It is found in two ways: as a bone that is named for it, or in the texture as
 * a speck that is much darker than all that is round it. */
#include "eyes.h"

#include "keybone/base/text.h"

#include <stdlib.h>

/* More specks than this are a pattern, such as spots or scales. */
enum { MOST_SPECKS = 6 };
/* These are sums of red, green and blue: the most for a pupil, and the least by which what is round
 * it must be brighter. */
enum { PUPIL_LEVEL = 170, PUPIL_CONTRAST = 230 };

/* A lid, a brow or a lash would give each eye a second mark. */
static bool is_named_for_an_eye(const RigBone *bone)
{
    static const char *const OTHER_PARTS[] = {"lid", "brow", "lash"};
    for (size_t i = 0; i < COUNT_OF(OTHER_PARTS); i++)
        if (text_contains_folded(bone->name, OTHER_PARTS[i]))
            return false;
    return text_contains_folded(bone->name, "eye") || text_contains_folded(bone->name, "pupil");
}

/* The eye has the terminal's own colour, which stands out from a texture's and the selection's. */
static void draw_eye(Picture *picture, const Raster *raster, int x, int y)
{
    const int cell = y / raster->y_samples * picture->width + x / raster->x_samples;
    picture->cells[cell] = (PictureCell){.glyph = EYE_GLYPH, .ink = INK_CENTRE};
}

/* The samples that show one cube. */
typedef struct {
    int count;
    int64_t x_sum, y_sum;
} Patch;

/* Marks the middle of each small cube of such a bone. Returns false if none shows. */
static bool draw_named_eyes(Picture *picture, const Raster *raster, const Rig *rig)
{
    enum { LARGEST_EYE_CELLS = 4 };
    Patch *patches = mem_alloc(raster->cubes.count, sizeof *patches);
    for (int y = 0; y < raster->height; y++) {
        for (int x = 0; x < raster->width; x++) {
            const Sample *sample = raster_at(raster, x, y);
            if (!sample)
                continue;
            patches[sample->cube].count++;
            patches[sample->cube].x_sum += x;
            patches[sample->cube].y_sum += y;
        }
    }
    const int largest = LARGEST_EYE_CELLS * raster->x_samples * raster->y_samples;
    bool found = false;
    for (size_t i = 0; i < raster->cubes.count; i++) {
        const Patch *patch = &patches[i];
        if (patch->count == 0 || patch->count > largest ||
            !is_named_for_an_eye(&rig->bones[raster->cubes.items[i].bone]))
            continue;
        draw_eye(picture, raster, (int)(patch->x_sum / patch->count),
                 (int)(patch->y_sum / patch->count));
        found = true;
    }
    free(patches);
    return found;
}

/* Returns -1 where no texel shows. */
static int level_at(const Raster *raster, int x, int y)
{
    const Sample *sample = raster_at(raster, x, y);
    if (!sample || !sample->texel.alpha)
        return -1;
    return sample->texel.red + sample->texel.green + sample->texel.blue;
}

/* Returns the steps from a sample to the first that is much brighter, or 0 if that is too far or
 * the figure ends first. */
static int steps_to_brighter(const Raster *raster, int x, int y, int across, int down)
{
    const int least = level_at(raster, x, y) + PUPIL_CONTRAST;
    for (int steps = 1; steps <= 2 * raster->y_samples; steps++) {
        const int level = level_at(raster, x + steps * across, y + steps * down);
        if (level < 0)
            return 0;
        if (level >= least)
            return steps;
    }
    return 0;
}

/* Whether a sample is the middle of a dark speck. A speck of an even width has two middles, and the
 * first is taken. */
static bool is_middle_of_speck(const Raster *raster, int x, int y)
{
    const int level = level_at(raster, x, y);
    if (level < 0 || level > PUPIL_LEVEL)
        return false;
    for (int down = 0; down <= 1; down++) {
        const int across = 1 - down;
        const int before = steps_to_brighter(raster, x, y, -across, -down);
        if (before == 0)
            return false;
        const int after = steps_to_brighter(raster, x, y, across, down);
        if (after != before && after != before + 1)
            return false;
    }
    return true;
}

bool bone_may_have_face(const Rig *rig, const RigBone *bone)
{
    const RigBone *head = rig_find_bone(rig, "head");
    return !head || rig_bone_is_within(bone, rig, head);
}

static void draw_specks(Picture *picture, const Raster *raster, const Rig *rig)
{
    struct {
        int x, y;
    } specks[MOST_SPECKS];
    size_t count = 0;
    for (int y = 0; y < raster->height; y++) {
        for (int x = 0; x < raster->width; x++) {
            if (!is_middle_of_speck(raster, x, y))
                continue;
            if (!bone_may_have_face(rig, &rig->bones[raster_bone(raster, raster_at(raster, x, y))]))
                continue;
            if (count == MOST_SPECKS)
                return;
            specks[count].x = x;
            specks[count].y = y;
            count++;
        }
    }
    for (size_t i = 0; i < count; i++)
        draw_eye(picture, raster, specks[i].x, specks[i].y);
}

void picture_add_eyes(Picture *picture, const Raster *raster, const Rig *rig, bool shows_face)
{
    if (!draw_named_eyes(picture, raster, rig) && !shows_face)
        draw_specks(picture, raster, rig);
}
