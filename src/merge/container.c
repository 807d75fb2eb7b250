/* Decides what becomes of each item of a container: its value, its name and the comments round it.
 * Those are merged apart, so one side may comment on a key that the other changes. */
#include "merger.h"

#include "keybone/base/text.h"

#include <string.h>

typedef struct {
    Merger *merger;
    const Site *site;
    JsonItems lists[VERSION_COUNT];
    MergeVersion host;
    bool is_deleted;    /* by one side */
    const char *indent; /* of the items, as in a Site */
    Frame frame;
    ARRAY(Piece) pieces;
    size_t content; /* the pieces that give the container a reason to exist */
    Buffer orphans; /* new comments above deleted items, which go to the next item */
} Container;

static JsonSpan keep_text(Container *container, Buffer *text)
{
    return json_span_of_text(buffer_move_to_arena(text, container->merger->arena));
}

/* The white space from the span's last line end on, or an empty span if it has no line end. */
static JsonSpan last_line_break(JsonSpan span)
{
    for (const char *at = span.end; at != span.start && is_space(at[-1]); at--) {
        if (at[-1] != '\n')
            continue;
        const bool is_crlf = at - 1 > span.start && at[-2] == '\r';
        return (JsonSpan){at - (is_crlf ? 2 : 1), span.end};
    }
    return (JsonSpan){0};
}

/* Takes the white space before new items from the host's own. */
static void learn_leads(Container *container)
{
    const JsonItems *list = &container->lists[container->host];
    Frame *frame = &container->frame;
    frame->later_lead = json_span_of_text(container->merger->style.spaced ? " " : "");
    if (list->count == 0)
        return;
    const JsonSpan first = list->items[0].lead;
    const JsonSpan last = list->items[list->count - 1].lead;
    const JsonSpan line_break = last_line_break(last);
    frame->first_lead = json_has_comment(first) ? last_line_break(first) : first;
    if (line_break.start) {
        const char *indent = strchr(line_break.start, '\n') + 1;
        frame->later_lead = line_break;
        container->indent =
            arena_strndup(container->merger->arena, indent, (size_t)(line_break.end - indent));
    } else if (list->count > 1 && !json_has_comment(last)) {
        frame->later_lead = last;
    }
}

/* Adds a comment where an item would stand. What follows starts with white space of its own. */
static void add_comment(const Container *container, JsonSpan comment, Buffer *out)
{
    const JsonSpan lead = container->frame.later_lead;
    buffer_append(out, lead.start, json_span_length(lead));
    buffer_append(out, comment.start, json_span_length(comment));
    if (!container->indent && comment.start[1] == '/')
        buffer_add(out, container->merger->style.newline);
}

/* Puts text before a lead. A comment that runs to the end of its line must be given that end. */
static JsonSpan prefixed(Container *container, const Buffer *comments, JsonSpan lead)
{
    Buffer text = {0};
    buffer_append(&text, comments->data, comments->length);
    const bool starts_line = json_span_length(lead) > 0 && strchr("\r\n", *lead.start);
    if (container->indent && !starts_line)
        buffer_add(&text, container->merger->style.newline);
    buffer_append(&text, lead.start, json_span_length(lead));
    return keep_text(container, &text);
}

static bool has_host_layout(const Container *container, MergeVersion version)
{
    return version == container->host || container->merger->same_layout;
}

/* The comments of a span from another layout, followed by the white space `then`. */
static JsonSpan relaid(Container *container, JsonSpan span, JsonSpan then)
{
    Buffer comments = {0};
    JsonSpan comment;
    while (json_next_comment(&span, &comment))
        add_comment(container, comment, &comments);
    const JsonSpan text = comments.length ? prefixed(container, &comments, then) : then;
    buffer_free(&comments);
    return text;
}

static JsonSpan lead_of(Container *container, MergeVersion version, const JsonItem *item)
{
    const bool fits = has_host_layout(container, version);
    if (json_has_comment(item->lead))
        return fits ? item->lead : relaid(container, item->lead, container->frame.later_lead);
    /* Their lead is worth having only for the blank lines that it may hold. */
    const bool is_own =
        version == container->host || (container->indent && last_line_break(item->lead).start);
    const bool is_first = item == container->lists[version].items;
    return fits && is_own && !is_first ? item->lead : (JsonSpan){0};
}

