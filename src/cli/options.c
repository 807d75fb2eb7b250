/* The table of flags, and the reading of a command line with getopt_long. */
#include "options.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/target/target.h"

#include <getopt.h>
#include <math.h>
#include <string.h>

static const FlagInfo FLAGS[FLAG_COUNT] = {
    [FLAG_CLIP] = {"clip", 0, "NAME", "the clip, by its name or a glob"},
    [FLAG_EACH] = {"each", 0, "GLOB", "run the commands once on every clip that matches"},
    [FLAG_BONE] = {"bone", 0, "NAME", "the bone, in any letter case"},
    [FLAG_EFFECT] = {"effect", 0, "NAME", "the sound, particle or timeline effect"},
    [FLAG_MOLANG] = {"molang", 0, "TEXT", "a part of some Molang, such as q.ground_speed"},
    [FLAG_TIME] = {"time", 0, "T", "seconds from the start of the clip or the simulation"},
    [FLAG_ENTITY] = {"entity", 0, "ID",
                     "a " FORMAT_TITLE " pack's client entity, such as minecraft:pig"},
    [FLAG_OVER] = {"over", 0, "CLIP", "another clip to play underneath, such as a walk"},
    [FLAG_MASK] = {"mask", 0, "BONE",
                   "with --over, play the clip only on this bone and its children"},
    [FLAG_SET] = {"set", 0, "NAME=VALUE", "an input at time 0, such as speed=4.3; may be repeated"},
    [FLAG_INPUTS] = {"inputs", 0, "FILE",
                     "a file of inputs that change; each line has a time and NAME=VALUE pairs"},
    [FLAG_BAKE] = {"bake", 0, "CLIP",
                   "record the simulation, up to the last --time, as a clip of this name"},
    [FLAG_NAME] = {"name", 0, "CLIP", "the new clip's name"},
    [FLAG_RATE] = {"rate", 0, "ROWS", "rows a second"},
    [FLAG_PER_BLOCK] = {"per-block", 0, "ROWS", "rows for each block that the entity moves"},
    [FLAG_LERP] = {"lerp", 0, "MODE", "step (the default), linear or catmullrom"},
    [FLAG_PHASE] = {"phase", 0, "SHARE",
                    "where in the cycle each entity starts: random, a number or Molang"},
    [FLAG_WORLD] = {"world", 0, NULL, "also give the pivots and corners of the posed rig"},
    [FLAG_VIEW] = {"view", 0, "VIEW",
                   "front (the default), back, left, right, top or three-quarter"},
    [FLAG_ORBIT] = {"orbit", 0, "YAW,PITCH",
                    "look from so many degrees round the creature's left, and above"},
    [FLAG_RANGE] = {"range", 0, "FROM..TO",
                    "show and frame only this part of the clip, in seconds"},
    [FLAG_HIDE] = {"hide", 0, "BONES",
                   "leave out these bones or globs, and their children; may be repeated"},
    [FLAG_UNDER] = {"under", 0, "CLIPS",
                    "clips to play under this one; auto is those that its entity always plays"},
    [FLAG_SIZE] = {"size", 0, "WxH",
                   "in cells (default 60x24), or pixels for an image, kitty and sixel"},
    [FLAG_STYLE] = {"style", 0, "STYLE", "ascii (the default), braille, blocks, kitty or sixel"},
    [FLAG_BLOCK_GLYPHS] = {"block-glyphs", 0, "SET",
                           "quadrants (the default), halves, eighths or sextants"},
    [FLAG_TEXTURE] = {"texture", 0, "IMAGE", "a PNG or TGA, in place of the one that is found"},
    [FLAG_FLAT] = {"flat", 0, NULL, "no shading"},
    [FLAG_PLAY] = {"play", 0, NULL, "animate in the terminal; Ctrl+C ends a loop"},
    [FLAG_COMMANDS] = {"commands", 'c', "COMMANDS", "commands, with ; between them"},
    [FLAG_SCRIPT] = {"script", 'f', "SCRIPT", "a file of commands"},
    [FLAG_AS] = {"as", 0, "NAME", "the new name"},
    [FLAG_ONLY] =
        {"only", 0, "CREATURE",
         "rename only for this creature, given by name or by one of its files; may be repeated"},
    [FLAG_ONTO] = {"onto", 0, "RIG", "the rig that the clips are to move, named as for --rig"},
    [FLAG_MAP] = {"map", 0, "BONE=BONE",
                  "pair a source bone with one of --onto; BONE= unpairs it; may be repeated"},
    [FLAG_PAIR] = {"pair", 0, "BONE=BONE", "two bones that swap when mirroring; may be repeated"},
    [FLAG_NEGATE] = {"negate", 0, "NAME",
                     "a Molang input that changes sign when mirroring; may be repeated"},
    [FLAG_FORCE] = {"force", 0, NULL, "replace twins, or extracted files, that differ"},
    [FLAG_CHECK] = {"check", 0, NULL, "write nothing; exit 1 if a twin is missing or differs"},
    [FLAG_FIX] = {"fix", 0, NULL, "mend what is safe to mend, in place"},
    [FLAG_RIGS] = {"rigs", 0, NULL, "say which rig and texture show each file, and why"},
    [FLAG_BASE] = {"base", 0, "PACK",
                   "a pack whose clips, rigs and textures this one may use, such as vanilla's"},
    [FLAG_IGNORE] = {"ignore", 0, "RULE,...", "turn rules off; may be repeated"},
    [FLAG_RULE] = {"rule", 0, "RULE,...",
                   "run only these rules; --fix then also makes their fixes that need a guess"},
    [FLAG_RULES] = {"rules", 0, NULL, "list the rules"},
    [FLAG_TO] = {"to", 0, "TARGET",
                 "what to write: {export names}; for export also java or neoforge"},
    [FLAG_TOLERANCE] =
        {"tolerance", 0, "DEGREES",
         "the error allowed (default 0.1); a tenth of it in pixels, a hundredth in scale"},
    [FLAG_PREFIX] = {"prefix", 0, "STEM",
                     "for names like animation.STEM.NAME (default: the file's)"},
    [FLAG_PACKAGE] = {"package", 0, "NAME",
                      "the Java class's package (default: the folders below src/SET/java)"},
    [FLAG_KEEP_BONES] = {"keep-bones", 0, NULL, "do not rename the player's bones"},
    [FLAG_MINIFY] = {"minify", 0, NULL, "write one line, with no spaces or needless zeros"},
    [FLAG_LENGTH] = {"length", 0, "SECONDS", "how much to bake of a clip that has no length"},
    [FLAG_OURS] = {"ours", 0, NULL, "settle each conflict our way, with no markers"},
    [FLAG_THEIRS] = {"theirs", 0, NULL, "settle each conflict their way, with no markers"},
    [FLAG_DETAILS] = {"details", 0, NULL,
                      "list every key, even of a clip that was only retimed or mirrored"},
    [FLAG_OUTPUT] = {"output", 'o', "PATH", "write there, not to standard output"},
    [FLAG_IN_PLACE] = {"in-place", 'i', NULL, "change the files themselves"},
    [FLAG_DRY_RUN] = {"dry-run", 0, NULL, "write nothing; show the change as a unified diff"},
    [FLAG_TARGET] = {"target", 0, "TARGET", "the game or mod that plays the input: {names}"},
    [FLAG_RIG] = {"rig", 0, "RIG", "a .geo.json or .bbmodel, player, bedrock-player or pal-player"},
    [FLAG_GEOMETRY] = {"geometry", 0, "ID", "which geometry to use, if the rig's file has several"},
    [FLAG_VAR] = {"var", 0, "NAME=VALUE", "a Molang variable or query; may be repeated"},
    [FLAG_SEED] = {"seed", 0, "N", "for Molang's random functions (default 0)"},
    [FLAG_JSON] = {"json", 0, NULL, "print JSON"},
    [FLAG_HELP] = {"help", 'h', NULL, "show this help"},
};

