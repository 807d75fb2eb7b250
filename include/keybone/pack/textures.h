/* The images that a rig may be painted with. */
#ifndef KEYBONE_PACK_TEXTURES_H
#define KEYBONE_PACK_TEXTURES_H

#include "keybone/base/image.h"
#include "keybone/pack/index.h"

typedef struct {
    PackIndex *index;
    const Rig *rig;
    const char *file; /* the animation file, or NULL */
    const char *clip; /* or NULL */
} TextureRequest;

/* Why an image is offered, in rising order of certainty. */
typedef enum {
    TEXTURE_UNRELATED, /* it is only in the same pack */
    TEXTURE_SIMILAR_NAME,
    TEXTURE_SAME_NAME,
    TEXTURE_NAMED_BY_PACK,
    TEXTURE_GIVEN /* the user named it, and it has not been measured */
} TextureCertainty;

/* The strings belong to the index. */
typedef struct {
    const char *path;    /* NULL if there is no texture */
    const char **layers; /* files that the pack draws over it, ending in NULL; or NULL */
    TextureCertainty certainty;
    const char *source; /* for TEXTURE_NAMED_BY_PACK, the file that names it */
    int width, height;  /* 0 if the image's header cannot be read */
    bool fits;          /* its size is the rig's, or a whole multiple of it */
    bool is_extra;      /* by its name it is a glow mask, an icon, a shiny skin or the like */
} TextureChoice;

typedef ARRAY(TextureChoice) TextureChoices;

/* The one that the rig is shown with, unless the user gives another. */
TextureChoice pack_find_texture(const TextureRequest *request);
/* Adds every image of the pack, the likeliest first. It reads the header of each. */
void pack_list_textures(const TextureRequest *request, TextureChoices *choices);
/* Reads the image. Of an animated one, whose frames are stacked, it keeps the first. */
bool pack_read_texture(const char *path, const Rig *rig, Image *image, Error *error);
/* Paints a choice's layers over its image. One that cannot be read is left out, with a note. */
void pack_add_texture_layers(const TextureChoice *choice, const Rig *rig, Image *image,
                             Strings *notes);

#endif
