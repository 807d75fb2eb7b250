/* How a runtime's packs are laid out, and the signs by which its folders and files are known. */
#ifndef KEYBONE_TARGET_PACK_LAYOUT_H
#define KEYBONE_TARGET_PACK_LAYOUT_H

#include "keybone/json/json.h"

typedef enum {
    PACK_OF_SEPARATE_FILES, /* a clip's name means something only within its file */
    PACK_OF_COMPAT_FILES,   /* compat files say which clip an action or an emote plays */
    PACK_OF_ENTITIES        /* client entities and controllers name the clips, and the rigs */
} PackLayout;

/* In a text, ' stands for a double quote, $ for the pack's name and # for a new UUID. */
typedef struct {
    const char *path, *text;
} StarterFile;

/* How a runtime's reading of a rig departs from the format's. */
typedef struct {
    bool cubes_turn_about_origin; /* a rotated cube with no pivot; else it turns about its centre */
    bool ignores_bone_mirror, ignores_bone_inflate; /* only a cube's own count */
    bool needs_whole_box_uv;                        /* it cannot load any other UV */
    bool has_root_alias; /* POSER_ROOT_BONE in a clip means the rig's first bone */
} GeometryRules;

typedef struct {
    PackLayout layout;
    bool has_posers; /* these files name each clip by its group and its short name */
    GeometryRules geometry;
    /* A folder that holds any of these is the root of a pack. NULL if files are never compared. */
    const char *const *root_marks;
    /* What `keybone new` writes, up to a NULL path. NULL if it cannot start a pack. */
    const StarterFile *starter;
    /* Where `extract` puts a geometry and its clips. NULL for the folder of a Bedrock pack. */
    const char *model_folder, *animation_folder;

    /* These are for PACK_OF_COMPAT_FILES, whose files are in assets/NAMESPACE/animations/ and
     * assets/NAMESPACE/compat/. */
    const char *own_namespace;
    const char *const *compat_members; /* any of them at the top shows a compat file */
    const char *compat_description;    /* for one that is opened as an animation file */
} TargetPack;

/* In rising order of certainty. */
typedef enum {
    SIGN_NONE,
    SIGN_STRAY_FOLDER,  /* the runtime's folder, copied out of its pack */
    SIGN_SUBFOLDERS,    /* subfolders such as the runtime reads */
    SIGN_OWN_FILE,      /* a file or folder in it whose name only the runtime uses */
    SIGN_MANIFEST,      /* a manifest that reads as the runtime's */
    SIGN_LOADED_FOLDER, /* the folder of a Java mod in which the runtime looks for clips */
    SIGN_OWN_NAMESPACE  /* the one namespace that the runtime loads from */
} FolderSign;

typedef struct {
    const struct Target *target; /* NULL if no runtime claims the folder */
    FolderSign sign;
    unsigned engine;
} FolderClaim;

/* The runtime with the surest sign in this absolute folder itself, whatever is above it. */
FolderClaim target_claim_folder(const char *folder);

/* What a file's clips hold. */
typedef struct {
    bool easing_beside_post, vector, molang;
    bool player_bone, other_bone; /* a bone that the built-in rig "player" has, or has not */
    bool player_library_member;   /* such as `loopTick`, `bend` or `easingX` */
    bool prefixed_name;           /* a clip called animation.something */
} ContentSigns;

/* In rising order of certainty. */
typedef enum { LIKENESS_NONE, LIKENESS_POSSIBLE, LIKENESS_LIKELY, LIKENESS_CERTAIN } Likeness;

/* Reads a min_engine_version, "1.20.0" or [1, 20, 0], as MOLANG_ENGINE gives it. */
unsigned target_read_engine(Arena *arena, const JsonNode *version);

#endif
