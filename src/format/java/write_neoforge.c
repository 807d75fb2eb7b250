/* Spells a clip as NeoForge's JSON, with one key to a line. */
#include "keybone/format/java.h"

#include "literals.h"

static void add_key(Buffer *out, const JavaKey *key)
{
    buffer_add(out, "        {\"timestamp\": ");
    java_add_decimal(out, key->time);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        buffer_add(out, axis == 0 ? ", \"target\": [" : ", ");
        java_add_decimal(out, key->value[axis]);
    }
    buffer_printf(out, "], \"interpolation\": \"minecraft:%s\"}",
                  key->is_smooth ? "catmullrom" : "linear");
}

static void add_channel(Buffer *out, const JavaChannel *channel)
{
    buffer_add(out, "    {\n      \"bone\": ");
    json_quote(out, channel->bone);
    buffer_printf(out, ",\n      \"target\": \"minecraft:%s\",\n      \"keyframes\": [",
                  channel_name(channel->kind));
    for (size_t i = 0; i < channel->keys.count; i++) {
        buffer_add(out, i > 0 ? ",\n" : "\n");
        add_key(out, &channel->keys.items[i]);
    }
    buffer_add(out, "\n      ]\n    }");
}

void java_write_neoforge(const JavaClip *clip, Buffer *out)
{
    buffer_add(out, "{\n  \"length\": ");
    java_add_decimal(out, clip->length);
    buffer_printf(out, ",\n  \"loop\": %s,\n  \"animations\": [", clip->loops ? "true" : "false");
    for (size_t i = 0; i < clip->channels.count; i++) {
        buffer_add(out, i > 0 ? ",\n" : "\n");
        add_channel(out, &clip->channels.items[i]);
    }
    buffer_add(out, clip->channels.count > 0 ? "\n  ]\n}\n" : "]\n}\n");
}
