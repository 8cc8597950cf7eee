/* A contest times several entrants at one job: heats find each entrant's fastest form, its answers
 * are checked, and then all take turns, round after round. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "harness/settings.h"
#include "harness/shim.h"
#include "harness/support.h"

enum { MAX_ENTRANTS = 160 };

/* Entrants that share a name are forms of one another, and only the fastest is kept. */
typedef struct entrant {
    const char *name;
    char form[NAME_SIZE];
    size_t items; /* rays, pairs or segments in one run */
    void *state;
    void (*run)(void *state);
    void (*heat)(void *state);    /* optional: a fair part of a very long run */
    size_t (*check)(void *state); /* optional: how many answers differ from the expected ones */
    bool exact;                   /* any difference is a fault in segcast */

    /* Filled in by the contest. */
    size_t differ, calls;
    bool warms_up; /* with one untimed run before each turn */
    double heat_seconds;
    double *seconds; /* per run, for each round */
} entrant;

typedef struct contest {
    shim_clock clock;
    size_t count, rounds;
    entrant entrants[MAX_ENTRANTS];
} contest;

void contest_enter(contest *race, const entrant *newcomer);
/* Leaves one entrant of each name, with its times in memory from `owner`. */
void contest_run(contest *race, const settings *chosen, scope *owner);

/* The fastest entrant that `names`, separated by spaces, mentions; NULL if none took part. */
const entrant *contest_fastest(const contest *race, const char *names);
/* The median over the rounds of the time of a run. */
double contest_seconds(const contest *race, const entrant *timed);
/* The median over the rounds of the first one's time divided by the second's in the same round. */
double contest_ratio(const contest *race, const entrant *first, const entrant *second);

#endif
