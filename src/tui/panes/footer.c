/* The bottom lines show the finding at the cursor, and the keys that are most useful there. A hint
 * names a command and not a key: the key is looked up in the bindings, so that it follows the
 * user's own. */
#include "footer.h"

#include "../bindings.h"
#include "../cursor.h"
#include "../handles/handles.h"
#include "../layout.h"
#include "../pane.h"
#include "../playback.h"
#include "../posing/posing.h"
#include "../rows.h"
#include "../stage_view.h"
#include "../styles.h"
#include "findings.h"
#include "inspector.h"
#include "preview.h"
#include "stage_keys.h"

#include "keybone/anim/axis_curve.h"

typedef struct {
    const char *command, *label;
} Hint;

/* Each list has its most useful hints first, and ends with a NULL command. */
static const Hint WITHOUT_CLIP[] = {
    {"prompt \"new \"", "new clip"}, {"quit", "quit"}, {NULL, NULL}};
/* One list serves both on a key and between keys, so that the line stays put as the cursor moves.
 */
static const Hint IN_SHEET[] = {
    {"edit", "edit"},       {"insert", "key"},     {"field 1", "axis"},   {"pose", "pose"},
    {"easings", "ease"},    {"play", "play"},      {"next-lerp", "lerp"}, {"nudge 1", "nudge"},
    {"jump 1", "next key"}, {"sides", "pre/post"}, {"mirror", "mirror"},  {"delete", "delete"},
    {"clips", "clips"},     {"undo", "undo"},      {"write", "save"},     {"search", "find bone"},
    {"paste", "paste"},     {"view next", "view"}, {NULL, NULL}};
static const Hint SELECTING[] = {{"cancel", "unselect"},     {"select-column", "all bones"},
                                 {"select-after", "to end"}, {"prompt \"stretch \"", "stretch"},
                                 {"copy", "copy"},           {"move-frames 1", "move"},
                                 {"delete", "delete"},       {"widen; reverse", "reverse"},
                                 {"next-lerp", "lerp"},      {"easings", "ease"},
                                 {"nudge 1", "nudge"},       {NULL, NULL}};
static const Hint PLAYING[] = {{"play", "stop"},
                               {"view next", "view"},
                               {"full-screen", "full screen"},
                               {"play-speed slower", "slower"},
                               {"play-speed faster", "faster"},
                               {"views", "views"},
                               {NULL, NULL}};
static const Hint ON_EFFECT[] = {{"edit", "edit or add"},
                                 {"jump 1", "next"},
                                 {"move-frames 1", "move"},
                                 {"delete", "delete"},
                                 {NULL, NULL}};
static const Hint IN_CURVES[] = {{"curves", "dopesheet"},
                                 {"jump 1", "next key"},
                                 {"field 1", "axis"},
                                 {"nudge 1", "up"},
                                 {"nudge -1", "down"},
                                 {"move-frames 1", "later"},
                                 {"move-frames -1", "earlier"},
                                 {"easings", "ease"},
                                 {NULL, NULL}};
static const Hint FULL_SCREEN[] = {
    {"cancel", "back"},     {"play", "play"},   {"view next", "view"}, {"orbit 15", "orbit"},
    {"magnify in", "zoom"}, {"views", "views"}, {"pose", "pose"},      {"onion", "onion"},
    {"trail", "trail"},     {NULL, NULL}};
static const Hint STAGED[] = {{"stage", "steer"}, {NULL, NULL}};
static const Hint ON_BEZIERS[] = {{"handles", "handles"}, {NULL, NULL}};
static const Hint FIXABLE[] = {{"fix-this", "fix"}, {NULL, NULL}};
static const Hint IN_PANEL[] = {
    {"finding 1", "next"}, {"finding -1", "previous"}, {"cancel", "close"}, {NULL, NULL}};
static const Hint HAS_FINDINGS[] = {{"finding 1", "findings"}, {NULL, NULL}};
static const Hint ALWAYS[] = {{"help", "help"}, {"palette", "menu"}, {NULL, NULL}};

/* Draws the hints that have a key and that fit, and gives the next column. */
static int draw_hints(const Editor *editor, Area area, int x, const Hint *hints)
{
    enum { GAP = 2 };
    for (const Hint *hint = hints; hint->command; hint++) {
        Buffer key = {0};
        if (bindings_add_key_name(editor, hint->command, &key)) {
            const int label_x = x + area_text_width(area, key.data) + 1;
            if (label_x + area_text_width(area, hint->label) <= area.width) {
                area_text(area, x, 0, STYLE_STRONG, key.data);
                x = area_text(area, label_x, 0, STYLE_DIM, hint->label) + GAP;
            }
        }
        buffer_free(&key);
    }
    return x;
}

