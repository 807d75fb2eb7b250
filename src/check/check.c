/* Shows a document to the rules, and runs them again to make their fixes. */
#include "checker.h"

#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

typedef ARRAY(const Rule *) Rules;

typedef struct {
    Checker checker;
    Rules rules[SCOPE_COUNT];
} Walk;

const char *start_of(const JsonNode *node)
{
    return node->member_start;
}

const char *text_of(Checker *checker, const JsonNode *node)
{
    return json_string(&checker->scratch, node);
}

const char *outcome_of(Checker *checker, Fault fault)
{
    return fault_outcome(&checker->scratch, checker->target, fault);
}

const char *who_pays(const Checker *checker)
{
    return target_fault(checker->target, checker->rule->fault).who;
}

bool first_time(Checker *checker, const char *what)
{
    const size_t before = checker->said.count;
    strings_add_once(&checker->said, what);
    return checker->said.count > before;
}

/* Whether the target is known, not guessed from a loose file. */
static bool target_is_certain(const Checker *checker)
{
    return checker->document->target_source != TARGET_GUESSED;
}

static bool is_soft(const Checker *checker, const Rule *rule)
{
    const Document *document = checker->document;
    const bool other_mod =
        checker->target->loosely_known && document->target_source != TARGET_GIVEN;
    return (rule->traits & (SOFT_IN_OTHER_MODS | SOFT_UNLESS_CERTAIN) && other_mod) ||
           (rule->traits & SOFT_UNLESS_CERTAIN && !target_is_certain(checker));
}

static Severity severity_in_hand(const Checker *checker)
{
    if (is_soft(checker, checker->rule))
        return SEVERITY_NOTE;
    return rule_severity(checker->rule, checker->target);
}

static PRINTF_LIKE(3, 0) Finding *add_finding(Checker *checker, const char *at, const char *format,
                                              va_list arguments)
{
    Arena *arena = &checker->findings->arena;
    Buffer message = {0};
    buffer_vprintf(&message, format, arguments);
    ARRAY_PUSH(checker->findings->list,
               (Finding){
                   .rule = checker->rule,
                   .severity = severity_in_hand(checker),
                   .offset = checker->clip ? document_offset(checker->document, checker->clip, at)
                                           : (size_t)(at - checker->document->file.text.data),
                   .message = buffer_move_to_arena(&message, arena),
                   .clip = checker->clip ? arena_strdup(arena, checker->clip->name) : NULL,
                   .bone = checker->bone ? arena_strdup(arena, checker->bone->name) : NULL,
                   .channel = checker->channel ? checker->channel->kind : CHANNEL_COUNT,
                   .time = checker->key && checker->channel && !checker->channel->constant
                               ? checker->key->time
                               : (double)NAN,
               });
    return &checker->findings->list.items[checker->findings->list.count - 1];
}

Finding *report(Checker *checker, const char *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = add_finding(checker, at, format, arguments);
    va_end(arguments);
    return finding;
}

/* A file that may be another mod's is not changed on its supposed target's account. */
bool report_fixable(Checker *checker, bool fixable, const char *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = add_finding(checker, at, format, arguments);
    va_end(arguments);
    finding->fixable = fixable && !is_soft(checker, checker->rule);
    const bool fixing =
        finding->fixable && checker->edit &&
        (checker->fix_offset == NOT_FOUND || checker->fix_offset == finding->offset);
    checker->fixed += fixing ? 1 : 0;
    return fixing;
}

static void show(Walk *walk, Scope scope)
{
    for (size_t i = 0; i < walk->rules[scope].count; i++) {
        walk->checker.rule = walk->rules[scope].items[i];
        walk->checker.rule->look(&walk->checker);
    }
}

static void show_value_molang(void *context, const Bone *bone, const Channel *channel,
                              const Key *key, const Part *part)
{
    Checker *checker = &((Walk *)context)->checker;
    checker->bone = bone;
    checker->channel = channel;
    checker->key = key;
    checker->molang = part->molang;
    checker->molang_node = part->node;
    checker->molang_is_value = true;
    show(context, SCOPE_MOLANG);
}

/* A timeline may also hold commands, events and flags, which are no Molang. */
static void show_member_molang(Walk *walk, const JsonNode *node, bool value)
{
    Checker *checker = &walk->checker;
    const char *text = text_of(checker, node);
    if (text && (value || effect_text_is_molang(text))) {
        checker->molang =
            molang_compile(&checker->scratch, text, runtime_dialect(checker->clip->runtime));
        checker->molang_node = node;
        checker->molang_is_value = value;
        show(walk, SCOPE_MOLANG);
    }
    JSON_EACH (child, value ? NULL : node)
        if (!child->name ||
            !text_is_one_of(child->name, (const char *const[]){"effect", "locator", NULL}))
            show_member_molang(walk, child, false);
}

static void show_clip_molang(Walk *walk)
{
    static const char *const values[] = {"anim_time_update", "blend_weight", "start_delay",
                                         "loop_delay"};
    const Checker *checker = &walk->checker;
    if (!checker->target->scripts || checker->target->loosely_known)
        return;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        show_member_molang(walk, json_get(checker->clip->node, values[i]), true);
    show_member_molang(walk, json_get(checker->clip->node, "timeline"), false);
    show_member_molang(walk, json_get(checker->clip->node, "particle_effects"), false);
}

static void leave_bone(Checker *checker)
{
    checker->bone = NULL;
    checker->channel = NULL;
    checker->key = NULL;
}

