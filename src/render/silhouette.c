/* The marks that follow a shape: the figure's rim, the selection's outline and the onion skins.
 * They are found among dots and not samples, so that each is a thin line in every style. */
#include "marks.h"

#include <stdlib.h>

/* The length of a dash in an image, in pixels. */
enum { DASH = 3 };

/* A dot has whatever a third of its samples have. */
static uint8_t cover_of_dot(const Raster *raster, int x, int y)
{
    int figure = 0;
    int selection = 0;
    int seen = 0;
    for (int down = 0; down < raster->dot_height; down++) {
        for (int across = 0; across < raster->dot_width; across++) {
            const Sample *sample = raster_sample(raster, x * raster->dot_width + across,
                                                 y * raster->dot_height + down);
            if (sample->depth == HUGE_VALF)
                continue;
            figure++;
            selection += sample->in_selection;
            seen += sample->in_selection && raster_selects(raster, raster_bone(raster, sample));
        }
    }
    const int samples = raster->dot_width * raster->dot_height;
    uint8_t cover = 0;
    if (3 * figure >= samples)
        cover |= COVER_FIGURE;
    if (3 * selection >= samples)
        cover |= COVER_SELECTION;
    if (3 * selection >= samples && seen > 0)
        cover |= COVER_SELECTION_SEEN;
    return cover;
}

/* The same for a dot of one sample, which an image has very many of. */
static uint8_t cover_of_sample(const Raster *raster, const Sample *sample)
{
    if (sample->depth == HUGE_VALF)
        return 0;
    if (!sample->in_selection)
        return COVER_FIGURE;
    if (!raster_selects(raster, raster_bone(raster, sample)))
        return COVER_FIGURE | COVER_SELECTION;
    return COVER_FIGURE | COVER_SELECTION | COVER_SELECTION_SEEN;
}

uint8_t *cover_find(const Raster *raster)
{
    const int width = raster->width / raster->dot_width;
    const int height = raster->height / raster->dot_height;
    uint8_t *cover = mem_alloc((size_t)width * (size_t)height, sizeof *cover);
    if (raster->dot_width * raster->dot_height == 1) {
        for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
            cover[i] = cover_of_sample(raster, &raster->samples[i]);
        return cover;
    }
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            cover[(size_t)y * (size_t)width + (size_t)x] = cover_of_dot(raster, x, y);
    return cover;
}

/* Whether a dot has this bit and one of its four neighbours has not. A shape that the picture cuts
 * off has no edge there. */
static inline bool is_on_edge(const Drawing *drawing, int x, int y, unsigned bit)
{
    const uint8_t *dot = &drawing->cover[(size_t)y * (size_t)drawing->width + (size_t)x];
    if (!(*dot & bit))
        return false;
    return (x > 0 && !(dot[-1] & bit)) || (x + 1 < drawing->width && !(dot[1] & bit)) ||
           (y > 0 && !(dot[-drawing->width] & bit)) ||
           (y + 1 < drawing->height && !(dot[drawing->width] & bit));
}

static void tone_rim_of_dot(const Raster *raster, int x, int y)
{
    for (int down = 0; down < raster->dot_height; down++) {
        for (int across = 0; across < raster->dot_width; across++) {
            Sample *sample = raster_sample(raster, x * raster->dot_width + across,
                                           y * raster->dot_height + down);
            if (sample->depth < HUGE_VALF)
                tone_rim(raster, sample);
        }
    }
}

void mark_rim(const Drawing *drawing)
{
    for (int y = 0; y < drawing->height; y++)
        for (int x = 0; x < drawing->width; x++)
            if (is_on_edge(drawing, x, y, COVER_FIGURE))
                tone_rim_of_dot(drawing->raster, x, y);
}

/* Marks the dots within `reach` steps of this one that are not part of the shape. */
static void surround(const Drawing *drawing, Pen pen, int x, int y, unsigned shape, int reach)
{
    for (int down = -reach; down <= reach; down++) {
        const int sideways = reach - abs(down);
        for (int across = -sideways; across <= sideways; across++)
            if (!(drawing_cover(drawing, x + across, y + down) & shape))
                pen_dot(drawing, pen, x + across, y + down);
    }
}

static bool is_on_dash(const Drawing *drawing, int x, int y)
{
    return !drawing->raster->is_pixels || (x / DASH + y / DASH) % 2 == 0;
}

static bool is_mostly_seen(const Drawing *drawing)
{
    size_t all = 0;
    size_t seen = 0;
    for (int y = 0; y < drawing->height; y++) {
        for (int x = 0; x < drawing->width; x++) {
            all += (drawing_cover(drawing, x, y) & COVER_SELECTION) != 0;
            seen += (drawing_cover(drawing, x, y) & COVER_SELECTION_SEEN) != 0;
        }
    }
    return 2 * seen > all;
}

