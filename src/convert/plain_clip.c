/* Puts a plain clip into a document. The clip is first written as a file of its own for the
 * reference target, and that file is exported to the document's target. So a made clip is converted
 * and measured just as any other is. */
#include "keybone/convert/plain_clip.h"

#include "copy_clip_parts.h"
#include "keybone/convert/export.h"
#include "keybone/edit/operations.h"

/* Writes the clip with its player's bones named as in the reference target's player. */
static void write_with_reference_names(const PlainClip *clip, Buffer *out)
{
    /* The copy has its own list of bones, and borrows all else. */
    PlainClip renamed = *clip;
    Arena arena = {0};
    renamed.bones.items =
        arena_copy(&arena, clip->bones.items, clip->bones.count, sizeof(PlainBone));
    ARRAY_EACH (PlainBone, bone, renamed.bones) {
        const char *name = rig_player_bone_in(PLAYER_BEDROCK, bone->name);
        if (name)
            bone->name = name;
    }
    plain_file_write(&renamed, out);
    arena_free(&arena);
}

/* The caller frees the export either way. */
static bool export_plain_clip(const PlainClip *clip, const Target *from, const Target *to,
                              Export *export, Error *error)
{
    *export = (Export){0};
    /* The export takes the bones' names for the reference target's. If they are another's, it is
     * told to keep them, and any change that they need is made here. */
    const ExportOptions options = {.to = to,
                                   .tolerance = DEFAULT_TOLERANCE,
                                   .keep_bones = !target_plays_like(from, target_reference())};
    const bool goes_to_reference_player =
        from->player == OWN_PLAYER_JAVA && to->player == OWN_PLAYER_REFERENCE;
    Buffer text = {0};
    if (goes_to_reference_player)
        write_with_reference_names(clip, &text);
    else
        plain_file_write(clip, &text);
    Document *plain = document_from_text("-", &text, target_reference(), error);
    if (!plain)
        return false;

    /* These notes are about baked Molang, which a plain clip does not have. */
    Strings notes = {0};
    const bool exported = export_document(plain, &options, export, &notes, error);
    strings_free(&notes);
    document_free(plain);
    return exported;
}

/* Takes the export's text over. */
static bool put_into_project(Session *session, Export *export, const char *name, Error *error)
{
    Document *exported = document_from_text("-", &export->text, target_reference(), error);
    const bool put = exported && copy_clip_into_project(session, exported,
                                                        document_clip(exported, 0), name, error);
    document_free(exported);
    return put;
}

static bool put_exported_clip(Session *session, Export *export, const char *name, Error *error)
{
    if (document_is_project(session->document))
        return put_into_project(session, export, name, error);
    Arena arena = {0};
    const JsonNew *value = plain_file_clip(&arena, name, &export->text, error);
    const bool put = value && clip_op_put_value(session, name, value, error);
    arena_free(&arena);
    return put;
}

bool plain_clip_put(Session *session, const PlainClip *clip, const char *name, const Target *from,
                    Error *error)
{
    const Document *home = session->document;
    const Target *to =
        document_is_project(home) ? target_reference() : target_listed(home->runtime.target);
    Export export;
    const bool put = export_plain_clip(clip, from, to, &export, error) &&
                     put_exported_clip(session, &export, name, error);
    /* The warnings compare `to` with the reference target. They would mislead if the clip was made
     * for `to` in the first place. */
    if (put && !target_plays_like(to, from)) {
        const Strings *warnings = &export.report.warnings;
        for (size_t i = 0; i < warnings->count; i++)
            strings_add(&session->notes, warnings->items[i]);
    }
    export_free(&export);
    return put;
}
