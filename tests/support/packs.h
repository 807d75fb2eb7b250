/* Small rigs, textures and animation files, and what `list --rigs` says about them. */
#ifndef KEYBONE_SUPPORT_PACKS_H
#define KEYBONE_SUPPORT_PACKS_H

#include "support/program.h"

/* `bones` is a list of names with spaces between them. The rig's texture is 32 by 16. */
void put_rig_of(const char *path, const char *bones);
void put_clips_of(const char *path, const char *bones);
/* The start of a PNG, enough to tell its size. */
void put_image(const char *path, int width, int height);
/* The text is written with ' for ", as for `quoted`. */
void put_json(const char *path, const char *text);

/* A member of the first file that `list --rigs --json` reports, or NULL if it is null. */
const char *listed_member(const char *arguments, const char *member);
#define expect_rig(arguments, wanted) expect_text(listed_member(arguments, "rig"), wanted)
#define expect_texture(arguments, wanted) expect_text(listed_member(arguments, "texture"), wanted)

#endif
