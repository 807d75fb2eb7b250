/* Each kind of search lists its candidates in a clip, and keeps those that match. */
#include "keybone/check/search.h"

#include "keybone/base/text.h"
#include "keybone/format/effect_names.h"

#include <string.h>

static bool name_matches(const char *name, const char *wanted)
{
    return text_equal_folded(name, wanted) || text_matches_glob(name, wanted);
}

static void find_bones(const Clip *clip, const char *wanted, SearchHits *hits)
{
    for (const Bone *bone = clip->bones; bone < clip->bones + clip->bone_count; bone++) {
        /* A target may read a bone by another name than the one that is written. */
        const bool is_written_so = bone->node->name && text_equal_folded(bone->node->name, wanted);
        if (is_written_so || name_matches(bone->name, wanted))
            ARRAY_PUSH(*hits, (SearchHit){bone->node->member_start, bone->name});
    }
}

/* A project's timeline has a line for each instruction. Its semicolon need not be asked for. */
static bool effect_matches(Arena *arena, const char *text, const char *wanted)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        char *line = arena_strndup(arena, text, length);
        if (name_matches(line, wanted))
            return true;
        if (text_ends_with(line, ";"))
            line[length - 1] = '\0';
        if (name_matches(line, wanted))
            return true;
        text += length + strspn(text + length, "\n");
    }
    return false;
}

static void find_effects(Arena *arena, const Clip *clip, const char *wanted, SearchHits *hits)
{
    StringNodes names = {0};
    clip_list_effect_names(clip, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *text = json_string(arena, names.items[i]);
        if (effect_matches(arena, text, wanted))
            ARRAY_PUSH(*hits, (SearchHit){names.items[i]->start, text});
    }
    ARRAY_FREE(names);
}

/* The word that a one-letter prefix such as the q of "q.x" is short for, or NULL. */
static const char *long_prefix(const char *text, const char *at)
{
    static const char *const prefixes[] = {"query", "variable", "temp", "context"};
    if (at[1] != '.' || (at > text && (is_word_character(at[-1]) || at[-1] == '.')))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (to_lower(*at) == prefixes[i][0])
            return prefixes[i];
    return NULL;
}

/* Spells Molang in lower case, with no spaces and no short prefixes. */
static void spell_plainly(const char *text, Buffer *out)
{
    buffer_truncate(out, 0);
    for (const char *at = text; *at; at++) {
        const char *prefix = long_prefix(text, at);
        if (prefix)
            buffer_add(out, prefix);
        else if (!is_space(*at))
            buffer_add_char(out, to_lower(*at));
    }
}

static void add_value(void *nodes, const Bone *bone, const Channel *channel, const Key *key,
                      const Part *part)
{
    (void)bone, (void)channel, (void)key;
    if (json_is(part->node, JSON_STRING))
        ARRAY_PUSH(*(StringNodes *)nodes, part->node);
}

static void find_molang(Arena *arena, const Clip *clip, const char *wanted, SearchHits *hits)
{
    StringNodes nodes = {0};
    clip_each_molang(clip, add_value, &nodes);
    clip_list_effect_scripts(clip, &nodes);
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++)
        if (property != PROPERTY_FACE && json_is(clip->properties[property], JSON_STRING))
            ARRAY_PUSH(nodes, clip->properties[property]);
    Buffer part = {0};
    Buffer whole = {0};
    spell_plainly(wanted, &part);
    for (size_t i = 0; i < nodes.count; i++) {
        const char *text = json_string(arena, nodes.items[i]);
        spell_plainly(text, &whole);
        if (strstr(buffer_text(&whole), buffer_text(&part)))
            ARRAY_PUSH(*hits, (SearchHit){nodes.items[i]->start, text});
    }
    buffer_free(&whole);
    buffer_free(&part);
    ARRAY_FREE(nodes);
}

static int compare_hits(const void *first, const void *second)
{
    const SearchHit *a = first;
    const SearchHit *b = second;
    return (a->at > b->at) - (a->at < b->at);
}

SearchHits search_clip(Arena *arena, const Clip *clip, Search search)
{
    SearchHits hits = {0};
    if (search.kind == SEARCH_BONE)
        find_bones(clip, search.wanted, &hits);
    else if (search.kind == SEARCH_EFFECT)
        find_effects(arena, clip, search.wanted, &hits);
    else
        find_molang(arena, clip, search.wanted, &hits);
    array_sort(hits.items, hits.count, sizeof *hits.items, compare_hits);
    /* One string may be the value of three axes, and of both sides of a key. */
    size_t kept = 0;
    ARRAY_EACH (const SearchHit, hit, hits)
        if (kept == 0 || hit->at != hits.items[kept - 1].at)
            hits.items[kept++] = *hit;
    hits.count = kept;
    return hits;
}
