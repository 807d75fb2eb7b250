/* The command line's flags. A subcommand names the ones that it takes. */
#ifndef KEYBONE_CLI_OPTIONS_H
#define KEYBONE_CLI_OPTIONS_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"

#include <stdint.h>

typedef enum {
    FLAG_ENTITY,
    FLAG_CLIP,
    FLAG_EACH,
    FLAG_OVER,
    FLAG_MASK,
    FLAG_BONE,
    FLAG_EFFECT,
    FLAG_MOLANG,
    FLAG_TIME,
    FLAG_SET,
    FLAG_INPUTS,
    FLAG_BAKE,
    FLAG_NAME,
    FLAG_RATE,
    FLAG_PER_BLOCK,
    FLAG_LERP,
    FLAG_PHASE,
    FLAG_WORLD,
    FLAG_VIEW,
    FLAG_ORBIT,
    FLAG_RANGE,
    FLAG_HIDE,
    FLAG_UNDER,
    FLAG_SIZE,
    FLAG_STYLE,
    FLAG_BLOCK_GLYPHS,
    FLAG_TEXTURE,
    FLAG_FLAT,
    FLAG_PLAY,
    FLAG_COMMANDS,
    FLAG_SCRIPT,
    FLAG_AS,
    FLAG_ONLY,
    FLAG_ONTO,
    FLAG_MAP,
    FLAG_PAIR,
    FLAG_NEGATE,
    FLAG_FORCE,
    FLAG_CHECK,
    FLAG_FIX,
    FLAG_RIGS,
    FLAG_BASE,
    FLAG_IGNORE,
    FLAG_RULE,
    FLAG_RULES,
    FLAG_TO,
    FLAG_TOLERANCE,
    FLAG_PREFIX,
    FLAG_PACKAGE,
    FLAG_KEEP_BONES,
    FLAG_MINIFY,
    FLAG_LENGTH,
    FLAG_OURS,
    FLAG_THEIRS,
    FLAG_DETAILS,
    FLAG_OUTPUT,
    FLAG_IN_PLACE,
    FLAG_DRY_RUN,
    FLAG_TARGET,
    FLAG_RIG,
    FLAG_GEOMETRY,
    FLAG_VAR,
    FLAG_SEED,
    FLAG_JSON,
    FLAG_HELP,
    FLAG_COUNT
} Flag;

/* Every subcommand takes --help, so that has no bit, and is in every set. */
typedef uint64_t FlagSet;
_Static_assert(FLAG_HELP <= 64, "each other flag needs a bit of a FlagSet");

#define FLAG(name) ((FlagSet)1 << FLAG_##name)
/* For subcommands that play a file, and for those that produce one. */
#define PLAYING_FLAGS (FLAG(TARGET) | FLAG(RIG) | FLAG(GEOMETRY) | FLAG(VAR) | FLAG(SEED))
#define WRITING_FLAGS (FLAG(OUTPUT) | FLAG(IN_PLACE) | FLAG(DRY_RUN))

typedef struct {
    const char *name;
    char letter;
    const char *value; /* NULL if it takes none */
    const char *help;
} FlagInfo;

NEVER_NULL const FlagInfo *options_info(Flag flag);
bool flags_have(FlagSet flags, Flag flag);
/* The flag of a word such as "--clip" or "--clip=walk"; FLAG_COUNT if there is none. */
Flag options_find(const char *word);

typedef struct {
    Strings operands;
    Strings values[FLAG_COUNT]; /* "" for each use of a flag that takes none */
} Options;

/* As in main, argv[0] is a name and is passed over. getopt_long keeps its place in globals, so this
 * is called once in a run. The caller frees the options, even after a failure. */
bool options_parse(Options *options, FlagSet allowed, int argc, char **argv, Error *error);
void options_free(Options *options);
bool options_has(const Options *options, Flag flag);
/* The last value given, or NULL. */
const char *options_text(const Options *options, Flag flag);
/* Leaves the value alone if the flag is not given. */
bool options_number(const Options *options, Flag flag, double *value, Error *error);
/* Adds one line of help for each flag but --help. `own_help` is NULL, or has for each Flag the text
 * that replaces the usual one, or NULL. */
void options_describe(FlagSet flags, const char *const *own_help, Buffer *out);

#endif
