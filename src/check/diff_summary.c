/* Says in a few words what has happened to a clip, where one command would do all of it. The
 * command is guessed from the keys, and then run on a copy of the old clip. Only if that gives the
 * new clip, but for the rounding of times, is the guess told. */
#include "differ.h"

#include "keybone/base/number.h"
#include "keybone/edit/operations.h"

#include <math.h>

typedef struct {
    const Document *before;
    Session session; /* on a copy of `before`, from when it is first needed */
    bool has_session;
} Replayer;

static bool start_session(Replayer *replayer)
{
    if (replayer->has_session)
        return true;
    const Document *before = replayer->before;
    Buffer text = {0};
    Error unused;
    buffer_append(&text, before->file.text.data, before->file.text.length);
    Document *copy = document_from_text(before->file.path, &text, before->runtime.target, &unused);
    if (!copy)
        return false;
    document_borrow_resolver(copy, before);
    session_start(&replayer->session, copy);
    replayer->has_session = true;
    return true;
}

static bool apply(Session *session, Transform transform)
{
    Error unused;
    switch (transform.kind) {
    case TRANSFORM_STRETCH:
        return key_op_stretch(session, transform.amount, 0, &unused);
    case TRANSFORM_MOVE:
        return key_op_move(session, transform.amount, &unused);
    case TRANSFORM_SHIFT:
        return key_op_shift(session, transform.amount, &unused);
    case TRANSFORM_REVERSE:
        return key_op_reverse(session, &unused);
    case TRANSFORM_SNAP:
        return key_op_snap(session, transform.amount, true, &unused);
    case TRANSFORM_MIRROR:
        return mirror_op_flip(session, &unused);
    default:
        return false;
    }
}

static bool replay_gives(Replayer *replayer, const Clip *before, Transform transform,
                         const Clip *after)
{
    if (!start_session(replayer))
        return false;
    Session *session = &replayer->session;
    Diff scratch = {0};
    Differ differ = differ_begin(&scratch);
    differ.time_slack = TRANSFORM_SLACK;
    selection_set_clip(&session->selection, before->name);
    const bool applied = apply(session, transform);
    if (applied)
        diff_clips(&differ, session_clip(session), after);
    const bool same = applied && differ.entries.count == 0;
    workspace_roll_back(&session->workspace, 0);
    workspace_release_retired(&session->workspace);
    strings_free(&session->notes);
    ARRAY_FREE(differ.entries);
    diff_free(&scratch);
    return same;
}

/* The factor comes from rounded times, so the round numbers near it are tried first, both as a
 * speed and as a length. */
static bool find_factor(Replayer *replayer, const Clip *before, Transform *stretch,
                        const Clip *after)
{
    const double measured = stretch->amount;
    const double factors[] = {1 / number_round(1 / measured, 2), number_round(measured, 2),
                              1 / number_round(1 / measured, 4), number_round(measured, 4),
                              measured};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        stretch->amount = factors[i];
        const bool is_near = fabs(factors[i] - measured) * before->length <= TRANSFORM_SLACK / 2;
        const bool is_new = i == 0 || factors[i] != factors[i - 1];
        if (is_near && is_new && isfinite(factors[i]) &&
            replay_gives(replayer, before, *stretch, after))
            return true;
    }
    return false;
}

/* It may put a rounder factor into a stretch. */
static bool confirm_guess(Replayer *replayer, const Clip *before, Transform *guess,
                          const Clip *after)
{
    if (guess->kind == TRANSFORM_STRETCH)
        return find_factor(replayer, before, guess, after);
    return replay_gives(replayer, before, *guess, after);
}

static Transform find_transform(Replayer *replayer, const Clip *before, const Clip *after)
{
    Transform transform = transform_between(before, after);
    if (transform.kind == TRANSFORM_NONE)
        return transform;
    if (confirm_guess(replayer, before, &transform, after))
        return transform;
    /* In a symmetric cycle a mirror moves the keys as a shift or a reversal does. */
    const Transform mirror = {.kind = TRANSFORM_MIRROR};
    if (transform.kind != TRANSFORM_MIRROR && before->length == after->length &&
        replay_gives(replayer, before, mirror, after))
        return mirror;
    return (Transform){0};
}

static const char *describe_stretch(Arena *arena, double factor)
{
    /* Of "2 times as long" and "0.8 times as fast", the rounder number is the one that was meant.
     */
    const bool speed_is_rounder = fabs(factor - number_round(factor, 1)) > 1e-9 &&
                                  fabs(1 / factor - number_round(1 / factor, 2)) < 1e-9;
    if (factor < 1 || speed_is_rounder)
        return arena_printf(arena, "%s times as fast", number_fixed(1 / factor, 4).text);
    return arena_printf(arena, "%s times as long", number_fixed(factor, 4).text);
}

static const char *describe_transform(Arena *arena, Transform transform)
{
    const NumberText amount = number_fixed(fabs(transform.amount), 4);
    switch (transform.kind) {
    case TRANSFORM_STRETCH:
        return describe_stretch(arena, transform.amount);
    case TRANSFORM_MOVE:
        return arena_printf(arena, "moved %s s %s", amount.text,
                            transform.amount > 0 ? "later" : "earlier");
    case TRANSFORM_SHIFT:
        return arena_printf(arena, "shifted by %s s", amount.text);
    case TRANSFORM_REVERSE:
        return "reversed";
    case TRANSFORM_SNAP:
        return arena_printf(arena, "snapped to %s frames a second", amount.text);
    case TRANSFORM_MIRROR:
        return "mirrored";
    default:
        return NULL;
    }
}

void diff_summarise(Diff *diff, Document *before, Document *after)
{
    Replayer replayer = {.before = before};
    ARRAY_EACH (ClipDiff, clip, diff->clips) {
        /* A single difference is shown best by its own line. */
        if (clip->kind != DIFF_CHANGED || !clip->name || clip->entry_count < 2)
            continue;
        const Clip *old = document_clip(before, document_find_clip(before, clip->old_name));
        const Clip *new = document_clip(after, document_find_clip(after, clip->name));
        clip->transform = find_transform(&replayer, old, new);
        clip->summary = describe_transform(&diff->arena, clip->transform);
    }
    if (replayer.has_session)
        session_free(&replayer.session);
}
