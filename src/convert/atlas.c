/* Packs a project's textures into an atlas, tallest first, in rows. No texel is lost or blended.
 *
 * Box UV cannot be scaled, since a cube's size gives its faces' sizes. So the atlas has as many
 * texels to a UV unit as its finest texture, and coarser ones are enlarged to match. Then faces
 * only move. A texture that cannot be enlarged by a whole number keeps its size, and its faces are
 * scaled.
 *
 * A face that reaches outside its texture shows the texture's edge. So each texture gets a border
 * of its repeated edge, as wide as its faces need. */
#include "atlas.h"

#include "keybone/rig/mesh.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    size_t index; /* among the rig's textures */
    const ProjectTexture *texture;
    double overrun; /* how far its faces reach outside it, as a share of its size */
    int zoom;
    int border;              /* in the atlas's texels, like the rest */
    int x, y, width, height; /* with the border */
} Tile;

typedef ARRAY(Tile) Tiles;

static void note_share(double *overrun, double share)
{
    *overrun = fmax(*overrun, fmax(-share, share - 1));
}

static void measure_cube(const Rig *rig, const Cube *cube, double *overruns)
{
    for (size_t i = 0; i < FACE_COUNT; i++) {
        const FaceUv *uv = &cube->faces[i];
        if (!uv->drawn)
            continue;
        const UvSize size = rig_texture(rig, uv->texture)->uv_size;
        double *overrun = &overruns[uv->texture];
        note_share(overrun, (double)uv->u / size.width);
        note_share(overrun, (double)(uv->u + uv->width) / size.width);
        note_share(overrun, (double)uv->v / size.height);
        note_share(overrun, (double)(uv->v + uv->height) / size.height);
    }
    for (size_t i = 0; cube->mesh && i < cube->mesh->face_count; i++) {
        const MeshFace *face = &cube->mesh->faces[i];
        for (size_t k = 0; k < face->corner_count; k++) {
            note_share(&overruns[face->texture], (double)face->corners[k].u);
            note_share(&overruns[face->texture], (double)face->corners[k].v);
        }
    }
}

static Tiles list_tiles(const Rig *rig)
{
    Tiles tiles = {0};
    double *overruns = mem_alloc(rig_texture_count(rig), sizeof *overruns);
    for (size_t i = 0; i < rig->bone_count; i++)
        for (size_t j = 0; j < rig->bones[i].cube_count; j++)
            measure_cube(rig, &rig->bones[i].cubes[j], overruns);
    for (size_t i = 0; i < rig_texture_count(rig); i++)
        if (rig->project->textures.items[i].is_used)
            ARRAY_PUSH(tiles,
                       (Tile){.index = i, .texture = rig_texture(rig, i), .overrun = overruns[i]});
    free(overruns);
    return tiles;
}

/* Texels to a UV unit, or 0 unless that is the same whole number across and down. */
static int density_of(const ProjectTexture *texture)
{
    const double across = texture->image.width / texture->uv_size.width;
    const double down = texture->image.height / texture->uv_size.height;
    return across == down && across == floor(across) ? (int)across : 0;
}

static int finest_density(const Tiles *tiles)
{
    int finest = 1;
    ARRAY_EACH (const Tile, tile, *tiles)
        if (density_of(tile->texture) > finest)
            finest = density_of(tile->texture);
    return finest;
}

static int rounded_up(double value, int step)
{
    return (int)ceil(value / step) * step;
}

/* Sizes are whole UV units, so that whole UV stays whole. A border is never wider than its texture.
 */
static void size_tile(Tile *tile, int density)
{
    const Image *image = &tile->texture->image;
    const int own = density_of(tile->texture);
    tile->zoom = own > 0 && density % own == 0 ? density / own : 1;
    const int width = image->width * tile->zoom;
    const int height = image->height * tile->zoom;
    tile->border = rounded_up(fmin(tile->overrun, 1) * fmax(width, height) + 1, density);
    tile->width = rounded_up(width + 2 * tile->border, density);
    tile->height = rounded_up(height + 2 * tile->border, density);
}

