/* Gives a project's group another parent, by moving its branch of `outliner` to the end of the new
 * parent's children. Animators go by uuid, so the clips need no change. */
#include "reparent.h"

#include "keybone/base/text.h"
#include "keybone/format/project_outliner.h"

#include <string.h>

typedef struct {
    Move *move;
    Outliner outliner;
    size_t bone, parent;    /* in the outliner; the parent is NOT_FOUND for none */
    const JsonNode *branch; /* the bone's place in the tree; NULL if the tree leaves it out */
    JsonEdit inside;        /* the changes within the branch, which travel with it */
} ProjectMove;

static const Vec3 ZERO = {{0}};

/* The project's X axis points the other way from a rig's. */
static Vec3 in_project_space(Vec3 place)
{
    place.axis[0] = -place.axis[0];
    return place;
}

static Vec3 as_project_turn(Vec3 turn)
{
    return (Vec3){{-turn.axis[0], -turn.axis[1], turn.axis[2]}};
}

/* The depth of this recursion is bounded by JSON_DEPTH_LIMIT. */
static const JsonNode *find_branch(Arena *arena, const JsonNode *children, const OutlinerBone *bone)
{
    JSON_EACH (child, children) {
        const bool is_object = child->kind == JSON_OBJECT;
        const char *uuid = json_string(arena, is_object ? json_get(child, "uuid") : child);
        const bool refers = !json_get(child, "name") && is_object != bone->is_null_object;
        const bool is_whole_group = child->start == bone->node->start;
        if (is_whole_group || (refers && uuid && bone->uuid && text_equal(uuid, bone->uuid)))
            return child;
        const JsonNode *below = find_branch(arena, json_get(child, "children"), bone);
        if (below)
            return below;
    }
    return NULL;
}

static bool hangs_from_moved_bone(const ProjectMove *project, size_t bone)
{
    while (bone != NOT_FOUND && bone != project->bone)
        bone = project->outliner.bones.items[bone].parent;
    return bone != NOT_FOUND;
}

/* Before format 5.0 a group's members are in its branch. */
static JsonEdit *edit_for(ProjectMove *project, const JsonNode *node)
{
    const JsonNode *branch = project->branch;
    const bool is_inside = branch && node->start >= branch->start && node->end <= branch->end;
    return is_inside ? &project->inside : &project->move->edit;
}

static void shift_member(ProjectMove *project, const JsonNode *node, const char *name)
{
    add_to_vector(edit_for(project, node), node, name, ZERO,
                  in_project_space(project->move->shift));
}

/* A mesh's vertices are measured from its origin, and so follow that. */
static bool shift_element(ProjectMove *project, const JsonNode *node, Error *error)
{
    const char *type = json_string(&project->outliner.arena, json_get(node, "type"));
    if (!type || text_equal(type, "cube")) {
        shift_member(project, node, "from");
        shift_member(project, node, "to");
        if (json_get(node, "origin") || json_get(node, "rotation"))
            shift_member(project, node, "origin");
    } else if (text_equal(type, "mesh")) {
        shift_member(project, node, "origin");
    } else if (text_equal(type, "locator")) {
        const bool is_old = json_get(node, "from") && !json_get(node, "position");
        shift_member(project, node, is_old ? "from" : "position");
    } else {
        return REFUSE(error, "an element of type '%s' would have to move, which Keybone cannot do",
                      type);
    }
    return true;
}

static bool keep_rest_pose(ProjectMove *project, Error *error)
{
    const Move *move = project->move;
    const Outliner *outliner = &project->outliner;
    const OutlinerBone *moved = &outliner->bones.items[project->bone];
    if (!moved->is_null_object)
        add_to_vector(edit_for(project, moved->node), moved->node, "rotation",
                      as_project_turn(move->bone->rotation),
                      as_project_turn(vec3_add(move->rotation, move->bone->rotation, -1)));
    if (!move_shifts(move))
        return true;
    for (size_t i = 0; i < outliner->bones.count; i++) {
        const OutlinerBone *bone = &outliner->bones.items[i];
        if (hangs_from_moved_bone(project, i))
            shift_member(project, bone->node, bone->is_null_object ? "position" : "origin");
    }
    ARRAY_EACH (const OutlinerElement, element, outliner->elements)
        if (hangs_from_moved_bone(project, element->bone) &&
            !shift_element(project, element->node, error))
            return false;
    return true;
}

