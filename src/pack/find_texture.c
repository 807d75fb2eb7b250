/* Finds the image that a rig is painted with. What the pack says is believed first, and otherwise
 * texture_names.c searches by name. */
#include "entity_look.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "layouts/ties.h"
#include "texture_names.h"

#include <math.h>

static void add_named(const TextureRequest *request, const char *path, const char **layers,
                      const char *source, TextureChoices *choices)
{
    if (!path)
        return;
    TextureChoice choice = texture_measure(request, path);
    choice.certainty = TEXTURE_NAMED_BY_PACK;
    choice.layers = layers;
    choice.source = source;
    ARRAY_PUSH(*choices, choice);
}

/* Gives whether an entity has the rig, even if its texture is missing. */
static bool add_from_entity(const TextureRequest *request, const Site *site,
                            TextureChoices *choices)
{
    const Look look = entity_find_look(&(LookRequest){.index = request->index,
                                                      .pack = site->pack,
                                                      .file = request->file,
                                                      .clip = request->clip,
                                                      .geometry = request->rig->id});
    add_named(request, look.texture, NULL, look.source, choices);
    return look.geometry != NULL;
}

/* A pack may paint a rig of its base with a texture of its own, and then its entity counts. */
static bool add_from_entities(const TextureRequest *request, TextureChoices *choices)
{
    const Site *site = layouts_site_of_rig(request->index, request->rig->path);
    const bool may_be_overridden = request->file && layouts_is_in_base(request->index, site);
    if (may_be_overridden &&
        add_from_entity(request, layouts_site_of_clips(request->index, request->file), choices))
        return true;
    return add_from_entity(request, site, choices);
}

static void add_from_ties(const TextureRequest *request, TextureChoices *choices)
{
    Ties ties = {0};
    ties_of_rig(request->index, request->rig, request->file, &ties);
    ARRAY_EACH (const Tie, tie, ties)
        add_named(request, tie->texture, tie->layers, tie->source, choices);
    ARRAY_FREE(ties);
}

TextureChoice pack_find_texture(const TextureRequest *request)
{
    if (!request->rig->path)
        return (TextureChoice){0};
    TextureChoices choices = {0};
    add_from_ties(request, &choices);
    const bool has_entity = add_from_entities(request, &choices);
    if (choices.count == 0)
        textures_by_name(request, &choices);
    const TextureChoice best = choices.count > 0 ? choices.items[0] : (TextureChoice){0};
    ARRAY_FREE(choices);
    /* If an entity's texture is missing, one of a similar name is another form's, as the adult's
     * is for a baby. */
    if (has_entity && best.certainty < TEXTURE_SAME_NAME)
        return (TextureChoice){0};
    return best;
}

void pack_list_textures(const TextureRequest *request, TextureChoices *choices)
{
    if (!request->rig->path)
        return;
    TextureChoices all = {0};
    add_from_ties(request, &all);
    add_from_entities(request, &all);
    textures_by_name(request, &all);
    textures_of_pack(request, &all);
    NameIndex listed = {0};
    ARRAY_EACH (const TextureChoice, choice, all)
        if (names_put(&listed, choice->path, 0) == NOT_FOUND)
            ARRAY_PUSH(*choices, *choice);
    names_free(&listed);
    ARRAY_FREE(all);
}

/* Java Edition animates newt.png if there is a newt.png.mcmeta that has an `animation`. */
static bool is_animated(const char *path)
{
    Buffer meta_path = {0};
    Buffer text = {0};
    Error ignored;
    buffer_printf(&meta_path, "%s.mcmeta", path);
    const bool animated = file_is_regular(meta_path.data) &&
                          file_read(meta_path.data, &text, &ignored) &&
                          text_contains_folded(buffer_text(&text), "\"animation\"");
    buffer_free(&text);
    buffer_free(&meta_path);
    return animated;
}

bool pack_read_texture(const char *path, const Rig *rig, Image *image, Error *error)
{
    if (!image_read(path, image, error))
        return false;
    if (rig->texture_width <= 0)
        return true;
    const double frame_height = round(image->width * rig->texture_height / rig->texture_width);
    if (frame_height >= 1 && frame_height < image->height && is_animated(path))
        image->height = (int)frame_height;
    return true;
}

static uint8_t blended(uint8_t under, uint8_t over, uint8_t alpha)
{
    return (uint8_t)((under * (OPAQUE - alpha) + over * alpha) / OPAQUE);
}

static Colour painted_over(Colour under, Colour over)
{
    if (!under.alpha)
        return over;
    return (Colour){blended(under.red, over.red, over.alpha),
                    blended(under.green, over.green, over.alpha),
                    blended(under.blue, over.blue, over.alpha), under.alpha};
}

/* The layer is stretched to the image's size, since the rig maps both by the same shares. */
static void paint_layer(Image *image, const Image *layer)
{
    Colour *pixel = image->pixels;
    for (int y = 0; y < image->height; y++) {
        const Colour *row =
            &layer->pixels[(size_t)(y * layer->height / image->height) * (size_t)layer->width];
        for (int x = 0; x < image->width; x++, pixel++)
            *pixel = painted_over(*pixel, row[x * layer->width / image->width]);
    }
}

void pack_add_texture_layers(const TextureChoice *choice, const Rig *rig, Image *image,
                             Strings *notes)
{
    for (const char **path = choice->layers; path && *path; path++) {
        Image layer = {0};
        Error error;
        if (pack_read_texture(*path, rig, &layer, &error))
            paint_layer(image, &layer);
        else
            strings_printf(notes, "%s; that layer is not drawn", error.message);
        image_free(&layer);
    }
}
