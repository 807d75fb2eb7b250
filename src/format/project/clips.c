/* A project's list of clips. Each clip holds its own name and uuid. */
#include "parts.h"

#include "keybone/base/text.h"

#include <string.h>

static const JsonNode *clips_of(const JsonNode *outline)
{
    const JsonNode *clips = json_get(outline, "animations");
    return json_is(clips, JSON_ARRAY) ? clips : NULL;
}

/* The first clip with a name keeps it, and the others are numbered as Blockbench does: a, a2, a3.
 */
static void number_repeated_names(Arena *arena, ListedClips *clips)
{
    NameIndex first_of_name = {0};
    NameIndex last_numbers = {0}; /* so that no number is tried twice for one name */
    for (size_t i = clips->count; i-- > 0;)
        names_put(&first_of_name, clips->items[i].name, i);
    for (size_t i = 0; i < clips->count; i++) {
        const char *stem = clips->items[i].name;
        if (names_get(&first_of_name, stem) == i)
            continue;
        size_t number = names_get(&last_numbers, stem);
        if (number == NOT_FOUND)
            number = 1;
        do
            clips->items[i].name = arena_printf(arena, "%s%zu", stem, ++number);
        while (names_get(&first_of_name, clips->items[i].name) != NOT_FOUND);
        names_put(&last_numbers, stem, number);
        names_put(&first_of_name, clips->items[i].name, i);
    }
    names_free(&first_of_name);
    names_free(&last_numbers);
}

void project_list_clips(Arena *arena, const JsonNode *outline, ListedClips *clips)
{
    JSON_EACH (node, clips_of(outline)) {
        const JsonNode *member = json_get(node, "name");
        const char *name = json_string(arena, member);
        ARRAY_PUSH(*clips, (ListedClip){name && *name ? name : "unnamed",
                                        member ? member->start : node->start, node});
    }
    number_repeated_names(arena, clips);
}

/* `name` may be NULL. */
static const JsonNode *find_clip(Arena *arena, const JsonNode *outline, const char *name)
{
    ListedClips clips = {0};
    const JsonNode *found = NULL;
    project_list_clips(arena, outline, &clips);
    ARRAY_EACH (const ListedClip, clip, clips)
        if (name && text_equal(clip->name, name))
            found = clip->node;
    ARRAY_FREE(clips);
    return found;
}

/* The first group's uuid is in the seed, so that the clips of two models do not meet if the models
 * are ever merged. */
static const char *new_clip_uuid(Arena *arena, const JsonNode *outline, const char *name)
{
    const JsonNode *first_group = json_first(json_get(outline, "outliner"));
    const char *seed = json_string(arena, json_get(first_group, "uuid"));
    UuidMaker uuids = uuid_maker_begin(arena, seed ? seed : "", clips_of(outline));
    const char *uuid = uuid_make(&uuids, name);
    uuid_maker_free(&uuids);
    return uuid;
}

/* The list is absent from a project that has no clips. `after` may be NULL, for the end. */
static void insert_clip(JsonEdit *edit, const JsonNode *outline, const JsonNode *after,
                        JsonNew *clip)
{
    const JsonNode *clips = clips_of(outline);
    if (clips) {
        json_edit_insert(edit, clips, after ? after : json_last(clips), NULL, clip);
        return;
    }
    JsonNew *list = json_new_container(&edit->arena, JSON_NEW_LIST);
    json_new_add(list, NULL, clip);
    json_edit_put(edit, outline, "animations", list);
}

void project_add_empty_clip(JsonEdit *edit, const JsonNode *outline, const char *name)
{
    static const struct {
        const char *name, *text;
    } defaults[] = {
        {"loop", "\"once\""},     {"override", "false"},   {"length", "0"},
        {"snapping", "24"},       {"selected", "false"},   {"anim_time_update", "\"\""},
        {"blend_weight", "\"\""}, {"start_delay", "\"\""}, {"loop_delay", "\"\""},
    };
    Arena *arena = &edit->arena;
    JsonNew *clip = json_new_container(arena, JSON_NEW_OBJECT);
    json_new_add(clip, "uuid", json_new_string(arena, new_clip_uuid(arena, outline, name)));
    json_new_add(clip, "name", json_new_string(arena, name));
    /* A project's clips tend to share one grid, so a new one takes the last one's. */
    const JsonNode *grid = json_get(json_last(clips_of(outline)), "snapping");
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        const bool is_inherited =
            json_is(grid, JSON_NUMBER) && text_equal(defaults[i].name, grid->name);
        json_new_add(clip, defaults[i].name,
                     is_inherited ? json_new_copy(arena, grid)
                                  : json_new_text(arena, defaults[i].text));
    }
    insert_clip(edit, outline, NULL, clip);
}

