#include "harness/contest.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct pace {
    size_t heats, fewest_rounds, most_rounds;
    double turn_seconds;    /* a turn repeats a short run for this long */
    double contest_seconds; /* between the limits, rounds are added up to this time */
} pace;

static const pace full_pace = {5, 5, 21, 0.010, 1.0};
static const pace quick_pace = {2, 3, 5, 0.004, 0.1};

/* A form this much slower than its leader drops out of the heats. */
static const double outpaced = 2.0;
/* A form that has run for this long in all has had enough heats. */
static const double heat_budget_seconds = 0.08;
/* A run shorter than this would feel the caches that the previous entrant left. */
static const double short_run_seconds = 0.04;
/* A round this long evens out its own noise, so three of them will do. */
static const double long_round_seconds = 1.5;

void contest_enter(contest *race, const entrant *newcomer) {
    if (race->count == MAX_ENTRANTS) {
        fail(EXIT_FAILURE, "a contest holds at most %d entrants", MAX_ENTRANTS);
    }
    race->entrants[race->count] = *newcomer;
    race->entrants[race->count++].heat_seconds = HUGE_VAL;
}

/* The fastest form so far of an entrant; of equals, the first. */
static const entrant *leader_of(const contest *race, const entrant *form) {
    const entrant *leader = NULL;
    for (const entrant *other = race->entrants; other < race->entrants + race->count; other++) {
        if (strcmp(other->name, form->name) == 0 &&
            (leader == NULL || other->heat_seconds < leader->heat_seconds)) {
            leader = other;
        }
    }
    return leader != NULL ? leader : form;
}

static bool has_other_forms(const contest *race, const entrant *form) {
    for (const entrant *other = race->entrants; other < race->entrants + race->count; other++) {
        if (other != form && strcmp(other->name, form->name) == 0) {
            return true;
        }
    }
    return false;
}

/* Noise only ever adds time, so a form is judged by its best heat. After the first, it runs again
 * only while it is close to its leader. */
static void run_heats(contest *race, size_t heats) {
    for (size_t heat = 0; heat < heats; heat++) {
        for (entrant *form = race->entrants; form < race->entrants + race->count; form++) {
            bool is_close = form->heat_seconds <= outpaced * leader_of(race, form)->heat_seconds;
            bool has_time = (double)heat * form->heat_seconds < heat_budget_seconds;
            if (has_other_forms(race, form) && (heat == 0 || (is_close && has_time))) {
                void (*run)(void *) = form->heat != NULL ? form->heat : form->run;
                double seconds = shim_time(run, form->state, 1, race->clock);
                form->heat_seconds = fmin(form->heat_seconds, seconds);
            }
        }
    }
}

static void print_heats(const contest *race) {
    for (const entrant *form = race->entrants; form < race->entrants + race->count; form++) {
        if (!isinf(form->heat_seconds)) {
            fprintf(stderr, "  %c %10.3f ms  %s: %s\n", leader_of(race, form) == form ? '*' : ' ',
                    form->heat_seconds * 1e3, form->name, form->form);
        }
    }
}

static void keep_leaders(contest *race) {
    bool leads[MAX_ENTRANTS] = {false};
    for (size_t i = 0; i < race->count; i++) {
        leads[i] = leader_of(race, &race->entrants[i]) == &race->entrants[i];
    }
    size_t kept = 0;
    for (size_t i = 0; i < race->count; i++) {
        if (leads[i]) {
            race->entrants[kept++] = race->entrants[i];
        }
    }
    race->count = kept;
}

static void check_answers(entrant *checked) {
    checked->differ = checked->check != NULL ? checked->check(checked->state) : 0;
    if (checked->exact && checked->differ > 0) {
        fail(EXIT_FAILURE, "segcast disagrees with itself: '%s' differs in %zu answers",
             checked->name, checked->differ);
    }
}

/* Plans an entrant's turn. Returns the seconds that a turn takes. */
static double size_turn(entrant *timed, shim_clock clock, double turn_seconds) {
    double seconds = fmax(shim_time(timed->run, timed->state, 1, clock), 1e-6);
    timed->calls = (size_t)ceil(turn_seconds / seconds);
    timed->warms_up = seconds < short_run_seconds;
    return seconds * (double)(timed->calls + timed->warms_up);
}

static size_t rounds_for(const pace *limits, double round_seconds) {
    double rounds = fmin(limits->contest_seconds / round_seconds, (double)limits->most_rounds);
    size_t fewest = round_seconds > long_round_seconds ? 3 : limits->fewest_rounds;
    return (size_t)fmax(rounds, (double)fewest);
}

/* Each round starts with the next entrant, so that none always goes first. */
static void run_rounds(contest *race) {
    for (size_t round = 0; round < race->rounds; round++) {
        for (size_t turn = 0; turn < race->count; turn++) {
            entrant *timed = &race->entrants[(round + turn) % race->count];
            if (timed->warms_up) {
                timed->run(timed->state);
            }
            timed->seconds[round] = shim_time(timed->run, timed->state, timed->calls, race->clock);
        }
    }
}

void contest_run(contest *race, const settings *chosen, scope *owner) {
    const pace *limits = chosen->quick ? &quick_pace : &full_pace;
    run_heats(race, limits->heats);
    if (chosen->verbose) {
        print_heats(race);
    }
    keep_leaders(race);

    double round_seconds = 1e-9;
    for (size_t i = 0; i < race->count; i++) {
        check_answers(&race->entrants[i]);
        round_seconds += size_turn(&race->entrants[i], race->clock, limits->turn_seconds);
    }
    race->rounds = chosen->rounds > 0 ? chosen->rounds : rounds_for(limits, round_seconds);
    for (size_t i = 0; i < race->count; i++) {
        race->entrants[i].seconds = scope_allocate(owner, race->rounds, sizeof(double));
    }
    run_rounds(race);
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

const entrant *contest_fastest(const contest *race, const char *names) {
    const entrant *fastest = NULL;
    for (const entrant *other = race->entrants; other < race->entrants + race->count; other++) {
        if (mentions(names, other->name) &&
            (fastest == NULL || contest_ratio(race, other, fastest) < 1)) {
            fastest = other;
        }
    }
    return fastest;
}

static int compare_doubles(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* The median of values[i] / divisors[i], or with NULL `divisors` of the values. */
static double median(const double *values, const double *divisors, size_t count) {
    double *sorted = allocate(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = divisors != NULL ? values[i] / divisors[i] : values[i];
    }
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    double middle = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    free(sorted);
    return middle;
}

double contest_seconds(const contest *race, const entrant *timed) {
    return median(timed->seconds, NULL, race->rounds);
}

double contest_ratio(const contest *race, const entrant *first, const entrant *second) {
    return median(first->seconds, second->seconds, race->rounds);
}
