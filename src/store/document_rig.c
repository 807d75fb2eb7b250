/* The rig and the texture that a document is shown on. */
#include "keybone/store/document.h"

#include "keybone/base/text.h"

#include <stdlib.h>

static void take_rig(Document *document, Rig *rig, bool given)
{
    rig_free(document->rig);
    document->rig = rig;
    document->rig_given = given;
    document->rig_settled = true;
    document->rigs_taken++;
    document->rig_revision = UINT64_MAX;
    document->texture_settled = false;
}

static RigRequest request_for(Document *document, const char *geometry, Strings *bones)
{
    Arena arena = {0};
    if (!document->runtime.target->player_only || geometry)
        pack_list_bones(document_outline(document, &arena), bones);
    arena_free(&arena);
    if (!document->shelf)
        document->shelf = rig_shelf_create(NULL);
    return (RigRequest){text_equal(document->path, "-") ? NULL : document->path,
                        document->runtime.target,
                        bones,
                        geometry,
                        document->shelf,
                        document->shown_clip,
                        document->rig_detail,
                        NULL};
}

static const Document *open_file_of(const Document *document, const Rig *rig)
{
    for (size_t i = 0; rig && rig->path && document->companions && i < document->companions->count;
         i++)
        if (document->companions->items[i]->is_rig &&
            document_is_at(document->companions->items[i], rig->path))
            return document->companions->items[i];
    return NULL;
}

Rig *document_copy_rig(const Document *document, const Rig *rig)
{
    const Document *file = open_file_of(document, rig);
    Error ignored;
    Rig *copy = rig ? pack_load_rig(rig->path ? rig->path : rig->id,
                                    &(RigRequest){.bones = &(Strings){0},
                                                  .geometry = rig->id,
                                                  .text = file ? &file->text : NULL},
                                    &ignored)
                    : NULL;
    if (copy)
        copy->named_by_entity = rig->named_by_entity;
    return copy;
}

const Rig *document_rig(Document *document)
{
    if (!document->rig_settled) {
        Strings bones = {0};
        const RigRequest request = request_for(document, document->geometry, &bones);
        take_rig(document, pack_find_rig(&request), false);
        strings_free(&bones);
    }
    const Document *file = open_file_of(document, document->rig);
    if (file && file->revision != document->rig_revision) {
        take_rig(document, document_copy_rig(document, document->rig), document->rig_given);
        document->rig_revision = file->revision;
    }
    return document->rig;
}

/* With no name, the geometry is looked for among the neighbours. */
bool document_load_rig(Document *document, const char *name, const char *geometry, Error *error)
{
    Strings bones = {0};
    const RigRequest request = request_for(document, geometry, &bones);
    Rig *rig = name ? pack_load_rig(name, &request, error) : pack_find_rig(&request);
    strings_free(&bones);
    if (!rig)
        return !name &&
               BAD_INPUT(error, "no rig near %s has the geometry '%s'; give its file with --rig",
                         document_name(document), geometry);
    mem_replace_string(&document->geometry, geometry);
    take_rig(document, rig, true);
    return true;
}

void document_forget_rig(Document *document)
{
    document->rig_settled = document->rig_given;
}

void document_show_clip(Document *document, const char *clip)
{
    if (target_layout(document->place) != PACK_OF_ENTITIES || !clip ||
        (document->shown_clip && text_equal(document->shown_clip, clip)))
        return;
    mem_replace_string(&document->shown_clip, clip);
    document_forget_rig(document);
}

char *document_texture_path(Document *document)
{
    const Rig *rig = document_rig(document);
    if (document->texture_given)
        return mem_strdup(document->texture_given);
    return rig ? pack_find_texture(rig, document->path, document->shown_clip) : NULL;
}

const Image *document_texture(Document *document, Strings *notes)
{
    const Rig *rig = document_rig(document);
    if (rig && !document->texture_settled) {
        char *path = document_texture_path(document);
        Error error;
        image_free(&document->texture);
        document->texture_settled = true;
        if (rig->embedded_texture && !document->texture_given) {
            if (!image_read_data_url(rig->embedded_texture, &document->texture, &error))
                strings_printf(notes, "the project's texture: %s; the colours are flat",
                               error.message);
        } else if (!path)
            strings_printf(notes, "no texture was found for %s, so its colours are flat",
                           rig_title(rig));
        else if (!image_read(path, &document->texture, &error))
            strings_printf(notes, "%s; the colours are flat", error.message);
        free(path);
    }
    return rig && document->texture.pixels ? &document->texture : NULL;
}

void document_give_texture(Document *document, const char *path)
{
    mem_replace_string(&document->texture_given, path);
    document->texture_settled = false;
}

void document_share_shelf(Document *document, RigShelf *shelf)
{
    rig_shelf_free(document->shelf_shared ? NULL : document->shelf);
    document->shelf = shelf;
    document->shelf_shared = true;
}

BoneValues document_rest_values(Document *document, const Clip *clip, const char *bone)
{
    const bool needs_rig = clip->molang_uses & MOLANG_USES_THIS;
    return rig_rest_values(needs_rig ? document_rig(document) : NULL, bone);
}
