/* Rules about whole clips and their bones. */
#include "checker.h"

#include "keybone/anim/compare.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <math.h>
#include <string.h>

/* The smallest jump at a loop's seam that is worth a word, in degrees. */
static const double VISIBLE_SEAM = 0.5;
/* Two keys closer than this many seconds are one jump, as it is written for GeckoLib. */
static const double WIDEST_JUMP = 0.0011;

static void look_clip_not_object(Checker *checker)
{
    if (checker->clip->node->kind != JSON_OBJECT)
        report(checker, checker->clip->node->start, "clip '%s' is not an object, so it is dropped",
               checker->clip->name);
}

static void look_bones_not_object(Checker *checker)
{
    const JsonNode *bones = json_get(checker->clip->node, "bones");
    if (!bones || bones->kind == JSON_OBJECT)
        return;
    size_t later = 0;
    if (target_cost(checker->target, FAULT_BONES_NOT_OBJECT) >= COST_LATER_CLIPS) {
        const size_t index = document_find_clip(checker->document, checker->clip->name);
        later = checker->document->clips.count - index - 1;
    }
    const char *others = later ? arena_printf(&checker->scratch, " and the %zu clip%s after it",
                                              later, text_plural(later))
                               : "";
    if (report_fixable(checker,
                       bones->kind == JSON_NULL || (bones->kind == JSON_ARRAY && bones->count == 0),
                       start_of(bones), "\"bones\" is not an object, so %s drops '%s'%s",
                       checker->target->title, checker->clip->name, others))
        json_edit_remove(checker->edit, bones);
}

static void look_bone_not_object(Checker *checker)
{
    JSON_EACH (bone, json_get(checker->clip->node, "bones"))
        if (bone->name && bone->kind != JSON_OBJECT)
            report(checker, start_of(bone), "bone '%s' is not an object, so it is dropped",
                   bone->name);
}

static void look_empty_bones(Checker *checker)
{
    const JsonNode *bones = json_get(checker->clip->node, "bones");
    if (json_is(bones, JSON_OBJECT) && bones->count == 0 &&
        report_fixable(checker, true, start_of(bones),
                       "an empty \"bones\" makes %s reject the whole file", checker->target->title))
        json_edit_remove(checker->edit, bones);
}

static void look_clip_name(Checker *checker)
{
    const Clip *clip = checker->clip;
    if (clip_name_is_legal(clip->name))
        return;
    Finding *finding = report(checker, clip->text,
                              "%s does not allow the clip name '%s': it must be like "
                              "animation.mob.walk; export renames it",
                              checker->target->title, clip->name);
    finding->offset =
        checker->document->clips.items[document_find_clip(checker->document, clip->name)]
            .name_start;
}

static void look_loop_not_true(Checker *checker)
{
    const JsonNode *loop = json_get(checker->clip->node, "loop");
    const char *word = text_of(checker, loop);
    const bool hold = word && text_equal(word, "hold_on_last_frame");
    const char *const *more_words = checker->target->more_loop_words;
    const bool known_word = word && more_words && text_is_one_of(word, more_words);
    double number = 0;
    if (!loop || loop->kind == JSON_TRUE || loop->kind == JSON_FALSE ||
        (hold && checker->target->loop_words) || known_word)
        return;
    const bool meant_true = word
                                ? text_equal_folded(word, "true") || text_equal_folded(word, "loop")
                                : json_number(loop, &number) && number == 1;
    const char *written =
        arena_strndup(&checker->scratch, loop->start, (size_t)(loop->end - loop->start));
    if (report_fixable(checker, meant_true, start_of(loop),
                       checker->target->strict_words
                           ? "\"loop\" must be true, false or \"hold_on_last_frame\", not %.40s"
                           : "\"loop\": %.40s plays the clip once; true loops it",
                       written))
        json_edit_replace(checker->edit, loop, json_new_text(&checker->edit->arena, "true"));
}

