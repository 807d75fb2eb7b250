/* A list of the clips of every open file, which typing narrows down. The chosen clip is shown in
 * the preview, and Enter opens it. */
#include "clip_list.h"

#include "../cursor.h"
#include "../layout.h"
#include "../messages.h"
#include "../overlay.h"
#include "../panes/preview.h"
#include "../styles.h"
#include "../widgets/chooser.h"
#include "common.h"
#include "help.h"

#include "keybone/base/number.h"
#include "keybone/base/path_tails.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* The width of the columns for the length, the loop mode and the number of keys. */
enum { DETAILS_WIDTH = 22 };

/* How far into a clip its preview is taken. The start says little: it is often the rest pose. */
static const double PREVIEW_FRACTION = 0.4;

typedef struct {
    Document *document;
    size_t index; /* among the document's clips */
} ClipEntry;

typedef struct {
    Chooser chooser; /* with several files each name is "CLIP\tFILE", so that both are searched */
    ARRAY(ClipEntry) entries; /* one for each of the chooser's names */
    Help *help;               /* NULL unless it is shown in place of the list */
} ClipList;

static const HelpEntry LIST_KEYS[] = {
    {"Letters", "", "Narrow the list to the clips or files with those words"},
    {"Up Down PgUp PgDn", "", "Choose a clip, which the preview then shows"},
    {"Enter", "", "Open the chosen clip in the editor"},
    {"Esc", "", "Close the list; the keys below work from there"},
};

static const Clip *clip_at(const ClipList *list, size_t item)
{
    const ClipEntry *entry = &list->entries.items[item];
    return document_clip(entry->document, entry->index);
}

/* Whether every name has the first one's byte at this offset, and goes on after it. */
static bool all_share_byte(const Strings *names, size_t offset)
{
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (name[offset] != names->items[0][offset] || name[offset + 1] == '\0')
            return false;
    }
    return true;
}

/* Returns the length of the whole dotted parts that all the names start with. For
 * "animation.fox.sit" and "animation.fox.sleep" that is the length of "animation.fox.". */
static size_t shared_prefix_length(const Strings *names)
{
    if (names->count == 0)
        return 0;
    const char *first = names->items[0];
    const size_t clip_name_length = strcspn(first, "\t");
    size_t length = 0;
    for (size_t i = 0; i < clip_name_length && all_share_byte(names, i); i++)
        if (first[i] == '.')
            length = i + 1;
    return length;
}

/* Leaves out the prefix that all names share or, if they share none, the customary one. */
static const char *short_name(const Clip *clip, size_t prefix_length)
{
    static const char customary_prefix[] = "animation.";
    if (prefix_length == 0 && text_starts_with(clip->name, customary_prefix))
        return clip->name + strlen(customary_prefix);
    return clip->name + prefix_length;
}

static void draw_headings(const Strings *names, size_t prefix_length, Area area)
{
    const int details_x = area.width - DETAILS_WIDTH;
    const Area title = area_part(area, 0, 0, details_x, 1);
    if (prefix_length > 0)
        area_printf(title, ITEM_INDENT, 0, STYLE_DIM, "%.*s*", (int)prefix_length, names->items[0]);
    else
        area_text(title, ITEM_INDENT, 0, STYLE_DIM, "clip");
    area_text(area, details_x, 0, STYLE_DIM, "  length  loop   keys");
}

static void draw_clip(const Clip *clip, size_t prefix_length, Area area, int y, bool chosen)
{
    const int details_x = area.width - DETAILS_WIDTH;
    overlay_draw_marker(area, y, chosen);
    area_text_fitted(area, ITEM_INDENT, y, details_x - ITEM_INDENT, overlay_item_style(chosen),
                     short_name(clip, prefix_length));
    area_printf(area, details_x, y, STYLE_DIM, "%8s  %-4s %6zu",
                clip->length > 0 ? number_fixed(clip->length, 2).text : "-", loop_name(clip->loop),
                clip_key_count(clip));
}

static void draw_table(ClipList *list, Area area)
{
    Chooser *chooser = &list->chooser;
    const size_t prefix_length = shared_prefix_length(&chooser->names);
    draw_headings(&chooser->names, prefix_length, area);
    size_t place = chooser_scroll(chooser, 1, area.height - 1);
    for (int y = 1; y < area.height && place < chooser->shown.count; y++, place++) {
        const Clip *clip = clip_at(list, chooser->shown.items[place]);
        draw_clip(clip, prefix_length, area, y, place == chooser->chosen);
    }
}

static void draw_preview(Editor *editor, const ClipList *list, Area area)
{
    const size_t item = chooser_item(&list->chooser);
    if (item == NOT_FOUND) {
        preview_draw(editor, area, editor->session->document, NULL, 0);
        return;
    }
    const Clip *clip = clip_at(list, item);
    preview_draw(editor, area, list->entries.items[item].document, clip,
                 clip->last_key_time * PREVIEW_FRACTION);
}

/* Returns NULL if no clip is chosen, or if only one file is open. */
static const char *chosen_file_name(const Chooser *chooser)
{
    const size_t item = chooser_item(chooser);
    if (item == NOT_FOUND)
        return NULL;
    const char *tab = strchr(chooser->names.items[item], '\t');
    return tab ? tab + 1 : NULL;
}

static void draw_footer(const Chooser *chooser, Area footer)
{
    const char *file = chosen_file_name(chooser);
    Buffer hint = {0};
    if (file)
        buffer_printf(&hint, "in %s; type to search, Enter opens", file);
    else
        buffer_add(&hint, "Type to search, Up and Down choose, Enter opens, Esc backs out");
    chooser_draw_footer(chooser, footer, "find clip: ", hint.data);
    buffer_free(&hint);

    /* The key for the help makes way for what is typed. */
    if (chooser->filter.text.length == 0) {
        const int x = footer.width - area_text_width(footer, "? help");
        area_text(footer, area_text(footer, x, 1, STYLE_STRONG, "?"), 1, STYLE_DIM, " help");
    }
}

