/* The pane that shows while the entity is steered: the tree of what plays, the entity's state,
 * and the keys that steer it. */
#include "editor.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

enum { BAR_WIDTH = 5, WEIGHT_WIDTH = BAR_WIDTH + 6 };

/* Only rows with a label are listed on the screen. A graph's own keys win over these. */
static const struct {
    KeyPress press;
    const char *command;
    const char *keys, *label;
} KEYS[] = {
    {'w', "steer speed=entity.speed<2?2:entity.speed<4.3?4.3:5.6", "w s", "speed"},
    {'s', "steer speed=entity.speed>4.3?4.3:entity.speed>2?2:0", NULL, NULL},
    {'a', "steer heading=entity.heading-45", "a d", "turn"},
    {'d', "steer heading=entity.heading+45", NULL, NULL},
    {' ', "steer jump", "Space", "jump"},
    {PRESS_LEFT, "steer look_yaw=entity.look_yaw-15", "Arrows", "look"},
    {PRESS_RIGHT, "steer look_yaw=entity.look_yaw+15", NULL, NULL},
    {PRESS_UP, "steer look_pitch=math.max(entity.look_pitch-10,-40)", NULL, NULL},
    {PRESS_DOWN, "steer look_pitch=math.min(entity.look_pitch+10,40)", NULL, NULL},
    {'0', "steer target=none", "0", "look ahead"},
    {'z', "steer strafe=!entity.strafe", "z", "strafe"},
    {'t', "steer water=!entity.water", "t", "water"},
    {'g', "steer drop=20", "g", "fall"},
    {'b', "steer baby=!q.is_baby", "b", "baby"},
    {'p', "play", "p", "pause"},
    {'.', "tick", ".", "step"},
    {'r', "restart", "r", "restart"},
    {'v', "view next", "v", "view"},
    {'j', "node next", NULL, NULL},
    {'k', "node previous", NULL, NULL},
    {'e', "node all", NULL, NULL},
    {PRESS_ENTER, "node open", NULL, NULL},
    {PRESS_ESCAPE, "stage off", NULL, NULL},
};

/* Most of the usual keys would edit a clip that cannot be seen. So would a prompt that is opened
 * with the start of a command in it. */
static bool works_on_stage(const Editor *editor, const char *bound)
{
    const FirstCommand first = command_first(&editor->interpreter, bound);
    if (!(first.traits & WORKS_ON_STAGE))
        return false;
    return first.traits & ASKS_FOR_COMMAND ? first.bare : first.alone;
}

bool stage_view_command(const Editor *editor, KeyPress press, Buffer *command)
{
    ARRAY_EACH (const SceneKey, key, editor->stage.scene->keys) {
        if (press_from_name(key->key) == press) {
            buffer_add(command, "steer ");
            command_quote(command, key->inputs);
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (KEYS[i].press == press) {
            buffer_add(command, KEYS[i].command);
            return true;
        }
    }
    const char *bound = bindings_command(editor, press);
    if (!bound || !works_on_stage(editor, bound))
        return false;
    buffer_add(command, bound);
    return true;
}

static void draw_weight(Area row, double weight)
{
    const int filled = (int)ceil(fmin(fabs(weight), 1) * BAR_WIDTH - 1e-6);
    for (int x = 0; x < BAR_WIDTH; x++) {
        if (x < filled)
            area_put(row, x, 0, area_glyph(row, 0x25A0, '#'), STYLE_KEY);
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
    area_text(row, x + 1, 0, STYLE_DIM, line->detail);
}

/* A controller that plays nothing is left out, unless all nodes are asked for. */
StageLines stage_view_lines(const StageView *view)
{
    StageLines lines = {0};
    size_t kept = 0;
    stage_describe(view->scene->stage, view->all_nodes, &lines);
    for (size_t i = 0; i < lines.count; i++) {
        const StageLine *line = &lines.items[i];
        const bool has_children = i + 1 < lines.count && lines.items[i + 1].depth > line->depth;
        const bool is_idle_controller = line->state && !has_children;
        if (view->all_nodes || !is_idle_controller)
            lines.items[kept++] = *line;
    }
    lines.count = kept;
    return lines;
}

static void draw_tree(StageView *view, Area area)
{
    StageLines lines = stage_view_lines(view);
    if (view->chosen >= lines.count)
        view->chosen = lines.count > 0 ? lines.count - 1 : 0;
    const size_t rows = (size_t)max_int(area.height, 1);
    const size_t first = view->chosen < rows ? 0 : view->chosen + 1 - rows;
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

/* Where the next key goes, in a list that wraps like text. */
typedef struct {
    Area area;
    int x, y;
} Flow;

static void add_key(Flow *flow, const char *keys, const char *label)
{
    const int width = area_text_width(flow->area, keys) + 1 + area_text_width(flow->area, label);
    if (flow->x > 0 && flow->x + width > flow->area.width) {
        flow->x = 0;
        flow->y++;
    }
    const int keys_end = area_text(flow->area, flow->x, flow->y, STYLE_STRONG, keys);
    const int label_end = area_text(flow->area, keys_end + 1, flow->y, STYLE_DIM, label);
    flow->x = label_end + 2;
}

/* Gives the number of lines that they take. */
static int draw_keys(const Scene *scene, Area area)
{
    Flow flow = {area, 0, 0};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].label)
            add_key(&flow, KEYS[i].keys, KEYS[i].label);
    ARRAY_EACH (const SceneKey, key, scene->keys)
        add_key(&flow, key->key, key->label);
    return flow.y + 1;
}

Area stage_view_draw_keys(const Editor *editor, Area body)
{
    /* Drawing into an area of no height only counts the lines. */
    const int lines_needed = draw_keys(editor->stage.scene, area_part(body, 0, 0, body.width, 0));
    const int lines = min_int(lines_needed, body.height / 3);
    draw_keys(editor->stage.scene, area_part(body, 0, body.height - lines, body.width, lines));
    return area_part(body, 0, 0, body.width, body.height - lines);
}

void stage_view_draw(Editor *editor, Area area)
{
    const StageFrame *frame = stage_view_frame(editor);
    draw_tree(&editor->stage, area_part(area, 0, 0, area.width, area.height - 3));
    area_rule(area, area.height - 3);
    draw_entity(frame, area_part(area, 0, area.height - 2, area.width, 2));
}

void stage_view_draw_header(const Editor *editor, Area area)
{
    const StageView *view = &editor->stage;
    area_fill(area, ' ', STYLE_BAR);
    int x = area_text(area, 1, 0, STYLE_BAR, "stage  ");
    x = area_text_fitted(area, x, 0, area.width - 32, STYLE_BAR, view->scene->title);
    x = area_text(area, x, 0, STYLE_BAR, screen_unsaved_mark(editor));
    if (editor->playback.speed != 1)
        area_printf(area, x, 0, STYLE_BAR, "  x%s", number_fixed(editor->playback.speed, 3).text);
    area_printf(area, area.width - 17, 0, STYLE_BAR, "%6s %8.2fs", view->running ? "" : "paused",
                view->time);
}

void stage_view_draw_hints(Area area)
{
    static const char *const hints[][2] = {{"j k", "choose"},  {"Enter", "edit clip"},
                                           {"e", "all nodes"}, {"'", "queries"},
                                           {"Esc", "leave"},   {":", "command"}};
    Flow flow = {area, 0, 0};
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        add_key(&flow, hints[i][0], hints[i][1]);
}
