/* Samples the cursor's channel as the target plays it, for the inspector and the curves. */
#ifndef KEYBONE_TUI_TRACE_H
#define KEYBONE_TUI_TRACE_H

#include "../editor.h"

/* One axis of the cursor's channel across the timeline, for a Plot. */
typedef struct {
    const Channel *channel;
    Sampler sampler;
    size_t axis;
    double from, to;
} Trace;

/* The cursor must be on a row. */
Sampler sampler_at_cursor(Editor *editor, MolangScope *scope);
Trace trace_at_cursor(Editor *editor, MolangScope *scope);
double trace_value(const void *context, double u);

#endif
