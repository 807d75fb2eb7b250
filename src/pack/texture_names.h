/* The search for a rig's texture by its name and size, for packs that do not say which it is. */
#ifndef KEYBONE_PACK_TEXTURE_NAMES_H
#define KEYBONE_PACK_TEXTURE_NAMES_H

#include "keybone/pack/textures.h"

/* Adds the images whose names are related to the rig's or the file's and that could be its texture,
 * the likeliest first. One may be added more than once. */
void textures_by_name(const TextureRequest *request, TextureChoices *choices);
/* Adds all the images of the pack, with those that fit and those near the rig first. */
void textures_of_pack(const TextureRequest *request, TextureChoices *choices);
/* Gives the image with its size and whether that fits. */
TextureChoice texture_measure(const TextureRequest *request, const char *path);

#endif
