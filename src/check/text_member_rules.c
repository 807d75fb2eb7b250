/* Rules about members that are written twice, or that the target does not know. */
#include "flaws.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

/* Up to this many members, comparing each pair of names is quicker than a hash table. */
enum { FEW_MEMBERS = 8 };

static bool have_same_meaning(Checker *checker, const JsonNode *a, const JsonNode *b)
{
    if (checker->clip)
        return json_same_meaning(a, b);
    /* The file's outline has no nodes for the keys, so these two are parsed in full. */
    return json_same_meaning(json_expand(&checker->scratch, a), json_expand(&checker->scratch, b));
}

static void report_duplicate(Checker *checker, const JsonNode *earlier, const JsonNode *later)
{
    double time = 0;
    const bool same = have_same_meaning(checker, earlier, later);
    const bool is_key = checker->clip && number_parse(earlier->name, &time);
    if (is_key && !same && causes_loss(checker, FAULT_COLLIDING_TIMES)) {
        Finding *finding =
            report(checker, earlier->member_start,
                   "\"%s\" is written again further on, so this key is lost", earlier->name);
        finding->severity = SEVERITY_ERROR;
        return;
    }
    const bool fix = report_fixable(
        checker, same, earlier->member_start,
        "\"%s\" is written again further on, and only the later one counts", earlier->name);
    if (fix)
        json_edit_remove(checker->edit, earlier);
}

/* Names that ascend cannot repeat. The times of most channels do, which makes this a quick test. */
static bool names_ascend(const JsonNode *object)
{
    JSON_EACH (member, object)
        if (member->next && strcmp(member->name, member->next->name) >= 0)
            return false;
    return true;
}

static const JsonNode *last_namesake(const JsonNode *member)
{
    const JsonNode *last = member;
    for (const JsonNode *later = member->next; later; later = later->next)
        if (text_equal(later->name, member->name))
            last = later;
    return last;
}

static void find_duplicates(Checker *checker, const JsonNode *node);

/* `last` is the last member of that name, which is the one that counts. What an overridden member
 * holds does not matter, so it is not searched. */
static void judge_member(Checker *checker, const JsonNode *member, const JsonNode *last)
{
    if (member == last)
        find_duplicates(checker, member);
    else
        report_duplicate(checker, member, last);
}

static void find_duplicates_by_hash(Checker *checker, const JsonNode *object, bool ignore_case)
{
    const JsonNode **members = mem_alloc(object->count, sizeof(const JsonNode *));
    NameIndex last_index = {.folded = ignore_case};
    size_t count = 0;
    JSON_EACH (member, object) {
        names_put(&last_index, member->name, count);
        members[count++] = member;
    }
    JSON_EACH (member, object)
        judge_member(checker, member, members[names_get(&last_index, member->name)]);
    names_free(&last_index);
    mem_free(members);
}

/* In some targets `Head` replaces an earlier `head`. */
static bool names_ignore_case(const Checker *checker, const JsonNode *object)
{
    return checker->clip && checker->target->bone_names == BONE_NAMES_MERGED &&
           object == animation_bones(checker->clip->node);
}

static void find_duplicates(Checker *checker, const JsonNode *node)
{
    if (node->kind != JSON_OBJECT)
        return;
    /* The file's rule stops at the clips' names, and the clip's rule takes over below them. */
    const bool is_past_outline = !checker->clip && node->parent && node->parent->parent;
    if (is_past_outline)
        return;

    if (names_ignore_case(checker, node)) {
        find_duplicates_by_hash(checker, node, true);
    } else if (names_ascend(node)) {
        JSON_EACH (member, node)
            find_duplicates(checker, member);
    } else if (node->count > FEW_MEMBERS) {
        find_duplicates_by_hash(checker, node, false);
    } else {
        JSON_EACH (member, node)
            judge_member(checker, member, last_namesake(member));
    }
}

static void look_duplicate_clip(Checker *checker)
{
    find_duplicates(checker, checker->root);
}

static void look_duplicate_member(Checker *checker)
{
    find_duplicates(checker, checker->clip->node);
}

/* `known` lists the members that the target knows in that place. */
typedef void UnknownMemberReport(Checker *checker, const JsonNode *member,
                                 const char *const *known);

/* A search for unknown members, which reports each name once. */
typedef struct {
    Checker *checker;
    UnknownMemberReport *report;
    Strings seen;
} MemberSearch;

static void search_object(MemberSearch *search, const JsonNode *object, const char *const *known)
{
    if (!json_is(object, JSON_OBJECT))
        return;
    JSON_EACH (member, object) {
        if (text_is_one_of(member->name, known) || strings_contain(&search->seen, member->name))
            continue;
        strings_add(&search->seen, member->name);
        search->report(search->checker, member, known);
    }
}

