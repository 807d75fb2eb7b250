/* A key in the middle of a spline changes the spline's shape, so a smooth loop that is cut at a new
 * seam has to be keyed afresh. Evenly spaced catmullrom keys often need fewer keys for that than
 * straight ones do, and the motion stays smooth when one of them is edited. */
#ifndef KEYBONE_EDIT_RESPLINE_H
#define KEYBONE_EDIT_RESPLINE_H

#include "refit.h"

/* For a channel whose source is one spline, and whose keys have been baked to follow the motion.
 * If fewer catmullrom keys follow it within the default tolerance, they replace those, and the
 * result is true. */
bool respline_loop(ClipDraft *draft, ChannelDraft *channel, Motion motion);

#endif
