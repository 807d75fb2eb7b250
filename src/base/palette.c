/* Chooses a palette for an image.
 *
 * A rendered model has long runs of a few thousand colours at most, so they are counted first, and
 * the rest of the work is done on that list. It starts as one group. The group whose colours differ
 * most is cut in two until the palette is full, and each group's mean is an entry. There is no
 * dithering, which would break the runs that make a picture small. */
#include "keybone/base/palette.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 4, SLOT_BITS = 15, SLOT_COUNT = 1 << SLOT_BITS, MOST_SHADES = SLOT_COUNT / 2 };

/* One of the image's own colours. */
typedef struct {
    uint8_t channels[CHANNELS];
    uint16_t number; /* from 1, in the order of first use */
    float weight;
} Shade;

typedef struct {
    Shade *shades;
    size_t count;
    uint16_t *numbers; /* of each pixel's shade; 0 for a transparent pixel */
} Census;

typedef struct {
    Shade *shades;
    size_t count;
    double mean[CHANNELS];
    size_t widest_channel;
    double spread; /* the weighted sum of squared distances from the mean, in that channel */
} Group;

static uint32_t packed(const void *channels)
{
    uint32_t bits = 0;
    memcpy(&bits, channels, sizeof bits);
    return bits;
}

/* Colours that agree in the bits of `mask` are one shade. `slots` is a hash table of the shades'
 * numbers. Gives 0 if there is no room for a new shade. */
static uint16_t find_shade(Census *census, uint16_t *slots, Colour colour, uint32_t mask)
{
    static const uint32_t GOLDEN_RATIO = 0x9E3779B1;
    const uint32_t key = packed(&colour) & mask;
    size_t slot = key * GOLDEN_RATIO >> (32 - SLOT_BITS);
    for (; slots[slot]; slot = (slot + 1) % SLOT_COUNT)
        if ((packed(census->shades[slots[slot] - 1].channels) & mask) == key)
            return slots[slot];
    if (census->count == MOST_SHADES)
        return 0;
    slots[slot] = (uint16_t)(census->count + 1);
    census->shades[census->count++] =
        (Shade){{colour.red, colour.green, colour.blue, colour.alpha}, slots[slot], 0};
    return slots[slot];
}

/* Gives false if there are too many shades even without each channel's lowest bits. */
static bool count_shades(const Image *image, unsigned ignored_bits, Census *census)
{
    const uint32_t mask = (uint8_t)(0xFFU << ignored_bits) * 0x01010101U;
    const size_t pixel_count = (size_t)image->width * (size_t)image->height;
    uint16_t *slots = mem_alloc(SLOT_COUNT, sizeof *slots);
    uint32_t previous = 0;
    uint16_t number = 1;
    census->count = 0;
    for (size_t i = 0; i < pixel_count; i++) {
        const Colour *colour = &image->pixels[i];
        if (!colour->alpha)
            continue;
        if (packed(colour) != previous)
            number = find_shade(census, slots, *colour, mask);
        if (number == 0)
            break;
        previous = packed(colour);
        census->numbers[i] = number;
        census->shades[number - 1].weight++;
    }
    free(slots);
    return number != 0;
}

static Group group_of(Shade *shades, size_t count)
{
    Group group = {.shades = shades, .count = count};
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        double weights = 0;
        double sum = 0;
        double squares = 0;
        for (size_t i = 0; i < count; i++) {
            const double level = shades[i].channels[channel];
            const double weight = (double)shades[i].weight;
            weights += weight;
            sum += weight * level;
            squares += weight * level * level;
        }
        group.mean[channel] = sum / weights;
        const double spread = squares - sum * sum / weights;
        if (count > 1 && spread > group.spread) {
            group.spread = spread;
            group.widest_channel = channel;
        }
    }
    return group;
}

