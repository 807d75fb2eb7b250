/* Chooses how three texts are merged, and merges what stands round their root. */
#include "merger.h"

#include "keybone/base/text.h"
#include "keybone/format/format.h"
#include "keybone/format/project.h"
#include "keybone/pack/pack.h"

#include <string.h>

typedef struct {
    Buffer texts[VERSION_COUNT]; /* copies, with our line ends and no byte order mark */
    const JsonNode *roots[VERSION_COUNT];
    const Target *target; /* or NULL */
    const char *bom;      /* ours, or "" */
} Files;

static void take_one(Merge *merge, const Buffer *text)
{
    for (size_t side = 0; side < SIDE_COUNT; side++)
        buffer_append(&merge->outcomes[side], text->data, text->length);
}

static void take_each_whole(Merge *merge, const Buffer *const texts[VERSION_COUNT],
                            const char *reason)
{
    const Conflict conflict = {.place = "", .reason = reason};
    Hunk hunk = {.conflict = arena_copy(&merge->arena, &conflict, 1, sizeof conflict)};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        buffer_append(&merge->outcomes[side], texts[side]->data, texts[side]->length);
        hunk.end[side] = texts[side]->length;
    }
    ARRAY_PUSH(merge->hunks, hunk);
}

static bool is_text(const Buffer *text)
{
    return strlen(buffer_text(text)) == text->length && !project_is_compressed(buffer_text(text));
}

static bool uses_crlf(const char *text)
{
    const char *line_end = strchr(text, '\n');
    return line_end && line_end > text && line_end[-1] == '\r';
}

static void copy_with_line_ends(const char *text, bool crlf, Buffer *out)
{
    text += text_bom_length(text);
    while (uses_crlf(text) != crlf && strchr(text, '\n')) {
        const size_t length = strcspn(text, "\n");
        buffer_append(out, text, crlf ? length : length - 1);
        buffer_add(out, crlf ? "\r\n" : "\n");
        text += length + 1;
    }
    buffer_add(out, text);
}

/* Returns false if a version is not JSON. A base with no text has no root. */
static bool parse_files(Arena *arena, const Buffer *const texts[VERSION_COUNT], Files *files)
{
    const char *ours = buffer_text(texts[VERSION_OURS]);
    files->bom = arena_strndup(arena, ours, text_bom_length(ours));
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        Buffer *text = &files->texts[version];
        Error unused;
        copy_with_line_ends(buffer_text(texts[version]), uses_crlf(ours), text);
        if (version == VERSION_BASE && text->length == strspn(buffer_text(text), " \t\r\n"))
            continue;
        files->roots[version] =
            json_parse(arena, "", buffer_text(text), text->length, JSON_DEPTH_LIMIT, &unused);
        if (!files->roots[version])
            return false;
    }
    return true;
}

static JsonStyle style_of(const Format *format, const Buffer *text)
{
    if (format)
        return format->learn_style(text->data, text->length);
    return json_style_of(text->data, text->length);
}

/* A guess takes the first version that shows a sign of any target. */
static void prepare_clips(Merger *merger, const Format *format, const Files *files)
{
    const bool guesses = !files->target || format->own_target;
    merger->runtime.target = guesses ? target_reference() : files->target;
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        const Buffer *text = &files->texts[version];
        if (format_of(files->roots[version]) != format)
            continue;
        clip_table_fill(&merger->clips[version], format, text->data, files->roots[version]);
        if (guesses && merger->runtime.target == target_reference())
            merger->runtime.target =
                pack_guess_target(text->data, text->length, files->roots[version]);
    }
}

static void tie_members(Merger *merger, const Files *files, FileClash clash)
{
    Tie *tie = tie_create(merger, clash.reason);
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        JSON_EACH (member, files->roots[version])
            if (member->name && text_is_one_of(member->name, clash.members))
                tie_add(merger, tie, member->start);
    ties_sort(merger);
}

static void add_merged(Merge *merge, Merged merged)
{
    for (size_t i = 0; i < merged.hunk_count; i++) {
        Hunk hunk = merged.hunks[i];
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            hunk.start[side] += merge->outcomes[side].length;
            hunk.end[side] += merge->outcomes[side].length;
        }
        ARRAY_PUSH(merge->hunks, hunk);
    }
    for (size_t side = 0; side < SIDE_COUNT; side++)
        buffer_append(&merge->outcomes[side], merged.text[side].start,
                      json_span_length(merged.text[side]));
}

