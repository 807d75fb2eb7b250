/* Converts one channel. Each segment is kept if the other target plays it alike, and is baked if
 * not. From a target to itself, only what that runtime rejects is touched. */
#include "export_parts.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/bake.h"
#include "keybone/format/animation.h"

#include <math.h>

typedef struct {
    Exporter *exporter;
    ClipDraft *draft;
    ChannelDraft *channel;
    const Channel *source;
    const Target *from, *to;
    Baker baker;
} Converter;

static bool refuse(const Converter *converter, double time, const char *reason)
{
    strings_printf(&converter->exporter->result->refusals, "clip '%s', %s: %s",
                   converter->draft->clip->name,
                   draft_place(converter->draft, converter->channel, time), reason);
    return false;
}

static bool part_carries_over(const Converter *converter, const Part *part)
{
    return !part->molang || !converter->from->molang ||
           molang_carries_over(converter->draft, part->molang);
}

static bool value_carries_over(const Converter *converter, const Value *value)
{
    return part_carries_over(converter, &value->part[0]) &&
           part_carries_over(converter, &value->part[1]) &&
           part_carries_over(converter, &value->part[2]);
}

static void warn_of_speed_unit(const Converter *converter, const Molang *expression)
{
    const Target *from = converter->from;
    const Target *to = converter->to;
    if (from->speeds_by_tick == to->speeds_by_tick)
        return;
    const Target *by_second = from->speeds_by_tick ? to : from;
    const Target *by_tick = from->speeds_by_tick ? from : to;
    for (size_t i = 0; i < expression->input_count; i++)
        if (text_equal(expression->inputs[i], "query.ground_speed"))
            strings_add_once(
                &converter->exporter->result->warnings,
                arena_printf(&converter->draft->json.arena,
                             "query.ground_speed is blocks a second in %s and blocks a tick "
                             "in %s; it was left as it is",
                             by_second->title, by_tick->title));
}

static bool check_molang(const Converter *converter, const Molang *expression, double time)
{
    Exporter *exporter = converter->exporter;
    Arena *arena = &converter->draft->json.arena;
    if (!expression)
        return true;
    if (!converter->from->molang) {
        strings_add_once(&exporter->result->warnings,
                         arena_printf(arena,
                                      "clip '%s', bone %s: %s does not evaluate Molang, so it "
                                      "was written as the number that %s plays",
                                      converter->draft->clip->name, converter->channel->bone_name,
                                      converter->from->title, converter->from->title));
        return true;
    }
    if (expression->fault != MOLANG_VALID)
        return refuse(converter, time,
                      arena_printf(arena, "its Molang is broken: %s, in \"%.60s\"",
                                   expression->fault_text, expression->source));
    if (expression->uses & MOLANG_USES_FOREIGN && converter->to->molang)
        strings_add_once(&exporter->result->warnings,
                         "some Molang reads another mod's names, which only that mod knows");
    if (converter->to->molang)
        warn_of_speed_unit(converter, expression);
    return true;
}

static bool check_value(const Converter *converter, Value *value, double time)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *part = &value->part[axis];
        if (!part->node || (part->node->kind != JSON_NUMBER && part->node->kind != JSON_STRING))
            strings_add_once(&converter->exporter->result->warnings,
                             arena_printf(&converter->draft->json.arena,
                                          "clip '%s', %s: what is not a number was written as the "
                                          "default that plays there",
                                          converter->draft->clip->name,
                                          draft_place(converter->draft, converter->channel, time)));
        if (!check_molang(converter, part->molang, time))
            return false;
        if (part->molang && !converter->from->molang)
            *part = (Part){.number = part->number};
    }
    return true;
}

static bool is_plain_list(const Converter *converter, const JsonNode *node)
{
    double number = 0;
    if (!json_is(node, JSON_ARRAY) || node->count != AXIS_COUNT)
        return false;
    JSON_EACH (item, node)
        if (item->kind != JSON_NUMBER &&
            (item->kind != JSON_STRING ||
             !(converter->from->molang ||
               number_parse(json_string(&converter->draft->json.arena, item), &number))))
            return false;
    return true;
}

