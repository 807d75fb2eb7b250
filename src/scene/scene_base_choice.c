/* Reads what the user says about a base, such as "setup,bob" or "-tail_default". */
#include "keybone/base/text.h"
#include "scene_parts.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES_LISTED = 4 };

/* The clips that a name may mean. A nearer group hides the others, so that in a whole pack "setup"
 * means the open creature's. */
typedef enum { GROUP_BASE, GROUP_FILE, GROUP_ENTITY, GROUP_OPEN_FILES, GROUP_COUNT } Group;

void base_choice_free(BaseChoice *choice)
{
    strings_free(&choice->added);
    strings_free(&choice->dropped);
    choice->without_found = false;
}

void base_choice_copy(BaseChoice *to, const BaseChoice *from)
{
    base_choice_free(to);
    to->without_found = from->without_found;
    for (size_t i = 0; i < from->added.count; i++)
        strings_add(&to->added, from->added.items[i]);
    for (size_t i = 0; i < from->dropped.count; i++)
        strings_add(&to->dropped, from->dropped.items[i]);
}

static void add_clip_names(const Document *document, Strings *names)
{
    ARRAY_EACH (const ClipSlot, slot, document->clips)
        strings_add(names, slot->name);
}

static void add_matches(const Strings *offers, const char *name, Strings *matches)
{
    if (strings_contain(offers, name)) {
        strings_add(matches, name);
        return;
    }
    for (size_t i = 0; i < offers->count; i++) {
        const char *offer = offers->items[i];
        if (text_matches_glob(offer, name) || clip_name_ends_in_words(offer, name))
            strings_add_once(matches, offer);
    }
}

static bool explain_no_match(const Strings *groups, Group first, Group last, const char *name,
                             Error *error)
{
    Suggestion suggestion = {.wanted = name};
    for (Group group = first; group <= last; group++)
        for (size_t i = 0; i < groups[group].count; i++)
            clip_name_suggest(&suggestion, groups[group].items[i]);
    const char *where = first == GROUP_BASE ? "the base has" : "there is";
    return BAD_INPUT(error, "%s no clip '%s'%s", where, name, suggestion_text(&suggestion).text);
}

/* Only a glob may mean several clips. */
static bool find_matches(const Strings *groups, Group first, Group last, const char *name,
                         Strings *matches, Error *error)
{
    for (Group group = first; group <= last && matches->count == 0; group++)
        add_matches(&groups[group], name, matches);
    if (matches->count == 0)
        return explain_no_match(groups, first, last, name, error);
    if (matches->count == 1 || text_is_glob(name))
        return true;
    Buffer list = {0};
    strings_join(matches, MOST_NAMES_LISTED, &list);
    error_set(error, ERROR_INPUT, "'%s' could mean %s", name, list.data);
    buffer_free(&list);
    return false;
}

static bool apply_item(const Strings *groups, const char *item, BaseChoice *choice, Error *error)
{
    const bool drops = item[0] == '-';
    const char *name = drops || item[0] == '+' ? item + 1 : item;
    Strings matches = {0};
    const bool found =
        drops ? find_matches(groups, GROUP_BASE, GROUP_BASE, name, &matches, error)
              : find_matches(groups, GROUP_FILE, GROUP_OPEN_FILES, name, &matches, error);
    for (size_t i = 0; found && i < matches.count; i++) {
        strings_remove(drops ? &choice->added : &choice->dropped, matches.items[i], text_equal);
        strings_add_once(drops ? &choice->dropped : &choice->added, matches.items[i]);
    }
    strings_free(&matches);
    return found;
}

static bool apply_list(const Strings *groups, const char *list, BaseChoice *choice, Error *error)
{
    if (list[0] != '+' && list[0] != '-') {
        base_choice_free(choice);
        choice->without_found = true;
    }
    bool applied = true;
    do {
        char *item = mem_strndup(list, strcspn(list, ","));
        applied = apply_item(groups, item, choice, error);
        list += strlen(item);
        list += strspn(list, ", ");
        free(item);
    } while (applied && *list);
    return applied;
}

bool scene_base_choose(SceneBase *base, Document *document, const char *clip, const char *word,
                       BaseChoice *choice, Error *error)
{
    if (text_equal(word, "auto") || text_equal(word, "off")) {
        base_choice_free(choice);
        choice->without_found = text_equal(word, "off");
        return true;
    }
    Strings groups[GROUP_COUNT] = {0};
    const BaseClips *present = scene_base_find(base, document, clip, choice);
    ARRAY_EACH (const BaseClip, layer, present->list)
        strings_add(&groups[GROUP_BASE], layer->clip->name);
    add_clip_names(document, &groups[GROUP_FILE]);
    scene_base_list_offers(base, document, clip, &groups[GROUP_ENTITY]);
    const Documents *open = scene_base_open_documents(base);
    for (size_t i = 0; i < open->count; i++)
        add_clip_names(open->items[i], &groups[GROUP_OPEN_FILES]);

    BaseChoice changed = {0};
    base_choice_copy(&changed, choice);
    const bool chosen = apply_list(groups, word, &changed, error);
    if (chosen)
        base_choice_copy(choice, &changed);
    base_choice_free(&changed);
    for (Group group = 0; group < GROUP_COUNT; group++)
        strings_free(&groups[group]);
    return chosen;
}
