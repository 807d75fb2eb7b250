/* Which of a pack's files use which: an entity its clips and rigs, a resolver its posers and rigs,
 * a poser its clips, and an animation file its rig. */
#ifndef KEYBONE_PACK_RENAME_LINKS_H
#define KEYBONE_PACK_RENAME_LINKS_H

#include "keybone/pack/index.h"

typedef enum {
    ROLE_NONE,
    ROLE_ANIMATIONS,
    ROLE_RIG,
    ROLE_CONTROLLERS,
    ROLE_POSER,
    ROLE_RESOLVER,
    ROLE_ENTITY
} FileRole;

typedef struct {
    const char *absolute; /* its path */
    FileRole role;
    const char *id;   /* of an entity or a resolver's species, such as "zoo:newt"; or NULL */
    const char *name; /* the creature that it is named for, as creature_name_of gives it */
} LinkedFile;

typedef struct {
    size_t user, used; /* indexes of files */
} FileLink;

typedef struct {
    Arena arena;
    LinkedFile *files; /* one for each path */
    size_t count;
    ARRAY(FileLink) links;
} PackLinks;

/* A file that does not parse has no role and no links. */
PackLinks pack_links_read(PackIndex *index, const Strings *paths);
void pack_links_free(PackLinks *links);

#endif
