#include "support/models.h"

#include "keybone/base/file.h"
#include "keybone/format/project_outliner.h"
#include "keybone/rig/bbmodel.h"
#include "support/files.h"

static const char LETTERS[] = "rgbw.";
static const Colour COLOURS[] = {
    {255, 0, 0, OPAQUE}, {0, 255, 0, OPAQUE}, {0, 0, 255, OPAQUE}, {255, 255, 255, OPAQUE}, {0}};

Image lettered_image(int width, const char *letters)
{
    const size_t count = strlen(letters);
    const Image image = {width, (int)count / width,
                         arena_alloc(test_arena(), count, sizeof(Colour))};
    for (size_t i = 0; i < count; i++)
        image.pixels[i] = COLOURS[strchr(LETTERS, letters[i]) - LETTERS];
    return image;
}

char letter_of(Colour colour)
{
    if (!colour.alpha)
        return '.';
    for (size_t i = 0; i < COUNT_OF(COLOURS); i++)
        if (colour_rgb(colour) == colour_rgb(COLOURS[i]))
            return LETTERS[i];
    return '?';
}

static Buffer png_of(int width, const char *letters)
{
    const Image image = lettered_image(width, letters);
    Buffer png = {0};
    Error error;
    require(image_add_png(&image, &png, &error), "%s", error.message);
    return png;
}

void put_png(const char *path, int width, const char *letters)
{
    Buffer png = png_of(width, letters);
    Error error;
    put_file(path, "");
    require(file_write(path, png.data, png.length, &error), "%s", error.message);
    buffer_free(&png);
}

static const char *base64_of(const Buffer *bytes)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Buffer text = {0};
    for (size_t bit = 0; bit < bytes->length * 8; bit += 6) {
        /* The byte after a buffer's end is 0. */
        const unsigned char *pair = (const unsigned char *)bytes->data + bit / 8;
        buffer_add_char(&text, DIGITS[(pair[0] << 8 | pair[1]) >> (10 - bit % 8) & 63]);
    }
    return kept(&text);
}

const char *texture_entry(const char *name, int width, const char *letters, int uv_width,
                          int uv_height)
{
    Buffer png = png_of(width, letters);
    const char *entry = formatted(
        "{'name': '%s', 'uv_width': %d, 'uv_height': %d, 'source': 'data:image/png;base64,%s'}",
        name, uv_width, uv_height, base64_of(&png));
    buffer_free(&png);
    return entry;
}

const char *card_element(const char *uuid, int x, int width, int height, const char *face)
{
    return formatted("{'uuid': '%s', 'name': '%s', 'type': 'cube', 'from': [%d, 0, 0], 'to': [%d, "
                     "%d, 0], 'faces': {'north': {%s}}}",
                     uuid, uuid, -x - width, -x, height, face);
}

const char *project_with(const char *elements, const char *children, const char *textures)
{
    return formatted(
        "{'meta': {'format_version': '5.0', 'model_format': 'free'}, 'resolution': {'width': 16, "
        "'height': 16}, 'elements': [%s], 'groups': [{'uuid': "
        "'00000000-0000-0000-0000-000000000001', 'name': 'body'}], 'outliner': [{'uuid': "
        "'00000000-0000-0000-0000-000000000001', 'children': [%s]}], 'textures': [%s], "
        "'animations': [{'uuid': '00000000-0000-0000-0000-000000000002', 'name': 'nod', 'length': "
        "1, 'animators': {'00000000-0000-0000-0000-000000000001': {'name': 'body', 'keyframes': "
        "[{'channel': 'rotation', 'time': 0, 'data_points': [{'x': 0, 'y': 0, 'z': 0}]}]}}}]}",
        elements, children, textures);
}

const Rig *project_rig(const char *project)
{
    const char *text = quoted(project);
    Arena arena = {0};
    Error error;
    const JsonNode *root = json_parse(&arena, "", text, strlen(text), OUTLINER_LEVELS, &error);
    require(root, "%s", error.message);
    Rig *rig = rig_of_project("pack/source/model.bbmodel", root, RIG_WHOLE);
    arena_free(&arena);
    return kept_rig(rig);
}
