/* Lists both folders, and opens only the two files of one pair at a time. */
#include "folder_pairs.h"

#include "input.h"
#include "keybone/base/progress.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *folder;
    Inputs inputs;
    NameIndex by_path; /* among the inputs, by the path below the folder */
} FolderSide;

/* Adds the paths below the folder that `other`, which may be NULL, does not have. */
static void list_side(FolderSide *side, const FolderSide *other, Strings *all)
{
    side->inputs = cli_folder_inputs(pack_index_create(NULL), side->folder);
    side->inputs.owns_index = true;
    cli_note_passed_projects(side->inputs.index, side->folder);
    for (size_t i = 0; i < side->inputs.paths.count; i++) {
        const char *below = side->inputs.paths.items[i] + strlen(side->folder);
        below += strspn(below, "/");
        names_put(&side->by_path, below, i);
        if (!other || names_get(&other->by_path, below) == NOT_FOUND)
            strings_add(all, below);
    }
}

/* Leaves `document` NULL if the side has no animation file there. Fails after reporting a fault. */
static bool open_side(FolderSide *side, const char *below, const Target *target,
                      Document **document)
{
    const size_t index = names_get(&side->by_path, below);
    if (index == NOT_FOUND)
        return true;
    Error error;
    *document = cli_open_input(&side->inputs, index, target, &error);
    if (*document || error.kind == ERROR_NONE)
        return true;
    cli_say_error(&error);
    return false;
}

static Document *stand_in(const FolderSide *side, const char *below, const Document *other)
{
    char *path = path_join(side->folder, below);
    Document *document = document_for_empty_file(path, other->runtime.target);
    free(path);
    return document;
}

static bool visit_pair(FolderSide *old, FolderSide *new, const char *below, const Target *target,
                       PairVisitor *visit, void *context)
{
    FilePair pair = {.below = below};
    const bool old_is_read = open_side(old, below, target, &pair.before);
    const bool are_read = open_side(new, below, target, &pair.after) && old_is_read;
    if (are_read && (pair.before || pair.after)) {
        pair.is_added = !pair.before;
        pair.is_removed = !pair.after;
        if (!pair.before)
            pair.before = stand_in(old, below, pair.after);
        if (!pair.after)
            pair.after = stand_in(new, below, pair.before);
        visit(context, &pair);
    }
    document_free(pair.before);
    document_free(pair.after);
    return are_read;
}

bool folder_pairs_visit(const char *before, const char *after, const Target *target,
                        PairVisitor *visit, void *context, Error *error)
{
    FolderSide old = {.folder = before};
    FolderSide new = {.folder = after};
    Strings paths = {0};
    list_side(&old, NULL, &paths);
    list_side(&new, &old, &paths);
    strings_sort(&paths);
    const bool are_usable =
        cli_inputs_are_usable(&old.inputs, error) && cli_inputs_are_usable(&new.inputs, error);
    bool all_are_read = true;
    for (size_t i = 0; are_usable && i < paths.count; i++) {
        progress_show("pair", i, paths.count);
        if (!visit_pair(&old, &new, paths.items[i], target, visit, context))
            all_are_read = false;
    }
    strings_free(&paths);
    names_free(&old.by_path);
    names_free(&new.by_path);
    cli_inputs_free(&old.inputs);
    cli_inputs_free(&new.inputs);
    /* Each fault has been told already, so this error has no message. */
    return are_usable && (all_are_read || BAD_INPUT(error, "%s", ""));
}
