/* PlayerAnimationLibrary, which animates the player for Java mods. It reads and samples much as
 * GeckoLib 4 does. */
#include "pal.h"

/* Its easings are GeckoLib's, but for a true easeInQuint and one more. */
double pal_ease(Easing easing, double u)
{
    if (easing.family == EASING_QUINT || easing.family == EASING_HOLD)
        return easing_standard(easing, u);
    return geckolib_ease(easing, u);
}

static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    return folder_is_in_namespace(folder, "player_animations") ? SIGN_LOADED_FOLDER : SIGN_NONE;
}

static Likeness recognise_content(const ContentSigns *signs)
{
    return signs->player_library_member ? LIKENESS_CERTAIN : LIKENESS_NONE;
}

const Target target_pal = {
    PAL_TRAITS,
    .costs =
        {
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BONES_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BONE_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_CLIP_ID] = {.cost = COST_CLIP},
            [FAULT_LOOP_START] = {.cost = COST_CLIP},
            [FAULT_BAD_TIME] = {.cost = COST_RISK},
            [FAULT_UNSORTED_TIMES] = {.cost = COST_RISK},
            [FAULT_LATE_ZERO] = {.cost = COST_CLIP},
            [FAULT_BARE_KEY] = {.cost = COST_CLIP},
            [FAULT_NOT_A_KEY] = {.cost = COST_CLIP},
            [FAULT_BAD_VALUE] = {.cost = COST_CLIP},
            [FAULT_LIST_OF_ONE] = {.cost = COST_CLIP},
            [FAULT_SHORT_LIST] = {.cost = COST_CLIP},
            [FAULT_NESTED_VECTOR] = {.cost = COST_CLIP},
            [FAULT_SPLINE_UNITS] = {.cost = COST_RISK},
            [FAULT_EMPTY_KEY] = {.cost = COST_CLIP},
            [FAULT_UNKNOWN_EASING] = {.cost = COST_RISK},
            [FAULT_EASING_BESIDE_POST] = {.cost = COST_RISK},
            [FAULT_BAD_EASING_ARGS] = {.cost = COST_CLIP},
            [FAULT_MOLANG_SYNTAX] = {.cost = COST_RISK},
            [FAULT_UNKNOWN_FUNCTION] = {.cost = COST_RISK},
        },

    .recognise_folder = recognise_folder,
    .recognise_content = recognise_content,
};