static void look_bad_length(Checker *checker)
{
    const JsonNode *node = json_get(checker->clip->node, "animation_length");
    double length = 0;
    if (!node || (json_number(node, &length) && length >= 0))
        return;
    const char *text = text_of(checker, node);
    if (report_fixable(checker, text && number_parse(text, &length) && length > 0, start_of(node),
                       "\"animation_length\" should be a number of seconds, %s",
                       text ? "without quotes" : "0 or more"))
        json_edit_replace(checker->edit, node, json_new_number(&checker->edit->arena, length));
}

static void point_at(Checker *checker, const Bone *bone, const Channel *channel, const Key *key)
{
    checker->bone = bone;
    checker->channel = channel;
    checker->key = key;
}

/* One finding a clip: shortening a clip leaves such keys in every channel. */
static void look_key_past_end(Checker *checker)
{
    const Clip *clip = checker->clip;
    size_t count = 0;
    for (size_t i = 0; clip->length > 0 && i < clip->bone_count * CHANNEL_COUNT; i++) {
        const Channel *channel = &clip->bones[i / CHANNEL_COUNT].channels[i % CHANNEL_COUNT];
        const size_t reached = keys_up_to(channel->keys, channel->count, clip->length + KEY_REACH);
        if (count == 0 && reached < channel->count)
            point_at(checker, &clip->bones[i / CHANNEL_COUNT], channel, &channel->keys[reached]);
        count += channel->count - reached;
    }
    if (count > 0)
        report(checker, start_of(checker->key->text.node),
               "the key at %s s is past the clip's end at %s s, and is never reached%s",
               number_text(checker->key->time).text, number_text(clip->length).text,
               count > 1 ? arena_printf(&checker->scratch, " (%zu keys in this clip are)", count)
                         : "");
    point_at(checker, NULL, NULL, NULL);
}

static void look_effect_time(Checker *checker)
{
    const Clip *clip = checker->clip;
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        const JsonNode *list = json_get(clip->node, EFFECT_MEMBERS[kind]);
        JSON_EACH (entry, json_is(list, JSON_OBJECT) ? list : NULL) {
            double time = 0;
            if (!number_parse(entry->name, &time))
                report(checker, start_of(entry),
                       "\"%s\" is not a time, so this entry of %s is not played", entry->name,
                       list->name);
            else if (clip->length > 0 && time > clip->length + KEY_REACH)
                report(
                    checker, start_of(entry),
                    "the entry of %s at %s s is past the clip's end at %s s, and is never reached",
                    list->name, entry->name, number_text(clip->length).text);
        }
    }
}

static bool is_unpredictable(const Channel *channel)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Molang *ends[] = {channel->keys[0].post.part[axis].molang,
                                channel->keys[channel->count - 1].post.part[axis].molang};
        for (size_t i = 0; i < COUNT_OF(ends); i++)
            if (ends[i] &&
                (ends[i]->input_count || ends[i]->uses & (MOLANG_USES_RANDOM | MOLANG_USES_THIS)))
                return true;
    }
    return false;
}

/* In degrees. */
static double seam_between(ChannelKind kind, Vec3 end, Vec3 start)
{
    double gap = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const double change = end.axis[axis] - start.axis[axis];
        gap = fmax(gap, fabs(kind == CHANNEL_ROTATION ? remainder(change, 360) : change));
    }
    return gap / channel_unit(kind);
}

/* A jump that is keyed at either end is meant, so either of its sides may match. */
static double seam_to(const Channel *channel, const Sampler *sampler, Vec3 start)
{
    double least =
        seam_between(channel->kind, channel_sample(channel, sampler, sampler->length), start);
    for (size_t i = keys_up_to(channel->keys, channel->count, sampler->length + KEY_REACH);
         !channel->constant && i-- > 0 && channel->keys[i].time > sampler->length - WIDEST_JUMP;) {
        const Key *key = &channel->keys[i];
        const Vec3 sides[] = {value_sample(&key->pre, sampler, key->time),
                              value_sample(&key->post, sampler, key->time)};
        for (size_t side = 0; side < COUNT_OF(sides); side++)
            least = fmin(least, seam_between(channel->kind, sides[side], start));
    }
    return least;
}

