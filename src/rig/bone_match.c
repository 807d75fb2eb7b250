/* Marks the bones that a list of names or globs matches, with their descendants. */
#include "keybone/rig/bone_match.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* A bone's descendants follow it directly. */
void rig_mark_subtree(const Rig *rig, size_t bone, bool *marks)
{
    marks[bone] = true;
    for (size_t i = bone + 1; i < rig->bone_count && rig->bones[i].depth > rig->bones[bone].depth;
         i++)
        marks[i] = true;
}

static bool mark_pattern(const Rig *rig, const char *pattern, bool *marks, Error *error)
{
    Suggestion suggestion = {.wanted = pattern};
    bool found = false;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const char *name = rig->bones[i].name;
        suggestion_offer(&suggestion, name);
        if (text_equal_folded(name, pattern) || text_matches_glob(name, pattern)) {
            rig_mark_subtree(rig, i, marks);
            found = true;
        }
    }
    if (!found)
        return BAD_INPUT(error, "the rig has no bone '%s'%s", pattern,
                         suggestion_text(&suggestion).text);
    return true;
}

bool rig_mark_matches(const Rig *rig, const char *list, bool *marks, Error *error)
{
    bool marked = true;
    do {
        char *pattern = mem_strndup(list, strcspn(list, ","));
        marked = mark_pattern(rig, pattern, marks, error);
        list += strlen(pattern);
        list += strspn(list, ", ");
        free(pattern);
    } while (marked && *list);
    return marked;
}
