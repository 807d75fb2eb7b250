#include "keybone/check/diff.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <math.h>
#include <string.h>

enum { LONGEST_SHOWN = 70 };

typedef struct {
    Arena *arena;
    ARRAY(DiffEntry) entries;
    DiffEntry place; /* the bone, channel and time being compared */
} Differ;

static const DiffEntry NOWHERE = {.channel = CHANNEL_COUNT, .time = (double)NAN};

static void add_entry(Differ *differ, DiffSubject subject, const char *member, const char *before,
                      const char *after)
{
    DiffEntry entry = differ->place;
    entry.kind = !before ? DIFF_ADDED : !after ? DIFF_REMOVED : DIFF_CHANGED;
    entry.subject = subject;
    entry.member = member ? arena_strdup(differ->arena, member) : NULL;
    entry.before = before;
    entry.after = after;
    ARRAY_PUSH(differ->entries, entry);
}

/* On one line, and cut short if it is long. */
static const char *describe_node(Differ *differ, const JsonNode *node)
{
    if (!node)
        return NULL;
    Buffer text = {0};
    const char *at = node->start;
    for (; at < node->end && (text.length < LONGEST_SHOWN || utf8_continues(*at)); at++)
        if (!is_space(*at) || !is_space(at[1]))
            buffer_add_char(&text, (char)(is_space(*at) ? ' ' : *at));
    buffer_add(&text, at < node->end ? "..." : "");
    return buffer_move_to_arena(&text, differ->arena);
}

/* A list of one effect is that effect. */
static const JsonNode *unlisted(const JsonNode *node)
{
    return node && node->kind == JSON_ARRAY && node->count == 1 && node->parent &&
                   node->parent->name && text_is_one_of(node->parent->name, EFFECT_MEMBERS)
               ? node->first
               : node;
}

static bool same_member(Differ *differ, const JsonNode *a, const JsonNode *b)
{
    const char *first = json_string(differ->arena, a);
    const char *second = json_string(differ->arena, b);
    return json_same_meaning(a, b) ||
           (first && second &&
            molang_same(molang_compile(differ->arena, first, (MolangDialect){0}),
                        molang_compile(differ->arena, second, (MolangDialect){0})));
}

static const JsonNode *counterpart(const JsonNode *object, const char *name)
{
    const JsonNode *found = json_get(object, name);
    double time = 0;
    double other = 0;
    JSON_EACH (member, !found && number_parse(name, &time) ? object : NULL)
        if (member->name && number_parse(member->name, &other) && other == time)
            found = member;
    return found;
}

/* Compares all members but those that are compared by what they mean. Effects go time by time. */
static void diff_members(Differ *differ, const JsonNode *before, const JsonNode *after,
                         const char *const *except, const char *within)
{
    for (size_t side = 0; side < 2; side++) {
        const JsonNode *own = side ? after : before;
        JSON_EACH (member, json_is(own, JSON_OBJECT) ? own : NULL) {
            const JsonNode *other = counterpart(side ? before : after, member->name);
            if (text_is_one_of(member->name, except) || json_get(own, member->name) != member ||
                (side && other) || same_member(differ, unlisted(member), unlisted(other)))
                continue;
            const JsonNode *old = side ? NULL : member;
            const JsonNode *new = side ? member : other;
            if (!within && text_is_one_of(member->name, EFFECT_MEMBERS) &&
                member->kind == JSON_OBJECT && (!other || other->kind == JSON_OBJECT))
                diff_members(differ, old, new, (const char *const[]){NULL}, member->name);
            else
                add_entry(differ, DIFF_OF_MEMBER,
                          within ? arena_printf(differ->arena, "%s %s", within, member->name)
                                 : member->name,
                          describe_node(differ, old), describe_node(differ, new));
        }
    }
}

static bool same_part(const Part *a, const Part *b)
{
    return a->molang && b->molang ? molang_same(a->molang, b->molang) : part_equal(a, b);
}

static bool same_value(const Value *a, const Value *b)
{
    return same_part(&a->part[0], &b->part[0]) && same_part(&a->part[1], &b->part[1]) &&
           same_part(&a->part[2], &b->part[2]);
}

static bool same_key(const Key *a, const Key *b)
{
    return same_value(&a->pre, &b->pre) && same_value(&a->post, &b->post) &&
           key_is_smooth(a) == key_is_smooth(b) && a->from_rest == b->from_rest &&
           easing_equal(a->curve.easing, b->curve.easing);
}

static void add_value(Buffer *out, const Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Part *part = &value->part[axis];
        buffer_add(out, axis ? ", " : "[");
        if (part->molang)
            json_quote(out, part->molang->source);
        else
            buffer_add(out, number_text(part->number).text);
    }
    buffer_add_char(out, ']');
}

