/* Turns flags and operands into open files, a clip, a rig and times. */
#ifndef KEYBONE_CLI_INPUT_H
#define KEYBONE_CLI_INPUT_H

#include "keybone/edit/session.h"
#include "options.h"

/* Reads --target. The target is NULL if the flag is not given. */
bool cli_target(const Options *options, const Target **target, Error *error);
/* Fails if --base is given and is no folder. */
bool cli_check_base(const Options *options, Error *error);
/* Opens a file and applies the PLAYING_FLAGS. The caller frees the session if this succeeds. */
bool cli_open(Session *session, const char *path, const Options *options, Error *error);
/* The same for one of many files, which share an index that outlives the session. */
bool cli_open_indexed(Session *session, const char *path, PackIndex *index, const Options *options,
                      Error *error);
/* The same for a document that is already open. It takes the document over, even if it fails. */
bool cli_start(Session *session, Document *document, const Options *options, Error *error);
/* Gives a document the rig and the texture that the flags name. */
bool cli_apply_rig_flags(Document *document, const Options *options, Error *error);
/* The clip that --clip names, or the only one. NULL after an error. */
const Clip *cli_clip(Session *session, const Options *options, Error *error);
/* The document's rig, or NULL and an error that says how to give one. */
const Rig *cli_rig(Session *session, Error *error);
/* Warns of the parts of a clip that will not play as they are written. */
void cli_warn_of_faults(Session *session, const Clip *clip);

typedef ARRAY(double) TimeList;

/* Reads --time. Without the flag, the list has the one time 0. */
bool cli_times(const Options *options, TimeList *times, Error *error);

/* The files that a subcommand goes through. */
typedef struct {
    Strings paths;
    ARRAY(bool) named; /* for each path: true if it was an operand, false if found in a folder */
    ARRAY(size_t) folder_lengths; /* how much of each path is that folder; 0 for an operand */
    PackIndex *index;             /* the documents share it, so they must not outlive it */
    bool owns_index;
    Error fault; /* of a project file above any of them; ERROR_NONE if there is none */
} Inputs;

/* The operands, with each folder replaced by the JSON files in it that no project excludes.
 * If a folder has nothing but Blockbench projects, it says so. */
Inputs cli_inputs(const Options *options);
/* The same, but a folder stands for its Blockbench projects too. */
Inputs cli_inputs_with_projects(const Options *options);
/* The JSON files of one folder, with an index that the caller keeps. */
Inputs cli_folder_inputs(PackIndex *index, const char *folder);
/* Adds the folder's Blockbench projects. */
void cli_inputs_add_projects(Inputs *inputs, const char *folder);
/* Says so if the folder has Blockbench projects, but only once in a run. */
void cli_note_passed_projects(PackIndex *index, const char *folder);
/* The same for each operand that is a folder. */
void cli_note_projects_in_operands(PackIndex *index, const Options *options);
/* Says so if the file is the export of a project in its pack, but only once in a run. */
void cli_warn_if_exported(Document *document);
/* Fails with their `fault`, so that it is reported once and not for each file. */
bool cli_inputs_are_usable(const Inputs *inputs, Error *error);
/* Opens one of them. A file that was found in a folder and plainly holds no animations is no fault:
 * it gives NULL and ERROR_NONE. */
Document *cli_open_input(Inputs *inputs, size_t index, const Target *target, Error *error);
void cli_inputs_free(Inputs *inputs);

#endif