const FlagInfo *options_info(Flag flag)
{
    return &FLAGS[flag];
}

bool flags_have(FlagSet flags, Flag flag)
{
    return flag == FLAG_HELP || (flags >> flag & 1) != 0;
}

Flag options_find(const char *word)
{
    const char *name = word + strlen("--");
    const size_t length = strcspn(name, "=");
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        if (strlen(FLAGS[flag].name) == length && text_starts_with(name, FLAGS[flag].name))
            return flag;
    return FLAG_COUNT;
}

/* What getopt_long returns besides letters. A long option gives GOT_LONG plus its Flag. */
enum { GOT_OPERAND = 1, GOT_NO_VALUE = ':', GOT_LONG = 256 };

/* The flags of one subcommand, as getopt_long wants them. */
typedef struct {
    struct option names[FLAG_COUNT + 1];
    Buffer letters;
} GetoptTable;

/* A flag that takes no value is declared with an optional one. So -ih and --json=1 are reported as
 * "takes no value", and each call of getopt_long uses up whole words. */
static void describe_for_getopt(GetoptTable *table, FlagSet allowed)
{
    size_t count = 0;
    /* "-" keeps operands in their place, and ":" leaves the messages to us. */
    buffer_add(&table->letters, "-:");
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        const FlagInfo *info = &FLAGS[flag];
        if (!flags_have(allowed, flag))
            continue;
        const int argument = info->value ? required_argument : optional_argument;
        table->names[count++] = (struct option){info->name, argument, NULL, GOT_LONG + (int)flag};
        if (info->letter)
            buffer_printf(&table->letters, info->value ? "%c:" : "%c::", info->letter);
    }
}

