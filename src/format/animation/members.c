/* Sorts the format's members by what they are for, and finds the Molang outside a clip's keys. */
#include "keybone/format/animation_members.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"
#include "operations.h"

const char *const FILE_MEMBERS_READ[] = {"animations", NULL};
const char *const CLIP_MEMBERS_READ[] = {"animation_length", "loop", "bones", NULL};
const char *const BONE_MEMBERS_READ[] = {"position", "rotation", "scale", NULL};

/* The members of a clip that each hold one Molang expression. */
static const char *const EXPRESSIONS[] = {"anim_time_update", "blend_weight", "start_delay",
                                          "loop_delay", NULL};

bool member_holds_key_value(const JsonNode *member)
{
    static const char *const names[] = {"pre", "post", "vector", NULL};
    return member->name && text_is_one_of(member->name, names);
}

bool member_affects_playback(const char *name)
{
    static const char *const switches[] = {"override_previous_animation", "relative_to", "loop",
                                           NULL};
    return text_is_one_of(name, EXPRESSIONS) || text_is_one_of(name, switches);
}

/* Visits the strings at any depth. A timeline may also hold commands, events and flags, and a
 * particle has names, none of which is Molang. */
static void visit_scripts(const JsonNode *node, Arena *arena, MemberMolangVisitor *visit,
                          void *context)
{
    static const char *const particle_names[] = {"effect", "locator", NULL};
    const char *source = json_string(arena, node);
    if (source && effect_text_is_molang(source))
        visit(context, node, source, false);
    JSON_EACH (child, node) {
        const bool is_name = child->name && text_is_one_of(child->name, particle_names);
        if (!is_name)
            visit_scripts(child, arena, visit, context);
    }
}

/* The clip's clock, weight and delays, and the scripts of its timeline and particles. */
void animation_each_member_molang(const Clip *clip, Arena *arena, MemberMolangVisitor *visit,
                                  void *context)
{
    for (const char *const *name = EXPRESSIONS; *name; name++) {
        const JsonNode *node = json_get(clip->node, *name);
        const char *source = json_string(arena, node);
        if (source)
            visit(context, node, source, true);
    }
    visit_scripts(clip->effects[EFFECT_TIMELINE].node, arena, visit, context);
    visit_scripts(clip->effects[EFFECT_PARTICLE].node, arena, visit, context);
}

const JsonNode *animation_clips(const JsonNode *root)
{
    return json_get(root, "animations");
}

const JsonNode *animation_bones(const JsonNode *clip)
{
    return json_get(clip, "bones");
}
