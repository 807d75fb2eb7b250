/* Adds an emote or an action to a compat file. An emote is an item of emotes.entries. An action is
 * a member of `animations` in a section: defaults, empty_hand, item_groups.GROUP or items.ID. */
#include "keybone/edit/compat.h"

#include "compat_files.h"
#include "keybone/base/text.h"

#include <string.h>

/* An arm plays these, and looks for its own version of the clip first. */
static const char *const HAND_ACTIONS[] = {"attack",  "mining", "use",  "equip",   "charge", "hold",
                                           "release", "slam",   "cast", "fishing", "reel",   NULL};
/* The runtime has more actions than these, so no name is refused. */
static const char *const BODY_ACTIONS[] = {"idle",     "walking",       "jumping",
                                           "climbing", "turn_in_place", NULL};

enum { LONGEST_PATH = 4 };

/* The names of the members that lead from a file's root to a value. */
typedef struct {
    const char *names[LONGEST_PATH];
    size_t count;
} MemberPath;

static const MemberPath EMOTES = {{"emotes", "entries"}, 2};

static const JsonNode *follow(const JsonNode *node, const MemberPath *path)
{
    for (size_t i = 0; i < path->count; i++)
        node = json_get(node, path->names[i]);
    return node;
}

/* Adds the value at the end of a path that leads nowhere yet, with the objects that it lacks. */
static bool add_at(JsonEdit *edit, const CompatFile *file, const MemberPath *path, JsonNew *value,
                   Error *error)
{
    const JsonNode *object = file->root;
    size_t depth = 0;
    while (depth + 1 < path->count && json_get(object, path->names[depth]))
        object = json_get(object, path->names[depth++]);
    if (!json_is(object, JSON_OBJECT))
        return REFUSE(error, "\"%s\" is not an object in %s", object->name, file->path);
    for (size_t i = path->count - 1; i > depth; i--) {
        JsonNew *outer = json_new_container(&edit->arena, JSON_NEW_OBJECT);
        json_new_add(outer, path->names[i], value);
        value = outer;
    }
    json_edit_put(edit, object, path->names[depth], value);
    return true;
}

static bool finish_edit(CompatFiles *compat, const CompatFile *file, JsonEdit *edit, bool valid,
                        Error *error)
{
    if (valid)
        return compat_file_apply(compat, file, edit, error);
    json_edit_free(edit);
    return false;
}

static bool string_is(Arena *arena, const JsonNode *node, const char *wanted)
{
    const char *text = json_string(arena, node);
    return text && text_equal(text, wanted);
}

/* Emotes */

