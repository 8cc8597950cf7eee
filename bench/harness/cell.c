#include "harness/cell.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cell *cell_open(result_table *results, const char *scene, const char *load) {
    const settings *chosen = results->chosen;
    if (!name_selected(&chosen->scenes, scene) || !name_selected(&chosen->loads, load)) {
        return NULL;
    }
    if (chosen->verbose) {
        fprintf(stderr, "%s: %s, %s\n", results->work->name, scene, load);
    }
    cell *open = allocate(1, sizeof *open);
    open->results = results;
    open->chosen = chosen;
    open->line = table_add_row(results, scene, load);
    return open;
}

void cell_record(cell *open, const char *title, double value) {
    for (size_t i = 0; i < table_columns(open->results); i++) {
        if (strcmp(open->results->work->columns[i].title, title) == 0) {
            open->line->figures[i] = value;
            return;
        }
    }
    fail(EXIT_FAILURE, "workload '%s' has no column '%s'", open->results->work->name, title);
}

static double measure(const contest *race, const table_column *figure) {
    const entrant *subject = contest_fastest(race, figure->subject);
    const entrant *against =
        figure->against != NULL ? contest_fastest(race, figure->against) : subject;
    if (subject == NULL || against == NULL) {
        return NAN;
    }
    switch (figure->kind) {
    case FIGURE_NANOSECONDS:
        return contest_seconds(race, subject) * 1e9 / (double)subject->items;
    case FIGURE_MILLISECONDS:
        return contest_seconds(race, subject) * 1e3;
    case FIGURE_MILLIONS:
        return (double)subject->items / 1e6 / contest_seconds(race, subject);
    case FIGURE_SPEEDUP:
        return contest_ratio(race, against, subject);
    case FIGURE_COST:
        return contest_ratio(race, subject, against);
    default:
        return (double)subject->differ;
    }
}

static void note_finalists(table_row *line, const contest *race) {
    line->rounds = race->rounds;
    for (size_t i = 0; i < race->count && i < MAX_COLUMNS; i++) {
        const entrant *timed = &race->entrants[i];
        finalist *noted = &line->finalists[line->finalist_count++];
        *noted = (finalist){timed->name, "", timed->items, contest_seconds(race, timed)};
        memcpy(noted->form, timed->form, sizeof noted->form);
    }
}

void cell_close(cell *open) {
    if (open->race.count > 0) {
        contest_run(&open->race, open->chosen, &open->memory);
        note_finalists(open->line, &open->race);
    }
    for (size_t i = 0; i < table_columns(open->results); i++) {
        const table_column *figure = &open->results->work->columns[i];
        if (figure->subject != NULL) {
            open->line->figures[i] = measure(&open->race, figure);
        }
    }
    scope_close(&open->memory);
    free(open);
}