static void renew_key_uuids(JsonEdit *edit, const JsonNode *node, UuidMaker *uuids, size_t *count)
{
    JSON_EACH (child, node) {
        if (child->name && text_equal(child->name, "uuid") && json_get(node, "channel")) {
            const char *uuid = uuid_make(uuids, arena_printf(&edit->arena, "%zu", (*count)++));
            json_edit_replace(edit, child, json_new_string(&edit->arena, uuid));
        }
        renew_key_uuids(edit, child, uuids, count);
    }
}

/* Makes the text of a clip that of another one, which shares no uuid with it. */
static JsonNew *reissue(JsonEdit *file_edit, const char *text, const char *name, const char *uuid)
{
    static const char *const turned_off[] = {"selected", "saved", NULL};
    JsonEdit edit = json_edit_begin(text, "", file_edit->style);
    Arena *arena = &edit.arena;
    Error ignored;
    const JsonNode *clip = json_parse(arena, "", text, strlen(text), JSON_DEPTH_LIMIT, &ignored);
    if (clip->kind == JSON_OBJECT) {
        json_edit_put(&edit, clip, "uuid", json_new_string(arena, uuid));
        json_edit_put(&edit, clip, "name", json_new_string(arena, name));
    }
    JSON_EACH (member, clip)
        if (member->name && member->kind == JSON_TRUE && text_is_one_of(member->name, turned_off))
            json_edit_replace(&edit, member, json_new_text(arena, "false"));
    UuidMaker uuids = uuid_maker_begin(arena, arena_printf(arena, "%s %s", uuid, name), clip);
    size_t count = 0;
    JSON_EACH (member, clip)
        renew_key_uuids(&edit, member, &uuids, &count);
    uuid_maker_free(&uuids);
    Buffer out = {0};
    json_edit_render(&edit, clip, &out);
    json_edit_free(&edit);
    return json_new_text(&file_edit->arena, buffer_move_to_arena(&out, &file_edit->arena));
}

/* A clip that is replaced keeps its uuid, by which controllers know it. */
void project_put_clip(JsonEdit *edit, const JsonNode *outline, const char *name,
                      const JsonNew *value, const char *after)
{
    Arena *arena = &edit->arena;
    const JsonNode *old = find_clip(arena, outline, name);
    const char *uuid = json_string(arena, json_get(old, "uuid"));
    if (!uuid)
        uuid = new_clip_uuid(arena, outline, name);
    Buffer text = {0};
    json_new_write(value, &edit->style,
                   arena_printf(arena, "%s%s", edit->style.indent, edit->style.indent), &text);
    JsonNew *clip = reissue(edit, buffer_text(&text), name, uuid);
    buffer_free(&text);
    if (old)
        json_edit_replace(edit, old, clip);
    else
        insert_clip(edit, outline, find_clip(arena, outline, after), clip);
}

void project_rename_clip(JsonEdit *edit, const JsonNode *outline, const char *name,
                         const char *new_name)
{
    const JsonNode *clip = find_clip(&edit->arena, outline, name);
    if (json_is(clip, JSON_OBJECT))
        json_edit_put(edit, clip, "name", json_new_string(&edit->arena, new_name));
}

void project_remove_clip(JsonEdit *edit, const JsonNode *outline, const char *name)
{
    const JsonNode *clip = find_clip(&edit->arena, outline, name);
    if (clip->parent->count == 1)
        json_edit_remove_named(edit, outline, "animations");
    else
        json_edit_remove(edit, clip);
}
