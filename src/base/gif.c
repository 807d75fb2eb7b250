/* Animated GIFs. Each frame has a palette of its own, whose first entry is transparent. */
#include "keybone/base/image.h"

#include "keybone/base/progress.h"

#ifdef HAVE_CGIF

#include <cgif.h>
#include <stdlib.h>

enum { PALETTE_SIZE = 256, SLOTS = 1024 };

typedef struct {
    uint8_t entries[PALETTE_SIZE][3];
    uint16_t count;
} Palette;

/* Colours that agree in the bits of `mask` share an entry. It fails if there are too many. */
static bool index_pixels(const Image *image, uint32_t mask, Palette *palette, uint8_t *indices)
{
    uint32_t keys[SLOTS] = {0};
    uint8_t entries[SLOTS] = {0};
    palette->count = 1;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        const Colour colour = image->pixels[i];
        const uint32_t key = colour_rgb(colour) & mask;
        size_t slot = key % (SLOTS - 3);
        while (entries[slot] && keys[slot] != key)
            slot = (slot + 1) % SLOTS;
        if (colour.alpha && !entries[slot]) {
            if (palette->count == PALETTE_SIZE)
                return false;
            keys[slot] = key;
            entries[slot] = (uint8_t)palette->count++;
            uint8_t *entry = palette->entries[entries[slot]];
            entry[0] = colour.red;
            entry[1] = colour.green;
            entry[2] = colour.blue;
        }
        indices[i] = colour.alpha ? entries[slot] : 0;
    }
    return true;
}

static bool add_frame(CGIF *gif, const Image *image, uint16_t centiseconds)
{
    Palette palette = {0};
    uint8_t *indices = mem_alloc((size_t)image->width * (size_t)image->height, 1);
    unsigned dropped_bits = 0;
    while (!index_pixels(image, (0xFFU << dropped_bits & 0xFFU) * 0x010101U, &palette, indices))
        dropped_bits++;
    CGIF_FrameConfig frame = {.pLocalPalette = (uint8_t *)palette.entries,
                              .pImageData = indices,
                              .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
                              .delay = centiseconds,
                              .numLocalPaletteEntries = palette.count};
    const bool added = cgif_addframe(gif, &frame) == CGIF_OK;
    free(indices);
    return added;
}

static int take_bytes(void *out, const uint8_t *bytes, const size_t length)
{
    buffer_append(out, (const char *)bytes, length);
    return 0;
}

bool image_add_gif(FrameSource *source, void *context, size_t frames, uint16_t centiseconds,
                   Buffer *out, Error *error)
{
    CGIF *gif = NULL;
    bool going = true;
    for (size_t i = 0; going && i < frames; i++) {
        progress_show("frame", i, frames);
        Image image = source(context, i);
        if (!gif)
            gif = cgif_newgif(&(CGIF_Config){.attrFlags = CGIF_ATTR_IS_ANIMATED |
                                                          CGIF_ATTR_NO_GLOBAL_TABLE |
                                                          CGIF_ATTR_HAS_TRANSPARENCY,
                                             .width = (uint16_t)image.width,
                                             .height = (uint16_t)image.height,
                                             .numLoops = CGIF_INFINITE_LOOP,
                                             .pWriteFn = take_bytes,
                                             .pContext = out});
        going = gif && add_frame(gif, &image, centiseconds);
        image_free(&image);
    }
    const bool closed = gif && cgif_close(gif) == CGIF_OK;
    return (going && closed) || REFUSE(error, "the GIF could not be made");
}

#else

bool image_add_gif(FrameSource *source, void *context, size_t frames, uint16_t centiseconds,
                   Buffer *out, Error *error)
{
    (void)source, (void)context, (void)frames, (void)centiseconds, (void)out;
    return BAD_INPUT(error, "this build writes no GIF; " LACKING("libcgif-dev"));
}

#endif