static bool is_plain_curve_member(const Converter *converter, const Key *key,
                                  const JsonNode *member)
{
    const char *name = json_string(&converter->draft->json.arena, member);
    const bool eased = key->curve.easing.family != EASING_NONE;
    if (text_equal(member->name, "easingArgs"))
        return key->curve.easing.has_argument &&
               (key->curve.easing.family != EASING_STEPS || key->curve.easing.argument >= 2);
    if (name && text_equal(name, "linear"))
        return key->text.form == KEY_VECTOR || !converter->to->one_curve_a_key;
    if (converter->to->one_curve_a_key)
        return key->text.form == KEY_VECTOR && text_equal(member->name, "easing") &&
               (eased || key_is_smooth(key));
    return text_equal(member->name, "easing") ? eased : name && text_equal(name, "catmullrom");
}

/* Whether a key's own text can stay, in an export to the target that it is already for. */
static bool is_plain_key(const Converter *converter, const Key *key)
{
    const JsonNode *node = key->text.node;
    const bool constant = converter->source->constant;
    if (!constant && !animation_is_plain_time(node->name))
        return false;
    if (node->kind != JSON_OBJECT)
        return is_plain_list(converter, node) ||
               (constant && node->kind != JSON_ARRAY &&
                (converter->to->one_curve_a_key || converter->source->kind == CHANNEL_SCALE));
    if (constant && !converter->to->one_curve_a_key)
        return false;
    JSON_EACH (member, node) {
        const bool value =
            text_is_one_of(member->name, (const char *const[]){"pre", "post", "vector", NULL});
        if (json_get(node, member->name) != member ||
            !text_is_one_of(member->name, converter->to->key_members))
            return false;
        if (value ? !is_plain_list(converter, member) &&
                        !(member->kind == JSON_NUMBER && !converter->to->molang)
                  : !is_plain_curve_member(converter, key, member))
            return false;
    }
    return json_get(node, "post") || json_get(node, "vector");
}

static void note_dropped_member(const Converter *converter, const char *name)
{
    if (text_equal(name, "easing") && text_is_one_of(name, converter->from->key_members))
        export_note_dropped(converter->exporter, "the member 'easing', with its curve baked");
    else
        export_note_dropped_member(converter->exporter, name);
}

static bool prepare_keys(const Converter *converter)
{
    const bool same = converter->from == converter->to;
    const Key *previous = NULL;
    ARRAY_EACH (Key, key, converter->channel->keys) {
        JSON_EACH (member, key->text.node)
            if (member->name && !text_equal(member->name, "vector") &&
                !text_equal(member->name, "lerp_mode") &&
                !text_is_one_of(member->name, converter->to->key_members))
                note_dropped_member(converter, member->name);
        if (!check_value(converter, &key->pre, key->time) ||
            !check_value(converter, &key->post, key->time))
            return false;
        const bool unsorted = previous && (previous->text.node->start > key->text.node->start);
        key->draft.rewrite =
            !same || !is_plain_key(converter, key) || (unsorted && converter->to->keeps_file_order);
        key->holds = false;
        if (key->curve.easing.family == EASING_STEPS && key->curve.easing.has_argument)
            key->curve.easing.argument = fmax(2, floor(key->curve.easing.argument));
        if (!previous)
            key->curve.easing = key->draft.rewrite ? (Easing){0} : key->curve.easing;
        if (key->from_rest) {
            strings_printf(&converter->exporter->result->warnings,
                           "clip '%s', %s has no 'pre', so %s approaches it from the default; "
                           "the export does the same",
                           converter->draft->clip->name,
                           draft_place(converter->draft, converter->channel, key->time),
                           converter->from->title);
            key->pre = value_default(converter->source->kind);
            key->has_pre = true;
            key->from_rest = false;
        }
        previous = key;
    }
    return true;
}

