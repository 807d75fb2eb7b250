/* Reading and respelling single values, as every format does. */
#include "scalars.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

void format_note_flaw(Clip *clip, Fault fault, const JsonNode *node, const char *format, ...)
{
    const Cost cost = target_cost(clip->runtime.target, fault);
    if (cost == COST_NOTHING)
        return;
    /* One value that stands for three axes is read three times. */
    const Flaw *last = clip->flaws;
    if (last && last->node == node && last->fault == fault)
        return;

    va_list arguments;
    va_start(arguments, format);
    const Flaw flaw = {fault, node, arena_vprintf(&clip->arena, format, arguments), last};
    va_end(arguments);
    clip->flaws = arena_copy(&clip->arena, &flaw, 1, sizeof flaw);
    if (cost_stops_clip(cost) && cost > clip->dropped_cost) {
        clip->dropped = flaw.what;
        clip->dropped_cost = cost;
    }
}

bool format_read_number(Arena *arena, const JsonNode *node, double *number)
{
    const char *text = json_string(arena, node);
    return text ? number_parse(text, number) : json_number(node, number);
}

const char *format_toggle_sign(Arena *arena, const char *number)
{
    const int spaces = (int)strspn(number, " \t\r\n");
    const char *digits = number + spaces;
    if (*digits == '-')
        return arena_printf(arena, "%.*s%s", spaces, number, digits + 1);
    if (*digits == '+')
        digits++;
    return arena_printf(arena, "%.*s-%s", spaces, number, digits);
}

/* The text is Molang, or a number in quotes. */
static const char *mirror_text(Arena *arena, const MirrorRules *rules, const char *bone,
                               const char *text, bool negate)
{
    double number = 0;
    if (!number_parse(text, &number))
        return rules->molang(rules->context, bone, text, negate);
    if (negate && number != 0)
        return format_toggle_sign(arena, text);
    return text;
}

JsonNew *format_mirror_scalar(Arena *arena, const MirrorRules *rules, const char *bone,
                              const JsonNode *node, bool negate)
{
    JsonNew *same = json_new_copy(arena, node);
    if (node->kind == JSON_STRING) {
        const char *text = json_string(arena, node);
        const char *mirrored = mirror_text(arena, rules, bone, text, negate);
        return text_equal(mirrored, text) ? same : json_new_string(arena, mirrored);
    }
    double number = 0;
    if (!negate || !json_number(node, &number) || number == 0)
        return same;
    return json_new_text(arena, format_toggle_sign(arena, same->text));
}

void format_mirror_effect_member(JsonEdit *edit, const MirrorRules *rules, const JsonNode *member)
{
    Arena *arena = &edit->arena;
    const char *text = json_string(arena, member);
    if (!text_equal(member->name, "locator")) {
        rules->left_effect_text(rules->context, text);
        return;
    }
    const char *mirrored = rules->locator(rules->context, text);
    if (mirrored)
        json_edit_replace(edit, member, json_new_string(arena, mirrored));
}

bool format_mentions_clock(const JsonNode *node)
{
    static const char clock[] = ".anim_time";
    return memmem(node->start, (size_t)(node->end - node->start), clock, sizeof clock - 1) != NULL;
}
