/* Cutting a batch into jobs for the caller's job system. */
#ifndef SEGCAST_ENGINE_JOBS_H
#define SEGCAST_ENGINE_JOBS_H

#include "base/atomic.h"
#include "base/float_state.h"
#include "engine/workspace.h"

/* Does elements `first` up to `end`, which are job number `job`, in SC_JOB_BYTES of memory. Returns
 * the index of the first bad one, or SIZE_MAX. */
typedef size_t (*sc_task)(void *work, size_t job, size_t first, size_t end, sc_arena memory);

/* Stands after a task, with the most that it takes from its arena. */
#define SC_TASK_TAKES(bytes) _Static_assert((bytes) <= SC_JOB_BYTES, "a job has too little memory")

static inline bool sc_is_spread(const segcast_query_options *options, size_t count, size_t grain) {
    return options->parallel_for && count > grain &&
           (!options->workspace || options->workspace_size >= SC_LEAST_WORKSPACE + SC_JOB_BYTES);
}

/* Runs a task over `count` elements, in jobs that are multiples of `grain` and the same for the
 * same arguments. Returns the index of the first bad element, or SIZE_MAX. */
size_t sc_run(const sc_workspace *workspace, size_t count, size_t grain, sc_task task, void *work);

/* The status of a batch that was answered: `if_bad` if sc_run found a bad element. */
static inline segcast_status sc_batch_status(const segcast_query_options *options, size_t first_bad,
                                             segcast_status if_bad) {
    if (first_bad == SIZE_MAX) {
        return SEGCAST_OK;
    }
    sc_report_index(options->bad_index, first_bad);
    return if_bad;
}

/* A whole query of one pass: opens a workspace, runs the task, and gives the batch's status. */
segcast_status sc_answer(const segcast_query_options *options, size_t count, size_t grain,
                         sc_task task, void *work, segcast_status if_bad);

#endif
