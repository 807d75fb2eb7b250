/* A new uuid is a hash of its clip's uuid and of what it is for, such as "head rotation 0.5". If
 * the clip has that one already, a count is added and it is hashed again. Clips have uuids of their
 * own, so the keys of two clips do not meet either. */
#include "parts.h"

#include "keybone/base/text.h"

#include <inttypes.h>

bool uuid_is_valid(const char *text)
{
    for (const char *shape = "00000000-0000-0000-0000-000000000000"; *shape; shape++, text++) {
        const bool is_hex = is_digit(*text) || (*text >= 'a' && *text <= 'f');
        if (*shape == '-' ? *text != '-' : !is_hex)
            return false;
    }
    return *text == '\0';
}

UuidMaker uuid_maker_begin(Arena *arena, const char *seed, const JsonNode *scope)
{
    return (UuidMaker){.arena = arena, .seed = seed, .unsearched = scope};
}

/* The name counts too, since a damaged project's clips may lack uuids or share them. */
UuidMaker uuid_maker_for_clip(Arena *arena, const Clip *clip)
{
    const char *uuid = json_string(arena, json_get(clip->node, "uuid"));
    return uuid_maker_begin(arena, arena_printf(arena, "%s %s", uuid ? uuid : "", clip->name),
                            clip->node);
}

void uuid_maker_free(UuidMaker *maker)
{
    names_free(&maker->taken);
}

static void take_uuids(UuidMaker *maker, const JsonNode *node)
{
    if (node->name && uuid_is_valid(node->name))
        names_put(&maker->taken, node->name, 0);
    if (node->name && node->kind == JSON_STRING && text_equal(node->name, "uuid"))
        names_put(&maker->taken, json_string(maker->arena, node), 0);
    JSON_EACH (child, node)
        take_uuids(maker, child);
}

/* Each byte is stirred in with SplitMix64's finaliser. */
static uint64_t hash_text(const char *text, uint64_t hash)
{
    for (; *text; text++) {
        hash += UINT64_C(0x9e3779b97f4a7c15) + (unsigned char)*text;
        hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
        hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
        hash ^= hash >> 31;
    }
    return hash;
}

/* It has the version and the variant of a random uuid, as Blockbench's own do. */
static const char *uuid_of_text(Arena *arena, const char *text)
{
    const char *hex =
        arena_printf(arena, "%016" PRIx64 "%016" PRIx64, hash_text(text, 1), hash_text(text, 2));
    return arena_printf(arena, "%.8s-%.4s-4%.3s-8%.3s-%.12s", hex, hex + 8, hex + 13, hex + 17,
                        hex + 20);
}

const char *uuid_make(UuidMaker *maker, const char *purpose)
{
    if (maker->unsearched)
        take_uuids(maker, maker->unsearched);
    maker->unsearched = NULL;
    for (size_t attempt = 0;; attempt++) {
        const char *text = arena_printf(maker->arena, "%s %s %zu", maker->seed, purpose, attempt);
        const char *uuid = uuid_of_text(maker->arena, text);
        if (names_put(&maker->taken, uuid, 0) == NOT_FOUND)
            return uuid;
    }
}
