/* Writes random clips as text. The chances favour what is hard to convert: jumps, holds, splines
 * beside easings, Molang, and keys past the end. */
#include "check/random_clip.h"

static const char *const CHANNELS[] = {"position", "rotation", "scale"};
/* What counts as a degree in each. */
static const double UNITS[] = {0.1, 1, 0.01};

static bool one_in(size_t count)
{
    return random_below(count) == 0;
}

static double random_number(size_t kind)
{
    return ((double)random_below(1801) / 10 - 90) * UNITS[kind] + (kind == CHANNEL_SCALE ? 1 : 0);
}

static const char *random_part(size_t kind, bool molang)
{
    static const char *const factors[] = {
        "math.sin(query.anim_time * 700)", "q.anim_time",
        "(q.anim_time > 0.2104 ? 1 : 0)",  "math.floor(q.anim_time * 8) / 8",
        "math.cos(q.life_time * 300)",     "math.abs(-1)"};
    return molang && one_in(2) ? formatted("'%g * %s'", random_number(kind), RANDOM_ITEM(factors))
                               : formatted("%g", random_number(kind));
}

static const char *random_value(size_t kind, bool molang)
{
    const char *x = random_part(kind, molang);
    const char *y = random_part(kind, molang);
    return formatted("[%s, %s, %s]", x, y, one_in(2) ? "1" : random_part(kind, false));
}

static const char *random_easing(void)
{
    static const char *const directions[] = {"In", "Out", "InOut"};
    static const char *const families[] = {"Sine", "Quad", "Cubic", "Quart",   "Quint",
                                           "Expo", "Circ", "Back",  "Elastic", "Bounce"};
    const char *direction = RANDOM_ITEM(directions);
    return formatted("ease%s%s", direction, RANDOM_ITEM(families));
}

static const char *random_geckolib_key(const char *value, const char *pre)
{
    static const char *const arguments[] = {"0.25", "0.5", "1", "2"};
    if (pre)
        return formatted("{'pre': %s, 'post': %s}", pre, value);
    switch (random_below(8)) {
    case 0:
        return value;
    case 1:
        return formatted("{'vector': %s, 'easing': 'catmullrom'}", value);
    case 2:
        return one_in(2) ? formatted("{'vector': %s, 'easing': 'step'}", value)
                         : formatted("{'vector': %s, 'easing': 'step', 'easingArgs': [%zu]}", value,
                                     2 + random_below(7));
    case 3:
        return formatted("{'post': %s, 'lerp_mode': 'catmullrom'}", value);
    default:
        break;
    }
    const char *easing = random_easing();
    return formatted("{'vector': %s, 'easing': '%s'%s}", value, easing,
                     one_in(3) ? formatted(", 'easingArgs': [%s]", RANDOM_ITEM(arguments)) : "");
}

/* `pre` is NULL for a key that is no jump. */
static const char *random_key(TargetId target, const char *value, const char *pre)
{
    if (target == TARGET_GECKOLIB)
        return random_geckolib_key(value, pre);
    const bool smooth = one_in(3);
    const bool eased = target == TARGET_MOVES && one_in(2);
    if (!pre && !smooth && !eased)
        return value;
    if (!pre && target == TARGET_BEDROCK && !one_in(3))
        pre = value;
    Buffer members = {0};
    if (pre)
        buffer_printf(&members, "'pre': %s, ", pre);
    buffer_printf(&members, "'post': %s", value);
    if (smooth)
        buffer_add(&members, ", 'lerp_mode': 'catmullrom'");
    if (eased)
        buffer_printf(&members, ", 'easing': '%s'", random_easing());
    return formatted("{%s}", kept(&members));
}

/* Frames of a 24th of a second fall between milliseconds. */
static double frame_time(size_t frame, double rate)
{
    return round((double)frame / rate * 10000) / 10000;
}

/* Repeats the previous value one time in `odds`, which makes a hold. */
static const char *random_next_value(const char *previous, size_t odds, size_t kind, bool molang)
{
    return one_in(odds) ? previous : random_value(kind, molang);
}