static const char *describe_key(Differ *differ, const Key *key)
{
    if (!key)
        return NULL;
    Buffer text = {0};
    if (key_is_jump(key)) {
        buffer_add(&text, "pre ");
        add_value(&text, &key->pre);
        buffer_add(&text, " post ");
    }
    add_value(&text, &key->post);
    buffer_printf(&text, "%s%s", key->from_rest ? " with no pre" : "",
                  key_is_smooth(key) ? " catmullrom" : "");
    if (key->curve.easing.family != EASING_NONE)
        buffer_printf(&text, " %s", easing_name(key->curve.easing));
    if (key->curve.easing.has_argument)
        buffer_printf(&text, "(%s)", number_text(key->curve.easing.argument).text);
    return buffer_move_to_arena(&text, differ->arena);
}

static const char *describe_count(Differ *differ, size_t keys)
{
    return arena_printf(differ->arena, "%zu key%s", keys, text_plural(keys));
}

static void diff_keys(Differ *differ, const Channel *before, const Channel *after,
                      const Target *target)
{
    const char *const *read =
        target->played_key_members ? target->played_key_members : target->key_members;
    for (size_t i = 0, j = 0; i < before->count || j < after->count;) {
        const Key *old =
            i < before->count && (j == after->count || before->keys[i].time <= after->keys[j].time)
                ? &before->keys[i]
                : NULL;
        const Key *new =
            j < after->count && (i == before->count || after->keys[j].time <= before->keys[i].time)
                ? &after->keys[j]
                : NULL;
        const Key *either = old ? old : new;
        differ->place.time =
            !either || (before->constant && after->constant) ? (double)NAN : either->time;
        if (!old || !new || !same_key(old, new))
            add_entry(differ, DIFF_OF_KEY, NULL, describe_key(differ, old),
                      describe_key(differ, new));
        if (old && new)
            diff_members(differ, old->text.node, new->text.node, read, NULL);
        i += old ? 1 : 0;
        j += new ? 1 : 0;
    }
    differ->place.time = (double)NAN;
}

static void diff_channel(Differ *differ, const Channel *before, const Channel *after,
                         const Target *target)
{
    if (before->turn_count || after->turn_count) {
        if (!json_same_meaning(before->node, after->node))
            add_entry(differ, DIFF_OF_CHANNEL, NULL, describe_node(differ, before->node),
                      describe_node(differ, after->node));
    } else if (!before->count != !after->count) {
        add_entry(differ, DIFF_OF_CHANNEL, NULL,
                  before->count ? describe_count(differ, before->count) : NULL,
                  after->count ? describe_count(differ, after->count) : NULL);
    } else {
        diff_keys(differ, before, after, target);
        if (!before->unsorted != !after->unsorted)
            add_entry(differ, DIFF_OF_CHANNEL, NULL, before->unsorted ? "out of order" : "in order",
                      after->unsorted ? "out of order" : "in order");
    }
}

static const char *describe_bone(Differ *differ, const Bone *bone)
{
    return describe_count(differ, bone->channels[0].count + bone->channels[1].count +
                                      bone->channels[2].count);
}

static void diff_bones(Differ *differ, const Clip *before, const Clip *after)
{
    for (size_t i = 0; i < before->bone_count; i++) {
        const Bone *old = &before->bones[i];
        const Bone *new = clip_find_played_bone(after, old->name);
        differ->place.bone = old->name;
        if (!new) {
            add_entry(differ, DIFF_OF_BONE, NULL, describe_bone(differ, old), NULL);
            continue;
        }
        diff_members(differ, old->node, new->node,
                     (const char *const[]){"position", "rotation", "scale", NULL}, NULL);
        for (differ->place.channel = 0; differ->place.channel < CHANNEL_COUNT;
             differ->place.channel++)
            diff_channel(differ, &old->channels[differ->place.channel],
                         &new->channels[differ->place.channel], after->runtime.target);
    }
    for (size_t i = 0; i < after->bone_count; i++) {
        differ->place.bone = after->bones[i].name;
        if (!clip_find_played_bone(before, after->bones[i].name))
            add_entry(differ, DIFF_OF_BONE, NULL, NULL, describe_bone(differ, &after->bones[i]));
    }
    differ->place = NOWHERE;
}

static const char *describe_length(Differ *differ, const Clip *clip)
{
    return clip->length > 0 ? arena_strdup(differ->arena, number_text(clip->length).text) : "none";
}

