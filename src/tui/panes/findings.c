/* What the rules find, kept up to date: always for the open clip, and for the whole file while the
 * panel is open. */
#include "findings.h"

#include "../commands/groups.h"
#include "../cursor.h"
#include "../layout.h"
#include "../messages.h"
#include "../pane.h"
#include "../stage_view.h"
#include "../styles.h"
#include "../timeline.h"

#include "keybone/base/text.h"
#include "keybone/command/check_options.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Findings findings;
    char *state; /* what they were found for */
    size_t chosen;
    bool visited; /* the cursor has been taken to the chosen one */
} Panel;

static const Style SEVERITY_STYLES[] = {STYLE_DIM, STYLE_WARNING, STYLE_ERROR};

static Panel *panel_of(const Editor *editor)
{
    return pane_of(editor, &FINDINGS_PANE)->state;
}

bool findings_are_open(const Editor *editor)
{
    return pane_of(editor, &FINDINGS_PANE)->open;
}

/* Checks again if anything has changed. */
static void findings_settle(Editor *editor)
{
    Panel *panel = panel_of(editor);
    Session *session = editor->session;
    const Document *document = session->document;
    const bool open = findings_are_open(editor);
    Buffer state = {0};
    buffer_printf(&state, "%p %llu %s %d %u %zu %s", (const void *)document,
                  (unsigned long long)document->file.revision, document->runtime.target->name,
                  (int)document->target_source, document_rig_version(document, NULL),
                  session->ignored_rules.count,
                  open || !session->selection.clip ? "" : session->selection.clip);
    buffer_add(&state, open ? " all" : " one");
    if (!panel->state || !text_equal(panel->state, state.data)) {
        findings_free(&panel->findings);
        check_document(session->document, open ? NULL : session->selection.clip,
                       session_check_options(session), &panel->findings);
        mem_replace_string(&panel->state, state.data);
    }
    if (panel->chosen >= panel->findings.list.count)
        panel->chosen = panel->findings.list.count ? panel->findings.list.count - 1 : 0;
    buffer_free(&state);
}

static bool is_in_clip(const Editor *editor, const Finding *finding)
{
    return finding->clip && editor->cursor->shown_clip &&
           text_equal(finding->clip, editor->cursor->shown_clip);
}

static bool is_on_row(const Editor *editor, const Finding *finding, const Row *row)
{
    if (!finding->bone || !is_in_clip(editor, finding) || !text_equal(finding->bone, row->name))
        return false;
    return row->kind == ROW_CHANNEL ? finding->channel == row->channel
                                    : row->folded || finding->channel == CHANNEL_COUNT;
}

/* The mark is in the last column of the labels, and beside the key where there is room. */
void findings_mark_row(const Editor *editor, const Row *row, Area gutter, Area track)
{
    ARRAY_EACH (const Finding, finding, panel_of(editor)->findings.list) {
        if (finding->severity == SEVERITY_NOTE || !is_on_row(editor, finding, row))
            continue;
        area_put(gutter, 0, 0, '!', SEVERITY_STYLES[finding->severity]);
        const int column =
            isnan(finding->time) ? -1 : timeline_column(editor->timeline, finding->time);
        if (column >= 0 && column < track.width)
            area_put(track, column, 0, '!',
                     column == timeline_column(editor->timeline, editor->cursor->time) &&
                             row == cursor_row(editor)
                         ? STYLE_CURSOR
                         : SEVERITY_STYLES[finding->severity]);
    }
}

size_t findings_in_clip(const Editor *editor)
{
    size_t count = 0;
    ARRAY_EACH (const Finding, finding, panel_of(editor)->findings.list)
        count += finding->severity != SEVERITY_NOTE && is_in_clip(editor, finding) ? 1 : 0;
    return count;
}

const Finding *findings_at_cursor(const Editor *editor)
{
    const Row *row = cursor_row(editor);
    ARRAY_EACH (const Finding, finding, panel_of(editor)->findings.list)
        if (row && is_on_row(editor, finding, row) &&
            (isnan(finding->time) || fabs(finding->time - editor->cursor->time) <= KEY_REACH))
            return finding;
    return NULL;
}

static void draw_title(const Editor *editor, Area area)
{
    const Findings *findings = &panel_of(editor)->findings;
    const size_t errors = findings_count(findings, SEVERITY_ERROR);
    area_rule(area, 0);
    if (findings->list.count == 0)
        area_printf(area, 1, 0, STYLE_STRONG, " Nothing is wrong for %s ",
                    editor->session->document->runtime.target->title);
    else
        area_printf(area, 1, 0, STYLE_STRONG, " Finding %zu of %zu in the file, %zu error%s ",
                    panel_of(editor)->chosen + 1, findings->list.count, errors,
                    text_plural(errors));
}

