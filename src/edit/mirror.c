/* Mirrors a clip's text. It works on the JSON, not on the keys as read, so that keys which the
 * target skips are mirrored too and a second mirror gives the first text back. */
#include "mirror.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/operations.h"
#include "keybone/format/animation.h"

#include <string.h>

static const bool NEGATED[CHANNEL_COUNT][AXIS_COUNT] = {
    {true, false, false}, {false, true, true}, {false, false, false}};

static const char *const YAW_INPUTS[] = {"query.target_y_rotation", "query.head_y_rotation",
                                         "query.body_y_rotation", "query.yaw_speed",
                                         "ysm.head_yaw"};

typedef struct {
    const Clip *clip;
    JsonEdit *edit;
    Strings inputs;
    const char *bone;
    ChannelKind kind;
    Strings broken; /* bones with Molang that does not parse */
    Strings bare;   /* bones with a bare value that the target skips */
    Strings sided;  /* names that hold left or right, and were kept */
} Mirror;

bool mirror_negates(ChannelKind kind, size_t axis)
{
    return NEGATED[kind][axis];
}

static const char *toggle_sign(Arena *arena, const char *number)
{
    const int lead = (int)strspn(number, " \t\r\n");
    const char sign = number[lead];
    return arena_printf(arena, "%.*s%s%s", lead, number, sign == '-' ? "" : "-",
                        number + lead + (sign == '-' || sign == '+' ? 1 : 0));
}

static const char *mirror_molang(Mirror *mirror, const char *source, bool negate)
{
    const Molang *expression =
        molang_compile(&mirror->edit->arena, source, runtime_dialect(mirror->clip->runtime));
    if (expression->fault != MOLANG_VALID) {
        strings_add_once(&mirror->broken, mirror->bone);
        return source;
    }
    for (size_t i = 0; i < expression->input_count; i++) {
        const char *name = expression->inputs[i];
        if (clip_name_side(name) != SIDE_NONE && !strings_contain(&mirror->inputs, name))
            strings_add_once(&mirror->sided, name);
    }
    Buffer out = {0};
    molang_mirror(expression, (MolangMirror){negate, &mirror->inputs}, &out);
    return buffer_move_to_arena(&out, &mirror->edit->arena);
}

/* The mirror of one number or string on one axis. */
static JsonNew *mirror_scalar(Mirror *mirror, const JsonNode *node, size_t axis)
{
    Arena *arena = &mirror->edit->arena;
    const bool negate = NEGATED[mirror->kind][axis];
    JsonNew *same = json_new_copy(arena, node);
    const char *text = json_string(arena, node);
    double number = 0;
    if (!text)
        return negate && json_number(node, &number) && number != 0
                   ? json_new_text(arena, toggle_sign(arena, same->text))
                   : same;
    const char *mirrored = !number_parse(text, &number) ? mirror_molang(mirror, text, negate)
                           : negate && number != 0      ? toggle_sign(arena, text)
                                                        : text;
    return text_equal(mirrored, text) ? same : json_new_string(arena, mirrored);
}

static bool is_scalar(const JsonNode *node)
{
    return node->kind == JSON_NUMBER || node->kind == JSON_STRING;
}

/* One value for all three axes has to become three, unless they still agree. */
static void mirror_uniform(Mirror *mirror, const JsonNode *whole, const JsonNode *scalar)
{
    JsonNew *list = json_new_container(&mirror->edit->arena, JSON_NEW_LIST);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        json_new_add(list, NULL, mirror_scalar(mirror, scalar, axis));
    const bool agree = text_equal(list->first->text, list->last->text);
    json_edit_replace(mirror->edit, agree ? scalar : whole, agree ? list->first : list);
}

static void mirror_list(Mirror *mirror, const JsonNode *list)
{
    size_t axis = 0;
    if (list->count == 1 && is_scalar(list->first) && mirror->clip->runtime.target->short_lists) {
        mirror_uniform(mirror, list, list->first);
        return;
    }
    JSON_EACH (item, list) {
        if (is_scalar(item) && axis < AXIS_COUNT)
            json_edit_replace(mirror->edit, item, mirror_scalar(mirror, item, axis));
        JSON_EACH (turn, item)
            if (turn->name && is_scalar(turn) && turn->name[0] >= 'x' && turn->name[0] <= 'z' &&
                !turn->name[1])
                json_edit_replace(mirror->edit, turn,
                                  mirror_scalar(mirror, turn, (size_t)(turn->name[0] - 'x')));
        axis++;
    }
}

/* A whole channel or key that is one number or string. Three values in its place would start to
 * play in a target that passes over one. */
static void mirror_bare(Mirror *mirror, const JsonNode *node)
{
    if (mirror->clip->runtime.target->bare_values)
        mirror_uniform(mirror, node, node);
    else if (mirror->kind != CHANNEL_SCALE)
        strings_add_once(&mirror->bare, mirror->bone);
}

/* A key's time may be misspelled, as in "0,5" or "end". Such a key is mirrored too, since it plays
 * once it is mended. A text under a name without digits is taken for a comment. */
