/* A skeleton of cubes, in a geometry file's own coordinates: pixels, Y up, the front toward -Z,
 * +X the creature's left. Angles are degrees. */
#ifndef KEYBONE_RIG_RIG_H
#define KEYBONE_RIG_RIG_H

#include "keybone/anim/sample.h"
#include "keybone/base/image.h"

typedef enum {
    FACE_EAST,
    FACE_NORTH,
    FACE_WEST,
    FACE_SOUTH,
    FACE_UP,
    FACE_DOWN,
    FACE_COUNT
} CubeFace;

/* In the units of the rig's texture size, with v down. A negative size flips the face. */
typedef struct {
    float u, v, width, height;
    unsigned char quarter_turns; /* clockwise */
    bool drawn;
    uint16_t texture; /* which of a project's textures (bbmodel.h); 0 in any other rig */
} FaceUv;

typedef struct Mesh Mesh;

typedef struct {
    Vec3 origin, size;
    Vec3 pivot, rotation;
    double inflate;
    bool has_inflate; /* else the bone's applies */
    bool has_uv;      /* else it is drawn in a flat colour */
    Colour colour;    /* that flat colour; if it is transparent, the colour of the bone's side */
    FaceUv faces[FACE_COUNT];
    const Mesh *mesh; /* if not NULL, the cube is only the box round this, and draws no faces */
} Cube;

/* A named place on a bone, for effects and leads. */
typedef struct {
    const char *name;
    Vec3 position, rotation;
    bool ignores_scale;
} Locator;

typedef enum {
    BONE_PLAIN,
    BONE_IDLE_ROOT,     /* turns about the hips in a clip named "idle" */
    BONE_VIRTUAL_WAIST, /* passes its rotation and scale to its children without shear */
    BONE_HELD_ITEM      /* has its own order of rotation, and Y and Z of scale exchanged */
} BoneRole;

/* A prop is something that a built-in player carries. Its cubes are for drawing only, and are drawn
 * only while its bone is keyed or selected. */
typedef enum {
    PROP_NONE,
    PROP_WORN,
    PROP_HELD /* also drawn while its parent, the arm, is keyed or selected */
} Prop;

typedef struct {
    const char *name;
    const char *saved_name; /* of a project's group that had to be given another, or NULL */
    size_t parent;          /* an earlier bone, or NOT_FOUND */
    size_t depth;
    Vec3 pivot, rotation;
    Vec3 cube_rotation; /* turns its own cubes, not its children */
    double inflate;
    bool never_render;
    bool has_cubes; /* in its file, even if they were not read */
    bool mirror;    /* of the texture, for cubes that do not say */
    bool has_face;  /* it is a built-in player's head */
    Prop prop;
    BoneRole role;
    const Cube *cubes;
    size_t cube_count;
    const Locator *locators; /* only a project's are read */
    size_t locator_count;
} RigBone;

/* Why a rig is taken to be a clip's own, in rising order of certainty. */
typedef enum {
    RIG_GUESSED,       /* it has many of the bones, which another creature's rig may have too */
    RIG_SIMILAR_NAME,  /* as newt_male.geo.json is for newt.animation.json */
    RIG_SAME_NAME,     /* it is named like the animation file */
    RIG_OF_RUNTIME,    /* the runtime plays nothing but this built-in rig */
    RIG_NAMED_BY_PACK, /* a file of the pack ties the two, as an entity does */
    RIG_OF_PROJECT,    /* the clip's file is a project, and this is its model */
    RIG_GIVEN          /* the user named it */
} RigCertainty;

typedef struct {
    Arena arena;
    const char *id;
    const char *path;     /* NULL for a built-in one */
    const RigBone *bones; /* depth first: a bone's descendants follow it directly */
    size_t bone_count;
    size_t cube_count;
    RigCertainty certainty; /* for the clip that it was found for */
    const char *source;     /* for RIG_NAMED_BY_PACK, the file that names it */
    const RigBone *root;  /* the bone that `root_part` means in a clip, or NULL if it means none */
    bool draws_only_root; /* the bones outside `root` are hidden */
    struct ProjectModel *project; /* NULL unless it is a project's; see bbmodel.h */
    uint16_t main_texture; /* of a project's several, the one for which the user may give another */
    double texture_width, texture_height; /* 0: those of the image */
    NameIndex index; /* in any letter case; of two bones with one name, the first */
    Strings notes;   /* what is not drawn, or was mended */
} Rig;

