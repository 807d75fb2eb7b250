/* A project's model as a rig: its tree, its cubes, its meshes and its textures. */
#include "keybone/rig/bbmodel.h"
#include "keybone/rig/mesh.h"
#include "support/files.h"
#include "support/models.h"

static const char *notes_of(const Rig *rig)
{
    Buffer notes = {0};
    strings_join(&rig->notes, rig->notes.count, &notes);
    return kept(&notes);
}

/* Such as "body(1) arm<body(0)": each bone, with its parent and its number of cubes. */
static const char *tree_of(const Rig *rig)
{
    Buffer tree = {0};
    for (const RigBone *bone = rig->bones; bone < rig->bones + rig->bone_count; bone++) {
        buffer_add_listed(&tree, " ", bone->name);
        if (bone->parent != NOT_FOUND)
            buffer_printf(&tree, "<%s", rig->bones[bone->parent].name);
        buffer_printf(&tree, "(%zu)", bone->cube_count);
    }
    return kept(&tree);
}

static const Rig *rig_with(const char *element)
{
    return project_rig(project_with(formatted("{'uuid': 'e', %s}", element), "'e'", ""));
}

TEST(the_outliner_gives_the_tree)
{
    static const struct {
        const char *tree, *wanted, *note;
    } rows[] = {
        /* Groups that share a name keep their own children, and take no other group's name. */
        {"'outliner': [{'name': 'a', 'children': [{'name': 'A', 'children': ['x', {'name': "
         "'a2'}]}]}, {'name': 'a', 'children': ['y']}]",
         "a(0) A3<a(1) a2<A3(0) a4(1)", ""},
        {"'outliner': ['x', {'name': 'bb_main'}]", "bb_main(0) bb_main2(2)", ""},
        {"'outliner': [{'name': '', 'children': ['x', 'y']}]", "bone2(2)", ""},
        {"'outliner': [{'name': 'a', 'export': false, 'children': ['x', {'name': 'b', 'children': "
         "['y']}]}]",
         "a(0) b<a(0)", ""},
        /* A group that holds itself, and a cube in two places. */
        {"'groups': [{'uuid': 'g', 'name': 'a'}], 'outliner': [{'uuid': 'g', 'children': ['x', "
         "{'uuid': 'g', 'children': ['x', 'y']}]}]",
         "a(2)", "the outliner repeats 2 uuids; only the first place of each counts"},
        {"'outliner': [{'name': 'a', 'children': ['gone', 7, {'uuid': 'lost', 'children': ['x', "
         "'y']}]}]",
         "a(2)", "the outliner names 3 uuids that no group or element has"},
        {"'outliner': null", "bb_main(2)",
         "the project's outliner is not a list, so it has no groups"},
    };
    EACH_ROW (i, rows) {
        const Rig *rig = project_rig(formatted(
            "{'elements': [{'uuid': 'x', 'to': [1, 1, 1]}, {'uuid': 'y', 'to': [1, 1, 1]}], %s}",
            rows[i].tree));
        expect_text(tree_of(rig), rows[i].wanted);
        expect_text(notes_of(rig), rows[i].note);
    }
}

TEST(hidden_and_unexported_elements_are_left_out)
{
    const Rig *hidden = rig_with("'name': 'box', 'to': [1, 1, 1], 'visibility': false");
    expect_equal(hidden->cube_count, 0);
    expect(strings_contain(&hidden->project->hidden, "box"));
    const Rig *unexported = rig_with("'name': 'box', 'to': [1, 1, 1], 'export': false");
    expect_equal(unexported->cube_count, 0);
    expect(strings_contain(&unexported->project->unexported, "box"));
    expect_contains(notes_of(rig_with("'type': 'spline'")), "elements of type 'spline'");
}

