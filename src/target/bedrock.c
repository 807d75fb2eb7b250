/* Minecraft's Bedrock Edition, which defines the format. It has Molang but no easings, and client
 * entities say when each clip plays. */
#include "row.h"

#include <stdlib.h>

/* Down to the numbers of the header's min_engine_version. */
enum { MANIFEST_LEVELS = 3 };

static const StarterFile STARTER[] = {
    {"manifest.json", "{\n"
                      "  'format_version': 2,\n"
                      "  'header': {\n"
                      "    'name': $,\n"
                      "    'description': '',\n"
                      "    'uuid': #,\n"
                      "    'version': [1, 0, 0],\n"
                      "    'min_engine_version': [1, 20, 0]\n"
                      "  },\n"
                      "  'modules': [{'type': 'resources', 'uuid': #, 'version': [1, 0, 0]}]\n"
                      "}\n"},
    {"entity/figure.entity.json", "{\n"
                                  "  'format_version': '1.10.0',\n"
                                  "  'minecraft:client_entity': {\n"
                                  "    'description': {\n"
                                  "      'identifier': 'custom:figure',\n"
                                  "      'materials': {'default': 'entity_alphatest'},\n"
                                  "      'textures': {'default': 'textures/entity/steve'},\n"
                                  "      'geometry': {'default': 'geometry.figure'},\n"
                                  "      'animations': {'nod': 'animation.figure.nod'},\n"
                                  "      'scripts': {'animate': ['nod']},\n"
                                  "      'render_controllers': ['controller.render.default']\n"
                                  "    }\n"
                                  "  }\n"
                                  "}\n"},
    {"models/entity/figure.geo.json",
     "{\n"
     "  'format_version': '1.12.0',\n"
     "  'minecraft:geometry': [{\n"
     "    'description': {'identifier': 'geometry.figure', 'texture_width': 64, 'texture_height': "
     "64},\n"
     "    'bones': [\n"
     "      {'name': 'body', 'pivot': [0, 0, 0],\n"
     "       'cubes': [{'origin': [-4, 0, -2], 'size': [8, 12, 4], 'uv': [16, 16]}]},\n"
     "      {'name': 'head', 'parent': 'body', 'pivot': [0, 12, 0],\n"
     "       'cubes': [{'origin': [-4, 12, -4], 'size': [8, 8, 8], 'uv': [0, 0]}]}\n"
     "    ]\n"
     "  }]\n"
     "}\n"},
    {"animations/figure.animation.json", "{\n"
                                         "  'format_version': '1.8.0',\n"
                                         "  'animations': {\n"
                                         "    'animation.figure.nod': {\n"
                                         "      'loop': true,\n"
                                         "      'animation_length': 1.5,\n"
                                         "      'bones': {\n"
                                         "        'head': {\n"
                                         "          'rotation': {\n"
                                         "            '0.0': [0, 0, 0],\n"
                                         "            '0.5': [25, 0, 0],\n"
                                         "            '1.5': [0, 0, 0]\n"
                                         "          }\n"
                                         "        }\n"
                                         "      }\n"
                                         "    }\n"
                                         "  }\n"
                                         "}\n"},
    {NULL, NULL},
};

/* Web apps and mod launchers have a manifest.json too; Bedrock's has a header or modules. */
static bool is_manifest(const JsonNode *root)
{
    return json_is(json_get(root, "header"), JSON_OBJECT) ||
           (json_get(root, "modules") && json_get(root, "format_version"));
}

static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    char *path = path_join(folder, "manifest.json");
    Buffer text = {0};
    Arena arena = {0};
    Error error;
    const JsonNode *root = NULL;
    if (file_is_regular(path) && file_is_in_pack(path, folder) && file_read(path, &text, &error))
        root = json_parse(&arena, path, buffer_text(&text), text.length, MANIFEST_LEVELS, &error);
    const FolderSign sign = is_manifest(root) ? SIGN_MANIFEST : SIGN_NONE;
    *engine = target_read_engine(&arena, json_get(json_get(root, "header"), "min_engine_version"));
    arena_free(&arena);
    buffer_free(&text);
    free(path);
    return sign;
}

