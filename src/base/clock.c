/* Reads the monotonic clock, so that setting the date does not disturb timers. */
#include "keybone/base/clock.h"

#include <math.h>
#include <time.h>

double clock_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int clock_milliseconds_until(double time)
{
    return (int)ceil(fmax(time - clock_now(), 0) * 1000);
}