static void diff_clips(Differ *differ, const Clip *before, const Clip *after)
{
    if (before->length != after->length)
        add_entry(differ, DIFF_OF_MEMBER, "length", describe_length(differ, before),
                  describe_length(differ, after));
    if (before->loop != after->loop)
        add_entry(differ, DIFF_OF_MEMBER, "loop", loop_name(before->loop), loop_name(after->loop));
    diff_members(differ, before->node, after->node,
                 (const char *const[]){"animation_length", "loop", "bones", NULL}, NULL);
    diff_bones(differ, before, after);
}

/* Files the entries so far under a clip. */
static void add_clip(Diff *diff, Differ *differ, ClipDiff clip)
{
    clip.entries =
        arena_copy(&diff->arena, differ->entries.items, differ->entries.count, sizeof(DiffEntry));
    clip.entry_count = differ->entries.count;
    differ->entries.count = 0;
    ARRAY_PUSH(diff->clips, clip);
}

/* A clip that only `after` has, and that says the same as this one. */
static size_t find_renamed(Differ *differ, const Clip *clip, Document *before, Document *after,
                           const bool *taken)
{
    for (size_t i = 0; i < after->clips.count; i++) {
        if (taken[i] || document_find_clip(before, after->clips.items[i].name) != NOT_FOUND ||
            clip_key_count(clip) != clip_key_count(document_clip(after, i)) ||
            clip_key_count(clip) == 0)
            continue;
        diff_clips(differ, clip, document_clip(after, i));
        const bool same = differ->entries.count == 0;
        differ->entries.count = 0;
        if (same)
            return i;
    }
    return NOT_FOUND;
}

static void add_whole_clip(Diff *diff, Differ *differ, const Clip *clip, DiffKind kind)
{
    const char *size = describe_count(differ, clip_key_count(clip));
    add_entry(differ, DIFF_OF_CLIP, NULL, kind == DIFF_REMOVED ? size : NULL,
              kind == DIFF_ADDED ? size : NULL);
    add_clip(diff, differ, (ClipDiff){.name = clip->name, .kind = kind});
}

static void diff_file_members(Diff *diff, Differ *differ, const Document *before,
                              const Document *after)
{
    Arena arena = {0};
    Error error;
    const JsonNode *roots[2];
    for (size_t i = 0; i < 2; i++) {
        const Buffer *text = i ? &after->file.text : &before->file.text;
        const bool usual = document_outline(i ? after : before, &arena)->count <= 2;
        roots[i] =
            json_parse(&arena, "", text->data, text->length, usual ? 1 : JSON_DEPTH_LIMIT, &error);
    }
    diff_members(differ, roots[0], roots[1], (const char *const[]){"animations", NULL}, NULL);
    if (differ->entries.count && before->clips.count && after->clips.count)
        add_clip(diff, differ, (ClipDiff){.kind = DIFF_CHANGED});
    differ->entries.count = 0;
    arena_free(&arena);
}

Diff diff_documents(Document *before, Document *after)
{
    Diff diff = {0};
    Differ differ = {.arena = &diff.arena, .place = NOWHERE};
    bool *taken = arena_alloc(&diff.arena, after->clips.count, sizeof *taken);
    diff_file_members(&diff, &differ, before, after);
    for (size_t i = 0; i < before->clips.count; i++) {
        const Clip *old = document_clip(before, i);
        const size_t same_name = document_find_clip(after, old->name);
        const size_t index =
            same_name != NOT_FOUND ? same_name : find_renamed(&differ, old, before, after, taken);
        if (index == NOT_FOUND) {
            add_whole_clip(&diff, &differ, old, DIFF_REMOVED);
            continue;
        }
        const Clip *new = document_clip(after, index);
        taken[index] = true;
        diff_clips(&differ, old, new);
        const bool played_otherwise = !target_plays_like(old->runtime.target, new->runtime.target);
        const Difference motion =
            differ.entries.count || played_otherwise ? clip_compare(old, new) : (Difference){0};
        if (same_name == NOT_FOUND || differ.entries.count || motion.degrees > 1e-6)
            add_clip(&diff, &differ,
                     (ClipDiff){.name = new->name,
                                .old_name = old->name,
                                .kind = same_name == NOT_FOUND ? DIFF_RENAMED : DIFF_CHANGED,
                                .motion = motion});
    }
    for (size_t i = 0; i < after->clips.count; i++)
        if (!taken[i])
            add_whole_clip(&diff, &differ, document_clip(after, i), DIFF_ADDED);
    ARRAY_FREE(differ.entries);
    return diff;
}

void diff_free(Diff *diff)
{
    ARRAY_FREE(diff->clips);
    arena_free(&diff->arena);
}
