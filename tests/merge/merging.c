#include "merging.h"

#include "keybone/merge/merge.h"

static Buffer borrowed(const char *text)
{
    return (Buffer){arena_strdup(test_arena(), text), strlen(text), 0};
}

static const JsonNode *parsed(const char *text)
{
    Error unused;
    return json_parse(test_arena(), "", text, strlen(text), JSON_DEPTH_LIMIT, &unused);
}

bool same_json(const char *a, const char *b)
{
    const JsonNode *first = parsed(a);
    return first && json_same_meaning(first, parsed(b));
}

/* Deletes lines as a person would. Bit N of `choices` takes theirs in conflict N, and so on round.
 */
static const char *resolved(const char *text, unsigned choices)
{
    Buffer out = {0};
    unsigned number = 0;
    bool keeps = true;
    for (size_t length = 0; *text; text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        if (text_starts_with(text, "<<<<<<< "))
            keeps = !(choices >> number++ % 4 & 1);
        else if (text_starts_with(text, "======="))
            keeps = !keeps;
        else if (text_starts_with(text, ">>>>>>> "))
            keeps = true;
        else if (keeps)
            buffer_append(&out, text, length);
    }
    return kept(&out);
}

static void check_choices(const MergeResult *result)
{
    for (unsigned choices = 0; choices < 16; choices++)
        expect_that(parsed(resolved(result->text, choices)) != NULL, "choice %u of\n%s", choices,
                    result->text);
    expect(same_json(resolved(result->text, 0), result->ours));
    expect(same_json(resolved(result->text, 15), result->theirs));
}

MergeResult merged_for(const Target *target, const char *base, const char *ours, const char *theirs)
{
    const Buffer texts[] = {borrowed(base), borrowed(ours), borrowed(theirs)};
    Merge merge = merge_texts(&texts[0], &texts[1], &texts[2], target);
    Buffer text = {0};
    Buffer reasons = {0};
    MarkedConflicts marked = {0};
    merge_write_markers(&merge, &text, &marked);
    ARRAY_EACH (const MarkedConflict, conflict, marked) {
        conflict_describe(conflict->conflict, &reasons);
        buffer_add_char(&reasons, '\n');
    }
    const MergeResult result = {kept(&text), kept(&merge.outcomes[VERSION_OURS]),
                                kept(&merge.outcomes[VERSION_THEIRS]), marked.count,
                                kept(&reasons)};
    if (result.conflicts == 0)
        expect_text(result.theirs, result.ours);
    if (merge.method == MERGED_BY_MEANING && result.conflicts > 0)
        check_choices(&result);
    ARRAY_FREE(marked);
    merge_free(&merge);
    return result;
}

MergeResult merged(const char *base, const char *ours, const char *theirs)
{
    return merged_for(NULL, base, ours, theirs);
}
