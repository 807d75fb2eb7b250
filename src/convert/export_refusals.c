/* Tells the user why an export was refused. A file can be refused in hundreds of places for one or
 * two causes, so a long list is summed up: each cause once, with its count and its first places. */
#include "export_parts.h"

#include "keybone/base/names.h"
#include "keybone/base/text.h"

enum { MOST_LISTED = 6, MOST_CAUSES = 5, PLACES_SHOWN = 3, INPUTS_SHOWN = 12 };

static const char CAUSE_MISSING_INPUTS[] =
    "Molang has to be baked, and reads inputs that have no value";

typedef struct {
    const Refusal *first[PLACES_SHOWN];
    const Refusal *last;
    size_t places, clips;
} Cause;

typedef ARRAY(Cause) Causes;

const char *export_take_missing_inputs(TidyReport *report, Strings *missing)
{
    const char *cause = missing->count > 0 ? CAUSE_MISSING_INPUTS : NULL;
    for (size_t i = 0; i < missing->count; i++)
        strings_add_once(&report->missing_inputs, missing->items[i]);
    strings_free(missing);
    return cause;
}

Refusal export_length_refusal(TidyReport *report, Period period)
{
    Strings missing = {0};
    if (period.kind == PERIOD_NEEDS_INPUT)
        strings_add(&missing, period.input);
    const char *reason = arena_printf(
        &report->arena,
        "its Molang has to be baked, and the clip has no length; give one with --length, since %s",
        period_obstacle(&report->arena, period));
    return (Refusal){.reason = reason, .cause = export_take_missing_inputs(report, &missing)};
}

static void add_sentence(const Refusal *refusal, Strings *notes)
{
    Buffer place = {0};
    refusal_add_place(refusal, &place);
    strings_printf(notes, "%s: %s", place.data, refusal->reason);
    buffer_free(&place);
}

void export_list_refusals(const TidyReport *report, Strings *notes)
{
    ARRAY_EACH (const Refusal, refusal, report->refusals)
        add_sentence(refusal, notes);
}

/* The commonest comes first, and of two that are as common the one that was met first. */
static int compare_causes(const void *a, const void *b)
{
    const Cause *first = a;
    const Cause *second = b;
    if (first->places != second->places)
        return first->places > second->places ? -1 : 1;
    return first->first[0] < second->first[0] ? -1 : 1;
}

/* A clip's refusals follow one another, so a change of name is one more clip. */
static Causes count_causes(const TidyReport *report)
{
    Causes causes = {0};
    NameIndex index = {0};
    ARRAY_EACH (const Refusal, refusal, report->refusals) {
        size_t place = names_get(&index, refusal->cause);
        if (place >= causes.count) {
            place = causes.count;
            names_put(&index, refusal->cause, place);
            ARRAY_PUSH(causes, (Cause){0});
        }
        Cause *cause = &causes.items[place];
        if (!cause->last || !text_equal(cause->last->clip, refusal->clip))
            cause->clips++;
        if (cause->places < PLACES_SHOWN)
            cause->first[cause->places] = refusal;
        cause->places++;
        cause->last = refusal;
    }
    names_free(&index);
    array_sort(causes.items, causes.count, sizeof(Cause), compare_causes);
    return causes;
}

static void describe_cause(const TidyReport *report, const Cause *cause, Strings *notes)
{
    if (cause->places == 1) {
        add_sentence(cause->last, notes);
        return;
    }
    strings_printf(notes, "%zu places in %zu clip%s: %s", cause->places, cause->clips,
                   text_plural(cause->clips), cause->last->cause);
    Buffer line = {0};
    if (text_equal(cause->last->cause, CAUSE_MISSING_INPUTS)) {
        strings_join(&report->missing_inputs, INPUTS_SHOWN, &line);
        strings_printf(notes, "  give --var NAME=VALUE for %s", line.data);
    }
    for (size_t i = 0; i < PLACES_SHOWN && i < cause->places; i++) {
        buffer_truncate(&line, 0);
        refusal_add_place(cause->first[i], &line);
        if (i + 1 == PLACES_SHOWN && cause->places > PLACES_SHOWN)
            buffer_printf(&line, ", and %zu more", cause->places - PLACES_SHOWN);
        strings_printf(notes, "  %s", line.data);
    }
    buffer_free(&line);
}

void export_summarise_refusals(const TidyReport *report, Strings *notes)
{
    if (report->refusals.count <= MOST_LISTED) {
        export_list_refusals(report, notes);
        return;
    }
    Causes causes = count_causes(report);
    size_t untold = report->refusals.count;
    for (size_t i = 0; i < causes.count && i < MOST_CAUSES; i++) {
        describe_cause(report, &causes.items[i], notes);
        untold -= causes.items[i].places;
    }
    if (untold > 0)
        strings_printf(notes, "%zu more place%s, for other causes", untold, text_plural(untold));
    strings_add(notes, "--json lists every place, and --clip exports only the clips that you name");
    ARRAY_FREE(causes);
}

/* The same in one line, which follows the first refusal. */
static void add_counts(const TidyReport *report, Buffer *line)
{
    Causes causes = count_causes(report);
    size_t untold = report->refusals.count;
    buffer_printf(line, " (%zu places in all", untold);
    if (causes.count == 1) {
        buffer_add(line, ", for this one cause");
    } else {
        for (size_t i = 0; i < causes.count && i < MOST_CAUSES; i++) {
            const Cause *cause = &causes.items[i];
            buffer_printf(line, ". In %zu, %s", cause->places, cause->last->cause);
            untold -= cause->places;
        }
        if (untold > 0)
            buffer_printf(line, ". In %zu, the cause is another", untold);
    }
    buffer_add_char(line, ')');
    ARRAY_FREE(causes);
}

bool export_check_nothing_refused(const TidyReport *report, Error *error)
{
    if (report->refusals.count == 0)
        return true;
    Buffer line = {0};
    refusal_add_place(report->refusals.items, &line);
    buffer_printf(&line, ": %s", report->refusals.items[0].reason);
    if (report->refusals.count > 1)
        add_counts(report, &line);
    error_set(error, ERROR_REFUSED, "%s", line.data);
    buffer_free(&line);
    return false;
}
