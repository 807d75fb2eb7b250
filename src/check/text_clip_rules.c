/* Rules about how a clip is written: its name, its shape down to the bones, its loop and length. */
#include "flaws.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

static size_t index_of_clip(const Checker *checker)
{
    return document_find_clip(checker->document, checker->clip->name);
}

static void look_clip_not_object(Checker *checker)
{
    const Clip *clip = checker->clip;
    if (clip->node->kind != JSON_OBJECT)
        report(checker, clip->node->start, "clip '%s' is not an object, so %s", clip->name,
               outcome_of(checker, FAULT_CLIP_NOT_OBJECT));
}

/* Names what is lost, as in "'walk' and the 2 clips after it". */
static const char *lost_with_bones(Checker *checker)
{
    const Cost cost = target_cost(checker->target, FAULT_BONES_NOT_OBJECT);
    if (cost == COST_FILE)
        return "the whole file";
    const char *name = checker->clip->name;
    const size_t later = checker->document->clips.count - index_of_clip(checker) - 1;
    if (cost != COST_LATER_CLIPS || later == 0)
        return arena_printf(&checker->scratch, "the clip '%s'", name);
    return arena_printf(&checker->scratch, "'%s' and the %zu clip%s after it", name, later,
                        text_plural(later));
}

static void look_bones_not_object(Checker *checker)
{
    const JsonNode *bones = animation_bones(checker->clip->node);
    if (!bones || bones->kind == JSON_OBJECT)
        return;
    const bool holds_nothing =
        bones->kind == JSON_NULL || (bones->kind == JSON_ARRAY && bones->count == 0);
    const bool fix = report_fixable(checker, holds_nothing, bones->member_start,
                                    "\"bones\" is not an object, so %s drops %s",
                                    affected_runtime(checker), lost_with_bones(checker));
    if (fix)
        json_edit_remove(checker->edit, bones);
}

static void look_empty_bones(Checker *checker)
{
    const JsonNode *bones = animation_bones(checker->clip->node);
    if (!json_is(bones, JSON_OBJECT) || bones->count > 0)
        return;
    const bool fix =
        report_fixable(checker, true, bones->member_start,
                       "an empty \"bones\" makes %s reject the whole file", checker->target->title);
    if (fix)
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
    /* The name lies outside the clip's own text, where report cannot point. */
    finding->offset = checker->document->clips.items[index_of_clip(checker)].name_start;
}

static void look_clip_id(Checker *checker)
{
    const Clip *clip = checker->clip;
    if (clip_name_is_id(clip->name))
        return;
    Finding *finding =
        report(checker, clip->text,
               "%s cannot load the clip '%s': its name becomes an id, which may hold "
               "only a-z, 0-9, '_', '.', '-' and '/'",
               checker->target->title, clip->name);
    finding->offset = checker->document->clips.items[index_of_clip(checker)].name_start;
}

static bool knows_loop(Checker *checker, const JsonNode *loop)
{
    const Target *target = checker->target;
    /* A target that never uses `loop` has no wrong words for it. */
    if (loop->kind == JSON_TRUE || loop->kind == JSON_FALSE ||
        target->length_rule == LENGTH_OF_KEYS)
        return true;
    const char *word = string_of(checker, loop);
    if (!word)
        return false;
    if (target->loop_words && text_equal(word, "hold_on_last_frame"))
        return true;
    return target->more_loop_words && text_is_one_of(word, target->more_loop_words);
}

static bool was_meant_to_loop(Checker *checker, const JsonNode *loop)
{
    const char *word = string_of(checker, loop);
    if (word)
        return text_equal_folded(word, "true") || text_equal_folded(word, "loop");
    double number = 0;
    return json_number(loop, &number) && number == 1;
}

static void look_loop_not_true(Checker *checker)
{
    const JsonNode *loop = json_get(checker->clip->node, "loop");
    if (!loop || knows_loop(checker, loop))
        return;
    const bool fix =
        report_fixable(checker, was_meant_to_loop(checker, loop), loop->member_start,
                       checker->target->strict_words
                           ? "\"loop\" must be true, false or \"hold_on_last_frame\", not %.40s"
                           : "\"loop\": %.40s plays the clip once; true loops it",
                       source_of(checker, loop));
    if (fix)
        json_edit_replace(checker->edit, loop, json_new_text(&checker->edit->arena, "true"));
}

static void look_bad_length(Checker *checker)
{
    const JsonNode *node = json_get(checker->clip->node, "animation_length");
    double length = 0;
    if (!node || node->kind == JSON_STRING || (json_number(node, &length) && length >= 0))
        return;
    report(checker, node->member_start,
           "\"animation_length\" should be a number of seconds, 0 or more");
}