/* The dragon's geometry has one piece of neck, but vanilla's own clips pose neck1 to neck5 and
 * tail1 to tail12. So the game's code must make those. */
static bool adds_bone(const char *geometry_id, const char *bone)
{
    static const char *const copies[] = {"neck1", "neck2", "neck3",  "neck4",  "neck5",  "tail1",
                                         "tail2", "tail3", "tail4",  "tail5",  "tail6",  "tail7",
                                         "tail8", "tail9", "tail10", "tail11", "tail12", NULL};
    return text_equal(geometry_id, "geometry.dragon") && text_is_one_of(bone, copies);
}

const Target target_bedrock = {
    .name = "bedrock",
    .title = FORMAT_TITLE,
    .full_title = "Bedrock Edition",
    .molang = true,
    .dialect_follows_engine = true,
    .scripts = true,
    .bare_values = true,
    .object_constants = true,
    .short_lists = SHORT_LIST_SPREAD,
    .turn_lists = true,
    .strict_words = true,
    .loop_words = true,
    .effects_lengthen = true,
    .bone_names = BONE_NAMES_ANY_CASE,
    .relative_to = true,
    .player = OWN_PLAYER_REFERENCE,
    .smooth_leaving = true,
    .spline_ends = SPLINE_WRAPS_TO_SECOND_LAST,
    .post_alone_from_rest = true,
    .file_members = NAMES("format_version", "animations"),
    .clip_members = NAMES("loop", "animation_length", "bones", "anim_time_update", "blend_weight",
                          "start_delay", "loop_delay", "override_previous_animation",
                          "particle_effects", "sound_effects", "timeline"),
    .bone_members = NAMES("position", "rotation", "scale", "relative_to"),
    .key_members = NAMES("pre", "post", "lerp_mode"),
    .played_key_members = NAMES("pre", "post", "vector", "lerp_mode"),
    .prefixed_names = true,
    .splines_need_numbers = true,

    .costs =
        {
            [FAULT_NO_FORMAT_VERSION] = {.cost = COST_FILE},
            [FAULT_FOREIGN_MEMBER] = {.cost = COST_RISK},
            [FAULT_IGNORED_MEMBER] = {.cost = COST_NOTHING},
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BONES_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BONE_NOT_OBJECT] = {.cost = COST_BONE},
            [FAULT_EMPTY_BONES] = {.cost = COST_FILE},
            [FAULT_CLIP_NAME] = {.cost = COST_CLIP},
            [FAULT_BAD_TIME] = {.cost = COST_KEY, .outcome = "the key is dropped"},
            [FAULT_NOT_A_KEY] = {.cost = COST_KEY},
            [FAULT_BAD_VALUE] = {.cost = COST_RISK, .outcome = "it may play as the default"},
            [FAULT_SHORT_LIST] = {.cost = COST_RISK, .outcome = "the rest may play as the default"},
            [FAULT_EMPTY_KEY] = {.cost = COST_RISK, .outcome = "it holds the default"},
            [FAULT_UNKNOWN_LERP_MODE] = {.cost = COST_KEY},
            [FAULT_POST_WITHOUT_PRE] = {.cost = COST_RISK},
            [FAULT_MOLANG_NEAR_SMOOTH] = {.cost = COST_VALUE},
            [FAULT_MOLANG_SYNTAX] = {.cost = COST_FILE},
            [FAULT_UNKNOWN_FUNCTION] = {.cost = COST_FILE},
            [FAULT_MISTYPED_NAMESPACE] = {.cost = COST_RISK},
            [FAULT_NO_RETURN] = {.cost = COST_RISK},
        },

    .pack =
        {
            .layout = PACK_OF_ENTITIES,
            .root_marks = NAMES("entity", "attachables"),
            .starter = STARTER,
        },
    .adds_bone = adds_bone,
    .recognise_folder = recognise_folder,
};
