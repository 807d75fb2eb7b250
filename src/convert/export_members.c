/* A clip's members other than its channels: properties, bone names and effects. */
#include "export_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

typedef struct {
    Exporter *exporter;
    const Clip *source;
    JsonEdit *edit;
    const Target *to;
} Cleaner;

Members export_keep_members(Exporter *exporter, JsonEdit *edit, const JsonNode *object,
                            const char *const *known)
{
    NameIndex last = {0};
    Members kept = {0};
    JSON_EACH (member, object)
        names_put(&last, member->name, (size_t)(member->start - object->start));
    JSON_EACH (member, object) {
        if (known && !text_is_one_of(member->name, known))
            export_note_dropped_member(exporter, member->name);
        else if (names_get(&last, member->name) != (size_t)(member->start - object->start))
            export_note_dropped(exporter, "a member hidden by a later one of the same name");
        else
            ARRAY_PUSH(kept, member);
        if (!kept.count || kept.items[kept.count - 1] != member)
            json_edit_remove(edit, member);
    }
    names_free(&last);
    return kept;
}

static void drop(const Cleaner *cleaner, const JsonNode *member, const char *what)
{
    json_edit_remove(cleaner->edit, member);
    if (what)
        export_note_dropped(cleaner->exporter, what);
    else
        export_note_dropped_member(cleaner->exporter, member->name);
}

static bool is_between_players(const Exporter *exporter)
{
    const Target *from = exporter->from;
    const Target *to = exporter->options->to;
    return from->has_player && to->has_player && from->player_only != to->player_only;
}

static PlayerRig player_of(const Target *target)
{
    return target->player_only ? PLAYER_MOVES : PLAYER_BEDROCK;
}

const char *export_bone_name(const Exporter *exporter, const Clip *source, const char *bone)
{
    const char *name = is_between_players(exporter) && !exporter->options->keep_bones
                           ? rig_player_bone_in(player_of(exporter->options->to), bone)
                           : NULL;
    return name && !clip_find_bone(source, name) ? name : bone;
}

static const char *parent_name(const Rig *rig, const RigBone *bone)
{
    return bone->parent == NOT_FOUND ? "none" : rig->bones[bone->parent].name;
}

static void report_other_player(const Cleaner *cleaner, const char *name)
{
    Rig *old_rig = rig_player(player_of(cleaner->exporter->from));
    Rig *rig = rig_player(player_of(cleaner->to));
    const RigBone *old = rig_find_bone(old_rig, name);
    const RigBone *bone =
        old ? rig_find_bone(rig, rig_player_bone_in(player_of(cleaner->to), name)
                                     ? rig_player_bone_in(player_of(cleaner->to), name)
                                     : name)
            : NULL;
    if (bone) {
        Buffer note = {0};
        const double *a = old->pivot.axis;
        const double *b = bone->pivot.axis;
        const char *old_parent = parent_name(old_rig, old);
        if (a[0] != b[0] || a[1] != b[1] || a[2] != b[2])
            buffer_printf(&note, "%s has its pivot at %g, %g, %g in %s's player, not at %g, %g, %g",
                          name, b[0], b[1], b[2], cleaner->to->title, a[0], a[1], a[2]);
        else if (!text_equal(old_parent, parent_name(rig, bone)))
            buffer_printf(&note, "%s has the parent %s in %s's player, not %s", name,
                          parent_name(rig, bone), cleaner->to->title, old_parent);
        if (note.length)
            strings_add_once(&cleaner->exporter->result->warnings, note.data);
        buffer_free(&note);
    }
    rig_free(old_rig);
    rig_free(rig);
}

static void rename_bone(const Cleaner *cleaner, const JsonNode *bone)
{
    Export *result = cleaner->exporter->result;
    const char *name = export_bone_name(cleaner->exporter, cleaner->source, bone->name);
    if (is_between_players(cleaner->exporter))
        report_other_player(cleaner, bone->name);
    const char *wanted = rig_player_bone_in(player_of(cleaner->to), bone->name);
    if (name == bone->name && wanted && is_between_players(cleaner->exporter) &&
        !cleaner->exporter->options->keep_bones)
        strings_printf(&result->refusals,
                       "clip '%s', %s: it would become %s, which the clip also keys; delete one, "
                       "or give --keep-bones",
                       cleaner->source->name, bone->name, wanted);
    if (name == bone->name)
        return;
    json_edit_rename(cleaner->edit, bone, name);
    ARRAY_EACH (const Rename, rename, result->bones)
        if (text_equal(rename->from, bone->name))
            return;
    ARRAY_PUSH(result->bones, (Rename){arena_strdup(&result->arena, bone->name), name});
}

/* Whether the source target plays this member of `bones`. */
static bool is_played_bone(const Cleaner *cleaner, const JsonNode *node)
{
    const Bone *bone =
        node->kind == JSON_OBJECT ? clip_find_bone(cleaner->source, node->name) : NULL;
    return bone && text_equal(bone->name, node->name);
}