static JsonSpan head_of(Container *container, MergeVersion version, const JsonItem *item)
{
    if (!item->node->name || has_host_layout(container, version) || json_has_comment(item->head))
        return item->head;
    Buffer text = {0};
    json_quote(&text, item->node->name);
    buffer_add(&text, container->merger->style.colon);
    return keep_text(container, &text);
}

static PieceText text_of(Container *container, MergeVersion version, const JsonItem *item)
{
    if (!item)
        return (PieceText){0};
    return (PieceText){true, lead_of(container, version, item), head_of(container, version, item),
                       item->gap, item->trail};
}

/* Whose version of something to take, given a hash of each. */
typedef enum { TAKE_HOST, TAKE_OURS, TAKE_THEIRS, TAKE_NEITHER } Choice;

static Choice choose(const uint64_t says[VERSION_COUNT])
{
    if (says[VERSION_OURS] == says[VERSION_THEIRS])
        return TAKE_HOST;
    if (says[VERSION_THEIRS] == says[VERSION_BASE])
        return TAKE_OURS;
    return says[VERSION_OURS] == says[VERSION_BASE] ? TAKE_THEIRS : TAKE_NEITHER;
}

/* Makes the chosen one of two spans stand for both. Returns false if there is a conflict. */
static bool settle(const Container *container, const uint64_t says[VERSION_COUNT], JsonSpan *ours,
                   JsonSpan *theirs)
{
    const Choice choice = choose(says);
    if (choice == TAKE_NEITHER)
        return false;
    if (choice == TAKE_THEIRS || (choice == TAKE_HOST && container->host == VERSION_THEIRS))
        *ours = *theirs;
    else
        *theirs = *ours;
    return true;
}

static uint64_t name_says(const Site *site, const JsonItem *item)
{
    const bool counts = site->shape->may_be_renamed && item->node->name;
    return comments_of(item->head) + (counts ? hash_text(item->node->name) : 0);
}

static void merge_surroundings(Container *container, const Site *site, const Row *row, Piece *piece)
{
    uint64_t leads[VERSION_COUNT] = {0};
    uint64_t heads[VERSION_COUNT] = {0};
    uint64_t gaps[VERSION_COUNT] = {0};
    uint64_t trails[VERSION_COUNT] = {0};
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        const JsonItem *item = row->item[version];
        if (!item)
            continue;
        leads[version] = comments_of(item->lead);
        heads[version] = name_says(site, item);
        gaps[version] = comments_of(item->gap);
        trails[version] = comments_of(item->trail);
    }
    PieceText *ours = &piece->side[VERSION_OURS];
    PieceText *theirs = &piece->side[VERSION_THEIRS];
    const bool lead_merges = settle(container, leads, &ours->lead, &theirs->lead);
    const bool gap_merges = settle(container, gaps, &ours->gap, &theirs->gap);
    const bool trail_merges = settle(container, trails, &ours->trail, &theirs->trail);
    if (!settle(container, heads, &ours->head, &theirs->head))
        piece->conflict = conflict_at(container->merger, site, "both sides renamed it");
    else if (!lead_merges || !gap_merges || !trail_merges)
        piece->conflict = conflict_at(container->merger, site, "both sides changed its comment");
}

static void add_piece(Container *container, Piece piece)
{
    for (size_t side = 0; container->orphans.length && side < SIDE_COUNT; side++) {
        JsonSpan *lead = &piece.side[side].lead;
        *lead = prefixed(container, &container->orphans,
                         lead->start ? *lead : container->frame.later_lead);
    }
    container->orphans.length = 0;
    ARRAY_PUSH(container->pieces, piece);
    container->content++;
}

static bool holds_comment(JsonSpan span, JsonSpan wanted)
{
    JsonSpan comment;
    while (json_next_comment(&span, &comment))
        if (json_spans_equal(comment, wanted))
            return true;
    return false;
}

