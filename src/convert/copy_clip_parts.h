/* The steps of copy-clip. While they run, the session's document is the file that gets the clip. */
#ifndef KEYBONE_CONVERT_COPY_CLIP_PARTS_H
#define KEYBONE_CONVERT_COPY_CLIP_PARTS_H

#include "keybone/convert/copy_clip.h"

/* copy_clip_text.c */

/* Puts a clip's text into a file of the same format, with that file's indentation and line ends. */
bool copy_clip_text(Session *session, const Document *from, const Clip *clip, const char *name,
                    Error *error);

/* copy_clip_project.c */

/* Copies a clip from one project into another, with its markers and colours. It sets `plays_alike`
 * to false if the other project lacks something that the clip needs, such as easings. */
bool copy_clip_between_projects(Session *session, const Document *from, const Clip *clip,
                                const char *name, bool *plays_alike, Error *error);
/* Builds a project's clip out of an animation file's, whose Molang must be the project's dialect.
 */
bool copy_clip_into_project(Session *session, const Document *from, const Clip *clip,
                            const char *name, Error *error);

#endif
