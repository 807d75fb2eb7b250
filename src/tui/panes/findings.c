/* Keeps what the rules find up to date, and draws the panel that lists it. Only the open clip is
 * checked while the panel is closed, and the whole file while it is open. The result is kept until
 * something that the rules read has changed. */
#include "findings.h"

#include "../cursor.h"
#include "../layout.h"
#include "../pane.h"
#include "../stage_view.h"
#include "../styles.h"
#include "../timeline.h"
#include "findings_parts.h"

#include "keybone/base/text.h"
#include "keybone/command/check_options.h"

#include <math.h>
#include <stdlib.h>

static const Style SEVERITY_STYLES[] = {[SEVERITY_NOTE] = STYLE_DIM,
                                        [SEVERITY_WARNING] = STYLE_WARNING,
                                        [SEVERITY_ERROR] = STYLE_ERROR};

FindingsPanel *findings_panel(const Editor *editor)
{
    return pane_of(editor, &FINDINGS_PANE)->state;
}

bool findings_are_open(const Editor *editor)
{
    return pane_of(editor, &FINDINGS_PANE)->open;
}

/* Describes all that the findings depend on. The caller frees it. */
static Buffer make_cache_key(const Editor *editor)
{
    const Session *session = editor->session;
    const Document *document = session->document;
    Buffer key = {0};
    buffer_printf(&key, "%p %llu %s %d %u %zu", (const void *)document,
                  (unsigned long long)document->file.revision, document->runtime.target->name,
                  (int)document->target_source, document_rig_version(document, NULL),
                  session->ignored_rules.count);
    if (findings_are_open(editor))
        buffer_add(&key, " file");
    else if (session->selection.clip)
        buffer_printf(&key, " clip %s", session->selection.clip);
    return key;
}

void findings_refresh(Editor *editor)
{
    FindingsPanel *panel = findings_panel(editor);
    Session *session = editor->session;
    Buffer key = make_cache_key(editor);
    const bool up_to_date = panel->cache_key && text_equal(panel->cache_key, key.data);
    if (!up_to_date) {
        const char *only_clip = findings_are_open(editor) ? NULL : session->selection.clip;
        findings_free(&panel->findings);
        check_document(session->document, only_clip, session_check_options(session),
                       &panel->findings);
        mem_replace_string(&panel->cache_key, key.data);
    }
    buffer_free(&key);
    const size_t count = panel->findings.list.count;
    if (panel->chosen >= count)
        panel->chosen = count > 0 ? count - 1 : 0;
}

bool finding_is_in_open_clip(const Editor *editor, const Finding *finding)
{
    const char *open_clip = editor->cursor->shown_clip;
    return finding->clip && open_clip && text_equal(finding->clip, open_clip);
}

/* A finding about a channel belongs on that channel's row, or on the bone's while that is folded.
 */
static bool is_on_row(const Editor *editor, const Finding *finding, const Row *row)
{
    if (!finding->bone || !finding_is_in_open_clip(editor, finding))
        return false;
    if (!text_equal(finding->bone, row->name))
        return false;
    if (row->kind == ROW_CHANNEL)
        return finding->channel == row->channel;
    return row->folded || finding->channel == CHANNEL_COUNT;
}

/* The mark replaces the key's own, and so it has to show the cursor too. */
static void mark_key(const Editor *editor, const Finding *finding, const Row *row, Area track)
{
    const int column = timeline_column(editor->timeline, finding->time);
    const int cursor_column = timeline_column(editor->timeline, editor->cursor->time);
    const bool has_cursor = column == cursor_column && row == cursor_row(editor);
    area_put(track, column, 0, '!', has_cursor ? STYLE_CURSOR : SEVERITY_STYLES[finding->severity]);
}

