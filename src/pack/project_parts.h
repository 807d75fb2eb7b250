/* One project file, as the sources that read, search and edit such files share it. */
#ifndef KEYBONE_PACK_PROJECT_PARTS_H
#define KEYBONE_PACK_PROJECT_PARTS_H

#include "keybone/base/file.h"
#include "keybone/json/json.h"
#include "keybone/pack/project.h"

enum { PROJECT_VERSION = 1 };

/* The members of an entry that state something, as bits. */
typedef enum {
    STATES_TARGET = 1 << 0,
    STATES_RIG = 1 << 1,
    STATES_GEOMETRY = 1 << 2,
    STATES_TEXTURE = 1 << 3,
    STATES_IGNORE = 1 << 4,
    STATES_EXCLUDE = 1 << 5,
    STATES_ASYMMETRIC = 1 << 6
} EntryMember;

typedef struct {
    const JsonNode *node;
    Strings patterns; /* relative to the project's folder, in the form that path_matches takes */
    unsigned members; /* EntryMember bits. One that is null is set here, and states nothing */
    const Target *target;
    Stated rig, geometry, texture;
    Strings ignored_rules, asymmetric;
    bool excluded;
} ProjectEntry;

typedef struct Project {
    const char *folder; /* absolute, without links */
    const char *path;   /* for messages: relative if it is below the working folder */
    FileStamp stamp;
    Buffer text;
    Arena arena;
    /* The nodes point into this copy of the text, in which backslashes have become slashes. An
     * offset means the same in both. */
    const char *parsed_text;
    const JsonNode *root; /* NULL if the file is blank or faulty */
    ARRAY(ProjectEntry) entries;
    Strings warnings;
    Error fault; /* of the kind ERROR_NONE if there is none */
} Project;

typedef bool RuleCheck(const char *name, Error *error);

/* Reads the project file in an absolute folder, or `text` in its place if that is not NULL. A fault
 * is kept in the result. `is_rule` may be NULL. */
NEVER_NULL Project *project_read(const char *folder, const Buffer *text, RuleCheck *is_rule);
void project_free(Project *project);
/* `relative` is a file's path from the project's folder. */
bool project_entry_matches(const ProjectEntry *entry, const char *relative);

/* A path that is written in the project file of an absolute folder, as one that can be opened. It
 * is relative if it lies below the working folder, which keeps messages short. */
const char *project_path_in(Arena *arena, const char *folder, const char *written);

/* The nearest project file above a file, or NULL. It is read again if it has changed on disk. */
const Project *project_nearest(const char *file);

#endif
