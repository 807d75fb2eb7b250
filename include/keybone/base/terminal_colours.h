/* The colours that a terminal can show. */
#ifndef KEYBONE_BASE_TERMINAL_COLOURS_H
#define KEYBONE_BASE_TERMINAL_COLOURS_H

#include "keybone/base/buffer.h"
#include "keybone/base/image.h"

/* Returns one of a 256-colour terminal's colours. `index` must be from 16 to 255. */
Colour colour_of_terminal_index(int index);
/* How different two colours look: 0 for the same, and 1 for black and white. */
float colour_difference(Colour a, Colour b);
/* How light a colour looks, from 0 to 1. */
float colour_lightness(Colour colour);

/* SGR parameters. Adding 1 to either gives the one that restores the terminal's own colour. */
typedef enum { SET_FOREGROUND = 38, SET_BACKGROUND = 48 } ColourLayer;

/* Adds the sequence that sets a colour: in 24 bits if `direct` is set, and otherwise as the nearest
 * of 256. A transparent colour stands for the terminal's own. */
void colour_add_sequence(Colour colour, ColourLayer layer, bool direct, Buffer *out);

/* Whether COLORTERM or TERM says that the terminal takes 24-bit colour. */
bool environment_offers_direct_colour(void);
/* Whether they say that it has 256 colours or more, and NO_COLOR is not set. */
bool environment_offers_many_colours(void);
/* Whether NO_COLOR is set. */
bool environment_forbids_colour(void);

#endif
