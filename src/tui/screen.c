/* Shares the screen out among the views, and draws the lines above and below them. */
#include "editor.h"

#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/term/terminal.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_WIDTH = 40,
    LEAST_HEIGHT = 12,
    PREVIEW_NEEDS = 64,
    FOOTER_LINES = 2,
    MOST_MESSAGE_LINES = 8
};

typedef struct {
    const char *command, *label;
} Hint;

static const Hint WITHOUT_CLIP[] = {
    {"prompt \"new \"", "new clip"}, {"quit", "quit"}, {NULL, NULL}};
static const Hint ON_KEY[] = {{"edit", "edit"},    {"field 1", "axis"},   {"next-lerp", "lerp"},
                              {"easings", "ease"}, {"sides", "pre/post"}, {"mirror", "mirror"},
                              {"play", "play"},    {"delete", "delete"},  {"clips", "clips"},
                              {"undo", "undo"},    {"write", "save"},     {NULL, NULL}};
static const Hint OFF_KEY[] = {
    {"insert", "key"},    {"edit", "edit"},        {"nudge 1", "pose"}, {"jump 1", "next key"},
    {"play", "play"},     {"search", "find bone"}, {"clips", "clips"},  {"paste", "paste"},
    {"mirror", "mirror"}, {"undo", "undo"},        {"write", "save"},   {"view next", "view"},
    {NULL, NULL}};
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
    {"cancel", "back"},    {"play", "play"},       {"view next", "view"},
    {"orbit 15", "orbit"}, {"magnify in", "zoom"}, {"views", "views"},
    {"onion", "onion"},    {"trail", "trail"},     {NULL, NULL}};
static const Hint STAGED[] = {{"stage", "steer"}, {NULL, NULL}};
static const Hint FIXABLE[] = {{"fix-this", "fix"}, {NULL, NULL}};
static const Hint IN_PANEL[] = {
    {"finding 1", "next"}, {"finding -1", "previous"}, {"cancel", "close"}, {NULL, NULL}};
static const Hint HAS_FINDINGS[] = {{"finding 1", "findings"}, {NULL, NULL}};
static const Hint ALWAYS[] = {{"help", "help"}, {"palette", "commands"}, {NULL, NULL}};

Layout screen_layout(Area screen, bool with_panel)
{
    const int preview = screen.width < PREVIEW_NEEDS
                            ? 0
                            : min_int(screen.width * 7 / 20 + max_int(screen.width - 100, 0) / 8,
                                      screen.height * 2);
    const int left = screen.width - preview;
    const int panel = with_panel && screen.height >= 16 ? max_int(screen.height / 5, 4) : 0;
    const int body = screen.height - 1 - FOOTER_LINES - panel;
    const int inspector = screen.height >= 36 ? 8 : 6;
    return (Layout){
        .header = area_part(screen, 0, 0, screen.width, 1),
        .sheet = area_part(screen, 0, 1, left, body - inspector),
        .inspector = area_part(screen, 0, 1 + body - inspector, left, inspector),
        .preview = area_part(screen, left, 1, preview, body),
        .panel = area_part(screen, 0, 1 + body, screen.width, panel),
        .footer = area_part(screen, 0, 1 + body + panel, screen.width, FOOTER_LINES),
    };
}

const char *screen_unsaved_mark(const Editor *editor)
{
    const Documents *documents = &editor->session->workspace.documents;
    for (size_t i = 0; i < documents->count; i++)
        if (document_is_modified(documents->items[i]) &&
            (documents->items[i] == editor->session->document || documents->items[i]->is_rig ||
             editor->stage.steering))
            return "*";
    return " ";
}

static Buffer list_facts(Editor *editor)
{
    static const char *const loops[] = {
        [LOOP_OFF] = "once", [LOOP_ON] = "loop", [LOOP_HOLD] = "hold"};
    const Document *document = editor->session->document;
    const Clip *clip = session_clip(editor->session);
    Buffer facts = {0};
    if (clip && clip->length > 0)
        buffer_printf(&facts, "  %ss %s", number_fixed(clip->length, 4).text, loops[clip->loop]);
    else if (clip)
        buffer_printf(&facts, "  no length%s", clip->loop == LOOP_ON ? ", loop" : "");
    buffer_printf(&facts, "  %s", document->runtime.target->name);
    if (editor->session->symmetry)
        buffer_printf(&facts, "  sym %s", number_text(editor->session->symmetry_phase).text);
    if (editor->playback.speed != 1)
        buffer_printf(&facts, "  x%s", number_fixed(editor->playback.speed, 3).text);
    if (terminal_is_slow() && playback_is_moving(editor))
        buffer_add(&facts, "  slow link");
    if (editor->recovery.failing)
        buffer_add(&facts, "  NO JOURNAL");
    if (editor->count)
        buffer_printf(&facts, "  %u times", editor->count);
    if (findings_in_clip(editor))
        buffer_printf(&facts, "  %zu!", findings_in_clip(editor));
    return facts;
}

