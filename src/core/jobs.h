/* Cutting a batch into jobs for the caller's job system. */
#ifndef SEGCAST_CORE_JOBS_H
#define SEGCAST_CORE_JOBS_H

#include "core/atomic.h"
#include "core/check.h"

enum { SC_MAX_JOBS = 128 };

/* Does elements `first` up to `end`, which are job number `job`. Returns the index of the first
 * bad one, or SIZE_MAX. */
typedef size_t (*sc_task)(void *work, size_t job, size_t first, size_t end);

size_t sc_spread(const segcast_query_options *options, size_t count, size_t grain, sc_task task,
                 void *work);

static inline bool sc_is_spread(const segcast_query_options *options, size_t count, size_t grain) {
    return options->parallel_for && count > grain;
}

/* Runs a task over `count` elements, in jobs that are multiples of `grain` and the same for the
 * same arguments. Returns the index of the first bad element, or SIZE_MAX. */
SC_INLINE size_t sc_run(const segcast_query_options *options, size_t count, size_t grain,
                        sc_task task, void *work) {
    if (sc_is_spread(options, count, grain)) {
        return sc_spread(options, count, grain, task, work);
    }
    return task(work, 0, 0, count);
}

/* Turns each job's count into the sum of those before it. Returns the total. */
static inline size_t sc_job_offsets(size_t counts[SC_MAX_JOBS]) {
    size_t total = 0;
    for (size_t job = 0; job < SC_MAX_JOBS; job++) {
        size_t count = counts[job];
        counts[job] = total;
        total += count;
    }
    return total;
}

/* The status of a batch of rays, given what sc_run returned. */
static inline segcast_status sc_ray_status(const segcast_query_options *options, size_t first_bad) {
    if (first_bad == SIZE_MAX) {
        return SEGCAST_OK;
    }
    sc_report_index(options->bad_index, first_bad);
    return SEGCAST_BAD_RAY;
}

#endif
