/* Carries bones from one target's player to another's. The players name some bones differently
 * (right_arm and rightArm), and give some another pivot or parent. The names are changed. The other
 * differences cannot be made up for, so they become warnings. */
#include "export_parts.h"

#include "keybone/anim/fit.h"
#include "keybone/base/text.h"

/* A library's player has the limbs of the Java player, but these two bones have other names. */
static const struct {
    const char *in_library, *elsewhere;
} TRUNK[] = {{"body", "root"}, {"torso", "body"}};

static bool has_library_player(const Target *target)
{
    return target->player == OWN_PLAYER_LIBRARY;
}

static PlayerRig player_of(const Target *target)
{
    return target->player == OWN_PLAYER_JAVA ? PLAYER_JAVA : PLAYER_BEDROCK;
}

static bool is_between_players(const Exporter *exporter)
{
    const Target *from = exporter->from;
    const Target *to = exporter->to;
    return from->player != OWN_PLAYER_NONE && to->player != OWN_PLAYER_NONE && from != to;
}

/* The name in that player, whichever of the two it is given for. */
static const char *name_in_player(PlayerRig player, const char *bone)
{
    const char *other_name = rig_player_bone_in(player, bone);
    return other_name ? other_name : bone;
}

static const char *name_in_new_player(const Exporter *exporter, const char *bone)
{
    const bool from_library = has_library_player(exporter->from);
    const bool to_library = has_library_player(exporter->to);
    for (size_t i = 0; i < COUNT_OF(TRUNK); i++) {
        if (from_library && text_equal(bone, TRUNK[i].in_library))
            return TRUNK[i].elsewhere;
        if (to_library && text_equal_folded(bone, TRUNK[i].elsewhere))
            return TRUNK[i].in_library;
    }
    return name_in_player(to_library ? PLAYER_JAVA : player_of(exporter->to), bone);
}

/* A target that reads each capital as '_' and its lower case would take Head for _head. */
static const char *without_leading_capital(const Exporter *exporter, const char *name)
{
    if (exporter->to->bone_names != BONE_NAMES_SNAKE_CASE || !is_upper(name[0]))
        return name;
    char *lower = arena_strdup(&exporter->result->arena, name);
    for (size_t i = 0; lower[i]; i++) {
        const bool starts_word = i > 0 && is_lower(name[i - 1]);
        if (!starts_word)
            lower[i] = to_lower(lower[i]);
    }
    return bone_played_name(&exporter->result->arena, exporter->to, lower);
}

/* A project's animator is filed under a uuid, which is no name for its bone. */
static const char *old_spelling(const Exporter *exporter, const Bone *bone)
{
    return exporter->project ? bone->name : bone->node->name;
}

/* The name that the export writes for the bone. */
static const char *written_name(const Exporter *exporter, const Bone *bone)
{
    const char *written = old_spelling(exporter, bone);
    if (exporter->options->keep_bones || exporter->from == exporter->to)
        return written;
    if (!is_between_players(exporter))
        return without_leading_capital(exporter, written);
    const char *name = name_in_new_player(exporter, bone->name);
    const bool is_of_player = name != bone->name || rig_is_java_player_bone(name);
    return without_leading_capital(exporter, is_of_player ? name : written);
}

void export_name_bones(Exporter *exporter, const Clip *source)
{
    Arena *arena = &exporter->result->arena;
    exporter->bone_names = arena_alloc(arena, source->bone_count, sizeof(char *));
    for (size_t i = 0; i < source->bone_count; i++)
        exporter->bone_names[i] =
            bone_played_name(arena, exporter->to, written_name(exporter, &source->bones[i]));
}

static Rig *player_rig(const Target *target)
{
    return has_library_player(target) ? rig_library_player() : rig_player(player_of(target));
}

static const char *parent_name(const Rig *rig, const RigBone *bone)
{
    return bone->parent == NOT_FOUND ? "none" : rig->bones[bone->parent].name;
}

/* Adds nothing if the bone is alike in both rigs, or is missing from the old one. */
static void describe_difference(const Exporter *exporter, const Rig *old_rig, const Rig *new_rig,
                                const char *name, Buffer *out)
{
    const Target *to = exporter->to;
    const RigBone *old_bone = rig_find_bone(old_rig, name);
    const RigBone *new_bone = rig_find_bone(new_rig, name_in_new_player(exporter, name));
    if (!old_bone)
        return;
    if (!new_bone) {
        buffer_printf(out, "%s's player has no bone like %s, so its keys move nothing", to->title,
                      name);
        return;
    }
    if (vec3_distance(old_bone->pivot, new_bone->pivot) > 0) {
        const double *old_pivot = old_bone->pivot.axis;
        const double *new_pivot = new_bone->pivot.axis;
        buffer_printf(out, "%s has its pivot at %g, %g, %g in %s's player, not at %g, %g, %g", name,
                      new_pivot[0], new_pivot[1], new_pivot[2], to->title, old_pivot[0],
                      old_pivot[1], old_pivot[2]);
        return;
    }
    const char *old_parent = parent_name(old_rig, old_bone);
    const char *new_parent = parent_name(new_rig, new_bone);
    /* The trunk's bones would be confusing under their old names. */
    if (has_library_player(exporter->from) || has_library_player(to))
        old_parent = name_in_new_player(exporter, old_parent);
    if (!text_equal(old_parent, new_parent))
        buffer_printf(out, "%s has the parent %s in %s's player, not %s", name, new_parent,
                      to->title, old_parent);
}

static void warn_of_other_player(const Exporter *exporter, const char *bone)
{
    Rig *old_rig = player_rig(exporter->from);
    Rig *new_rig = player_rig(exporter->to);
    Buffer warning = {0};
    describe_difference(exporter, old_rig, new_rig, bone, &warning);
    if (warning.length)
        strings_add_once(&exporter->result->report.warnings, warning.data);
    buffer_free(&warning);
    rig_free(old_rig);
    rig_free(new_rig);
}

/* A bone that many clips key is listed once. */
static void note_rename(Export *result, const char *from, const char *to)
{
    ARRAY_EACH (const Rename, rename, result->bones)
        if (text_equal(rename->from, from))
            return;
    ARRAY_PUSH(result->bones,
               (Rename){arena_strdup(&result->arena, from), arena_strdup(&result->arena, to)});
}

/* Whether the new target would take another of the clip's bones for the same one. */
static bool has_clash(const Exporter *exporter, const Clip *source, size_t index)
{
    for (size_t i = 0; i < source->bone_count; i++)
        if (i != index && text_equal_folded(exporter->bone_names[i], exporter->bone_names[index]))
            return true;
    return false;
}

const char *export_rename_bone(const Exporter *exporter, const Clip *source, const Bone *bone)
{
    if (is_between_players(exporter))
        warn_of_other_player(exporter, bone->name);
    const char *old_name = old_spelling(exporter, bone);
    const char *new_name = written_name(exporter, bone);
    const size_t index = (size_t)(bone - source->bones);
    const char *played_name = exporter->bone_names[index];
    if (!text_equal(played_name, bone->name) && has_clash(exporter, source, index)) {
        const char *reason = arena_printf(
            &exporter->result->arena,
            "it would become %s, which the clip also keys; delete one, or give --keep-bones",
            played_name);
        tidy_refuse(&exporter->result->report, (Refusal){source->name, old_name, reason, NULL});
        return NULL;
    }
    if (text_equal(new_name, old_name))
        return NULL;
    note_rename(exporter->result, old_name, new_name);
    return new_name;
}
