/* Completes command names, and arguments by the kind that the usage gives them. */
#include "usage.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/check/check.h"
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
    (void)session, (void)typed;
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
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

static void offer_paths(Session *session, const char *typed, Strings *all)
{
    const int kept = (int)(path_name(typed) - typed);
    char *expanded = path_expand_home(typed);
    expanded[path_name(expanded) - expanded] = '\0';
    Strings paths = {0};
    (void)session;
    folder_list(*expanded ? expanded : ".", &paths);
    for (size_t i = 0; i < paths.count; i++)
        strings_printf(all, "%.*s%s%s", kept, typed, path_name(paths.items[i]),
                       file_is_folder(paths.items[i]) ? "/" : "");
    strings_free(&paths);
    free(expanded);
}

static const struct {
    const char *kind;
    void (*offer)(Session *session, const char *typed, Strings *all);
} KINDS[] = {
    {"CLIP", offer_clips},        {"BONE", offer_bones},     {"BONES", offer_bones},
    {"CHANNELS", offer_channels}, {"EASING", offer_easings}, {"VARIABLE", offer_inputs},
    {"PATH", offer_paths},        {"RULE", offer_rules},     {"PROPERTY", offer_properties},
};

static void offer_argument(Session *session, const Command *command, size_t index,
                           const char *typed, Strings *all)
{
    Arena arena = {0};
    for (const char *choice = usage_word(&arena, command->usage, index); *choice;) {
        const char *word = arena_strndup(&arena, choice, strcspn(choice, "|"));
        if (is_lower(*word))
            strings_add(all, word);
        for (size_t i = 0; i < COUNT_OF(KINDS); i++)
            if (text_equal(word, KINDS[i].kind))
                KINDS[i].offer(session, typed, all);
        choice += strlen(word) + (choice[strlen(word)] ? 1 : 0);
    }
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

/* Words that start with what is typed; failing that, those that hold it. */
static void keep_matches(const Strings *all, const char *typed, Strings *words)
{
    for (size_t i = 0; i < all->count; i++)
        if (text_starts_with_folded(all->items[i], typed))
            strings_add(words, all->items[i]);
    const bool none = words->count == 0;
    for (size_t i = 0; none && i < all->count; i++)
        if (text_contains_folded(all->items[i], typed))
            strings_add(words, all->items[i]);
}

size_t command_complete(const Interpreter *interpreter, const char *line, Strings *words)
{
    const size_t length = strlen(line);
    Statement last = {0};
    Statement next;
    for (size_t offset = 0; command_read(line, &offset, &next); last = next)
        strings_free(&last.words);
    if (strchr(line + last.end, ';'))
        strings_free(&last.words);
    const bool in_word = last.words.count && last.end == length;
    const char *typed = in_word ? last.words.items[last.words.count - 1] : "";
    const size_t position = last.words.count - (in_word ? 1 : 0);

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
    return in_word ? last.last_word_start : length;
}