static bool is_key(const JsonNode *member)
{
    if (is_scalar(member))
        return strpbrk(member->name, "0123456789") != NULL;
    return !text_equal(member->name, "easingArgs");
}

typedef enum { LEVEL_CHANNEL, LEVEL_KEY, LEVEL_VALUE } Level;

static void mirror_value(Mirror *mirror, const JsonNode *node, Level level)
{
    static const char *const value_members[] = {"pre", "post", "vector", NULL};
    if (node->kind == JSON_ARRAY)
        mirror_list(mirror, node);
    else if (is_scalar(node) && level == LEVEL_VALUE)
        mirror_uniform(mirror, node, node);
    else if (is_scalar(node))
        mirror_bare(mirror, node);
    if (node->kind != JSON_OBJECT)
        return;
    JSON_EACH (member, node) {
        if (text_is_one_of(member->name, value_members))
            mirror_value(mirror, member, LEVEL_VALUE);
        else if (level == LEVEL_CHANNEL && is_key(member))
            mirror_value(mirror, member, LEVEL_KEY);
    }
}

static void mirror_effect(Mirror *mirror, const JsonNode *node, Pairing *pairing)
{
    Arena *arena = &mirror->edit->arena;
    const char *text = node->name ? json_string(arena, node) : NULL;
    if (text && text_equal(node->name, "locator")) {
        const char *swapped = bone_name_swapped(arena, text);
        const char *partner = pairing_partner(pairing, text);
        if (partner != text || swapped != text)
            json_edit_replace(mirror->edit, node,
                              json_new_string(arena, partner != text ? partner : swapped));
    } else if (text && clip_name_side(text) != SIDE_NONE) {
        strings_add_once(&mirror->sided, text);
    }
    JSON_EACH (child, node)
        mirror_effect(mirror, child, pairing);
}

static void report(Strings *notes, const Clip *clip, Strings *names, const char *what)
{
    if (names->count) {
        Buffer list = {0};
        strings_join(names, NOT_FOUND, &list);
        strings_printf(notes, "%s: %s: %s", clip->name, what, buffer_text(&list));
        buffer_free(&list);
    }
    strings_free(names);
}

Pairing *mirror_pairing(Session *session, const Clip *clip)
{
    Document *document = session->document;
    const size_t index = clip ? document_find_clip(document, clip->name) : NOT_FOUND;
    /* Each of a file's clips may have its own entity; one on the clipboard has none. */
    if (index != NOT_FOUND && document->clips.items[index].clip == clip)
        document_show_clip(document, clip->name);
    const Rig *rig = document_rig(document);
    const bool certain = resolver_rig_is_given(document->resolver) || (rig && rig->named_by_entity);
    return pairing_create(&(PairingRules){rig, certain, session->pairs.items, session->pairs.count},
                          clip);
}

void mirror_list_inputs(const Session *session, Strings *inputs)
{
    for (size_t i = 0; i < COUNT_OF(YAW_INPUTS); i++)
        strings_add(inputs, YAW_INPUTS[i]);
    for (size_t i = 0; i < session->negated.count; i++)
        strings_add(inputs, session->negated.items[i]);
}

void mirror_clip(Session *session, const Clip *clip, JsonEdit *edit, Strings *notes)
{
    Mirror mirror = {.clip = clip, .edit = edit};
    Pairing *pairing = mirror_pairing(session, clip);
    Strings stranded = {0};
    mirror_list_inputs(session, &mirror.inputs);
    JSON_EACH (bone, json_get(clip->node, "bones")) {
        if (!bone->name)
            continue;
        mirror.bone = bone->name;
        json_edit_rename(edit, bone, pairing_partner(pairing, bone->name));
        pairing_warn_of_parents(pairing, bone->name, notes);
        if (pairing_is_stranded(pairing, bone->name))
            strings_add(&stranded, bone->name);
        JSON_EACH (channel, bone) {
            mirror.kind = channel->name ? channel_named(channel->name) : CHANNEL_COUNT;
            if (mirror.kind != CHANNEL_COUNT)
                mirror_value(&mirror, channel, LEVEL_CHANNEL);
        }
    }
    for (const char *const *name = EFFECT_MEMBERS; *name; name++)
        if (json_get(clip->node, *name))
            mirror_effect(&mirror, json_get(clip->node, *name), pairing);
    report(notes, clip, &stranded,
           "off-centre bones with no partner were mirrored in place (pair A B, or --pair A=B, "
           "gives one)");
    report(notes, clip, &mirror.sided, "names that hold a side were kept");
    report(notes, clip, &mirror.broken, "Molang that does not parse was left as it is, in");
    report(notes, clip, &mirror.bare,
           "one value in place of three does not play, and was left as it is, in");
    strings_free(&mirror.inputs);
    pairing_free(pairing);
}

bool mirror_op_flip(Session *session, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    mirror_clip(session, clip, &edit, &session->notes);
    return session_apply_to_clip(session, clip, &edit, error);
}
