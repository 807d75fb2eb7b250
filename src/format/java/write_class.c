/* Spells clips as a Java class, in Mojang's names. Each field is one chain of calls, if all the
 * clips fit in the one method that sets a class's fields.
 *
 * A method holds 65,535 bytes of code, and a class 65,535 constants. So larger clips are spread
 * over nested classes called Part1, Part2 and so on, with one method each. A part builds a clip,
 * adds some of a clip's channels, or lists some of a channel's keys. */
#include "keybone/format/java.h"

#include "literals.h"

#include <string.h>

/* A key takes at most 33 bytes of code and 4 constants, and the start of a channel or a clip takes
 * no more. Each of them weighs 1. */
enum { METHOD_WEIGHT = 1800 };
/* javac's stack grows with the length of a chain of calls. */
enum { LONGEST_CHAIN = 100 };
/* The outer class has 3 constants for each field and up to 4 for each part. One method may also
 * call nearly all the parts, at 5 bytes each. */
enum { MOST_FIELDS_AND_PARTS = 12000 };
/* A string constant holds 65,535 bytes, and one byte of a name becomes at most 3. */
enum { LONGEST_STRING = 65535 / 3 };

static const char *const TARGETS[JAVA_CHANNEL_KINDS] = {
    [CHANNEL_POSITION] = "POSITION", [CHANNEL_ROTATION] = "ROTATION", [CHANNEL_SCALE] = "SCALE"};
static const char *const VECTORS[JAVA_CHANNEL_KINDS] = {
    [CHANNEL_POSITION] = "posVec", [CHANNEL_ROTATION] = "degreeVec", [CHANNEL_SCALE] = "scaleVec"};

static const char IMPORTS[] = "import net.minecraft.client.animation.AnimationChannel;\n"
                              "import net.minecraft.client.animation.AnimationDefinition;\n"
                              "import net.minecraft.client.animation.Keyframe;\n"
                              "import net.minecraft.client.animation.KeyframeAnimations;\n";

static const char JOIN_METHOD[] =
    "\n    private static Keyframe[] join(Keyframe[]... parts) {\n"
    "        return java.util.Arrays.stream(parts).flatMap(java.util.Arrays::stream)"
    ".toArray(Keyframe[]::new);\n"
    "    }\n";

/* How deep a statement is indented. */
enum { IN_CLASS = 1, IN_PART = 3 };

/* The nested classes so far. */
typedef struct {
    Buffer text;
    size_t count;
    bool need_join;
} Parts;

static void new_line(Buffer *out, int depth)
{
    buffer_printf(out, "\n%*s", 4 * depth, "");
}

static void add_float(Buffer *out, const char *before, float number)
{
    buffer_add(out, before);
    java_add_decimal(out, number);
    buffer_add_char(out, 'F');
}

static void add_keys(Buffer *out, ChannelKind kind, const JavaKey *keys, size_t count, int depth)
{
    for (size_t i = 0; i < count; i++) {
        new_line(out, depth);
        add_float(out, "new Keyframe(", keys[i].time);
        buffer_printf(out, ", KeyframeAnimations.%s", VECTORS[kind]);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            add_float(out, axis == 0 ? "(" : ", ", keys[i].value[axis]);
        const char *interpolation = keys[i].is_smooth ? "CATMULLROM" : "LINEAR";
        buffer_printf(out, "), AnimationChannel.Interpolations.%s)", interpolation);
        if (i + 1 < count)
            buffer_add_char(out, ',');
    }
}

/* Makes a part whose method has this one statement, and frees that. Returns the part's number. */
static size_t add_part(Parts *parts, const char *signature, Buffer *statement)
{
    buffer_printf(&parts->text,
                  "\n    private static final class Part%zu {\n        static %s {\n"
                  "            %s;\n        }\n    }\n",
                  ++parts->count, signature, statement->data);
    buffer_free(statement);
    return parts->count;
}

static void add_keys_in_parts(Parts *parts, Buffer *out, const JavaChannel *channel, int depth)
{
    parts->need_join = true;
    buffer_add(out, " join(");
    for (size_t first = 0; first < channel->keys.count; first += METHOD_WEIGHT) {
        const size_t left = channel->keys.count - first;
        Buffer statement = {0};
        buffer_add(&statement, "return new Keyframe[] {");
        add_keys(&statement, channel->kind, &channel->keys.items[first],
                 left < METHOD_WEIGHT ? left : METHOD_WEIGHT, IN_PART + 1);
        buffer_add_char(&statement, '}');
        new_line(out, depth);
        buffer_printf(out, "Part%zu.keys()%s", add_part(parts, "Keyframe[] keys()", &statement),
                      left > METHOD_WEIGHT ? "," : ")");
    }
}

static size_t weight_of(const JavaChannel *channel)
{
    return channel->keys.count + 1;
}

