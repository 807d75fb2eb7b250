/* Gives a bone another parent in the rig's file, so that at rest nothing moves.
 *
 * Pivots are absolute, so unless one of the two chains of parents is turned at rest, only `parent`
 * changes. Otherwise the bone takes up the difference in its own rotation, and it moves with all
 * that it holds to where the new chain will carry it back. */
#include "keybone/edit/operations.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/rig/rotation.h"

#include <string.h>

enum { DECIMALS = 5 };
static const double NO_CHANGE = 1e-6;

typedef struct {
    const Rig *rig;
    const RigBone *bone, *parent; /* the parent is NULL for none */
    Vec3 shift, rotation;
    JsonEdit edit;
} Move;

/* At rest a bone takes a point to rotation * point + offset. */
typedef struct {
    Rotation rotation;
    Vec3 offset;
} Placing;

static Placing placing_of(const Rig *rig, const RigBone *bone)
{
    Placing placing = {rotation_of((Vec3){{0}}), {{0}}};
    for (; bone; bone = bone->parent == NOT_FOUND ? NULL : &rig->bones[bone->parent]) {
        const Rotation own = rotation_of(bone->rotation);
        placing.offset =
            vec3_add(rotation_turn(own, vec3_add(placing.offset, bone->pivot, -1)), bone->pivot, 1);
        placing.rotation = rotation_after(own, placing.rotation);
    }
    return placing;
}

static void work_out(Move *move)
{
    const RigBone *bone = move->bone;
    const Placing now = placing_of(move->rig, bone);
    const Placing above = placing_of(move->rig, move->parent);
    const Rotation undone = rotation_undone(above.rotation);
    const Vec3 pivot = vec3_add(rotation_turn(now.rotation, bone->pivot), now.offset, 1);
    move->shift =
        vec3_add(rotation_turn(undone, vec3_add(pivot, above.offset, -1)), bone->pivot, -1);
    move->rotation = rotation_angles(rotation_after(undone, now.rotation), bone->rotation);
}

/* Changes only the numbers that differ. `start` is what a missing member stands for. */
static void add_to_member(JsonEdit *edit, const JsonNode *object, const char *name, Vec3 start,
                          Vec3 change)
{
    const JsonNode *list = json_get(object, name);
    const JsonNode *item = json_is(list, JSON_ARRAY) ? list->first : NULL;
    const bool whole = item && list->count >= AXIS_COUNT;
    JsonNew *fresh = json_new_container(&edit->arena, JSON_NEW_LIST);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++, item = item ? item->next : NULL) {
        double value = start.axis[axis];
        if (json_is(item, JSON_STRING))
            number_parse(json_string(&edit->arena, item), &value);
        json_number(item, &value);
        JsonNew *number =
            json_new_number(&edit->arena, number_round(value + change.axis[axis], DECIMALS));
        if (!whole)
            json_new_add(fresh, NULL, number);
        else if (number_round(change.axis[axis], DECIMALS) != 0)
            json_edit_replace(edit, item, number);
    }
    if (!whole && vec3_distance(change, (Vec3){{0}}) > NO_CHANGE)
        json_edit_put(edit, object, name, fresh);
}

