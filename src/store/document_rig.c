/* Puts a document's questions to its resolver, and lets the resolver see the text of open rigs. */
#include "keybone/store/document.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/pack/source_project.h"

static void list_bones(const void *document, Strings *bones)
{
    Arena arena = {0};
    pack_list_bones(document_outline(document, &arena), bones);
    arena_free(&arena);
}

static const JsonNode *read_outline(const void *document, Arena *arena)
{
    return document_outline(document, arena);
}

static OpenText read_open_rig(const void *context, const char *path)
{
    const Documents *companions = ((const Document *)context)->companions;
    for (size_t i = 0; companions && i < companions->count; i++) {
        const Document *other = companions->items[i];
        if (other->is_rig && document_is_at(other, path))
            return (OpenText){&other->file.text, other->file.revision};
    }
    return (OpenText){0};
}

/* `clip` is NULL for the shown one. */
static ResolverQuery query_about(const Document *document, const char *clip)
{
    if (document->original)
        document = document->original;
    return (ResolverQuery){.path = document->file.path,
                           .clip = clip,
                           .target = document->runtime.target,
                           .place = document->place,
                           .list_bones = list_bones,
                           .read_outline = read_outline,
                           .read_open_rig = read_open_rig,
                           .context = document};
}

/* A rig that cannot be loaded leaves the file with the one that is found. document_check_project is
 * what reports it. */
static void load_stated_rig(Document *document)
{
    Error ignored;
    document_load_stated_rig(document, &ignored);
}

void document_borrow_resolver(Document *copy, const Document *original)
{
    resolver_free(copy->resolver);
    copy->resolver = original->resolver;
    copy->original = original;
}

const Rig *document_clip_rig(Document *document, const char *clip)
{
    if (document->is_rig)
        return NULL;
    load_stated_rig(document);
    const ResolverQuery query = query_about(document, clip);
    return resolver_rig(document->resolver, &query);
}

const Rig *document_rig(Document *document)
{
    return document_clip_rig(document, NULL);
}

unsigned document_rig_version(const Document *document, const char *clip)
{
    const ResolverQuery query = query_about(document, clip);
    return resolver_rig_version(document->resolver, &query);
}

BoneValues document_rest_values(Document *document, const Clip *clip, const char *bone)
{
    const bool needs_rig = clip->molang_uses & MOLANG_USES_THIS;
    return rig_rest_values(needs_rig ? document_clip_rig(document, clip->name) : NULL, bone);
}

Rig *document_copy_rig(const Document *document, const Rig *rig)
{
    const ResolverQuery query = query_about(document, NULL);
    return resolver_copy_rig(&query, rig);
}

bool document_load_rig(Document *document, const char *name, const char *geometry, Error *error)
{
    const ResolverQuery query = query_about(document, NULL);
    return resolver_give_rig(document->resolver, &query, name, geometry, error);
}

void document_show_clip(Document *document, const char *clip)
{
    const ResolverQuery query = query_about(document, clip);
    resolver_show_clip(document->resolver, &query);
}

const Image *document_clip_texture(Document *document, const char *clip, Strings *notes)
{
    load_stated_rig(document);
    const ResolverQuery query = query_about(document, clip);
    return resolver_texture(document->resolver, &query, notes);
}

const Image *document_texture(Document *document, Strings *notes)
{
    return document_clip_texture(document, NULL, notes);
}

TextureChoice document_texture_choice(Document *document)
{
    load_stated_rig(document);
    const ResolverQuery query = query_about(document, NULL);
    return resolver_texture_choice(document->resolver, &query);
}

char *document_texture_path(Document *document)
{
    const char *path = document_texture_choice(document).path;
    return path ? mem_strdup(path) : NULL;
}

void document_list_textures(Document *document, TextureChoices *choices)
{
    load_stated_rig(document);
    const ResolverQuery query = query_about(document, NULL);
    resolver_list_textures(document->resolver, &query, choices);
}

bool document_note_source_project(Document *document, Strings *notes)
{
    const char *path = document->file.path;
    if (document->source_was_sought || document->is_rig || document_is_project(document) ||
        text_equal(path, "-"))
        return false;
    document->source_was_sought = true;
    const char *project =
        pack_find_source_project(resolver_index(document->resolver), path, &document->clips);
    if (project)
        strings_printf(notes,
                       "a fix here may be overwritten when %s is exported again; make it there",
                       path_name(project));
    return project != NULL;
}
