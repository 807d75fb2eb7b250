/* Tells the user what an export did, a sentence for each thing. */
#include "export_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

static void add_all(const Strings *sentences, Strings *notes)
{
    for (size_t i = 0; i < sentences->count; i++)
        strings_add(notes, sentences->items[i]);
}

static void describe_dropped(const Dropped *dropped, Strings *notes)
{
    if (dropped->count > 1)
        strings_printf(notes, "dropped %s (%zu times)", dropped->what, dropped->count);
    else
        strings_printf(notes, "dropped %s", dropped->what);
}

static void describe_largest_error(const Export *export, Strings *notes)
{
    if (!export->worst_clip) {
        strings_add(notes, "largest error: 0");
        return;
    }
    const Difference *worst = &export->worst;
    strings_printf(notes, "largest error: %s, in clip '%s', %s %s at %s s",
                   difference_text(worst).text, export->worst_clip, worst->bone,
                   channel_name(worst->channel), number_text(worst->time).text);
}

void export_describe(const Export *export, Strings *notes)
{
    const TidyReport *report = &export->report;
    if (report->refusals.count) {
        if (export->lists_every_refusal)
            export_list_refusals(report, notes);
        else
            export_summarise_refusals(report, notes);
        return;
    }
    ARRAY_EACH (const Rename, rename, export->clips)
        strings_printf(notes, "renamed clip '%s' to '%s'", rename->from, rename->to);
    ARRAY_EACH (const Rename, rename, export->bones)
        strings_printf(notes, "renamed bone %s to %s", rename->from, rename->to);
    ARRAY_EACH (const Dropped, dropped, report->dropped)
        describe_dropped(dropped, notes);
    add_all(&report->warnings, notes);
    if (export->keys_after != export->keys_before)
        strings_printf(notes, "%zu key%s became %zu", export->keys_before,
                       text_plural(export->keys_before), export->keys_after);
    describe_largest_error(export, notes);
}
