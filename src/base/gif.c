/* Writes animated GIFs with cgif, which takes each frame as indices into a palette.
 *
 * Each frame has a palette of its own, whose first entry is transparent. If a frame has too many
 * colours for that, more and more of the low bits of each channel are ignored until they fit. */
#include "keybone/base/image.h"

#include "keybone/base/progress.h"

#ifdef HAVE_CGIF

#include <cgif.h>
#include <stdlib.h>

enum { PALETTE_SIZE = 256, TRANSPARENT_INDEX = 0 };
/* Colours are looked up in a hash table with linear probing, by their value modulo a prime. */
enum { SLOT_COUNT = 1024, HASH_PRIME = 1021 };

typedef struct {
    uint8_t entries[PALETTE_SIZE][3];
    uint16_t count;
} Palette;

/* Returns the new entry's index. The palette must not be full. */
static uint8_t palette_add(Palette *palette, Colour colour)
{
    const uint8_t index = (uint8_t)palette->count++;
    palette->entries[index][0] = colour.red;
    palette->entries[index][1] = colour.green;
    palette->entries[index][2] = colour.blue;
    return index;
}

/* Fills the palette, and gives each pixel its index. Colours that differ only in the ignored bits
 * share an entry. Returns false if there are still too many. */
static bool index_pixels(const Image *image, unsigned ignored_bits, Palette *palette,
                         uint8_t *indices)
{
    const uint8_t channel_mask = (uint8_t)(0xFFU << ignored_bits);
    const uint32_t mask = colour_rgb((Colour){channel_mask, channel_mask, channel_mask, OPAQUE});
    uint32_t slot_keys[SLOT_COUNT] = {0};
    uint8_t slot_indices[SLOT_COUNT] = {0}; /* 0 in a free slot */
    palette->count = TRANSPARENT_INDEX + 1;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        const Colour colour = image->pixels[i];
        if (!colour.alpha) {
            indices[i] = TRANSPARENT_INDEX;
            continue;
        }
        const uint32_t key = colour_rgb(colour) & mask;
        size_t slot = key % HASH_PRIME;
        while (slot_indices[slot] && slot_keys[slot] != key)
            slot = (slot + 1) % SLOT_COUNT;
        if (!slot_indices[slot]) {
            if (palette->count == PALETTE_SIZE)
                return false;
            slot_keys[slot] = key;
            slot_indices[slot] = palette_add(palette, colour);
        }
        indices[i] = slot_indices[slot];
    }
    return true;
}

static bool add_frame(CGIF *gif, const Image *image, uint16_t centiseconds)
{
    Palette palette = {0};
    uint8_t *indices = mem_alloc((size_t)image->width * (size_t)image->height, 1);
    unsigned ignored_bits = 0;
    while (!index_pixels(image, ignored_bits, &palette, indices))
        ignored_bits++;
    CGIF_FrameConfig frame = {.pLocalPalette = (uint8_t *)palette.entries,
                              .pImageData = indices,
                              .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
                              .delay = centiseconds,
                              .numLocalPaletteEntries = palette.count};
    const bool added = cgif_addframe(gif, &frame) == CGIF_OK;
    free(indices);
    return added;
}

static int append_to_buffer(void *out, const uint8_t *bytes, const size_t length)
{
    buffer_append(out, (const char *)bytes, length);
    return 0;
}

static CGIF *open_gif(const Image *first_frame, Buffer *out)
{
    CGIF_Config config = {
        .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE | CGIF_ATTR_HAS_TRANSPARENCY,
        .width = (uint16_t)first_frame->width,
        .height = (uint16_t)first_frame->height,
        .numLoops = CGIF_INFINITE_LOOP,
        .pWriteFn = append_to_buffer,
        .pContext = out,
    };
    return cgif_newgif(&config);
}

bool image_add_gif(FrameSource *source, void *context, size_t frames, uint16_t centiseconds,
                   Buffer *out, Error *error)
{
    CGIF *gif = NULL;
    bool written = false;
    for (size_t i = 0; i < frames; i++) {
        progress_show("frame", i, frames);
        Image image = source(context, i);
        if (i == 0)
            gif = open_gif(&image, out);
        written = gif && add_frame(gif, &image, centiseconds);
        image_free(&image);
        if (!written)
            break;
    }
    if (gif && cgif_close(gif) != CGIF_OK)
        written = false;
    if (!written)
        return REFUSE(error, "the GIF could not be made");
    return true;
}

#else

bool image_add_gif(FrameSource *source, void *context, size_t frames, uint16_t centiseconds,
                   Buffer *out, Error *error)
{
    (void)source, (void)context, (void)frames, (void)centiseconds, (void)out;
    return BAD_INPUT(error, "this build writes no GIF; " LACKING("libcgif-dev"));
}

#endif
