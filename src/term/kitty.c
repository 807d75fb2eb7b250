/* Kitty's graphics protocol: a PNG, which libpng writes, in chunks of base64. */
#include "encoders.h"

void kitty_add_delete(unsigned id, Buffer *out)
{
    buffer_printf(out, "\033_Ga=d,d=I,i=%u,q=2\033\\", id);
}

#ifdef HAVE_PNG

#include <png.h>
#include <stdlib.h>

static void add_base64(const uint8_t *bytes, size_t length, Buffer *out)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        const size_t count = length - at < 3 ? length - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        char digits[] = "====";
        for (size_t i = 0; i <= count; i++)
            digits[i] = DIGITS[bits >> (18 - 6 * i) & 0x3F];
        buffer_append(out, digits, 4);
    }
}

/* a=T sends and shows, f=100 means PNG, q=2 asks for no reply, and m=1 says that more follows. */
static void add_chunks(const uint8_t *png, size_t length, const char *keys, Buffer *out)
{
    enum { CHUNK_BYTES = 3072 }; /* which are the protocol's limit of 4,096 in base64 */
    for (size_t at = 0; at < length; at += CHUNK_BYTES) {
        const bool more = length - at > CHUNK_BYTES;
        buffer_add(out, "\033_G");
        if (at == 0)
            buffer_printf(out, "a=T,f=100,q=2%s,", keys);
        buffer_printf(out, "m=%d;", more);
        add_base64(png + at, more ? CHUNK_BYTES : length - at, out);
        buffer_add(out, "\033\\");
    }
}

/* libpng fails only for lack of memory, and the picture is then left out. */
static void add_png(png_image *header, const void *pixels, const Colour *palette, const char *keys,
                    Buffer *out)
{
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(*header);
    uint8_t *png = mem_resize(NULL, length, 1);
    if (png_image_write_to_memory(header, png, &length, 0, pixels, 0, palette))
        add_chunks(png, length, keys, out);
    free(png);
}

void kitty_add_indexed(const IndexedImage *image, const char *keys, Buffer *out)
{
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)image->width,
                        .height = (png_uint_32)image->height,
                        .format = PNG_FORMAT_RGBA_COLORMAP,
                        .colormap_entries = (png_uint_32)image->colour_count};
    add_png(&header, image->indices, image->colours, keys, out);
}

void kitty_add_image(const Image *image, const char *keys, Buffer *out)
{
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)image->width,
                        .height = (png_uint_32)image->height,
                        .format = PNG_FORMAT_RGBA};
    add_png(&header, image->pixels, NULL, keys, out);
}

#else

/* graphics_is_built keeps these from being called. */

void kitty_add_indexed(const IndexedImage *image, const char *keys, Buffer *out)
{
    (void)image, (void)keys, (void)out;
}

void kitty_add_image(const Image *image, const char *keys, Buffer *out)
{
    (void)image, (void)keys, (void)out;
}

#endif
