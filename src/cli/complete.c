/* `keybone complete`: completes the last word of a shell's command line. It gathers all the words
 * that could stand there, and prints those that start with what has been typed. Where it prints
 * nothing, the shell offers files. */
#include "cli.h"

#include "input.h"
#include "keybone/base/text.h"
#include "keybone/check/check.h"
#include "keybone/convert/java_export.h"
#include "keybone/format/effect_names.h"
#include "keybone/format/project.h"
#include "keybone/pack/entity_files.h"
#include "keybone/render/render.h"
#include "keybone/term/graphics.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>

/* Adds the names of one kind, such as clips, that a document has. */
typedef void NameLister(Document *document, Strings *all);

/* Splits words as a shell would, except that a quote may still be open. There is always a last
 * word, which is empty if the line ends in a space. */
static Strings split_line(const char *line)
{
    Strings words = {0};
    Buffer word = {0};
    char quote = '\0';
    for (; *line; line++) {
        const bool is_escape = *line == '\\' && line[1] && quote != '\'';
        if (is_escape) {
            line++;
            buffer_add_char(&word, *line);
        } else if (*line == quote) {
            quote = '\0';
        } else if (!quote && (*line == '\'' || *line == '"')) {
            quote = *line;
        } else if (quote || !is_space(*line)) {
            buffer_add_char(&word, *line);
        } else if (word.length) {
            ARRAY_PUSH(words, buffer_take(&word));
        }
    }
    ARRAY_PUSH(words, buffer_take(&word));
    return words;
}

static const char *last_word(const Strings *words)
{
    return words->items[words->count - 1];
}

/* The choices have bars between them, as in "step|linear". */
static void offer_choices(const char *choices, Strings *all)
{
    while (*choices) {
        const size_t length = strcspn(choices, "|");
        strings_printf(all, "%.*s", (int)length, choices);
        choices += length;
        choices += strspn(choices, "|");
    }
}

static void list_clips(Document *document, Strings *all)
{
    for (size_t i = 0; i < document->clips.count; i++)
        strings_add(all, document->clips.items[i].name);
}

static void list_bones(Document *document, Strings *all)
{
    Arena arena = {0};
    pack_list_bones(document_outline(document, &arena), all);
    arena_free(&arena);
}

/* The shell has not yet expanded "~" or "$HOME" in the line. The caller frees the path. */
static char *expand_home(const char *word)
{
    if (!text_starts_with(word, "$HOME/"))
        return path_expand_home(word);
    Buffer with_tilde = {0};
    buffer_printf(&with_tilde, "~%s", word + strlen("$HOME"));
    char *path = path_expand_home(buffer_text(&with_tilde));
    buffer_free(&with_tilde);
    return path;
}

/* Returns options whose operands are the files and packs that the line already names. */
static Options paths_on_line(const Strings *words)
{
    Options named = {0};
    for (size_t i = 1; i + 1 < words->count; i++) {
        char *path = expand_home(words->items[i]);
        const bool is_pack = file_is_folder(path) && !subcommand_named(path);
        if (is_pack || file_is_regular(path))
            strings_add(&named.operands, path);
        free(path);
    }
    return named;
}

static void list_effects(Document *document, Strings *all)
{
    Arena arena = {0};
    StringNodes names = {0};
    for (size_t i = 0; i < document->clips.count; i++)
        clip_list_effect_names(document_clip(document, i), &names);
    for (size_t i = 0; i < names.count; i++)
        strings_add(all, json_string(&arena, names.items[i]));
    ARRAY_FREE(names);
    arena_free(&arena);
}

static void offer_entities(const Strings *words, Strings *all)
{
    Options named = paths_on_line(words);
    for (size_t i = 0; i < named.operands.count; i++)
        entity_files_list(named.operands.items[i], all);
    options_free(&named);
}

static void offer_from_files(const Strings *words, NameLister *list, Strings *all)
{
    Options named = paths_on_line(words);
    Inputs inputs = cli_inputs(&named);
    for (size_t i = 0; i < inputs.paths.count; i++) {
        Error ignored;
        Document *document = cli_open_input(&inputs, i, NULL, &ignored);
        if (document)
            list(document, all);
        document_free(document);
    }
    cli_inputs_free(&inputs);
    options_free(&named);
}

