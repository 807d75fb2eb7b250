/* Walks a document once, from the file down to each key and each piece of Molang, and calls the
 * rules of each scope on the way. The same walk, with one rule and an edit, collects fixes. */
#include "checker.h"

#include "keybone/base/text.h"
#include "keybone/format/animation_members.h"

#include <string.h>

typedef ARRAY(const Rule *) Rules;

typedef struct {
    Checker checker;
    Rules rules[SCOPE_COUNT];
} Walk;

/* The walk has no rules until add_rule gives it some. */
static Walk begin_walk(Document *document, CheckOptions options, Findings *findings)
{
    return (Walk){.checker = {.document = document,
                              .options = options,
                              .target = document->runtime.target,
                              .findings = findings}};
}

static void add_rule(Walk *walk, const Rule *rule)
{
    ARRAY_PUSH(walk->rules[rule->scope], rule);
}

static void add_wanted_rules(Walk *walk)
{
    const Strings *ignored = walk->checker.options.ignored_rules;
    for (size_t i = 0; i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        const bool is_ignored = ignored && strings_contain(ignored, rule->name);
        if (!is_ignored && rule_applies(rule, walk->checker.target))
            add_rule(walk, rule);
    }
}

static void end_walk(Walk *walk)
{
    for (size_t scope = 0; scope < SCOPE_COUNT; scope++)
        ARRAY_FREE(walk->rules[scope]);
    strings_free(&walk->checker.mentioned);
    arena_free(&walk->checker.scratch);
}

static void run_rules(Walk *walk, Scope scope)
{
    for (size_t i = 0; i < walk->rules[scope].count; i++) {
        walk->checker.rule = walk->rules[scope].items[i];
        walk->checker.rule->look(&walk->checker);
    }
}

static void run_molang_rules(Walk *walk, const Molang *molang, const JsonNode *node, bool is_value)
{
    walk->checker.molang = molang;
    walk->checker.molang_node = node;
    walk->checker.molang_is_value = is_value;
    run_rules(walk, SCOPE_MOLANG);
}

static void visit_key_molang(void *context, const Bone *bone, const Channel *channel,
                             const Key *key, const Part *part)
{
    Walk *walk = context;
    point_at(&walk->checker, bone, channel, key);
    run_molang_rules(walk, part->molang, part->node, true);
}

static void visit_member_molang(void *context, const JsonNode *node, const char *source,
                                bool is_value)
{
    Walk *walk = context;
    Checker *checker = &walk->checker;
    const MolangDialect dialect = runtime_dialect(checker->clip->runtime);
    run_molang_rules(walk, molang_compile(&checker->scratch, source, dialect), node, is_value);
}

static void walk_channel(Walk *walk, const Channel *channel)
{
    walk->checker.channel = channel;
    walk->checker.key = NULL;
    if (channel->node)
        run_rules(walk, SCOPE_CHANNEL);
    for (size_t i = 0; i < channel->count; i++) {
        walk->checker.key = &channel->keys[i];
        run_rules(walk, SCOPE_KEY);
    }
}

static void walk_bone(Walk *walk, const Bone *bone)
{
    point_at(&walk->checker, bone, NULL, NULL);
    run_rules(walk, SCOPE_BONE);
    for (size_t kind = 0; kind < CHANNEL_COUNT; kind++)
        walk_channel(walk, &bone->channels[kind]);
}

static void walk_clip(Walk *walk, const Clip *clip)
{
    Checker *checker = &walk->checker;
    const bool checks_molang = walk->rules[SCOPE_MOLANG].count > 0;
    /* A loosely known mod may read the clip's scripts in a way of its own. */
    const bool knows_scripts = checker->target->scripts && !checker->target->loosely_known;

    checker->clip = clip;
    run_rules(walk, SCOPE_CLIP);
    if (checks_molang && knows_scripts)
        animation_each_member_molang(clip, &checker->scratch, visit_member_molang, walk);
    for (size_t i = 0; i < clip->bone_count; i++)
        walk_bone(walk, &clip->bones[i]);
    if (checks_molang)
        clip_each_molang(clip, visit_key_molang, walk);
    point_at(checker, NULL, NULL, NULL);
    checker->clip = NULL;
}

/* Runs the rules of the file's own scope, and does not go down into the clips. */
static void walk_outline(Walk *walk)
{
    Checker *checker = &walk->checker;
    /* An edit points at the nodes that it changes, and is applied after the walk has ended. */
    Arena *arena = checker->edit ? &checker->edit->arena : &checker->scratch;
    checker->root = document_outline(checker->document, arena);
    run_rules(walk, SCOPE_FILE);
}

static void walk_all_clips(Walk *walk)
{
    Document *document = walk->checker.document;
    for (size_t i = 0; i < document->clips.count; i++) {
        /* Someone may hold a clip that had been read before, so that one must stay. */
        const bool was_read = document->clips.items[i].clip != NULL;
        walk_clip(walk, document_clip(document, i));
        if (walk->checker.options.forget_clips && !was_read)
            document_forget_clip(document, i);
    }
}

static void walk_named_clip(Walk *walk, const char *name)
{
    Document *document = walk->checker.document;
    const size_t index = document_find_clip(document, name);
    if (index != NOT_FOUND)
        walk_clip(walk, document_clip(document, index));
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

/* Keeps only the first finding of each soft rule, whose message then counts the others. */
static void fold_soft_findings(const Checker *checker, Findings *findings)
{
    size_t *counts = mem_alloc(check_rule_count(), sizeof *counts);
    size_t kept = 0;
    ARRAY_EACH (const Finding, finding, findings->list) {
        if (rule_is_soft(checker, finding->rule)) {
            size_t *count = &counts[rule_index(finding->rule)];
            *count += 1;
            if (*count > 1)
                continue;
        }
        findings->list.items[kept++] = *finding;
    }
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
    Walk walk = begin_walk(document, options, findings);
    add_wanted_rules(&walk);
    if (clip) {
        walk_named_clip(&walk, clip);
    } else {
        walk_outline(&walk);
        walk_all_clips(&walk);
    }
    array_sort(findings->list.items, findings->list.count, sizeof(Finding), compare_findings);
    fold_soft_findings(&walk.checker, findings);
    end_walk(&walk);
}

size_t collect_fixes(Document *document, const Clip *clip, CheckOptions options, const Rule *rule,
                     size_t offset, JsonEdit *edit)
{
    Findings unused = {0};
    Walk walk = begin_walk(document, options, &unused);
    add_rule(&walk, rule);
    walk.checker.edit = edit;
    walk.checker.fix_offset = offset;
    if (clip)
        walk_clip(&walk, clip);
    else
        walk_outline(&walk);
    const size_t fixed = walk.checker.fixed;
    end_walk(&walk);
    findings_free(&unused);
    return fixed;
}