/* The chosen finding in full, and after it the next ones on a line each. */
static void draw(Editor *editor, Pane *pane)
{
    const Panel *panel = pane->state;
    const Area area = pane->area;
    draw_title(editor, area);
    for (size_t i = panel->chosen, y = 1; i < panel->findings.list.count && y < (size_t)area.height;
         i++) {
        const Finding *finding = &panel->findings.list.items[i];
        const bool chosen = i == panel->chosen;
        Buffer text = {0};
        Strings lines = {0};
        if (finding->clip && !is_in_clip(editor, finding))
            buffer_printf(&text, "%s: ", finding->clip);
        buffer_printf(&text, "%s [%s]", finding->message, finding->rule->name);
        area_put(area, 0, (int)y, chosen ? '>' : ' ', STYLE_KEY);
        const int x = area_printf(area, 1, (int)y, SEVERITY_STYLES[finding->severity], "%-8s",
                                  severity_name(finding->severity));
        area_wrap(area, text.data, area.width - x, &lines);
        for (size_t line = 0; line < (chosen ? lines.count : 1); line++)
            area_text(area, x, (int)y++, chosen ? STYLE_PLAIN : STYLE_DIM, lines.items[line]);
        strings_free(&lines);
        buffer_free(&text);
    }
}

static void settle(Editor *editor, Pane *pane)
{
    (void)pane;
    if (!stage_view_fills_screen(editor))
        findings_settle(editor);
}

static bool place(const Editor *editor, Pane *pane, Room *room)
{
    enum { LEAST_SCREEN_HEIGHT = 16, LEAST_LINES = 4 };
    const int screen_height = room->screen.height;
    if (!pane->open || screen_height < LEAST_SCREEN_HEIGHT || stage_view_fills_screen(editor))
        return false;
    pane->area = area_cut_bottom(&room->rest, max_int(screen_height / 5, LEAST_LINES));
    return true;
}

static void release(Pane *pane)
{
    Panel *panel = pane->state;
    findings_free(&panel->findings);
    free(panel->state);
}

const PaneKind FINDINGS_PANE = {.state_size = sizeof(Panel),
                                .settle = settle,
                                .place = place,
                                .draw = draw,
                                .release = release};

static void go_to_finding(Editor *editor, const Finding *finding)
{
    if (finding->clip && !is_in_clip(editor, finding)) {
        selection_set_clip(&editor->session->selection, finding->clip);
        cursor_settle(editor);
    }
    if (finding->bone)
        cursor_go_to_bone(editor, finding->bone, finding->channel);
    if (!isnan(finding->time))
        cursor_go_to_time(editor, finding->time);
    /* The field in hand is the one that is written where the finding points. */
    const Key *key = finding->bone ? cursor_key(editor) : NULL;
    for (size_t i = 0; key && i < (size_t)2 * AXIS_COUNT; i++) {
        const JsonNode *node = (i < AXIS_COUNT ? &key->pre : &key->post)->part[i % AXIS_COUNT].node;
        const size_t start = node ? document_offset(editor->session->document,
                                                    session_clip(editor->session), node->start)
                                  : 0;
        if (node && finding->offset >= start &&
            finding->offset <= start + (size_t)(node->end - node->start)) {
            editor->cursor->axis = i % AXIS_COUNT;
            editor->cursor->on_pre = i < AXIS_COUNT;
        }
    }
    cursor_to_selection(editor);
}

/* Opening the panel starts at the open clip's first finding. */
static bool do_finding(const Call *call)
{
    Editor *editor = call->host;
    Panel *panel = panel_of(editor);
    double steps = 0;
    if (!call_number(call, 0, &steps))
        return false;
    const bool was_open = findings_are_open(editor);
    pane_of(editor, &FINDINGS_PANE)->open = true;
    findings_settle(editor);
    const long count = (long)panel->findings.list.count;
    if (count == 0)
        return true;
    if (was_open && panel->visited)
        panel->chosen = (size_t)((((long)panel->chosen + lround(steps)) % count + count) % count);
    for (size_t i = (size_t)count; !was_open && i-- > 0;)
        panel->chosen =
            i + 1 == (size_t)count && !is_in_clip(editor, &panel->findings.list.items[i]) ? 0
            : is_in_clip(editor, &panel->findings.list.items[i])                          ? i
                                                                 : panel->chosen;
    panel->visited = true;
    go_to_finding(editor, &panel->findings.list.items[panel->chosen]);
    return true;
}

const Finding *findings_in_hand(const Editor *editor)
{
    const Panel *panel = panel_of(editor);
    return findings_are_open(editor) && panel->findings.list.count
               ? &panel->findings.list.items[panel->chosen]
               : findings_at_cursor(editor);
}

static bool do_fix_this(const Call *call)
{
    Editor *editor = call->host;
    findings_settle(editor);
    const Finding *finding = findings_in_hand(editor);
    if (!finding)
        return REFUSE(call->error, "there is no finding here");
    if (!check_fix_one(session_fixer(call->session), finding, call->error))
        return false;
    editor_say(editor, "fixed: %s", finding->rule->name);
    panel_of(editor)->visited = false;
    return true;
}

static const Command ROWS[] = {
    {"finding", "STEPS", "Open the findings, and go to the next or the previous", do_finding, NULL,
     0},
    {"fix-this", "", "Fix the finding in hand, if that is safe", do_fix_this, NULL, CHANGES_TEXT},
};

const CommandGroup FINDING_COMMANDS = {"Findings", ROWS, COUNT_OF(ROWS)};
