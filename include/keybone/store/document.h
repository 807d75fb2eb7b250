/* An animation file. Its text is the only truth: clips are read from it when first needed, and
 * read again only if a change touches them. */
#ifndef KEYBONE_STORE_DOCUMENT_H
#define KEYBONE_STORE_DOCUMENT_H

#include "keybone/base/file.h"
#include "keybone/base/image.h"
#include "keybone/format/clip_table.h"
#include "keybone/json/json_edit.h"
#include "keybone/pack/pack.h"

typedef ARRAY(struct Document *) Documents;

typedef struct Document {
    char *path; /* "-" for standard input */
    Buffer text;
    /* The file as last read or saved. To save memory that text is not stored at first: it is
     * rebuilt on demand by applying `undo_to_disk`, last to first, to a copy of `text`. */
    Buffer on_disk;
    bool on_disk_is_known;
    ARRAY(Splices) undo_to_disk;
    Arena outline_arena;
    const JsonNode *outline; /* NULL once the text has changed */
    bool maybe_loose;        /* it may have comments, trailing commas or odd numbers */
    uint64_t disk_version;   /* counts the changes to on_disk */
    FileStamp stamp;         /* of the file when the editor last looked */
    Buffer *log;             /* hears of every change, for the journal; or NULL */
    bool is_scratch;         /* it only stands in for a file */
    bool is_new;             /* there is no file yet */
    bool is_gone;            /* its file had been deleted or renamed when the editor last looked */
    bool is_rig;             /* a geometry file that a command has changed; it has no clips */
    const Documents *companions; /* all that are open with it, or NULL */
    /* Every state of the text has its own number, which undo brings back. */
    uint64_t revision, saved_revision, revisions_made;

    const Target *place; /* whose folders hold the file, or NULL if it is loose */
    Runtime runtime;
    enum { TARGET_GUESSED, TARGET_BY_PLACE, TARGET_GIVEN } target_source;
    JsonStyle style;

    ClipTable clips;

    Rig *rig;
    bool rig_settled; /* it has been given or looked for */
    bool rig_given;
    RigDetail rig_detail;
    unsigned rigs_taken;
    uint64_t rig_revision; /* of the rig's own file, if that is open */
    RigShelf *shelf;       /* the neighbouring rigs, once they have been looked at */
    bool shelf_shared;
    char *geometry;      /* the id that the user asked for, or NULL */
    char *shown_clip;    /* that the rig is chosen for, or NULL */
    char *texture_given; /* a path, or NULL */
    Image texture;
    bool texture_settled;
} Document;

typedef struct {
    const Target *target; /* NULL: by its place or its content */
    bool may_be_new;      /* a missing or empty file is a new one */
} OpenOptions;

Document *document_open(const char *path, OpenOptions options, Error *error);
/* Takes the text over, even when it fails. */
Document *document_from_text(const char *path, Buffer *text, const Target *target, Error *error);
/* The same, where the place of its folder is already known. */
Document *document_from_text_at(const char *path, Buffer *text, const Target *target, Place place,
                                Error *error);
/* An empty one with no file. `target` may be NULL. */
NEVER_NULL Document *document_blank(const Target *target);
Document *document_open_rig(const char *path, Error *error);
/* Takes the text over, even when it fails. */
Document *document_from_rig_text(const char *path, Buffer *text, Error *error);
bool document_is_at(const Document *document, const char *path);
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
void document_set_target(Document *document, const Target *target);
/* The target that the text would get if it were opened at that path. */
const Target *document_target_at(const Document *document, const char *path);

/* The rig that was given, or else the one found on first use; NULL if there is none. */
const Rig *document_rig(Document *document);
/* What `this` reads in a bone of the clip. The rig is looked for only if the clip uses `this`. */
BoneValues document_rest_values(Document *document, const Clip *clip, const char *bone);
/* A rig of the caller's own, with the changes that are not yet saved; NULL for NULL. */
Rig *document_copy_rig(const Document *document, const Rig *rig);
bool document_load_rig(Document *document, const char *name, const char *geometry, Error *error);
/* In a Bedrock pack each clip may have its own entity, so this may change the next document_rig. */
void document_show_clip(Document *document, const char *clip);
/* The rig's image, or NULL; the first time, `notes` hears why there is none. */
const Image *document_texture(Document *document, Strings *notes);
/* NULL if none is given or found. The caller frees it. */
char *document_texture_path(Document *document);
/* NULL goes back to the one that is found. */
void document_give_texture(Document *document, const char *path);
/* Lets documents of one pack read its rigs once. The shelf must outlive the document. */
void document_share_shelf(Document *document, RigShelf *shelf);
/* Makes the next document_rig look again, unless the rig was given. */
void document_forget_rig(Document *document);

bool document_is_modified(const Document *document);
NEVER_NULL const Buffer *document_on_disk(Document *document);
bool document_changed_on_disk(Document *document);
/* Records what its file now holds. It counts as modified unless that is its text. */
void document_set_on_disk(Document *document, const Buffer *text);

/* Frees `undo_to_disk`, once `on_disk` holds the file's text. */
void document_drop_undo_to_disk(Document *document);

#endif
