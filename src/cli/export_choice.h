/* `export --clip`: which of a file's clips are exported. */
#ifndef KEYBONE_CLI_EXPORT_CHOICE_H
#define KEYBONE_CLI_EXPORT_CHOICE_H

#include "keybone/edit/session.h"
#include "options.h"

/* False if --clip is given and matches none of the document's clips. */
bool export_choice_has_any(const Document *document, const Options *options);
/* The same, with an error that says why. */
bool export_choice_check(const Document *document, const Options *options, Error *error);
/* Takes the clips that --clip leaves out from the session's text. It fails if that leaves none, or
 * if the export is to replace its source. `output` is where it goes, or NULL. */
bool export_choice_apply(Session *session, const Options *options, const char *output,
                         Error *error);

#endif
