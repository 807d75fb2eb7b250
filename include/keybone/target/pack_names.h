/* Names that runtimes use in their packs' folders and files. A pack's layout is followed whichever
 * target its clips are played as, so these belong to no target's row. */
#ifndef KEYBONE_TARGET_PACK_NAMES_H
#define KEYBONE_TARGET_PACK_NAMES_H

/* Cobblemon keeps its clips, rigs, posers and resolvers below this folder of a namespace. */
#define POSER_PACK_FOLDER "bedrock"
/* The kind of thing whose files may also lie directly in that folder. */
#define POSER_DEFAULT_KIND "pokemon"
/* In a clip, this bone means the one that the poser takes as the model's root. */
#define POSER_ROOT_BONE "root_part"
/* The functions by which its posers name a clip. */
#define POSER_CLIP_FUNCTIONS                                                                       \
    "bedrock", "bedrock_stateful", "bedrock_primary", "bedrock_quirk", "bedrock_primary_quirk"
/* The functions that take the names of bones, and a poser's top members that name one. */
#define POSER_BONE_FUNCTIONS                                                                       \
    "look", "biped_walk", "quadruped_walk", "bimanual_swing", "sine_wing_flap", "pitch_tilt",      \
        "punch"
#define POSER_BONE_MEMBERS "rootBone", "head"

/* GeckoLib 5 keeps `animations` and `models` in this folder of a namespace. */
#define LIBRARY_FOLDER "geckolib"

/* The file that lists the parts of a Yes Steve Model model. */
#define MODEL_MANIFEST "ysm.json"

#endif
