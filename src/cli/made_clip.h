/* Delivers a clip that a subcommand has made, such as a cycle or a baked scene, into a file. */
#ifndef KEYBONE_CLI_MADE_CLIP_H
#define KEYBONE_CLI_MADE_CLIP_H

#include "delivery.h"
#include "keybone/convert/plain_clip.h"

/* Opens the file that -o names, so that its other clips are kept, or else an empty one. Its target
 * is --to, or what its place or clips say, or `otherwise`. The caller frees the session. */
bool cli_open_home(Session *home, const Options *options, const Target *otherwise, Error *error);
bool delivery_add_clip(Delivery *delivery, Session *home, const PlainClip *clip, const char *name,
                       const Target *from, Error *error);

#endif