static void report_quoted_length(Checker *checker, const Flaw *flaw)
{
    const JsonNode *node = flaw->node;
    double length = 0;
    const bool fixable = number_parse(string_of(checker, node), &length) && length > 0;
    const char *loss = "";
    if (causes_loss(checker, flaw->fault))
        loss = arena_printf(&checker->scratch, ", or %s", outcome_of(checker, flaw->fault));
    if (report_fixable(checker, fixable, node->member_start, "%s%s", flaw->what, loss))
        json_edit_replace(checker->edit, node, json_new_number(&checker->edit->arena, length));
}

static void look_quoted_length(Checker *checker)
{
    each_flaw(checker, report_quoted_length);
}

/* Only the author knows how long a round is, so there is no fix. */
static void report_missing_length(Checker *checker, const Flaw *flaw)
{
    report(checker, flaw->node->member_start,
           "%s, so %s never loops it: it holds its last keys from %s s on", flaw->what,
           checker->target->title, number_text(checker->clip->last_key_time).text);
}

static void look_loop_without_length(Checker *checker)
{
    each_flaw(checker, report_missing_length);
}

static void report_effect_list(Checker *checker, const Flaw *flaw)
{
    const JsonNode *list = flaw->node;
    const bool has_one_effect = list->count == 1 && list->first->kind == JSON_OBJECT;
    if (report_flaw(checker, flaw, has_one_effect))
        json_edit_replace(checker->edit, list, json_new_copy(&checker->edit->arena, list->first));
}

static void look_effect_list(Checker *checker)
{
    each_flaw(checker, report_effect_list);
}

static const Rule ROWS[] = {
    {"clip-not-object", FAULT_CLIP_NOT_OBJECT, SCOPE_CLIP, look_clip_not_object, 0,
     "The clip is dropped; in {file}, so is the whole file", NULL},
    {"bones-not-object", FAULT_BONES_NOT_OBJECT, SCOPE_CLIP, look_bones_not_object, 0,
     "The clip is dropped; in {later clips}, so is every clip after it, and in {file} the whole "
     "file",
     "Removes a 'bones' that holds nothing"},
    {"bone-not-object", FAULT_BONE_NOT_OBJECT, SCOPE_CLIP, look_at_flaws, 0,
     "A bone is not an object: {summaries}", NULL},
    {"empty-bones", FAULT_EMPTY_BONES, SCOPE_CLIP, look_empty_bones, ONLY_WHEN_ASKED,
     "An empty 'bones' makes the whole file fail to load", "Removes it"},
    {"clip-name", FAULT_CLIP_NAME, SCOPE_CLIP, look_clip_name, SOFT_IF_GUESSED | ONLY_WHEN_ASKED,
     "{all|takes|take} only names like animation.mob.walk, of letters, digits, _ and .", NULL},
    {"clip-id", FAULT_CLIP_ID, SCOPE_CLIP, look_clip_id, SOFT_IF_GUESSED | ONLY_WHEN_ASKED,
     "{all|takes|take} only names of a-z, 0-9, _, ., - and /", NULL},
    {"loop-start", FAULT_LOOP_START, SCOPE_CLIP, look_at_flaws, 0,
     "{all|drops|drop} a clip whose loopTick is not within its length", NULL},
    {"loop-not-true", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_loop_not_true, 0,
     "The target does not know this 'loop', so the clip may play only once",
     "Writes true where that was meant"},
    {"bad-length", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_bad_length, 0,
     "The length is not a number of seconds", "Takes a number out of its quotes"},
    {"bad-length", FAULT_QUOTED_LENGTH, SCOPE_CLIP, look_quoted_length, 0, NULL, NULL},
    {"loop-without-length", FAULT_LOOP_WITHOUT_LENGTH, SCOPE_CLIP, look_loop_without_length, 0,
     "{all|loops|loop} a clip only if it has a length", NULL},
    {"effect-list", FAULT_EFFECT_LIST, SCOPE_CLIP, look_effect_list, 0,
     "Effects at one time are in a list; {clip|drops|drop} the clip, and {file} the whole file",
     "Unwraps a list of one"},
    {"timeline-list", FAULT_TIMELINE_LIST, SCOPE_CLIP, look_at_flaws, 0,
     "A timeline has two or more scripts at one time; {file|drops|drop} the whole file", NULL},
    {"empty-sound", FAULT_SOUND_WITHOUT_EFFECT, SCOPE_CLIP, look_at_flaws, 0,
     "A sound has no 'effect'; {clip|drops|drop} the clip, and {file} the whole file", NULL},
};

const RuleGroup TEXT_CLIP_RULES = {ROWS, COUNT_OF(ROWS)};
