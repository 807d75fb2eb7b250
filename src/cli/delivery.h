/* Sends what a subcommand produces to where -o, -i and --dry-run say. Everything waits in a
 * delivery until the end, so that all files are written or none. */
#ifndef KEYBONE_CLI_DELIVERY_H
#define KEYBONE_CLI_DELIVERY_H

#include "keybone/edit/session.h"
#include "options.h"
#include "output.h"

typedef struct {
    const Options *options;
    bool in_place;
    ARRAY(QueuedWrite) writes;
    Buffer printed; /* for standard output */
} Delivery;

/* Checks that -o, -i and the number of files go together. Even after a failure, the delivery may be
 * given to delivery_finish. */
bool delivery_begin(Delivery *delivery, const Options *options, Error *error);
/* Whether delivery_add prints to standard output. */
bool delivery_prints(const Delivery *delivery);
/* Adds the new text of a document, for wherever the flags send it. */
bool delivery_add(Delivery *delivery, Document *document, const Buffer *text, Error *error);
/* The same for the document's own text, which may be moved out of it to save a copy. After this the
 * document may only be freed. */
bool delivery_take(Delivery *delivery, Document *document, Error *error);
/* Adds a file to write, unless this is a dry run. */
void delivery_add_file(Delivery *delivery, const char *path, const Buffer *text);
/* Adds a picture or a listing for -o, which must not take the place of a pack's JSON. */
bool delivery_add_by_product(Delivery *delivery, const Buffer *text, Error *error);
/* Prints a --json report, which it deletes. What would have been printed becomes its "output". */
void delivery_report(Delivery *delivery, cJSON *report);
/* Writes and prints everything if the subcommand has succeeded so far, and frees the delivery. */
bool delivery_finish(Delivery *delivery, bool succeeded, Error *error);

#endif
