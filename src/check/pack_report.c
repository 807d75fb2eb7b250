/* How the rules about a pack read a file and report a finding. */
#include "pack_check.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <math.h>

bool pack_read(const PackCheck *pack, const char *path, Buffer *text)
{
    for (size_t i = 0; pack->open && i < pack->open->count; i++) {
        const Document *document = pack->open->items[i];
        if (document_is_modified(document) && document_is_at(document, path)) {
            buffer_append(text, document->file.text.data, document->file.text.length);
            return true;
        }
    }
    Error ignored;
    return file_read(path, text, &ignored);
}

typedef struct {
    bool is_known;
    Strings names;
} RememberedClips;

static void release_clips(void *table)
{
    RememberedClips *clips = table;
    strings_free(&clips->names);
}

static const IndexTableKind REMEMBERED_CLIPS = {sizeof(RememberedClips), NULL, release_clips};

void check_remember_clips(const Document *document)
{
    RememberedClips *clips = pack_index_table(resolver_index(document->resolver), &REMEMBERED_CLIPS,
                                              document->file.path);
    strings_free(&clips->names);
    ARRAY_EACH (const ClipSlot, slot, document->clips)
        strings_add(&clips->names, slot->name);
    clips->is_known = true;
}

const Strings *pack_remembered_clips(const PackCheck *pack, const char *path)
{
    const RememberedClips *clips = pack_index_table(pack->index, &REMEMBERED_CLIPS, path);
    return clips->is_known ? &clips->names : NULL;
}

/* A finding about a string points at the string, and any other at the name of its member. */
static size_t offset_of_node(const PackFile *file, const JsonNode *node)
{
    const char *at = node->kind == JSON_STRING ? node->start : node->member_start;
    return (size_t)(at - file->text);
}

Finding *pack_report(PackCheck *pack, const char *rule, const PackFile *file, const JsonNode *node,
                     const char *format, ...)
{
    if (file->in_base || project_ignores(file->path, rule))
        return NULL;
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);

    Findings *findings = pack->findings;
    const size_t offset = offset_of_node(file, node);
    TextPlace place = {0};
    text_advance(&place, file->text, offset);
    Error unused;
    const Finding finding = {.rule = check_find_rule(rule, &unused),
                             .severity = SEVERITY_WARNING,
                             .file = arena_strdup(&findings->arena, file->path),
                             .offset = offset,
                             .line = place.line,
                             .column = place.column,
                             .message = buffer_move_to_arena(&message, &findings->arena),
                             .channel = CHANNEL_COUNT,
                             .time = (double)NAN};
    ARRAY_PUSH(findings->list, finding);
    return &findings->list.items[findings->list.count - 1];
}
