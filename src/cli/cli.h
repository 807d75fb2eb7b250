/* What the subcommands share. */
#ifndef KEYBONE_CLI_CLI_H
#define KEYBONE_CLI_CLI_H

#include "keybone/convert/plain_clip.h"
#include "options.h"

typedef struct {
    const char *name;
    const char *usage;
    const char *summary;
    FlagSet flags;
    size_t least_operands, most_operands;
    /* On failure the error's kind is the exit code; an empty message prints nothing. */
    bool (*run)(const Options *options, Error *error);
    void (*more_help)(Buffer *out); /* or NULL */
} Subcommand;

/* The list ends in NULL. */
extern const Subcommand *const SUBCOMMANDS[];
extern const Subcommand EDIT_SUBCOMMAND;
/* NULL if there is none. */
const Subcommand *subcommand_named(const char *name);

/* input.c */

/* Reads --target; NULL if it is not given. */
bool cli_target(const Options *options, const Target **target, Error *error);
/* Opens a file with the playing flags applied. The caller frees the session if this succeeds. */
bool cli_open(Session *session, const char *path, const Options *options, Error *error);
/* The same for a document that is already open, which it takes over. */
bool cli_start(Session *session, Document *document, const Options *options, Error *error);
/* Gives a document the rig and the texture that the flags name. */
bool cli_apply_rig_flags(Document *document, const Options *options, Error *error);
/* The clip that --clip names, or the only one. */
const Clip *cli_clip(Session *session, const Options *options, Error *error);
/* The document's rig, or an error that says how to give one. */
const Rig *cli_rig(Session *session, Error *error);
/* Tells of what will not play as it is written. */
void cli_warn_of_faults(Session *session, const Clip *clip);

typedef ARRAY(double) TimeList;

/* Reads --time; 0 if it is not given. */
bool cli_times(const Options *options, TimeList *times, Error *error);

typedef struct {
    Strings paths;
    ARRAY(bool) named; /* else it was found in a folder */
    char *folder;      /* of the latest file, and its place */
    Place place;
} Inputs;

/* The operands, with each folder replaced by the JSON files in it. */
Inputs cli_inputs(const Options *options);
/* Opens one of them. A found file that is plainly something else gives NULL and ERROR_NONE. */
Document *cli_open_input(Inputs *inputs, size_t index, const Target *target, Error *error);
void cli_inputs_free(Inputs *inputs);

/* scenes.c */

bool cli_is_graph(const char *path);
/* A session with the playing flags and no file. */
bool cli_start_blank(Session *session, const Options *options, Error *error);
/* Applies --set and --inputs. */
bool cli_steer(Scene *scene, const Options *options, Error *error);

/* moments.c */

void moment_describe_bone(cJSON *bones, const char *name, const BoneValues *values);
void moment_describe_world(cJSON *sample, const Pose *pose);
void moment_add_row(Buffer *out, const char *bone, const char *what, Vec3 value);
void moment_add_pivots(Buffer *out, const Pose *pose);

/* output.c */

/* To standard output. On a terminal, control characters are spelled out. */
void cli_print(const Buffer *text);
/* Prints and deletes the tree. */
void cli_print_json(cJSON *tree);
/* To standard error; `path` may be NULL. */
void cli_say(const char *path, const char *message);
void cli_say_notes(const char *path, Strings *notes);
void cli_say_error(const Error *error);
/* Adds text, escaped and padded to so many columns. */
void cli_add_column(Buffer *out, const char *text, int width);
cJSON *cli_json_vector(const double *values, size_t count, int decimals);

/* Files that are produced wait here, so that all are written or none. */
typedef struct {
    const Options *options;
    bool in_place;
    ARRAY(QueuedWrite) writes;
    Buffer printed;
} Delivery;

/* Checks that -o, -i and the number of files go together. */
bool delivery_begin(Delivery *delivery, const Options *options, Error *error);
/* Whether delivery_add prints to standard output. */
bool delivery_prints(const Delivery *delivery);
/* Adds the new text of a document, for wherever the flags send it. */
bool delivery_add(Delivery *delivery, Document *document, const Buffer *text, Error *error);
/* The same for its own text, after which the document may only be freed. */
bool delivery_take(Delivery *delivery, Document *document, Error *error);
void delivery_add_file(Delivery *delivery, const char *path, const Buffer *text);
/* Adds a picture or a listing for -o, which must not take the place of a pack's JSON. */
bool delivery_add_by_product(Delivery *delivery, const Buffer *text, Error *error);
/* Prints a --json report, which it deletes. What would have been printed becomes its "output". */
void delivery_report(Delivery *delivery, cJSON *report);
/* Writes and prints everything, if `go` is true, and frees the delivery. */
bool delivery_finish(Delivery *delivery, bool go, Error *error);

/* made_clip.c */

/* Opens the file that -o names, so that its other clips are kept, or else an empty one. Its target
 * is --to, or what its place or clips say, or `otherwise`. The caller frees the session. */
bool cli_open_home(Session *home, const Options *options, const Target *otherwise, Error *error);
bool delivery_add_clip(Delivery *delivery, Session *home, const PlainClip *clip, const char *name,
                       const Target *from, Error *error);

#endif
