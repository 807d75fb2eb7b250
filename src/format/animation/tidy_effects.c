/* Tidies a clip's sounds, particles and timeline. Each of the three is an object whose names are
 * times. An entry holds one effect or a list of them, and is dropped whole if the new target cannot
 * read some part of it. For a target that takes no lists, a list becomes several entries. */
#include "tidy_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/molang/translate.h"
#include "operations.h"

#include <math.h>

/* In seconds. Effects this close together are as good as certain to play in one frame. */
static const double EFFECT_SPACING = 0.0001;

typedef struct {
    const Tidier *tidier;
    JsonEdit *edit;
    const Clip *clip;
    const JsonNode *node; /* the member that holds the effects */
    const char *name;     /* of that member */
    EffectKind kind;
    NameIndex times; /* that entries have, as animation_time_name spells them */
} EffectTable;

PRINTF_LIKE(2, 3) static void warn(const EffectTable *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *warning = arena_vprintf(&table->edit->arena, format, arguments);
    va_end(arguments);
    strings_add_once(&table->tidier->report->warnings, warning);
}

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

static bool runs_timeline(const Target *target)
{
    return target->scripts || target->needs.timeline_is_molang;
}

/* A timeline is read as statements even where a bone's value is not. */
static MolangDialect script_dialect(Runtime runtime)
{
    MolangDialect dialect = runtime_dialect(runtime);
    dialect.grammar = MOLANG_GRAMMAR_STANDARD;
    dialect.last_statement_counts = false; /* nothing reads a script's value */
    return dialect;
}

/* Gives NULL if the new target cannot run it. Commands ("/say") and events ("@s event") are only
 * for a target with `scripts`. A timeline that is not run may hold any words, such as "shake", and
 * of those only Molang that sets a variable is worth running. */
static const char *script_for_new_target(const EffectTable *table, const char *text)
{
    const Tidier *tidier = table->tidier;
    Arena *arena = &table->edit->arena;
    if (tidier->from == tidier->to || !runs_timeline(tidier->to))
        return text;
    if (text[0] == '/' || text[0] == '@')
        return tidier->to->scripts ? text : NULL;
    const MolangDialect to = script_dialect((Runtime){tidier->to, table->clip->runtime.engine});
    if (!runs_timeline(tidier->from)) {
        const unsigned uses = molang_compile(arena, text, to)->uses;
        return (uses & MOLANG_SETS_VARIABLE) && (uses & MOLANG_USES_STATEMENTS) ? text : NULL;
    }
    const Molang *script = molang_compile(arena, text, script_dialect(table->clip->runtime));
    /* What calls on one mod's functions means nothing to another. */
    if (!script->root || !(script->uses & MOLANG_SETS_VARIABLE))
        return NULL;
    script = molang_translate(arena, script, (MolangRequest){.to = to}).expression;
    return script ? script->source : NULL;
}

static bool is_readable_script(const EffectTable *table, const JsonNode *node)
{
    const char *text = json_string(&table->edit->arena, node);
    return text && script_for_new_target(table, text);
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
    return first_effect(entry) != NULL;
}

