/* Walks a document once, from the file down to each key and each piece of Molang, and calls the
 * rules of each scope on the way. The same walk, with one rule and an edit, collects fixes. */
#include "checker.h"

#include "fix_trial.h"
#include "keybone/base/text.h"
#include "keybone/format/format.h"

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
        const bool is_ignored =
            (ignored && strings_contain(ignored, rule->name)) ||
            project_settings_ignore(&walk->checker.document->project, rule->name);
        if (!is_ignored && rule_applies(rule, walk->checker.target) &&
            rule_suits_format(rule, document_is_project(walk->checker.document)))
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
    /* A project's key may have been read with the other sign, and a fix has to change what is
     * written. */
    Checker *checker = &walk->checker;
    const Molang *written = part->molang;
    if (document_is_project(checker->document))
        written =
            molang_compile(&checker->scratch, string_of(checker, part->node), written->dialect);
    run_molang_rules(walk, written, part->node, true);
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

    checker->clip = clip;
    run_rules(walk, SCOPE_CLIP);
    if (checks_molang && checker->target->scripts)
        clip->format->each_member_molang(clip, &walk->checker.scratch, visit_member_molang, walk);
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

static void walk_part(Walk *walk, const Clip *clip)
{
    if (clip)
        walk_clip(walk, clip);
    else
        walk_outline(walk);
    strings_free(&walk->checker.mentioned);
}

/* Returns a target in which the rule's fixes would change how the clip plays, or NULL. */
static const Target *find_objector(const Checker *checker, const Clip *clip, const Rule *rule)
{
    JsonEdit edit = document_begin_clip_edit(checker->document, clip);
    collect_fixes(checker->document, clip, checker->options, rule, NULL, &edit);
    const Target *objector = fix_objector(checker->document, clip, rule, &edit);
    json_edit_free(&edit);
    return objector;
}

static void withhold_fix(Findings *findings, Finding *finding, const Target *objector)
{
    finding->fixable = false;
    finding->withheld = FIX_NEEDS_TARGET;
    finding->message =
        arena_printf(&findings->arena, "%s (the target is a guess, and a fix would alter it in %s)",
                     finding->message, objector->title);
}

/* A file whose target is guessed may belong to any runtime, so a fix must leave its motion alone in
 * all the others. One trial serves all the fixes of a rule. `first` is the clip's first finding. */
static void withhold_risky_fixes(const Checker *checker, const Clip *clip, size_t first)
{
    Findings *findings = checker->findings;
    Finding *list = findings->list.items;
    Strings tried = {0};
    for (size_t i = first; i < findings->list.count; i++) {
        const Rule *rule = list[i].rule;
        if (!list[i].fixable || strings_contain(&tried, rule->name))
            continue;
        strings_add(&tried, rule->name);
        const Target *objector = find_objector(checker, clip, rule);
        for (size_t later = i; objector && later < findings->list.count; later++)
            if (list[later].rule == rule && list[later].fixable)
                withhold_fix(findings, &list[later], objector);
    }
    strings_free(&tried);
}

static void check_in_walk(Walk *walk, const Clip *clip)
{
    const Checker *checker = &walk->checker;
    const size_t first = checker->findings->list.count;
    walk_part(walk, clip);
    if (clip && checker->document->target_source == TARGET_GUESSED)
        withhold_risky_fixes(checker, clip, first);
}

static void check_index_in_walk(Walk *walk, size_t index)
{
    Document *document = walk->checker.document;
    /* Someone may hold a clip that had been read before, so that one must stay. */
    const bool was_read = document->clips.items[index].clip != NULL;
    check_in_walk(walk, document_clip(document, index));
    if (walk->checker.options.forget_clips && !was_read)
        document_forget_clip(document, index);
}

void check_part(Document *document, const Clip *clip, CheckOptions options, Findings *findings)
{
    Walk walk = begin_walk(document, options, findings);
    add_wanted_rules(&walk);
    check_in_walk(&walk, clip);
    end_walk(&walk);
}

void check_clip_at(Document *document, size_t index, CheckOptions options, Findings *findings)
{
    Walk walk = begin_walk(document, options, findings);
    add_wanted_rules(&walk);
    check_index_in_walk(&walk, index);
    end_walk(&walk);
}

void check_all_parts(Document *document, CheckOptions options, Findings *findings)
{
    Walk walk = begin_walk(document, options, findings);
    add_wanted_rules(&walk);
    check_in_walk(&walk, NULL);
    for (size_t i = 0; i < document->clips.count; i++)
        check_index_in_walk(&walk, i);
    end_walk(&walk);
}

void check_document(Document *document, const char *clip, CheckOptions options, Findings *findings)
{
    const size_t index = document_find_clip(document, clip);
    if (!clip)
        check_all_parts(document, options, findings);
    else if (index != NOT_FOUND)
        check_part(document, document_clip(document, index), options, findings);
    findings_tidy(findings, options);
}

size_t collect_fixes(Document *document, const Clip *clip, CheckOptions options, const Rule *rule,
                     const Finding *only, JsonEdit *edit)
{
    Findings unused = {0};
    Walk walk = begin_walk(document, options, &unused);
    add_rule(&walk, rule);
    walk.checker.edit = edit;
    walk.checker.to_fix = only;
    walk_part(&walk, clip);
    const size_t fixed = walk.checker.fixed;
    end_walk(&walk);
    findings_free(&unused);
    return fixed;
}
