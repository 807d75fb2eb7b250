/* Which rig and texture show a clip. A resolver belongs to one animation file. It holds what the
 * user has chosen for that file, finds the rest on first use, and remembers it.
 *
 * In a pack of entities each clip may have its own rig. One clip is the "shown" one, and its rig
 * lasts until another is shown. Asking about any other clip leaves that rig alone. */
#ifndef KEYBONE_PACK_RESOLVER_H
#define KEYBONE_PACK_RESOLVER_H

#include "keybone/pack/pack.h"
#include "keybone/pack/textures.h"

typedef struct Resolver Resolver;

/* What a resolver is asked about. */
typedef struct {
    const char *path; /* of the animation file; "-" for standard input */
    const char *clip; /* NULL for the shown one */
    const Target *target;
    const Target *place; /* whose folders hold the file, or NULL */
    /* Adds the bones that the file's clips key. It is called only when a rig must be chosen. */
    void (*list_bones)(const void *context, Strings *bones);
    /* The file's nodes, to OUTLINER_LEVELS at least. It is called only for a project. */
    const JsonNode *(*read_outline)(const void *context, Arena *arena);
    OpenTextReader *read_open_rig;
    const void *context;
} ResolverQuery;

NEVER_NULL Resolver *resolver_create(void);
void resolver_free(Resolver *resolver);

/* Lets the files of a run read their pack once. The index must outlive the resolver. */
void resolver_share_index(Resolver *resolver, PackIndex *index);
/* Gives the resolver's own index a base pack, before any other resolver has come to share it. It
 * does nothing to an index that was shared with this one. */
void resolver_set_base(Resolver *resolver, const char *base);
/* The shared index, or else the resolver's own. */
NEVER_NULL PackIndex *resolver_index(const Resolver *resolver);
/* Says that the file is a project, whose model is its rig, and that its text is new or may have
 * changed outside its clips. The rig is built again only if the model's own text has changed. */
void resolver_note_project_text(Resolver *resolver);
/* RIG_BONES saves reading the cubes of rigs that will not be drawn. */
void resolver_set_detail(Resolver *resolver, RigDetail detail);
/* Uses this rig for every clip. `name` is as for pack_load_rig; if it is NULL, `geometry` is looked
 * for among the neighbours. On failure nothing changes. */
bool resolver_give_rig(Resolver *resolver, const ResolverQuery *query, const char *name,
                       const char *geometry, Error *error);
/* NULL goes back to the texture that is found. */
void resolver_give_texture(Resolver *resolver, const char *path);
bool resolver_rig_is_given(const Resolver *resolver);
bool resolver_texture_is_given(const Resolver *resolver);

/* Makes the query's clip the shown one. */
void resolver_show_clip(Resolver *resolver, const ResolverQuery *query);
/* Makes the next query look again, unless the rig was given. */
void resolver_forget_rig(Resolver *resolver);

/* NULL if there is none. The rig of a clip that is not shown lasts until another such is asked for.
 */
const Rig *resolver_rig(Resolver *resolver, const ResolverQuery *query);
/* For a file whose rig the pack does not name: adds a note if a file that might have named one,
 * such as a poser, could not be read. A rig that was found has this among its own notes too. */
void resolver_explain_unnamed_rig(const Resolver *resolver, const char *path, Strings *notes);
/* The shown rig as it was last given or found, without looking for one. It may be NULL. */
const Rig *resolver_known_rig(const Resolver *resolver);
/* A number that is new for each rig that resolver_rig has given, to tell when a cache is stale. */
unsigned resolver_rig_version(Resolver *resolver, const ResolverQuery *query);
/* The rig's image, or NULL. The first time, `notes` hears why there is none.
 * If `notes` is NULL, the reason is kept for the next caller that wants it. */
const Image *resolver_texture(Resolver *resolver, const ResolverQuery *query, Strings *notes);
/* Its path is NULL if none is given or found, and lasts until another is given. */
TextureChoice resolver_texture_choice(Resolver *resolver, const ResolverQuery *query);
/* Adds the images of the rig's pack, the likeliest first. */
void resolver_list_textures(Resolver *resolver, const ResolverQuery *query,
                            TextureChoices *choices);
/* Builds any rig again, with its unsaved changes. The caller frees it. NULL gives NULL. */
Rig *resolver_copy_rig(const ResolverQuery *query, const Rig *rig);

/* The geometries near the file. They last until the index is refreshed. */
NEVER_NULL const GeometrySet *resolver_neighbours(Resolver *resolver, const char *path);
/* Whether any of the rigs that were last looked at has the bone. */
bool resolver_neighbours_have_bone(const Resolver *resolver, const char *bone);

#endif