static double seam_of(const Channel *channel, const Sampler *sampler)
{
    if (channel->count == 0 || is_unpredictable(channel))
        return 0;
    const Key *first = channel_key_at(channel, 0);
    const double seam = seam_to(channel, sampler, channel_sample(channel, sampler, 0));
    return first ? fmin(seam, seam_to(channel, sampler, value_sample(&first->pre, sampler, 0)))
                 : seam;
}

static bool is_hidden_at_seam(const Bone *bone, const Sampler *sampler)
{
    const Vec3 nothing = {{0}};
    return vec3_distance(channel_sample(&bone->channels[CHANNEL_SCALE], sampler, 0), nothing) ==
               0 &&
           vec3_distance(channel_sample(&bone->channels[CHANNEL_SCALE], sampler, sampler->length),
                         nothing) == 0;
}

static void look_loop_seam(Checker *checker)
{
    const Clip *clip = checker->clip;
    /* With a clock of its own, a clip may never come round at all. */
    const bool clocked = checker->target->scripts && json_get(clip->node, "anim_time_update") &&
                         !clip->length_written;
    if (clip->loop != LOOP_ON || clip->length == 0 || clocked)
        return;
    MolangScope scope = {0};
    if (checker->options.inputs)
        scope = molang_scope_for(checker->options.inputs);
    const Sampler sampler = sampler_for(clip, &scope);
    Difference worst = {0};
    size_t count = 0;
    for (size_t i = 0; i < clip->bone_count * CHANNEL_COUNT; i++) {
        const Bone *bone = &clip->bones[i / CHANNEL_COUNT];
        const Channel *channel = &bone->channels[i % CHANNEL_COUNT];
        const double seam = seam_of(channel, &sampler);
        if (seam < VISIBLE_SEAM || is_hidden_at_seam(bone, &sampler))
            continue;
        count++;
        if (seam > worst.degrees) {
            const size_t reached =
                keys_up_to(channel->keys, channel->count, clip->length + KEY_REACH);
            worst = (Difference){.degrees = seam, .channel = channel->kind};
            point_at(checker, bone, channel, &channel->keys[reached ? reached - 1 : 0]);
        }
    }
    if (count > 0)
        report(checker, start_of(checker->key->text.node),
               "%s %s jumps by %s each time '%s' loops, as it does not end where it starts%s",
               checker->bone->name, channel_name(worst.channel), difference_text(&worst).text,
               clip->name,
               count > 1 ? arena_printf(&checker->scratch, " (the most of %zu channels)", count)
                         : "");
    point_at(checker, NULL, NULL, NULL);
    molang_scope_free(&scope);
}

static bool is_second_layer(const char *name)
{
    return text_equal_folded(name, "hat") || text_contains_folded(name, "jacket") ||
           text_contains_folded(name, "sleeve") || text_contains_folded(name, "pants") ||
           text_contains_folded(name, "layer");
}

static void look_second_layer(Checker *checker)
{
    if (is_second_layer(checker->bone->name))
        report(checker, start_of(checker->bone->node),
               "'%s' is the skin's second layer, where keys do nothing; key the part itself",
               checker->bone->name);
}

static bool same_letters(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_- ");
        b += strspn(b, "_- ");
        if (to_lower(*a) != to_lower(*b) || !*a)
            return !*a && !*b;
    }
}

/* Clips are often shared between rigs, so one that was merely found counts only against a bone
 * that no rig around has, and only if it has most of the clip's other bones. */
static bool rig_is_evidence(const Checker *checker, const Rig *rig)
{
    const Document *document = checker->document;
    if (resolver_rig_is_given(document->resolver) || checker->target->player_only)
        return true;
    const RigBone *other_case = rig_find_bone(rig, checker->bone->name);
    size_t known = 0;
    for (size_t i = 0; i < checker->clip->bone_count; i++)
        known += rig_find_bone(rig, checker->clip->bones[i].name) ? 1 : 0;
    return rig->path && (other_case ||
                         ((known + 1) * 2 > checker->clip->bone_count &&
                          !resolver_neighbours_have_bone(document->resolver, checker->bone->name)));
}

