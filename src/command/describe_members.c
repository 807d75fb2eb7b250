/* Says how two versions of a clip differ outside their bones: in the length, the loop mode, the
 * effects or any other member. Members go by the names that they have in the file. */
#include "describe.h"

#include "keybone/base/text.h"
#include "keybone/format/format.h"

typedef struct {
    size_t count;
    const char *name;               /* of the last one that differs */
    const JsonNode *before, *after; /* its two values; NULL where it does not exist */
} Differences;

static bool holds_bones(const Clip *clip, const JsonNode *member)
{
    return clip->bone_count > 0 && clip->bones[0].node->parent == member;
}

static void compare_member(Differences *found, const char *name, const JsonNode *before,
                           const JsonNode *after)
{
    if (!json_same_meaning(before, after))
        *found = (Differences){found->count + 1, name, before, after};
}

static Differences compare_clips(const Clip *before, const Clip *after)
{
    Differences found = {0};
    if (!json_is(before->node, JSON_OBJECT) || !json_is(after->node, JSON_OBJECT))
        return found;
    JSON_EACH (member, after->node) {
        const JsonNode *earlier = json_get(before->node, member->name);
        const bool is_shadowed = json_get(after->node, member->name) != member;
        if (!is_shadowed && !holds_bones(after, member) && !holds_bones(before, earlier))
            compare_member(&found, member->name, earlier, member);
    }
    JSON_EACH (member, before->node)
        if (!json_get(after->node, member->name) && !holds_bones(before, member))
            compare_member(&found, member->name, member, NULL);
    return found;
}

/* Compares two objects of effects by time. Either may be NULL. */
static Differences compare_entries(const JsonNode *before, const JsonNode *after)
{
    Differences found = {0};
    JSON_EACH (entry, after)
        if (entry->name)
            compare_member(&found, entry->name, json_get(before, entry->name), entry);
    JSON_EACH (entry, before)
        if (entry->name && !json_get(after, entry->name))
            compare_member(&found, entry->name, entry, NULL);
    return found;
}

static const char *verb_for(const Differences *found)
{
    if (!found->before)
        return "added";
    return found->after ? "changed" : "deleted";
}

static void describe_effects(const Differences *member, Phrase *phrase)
{
    const Differences entries = compare_entries(member->before, member->after);
    if (entries.count != 1) {
        buffer_printf(&phrase->text, "%s the clip's %s", verb_for(member), member->name);
        return;
    }
    buffer_printf(&phrase->text, "%s 1 entry of %s at ", verb_for(&entries), member->name);
    phrase_add_name(phrase, entries.name);
    buffer_add(&phrase->text, " s");
}

static void describe_property(const Differences *member, Phrase *phrase)
{
    const JsonNode *value = member->after;
    const bool is_simple = value && value->kind != JSON_OBJECT && value->kind != JSON_ARRAY;
    buffer_printf(&phrase->text, "%s the clip's ", is_simple ? "set" : verb_for(member));
    phrase_add_name(phrase, member->name);
    if (!is_simple)
        return;
    Buffer text = {0};
    buffer_append(&text, value->start, (size_t)(value->end - value->start));
    buffer_add(&phrase->text, " to ");
    phrase_add_name(phrase, text.data);
    buffer_free(&text);
}

void describe_members(const Clip *before, const Clip *after, Phrase *phrase)
{
    const Differences found = compare_clips(before, after);
    const bool follows_keys = phrase->text.length > 0;
    if (found.count == 0)
        return;
    if (found.count > 1) {
        buffer_add(&phrase->text, follows_keys ? ", and " : "changed ");
        buffer_printf(&phrase->text, "%zu properties", found.count);
    } else if (follows_keys) {
        buffer_add(&phrase->text, ", and ");
        phrase_add_name(phrase, found.name);
    } else if (before->loop != LOOP_OFF && after->loop == LOOP_OFF) {
        buffer_add(&phrase->text, "set the clip to play once");
    } else if (text_is_one_of(found.name, after->format->effect_names)) {
        describe_effects(&found, phrase);
    } else {
        describe_property(&found, phrase);
    }
}
