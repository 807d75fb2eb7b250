/* Rules about the JSON itself, and about members that are repeated or do not belong. */
#include "checker.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

/* Up to so many members, comparing each pair beats a hash table. */
enum { FEW_MEMBERS = 8 };

static JsonQuirks find_quirks(Checker *checker)
{
    JsonQuirks quirks = {0};
    if (checker->document->maybe_loose)
        json_find_quirks(&checker->scratch, checker->document->file.text.data,
                         checker->document->file.text.length, &quirks);
    return quirks;
}

static void look_comment(Checker *checker)
{
    JsonQuirks quirks = find_quirks(checker);
    ARRAY_EACH (const JsonQuirk, quirk, quirks) {
        if (quirk->kind == JSON_QUIRK_COMMENT) {
            report(checker, checker->document->file.text.data + quirk->offset,
                   "%s is not known to accept comments, and drops a file that it cannot parse; "
                   "export writes one without",
                   checker->target->title);
            break;
        }
    }
    ARRAY_FREE(quirks);
}

static void look_loose_json(Checker *checker)
{
    const char *text = checker->document->file.text.data;
    const char *outcome = "and may cost the whole file";
    if (cost_is_loss(target_cost(checker->target, FAULT_LOOSE_JSON)))
        outcome = arena_printf(&checker->scratch, "so %s", outcome_of(checker, FAULT_LOOSE_JSON));
    JsonQuirks quirks = find_quirks(checker);
    ARRAY_EACH (const JsonQuirk, quirk, quirks) {
        const char *written =
            arena_strndup(&checker->scratch, text + quirk->start, quirk->end - quirk->start);
        double number = 0;
        bool fixing = false;
        if (quirk->kind == JSON_QUIRK_TRAILING_COMMA)
            fixing = report_fixable(checker, true, text + quirk->offset,
                                    "a comma before a closing bracket is not JSON, %s", outcome);
        else if (quirk->kind == JSON_QUIRK_NUMBER)
            fixing = report_fixable(checker, number_parse(written, &number), text + quirk->offset,
                                    "%.40s is not a JSON number, %s", written, outcome);
        if (fixing)
            splices_add_text(&checker->edit->splices, quirk->start, quirk->end, quirk->replacement);
    }
    ARRAY_FREE(quirks);
}

static void look_format_version(Checker *checker)
{
    const JsonNode *root = checker->root;
    if (!json_get(root, "format_version") &&
        report_fixable(checker, true, root->start,
                       "%s does not load a file without a format_version", who_pays(checker)))
        json_edit_insert(checker->edit, root, NULL, "format_version",
                         json_new_string(&checker->edit->arena, "1.8.0"));
}

/* The outline stops above the keys. */
static bool say_the_same(Checker *checker, const JsonNode *a, const JsonNode *b)
{
    return checker->clip ? json_same_meaning(a, b)
                         : json_same_meaning(json_expand(&checker->scratch, a),
                                             json_expand(&checker->scratch, b));
}

static void report_duplicate(Checker *checker, const JsonNode *earlier, const JsonNode *later)
{
    double time = 0;
    const bool same = say_the_same(checker, earlier, later);
    const bool loses_key = cost_is_loss(target_cost(checker->target, FAULT_COLLIDING_TIMES));
    if (!same && loses_key && checker->clip && number_parse(earlier->name, &time))
        report(checker, start_of(earlier),
               "\"%s\" is written again further on, so this key is lost", earlier->name)
            ->severity = SEVERITY_ERROR;
    else if (report_fixable(checker, same, start_of(earlier),
                            "\"%s\" is written again further on, and only the later one counts",
                            earlier->name))
        json_edit_remove(checker->edit, earlier);
}

/* As the times of most channels do, so that none can be repeated. */
static bool names_ascend(const JsonNode *object)
{
    JSON_EACH (member, object)
        if (member->next && strcmp(member->name, member->next->name) >= 0)
            return false;
    return true;
}

/* What is inside a hidden member does not matter, and is not looked at. */
static void find_duplicates(Checker *checker, const JsonNode *node)
{
    if (node->kind != JSON_OBJECT || (!checker->clip && node->parent && node->parent->parent))
        return;
    const bool bones = checker->clip && checker->target->merges_bone_case &&
                       node == json_get(checker->clip->node, "bones");
    if (!bones && names_ascend(node)) {
        JSON_EACH (member, node)
            find_duplicates(checker, member);
        return;
    }
    const bool indexed = bones || node->count > FEW_MEMBERS;
    const JsonNode **members = indexed ? mem_alloc(node->count, sizeof(const JsonNode *)) : NULL;
    NameIndex last = {.folded = bones};
    size_t count = 0;
    for (const JsonNode *member = node->first; indexed && member; member = member->next) {
        names_put(&last, member->name, count);
        members[count++] = member;
    }
    JSON_EACH (member, node) {
        const JsonNode *winner =
            indexed ? members[names_get(&last, member->name)] : json_get(node, member->name);
        if (winner != member)
            report_duplicate(checker, member, winner);
        else
            find_duplicates(checker, member);
    }
    names_free(&last);
    mem_free(members);
}

static void look_duplicate_clip(Checker *checker)
{
    find_duplicates(checker, checker->root);
}

static void look_duplicate_member(Checker *checker)
{
    find_duplicates(checker, checker->clip->node);
}

static const char *nearest_member(const char *name, const char *const *known)
{
    Suggestion suggestion = {.wanted = name};
    for (; *known; known++)
        suggestion_offer(&suggestion, *known);
    return suggestion.best;
}