static void walk_clip(Walk *walk, const Clip *clip)
{
    Checker *checker = &walk->checker;
    checker->clip = clip;
    show(walk, SCOPE_CLIP);
    show_clip_molang(walk);
    for (const Bone *bone = clip->bones; bone && bone < clip->bones + clip->bone_count; bone++) {
        checker->bone = bone;
        show(walk, SCOPE_BONE);
        for (size_t kind = 0; kind < CHANNEL_COUNT; kind++) {
            checker->channel = &bone->channels[kind];
            checker->key = NULL;
            if (checker->channel->node)
                show(walk, SCOPE_CHANNEL);
            for (size_t i = 0; i < checker->channel->count; i++) {
                checker->key = &checker->channel->keys[i];
                show(walk, SCOPE_KEY);
            }
        }
        leave_bone(checker);
    }
    if (walk->rules[SCOPE_MOLANG].count)
        clip_each_molang(clip, show_value_molang, walk);
    leave_bone(checker);
    checker->clip = NULL;
}

static void walk_file(Walk *walk)
{
    walk->checker.root = document_outline(walk->checker.document, &walk->checker.scratch);
    show(walk, SCOPE_FILE);
}

/* Takes all the rules that apply, or only one. */
static Walk begin_walk(Document *document, CheckOptions options, Findings *findings,
                       const Rule *only)
{
    Walk walk = {.checker = {.options = options,
                             .document = document,
                             .target = document->runtime.target,
                             .findings = findings}};
    for (size_t i = 0; i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        const bool wanted =
            rule_applies(rule, walk.checker.target) &&
            !(options.ignored_rules && strings_contain(options.ignored_rules, rule->name));
        if (only ? rule == only : wanted)
            ARRAY_PUSH(walk.rules[rule->scope], rule);
    }
    return walk;
}

static void end_walk(Walk *walk)
{
    for (size_t scope = 0; scope < SCOPE_COUNT; scope++)
        ARRAY_FREE(walk->rules[scope]);
    strings_free(&walk->checker.said);
    arena_free(&walk->checker.scratch);
}

static int compare_findings(const void *first, const void *second)
{
    const Finding *a = first;
    const Finding *b = second;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    if (a->rule != b->rule)
        return rule_index(a->rule) < rule_index(b->rule) ? -1 : 1;
    return strcmp(a->message, b->message);
}

/* Keeps the first finding of each soft rule, and has it count the rest. */
static void fold_soft_findings(const Checker *checker, Findings *findings)
{
    size_t *counts = mem_alloc(check_rule_count(), sizeof *counts);
    size_t kept = 0;
    ARRAY_EACH (const Finding, finding, findings->list)
        if (!is_soft(checker, finding->rule) || counts[rule_index(finding->rule)]++ == 0)
            findings->list.items[kept++] = *finding;
    findings->list.count = kept;
    ARRAY_EACH (Finding, finding, findings->list) {
        const size_t count = counts[rule_index(finding->rule)];
        if (count > 1)
            finding->message = arena_printf(&findings->arena, "%s (and %zu more like it)",
                                            finding->message, count - 1);
    }
    mem_free(counts);
}

void check_document(Document *document, const char *clip, CheckOptions options, Findings *findings)
{
    Walk walk = begin_walk(document, options, findings, NULL);
    if (!clip)
        walk_file(&walk);
    for (size_t i = 0; i < document->clips.count; i++) {
        const bool was_read = document->clips.items[i].clip != NULL;
        if (!clip || text_equal(clip, document->clips.items[i].name))
            walk_clip(&walk, document_clip(document, i));
        if (!clip && !was_read && options.forget_clips)
            document_forget_clip(document, i);
    }
    array_sort(findings->list.items, findings->list.count, sizeof(Finding), compare_findings);
    fold_soft_findings(&walk.checker, findings);
    end_walk(&walk);
}

void check_unopened(const Error *error, Findings *findings)
{
    Error unused;
    const char *message = error->message + error->reason_at;
    const Rule *rule =
        check_find_rule(error->content == CONTENT_NO_CLIPS ? "no-animations" : "syntax", &unused);
    ARRAY_PUSH(findings->list, (Finding){
                                   .rule = rule,
                                   .severity = SEVERITY_ERROR,
                                   .line = error->line,
                                   .column = error->column,
                                   .message = arena_printf(
                                       &findings->arena, "%s, so none of the file loads", message),
                                   .channel = CHANNEL_COUNT,
                                   .time = (double)NAN,
                               });
}

void findings_locate(Findings *findings, const Document *document)
{
    TextPlace place = {0};
    ARRAY_EACH (Finding, finding, findings->list) {
        text_advance(&place, document->file.text.data, finding->offset);
        finding->line = place.line;
        finding->column = place.column;
    }
}

size_t findings_count(const Findings *findings, Severity severity)
{
    size_t count = 0;
    ARRAY_EACH (const Finding, finding, findings->list)
        count += finding->severity == severity ? 1 : 0;
    return count;
}

void findings_free(Findings *findings)
{
    ARRAY_FREE(findings->list);
    arena_free(&findings->arena);
}

size_t collect_fixes(Document *document, const Clip *clip, CheckOptions options, const Rule *rule,
                     size_t offset, JsonEdit *edit)
{
    Findings unused = {0};
    Walk walk = begin_walk(document, options, &unused, rule);
    walk.checker.edit = edit;
    walk.checker.fix_offset = offset;
    if (clip)
        walk_clip(&walk, clip);
    else
        walk_file(&walk);
    end_walk(&walk);
    findings_free(&unused);
    return walk.checker.fixed;
}
