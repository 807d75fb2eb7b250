/* Rules about the motion from key to key: a jump or a spin that was not meant, and a spline that
 * the target refuses to make. */
#include "checker.h"

#include "keybone/anim/fit.h"
#include "keybone/anim/sample.h"
#include "keybone/base/number.h"
#include "keybone/format/animation_repair.h"
#include "keybone/rig/euler_flip.h"

static void look_post_without_pre(Checker *checker)
{
    const Key *key = checker->key;
    if (!key->from_rest)
        return;
    /* Where the key's value is the default anyway, there is no jump. */
    const ChannelKind kind = checker->channel->kind;
    const Value rest = value_default(kind);
    if (value_equal(&key->post, &rest))
        return;
    const bool fix = report_fixable(
        checker, true, key->text.node->member_start,
        "\"post\" has no \"pre\" after a linear key, so %s moves toward %g and then jumps",
        checker->target->title, channel_default(kind));
    if (fix)
        repair_add_pre(checker->edit, key, key);
}

/* Returns the first smooth key whose spline is made from keys[index], or NULL. The spline that
 * leaves key i is made from keys i - 1 to i + 2, so the candidates are index - 2 to index + 1. */
static const Key *find_spline_using(const Channel *channel, size_t index)
{
    const size_t first = index > 2 ? index - 2 : 0;
    for (size_t i = first; i <= index + 1 && i < channel->count; i++)
        if (key_is_smooth(&channel->keys[i]))
            return &channel->keys[i];
    return NULL;
}

static void look_molang_near_smooth(Checker *checker)
{
    const Key *key = checker->key;
    if (!key_has_molang(key))
        return;
    const Key *smooth = find_spline_using(checker->channel, (size_t)(key - checker->channel->keys));
    if (smooth)
        report(checker, key->text.node->member_start,
               "%s rejects the Molang at %s s, since the catmullrom key at %s s needs "
               "plain numbers around it",
               checker->target->title, number_text(key->time).text, number_text(smooth->time).text);
}

static const Part *raw_part(const Target *target, const Value *control)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (outer_control_is_raw(target, &control->part[axis]))
            return &control->part[axis];
    return NULL;
}

/* Only the first such spline of a channel is reported. */
static void look_expression_in_spline(Checker *checker)
{
    const Channel *channel = checker->channel;
    if (channel->kind != CHANNEL_ROTATION)
        return;
    const Sampler sampler = sampler_for(checker->clip, NULL);
    for (size_t i = 0; i + 1 < channel->count; i++) {
        const Key *to = &channel->keys[i + 1];
        if (!segment_is_smooth(checker->target, to - 1, to))
            continue;
        const Value *controls[4];
        segment_controls(&sampler, channel->keys, channel->count, i, controls);
        const Part *part = raw_part(checker->target, controls[0]);
        if (!part)
            part = raw_part(checker->target, controls[3]);
        if (!part)
            continue;
        checker->key = to;
        report(checker, part->node->start,
               "%s takes this expression for radians in the spline to the key at %s s, so the bone "
               "swings far too wide there",
               affected_runtime(checker), number_text(to->time).text);
        checker->key = NULL;
        return;
    }
}

static void look_lost_jump(Checker *checker)
{
    const Key *key = checker->key;
    const Channel *channel = checker->channel;
    if (!key_is_jump(key) || key->time == 0)
        return;
    const Key played = key_as_played(checker->target, channel->keys, channel->count,
                                     (size_t)(key - channel->keys));
    if (key_is_jump(&played))
        return;
    if (value_equal(&played.post, &key->post))
        report(checker, key->text.node->member_start,
               "%s holds \"post\" before the first key, so this \"pre\" never plays",
               checker->target->title);
    else
        report(checker, key->text.node->member_start,
               "%s leaves this key from \"pre\" because of a catmullrom here or on the next key, "
               "so the jump to \"post\" is lost",
               checker->target->title);
}

/* A bone may well be put back by a whole turn while it is scaled to nothing. */
static bool is_hidden_between(const Checker *checker, const Key *from, const Key *to)
{
    MolangScope scope = {0};
    const Sampler sampler = sampler_for(checker->clip, &scope);
    const Channel *scale = &checker->bone->channels[CHANNEL_SCALE];
    const Vec3 midway = channel_sample(scale, &sampler, (from->time + to->time) / 2);
    molang_scope_free(&scope);
    return vec3_distance(midway, (Vec3){{0}}) == 0;
}

static void report_flip(Checker *checker, const Key *key, const EulerFlip *flip)
{
    const Key *from = key - 1;
    name_cause(checker, "%s\n%s", checker->clip->name, checker->bone->name);
    checker->key = key;
    report(checker, key->text.node->member_start,
           "%s rotation %c flips from %s to %s at %s s, so the bone %s by %s degrees where %s "
           "would do; unwrap mends it",
           checker->bone->name, (char)('x' + flip->axis),
           number_fixed(from->post.part[flip->axis].number, 2).text,
           number_fixed(key->pre.part[flip->axis].number, 2).text, number_text(key->time).text,
           flip->second_set ? "tumbles" : "spins", number_fixed(flip->written, 1).text,
           number_fixed(flip->shortest, 1).text);
    checker->key = NULL;
}

static void look_euler_flip(Checker *checker)
{
    const Clip *clip = checker->clip;
    const Channel *channel = checker->channel;
    if (!channel_may_flip(channel))
        return;
    const Rig *rig = document_clip_rig(checker->document, clip->name);
    const EulerFrame frame = euler_frame_of(rig, checker->bone->name);
    for (size_t i = 1; i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        const bool is_played = clip->length == 0 || key[-1].time < clip->length;
        EulerFlip flip;
        if (is_played && channel_flips_at(channel, i, frame, &flip) &&
            !is_hidden_between(checker, key - 1, key))
            report_flip(checker, key, &flip);
    }
}

static const Rule ROWS[] = {
    {"post-without-pre", FAULT_POST_WITHOUT_PRE, SCOPE_KEY, look_post_without_pre, 0,
     "After a linear key, {all|moves|move} toward the default and then jumps to 'post'",
     "Adds a 'pre' equal to 'post'"},
    {"molang-near-smooth", FAULT_MOLANG_NEAR_SMOOTH, SCOPE_KEY, look_molang_near_smooth,
     SOFT_IF_GUESSED | ONLY_WHEN_ASKED,
     "{all|rejects|reject} Molang in a catmullrom key, the key before it or the two after", NULL},
    {"expression-in-spline", FAULT_SPLINE_UNITS, SCOPE_CHANNEL, look_expression_in_spline, 0,
     "{all|takes|take} an expression before or after a rotation spline for radians", NULL},
    {"lost-jump", FAULT_LOST_JUMP, SCOPE_KEY, look_lost_jump, 0,
     "{all|does|do} not play a jump into a spline, or one on the first key", NULL},
    {"euler-flip", FAULT_LIKELY_MISTAKE, SCOPE_CHANNEL, look_euler_flip, ONLY_WHEN_ASKED,
     "Two near poses have far angles, such as 178 and -178, so the bone spins between them", NULL},
};

const RuleGroup CURVE_RULES = {ROWS, COUNT_OF(ROWS)};
