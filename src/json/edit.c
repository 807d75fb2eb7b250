/* Turns changes to JSON nodes into splices of the text.
 *
 * Replacing a value or renaming a member makes a splice at once. Insertions and removals cannot,
 * because neighbouring members share commas and line ends. They are queued as JsonChanges, and
 * json_edit_splices handles them one object at a time: it lists the members that the object will
 * have, cuts out the removed ones, fixes the commas of the kept ones, and writes each run of
 * inserted ones beside a kept member. An object that keeps no member is rewritten whole. */
#include "keybone/json/json_edit.h"

#include "keybone/base/text.h"
#include "layout.h"
#include "lexical.h"

#include <string.h>

/* A queued insertion or removal. */
typedef struct JsonChange {
    const JsonNode *object;
    const JsonNode *member; /* the one removed, or the one that an insertion follows (NULL: none) */
    const char *inserted;   /* "name": value; NULL for a removal */
    const char *comment;    /* what follows a moved member on its line, or "" */
    size_t order;           /* its place in the queue, which keeps the sort stable */
} JsonChange;

/* A member of the object after the edit. Exactly one of the two fields is set. */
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

void json_edit_replace(JsonEdit *edit, const JsonNode *node, const JsonNew *value)
{
    /* Finding the indentation means searching back to the line's start, and text needs none. */
    const char *indent = "";
    if (value->kind != JSON_NEW_TEXT)
        indent = json_edit_indent_at(edit, node->member_start);
    Buffer text = {0};
    json_new_write(value, &edit->style, indent, &text);
    const bool unchanged = text.length == (size_t)(node->end - node->start) &&
                           memcmp(buffer_text(&text), node->start, text.length) == 0;
    if (!unchanged)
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
    const char *indent = "";
    if (neighbour && name)
        json_style_follow_colon(&style, neighbour->member_start);
    if (neighbour) {
        if (json_starts_line(edit, neighbour))
            indent = json_edit_indent_at(edit, neighbour->member_start);
        else
            style.one_line = true;
    } else if (!style.one_line) {
        indent = arena_printf(&edit->arena, "%s%s", json_edit_indent_at(edit, object->start),
                              style.indent);
    }
    Buffer text = {0};
    if (name) {
        json_quote(&text, name);
        buffer_add(&text, style.colon);
    }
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
    const char *line_end = json_own_line_end(edit, member);
    const char *comment = json_end_with_comma(member);
    if (line_end && json_skip_blanks(comment) < line_end)
        edit->changes.items[edit->changes.count - 1].comment =
            arena_strndup(&edit->arena, comment, (size_t)(line_end - comment));
}

/* Removes a member and its comma. One that has its own lines takes them along. One that shares a
 * line takes the blanks after it. If it is `trailing`, which means that no kept member follows, it
 * takes the blanks before it instead. */
static void cut_member(JsonEdit *edit, const JsonNode *member, bool trailing)
{
    const char *line_end = json_own_line_end(edit, member);
    const char *start = member->member_start;
    const char *end = json_end_with_comma(member);
    const char *comma = json_comma_after(member);
    if (comma && comma >= end)
        splice(edit, comma, comma + 1, "");
    if (line_end)
        end = strchr(line_end, '\n') + 1;
    if (line_end || trailing)
        start = json_skip_blanks_back(edit, start);
    else
        end = json_skip_blanks(end);
    splice(edit, start, end, "");
}

static void set_comma(JsonEdit *edit, const JsonNode *member, bool wanted)
{
    const char *comma = json_comma_after(member);
    if (wanted && !comma)
        splice(edit, member->end, member->end, ",");
    else if (comma && !wanted)
        splice(edit, comma, comma + 1, "");
}

static const char *inline_separator(const JsonEdit *edit)
{
    return edit->style.spaced ? " " : "";
}

