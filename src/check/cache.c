/* A file is its clips' texts and the "frame" around them: the clips' names, the root's other
 * members and the white space. The cache holds a copy of each with its findings. An edit within a
 * clip shows in that clip's edition. Any other edit renews all the editions, and then the copies
 * tell which clips have really changed. */
#include "keybone/check/cache.h"

#include "checker.h"
#include "keybone/base/text.h"

#include <string.h>

typedef struct {
    char *name;
    Buffer text;
    size_t edition;    /* see ClipSlot */
    size_t start;      /* where the text stood in the file when it was last seen */
    Findings findings; /* with their repeats, and offsets as they were then */
} CachedClip;

typedef ARRAY(CachedClip) CachedClips;

struct CheckCache {
    CachedClips clips;
    Buffer frame;           /* empty before the first update */
    Findings file_findings; /* of the rules about the whole file */
};

CheckCache *check_cache_create(void)
{
    return mem_alloc(1, sizeof(CheckCache));
}

static void free_clips(CachedClips *clips)
{
    ARRAY_EACH (CachedClip, clip, *clips) {
        mem_free(clip->name);
        buffer_free(&clip->text);
        findings_free(&clip->findings);
    }
    ARRAY_FREE(*clips);
}

void check_cache_free(CheckCache *cache)
{
    if (!cache)
        return;
    free_clips(&cache->clips);
    buffer_free(&cache->frame);
    findings_free(&cache->file_findings);
    mem_free(cache);
}

/* The caller frees it. */
static Buffer frame_of(const Document *document)
{
    const Buffer *text = &document->file.text;
    Buffer frame = {0};
    size_t from = 0;
    ARRAY_EACH (const ClipSlot, slot, document->clips) {
        buffer_append(&frame, text->data + from, slot->start - from);
        from = slot->end;
    }
    buffer_append(&frame, text->data + from, text->length - from);
    return frame;
}

static bool has_same_text(const CachedClip *clip, const Document *document, const ClipSlot *slot)
{
    if (clip->edition == slot->edition)
        return true;
    const size_t length = slot->end - slot->start;
    return clip->text.length == length &&
           memcmp(clip->text.data, document->file.text.data + slot->start, length) == 0;
}

/* Whether a clip's text may hold something that is not strict JSON, such as a comment. */
static bool may_be_loose(const Buffer *text)
{
    Arena arena = {0};
    Error ignored;
    bool loose = false;
    json_survey(&arena, "", text->data, text->length, 0, &loose, &ignored);
    arena_free(&arena);
    return loose;
}

static void check_afresh(CachedClip *clip, Document *document, size_t index, CheckOptions options)
{
    const ClipSlot *slot = &document->clips.items[index];
    buffer_truncate(&clip->text, 0);
    buffer_append(&clip->text, document->file.text.data + slot->start, slot->end - slot->start);
    clip->start = slot->start;
    clip->edition = slot->edition;
    findings_free(&clip->findings);
    check_clip_at(document, index, options, &clip->findings);
}

/* Unsigned arithmetic wraps, so this also moves findings toward the start. */
static void move_clip(CachedClip *clip, const ClipSlot *slot)
{
    ARRAY_EACH (Finding, finding, clip->findings.list)
        finding->offset += slot->start - clip->start;
    clip->start = slot->start;
    clip->edition = slot->edition;
}

/* The rules about the file look into a clip for two things only: for loose JSON, and to compare it
 * with an earlier clip of the same name. */
static bool file_rules_compare_clips(const CheckCache *cache)
{
    ARRAY_EACH (const Finding, finding, cache->file_findings.list)
        if (text_equal(finding->rule->name, "duplicate-member"))
            return true;
    return false;
}

static void move_file_findings(CheckCache *cache, size_t from, size_t growth)
{
    ARRAY_EACH (Finding, finding, cache->file_findings.list)
        if (finding->offset >= from)
            finding->offset += growth;
}

static void check_file_afresh(CheckCache *cache, Document *document, CheckOptions options)
{
    findings_free(&cache->file_findings);
    check_part(document, NULL, options, &cache->file_findings);
}

/* With the frame unchanged, the file has the same clips in the same order. */
static size_t update_within_frame(CheckCache *cache, Document *document, CheckOptions options)
{
    size_t checked = 0;
    bool file_is_stale = false;
    for (size_t i = 0; i < cache->clips.count; i++) {
        CachedClip *clip = &cache->clips.items[i];
        const ClipSlot *slot = &document->clips.items[i];
        if (has_same_text(clip, document, slot)) {
            move_clip(clip, slot);
            continue;
        }
        const size_t old_length = clip->text.length;
        const bool was_loose = may_be_loose(&clip->text);
        check_afresh(clip, document, i, options);
        checked++;
        move_file_findings(cache, slot->start + old_length, clip->text.length - old_length);
        if (was_loose || may_be_loose(&clip->text) || file_rules_compare_clips(cache))
            file_is_stale = true;
    }
    if (file_is_stale)
        check_file_afresh(cache, document, options);
    return checked;
}

/* A clip's findings may point at its name or count the clips after it, and a header may change how
 * it is read. So after a change to the frame, a clip is spared only if none of that can matter. */
static bool outlasts_frame(const CachedClip *clip, const Document *document, const ClipSlot *slot)
{
    if (document->clips.header || !has_same_text(clip, document, slot))
        return false;
    ARRAY_EACH (const Finding, finding, clip->findings.list)
        if (finding->offset < clip->start || finding->rule->fault == FAULT_BONES_NOT_OBJECT)
            return false;
    return true;
}

static size_t update_with_new_frame(CheckCache *cache, Document *document, CheckOptions options)
{
    CachedClips old = cache->clips;
    NameIndex old_index = {0};
    for (size_t i = 0; i < old.count; i++)
        names_put(&old_index, old.items[i].name, i);

    size_t checked = 0;
    cache->clips = (CachedClips){0};
    for (size_t i = 0; i < document->clips.count; i++) {
        const ClipSlot *slot = &document->clips.items[i];
        const size_t found = names_get(&old_index, slot->name);
        CachedClip clip = {0};
        if (found != NOT_FOUND && outlasts_frame(&old.items[found], document, slot)) {
            clip = old.items[found];
            old.items[found] = (CachedClip){0};
            move_clip(&clip, slot);
        } else {
            clip.name = mem_strdup(slot->name);
            check_afresh(&clip, document, i, options);
            checked++;
        }
        ARRAY_PUSH(cache->clips, clip);
    }
    names_free(&old_index);
    free_clips(&old);
    check_file_afresh(cache, document, options);
    return checked;
}

static void add_all(Findings *to, const Findings *from)
{
    ARRAY_EACH (const Finding, finding, from->list)
        ARRAY_PUSH(to->list, *finding);
}

size_t check_cache_update(CheckCache *cache, Document *document, CheckOptions options,
                          Findings *findings)
{
    /* The cache has all that it needs of a clip that was read only to be checked. */
    options.forget_clips = true;
    Buffer frame = frame_of(document);
    size_t checked = 0;
    if (buffer_equal(&frame, &cache->frame))
        checked = update_within_frame(cache, document, options);
    else
        checked = update_with_new_frame(cache, document, options);
    buffer_free(&cache->frame);
    cache->frame = frame;

    add_all(findings, &cache->file_findings);
    ARRAY_EACH (const CachedClip, clip, cache->clips)
        add_all(findings, &clip->findings);
    findings_tidy(findings, options);
    return checked;
}
