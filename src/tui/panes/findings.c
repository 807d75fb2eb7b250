/* Keeps what the rules find up to date, and draws the panel that lists it. Only the open clip is
 * checked while the panel is closed, and the whole file and its pack while it is open. Each result
 * is kept until something that it depends on has changed. */
#include "findings.h"

#include "../cursor.h"
#include "../layout.h"
#include "../pane.h"
#include "../stage_view.h"
#include "../styles.h"
#include "../timeline.h"
#include "findings_parts.h"

#include "keybone/base/path.h"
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

/* Stores the key, and returns whether it differs from the one that was stored. It frees the buffer.
 */
static bool take_key(char **stored, Buffer *key)
{
    const bool is_new = !*stored || !text_equal(*stored, buffer_text(key));
    if (is_new)
        mem_replace_string(stored, buffer_text(key));
    buffer_free(key);
    return is_new;
}

/* Describes all that a file's findings depend on, apart from its text. */
static Buffer describe_settings(const Session *session)
{
    const Document *document = session->document;
    Buffer key = {0};
    buffer_printf(&key, "%p %s %d %u %zu", (const void *)document, document->runtime.target->name,
                  (int)document->target_source, document_rig_version(document, NULL),
                  session->ignored_rules.count);
    return key;
}

static void add_file_findings(FindingsPanel *panel, Session *session)
{
    Buffer key = describe_settings(session);
    if (take_key(&panel->cache_key, &key)) {
        check_cache_free(panel->cache);
        panel->cache = check_cache_create();
    }
    check_cache_update(panel->cache, session->document, session_check_options(session),
                       &panel->findings);
}

/* Gives a finding of the pack the name of the clip that it points at, if that is in this file. */
static void link_to_clip(Findings *pack, Finding *finding, const Document *document)
{
    ARRAY_EACH (const ClipSlot, slot, document->clips)
        if (slot->name_start == finding->offset && document_is_at(document, finding->file))
            finding->clip = arena_strdup(&pack->arena, slot->name);
}

/* The pack's rules see no more of a clip than its name, so an edit to a key does not run them. */
static void add_pack_findings(FindingsPanel *panel, const Session *session)
{
    const Document *document = session->document;
    Buffer key = {0};
    buffer_printf(&key, "%p %s", (const void *)document, document->file.path);
    ARRAY_EACH (const ClipSlot, slot, document->clips)
        buffer_add_listed(&key, "\n", slot->name);
    if (take_key(&panel->pack_key, &key)) {
        findings_free(&panel->pack);
        check_pack_around(document, &panel->pack);
        ARRAY_EACH (Finding, finding, panel->pack.list)
            link_to_clip(&panel->pack, finding, document);
    }
    ARRAY_EACH (const Finding, finding, panel->pack.list)
        if (!strings_contain(&session->ignored_rules, finding->rule->name))
            ARRAY_PUSH(panel->findings.list, *finding);
}

static void refresh_marks(FindingsPanel *panel, Session *session)
{
    const char *clip = session->selection.clip;
    Buffer key = describe_settings(session);
    buffer_printf(&key, " %llu %s", (unsigned long long)session->document->file.revision,
                  clip ? clip : "");
    if (!take_key(&panel->marks_key, &key))
        return;
    CheckOptions options = session_check_options(session);
    options.keep_repeats = true;
    findings_free(&panel->marks);
    if (clip)
        check_document(session->document, clip, options, &panel->marks);
}

static void refresh_list(FindingsPanel *panel, Session *session)
{
    Buffer key = describe_settings(session);
    buffer_printf(&key, " %llu", (unsigned long long)session->document->file.revision);
    if (!take_key(&panel->findings_key, &key))
        return;
    findings_free(&panel->findings);
    add_file_findings(panel, session);
    add_pack_findings(panel, session);
}

void findings_refresh(Editor *editor)
{
    FindingsPanel *panel = findings_panel(editor);
    refresh_marks(panel, editor->session);
    if (!findings_are_open(editor)) {
        /* Other files may change meanwhile, so the pack is read anew each time the panel opens. */
        mem_replace_string(&panel->findings_key, NULL);
        mem_replace_string(&panel->pack_key, NULL);
        return;
    }
    refresh_list(panel, editor->session);
    const size_t count = panel->findings.list.count;
    if (panel->chosen >= count)
        panel->chosen = count > 0 ? count - 1 : 0;
}

static void preview_chosen_fix(FindingsPanel *panel, Session *session)
{
    Buffer key = {0};
    buffer_printf(&key, "%zu %s", panel->chosen, panel->findings_key);
    if (!take_key(&panel->fix_key, &key))
        return;
    Arena arena = {0};
    const Finding *chosen = &panel->findings.list.items[panel->chosen];
    mem_replace_string(&panel->fix_motion,
                       check_preview_fix(&arena, session_fixer(session), chosen));
    arena_free(&arena);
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
    const Findings *findings = &findings_panel(editor)->marks;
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
    const Findings *findings = &findings_panel(editor)->marks;
    size_t count = 0;
    ARRAY_EACH (const Finding, finding, findings->list)
        if (finding->severity != SEVERITY_NOTE && finding_is_in_open_clip(editor, finding))
            count++;
    return count;
}

/* A finding that has no time is at the cursor anywhere on its row. */
const Finding *findings_at_cursor(const Editor *editor)
{
    const Findings *findings = &findings_panel(editor)->marks;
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
    const bool has_pack = findings_panel(editor)->pack.list.count > 0;
    area_rule(area, 0);
    if (findings->list.count == 0)
        area_printf(area, 1, 0, STYLE_STRONG, " Nothing is wrong for %s ",
                    editor->session->document->runtime.target->title);
    else
        area_printf(area, 1, 0, STYLE_STRONG, " Finding %zu of %zu in the file%s, %zu error%s ",
                    findings_panel(editor)->chosen + 1, findings->list.count,
                    has_pack ? " and its pack" : "", errors, text_plural(errors));
}

/* The chosen finding may take all the lines left, and any other takes one. Gives the next line. */
static int draw_finding(const Editor *editor, Area area, int y, const Finding *finding, bool chosen)
{
    Buffer text = {0};
    const char *motion = findings_panel(editor)->fix_motion;
    if (finding->clip && !finding_is_in_open_clip(editor, finding))
        buffer_printf(&text, "%s: ", finding->clip);
    else if (finding->file && !finding->clip)
        buffer_printf(&text, "%s:%zu: ", path_name(finding->file), finding->line);
    buffer_printf(&text, "%s [%s]", finding->message, finding->rule->name);
    if (chosen && motion)
        buffer_printf(&text, " With the fix, %s.", motion);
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
    FindingsPanel *panel = pane->state;
    if (stage_view_fills_screen(editor))
        return;
    findings_refresh(editor);
    if (pane->open && panel->findings.list.count > 0)
        preview_chosen_fix(panel, editor->session);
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
    findings_free(&panel->marks);
    findings_free(&panel->pack);
    check_cache_free(panel->cache);
    free(panel->marks_key);
    free(panel->findings_key);
    free(panel->cache_key);
    free(panel->pack_key);
    free(panel->fix_motion);
    free(panel->fix_key);
}

const PaneKind FINDINGS_PANE = {.state_size = sizeof(FindingsPanel),
                                .settle = settle,
                                .place = place,
                                .draw = draw,
                                .release = release};
