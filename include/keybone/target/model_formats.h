/* How each value of a Blockbench project's `meta.model_format` treats textures. */
#ifndef KEYBONE_TARGET_MODEL_FORMATS_H
#define KEYBONE_TARGET_MODEL_FORMATS_H

#include <stdbool.h>

typedef struct {
    bool has_one_texture; /* every face wears the same, whichever it names */
    bool has_one_uv_size; /* the project's `resolution`; otherwise each texture has its own */
} TextureRules;

/* `model_format` may be NULL. One that is not known is generic, as it is to Blockbench. */
TextureRules texture_rules_of(const char *model_format);

#endif
