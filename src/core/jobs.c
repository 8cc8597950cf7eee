#include "core/jobs.h"

typedef struct jobs {
    sc_task task;
    void *work;
    size_t count, size;
    size_t first_bad[SC_MAX_JOBS];
} jobs;

static void run_jobs(void *context, size_t begin, size_t end) {
    jobs *all = context;
    for (size_t job = begin; job < end; job++) {
        size_t first = job * all->size;
        all->first_bad[job] =
            all->task(all->work, job, first, sc_minz(first + all->size, all->count));
    }
}

size_t sc_spread(const segcast_query_options *options, size_t count, size_t grain, sc_task task,
                 void *work) {
    size_t grains = (count + grain - 1) / grain;
    jobs all = {task, work, count, (grains + SC_MAX_JOBS - 1) / SC_MAX_JOBS * grain, {0}};
    size_t job_count = (count + all.size - 1) / all.size;
    options->parallel_for(options->parallel_user, job_count, run_jobs, &all);
    size_t first_bad = SIZE_MAX;
    for (size_t job = 0; job < job_count; job++) {
        first_bad = sc_minz(first_bad, all.first_bad[job]);
    }
    return first_bad;
}
