/* Reads the model of a Blockbench project into a rig, in one pass over its outliner. Elements are
 * most of a model, so each gets its nodes only while it is being read. */
#include "bbmodel_parts.h"

#include "assemble.h"
#include "keybone/base/text.h"
#include "keybone/format/project_outliner.h"
#include "values.h"

#include <stdlib.h>

/* Blockbench's name for the bone of the elements that are in no group. */
static const char LOOSE_BONE[] = "bb_main";

/* What hangs from a bone. */
typedef struct {
    ARRAY(Cube) cubes;
    ARRAY(Locator) locators;
} Contents;

typedef struct {
    Rig *rig;
    RigDetail detail;
    Outliner outliner;
    TextureTable textures;
    bool box_uv;
    /* One for each of the outliner's bones, and a last one for the elements in no group. */
    LooseBone *bones;
    Contents *contents;
    size_t damaged_faces;
} Reader;

static bool is_switched_off(const JsonNode *object, const char *member)
{
    return json_is(json_get(object, member), JSON_FALSE);
}

static const char *name_of(Arena *arena, const JsonNode *element)
{
    const char *name = json_string(arena, json_get(element, "name"));
    return name ? name : "";
}

static const JsonNode *expanded_member(Arena *arena, const JsonNode *object, const char *name)
{
    return json_expand(arena, json_get(object, name));
}

/* A group that is not exported stays a bone, since clips may key it, but shows nothing. */
static void read_bone(Reader *reader, size_t index)
{
    const OutlinerBone *source = &reader->outliner.bones.items[index];
    ProjectModel *model = reader->rig->project;
    Arena *scratch = &reader->outliner.arena;
    LooseBone *loose = &reader->bones[index];
    RigBone *bone = &loose->bone;
    bone->name = arena_strdup(&reader->rig->arena, source->name);
    if (!text_equal(source->name, source->saved_name))
        bone->saved_name = arena_strdup(&reader->rig->arena, source->saved_name);
    if (source->parent != NOT_FOUND) {
        loose->parent_name = reader->bones[source->parent].bone.name;
        bone->never_render = reader->bones[source->parent].bone.never_render;
    }
    if (!bone->never_render && !source->is_null_object && is_switched_off(source->node, "export")) {
        bone->never_render = true;
        strings_add(&model->unexported, bone->name);
    }
    if (source->is_null_object) {
        const char *target = json_string(scratch, json_get(source->node, "ik_target"));
        model->has_ik = model->has_ik || (target && *target);
        bone->pivot = project_place(expanded_member(scratch, source->node, "position"));
    } else {
        bone->pivot = project_place(expanded_member(scratch, source->node, "origin"));
        bone->rotation = project_turn(expanded_member(scratch, source->node, "rotation"));
    }
}

/* Before format 4.6 a locator's place is its `from`. */
static Locator read_locator(Arena *arena, const JsonNode *element)
{
    const JsonNode *position = json_get(element, "position");
    Locator locator = {.name = name_of(arena, element),
                       .position = project_place(position ? position : json_get(element, "from")),
                       .rotation = project_turn(json_get(element, "rotation"))};
    read_flag(json_get(element, "ignore_inherited_scale"), &locator.ignores_scale);
    return locator;
}

static void read_shape(Reader *reader, size_t bone, const JsonNode *element, bool is_mesh)
{
    Cube cube = {0};
    if (!is_mesh)
        cube = project_cube(element, reader->box_uv, &reader->textures);
    else if (!project_mesh(element, &reader->textures, &reader->rig->arena, &cube,
                           &reader->damaged_faces))
        return;
    ARRAY_PUSH(reader->contents[bone].cubes, cube);
}

/* The cubes of old projects have no `type`. */
static void read_element(Reader *reader, size_t bone, const JsonNode *element, Arena *scratch)
{
    ProjectModel *model = reader->rig->project;
    const char *type = json_string(scratch, json_get(element, "type"));
    const bool is_mesh = type && text_equal(type, "mesh");
    const bool is_cube = !type || text_equal(type, "cube");
    if (is_switched_off(element, "export")) {
        strings_add(&model->unexported, name_of(scratch, element));
    } else if (type && text_equal(type, "locator")) {
        ARRAY_PUSH(reader->contents[bone].locators,
                   read_locator(&reader->rig->arena, json_expand(scratch, element)));
    } else if (!is_cube && !is_mesh) {
        enum { MOST_TYPES_NAMED = 8 };
        if (model->undrawn_types.count < MOST_TYPES_NAMED)
            strings_add_once(&model->undrawn_types, type);
    } else if (is_switched_off(element, "visibility")) {
        strings_add(&model->hidden, name_of(scratch, element));
    } else {
        reader->bones[bone].bone.has_cubes = true;
        if (reader->detail == RIG_WHOLE)
            read_shape(reader, bone, json_expand(scratch, element), is_mesh);
    }
}

