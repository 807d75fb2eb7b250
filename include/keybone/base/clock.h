/* The clock for timers and playback. */
#ifndef KEYBONE_BASE_CLOCK_H
#define KEYBONE_BASE_CLOCK_H

/* Returns the seconds since some fixed moment. The value never decreases. */
double clock_now(void);
/* Rounds up, and gives 0 for a time that has passed. */
int clock_milliseconds_until(double time);

#endif
