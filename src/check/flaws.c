/* Turns a clip's flaws into findings. */
#include "flaws.h"

#include "keybone/base/number.h"
#include "keybone/edit/selection.h"
#include "keybone/format/animation.h"
#include "keybone/format/project.h"

/* The child of `ancestor` that is the node or holds it, or NULL. */
static const JsonNode *child_toward(const JsonNode *ancestor, const JsonNode *node)
{
    while (node && node->parent != ancestor)
        node = node->parent;
    return node;
}

static const Key *key_holding(const Channel *channel, const JsonNode *node)
{
    const JsonNode *member = child_toward(channel->node, node);
    double time = 0;
    if (!member || !member->name || !number_parse(member->name, &time))
        return NULL;
    return channel_key_at(channel, time);
}

static void point_at_node(Checker *checker, const JsonNode *node)
{
    if (document_is_project(checker->document)) {
        const ProjectPlace place = project_place_of(&checker->scratch, checker->clip, node);
        point_at(checker, place.bone, place.channel, place.key);
        return;
    }
    point_at(checker, NULL, NULL, NULL);
    const JsonNode *bones = animation_bones(checker->clip->node);
    const JsonNode *member = bones ? child_toward(bones, node) : NULL;
    if (!member || !member->name)
        return;
    checker->bone = clip_find_bone(checker->clip, member->name);
    member = child_toward(member, node);
    if (!checker->bone || !member || !member->name)
        return;
    const ChannelKind kind = channel_named(member->name);
    if (kind == CHANNEL_COUNT)
        return;
    checker->channel = &checker->bone->channels[kind];
    checker->key = key_holding(checker->channel, node);
}

void each_flaw(Checker *checker, void (*look)(Checker *checker, const Flaw *flaw))
{
    for (const Flaw *flaw = checker->clip->flaws; flaw; flaw = flaw->next) {
        if (flaw->fault != checker->rule->fault)
            continue;
        point_at_node(checker, flaw->node);
        look(checker, flaw);
    }
    point_at(checker, NULL, NULL, NULL);
}

static bool report_at(Checker *checker, const Flaw *flaw, bool fixable, const char *at)
{
    return report_fixable(checker, fixable, at, "%s, so %s", flaw->what,
                          outcome_of(checker, flaw->fault));
}

bool report_flaw(Checker *checker, const Flaw *flaw, bool fixable)
{
    return report_at(checker, flaw, fixable, flaw->node->member_start);
}

bool report_flawed_value(Checker *checker, const Flaw *flaw, bool fixable)
{
    return report_at(checker, flaw, fixable, flaw->node->start);
}

static void report_unfixable(Checker *checker, const Flaw *flaw)
{
    report_flaw(checker, flaw, false);
}

void look_at_flaws(Checker *checker)
{
    each_flaw(checker, report_unfixable);
}