void findings_mark_row(const Editor *editor, const Row *row, Area gutter, Area track)
{
    const Findings *findings = &findings_panel(editor)->findings;
    ARRAY_EACH (const Finding, finding, findings->list) {
        if (finding->severity == SEVERITY_NOTE || !is_on_row(editor, finding, row))
            continue;
        area_put(gutter, 0, 0, '!', SEVERITY_STYLES[finding->severity]);
        if (!isnan(finding->time))
            mark_key(editor, finding, row, track);
    }
}

size_t findings_in_clip(const Editor *editor)
{
    const Findings *findings = &findings_panel(editor)->findings;
    size_t count = 0;
    ARRAY_EACH (const Finding, finding, findings->list)
        if (finding->severity != SEVERITY_NOTE && finding_is_in_open_clip(editor, finding))
            count++;
    return count;
}

/* A finding that has no time is at the cursor anywhere on its row. */
const Finding *findings_at_cursor(const Editor *editor)
{
    const Findings *findings = &findings_panel(editor)->findings;
    const Row *row = cursor_row(editor);
    if (!row)
        return NULL;
    ARRAY_EACH (const Finding, finding, findings->list) {
        const bool at_playhead =
            isnan(finding->time) || fabs(finding->time - editor->cursor->time) <= KEY_REACH;
        if (at_playhead && is_on_row(editor, finding, row))
            return finding;
    }
    return NULL;
}

const Finding *findings_current(const Editor *editor)
{
    const FindingsPanel *panel = findings_panel(editor);
    if (findings_are_open(editor) && panel->findings.list.count > 0)
        return &panel->findings.list.items[panel->chosen];
    return findings_at_cursor(editor);
}

static void draw_title(const Editor *editor, Area area)
{
    const Findings *findings = &findings_panel(editor)->findings;
    const size_t errors = findings_count(findings, SEVERITY_ERROR);
    area_rule(area, 0);
    if (findings->list.count == 0)
        area_printf(area, 1, 0, STYLE_STRONG, " Nothing is wrong for %s ",
                    editor->session->document->runtime.target->title);
    else
        area_printf(area, 1, 0, STYLE_STRONG, " Finding %zu of %zu in the file, %zu error%s ",
                    findings_panel(editor)->chosen + 1, findings->list.count, errors,
                    text_plural(errors));
}

/* The chosen finding may take all the lines left, and any other takes one. Gives the next line. */
static int draw_finding(const Editor *editor, Area area, int y, const Finding *finding, bool chosen)
{
    Buffer text = {0};
    if (finding->clip && !finding_is_in_open_clip(editor, finding))
        buffer_printf(&text, "%s: ", finding->clip);
    buffer_printf(&text, "%s [%s]", finding->message, finding->rule->name);
    const int x = area_printf(area, 1, y, SEVERITY_STYLES[finding->severity], "%-8s",
                              severity_name(finding->severity));
    if (chosen) {
        area_put(area, 0, y, '>', STYLE_KEY);
        const Area rest = area_part(area, x, y, area.width - x, area.height - y);
        y += area_paragraph(rest, STYLE_PLAIN, text.data);
    } else {
        area_put(area, 0, y, ' ', STYLE_KEY);
        area_sentence(area, x, y, STYLE_DIM, text.data);
        y++;
    }
    buffer_free(&text);
    return y;
}

/* The list starts at the chosen finding. */
static void draw(Editor *editor, Pane *pane)
{
    const FindingsPanel *panel = pane->state;
    const Findings *findings = &panel->findings;
    draw_title(editor, pane->area);
    int y = 1;
    for (size_t i = panel->chosen; i < findings->list.count && y < pane->area.height; i++)
        y = draw_finding(editor, pane->area, y, &findings->list.items[i], i == panel->chosen);
}

static void settle(Editor *editor, Pane *pane)
{
    (void)pane;
    if (!stage_view_fills_screen(editor))
        findings_refresh(editor);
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
    FindingsPanel *panel = pane->state;
    findings_free(&panel->findings);
    free(panel->cache_key);
}

const PaneKind FINDINGS_PANE = {.state_size = sizeof(FindingsPanel),
                                .settle = settle,
                                .place = place,
                                .draw = draw,
                                .release = release};