static int compare_tiles(const void *first, const void *second)
{
    const Tile *a = first;
    const Tile *b = second;
    if (a->height != b->height)
        return a->height > b->height ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

/* Returns the height that the rows take, or more than IMAGE_SIDE_LIMIT if the tiles do not fit. */
static int place_in_rows(const Tiles *tiles, int width)
{
    int x = width;
    int top = 0;
    int bottom = 0;
    ARRAY_EACH (Tile, tile, *tiles) {
        if (tile->width > width || bottom > IMAGE_SIDE_LIMIT)
            return IMAGE_SIDE_LIMIT + 1;
        if (x + tile->width > width) {
            x = 0;
            top = bottom;
            bottom += tile->height;
        }
        tile->x = x;
        tile->y = top;
        x += tile->width;
    }
    return bottom;
}

/* Finds the narrowest atlas that is no taller than it is wide. Its sides are a power of two in UV
 * units. Returns a size of 0 if there is none. */
static ImageSize pack_tiles(Tiles *tiles, int density)
{
    ARRAY_EACH (Tile, tile, *tiles)
        size_tile(tile, density);
    array_sort(tiles->items, tiles->count, sizeof(Tile), compare_tiles);
    for (int width = density; width <= IMAGE_SIDE_LIMIT; width *= 2) {
        const int used = place_in_rows(tiles, width);
        if (used > width)
            continue;
        int height = density;
        while (height < used)
            height *= 2;
        return (ImageSize){width, height};
    }
    return (ImageSize){0};
}

/* The column or row of a tile's texture that shows at one of the tile's own. */
static size_t source_of(const Tile *tile, int at, int count)
{
    const int source = (at - tile->border) / tile->zoom;
    if (source < 0)
        return 0;
    return (size_t)(source < count ? source : count - 1);
}

static void paint_tile(const Image *atlas, const Tile *tile)
{
    const Image *image = &tile->texture->image;
    for (int y = 0; y < tile->height; y++) {
        const Colour *from =
            &image->pixels[source_of(tile, y, image->height) * (size_t)image->width];
        Colour *to = &atlas->pixels[(size_t)(tile->y + y) * (size_t)atlas->width + (size_t)tile->x];
        for (int x = 0; x < tile->width; x++)
            to[x] = from[source_of(tile, x, image->width)];
    }
}

static UvPlace place_of(const Tile *tile, double density)
{
    const Image *image = &tile->texture->image;
    return (UvPlace){(tile->x + tile->border) / density,
                     (tile->y + tile->border) / density,
                     {image->width * tile->zoom / density, image->height * tile->zoom / density}};
}

bool atlas_make(const Rig *rig, Atlas *atlas, Error *error)
{
    *atlas = (Atlas){0};
    Tiles tiles = list_tiles(rig);
    int density = finest_density(&tiles);
    ImageSize size = pack_tiles(&tiles, density);
    if (size.width == 0) {
        density = 1; /* which enlarges nothing */
        size = pack_tiles(&tiles, density);
    }
    if (size.width == 0) {
        error_set(error, ERROR_REFUSED,
                  "a geometry has one texture, and these %zu do not fit in one of %d pixels a side",
                  tiles.count, IMAGE_SIDE_LIMIT);
        ARRAY_FREE(tiles);
        return false;
    }
    atlas->image = (Image){size.width, size.height,
                           mem_alloc((size_t)size.width * (size_t)size.height, sizeof(Colour))};
    atlas->uv_size = (UvSize){(double)size.width / density, (double)size.height / density};
    atlas->places = mem_alloc(rig_texture_count(rig), sizeof *atlas->places);
    ARRAY_EACH (const Tile, tile, tiles) {
        paint_tile(&atlas->image, tile);
        atlas->places[tile->index] = place_of(tile, density);
        if (tile->overrun > 1)
            strings_add(&atlas->overrun, tile->texture->name);
    }
    ARRAY_FREE(tiles);
    return true;
}

void atlas_free(Atlas *atlas)
{
    image_free(&atlas->image);
    free(atlas->places);
    strings_free(&atlas->overrun);
}
