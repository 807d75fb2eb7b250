/* The clips of every open file, with the chosen one in the preview. */
#include "clip_list.h"

#include "../layout.h"
#include "../overlay.h"
#include "../panes/preview.h"
#include "../styles.h"
#include "../widgets/chooser.h"

#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { FACTS_WIDTH = 22 };

typedef struct {
    Document *document;
    size_t index;
} ListedClip;

typedef struct {
    Chooser chooser; /* with several files each name is "CLIP\tFILE", so that both are searched */
    ARRAY(ListedClip) clips;
} ClipList;

static const Clip *clip_at(const ClipList *list, size_t item)
{
    return document_clip(list->clips.items[item].document, list->clips.items[item].index);
}

static void draw_preview(Editor *editor, Area area, const ClipList *list)
{
    const size_t item = chooser_item(&list->chooser);
    if (item == NOT_FOUND) {
        preview_draw(editor, area, editor->session->document, NULL, 0);
        return;
    }
    const Clip *clip = clip_at(list, item);
    /* The middle of a clip says more about it than its start, which is often the rest pose. */
    preview_draw(editor, area, list->clips.items[item].document, clip, clip->last_key_time * 0.4);
}

/* The length of what all the names start with, up to a dot. */
static size_t shared_prefix(const Strings *names)
{
    size_t shared = 0;
    if (names->count == 0)
        return 0;
    for (size_t at = 0; names->items[0][at] && names->items[0][at] != '\t'; at++) {
        for (size_t i = 0; i < names->count; i++)
            if (names->items[i][at] != names->items[0][at] || !names->items[i][at + 1])
                return shared;
        shared = names->items[0][at] == '.' ? at + 1 : shared;
    }
    return shared;
}

static void draw(Editor *editor, void *state, Area screen)
{
    ClipList *clips = state;
    Chooser *chooser = &clips->chooser;
    const Area list = layout_beside_preview(screen);
    const int names = list.width - FACTS_WIDTH;
    area_fill(area_part(screen, 0, 1, screen.width, list.height), ' ', STYLE_PLAIN);
    const size_t shared = shared_prefix(&chooser->names);
    const Area title = area_part(list, 0, 0, names, 1);
    if (shared)
        area_printf(title, 2, 0, STYLE_DIM, "%.*s*", (int)shared, chooser->names.items[0]);
    else
        area_text(title, 2, 0, STYLE_DIM, "clip");
    area_text(list, names, 0, STYLE_DIM, "  length  loop   keys");
    size_t place = chooser_scroll(chooser, 1, list.height - 1);
    for (int y = 1; y < list.height && place < chooser->shown.count; y++, place++) {
        const Clip *clip = clip_at(clips, chooser->shown.items[place]);
        area_put(list, 0, y, place == chooser->chosen ? '>' : ' ', STYLE_KEY);
        area_text_fitted(list, 2, y, names - 2,
                         place == chooser->chosen ? STYLE_CURSOR : STYLE_PLAIN,
                         clip->name + (shared || !text_starts_with(clip->name, "animation.")
                                           ? shared
                                           : strlen("animation.")));
        area_printf(list, names, y, STYLE_DIM, "%8s  %-4s %6zu",
                    clip->length > 0 ? number_fixed(clip->length, 2).text : "-",
                    loop_name(clip->loop), clip_key_count(clip));
    }
    draw_preview(editor, layout_preview(screen), clips);
    const size_t item = chooser_item(chooser);
    const char *file = item == NOT_FOUND ? NULL : strchr(chooser->names.items[item], '\t');
    Buffer hint = {0};
    if (file)
        buffer_printf(&hint, "in %s; type to search, Enter opens", file + 1);
    else
        buffer_add(&hint, "Type to search, Up and Down choose, Enter opens, Esc backs out");
    chooser_draw_footer(chooser, layout_footer(screen), "find clip: ", hint.data);
    buffer_free(&hint);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    ClipList *list = state;
    Chooser *chooser = &list->chooser;
    if (press == PRESS_ESCAPE) {
        editor_close_overlay(editor);
    } else if (press != PRESS_ENTER) {
        chooser_handle(chooser, press);
    } else if (chooser_item(chooser) != NOT_FOUND) {
        Buffer command = {0};
        const Document *document = list->clips.items[chooser_item(chooser)].document;
        if (document != editor->session->document) {
            buffer_add(&command, "open ");
            command_quote(&command, document->file.path);
            buffer_add(&command, "; ");
        }
        buffer_add(&command, "clip ");
        command_quote(&command, clip_at(list, chooser_item(chooser))->name);
        buffer_add(&command, "; cancel");
        editor_close_overlay(editor);
        editor_run(editor, command.data);
        buffer_free(&command);
    }
}

static void release(void *state)
{
    ClipList *list = state;
    chooser_free(&list->chooser);
    ARRAY_FREE(list->clips);
    free(list);
}

static const OverlayKind CLIP_LIST_OVERLAY = {draw, handle, release, COVERS_ALL};

/* Chooses the clip of that name in `home`, if it is listed. A file that is gone stays in the list
 * only while it has unsaved edits. */
static void list_clips(ClipList *list, const Session *session, const Document *home,
                       const char *name)
{
    const Documents *documents = &session->workspace.documents;
    size_t chosen = 0;
    for (size_t i = 0; i < documents->count; i++) {
        Document *document = documents->items[i];
        if (document->file.is_gone && !document_is_modified(document))
            continue;
        for (size_t index = 0; index < document->clips.count; index++) {
            const char *clip = document->clips.items[index].name;
            if (document == home && name && text_equal(clip, name))
                chosen = list->clips.count;
            if (documents->count > 1)
                strings_printf(&list->chooser.names, "%s\t%s", clip,
                               path_name(document->file.path));
            else
                strings_add(&list->chooser.names, clip);
            ARRAY_PUSH(list->clips, (ListedClip){document, index});
        }
    }
    chooser_refilter(&list->chooser, chosen);
}

bool clip_list_open(Editor *editor)
{
    const Session *session = editor->session;
    ClipList *list = mem_alloc(1, sizeof *list);
    list_clips(list, session, session->document, session->selection.clip);
    if (list->clips.count == 0) {
        release(list);
        return false;
    }
    editor_open_overlay(editor, &CLIP_LIST_OVERLAY, list);
    return true;
}

bool clip_list_is_open(const Editor *editor)
{
    return editor->overlay == &CLIP_LIST_OVERLAY;
}

/* It stays open even if no clip is left, or letters typed for the search would run as commands. */
void clip_list_refresh(Editor *editor)
{
    if (!clip_list_is_open(editor))
        return;
    ClipList *list = editor->overlay_state;
    const size_t item = chooser_item(&list->chooser);
    const Document *home = NULL;
    char *name = NULL;
    if (item != NOT_FOUND) {
        const char *listed = list->chooser.names.items[item];
        home = list->clips.items[item].document;
        name = mem_strndup(listed, strcspn(listed, "\t"));
    }
    strings_free(&list->chooser.names);
    list->clips.count = 0;
    list_clips(list, editor->session, home, name);
    free(name);
    editor->stale = true;
}
