/* Marks the pivots of bones. */
#include "marks.h"

static void label_pivot(const Drawing *drawing, size_t bone, char glyph, Mark mark)
{
    Label label = {.glyph = glyph, .mark = mark};
    if (drawing_find_cell(drawing, pose_pivot(drawing->pose, bone), &label.column, &label.row))
        ARRAY_PUSH(drawing->raster->labels, label);
}

void mark_pivots(const Drawing *drawing)
{
    const Rig *rig = pose_rig(drawing->pose);
    for (size_t i = 0; i < rig->bone_count && rig->cube_count == 0; i++)
        label_pivot(drawing, i, 'o', MARK_NONE);
    if (drawing->paint->selected != NOT_FOUND)
        label_pivot(drawing, drawing->paint->selected, 'O', MARK_PIVOT);
}
