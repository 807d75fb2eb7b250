/* Reads PNG and TGA images and writes PNG, with stb, and matches colours to a terminal's. In a
 * build without stb, the functions that need it fail with a message that names the library. */
#include "keybone/base/image.h"

#include "keybone/base/file.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_STB
#include <stb_image.h>
#include <stb_image_write.h>
#endif

Image image_enlarged(const Image *image, ImageSize size)
{
    const size_t width = (size_t)size.width;
    Image large = {size.width, size.height,
                   mem_resize(NULL, width * (size_t)size.height, sizeof(Colour))};
    int *columns = mem_alloc(width, sizeof *columns);
    for (int x = 0; x < size.width; x++)
        columns[x] = x * image->width / size.width;
    for (int y = 0; y < size.height; y++) {
        const int row = y * image->height / size.height;
        const Colour *from = &image->pixels[(size_t)row * (size_t)image->width];
        Colour *to = &large.pixels[(size_t)y * width];
        for (size_t x = 0; x < width; x++)
            to[x] = from[columns[x]];
    }
    free(columns);
    return large;
}

void image_free(Image *image)
{
    free(image->pixels);
    *image = (Image){0};
}

/* The offsets of the fields in a TGA file's header. */
enum {
    TGA_ID_LENGTH = 0,
    TGA_HAS_PALETTE = 1,
    TGA_TYPE = 2,
    TGA_PALETTE_LENGTH = 5,
    TGA_PALETTE_ENTRY_BITS = 7,
    TGA_WIDTH = 12,
    TGA_HEIGHT = 14,
    TGA_PIXEL_BITS = 16,
    TGA_HEADER_SIZE = 18
};

static size_t little_endian_16(const unsigned char *bytes)
{
    return bytes[0] + 256U * bytes[1];
}

/* A TGA has no signature, but its third byte is a type from 1 to 11, where other images have a
 * letter. */
static bool is_tga(const unsigned char *data, size_t length)
{
    enum { LAST_TYPE = 11 };
    return length >= TGA_HEADER_SIZE && data[TGA_HAS_PALETTE] <= 1 && data[TGA_TYPE] <= LAST_TYPE;
}

#ifdef HAVE_STB

static size_t bytes_for_bits(size_t bits)
{
    return (bits + 7) / 8;
}

/* stb does not notice that a TGA is cut short, and makes up the missing pixels. So this works out
 * how long the file should be. In a run-length encoded one, each packet starts with a byte that
 * holds its number of pixels, and whether one pixel is repeated or all of them follow. */
static bool is_truncated_tga(const stbi_uc *data, size_t length)
{
    enum { TYPE_RUN_LENGTH = 0x08, PACKET_REPEATS = 0x80, PACKET_COUNT = 0x7F };
    if (!is_tga(data, length))
        return false;
    const size_t pixel_size = bytes_for_bits(data[TGA_PIXEL_BITS]);
    const bool run_length_encoded = data[TGA_TYPE] & TYPE_RUN_LENGTH;
    size_t pixels_left = little_endian_16(data + TGA_WIDTH) * little_endian_16(data + TGA_HEIGHT);
    size_t at = (size_t)TGA_HEADER_SIZE + data[TGA_ID_LENGTH];
    if (data[TGA_HAS_PALETTE])
        at += little_endian_16(data + TGA_PALETTE_LENGTH) *
              bytes_for_bits(data[TGA_PALETTE_ENTRY_BITS]);
    while (run_length_encoded && pixels_left > 0 && at < length) {
        const size_t count = (data[at] & PACKET_COUNT) + 1U;
        const size_t stored = data[at] & PACKET_REPEATS ? 1 : count;
        at += 1 + stored * pixel_size;
        pixels_left -= count < pixels_left ? count : pixels_left;
    }
    return at + pixels_left * pixel_size > length;
}

static bool decode(const Buffer *bytes, Image *image, Error *error)
{
    const stbi_uc *data = (const stbi_uc *)buffer_text(bytes);
    const int length = (int)bytes->length;
    int width = 0;
    int height = 0;
    int channels = 0;
    const bool has_header = stbi_info_from_memory(data, length, &width, &height, &channels);
    if (has_header && (width > IMAGE_SIDE_LIMIT || height > IMAGE_SIDE_LIMIT))
        return BAD_INPUT(error, "the image is over %d pixels a side", IMAGE_SIDE_LIMIT);
    stbi_uc *pixels = NULL;
    if (!is_truncated_tga(data, bytes->length))
        pixels = stbi_load_from_memory(data, length, &width, &height, &channels, STBI_rgb_alpha);
    if (!pixels || width == 0 || height == 0) {
        stbi_image_free(pixels);
        return BAD_INPUT(error, "it is damaged, or is no PNG or TGA image");
    }
    const size_t count = (size_t)width * (size_t)height;
    *image = (Image){width, height, mem_alloc(count, sizeof(Colour))};
    memcpy(image->pixels, pixels, count * sizeof(Colour));
    stbi_image_free(pixels);
    return true;
}

static void append_to_buffer(void *out, void *bytes, int length)
{
    buffer_append(out, bytes, (size_t)length);
}

bool image_add_png(const Image *image, Buffer *out, Error *error)
{
    if (!stbi_write_png_to_func(append_to_buffer, out, image->width, image->height, STBI_rgb_alpha,
                                image->pixels, 0))
        return REFUSE(error, "the PNG could not be made");
    return true;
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

static int big_endian_side(const unsigned char *bytes)
{
    const bool is_huge = bytes[0] || bytes[1];
    return is_huge ? 0 : bytes[2] << 8 | bytes[3];
}

/* stb would read on to a palette's end, which is more than is needed here. */
ImageSize image_read_size(const char *path)
{
    enum { PNG_WIDTH = 16, PNG_HEIGHT = 20, HEADER_SIZE = 24 };
    Buffer header = {0};
    Error ignored;
    ImageSize size = {0};
    if (file_read_up_to(path, HEADER_SIZE, &header, &ignored) && header.length >= TGA_HEADER_SIZE) {
        const unsigned char *bytes = (const unsigned char *)header.data;
        if (header.length >= HEADER_SIZE && memcmp(bytes, "\x89PNG", strlen("\x89PNG")) == 0)
            size = (ImageSize){big_endian_side(bytes + PNG_WIDTH),
                               big_endian_side(bytes + PNG_HEIGHT)};
        else if (is_tga(bytes, header.length))
            size = (ImageSize){(int)little_endian_16(bytes + TGA_WIDTH),
                               (int)little_endian_16(bytes + TGA_HEIGHT)};
    }
    buffer_free(&header);
    return size;
}

bool image_read(const char *path, Image *image, Error *error)
{
    Buffer bytes = {0};
    if (!file_read(path, &bytes, error)) {
        buffer_free(&bytes);
        return false;
    }
    const bool decoded = decode(&bytes, image, error);
    if (!decoded)
        error_in_file(error, path);
    buffer_free(&bytes);
    return decoded;
}

/* Each digit holds six bits. Anything that is not a digit, such as the padding, is skipped. */
static void decode_base64(const char *text, Buffer *out)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (; *text; text++) {
        const char *digit = strchr(DIGITS, *text);
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - DIGITS);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            buffer_add_char(out, (char)(bits >> bit_count));
        }
    }
}

bool image_read_data_url(const char *url, Image *image, Error *error)
{
    Buffer bytes = {0};
    decode_base64(url + strcspn(url, ","), &bytes);
    const bool decoded = decode(&bytes, image, error);
    buffer_free(&bytes);
    return decoded;
}
