#include "engine/jobs.h"

#define NOT_RUN (SIZE_MAX - 1)

typedef struct jobs {
    const sc_workspace *workspace;
    sc_task task;
    void *work;
    size_t count, size, job_count;
    sc_atomic next;    /* in the caller's workspace: the first job that no thread has taken */
    sc_atomic is_lent; /* in a loan: its memory for a thread is in use */
    size_t first_bad[SC_MAX_JOBS];
} jobs;

static sc_arena job_arena(unsigned char *memory) {
    return (sc_arena){memory, memory + SC_JOB_BYTES};
}

static void run_job(jobs *all, size_t job, unsigned char *memory) {
    const size_t first = job * all->size, end = sc_minz(first + all->size, all->count);
    all->first_bad[job] = all->task(all->work, job, first, end, job_arena(memory));
}

/* Jobs for which there is no memory are left to the query's own thread. */
static void run_on_loans(void *context, size_t begin, size_t end) {
    jobs *all = context;
    const bool borrows = sc_exchange(&all->is_lent, 1) != 0;
    const sc_loan loan = borrows ? sc_borrow(SC_LEAST_LOAN) : all->workspace->loan;
    if (!loan.block) {
        return;
    }
    sc_float_state saved;
    sc_float_state_enter(&saved);
    for (size_t job = begin; job < end; job++) {
        run_job(all, job, sc_align_to_line(loan.block));
    }
    sc_float_state_leave(&saved);
    if (borrows) {
        sc_give_back(loan);
    } else {
        sc_exchange(&all->is_lent, 0);
    }
}

/* A workspace has memory for only so many jobs at once. So the job system is given that many
 * workers, and each takes jobs until none is left. No worker waits for another. */
static void run_workers(void *context, size_t begin, size_t end) {
    (void)end;
    jobs *all = context;
    sc_float_state saved;
    sc_float_state_enter(&saved);
    for (size_t job; (job = (size_t)sc_fetch_add(&all->next, 1)) < all->job_count;) {
        run_job(all, job, all->workspace->threads + begin * SC_JOB_BYTES);
    }
    sc_float_state_leave(&saved);
}

static SC_NOINLINE size_t spread(const sc_workspace *workspace, size_t count, size_t grain,
                                 sc_task task, void *work) {
    const segcast_query_options *options = workspace->options;
    const size_t grains = (count + grain - 1) / grain;
    jobs all = {.workspace = workspace,
                .task = task,
                .work = work,
                .count = count,
                .size = (grains + SC_MAX_JOBS - 1) / SC_MAX_JOBS * grain};
    all.job_count = (count + all.size - 1) / all.size;
    for (size_t job = 0; job < all.job_count; job++) {
        all.first_bad[job] = NOT_RUN;
    }
    if (workspace->loan.block) {
        options->parallel_for(options->parallel_user, all.job_count, run_on_loans, &all);
    } else {
        options->parallel_for(options->parallel_user,
                              sc_minz(all.job_count, workspace->thread_count), run_workers, &all);
    }
    size_t first_bad = SIZE_MAX;
    for (size_t job = 0; job < all.job_count; job++) {
        if (all.first_bad[job] == NOT_RUN) {
            run_job(&all, job, workspace->threads);
        }
        first_bad = sc_minz(first_bad, all.first_bad[job]);
    }
    return first_bad;
}

size_t sc_run(const sc_workspace *workspace, size_t count, size_t grain, sc_task task, void *work) {
    return sc_is_spread(workspace->options, count, grain)
               ? spread(workspace, count, grain, task, work)
               : task(work, 0, 0, count, job_arena(workspace->threads));
}

segcast_status sc_answer(const segcast_query_options *options, size_t count, size_t grain,
                         sc_task task, void *work, segcast_status if_bad) {
    sc_workspace workspace;
    SC_TRY(sc_workspace_open(&workspace, options, 0));
    const size_t first_bad = sc_run(&workspace, count, grain, task, work);
    sc_workspace_close(&workspace);
    return sc_batch_status(options, first_bad, if_bad);
}