/* A bold outline round the whole figure would say little and spoil it. */
static void mark_whole_figure(const Drawing *drawing)
{
    const Pen pen = {MARK_OUTLINE, .faintness = FAINT};
    for (int y = 0; y < drawing->height; y++)
        for (int x = 0; x < drawing->width; x++)
            if (is_on_edge(drawing, x, y, COVER_FIGURE))
                surround(drawing, pen, x, y, COVER_FIGURE, 1);
}

/* The outline runs just outside what can be seen of the selection, so it covers none of it. Where
 * other bones are in front, it is dashed. Among cells a line hides much, so there both are faint,
 * and the second is drawn only if it is needed to find the selection. */
void mark_selection(const Drawing *drawing)
{
    if (focus_is_whole_figure(drawing->pose, drawing->paint->selected)) {
        if (drawing->raster->is_pixels)
            mark_whole_figure(drawing);
        return;
    }
    const int boldness = drawing_boldness(drawing);
    const bool in_cells = !drawing->raster->is_pixels;
    /* The styles of lines have drawn an edge round every bone already. */
    const bool outlines_seen = !in_cells || drawing_is_blocks(drawing);
    drawing->raster->selection_is_covered = in_cells && !is_mostly_seen(drawing);
    const bool outlines_hidden = !in_cells || drawing->raster->selection_is_covered;
    const int faintness = in_cells ? FAINT : 0;
    const Pen seen = {MARK_OUTLINE, .faintness = faintness};
    const Pen hidden = {MARK_HIDDEN_OUTLINE, ':', .faintness = faintness, .spread = boldness - 1};
    for (int y = 0; y < drawing->height; y++) {
        for (int x = 0; x < drawing->width; x++) {
            if (!is_on_edge(drawing, x, y, COVER_SELECTION))
                continue;
            const bool is_seen = drawing_cover(drawing, x, y) & COVER_SELECTION_SEEN;
            if (is_seen && outlines_seen)
                surround(drawing, seen, x, y, COVER_SELECTION, boldness);
            else if (!is_seen && outlines_hidden && is_on_dash(drawing, x, y))
                pen_dot(drawing, hidden, x, y);
        }
    }
}

static void mark_beside_figure(const Drawing *drawing, Pen pen, int x, int y)
{
    if (!(drawing_cover(drawing, x, y) & COVER_FIGURE))
        pen_dot(drawing, pen, x, y);
}

/* Where the other pose stands as this one does, its edge is under the figure and is left out. So a
 * skin shows only what moves. */
void mark_onion_skin(const Drawing *drawing, OnionSkin skin)
{
    static const Pen PENS[ONION_COUNT] = {
        [ONION_EARLIER] = {MARK_ONION_EARLIER, ',', .behind = true},
        [ONION_LATER] = {MARK_ONION_LATER, '`', .behind = true}};
    const Paint *paint = drawing->paint;
    Raster raster = raster_draw_cubes(paint->onion[skin], drawing->camera, paint->texture,
                                      drawing->grain, NULL);
    Pen pen = PENS[skin];
    if (drawing_is_blocks(drawing))
        pen.faintness = FAINT;
    Drawing other = *drawing;
    other.cover = cover_find(&raster);
    for (int y = 0; y < drawing->height; y++)
        for (int x = 0; x < drawing->width; x++)
            if (is_on_edge(&other, x, y, COVER_FIGURE))
                mark_beside_figure(drawing, pen, x, y);
    free(other.cover);
    raster_free(&raster);
}

/* Where the bone is slow its dots would run together into a line, so those are thinned out. */
void mark_trail(const Drawing *drawing)
{
    const Paint *paint = drawing->paint;
    Pen pen = {MARK_TRAIL, '.', .behind = true};
    if (drawing->raster->is_pixels)
        pen.spread = drawing_boldness(drawing);
    if (drawing_is_blocks(drawing))
        pen.faintness = FAINT;
    const float least_gap = drawing_is_coarse(drawing) ? 0 : 2 * (float)(pen.spread + 1);
    Point last = {{HUGE_VALF, HUGE_VALF, 0}};
    for (size_t i = 0; i < paint->trail_count; i++) {
        Point at;
        if (!drawing_project(drawing, paint->trail[i], &at) ||
            hypotf(at.axis[0] - last.axis[0], at.axis[1] - last.axis[1]) < least_gap)
            continue;
        mark_beside_figure(drawing, pen, (int)roundf(at.axis[0]), (int)roundf(at.axis[1]));
        last = at;
    }
}
