/* Seconds from some fixed moment; they never go back. */
#ifndef KEYBONE_BASE_CLOCK_H
#define KEYBONE_BASE_CLOCK_H

double clock_now(void);

#endif
