/* Samples the cursor's channel as the target plays it, for the inspector and the curves. */
#include "trace.h"

#include "../cursor.h"
#include "../timeline.h"

Sampler sampler_at_cursor(Editor *editor, MolangScope *scope)
{
    Sampler sampler = sampler_for(session_clip(editor->session), scope);
    sampler.rest =
        rig_rest_values(document_rig(editor->session->document), cursor_row(editor)->name)
            .channel[cursor_channel_kind(editor)];
    return sampler;
}

double trace_value(const void *context, double u)
{
    const Trace *trace = context;
    const double time = trace->from + (trace->to - trace->from) * u;
    trace->sampler.scope->life_time = time;
    return channel_sample(trace->channel, &trace->sampler, time).axis[trace->axis];
}

Trace trace_at_cursor(Editor *editor, MolangScope *scope)
{
    const Timeline *timeline = editor->timeline;
    return (Trace){cursor_channel(editor), sampler_at_cursor(editor, scope), editor->cursor->axis,
                   timeline->start, timeline->start + timeline->step * (timeline->width - 1)};
}