/* The other target's name for the same curve, if it has one. */
static bool find_like_easing(const Converter *converter, Easing easing, Easing *like)
{
    enum { POINTS = 64 };
    for (size_t i = 0; converter->to->ease && i <= EASING_COUNT; i++) {
        *like =
            i ? easing_at(i - 1) : (Easing){.family = easing.family, .direction = easing.direction};
        double gap = like->family == EASING_STEPS ? 1 : 0;
        for (int point = 1; point < POINTS && gap < 1e-6; point++)
            gap = fmax(gap, fabs(converter->from->ease(easing, (double)point / POINTS) -
                                 converter->to->ease(*like, (double)point / POINTS)));
        if (gap < 1e-6)
            return true;
    }
    return false;
}

/* Gives the key its place in the other target, if the way to it needs no baking there. */
static bool keep_segment(const Converter *converter, const Key *from, Key *to, bool may_jump)
{
    const Key *old = to->draft.origin;
    if (!value_carries_over(converter, &from->post) || !value_carries_over(converter, &to->pre) ||
        from->time < 0)
        return false;
    if (converter->from == converter->to)
        return !converter->from->splines_need_numbers ||
               !spline_meets_molang(converter->source->keys, converter->source->count,
                                    (size_t)(from->draft.origin - converter->source->keys));
    if (segment_is_smooth(converter->from, from->draft.origin, old) ||
        (converter->from->ease && old->curve.easing.family != EASING_NONE &&
         !find_like_easing(converter, old->curve.easing, &to->curve.easing)))
        return false;
    if (!may_jump || (converter->from->pre_lead == 0 && converter->to->pre_lead == 0))
        return true;

    /* One side reaches `pre` a moment early, which shows if the segment is fast. */
    Key arrival = *to;
    arrival.time -= converter->to->pre_lead > 0 ? JUMP_WIDTH : 0;
    return segment_plays_source(&converter->baker, from, &arrival, to->time);
}

/* `to` is the source's key, or a new one. */
static bool bake(const Converter *converter, Key *from, Key *to, Keys *result)
{
    Error error;
    Keys between = {0};
    const bool baked = (to->draft.origin ? bake_stretch : bake_to_new_key)(&converter->baker, from,
                                                                           to, &between, &error);
    from->curve.kind = CURVE_LINEAR;
    to->curve.easing = (Easing){0};
    ARRAY_PUSH(*result, *from);
    ARRAY_EACH (const Key, key, between)
        ARRAY_PUSH(*result, *key);
    ARRAY_FREE(between);
    return baked || refuse(converter, from->time, error.message);
}

static bool varies_in_time(const Converter *converter)
{
    const Channel *source = converter->source;
    unsigned uses = 0;
    for (size_t i = 0; i < source->turn_count; i++)
        uses |= source->turns[i].angle.molang ? source->turns[i].angle.molang->uses : 0;
    for (size_t axis = 0; source->count && axis < AXIS_COUNT; axis++) {
        const Part *part = &source->keys[source->count - 1].post.part[axis];
        uses |= part_carries_over(converter, part) ? 0 : part->molang->uses;
    }
    return uses & (MOLANG_USES_CLOCK | MOLANG_USES_LIFE_TIME);
}

/* Where the clip ends. An endless clip is given a length only if something has to be baked. */
static bool find_end(const Converter *converter, double *end)
{
    Exporter *exporter = converter->exporter;
    if (exporter->length == 0 && varies_in_time(converter)) {
        if (exporter->options->length == 0)
            return refuse(
                converter, 0,
                "its Molang has to be baked, and the clip has no length; give one with --length");
        exporter->length = exporter->options->length;
    }
    *end = exporter->length;
    return true;
}

