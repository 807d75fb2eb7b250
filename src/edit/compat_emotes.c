/* Adds an emote to a compat file. An emote is an item of emotes.entries. */
#include "keybone/edit/compat.h"

#include "compat_edit.h"
#include "keybone/base/text.h"

#include <string.h>

static const MemberPath EMOTES = {{"emotes", "entries"}, 2};

static bool string_is(Arena *arena, const JsonNode *node, const char *wanted)
{
    const char *text = json_string(arena, node);
    return text && text_equal(text, wanted);
}

/* The first emote that has this string as that member, or NULL. `home` gets its file. */
static const JsonNode *find_emote(CompatFiles *compat, const char *member, const char *wanted,
                                  const CompatFile **home)
{
    ARRAY_EACH (const CompatFile, file, compat->files) {
        *home = file;
        JSON_EACH (entry, member_path_follow(file->root, &EMOTES))
            if (string_is(&compat->arena, json_get(entry, member), wanted))
                return entry;
    }
    return NULL;
}

/* "animation.player.big_wave" is called big_wave. */
static const char *short_name(const char *clip)
{
    const char *dot = strrchr(clip, '.');
    return dot && dot[1] ? dot + 1 : clip;
}

static const char *new_emote_id(CompatFiles *compat, const char *clip)
{
    char *plain = text_to_lower(arena_strdup(&compat->arena, short_name(clip)));
    for (char *at = plain; *at; at++)
        if (!is_word_character(*at))
            *at = '_';
    const char *id = plain;
    const CompatFile *home = NULL;
    for (int number = 2; find_emote(compat, "id", id, &home); number++)
        id = arena_printf(&compat->arena, "%s_%d", plain, number);
    return id;
}

/* big_wave gives "Big Wave". */
static const char *title_of(Arena *arena, const char *clip)
{
    char *title = arena_strdup(arena, short_name(clip));
    for (char *at = title; *at; at++) {
        if (*at == '_')
            *at = ' ';
        else if (at == title || at[-1] == ' ')
            *at = to_upper(*at);
    }
    return title;
}

static bool insert_emote(JsonEdit *edit, const CompatFile *file, JsonNew *entry, Error *error)
{
    const JsonNode *entries = member_path_follow(file->root, &EMOTES);
    if (!entries) {
        JsonNew *list = json_new_container(&edit->arena, JSON_NEW_LIST);
        json_new_add(list, NULL, entry);
        edit->style.tall_lists = !edit->style.one_line;
        return member_path_add(edit, file, &EMOTES, list, error);
    }
    if (entries->kind != JSON_ARRAY)
        return REFUSE(error, "\"entries\" is not a list in %s", file->path);
    const JsonNode *last = json_last(entries);
    if (json_is(last, JSON_OBJECT))
        json_style_follow(&edit->style, last->start);
    json_edit_insert(edit, entries, last, NULL, entry);
    return true;
}

static bool add_emote(CompatFiles *compat, const char *clip, const char *title, Error *error)
{
    const char *id = new_emote_id(compat, clip);
    if (!title)
        title = title_of(&compat->arena, clip);
    const CompatFile *file = compat_files_choose(compat);
    JsonEdit edit = compat_file_begin_edit(file);
    JsonNew *entry = json_new_container(&edit.arena, JSON_NEW_RECORD);
    json_new_add(entry, "id", json_new_string(&edit.arena, id));
    json_new_add(entry, "display_name", json_new_string(&edit.arena, title));
    json_new_add(entry, "animation", json_new_string(&edit.arena, clip));
    strings_printf(&compat->session->notes, "%s is on the emote wheel as \"%s\"", clip, title);
    return compat_file_finish_edit(compat, file, &edit, insert_emote(&edit, file, entry, error),
                                   error);
}

static bool put_emote(CompatFiles *compat, const char *clip, const char *title, Error *error)
{
    const CompatFile *file = NULL;
    const JsonNode *entry = find_emote(compat, "animation", clip, &file);
    if (!entry)
        return add_emote(compat, clip, title, error);
    if (!title || string_is(&compat->arena, json_get(entry, "display_name"), title)) {
        strings_printf(&compat->session->notes, "%s is already an emote in %s", clip,
                       compat_file_name_in_pack(compat, file));
        return true;
    }
    JsonEdit edit = compat_file_begin_edit(file);
    json_edit_put(&edit, entry, "display_name", json_new_string(&edit.arena, title));
    strings_printf(&compat->session->notes, "the emote of %s is now called \"%s\"", clip, title);
    return compat_file_apply(compat, file, &edit, error);
}

bool compat_op_add_emote(Session *session, const char *title, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    if (title && !*title)
        return BAD_INPUT(error, "an emote's title cannot be empty");
    CompatFiles compat;
    const bool done =
        compat_files_read(session, &compat, error) && put_emote(&compat, clip->name, title, error);
    compat_files_free(&compat);
    return done;
}
