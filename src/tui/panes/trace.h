/* Samples the cursor's channel as the target plays it, for the inspector and the curves. */
#ifndef KEYBONE_TUI_TRACE_H
#define KEYBONE_TUI_TRACE_H

#include "../editor.h"
#include "../widgets/plot.h"

/* One axis of the cursor's channel across the timeline, for a Plot. */
typedef struct {
    const Channel *channel;
    Sampler sampler;
    size_t axis;
    double from, to; /* in seconds */
} Trace;

/* For a channel of the open clip. */
Sampler sampler_of_channel(Editor *editor, const char *bone, ChannelKind kind, MolangScope *scope);
/* The cursor must be on a row. */
Sampler sampler_at_cursor(Editor *editor, MolangScope *scope);
Trace trace_at_cursor(Editor *editor, MolangScope *scope);
/* `context` is a Trace, and `u` runs from 0 at its start to 1 at its end. */
double trace_value(const void *context, double u);
/* Gives a plot whose range is still to be measured. It points to the trace, and so draws whichever
 * axis the trace is set to at the time. */
Plot trace_plot(const Trace *trace);
/* Widens the range of the trace's plot to hold all three axes. */
void trace_measure_all_axes(Trace *trace, Plot *plot, int columns);

#endif