/* Bakes from the last key, or from 0, to the end of the clip. */
static bool bake_tail(const Converter *converter, Key *last, Keys *result)
{
    double end = 0;
    if (!find_end(converter, &end))
        return false;
    Key closing = {.time = fmax(end, last->time)};
    const size_t before = result->count;
    if (!bake(converter, last, &closing, result))
        return false;
    if (closing.time > last->time &&
        (result->count > before + 1 || closing.has_pre || !value_equal(&closing.pre, &last->post)))
        ARRAY_PUSH(*result, closing);
    return true;
}

/* For a channel that has no segments to go by. */
static bool bake_whole(const Converter *converter, Keys *result)
{
    Key start = {.post = value_default(converter->source->kind)};
    if (!bake_tail(converter, &start, result))
        return false;
    result->items[0].pre = result->items[0].post;
    converter->channel->constant = result->count == 1;
    return true;
}

static bool jumps_at_seam(const Converter *converter)
{
    const Sampler *sampler = &converter->baker.sampler;
    const Key *first = converter->source->keys;
    return sampler->loops && sampler->length > 0 && first && first->time == 0 && key_is_jump(first);
}

static bool *plan_segments(const Converter *converter)
{
    const Keys *keys = &converter->channel->keys;
    bool *baked = arena_alloc(&converter->draft->json.arena, keys->count, sizeof *baked);
    for (size_t i = keys->count - 1; i > 0; i--) {
        Key *key = &keys->items[i];
        const bool may_jump =
            key->has_pre || (baked[i] && value_has_molang(&key->pre)) ||
            (key->time == converter->exporter->length && jumps_at_seam(converter));
        baked[i - 1] = !keep_segment(converter, key - 1, key, may_jump);
    }
    if (converter->from != converter->to)
        return baked;
    /* A `pre` that has been spelled out would now pull on the spline two keys before it. */
    for (size_t i = 1; i < keys->count; i++)
        if (keys->items[i].draft.origin->from_rest &&
            (i > 1
                 ? key_is_smooth(&keys->items[i - 2])
                 : converter->baker.sampler.loops && key_is_smooth(&keys->items[keys->count - 2])))
            baked[i - 1] = true;
    mark_touching_splines(&converter->baker.sampler, converter->source, baked);
    return baked;
}

/* The time before the first key is not documented for every target, so a key at 0 settles it. */
static bool convert_head(const Converter *converter, Key *first, Keys *result)
{
    Key start = {.pre = first->pre, .post = first->pre};
    if (first->time <= 0 ||
        (converter->from == converter->to && value_carries_over(converter, &first->pre))) {
        return true;
    }
    first->curve.easing = (Easing){0};
    if (value_carries_over(converter, &first->pre)) {
        ARRAY_PUSH(*result, start);
        return true;
    }
    return bake(converter, &start, first, result);
}

static bool convert_segments(const Converter *converter, Keys *result)
{
    Keys *keys = &converter->channel->keys;
    const bool *baked = plan_segments(converter);
    const double length = converter->exporter->length;
    const size_t passed = keys_up_to(keys->items, keys->count, 0);
    if (!convert_head(converter, &keys->items[0], result))
        return false;
    for (size_t i = passed ? passed - 1 : 0; i < keys->count; i++) {
        Key key = keys->items[i];
        if (key.time < 0)
            key = (Key){.pre = key.post, .post = key.post};
        const bool last = i + 1 == keys->count ||
                          (key.time >= length && (baked[i] || converter->from != converter->to));
        if (last ? !value_carries_over(converter, &key.post)
                 : baked[i] && keys->items[i + 1].time > length)
            return bake_tail(converter, &key, result);
        if (last || !baked[i])
            ARRAY_PUSH(*result, key);
        else if (!bake(converter, &key, &keys->items[i + 1], result))
            return false;
        if (last)
            break;
    }
    return true;
}

static void split_jumps(const Converter *converter, Keys *keys)
{
    Keys split = {0};
    ARRAY_EACH (const Key, key, *keys)
        bake_add_key(&converter->baker, *key, &split);
    ARRAY_FREE(*keys);
    *keys = split;
}

