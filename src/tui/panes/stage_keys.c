/* The keys that steer the entity, and the pane that lists them below the stage. */
#include "stage_keys.h"

#include "../bindings.h"
#include "../layout.h"
#include "../pane.h"
#include "../stage_view.h"
#include "../styles.h"

#include "keybone/scene/scene.h"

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

/* Most of the usual keys would edit a clip that cannot be seen, so only those whose command is
 * meant for the stage work there. A key that opens the prompt works only if it opens it empty. */
static bool works_on_stage(const Editor *editor, const char *bound)
{
    const FirstCommand first = command_first(&editor->interpreter, bound);
    if (!(first.traits & WORKS_ON_STAGE))
        return false;
    if (first.traits & ASKS_FOR_COMMAND)
        return first.bare;
    return first.alone;
}

bool stage_keys_command(const Editor *editor, KeyPress press, Buffer *command)
{
    ARRAY_EACH (const SceneKey, key, editor->stage->scene->keys) {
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

/* Gives the number of lines that the keys take. */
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

void stage_keys_draw_hints(Area area)
{
    static const char *const hints[][2] = {{"j k", "choose"},  {"Enter", "edit clip"},
                                           {"e", "all nodes"}, {"'", "queries"},
                                           {"Esc", "leave"},   {":", "command"}};
    Flow flow = {area, 0, 0};
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        add_key(&flow, hints[i][0], hints[i][1]);
}

static bool place(const Editor *editor, Pane *pane, Room *room)
{
    if (!stage_view_fills_screen(editor))
        return false;
    /* Drawing into an area of no height only counts the lines. */
    const Area nowhere = area_part(room->rest, 0, 0, room->rest.width, 0);
    const int lines_needed = draw_keys(editor->stage->scene, nowhere);
    pane->area = area_cut_bottom(&room->rest, min_int(lines_needed, room->rest.height / 3));
    return true;
}

static void draw(Editor *editor, Pane *pane)
{
    draw_keys(editor->stage->scene, pane->area);
}

const PaneKind STAGE_KEYS_PANE = {.place = place, .draw = draw};
