/* Cutting a batch into jobs for the caller's job system. */
#ifndef SEGCAST_BASE_JOBS_H
#define SEGCAST_BASE_JOBS_H

#include "base/arena.h"
#include "base/atomic.h"
#include "base/check.h"
#include "base/float_state.h"
#include "base/stack.h"

/* A workspace holds memory that the caller shares with its jobs, and then some for each thread. */
enum { SC_MAX_JOBS = 128, SC_SHARED_BYTES = 128 * 1024, SC_JOB_BYTES = 256 * 1024 };

/* Emscripten's stack is 64 KiB by default, and overflows in silence. So there each thread has
 * memory of its own that stands in for a missing workspace. */
typedef enum sc_loan { SC_LOAN_SHARED, SC_LOAN_JOB } sc_loan;

#ifdef __EMSCRIPTEN__
/* Returns false if that memory is in use, as it is for a query that runs inside another's
 * parallel_for. */
bool sc_borrow(sc_loan which, sc_arena *memory);
void sc_give_back(sc_loan which);
#else
static inline bool sc_borrow(sc_loan which, sc_arena *memory) {
    (void)which;
    *memory = (sc_arena){NULL, NULL};
    return false;
}

static inline void sc_give_back(sc_loan which) {
    (void)which;
}
#endif

/* `run` does elements `first` up to `end`, which are job number `job`. It returns the index of the
 * first bad one, or SIZE_MAX. `on_stack` calls it with memory on the stack. */
typedef struct sc_task {
    size_t (*run)(void *work, size_t job, size_t first, size_t end, sc_arena memory);
    size_t (*on_stack)(void *work, size_t job, size_t first, size_t end);
    size_t bytes;
} sc_task;

/* Defines the sc_task `name`, whose function takes at most `bytes` from its arena. */
#define SC_DEFINE_TASK(name, function, bytes)                                                      \
    _Static_assert((bytes) <= SC_JOB_BYTES, "a workspace has no room for this task");              \
    static SC_NOINLINE size_t name##_on_stack(void *work, size_t job, size_t first, size_t end) {  \
        SC_ALIGNED unsigned char room[bytes];                                                      \
        return function(work, job, first, end, (sc_arena){room, room + sizeof room});              \
    }                                                                                              \
    static const sc_task name = {function, name##_on_stack, bytes}

/* Defines `segcast_status name(options, work)`. It calls `function(work, arena)` in the caller's
 * thread, with `bytes` of memory that stays clear of that function's jobs. */
#define SC_DEFINE_SHARING(name, function, bytes)                                                   \
    _Static_assert((bytes) <= SC_SHARED_BYTES, "a workspace has no room to share this much");      \
    static SC_NOINLINE segcast_status name##_on_stack(void *work) {                                \
        SC_ALIGNED unsigned char room[bytes];                                                      \
        return function(work, (sc_arena){room, room + sizeof room});                               \
    }                                                                                              \
    static segcast_status name(const segcast_query_options *options, void *work) {                 \
        if (options->workspace) {                                                                  \
            return function(work, sc_workspace_part(options, 0, SC_SHARED_BYTES));                 \
        }                                                                                          \
        sc_arena lent;                                                                             \
        if (sc_borrow(SC_LOAN_SHARED, &lent)) {                                                    \
            const segcast_status status = function(work, lent);                                    \
            sc_give_back(SC_LOAN_SHARED);                                                          \
            return status;                                                                         \
        }                                                                                          \
        sc_probe_stack(bytes);                                                                     \
        return name##_on_stack(work);                                                              \
    }                                                                                              \
    _Static_assert(1, "")

static inline segcast_status sc_check_workspace(const segcast_query_options *options) {
    if (!options->workspace) {
        return options->workspace_size == 0 ? SEGCAST_OK : SEGCAST_BAD_OPTION;
    }
    return options->workspace_size < SC_CACHE_LINE + SC_SHARED_BYTES + SC_JOB_BYTES
               ? SEGCAST_SMALL_WORKSPACE
               : SEGCAST_OK;
}

/* The threads that a workspace has memory for. */
static inline size_t sc_workers(const segcast_query_options *options) {
    return (options->workspace_size - SC_CACHE_LINE - SC_SHARED_BYTES) / SC_JOB_BYTES;
}

static inline sc_arena sc_workspace_part(const segcast_query_options *options, size_t offset,
                                         size_t bytes) {
    unsigned char *start = options->workspace;
    start += (0 - (uintptr_t)start) % SC_CACHE_LINE + offset;
    return (sc_arena){start, start + bytes};
}

/* Runs one job, in a worker's memory if there is a workspace. */
SC_INLINE size_t sc_run_part(const segcast_query_options *options, size_t worker,
                             const sc_task *task, void *work, size_t job, size_t first,
                             size_t end) {
    if (!options->workspace) {
        sc_arena lent;
        if (sc_borrow(SC_LOAN_JOB, &lent)) {
            const size_t first_bad = task->run(work, job, first, end, lent);
            sc_give_back(SC_LOAN_JOB);
            return first_bad;
        }
        sc_probe_stack(task->bytes);
        return task->on_stack(work, job, first, end);
    }
    size_t offset = SC_SHARED_BYTES + worker * SC_JOB_BYTES;
    return task->run(work, job, first, end, sc_workspace_part(options, offset, SC_JOB_BYTES));
}

size_t sc_spread(const segcast_query_options *options, size_t count, size_t grain,
                 const sc_task *task, void *work);

static inline bool sc_is_spread(const segcast_query_options *options, size_t count, size_t grain) {
    return options->parallel_for && count > grain &&
           (!options->workspace || sc_workers(options) > 1);
}

/* Runs a task over `count` elements, in jobs that are multiples of `grain` and the same for the
 * same arguments. Returns the index of the first bad element, or SIZE_MAX. */
SC_INLINE size_t sc_run(const segcast_query_options *options, size_t count, size_t grain,
                        const sc_task *task, void *work) {
    if (sc_is_spread(options, count, grain)) {
        return sc_spread(options, count, grain, task, work);
    }
    return sc_run_part(options, 0, task, work, 0, 0, count);
}

/* Turns each job's count into the sum of those before it. Returns the total, or SIZE_MAX if that is
 * less. */
static inline size_t sc_job_offsets(size_t counts[SC_MAX_JOBS]) {
    size_t total = 0;
    for (size_t job = 0; job < SC_MAX_JOBS; job++) {
        size_t count = counts[job];
        counts[job] = total;
        total += sc_minz(count, SIZE_MAX - total);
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
