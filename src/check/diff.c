/* Compares two documents. Clips are paired by name. One that has lost its name is paired with a new
 * clip that says exactly the same, if there is one, and counts as renamed. */
#include "differ.h"

#include "keybone/format/animation_members.h"
#include "keybone/format/format.h"

typedef struct {
    Diff *diff;
    Differ differ;
    Document *before, *after;
    bool *paired; /* for each clip of `after`, whether one of `before` has been paired with it */
} Comparison;

static bool same_clip(Differ *differ, const Clip *a, const Clip *b)
{
    if (clip_key_count(a) != clip_key_count(b))
        return false;
    diff_clips(differ, a, b);
    const bool same = differ->entries.count == 0;
    differ->entries.count = 0;
    return same;
}

/* Returns the index in `after` of the clip's new name, or NOT_FOUND. Clips without keys are too
 * much alike to tell. */
static size_t find_renamed(Comparison *comparison, const Clip *clip)
{
    Document *after = comparison->after;
    if (clip_key_count(clip) == 0)
        return NOT_FOUND;
    for (size_t i = 0; i < after->clips.count; i++) {
        const bool is_new_name =
            document_find_clip(comparison->before, after->clips.items[i].name) == NOT_FOUND;
        if (comparison->paired[i] || !is_new_name)
            continue;
        if (same_clip(&comparison->differ, clip, document_clip(after, i)))
            return i;
    }
    return NOT_FOUND;
}

/* Adds the pair unless nothing has changed. `kind` is DIFF_CHANGED or DIFF_RENAMED. */
static void compare_pair(Comparison *comparison, const Clip *before, const Clip *after,
                         DiffKind kind)
{
    diff_clips(&comparison->differ, before, after);
    const bool has_entries = comparison->differ.entries.count > 0;
    /* Sampling is slow, and the same keys can only move differently in different targets. */
    Difference motion = {0};
    if (has_entries || !target_plays_like(before->runtime.target, after->runtime.target))
        motion = clip_compare(before, after);
    if (kind == DIFF_RENAMED || has_entries || motion.degrees > DIFF_ROUNDING_ERROR)
        differ_add_clip(
            &comparison->differ, comparison->diff,
            (ClipDiff){
                .name = after->name, .old_name = before->name, .kind = kind, .motion = motion});
}

static void compare_old_clip(Comparison *comparison, const Clip *clip)
{
    DiffKind kind = DIFF_CHANGED;
    size_t index = document_find_clip(comparison->after, clip->name);
    if (index == NOT_FOUND) {
        kind = DIFF_RENAMED;
        index = find_renamed(comparison, clip);
    }
    if (index == NOT_FOUND) {
        differ_add_whole_clip(&comparison->differ, comparison->diff, clip, DIFF_REMOVED);
        return;
    }
    comparison->paired[index] = true;
    compare_pair(comparison, clip, document_clip(comparison->after, index), kind);
}

/* The usual file has two members, its version and its clips. The clips are compared elsewhere, so
 * one level of nodes is enough there. A file with more members is parsed in full. */
static const JsonNode *parse_file_members(const Document *document, Arena *arena)
{
    const Buffer *text = &document->file.text;
    const bool is_usual =
        !document_is_project(document) && document_outline(document, arena)->count <= 2;
    Error unused;
    return json_parse(arena, "", text->data, text->length, is_usual ? 1 : JSON_DEPTH_LIMIT,
                      &unused);
}

static void compare_file_members(Comparison *comparison)
{
    const bool are_projects =
        document_is_project(comparison->before) && document_is_project(comparison->after);
    /* A side without clips stands for a file that does not exist, and its version is no news. */
    if (!are_projects &&
        (comparison->before->clips.count == 0 || comparison->after->clips.count == 0))
        return;
    Arena arena = {0};
    const JsonNode *before = parse_file_members(comparison->before, &arena);
    const JsonNode *after = parse_file_members(comparison->after, &arena);
    if (are_projects)
        diff_models(&comparison->differ, comparison->after->clips.format->shape, before, after);
    else
        diff_members(&comparison->differ, before, after, FILE_MEMBERS_READ);
    if (comparison->differ.entries.count > 0)
        differ_add_clip(&comparison->differ, comparison->diff, (ClipDiff){.kind = DIFF_CHANGED});
    arena_free(&arena);
}

Diff diff_documents(Document *before, Document *after)
{
    Diff diff = {0};
    Comparison comparison = {
        .diff = &diff,
        .differ = differ_begin(&diff),
        .before = before,
        .after = after,
        .paired = arena_alloc(&diff.arena, after->clips.count, sizeof(bool)),
    };
    compare_file_members(&comparison);
    for (size_t i = 0; i < before->clips.count; i++)
        compare_old_clip(&comparison, document_clip(before, i));
    for (size_t i = 0; i < after->clips.count; i++)
        if (!comparison.paired[i])
            differ_add_whole_clip(&comparison.differ, &diff, document_clip(after, i), DIFF_ADDED);
    ARRAY_FREE(comparison.differ.entries);
    diff_summarise(&diff, before, after);
    return diff;
}

void diff_free(Diff *diff)
{
    ARRAY_FREE(diff->clips);
    arena_free(&diff->arena);
}

bool diff_changes_playback(const ClipDiff *clip)
{
    for (size_t i = 0; i < clip->entry_count; i++) {
        const char *member = clip->entries[i].member;
        if (member && member_affects_playback(member))
            return true;
    }
    return false;
}