static void read_elements(Reader *reader)
{
    ARRAY_EACH (const OutlinerElement, element, reader->outliner.elements) {
        const size_t bone =
            element->bone == NOT_FOUND ? reader->outliner.bones.count : element->bone;
        if (reader->bones[bone].bone.never_render)
            continue;
        Arena scratch = {0};
        read_element(reader, bone, element->node, &scratch);
        arena_free(&scratch);
    }
}

static void keep_contents(Arena *arena, Contents *contents, RigBone *bone)
{
    bone->cube_count = contents->cubes.count;
    bone->cubes = arena_copy(arena, contents->cubes.items, bone->cube_count, sizeof(Cube));
    bone->locator_count = contents->locators.count;
    bone->locators =
        arena_copy(arena, contents->locators.items, bone->locator_count, sizeof(Locator));
    ARRAY_FREE(contents->cubes);
    ARRAY_FREE(contents->locators);
}

static void assemble(Reader *reader)
{
    Arena *arena = &reader->rig->arena;
    size_t count = reader->outliner.bones.count;
    for (size_t i = 0; i <= count; i++)
        keep_contents(arena, &reader->contents[i], &reader->bones[i].bone);
    RigBone *loose = &reader->bones[count].bone;
    if (loose->has_cubes || loose->locator_count > 0) {
        loose->name = LOOSE_BONE;
        for (size_t n = 2; names_get(&reader->outliner.by_name, loose->name) != NOT_FOUND; n++)
            loose->name = arena_printf(arena, "%s%zu", LOOSE_BONE, n);
        count++;
    }
    rig_assemble(reader->rig, reader->bones, count);
}

static void note_faults(const Reader *reader, const JsonNode *root)
{
    Strings *notes = &reader->rig->notes;
    const Outliner *outliner = &reader->outliner;
    if (!json_is(json_get(root, "outliner"), JSON_ARRAY))
        strings_add(notes, "the project's outliner is not a list, so it has no groups");
    if (outliner->missing_count > 0)
        strings_printf(notes, "the outliner names %zu uuid%s that no group or element has",
                       outliner->missing_count, text_plural(outliner->missing_count));
    if (outliner->repeated_count > 0)
        strings_printf(notes,
                       "the outliner repeats %zu uuid%s; only the first place of each counts",
                       outliner->repeated_count, text_plural(outliner->repeated_count));
    if (reader->damaged_faces > 0)
        strings_printf(notes,
                       "the preview leaves out %zu face%s of meshes: a face may have at most 4 "
                       "corners, and each must be a vertex of its mesh",
                       reader->damaged_faces, text_plural(reader->damaged_faces));
    ARRAY_EACH (char *const, type, reader->rig->project->undrawn_types)
        strings_printf(notes, "the project has elements of type '%s', which the preview leaves out",
                       *type);
}

const char *project_geometry_id(Arena *arena, const JsonNode *root)
{
    const char *name = json_string(arena, json_get(root, "model_identifier"));
    if (!name || !*name)
        name = json_string(arena, json_get(root, "geometry_name"));
    if (!name || !*name)
        return "geometry.unknown";
    return text_starts_with(name, "geometry.") ? name : arena_printf(arena, "geometry.%s", name);
}

Rig *rig_of_project(const char *path, const JsonNode *root, RigDetail detail)
{
    Rig *rig = mem_alloc(1, sizeof *rig);
    rig->id = project_geometry_id(&rig->arena, root);
    rig->path = arena_strdup(&rig->arena, path);
    rig->project = mem_alloc(1, sizeof *rig->project);
    Reader reader = {.rig = rig, .detail = detail};
    read_flag(json_get(json_get(root, "meta"), "box_uv"), &reader.box_uv);
    outliner_read(&reader.outliner, root);
    const size_t count = reader.outliner.bones.count;
    reader.bones = mem_alloc(count + 1, sizeof *reader.bones);
    reader.contents = mem_alloc(count + 1, sizeof *reader.contents);
    for (size_t i = 0; i < count; i++)
        read_bone(&reader, i);
    if (detail == RIG_WHOLE)
        reader.textures = texture_table_read(rig->project, root);
    read_elements(&reader);
    if (detail == RIG_WHOLE)
        texture_table_finish(&reader.textures, rig);
    assemble(&reader);
    note_faults(&reader, root);
    free(reader.bones);
    free(reader.contents);
    outliner_free(&reader.outliner);
    return rig;
}

void project_model_free(ProjectModel *model)
{
    if (!model)
        return;
    ARRAY_EACH (ProjectTexture, texture, model->textures)
        image_free(&texture->image);
    ARRAY_FREE(model->textures);
    strings_free(&model->hidden);
    strings_free(&model->unexported);
    strings_free(&model->undrawn_types);
    arena_free(&model->arena);
    free(model);
}

uint64_t project_model_hash(const JsonNode *root)
{
    static const char *const members[] = {"meta",     "model_identifier", "geometry_name",
                                          "elements", "groups",           "outliner",
                                          "textures", "resolution"};
    uint64_t hash = BYTES_HASH_START;
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const JsonNode *node = json_get(root, members[i]);
        if (node)
            hash = bytes_hash(hash, node->start, (size_t)(node->end - node->start));
    }
    return hash;
}
