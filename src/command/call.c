/* What handlers use to read their arguments and to tell how far they got. */
#include "usage.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

bool call_number(const Call *call, size_t index, double *value)
{
    const char *text = call->arguments[index];
    if (!number_parse(text, value))
        return BAD_INPUT(call->error, "'%s' is not a number%s", text,
                         strchr(text, ',') ? "; decimals take a point" : "");
    if (fabs(*value) > NUMBER_LIMIT)
        return BAD_INPUT(call->error, "%s is beyond the limit of a billion", text);
    return true;
}

const char *call_optional(const Call *call, size_t index)
{
    return index < call->count ? call->arguments[index] : NULL;
}

size_t call_choice(const Call *call, size_t index, const char *choices)
{
    const char *word = call->arguments[index];
    Strings names = {0};
    size_t place = NOT_FOUND;
    usage_split_choices(choices, &names);
    for (size_t i = 0; i < names.count && place == NOT_FOUND; i++)
        if (text_equal_folded(names.items[i], word))
            place = i;
    strings_free(&names);
    if (place == NOT_FOUND)
        error_set(call->error, ERROR_INPUT, "'%s' is not one of %s", word, choices);
    return place;
}

void call_say_stopped(const Call *call, size_t finished, size_t count, const char *reason)
{
    strings_printf(&call->session->notes, "stopped after %zu of %zu: %s", finished, count, reason);
}
