/* The C face of Google Benchmark, which does all the timing. */
#ifndef BENCH_SHIM_H
#define BENCH_SHIM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum shim_clock { SHIM_CPU_TIME, SHIM_WALL_TIME } shim_clock;

/* Calls `run(state)` `calls` times, and returns the mean seconds per call. CPU time is that of the
 * whole process, so work that a peer hands to another thread still counts. */
double shim_time(void (*run)(void *state), void *state, size_t calls, shim_clock clock);

#ifdef __cplusplus
}
#endif

#endif