/* Returns the white space to put before a new member so that it is laid out like this one. */
static const char *separator_like(JsonEdit *edit, const JsonNode *member)
{
    if (json_starts_line(edit, member))
        return arena_printf(&edit->arena, "%s%s", edit->style.newline,
                            json_edit_indent_at(edit, member->member_start));
    return inline_separator(edit);
}

/* `ends_line` says that a line end will follow. If none will, one is added after a comment, which
 * would otherwise swallow the rest of the line. */
static void add_insertion(JsonEdit *edit, Buffer *out, const JsonChange *insertion, bool comma,
                          bool ends_line)
{
    buffer_add(out, insertion->inserted);
    if (comma)
        buffer_add_char(out, ',');
    buffer_add(out, insertion->comment);
    if (*insertion->comment && !ends_line)
        buffer_add(out, edit->style.newline);
}

/* Writes the entries [from, to), which are all insertions, before a kept member. */
static void insert_before(JsonEdit *edit, const JsonNode *member, const Entry *from,
                          const Entry *to)
{
    if (from == to)
        return;
    const char *separator = separator_like(edit, member);
    Buffer text = {0};
    for (const Entry *entry = from; entry < to; entry++) {
        add_insertion(edit, &text, entry->insertion, true, json_starts_line(edit, member));
        buffer_add(&text, separator);
    }
    splice(edit, member->member_start, member->member_start, buffer_text(&text));
    buffer_free(&text);
}

/* Writes the entries [from, to), which are all insertions, after a kept member and its comma and
 * comment. `last_comma` says whether the last of them needs a comma. */
static void insert_after(JsonEdit *edit, const JsonNode *member, const Entry *from, const Entry *to,
                         bool last_comma)
{
    if (from == to)
        return;
    const char *separator = separator_like(edit, member);
    const char *line_end = json_own_line_end(edit, member);
    const char *comma = json_comma_after(member);
    const char *place = line_end ? line_end : member->end;
    if (comma && comma >= place)
        place = comma + 1;
    Buffer text = {0};
    for (const Entry *entry = from; entry < to; entry++) {
        buffer_add(&text, separator);
        add_insertion(edit, &text, entry->insertion, last_comma || entry + 1 < to,
                      place == line_end);
    }
    splice(edit, place, place, buffer_text(&text));
    buffer_free(&text);
}

/* The white space inside an object that is rewritten whole. */
typedef struct {
    bool tall;              /* each member has its own line */
    const char *after_open; /* before the first member */
    const char *separator;  /* before each later member */
    const char *before_close;
} ObjectLayout;

/* Copies the layout of the object's first member, or uses the file's style if it is empty. */
static ObjectLayout layout_of(JsonEdit *edit, const JsonNode *object)
{
    const JsonStyle *style = &edit->style;
    const char *indent = json_edit_indent_at(edit, object->start);
    ObjectLayout layout = {.after_open = "", .before_close = ""};
    if (object->first) {
        layout.tall = json_starts_line(edit, object->first);
        layout.separator = separator_like(edit, object->first);
    } else if (style->one_line) {
        layout.separator = inline_separator(edit);
    } else {
        layout.tall = true;
        layout.separator =
            arena_printf(&edit->arena, "%s%s%s", style->newline, indent, style->indent);
    }
    if (layout.tall) {
        layout.after_open = layout.separator;
        layout.before_close = arena_printf(&edit->arena, "%s%s", style->newline, indent);
    } else if (object->first && object->start[1] == ' ') {
        layout.after_open = " ";
        layout.before_close = " ";
    }
    return layout;
}

/* Adds the comments between an object's members, except those that belong to a member's line. */
static void add_free_comments(const JsonEdit *edit, const JsonNode *object,
                              const ObjectLayout *layout, Buffer *out)
{
    const JsonNode *member = object->first;
    const char *at = object->start + 1;
    while (at < object->end - 1) {
        const size_t comment_length = json_comment_length(at);
        if (member && at == member->member_start) {
            const char *line_end = json_own_line_end(edit, member);
            at = line_end ? line_end : member->end;
            member = member->next;
        } else if (comment_length) {
            buffer_add(out, layout->separator);
            buffer_append(out, at, comment_length);
            if (!layout->tall)
                buffer_add(out, edit->style.newline);
            at += comment_length;
        } else {
            at++;
        }
    }
}

