/* Unicode's Braille characters, as a grid of dots to draw with. */
#ifndef KEYBONE_BASE_BRAILLE_H
#define KEYBONE_BASE_BRAILLE_H

#include <stdint.h>

enum { BRAILLE_ACROSS = 2, BRAILLE_DOWN = 4 };
/* A character is the blank one, with a bit of its low byte set for each dot. */
enum { BRAILLE_BLANK = 0x2800, BRAILLE_FULL = 0x28FF };

/* Returns the bit of a dot, which is counted from the character's top left. */
static inline uint32_t braille_dot(int across, int down)
{
    static const uint32_t BITS[BRAILLE_DOWN][BRAILLE_ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    return BITS[down][across];
}

#endif