static void draw_header(Editor *editor, Area area)
{
    const Document *document = editor->session->document;
    const Clip *clip = session_clip(editor->session);
    Buffer facts = list_facts(editor);
    Buffer clock = {0};
    buffer_printf(&clock, "%8.3fs  %s fps ", editor->cursor.time,
                  number_fixed(editor->fps, 2).text);

    /* When room is short, the parts that all names share go first. */
    char *file = mem_strdup(path_name(document_name(document)));
    const char *name = clip ? clip->name : "";
    const int room = area.width - (int)(facts.length + clock.length) - 4;
    if (area_text_width(area, file) + area_text_width(area, name) > room &&
        text_ends_with(file, ".animation.json"))
        file[strlen(file) - strlen(".animation.json")] = '\0';
    if (area_text_width(area, file) + area_text_width(area, name) > room &&
        text_starts_with(name, "animation."))
        name += strlen("animation.");
    const int clip_width =
        min_int(area_text_width(area, name), max_int(room / 2, room - area_text_width(area, file)));
    area_fill(area, ' ', STYLE_BAR);
    int x = area_text_fitted(area, 1, 0, room - clip_width, STYLE_BAR, file);
    x = area_text(area, x, 0, STYLE_BAR, screen_unsaved_mark(editor));
    x = area_text_fitted(area, x + 1, 0, clip_width, STYLE_BAR, name);
    free(file);
    area_text(area, x, 0, STYLE_BAR, facts.data);
    area_text(area, area.width - (int)clock.length, 0, STYLE_BAR, clock.data);
    buffer_free(&facts);
    buffer_free(&clock);
}

/* Draws as many as fit, and gives the next column. */
static int draw_hints(const Editor *editor, Area area, int x, const Hint *hints)
{
    for (; hints->command; hints++) {
        Buffer key = {0};
        if (bindings_add_key_name(editor, hints->command, &key) &&
            x + area_text_width(area, key.data) + 1 + area_text_width(area, hints->label) <=
                area.width)
            x = area_text(area, area_text(area, x, 0, STYLE_STRONG, key.data) + 1, 0, STYLE_DIM,
                          hints->label) +
                2;
        buffer_free(&key);
    }
    return x;
}

static const Hint *hints_for(Editor *editor)
{
    if (!session_clip(editor->session))
        return WITHOUT_CLIP;
    if (editor->playback.on)
        return PLAYING;
    if (editor->preview.full_screen)
        return FULL_SCREEN;
    if (!cursor_is_alone(editor) && editor->holding != HOLDING_CLIP)
        return SELECTING;
    if (cursor_row(editor) && cursor_row(editor)->kind == ROW_EFFECT)
        return ON_EFFECT;
    if (editor->shows_curves)
        return IN_CURVES;
    return cursor_key(editor) ? ON_KEY : OFF_KEY;
}

static void draw_hint_line(Editor *editor, Area line)
{
    const int always = draw_hints(editor, area_part(line, 0, 1, line.width, 0), 0, ALWAYS);
    const Area room = area_part(line, 0, 0, line.width - always, 1);
    const Finding *finding = findings_in_hand(editor);
    int x = finding && finding->fixable ? draw_hints(editor, room, 0, FIXABLE) : 0;
    if (editor->stage.shown)
        x = draw_hints(editor, room, x, STAGED);
    if (editor->panel.open || findings_in_clip(editor))
        x = draw_hints(editor, room, x, editor->panel.open ? IN_PANEL : HAS_FINDINGS);
    draw_hints(editor, line, draw_hints(editor, room, x, hints_for(editor)), ALWAYS);
}

/* The error or warning that stands on the footer's first line, or NULL. */
static const Finding *finding_in_footer(const Editor *editor)
{
    if (editor->panel.open || editor->playback.on || editor->stage.steering)
        return NULL;
    const Finding *finding = findings_at_cursor(editor);
    return finding && finding->severity != SEVERITY_NOTE ? finding : NULL;
}