static void add_channels(Parts *parts, Buffer *out, const JavaChannel *channels, size_t count,
                         int depth)
{
    for (size_t i = 0; i < count; i++) {
        const JavaChannel *channel = &channels[i];
        new_line(out, depth);
        buffer_add(out, ".addAnimation(");
        java_add_string(out, channel->bone);
        buffer_printf(out, ", new AnimationChannel(AnimationChannel.Targets.%s,",
                      TARGETS[channel->kind]);
        if (weight_of(channel) > METHOD_WEIGHT)
            add_keys_in_parts(parts, out, channel, depth + 1);
        else
            add_keys(out, channel->kind, channel->keys.items, channel->keys.count, depth + 1);
        buffer_add(out, "))");
    }
}

/* How many channels, from `first` on, go into one chain. One that is too heavy goes alone. */
static size_t chain_length(const JavaClip *clip, size_t first)
{
    size_t count = 0;
    size_t weight = 0;
    while (first + count < clip->channels.count && count < LONGEST_CHAIN) {
        weight += weight_of(&clip->channels.items[first + count]);
        if (count > 0 && weight > METHOD_WEIGHT)
            break;
        count++;
    }
    return count;
}

static void add_builder(Buffer *out, const JavaClip *clip)
{
    add_float(out, "AnimationDefinition.Builder.withLength(", clip->length);
    buffer_add(out, clip->loops ? ").looping()" : ")");
}

static void add_chain(Parts *parts, Buffer *out, const JavaClip *clip, int depth)
{
    add_builder(out, clip);
    add_channels(parts, out, clip->channels.items, clip->channels.count, depth + 1);
    new_line(out, depth + 1);
    buffer_add(out, ".build()");
}

static void add_chains_in_parts(Parts *parts, Buffer *out, const JavaClip *clip)
{
    static const char SIGNATURE[] =
        "AnimationDefinition.Builder addTo(AnimationDefinition.Builder builder)";
    buffer_add(out, "AnimationDefinition.Builder builder = ");
    add_builder(out, clip);
    buffer_add_char(out, ';');
    for (size_t first = 0; first < clip->channels.count;) {
        const size_t count = chain_length(clip, first);
        Buffer statement = {0};
        buffer_add(&statement, "return builder");
        add_channels(parts, &statement, &clip->channels.items[first], count, IN_PART + 1);
        new_line(out, IN_PART);
        buffer_printf(out, "builder = Part%zu.addTo(builder);",
                      add_part(parts, SIGNATURE, &statement));
        first += count;
    }
    new_line(out, IN_PART);
    buffer_add(out, "return builder.build()");
}

static void add_clip_in_parts(Parts *parts, Buffer *out, const JavaClip *clip)
{
    Buffer body = {0};
    if (chain_length(clip, 0) == clip->channels.count) {
        buffer_add(&body, "return ");
        add_chain(parts, &body, clip, IN_PART);
    } else {
        add_chains_in_parts(parts, &body, clip);
    }
    buffer_printf(out, "Part%zu.build()", add_part(parts, "AnimationDefinition build()", &body));
}

static bool fit_in_one_method(const JavaClips *clips)
{
    size_t weight = clips->count;
    ARRAY_EACH (const JavaClip, clip, *clips) {
        if (clip->channels.count > LONGEST_CHAIN)
            return false;
        ARRAY_EACH (const JavaChannel, channel, clip->channels)
            weight += weight_of(channel);
    }
    return weight <= METHOD_WEIGHT;
}

static bool names_fit(const JavaClips *clips, Error *error)
{
    ARRAY_EACH (const JavaClip, clip, *clips)
        ARRAY_EACH (const JavaChannel, channel, clip->channels)
            if (strlen(channel->bone) > LONGEST_STRING)
                return REFUSE(error, "clip '%.200s': a bone's name is too long for a Java string",
                              clip->source_name);
    return true;
}

bool java_write_class(const JavaClass *outer, const JavaClips *clips, Buffer *out, Error *error)
{
    if (!names_fit(clips, error))
        return false;
    buffer_add(out, "// Written by Keybone. To change a clip, edit its source and export again.\n");
    if (outer->package)
        buffer_printf(out, "package %s;\n", outer->package);
    buffer_printf(out, "\n%s\n%sfinal class %s {", IMPORTS, outer->is_public ? "public " : "",
                  outer->name);
    const bool is_small = fit_in_one_method(clips);
    Parts parts = {0};
    ARRAY_EACH (const JavaClip, clip, *clips) {
        buffer_add(out, "\n    // ");
        java_add_string(out, clip->source_name);
        buffer_printf(out, "\n    public static final AnimationDefinition %s = ", clip->name);
        if (is_small)
            add_chain(&parts, out, clip, IN_CLASS);
        else
            add_clip_in_parts(&parts, out, clip);
        buffer_add(out, ";\n");
    }
    buffer_printf(out, "\n    private %s() {}\n%s", outer->name,
                  parts.need_join ? JOIN_METHOD : "");
    buffer_add(out, buffer_text(&parts.text));
    buffer_add(out, "}\n");
    buffer_free(&parts.text);
    if (clips->count + parts.count > MOST_FIELDS_AND_PARTS)
        return REFUSE(error, "that is more than one Java class can hold; choose clips with --clip");
    return true;
}
