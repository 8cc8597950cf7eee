/* The three jobs that the bench command times, ready to run at any size on any back end. */
#ifndef SEGCAST_CLI_WORKLOAD_H
#define SEGCAST_CLI_WORKLOAD_H

#include "cli/answers.h"
#include "worlds/world.h"

typedef enum workload_job {
    WORKLOAD_RAYS,    /* the t and segment of long rays' closest contacts */
    WORKLOAD_BULLETS, /* one frame, with ricochets */
    WORKLOAD_AGENTS,  /* who sees whom, with ranges and cones */
    WORKLOAD_JOBS
} workload_job;

extern const char *const workload_nouns[WORKLOAD_JOBS];

/* Starts zeroed. */
typedef struct workload {
    query asked;
    io_table inputs[WORKLOAD_JOBS]; /* their counts are the largest sizes */
    void *results;
    size_t result_size; /* in bytes, of the last run */
} workload;

bool workload_open(workload *load, const world *place, const query *asked, io_report *report);
void workload_close(workload *load);

/* Runs the job on its first `count` inputs. */
bool workload_run(workload *load, workload_job job, segcast_backend backend, size_t count,
                  io_report *report);

#endif
