/* Measures what a fix does. The clip's text is read twice, with and without the fix, as one target
 * would read it, and the two readings are compared at every millisecond. */
#include "fix_trial.h"

#include "keybone/anim/compare.h"
#include "keybone/base/number.h"

#include <string.h>

/* A smaller difference, in degrees, is only rounding. */
static const double NOTICEABLE = 0.001;

static Clip *read_as(const Document *document, const Clip *clip, const char *text,
                     const Target *target)
{
    const Runtime runtime = {.target = target, .engine = clip->runtime.engine};
    return clip_table_read(&document->clips, clip->name, text, strlen(text), runtime);
}

/* The caller frees the text. */
static Buffer fixed_text(const Clip *clip, JsonEdit *edit)
{
    Buffer text = {0};
    Splices splices = splices_copy(json_edit_splices(edit));
    buffer_add(&text, clip->text);
    splices_apply(&splices, &text, NULL);
    splices_free(&splices);
    return text;
}

/* Returns NULL if the two play alike. */
static const char *describe_change(Arena *arena, const Clip *before, const Clip *after)
{
    if (before->dropped && after->dropped)
        return NULL;
    if (before->dropped)
        return "the clip starts to play";
    if (after->dropped)
        return "the clip stops loading";
    if (before->loop != after->loop)
        return arena_printf(arena, "its loop goes from %s to %s", loop_name(before->loop),
                            loop_name(after->loop));

    /* With `after` first, a bone that was renamed is called by its new name. */
    const Difference worst = clip_compare(after, before);
    if (worst.degrees > NOTICEABLE)
        return arena_printf(arena, "%s %s changes by up to %s, at %s s", worst.bone,
                            channel_name(worst.channel), difference_text(&worst).text,
                            number_text(worst.time).text);
    if (before->length != after->length)
        return arena_printf(arena, "the clip lasts %s s", number_text(after->length).text);
    return NULL;
}

const char *trial_motion(Arena *arena, const Document *document, const Clip *clip, JsonEdit *edit)
{
    Buffer text = fixed_text(clip, edit);
    Clip *after = read_as(document, clip, text.data, clip->runtime.target);
    const char *change = describe_change(arena, clip, after);
    clip_free(after);
    buffer_free(&text);
    return change;
}

/* A runtime that cannot load the clip as it is has no motion to keep. */
static bool plays_otherwise(const Document *document, const Clip *clip, const char *fixed,
                            const Target *target)
{
    Clip *before = read_as(document, clip, clip->text, target);
    bool differs = false;
    if (!before->dropped) {
        Arena arena = {0};
        Clip *after = read_as(document, clip, fixed, target);
        differs = describe_change(&arena, before, after) != NULL;
        clip_free(after);
        arena_free(&arena);
    }
    clip_free(before);
    return differs;
}

const Target *fix_objector(const Document *document, const Clip *clip, const Rule *rule,
                           JsonEdit *edit)
{
    if (document->target_source != TARGET_GUESSED || (rule->traits & FIX_IS_A_GUESS))
        return NULL;
    Buffer text = fixed_text(clip, edit);
    const Target *found = NULL;
    for (size_t i = 0; i < target_count() && !found; i++) {
        const Target *other = target_at(i);
        /* A runtime that drops or rejects the very thing being mended does not play it either. */
        if (other == clip->runtime.target || cost_is_loss(target_cost(other, rule->fault)))
            continue;
        if (plays_otherwise(document, clip, text.data, other))
            found = other;
    }
    buffer_free(&text);
    return found;
}