void rig_free(Rig *rig);
/* What to call it: its id without "geometry.", or its file's name if the id says nothing. */
const char *rig_title(const Rig *rig);
/* NULL if there is no such bone. */
const RigBone *rig_find_bone(const Rig *rig, const char *name);
/* Sets `root` and `draws_only_root`, unless the rig has no such bone. */
void rig_set_root(Rig *rig, const char *name, bool draws_only_root);
/* Whether the bone is not drawn because it lies outside the root. */
bool rig_leaves_out(const Rig *rig, const RigBone *bone);
/* Whether a clip's name for a bone stands for the rig's root. */
bool rig_name_means_root(const Rig *rig, const char *name);
/* NULL for a bone that hangs from nothing. */
const RigBone *rig_parent_of(const Rig *rig, const RigBone *bone);
/* Whether a bone is another one, or a descendant of it. */
bool rig_bone_is_within(const RigBone *bone, const Rig *rig, const RigBone *ancestor);
/* The place after the last descendant of the bone at that place. */
size_t rig_subtree_end(const Rig *rig, size_t bone);
/* What `this` reads in a bone's channels. `rig` may be NULL. */
BoneValues rig_rest_values(const Rig *rig, const char *bone);

/* The built-in rigs: "player" is Java Edition's, with the bones that Punchy! Moves gives it, and
 * "bedrock-player" is Bedrock Edition's. */
typedef enum { PLAYER_JAVA, PLAYER_BEDROCK } PlayerRig;

NEVER_NULL Rig *rig_player(PlayerRig which);
/* The third, "pal-player", is that of PlayerAnimationLibrary. */
NEVER_NULL Rig *rig_library_player(void);
/* The skin that all three wear unless they are given another. The caller frees it. */
Image rig_player_skin(void);
bool rig_is_built_in(const char *name);
/* NULL if none has that name. */
Rig *rig_built_in(const char *name);
/* The other player's name for a bone whose name differs there, else NULL. */
const char *rig_player_bone_in(PlayerRig which, const char *other_name);
/* Whether the name is one of that player's ten bones, or a face_ weight. */
bool rig_is_java_player_bone(const char *name);

/* The geometries of some files. One may inherit from another in any of them. */
typedef struct {
    const char *id;
    const char *inherits; /* or NULL */
    const char *path;
    const JsonNode *body; /* for a project's model, the project's root */
    bool is_project;
    size_t earlier; /* the place in the set of the last one before it with its id, or NOT_FOUND */
} Geometry;

typedef struct {
    Arena arena;
    ARRAY(Geometry) geometries;
    NameIndex latest; /* from an id to the last geometry that has it */
} GeometrySet;

/* Fails if the text is not JSON or holds no geometry. */
bool geometry_set_add(GeometrySet *set, const char *path, const char *text, size_t length,
                      Error *error);
/* Adds another set's geometries without copying them, so that set must outlive this one. */
void geometry_set_borrow(GeometrySet *set, const GeometrySet *other);
/* Prefers one in the file `near`. NULL if there is none. */
const Geometry *geometry_set_find(const GeometrySet *set, const char *id, const char *near);
void geometry_set_free(GeometrySet *set);
typedef enum { RIG_WHOLE, RIG_BONES } RigDetail;

/* The rig does not refer to the set. The caller frees it. */
NEVER_NULL Rig *rig_build(const GeometrySet *set, const Geometry *geometry, RigDetail detail);
/* The same, as a target reads geometry. NULL stands for the format's own rules. */
NEVER_NULL Rig *rig_build_for(const GeometrySet *set, const Geometry *geometry, RigDetail detail,
                              const Target *target);

#endif