/* Each name is reported once a file. */
static void look_unknown_bone(Checker *checker)
{
    const char *name = checker->bone->name;
    const Rig *rig = document_rig(checker->document);
    const RigBone *known = rig_find_bone(rig, name);
    if (!rig || (known && (checker->target->folds_bone_case || text_equal(known->name, name))) ||
        (checker->target->player_only && (rig_is_moves_bone(name) || is_second_layer(name))) ||
        !rig_is_evidence(checker, rig))
        return;
    Suggestion nearest = {.wanted = name};
    const char *respelled = NULL;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const Bone *keyed = clip_find_bone(checker->clip, rig->bones[i].name);
        if (keyed && keyed != checker->bone)
            continue;
        suggestion_offer(&nearest, rig->bones[i].name);
        respelled = same_letters(name, rig->bones[i].name) ? rig->bones[i].name : respelled;
    }
    nearest.best = respelled ? respelled : nearest.best;
    if (!respelled && !first_time(checker, name))
        return;
    const bool fixable =
        respelled && first_time(checker, arena_printf(&checker->scratch, "bone %s in %s", respelled,
                                                      checker->clip->name));
    if (report_fixable(checker, fixable, start_of(checker->bone->node),
                       "the rig (%s) has no bone '%s', so its keys move nothing%s", rig_title(rig),
                       name, suggestion_text(&nearest).text))
        json_edit_rename(checker->edit, checker->bone->node, respelled);
}

static const Rule ROWS[] = {
    {"clip-not-object", FAULT_CLIP_NOT_OBJECT, SCOPE_CLIP, look_clip_not_object, 0,
     "The clip is dropped", NULL},
    {"bones-not-object", FAULT_BONES_NOT_OBJECT, SCOPE_CLIP, look_bones_not_object, 0,
     "The clip is dropped; in {later clips}, so is every clip after it",
     "Removes a 'bones' that holds nothing"},
    {"bone-not-object", FAULT_BONE_NOT_OBJECT, SCOPE_CLIP, look_bone_not_object, 0,
     "The bone is dropped", NULL},
    {"empty-bones", FAULT_EMPTY_BONES, SCOPE_CLIP, look_empty_bones,
     SOFT_IN_OTHER_MODS | ONLY_WHEN_ASKED, "An empty 'bones' makes the whole file fail to load",
     "Removes it"},
    {"clip-name", FAULT_CLIP_NAME, SCOPE_CLIP, look_clip_name,
     SOFT_UNLESS_CERTAIN | ONLY_WHEN_ASKED,
     "{all|takes|take} only names like animation.mob.walk, of letters, digits, _ and .", NULL},
    {"loop-not-true", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_loop_not_true, 0,
     "The target does not know this 'loop', so the clip may play only once",
     "Writes true where that was meant"},
    {"bad-length", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_bad_length, 0,
     "The length is not a number of seconds", "Takes a number out of its quotes"},
    {"key-past-end", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_key_past_end,
     SOFT_IN_OTHER_MODS | ONLY_WHEN_ASKED, "A key after the clip's end is never reached", NULL},
    {"effect-time", FAULT_EFFECT_TIME, SCOPE_CLIP, look_effect_time, SOFT_IN_OTHER_MODS,
     "An effect whose time is not a number, or is past the clip's end, is not played", NULL},
    {"loop-seam", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_loop_seam,
     SOFT_IN_OTHER_MODS | ONLY_WHEN_ASKED,
     "The loop's last pose is not its first, so it jumps each time round; a whole turn is fine",
     NULL},
    {"second-layer-bone", FAULT_SECOND_LAYER_BONE, SCOPE_BONE, look_second_layer, 0,
     "The skin's second layer follows its part, and keys on it do nothing", NULL},
    {"unknown-bone", FAULT_LIKELY_MISTAKE, SCOPE_BONE, look_unknown_bone,
     SOFT_IN_OTHER_MODS | ONLY_WHEN_ASKED, "The rig has no such bone, so its keys move nothing",
     "Renames it if only the case or the underscores differ"},
};

const RuleGroup CLIP_RULES = {ROWS, COUNT_OF(ROWS)};
