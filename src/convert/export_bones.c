/* Carries bones from one target's player to another's. The two players name some bones differently
 * (right_arm and rightArm), and give some another pivot or parent. The names are changed. The other
 * differences cannot be made up for, so they become warnings. */
#include "export_parts.h"

#include "keybone/anim/fit.h"
#include "keybone/base/text.h"

static PlayerRig player_of(const Target *target)
{
    return target->player_only ? PLAYER_JAVA : PLAYER_BEDROCK;
}

static bool is_between_players(const Exporter *exporter)
{
    const Target *from = exporter->from;
    const Target *to = exporter->to;
    return from->has_player && to->has_player && player_of(from) != player_of(to);
}

/* Returns the name that the bone should change to, or NULL. */
static const char *wanted_name(const Exporter *exporter, const char *bone)
{
    if (!is_between_players(exporter) || exporter->options->keep_bones)
        return NULL;
    return rig_player_bone_in(player_of(exporter->to), bone);
}

const char *export_bone_name(const Exporter *exporter, const Clip *source, const char *bone)
{
    const char *wanted = wanted_name(exporter, bone);
    if (!wanted || clip_find_bone(source, wanted))
        return bone;
    return wanted;
}

static const char *parent_name(const Rig *rig, const RigBone *bone)
{
    return bone->parent == NOT_FOUND ? "none" : rig->bones[bone->parent].name;
}

/* Adds nothing if the bone is alike in both rigs, or is missing from either. */
static void describe_difference(const Target *to, const Rig *old_rig, const Rig *new_rig,
                                const char *name, Buffer *out)
{
    const char *other_name = rig_player_bone_in(player_of(to), name);
    const RigBone *old_bone = rig_find_bone(old_rig, name);
    const RigBone *new_bone = rig_find_bone(new_rig, other_name ? other_name : name);
    if (!old_bone || !new_bone)
        return;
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
    if (!text_equal(old_parent, new_parent))
        buffer_printf(out, "%s has the parent %s in %s's player, not %s", name, new_parent,
                      to->title, old_parent);
}

static void warn_of_other_player(const Exporter *exporter, const char *bone)
{
    Rig *old_rig = rig_player(player_of(exporter->from));
    Rig *new_rig = rig_player(player_of(exporter->to));
    Buffer warning = {0};
    describe_difference(exporter->to, old_rig, new_rig, bone, &warning);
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
    ARRAY_PUSH(result->bones, (Rename){arena_strdup(&result->arena, from), to});
}

const char *export_rename_bone(const Exporter *exporter, const Clip *source, const char *bone)
{
    if (is_between_players(exporter))
        warn_of_other_player(exporter, bone);
    const char *wanted = wanted_name(exporter, bone);
    if (!wanted)
        return NULL;
    if (clip_find_bone(source, wanted)) {
        strings_printf(&exporter->result->report.refusals,
                       "clip '%s', %s: it would become %s, which the clip also keys; delete one, "
                       "or give --keep-bones",
                       source->name, bone, wanted);
        return NULL;
    }
    note_rename(exporter->result, bone, wanted);
    return wanted;
}