TEST(a_null_object_is_a_bone_and_a_locator_is_not)
{
    const Rig *rig =
        rig_with("'type': 'null_object', 'name': 'body', 'position': [1, 2, 3], 'ik_target': 't'");
    expect_text(tree_of(rig), "body(0) body2<body(0)");
    expect_vector(rig->bones[1].pivot, -1, 2, 3);
    expect(rig->project->has_ik);
    rig =
        rig_with("'type': 'locator', 'name': 'tip', 'position': [1, 2, 3], 'rotation': [4, 5, 6]");
    expect_text(tree_of(rig), "body(0)");
    require(rig->bones[0].locator_count == 1, "there is no locator");
    expect_vector(rig->bones[0].locators[0].position, -1, 2, 3);
    expect_vector(rig->bones[0].locators[0].rotation, -4, -5, 6);
}

TEST(box_uv_is_unfolded_if_the_faces_were_not_saved)
{
    const char *box = "'to': [2, 3, 4], 'box_uv': true, 'uv_offset': [10, 20], 'inflate': 0.5";
    const Cube *cube = rig_with(box)->bones[0].cubes;
    expect_equal(cube->inflate, 0.5);
    expect_equal(cube->faces[FACE_NORTH].u, 14);
    expect_equal(cube->faces[FACE_NORTH].v, 24);
    expect_equal(cube->faces[FACE_NORTH].width, 2);
    cube = rig_with(formatted("%s, 'mirror_uv': true", box))->bones[0].cubes;
    expect_equal(cube->faces[FACE_NORTH].u, 16);
    expect_equal(cube->faces[FACE_NORTH].width, -2);
}

static const Rig *rig_with_mesh(const char *more, const char *faces)
{
    return rig_with(
        formatted("'type': 'mesh', %s 'vertices': {'a': [0, 0, 0], 'b': [2, 0, 0], 'c': "
                  "[2, 2, 0], 'd': [0, 2, 0], 'stray': [0, -50, 0]}, 'faces': {%s}",
                  more, faces));
}

static Vec3 corner_of(const Mesh *mesh, size_t corner)
{
    return mesh->vertices[mesh->faces[0].corners[corner].vertex].position;
}

TEST(a_quads_corners_are_put_in_order_round_it)
{
    static const char *const orders[] = {"'a', 'b', 'c', 'd'", "'a', 'b', 'd', 'c'",
                                         "'a', 'c', 'b', 'd'", "'b', 'd', 'c', 'a'"};
    EACH_ROW (i, orders) {
        const Cube *cube =
            rig_with_mesh("", formatted("'f': {'vertices': [%s]}", orders[i]))->bones[0].cubes;
        expect_vector(cube->origin, -2, 0, 0);
        expect_vector(cube->size, 2, 2, 0);
        for (size_t k = 0; k < 4; k++) {
            const Vec3 edge =
                vec3_add(corner_of(cube->mesh, k), corner_of(cube->mesh, (k + 1) % 4), -1);
            expect_equal(hypot(edge.axis[0], edge.axis[1]), 2);
        }
    }
}

TEST(a_mesh_turns_about_z_first_and_then_moves_to_its_origin)
{
    const Mesh *mesh = rig_with_mesh("'origin': [10, 20, 30], 'rotation': [90, 0, 90],",
                                     "'f': {'vertices': ['b', 'c', 'a']}")
                           ->bones[0]
                           .cubes[0]
                           .mesh;
    /* In the project's space Z takes (2, 0, 0) to (0, 2, 0), and X takes that to (0, 0, 2). */
    expect_vector(corner_of(mesh, 0), -10, 20, 32);
}

TEST(a_faces_normal_points_to_where_its_corners_run_anticlockwise)
{
    /* The project's space is right-handed, so this triangle faces +Z. */
    const Mesh *mesh =
        rig_with_mesh("", "'f': {'vertices': ['a', 'b', 'c']}")->bones[0].cubes->mesh;
    expect_vector(mesh_face_normal(mesh, mesh->faces), 0, 0, 1);
}

