/* The inspector's line on where the bone is in the world: its pivot, and the height of the lowest
 * corner of it and its descendants. */
#include "../overlay.h"
#include "../playback.h"
#include "../styles.h"
#include "inspector_fields.h"
#include "preview_touch.h"

#include "keybone/base/number.h"

enum { DECIMALS = 1 };

/* The words give way before the numbers do. */
static void draw_height(Area line, int x, double height)
{
    const double shown = number_round(height, DECIMALS);
    Buffer text = {0};
    if (shown == 0)
        buffer_add(&text, "on");
    else
        buffer_printf(&text, "%s %s", number_fixed(fabs(shown), DECIMALS).text,
                      shown < 0 ? "below" : "above");
    if (shown == 0 || x + (int)(text.length + sizeof " ground" - 1) <= line.width)
        buffer_add(&text, " ground");
    area_text(line, x, 0, shown < 0 ? STYLE_WARNING : STYLE_DIM, text.data);
    buffer_free(&text);
}

void inspector_draw_world(Editor *editor, Area line)
{
    /* A list may be showing another rig, and posing the two in turn would be slow. */
    const bool is_covered = editor->overlay && editor->overlay->cover != COVERS_FOOTER;
    if (is_covered || editor->playback->on || !preview_shows_clip(editor))
        return;
    Figure figure;
    if (!preview_figure(editor, 0, &figure) || figure.bone == NOT_FOUND)
        return;
    const Point pivot = pose_pivot(figure.pose, figure.bone);
    int x = area_text(line, 1, 0, STYLE_DIM, "world");
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        x = area_printf(line, x, 0, STYLE_DIM, " %s",
                        number_fixed((double)pivot.axis[axis], DECIMALS).text);
    Point lowest;
    if (pose_lowest_corner(figure.pose, figure.bone, &lowest))
        draw_height(line, area_text(line, x, 0, STYLE_DIM, ", "), (double)lowest.axis[1]);
}