static void offer_values(Flag flag, const Strings *words, Strings *all)
{
    switch (flag) {
    case FLAG_EFFECT:
        offer_from_files(words, list_effects, all);
        break;
    case FLAG_CLIP:
    case FLAG_EACH:
    case FLAG_OVER:
        offer_from_files(words, list_clips, all);
        break;
    case FLAG_BONE:
    case FLAG_MASK:
        offer_from_files(words, list_bones, all);
        break;
    case FLAG_ENTITY:
        offer_entities(words, all);
        break;
    case FLAG_RIG:
        /* Offering nothing leaves the shell to offer files, which most rigs are. */
        if (*last_word(words))
            offer_choices("player|bedrock-player|pal-player", all);
        break;
    case FLAG_TARGET:
    case FLAG_TO:
        offer_choices(TARGET_CHOICES, all);
        if (flag == FLAG_TO && strings_contain(words, "export"))
            offer_choices(&JAVA_FORM_CHOICES[1], all);
        break;
    case FLAG_VIEW:
        for (View view = 0; view < VIEW_COUNT; view++)
            strings_add(all, view_name(view));
        break;
    case FLAG_IGNORE:
    case FLAG_RULE:
        for (size_t i = 0; i < check_rule_count(); i++)
            strings_add(all, check_rule_at(i)->name);
        break;
    case FLAG_STYLE:
        offer_choices(PICTURE_STYLES "|" PIXEL_STYLES, all);
        break;
    case FLAG_BLOCK_GLYPHS:
        offer_choices(BLOCK_GLYPHS, all);
        break;
    case FLAG_LERP:
        offer_choices("step|linear|catmullrom", all);
        break;
    default:
        break;
    }
}

/* The length of "--clip=" in a word such as "--clip=wa", or 0 for any other kind of word. */
static size_t joined_flag_length(const char *word)
{
    const char *equals = strchr(word, '=');
    if (!equals || !text_starts_with(word, "--"))
        return 0;
    return (size_t)(equals - word) + 1;
}

/* The flag that the last word gives a value to, as in "--clip wa" or "--clip=wa". FLAG_COUNT if
 * there is none. */
static Flag flag_being_given(const Strings *words)
{
    const char *word = last_word(words);
    if (joined_flag_length(word) == 0) {
        if (words->count <= 2)
            return FLAG_COUNT;
        word = words->items[words->count - 2];
        if (!text_starts_with(word, "--") || strchr(word, '='))
            return FLAG_COUNT;
    }
    const Flag flag = options_find(word);
    if (flag == FLAG_COUNT || !options_info(flag)->value)
        return FLAG_COUNT;
    return flag;
}

static void offer_flags(const Strings *words, Strings *all)
{
    const Subcommand *subcommand = words->count > 2 ? subcommand_named(words->items[1]) : NULL;
    if (!subcommand)
        subcommand = &EDIT_SUBCOMMAND;
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        if (flags_have(subcommand->flags, flag))
            strings_printf(all, "--%s", options_info(flag)->name);
}

/* Returns how many bytes of the last word stand before what is offered, as "--clip=" does. */
static size_t offer(const Strings *words, Strings *all)
{
    const Flag flag = flag_being_given(words);
    if (flag != FLAG_COUNT) {
        offer_values(flag, words, all);
        return joined_flag_length(last_word(words));
    }
    if (*last_word(words) == '-')
        offer_flags(words, all);
    if (words->count == 2)
        for (const Subcommand *const *each = SUBCOMMANDS; *each; each++)
            strings_add(all, (*each)->name);
    return 0;
}

/* A name with control characters is not offered, since the shell would show it as it is. */
static bool is_printable(const char *word)
{
    Buffer escaped = {0};
    text_escape(&escaped, word, strlen(word));
    const bool unchanged = escaped.length == strlen(word);
    buffer_free(&escaped);
    return unchanged;
}

static bool complete(const Options *options, Error *error)
{
    Strings words = split_line(options->operands.items[0]);
    Strings all = {0};
    Buffer out = {0};
    const char *typed = last_word(&words);
    const size_t kept = offer(&words, &all);
    (void)error;
    strings_sort(&all);
    for (size_t i = 0; i < all.count; i++) {
        const char *word = all.items[i];
        const bool is_repeat = i > 0 && text_equal(word, all.items[i - 1]);
        if (!is_repeat && text_starts_with(word, typed + kept) && is_printable(word))
            buffer_printf(&out, "%.*s%s\n", (int)kept, typed, word);
    }
    cli_print(&out);
    buffer_free(&out);
    strings_free(&all);
    strings_free(&words);
    return true;
}

const Subcommand COMPLETE_SUBCOMMAND = {
    .name = "complete",
    .usage = "LINE",
    .summary = "Print the completions of a command line, for a shell",
    .least_operands = 1,
    .most_operands = 1,
    .run = complete,
};