TEST(damaged_faces_are_left_out_with_a_note)
{
    const Rig *rig = rig_with_mesh(
        "", "'f': {'vertices': ['a', 'b', 'gone']}, 'g': {'vertices': ['a', 'b', 'c', 'd', 'a']}, "
            "'edge': {'vertices': ['a', 'b']}, 'h': {'vertices': ['a', 'b', 'c']}");
    expect_equal(rig->bones[0].cubes[0].mesh->face_count, 1);
    expect_contains(notes_of(rig), "leaves out 2 faces of meshes");
    rig = rig_of("{'name': 'a', 'poly_mesh': {'positions': [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "
                 "'polys': [[[0], [1], [3]], [[0], [1], [-1]], [[0], [1]], 5, [[0], [1], [2]]]}}");
    expect_equal(rig->bones[0].cubes[0].mesh->face_count, 1);
    expect_contains(notes_of(rig), "leaves out 4 faces of the poly_mesh of 'a'");
}

TEST(a_poly_mesh_may_take_its_lists_in_order)
{
    const char *bone = "{'name': 'a', 'inflate': 5, 'poly_mesh': {'positions': [[0, 0, 0], [1, 0, "
                       "0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [0, 1, 1]], 'polys': 'tri_list'}}";
    const Cube *cube = rig_of(bone)->bones[0].cubes;
    expect_equal(cube->mesh->face_count, 2);
    expect(cube->has_inflate && cube->inflate == 0);
    expect_equal(rig_of(replaced(bone, "tri_", "quad_"))->bones[0].cubes->mesh->face_count, 1);
}

static const char *two_cards(const char *textures)
{
    return project_with(formatted("%s, %s", card_element("a", 0, 1, 1, "'texture': 2"),
                                  card_element("b", 0, 1, 1, "'texture': 0")),
                        "'a', 'b'", textures);
}

TEST(a_format_with_one_texture_ignores_each_faces_own)
{
    const char *project = two_cards("{'name': 'first', 'uv_width': 4, 'uv_height': 2}, {'name': "
                                    "'spare'}, {'name': 'third', 'uv_width': 8, 'uv_height': 8}");
    const Rig *rig = project_rig(project);
    const ProjectTexture *textures = rig->project->textures.items;
    expect_text(textures[rig->main_texture].name, "third");
    expect_equal(rig->texture_width, 8);
    expect_equal(textures[rig->bones[0].cubes[1].faces[FACE_NORTH].texture].uv_size.width, 4);
    expect(!textures[2].is_used);
    rig = project_rig(replaced(project, "free", "bedrock"));
    textures = rig->project->textures.items;
    expect_text(textures[rig->bones[0].cubes[1].faces[FACE_NORTH].texture].name, "third");
    expect_equal(rig->texture_width, 16);
    expect_contains(notes_of(project_rig(two_cards("{}"))),
                    "a texture that the project lacks is named by 1 face");
}

#ifdef HAVE_STB

static const ProjectTexture *loaded(const char *entry)
{
    return rig_texture(project_rig(project_with("", "", entry)), 0);
}

TEST(an_animated_texture_shows_its_first_frame)
{
    const ProjectTexture *texture = loaded(texture_entry("fire", 2, "rrrrggggbbbb", 16, 16));
    expect_equal(texture->frame_count, 3);
    expect_equal(texture->image.height, 2);
    expect_equal(loaded(texture_entry("tall", 2, "rrrrggggbbbb", 16, 48))->image.height, 6);
}

TEST(a_texture_may_be_a_file_near_the_project)
{
    static const struct {
        const char *entry, *fault;
    } rows[] = {
        {"{'relative_path': '../textures/a.png'}", NULL},
        {"{'relative_path': '..\\\\..\\\\textures\\\\a.png'}", NULL},
        {"{'name': 'beside.png', 'path': 'C:\\\\Users\\\\beside.png'}", NULL},
        {"{'relative_path': 'gone.png'}", "its file gone.png was not found"},
        {"{'relative_path': '../../outside.png'}", "lies outside"},
        {"{'source': 'data:image/png;base64,!!AAAA'}", "it is damaged"},
    };
    put_png("pack/textures/a.png", 2, "rg");
    put_png("pack/source/beside.png", 2, "rg");
    put_png("outside.png", 2, "rg");
    EACH_ROW (i, rows) {
        const ProjectTexture *texture = loaded(rows[i].entry);
        if (rows[i].fault)
            expect_contains(texture->fault, rows[i].fault);
        else
            expect(!texture->fault && texture->image.width == 2);
    }
}

#endif
