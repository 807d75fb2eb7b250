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

static const char *unsaved_mark(const Editor *editor)
{
    const Documents *documents = &editor->session->workspace.documents;
    for (size_t i = 0; i < documents->count; i++)
        if (document_is_modified(documents->items[i]) &&
            (documents->items[i] == editor->session->document || documents->items[i]->is_rig ||
             editor->stage->steering))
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
    if (editor->playback->speed != 1)
        buffer_printf(&facts, "  x%s", number_fixed(editor->playback->speed, 3).text);
    if (terminal_is_slow() && playback_is_moving(editor))
        buffer_add(&facts, "  slow link");
    if (recovery_is_failing(editor->recovery))
        buffer_add(&facts, "  NO JOURNAL");
    if (editor->bindings->typed_count)
        buffer_printf(&facts, "  %u times", editor->bindings->typed_count);
    if (findings_in_clip(editor))
        buffer_printf(&facts, "  %zu!", findings_in_clip(editor));
    return facts;
}

static void draw_for_clip(Editor *editor, Area area)
{
    const Document *document = editor->session->document;
    const Clip *clip = session_clip(editor->session);
    Buffer facts = list_facts(editor);
    Buffer clock = {0};
    buffer_printf(&clock, "%8.3fs  %s fps ", editor->cursor->time,
                  number_fixed(editor->cursor->fps, 2).text);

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
    x = area_text(area, x, 0, STYLE_BAR, unsaved_mark(editor));
    x = area_text_fitted(area, x + 1, 0, clip_width, STYLE_BAR, name);
    free(file);
    area_text(area, x, 0, STYLE_BAR, facts.data);
    area_text(area, area.width - (int)clock.length, 0, STYLE_BAR, clock.data);
    buffer_free(&facts);
    buffer_free(&clock);
}

static void draw_for_stage(const Editor *editor, Area area)
{
    const StageView *view = editor->stage;
    area_fill(area, ' ', STYLE_BAR);
    int x = area_text(area, 1, 0, STYLE_BAR, "stage  ");
    x = area_text_fitted(area, x, 0, area.width - 32, STYLE_BAR, view->scene->title);
    x = area_text(area, x, 0, STYLE_BAR, unsaved_mark(editor));
    if (editor->playback->speed != 1)
        area_printf(area, x, 0, STYLE_BAR, "  x%s", number_fixed(editor->playback->speed, 3).text);
    area_printf(area, area.width - 17, 0, STYLE_BAR, "%6s %8.2fs", view->running ? "" : "paused",
                view->time);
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
