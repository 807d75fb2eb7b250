/* Pose mode and its commands. The mode itself only lays some keys over the usual ones (bindings.c)
 * and shows a line of tools (panes/pose_bar.c), so its commands also work outside it. */
#include "../commands/groups.h"
#include "../cursor.h"
#include "../messages.h"
#include "../pane.h"
#include "../stage_view.h"
#include "grip.h"
#include "posing.h"

#include "keybone/base/text.h"

static const PoseStep STEPS[] = {{1, 0.1}, {5, 0.5}, {15, 1}, {45, 4}};

PoseMode *pose_mode_of(const Editor *editor)
{
    return pane_of(editor, &POSE_BAR_PANE)->state;
}

bool pose_mode_is_on(const Editor *editor)
{
    return pane_of(editor, &POSE_BAR_PANE)->open && !stage_view_fills_screen(editor);
}

void pose_mode_leave(Editor *editor)
{
    pane_of(editor, &POSE_BAR_PANE)->open = false;
}

Tool posing_tool(const Editor *editor)
{
    return pose_mode_is_on(editor) ? pose_mode_of(editor)->tool : TOOL_TURN;
}

void posing_go_to_bone(Editor *editor, const char *bone)
{
    /* The name may be the cursor's own, which is about to be replaced. */
    char *name = mem_strdup(bone);
    const bool moves = posing_tool(editor) == TOOL_MOVE;
    cursor_go_to_bone(editor, name, moves ? CHANNEL_POSITION : CHANNEL_ROTATION);
    mem_free(name);
}

/* It goes by the cursor's bone and not its row, since a reach may just have added rows above. */
static void follow_tool(Editor *editor)
{
    const Rig *rig = document_rig(editor->session->document);
    const char *bone = editor->cursor->bone;
    if (bone && rig_find_bone(rig, bone) && cursor_is_alone(editor))
        posing_go_to_bone(editor, bone);
}

#define POSE_CHOICES TOOL_NAMES "|next|previous|on|off"

static bool do_pose(const Call *call)
{
    enum { NEXT = TOOL_COUNT, PREVIOUS, ON, OFF };
    Editor *editor = call->host;
    PoseMode *mode = pose_mode_of(editor);
    size_t choice = pose_mode_is_on(editor) ? OFF : ON;
    if (call->count > 0)
        choice = call_choice(call, 0, POSE_CHOICES);
    if (choice == NOT_FOUND)
        return false;
    if (choice == OFF) {
        pose_mode_leave(editor);
        return true;
    }
    if (!session_need_clip(call->session, call->error))
        return false;
    if (!document_rig(call->session->document))
        return REFUSE(call->error, "there is no rig to pose; give one with: rig FILE");
    if (choice == NEXT)
        mode->tool = (mode->tool + 1) % TOOL_COUNT;
    else if (choice == PREVIOUS)
        mode->tool = (mode->tool + TOOL_COUNT - 1) % TOOL_COUNT;
    else if (choice != ON)
        mode->tool = (Tool)choice;
    pane_of(editor, &POSE_BAR_PANE)->open = true;
    follow_tool(editor);
    return true;
}

/* Goes to the next of the usual steps, or stays if there is none that way. */
static void change_step(PoseStep *step, bool coarser)
{
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        const PoseStep other = STEPS[coarser ? i : COUNT_OF(STEPS) - 1 - i];
        if (coarser ? other.degrees > step->degrees : other.degrees < step->degrees) {
            *step = other;
            return;
        }
    }
}

static bool do_pose_step(const Call *call)
{
    PoseStep *step = &pose_mode_of(call->host)->step;
    const bool coarser = text_equal(call->arguments[0], "coarser");
    if (call->count == 1 && (coarser || text_equal(call->arguments[0], "finer"))) {
        change_step(step, coarser);
        return true;
    }
    PoseStep given = *step;
    if (!call_number(call, 0, &given.degrees))
        return false;
    if (call->count > 1 && !call_number(call, 1, &given.pixels))
        return false;
    if (given.degrees < 0.1 || given.degrees > 90 || given.pixels < 0.01 || given.pixels > 64)
        return BAD_INPUT(call->error, "a step is 0.1 to 90 degrees, and 0.01 to 64 pixels");
    *step = given;
    return true;
}

static bool do_limb(const Call *call)
{
    enum { MOST_BONES = 64 };
    double bones = 0;
    if (!text_equal(call->arguments[0], "auto")) {
        if (!call_number(call, 0, &bones))
            return false;
        if (bones < 1 || bones > MOST_BONES || bones != floor(bones))
            return BAD_INPUT(call->error, "a limb has 1 to %d bones, or auto", MOST_BONES);
    }
    pose_mode_of(call->host)->limb_bones = (size_t)bones;
    return true;
}

