/* The commands that take the cursor from one finding to the next, and fix the current one. */
#include "../commands/groups.h"
#include "../cursor.h"
#include "../messages.h"
#include "../pane.h"
#include "findings_parts.h"

#include "keybone/command/check_options.h"

#include <math.h>

/* Whether the finding points into the text of a node of the open clip. */
static bool points_into(const Editor *editor, const Finding *finding, const JsonNode *node)
{
    Session *session = editor->session;
    const size_t start = document_offset(session->document, session_clip(session), node->start);
    const size_t end = start + (size_t)(node->end - node->start);
    return finding->offset >= start && finding->offset <= end;
}

/* Chooses the field of one side of a key that the finding points into, if there is one. */
static void go_to_field(Editor *editor, const Finding *finding, const Value *side, bool pre)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const JsonNode *node = side->part[axis].node;
        if (node && points_into(editor, finding, node)) {
            editor->cursor->axis = axis;
            editor->cursor->on_pre = pre;
        }
    }
}

static void go_to_finding(Editor *editor, const Finding *finding)
{
    if (finding->clip && !finding_is_in_open_clip(editor, finding)) {
        selection_set_clip(&editor->session->selection, finding->clip);
        cursor_settle(editor);
    }
    if (finding->bone)
        cursor_go_to_bone(editor, finding->bone, finding->channel);
    if (!isnan(finding->time))
        cursor_go_to_time(editor, finding->time);
    const Key *key = cursor_key(editor);
    if (finding->bone && key) {
        /* `post` comes last so that it wins where both sides are the same text. */
        go_to_field(editor, finding, &key->pre, true);
        go_to_field(editor, finding, &key->post, false);
    }
    cursor_to_selection(editor);
}

/* Gives 0 if the open clip has no findings. */
static size_t first_in_open_clip(const Editor *editor, const Findings *findings)
{
    for (size_t i = 0; i < findings->list.count; i++)
        if (finding_is_in_open_clip(editor, &findings->list.items[i]))
            return i;
    return 0;
}

/* Steps forward or back through a list whose ends are joined. */
static size_t step_around(size_t index, long steps, size_t count)
{
    const long wrapped = ((long)index + steps) % (long)count;
    return (size_t)(wrapped < 0 ? wrapped + (long)count : wrapped);
}

/* Opening the panel starts at the open clip's first finding. After a fix, the next finding has
 * moved up into the chosen place, so the cursor goes to that one without a step. */
static bool do_finding(const Call *call)
{
    Editor *editor = call->host;
    FindingsPanel *panel = findings_panel(editor);
    double steps = 0;
    if (!call_number(call, 0, &steps))
        return false;
    const bool was_open = findings_are_open(editor);
    pane_of(editor, &FINDINGS_PANE)->open = true;
    findings_refresh(editor);
    const size_t count = panel->findings.list.count;
    if (count == 0)
        return true;
    if (!was_open)
        panel->chosen = first_in_open_clip(editor, &panel->findings);
    else if (panel->visited)
        panel->chosen = step_around(panel->chosen, lround(steps), count);
    panel->visited = true;
    go_to_finding(editor, &panel->findings.list.items[panel->chosen]);
    return true;
}

static bool do_fix_this(const Call *call)
{
    Editor *editor = call->host;
    findings_refresh(editor);
    const Finding *finding = findings_current(editor);
    if (!finding)
        return REFUSE(call->error, "there is no finding here");
    Fixes made = {0};
    const bool applied = check_fix_one(session_fixer(call->session), finding, &made, call->error);
    if (applied) {
        editor_say(editor, "fixed: %s", finding->rule->name);
        fixes_describe_motion(&made, &call->session->notes);
        findings_panel(editor)->visited = false;
    }
    fixes_free(&made);
    return applied;
}

static const Command ROWS[] = {
    {"finding", "STEPS", "Open the findings, and go to the next or the previous", do_finding, NULL,
     0},
    {"fix-this", "", "Fix the finding that is chosen in the list, or else the one at the cursor",
     do_fix_this, NULL, CHANGES_TEXT},
};

const CommandGroup FINDING_COMMANDS = {"Checking and fixing", ROWS, COUNT_OF(ROWS)};
