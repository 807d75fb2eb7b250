/* What graphics.c, kitty.c and sixel.c offer to the rest of this folder. */
#ifndef KEYBONE_TERM_ENCODERS_H
#define KEYBONE_TERM_ENCODERS_H

#include "keybone/base/palette.h"
#include "keybone/term/graphics.h"

/* A terminal that knows these shows all that comes between them at once. Others ignore them. */
#define BEGIN_UPDATE "\033[?2026h"
#define END_UPDATE "\033[?2026l"
/* These keep the text's style too. */
#define SAVE_CURSOR "\0337"
#define RESTORE_CURSOR "\0338"
#define KITTY_DELETE_ALL "\033_Ga=d,d=A,q=2\033\\"

/* `keys` are more of the command's keys, each with a comma before it, such as ",i=7,C=1". */
void kitty_add_indexed(const IndexedImage *image, const char *keys, Buffer *out);
void kitty_add_image(const Image *image, const char *keys, Buffer *out);
void kitty_add_delete(unsigned id, Buffer *out);

/* Where the image is transparent, it is painted in the background colour. If that is transparent
 * too, the screen keeps what it had there. */
void sixel_add(const IndexedImage *image, Colour background, Buffer *out);

/* A moving picture starts with so many colours, and gives some up if its frames are too large. */
enum { MOVING_COLOURS = 64 };
/* Lowers the number of colours if a frame of so many pixels took too many bytes. Gives true if it
 * did, and the frame should then be encoded again. */
bool graphics_cut_colours(int *colours, size_t pixel_count, size_t bytes);

#endif
