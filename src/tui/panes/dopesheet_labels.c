/* Draws the dopesheet's tree. A row is indented by a column for each level. If that would cut the
 * names, the indents count only the depths that are in view: rows at depths 2, 14 and 15 are then
 * indented by 0, 1 and 2. Where even those run out of room, a bone says its depth in words. */
#include "dopesheet_labels.h"

#include "../cursor.h"
#include "../styles.h"
#include "../widgets/short_name.h"
#include "preview.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The columns of a label's parts, counted from its indent. */
enum { FOLD_MARK_X = 1, NAME_X = 3, CHANNEL_INDENT = 1, GUTTER = 1 };
/* This holds the name of any channel. */
enum { LEAST_NAME_WIDTH = 9 };

typedef struct {
    int columns;
    bool is_capped; /* it is less than the row's depth calls for, so it may equal its parent's */
} Indent;

static int digits_of(size_t number)
{
    return snprintf(NULL, 0, "%zu", number);
}

/* The count of folded bones follows the name, as in "head +12". */
static int count_width(const Row *row)
{
    return row->folded_count > 0 ? 2 + digits_of(row->folded_count) : 0;
}

static int text_width_of(Area area, const Row *row)
{
    if (row->kind == ROW_CHANNEL)
        return CHANNEL_INDENT + area_text_width(area, channel_name(row->channel));
    const bool may_have_question_mark = row->kind == ROW_BONE && row->rig_bone == NOT_FOUND;
    return area_text_width(area, row->name) + (may_have_question_mark ? 1 : count_width(row));
}

/* The labels may take two fifths of the pane, or up to half of it for the sake of long names. */
static int widest_labels(Area pane, int longest_text)
{
    enum { ROOM_FOR_INDENTS = 8 };
    const int for_names = NAME_X + longest_text + ROOM_FOR_INDENTS + GUTTER;
    return max_int(pane.width * 2 / 5, min_int(for_names, pane.width / 2));
}

Labels labels_measure(const Rows *rows, Area pane)
{
    /* Shorter indents would win no room from a tree that is no deeper than this. */
    enum { SHALLOW = 3, WIDTH_OF_HEADING = 23 };
    int wanted = rows->folded_count > 0 && rows->rig_is_large ? WIDTH_OF_HEADING : 0;
    int wanted_by_deep_rows = 0;
    int longest_text = 0;
    ARRAY_EACH (const Row, row, rows->list) {
        if (row->kind == ROW_CHANNEL)
            continue;
        const int text = max_int(text_width_of(pane, row), LEAST_NAME_WIDTH);
        const int width = (int)row->depth + NAME_X + text + GUTTER;
        longest_text = max_int(longest_text, text);
        wanted = max_int(wanted, width);
        if (row->depth > SHALLOW)
            wanted_by_deep_rows = max_int(wanted_by_deep_rows, width);
    }
    Labels labels = {.width = min_int(wanted, widest_labels(pane, longest_text))};
    labels.is_compact = labels.width < wanted_by_deep_rows;
    return labels;
}

/* Counts the different depths among the rows that are less than `depth`. */
static int rank_of_depth(const Row *rows, size_t count, size_t depth)
{
    int rank = 0;
    for (;; rank++) {
        size_t next = depth;
        for (size_t i = 0; i < count; i++)
            if (rows[i].depth < depth && (next == depth || rows[i].depth > next))
                next = rows[i].depth;
        if (next == depth)
            return rank;
        depth = next;
    }
}

/* Gives an indent for each of the rows in view, which the caller frees. Indents stop growing where
 * they would leave too little of a name. */
static Indent *find_indents(const Labels *labels, Area area, const Row *rows, size_t count)
{
    enum { KEPT_FOR_A_NAME = 10 };
    Indent *indents = mem_alloc(count, sizeof *indents);
    const int room = area.width - NAME_X;
    int most = room;
    for (size_t i = 0; i < count; i++) {
        indents[i].columns = (int)rows[i].depth;
        if (!labels->is_compact)
            continue;
        indents[i].columns = rank_of_depth(rows, count, rows[i].depth);
        const int spare = room - min_int(text_width_of(area, &rows[i]), KEPT_FOR_A_NAME);
        if (indents[i].columns > spare)
            most = min_int(most, max_int(spare, 0));
    }
    for (size_t i = 0; i < count; i++)
        if (indents[i].columns > most)
            indents[i] = (Indent){most, true};
    return indents;
}

static Style channel_name_style(const Row *row, bool has_cursor)
{
    if (has_cursor)
        return STYLE_CURSOR;
    const bool keyed = row->bone && !channel_is_empty(&row->bone->channels[row->channel]);
    return keyed ? STYLE_PLAIN : STYLE_DIM;
}

static bool is_hidden(const Editor *editor, const Row *row)
{
    const Rig *rig = document_rig(editor->session->document);
    return row->rig_bone != NOT_FOUND && preview_hides(preview_of(editor), rig, row->rig_bone);
}

static Style bone_name_style(const Editor *editor, const Row *row)
{
    if (row == cursor_row(editor))
        return STYLE_CURSOR;
    return row->bone && !is_hidden(editor, row) ? STYLE_STRONG : STYLE_DIM;
}

static uint32_t fold_mark(const Row *row)
{
    if (!row->foldable)
        return ' ';
    return row->folded ? '+' : '-';
}

/* Tells that the preview hides the bone, or else that it mutes it. NULL if it does neither. */
static const char *state_of(const Editor *editor, const Row *row)
{
    if (is_hidden(editor, row))
        return "hidden";
    if (row->bone && preview_silences(preview_of(editor), row->name))
        return "muted";
    return NULL;
}

