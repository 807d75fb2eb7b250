/* A folder of src/ may use only those before it in LAYERS. */
#include "keybone/base/file.h"
#include "support/files.h"

static const char *const LAYERS[] = {"base",   "json",    "molang", "target", "anim",    "rig",
                                     "stage",  "pack",    "store",  "edit",   "convert", "check",
                                     "render", "command", "term",   "tui",    "cli"};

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

/* A public header is included as "keybone/FOLDER/NAME.h". */
static size_t layer_of_header(const char *header)
{
    const char *folder = header + strlen("keybone/");
    return layer_named(arena_strndup(test_arena(), folder, strcspn(folder, "/")));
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
            expect_that(layer_of_header(name) <= layer, "%s includes %s, of a later folder", path,
                        name);
        else if (start[-1] == '"')
            expect_that(!strchr(name, '/'), "%s includes %s, which is private to another folder",
                        path, name);
        if (strstr(name, "curses") || text_equal(name, "term.h"))
            expect_that(strstr(path, "src/term/") != NULL, "%s includes curses", path);
    }
}

static size_t check_folder(const char *folder, size_t layer)
{
    Strings paths = {0};
    size_t checked = 0;
    folder_list(folder, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (text_ends_with(path, ".c") || text_ends_with(path, ".h")) {
            check_includes(path, layer);
            checked++;
        }
    }
    strings_free(&paths);
    return checked;
}

static void check_tree(const char *root)
{
    Strings folders = {0};
    folder_list(in_tree(root), &folders);
    expect(folders.count > 0);
    for (size_t i = 0; i < folders.count; i++) {
        const size_t layer = layer_named(path_name(folders.items[i]));
        if (expect_that(layer != NOT_FOUND, "add %s to LAYERS", folders.items[i]))
            expect(check_folder(folders.items[i], layer) > 0);
    }
    strings_free(&folders);
}

TEST(sources_keep_to_the_order)
{
    check_tree("src");
}

TEST(public_headers_keep_to_the_order)
{
    check_tree("include/keybone");
}
