/* Both formats give an entry as one effect or a list, and an effect as a string or an object. */
#include "keybone/format/effect_names.h"

#include "keybone/base/text.h"

#include <string.h>

/* `member` is where an effect that is an object has the string. With NULL, the effect is it. */
static void add_strings(const JsonNode *node, const char *member, StringNodes *strings)
{
    if (node->kind == JSON_ARRAY) {
        JSON_EACH (item, node)
            add_strings(item, member, strings);
        return;
    }
    const JsonNode *string = member ? json_get(node, member) : node;
    if (json_is(string, JSON_STRING))
        ARRAY_PUSH(*strings, string);
}

static void add_of_kind(const Clip *clip, EffectKind kind, const char *member, StringNodes *strings)
{
    for (size_t i = 0; i < clip->effects[kind].count; i++)
        add_strings(clip->effects[kind].entries[i].node, member, strings);
}

void clip_list_effect_names(const Clip *clip, StringNodes *names)
{
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        add_of_kind(clip, kind, NULL, names);
        add_of_kind(clip, kind, "effect", names);
    }
}

void clip_list_effect_scripts(const Clip *clip, StringNodes *scripts)
{
    add_of_kind(clip, EFFECT_TIMELINE, NULL, scripts);
    add_of_kind(clip, EFFECT_PARTICLE, "pre_effect_script", scripts);
    add_of_kind(clip, EFFECT_PARTICLE, "script", scripts);
}

const char *effect_renamed(Arena *arena, const char *text, const char *from, const char *to)
{
    if (!text_starts_with(text, from))
        return NULL;
    const char *rest = text + strlen(from);
    if (*rest && !text_equal(rest, ";"))
        return NULL;
    return arena_printf(arena, "%s%s", to, rest);
}

bool clip_rename_effect(JsonEdit *edit, const Clip *clip, const char *from, const char *to)
{
    Arena *arena = &edit->arena;
    StringNodes names = {0};
    bool found = false;
    clip_list_effect_names(clip, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *text = effect_renamed(arena, json_string(arena, names.items[i]), from, to);
        if (text) {
            json_edit_replace(edit, names.items[i], json_new_string(arena, text));
            found = true;
        }
    }
    ARRAY_FREE(names);
    return found;
}
