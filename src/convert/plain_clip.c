#include "keybone/convert/plain_clip.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/convert/export.h"
#include "keybone/edit/operations.h"

#include <string.h>

void plain_clip_free(PlainClip *clip)
{
    ARRAY_EACH (PlainBone, bone, clip->bones)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            ARRAY_FREE(bone->keys[kind]);
    ARRAY_FREE(clip->bones);
    arena_free(&clip->arena);
}

static void write_vector(Buffer *out, const char *before, Vec3 value)
{
    buffer_printf(out, "%s[%s,%s,%s]", before, number_text(value.axis[0]).text,
                  number_text(value.axis[1]).text, number_text(value.axis[2]).text);
}

static void write_channel(Buffer *out, const FitKeys *keys, bool smooth)
{
    if (keys->count == 1) {
        write_vector(out, "", keys->items[0].post);
        return;
    }
    ARRAY_EACH (const FitKey, key, *keys) {
        const bool jumps = vec3_distance(key->pre, key->post) > 0;
        buffer_printf(out, "%c\"%s\":", key == keys->items ? '{' : ',',
                      number_time_text(key->time).text);
        if (jumps)
            write_vector(out, "{\"pre\":", key->pre);
        write_vector(out, jumps ? ",\"post\":" : smooth ? "{\"post\":" : "", key->post);
        buffer_add(out, smooth ? ",\"lerp_mode\":\"catmullrom\"}" : jumps ? "}" : "");
    }
    buffer_add_char(out, '}');
}

static void write_bone(Buffer *out, const PlainBone *bone, const char *name, bool smooth)
{
    json_quote(out, name);
    buffer_add(out,
               bone->relative_to_entity ? ":{\"relative_to\":{\"rotation\":\"entity\"}" : ":{");
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        if (bone->keys[kind].count == 0)
            continue;
        buffer_printf(out, "%s\"%s\":", out->data[out->length - 1] == '{' ? "" : ",",
                      channel_name(kind));
        write_channel(out, &bone->keys[kind], smooth);
    }
    buffer_add_char(out, '}');
}

/* The clip is written by Bedrock's rules, so a Moves player's bones get Bedrock's names if the
 * export is going to leave them there. */
static void write_file(const PlainClip *clip, bool rename_bones, Buffer *out)
{
    buffer_printf(out,
                  "{\"format_version\":\"1.8.0\",\"animations\":{\"animation.plain\":{\"loop\":%s,"
                  "\"animation_length\":%s",
                  clip->loop == LOOP_ON ? "true" : "\"hold_on_last_frame\"",
                  number_text(clip->length).text);
    if (clip->time_update) {
        buffer_add(out, ",\"anim_time_update\":");
        json_quote(out, clip->time_update);
    }
    ARRAY_EACH (const PlainBone, bone, clip->bones) {
        const char *other = rename_bones ? rig_player_bone_in(PLAYER_BEDROCK, bone->name) : NULL;
        buffer_add(out, bone == clip->bones.items ? ",\"bones\":{" : ",");
        write_bone(out, bone, other ? other : bone->name, clip->smooth);
    }
    buffer_add(out, clip->bones.count ? "}}}}" : "}}}");
}

static JsonNew *laid_out_afresh(Arena *arena, const JsonNode *node)
{
    if (node->kind != JSON_ARRAY && node->kind != JSON_OBJECT)
        return json_new_copy(arena, node);
    const bool record = json_get(node, "post") || json_get(node, "vector") ||
                        text_equal(node->name ? node->name : "", "relative_to");
    JsonNew *copy = json_new_container(arena, node->kind == JSON_ARRAY ? JSON_NEW_LIST
                                              : record                 ? JSON_NEW_RECORD
                                                                       : JSON_NEW_OBJECT);
    JSON_EACH (child, node)
        json_new_add(copy, child->name, laid_out_afresh(arena, child));
    return copy;
}

static bool put_only_clip(Session *session, const Buffer *text, const char *name, Error *error)
{
    Arena arena = {0};
    const JsonNode *root =
        json_parse(&arena, name, text->data, text->length, JSON_DEPTH_LIMIT, error);
    const bool done =
        root &&
        clip_op_put_value(session, name,
                          laid_out_afresh(&arena, json_first(json_get(root, "animations"))), error);
    arena_free(&arena);
    return done;
}

bool plain_clip_put(Session *session, const PlainClip *clip, const char *name, const Target *from,
                    Error *error)
{
    const Target *to = target_listed(session->document->runtime.target);
    const ExportOptions options = {.to = to,
                                   .tolerance = DEFAULT_TOLERANCE,
                                   .keep_bones = !target_plays_like(from, target_reference())};
    Buffer text = {0};
    const bool to_other_player = from->player_only && to->has_player && !to->player_only;
    write_file(clip, to_other_player, &text);
    Document *plain = document_from_text("-", &text, target_reference(), error);
    if (!plain)
        return false;
    Session scratch;
    Export export;
    session_start(&scratch, plain);
    const bool done = export_document(&scratch, &options, &export, error) &&
                      put_only_clip(session, &export.text, name, error);
    for (size_t i = 0; done && !target_plays_like(to, from) && i < export.warnings.count; i++)
        strings_add(&session->notes, export.warnings.items[i]);
    export_free(&export);
    session_free(&scratch);
    return done;
}
