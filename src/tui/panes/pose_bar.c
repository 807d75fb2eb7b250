/* Pose mode on the screen: a line of tools below the header, and the hints of the bottom line. Keys
 * are looked up in the bindings, so that they follow the user's own. */
#include "../layout.h"
#include "../overlay.h"
#include "../pane.h"
#include "../posing/posing.h"
#include "../styles.h"
#include "key_hint.h"

#include "keybone/base/number.h"

#include <string.h>

static const struct {
    const char *label, *command;
} TOOLS[TOOL_COUNT] = {{" turn ", "pose turn"}, {" move ", "pose move"}, {" reach ", "pose reach"}};

/* The tools stand at the left edge, so that a click finds them whatever the keys are called. */
static int tool_column(Tool tool)
{
    int x = 0;
    for (Tool earlier = 0; earlier < tool; earlier++)
        x += (int)strlen(TOOLS[earlier].label);
    return x;
}

void pose_bar_draw_hints(const Editor *editor, Area line)
{
    static const KeyHint hints[] = {{{"bone parent"}, "parent"},
                                    {{"bone child"}, "child"},
                                    {{"bone next"}, "sibling"},
                                    {{"bone twin"}, "twin"},
                                    {{"frame -1", "frame 1"}, "time"},
                                    {{"view next"}, "view"},
                                    {{"insert"}, "key"},
                                    {{"play"}, "play"},
                                    {{"undo"}, "undo"},
                                    {{"mirror"}, "mirror"},
                                    {{"write"}, "save"}};
    key_hints_draw_footer(editor, line, hints, COUNT_OF(hints), "cancel");
}

static void draw(Editor *editor, Pane *pane)
{
    const PoseMode *mode = pane->state;
    for (Tool tool = 0; tool < TOOL_COUNT; tool++)
        area_text(pane->area, tool_column(tool), 0, tool == mode->tool ? STYLE_CURSOR : STYLE_PLAIN,
                  TOOLS[tool].label);
    /* Brackets show the tool where there is no colour, as they do the inspector's field. */
    area_put(pane->area, tool_column(mode->tool), 0, '[', STYLE_CURSOR);
    area_put(pane->area, tool_column(mode->tool + 1) - 1, 0, ']', STYLE_CURSOR);
    Buffer step = {0};
    if (mode->tool == TOOL_TURN)
        buffer_printf(&step, "%s deg", number_text(mode->step.degrees).text);
    else
        buffer_printf(&step, "%s px", number_text(mode->step.pixels).text);
    const KeyHint hints[] = {
        {{"pose next"}, "tool"},
        {{"push left", "push right", "push up", "push down"}, step.data},
        {{"pose-step coarser", "pose-step finer"}, "step"},
        {{"push near", "push far"}, "near/far"},
        {{"twist 1", "twist -1"}, mode->tool == TOOL_REACH ? "knee" : "twist"}};
    int x = tool_column(TOOL_COUNT) + 1;
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        x = key_hint_draw(editor, pane->area, x, hints[i]);
    buffer_free(&step);
}

static void start(Pane *pane)
{
    PoseMode *mode = pane->state;
    mode->step = (PoseStep){.degrees = 15, .pixels = 1};
}

/* An overlay that covers a pane starts right below the header, and takes the keys anyway. */
static bool place(const Editor *editor, Pane *pane, Room *room)
{
    if (!pose_mode_is_on(editor) || (editor->overlay && editor->overlay->cover != COVERS_FOOTER))
        return false;
    pane->area = area_cut_top(&room->rest, 1);
    return true;
}

static void handle(Editor *editor, Pane *pane, Mouse mouse)
{
    const int x = mouse.x - pane->area.x;
    if (mouse.action != MOUSE_PRESS)
        return;
    for (Tool tool = 0; tool < TOOL_COUNT; tool++)
        if (x >= tool_column(tool) && x < tool_column(tool + 1))
            editor_run(editor, TOOLS[tool].command);
}

static void release(Pane *pane)
{
    PoseMode *mode = pane->state;
    mem_free(mode->came_from);
    mem_free(mode->stepped_to);
}

const PaneKind POSE_BAR_PANE = {.state_size = sizeof(PoseMode),
                                .start = start,
                                .place = place,
                                .draw = draw,
                                .handle = handle,
                                .release = release};
