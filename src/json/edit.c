/* Replacing and renaming are splices at once. Insertions and removals wait until all are known,
 * and are then settled one object at a time, because they share commas. */
#include "keybone/json/json_edit.h"

#include "keybone/base/text.h"
#include "lexical.h"

#include <string.h>

typedef struct JsonChange {
    const JsonNode *object;
    const JsonNode *member; /* the one removed, or the one that an insertion follows */
    const char *inserted;   /* "name": value; NULL for a removal */
    const char *comment;
    size_t order;
} JsonChange;

/* A member of the object as it will be: a kept one, or inserted text. */
typedef struct {
    const JsonNode *kept;
    const JsonChange *insertion;
} Entry;

typedef ARRAY(Entry) Entries;

JsonEdit json_edit_begin(const char *text, const char *first_indent, JsonStyle style)
{
    return (JsonEdit){.text = text, .first_indent = first_indent, .style = style};
}

static void splice(JsonEdit *edit, const char *start, const char *end, const char *text)
{
    splices_add_text(&edit->splices, (size_t)(start - edit->text), (size_t)(end - edit->text),
                     text);
}

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

static const char *back_over_blanks(const JsonEdit *edit, const char *at)
{
    while (at > edit->text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at;
}

static bool starts_line(const JsonEdit *edit, const JsonNode *member)
{
    const char *at = back_over_blanks(edit, member->member_start);
    return at > edit->text && at[-1] == '\n';
}

static const char *indent_at(JsonEdit *edit, const char *at)
{
    return edit->style.one_line ? ""
                                : json_indent_at(&edit->arena, edit->text, edit->first_indent, at);
}

static const char *comma_after(const JsonNode *member)
{
    const char *at = json_skip_trivia(member->end);
    return *at == ',' ? at : NULL;
}

/* Where a member's own text ends: after its comma, if only blanks come before that. */
static const char *own_end(const JsonNode *member)
{
    const char *at = skip_blanks(member->end);
    return *at == ',' ? at + 1 : member->end;
}

/* The line end after a member that has its lines to itself, but for a comment; else NULL. */
static const char *own_line_end(const JsonEdit *edit, const JsonNode *member)
{
    const char *at = skip_blanks(json_skip_comment(skip_blanks(own_end(member))));
    return starts_line(edit, member) && (*at == '\n' || text_starts_with(at, "\r\n")) ? at : NULL;
}

void json_edit_replace(JsonEdit *edit, const JsonNode *node, const JsonNew *value)
{
    Buffer text = {0};
    json_new_write(value, &edit->style,
                   value->kind == JSON_NEW_TEXT ? "" : indent_at(edit, node->member_start), &text);
    if (text.length != (size_t)(node->end - node->start) ||
        memcmp(buffer_text(&text), node->start, text.length) != 0)
        splice(edit, node->start, node->end, buffer_text(&text));
    buffer_free(&text);
}

void json_edit_rename(JsonEdit *edit, const JsonNode *member, const char *name)
{
    if (text_equal(member->name, name))
        return;
    splice(edit, member->member_start, json_skip_string(member->member_start),
           json_new_string(&edit->arena, name)->text);
}

void json_edit_remove(JsonEdit *edit, const JsonNode *member)
{
    ARRAY_PUSH(edit->changes, (JsonChange){member->parent, member, NULL, "", edit->changes.count});
}

void json_edit_remove_named(JsonEdit *edit, const JsonNode *object, const char *name)
{
    JSON_EACH (member, object)
        if (member->name && text_equal(member->name, name))
            json_edit_remove(edit, member);
}

void json_edit_insert(JsonEdit *edit, const JsonNode *object, const JsonNode *after,
                      const char *name, const JsonNew *value)
{
    const JsonNode *neighbour = after ? after : object->first;
    JsonStyle style = edit->style;
    if (neighbour)
        json_style_follow_colon(&style, neighbour->member_start);
    style.one_line = style.one_line || (neighbour && !starts_line(edit, neighbour));
    const char *indent = style.one_line ? ""
                         : neighbour    ? indent_at(edit, neighbour->member_start)
                                        : arena_printf(&edit->arena, "%s%s",
                                                       indent_at(edit, object->start), style.indent);
    Buffer text = {0};
    json_quote(&text, name);
    buffer_add(&text, style.colon);
    json_new_write(value, &style, indent, &text);
    ARRAY_PUSH(edit->changes, (JsonChange){object, after, buffer_move_to_arena(&text, &edit->arena),
                                           "", edit->changes.count});
}

void json_edit_put(JsonEdit *edit, const JsonNode *object, const char *name, const JsonNew *value)
{
    const JsonNode *member = json_get(object, name);
    if (member)
        json_edit_replace(edit, member, value);
    else
        json_edit_insert(edit, object, json_last(object), name, value);
}

void json_edit_move(JsonEdit *edit, const JsonNode *member, const JsonNode *after, const char *name,
                    const JsonNew *value)
{
    json_edit_remove(edit, member);
    json_edit_insert(edit, member->parent, after, name, value);
    const char *line_end = own_line_end(edit, member);
    const char *comment = own_end(member);
    if (line_end && skip_blanks(comment) < line_end)
        edit->changes.items[edit->changes.count - 1].comment =
            arena_strndup(&edit->arena, comment, (size_t)(line_end - comment));
}

/* `trailing` says that no kept member follows, so the space before it is the spare one. */
static void cut_member(JsonEdit *edit, const JsonNode *member, bool trailing)
{
    const char *line_end = own_line_end(edit, member);
    const char *start = member->member_start;
    const char *end = own_end(member);
    const char *comma = comma_after(member);
    if (comma && comma >= end)
        splice(edit, comma, comma + 1, "");
    if (line_end)
        end = strchr(line_end, '\n') + 1;
    if (line_end || trailing)
        start = back_over_blanks(edit, start);
    else
        end = skip_blanks(end);
    splice(edit, start, end, "");
}

static void set_comma(JsonEdit *edit, const JsonNode *member, bool wanted)
{
    const char *comma = comma_after(member);
    if (wanted && !comma)
        splice(edit, member->end, member->end, ",");
    else if (comma && !wanted)
        splice(edit, comma, comma + 1, "");
}

/* What stands between a member and the comma before it. */
static const char *gap_beside(JsonEdit *edit, const JsonNode *member)
{
    if (starts_line(edit, member))
        return arena_printf(&edit->arena, "%s%s", edit->style.newline,
                            indent_at(edit, member->member_start));
    return edit->style.spaced ? " " : "";
}

static void add_insertion(JsonEdit *edit, Buffer *out, const JsonChange *insertion, bool comma,
                          bool ends_line)
{
    buffer_printf(out, "%s%s%s", insertion->inserted, comma ? "," : "", insertion->comment);
    if (*insertion->comment && !ends_line)
        buffer_add(out, edit->style.newline);
}

/* Writes entries [from, to), which are all insertions, beside a kept member. */
static void insert_beside(JsonEdit *edit, const JsonNode *member, bool before, const Entry *from,
                          const Entry *to, bool last_comma)
{
    if (from == to)
        return;
    const char *gap = gap_beside(edit, member);
    const char *line_end = own_line_end(edit, member);
    const char *comma = comma_after(member);
    const char *place = before ? member->member_start : line_end ? line_end : member->end;
    if (!before && comma && comma >= place)
        place = comma + 1;
    Buffer text = {0};
    for (const Entry *entry = from; entry < to; entry++) {
        buffer_add(&text, before ? "" : gap);
        add_insertion(edit, &text, entry->insertion, last_comma || entry + 1 < to,
                      before ? starts_line(edit, member) : place == line_end);
        buffer_add(&text, before ? gap : "");
    }
    splice(edit, place, place, buffer_text(&text));
    buffer_free(&text);
}

/* Fills an object that keeps none of its members; any comments between them stay. */
static void refill(JsonEdit *edit, const JsonNode *object, const Entries *entries)
{
    const JsonNode *first = object->first;
    const bool tall = first ? starts_line(edit, first) : !edit->style.one_line;
    const char *outer = indent_at(edit, object->start);
    const char *gap = first  ? gap_beside(edit, first)
                      : tall ? arena_printf(&edit->arena, "%s%s%s", edit->style.newline, outer,
                                            edit->style.indent)
                      : edit->style.spaced ? " "
                                           : "";
    const char *pad = first && object->start[1] == ' ' ? " " : "";
    Buffer text = {0};
    for (size_t i = 0; i < entries->count; i++) {
        buffer_add(&text, i || tall ? gap : pad);
        add_insertion(edit, &text, entries->items[i].insertion, i + 1 < entries->count, tall);
    }
    const JsonNode *member = first;
    for (const char *at = object->start + 1; at < object->end - 1;) {
        const char *end = json_skip_comment(at);
        if (member && at == member->member_start) {
            const char *line_end = own_line_end(edit, member);
            end = line_end ? line_end : member->end;
            member = member->next;
        } else if (end > at) {
            buffer_printf(&text, "%s%.*s%s", gap, (int)(end - at), at,
                          tall ? "" : edit->style.newline);
        }
        at = end > at ? end : at + 1;
    }
    if (text.length)
        buffer_printf(&text, "%s%s", tall ? edit->style.newline : pad, tall ? outer : "");
    splice(edit, object->start + 1, object->end - 1, buffer_text(&text));
    buffer_free(&text);
}

/* Lists the object's members as they will be. `changes` are in the order of their members. */
static Entries plan_entries(const JsonChange *change, const JsonChange *end)
{
    Entries entries = {0};
    const JsonNode *object = change->object;
    for (; change < end && !change->member; change++)
        ARRAY_PUSH(entries, (Entry){NULL, change});
    JSON_EACH (member, object) {
        if (change == end || change->member != member || change->inserted)
            ARRAY_PUSH(entries, (Entry){member, NULL});
        for (; change < end && change->member == member; change++)
            if (change->inserted)
                ARRAY_PUSH(entries, (Entry){NULL, change});
    }
    return entries;
}

static const Entry *next_kept(const Entry *entry, const Entry *end)
{
    while (entry < end && !entry->kept)
        entry++;
    return entry;
}

static void settle_around_kept(JsonEdit *edit, const JsonNode *object, const Entry *start,
                               const Entry *end)
{
    const bool trailing_comma = comma_after(json_last(object)) != NULL;
    const Entry *entry = next_kept(start, end);
    insert_beside(edit, entry->kept, true, start, entry, true);
    JSON_EACH (member, object) {
        if (entry == end || member != entry->kept) {
            cut_member(edit, member, entry == end);
            continue;
        }
        const Entry *following = next_kept(entry + 1, end);
        set_comma(edit, member, entry + 1 < end || trailing_comma);
        insert_beside(edit, member, false, entry + 1, following, following < end || trailing_comma);
        entry = following;
    }
}

static void settle_object(JsonEdit *edit, const JsonChange *changes, const JsonChange *changes_end)
{
    Entries entries = plan_entries(changes, changes_end);
    const Entry *end = entries.count ? entries.items + entries.count : NULL;
    if (entries.count && next_kept(entries.items, end) < end)
        settle_around_kept(edit, changes->object, entries.items, end);
    else
        refill(edit, changes->object, &entries);
    ARRAY_FREE(entries);
}

/* By object, then by member; a member's removal comes before what is inserted after it. */
static int compare_changes(const void *first, const void *second)
{
    const JsonChange *a = first;
    const JsonChange *b = second;
    if (a->object != b->object)
        return a->object->start < b->object->start ? -1 : 1;
    if (a->member != b->member)
        return !a->member || (b->member && a->member->start < b->member->start) ? -1 : 1;
    if (!a->inserted != !b->inserted)
        return a->inserted ? 1 : -1;
    return a->order < b->order ? -1 : 1;
}

Splices *json_edit_splices(JsonEdit *edit)
{
    const JsonChange *changes = edit->changes.items;
    const size_t count = edit->changes.count;
    array_sort(edit->changes.items, count, sizeof *changes, compare_changes);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && changes[end].object == changes[start].object)
            end++;
        settle_object(edit, changes + start, changes + end);
    }
    edit->changes.count = 0;
    return &edit->splices;
}

void json_edit_render(JsonEdit *edit, const JsonNode *node, Buffer *out)
{
    Splices *splices = json_edit_splices(edit);
    splices_sort(splices);
    const char *copied = node->start;
    ARRAY_EACH (const Splice, change, splices->list) {
        buffer_append(out, copied, (size_t)(edit->text + change->start - copied));
        buffer_append(out, splices->texts.data + change->text_start, change->text_length);
        copied = edit->text + change->end;
    }
    buffer_append(out, copied, (size_t)(node->end - copied));
}

void json_edit_free(JsonEdit *edit)
{
    arena_free(&edit->arena);
    splices_free(&edit->splices);
    ARRAY_FREE(edit->changes);
}
