/* An animation file. Its text is the only truth: clips are read from it when first needed, and
 * read again only if a change touches them. */
#ifndef KEYBONE_STORE_DOCUMENT_H
#define KEYBONE_STORE_DOCUMENT_H

#include "keybone/format/clip_table.h"
#include "keybone/json/json_edit.h"
#include "keybone/pack/project.h"
#include "keybone/pack/resolver.h"
#include "keybone/store/file_text.h"

typedef ARRAY(struct Document *) Documents;

typedef struct Document {
    FileText file;
    Resolver *resolver;              /* knows its rig and texture */
    const struct Document *original; /* whose resolver it has borrowed, or NULL */
    const Documents *companions;     /* all that are open with it, or NULL */
    bool source_was_sought;          /* see document_note_source_project */
    bool is_rig; /* a geometry file that a command has changed; it has no clips */

    Arena outline_arena;
    const JsonNode *outline; /* NULL once the text has changed */
    bool maybe_loose;        /* it may have comments, trailing commas or odd numbers */

    const Target *place; /* whose folders hold the file, or NULL if it is loose */
    Runtime runtime;
    enum { TARGET_GUESSED, TARGET_BY_PLACE, TARGET_GIVEN, TARGET_BY_FORMAT } target_source;
    JsonStyle style;

    ProjectSettings project; /* what .keybone.json states for it. Such a target counts as given */
    bool stated_rig_waits;   /* that rig is loaded only when it is first needed */

    ClipTable clips;
} Document;

typedef struct {
    const Target *target; /* NULL: by its place or its content */
    bool may_be_new;      /* a missing or empty file is a new one */
    PackIndex *index;     /* to share, or NULL for one of its own */
} OpenOptions;

Document *document_open(const char *path, OpenOptions options, Error *error);
/* Takes the text over, even when it fails. */
Document *document_from_text(const char *path, Buffer *text, const Target *target, Error *error);
/* The same, where the place of its folder is already known. */
Document *document_from_text_at(const char *path, Buffer *text, const Target *target, Place place,
                                Error *error);
/* One with no clips, for a file that is missing or has no text. `target` may be NULL. */
NEVER_NULL Document *document_for_empty_file(const char *path, const Target *target);
/* An empty one with no file. `target` may be NULL. */
NEVER_NULL Document *document_blank(const Target *target);
Document *document_open_rig(const char *path, Error *error);
/* Takes the text over, even when it fails. */
Document *document_from_rig_text(const char *path, Buffer *text, Error *error);
bool document_is_at(const Document *document, const char *path);
/* Whether it is a Blockbench project, and not an animation file or a geometry file. */
bool document_is_project(const Document *document);
/* If a project in the file's pack is its source, says that a fix here may be overwritten. It does
 * so once for each document, and returns whether it has now. */
bool document_note_source_project(Document *document, Strings *notes);
bool document_is_modified(const Document *document);
void document_free(Document *document);
/* For messages: the path, or "<stdin>". */
const char *document_name(const Document *document);

size_t document_find_clip(const Document *document, const char *name);
NEVER_NULL const Clip *document_clip(Document *document, size_t index);
/* Frees it at once, so that a walk over a large file needs the memory of only one clip. */
void document_forget_clip(Document *document, size_t index);
/* Finds the clip that the user means: NULL stands for the only one, and a glob must match one. */
size_t document_choose_clip(const Document *document, const char *name, Error *error);
/* Its nodes down to BONE_LEVEL. They last as long as the arena and the command. */
NEVER_NULL const JsonNode *document_outline(const Document *document, Arena *arena);
/* Where a node of one of its current clips is in the text. */
size_t document_offset(const Document *document, const Clip *clip, const char *at);
/* An edit to a clip's own copy of its text, in the document's style. */
JsonEdit document_begin_clip_edit(const Document *document, const Clip *clip);

/* Changes the text. It fails, and changes nothing, if the result would not be JSON. */
bool document_apply(Document *document, Splices *splices, Splices *inverse, Error *error);
void document_release_retired(Document *document);
/* A project has one target, which plays nothing else. Any other pairing fails. */
bool document_allows_target(const Document *document, const Target *target, Error *error);
/* Does nothing if the document does not allow the target. */
void document_set_target(Document *document, const Target *target);
/* The target that the text would get if it were opened at that path. */
const Target *document_target_at(const Document *document, const char *path);

/* The rest ask the document's resolver, and resolver.h says how long the answers last. */

/* The rig of the shown clip: the one given, or else found on first use. NULL if there is none. */
const Rig *document_rig(Document *document);
/* The shown rig's image, or NULL. The first time, `notes` hears why there is none. */
const Image *document_texture(Document *document, Strings *notes);
/* The same for any clip, without showing it. NULL stands for the shown clip. */
const Rig *document_clip_rig(Document *document, const char *clip);
const Image *document_clip_texture(Document *document, const char *clip, Strings *notes);
/* A number that is new for each rig that document_clip_rig has given. */
unsigned document_rig_version(const Document *document, const char *clip);
/* In a pack of entities each clip may have its own, so this may change the next document_rig. */
void document_show_clip(Document *document, const char *clip);
/* NULL if none is given or found. The caller frees it. */
char *document_texture_path(Document *document);
/* The same image, with why it was chosen. */
TextureChoice document_texture_choice(Document *document);
/* Adds the images of the shown rig's pack, the likeliest first. */
void document_list_textures(Document *document, TextureChoices *choices);
/* What `this` reads in a bone of the clip. The rig is looked for only if the clip uses `this`. */
BoneValues document_rest_values(Document *document, const Clip *clip, const char *bone);
/* A rig of the caller's own, with the changes that are not yet saved; NULL for NULL. */
Rig *document_copy_rig(const Document *document, const Rig *rig);
/* Gives it a rig. With no name, the geometry is looked for among the neighbours. */
bool document_load_rig(Document *document, const char *name, const char *geometry, Error *error);
/* Gives it a texture. NULL goes back to the one that its project states, or else that is found. */
void document_give_texture(Document *document, const char *path);
/* Makes a working copy answer with the original's rig and texture. The original must outlive it. */
void document_borrow_resolver(Document *copy, const Document *original);

/* Takes the rig, texture and ignored rules from the settings. */
void document_take_project(Document *document, const ProjectSettings *settings);
/* Loads the rig that the project states, unless that has been tried or another has been given. */
bool document_load_stated_rig(Document *document, Error *error);
/* Fails if the rig or the texture is the project's and cannot be used. Call it after the flags have
 * been applied, since they beat the project. */
bool document_check_project(Document *document, Error *error);
/* Whether the one in use is the one that the project states. */
bool document_rig_is_stated(Document *document);
bool document_texture_is_stated(Document *document);

#endif
