/* Finds changes to two versions of a project that touch different values, but would together give a
 * wrong project. */
#include "parts.h"
#include "shape.h"

#include "keybone/base/text.h"

static bool has_version_5_signs(Arena *arena, const JsonNode *root)
{
    ProjectHeader *header = project_read_header(arena, root);
    const bool is_version_5 = header->is_version_5;
    project_free_header(header);
    return is_version_5;
}

/* Format 5 also holds its groups in another way, so not even the models merge. */
static bool signs_clash(Arena *arena, const JsonNode *const roots[VERSION_COUNT])
{
    const bool ours_is_new = has_version_5_signs(arena, roots[VERSION_OURS]);
    return ours_is_new != has_version_5_signs(arena, roots[VERSION_THEIRS]);
}

/* How many textures the two projects have in the same places. */
static size_t count_common_textures(Arena *arena, const JsonNode *a, const JsonNode *b)
{
    size_t count = 0;
    a = json_first(json_get(a, "textures"));
    b = json_first(json_get(b, "textures"));
    for (; a && b; a = a->next, b = b->next, count++) {
        const char *first = project_uuid_of(arena, a);
        const char *second = project_uuid_of(arena, b);
        if (first && second && !text_equal(first, second))
            break;
    }
    return count;
}

static size_t count_textures(const JsonNode *root)
{
    const JsonNode *textures = json_get(root, "textures");
    return textures ? textures->count : 0;
}

/* Whether the side has given a face a texture whose number is `least` or more. */
static bool paints_with(Arena *arena, const JsonNode *base, const JsonNode *side, size_t least)
{
    NameIndex index = {0};
    ARRAY(const JsonNode *) old_elements = {0};
    JSON_EACH (element, json_get(base, "elements")) {
        const char *uuid = project_uuid_of(arena, element);
        names_put(&index, uuid ? uuid : "", old_elements.count);
        ARRAY_PUSH(old_elements, element);
    }
    bool paints = false;
    JSON_EACH (element, json_get(side, "elements")) {
        const char *uuid = project_uuid_of(arena, element);
        const size_t old = uuid ? names_get(&index, uuid) : NOT_FOUND;
        const JsonNode *old_faces =
            old < old_elements.count ? json_get(old_elements.items[old], "faces") : NULL;
        JSON_EACH (face, json_get(element, "faces")) {
            const JsonNode *texture = json_get(face, "texture");
            double number = 0;
            if (paints || !face->name || !json_number(texture, &number) || number < (double)least)
                continue;
            paints =
                !json_same_meaning(texture, json_get(json_get(old_faces, face->name), "texture"));
        }
    }
    ARRAY_FREE(old_elements);
    names_free(&index);
    return paints;
}

/* A face names its texture by its place in the list, which the other side may have changed. */
static bool textures_clash(Arena *arena, const JsonNode *base, const JsonNode *side,
                           const JsonNode *other)
{
    const size_t kept = count_common_textures(arena, base, other);
    const bool other_renumbers = kept < count_textures(base) || kept < count_textures(other);
    const size_t agreed = count_common_textures(arena, side, other);
    return other_renumbers && agreed < count_textures(side) &&
           paints_with(arena, base, side, agreed);
}

/* The group that holds each part of the outliner, by uuid. That of the top level is "". */
typedef struct {
    NameIndex index;
    ARRAY(const char *) parts, parents;
} Parents;

static void add_parents(Arena *arena, const JsonNode *children, const char *parent, Parents *found)
{
    JSON_EACH (child, children) {
        const char *uuid = project_uuid_of(arena, child);
        if (!uuid)
            continue;
        names_put(&found->index, uuid, found->parts.count);
        ARRAY_PUSH(found->parts, uuid);
        ARRAY_PUSH(found->parents, parent);
        add_parents(arena, json_get(child, "children"), uuid, found);
    }
}

static const char *parent_of(const Parents *parents, const char *uuid)
{
    const size_t index = names_get(&parents->index, uuid);
    return index < parents->parents.count ? parents->parents.items[index] : "(deleted)";
}

/* Both sides take the part out of its group, so the merge alone would put it in two places. */
static bool moves_clash(Arena *arena, const JsonNode *const roots[VERSION_COUNT])
{
    Parents parents[VERSION_COUNT] = {0};
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        add_parents(arena, json_get(roots[version], "outliner"), "", &parents[version]);
    bool clash = false;
    for (size_t i = 0; i < parents[VERSION_BASE].parts.count && !clash; i++) {
        const char *uuid = parents[VERSION_BASE].parts.items[i];
        const char *old = parents[VERSION_BASE].parents.items[i];
        const char *ours = parent_of(&parents[VERSION_OURS], uuid);
        const char *theirs = parent_of(&parents[VERSION_THEIRS], uuid);
        clash = !text_equal(ours, old) && !text_equal(theirs, old) && !text_equal(ours, theirs);
    }
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        names_free(&parents[version].index);
        ARRAY_FREE(parents[version].parts);
        ARRAY_FREE(parents[version].parents);
    }
    return clash;
}

FileClash project_find_clash(const JsonNode *const roots[VERSION_COUNT])
{
    static const char *const model[] = {"elements", "groups", "outliner", "textures", NULL};
    const JsonNode *base = roots[VERSION_BASE];
    const JsonNode *ours = roots[VERSION_OURS];
    const JsonNode *theirs = roots[VERSION_THEIRS];
    Arena arena = {0};
    FileClash clash = {0};
    if (signs_clash(&arena, roots))
        clash = (FileClash){"only one side is in format 5, whose keys have other signs", NULL};
    else if (textures_clash(&arena, base, ours, theirs) ||
             textures_clash(&arena, base, theirs, ours))
        clash =
            (FileClash){"one side painted faces while the other renumbered the textures", model};
    else if (moves_clash(&arena, roots))
        clash = (FileClash){"both sides moved or deleted the same part of the model", model};
    arena_free(&arena);
    return clash;
}
