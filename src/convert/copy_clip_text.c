/* Copies a clip as text, so that its comments and other mods' members come along. */
#include "copy_clip_parts.h"

#include "keybone/base/text.h"
#include "keybone/edit/operations.h"
#include "keybone/format/clip_window.h"
#include "keybone/format/format.h"
#include "keybone/json/reindent.h"

#include <string.h>

static const char *indent_of(Arena *arena, const Document *document, const ClipSlot *slot)
{
    const char *text = document->file.text.data;
    return document->style.one_line ? "" : json_indent_at(arena, text, "", text + slot->start);
}

/* Both formats keep their clips two levels deep. */
static const char *indent_for_clips(Arena *arena, const Document *document)
{
    const ClipTable *clips = &document->clips;
    if (clips->count > 0)
        return indent_of(arena, document, &clips->items[clips->count - 1]);
    return arena_printf(arena, "%s%s", document->style.indent, document->style.indent);
}

/* Adds each comment from `at` up to the next name or brace, and returns where that is. With
 * `one_line` it stops at the end of the line. */
static const char *gather_comments(const char *at, bool one_line, Strings *comments)
{
    for (;;) {
        at += strspn(at, one_line ? " \t," : " \t\r\n,");
        const size_t length = json_comment_length(at);
        if (length == 0)
            return at;
        strings_printf(comments, "%.*s", (int)length, at);
        at += length;
    }
}

/* The offset just inside the brace that opens the file's clips. */
static size_t start_of_clips(const Document *document)
{
    Arena arena = {0};
    Buffer window = {0};
    const Buffer *text = &document->file.text;
    if (clip_table_has_windows(&document->clips)) {
        clip_window_around(&document->clips, text, 0, &window);
        text = &window;
    }
    Error ignored;
    const JsonNode *root = json_parse(&arena, "", text->data, text->length, 1, &ignored);
    const size_t start = (size_t)(document->clips.format->clips_object(root)->start - text->data);
    buffer_free(&window);
    arena_free(&arena);
    return start + 1;
}

/* Lists the comments on the lines above a clip, and those at the end of its last line. */
static void list_comments_around(const Document *document, size_t index, Strings *comments)
{
    const char *text = document->file.text.data;
    const ClipSlot *slot = &document->clips.items[index];
    Strings of_others = {0};
    const char *before = text + (index > 0 ? slot[-1].end : start_of_clips(document));
    gather_comments(gather_comments(before, true, &of_others), false, comments);
    gather_comments(text + slot->end, true, comments);
    strings_free(&of_others);
}

static bool put_comments_above(Session *session, const char *name, const Strings *comments,
                               Error *error)
{
    Document *to = session->document;
    const ClipSlot *slot = &to->clips.items[document_find_clip(to, name)];
    Arena arena = {0};
    Splices splices = {0};
    for (size_t i = 0; i < comments->count; i++)
        splices_add_text(&splices, slot->name_start, slot->name_start,
                         arena_printf(&arena, "%s%s%s", comments->items[i], to->style.newline,
                                      indent_of(&arena, to, slot)));
    const bool done = workspace_apply(&session->workspace, to, &splices, error);
    splices_free(&splices);
    arena_free(&arena);
    return done;
}

bool copy_clip_text(Session *session, const Document *from, const Clip *clip, const char *name,
                    Error *error)
{
    const Document *to = session->document;
    const size_t index = document_find_clip(from, clip->name);
    Arena arena = {0};
    Buffer text = {0};
    json_reindent(clip->text,
                  (JsonMargin){indent_of(&arena, from, &from->clips.items[index]), &from->style},
                  (JsonMargin){indent_for_clips(&arena, to), &to->style}, &text);
    /* A clip that is replaced keeps the comments that are round it. */
    Strings comments = {0};
    if (from->clips.format->clips_object && document_find_clip(to, name) == NOT_FOUND)
        list_comments_around(from, index, &comments);
    const bool done =
        clip_op_put(session, &(ClipText){.name = name, .text = text.data}, 1, error) &&
        put_comments_above(session, name, &comments, error);
    strings_free(&comments);
    buffer_free(&text);
    arena_free(&arena);
    return done;
}