/* Replaces everything between the braces of an object that keeps none of its members. */
static void rewrite_object(JsonEdit *edit, const JsonNode *object, const Entries *entries)
{
    const ObjectLayout layout = layout_of(edit, object);
    Buffer text = {0};
    for (size_t i = 0; i < entries->count; i++) {
        buffer_add(&text, i == 0 ? layout.after_open : layout.separator);
        add_insertion(edit, &text, entries->items[i].insertion, i + 1 < entries->count,
                      layout.tall);
    }
    add_free_comments(edit, object, &layout, &text);
    if (text.length)
        buffer_add(&text, layout.before_close);
    splice(edit, object->start + 1, object->end - 1, buffer_text(&text));
    buffer_free(&text);
}

/* Lists the members that an object will have after the sorted changes [change, end). */
static Entries plan_entries(const JsonChange *change, const JsonChange *end)
{
    Entries entries = {0};
    const JsonNode *object = change->object;
    for (; change < end && !change->member; change++)
        ARRAY_PUSH(entries, (Entry){.insertion = change});
    JSON_EACH (member, object) {
        const bool removed = change < end && change->member == member && !change->inserted;
        if (!removed)
            ARRAY_PUSH(entries, (Entry){.kept = member});
        for (; change < end && change->member == member; change++)
            if (change->inserted)
                ARRAY_PUSH(entries, (Entry){.insertion = change});
    }
    return entries;
}

static const Entry *next_kept(const Entry *entry, const Entry *end)
{
    while (entry < end && !entry->kept)
        entry++;
    return entry;
}

/* Edits an object that keeps at least one member. A trailing comma is kept too. */
static void splice_around_kept(JsonEdit *edit, const JsonNode *object, const Entry *start,
                               const Entry *end)
{
    const bool trailing_comma = json_comma_after(json_last(object)) != NULL;
    const Entry *entry = next_kept(start, end);
    insert_before(edit, entry->kept, start, entry);
    JSON_EACH (member, object) {
        if (entry == end || member != entry->kept) {
            cut_member(edit, member, entry == end);
            continue;
        }
        const Entry *following = next_kept(entry + 1, end);
        set_comma(edit, member, entry + 1 < end || trailing_comma);
        insert_after(edit, member, entry + 1, following, following < end || trailing_comma);
        entry = following;
    }
}

static void splice_object(JsonEdit *edit, const JsonChange *changes, const JsonChange *changes_end)
{
    Entries entries = plan_entries(changes, changes_end);
    bool keeps_any = false;
    ARRAY_EACH (const Entry, entry, entries)
        if (entry->kept)
            keeps_any = true;
    if (keeps_any)
        splice_around_kept(edit, changes->object, entries.items, entries.items + entries.count);
    else
        rewrite_object(edit, changes->object, &entries);
    ARRAY_FREE(entries);
}

/* Returns the place in the text that a change is sorted by, within its object. */
static const char *change_place(const JsonChange *change)
{
    return change->member ? change->member->start : change->object->start;
}

/* Sorts by object, then by member. A member's removal comes before what is inserted after it. */
static int compare_changes(const void *first, const void *second)
{
    const JsonChange *a = first;
    const JsonChange *b = second;
    if (a->object != b->object)
        return a->object->start < b->object->start ? -1 : 1;
    if (a->member != b->member)
        return change_place(a) < change_place(b) ? -1 : 1;
    if (!a->inserted && b->inserted)
        return -1;
    if (a->inserted && !b->inserted)
        return 1;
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
        splice_object(edit, changes + start, changes + end);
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
