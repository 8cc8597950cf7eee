#include "pool/pool.h"

#include "pool/thread.h"

#include <stdlib.h>

/* As on Windows: some C libraries give far less, and others 8 MiB. */
enum { STACK_SIZE = 1 << 20 };

struct pool {
    monitor state; /* guards all but the threads */
    segcast_job run;
    void *work;
    size_t count, taken, finished; /* jobs of the current call */
    size_t sharers;
    bool closing;
    size_t started;
    thread_handle threads[POOL_MAX_THREADS];
};

/* Runs jobs until none is left to take. Shares shrink, so that threads finish together. Called, and
 * returns, inside the monitor. */
static void help(pool *workers) {
    while (workers->taken < workers->count) {
        size_t begin = workers->taken;
        size_t share = (workers->count - begin) / (2 * workers->sharers) + 1;
        workers->taken += share;
        monitor_leave(&workers->state);
        workers->run(workers->work, begin, begin + share);
        monitor_enter(&workers->state);
        workers->finished += share;
        if (workers->finished == workers->count) {
            monitor_wake_all(&workers->state);
        }
    }
}

static thread_result THREAD_CALL serve(void *user) {
    pool *workers = user;
    monitor_enter(&workers->state);
    while (!workers->closing) {
        if (workers->taken < workers->count) {
            help(workers);
        } else {
            monitor_wait(&workers->state);
        }
    }
    monitor_leave(&workers->state);
    return 0;
}

pool *pool_create(size_t threads) {
    pool *workers = threads >= 1 && threads <= POOL_MAX_THREADS ? calloc(1, sizeof(pool)) : NULL;
    if (workers == NULL || !monitor_open(&workers->state)) {
        free(workers);
        return NULL;
    }
    workers->sharers = threads;
    for (; workers->started + 1 < threads; workers->started++) {
        if (!thread_start(&workers->threads[workers->started], STACK_SIZE, serve, workers)) {
            pool_destroy(workers);
            return NULL;
        }
    }
    return workers;
}

void pool_destroy(pool *workers) {
    if (workers == NULL) {
        return;
    }
    monitor_enter(&workers->state);
    workers->closing = true;
    monitor_wake_all(&workers->state);
    monitor_leave(&workers->state);
    for (size_t i = 0; i < workers->started; i++) {
        thread_join(workers->threads[i]);
    }
    monitor_close(&workers->state);
    free(workers);
}

void pool_parallel_for(void *user, size_t count, segcast_job run, void *work) {
    pool *workers = user;
    monitor_enter(&workers->state);
    workers->run = run;
    workers->work = work;
    workers->count = count;
    workers->taken = workers->finished = 0;
    monitor_wake_all(&workers->state);
    help(workers);
    while (workers->finished < count) {
        monitor_wait(&workers->state);
    }
    monitor_leave(&workers->state);
}
