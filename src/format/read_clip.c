/* The part of reading a clip that every format shares. */
#include "keybone/format/format.h"

#include "keybone/anim/baked_easing.h"

#include <assert.h>

Clip *format_read_clip(const Format *format, FileHeader *header, const char *name, const char *text,
                       size_t length, Runtime runtime)
{
    Clip *clip = mem_alloc(1, sizeof *clip);
    Error error;
    clip->format = format;
    clip->runtime = runtime;
    clip->bone_index.folded = true;
    clip->name = arena_strdup(&clip->arena, name);
    clip->text = arena_strndup(&clip->arena, text, length);
    clip->node = json_parse(&clip->arena, name, clip->text, length, JSON_DEPTH_LIMIT, &error);
    assert(clip->node);
    clip->header = header;
    if (header)
        header->holders++;
    format->read_clip(clip, header ? header->content : NULL);
    clip_prepare_baked_easings(clip);
    return clip;
}
