/* The top line: the file, the clip and the time, or the scene while the entity is steered. */
#include "../bindings.h"
#include "../cursor.h"
#include "../layout.h"
#include "../pane.h"
#include "../playback.h"
#include "../recovery.h"
#include "../stage_view.h"
#include "../styles.h"
#include "findings.h"

#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/term/terminal.h"

#include <stdlib.h>
#include <string.h>

/* The mark is for the open file and for rigs. While the entity is steered it is for every file,
 * since any of them may be playing. */
static const char *unsaved_mark(const Editor *editor)
{
    const Documents *documents = &editor->session->workspace.documents;
    for (size_t i = 0; i < documents->count; i++) {
        const Document *document = documents->items[i];
        const bool on_screen =
            document == editor->session->document || document->is_rig || editor->stage->steering;
        if (on_screen && document_is_modified(document))
            return "*";
    }
    return " ";
}

/* Gives what follows the clip's name, such as "  1s loop  Moves  2!". The caller frees it. */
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
    if (editor->session->falloff > 0)
        buffer_printf(&facts, "  falloff %ss", number_fixed(editor->session->falloff, 3).text);
    if (editor->playback->speed != 1)
        buffer_printf(&facts, "  x%s", number_fixed(editor->playback->speed, 3).text);
    if (terminal_is_slow() && playback_is_moving(editor))
        buffer_add(&facts, "  slow link");
    if (recovery_is_failing(editor->recovery))
        buffer_add(&facts, "  NO JOURNAL");
    if (editor->bindings->typed_count > 0)
        buffer_printf(&facts, "  %u times", editor->bindings->typed_count);
    const size_t findings = findings_in_clip(editor);
    if (findings > 0)
        buffer_printf(&facts, "  %zu!", findings);
    return facts;
}

/* Draws the names of the file and the clip in `room` columns, and gives the next column. When room
 * is short, the parts that all names share are dropped first. After that both names are shortened,
 * and the clip's may keep at least half of the room. */
static int draw_names(const Editor *editor, Area area, int room)
{
    static const char file_suffix[] = ".animation.json";
    static const char clip_prefix[] = "animation.";
    const Clip *clip = session_clip(editor->session);
    const char *clip_name = clip ? clip->name : "";
    char *file_name = mem_strdup(path_name(document_name(editor->session->document)));
    int clip_width = area_text_width(area, clip_name);
    int file_width = area_text_width(area, file_name);
    if (file_width + clip_width > room && text_ends_with(file_name, file_suffix)) {
        file_name[strlen(file_name) - strlen(file_suffix)] = '\0';
        file_width = area_text_width(area, file_name);
    }
    if (file_width + clip_width > room && text_starts_with(clip_name, clip_prefix)) {
        clip_name += strlen(clip_prefix);
        clip_width = area_text_width(area, clip_name);
    }
    const int clip_room = min_int(clip_width, max_int(room / 2, room - file_width));
    int x = area_text_fitted(area, 1, 0, room - clip_room, STYLE_BAR, file_name);
    x = area_text(area, x, 0, STYLE_BAR, unsaved_mark(editor));
    x = area_text_fitted(area, x + 1, 0, clip_room, STYLE_BAR, clip_name);
    free(file_name);
    return x;
}

static void draw_for_clip(Editor *editor, Area area)
{
    enum { SPACING = 4 }; /* the unsaved mark, and the spaces around the names */
    Buffer facts = list_facts(editor);
    Buffer clock = {0};
    buffer_printf(&clock, "%8.3fs  %s fps ", editor->cursor->time,
                  number_fixed(editor->cursor->fps, 2).text);
    area_fill(area, ' ', STYLE_BAR);
    const int x =
        draw_names(editor, area, area.width - (int)(facts.length + clock.length) - SPACING);
    area_text(area, x, 0, STYLE_BAR, facts.data);
    area_text(area, area.width - (int)clock.length, 0, STYLE_BAR, clock.data);
    buffer_free(&facts);
    buffer_free(&clock);
}

static void draw_for_stage(const Editor *editor, Area area)
{
    enum { CLOCK_WIDTH = 17, WIDTH_BESIDE_TITLE = 32 };
    const StageView *view = editor->stage;
    area_fill(area, ' ', STYLE_BAR);
    int x = area_text(area, 1, 0, STYLE_BAR, "stage  ");
    x = area_text_fitted(area, x, 0, area.width - WIDTH_BESIDE_TITLE, STYLE_BAR,
                         view->scene->title);
    x = area_text(area, x, 0, STYLE_BAR, unsaved_mark(editor));
    if (editor->playback->speed != 1)
        area_printf(area, x, 0, STYLE_BAR, "  x%s", number_fixed(editor->playback->speed, 3).text);
    area_printf(area, area.width - CLOCK_WIDTH, 0, STYLE_BAR, "%6s %8.2fs",
                view->running ? "" : "paused", view->time);
}

static bool place(const Editor *editor, Pane *pane, Room *room)
{
    (void)editor;
    pane->area = area_cut_top(&room->rest, HEADER_LINES);
    return true;
}

static void draw(Editor *editor, Pane *pane)
{
    if (stage_view_fills_screen(editor))
        draw_for_stage(editor, pane->area);
    else
        draw_for_clip(editor, pane->area);
}

const PaneKind HEADER_PANE = {.place = place, .draw = draw};