static void clean_bones(const Cleaner *cleaner, const JsonNode *bones)
{
    Exporter *exporter = cleaner->exporter;
    bool any = false;
    JSON_EACH (bone, bones)
        any = any ||
              (bone->name && is_played_bone(cleaner, bone) && json_get(bones, bone->name) == bone);
    if (!any) {
        drop(cleaner, bones, "an empty 'bones'");
        return;
    }
    /* A member that the source ignores would start to act in the export. */
    const char *const *known =
        exporter->from->relative_to ? cleaner->to->bone_members : exporter->from->bone_members;
    Members kept = export_keep_members(exporter, cleaner->edit, bones, NULL);
    for (size_t i = 0; i < kept.count; i++) {
        if (!is_played_bone(cleaner, kept.items[i])) {
            drop(cleaner, kept.items[i],
                 arena_printf(&cleaner->edit->arena,
                              "the bone '%s' of clip '%s', which %s does not read",
                              kept.items[i]->name, cleaner->source->name, exporter->from->title));
            continue;
        }
        Members members = export_keep_members(exporter, cleaner->edit, kept.items[i], known);
        rename_bone(cleaner, kept.items[i]);
        ARRAY_FREE(members);
    }
    ARRAY_FREE(kept);
}

/* Molang that does not parse is refused where it would cost the whole file. */
static void require_molang(const Cleaner *cleaner, const char *text, const char *where)
{
    const Molang *expression =
        molang_compile(&cleaner->edit->arena, text,
                       runtime_dialect((Runtime){cleaner->to, cleaner->source->runtime.engine}));
    if (expression->fault != MOLANG_VALID &&
        target_cost(cleaner->to, FAULT_MOLANG_SYNTAX) == COST_FILE)
        strings_printf(&cleaner->exporter->result->refusals,
                       "clip '%s', %s: its Molang is broken: %s", cleaner->source->name, where,
                       expression->fault_text);
}

static bool is_script(const Cleaner *cleaner, const JsonNode *node)
{
    const char *text = json_string(&cleaner->edit->arena, node);
    if (!text || cleaner->exporter->from == cleaner->to || !cleaner->to->scripts)
        return text != NULL;
    const Molang *script = molang_compile(&cleaner->edit->arena, text, (MolangDialect){0});
    return text[0] == '/' || text[0] == '@' ||
           (script->uses & MOLANG_SETS_VARIABLE && script->uses & MOLANG_USES_STATEMENTS);
}

static bool is_effect(const Cleaner *cleaner, const JsonNode *node, bool script)
{
    return script ? is_script(cleaner, node) : json_is(json_get(node, "effect"), JSON_STRING);
}

static void clean_effect(const Cleaner *cleaner, const JsonNode *effect, bool particle)
{
    static const char *const sound_members[] = {"effect", "locator", NULL};
    static const char *const particle_members[] = {"effect", "locator", "pre_effect_script",
                                                   "bind_to_actor", NULL};
    Members kept = export_keep_members(cleaner->exporter, cleaner->edit, effect,
                                       particle ? particle_members : sound_members);
    /* Being bound is the default, and only `false` may be written. */
    for (size_t i = 0; i < kept.count; i++)
        if (kept.items[i]->kind !=
            (text_equal(kept.items[i]->name, "bind_to_actor") ? JSON_FALSE : JSON_STRING))
            drop(cleaner, kept.items[i], NULL);
    ARRAY_FREE(kept);
}

static void clean_effects(const Cleaner *cleaner, const JsonNode *effects)
{
    const bool script = text_equal(effects->name, "timeline");
    Members kept = export_keep_members(cleaner->exporter, cleaner->edit, effects, NULL);
    for (size_t i = 0; i < kept.count; i++) {
        const JsonNode *entry = kept.items[i];
        const JsonNode *first = entry->kind == JSON_ARRAY ? entry->first : entry;
        double time = 0;
        bool valid = number_parse(entry->name, &time) && time >= 0;
        for (const JsonNode *item = first; item; item = item == entry ? NULL : item->next)
            valid = valid && is_effect(cleaner, item, script);
        if (!valid) {
            drop(cleaner, entry,
                 arena_printf(&cleaner->edit->arena, "an entry of %s that %s cannot read",
                              effects->name, cleaner->to->title));
            continue;
        }
        if (!animation_is_plain_time(entry->name))
            json_edit_rename(cleaner->edit, entry, number_time_text(time).text);
        for (const JsonNode *item = first; item; item = item == entry ? NULL : item->next) {
            const char *text = json_string(&cleaner->edit->arena,
                                           script ? item : json_get(item, "pre_effect_script"));
            if (text && effect_text_is_molang(text))
                require_molang(
                    cleaner, text,
                    arena_printf(&cleaner->edit->arena, "%s at %s s", effects->name, entry->name));
            if (!script)
                clean_effect(cleaner, item, text_equal(effects->name, "particle_effects"));
        }
    }
    ARRAY_FREE(kept);
}

