/* Questions about clips, channels and values that need no sampling. */
#include "keybone/anim/clip.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    double rest;
    double unit;
    bool negated[AXIS_COUNT]; /* by a mirror */
} CHANNELS[CHANNEL_COUNT] = {
    [CHANNEL_POSITION] = {"position", 0, 0.1, {true, false, false}},
    [CHANNEL_ROTATION] = {"rotation", 0, 1, {false, true, true}},
    [CHANNEL_SCALE] = {"scale", 1, 0.01, {false, false, false}},
    [CHANNEL_BEND] = {"bend", 0, 1, {false, false, false}},
};

bool effect_text_is_molang(const char *text)
{
    text += strspn(text, " \t");
    const bool is_command_or_event = *text == '/' || *text == '@';
    return !is_command_or_event && strchr(text, ';');
}

void file_header_release(FileHeader *header)
{
    if (!header || --header->holders > 0)
        return;
    if (header->free_content)
        header->free_content(header->content);
    arena_free(&header->arena);
    free(header);
}

void clip_free(Clip *clip)
{
    if (!clip)
        return;
    file_header_release(clip->header);
    names_free(&clip->bone_index);
    arena_free(&clip->arena);
    free(clip);
}

const char *bone_played_name(Arena *arena, const Target *target, const char *written)
{
    if (target->bone_names != BONE_NAMES_SNAKE_CASE)
        return written;
    Buffer name = {0};
    for (const char *at = written; *at; at++) {
        if (to_lower(*at) != *at)
            buffer_add_char(&name, '_');
        buffer_add_char(&name, to_lower(*at));
    }
    return buffer_move_to_arena(&name, arena);
}

/* A bone may be asked for as it is played, or as it might be written. */
static size_t find_bone_index(const Clip *clip, const char *name)
{
    const size_t index = names_get(&clip->bone_index, name);
    if (index != NOT_FOUND || clip->runtime.target->bone_names != BONE_NAMES_SNAKE_CASE)
        return index;
    Arena arena = {0};
    const size_t played =
        names_get(&clip->bone_index, bone_played_name(&arena, clip->runtime.target, name));
    arena_free(&arena);
    return played;
}

const Bone *clip_find_bone(const Clip *clip, const char *name)
{
    const size_t index = find_bone_index(clip, name);
    if (index == NOT_FOUND)
        return NULL;
    const bool spellings_differ = clip->bone_index.count < clip->bone_count;
    for (size_t i = 0; spellings_differ && i < clip->bone_count; i++)
        if (text_equal(clip->bones[i].name, name))
            return &clip->bones[i];
    return &clip->bones[index];
}

const Bone *clip_find_played_bone(const Clip *clip, const char *name)
{
    const Bone *bone = clip_find_bone(clip, name);
    if (!bone || target_folds_bone_case(clip->runtime.target))
        return bone;
    return text_equal(bone->name, name) ? bone : NULL;
}

bool clip_adds_pivot(const Clip *clip, const char *name)
{
    Arena arena = {0};
    bool found = false;
    JSON_EACH (pivot, clip->pivots)
        found =
            found || text_equal(bone_played_name(&arena, clip->runtime.target, pivot->name), name);
    arena_free(&arena);
    return found;
}

/* Exporters write a bend of 0 for every limb, and that changes nothing in a picture. */
static bool bends_anything(const Clip *clip)
{
    const Value straight = value_default(CHANNEL_BEND);
    for (size_t i = 0; i < clip->bone_count; i++) {
        const Channel *bend = &clip->bones[i].channels[CHANNEL_BEND];
        for (size_t k = 0; k < bend->count; k++)
            if (!value_equal(&bend->keys[k].pre, &straight) ||
                !value_equal(&bend->keys[k].post, &straight))
                return true;
    }
    return false;
}

const char *clip_unshown_note(const Clip *clip)
{
    if (clip->has_unsolved_ik)
        return "the preview does not solve this project's IK; edits keep its null objects";
    const bool bends = bends_anything(clip);
    if (bends && clip->parents)
        return "the preview does not show this clip's 'bend' and 'parents'; edits keep them";
    if (bends)
        return "the preview does not show this clip's 'bend'; edits keep it";
    if (clip->parents)
        return "the preview does not show this clip's 'parents'; edits keep them";
    return NULL;
}

double clip_last_entry_time(const Clip *clip)
{
    double last = clip->last_key_time;
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        const EffectTrack *track = &clip->effects[kind];
        for (size_t i = 0; i < track->count; i++)
            if (track->entries[i].has_time && track->entries[i].time > last)
                last = track->entries[i].time;
    }
    return last;
}

size_t clip_key_count(const Clip *clip)
{
    size_t count = 0;
    for (size_t i = 0; i < clip->bone_count; i++) {
        for (size_t kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *channel = &clip->bones[i].channels[kind];
            count += channel->turn_count ? 1 : channel->count;
        }
    }
    return count;
}

/* One expression that is written for all three axes counts once. */
static bool has_own_molang(const Value *value, size_t axis)
{
    const Part *part = &value->part[axis];
    return part->molang && (axis == 0 || part->node != value->part[0].node);
}

