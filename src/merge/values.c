/* Merges three versions of one value. If only one side has touched it, that side's text is taken.
 * Otherwise a container is merged item by item, and anything else is a conflict. */
#include "merger.h"

Merged merged_text(JsonSpan text)
{
    return (Merged){.text = {text, text}};
}

Merged merged_conflict(Merger *merger, const JsonSpan text[SIDE_COUNT], const Conflict *conflict)
{
    const Hunk hunk = {.end = {json_span_length(text[0]), json_span_length(text[1])},
                       .conflict = conflict};
    return (Merged){.text = {text[0], text[1]},
                    .hunks = arena_copy(merger->arena, &hunk, 1, sizeof hunk),
                    .hunk_count = 1};
}

/* Adds the labels from the outermost site inward. Within a key they would only name its parts. */
static bool add_labels(Arena *arena, const Site *site, Conflict *conflict, Buffer *place)
{
    if (!site || !site->parent)
        return true;
    if (!add_labels(arena, site->parent, conflict, place))
        return false;
    const Shape *shape = site->shape;
    const char *label = shape->label ? shape->label(arena, site->node) : NULL;
    if (!shape->label && !shape->child)
        label = site->node->name;
    if (shape->role == SHAPE_CLIP)
        conflict->clip = arena_strdup(arena, label ? label : "");
    else if (label)
        buffer_add_listed(place, " ", label);
    return shape->role != SHAPE_KEY;
}

const Conflict *conflict_at(Merger *merger, const Site *site, const char *reason)
{
    Conflict *conflict = arena_alloc(merger->arena, 1, sizeof *conflict);
    Buffer place = {0};
    add_labels(merger->arena, site, conflict, &place);
    conflict->place = buffer_move_to_arena(&place, merger->arena);
    conflict->reason = reason;
    return conflict;
}

JsonSpan merge_adopt(Merger *merger, const Site *site, const JsonNode *node)
{
    if (merger->same_layout)
        return json_span_of(node);
    Buffer text = {0};
    restyle_value(site->shape, node, &merger->style, site->indent, &text);
    return json_span_of_text(buffer_move_to_arena(&text, merger->arena));
}

static Merged merge_whole(Merger *merger, const Site *site,
                          const JsonNode *const nodes[VERSION_COUNT])
{
    const JsonNode *base = nodes[VERSION_BASE];
    const JsonNode *ours = nodes[VERSION_OURS];
    const JsonNode *theirs = nodes[VERSION_THEIRS];
    if (say_the_same(site->shape, theirs, base) || say_the_same(site->shape, theirs, ours))
        return merged_text(json_span_of(ours));
    JsonSpan texts[SIDE_COUNT] = {json_span_of(ours)};
    if (theirs)
        texts[VERSION_THEIRS] = merge_adopt(merger, site, theirs);
    if (say_the_same(site->shape, ours, base))
        return merged_text(texts[VERSION_THEIRS]);
    if (site->shape->is_incidental)
        return merged_text(texts[VERSION_OURS]);
    merger->has_list_conflict |= json_is(ours, JSON_ARRAY) && json_is(theirs, JSON_ARRAY);
    const char *reason = base ? "both sides changed it" : "both sides added it";
    return merged_conflict(merger, texts, conflict_at(merger, site, reason));
}

static const JsonNode *parse_span(Merger *merger, JsonSpan span)
{
    Error unused;
    const size_t length = json_span_length(span);
    return json_parse(merger->arena, "", arena_strndup(merger->arena, span.start, length), length,
                      JSON_DEPTH_LIMIT, &unused);
}

/* Whether the versions are containers of one kind, and mixing their items can make sense. Two keys
 * or clips that were made apart have nothing in common but their name. */
static bool can_be_opened(const Shape *shape, const JsonNode *const nodes[VERSION_COUNT])
{
    const JsonNode *first = nodes[VERSION_OURS] ? nodes[VERSION_OURS] : nodes[VERSION_THEIRS];
    if (!first || (first->kind != JSON_OBJECT && first->kind != JSON_ARRAY))
        return false;
    const bool by_place = shape->is_tuple && first->kind == JSON_ARRAY;
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        const JsonNode *node = nodes[version];
        if (node && (node->kind != first->kind || (by_place && node->count != first->count)))
            return false;
    }
    const bool is_one_thing = shape->role == SHAPE_KEY || shape->role == SHAPE_CLIP;
    if (nodes[VERSION_BASE] || !(is_one_thing || by_place))
        return true;
    return meaning_of(shape, nodes[VERSION_OURS]) == meaning_of(shape, nodes[VERSION_THEIRS]);
}

/* Undoes what the merge had to do to its text: a longer form, or their layout. */
static Merged tidy(Merger *merger, const Site *site, Merged merged, bool respelled,
                   MergeVersion host)
{
    const bool has_their_layout = host == VERSION_THEIRS && !merger->same_layout;
    if (merged.hunk_count > 0 || merged.is_empty || !(respelled || has_their_layout))
        return merged;
    const JsonNode *node = parse_span(merger, merged.text[0]);
    const JsonNode *simplest = NULL;
    if (node && respelled && site->shape->simplest && !json_has_comment(merged.text[0]))
        simplest = site->shape->simplest(node);
    if (simplest)
        return merged_text(merge_adopt(merger, site, simplest));
    return node && has_their_layout ? merged_text(merge_adopt(merger, site, node)) : merged;
}