/* The members that hold one Molang value, and override_previous_animation. */
static void clean_setting(const Cleaner *cleaner, const JsonNode *member)
{
    const bool flag = text_equal(member->name, "override_previous_animation");
    const char *text = json_string(&cleaner->edit->arena, member);
    const bool well_typed = flag ? member->kind == JSON_TRUE || member->kind == JSON_FALSE
                                 : text || member->kind == JSON_NUMBER;
    if (!well_typed || !text_is_one_of(member->name, cleaner->exporter->from->clip_members)) {
        drop(cleaner, member, NULL);
        return;
    }
    if (text)
        require_molang(cleaner, text, member->name);
}

static void write_loop(const Cleaner *cleaner, const JsonNode *clip)
{
    const JsonNode *member = json_get(clip, "loop");
    LoopMode loop = cleaner->source->loop;
    /* A finished clip stops counting in the other targets, where Moves ends on its last pose. */
    if (loop == LOOP_OFF && !cleaner->exporter->from->loop_words)
        loop = LOOP_HOLD;
    if (loop == LOOP_HOLD && !cleaner->to->loop_words)
        loop = LOOP_OFF;
    const JsonNew *value =
        json_new_text(&cleaner->edit->arena, loop == LOOP_ON ? "true" : "\"hold_on_last_frame\"");
    if (loop != LOOP_OFF && member)
        json_edit_replace(cleaner->edit, member, value);
    else if (loop != LOOP_OFF)
        json_edit_insert(cleaner->edit, clip, NULL, "loop", value);
    else if (member && member->kind != JSON_FALSE)
        json_edit_remove(cleaner->edit, member);
    if (member && member->kind != JSON_FALSE && cleaner->source->loop == LOOP_OFF)
        export_note_dropped(cleaner->exporter, "a 'loop' that is not understood, and plays once");
}

/* Targets work out a missing length differently, so between two of them it is spelled out. */
static void write_length(const Cleaner *cleaner, const Clip *clip)
{
    const JsonNode *member = json_get(clip->node, "animation_length");
    const double length = cleaner->exporter->length;
    double written = 0;
    if (json_number(member, &written) && written == length)
        return;
    if (member && !cleaner->source->length_written)
        export_note_dropped(cleaner->exporter, "an 'animation_length' that is not a number");
    const JsonNew *value = json_new_number(&cleaner->edit->arena, length);
    if (member && length > 0)
        json_edit_replace(cleaner->edit, member, value);
    else if (member)
        json_edit_remove(cleaner->edit, member);
    else if (length > 0 && (cleaner->exporter->from != cleaner->to || clip->length != length))
        json_edit_insert(cleaner->edit, clip->node, json_get(clip->node, "loop"),
                         "animation_length", value);
}

/* These change how a clip plays in Bedrock, though not its keys' values. */
static void warn_of_lost_playback(const Cleaner *cleaner)
{
    static const char *const names[] = {"anim_time_update", "blend_weight", "start_delay",
                                        "loop_delay"};
    const Clip *source = cleaner->source;
    Buffer lost = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (json_get(source->node, names[i]) &&
            text_is_one_of(names[i], source->runtime.target->clip_members) &&
            !text_is_one_of(names[i], cleaner->to->clip_members))
            buffer_add_listed(&lost, ", ", names[i]);
    bool relative = false;
    for (size_t i = 0; i < source->bone_count; i++)
        relative = relative || source->bones[i].relative_to_entity;
    if (relative && !cleaner->to->relative_to)
        buffer_add_listed(&lost, ", ", "relative_to");
    if (lost.length)
        strings_printf(
            &cleaner->exporter->result->warnings,
            "clip '%s' will play differently, which the largest error does not count: %s has no %s",
            source->name, cleaner->to->title, lost.data);
    buffer_free(&lost);
}

void export_members(Exporter *exporter, const Clip *source, const Clip *clip, JsonEdit *edit)
{
    const Cleaner cleaner = {exporter, source, edit, exporter->options->to};
    Members kept = export_keep_members(exporter, edit, clip->node, cleaner.to->clip_members);
    warn_of_lost_playback(&cleaner);
    write_loop(&cleaner, clip->node);
    write_length(&cleaner, clip);
    for (size_t i = 0; i < kept.count; i++) {
        const JsonNode *member = kept.items[i];
        if (text_equal(member->name, "bones"))
            clean_bones(&cleaner, member);
        else if (text_is_one_of(member->name, EFFECT_MEMBERS) && member->kind == JSON_OBJECT)
            clean_effects(&cleaner, member);
        else if (text_is_one_of(member->name, EFFECT_MEMBERS))
            drop(&cleaner, member, NULL);
        else if (!text_is_one_of(member->name,
                                 (const char *const[]){"loop", "animation_length", "face", NULL}))
            clean_setting(&cleaner, member);
    }
    ARRAY_FREE(kept);
}
