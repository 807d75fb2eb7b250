/* Reads `poly_mesh`, which has lists of `positions`, `normals` and `uvs`. Each of its `polys` has
 * three or four corners, and each corner is an index into those three lists. In place of polys it
 * may say "tri_list" or "quad_list", and then the lists are taken in order. Unlike a cube's, its UV
 * runs up from the bottom of the texture. */
#include "poly_mesh.h"

#include "keybone/base/text.h"
#include "mesh_draft.h"
#include "values.h"

/* The UV size of a rig that states none. */
static const double USUAL_TEXTURE_SIDE = 64;

typedef struct {
    MeshDraft draft;
    ARRAY(MeshCorner) uvs; /* only their u and v are set */
    size_t damaged_count;  /* of faces */
} Reader;

static void read_uvs(Reader *reader, const Rig *rig, const JsonNode *mesh)
{
    bool is_normalized = false;
    read_flag(json_get(mesh, "normalized_uvs"), &is_normalized);
    double width = 1;
    double height = 1;
    if (!is_normalized) {
        width = rig->texture_width >= 1 ? rig->texture_width : USUAL_TEXTURE_SIDE;
        height = rig->texture_height >= 1 ? rig->texture_height : USUAL_TEXTURE_SIDE;
    }
    JSON_EACH (item, json_get(mesh, "uvs")) {
        double uv[2] = {0};
        read_numbers(item, uv, COUNT_OF(uv));
        ARRAY_PUSH(reader->uvs,
                   (MeshCorner){.u = (float)(uv[0] / width), .v = (float)(1 - uv[1] / height)});
    }
}

/* A corner with no UV gets the texture's first texel. */
static void add_corner(const Reader *reader, MeshFace *face, size_t position, size_t uv)
{
    MeshCorner corner = {0};
    if (uv < reader->uvs.count)
        corner = reader->uvs.items[uv];
    corner.vertex = (uint32_t)position;
    face->corners[face->corner_count++] = corner;
}

/* Many programs write a triangle as a quad whose last corner repeats another. */
static void add_face(Reader *reader, MeshFace face)
{
    const MeshCorner *corners = face.corners;
    if (face.corner_count == MESH_FACE_MOST_CORNERS &&
        (corners[3].vertex == corners[0].vertex || corners[3].vertex == corners[2].vertex))
        face.corner_count--;
    ARRAY_PUSH(reader->draft.faces, face);
}

static bool read_poly(Reader *reader, const JsonNode *poly)
{
    if (poly->count < 3 || poly->count > MESH_FACE_MOST_CORNERS)
        return false;
    MeshFace face = {0};
    JSON_EACH (corner, poly) {
        const size_t position = read_index(json_first(corner), reader->draft.positions.count);
        if (position == NOT_FOUND)
            return false;
        add_corner(reader, &face, position, read_index(json_last(corner), reader->uvs.count));
    }
    add_face(reader, face);
    return true;
}

static void read_in_order(Reader *reader, size_t corner_count)
{
    for (size_t first = 0; first + corner_count <= reader->draft.positions.count;
         first += corner_count) {
        MeshFace face = {0};
        for (size_t i = first; i < first + corner_count; i++)
            add_corner(reader, &face, i, i);
        add_face(reader, face);
    }
}

bool poly_mesh_read(Rig *rig, const char *bone, const JsonNode *node, Cube *cube)
{
    Arena scratch = {0};
    Reader reader = {0};
    const JsonNode *mesh = json_expand(&scratch, node);
    JSON_EACH (item, json_get(mesh, "positions")) {
        Vec3 position = {{0}};
        read_vec3(item, &position);
        ARRAY_PUSH(reader.draft.positions, position);
    }
    read_uvs(&reader, rig, mesh);
    const JsonNode *polys = json_get(mesh, "polys");
    const char *order = json_string(&scratch, polys);
    if (order)
        read_in_order(&reader, text_equal(order, "tri_list") ? 3 : 4);
    JSON_EACH (poly, polys)
        if (!read_poly(&reader, poly))
            reader.damaged_count++;
    if (reader.damaged_count > 0)
        strings_printf(&rig->notes,
                       "the preview leaves out %zu face%s of the poly_mesh of '%s': a face needs 3 "
                       "or 4 corners that are among its positions",
                       reader.damaged_count, text_plural(reader.damaged_count), bone);
    ARRAY_FREE(reader.uvs);
    arena_free(&scratch);
    return mesh_draft_finish(&reader.draft, &rig->arena, cube);
}