/* Keeps the comments that a side has put above an item which is not kept. */
static void keep_orphans(Container *container, const JsonItem *item, const JsonItem *base)
{
    JsonSpan lead = item->lead;
    JsonSpan comment;
    while (json_next_comment(&lead, &comment))
        if (!base || !holds_comment(base->lead, comment))
            add_comment(container, comment, &container->orphans);
}

static JsonSpan value_of_side(Container *container, const Site *site, MergeVersion side,
                              const JsonItem *item)
{
    if (!item)
        return (JsonSpan){0};
    if (side == VERSION_OURS)
        return json_span_of(item->node);
    return merge_adopt(container->merger, site, item->node);
}

/* Each outcome gets its own side's version of the item, or none. */
static Piece each_side_its_own(Container *container, const Site *site, const Row *row)
{
    Piece piece = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        piece.side[side] = text_of(container, side, row->item[side]);
        piece.value.text[side] = value_of_side(container, site, side, row->item[side]);
    }
    return piece;
}

static Piece from_one_side(Container *container, MergeVersion side, const Row *row, Merged value)
{
    const PieceText text = text_of(container, side, row->item[side]);
    return (Piece){.side = {text, text}, .value = value};
}

static void nodes_of(const Row *row, const JsonNode *nodes[VERSION_COUNT])
{
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        nodes[version] = row->item[version] ? row->item[version]->node : NULL;
}

static void merge_shared_item(Container *container, const Site *site, const Row *row)
{
    const JsonNode *nodes[VERSION_COUNT];
    nodes_of(row, nodes);
    Piece piece = {.is_key = site->shape->role == SHAPE_KEY};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        piece.side[side] = text_of(container, side, row->item[side]);
    piece.value = merge_value(container->merger, site, nodes);
    merge_surroundings(container, site, row, &piece);
    /* Each side has deleted what the other kept. */
    if (piece.value.is_empty && nodes[VERSION_OURS]->first && nodes[VERSION_THEIRS]->first)
        keep_orphans(container, row->item[VERSION_OURS], NULL);
    else
        add_piece(container, piece);
}

static bool same_surroundings(const Site *site, const JsonItem *a, const JsonItem *b)
{
    return name_says(site, a) == name_says(site, b) && comments_of(a->gap) == comments_of(b->gap) &&
           comments_of(a->trail) == comments_of(b->trail);
}

/* `keeper` is the side that has not deleted the item. */
static void merge_deleted_item(Container *container, const Site *site, const Row *row,
                               MergeVersion keeper)
{
    const JsonItem *kept = row->item[keeper];
    const JsonItem *base = row->item[VERSION_BASE];
    const bool only_inside = same_surroundings(site, kept, base);
    if (site->shape->is_incidental ||
        (only_inside && say_the_same(site->shape, kept->node, base->node))) {
        /* If the collection lives on through what the keeper has added, it needs its other members.
         */
        if (container->is_deleted && site->shape->role == SHAPE_MEMBER) {
            const Merged value = merged_text(value_of_side(container, site, keeper, kept));
            ARRAY_PUSH(container->pieces, from_one_side(container, keeper, row, value));
        } else {
            keep_orphans(container, kept, base);
        }
        return;
    }
    if (only_inside && site->shape->role == SHAPE_COLLECTION) {
        const JsonNode *nodes[VERSION_COUNT];
        nodes_of(row, nodes);
        const Merged value = merge_value(container->merger, site, nodes);
        if (value.is_empty) {
            keep_orphans(container, kept, base);
            return;
        }
        if (value.hunk_count == 0) {
            add_piece(container, from_one_side(container, keeper, row, value));
            return;
        }
    }
    Piece piece = each_side_its_own(container, site, row);
    piece.conflict =
        conflict_at(container->merger, site, "one side deleted it and the other changed it");
    add_piece(container, piece);
}

static void merge_tied_item(Container *container, const Site *site, const Row *row, Tie *tie)
{
    const JsonItem *ours = row->item[VERSION_OURS];
    const JsonItem *theirs = row->item[VERSION_THEIRS];
    if (ours && theirs && say_the_same(site->shape, ours->node, theirs->node)) {
        merge_shared_item(container, site, row);
        return;
    }
    /* The members of a clip or a file conflict as that clip or file. */
    if (!tie->conflict)
        tie->conflict = conflict_at(
            container->merger, site->shape->role == SHAPE_KEY ? site : site->parent, tie->reason);
    Piece piece = each_side_its_own(container, site, row);
    piece.tie = tie;
    piece.conflict = tie->conflict;
    add_piece(container, piece);
}

