/* Recognises the folders of a mod that uses GeckoLib or its fork AzureLib. */
#include "geckolib.h"

#include <stdlib.h>

static bool has_rigs(const char *space)
{
    return folder_holds(space, "geo", file_is_folder) ||
           folder_holds(space, "geckolib", file_is_folder);
}

FolderSign geckolib_folder_sign(const char *folder, GeckolibLoader loader)
{
    if (loader != GECKOLIB_4)
        return SIGN_NONE;
    if (folder_is_in_namespace(folder, "geckolib"))
        return SIGN_LOADED_FOLDER;
    if (folder_is_in_namespace(folder, "animations")) {
        char *space = path_folder(folder);
        const bool is_mod = has_rigs(space);
        free(space);
        return is_mod ? SIGN_LOADED_FOLDER : SIGN_NONE;
    }
    return folder_is_namespace(folder) && has_rigs(folder) ? SIGN_SUBFOLDERS : SIGN_NONE;
}
