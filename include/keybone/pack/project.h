/* What a project's .keybone.json files say about its animation files. doc/project.md describes the
 * format.
 *
 * Each of them is read once, when it is first needed, and kept until the program ends. So the
 * strings that these functions give are never freed by the caller. */
#ifndef KEYBONE_PACK_PROJECT_H
#define KEYBONE_PACK_PROJECT_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"
#include "keybone/target/target.h"

#define PROJECT_FILE_NAME ".keybone.json"

/* A string of a project file, and where it is written. */
typedef struct {
    const char *value; /* NULL if nothing is stated. A path is one that can be opened as it is */
    const struct Project *project;
    size_t offset;
} Stated;

/* It is all zero for a file that no entry matches. */
typedef struct {
    const Target *target;
    Stated rig; /* a path, or the name of a built-in rig */
    Stated geometry;
    Stated texture;
    const Strings *ignored_rules; /* their names, or NULL */
    const Strings *asymmetric;    /* names or globs of clips that need no mirrored twin, or NULL */
} ProjectSettings;

/* Fails if a project file above the path is faulty. The file itself need not exist. */
bool project_settings_for(const char *path, ProjectSettings *settings, Error *error);
/* Whether the settings, or those of the file at that path, turn the rule off. */
bool project_settings_ignore(const ProjectSettings *settings, const char *rule);
bool project_ignores(const char *path, const char *rule);
/* Takes the excluded files out of the result of a walk. If a project file above any of them is
 * faulty it fails, and keeps those files. */
bool project_drop_excluded(Strings *paths, Error *error);

/* Puts the place of a stated value in front of an error's message. */
void project_locate(Stated stated, Error *error);

/* The rules belong to a later layer, so the program says here how a rule's name is checked. Until
 * it does, any name is accepted. */
void project_check_rules_with(bool (*is_rule)(const char *name, Error *error));
/* Moves the warnings about the project files read so far into `notes`. */
void project_take_warnings(Strings *notes);
/* Frees all that has been read. No settings may be used afterwards. */
void project_forget_all(void);

/* What to state for one file. A NULL member leaves that setting as it is. */
typedef struct {
    const char *target;
    const char *rig;      /* a path, or the name of a built-in rig */
    const char *geometry; /* goes with `rig`; NULL if its file has only one */
    const char *texture;
} ProjectChoices;

/* A project file's new text. */
typedef struct {
    char *path;
    Buffer text;
} ProjectDraft;

/* Works out the project file that states the choices for `file`, and writes nothing. It is the
 * nearest one above the file, or a new one at the project's root. The caller frees the draft
 * either way. */
bool project_draft(const char *file, const ProjectChoices *choices, ProjectDraft *draft,
                   Error *error);
/* Uses the draft's text from now on, whether or not it has been written yet. */
void project_adopt(const ProjectDraft *draft);
void project_draft_free(ProjectDraft *draft);

#endif