static void shift_bone(Move *move, const JsonNode *node)
{
    const Vec3 zero = {{0}};
    add_to_member(&move->edit, node, "pivot", zero, move->shift);
    JSON_EACH (cube, json_get(node, "cubes")) {
        if (cube->kind == JSON_OBJECT)
            add_to_member(&move->edit, cube, "origin", zero, move->shift);
        if (json_get(cube, "pivot"))
            add_to_member(&move->edit, cube, "pivot", zero, move->shift);
    }
    JSON_EACH (locator, json_get(node, "locators")) {
        if (locator->kind == JSON_OBJECT)
            add_to_member(&move->edit, locator, "offset", zero, move->shift);
        else if (locator->name && json_get(locator->parent, locator->name) == locator)
            add_to_member(&move->edit, locator->parent, locator->name, zero, move->shift);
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
    JSON_EACH (entry, root)
        if (entry->name && text_starts_with(entry->name, id) &&
            strchr(":", entry->name[strlen(id)]))
            return entry;
    return NULL;
}

static void put_parent(Move *move, const JsonNode *node)
{
    JsonEdit *edit = &move->edit;
    const JsonNew *name = move->parent ? json_new_string(&edit->arena, move->parent->name) : NULL;
    if (!name)
        json_edit_remove_named(edit, node, "parent");
    else if (json_get(node, "parent"))
        json_edit_put(edit, node, "parent", name);
    else
        json_edit_insert(edit, node, json_get(node, "name"), "parent", name);
    add_to_member(edit, node, "rotation", move->bone->rotation,
                  vec3_add(move->rotation, move->bone->rotation, -1));
}

static bool edit_geometry(Move *move, const JsonNode *geometry, Error *error)
{
    const bool shifts = vec3_distance(move->shift, (Vec3){{0}}) > NO_CHANGE;
    const bool inherits = geometry && geometry->name && strchr(geometry->name, ':');
    size_t found = 0;
    if (!geometry)
        return REFUSE(error, "only a .geo.json rig can be changed; export one from the project");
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
        if (bone == move->bone && found++ == 0)
            put_parent(move, node);
        if (shifts)
            shift_bone(move, node);
    }
    return found == 1 || REFUSE(error,
                                found ? "the rig has several bones called '%s'"
                                      : "'%s' is inherited from another geometry; change it there",
                                move->bone->name);
}

static const RigBone *need_bone(const Rig *rig, const char *name, Error *error)
{
    Suggestion suggestion = {.wanted = name};
    const RigBone *bone = rig_find_bone(rig, name);
    for (size_t i = 0; !bone && i < rig->bone_count; i++)
        suggestion_offer(&suggestion, rig->bones[i].name);
    if (!bone)
        error_set(error, ERROR_REFUSED, "the rig %s has no bone '%s'%s", rig_title(rig), name,
                  suggestion_text(&suggestion).text);
    return bone;
}

bool rig_op_reparent(Session *session, const char *bone, const char *parent, Error *error)
{
    const Rig *rig = document_rig(session->document);
    if (!rig || !rig->path)
        return REFUSE(error, "%s; choose a file with: rig FILE",
                      rig ? "the built-in player cannot be changed" : "there is no rig");
    const bool to_none = text_equal(parent, "none") && !rig_find_bone(rig, parent);
    Move move = {.rig = rig, .bone = need_bone(rig, bone, error)};
    move.parent = move.bone && !to_none ? need_bone(rig, parent, error) : NULL;
    if (!move.bone || (!move.parent && !to_none))
        return false;
    if (move.parent && rig_bone_is_within(move.parent, rig, move.bone))
        return REFUSE(error, "'%s' cannot hang from '%s', which is itself or hangs from it",
                      move.bone->name, move.parent->name);
    if (move.bone->parent == (move.parent ? (size_t)(move.parent - rig->bones) : NOT_FOUND))
        return true;
    Document *file = session_open_rig_file(session, rig->path, error);
    if (!file)
        return false;
    work_out(&move);
    move.edit = json_edit_begin(file->text.data, "", file->style);
    const JsonNode *root = json_parse(&move.edit.arena, file->path, file->text.data,
                                      file->text.length, JSON_DEPTH_LIMIT, error);
    const bool done =
        root && edit_geometry(&move, find_geometry(&move.edit.arena, root, rig->id), error) &&
        workspace_apply(&session->workspace, file, json_edit_splices(&move.edit), error);
    if (done && !session->in_script)
        strings_printf(&session->notes, "'%s' now hangs from %s; saving writes the rig's file too",
                       bone, to_none ? "nothing" : parent);
    json_edit_free(&move.edit);
    return done;
}
