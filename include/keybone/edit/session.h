/* All that commands act on, in the editor and in a script alike. */
#ifndef KEYBONE_EDIT_SESSION_H
#define KEYBONE_EDIT_SESSION_H

#include "keybone/edit/selection.h"
#include "keybone/rig/sides.h"
#include "keybone/store/reload.h"
#include "keybone/store/save.h"
#include "keybone/store/shelf.h"

typedef struct {
    Clip *clip; /* a copy; NULL if nothing has been copied */
    Selection selection;
    double start;             /* the time that lands on the playhead */
    bool pose;                /* only the values at that time */
    bool whole;               /* of every bone */
    const Document *document; /* where it was copied from */
} Clipboard;

void clipboard_free(Clipboard *clipboard);

/* The interpolation that a new key gets. With NEW_KEYS_AUTO it follows the keys around it. */
typedef enum {
    NEW_KEYS_AUTO,
    NEW_KEYS_LINEAR,
    NEW_KEYS_SMOOTH,
    NEW_KEYS_STEP,
    NEW_KEYS_BEZIER
} NewKeyCurve;

/* The pack that the editor was opened on. */
typedef struct {
    const char *folder; /* NULL if there is none */
    /* Opens the animation files that have appeared in it since the last call. */
    void (*open_new_files)(void *context);
    void *context;
    /* Only its first files are open, which is enough for the editor's first frame. The next call of
     * `open_new_files` opens the others. */
    bool is_partly_open;
} OpenPack;

/* What posing asks of the editor. In a script it is all NULL. */
typedef struct {
    const bool *auto_key;
    /* The clips that the preview plays under the open one. */
    const struct BaseClips *(*shown_base)(void *context);
    void *context;
} SessionHost;

typedef struct {
    Workspace workspace;
    Shelf *shelf;           /* of the batch that it is part of, or NULL */
    Documents destinations; /* other files that clips were put into, and that a save takes along */
    OpenPack pack;
    SessionHost host;
    Document *document;
    Selection selection;

    Arena arena; /* for the names and strings of the settings below */
    MolangInputs inputs;
    ARRAY(BonePair) pairs;
    Strings negated; /* inputs that change sign in a mirror, beyond the usual ones */

    Clipboard clipboard;
    bool symmetry;         /* each change to a sided bone is mirrored onto its twin */
    double symmetry_phase; /* by which the left side follows the right */
    double falloff;        /* seconds within which keys follow a changed one; 0 if it is off */
    NewKeyCurve new_keys;
    char *last_edit;     /* the command that `repeat` runs */
    unsigned traits_met; /* of the current command, and those that it has run */
    unsigned depth;      /* of commands run by commands, which share one undo step */
    Strings ignored_rules;
    double bake_length; /* for a clip that has none; 0 if not given */

    Strings notes; /* for the user; whoever shows them clears them */
    /* A script's writes wait here until all of it has run. */
    bool in_script;
    QueuedWrites writes;
    enum { SESSION_RUNNING, SESSION_QUIT, SESSION_ABANDONED } state;
} Session;

/* Takes the document over and selects its first clip. */
void session_start(Session *session, Document *document);
void session_free(Session *session);

/* The document that is open at that path, or NULL. */
Document *session_find_open(const Session *session, const char *path, bool rig);
/* Goes to another file, which is opened unless it already is. */
bool session_open(Session *session, const char *path, Error *error);
/* Opens an animation file to put clips into, and stays where it is. A missing file is a new one. */
Document *session_open_destination(Session *session, const char *path, Error *error);
/* Opens a geometry file for changes, and stays where it is. */
Document *session_open_rig_file(Session *session, const char *path, Error *error);
/* Saves every document that has changes, or none if one of them cannot be saved. */
bool session_save_all(Session *session, bool force, Error *error);

/* Empties the clipboard, and switches off the modes that change what an edit does. */
void session_reset_editing(Session *session);
/* Selects the whole of the current document's first clip, or nothing if it has none. */
void session_select_first_clip(Session *session);
/* The selected clip, or NULL. It lasts until the end of the command. */
const Clip *session_clip(Session *session);
/* The same, with an error in place of NULL. */
const Clip *session_need_clip(Session *session, Error *error);

/* The value is a number, a 'string', or Molang that needs no input. */
bool session_set_var(Session *session, const char *name, const char *value, Error *error);
bool session_unset_var(Session *session, const char *name, Error *error);
bool session_add_pair(Session *session, const char *first, const char *second, Error *error);
bool session_add_negated(Session *session, const char *name, Error *error);
/* A scope with the session's variables and seed. The caller frees it. */
MolangScope session_scope(const Session *session);

/* Both apply and free the edit, which is to the document's text or to a clip's copy of it. */
bool session_apply(Session *session, JsonEdit *edit, Error *error);
bool session_apply_to_clip(Session *session, const Clip *clip, JsonEdit *edit, Error *error);

/* Gives a document a whole new text, of which only the stretch that differs is changed. */
bool session_replace_text(Session *session, Document *document, const Buffer *text, Error *error);
/* Takes in what another program has written to the document's file, as an undo step of its own,
 * which stays even if the command then fails. */
bool session_reload(Session *session, Document *document, Winner winner, Error *error);

/* Makes the pending changes, if there are any, one undo step. Undoing it selects `before`. */
void session_commit(Session *session, const char *label, const Selection *before);
bool session_undo(Session *session, Error *error);
bool session_redo(Session *session, Error *error);

/* Writes the document and any changed rig or destination to their own files, or a copy of it to
 * `path`. Unless forced, it refuses to overwrite what another program has written. */
bool session_save(Session *session, const char *path, bool force, Error *error);
/* Writes any other file, such as an export. */
bool session_write_other(Session *session, const char *path, const Buffer *text, bool force,
                         Error *error);

#endif
