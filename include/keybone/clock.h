/* Seconds from some fixed moment; they never go back. */
#ifndef KEYBONE_CLOCK_H
#define KEYBONE_CLOCK_H

double clock_now(void);

#endif