static void channel_each_molang(const Bone *bone, const Channel *channel, MolangVisitor *visit,
                                void *context)
{
    for (size_t i = 0; i < channel->turn_count; i++)
        if (channel->turns[i].angle.molang)
            visit(context, bone, channel, NULL, &channel->turns[i].angle);
    for (size_t i = 0; i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        for (size_t axis = 0; key->has_pre && !key->pre_is_held && axis < AXIS_COUNT; axis++)
            if (has_own_molang(&key->pre, axis))
                visit(context, bone, channel, key, &key->pre.part[axis]);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            if (has_own_molang(&key->post, axis))
                visit(context, bone, channel, key, &key->post.part[axis]);
    }
}

void clip_each_molang(const Clip *clip, MolangVisitor *visit, void *context)
{
    for (size_t i = 0; i < clip->bone_count; i++)
        for (size_t kind = 0; kind < CHANNEL_COUNT; kind++)
            channel_each_molang(&clip->bones[i], &clip->bones[i].channels[kind], visit, context);
}

static void add_inputs(void *names, const Bone *bone, const Channel *channel, const Key *key,
                       const Part *part)
{
    (void)bone, (void)channel, (void)key;
    for (size_t i = 0; i < part->molang->input_count; i++)
        strings_add_once(names, part->molang->inputs[i]);
}

void clip_list_inputs(const Clip *clip, Strings *names)
{
    clip_each_molang(clip, add_inputs, names);
    strings_sort(names);
}

bool clip_name_is_legal(const char *name)
{
    if (!text_starts_with(name, "animation.") || text_equal(name, "animation."))
        return false;
    while (is_word_character(*name) || *name == '.')
        name++;
    return *name == '\0';
}

bool clip_name_is_id(const char *name)
{
    return *name && name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_.-/")] == '\0';
}

MolangDialect runtime_dialect(Runtime runtime)
{
    MolangDialect dialect = runtime.target->dialect;
    if (runtime.target->dialect_follows_engine)
        dialect.engine = runtime.engine;
    return dialect;
}

ChannelKind channel_kinds_of(const Target *target)
{
    return target->bends ? CHANNEL_COUNT : CHANNEL_BEND;
}

const char *channel_name(ChannelKind kind)
{
    return CHANNELS[kind].name;
}

ChannelKind channel_named(const char *name)
{
    ChannelKind kind = CHANNEL_POSITION;
    while (kind < CHANNEL_COUNT && !text_equal(name, CHANNELS[kind].name))
        kind++;
    return kind;
}

double channel_default(ChannelKind kind)
{
    return CHANNELS[kind].rest;
}

double channel_unit(ChannelKind kind)
{
    return CHANNELS[kind].unit;
}

bool channel_is_empty(const Channel *channel)
{
    return channel->count == 0 && channel->turn_count == 0;
}

bool mirror_negates(ChannelKind kind, size_t axis)
{
    return CHANNELS[kind].negated[axis];
}

size_t keys_up_to(const Key *keys, size_t count, double time)
{
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (keys[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *loop_name(LoopMode loop)
{
    static const char *const names[] = {[LOOP_OFF] = "off", [LOOP_ON] = "on", [LOOP_HOLD] = "hold"};
    return names[loop];
}

bool part_equal(const Part *a, const Part *b)
{
    if (a->molang || b->molang)
        return a->molang && b->molang && text_equal(a->molang->source, b->molang->source);
    return a->number == b->number;
}

bool value_equal(const Value *a, const Value *b)
{
    return part_equal(&a->part[0], &b->part[0]) && part_equal(&a->part[1], &b->part[1]) &&
           part_equal(&a->part[2], &b->part[2]);
}

bool value_is_uniform(const Value *value)
{
    return part_equal(&value->part[0], &value->part[1]) &&
           part_equal(&value->part[0], &value->part[2]);
}

bool value_has_molang(const Value *value)
{
    return value->part[0].molang || value->part[1].molang || value->part[2].molang;
}

Value value_of(Vec3 numbers)
{
    return (Value){
        {{.number = numbers.axis[0]}, {.number = numbers.axis[1]}, {.number = numbers.axis[2]}}};
}

Value value_default(ChannelKind kind)
{
    const double rest = channel_default(kind);
    return value_of((Vec3){{rest, rest, rest}});
}

bool key_is_jump(const Key *key)
{
    return key->has_pre && !value_equal(&key->pre, &key->post);
}

bool key_has_molang(const Key *key)
{
    return value_has_molang(&key->pre) || value_has_molang(&key->post);
}

Vec3 value_numbers(const Value *value)
{
    return (Vec3){{value->part[0].number, value->part[1].number, value->part[2].number}};
}

bool vec3_is_zero(Vec3 vector)
{
    return vector.axis[0] == 0 && vector.axis[1] == 0 && vector.axis[2] == 0;
}

Vec3 vec3_add(Vec3 a, Vec3 b, double factor)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        a.axis[axis] += b.axis[axis] * factor;
    return a;
}
