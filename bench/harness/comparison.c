#include "harness/comparison.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct round_limits {
    size_t calibrations, fewest_rounds, most_rounds;
    double turn_seconds;       /* a turn repeats a short run for this long */
    double comparison_seconds; /* between the limits, rounds are added up to this time */
} round_limits;

static const round_limits full_limits = {5, 5, 21, 0.010, 1.0};
static const round_limits quick_limits = {2, 3, 5, 0.004, 0.1};

/* A form this much slower than the fastest is not calibrated again. */
static const double too_slow = 2.0;
/* A form that has run for this long in all has had enough calibration runs. */
static const double calibration_budget_seconds = 0.08;
/* A run shorter than this would feel the caches that the previous candidate left. */
static const double short_run_seconds = 0.04;
/* A round this long evens out its own noise, so three of them will do. */
static const double long_round_seconds = 1.5;

void comparison_add(comparison *timing, const candidate *added) {
    if (timing->count == MAX_CANDIDATES) {
        fail(EXIT_FAILURE, "a comparison holds at most %d candidates", MAX_CANDIDATES);
    }
    timing->candidates[timing->count] = *added;
    timing->candidates[timing->count++].calibration_seconds = HUGE_VAL;
}

candidate *comparison_last(comparison *timing) {
    return &timing->candidates[timing->count - 1];
}

/* The fastest form so far of a candidate; of equals, the first. */
static const candidate *fastest_form(const comparison *timing, const candidate *form) {
    const candidate *fastest = NULL;
    for (const candidate *other = timing->candidates; other < timing->candidates + timing->count;
         other++) {
        if (strcmp(other->name, form->name) == 0 &&
            (fastest == NULL || other->calibration_seconds < fastest->calibration_seconds)) {
            fastest = other;
        }
    }
    return fastest != NULL ? fastest : form;
}

static bool has_other_forms(const comparison *timing, const candidate *form) {
    for (const candidate *other = timing->candidates; other < timing->candidates + timing->count;
         other++) {
        if (other != form && strcmp(other->name, form->name) == 0) {
            return true;
        }
    }
    return false;
}

/* Noise only ever adds time, so a form is judged by its best calibration run. After the first, it
 * runs again only while it is close to the fastest. */
static void calibrate(comparison *timing, size_t calibrations) {
    for (size_t pass = 0; pass < calibrations; pass++) {
        for (candidate *form = timing->candidates; form < timing->candidates + timing->count;
             form++) {
            bool is_close = form->calibration_seconds <=
                            too_slow * fastest_form(timing, form)->calibration_seconds;
            bool has_time = (double)pass * form->calibration_seconds < calibration_budget_seconds;
            if (has_other_forms(timing, form) && (pass == 0 || (is_close && has_time))) {
                void (*run)(void *) = form->sample != NULL ? form->sample : form->run;
                double seconds = shim_time(run, form->state, 1, timing->clock);
                form->calibration_seconds = fmin(form->calibration_seconds, seconds);
            }
        }
    }
}

static void print_calibration(const comparison *timing) {
    for (const candidate *form = timing->candidates; form < timing->candidates + timing->count;
         form++) {
        if (!isinf(form->calibration_seconds)) {
            fprintf(stderr, "  %c %10.3f ms  %s: %s\n",
                    fastest_form(timing, form) == form ? '*' : ' ', form->calibration_seconds * 1e3,
                    form->name, form->form);
        }
    }
}

static void keep_fastest_forms(comparison *timing) {
    bool is_fastest[MAX_CANDIDATES] = {false};
    for (size_t i = 0; i < timing->count; i++) {
        is_fastest[i] = fastest_form(timing, &timing->candidates[i]) == &timing->candidates[i];
    }
    size_t kept = 0;
    for (size_t i = 0; i < timing->count; i++) {
        if (is_fastest[i]) {
            timing->candidates[kept++] = timing->candidates[i];
        }
    }
    timing->count = kept;
}

static void check_answers(candidate *checked) {
    checked->differ = checked->check != NULL ? checked->check(checked->state) : 0;
    if (checked->exact && checked->differ > 0) {
        fail(EXIT_FAILURE, "segcast disagrees with itself: '%s' differs in %zu answers",
             checked->name, checked->differ);
    }
}

/* Plans a candidate's turn. Returns the seconds that a turn takes. */
static double size_turn(candidate *timed, shim_clock clock, double turn_seconds) {
    double seconds = fmax(shim_time(timed->run, timed->state, 1, clock), 1e-6);
    timed->calls = (size_t)ceil(turn_seconds / seconds);
    timed->warms_up = seconds < short_run_seconds;
    return seconds * (double)(timed->calls + timed->warms_up);
}

static size_t rounds_for(const round_limits *limits, double round_seconds) {
    double rounds = fmin(limits->comparison_seconds / round_seconds, (double)limits->most_rounds);
    size_t fewest = round_seconds > long_round_seconds ? 3 : limits->fewest_rounds;
    return (size_t)fmax(rounds, (double)fewest);
}

/* Each round starts with the next candidate, so that none always goes first. */
static void run_rounds(comparison *timing) {
    for (size_t round = 0; round < timing->rounds; round++) {
        for (size_t turn = 0; turn < timing->count; turn++) {
            candidate *timed = &timing->candidates[(round + turn) % timing->count];
            if (timed->warms_up) {
                timed->run(timed->state);
            }
            double seconds = shim_time(timed->run, timed->state, timed->calls, timing->clock);
            timed->seconds[round] = seconds / fmax((double)timed->repeats, 1);
        }
    }
}

void comparison_run(comparison *timing, const settings *chosen, scope *owner) {
    const round_limits *limits = chosen->quick ? &quick_limits : &full_limits;
    calibrate(timing, limits->calibrations);
    if (chosen->verbose) {
        print_calibration(timing);
    }
    keep_fastest_forms(timing);

    double round_seconds = 1e-9;
    for (size_t i = 0; i < timing->count; i++) {
        check_answers(&timing->candidates[i]);
        round_seconds += size_turn(&timing->candidates[i], timing->clock, limits->turn_seconds);
    }
    timing->rounds = chosen->rounds > 0 ? chosen->rounds : rounds_for(limits, round_seconds);
    for (size_t i = 0; i < timing->count; i++) {
        timing->candidates[i].seconds = scope_allocate(owner, timing->rounds, sizeof(double));
    }
    run_rounds(timing);
}

static bool mentions(const char *names, const char *name) {
    while (*names != '\0') {
        size_t length = strcspn(names, " ");
        if (length == strlen(name) && strncmp(names, name, length) == 0) {
            return true;
        }
        names += length + strspn(names + length, " ");
    }
    return false;
}

const candidate *comparison_fastest(const comparison *timing, const char *names) {
    const candidate *fastest = NULL;
    for (const candidate *other = timing->candidates; other < timing->candidates + timing->count;
         other++) {
        if (mentions(names, other->name) &&
            (fastest == NULL || comparison_ratio(timing, other, fastest) < 1)) {
            fastest = other;
        }
    }
    return fastest;
}

static int compare_doubles(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double median(const double *values, const double *divisors, size_t count) {
    double *sorted = allocate(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = divisors != NULL ? values[i] / divisors[i] : values[i];
    }
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    double middle = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    free(sorted);
    return middle;
}

double comparison_seconds(const comparison *timing, const candidate *timed) {
    return median(timed->seconds, NULL, timing->rounds);
}

double comparison_ratio(const comparison *timing, const candidate *first, const candidate *second) {
    return median(first->seconds, second->seconds, timing->rounds);
}
