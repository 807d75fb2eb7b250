/* Gives a bone another parent in the rig's file, so that at rest nothing moves.
 *
 * Pivots are absolute, so unless one of the two chains of parents is turned at rest, only `parent`
 * changes. Otherwise the bone's own rotation makes up the difference between the chains. Its
 * pivot, cubes, locators and descendants are also shifted, so that the new chain's rotation brings
 * them to where they were. */
#include "reparent.h"

#include "keybone/anim/fit.h"
#include "keybone/anim/rotation.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/operations.h"
#include "keybone/format/project_outliner.h"

#include <string.h>

/* The changes are worked out in floats, whose fifth decimal is noise. */
enum { DECIMALS = 5, CHANGE_DECIMALS = 4 };
static const double NO_CHANGE = 1e-6;

/* At rest a bone takes a point to rotation * point + offset. */
typedef struct {
    Rotation rotation;
    Vec3 offset;
} Transform;

static Transform rest_transform(const Rig *rig, const RigBone *bone)
{
    Transform transform = {rotation_none(), {{0}}};
    for (; bone; bone = rig_parent_of(rig, bone)) {
        const Rotation own = rotation_from_euler(bone->rotation);
        transform.offset = vec3_add(
            rotation_apply(own, vec3_add(transform.offset, bone->pivot, -1)), bone->pivot, 1);
        transform.rotation = rotation_multiply(own, transform.rotation);
    }
    return transform;
}

static void find_shift_and_rotation(Move *move)
{
    const RigBone *bone = move->bone;
    const Transform now = rest_transform(move->rig, bone);
    const Transform above = rest_transform(move->rig, move->parent);
    const Rotation inverse = rotation_inverse(above.rotation);
    const Vec3 pivot = vec3_add(rotation_apply(now.rotation, bone->pivot), now.offset, 1);
    move->shift =
        vec3_add(rotation_apply(inverse, vec3_add(pivot, above.offset, -1)), bone->pivot, -1);
    move->rotation = rotation_to_euler(rotation_multiply(inverse, now.rotation), bone->rotation);
}

bool move_shifts(const Move *move)
{
    return vec3_distance(move->shift, (Vec3){{0}}) > NO_CHANGE;
}

/* A number may be written as a string. Anything else, or a missing item, counts as `otherwise`. */
static double number_in(Arena *arena, const JsonNode *item, double otherwise)
{
    double value = otherwise;
    if (json_is(item, JSON_STRING))
        number_parse(json_string(arena, item), &value);
    else
        json_number(item, &value);
    return value;
}

void add_to_vector(JsonEdit *edit, const JsonNode *object, const char *name, Vec3 start,
                   Vec3 change)
{
    const JsonNode *list = json_get(object, name);
    const JsonNode *item = json_is(list, JSON_ARRAY) ? list->first : NULL;
    const bool has_all_axes = item && list->count >= AXIS_COUNT;
    JsonNew *fresh = json_new_container(&edit->arena, JSON_NEW_LIST);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        change.axis[axis] = number_round(change.axis[axis], CHANGE_DECIMALS);
        const double sum = number_in(&edit->arena, item, start.axis[axis]) + change.axis[axis];
        JsonNew *number = json_new_number(&edit->arena, number_round(sum, DECIMALS));
        if (!has_all_axes)
            json_new_add(fresh, NULL, number);
        else if (change.axis[axis] != 0)
            json_edit_replace(edit, item, number);
        if (item)
            item = item->next;
    }
    if (!has_all_axes && vec3_distance(change, (Vec3){{0}}) > NO_CHANGE)
        json_edit_put(edit, object, name, fresh);
}

static void shift_bone(Move *move, const JsonNode *node)
{
    const Vec3 zero = {{0}};
    add_to_vector(&move->edit, node, "pivot", zero, move->shift);
    JSON_EACH (cube, json_get(node, "cubes")) {
        if (cube->kind == JSON_OBJECT)
            add_to_vector(&move->edit, cube, "origin", zero, move->shift);
        if (json_get(cube, "pivot"))
            add_to_vector(&move->edit, cube, "pivot", zero, move->shift);
    }
    JSON_EACH (locator, json_get(node, "locators")) {
        if (locator->kind == JSON_OBJECT)
            add_to_vector(&move->edit, locator, "offset", zero, move->shift);
        else if (locator->name && json_get(locator->parent, locator->name) == locator)
            add_to_vector(&move->edit, locator->parent, locator->name, zero, move->shift);
    }
}

static const JsonNode *find_geometry(Arena *arena, const JsonNode *root, const char *id)
{
    JSON_EACH (entry, json_get(root, "minecraft:geometry")) {
        const char *own =
            json_string(arena, json_get(json_get(entry, "description"), "identifier"));
        if (text_equal(own ? own : "geometry.unknown", id))
            return entry;
    }
    /* In a legacy file the member is named "ID", or "ID:BASE" if it inherits. */
    JSON_EACH (entry, root) {
        if (!entry->name || !text_starts_with(entry->name, id))
            continue;
        const char next = entry->name[strlen(id)];
        if (next == '\0' || next == ':')
            return entry;
    }
    return NULL;
}