/* The clips cannot be counted yet, so this takes the place of the count. */
static void draw_reading_note(Area footer)
{
    area_fill(area_part(footer, 0, 0, footer.width, 1), ' ', STYLE_PLAIN);
    area_text(footer, 0, 0, STYLE_DIM, "Reading the rest of the pack...");
}

static void draw(Editor *editor, void *state, Area screen)
{
    ClipList *list = state;
    if (list->help) {
        help_draw(list->help, screen);
        return;
    }
    overlay_clear_body(screen);
    draw_table(list, layout_beside_preview(editor, screen));
    draw_preview(editor, list, layout_preview(editor, screen));
    draw_footer(&list->chooser, layout_footer(screen));
    if (editor->session->pack.is_partly_open)
        draw_reading_note(layout_footer(screen));
}

static void open_chosen_clip(Editor *editor, const ClipList *list)
{
    const size_t item = chooser_item(&list->chooser);
    if (item == NOT_FOUND)
        return;
    const Document *document = list->entries.items[item].document;
    const bool is_open_file = document == editor->session->document;
    const bool is_open_clip = is_open_file && clip_at(list, item) == session_clip(editor->session);
    Buffer command = {0};
    if (!is_open_file) {
        buffer_add(&command, "open ");
        command_quote(&command, document->file.path);
        buffer_add(&command, "; ");
    }
    buffer_add(&command, "clip ");
    command_quote(&command, clip_at(list, item)->name);
    /* `clip` selects the whole clip, but editing should start with just the cursor. */
    buffer_add(&command, "; cancel");
    overlay_close_and_run(editor, command.data);
    buffer_free(&command);
    /* A pack opens in this list, so nothing has been said yet about its first file and clip. */
    if (is_open_file)
        cursor_warn_of_file(editor);
    if (is_open_clip)
        cursor_warn_of_clip(editor);
    editor_show_notes(editor);
}

static void pass_to_help(ClipList *list, KeyPress press)
{
    if (help_handle(list->help, press))
        return;
    help_free(list->help);
    list->help = NULL;
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    ClipList *list = state;
    if (list->help)
        pass_to_help(list, press);
    else if (press == '?' || press == PRESS_F1)
        list->help = help_create(editor, "In this list of clips", LIST_KEYS, COUNT_OF(LIST_KEYS));
    else if (press == PRESS_ESCAPE)
        editor_close_overlay(editor);
    else if (press == PRESS_ENTER)
        open_chosen_clip(editor, list);
    else
        chooser_handle(&list->chooser, press);
}

static void release(void *state)
{
    ClipList *list = state;
    help_free(list->help);
    chooser_free(&list->chooser);
    ARRAY_FREE(list->entries);
    free(list);
}

static const OverlayKind CLIP_LIST_OVERLAY = {draw, handle, release, COVERS_ALL};

/* The caller frees the array, but not the names. */
static const char **name_files(const Documents *documents)
{
    const char **paths = mem_alloc(documents->count, sizeof *paths);
    for (size_t i = 0; i < documents->count; i++)
        paths[i] = documents->items[i]->file.path;
    const char **names = path_tails(paths, documents->count);
    free(paths);
    return names;
}

/* Fills an empty list, and chooses the wanted clip if that is in it. Its name may be NULL. A file
 * that is gone from the disk is listed only while it has unsaved edits. */
static void list_clips(ClipList *list, const Session *session, const Document *wanted_document,
                       const char *wanted_name)
{
    const Documents *documents = &session->workspace.documents;
    Strings *names = &list->chooser.names;
    const char **file_names = name_files(documents);
    size_t chosen = 0;
    for (size_t i = 0; i < documents->count; i++) {
        Document *document = documents->items[i];
        if (document->file.is_gone && !document_is_modified(document))
            continue;
        /* Many creatures have a "walk", and the one that is being edited is the likeliest. */
        if (document == session->document) {
            list->chooser.near_from = list->entries.count;
            list->chooser.near_to = list->entries.count + document->clips.count;
        }
        for (size_t index = 0; index < document->clips.count; index++) {
            const char *name = document->clips.items[index].name;
            if (document == wanted_document && wanted_name && text_equal(name, wanted_name))
                chosen = list->entries.count;
            if (documents->count > 1)
                strings_printf(names, "%s\t%s", name, file_names[i]);
            else
                strings_add(names, name);
            ARRAY_PUSH(list->entries, (ClipEntry){document, index});
        }
    }
    free(file_names);
    chooser_refilter(&list->chooser, chosen);
}

bool clip_list_open(Editor *editor)
{
    const Session *session = editor->session;
    ClipList *list = mem_alloc(1, sizeof *list);
    list_clips(list, session, session->document, session->selection.clip);
    if (list->entries.count == 0) {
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
    const Document *chosen_document = NULL;
    char *chosen_name = NULL;
    if (item != NOT_FOUND) {
        /* The entry's index may be out of date, so the name is taken from the list itself. */
        const char *listed = list->chooser.names.items[item];
        chosen_name = mem_strndup(listed, strcspn(listed, "\t"));
        chosen_document = list->entries.items[item].document;
    }
    strings_free(&list->chooser.names);
    list->entries.count = 0;
    list_clips(list, editor->session, chosen_document, chosen_name);
    free(chosen_name);
    editor->stale = true;
}
