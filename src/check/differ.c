/* Records the differences that a comparison finds, and puts their two sides into words. */
#include "differ.h"

#include "keybone/base/text.h"

#include <math.h>

/* In bytes. */
enum { LONGEST_SHOWN = 70 };

static DiffKind kind_of_change(const char *before, const char *after)
{
    if (!before)
        return DIFF_ADDED;
    if (!after)
        return DIFF_REMOVED;
    return DIFF_CHANGED;
}

void differ_add(Differ *differ, DiffSubject subject, const char *member, const char *before,
                const char *after)
{
    const DiffEntry entry = {.kind = kind_of_change(before, after),
                             .subject = subject,
                             .bone = differ->bone,
                             .member = member ? arena_strdup(differ->arena, member) : NULL,
                             .channel = differ->channel,
                             .time = differ->time,
                             .before = before,
                             .after = after};
    ARRAY_PUSH(differ->entries, entry);
}

Differ differ_begin(Diff *diff)
{
    return (Differ){.arena = &diff->arena, .channel = CHANNEL_COUNT, .time = (double)NAN};
}

void differ_add_clip(Differ *differ, Diff *diff, ClipDiff clip)
{
    clip.entries =
        arena_copy(differ->arena, differ->entries.items, differ->entries.count, sizeof(DiffEntry));
    clip.entry_count = differ->entries.count;
    differ->entries.count = 0;
    ARRAY_PUSH(diff->clips, clip);
}

void differ_add_whole_clip(Differ *differ, Diff *diff, const Clip *clip, DiffKind kind)
{
    const char *size = describe_key_count(differ, clip_key_count(clip));
    if (kind == DIFF_ADDED)
        differ_add(differ, DIFF_OF_CLIP, NULL, NULL, size);
    else
        differ_add(differ, DIFF_OF_CLIP, NULL, size, NULL);
    differ_add_clip(differ, diff, (ClipDiff){.name = clip->name, .kind = kind});
}

/* A run of white space becomes one space, and the cut never falls inside a character. */
const char *describe_node(Differ *differ, const JsonNode *node)
{
    if (!node)
        return NULL;
    Buffer text = {0};
    for (const char *at = node->start; at < node->end; at++) {
        if (text.length >= LONGEST_SHOWN && !utf8_continues(*at)) {
            buffer_add(&text, "...");
            break;
        }
        if (!is_space(*at))
            buffer_add_char(&text, *at);
        else if (!is_space(at[1]))
            buffer_add_char(&text, ' ');
    }
    return buffer_move_to_arena(&text, differ->arena);
}

const char *describe_key_count(Differ *differ, size_t count)
{
    return arena_printf(differ->arena, "%zu key%s", count, text_plural(count));
}
