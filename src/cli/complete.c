/* Completes a shell's command line. Where it prints nothing, the shell offers files. */
#include "cli.h"

#include "keybone/base/text.h"
#include "keybone/check/check.h"
#include "keybone/render/render.h"

#include <stdlib.h>
#include <string.h>

/* As a shell would, but for a quote that is still open. The last word may be empty. */
static Strings split_line(const char *line)
{
    Strings words = {0};
    Buffer word = {0};
    char quote = '\0';
    for (; *line; line++) {
        if (*line == '\\' && line[1] && quote != '\'')
            buffer_add_char(&word, *++line);
        else if (quote ? *line == quote : *line == '\'' || *line == '"')
            quote = (char)(quote ? '\0' : *line);
        else if (quote || !is_space(*line))
            buffer_add_char(&word, *line);
        else if (word.length)
            ARRAY_PUSH(words, buffer_take(&word));
    }
    ARRAY_PUSH(words, buffer_take(&word));
    return words;
}

static void offer_choices(const char *choices, Strings *all)
{
    for (; *choices; choices += strspn(choices, "|")) {
        strings_printf(all, "%.*s", (int)strcspn(choices, "|"), choices);
        choices += strcspn(choices, "|");
    }
}

static void offer_from_document(Document *document, bool bones, Strings *all)
{
    Arena arena = {0};
    if (bones)
        pack_list_bones(document_outline(document, &arena), all);
    for (size_t i = 0; !bones && i < document->clips.count; i++)
        strings_add(all, document->clips.items[i].name);
    arena_free(&arena);
}

/* The files and packs that the line already names. */
static Options named_on(const Strings *words)
{
    Options named = {0};
    for (size_t i = 1; i + 1 < words->count; i++) {
        Buffer word = {0};
        const bool by_variable = text_starts_with(words->items[i], "$HOME/");
        buffer_printf(&word, "%s%s", by_variable ? "~" : "",
                      words->items[i] + (by_variable ? strlen("$HOME") : 0));
        char *path = path_expand_home(buffer_text(&word));
        if (file_is_regular(path) || (file_is_folder(path) && !subcommand_named(path)))
            strings_add(&named.operands, path);
        free(path);
        buffer_free(&word);
    }
    return named;
}

static void offer_entities(const Strings *words, Strings *all)
{
    Options named = named_on(words);
    for (size_t i = 0; i < named.operands.count; i++)
        entity_files_list(named.operands.items[i], all);
    options_free(&named);
}

static void offer_from_files(const Strings *words, bool bones, Strings *all)
{
    Options named = named_on(words);
    Inputs inputs = cli_inputs(&named);
    for (size_t i = 0; i < inputs.paths.count; i++) {
        Error ignored;
        Document *document = cli_open_input(&inputs, i, NULL, &ignored);
        if (document)
            offer_from_document(document, bones, all);
        document_free(document);
    }
    cli_inputs_free(&inputs);
    options_free(&named);
}

static void offer_values(Flag flag, const Strings *words, Strings *all)
{
    if (flag == FLAG_CLIP || flag == FLAG_OVER || flag == FLAG_BONE || flag == FLAG_MASK)
        offer_from_files(words, flag == FLAG_BONE || flag == FLAG_MASK, all);
    if (flag == FLAG_ENTITY)
        offer_entities(words, all);
    /* Offering nothing leaves the shell to offer files, which most rigs are. */
    if (flag == FLAG_RIG && *words->items[words->count - 1])
        offer_choices("player|bedrock-player", all);
    if (flag == FLAG_TARGET || flag == FLAG_TO)
        offer_choices(TARGET_CHOICES, all);
    for (View view = 0; flag == FLAG_VIEW && view < VIEW_COUNT; view++)
        strings_add(all, view_name(view));
    for (size_t i = 0; flag == FLAG_IGNORE && i < check_rule_count(); i++)
        strings_add(all, check_rule_at(i)->name);
    offer_choices(flag == FLAG_STYLE  ? PICTURE_STYLES
                  : flag == FLAG_LERP ? "step|linear|catmullrom"
                                      : "",
                  all);
}

/* Gives the part of the last word that stands before what was offered. */
static size_t offer(const Strings *words, Strings *all)
{
    const char *typed = words->items[words->count - 1];
    const Subcommand *named = words->count > 2 ? subcommand_named(words->items[1]) : NULL;
    const FlagSet flags = (named ? named : &EDIT_SUBCOMMAND)->flags | FLAG(HELP);
    const bool joined = text_starts_with(typed, "--") && strchr(typed, '=');
    const char *before = joined ? typed : words->count > 2 ? words->items[words->count - 2] : "";
    const Flag flag = text_starts_with(before, "--") ? options_find(before) : FLAG_COUNT;
    if (flag != FLAG_COUNT && options_info(flag)->value && (joined || !strchr(before, '='))) {
        offer_values(flag, words, all);
        return joined ? strcspn(typed, "=") + 1 : 0;
    }
    for (Flag each = 0; typed[0] == '-' && each < FLAG_COUNT; each++)
        if (flags >> each & 1)
            strings_printf(all, "--%s", options_info(each)->name);
    for (const Subcommand *const *each = SUBCOMMANDS; words->count == 2 && *each; each++)
        strings_add(all, (*each)->name);
    return 0;
}

static bool complete(const Options *options, Error *error)
{
    Strings words = split_line(options->operands.items[0]);
    Strings all = {0};
    Buffer out = {0};
    const char *typed = words.items[words.count - 1];
    const size_t kept = offer(&words, &all);
    (void)error;
    strings_sort(&all);
    for (size_t i = 0; i < all.count; i++) {
        const char *word = all.items[i];
        Buffer shown = {0};
        text_escape(&shown, word, strlen(word));
        if (text_starts_with(word, typed + kept) && shown.length == strlen(word) &&
            (i == 0 || !text_equal(word, all.items[i - 1])))
            buffer_printf(&out, "%.*s%s\n", (int)kept, typed, word);
        buffer_free(&shown);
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
    .summary = "Print what may end a command line, for a shell's completion",
    .least_operands = 1,
    .most_operands = 1,
    .run = complete,
};
