/* Writes a merged container twice over, once for each side as the winner, and notes where the two
 * texts differ.
 *
 * An item that both outcomes have is an anchor. All that lies between two anchors' values, commas
 * included, is one hunk if it differs at all. So no comma depends on two hunks, and any choice of
 * sides gives valid JSON. */
#include "merger.h"

#include <string.h>

/* One side's outcome. */
typedef struct {
    Buffer text;
    const PieceText *open; /* the last item, whose comma and comments are yet to be written */
    bool in_comment;       /* the text ends in a comment that needs a line end */
} Outcome;

typedef struct {
    const Frame *frame;
    const char *newline;
    Outcome outcomes[SIDE_COUNT];
    size_t agreed[SIDE_COUNT]; /* up to here, every difference is in a hunk */
    const Conflict *conflict;  /* the first since then */
    Hunks hunks;
} Writer;

static void add(const Writer *writer, Outcome *outcome, JsonSpan span)
{
    const size_t length = json_span_length(span);
    if (length == 0)
        return;
    if (outcome->in_comment) {
        const char *first = span.start + strspn(span.start, " \t");
        if (first >= span.end || (*first != '\r' && *first != '\n'))
            buffer_add(&outcome->text, writer->newline);
    }
    outcome->in_comment = false;
    buffer_append(&outcome->text, span.start, length);
}

static void add_line_ending(const Writer *writer, Outcome *outcome, JsonSpan comments)
{
    add(writer, outcome, comments);
    outcome->in_comment |= json_span_length(comments) > 0;
}

static void close_item(const Writer *writer, Outcome *outcome, bool comma)
{
    const PieceText *item = outcome->open;
    if (!item)
        return;
    if (comma || json_has_comment(item->gap))
        add(writer, outcome, item->gap);
    if (comma)
        buffer_add_char(&outcome->text, ',');
    add_line_ending(writer, outcome, item->trail);
}

/* Writes all that comes before the item's name. */
static void open_item(const Writer *writer, Outcome *outcome, const PieceText *item)
{
    JsonSpan lead = item->lead.start ? item->lead : writer->frame->later_lead;
    if (!outcome->open && !json_has_comment(lead))
        lead = writer->frame->first_lead;
    close_item(writer, outcome, true);
    add(writer, outcome, lead);
    if (outcome->in_comment)
        add(writer, outcome, json_span_of_text(writer->newline));
    outcome->open = item;
}

static void add_hunk(Writer *writer, Hunk hunk)
{
    Hunk *last = writer->hunks.count ? &writer->hunks.items[writer->hunks.count - 1] : NULL;
    if (last && last->end[0] == hunk.start[0])
        memcpy(last->end, hunk.end, sizeof hunk.end);
    else
        ARRAY_PUSH(writer->hunks, hunk);
}

/* Makes a hunk of what has been written since the last call, if the outcomes differ in that. */
static void compare_outcomes(Writer *writer)
{
    Hunk hunk = {.conflict = writer->conflict};
    JsonSpan spans[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const Buffer *text = &writer->outcomes[side].text;
        hunk.start[side] = writer->agreed[side];
        hunk.end[side] = writer->agreed[side] = text->length;
        spans[side] = (JsonSpan){text->data + hunk.start[side], text->data + hunk.end[side]};
    }
    if (!json_spans_equal(spans[0], spans[1]))
        add_hunk(writer, hunk);
}

static void note_conflict(Writer *writer, const Piece *piece)
{
    if (!writer->conflict)
        writer->conflict = piece->conflict;
    if (!writer->conflict && piece->value.hunk_count > 0)
        writer->conflict = piece->value.hunks[0].conflict;
}

static void write_disputed(Writer *writer, const Piece *piece)
{
    note_conflict(writer, piece);
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Outcome *outcome = &writer->outcomes[side];
        if (!piece->side[side].present)
            continue;
        open_item(writer, outcome, &piece->side[side]);
        add(writer, outcome, piece->side[side].head);
        add(writer, outcome, piece->value.text[side]);
    }
}