static bool run_and_free(const Call *call, Buffer *command)
{
    const bool done = editor_run_within(call, command->data);
    buffer_free(command);
    follow_tool(call->host);
    return done;
}

/* They come in opposite pairs, along the screen's right, up and away. */
#define DIRECTIONS "right|left|up|down|far|near"

static bool do_push(const Call *call)
{
    Editor *editor = call->host;
    Grip grip;
    const size_t choice = call_choice(call, 0, DIRECTIONS);
    if (choice == NOT_FOUND || !grip_take(editor, 0, &grip, call->error))
        return false;
    const vec3s axes[] = {grip.right, grip.up, grip.away};
    const vec3s wanted = glms_vec3_scale(axes[choice / 2], choice % 2 == 0 ? 1 : -1);
    const PoseStep step = pose_mode_of(editor)->step;
    const vec3s offset = glms_vec3_scale(wanted, (float)step.pixels);
    const Tool tool = posing_tool(editor);
    Buffer command = {0};
    if (tool == TOOL_TURN)
        grip_add_turn_toward(&grip, grip.direction, wanted, step.degrees, &command);
    else if (tool == TOOL_MOVE)
        grip_add_slide(offset, &command);
    else
        grip_add_reach(&grip, offset, &command);
    /* Of the steps that a count makes, only the last one's miss is still true. */
    editor_withdraw_message(editor, "out of reach");
    if (command.length > 0)
        return run_and_free(call, &command);
    /* This is no failure, or a count that is too large would take the whole turn back. */
    editor_withdraw_message(editor, editor->cursor->bone);
    editor_say(editor, "%s points along that direction now; try another one", editor->cursor->bone);
    return true;
}

/* Runs the command on another bone than the cursor's, and then puts the selection back. */
static bool run_on_bone(const Call *call, const char *bone, Buffer *command)
{
    Selection *selection = &call->session->selection;
    Selection before = {0};
    selection_copy(&before, selection);
    selection_clear(selection, before.times);
    selection_add(selection, bone, CHANNEL_ROTATION, true);
    const bool done = run_and_free(call, command);
    selection_copy(selection, &before);
    selection_free(&before);
    return done;
}

/* `swivel` is for a limb with a foot or a hand. One without is turned as a whole about the line
 * between its two ends. */
static bool swing_knee(const Call *call, const Grip *grip, double degrees)
{
    Buffer command = {0};
    if (grip->leads_pivot) {
        grip_add_swivel(grip, degrees, &command);
        return run_and_free(call, &command);
    }
    grip_add_turn(glms_vec3_sub(grip->held, grip->top_pivot), degrees, &command);
    return run_on_bone(call, document_rig(call->session->document)->bones[grip->top].name,
                       &command);
}

static bool do_twist(const Call *call)
{
    Editor *editor = call->host;
    Grip grip;
    double steps = 0;
    if (!call_number(call, 0, &steps) || !grip_take(editor, 0, &grip, call->error))
        return false;
    const double degrees = steps * pose_mode_of(editor)->step.degrees;
    if (posing_tool(editor) == TOOL_REACH && grip.limb_bones > 1)
        return swing_knee(call, &grip, degrees);
    Buffer command = {0};
    grip_add_turn(grip.direction, degrees, &command);
    return run_and_free(call, &command);
}

static const Command ROWS[] = {
    {"pose", "[" POSE_CHOICES "]",
     "Enter or leave pose mode, where the arrows and the mouse turn, move or reach", do_pose, NULL,
     0},
    {"bone", RELATIVES, "Go to the bone's parent, child, next or previous sibling, or twin",
     posing_walk_skeleton, NULL, KEEPS_PLAYING},
    {"push", DIRECTIONS, "Turn, move or reach by one step, in a direction of the screen", do_push,
     NULL, 0},
    {"twist", "STEPS", "Twist the bone about its length; with the reach tool, swing the knee round",
     do_twist, NULL, 0},
    {"pose-step", "DEGREES|finer|coarser [PIXELS]", "Set how far push and twist go", do_pose_step,
     NULL, KEEPS_PLAYING},
    {"limb", "COUNT|auto", "Set how many bones the reach tool bends", do_limb, NULL, KEEPS_PLAYING},
};

const CommandGroup POSE_MODE_COMMANDS = {POSING_BY_HAND, ROWS, COUNT_OF(ROWS)};