static const char *indent_of(JsonEdit *edit, const JsonNode *node)
{
    return json_indent_at(&edit->arena, edit->text, edit->first_indent, node->start);
}

/* The branch with its changes, for a place whose line is indented by `indent`. */
static JsonNew *moved_branch(ProjectMove *project, const char *indent)
{
    JsonEdit *edit = &project->move->edit;
    if (!project->branch)
        return json_new_string(&edit->arena, project->outliner.bones.items[project->bone].uuid);
    const char *old_indent = indent_of(edit, project->branch);
    Buffer old = {0};
    Buffer text = {0};
    json_edit_render(&project->inside, project->branch, &old);
    for (const char *at = buffer_text(&old); *at; at++) {
        buffer_add_char(&text, *at);
        if (*at == '\n' && text_starts_with(at + 1, old_indent)) {
            buffer_add(&text, indent);
            at += strlen(old_indent);
        }
    }
    buffer_free(&old);
    return json_new_text(&edit->arena, buffer_move_to_arena(&text, &edit->arena));
}

/* `holder` is the new parent's branch or the root, and `member` is its list of children. */
static void move_branch(ProjectMove *project, const JsonNode *holder, const char *member)
{
    JsonEdit *edit = &project->move->edit;
    const JsonNode *children = json_get(holder, member);
    const char *level = edit->style.indent;
    if (project->branch)
        json_edit_remove(edit, project->branch);
    if (json_is(children, JSON_ARRAY)) {
        const char *indent = arena_printf(&edit->arena, "%s%s", indent_of(edit, children), level);
        json_edit_insert(edit, children, json_last(children), NULL, moved_branch(project, indent));
        return;
    }
    const char *indent = arena_printf(&edit->arena, "%s%s", indent_of(edit, holder), level);
    JsonNew *list = json_new_container(&edit->arena, JSON_NEW_LIST);
    json_new_add(list, NULL, moved_branch(project, indent));
    json_edit_put(edit, holder, member, list);
}

static bool find_group(const ProjectMove *project, const RigBone *bone, size_t *index, Error *error)
{
    *index = bone ? names_get(&project->outliner.by_name, bone->name) : NOT_FOUND;
    if (bone && *index == NOT_FOUND)
        return REFUSE(error, "'%s' is no group: it stands for the elements that are in none",
                      bone->name);
    return true;
}

static bool edit_project(ProjectMove *project, const JsonNode *root, Error *error)
{
    const Move *move = project->move;
    if (!find_group(project, move->bone, &project->bone, error) ||
        !find_group(project, move->parent, &project->parent, error))
        return false;
    Arena *arena = &project->outliner.arena;
    const OutlinerBone *bones = project->outliner.bones.items;
    const JsonNode *tree = json_get(root, "outliner");
    if (move->parent && bones[project->parent].is_null_object)
        return REFUSE(error, "'%s' is a null object, and nothing can hang from one",
                      move->parent->name);
    project->branch = find_branch(arena, tree, &bones[project->bone]);
    if (!keep_rest_pose(project, error))
        return false;
    if (move->parent)
        move_branch(project, find_branch(arena, tree, &bones[project->parent]), "children");
    else
        move_branch(project, root, "outliner");
    return true;
}

bool move_in_project(Move *move, const JsonNode *root, Error *error)
{
    ProjectMove project = {
        .move = move,
        .inside = json_edit_begin(move->edit.text, move->edit.first_indent, move->edit.style)};
    outliner_read(&project.outliner, root);
    const bool done = edit_project(&project, root, error);
    json_edit_free(&project.inside);
    outliner_free(&project.outliner);
    return done;
}
