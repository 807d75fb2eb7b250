/* The clock for timers and playback. */
#ifndef KEYBONE_BASE_CLOCK_H
#define KEYBONE_BASE_CLOCK_H

/* Returns the seconds since some fixed moment. The value never decreases. */
double clock_now(void);

#endif
