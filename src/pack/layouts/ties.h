/* What a pack's own files say about which rig and texture an animation file is played on. */
#ifndef KEYBONE_PACK_LAYOUTS_TIES_H
#define KEYBONE_PACK_LAYOUTS_TIES_H

#include "../layouts.h"

/* The strings belong to the index, and the paths are as layouts_absolute spells them. */
typedef struct {
    const char *rig;        /* a file that exists */
    const char *texture;    /* a file that exists, or NULL */
    const char **layers;    /* files that are drawn over it, ending in NULL; or NULL */
    const char *source;     /* the file that says so */
    const char *poser;      /* the name of the poser that moves the rig, or NULL */
    const char *poser_file; /* NULL if that poser is in the mod's code */
    bool is_doubtful;       /* a rig that is named like the animation file is likelier */
} Tie;

typedef ARRAY(Tie) Ties;

/* Adds the ties of an animation file, the likeliest first. */
void ties_of_clips(PackIndex *index, const char *file, Ties *ties);
/* Fills an empty list with the file's ties to a rig, or else with all that the rig has. The rig
 * must have a path, and `file` may be NULL. */
void ties_of_rig(PackIndex *index, const Rig *rig, const char *file, Ties *ties);

/* Reads a file that states ties. If that fails it gives NULL, and remembers why for the files of
 * `pack`, which is a site's root or folder. */
const JsonNode *ties_read_file(PackIndex *index, const char *pack, const char *path);
/* Adds a note if the search for an animation file's ties met a file that cannot be read. */
void ties_note_fault(PackIndex *index, const char *file, Strings *notes);

/* The layouts. Each is given the absolute path of an animation file or of a rig, and adds nothing
 * in a pack of another kind. */
void ties_of_model_manifest(PackIndex *index, const Site *site, const char *path, Ties *ties);
void ties_of_gun_displays(PackIndex *index, const Site *site, const char *path, Ties *ties);
void ties_of_variations(PackIndex *index, const Site *site, const char *path, Ties *ties);

/* If a poser moves the rig, makes the bone that it starts from the rig's root. */
void ties_set_root_bone(PackIndex *index, Rig *rig, const char *file);

#endif
