/* Checks and times the jobs of a workload. */
#ifndef SEGCAST_CLI_MEASURE_H
#define SEGCAST_CLI_MEASURE_H

#include "cli/workload.h"

/* Fails unless each back end gives the reference's bits on a sample of the jobs from `first` up to
 * `end`. The message then ends with `advice`. */
bool measure_check(workload *load, workload_job first, workload_job end,
                   const segcast_backend *backends, size_t count, const char *advice,
                   io_report *report);

/* Spends about `seconds` to find how many of the job's inputs fit in a millisecond. */
bool measure_speed(workload *load, workload_job job, segcast_backend backend, double seconds,
                   double *per_millisecond, io_report *report);

#endif