static void merge_row(Container *container, const Row *row)
{
    const MergeVersion holder = row->item[VERSION_OURS] ? VERSION_OURS : VERSION_THEIRS;
    const JsonItem *item = row->item[holder];
    const Site site = {container->site, shape_of_child(container->site->shape, item->node),
                       item->node, container->indent};
    Tie *tie = NULL;
    for (MergeVersion version = 0; !tie && version < VERSION_COUNT; version++)
        if (row->item[version])
            tie = tie_of(container->merger, row->item[version]->node);
    if (tie) {
        merge_tied_item(container, &site, row, tie);
    } else if (row->item[VERSION_OURS] && row->item[VERSION_THEIRS]) {
        merge_shared_item(container, &site, row);
    } else if (row->item[VERSION_BASE]) {
        merge_deleted_item(container, &site, row, holder);
    } else {
        const Merged value = merged_text(value_of_side(container, &site, holder, item));
        add_piece(container, from_one_side(container, holder, row, value));
    }
}

/* The comments after the opening bracket and before the closing one. */
static void merge_frame(Container *container)
{
    Frame *frame = &container->frame;
    const JsonItems *lists = container->lists;
    const JsonItems *host = &lists[container->host];
    uint64_t openings[VERSION_COUNT];
    uint64_t closings[VERSION_COUNT];
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        openings[version] = comments_of(lists[version].opening);
        closings[version] = comments_of(lists[version].closing);
    }
    const JsonSpan bare_closing =
        json_has_comment(host->closing) ? last_line_break(host->closing) : host->closing;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const JsonSpan closing = lists[side].closing;
        const bool fits = closing.start && has_host_layout(container, side);
        frame->opening[side] = lists[side].opening;
        frame->closing[side] = fits ? closing : relaid(container, closing, bare_closing);
    }
    const bool opening_merges = settle(container, openings, &frame->opening[0], &frame->opening[1]);
    const bool closing_merges = settle(container, closings, &frame->closing[0], &frame->closing[1]);
    if (!opening_merges || !closing_merges)
        frame->conflict =
            conflict_at(container->merger, container->site, "both sides changed its comment");
    for (size_t side = 0; container->orphans.length && side < SIDE_COUNT; side++)
        frame->closing[side] = prefixed(container, &container->orphans, frame->closing[side]);
    frame->trailing_comma = host->trailing_comma;
}

static bool frame_has_comments(const Frame *frame)
{
    for (size_t side = 0; side < SIDE_COUNT; side++)
        if (json_has_comment(frame->opening[side]) || json_has_comment(frame->closing[side]))
            return true;
    return false;
}

bool merge_container(Merger *merger, const Site *site, const JsonNode *const nodes[VERSION_COUNT],
                     MergeVersion host, Merged *merged)
{
    Container container = {.merger = merger,
                           .site = site,
                           .host = host,
                           .is_deleted = !nodes[VERSION_OURS] || !nodes[VERSION_THEIRS],
                           .frame.brackets = nodes[host]->kind == JSON_ARRAY ? "[]" : "{}"};
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        container.lists[version] = json_items_of(merger->arena, nodes[version]);
    Rows rows = {0};
    if (!rows_line_up(merger->arena, site->shape, container.lists, &rows))
        return false;
    learn_leads(&container);
    ARRAY_EACH (const Row, row, rows)
        merge_row(&container, row);
    merge_frame(&container);
    *merged = pieces_join(merger, &container.frame, container.pieces.items, container.pieces.count);
    merged->is_empty = site->shape->role == SHAPE_COLLECTION && container.content == 0 &&
                       !frame_has_comments(&container.frame);
    buffer_free(&container.orphans);
    ARRAY_FREE(container.pieces);
    ARRAY_FREE(rows);
    return true;
}