/* The first emote that has this string as that member, or NULL. `home` gets its file. */
static const JsonNode *find_emote(CompatFiles *compat, const char *member, const char *wanted,
                                  const CompatFile **home)
{
    ARRAY_EACH (const CompatFile, file, compat->files) {
        *home = file;
        JSON_EACH (entry, follow(file->root, &EMOTES))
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
    const JsonNode *entries = follow(file->root, &EMOTES);
    if (!entries) {
        JsonNew *list = json_new_container(&edit->arena, JSON_NEW_LIST);
        json_new_add(list, NULL, entry);
        edit->style.tall_lists = !edit->style.one_line;
        return add_at(edit, file, &EMOTES, list, error);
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
    return finish_edit(compat, file, &edit, insert_emote(&edit, file, entry, error), error);
}

/* With its folder, as in compat/player.json, since the open file often has the same name. */
static const char *name_in_pack(const CompatFiles *compat, const CompatFile *file)
{
    const char *below = file->path + strlen(compat->namespace_folder);
    return below + strspn(below, "/");
}

static bool put_emote(CompatFiles *compat, const char *clip, const char *title, Error *error)
{
    const CompatFile *file = NULL;
    const JsonNode *entry = find_emote(compat, "animation", clip, &file);
    if (!entry)
        return add_emote(compat, clip, title, error);
    if (!title || string_is(&compat->arena, json_get(entry, "display_name"), title)) {
        strings_printf(&compat->session->notes, "%s is already an emote in %s", clip,
                       name_in_pack(compat, file));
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

/* Actions */

static bool is_group_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (is_lower(*at) || !is_word_character(*at))
            return false;
    return *name != '\0';
}

static bool find_action_path(const ActionRequest *request, MemberPath *path, Error *error)
{
    const char *held = request->held ? request->held : "defaults";
    if (text_equal(held, "defaults") || text_equal(held, "empty_hand"))
        *path = (MemberPath){{held, "animations", request->action}, 3};
    else if (strchr(held, ':'))
        *path = (MemberPath){{"items", held, "animations", request->action}, 4};
    else if (is_group_name(held))
        *path = (MemberPath){{"item_groups", held, "animations", request->action}, 4};
    else
        return BAD_INPUT(error,
                         "'%s' is not empty_hand, an item such as minecraft:bow, or a group's name "
                         "in capitals",
                         held);
    return true;
}

/* A clip's name taken apart, as hit_left_alt is into "hit", "left" and "_alt". */
typedef struct {
    const char *stem, *side, *ending;
} SidedName;

static bool split_side(Arena *arena, const char *clip, SidedName *name)
{
    static const SidedName forms[] = {
        {NULL, "right", ""}, {NULL, "left", ""}, {NULL, "right", "_alt"}, {NULL, "left", "_alt"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *suffix = arena_printf(arena, "_%s%s", forms[i].side, forms[i].ending);
        if (text_ends_with(clip, suffix) && strlen(clip) > strlen(suffix)) {
            *name = forms[i];
            name->stem = arena_strndup(arena, clip, strlen(clip) - strlen(suffix));
            return true;
        }
    }
    return false;
}

/* An arm's action names its clips without their side. This gives NULL, with an error, if the other
 * arm would then play nothing. */
static const char *name_for_action(CompatFiles *compat, const char *clip,
                                   const ActionRequest *request, Error *error)
{
    Arena *arena = &compat->arena;
    const bool is_for_held_item = request->held && !text_is_one_of(request->action, BODY_ACTIONS);
    SidedName name;
    if (!(text_is_one_of(request->action, HAND_ACTIONS) || is_for_held_item) ||
        !split_side(arena, clip, &name))
        return clip;
    const char *plain = arena_printf(arena, "%s%s", name.stem, name.ending);
    const char *other = text_equal(name.side, "left") ? "right" : "left";
    const char *const for_other_arm[] = {
        arena_printf(arena, "%s_%s%s", name.stem, other, name.ending),
        arena_printf(arena, "%s_%s", plain, other), plain};
    for (size_t i = 0; i < COUNT_OF(for_other_arm); i++)
        if (request->force || compat_pack_has_clip(compat, for_other_arm[i]))
            return plain;
    error_set(error, ERROR_REFUSED, "the %s arm would play nothing until mirror adds %s", other,
              for_other_arm[0]);
    error->forceable = true;
    return NULL;
}

/* An action is a clip's name, or an object that has the name as `clip` beside other settings. */
static bool replace_action(CompatFiles *compat, const CompatFile *file, const JsonNode *action,
                           const char *name, bool force, Error *error)
{
    const bool is_object = action->kind == JSON_OBJECT;
    if (!is_object && action->kind != JSON_STRING)
        return REFUSE(error, "\"%s\" is neither a name nor an object in %s; change it there",
                      action->name, file->path);
    const char *old = json_string(&compat->arena, is_object ? json_get(action, "clip") : action);
    if (old && text_equal(old, name)) {
        strings_printf(&compat->session->notes, "%s already plays %s, in %s", action->name, name,
                       name_in_pack(compat, file));
        return true;
    }
    if (old && *old && !force) {
        error_set(error, ERROR_REFUSED, "%s plays %s, which would be replaced", action->name, old);
        error->forceable = true;
        return false;
    }
    JsonEdit edit = compat_file_begin_edit(file);
    if (is_object)
        json_edit_put(&edit, action, "clip", json_new_string(&edit.arena, name));
    else
        json_edit_replace(&edit, action, json_new_string(&edit.arena, name));
    strings_printf(&compat->session->notes, "%s now plays %s", action->name, name);
    return compat_file_apply(compat, file, &edit, error);
}

static void add_member_names(const JsonNode *object, Strings *names)
{
    JSON_EACH (member, object)
        if (member->name)
            strings_add_once(names, member->name);
}

static void add_actions_below(const JsonNode *node, Strings *names)
{
    add_member_names(json_get(node, "animations"), names);
    JSON_EACH (child, node)
        add_actions_below(child, names);
}

static void list_actions(const CompatFiles *compat, Strings *names)
{
    for (const char *const *name = BODY_ACTIONS; *name; name++)
        strings_add_once(names, *name);
    for (const char *const *name = HAND_ACTIONS; *name; name++)
        strings_add_once(names, *name);
    ARRAY_EACH (const CompatFile, file, compat->files)
        add_actions_below(file->root, names);
}

static void note_unknown_action(const CompatFiles *compat, const char *action)
{
    Strings known = {0};
    list_actions(compat, &known);
    Suggestion suggestion = {.wanted = action};
    for (size_t i = 0; i < known.count; i++)
        suggestion_offer(&suggestion, known.items[i]);
    if (!strings_contain(&known, action))
        strings_printf(&compat->session->notes, "'%s' is not an action that Keybone knows of%s",
                       action, suggestion_text(&suggestion).text);
    strings_free(&known);
}

/* A default is for whatever is held, unless a narrower section has the action too. */
static void note_narrower_action(const CompatFiles *compat, const char *action)
{
    const MemberPath empty_hand = {{"empty_hand", "animations", action}, 3};
    ARRAY_EACH (const CompatFile, file, compat->files)
        if (follow(file->root, &empty_hand))
            strings_printf(&compat->session->notes, "empty_hand keeps its own %s, in %s", action,
                           name_in_pack(compat, file));
}

static bool put_action(CompatFiles *compat, const char *clip, const ActionRequest *request,
                       Error *error)
{
    MemberPath path;
    if (!find_action_path(request, &path, error))
        return false;
    const char *name = name_for_action(compat, clip, request, error);
    if (!name)
        return false;
    for (size_t i = compat->files.count; i-- > 0;) {
        const CompatFile *file = &compat->files.items[i];
        const JsonNode *action = follow(file->root, &path);
        if (action)
            return replace_action(compat, file, action, name, request->force, error);
    }
    strings_printf(&compat->session->notes, "%s now plays %s", request->action, name);
    note_unknown_action(compat, request->action);
    if (text_equal(path.names[0], "defaults"))
        note_narrower_action(compat, request->action);
    const CompatFile *file = compat_files_choose(compat);
    JsonEdit edit = compat_file_begin_edit(file);
    const bool valid = add_at(&edit, file, &path, json_new_string(&edit.arena, name), error);
    return finish_edit(compat, file, &edit, valid, error);
}

bool compat_op_add_action(Session *session, const ActionRequest *request, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    if (!*request->action)
        return BAD_INPUT(error, "no action is named");
    CompatFiles compat;
    const bool done = compat_files_read(session, &compat, error) &&
                      put_action(&compat, clip->name, request, error);
    compat_files_free(&compat);
    return done;
}

void compat_list_actions(Session *session, Strings *names)
{
    CompatFiles compat;
    Error told_by_the_command;
    compat_files_read(session, &compat, &told_by_the_command);
    list_actions(&compat, names);
    compat_files_free(&compat);
}

void compat_list_held(Session *session, Strings *names)
{
    CompatFiles compat;
    Error told_by_the_command;
    compat_files_read(session, &compat, &told_by_the_command);
    strings_add(names, "defaults");
    strings_add(names, "empty_hand");
    ARRAY_EACH (const CompatFile, file, compat.files) {
        add_member_names(json_get(file->root, "item_groups"), names);
        add_member_names(json_get(file->root, "items"), names);
    }
    compat_files_free(&compat);
}