/* Whether a conflict in the value is shown with the item's name and all of its value. */
static bool is_shown_whole(const Piece *piece)
{
    const Merged *value = &piece->value;
    return value->hunk_count > 0 && (piece->is_key || value->hunks[0].start[0] == 0);
}

static void write_anchor(Writer *writer, const Piece *piece)
{
    if (!writer->conflict)
        writer->conflict = piece->conflict;
    for (size_t side = 0; side < SIDE_COUNT; side++)
        open_item(writer, &writer->outcomes[side], &piece->side[side]);
    compare_outcomes(writer);

    writer->conflict = NULL;
    note_conflict(writer, piece);
    for (size_t side = 0; side < SIDE_COUNT; side++)
        add(writer, &writer->outcomes[side], piece->side[side].head);
    if (!is_shown_whole(piece)) {
        compare_outcomes(writer);
        for (size_t i = 0; i < piece->value.hunk_count; i++) {
            Hunk hunk = piece->value.hunks[i];
            for (size_t side = 0; side < SIDE_COUNT; side++) {
                hunk.start[side] += writer->agreed[side];
                hunk.end[side] += writer->agreed[side];
            }
            add_hunk(writer, hunk);
        }
        for (size_t side = 0; side < SIDE_COUNT; side++)
            writer->agreed[side] += json_span_length(piece->value.text[side]);
    }
    for (size_t side = 0; side < SIDE_COUNT; side++)
        add(writer, &writer->outcomes[side], piece->value.text[side]);
    compare_outcomes(writer);
    /* A conflict over the comment after it shows only once that is written. */
    writer->conflict = piece->conflict;
}

static void write_end(Writer *writer)
{
    const Frame *frame = writer->frame;
    if (!writer->conflict)
        writer->conflict = frame->conflict;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Outcome *outcome = &writer->outcomes[side];
        close_item(writer, outcome, frame->trailing_comma);
        if (outcome->open || outcome->in_comment || json_has_comment(frame->closing[side]))
            add(writer, outcome, frame->closing[side]);
        if (outcome->in_comment)
            add(writer, outcome, json_span_of_text(writer->newline));
    }
    compare_outcomes(writer);
    for (size_t side = 0; side < SIDE_COUNT; side++)
        buffer_add_char(&writer->outcomes[side].text, frame->brackets[1]);
}

static Merged finish(Writer *writer, Arena *arena)
{
    Merged merged = {.hunk_count = writer->hunks.count};
    if (merged.hunk_count > 0)
        merged.hunks = arena_copy(arena, writer->hunks.items, merged.hunk_count, sizeof(Hunk));
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Buffer *text = &writer->outcomes[side].text;
        if (side == 0 || merged.hunk_count > 0)
            merged.text[side] = json_span_of_text(buffer_move_to_arena(text, arena));
        else
            merged.text[side] = merged.text[0];
        buffer_free(text);
    }
    ARRAY_FREE(writer->hunks);
    return merged;
}

Merged pieces_join(Merger *merger, const Frame *frame, const Piece *pieces, size_t count)
{
    Writer writer = {.frame = frame, .newline = merger->style.newline, .agreed = {1, 1}};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        buffer_add_char(&writer.outcomes[side].text, frame->brackets[0]);
        add_line_ending(&writer, &writer.outcomes[side], frame->opening[side]);
    }
    if (!json_spans_equal(frame->opening[0], frame->opening[1]))
        writer.conflict = frame->conflict;
    for (size_t i = 0; i < count; i++)
        if (pieces[i].tie)
            pieces[i].tie->last_piece = i;

    /* There is no anchor between tied items, so that they make one hunk and are chosen together. */
    size_t tied_until = 0;
    for (size_t i = 0; i < count; i++) {
        const Piece *piece = &pieces[i];
        if (piece->tie && piece->tie->last_piece >= tied_until)
            tied_until = piece->tie->last_piece + 1;
        if (i >= tied_until && piece->side[0].present && piece->side[1].present)
            write_anchor(&writer, piece);
        else
            write_disputed(&writer, piece);
    }
    write_end(&writer);
    return finish(&writer, merger->arena);
}