/* One key in five is a jump, which has `value` on either of its sides. */
static const char *random_key_or_jump(TargetId target, const char *value, const char *previous,
                                      size_t kind, bool molang)
{
    if (!one_in(5))
        return random_key(target, value, NULL);
    const char *other = random_next_value(previous, 3, kind, molang);
    return one_in(2) ? random_key(target, other, value) : random_key(target, value, other);
}

/* Half of all channels end where they began, at the last frame, as a loop should. */
static const char *random_channel(TargetId target, size_t kind, size_t frames, double rate)
{
    const bool molang = target != TARGET_MOVES && one_in(3);
    const bool closed = one_in(2);
    const char *first = random_value(kind, molang);
    if (one_in(10))
        return first;
    Buffer text = {0};
    const char *previous = first;
    const size_t last_frame = closed ? frames : frames + 3;
    size_t frame = one_in(4) ? 1 + random_below(3) : 0;
    while (frame <= last_frame) {
        const bool is_end = text.length == 0 || (closed && frame == frames);
        const char *value = is_end ? first : random_next_value(previous, 8, kind, molang);
        const char *key = random_key_or_jump(target, value, previous, kind, molang);
        buffer_add_listed(&text, ", ", formatted("'%g': %s", frame_time(frame, rate), key));
        previous = value;
        const size_t next = frame + 1 + random_below(6);
        const bool skips_the_end = frame < frames && next > frames;
        frame = closed && skips_the_end ? frames : next;
    }
    return formatted("{%s}", kept(&text));
}

static const char *file_with(const char *channels, double length)
{
    const char *loop = one_in(2) ? "'loop': true, " : "";
    return file_of_clips(formatted("'" RANDOM_CLIP "': {%s%s'bones': {'head': {%s}}}", loop,
                                   one_in(4) ? "" : formatted("'animation_length': %g, ", length),
                                   channels));
}

const char *random_file(TargetId target)
{
    const double rate = one_in(2) ? 24 : 20;
    const size_t frames = 4 + random_below(10);
    const size_t sure = random_below(COUNT_OF(CHANNELS));
    Buffer text = {0};
    for (size_t kind = 0; kind < COUNT_OF(CHANNELS); kind++)
        if (kind == sure || one_in(6))
            buffer_add_listed(
                &text, ", ",
                formatted("'%s': %s", CHANNELS[kind], random_channel(target, kind, frames, rate)));
    return file_with(kept(&text), frame_time(frames, rate));
}

const char *random_dense_file(TargetId target)
{
    const size_t kind = random_below(COUNT_OF(CHANNELS));
    const size_t frames = 4 + random_below(16);
    const size_t curves = one_in(2) ? 2 : 8;
    double level = 0;
    double slope = 0;
    Buffer text = {0};
    for (size_t frame = 0; frame <= frames; frame++) {
        if (one_in(6))
            slope = (double)random_below(3) - 1;
        level += slope + ((double)random_below(11) - 5) / 80;
        const char *value = formatted("[%g, 1, 1]", level * UNITS[kind]);
        const char *key = value;
        if (one_in(curves))
            key = random_key(target, value, one_in(9) ? "[1, 1, 1]" : NULL);
        buffer_add_listed(&text, ", ", formatted("'%g': %s", frame_time(frame, 24), key));
    }
    return file_with(formatted("'%s': {%s}", CHANNELS[kind], kept(&text)),
                     frame_time(frames - (one_in(4) ? 2 : 0), 24));
}

double gap_in_degrees(const Clip *source, const Clip *other)
{
    /* A loop never shows the moment of its end. */
    const double length = source->length > 0 ? source->length : RANDOM_CLIP_BAKE_LENGTH;
    const double nudge = source->loop == LOOP_ON ? -1e-6 : 1e-6;
    const double end = floor(length * 1000 + nudge) / 1000;
    double gap = 0;
    for (ChannelKind kind = 0; kind <= CHANNEL_SCALE; kind++)
        gap = fmax(gap, largest_gap(source, other, "head", kind, 0, end) / UNITS[kind]);
    return gap;
}

size_t random_rounds(size_t usual)
{
    const char *text = getenv("KEYBONE_ROUNDS");
    return text ? strtoul(text, NULL, 10) : usual;
}
