/* Reads the tree of a project. A child in `outliner` is the uuid of an element, or an object for a
 * group. Before format 5.0 that object is the whole group. From 5.0 it has only the uuid and the
 * children, and the rest is in `groups`. */
#include "keybone/format/project_outliner.h"

#include "keybone/base/text.h"

typedef struct {
    const JsonNode *node;
    bool is_placed; /* the tree has named it */
} Entry;

/* The entries of `groups` or `elements`. */
typedef struct {
    ARRAY(Entry) entries;
    NameIndex by_uuid;
} Table;

typedef struct {
    Outliner *outliner;
    Arena scratch;
    Table groups, elements;
} Reader;

static void table_fill(Table *table, Arena *arena, const JsonNode *list)
{
    JSON_EACH (node, list) {
        const char *uuid = json_string(arena, json_get(node, "uuid"));
        if (!uuid || names_get(&table->by_uuid, uuid) != NOT_FOUND)
            continue;
        names_put(&table->by_uuid, uuid, table->entries.count);
        ARRAY_PUSH(table->entries, (Entry){.node = node});
    }
}

static Entry *table_find(const Table *table, const char *uuid)
{
    const size_t index = uuid ? names_get(&table->by_uuid, uuid) : NOT_FOUND;
    return index == NOT_FOUND ? NULL : &table->entries.items[index];
}

static void table_free(Table *table)
{
    ARRAY_FREE(table->entries);
    names_free(&table->by_uuid);
}

static size_t add_bone(Outliner *outliner, const JsonNode *node, size_t parent, bool is_null_object)
{
    const char *name = json_string(&outliner->arena, json_get(node, "name"));
    const OutlinerBone bone = {.uuid = json_string(&outliner->arena, json_get(node, "uuid")),
                               .saved_name = name ? name : "",
                               .parent = parent,
                               .is_null_object = is_null_object,
                               .node = node};
    const size_t index = outliner->bones.count;
    ARRAY_PUSH(outliner->bones, bone);
    if (bone.uuid && names_get(&outliner->by_uuid, bone.uuid) == NOT_FOUND)
        names_put(&outliner->by_uuid, bone.uuid, index);
    return index;
}

/* Returns false, and counts the fault, if the entry is missing or has been placed already. */
static bool place_entry(Outliner *outliner, Entry *entry)
{
    if (!entry) {
        outliner->missing_count++;
        return false;
    }
    if (entry->is_placed) {
        outliner->repeated_count++;
        return false;
    }
    entry->is_placed = true;
    return true;
}

static void add_element(Reader *reader, const JsonNode *node, size_t parent)
{
    const char *type = json_string(&reader->scratch, json_get(node, "type"));
    if (type && text_equal(type, "null_object"))
        add_bone(reader->outliner, node, parent, true);
    else
        ARRAY_PUSH(reader->outliner->elements, (OutlinerElement){parent, node});
}

/* Adds what an object in the tree stands for, and returns the bone that its children hang from. */
static size_t add_branch(Reader *reader, const JsonNode *branch, size_t parent)
{
    if (json_get(branch, "name"))
        return add_bone(reader->outliner, branch, parent, false);
    const char *uuid = json_string(&reader->scratch, json_get(branch, "uuid"));
    Entry *group = table_find(&reader->groups, uuid);
    if (group) {
        if (!place_entry(reader->outliner, group))
            return parent;
        return add_bone(reader->outliner, group->node, parent, false);
    }
    /* Some elements have children too, as an armature has. */
    Entry *element = table_find(&reader->elements, uuid);
    if (place_entry(reader->outliner, element))
        add_element(reader, element->node, parent);
    return parent;
}

/* The depth of this recursion is bounded by JSON_DEPTH_LIMIT. */
static void add_children(Reader *reader, const JsonNode *children, size_t parent)
{
    JSON_EACH (child, children) {
        if (child->kind == JSON_OBJECT) {
            add_children(reader, json_get(child, "children"), add_branch(reader, child, parent));
            continue;
        }
        Entry *element = table_find(&reader->elements, json_string(&reader->scratch, child));
        if (place_entry(reader->outliner, element))
            add_element(reader, element->node, parent);
    }
}

/* A name goes to the first group that has it, and to a null object only if no group has it. */
static void keep_saved_names(Outliner *outliner, bool of_null_objects)
{
    for (size_t i = 0; i < outliner->bones.count; i++) {
        OutlinerBone *bone = &outliner->bones.items[i];
        const bool is_free =
            *bone->saved_name && names_get(&outliner->by_name, bone->saved_name) == NOT_FOUND;
        if (bone->is_null_object != of_null_objects || !is_free)
            continue;
        bone->name = bone->saved_name;
        names_put(&outliner->by_name, bone->name, i);
    }
}

static void number_other_names(Outliner *outliner)
{
    NameIndex last_numbers = {.folded = true}; /* so that no number is tried twice for one name */
    for (size_t i = 0; i < outliner->bones.count; i++) {
        OutlinerBone *bone = &outliner->bones.items[i];
        if (bone->name)
            continue;
        const char *stem = *bone->saved_name ? bone->saved_name : "bone";
        size_t number = names_get(&last_numbers, stem);
        if (number == NOT_FOUND)
            number = 1;
        do
            bone->name = arena_printf(&outliner->arena, "%s%zu", stem, ++number);
        while (names_get(&outliner->by_name, bone->name) != NOT_FOUND);
        names_put(&last_numbers, stem, number);
        names_put(&outliner->by_name, bone->name, i);
    }
    names_free(&last_numbers);
}

bool outliner_is_in(const JsonNode *root)
{
    return json_get(root, "outliner") != NULL;
}

void outliner_read(Outliner *outliner, const JsonNode *root)
{
    Reader reader = {.outliner = outliner};
    table_fill(&reader.groups, &reader.scratch, json_get(root, "groups"));
    table_fill(&reader.elements, &reader.scratch, json_get(root, "elements"));
    add_children(&reader, json_expand(&outliner->arena, json_get(root, "outliner")), NOT_FOUND);
    /* Blockbench puts the elements that the tree leaves out at its top. */
    ARRAY_EACH (const Entry, element, reader.elements.entries)
        if (!element->is_placed)
            add_element(&reader, element->node, NOT_FOUND);
    outliner->by_name.folded = true;
    keep_saved_names(outliner, false);
    keep_saved_names(outliner, true);
    number_other_names(outliner);
    table_free(&reader.groups);
    table_free(&reader.elements);
    arena_free(&reader.scratch);
}

void outliner_free(Outliner *outliner)
{
    ARRAY_FREE(outliner->bones);
    ARRAY_FREE(outliner->elements);
    names_free(&outliner->by_uuid);
    names_free(&outliner->by_name);
    arena_free(&outliner->arena);
    *outliner = (Outliner){0};
}