static void search_bone(MemberSearch *search, const Bone *bone)
{
    Checker *checker = search->checker;
    point_at(checker, bone, NULL, NULL);
    search_object(search, bone->node, checker->target->bone_members);
    for (size_t kind = 0; kind < CHANNEL_COUNT; kind++) {
        checker->channel = &bone->channels[kind];
        for (size_t i = 0; i < checker->channel->count; i++) {
            checker->key = &checker->channel->keys[i];
            search_object(search, checker->key->text.node, checker->target->key_members);
        }
    }
    point_at(checker, NULL, NULL, NULL);
}

static void search_clip(Checker *checker, UnknownMemberReport *report_member)
{
    const Clip *clip = checker->clip;
    MemberSearch search = {.checker = checker, .report = report_member};
    search_object(&search, clip->node, checker->target->clip_members);
    for (size_t i = 0; i < clip->bone_count; i++)
        search_bone(&search, &clip->bones[i]);
    strings_free(&search.seen);
}

static Suggestion nearest_member(const char *name, const char *const *known)
{
    Suggestion nearest = {.wanted = name};
    for (; *known; known++)
        suggestion_offer(&nearest, *known);
    return nearest;
}

static void report_foreign(Checker *checker, const JsonNode *member, const char *const *known)
{
    const Suggestion nearest = nearest_member(member->name, known);
    const SuggestionText suggestion = suggestion_text(&nearest);
    const char *advice = suggestion.text;
    if (text_starts_with(member->name, "easing") || text_equal(member->name, "vector"))
        advice =
            target_fill_in(&checker->scratch, "; export with --target {easing names} converts it");
    name_cause(checker, "%s", member->name);
    report(checker, member->member_start, "\"%s\" is not part of " FORMAT_TITLE "'s format%s",
           member->name, advice);
}

static void look_foreign_in_file(Checker *checker)
{
    /* A harmless member counts as seen, so it is passed over but never suggested. */
    MemberSearch search = {.checker = checker, .report = report_foreign};
    strings_add(&search.seen, "$schema");
    search_object(&search, checker->root, checker->target->file_members);
    strings_free(&search.seen);
}

static void look_foreign_member(Checker *checker)
{
    search_clip(checker, report_foreign);
}

/* Only a member of the format, or a slip for a known one, is reported. Any other is taken to belong
 * to some tool or mod, and so is one that extends a known name, such as "loops". */
static void report_ignored(Checker *checker, const JsonNode *member, const char *const *known)
{
    /* This one has a row of its own where it does harm. */
    const bool is_relative_to =
        text_equal(member->name, "relative_to") && member->kind == JSON_OBJECT;
    if (is_relative_to && target_cost(checker->target, FAULT_RELATIVE_TO) != COST_NOTHING)
        return;
    const Target *reference = target_reference();
    const bool is_in_format = text_is_one_of(member->name, reference->clip_members) ||
                              text_is_one_of(member->name, reference->bone_members);
    if (is_in_format) {
        name_cause(checker, "%s", member->name);
        Finding *finding = report(checker, member->member_start, "\"%s\" has no effect in %s",
                                  member->name, checker->target->title);
        /* This one only says how the clip mixes with others, so the clip itself plays as made. */
        if (member == checker->clip->properties[PROPERTY_OVERRIDE])
            finding->severity = SEVERITY_NOTE;
        return;
    }
    const char *nearest = nearest_member(member->name, known).best;
    if (nearest && !text_starts_with(member->name, nearest))
        report(checker, member->member_start, "%s ignores \"%s\"; did you mean '%s'?",
               checker->target->title, member->name, nearest);
}

static void look_ignored_member(Checker *checker)
{
    search_clip(checker, report_ignored);
}

static const Rule ROWS[] = {
    {"duplicate-member", FAULT_LIKELY_MISTAKE, SCOPE_FILE, look_duplicate_clip, 0,
     "Of two members with one name, only the later counts",
     "Removes the earlier if both say the same"},
    {"duplicate-member", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_duplicate_member, 0, NULL, NULL},
    {"foreign-member", FAULT_FOREIGN_MEMBER, SCOPE_FILE, look_foreign_in_file, ONLY_WHEN_ASKED,
     "The member is not part of " FORMAT_TITLE "'s format, so it has no effect there at best",
     NULL},
    {"foreign-member", FAULT_FOREIGN_MEMBER, SCOPE_CLIP, look_foreign_member, ONLY_WHEN_ASKED, NULL,
     NULL},
    {"ignored-member", FAULT_IGNORED_MEMBER, SCOPE_CLIP, look_ignored_member, ONLY_WHEN_ASKED,
     "A member of " FORMAT_TITLE "'s, or a mistyped one, does nothing in this target", NULL},
    {"ignored-member", FAULT_RELATIVE_TO, SCOPE_CLIP, look_at_flaws, 0, NULL, NULL},
};

const RuleGroup TEXT_MEMBER_RULES = {ROWS, COUNT_OF(ROWS)};