/* A `pre` at 0 is never played, but in a loop it says that the jump at the seam is meant. The
 * `post` at the loop's end is never played either, and can say so in every target. */
static void move_seam_jump_to_end(const Converter *converter, Keys *keys)
{
    const Key *first = &keys->items[0];
    Key *last = &keys->items[keys->count - 1];
    const double length = converter->baker.sampler.length;
    if (!jumps_at_seam(converter) || last->time > length)
        return;
    const Key end = {.time = length, .pre = last->post, .post = first->post};
    if (last->time == length)
        last->post = first->post;
    else if (!value_equal(&end.pre, &end.post))
        ARRAY_PUSH(*keys, end);
}

static void finish_keys(const Converter *converter, Keys *keys)
{
    const bool same = converter->from == converter->to;
    if (!same && keys->count > 0)
        move_seam_jump_to_end(converter, keys);
    ARRAY_EACH (Key, key, *keys) {
        const bool changed = !key->draft.origin ||
                             key_is_smooth(key) != key_is_smooth(key->draft.origin) ||
                             !value_equal(&key->pre, &key->draft.origin->pre) ||
                             !value_equal(&key->post, &key->draft.origin->post);
        if (key == keys->items && key->time == 0 && (!same || changed))
            key->pre = key->post;
        if (!same || changed)
            key->has_pre = !value_equal(&key->pre, &key->post);
        key_set_smooth(
            key, key_is_smooth(key) && same &&
                     !(converter->to->splines_need_numbers &&
                       spline_meets_molang(keys->items, keys->count, (size_t)(key - keys->items))));
        key->curve.easing = converter->to->ease ? key->curve.easing : (Easing){0};
    }
    if (!same || converter->source->unsorted)
        split_jumps(converter, keys);
}

static void note_unread(Exporter *exporter, ClipDraft *draft, const ChannelDraft *channel)
{
    const Channel *source = channel->source;
    Arena *arena = &draft->json.arena;
    const bool unread =
        channel_is_empty(source) && source->node && source->node->kind != JSON_OBJECT;
    if (!unread && source->skipped_count == 0)
        return;
    const char *place = arena_printf(arena, "clip '%s', %s %s", draft->clip->name,
                                     channel->bone_name, channel_name(source->kind));
    for (const SkippedKey *key = source->skipped;
         key && key < source->skipped + source->skipped_count; key++)
        export_note_dropped(
            exporter,
            arena_printf(arena, "the key \"%s\" of %s, which %s", key->node->name, place,
                         key->reason == SKIP_SAME_TIME ? "a later one hides" : "is not read"));
    if (unread)
        export_note_dropped(exporter, arena_printf(arena, "%s, which is not read", place));
}

void export_channel(Exporter *exporter, ClipDraft *draft, ChannelDraft *channel)
{
    const Channel *source = channel->source;
    const Converter converter = {
        exporter,
        draft,
        channel,
        source,
        exporter->from,
        exporter->options->to,
        {draft, source, draft_sampler(draft, channel), exporter->options->tolerance, true}};
    channel->drops_skipped = true;
    note_unread(exporter, draft, channel);
    if (channel_is_empty(source)) {
        channel->dropped = true;
        return;
    }
    for (size_t i = 0; i < source->turn_count; i++)
        if (!check_molang(&converter, source->turns[i].angle.molang, 0))
            return;
    if (!prepare_keys(&converter))
        return;
    if (source->turn_count
            ? converter.from == converter.to
            : source->constant && value_carries_over(&converter, &channel->keys.items[0].post)) {
        if (source->constant && channel->keys.items[0].draft.rewrite)
            channel->keys.items[0] =
                (Key){.pre = channel->keys.items[0].post, .post = channel->keys.items[0].post};
        return;
    }
    Keys result = {0};
    if (source->turn_count || source->constant || source->unsorted
            ? bake_whole(&converter, &result)
            : convert_segments(&converter, &result))
        finish_keys(&converter, &result);
    ARRAY_FREE(channel->keys);
    channel->keys = result;
}
