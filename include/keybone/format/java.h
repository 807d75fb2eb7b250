/* Clips as Java Edition holds them, and the two ways to spell them: as code that builds an
 * AnimationDefinition, and as NeoForge's JSON. Both are only written, never read. */
#ifndef KEYBONE_FORMAT_JAVA_H
#define KEYBONE_FORMAT_JAVA_H

#include "keybone/anim/clip.h"

/* The game has the kinds of channel below this one. */
enum { JAVA_CHANNEL_KINDS = CHANNEL_BEND };

/* The game keeps 32-bit floats. Values are in Bedrock's signs and units. */
typedef struct {
    float time;
    float value[AXIS_COUNT];
    bool is_smooth; /* a spline arrives at it */
} JavaKey;

typedef ARRAY(JavaKey) JavaKeys;

typedef struct {
    const char *bone;
    ChannelKind kind;
    JavaKeys keys; /* at least one; their times rise strictly */
} JavaChannel;

typedef struct {
    const char *source_name;
    const char *name; /* of its field or its file */
    float length;     /* in seconds; never 0 in a loop */
    bool loops;
    ARRAY(JavaChannel) channels;
    bool is_period; /* the source has no length, and repeats after this one */
} JavaClip;

typedef ARRAY(JavaClip) JavaClips;

typedef struct {
    const char *package; /* NULL for none */
    const char *name;
    bool is_public; /* javac then wants the file to be named after it */
} JavaClass;

/* Adds the source of a class with one field for each clip. The text is ASCII, so that it compiles
 * in any encoding. It fails if no class file could hold the clips. */
bool java_write_class(const JavaClass *outer, const JavaClips *clips, Buffer *out, Error *error);
void java_write_neoforge(const JavaClip *clip, Buffer *out);

typedef enum {
    JAVA_NAME_FIELD,    /* TERRIER_WALK */
    JAVA_NAME_RESOURCE, /* terrier_walk, for a file or a folder */
    JAVA_NAME_CLASS     /* TerrierAnimation */
} JavaNameKind;

NEVER_NULL const char *java_name(Arena *arena, JavaNameKind kind, const char *text);
/* Adds the name to those that are taken, with _2, _3 and so on after it if it is there already in
 * any letter case. `taken` starts zeroed. */
NEVER_NULL const char *java_claim_name(Arena *arena, NameIndex *taken, const char *name);
/* Returns a name of its own for each text. */
NEVER_NULL const char **java_names(Arena *arena, JavaNameKind kind, const Strings *texts);
/* Whether it is ASCII identifiers with dots between them. */
bool java_package_is_legal(const char *name);
/* The class that belongs in the file at `path`. It is named after the file if that is legal. Its
 * package is the folders below src/SET/java, as in a Gradle project. */
JavaClass java_class_at(Arena *arena, const char *path);

/* A note on a class that is not public, with its name for the %s. */
#define JAVA_CLASS_NOT_PUBLIC "no public class can be named after this file, so %s is not public"

#endif
