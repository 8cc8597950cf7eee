/* A small thread pool that serves as the library's parallel-for. */
#ifndef SEGCAST_POOL_POOL_H
#define SEGCAST_POOL_POOL_H

#include <segcast/segcast.h>

enum { POOL_MAX_THREADS = 256 };

typedef struct pool pool;

/* `threads`, from 1 to POOL_MAX_THREADS, counts the caller's own. NULL if they cannot start. */
pool *pool_create(size_t threads);
/* NULL is allowed. */
void pool_destroy(pool *workers);

/* A segcast_parallel_for whose `user` is a pool. One call at a time. */
void pool_parallel_for(void *user, size_t count, segcast_job run, void *work);

#endif
