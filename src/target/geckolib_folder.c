/* Recognises the folders of a mod that uses GeckoLib or its fork AzureLib.
 *
 * Version 4 loads from assets/NS/animations/, and version 5 from assets/NS/geckolib/. The folder
 * does not tell 5.5 from the earlier versions of 5, which load as 4 does. Only the mod's build
 * files can, with a line such as "geckolib_version=5.5.3". */
#include "geckolib.h"

#include <stdlib.h>
#include <string.h>

/* From assets/NS in common/src/main/resources, the top of a repository is six folders up. */
enum { MOST_FOLDERS_UP = 7, BUILD_FILE_LIMIT = 64 << 10 };

/* In rising order of what it says. */
typedef enum { NAMES_NO_LIBRARY, NAMES_LIBRARY, NAMES_5_5 } Dependency;

static const char *const BUILD_FILES[] = {"fabric.mod.json", "gradle.properties",
                                          "gradle/libs.versions.toml"};

/* Whether the number at `at` ends a range, as 6.0 does in "<6.0" and in "[5.2,6.0)". */
static bool is_upper_bound(const char *line, const char *at)
{
    while (at > line && (at[-1] == ' ' || at[-1] == '='))
        at--;
    return at > line && (at[-1] == '<' || at[-1] == ',');
}

/* Minecraft's own version, which is 1.x or else 26.x and later, may stand on the same line. */
static bool has_version_from_5_5(const char *line)
{
    for (const char *at = line; *at; at++) {
        const bool starts_number = at == line || (!is_digit(at[-1]) && at[-1] != '.');
        if (!starts_number || !is_digit(at[0]) || at[1] != '.' || is_upper_bound(line, at))
            continue;
        if (at[0] > '5' || (at[0] == '5' && strtol(at + 2, NULL, 10) >= 5))
            return true;
    }
    return false;
}

static Dependency dependency_in_line(const char *line)
{
    if (line[strspn(line, " \t")] == '#')
        return NAMES_NO_LIBRARY;
    const char *name = strcasestr(line, "geckolib");
    if (name)
        return has_version_from_5_5(name) ? NAMES_5_5 : NAMES_LIBRARY;
    return text_contains_folded(line, "azurelib") ? NAMES_LIBRARY : NAMES_NO_LIBRARY;
}

static void read_build_file(const char *path, Dependency *most)
{
    Buffer text = {0};
    Error unused;
    if (file_is_regular(path) && file_read_up_to(path, BUILD_FILE_LIMIT, &text, &unused)) {
        char *rest = text.data;
        while (rest) {
            const Dependency found = dependency_in_line(strsep(&rest, "\n"));
            if (found > *most)
                *most = found;
        }
    }
    buffer_free(&text);
}

/* A build file near the assets often leaves the version to one further up, so all are read. */
static Dependency find_dependency(const char *space)
{
    Dependency most = NAMES_NO_LIBRARY;
    char *folder = path_folder(space);
    for (size_t level = 1; level < MOST_FOLDERS_UP; level++) {
        char *above = path_folder(folder);
        free(folder);
        folder = above;
        for (size_t i = 0; i < COUNT_OF(BUILD_FILES); i++) {
            char *path = path_join(folder, BUILD_FILES[i]);
            read_build_file(path, &most);
            free(path);
        }
        if (folder_holds(folder, ".git", file_exists))
            break;
    }
    free(folder);
    return most;
}

static bool has_rigs(const char *space)
{
    return folder_holds(space, "geo", file_is_folder) ||
           folder_holds(space, "geckolib", file_is_folder);
}

/* `folder` is assets/NS/geckolib. */
static GeckolibLoader loader_of(const char *folder)
{
    char *space = path_folder(folder);
    const Dependency dependency = find_dependency(space);
    free(space);
    return dependency == NAMES_5_5 ? GECKOLIB_5_5 : GECKOLIB_4;
}

/* `folder` is assets/NS/animations. The rigs may be in another of the repository's modules. */
static bool is_loaded_by_4(const char *folder)
{
    char *space = path_folder(folder);
    const bool is_loaded = has_rigs(space) || find_dependency(space) != NAMES_NO_LIBRARY;
    free(space);
    return is_loaded;
}

FolderSign geckolib_folder_sign(const char *folder, GeckolibLoader loader)
{
    if (folder_is_in_namespace(folder, "geckolib"))
        return loader_of(folder) == loader ? SIGN_LOADED_FOLDER : SIGN_NONE;
    if (loader != GECKOLIB_4)
        return SIGN_NONE;
    if (folder_is_in_namespace(folder, "animations"))
        return is_loaded_by_4(folder) ? SIGN_LOADED_FOLDER : SIGN_NONE;
    return folder_is_namespace(folder) && has_rigs(folder) ? SIGN_SUBFOLDERS : SIGN_NONE;
}
