/* A comparison times several candidates at one job: calibration runs find each candidate's fastest
 * form, its answers are checked, and then all take turns, round after round. */
#ifndef BENCH_COMPARISON_H
#define BENCH_COMPARISON_H

#include "harness/settings.h"
#include "harness/shim.h"
#include "harness/support.h"

enum { MAX_CANDIDATES = 160 };

/* Candidates that share a name are forms of one another, and only the fastest is kept. */
typedef struct candidate {
    const char *name;
    char form[NAME_SIZE];
    size_t items;   /* rays, pairs or segments in one run */
    size_t repeats; /* above 1: `run` does so many runs, on different inputs */
    void *state;
    void (*run)(void *state);
    void (*sample)(void *state);  /* optional: a fair part of a very long run */
    size_t (*check)(void *state); /* optional: how many answers differ from the expected ones */
    bool exact;                   /* any difference is a fault in segcast */

    /* Filled in by the comparison. */
    size_t differ, calls;
    bool warms_up; /* with one untimed run before each turn */
    double calibration_seconds;
    double *seconds; /* per run, for each round */
} candidate;

typedef struct comparison {
    shim_clock clock;
    size_t count, rounds;
    candidate candidates[MAX_CANDIDATES];
} comparison;

void comparison_add(comparison *timing, const candidate *added);
/* The one that was added last. */
candidate *comparison_last(comparison *timing);
/* Leaves one candidate of each name, with its times in memory from `owner`. */
void comparison_run(comparison *timing, const settings *chosen, scope *owner);

/* The fastest candidate that `names`, separated by spaces, mentions; NULL if none took part. */
const candidate *comparison_fastest(const comparison *timing, const char *names);
/* The median over the rounds of the time of a run. */
double comparison_seconds(const comparison *timing, const candidate *timed);
/* The median over the rounds of the first one's time divided by the second's in the same round. */
double comparison_ratio(const comparison *timing, const candidate *first, const candidate *second);
/* The median of the values, or with `divisors` of values[i] / divisors[i]. */
double median(const double *values, const double *divisors, size_t count);

#endif
