/* Lets many system calls that wait for the disk do their waiting at the same time. */
#ifndef KEYBONE_BASE_OVERLAP_H
#define KEYBONE_BASE_OVERLAP_H

#include <stddef.h>

/* It may run on another thread, so it must touch nothing but its own item of `items`. */
typedef void OverlapJob(void *items, size_t index);

/* Does the job once for each index, in any order, and returns when all are done. */
void overlap_jobs(OverlapJob *job, void *items, size_t count);

#endif
