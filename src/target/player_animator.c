/* playerAnimator, the library that PlayerAnimationLibrary grew from. It plays the same files by
 * other rules, which are not followed here, so its files are only previewed as the later one's. */
#include "pal.h"

#include "keybone/base/path.h"

/* TACZ hands the files in NAMESPACE/player_animator/ to it, in gun packs that have no assets/. */
static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    const bool is_own = folder_is_in_namespace(folder, "player_animation") ||
                        text_equal(path_name(folder), "player_animator");
    return is_own ? SIGN_OWN_NAMESPACE : SIGN_NONE;
}

const Target target_player_animator = {
    PAL_TRAITS,
    .shown_as = &target_pal,
    .preview_note =
        "this file is in one of playerAnimator's folders; it is previewed as PAL, which "
        "times and eases keys differently, and it is not checked",
    .recognise_folder = recognise_folder,
};