static const Hint *hints_for(Editor *editor)
{
    if (!session_clip(editor->session))
        return WITHOUT_CLIP;
    if (editor->playback->on)
        return PLAYING;
    if (preview_is_full_screen(preview_of(editor)))
        return FULL_SCREEN;
    if (!cursor_is_alone(editor) && editor->cursor->selection_mode != SELECTION_WHOLE_CLIP)
        return SELECTING;
    const Row *row = cursor_row(editor);
    if (row && row->kind == ROW_EFFECT)
        return ON_EFFECT;
    if (pane_of(editor, &CURVES_PANE)->open)
        return IN_CURVES;
    return IN_SHEET;
}

/* It goes by the whole channel, so that the line stays put as the playhead moves. */
static bool offers_handles(const Editor *editor)
{
    const Channel *channel = cursor_channel(editor);
    return channel && target_has_axis_curves(editor->session->document->runtime.target) &&
           keys_have_bezier(channel->keys, channel->count);
}

/* The hints of ALWAYS come last, but room is kept for them first. */
static void draw_hint_line(Editor *editor, Area line)
{
    /* Drawing into an area of no height only measures. */
    const Area nowhere = area_part(line, 0, 0, line.width, 0);
    const int always_width = draw_hints(editor, nowhere, 0, ALWAYS);
    const Area room = area_part(line, 0, 0, line.width - always_width, 1);
    const Finding *finding = findings_current(editor);
    int x = 0;
    if (finding && (finding->fixable || finding->withheld == FIX_NEEDS_ASKING))
        x = draw_hints(editor, room, x, FIXABLE);
    if (editor->stage->shown)
        x = draw_hints(editor, room, x, STAGED);
    if (findings_are_open(editor))
        x = draw_hints(editor, room, x, IN_PANEL);
    else if (findings_in_clip(editor) > 0)
        x = draw_hints(editor, room, x, HAS_FINDINGS);
    const Hint *hints = hints_for(editor);
    if ((hints == IN_SHEET || hints == IN_CURVES) && offers_handles(editor))
        x = draw_hints(editor, room, x, ON_BEZIERS);
    x = draw_hints(editor, room, x, hints);
    draw_hints(editor, line, x, ALWAYS);
}

/* Gives the error or warning that the footer shows, or NULL. */
static const Finding *shown_finding(const Editor *editor)
{
    if (findings_are_open(editor) || editor->playback->on || editor->stage->steering)
        return NULL;
    const Finding *finding = findings_at_cursor(editor);
    if (!finding || finding->severity == SEVERITY_NOTE)
        return NULL;
    return finding;
}

/* A long message borrows the line above the footer, which the inspector needs only for Molang. It
 * is drawn over that line, since taking it from the panes would make them jump as the cursor moves.
 * An overlay would hide only the message's second half, so it gets one line then. */
int footer_finding_lines(const Editor *editor, Area screen)
{
    const Finding *finding = shown_finding(editor);
    if (!finding)
        return 0;
    const bool fits = area_text_width(screen, finding->message) <= screen.width;
    if (fits || editor->overlay || inspector_shows_molang(editor))
        return 1;
    return 2;
}

/* `line` is the footer's first, on which the message ends. */
static void draw_finding(const Editor *editor, Area line, const Finding *finding)
{
    const Style style = finding->severity == SEVERITY_ERROR ? STYLE_ERROR : STYLE_WARNING;
    Area area = line;
    area.height = footer_finding_lines(editor, line);
    area.y -= area.height - 1;
    area_fill(area, ' ', STYLE_PLAIN);
    area_paragraph(area, style, finding->message);
}

/* On the stage there are no findings, so the hints' line is enough. */
static bool place(const Editor *editor, Pane *pane, Room *room)
{
    pane->area = area_cut_bottom(&room->rest, stage_view_fills_screen(editor) ? 1 : FOOTER_LINES);
    return true;
}

static void draw(Editor *editor, Pane *pane)
{
    Area area = pane->area;
    const Area hint_line = area_cut_bottom(&area, 1);
    if (stage_view_fills_screen(editor)) {
        stage_keys_draw_hints(hint_line);
        return;
    }
    if (pose_mode_is_on(editor))
        pose_bar_draw_hints(editor, hint_line);
    else if (handle_mode_is_on(editor))
        handle_bar_draw_hints(editor, hint_line);
    else
        draw_hint_line(editor, hint_line);
    const Finding *finding = shown_finding(editor);
    if (finding)
        draw_finding(editor, area, finding);
}

const PaneKind FOOTER_PANE = {.place = place, .draw = draw};
