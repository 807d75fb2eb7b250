#include "keybone/base/image.h"

#include "keybone/base/file.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_STB
#include <stb_image.h>
#include <stb_image_write.h>
#endif

static int squared_distance(Colour colour, int red, int green, int blue)
{
    return (colour.red - red) * (colour.red - red) +
           (colour.green - green) * (colour.green - green) +
           (colour.blue - blue) * (colour.blue - blue);
}

static int cube_step(int level)
{
    return level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40;
}

/* The colours are a 6x6x6 cube and then 24 greys. */
int colour_terminal_index(Colour colour)
{
    enum { FIRST_IN_CUBE = 16, FIRST_GREY = 232, LAST_GREY_STEP = 23 };
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    const int red = cube_step(colour.red);
    const int green = cube_step(colour.green);
    const int blue = cube_step(colour.blue);
    const int mean = (colour.red + colour.green + colour.blue) / 3;
    const int step = mean > 238 ? LAST_GREY_STEP : (mean - 3) / 10;
    const int grey = 8 + 10 * step;
    return squared_distance(colour, grey, grey, grey) <
                   squared_distance(colour, levels[red], levels[green], levels[blue])
               ? FIRST_GREY + step
               : FIRST_IN_CUBE + 36 * red + 6 * green + blue;
}

void image_free(Image *image)
{
    free(image->pixels);
    *image = (Image){0};
}

#ifdef HAVE_STB

/* stb makes up what is missing from a TGA. Such a file has no signature, but its third byte is a
 * type from 1 to 11, where that of any other image is a letter. */
static bool is_cut_short(const stbi_uc *data, size_t length)
{
    enum { HEADER = 18, LAST_TYPE = 11, PACKED = 8, REPEATED = 0x80 };
    if (length < HEADER || data[1] > 1 || data[2] > LAST_TYPE)
        return false;
    const size_t pixel = (data[16] + 7U) / 8;
    size_t left = (data[12] + 256U * data[13]) * (size_t)(data[14] + 256U * data[15]);
    size_t at = (size_t)HEADER + data[0] +
                (size_t)data[1] * (data[5] + 256U * data[6]) * ((data[7] + 7U) / 8);
    while (data[2] & PACKED && left > 0 && at < length) {
        const size_t run = data[at] % REPEATED + 1U;
        at += 1 + (data[at] & REPEATED ? 1 : run) * pixel;
        left -= run < left ? run : left;
    }
    return at + left * pixel > length;
}

static bool decode(const Buffer *bytes, Image *image, Error *error)
{
    const stbi_uc *data = (const stbi_uc *)buffer_text(bytes);
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, (int)bytes->length, &width, &height, &channels) &&
        (width > IMAGE_SIDE_LIMIT || height > IMAGE_SIDE_LIMIT))
        return BAD_INPUT(error, "the image is over %d pixels a side", IMAGE_SIDE_LIMIT);
    stbi_uc *pixels = is_cut_short(data, bytes->length)
                          ? NULL
                          : stbi_load_from_memory(data, (int)bytes->length, &width, &height,
                                                  &channels, STBI_rgb_alpha);
    const size_t count = pixels ? (size_t)width * (size_t)height : 0;
    if (count) {
        *image = (Image){width, height, mem_alloc(count, sizeof(Colour))};
        memcpy(image->pixels, pixels, count * sizeof(Colour));
    }
    stbi_image_free(pixels);
    return count > 0 || BAD_INPUT(error, "it is damaged, or is no PNG or TGA image");
}

static void take_bytes(void *out, void *bytes, int length)
{
    buffer_append(out, bytes, (size_t)length);
}

bool image_add_png(const Image *image, Buffer *out, Error *error)
{
    return stbi_write_png_to_func(take_bytes, out, image->width, image->height, STBI_rgb_alpha,
                                  image->pixels, 0) ||
           REFUSE(error, "the PNG could not be made");
}

#else

static bool decode(const Buffer *bytes, Image *image, Error *error)
{
    (void)bytes, (void)image;
    return BAD_INPUT(error, "this build reads no images; " LACKING("libstb-dev"));
}

bool image_add_png(const Image *image, Buffer *out, Error *error)
{
    (void)image, (void)out;
    return BAD_INPUT(error, "this build writes no PNG; " LACKING("libstb-dev"));
}

#endif

bool image_read(const char *path, Image *image, Error *error)
{
    Buffer bytes = {0};
    const bool read = file_read(path, &bytes, error);
    const bool decoded = read && decode(&bytes, image, error);
    if (read && !decoded)
        error_in_file(error, path);
    buffer_free(&bytes);
    return decoded;
}

bool image_read_data_url(const char *url, Image *image, Error *error)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Buffer bytes = {0};
    uint32_t bits = 0;
    unsigned count = 0;
    for (const char *at = url + strcspn(url, ","); *at; at++) {
        const char *digit = strchr(digits, *at);
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        count += 6;
        if (count >= 8) {
            count -= 8;
            buffer_add_char(&bytes, (char)(bits >> count));
        }
    }
    const bool decoded = decode(&bytes, image, error);
    buffer_free(&bytes);
    return decoded;
}
