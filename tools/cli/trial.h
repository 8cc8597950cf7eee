/* The three jobs that the bench command times, ready to run at any size on any back end. */
#ifndef SEGCAST_CLI_TRIAL_H
#define SEGCAST_CLI_TRIAL_H

#include "cli/answers.h"
#include "worlds/world.h"

typedef enum trial_job {
    TRIAL_RAYS,    /* the t and segment of long rays' closest contacts */
    TRIAL_BULLETS, /* one frame, with ricochets */
    TRIAL_AGENTS,  /* who sees whom, with ranges and cones */
    TRIAL_JOBS
} trial_job;

extern const char *const trial_nouns[TRIAL_JOBS];

/* Starts zeroed. */
typedef struct trial {
    query asked;
    io_table inputs[TRIAL_JOBS]; /* their counts are the largest sizes */
    void *results;
    size_t result_size; /* in bytes, of the last run */
} trial;

bool trial_open(trial *t, const world *place, const query *asked, io_report *report);
void trial_close(trial *t);

/* Runs the job on its first `count` inputs. */
bool trial_run(trial *t, trial_job job, segcast_backend backend, size_t count, io_report *report);

#endif
