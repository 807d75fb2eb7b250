/* `keybone find`: lists the clips that use a bone, an effect or some Molang, a line for each. */
#include "cli.h"

#include "input.h"
#include "keybone/base/text.h"
#include "keybone/check/search.h"
#include "output.h"

#include <string.h>

typedef struct {
    Search search;
    cJSON *clips; /* the list in the --json report, or NULL */
    size_t found, unreadable;
    Strings names; /* of the bones or effects that there are, until one is found */
    NameIndex name_index;
} Job;

/* Finds the line and column of a clip's hits. Its place moves on through the file. */
typedef struct {
    const Document *document;
    const Clip *clip;
    TextPlace place;
} LineCounter;

static bool read_search(const Options *options, Search *search, Error *error)
{
    static const Flag flags[] = {
        [SEARCH_BONE] = FLAG_BONE, [SEARCH_EFFECT] = FLAG_EFFECT, [SEARCH_MOLANG] = FLAG_MOLANG};
    size_t given = 0;
    for (SearchKind kind = 0; kind < COUNT_OF(flags); kind++) {
        given += options->values[flags[kind]].count;
        if (options_has(options, flags[kind]))
            *search = (Search){kind, options_text(options, flags[kind])};
    }
    if (given > 1)
        return BAD_INPUT(error, "find looks for one thing at a time");
    if (given == 0 || !search->wanted || !search->wanted[strspn(search->wanted, " ")])
        return BAD_INPUT(error, "find needs one of --bone GLOB, --effect GLOB and --molang TEXT");
    return true;
}

static TextPlace locate(LineCounter *counter, const SearchHit *hit)
{
    const Document *document = counter->document;
    text_advance(&counter->place, document->file.text.data,
                 document_offset(document, counter->clip, hit->at));
    return counter->place;
}

static void print_clip(LineCounter *counter, const SearchHits *hits)
{
    const TextPlace place = locate(counter, hits->items);
    Buffer line = {0};
    Buffer shown = {0};
    buffer_printf(&line, "%s:%zu:%zu: %s: %s", document_name(counter->document), place.line,
                  place.column, counter->clip->name, hits->items[0].text);
    if (hits->count > 1)
        buffer_printf(&line, " (and %zu more)", hits->count - 1);
    cli_add_line(&shown, &line);
    cli_print(&shown);
    buffer_free(&shown);
}

static void add_place(cJSON *object, TextPlace place)
{
    cJSON_AddNumberToObject(object, "line", (double)place.line);
    cJSON_AddNumberToObject(object, "column", (double)place.column);
}

static cJSON *describe_clip(LineCounter *counter, const SearchHits *hits)
{
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "file", counter->document->file.path);
    add_place(entry, locate(counter, hits->items));
    cJSON_AddStringToObject(entry, "clip", counter->clip->name);
    cJSON *matches = cJSON_AddArrayToObject(entry, "matches");
    ARRAY_EACH (const SearchHit, hit, *hits) {
        cJSON *match = cJSON_CreateObject();
        add_place(match, locate(counter, hit));
        cJSON_AddStringToObject(match, "text", hit->text);
        cJSON_AddItemToArray(matches, match);
    }
    return entry;
}

static void remember_names(Job *job, Arena *arena, const Clip *clip)
{
    SearchHits all = search_clip(arena, clip, (Search){job->search.kind, "*"});
    ARRAY_EACH (const SearchHit, hit, all) {
        if (names_get(&job->name_index, hit->text) != NOT_FOUND)
            continue;
        strings_add(&job->names, hit->text);
        names_put(&job->name_index, job->names.items[job->names.count - 1], 0);
    }
    ARRAY_FREE(all);
}

static void search_file(Job *job, Document *document)
{
    LineCounter counter = {.document = document};
    for (size_t i = 0; i < document->clips.count; i++) {
        Arena arena = {0};
        counter.clip = document_clip(document, i);
        SearchHits hits = search_clip(&arena, counter.clip, job->search);
        if (hits.count > 0) {
            job->found++;
            if (job->clips)
                cJSON_AddItemToArray(job->clips, describe_clip(&counter, &hits));
            else
                print_clip(&counter, &hits);
        }
        if (job->found == 0 && job->search.kind != SEARCH_MOLANG)
            remember_names(job, &arena, counter.clip);
        ARRAY_FREE(hits);
        arena_free(&arena);
        document_forget_clip(document, i);
    }
}

/* One unreadable file does not hide the others, but it decides the exit code. */
static void search_inputs(Job *job, Inputs *inputs, const Target *target)
{
    for (size_t i = 0; i < inputs->paths.count; i++) {
        Error error;
        Document *document = cli_open_input(inputs, i, target, &error);
        if (document) {
            search_file(job, document);
        } else if (error.kind != ERROR_NONE) {
            cli_say_error(&error);
            job->unreadable++;
        }
        document_free(document);
    }
}

/* A part of a name is an easy mistake, since --molang does take a part. */
static bool refuse_missing(const Job *job, Error *error)
{
    const char *wanted = job->search.wanted;
    Suggestion suggestion = {.wanted = wanted};
    for (size_t i = 0; i < job->names.count; i++) {
        const char *name = job->names.items[i];
        if (strstr(name, wanted))
            return REFUSE(error, "no clip uses '%s'; '*%s*' finds names such as '%s'", wanted,
                          wanted, name);
        suggestion_offer(&suggestion, name);
    }
    return REFUSE(error, "no clip uses '%s'%s", wanted, suggestion_text(&suggestion).text);
}

/* Each fault has been told already, so its error has no message. */
static bool conclude(const Job *job, Error *error)
{
    if (job->unreadable > 0)
        return BAD_INPUT(error, "%s", "");
    return job->found > 0 || refuse_missing(job, error);
}

static bool find(const Options *options, Error *error)
{
    Job job = {0};
    const Target *target = NULL;
    if (!read_search(options, &job.search, error) || !cli_target(options, &target, error))
        return false;
    Inputs inputs = cli_inputs_with_projects(options);
    const bool is_usable = cli_inputs_are_usable(&inputs, error);
    if (is_usable) {
        cJSON *report = options_has(options, FLAG_JSON) ? cJSON_CreateObject() : NULL;
        job.clips = cJSON_AddArrayToObject(report, "clips");
        search_inputs(&job, &inputs, target);
        if (report)
            cli_print_json(report);
    }
    cli_inputs_free(&inputs);
    const bool found = is_usable && conclude(&job, error);
    names_free(&job.name_index);
    strings_free(&job.names);
    return found;
}

const Subcommand FIND_SUBCOMMAND = {
    .name = "find",
    .usage = "PATH... (--bone GLOB | --effect GLOB | --molang TEXT)",
    .summary = "List the clips that use a bone, an effect or some Molang; exit 1 if none does",
    .flags = FLAG(BONE) | FLAG(EFFECT) | FLAG(MOLANG) | FLAG(TARGET) | FLAG(JSON),
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = find,
};