typedef void MemberLook(Checker *checker, const JsonNode *member, const char *const *known);

/* Shows each unknown name once a clip. */
static void show_unknown(Checker *checker, const JsonNode *object, const char *const *known,
                         Strings *seen, MemberLook *look)
{
    JSON_EACH (member, json_is(object, JSON_OBJECT) ? object : NULL) {
        if (text_is_one_of(member->name, known) || strings_contain(seen, member->name))
            continue;
        strings_add(seen, member->name);
        look(checker, member, known);
    }
}

static void each_unknown_member(Checker *checker, MemberLook *look)
{
    const Clip *clip = checker->clip;
    Strings seen = {0};
    show_unknown(checker, clip->node, checker->target->clip_members, &seen, look);
    for (size_t i = 0; i < clip->bone_count; i++) {
        checker->bone = &clip->bones[i];
        show_unknown(checker, checker->bone->node, checker->target->bone_members, &seen, look);
        for (size_t kind = 0; kind < CHANNEL_COUNT; kind++) {
            checker->channel = &checker->bone->channels[kind];
            for (size_t k = 0; k < checker->channel->count; k++) {
                checker->key = &checker->channel->keys[k];
                show_unknown(checker, checker->key->text.node, checker->target->key_members, &seen,
                             look);
            }
            checker->key = NULL;
        }
        checker->channel = NULL;
    }
    checker->bone = NULL;
    strings_free(&seen);
}

static void report_foreign(Checker *checker, const JsonNode *member, const char *const *known)
{
    const bool converts =
        text_starts_with(member->name, "easing") || text_equal(member->name, "vector");
    const Suggestion nearest = {.best = nearest_member(member->name, known)};
    const SuggestionText suggestion = suggestion_text(&nearest);
    const char *advice = suggestion.text;
    if (converts)
        advice =
            target_fill_in(&checker->scratch, "; export with --target {easing names} converts it");
    report(checker, start_of(member), "\"%s\" is not part of " FORMAT_TITLE "'s format%s",
           member->name, advice);
}

static void look_foreign_in_file(Checker *checker)
{
    Strings seen = {0};
    strings_add(&seen, "$schema");
    if (checker->target->harmless_file_member)
        strings_add(&seen, checker->target->harmless_file_member);
    show_unknown(checker, checker->root, checker->target->file_members, &seen, report_foreign);
    strings_free(&seen);
}

static void look_foreign_member(Checker *checker)
{
    each_unknown_member(checker, report_foreign);
}

/* Other members are some tool's or mod's own business. */
static void report_ignored(Checker *checker, const JsonNode *member, const char *const *known)
{
    const Target *reference = target_reference();
    const char *nearest = nearest_member(member->name, known);
    if (text_is_one_of(member->name, reference->clip_members) ||
        text_is_one_of(member->name, reference->bone_members))
        report(checker, start_of(member), "\"%s\" has no effect in %s", member->name,
               checker->target->title);
    else if (nearest && !text_starts_with(member->name, nearest))
        report(checker, start_of(member), "%s ignores \"%s\"; did you mean '%s'?",
               checker->target->title, member->name, nearest);
}

static void look_ignored_member(Checker *checker)
{
    each_unknown_member(checker, report_ignored);
}

static const Rule ROWS[] = {
    {"syntax", FAULT_UNREADABLE, SCOPE_NONE, NULL, 0, "The file is not JSON, and none of it loads",
     NULL},
    {"no-animations", FAULT_UNREADABLE, SCOPE_NONE, NULL, 0,
     "The file has no 'animations' object, and none of it loads", NULL},
    {"loose-json", FAULT_LOOSE_JSON, SCOPE_FILE, look_loose_json, 0,
     "A trailing comma or a number such as .5 is not JSON, and may cost the whole file",
     "Writes it strictly"},
    {"comment", FAULT_COMMENT, SCOPE_FILE, look_comment, 0,
     "{all|is|are} not known to accept comments, and a syntax error costs the whole file", NULL},
    {"format-version", FAULT_NO_FORMAT_VERSION, SCOPE_FILE, look_format_version, SOFT_IN_OTHER_MODS,
     "{all|needs|need} a format_version", "Adds 1.8.0"},
    {"duplicate-member", FAULT_LIKELY_MISTAKE, SCOPE_FILE, look_duplicate_clip, 0,
     "Of two members with one name, only the later counts",
     "Removes the earlier if both say the same"},
    {"duplicate-member", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_duplicate_member, 0, NULL, NULL},
    {"foreign-member", FAULT_FOREIGN_MEMBER, SCOPE_FILE, look_foreign_in_file,
     SOFT_IN_OTHER_MODS | ONLY_WHEN_ASKED,
     "The member is not part of " FORMAT_TITLE "'s format, so it has no effect there at best",
     NULL},
    {"foreign-member", FAULT_FOREIGN_MEMBER, SCOPE_CLIP, look_foreign_member,
     SOFT_IN_OTHER_MODS | ONLY_WHEN_ASKED, NULL, NULL},
    {"ignored-member", FAULT_IGNORED_MEMBER, SCOPE_CLIP, look_ignored_member, ONLY_WHEN_ASKED,
     "A member of " FORMAT_TITLE "'s, or a mistyped one, does nothing in this target", NULL},
};

const RuleGroup TEXT_RULES = {ROWS, COUNT_OF(ROWS)};
