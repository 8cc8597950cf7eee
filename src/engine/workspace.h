/* A query's working memory: the caller's workspace, or a block from the pool. It has a part that
 * the query shares with its jobs, and a part for each thread. Only opening it can fail, so a query
 * opens it before it writes anything. */
#ifndef SEGCAST_ENGINE_WORKSPACE_H
#define SEGCAST_ENGINE_WORKSPACE_H

#include "base/arena.h"
#include "base/check.h"
#include "engine/pool.h"

enum {
    SC_MAX_JOBS = 128,
    SC_SHARED_BYTES = 128 * 1024, /* at least */
    SC_JOB_BYTES = 256 * 1024,
    SC_LEAST_WORKSPACE = SC_CACHE_LINE + SC_SHARED_BYTES + SC_JOB_BYTES
};

_Static_assert((size_t)SC_LEAST_WORKSPACE <= SC_LEAST_LOAN, "any loan is a whole workspace");

typedef struct sc_workspace {
    const segcast_query_options *options;
    sc_arena shared;
    unsigned char *threads; /* SC_JOB_BYTES for each */
    size_t thread_count;    /* 1 in a loan, since other threads borrow for themselves */
    sc_loan loan;           /* it has no block if the memory is the caller's */
} sc_workspace;

static inline segcast_status sc_check_workspace(const segcast_query_options *options) {
    if (!options->workspace) {
        return options->workspace_size == 0 ? SEGCAST_OK : SEGCAST_BAD_OPTION;
    }
    return options->workspace_size < SC_LEAST_WORKSPACE ? SEGCAST_SMALL_WORKSPACE : SEGCAST_OK;
}

/* `shared` gets the bytes that are wanted if they can be had, and SC_SHARED_BYTES in any case. The
 * options have been checked. After a failure there is nothing to close. */
segcast_status sc_workspace_open(sc_workspace *workspace, const segcast_query_options *options,
                                 uint64_t wanted);

static inline void sc_workspace_close(const sc_workspace *workspace) {
    if (workspace->loan.block) {
        sc_give_back(workspace->loan);
    }
}

static inline unsigned char *sc_align_to_line(void *memory) {
    return (unsigned char *)memory + (0 - (uintptr_t)memory) % SC_CACHE_LINE;
}

#endif
