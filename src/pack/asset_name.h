/* What a file's name says about the creature, block or item that it belongs to. */
#ifndef KEYBONE_PACK_ASSET_NAME_H
#define KEYBONE_PACK_ASSET_NAME_H

#include "keybone/base/buffer.h"

/* A name in lower-case words, without those that only say what kind of file it is. So
 * FireNewt.geo.json, fire_newt_animations.json and fire-newt.png all have the words fire, newt. A
 * file with no other words, such as fire_newt/model.geo.json, takes its folder's. */
typedef struct {
    const char **words;
    size_t count;
    bool from_folder;
} AssetName;

/* "newt" for "zoo:newt". It points into the id. */
const char *id_without_namespace(const char *id);
/* The name that a user calls a creature by, in its own spelling and not in words: "fire_newt" for
 * zoo:fire_newt, 0042_fire_newt, fire_newt.geo.json or fire_newt_animations.json. */
const char *creature_name_of(Arena *arena, const char *text);

AssetName asset_name_of(Arena *arena, const char *path);
/* The same for a name that is not a path, such as a folder's or geometry.fire_newt. */
AssetName asset_name_parse(Arena *arena, const char *text);
/* Some of the words with nothing between them, so that firenewt.png matches too. */
const char *asset_name_run(Arena *arena, AssetName name, size_t first, size_t count);
/* The run of all its words. Two files have the same name if these are equal. */
const char *asset_name_key(Arena *arena, AssetName name);
bool asset_name_has_word(AssetName name, const char *word);
/* How many of the first name's words the second has. */
size_t asset_name_shared_words(AssetName name, AssetName other);

/* How alike two subfolders are, such as "entity/mob" and "entities/mob/newt". Higher is closer. */
int subfolder_likeness(const char *a, const char *b);

#endif
