/* Changes how the motion goes from key to key: the lerp modes. ease_ops.c has the easings. */
#include "keybone/edit/operations.h"

#include "axis_curves.h"
#include "curve_ops.h"
#include "keybone/edit/rebake.h"

typedef struct {
    size_t selected;
    size_t changed; /* leaves out a last key that was to become a step */
} LerpTally;

/* `next` is NULL after the last key. */
static void end_step(Key *key, Key *next)
{
    if (key->holds && next)
        key_set_value(next, &next->post);
    key->holds = false;
}

/* Nothing may bend a step, and in some targets the next key has a say in that. */
static void begin_step(ClipDraft *draft, const ChannelDraft *channel, Key *key, Key *next)
{
    const Target *target = draft->target;
    key->holds = true;
    if (target->smooth_leaving)
        key->curve.kind = CURVE_LINEAR;
    if (key_has_bezier(key))
        key_straighten_axes(draft, key);
    if (target_has_key_modes(target))
        return;
    const bool loses_spline = target->smooth_arriving && next->curve.kind != CURVE_LINEAR;
    const bool loses_easing =
        target_has_one_curve_a_key(target) && next->curve.easing.family != EASING_NONE;
    if ((loses_spline || loses_easing) && !next->draft.selected)
        strings_printf(draft->notes, "%s is now linear, or %s would bend the step",
                       draft_place(draft, channel, next->time), target->title);
    if (loses_spline)
        next->curve.kind = CURVE_LINEAR;
    if (loses_easing)
        next->curve.easing = (Easing){0};
}

bool can_bend_arrival(ClipDraft *draft, const ChannelDraft *channel, Key *key, Error *error)
{
    if (!target_has_one_curve_a_key(draft->target))
        return true;
    if (key_is_jump(key) && !target_straightens_jumps(draft->target))
        return true;
    if (key_is_jump(key))
        return REFUSE(error, "%s is a jump, and %s only arrives at one in a straight line",
                      draft_place(draft, channel, key->time), draft->target->title);
    key->has_pre = false;
    return true;
}

static bool make_smooth(ClipDraft *draft, const ChannelDraft *channel, size_t index, Error *error)
{
    Key *key = &channel->keys.items[index];
    const bool was_smooth = key_is_smooth(key);
    if (!can_bend_arrival(draft, channel, key, error))
        return false;
    key->curve.kind = CURVE_SPLINE;
    if (target_has_one_curve_a_key(draft->target) && key->curve.easing.family != EASING_NONE) {
        strings_add_once(draft->notes,
                         arena_printf(&draft->json.arena,
                                      "%s has one curve a key, so catmullrom replaced the easing",
                                      draft->target->title));
        key->curve.easing = (Easing){0};
    }
    if (!was_smooth && draft->target->splines_need_numbers &&
        spline_meets_molang(channel->keys.items, channel->keys.count, index))
        return REFUSE(error,
                      "%s cannot be catmullrom: %s rejects Molang in it, the key before it or "
                      "the two after",
                      draft_place(draft, channel, key->time), draft->target->title);
    return true;
}

static bool set_lerp(ClipDraft *draft, ChannelDraft *channel, size_t index, LerpMode mode,
                     Error *error)
{
    Key *key = &channel->keys.items[index];
    Key *next = index + 1 < channel->keys.count ? key + 1 : NULL;
    if (key->from_rest) {
        strings_printf(draft->notes, "%s got the 'pre' that it lacked",
                       draft_place(draft, channel, key->time));
        key->from_rest = false;
        key->has_pre = true;
    }
    if (mode == LERP_STEP) {
        if (next)
            begin_step(draft, channel, key, next);
        return true;
    }
    end_step(key, next);
    if (mode == LERP_SMOOTH)
        return make_smooth(draft, channel, index, error);
    /* The `pre` that Bedrock needed beside catmullrom has no more use. */
    if (key_is_smooth(key) && !key_is_jump(key))
        key->has_pre = false;
    key_straighten_axes(draft, key);
    return true;
}

static bool set_channel_lerp(ClipDraft *draft, ChannelDraft *channel, LerpMode mode,
                             LerpTally *tally, Error *error)
{
    if (channel->constant)
        return true;
    for (size_t i = 0; i < channel->keys.count; i++) {
        if (!channel->keys.items[i].draft.selected)
            continue;
        if (!set_lerp(draft, channel, i, mode, error))
            return false;
        tally->selected++;
        const bool is_last = i + 1 == channel->keys.count;
        if (mode != LERP_STEP || !is_last)
            tally->changed++;
    }
    return true;
}

bool key_op_lerp(Session *session, LerpMode mode, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    /* At one key, a step or a spline replaces a baked easing. Over many keys, the inner ones change
     * too, and keep its shape. */
    if (mode == LERP_LINEAR || session->selection.times.kind == TIMES_ONE)
        draft_fold_easings(&draft);
    LerpTally tally = {0};
    bool valid = true;
    for (size_t i = 0; valid && i < draft.channels.count; i++)
        valid = set_channel_lerp(&draft, draft.channels.items[i], mode, &tally, error);
    if (valid && tally.selected == 0)
        return draft_found_nothing(&draft, error);
    if (valid && tally.changed == 0)
        valid = REFUSE(error, "the last key holds anyway; a step needs a key after it");
    return draft_finish(&draft, valid, error);
}
