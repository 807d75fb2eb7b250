/* Adds an action to a compat file. An action is a member of `animations` in a section: defaults,
 * empty_hand, item_groups.GROUP or items.ID. */
#include "keybone/edit/compat.h"

#include "compat_edit.h"
#include "keybone/base/text.h"

#include <string.h>

/* An arm plays these, and looks for its own version of the clip first. */
static const char *const HAND_ACTIONS[] = {"attack",  "mining", "use",  "equip",   "charge", "hold",
                                           "release", "slam",   "cast", "fishing", "reel",   NULL};
/* The runtime has more actions than these, so no name is refused. */
static const char *const BODY_ACTIONS[] = {"idle",     "walking",       "jumping",
                                           "climbing", "turn_in_place", NULL};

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
                       compat_file_name_in_pack(compat, file));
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
        if (member_path_follow(file->root, &empty_hand))
            strings_printf(&compat->session->notes, "empty_hand keeps its own %s, in %s", action,
                           compat_file_name_in_pack(compat, file));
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
        const JsonNode *action = member_path_follow(file->root, &path);
        if (action)
            return replace_action(compat, file, action, name, request->force, error);
    }
    strings_printf(&compat->session->notes, "%s now plays %s", request->action, name);
    note_unknown_action(compat, request->action);
    if (text_equal(path.names[0], "defaults"))
        note_narrower_action(compat, request->action);
    const CompatFile *file = compat_files_choose(compat);
    JsonEdit edit = compat_file_begin_edit(file);
    const bool valid =
        member_path_add(&edit, file, &path, json_new_string(&edit.arena, name), error);
    return compat_file_finish_edit(compat, file, &edit, valid, error);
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