/* Keeps the shades that are below the mean, and returns a group of the others. */
static Group cut_group(Group *group)
{
    const size_t channel = group->widest_channel;
    Shade *shades = group->shades;
    size_t below = 0;
    for (size_t i = 0; i < group->count; i++) {
        if (shades[i].channels[channel] < group->mean[channel]) {
            const Shade shade = shades[i];
            shades[i] = shades[below];
            shades[below++] = shade;
        }
    }
    const Group rest = group_of(shades + below, group->count - below);
    *group = group_of(shades, below);
    return rest;
}

/* Gives the number of groups. */
static size_t make_groups(const Census *census, Group *groups, size_t most)
{
    if (census->count == 0)
        return 0;
    /* The root keeps a small detail, such as an eye, from being lost beside a large flank. */
    for (size_t i = 0; i < census->count; i++)
        census->shades[i].weight = sqrtf(census->shades[i].weight);
    groups[0] = group_of(census->shades, census->count);
    size_t count = 1;
    while (count < most && count < census->count) {
        Group *widest = &groups[0];
        for (size_t i = 1; i < count; i++)
            if (groups[i].spread > widest->spread)
                widest = &groups[i];
        groups[count++] = cut_group(widest);
    }
    return count;
}

static Colour mean_colour(const Group *group)
{
    return (Colour){(uint8_t)lround(group->mean[0]), (uint8_t)lround(group->mean[1]),
                    (uint8_t)lround(group->mean[2]), (uint8_t)lround(group->mean[3])};
}

IndexedImage indexed_from_image(const Image *image, int most_colours)
{
    const size_t pixel_count = (size_t)image->width * (size_t)image->height;
    Census census = {.shades = mem_alloc(MOST_SHADES, sizeof(Shade)),
                     .numbers = mem_alloc(pixel_count, sizeof(uint16_t))};
    unsigned ignored_bits = 0;
    while (!count_shades(image, ignored_bits, &census))
        ignored_bits++;

    Group groups[PALETTE_LIMIT];
    const size_t group_count = make_groups(&census, groups, (size_t)most_colours - 1);
    IndexedImage indexed = {.width = image->width,
                            .height = image->height,
                            .indices = mem_resize(NULL, pixel_count, 1),
                            .colour_count = (int)group_count + 1,
                            .is_exact = ignored_bits == 0 && group_count == census.count};
    uint8_t *index_of_number = mem_alloc(census.count + 1, 1);
    for (size_t i = 0; i < group_count; i++) {
        indexed.colours[i + 1] = mean_colour(&groups[i]);
        for (size_t k = 0; k < groups[i].count; k++)
            index_of_number[groups[i].shades[k].number] = (uint8_t)(i + 1);
    }
    for (size_t i = 0; i < pixel_count; i++)
        indexed.indices[i] = index_of_number[census.numbers[i]];
    free(index_of_number);
    free(census.numbers);
    free(census.shades);
    return indexed;
}

IndexedImage indexed_part(const IndexedImage *image, Rectangle part)
{
    IndexedImage copy = {.width = part.width,
                         .height = part.height,
                         .indices = mem_resize(NULL, (size_t)part.width, (size_t)part.height),
                         .colour_count = 1,
                         .is_exact = image->is_exact};
    uint8_t new_index[PALETTE_LIMIT] = {0};
    uint8_t *to = copy.indices;
    for (int y = part.y; y < part.y + part.height; y++) {
        const uint8_t *row = &image->indices[(ptrdiff_t)y * image->width];
        for (int x = part.x; x < part.x + part.width; x++) {
            const uint8_t index = row[x];
            if (index != PALETTE_TRANSPARENT && new_index[index] == 0) {
                new_index[index] = (uint8_t)copy.colour_count;
                copy.colours[copy.colour_count++] = image->colours[index];
            }
            *to++ = new_index[index];
        }
    }
    return copy;
}

void indexed_free(IndexedImage *image)
{
    free(image->indices);
    image->indices = NULL;
}
