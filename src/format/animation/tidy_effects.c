/* Tidies a clip's sounds, particles and timeline. Each of the three is an object whose names are
 * times. An entry holds one effect or a list of them, and is dropped whole if the new target cannot
 * read some part of it. */
#include "tidy_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

typedef struct {
    const Tidier *tidier;
    JsonEdit *edit;
    const Clip *clip;
    const char *name; /* of the member that holds the effects */
    EffectKind kind;
} EffectTable;

static EffectKind effect_kind_named(const char *name)
{
    if (text_equal(name, "timeline"))
        return EFFECT_TIMELINE;
    return text_equal(name, "particle_effects") ? EFFECT_PARTICLE : EFFECT_SOUND;
}

static const JsonNode *first_effect(const JsonNode *entry)
{
    return entry->kind == JSON_ARRAY ? entry->first : entry;
}

static const JsonNode *next_effect(const JsonNode *entry, const JsonNode *effect)
{
    return entry->kind == JSON_ARRAY ? effect->next : NULL;
}

/* A target that runs its timeline takes commands ("/say"), events ("@s event") and Molang that sets
 * a variable. Another target's timeline may hold any words, such as "shake". */
static bool is_readable_script(const EffectTable *table, const JsonNode *node)
{
    const Tidier *tidier = table->tidier;
    const char *text = json_string(&table->edit->arena, node);
    if (!text)
        return false;
    if (tidier->from == tidier->to || !tidier->to->scripts)
        return true;
    if (text[0] == '/' || text[0] == '@')
        return true;
    const Molang *script = molang_compile(&table->edit->arena, text, (MolangDialect){0});
    return (script->uses & MOLANG_SETS_VARIABLE) && (script->uses & MOLANG_USES_STATEMENTS);
}

static bool is_readable_effect(const EffectTable *table, const JsonNode *effect)
{
    if (table->kind == EFFECT_TIMELINE)
        return is_readable_script(table, effect);
    return json_is(json_get(effect, "effect"), JSON_STRING);
}

static bool is_readable_entry(const EffectTable *table, const JsonNode *entry)
{
    for (const JsonNode *effect = first_effect(entry); effect; effect = next_effect(entry, effect))
        if (!is_readable_effect(table, effect))
            return false;
    return true;
}

static void check_script(const EffectTable *table, const JsonNode *entry, const JsonNode *script)
{
    Arena *arena = &table->edit->arena;
    const char *text = json_string(arena, script);
    if (!text || !effect_text_is_molang(text))
        return;
    const char *where = arena_printf(arena, "%s at %s s", table->name, entry->name);
    tidy_require_molang(table->tidier, arena, table->clip, text, where);
}

static bool is_well_typed(const JsonNode *member)
{
    /* Being bound is the default, and only `false` may be written. */
    if (text_equal(member->name, "bind_to_actor"))
        return member->kind == JSON_FALSE;
    return member->kind == JSON_STRING;
}

static void tidy_sound_or_particle(const EffectTable *table, const JsonNode *effect)
{
    static const char *const sound_members[] = {"effect", "locator", NULL};
    static const char *const particle_members[] = {"effect", "locator", "pre_effect_script",
                                                   "bind_to_actor", NULL};
    const char *const *known = table->kind == EFFECT_PARTICLE ? particle_members : sound_members;
    MemberList kept = tidy_keep_members(table->tidier, table->edit, effect, known);
    for (size_t i = 0; i < kept.count; i++)
        if (!is_well_typed(kept.items[i]))
            tidy_drop_member(table->tidier, table->edit, kept.items[i]);
    ARRAY_FREE(kept);
}

static void tidy_entry(const EffectTable *table, const JsonNode *entry)
{
    double time = 0;
    const bool has_time = number_parse(entry->name, &time) && time >= 0;
    if (!has_time || !is_readable_entry(table, entry)) {
        const char *what = arena_printf(&table->edit->arena, "an entry of %s that %s cannot read",
                                        table->name, table->tidier->to->title);
        tidy_drop(table->tidier, table->edit, entry, what);
        return;
    }
    if (!animation_is_plain_time(entry->name))
        json_edit_rename(table->edit, entry, number_time_text(time).text);
    for (const JsonNode *effect = first_effect(entry); effect;
         effect = next_effect(entry, effect)) {
        if (table->kind == EFFECT_TIMELINE) {
            check_script(table, entry, effect);
        } else {
            check_script(table, entry, json_get(effect, "pre_effect_script"));
            tidy_sound_or_particle(table, effect);
        }
    }
}

void tidy_effects(const Tidier *tidier, JsonEdit *edit, const Clip *clip, const JsonNode *effects)
{
    if (effects->kind != JSON_OBJECT) {
        tidy_drop_member(tidier, edit, effects);
        return;
    }
    const EffectTable table = {tidier, edit, clip, effects->name, effect_kind_named(effects->name)};
    MemberList entries = tidy_keep_members(tidier, edit, effects, NULL);
    for (size_t i = 0; i < entries.count; i++)
        tidy_entry(&table, entries.items[i]);
    ARRAY_FREE(entries);
}