static void check_script(const EffectTable *table, const JsonNode *entry, const JsonNode *script)
{
    Arena *arena = &table->edit->arena;
    const char *text = json_string(arena, script);
    if (!text || !effect_text_is_molang(text) || !table->tidier->to->scripts)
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

static void tidy_effect(const EffectTable *table, const JsonNode *entry, const JsonNode *effect)
{
    if (table->kind != EFFECT_TIMELINE) {
        check_script(table, entry, json_get(effect, "pre_effect_script"));
        tidy_sound_or_particle(table, effect);
        return;
    }
    const char *text = json_string(&table->edit->arena, effect);
    const char *script = script_for_new_target(table, text);
    if (text_equal(script, text))
        check_script(table, entry, effect);
    else
        json_edit_replace(table->edit, effect, json_new_string(&table->edit->arena, script));
}

/* The text of one effect, as the new target should have it. */
static const JsonNew *tidied_effect(const EffectTable *table, const JsonNode *entry,
                                    const JsonNode *effect)
{
    JsonEdit *edit = table->edit;
    JsonEdit inner = json_edit_begin(edit->text, edit->first_indent, edit->style);
    EffectTable in_effect = *table;
    in_effect.edit = &inner;
    tidy_effect(&in_effect, entry, effect);
    Buffer text = {0};
    json_edit_render(&inner, effect, &text);
    json_edit_free(&inner);
    return json_new_text(&edit->arena, buffer_move_to_arena(&text, &edit->arena));
}

/* Takes the first time from this one on that no entry has, and gives its name. */
static const char *take_time(EffectTable *table, double *time)
{
    const char *name = animation_time_name(&table->edit->arena, *time);
    while (names_put(&table->times, name, 0) != NOT_FOUND) {
        *time = nextafter(*time + EFFECT_SPACING, INFINITY);
        name = animation_time_name(&table->edit->arena, *time);
    }
    return name;
}

/* Gives each effect of a list an entry of its own, in the same order. At the clip's end they are
 * moved earlier rather than later, since what comes after the end never plays. */
static void spread_list(EffectTable *table, const JsonNode *entry, double time)
{
    const double width = EFFECT_SPACING * (double)(entry->count - 1);
    const double length = table->clip->length;
    const bool passes_end = time <= length && time + width > length && time >= width;
    double next = passes_end ? time - width : time;
    const char *own_name = animation_time_name(&table->edit->arena, time);
    bool own_name_is_free = true;
    JSON_EACH (effect, entry) {
        const char *name = animation_time_name(&table->edit->arena, next);
        if (own_name_is_free && text_equal(name, own_name))
            own_name_is_free = false;
        else
            name = take_time(table, &next);
        const JsonNew *value = tidied_effect(table, entry, effect);
        if (effect == entry->first) {
            json_edit_rename(table->edit, entry, name);
            json_edit_replace(table->edit, entry, value);
        } else {
            json_edit_insert(table->edit, table->node, entry, name, value);
        }
        next += EFFECT_SPACING;
    }
    if (entry->count > 1)
        warn(table, "%s takes one entry of %s at a time, so those of a list were set %s s apart",
             table->tidier->to->title, table->name, number_text(EFFECT_SPACING).text);
}

static bool takes_lists(const EffectTable *table)
{
    const TargetNeeds *needs = &table->tidier->to->needs;
    return table->kind == EFFECT_TIMELINE ? !needs->one_script_a_time : !needs->one_effect_a_time;
}

static void drop_unreadable(const EffectTable *table, const JsonNode *node)
{
    const char *what = arena_printf(&table->edit->arena, "an entry of %s that %s cannot read",
                                    table->name, table->tidier->to->title);
    tidy_drop(table->tidier, table->edit, node, what);
}

static void tidy_entry(EffectTable *table, const JsonNode *entry)
{
    double time = 0;
    const bool has_time = number_parse(entry->name, &time) && time >= 0;
    if (!has_time || !is_readable_entry(table, entry)) {
        drop_unreadable(table, entry);
        return;
    }
    const bool is_renamed = !animation_is_plain_time(entry->name);
    const char *name = is_renamed ? take_time(table, &time) : entry->name;
    if (entry->kind == JSON_ARRAY && !takes_lists(table)) {
        spread_list(table, entry, time);
        return;
    }
    if (is_renamed)
        json_edit_rename(table->edit, entry, name);
    for (const JsonNode *effect = first_effect(entry); effect; effect = next_effect(entry, effect))
        tidy_effect(table, entry, effect);
}

static void warn_of_other_use(const EffectTable *table)
{
    const Target *from = table->tidier->from;
    const Target *to = table->tidier->to;
    if (table->kind == EFFECT_TIMELINE && runs_timeline(from) && !runs_timeline(to))
        warn(table, "%s does not run a timeline, but hands its text to the mod's code", to->title);
    if (table->kind == EFFECT_PARTICLE && to->needs.particles_must_exist && from != to)
        warn(table, "%s rejects the whole file if one of its particle effects is not defined",
             to->title);
}

void tidy_effects(const Tidier *tidier, JsonEdit *edit, const Clip *clip, const JsonNode *effects)
{
    if (effects->kind != JSON_OBJECT) {
        tidy_drop_member(tidier, edit, effects);
        return;
    }
    EffectTable table = {.tidier = tidier,
                         .edit = edit,
                         .clip = clip,
                         .node = effects,
                         .name = effects->name,
                         .kind = effect_kind_named(effects->name)};
    MemberList entries = tidy_keep_members(tidier, edit, effects, NULL);
    for (size_t i = 0; i < entries.count; i++) {
        double time = 0;
        const char *name = entries.items[i]->name;
        if (animation_is_plain_time(name) && number_parse(name, &time))
            names_put(&table.times, animation_time_name(&edit->arena, time), 0);
    }
    for (size_t i = 0; i < entries.count; i++)
        tidy_entry(&table, entries.items[i]);
    if (entries.count > 0)
        warn_of_other_use(&table);
    names_free(&table.times);
    ARRAY_FREE(entries);
}
