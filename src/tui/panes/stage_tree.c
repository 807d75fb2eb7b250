/* The pane that stands in for the dopesheet while the entity is steered: the tree of what plays,
 * and the entity's state. */
#include "../layout.h"
#include "../pane.h"
#include "../stage_view.h"
#include "../styles.h"

#include "keybone/base/number.h"

#include <math.h>

enum { BAR_WIDTH = 5, WEIGHT_WIDTH = BAR_WIDTH + 6, BAR_GLYPH = 0x25A0 };

/* The bar is rounded up, so that even a small weight shows. The number is limited to its field. */
static void draw_weight(Area row, double weight)
{
    const int filled = (int)ceil(fmin(fabs(weight), 1) * BAR_WIDTH - 1e-6);
    for (int x = 0; x < BAR_WIDTH; x++) {
        if (x < filled)
            area_put(row, x, 0, area_glyph(row, BAR_GLYPH, '#'), STYLE_KEY);
        else
            area_put(row, x, 0, '.', STYLE_DIM);
    }
    const Style style = weight != 0 ? STYLE_PLAIN : STYLE_DIM;
    area_printf(row, BAR_WIDTH, 0, style, "%5.2f", fmax(-9, fmin(weight, 99)));
}

static Style name_style(const StageLine *line, bool chosen)
{
    if (chosen)
        return STYLE_CURSOR;
    if (line->weight == 0)
        return STYLE_DIM;
    return line->clip ? STYLE_STRONG : STYLE_PLAIN;
}

static void draw_line(Area row, const StageLine *line, bool chosen)
{
    enum { LEAST_NAME_WIDTH = 8, TIME_WIDTH = 7, IN_WIDTH = 4 };
    draw_weight(row, line->weight);
    int x = WEIGHT_WIDTH + min_int((int)line->depth, row.width / 4) + 1;
    area_put(row, x - 1, 0, chosen ? '>' : ' ', STYLE_KEY);
    /* The name leaves room for " in STATE" or for a clip's time. */
    const int tail_width = line->state ? IN_WIDTH + area_text_width(row, line->state) : TIME_WIDTH;
    const int name_width = max_int(row.width - x - tail_width, LEAST_NAME_WIDTH);
    x = area_text_fitted(row, x, 0, name_width, name_style(line, chosen), line->name);
    if (line->state)
        x = area_printf(row, x, 0, STYLE_WARNING, " in %s", line->state);
    if (line->clip && line->weight != 0)
        x = area_printf(row, x, 0, STYLE_DIM, " %.2fs", line->time);
    area_sentence(row, x + 1, 0, STYLE_DIM, line->detail);
}

static void draw_tree(StageView *view, Area area)
{
    StageLines lines = stage_view_lines(view);
    if (view->chosen >= lines.count)
        view->chosen = lines.count > 0 ? lines.count - 1 : 0;
    const size_t rows = (size_t)max_int(area.height, 1);
    /* The tree scrolls just far enough to show the chosen line. */
    size_t first = 0;
    if (view->chosen >= rows)
        first = view->chosen + 1 - rows;
    for (size_t i = first; i < lines.count && i < first + rows; i++)
        draw_line(area_part(area, 0, (int)(i - first), area.width, 1), &lines.items[i],
                  i == view->chosen);
    if (lines.count == 0)
        area_text(area, 1, 0, STYLE_DIM, "Nothing plays now.");
    if (lines.count > first + rows)
        area_printf(area, area.width - 6, area.height - 1, STYLE_DIM, " +%-4zu",
                    lines.count - first - rows);
    ARRAY_FREE(lines);
}

static const char *footing(const StageFrame *frame)
{
    if (frame->entity.position.axis[1] > 0)
        return "in the air";
    if (frame->controls.water)
        return "in water";
    return "on the ground";
}

static void draw_entity(const StageFrame *frame, Area area)
{
    const Entity *body = &frame->entity;
    const double height = body->position.axis[1];
    const Controls *controls = &frame->controls;
    int x = area_printf(area, 0, 0, STYLE_PLAIN, "speed %s  to %s  %s",
                        number_fixed(controls->speed, 1).text,
                        number_fixed(controls->heading, 0).text, footing(frame));
    if (controls->strafes)
        x = area_text(area, x, 0, STYLE_PLAIN, " strafe");
    if (controls->baby)
        area_text(area, x, 0, STYLE_PLAIN, " baby");
    area_printf(area, 0, 1, STYLE_DIM, "at %.1f %.1f %.1f  body %s  head %s  pitch %s",
                number_round(body->position.axis[0], 1), height,
                number_round(body->position.axis[2], 1), number_fixed(body->body_yaw, 0).text,
                number_fixed(body->head_yaw, 0).text, number_fixed(body->head_pitch, 0).text);
}

static bool place(const Editor *editor, Pane *pane, Room *room)
{
    if (!stage_view_fills_screen(editor))
        return false;
    return room_take_rest(room, pane);
}

static void draw(Editor *editor, Pane *pane)
{
    enum { ENTITY_LINES = 2 };
    Area area = pane->area;
    if (area.width == 0)
        return;
    const StageFrame *frame = stage_view_frame(editor);
    draw_entity(frame, area_cut_bottom(&area, ENTITY_LINES));
    area_rule(area_cut_bottom(&area, 1), 0);
    draw_tree(editor->stage, area);
}

const PaneKind STAGE_TREE_PANE = {.place = place, .draw = draw};