/* Writes the state at the label's right end: the word, or its first letter if the word would cut
 * the name. Gives the part of the label that is left for the name. */
static Area draw_state(const Editor *editor, Area label, const Row *row)
{
    const char *state = state_of(editor, row);
    if (!state)
        return label;
    int x = label.width - area_text_width(label, state);
    if (x <= NAME_X + text_width_of(label, row))
        x = label.width - 1;
    area_text(label, x, 0, STYLE_WARNING, state);
    return area_part(label, 0, 0, x - 1, 1);
}

/* No bone counts as missing while the rig is unknown. */
static bool is_missing_from_rig(const Editor *editor, const Row *row)
{
    const Clip *clip = session_clip(editor->session);
    if (row->rig_bone != NOT_FOUND || row->kind == ROW_EFFECT)
        return false;
    if (clip_adds_pivot(clip, row->name))
        return false;
    if (clip->runtime.target->player == OWN_PLAYER_JAVA && rig_is_java_player_bone(row->name))
        return false;
    return resolver_known_rig(editor->session->document->resolver) != NULL;
}

/* A name that is cut must still differ from those of the other rows with the same parent. */
static int draw_name(const Editor *editor, Area area, const Row *row)
{
    RivalNames siblings = {0};
    ARRAY_EACH (const Row, other, editor->rows->list)
        if (other != row && other->kind == ROW_BONE && other->parent == row->parent)
            ARRAY_PUSH(siblings, other->name);
    const Style style = bone_name_style(editor, row);
    const int end = short_name_draw(area, style, row->name, &siblings);
    ARRAY_FREE(siblings);
    return end;
}

/* `label` starts at the indent. A bone that the rig lacks has a question mark after its name. The
 * count of folded bones gives way to the name, and shrinks to a plus sign. */
static void draw_bone(Editor *editor, Area label, const Row *row)
{
    const bool missing = is_missing_from_rig(editor, row);
    const int end_mark_width = missing || row->folded_count > 0 ? 1 : 0;
    area_put(label, FOLD_MARK_X, 0, fold_mark(row), STYLE_DIM);
    const Area name = area_part(label, NAME_X, 0, label.width - NAME_X - end_mark_width, 1);
    const int x = NAME_X + draw_name(editor, name, row);
    if (missing)
        area_put(label, x, 0, '?', STYLE_WARNING);
    else if (row->folded_count > 0 && x + count_width(row) <= label.width)
        area_printf(label, x, 0, STYLE_DIM, " +%zu", row->folded_count);
    else if (row->folded_count > 0)
        area_put(label, x, 0, '+', STYLE_DIM);
}

/* `blank` is the room that the indent leaves after the cursor's mark. */
static void draw_depth(Area blank, const Row *row)
{
    const bool word_fits = area_text_width(blank, "depth ") + digits_of(row->depth) < blank.width;
    if (digits_of(row->depth) <= blank.width)
        area_printf(blank, 0, 0, STYLE_DIM, "%s%zu", word_fits ? "depth " : "", row->depth);
}

static void draw_label(Editor *editor, Area line, const Row *row, Indent indent)
{
    const bool has_cursor = row == cursor_row(editor);
    const Area label = area_part(line, indent.columns, 0, line.width - indent.columns, 1);
    area_put(line, 0, 0, has_cursor ? '>' : ' ', STYLE_KEY);
    if (row->kind == ROW_CHANNEL) {
        area_text(label, NAME_X + CHANNEL_INDENT, 0, channel_name_style(row, has_cursor),
                  channel_name(row->channel));
        return;
    }
    if (indent.is_capped)
        draw_depth(area_part(line, 1, 0, indent.columns, 1), row);
    draw_bone(editor, draw_state(editor, label, row), row);
}

/* As in "row 3/169, 42 folded". The word "row" gives way first, and then the folded bones. */
static void draw_heading(const Editor *editor, Area area)
{
    const Rows *rows = editor->rows;
    const Area line = area_part(area, 1, 0, area.width - 1, 1);
    Arena arena = {0};
    const char *place =
        arena_printf(&arena, "row %zu/%zu", editor->cursor->row + 1, rows->list.count);
    const char *folded = arena_printf(&arena, "%zu folded", rows->folded_count);
    const char *both = arena_printf(&arena, "%s, %s", place, folded);
    if (area_text_width(line, both) > line.width)
        both += strlen("row ");
    const bool scrolls = rows->list.count >= (size_t)area.height;
    const bool has_folded = rows->folded_count > 0;
    if (scrolls && has_folded && area_text_width(line, both) <= line.width)
        area_text(line, 0, 0, STYLE_DIM, both);
    else if (scrolls)
        area_text(line, 0, 0, STYLE_DIM, place);
    else if (has_folded && area_text_width(line, folded) <= line.width)
        area_text(line, 0, 0, STYLE_DIM, folded);
    arena_free(&arena);
}

void labels_draw(Editor *editor, const Labels *labels, Area pane)
{
    const Rows *rows = editor->rows;
    const Area area = area_part(pane, 0, 0, labels->width - GUTTER, pane.height);
    const Row *in_view = &rows->list.items[rows->top];
    const int count = clamp_int(area.height - 1, 0, (int)(rows->list.count - rows->top));
    Indent *indents = find_indents(labels, area, in_view, (size_t)count);
    draw_heading(editor, area);
    for (int i = 0; i < count; i++)
        draw_label(editor, area_part(area, 0, i + 1, area.width, 1), &in_view[i], indents[i]);
    free(indents);
}
