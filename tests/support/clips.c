#include "support/clips.h"

#include "keybone/format/animation.h"

bool test_vector(SourceLine at, Vec3 actual, Vec3 wanted)
{
    const double *a = actual.axis;
    const double *w = wanted.axis;
    const bool near = fabs(a[0] - w[0]) + fabs(a[1] - w[1]) + fabs(a[2] - w[2]) < 0.001;
    return test_check(at, near, "got (%g, %g, %g), wanted (%g, %g, %g)", a[0], a[1], a[2], w[0],
                      w[1], w[2]);
}

static const JsonNode *parsed(const char *text)
{
    Error error = {0};
    const JsonNode *root =
        json_parse(test_arena(), "text", text, strlen(text), JSON_DEPTH_LIMIT, &error);
    require(root, "%s\n%s", error.message, error.excerpt);
    return root;
}

static void release_clip(void *clip)
{
    clip_free(clip);
}

static const Clip *clip_at(const JsonNode *node, const char *name, TargetId target)
{
    const size_t length = (size_t)(node->end - node->start);
    Clip *clip = animation_read_clip(name, arena_strndup(test_arena(), node->start, length), length,
                                     (Runtime){target_get(target), 0});
    test_release_later(release_clip, clip);
    return clip;
}

const Clip *named_clip(const char *name, TargetId target, const char *text)
{
    return clip_at(parsed(quoted(text)), name, target);
}

const Clip *clip_of(TargetId target, const char *text)
{
    return named_clip("clip", target, text);
}

const Clip *clip_in(TargetId target, const char *file, const char *name)
{
    const JsonNode *node = json_get(json_get(parsed(file), "animations"), name);
    require(node, "there is no clip %s in\n%s", name, file);
    return clip_at(node, name, target);
}

Vec3 played(const Clip *clip, const char *bone, ChannelKind kind, double elapsed)
{
    const Bone *found = clip_find_bone(clip, bone);
    if (!found)
        return bone_values_default().channel[kind];
    MolangScope scope = {.life_time = elapsed};
    const Sampler sampler = sampler_for(clip, &scope);
    const Vec3 value =
        channel_sample(&found->channels[kind], &sampler, clip_local_time(clip, elapsed));
    molang_scope_free(&scope);
    return value;
}

double largest_gap(const Clip *a, const Clip *b, const char *bone, ChannelKind kind, double from,
                   double to)
{
    double gap = 0;
    for (long millisecond = lround(from * 1000); millisecond <= lround(to * 1000); millisecond++) {
        const Vec3 first = played(a, bone, kind, (double)millisecond / 1000);
        const Vec3 second = played(b, bone, kind, (double)millisecond / 1000);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            const double difference = fabs(first.axis[axis] - second.axis[axis]);
            gap = isnan(difference) ? HUGE_VAL : fmax(gap, difference);
        }
    }
    return gap;
}

static void release_rig(void *rig)
{
    rig_free(rig);
}

const Rig *kept_rig(Rig *rig)
{
    if (rig)
        test_release_later(release_rig, rig);
    return rig;
}

const Rig *rig_in(const char *file, const char *id)
{
    const char *text = quoted(file);
    GeometrySet set = {0};
    Error error = {0};
    require(geometry_set_add(&set, "rig.geo.json", text, strlen(text), &error), "%s",
            error.message);
    const Geometry *geometry = geometry_set_find(&set, id, "rig.geo.json");
    require(geometry, "there is no %s", id);
    Rig *rig = rig_build(&set, geometry, RIG_WHOLE);
    geometry_set_free(&set);
    return kept_rig(rig);
}

const char *geometry_file(const char *id, const char *bones)
{
    return quoted(formatted("{'format_version': '1.12.0', 'minecraft:geometry': [{'description': "
                            "{'identifier': '%s'}, 'bones': [%s]}]}",
                            id, bones));
}

const Rig *rig_of(const char *bones)
{
    return rig_in(geometry_file("geometry.test", bones), "geometry.test");
}
