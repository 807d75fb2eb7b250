/* Completes command names, and arguments by the kind that the usage gives them. */
#include "usage.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/check/check.h"
#include "keybone/edit/compat.h"
#include "keybone/edit/operations.h"

#include <stdlib.h>
#include <string.h>

static void offer_clips(Session *session, const char *typed, Strings *all)
{
    (void)typed;
    ARRAY_EACH (const ClipSlot, slot, session->document->clips)
        strings_add(all, slot->name);
}

static void offer_bones(Session *session, const char *typed, Strings *all)
{
    const Clip *clip = session_clip(session);
    const Rig *rig = document_rig(session->document);
    (void)typed;
    for (size_t i = 0; clip && i < clip->bone_count; i++)
        strings_add(all, clip->bones[i].name);
    for (size_t i = 0; rig && i < rig->bone_count; i++)
        if (!clip || !clip_find_bone(clip, rig->bones[i].name))
            strings_add(all, rig->bones[i].name);
}

static void offer_channels(Session *session, const char *typed, Strings *all)
{
    (void)typed;
    for (ChannelKind kind = 0; kind < channel_kinds_of(session->document->runtime.target); kind++)
        strings_add(all, channel_name(kind));
}

static void offer_easings(Session *session, const char *typed, Strings *all)
{
    (void)session, (void)typed;
    for (size_t i = 0; i < EASING_COUNT; i++)
        strings_add(all, easing_name(easing_at(i)));
}

static void offer_inputs(Session *session, const char *typed, Strings *all)
{
    (void)typed;
    if (session_clip(session))
        clip_list_inputs(session_clip(session), all);
}

static void offer_rules(Session *session, const char *typed, Strings *all)
{
    (void)session, (void)typed;
    for (size_t i = 0; i < check_rule_count(); i++)
        strings_add_once(all, check_rule_at(i)->name);
}

static void offer_properties(Session *session, const char *typed, Strings *all)
{
    (void)session, (void)typed;
    for (const char *const *name = CLIP_PROPERTIES; *name; name++)
        strings_add(all, *name);
}

static void offer_actions(Session *session, const char *typed, Strings *all)
{
    (void)typed;
    compat_list_actions(session, all);
}

static void offer_held(Session *session, const char *typed, Strings *all)
{
    (void)typed;
    compat_list_held(session, all);
}

/* Offers what is in the folder that has been typed so far. The folder keeps the user's spelling, so
 * a ~ stays a ~. */
static void offer_paths(Session *session, const char *typed, Strings *all)
{
    const int folder_length = (int)(path_name(typed) - typed);
    char *folder = path_expand_home(typed);
    folder[path_name(folder) - folder] = '\0';
    Strings paths = {0};
    (void)session;
    folder_list(*folder ? folder : ".", &paths);
    for (size_t i = 0; i < paths.count; i++)
        strings_printf(all, "%.*s%s%s", folder_length, typed, path_name(paths.items[i]),
                       file_is_folder(paths.items[i]) ? "/" : "");
    strings_free(&paths);
    free(folder);
}

/* The capitalised words of a usage that completion knows. */
static const struct {
    const char *kind;
    void (*offer)(Session *session, const char *typed, Strings *all);
} KINDS[] = {
    {"CLIP", offer_clips},        {"BONE", offer_bones},     {"BONES", offer_bones},
    {"CHANNELS", offer_channels}, {"EASING", offer_easings}, {"VARIABLE", offer_inputs},
    {"PATH", offer_paths},        {"RULE", offer_rules},     {"PROPERTY", offer_properties},
    {"ACTION", offer_actions},    {"HELD", offer_held},
};

static void offer_argument(Session *session, const Command *command, size_t index,
                           const char *typed, Strings *all)
{
    Arena arena = {0};
    Strings choices = {0};
    usage_split_choices(usage_word(&arena, command->usage, index), &choices);
    for (size_t i = 0; i < choices.count; i++) {
        const char *choice = choices.items[i];
        if (is_lower(*choice))
            strings_add(all, choice);
        for (size_t k = 0; k < COUNT_OF(KINDS); k++)
            if (text_equal(choice, KINDS[k].kind))
                KINDS[k].offer(session, typed, all);
    }
    strings_free(&choices);
    arena_free(&arena);
}

static void offer_commands(const Interpreter *interpreter, Strings *all)
{
    const CommandTable tables[] = {command_table(), interpreter->extra};
    for (size_t t = 0; t < COUNT_OF(tables); t++)
        for (size_t i = 0; command_at(tables[t], i); i++)
            strings_add_once(all, command_at(tables[t], i)->name);
    strings_sort(all);
}

/* Keeps the words that start with what is typed or, if there are none, those that contain it. */
static void keep_matches(const Strings *all, const char *typed, Strings *words)
{
    for (size_t i = 0; i < all->count; i++)
        if (text_starts_with_folded(all->items[i], typed))
            strings_add(words, all->items[i]);
    if (words->count > 0)
        return;
    for (size_t i = 0; i < all->count; i++)
        if (text_contains_folded(all->items[i], typed))
            strings_add(words, all->items[i]);
}

/* The statement that is being typed. It has no words if a ';' has ended the last one. */
static Statement read_last_statement(const char *line)
{
    Statement last = {0};
    Statement next;
    size_t offset = 0;
    while (command_read(line, &offset, &next)) {
        strings_free(&last.words);
        last = next;
    }
    if (strchr(line + last.end, ';'))
        strings_free(&last.words);
    return last;
}

size_t command_complete(const Interpreter *interpreter, const char *line, Strings *words)
{
    Statement last = read_last_statement(line);
    /* After a space a new, empty word is completed. The command's name is at position 0. */
    size_t position = last.words.count;
    size_t start = strlen(line);
    const char *typed = "";
    if (last.words.count > 0 && last.end == start) {
        position--;
        start = last.last_word_start;
        typed = last.words.items[position];
    }

    Strings all = {0};
    if (position == 0) {
        offer_commands(interpreter, &all);
    } else {
        last.words.items[0][strcspn(last.words.items[0], "!")] = '\0';
        const Command *command = command_find(interpreter, last.words.items[0]);
        if (command)
            offer_argument(interpreter->session, command, position - 1, typed, &all);
    }
    keep_matches(&all, typed, words);
    strings_free(&all);
    strings_free(&last.words);
    return start;
}
