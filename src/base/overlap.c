/* The program's only threads. They last for one call, and the caller works beside them, so all is
 * done even if none can be started. */
#include "keybone/base/overlap.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

enum { MOST_THREADS = 15 };

typedef struct {
    OverlapJob *job;
    void *items;
    size_t count;
    atomic_size_t next;
} Queue;

static void *work(void *context)
{
    Queue *queue = context;
    for (size_t index = queue->next++; index < queue->count; index = queue->next++)
        queue->job(queue->items, index);
    return NULL;
}

void overlap_jobs(OverlapJob *job, void *items, size_t count)
{
    Queue queue = {.job = job, .items = items, .count = count};
    pthread_t threads[MOST_THREADS];
    size_t started = 0;
    /* A thread inherits the mask, and signals must go on reaching the caller alone. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (started < MOST_THREADS && started + 1 < count &&
           pthread_create(&threads[started], NULL, work, &queue) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    work(&queue);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
}