static bool changed_by_both(const Shape *shape, const JsonNode *const nodes[VERSION_COUNT])
{
    return !say_the_same(shape, nodes[VERSION_OURS], nodes[VERSION_BASE]) &&
           !say_the_same(shape, nodes[VERSION_THEIRS], nodes[VERSION_BASE]) &&
           !say_the_same(shape, nodes[VERSION_OURS], nodes[VERSION_THEIRS]);
}

static Merged merge_inside(Merger *merger, const Site *site,
                           const JsonNode *const nodes[VERSION_COUNT])
{
    const char *texts[VERSION_COUNT] = {0};
    Site aligned = *site;
    if (site->shape->align)
        aligned.shape = site->shape->align(merger->arena, nodes, texts);
    const bool respelled = texts[VERSION_OURS] || texts[VERSION_THEIRS];
    if (!aligned.shape || (respelled && !changed_by_both(site->shape, nodes)))
        return merge_whole(merger, site, nodes);

    const JsonNode *forms[VERSION_COUNT];
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        forms[version] = nodes[version];
        if (texts[version])
            forms[version] = parse_span(merger, json_span_of_text(texts[version]));
        if (nodes[version] && !forms[version])
            return merge_whole(merger, site, nodes); /* the longer form is nested too deeply */
    }
    /* Text that was made up, or that has no items, shows nothing of a layout. */
    const bool ours_has_layout = json_first(nodes[VERSION_OURS]) && !texts[VERSION_OURS];
    const bool theirs_has_layout = json_first(nodes[VERSION_THEIRS]) && !texts[VERSION_THEIRS];
    const bool theirs_hosts = !nodes[VERSION_OURS] || (theirs_has_layout && !ours_has_layout);
    const MergeVersion host = theirs_hosts ? VERSION_THEIRS : VERSION_OURS;
    const bool is_deleted = !nodes[VERSION_OURS] || !nodes[VERSION_THEIRS];
    Merged merged;
    if ((is_deleted && aligned.shape->role != SHAPE_COLLECTION) ||
        !can_be_opened(aligned.shape, forms) ||
        !merge_container(merger, &aligned, forms, host, &merged))
        return merge_whole(merger, site, nodes);
    /* Each side's own spelling is easier to choose between than a made-up one. */
    if (respelled && merged.hunk_count > 0 && aligned.shape->role != SHAPE_COLLECTION)
        return merge_whole(merger, site, nodes);
    return tidy(merger, &aligned, merged, respelled, host);
}

/* `mended` is NULL, or gets texts to merge in place of the nodes. Those stay empty if none are
 * needed. */
static Merged merge_as_played(Merger *merger, const Site *site,
                              const JsonNode *const nodes[VERSION_COUNT], JsonSpan *mended)
{
    Clip *clips[VERSION_COUNT];
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        clips[version] =
            clip_table_read(&merger->clips[version], "", nodes[version]->start,
                            json_span_length(json_span_of(nodes[version])), merger->runtime);
    const TiedValues of_file = merger->tied;
    merger->tied = (TiedValues){0};
    clip_add_ties(merger, site->shape, nodes, clips);
    const Merged merged = merge_inside(merger, site, nodes);
    ARRAY_FREE(merger->tied);
    merger->tied = of_file;
    if (mended)
        clip_mend_arrivals(merger, site, clips, merged.text[VERSION_OURS], mended);
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        clip_free(clips[version]);
    return merged;
}

static Merged merge_clip(Merger *merger, const Site *site,
                         const JsonNode *const nodes[VERSION_COUNT])
{
    if (!nodes[VERSION_BASE] || !merger->clips[VERSION_BASE].format ||
        !changed_by_both(site->shape, nodes))
        return merge_inside(merger, site, nodes);
    JsonSpan mended[VERSION_COUNT] = {0};
    const Merged merged = merge_as_played(merger, site, nodes, mended);
    if (!mended[VERSION_OURS].start)
        return merged;
    const JsonNode *mended_nodes[VERSION_COUNT];
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        mended_nodes[version] = parse_span(merger, mended[version]);
    return merge_as_played(merger, site, mended_nodes, NULL);
}

Merged merge_value(Merger *merger, const Site *site, const JsonNode *const nodes[VERSION_COUNT])
{
    const JsonSpan base = json_span_of(nodes[VERSION_BASE]);
    const JsonSpan ours = json_span_of(nodes[VERSION_OURS]);
    const JsonSpan theirs = json_span_of(nodes[VERSION_THEIRS]);
    if (!nodes[VERSION_OURS] || !nodes[VERSION_THEIRS])
        return merge_inside(merger, site, nodes);
    if (json_spans_equal(theirs, base) || json_spans_equal(theirs, ours))
        return merged_text(ours);
    if (json_spans_equal(ours, base) && merger->same_layout)
        return merged_text(theirs);
    if (site->shape->is_incidental)
        return merge_whole(merger, site, nodes);
    if (site->shape->role == SHAPE_CLIP)
        return merge_clip(merger, site, nodes);
    return merge_inside(merger, site, nodes);
}
