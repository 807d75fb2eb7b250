/* Punchy! Moves, a Java mod that animates the player from resource packs. It has easings but no
 * Molang, and compat files say when each clip plays. */
#include "row.h"

#define NAMESPACE "punchy_moves"

static const StarterFile STARTER[] = {
    {"pack.mcmeta",
     "{\n"
     "  'pack': {'description': $, 'pack_format': 75, 'min_format': 75, 'max_format': 75}\n"
     "}\n"},
    {"assets/punchy_moves/compat/clips.json",
     "{\n"
     "  'format_version': 2,\n"
     "  'emotes': {\n"
     "    'entries': [{'id': 'bow', 'display_name': 'Bow', 'animation': 'bow'}]\n"
     "  }\n"
     "}\n"},
    {"assets/punchy_moves/animations/clips.json",
     "{\n"
     "  'format_version': '1.8.0',\n"
     "  'animations': {\n"
     "    'bow': {\n"
     "      'animation_length': 1.5,\n"
     "      'bones': {\n"
     "        'head': {\n"
     "          'rotation': {\n"
     "            '0.0': [0, 0, 0],\n"
     "            '0.5': {'post': [35, 0, 0], 'easing': 'easeOutCubic'},\n"
     "            '1.5': {'post': [0, 0, 0], 'easing': 'easeInOutSine'}\n"
     "          }\n"
     "        }\n"
     "      }\n"
     "    }\n"
     "  }\n"
     "}\n"},
    {NULL, NULL},
};

/* The name alone is not enough, since a user may well call a project's folder punchy_moves. */
static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    if (!text_equal(path_name(folder), NAMESPACE))
        return SIGN_NONE;
    if (folder_is_namespace(folder))
        return SIGN_OWN_NAMESPACE;
    if (folder_holds(folder, "animations", file_is_folder) ||
        folder_holds(folder, "compat", file_is_folder))
        return SIGN_STRAY_FOLDER;
    return SIGN_NONE;
}

static Likeness recognise_content(const ContentSigns *signs)
{
    if (signs->easing_beside_post)
        return LIKENESS_CERTAIN;
    const bool keys_only_the_player = signs->player_bone && !signs->other_bone;
    if (keys_only_the_player && !signs->prefixed_name && !signs->molang)
        return LIKENESS_POSSIBLE;
    return LIKENESS_NONE;
}

const Target target_moves = {
    .name = "moves",
    .title = "Moves",
    .full_title = "Punchy! Moves",
    .for_new_files = true,

    .dialect_follows_engine = true,
    .never_endless = true,
    .bone_names = BONE_NAMES_MERGED,
    .player = OWN_PLAYER_JAVA,
    .smooth_leaving = true,
    .smooth_arriving = true,
    .spline_ends = SPLINE_WRAPS_TO_LAST_PLAYED,
    .ease = easing_standard,

    .file_members = NAMES("format_version", "animations"),
    .clip_members = NAMES("loop", "animation_length", "bones", "face"),
    .bone_members = NAMES("position", "rotation", "scale"),
    .key_members = NAMES("pre", "post", "vector", "lerp_mode", "easing"),

    .costs =
        {
            [FAULT_LOOSE_JSON] = {.cost = COST_FILE},
            [FAULT_COMMENT] = {.cost = COST_RISK},
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BONES_NOT_OBJECT] = {.cost = COST_LATER_CLIPS},
            [FAULT_BONE_NOT_OBJECT] = {.cost = COST_BONE},
            [FAULT_EFFECT_TIME] = {.cost = COST_NOTHING},
            [FAULT_SECOND_LAYER_BONE] = {.cost = COST_RISK},
            [FAULT_BAD_TIME] = {.cost = COST_KEY, .outcome = "the key is dropped"},
            [FAULT_COLLIDING_TIMES] = {.cost = COST_KEY},
            [FAULT_BARE_KEY] = {.cost = COST_KEY,
                                .outcome = "Moves drops this key",
                                .summary = "Moves drops the key or channel"},
            [FAULT_BARE_CHANNEL] = {.cost = COST_CHANNEL, .outcome = "Moves ignores this channel"},
            [FAULT_BARE_SCALE] = {.cost = COST_CHANNEL, .outcome = "Moves ignores this channel"},
            [FAULT_NOT_A_KEY] = {.cost = COST_KEY},
            [FAULT_BAD_VALUE] = {.cost = COST_VALUE},
            [FAULT_LIST_OF_ONE] = {.cost = COST_VALUE},
            [FAULT_SHORT_LIST] = {.cost = COST_VALUE},
            [FAULT_UNKNOWN_EASING] = {.cost = COST_RISK},
            [FAULT_EASING_ON_FIRST_KEY] = {.cost = COST_RISK},
            [FAULT_ANY_MOLANG] = {.cost = COST_VALUE},
            [FAULT_MOLANG_SYNTAX] = {.cost = COST_NOTHING},
            [FAULT_UNKNOWN_FUNCTION] = {.cost = COST_NOTHING},
            [FAULT_MISTYPED_NAMESPACE] = {.cost = COST_NOTHING},
            [FAULT_NO_RETURN] = {.cost = COST_NOTHING},
        },

    .pack =
        {
            .layout = PACK_OF_COMPAT_FILES,
            .root_marks = NAMES("pack.mcmeta", "assets/punchy_moves"),
            .starter = STARTER,
            .own_namespace = NAMESPACE,
            .compat_members = NAMES("emotes", "empty_hand", "item_groups"),
            .compat_description = "a Moves compat file",
        },
    .recognise_folder = recognise_folder,
    .recognise_content = recognise_content,
};