static void put_parent(Move *move, const JsonNode *node)
{
    JsonEdit *edit = &move->edit;
    if (!move->parent) {
        json_edit_remove_named(edit, node, "parent");
    } else {
        const JsonNew *name = json_new_string(&edit->arena, move->parent->name);
        if (json_get(node, "parent"))
            json_edit_put(edit, node, "parent", name);
        else
            json_edit_insert(edit, node, json_get(node, "name"), "parent", name);
    }
    add_to_vector(edit, node, "rotation", move->bone->rotation,
                  vec3_add(move->rotation, move->bone->rotation, -1));
}

static bool edit_geometry(Move *move, const JsonNode *geometry, Error *error)
{
    const bool shifts = move_shifts(move);
    const bool inherits = geometry && geometry->name && strchr(geometry->name, ':');
    size_t found = 0;
    if (!geometry)
        return REFUSE(error, "the rig's file no longer has the geometry %s", move->rig->id);
    if (inherits && (shifts || !move->parent))
        return REFUSE(
            error, "%s inherits bones, so the change belongs in the geometry that it inherits from",
            move->rig->id);
    JSON_EACH (node, json_get(geometry, "bones")) {
        const char *name = json_string(&move->edit.arena, json_get(node, "name"));
        const RigBone *bone = name ? rig_find_bone(move->rig, name) : NULL;
        if (!bone || !rig_bone_is_within(bone, move->rig, move->bone))
            continue;
        if (shifts && (json_get(node, "poly_mesh") || json_get(node, "texture_meshes")))
            return REFUSE(error,
                          "'%s' would have to move, and it has a mesh, which Keybone cannot move",
                          name);
        if (bone == move->bone) {
            if (found == 0)
                put_parent(move, node);
            found++;
        }
        if (shifts)
            shift_bone(move, node);
    }
    if (found == 0)
        return REFUSE(error, "'%s' is inherited from another geometry; change it there",
                      move->bone->name);
    if (found > 1)
        return REFUSE(error, "the rig has several bones called '%s'", move->bone->name);
    return true;
}

static const RigBone *need_bone(const Rig *rig, const char *name, Error *error)
{
    const RigBone *bone = rig_find_bone(rig, name);
    if (bone)
        return bone;
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < rig->bone_count; i++)
        suggestion_offer(&suggestion, rig->bones[i].name);
    error_set(error, ERROR_REFUSED, "the rig %s has no bone '%s'%s", rig_title(rig), name,
              suggestion_text(&suggestion).text);
    return NULL;
}

bool rig_op_reparent(Session *session, const char *bone, const char *parent, Error *error)
{
    const Rig *rig = document_rig(session->document);
    if (!rig)
        return REFUSE(error, "there is no rig; choose a file with: rig FILE");
    if (!rig->path)
        return REFUSE(error, "the built-in player cannot be changed; choose a file with: rig FILE");
    const bool to_none = text_equal(parent, "none") && !rig_find_bone(rig, parent);
    Move move = {.rig = rig, .bone = need_bone(rig, bone, error)};
    if (!move.bone)
        return false;
    if (!to_none) {
        move.parent = need_bone(rig, parent, error);
        if (!move.parent)
            return false;
    }
    if (move.parent && rig_bone_is_within(move.parent, rig, move.bone))
        return REFUSE(error, "'%s' cannot hang from '%s', which is itself or hangs from it",
                      move.bone->name, move.parent->name);
    if (move.parent == rig_parent_of(rig, move.bone))
        return true;
    const bool is_own_model = document_is_at(session->document, rig->path);
    Document *file =
        is_own_model ? session->document : session_open_rig_file(session, rig->path, error);
    if (!file)
        return false;
    find_shift_and_rotation(&move);
    move.edit = json_edit_begin(file->file.text.data, "", file->style);
    const JsonNode *root = json_parse(&move.edit.arena, file->file.path, file->file.text.data,
                                      file->file.text.length, JSON_DEPTH_LIMIT, error);
    bool done = root != NULL;
    if (done && outliner_is_in(root))
        done = move_in_project(&move, root, error);
    else if (done)
        done = edit_geometry(&move, find_geometry(&move.edit.arena, root, rig->id), error);
    if (done)
        done = workspace_apply(&session->workspace, file, json_edit_splices(&move.edit), error);
    if (done && !session->in_script)
        strings_printf(&session->notes, "'%s' now hangs from %s%s", bone,
                       to_none ? "nothing" : parent,
                       is_own_model ? "" : "; saving writes the rig's file too");
    json_edit_free(&move.edit);
    return done;
}
