/* A folder of src/ may use only those before it in LAYERS. */
#include "keybone/file.h"
#include "support/files.h"

static const char *const LAYERS[] = {"base", "json",  "molang", "anim",    "rig", "stage", "pack",
                                     "edit", "check", "render", "command", "tui", "cli"};

/* A public header belongs to the folder of its name, or to the one with a source of its name,
 * unless it is here. */
static const char *const OWNERS[][2] = {
    {"json_edit", "json"}, {"sides", "rig"}, {"operations", "edit"}};

static const char *in_tree(const char *path)
{
    return formatted("%s/%s", path_from_environment("KEYBONE_SOURCE"), path);
}

static size_t layer_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++)
        if (text_equal(name, LAYERS[i]))
            return i;
    return NOT_FOUND;
}

static size_t layer_of_header(const char *header)
{
    const char *stem = arena_strndup(test_arena(), header, strcspn(header, "."));
    for (size_t i = 0; i < COUNT_OF(OWNERS); i++)
        if (text_equal(stem, OWNERS[i][0]))
            return layer_named(OWNERS[i][1]);
    size_t layer = layer_named(stem);
    for (size_t i = 0; layer == NOT_FOUND && i < COUNT_OF(LAYERS); i++)
        if (file_exists(in_tree(formatted("src/%s/%s.c", LAYERS[i], stem))))
            layer = i;
    expect_that(layer != NOT_FOUND, "add %s to OWNERS", stem);
    return layer;
}

static void check_includes(const char *path, size_t layer)
{
    static const char directive[] = "#include ";
    const char *text = get_file(path);
    require(text, "cannot read %s", path);
    for (const char *at = strstr(text, directive); at; at = strstr(at + 1, directive)) {
        const char *start = at + strlen(directive) + 1;
        const char *name = arena_strndup(test_arena(), start, strcspn(start, "\">"));
        if (text_starts_with(name, "keybone/"))
            expect_that(layer_of_header(path_name(name)) <= layer,
                        "%s includes %s, of a later folder", path, name);
        else if (start[-1] == '"')
            expect_that(!strchr(name, '/'), "%s includes %s, which is private to another folder",
                        path, name);
        if (strstr(name, "curses") || text_equal(name, "term.h"))
            expect_that(strstr(path, "src/tui/terminal") != NULL, "%s includes curses", path);
    }
}

/* `layer` is NOT_FOUND for the public headers. */
static size_t check_folder(const char *folder, size_t layer)
{
    Strings paths = {0};
    size_t checked = 0;
    folder_list(folder, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (text_ends_with(path, ".c") || text_ends_with(path, ".h")) {
            check_includes(path, layer == NOT_FOUND ? layer_of_header(path_name(path)) : layer);
            checked++;
        }
    }
    strings_free(&paths);
    return checked;
}

TEST(sources_keep_to_the_order)
{
    Strings folders = {0};
    folder_list(in_tree("src"), &folders);
    expect(folders.count > 0);
    for (size_t i = 0; i < folders.count; i++) {
        const size_t layer = layer_named(path_name(folders.items[i]));
        if (expect_that(layer != NOT_FOUND, "add %s to LAYERS", folders.items[i]))
            expect(check_folder(folders.items[i], layer) > 0);
    }
    strings_free(&folders);
}

TEST(public_headers_keep_to_the_order)
{
    expect(check_folder(in_tree("include/keybone"), NOT_FOUND) > 0);
}
