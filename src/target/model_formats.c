/* The model formats of Blockbench and its plugins that limit a project's textures. */
#include "keybone/target/model_formats.h"

#include "keybone/base/text.h"

static const char *const OF_ONE_TEXTURE[] = {
    "bedrock",     "bedrock_old",   "geckolib_model",  "animated_entity_model",
    "azure_model", "modded_entity", "optifine_entity", "skin",
    NULL};
static const char *const OF_ONE_UV_SIZE[] = {"java_block", "bedrock_block", NULL};

TextureRules texture_rules_of(const char *model_format)
{
    if (!model_format)
        return (TextureRules){0};
    if (text_is_one_of(model_format, OF_ONE_TEXTURE))
        return (TextureRules){.has_one_texture = true, .has_one_uv_size = true};
    return (TextureRules){.has_one_uv_size = text_is_one_of(model_format, OF_ONE_UV_SIZE)};
}