/* The flag that getopt_long found in `word`, or FLAG_COUNT. It also finds abbreviations. Those are
 * refused, since a script that used one would break when a later release adds a similar flag. */
static Flag found_flag(int got, const char *word)
{
    if (got >= GOT_LONG) {
        const Flag flag = (Flag)(got - GOT_LONG);
        return options_find(word) == flag ? flag : FLAG_COUNT;
    }
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        if (FLAGS[flag].letter == got)
            return flag;
    return FLAG_COUNT;
}

/* How much of the word is the option: "--clip" of "--clip=walk", and "-o" of "-oout.json". */
static int name_length(const char *word)
{
    return text_starts_with(word, "--") ? (int)strcspn(word, "=") : 2;
}

static bool explain_unknown(const char *word, FlagSet allowed, Error *error)
{
    Arena arena = {0};
    Suggestion suggestion = {.wanted = word};
    if (text_starts_with(word, "--"))
        suggestion.wanted = arena_printf(&arena, "%.*s", name_length(word), word);
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        if (flags_have(allowed, flag))
            suggestion_offer(&suggestion, arena_printf(&arena, "--%s", FLAGS[flag].name));
    error_set(error, ERROR_INPUT, "there is no option %s here%s", suggestion.wanted,
              suggestion.best ? suggestion_text(&suggestion).text : "; see --help");
    arena_free(&arena);
    return false;
}

/* Takes in one result of getopt_long, which it made of `word`. */
static bool take_option(Options *options, FlagSet allowed, int got, const char *word, Error *error)
{
    if (got == GOT_OPERAND) {
        strings_add(&options->operands, word);
        return true;
    }
    const Flag flag = found_flag(got == GOT_NO_VALUE ? optopt : got, word);
    if (flag == FLAG_COUNT)
        return explain_unknown(word, allowed, error);
    if (got == GOT_NO_VALUE)
        return BAD_INPUT(error, "%s needs a value: %s", word, FLAGS[flag].value);
    if (optarg && !FLAGS[flag].value)
        return BAD_INPUT(error, "%.*s takes no value", name_length(word), word);
    strings_add(&options->values[flag], optarg ? optarg : "");
    return true;
}

bool options_parse(Options *options, FlagSet allowed, int argc, char **argv, Error *error)
{
    GetoptTable table = {0};
    describe_for_getopt(&table, allowed);
    *options = (Options){0};
    bool done = true;
    while (done && optind < argc) {
        const char *word = argv[optind];
        const int got = getopt_long(argc, argv, buffer_text(&table.letters), table.names, NULL);
        if (got == -1)
            break;
        done = take_option(options, allowed, got, word, error);
    }
    /* What is left came after "--". */
    for (int i = optind; done && i < argc; i++)
        strings_add(&options->operands, argv[i]);
    buffer_free(&table.letters);
    return done;
}

void options_free(Options *options)
{
    strings_free(&options->operands);
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        strings_free(&options->values[flag]);
}

bool options_has(const Options *options, Flag flag)
{
    return options->values[flag].count > 0;
}

const char *options_text(const Options *options, Flag flag)
{
    const Strings *values = &options->values[flag];
    return values->count ? values->items[values->count - 1] : NULL;
}

bool options_number(const Options *options, Flag flag, double *value, Error *error)
{
    const char *text = options_text(options, flag);
    if (text && (!number_parse(text, value) || fabs(*value) > NUMBER_LIMIT))
        return BAD_INPUT(error, "--%s needs a number up to a billion, not '%s'", FLAGS[flag].name,
                         text);
    return true;
}

void options_describe(FlagSet flags, const char *const *own_help, Buffer *out)
{
    enum { HELP_COLUMN = 23 };
    Arena arena = {0};
    for (Flag flag = 0; flag < FLAG_HELP; flag++) {
        if (!flags_have(flags, flag))
            continue;
        const char *help = own_help && own_help[flag] ? own_help[flag] : FLAGS[flag].help;
        const size_t start = out->length;
        if (FLAGS[flag].letter)
            buffer_printf(out, "  -%c", FLAGS[flag].letter);
        else
            buffer_printf(out, "  --%s", FLAGS[flag].name);
        buffer_printf(out, " %s", FLAGS[flag].value ? FLAGS[flag].value : "");
        buffer_printf(out, "%*s%s\n", HELP_COLUMN - (int)(out->length - start), "",
                      target_fill_in(&arena, help));
    }
    arena_free(&arena);
}
