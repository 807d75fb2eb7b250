/* Samples the cursor's channel as the target plays it, for the inspector and the curves. */
#include "trace.h"

#include "../cursor.h"
#include "../timeline.h"

#include <math.h>

Sampler sampler_of_channel(Editor *editor, const char *bone, ChannelKind kind, MolangScope *scope)
{
    const Rig *rig = document_rig(editor->session->document);
    Sampler sampler = sampler_for(session_clip(editor->session), scope);
    sampler.rest = rig_rest_values(rig, bone).channel[kind];
    return sampler;
}

Sampler sampler_at_cursor(Editor *editor, MolangScope *scope)
{
    return sampler_of_channel(editor, cursor_row(editor)->name, cursor_channel_kind(editor), scope);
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
    return (Trace){.channel = cursor_channel(editor),
                   .sampler = sampler_at_cursor(editor, scope),
                   .axis = editor->cursor->axis,
                   .from = timeline->start,
                   .to = timeline->start + timeline->step * (timeline->width - 1)};
}

Plot trace_plot(const Trace *trace)
{
    return (Plot){.at = trace_value, .context = trace, .low = HUGE_VAL, .high = -HUGE_VAL};
}

void trace_measure_all_axes(Trace *trace, Plot *plot, int columns)
{
    const size_t own_axis = trace->axis;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        trace->axis = axis;
        plot_measure(plot, columns);
    }
    trace->axis = own_axis;
}
