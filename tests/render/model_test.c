/* Pictures of meshes, and of a project's several textures. */
#include "keybone/render/framing.h"
#include "keybone/rig/bbmodel.h"
#include "support/models.h"

enum { SIDE = 4 };

/* A pixel is one of the rig's, and the origin is the bottom left corner. */
static const Camera CAMERA = {.view = VIEW_FRONT,
                              .width = SIDE,
                              .height = SIDE,
                              .x_scale = 1,
                              .y_scale = 1,
                              .x_origin = -0.5F,
                              .y_origin = SIDE - 0.5F};

/* A letter for each pixel, with a space between rows. */
static const char *drawn(const Rig *rig, const Image *texture)
{
    Pose *pose = pose_create(rig);
    Side *sides = render_find_sides(rig);
    const Paint paint = {
        .sides = sides, .selected = NOT_FOUND, .texture = texture, .unshaded = true};
    Image image = render_image(pose, &CAMERA, &paint);
    Buffer letters = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (i > 0 && i % SIDE == 0)
            buffer_add_char(&letters, ' ');
        buffer_add_char(&letters, letter_of(image.pixels[i]));
    }
    image_free(&image);
    free(sides);
    pose_free(pose);
    return kept(&letters);
}

/* A square of four pixels a side, with the whole texture on it the right way up. */
static const char *square_bone(const char *polys)
{
    return formatted("{'name': 'a', 'poly_mesh': {'normalized_uvs': true, 'positions': [[0, 0, 0], "
                     "[4, 0, 0], [4, 4, 0], [0, 4, 0]], 'uvs': [[0, 0], [1, 0], [1, 1], [0, 1]], "
                     "'polys': [%s]}}",
                     polys);
}

TEST(a_poly_mesh_is_drawn_with_its_uv_from_the_bottom)
{
    static const struct {
        const char *polys, *wanted;
    } rows[] = {
        {"[[0, 0, 0], [1, 0, 1], [2, 0, 2], [3, 0, 3]]", "rrgg rrgg bb.. bb.."},
        {"[[3, 0, 3], [2, 0, 2], [1, 0, 1], [0, 0, 0]]", "rrgg rrgg bb.. bb.."},
        {"[[0, 0, 0], [2, 0, 2], [3, 0, 3]]", "rrgg rrg. bb.. b..."},
        {"[[0, 0, 0], [2, 0, 2], [3, 0, 3], [0, 0, 0]]", "rrgg rrg. bb.. b..."},
        /* Of two faces back to back, the one that is turned to the eye shows. */
        {"[[0, 0, 3], [1, 0, 3], [2, 0, 3], [3, 0, 3]], [[3, 0, 0], [2, 0, 0], [1, 0, 0], [0, 0, "
         "0]]",
         "rrrr rrrr rrrr rrrr"},
    };
    const Image texture = lettered_image(2, "rgb.");
    EACH_ROW (i, rows)
        expect_text(drawn(rig_of(square_bone(rows[i].polys)), &texture), rows[i].wanted);
}

/* A triangle on its point, whose box has two empty corners at the bottom. */
static const char WEDGE[] =
    "{'name': 'a', 'rotation': [0, 0, %d], 'poly_mesh': {'positions': [[0, 0, 0], [10, 10, 0], "
    "[-10, 10, 0]], 'polys': 'tri_list'}}";

static const Rig *wedge_turned_by(const char *degrees)
{
    return rig_of(replaced(WEDGE, "%d", degrees));
}

TEST(a_mesh_is_framed_by_its_vertices_and_not_by_its_box)
{
    const Rig *rig = wedge_turned_by("45");
    Pose *pose = pose_create(rig);
    Solids *solids = solids_find(rig, NULL);
    Bounds whole = {0};
    bounds_add_pose(&whole, VIEW_FRONT, pose);
    const Bounds found[] = {whole, solids_bounds(solids, VIEW_FRONT, pose)};
    EACH_ROW (i, found) {
        expect_near(found[i].bottom, 0, 1e-4);
        expect_near(found[i].right - found[i].left, sqrt(200), 1e-4);
    }
    solids_free(solids);
    pose_free(pose);
}

TEST(a_meshs_outline_follows_its_own_edges)
{
    const Rig *rig = wedge_turned_by("0");
    const Camera camera = {.view = VIEW_FRONT,
                           .width = 13,
                           .height = 7,
                           .x_scale = 0.5F,
                           .y_scale = 0.5F,
                           .x_origin = 6,
                           .y_origin = 5};
    Pose *pose = pose_create(rig);
    Side *sides = render_find_sides(rig);
    Picture picture = render_picture(PICTURE_ASCII, pose, &camera,
                                     &(Paint){.sides = sides, .selected = NOT_FOUND});
    expect_equal(picture.cells[6].glyph, '-');
    for (int row = 1; row < 5; row++) {
        expect_equal(picture.cells[row * camera.width + 1 + row].glyph, '\\');
        expect_equal(picture.cells[row * camera.width + 11 - row].glyph, '/');
        expect(picture.cells[row * camera.width + 1].glyph <= ' ');
    }
    picture_free(&picture);
    free(sides);
    pose_free(pose);
}

#ifdef HAVE_STB

static const Rig *two_cards(const char *left, const char *right, const char *second_texture)
{
    return project_rig(project_with(
        formatted("%s, %s", card_element("a", 0, 2, 2, left), card_element("b", 2, 2, 2, right)),
        "'a', 'b'", formatted("%s, %s", texture_entry("one", 2, "rgbw", 2, 2), second_texture)));
}

TEST(each_face_wears_its_own_texture_at_that_textures_uv_size)
{
    const Rig *rig = two_cards("'uv': [0, 0, 2, 2], 'rotation': 90, 'texture': 0",
                               "'uv': [16, 0, 32, 16], 'texture': 1",
                               texture_entry("two", 4,
                                             "rrgb"
                                             "rr.w",
                                             32, 16));
    expect_text(drawn(rig, rig_main_texture(rig)), ".... .... brgb wg.w");
    /* A texture that the user gives stands in for the main one alone. */
    const Image given = lettered_image(1, "r");
    expect_text(drawn(rig, &given), ".... .... rrgb rr.w");
}

TEST(a_face_whose_texture_is_missing_is_grey)
{
    const char *painted = "'uv': [0, 0, 2, 2], 'texture': 0";
    const Rig *rig = two_cards("'uv': [0, 0, 2, 2]", painted, "{}");
    expect_text(drawn(rig, rig_main_texture(rig)), ".... .... ??rg ??bw");
    rig = two_cards("'uv': [0, 0, 2, 2], 'texture': 1", painted, "{'source': 'data:,'}");
    expect_text(drawn(rig, rig_main_texture(rig)), ".... .... ??rg ??bw");
}

TEST(a_projects_mesh_is_drawn_with_its_uv_from_the_top)
{
    const Rig *rig = project_rig(project_with(
        "{'uuid': 'm', 'type': 'mesh', 'vertices': {'a': [0, 0, 0], 'b': [-4, 0, 0], 'c': [-4, 4, "
        "0], 'd': [0, 4, 0]}, 'faces': {'f': {'vertices': ['a', 'b', 'd', 'c'], 'uv': {'a': [0, "
        "8], "
        "'b': [8, 8], 'c': [8, 0], 'd': [0, 0]}, 'texture': 0}}}",
        "'m'", texture_entry("one", 2, "rgbw", 8, 8)));
    expect_text(drawn(rig, rig_main_texture(rig)), "rrgg rrgg bbww bbww");
}

#endif