/* Messages end on the footer's first line, or above it if a prompt or a finding has that line.
 * They grow upward over the views. */
static void draw_messages(const Editor *editor, Area screen)
{
    if (editor->messages.count == 0)
        return;
    const bool footer_taken = editor->overlay ? editor->overlay->cover == COVERS_FOOTER
                                              : finding_in_footer(editor) != NULL;
    const int bottom = screen.height - (footer_taken ? FOOTER_LINES : 1);
    Strings lines = {0};
    size_t error_from = 0;
    for (size_t i = 0; i < editor->messages.count; i++) {
        error_from = lines.count;
        area_wrap(screen, editor->messages.items[i], screen.width, &lines);
    }
    const int shown = min_int((int)lines.count, MOST_MESSAGE_LINES);
    const Area area = area_part(screen, 0, bottom - shown, screen.width, shown);
    area_fill(area, ' ', STYLE_PLAIN);
    for (int y = 0; y < shown; y++)
        area_text(area, 0, y,
                  editor->message_is_error && (size_t)y >= error_from ? STYLE_ERROR : STYLE_WARNING,
                  lines.items[y]);
    strings_free(&lines);
}

static void draw_steering(Editor *editor, Area screen, const Layout *layout)
{
    const Area body =
        stage_view_draw_keys(editor, area_part(screen, 0, 1, screen.width, screen.height - 2));
    const int left = editor->preview.full_screen ? 0
                     : layout->preview.width     ? min_int(screen.width * 11 / 20, 60)
                                                 : screen.width;
    stage_view_draw_header(editor, layout->header);
    if (left)
        stage_view_draw(editor, area_part(body, 0, 0, left, body.height));
    preview_draw(editor, area_part(body, left, 0, body.width - left, body.height), NULL, 0);
    stage_view_draw_hints(area_part(layout->footer, 0, 1, screen.width, 1));
}

static void draw_editing(Editor *editor, Area screen, Layout layout)
{
    const bool full_screen =
        editor->preview.full_screen && (!editor->overlay || editor->overlay->cover != COVERS_ALL);
    if (full_screen) {
        layout.preview =
            area_part(screen, 0, 1, screen.width, layout.sheet.height + layout.inspector.height);
        layout.sheet = layout.inspector = area_part(screen, 0, 0, 0, 0);
    }
    editor->layout = layout;
    findings_settle(editor);
    cursor_to_selection(editor);
    draw_header(editor, layout.header);
    if (!full_screen) {
        (editor->shows_curves && editor->rows.count ? curves_draw : dopesheet_draw)(editor,
                                                                                    layout.sheet);
        inspector_draw(editor, layout.inspector);
    }
    if (!editor->overlay || editor->overlay->cover != COVERS_ALL)
        preview_draw(editor, layout.preview, session_clip(editor->session), editor->cursor.time);
    if (editor->panel.open)
        findings_draw(editor, layout.panel);
    draw_hint_line(editor, area_part(layout.footer, 0, 1, screen.width, 1));
    const Finding *finding = finding_in_footer(editor);
    if (finding)
        area_text(layout.footer, 0, 0,
                  finding->severity == SEVERITY_ERROR ? STYLE_ERROR : STYLE_WARNING,
                  finding->message);
}

bool screen_is_too_small(int width, int height)
{
    return width < LEAST_WIDTH || height < LEAST_HEIGHT;
}

void screen_draw(Editor *editor, Area screen)
{
    if (screen_is_too_small(screen.width, screen.height)) {
        if (editor->overlay && editor->overlay->cover == COVERS_FOOTER && screen.height > 2)
            editor->overlay->draw(editor, editor->overlay_state, screen);
        area_printf(screen, 0, 0, STYLE_STRONG, "Too small: needs %dx%d", LEAST_WIDTH,
                    LEAST_HEIGHT);
        return;
    }
    const Layout layout = screen_layout(screen, editor->panel.open);
    if (editor->stage.steering && !(editor->overlay && editor->overlay->cover != COVERS_FOOTER))
        draw_steering(editor, screen, &layout);
    else
        draw_editing(editor, screen, layout);
    draw_messages(editor, screen);
    if (editor->overlay)
        editor->overlay->draw(editor, editor->overlay_state, screen);
}