/* The comments above or below the root. */
static Merged merge_margin(Merger *merger, const JsonSpan spans[VERSION_COUNT])
{
    const uint64_t base = comments_of(spans[VERSION_BASE]);
    const uint64_t ours = comments_of(spans[VERSION_OURS]);
    const uint64_t theirs = comments_of(spans[VERSION_THEIRS]);
    if (theirs == base || theirs == ours)
        return merged_text(spans[VERSION_OURS]);
    if (ours == base)
        return merged_text(spans[VERSION_THEIRS]);
    return merged_conflict(merger, spans,
                           conflict_at(merger, NULL, "both sides changed the comment"));
}

static void merge_roots(Merge *merge, Merger *merger, const Shape *shape, const Files *files)
{
    JsonSpan above[VERSION_COUNT] = {0};
    JsonSpan below[VERSION_COUNT] = {0};
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        const JsonNode *root = files->roots[version];
        if (!root)
            continue;
        above[version] = (JsonSpan){files->texts[version].data, root->start};
        below[version] = json_span_of_text(root->end);
    }
    const Site site = {.shape = shape, .node = files->roots[VERSION_OURS], .indent = ""};
    add_merged(merge, merged_text(json_span_of_text(files->bom)));
    add_merged(merge, merge_margin(merger, above));
    add_merged(merge, merge_value(merger, &site, files->roots));
    add_merged(merge, merge_margin(merger, below));
}

static void drop_outcomes(Merge *merge)
{
    for (size_t side = 0; side < SIDE_COUNT; side++)
        buffer_free(&merge->outcomes[side]);
    ARRAY_FREE(merge->hunks);
}

static void merge_json(Merge *merge, const Buffer *const texts[VERSION_COUNT], const Files *files)
{
    const Format *format = format_of(files->roots[VERSION_OURS]);
    if (format != format_of(files->roots[VERSION_THEIRS])) {
        take_each_whole(merge, texts, "the sides are different kinds of file");
        return;
    }
    const FileClash clash =
        format && format->find_clash ? format->find_clash(files->roots) : (FileClash){0};
    if (clash.reason && !clash.members) {
        take_each_whole(merge, texts, clash.reason);
        return;
    }
    Merger merger = {.arena = &merge->arena,
                     .style = style_of(format, &files->texts[VERSION_OURS])};
    const JsonStyle their_style = style_of(format, &files->texts[VERSION_THEIRS]);
    merger.same_layout = json_styles_agree(&merger.style, &their_style);
    if (format)
        prepare_clips(&merger, format, files);
    if (clash.reason)
        tie_members(&merger, files, clash);
    merge_roots(merge, &merger, format ? format->shape : &PLAIN_SHAPE, files);
    /* A model is one long list, which git merges well by lines. A driver must do no worse. */
    if (!format && merger.has_list_conflict) {
        drop_outcomes(merge);
        merge_lines(merge, texts);
    }
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        clip_table_free(&merger.clips[version]);
    ARRAY_FREE(merger.tied);
}

Merge merge_texts(const Buffer *base, const Buffer *ours, const Buffer *theirs,
                  const Target *target)
{
    const Buffer *const texts[VERSION_COUNT] = {ours, theirs, base};
    Merge merge = {0};
    Files files = {.target = target};
    if (buffer_equal(theirs, base) || buffer_equal(theirs, ours)) {
        take_one(&merge, ours);
    } else if (buffer_equal(ours, base)) {
        take_one(&merge, theirs);
    } else if (!is_text(ours) || !is_text(theirs) || !is_text(base)) {
        merge.method = MERGED_WHOLE;
        take_each_whole(&merge, texts,
                        "both sides changed a file that is compressed, or is not UTF-8 text");
    } else if (parse_files(&merge.arena, texts, &files)) {
        merge_json(&merge, texts, &files);
    } else {
        merge_lines(&merge, texts);
    }
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        buffer_free(&files.texts[version]);
    return merge;
}

void merge_free(Merge *merge)
{
    drop_outcomes(merge);
    arena_free(&merge->arena);
}
