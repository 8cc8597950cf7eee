#include "base/jobs.h"

typedef struct jobs {
    const segcast_query_options *options;
    const sc_task *task;
    void *work;
    size_t count, size, job_count;
    sc_atomic next; /* with a workspace: the first job that no worker has taken */
    size_t first_bad[SC_MAX_JOBS];
} jobs;

size_t segcast_workspace_size(size_t threads) {
    return SC_CACHE_LINE + SC_SHARED_BYTES +
           sc_minz(sc_maxz(threads, 1), SC_MAX_JOBS) * SC_JOB_BYTES;
}

#ifdef __EMSCRIPTEN__
static _Thread_local bool is_lent[2];

bool sc_borrow(sc_loan which, sc_arena *memory) {
    static _Thread_local unsigned char room[SC_CACHE_LINE + SC_SHARED_BYTES + SC_JOB_BYTES];
    const segcast_query_options own = {.workspace = room, .workspace_size = sizeof room};
    *memory = which == SC_LOAN_SHARED ? sc_workspace_part(&own, 0, SC_SHARED_BYTES)
                                      : sc_workspace_part(&own, SC_SHARED_BYTES, SC_JOB_BYTES);
    const bool was_free = !is_lent[which];
    is_lent[which] = true;
    return was_free;
}

void sc_give_back(sc_loan which) {
    is_lent[which] = false;
}
#endif

static void run_job(jobs *all, size_t job, size_t worker) {
    size_t first = job * all->size, end = sc_minz(first + all->size, all->count);
    all->first_bad[job] = sc_run_part(all->options, worker, all->task, all->work, job, first, end);
}

static void run_jobs(void *context, size_t begin, size_t end) {
    sc_float_state saved;
    sc_float_state_enter(&saved);
    for (size_t job = begin; job < end; job++) {
        run_job(context, job, 0);
    }
    sc_float_state_leave(&saved);
}

/* A workspace has memory for only so many jobs at once. So the job system is given that many
 * workers, and each takes jobs until none is left. No worker waits for another. */
static void run_workers(void *context, size_t begin, size_t end) {
    (void)end;
    jobs *all = context;
    sc_float_state saved;
    sc_float_state_enter(&saved);
    for (size_t job; (job = (size_t)sc_fetch_add(&all->next, 1)) < all->job_count;) {
        run_job(all, job, begin);
    }
    sc_float_state_leave(&saved);
}

size_t sc_spread(const segcast_query_options *options, size_t count, size_t grain,
                 const sc_task *task, void *work) {
    size_t grains = (count + grain - 1) / grain;
    jobs all = {options, task, work, count, (grains + SC_MAX_JOBS - 1) / SC_MAX_JOBS * grain,
                0,       {0},  {0}};
    all.job_count = (count + all.size - 1) / all.size;
    if (options->workspace) {
        options->parallel_for(options->parallel_user, sc_minz(all.job_count, sc_workers(options)),
                              run_workers, &all);
    } else {
        options->parallel_for(options->parallel_user, all.job_count, run_jobs, &all);
    }
    size_t first_bad = SIZE_MAX;
    for (size_t job = 0; job < all.job_count; job++) {
        first_bad = sc_minz(first_bad, all.first_bad[job]);
    }
    return first_bad;
}
