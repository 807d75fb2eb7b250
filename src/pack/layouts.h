/* Where packs keep their rigs and textures. All that these functions give belongs to the index. */
#ifndef KEYBONE_PACK_LAYOUTS_H
#define KEYBONE_PACK_LAYOUTS_H

#include "keybone/pack/pack.h"
#include "named_files.h"

/* Where a file lies. The folders are absolute, and the examples are for
 * assets/zoo/geckolib/models/entity/newt.geo.json. */
typedef struct {
    const char *folder;    /* assets/zoo/geckolib/models/entity */
    const char *subfolder; /* below the folder of models or of animations: "entity", or "" */
    const char *pack;      /* above that folder, or else above `folder`: assets/zoo/geckolib */
    const char *root;      /* a Java pack's namespace, or else `pack`: assets/zoo */
} Site;

NEVER_NULL const Site *layouts_site_of_clips(PackIndex *index, const char *animation_file);
NEVER_NULL const Site *layouts_site_of_rig(PackIndex *index, const char *rig_file);
bool layouts_is_in_base(PackIndex *index, const Site *site);
/* One spelling for all paths to a file, so that paths can be compared as text. */
NEVER_NULL const char *layouts_absolute(PackIndex *index, const char *path);

/* A site's root, then the other namespaces beside it, and then those of the base pack. */
NEVER_NULL const Strings *layouts_namespaces(PackIndex *index, const char *root);
/* The file that an id such as "zoo:newt" means in a folder such as "textures/", with an ending
 * such as ".png". NULL if there is none, or if `id` is NULL. */
const char *layouts_find_resource(PackIndex *index, const char *root, const char *id,
                                  const char *folder, const char *ending);

/* These add folders, the nearest first, and none twice. */

/* Those that may hold the rig of an animation file. The base pack's come last. */
void layouts_rig_folders(PackIndex *index, const Site *site, SearchFolders *folders);
/* Those of the other namespaces, whose rigs count only if they have the right name. */
void layouts_far_rig_folders(PackIndex *index, const Site *site, SearchFolders *folders);
void layouts_texture_folders(PackIndex *index, const Site *site, SearchFolders *folders);

/* The files there that may be rigs. The same folder always gives the same list. */
NEVER_NULL const Strings *layouts_rig_files(PackIndex *index, SearchFolder where);
/* The files that a rig's file may inherit from. */
NEVER_NULL const Strings *layouts_list_relatives(PackIndex *index, const char *rig_file);

#endif
