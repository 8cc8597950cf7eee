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

static double measure(const comparison *timing, const table_column *figure) {
    const candidate *subject = comparison_fastest(timing, figure->subject);
    const candidate *against =
        figure->against != NULL ? comparison_fastest(timing, figure->against) : subject;
    if (subject == NULL || against == NULL) {
        return NAN;
    }
    switch (figure->kind) {
    case FIGURE_NANOSECONDS:
        return comparison_seconds(timing, subject) * 1e9 / (double)subject->items;
    case FIGURE_MICROSECONDS:
        return comparison_seconds(timing, subject) * 1e6 / (double)subject->items;
    case FIGURE_MILLISECONDS:
        return comparison_seconds(timing, subject) * 1e3;
    case FIGURE_MILLIONS:
        return (double)subject->items / 1e6 / comparison_seconds(timing, subject);
    case FIGURE_SPEEDUP:
        return comparison_ratio(timing, against, subject);
    case FIGURE_COST:
        return comparison_ratio(timing, subject, against);
    default:
        return (double)subject->differ;
    }
}

static void note_times(table_row *line, const comparison *timing) {
    line->rounds = timing->rounds;
    for (size_t i = 0; i < timing->count && i < MAX_COLUMNS; i++) {
        const candidate *timed = &timing->candidates[i];
        candidate_time *noted = &line->times[line->time_count++];
        *noted = (candidate_time){timed->name, "", timed->items, comparison_seconds(timing, timed)};
        memcpy(noted->form, timed->form, sizeof noted->form);
    }
}

void cell_close(cell *open) {
    if (open->timing.count > 0) {
        comparison_run(&open->timing, open->chosen, &open->memory);
        note_times(open->line, &open->timing);
    }
    for (size_t i = 0; i < table_columns(open->results); i++) {
        const table_column *figure = &open->results->work->columns[i];
        if (figure->subject != NULL) {
            open->line->figures[i] = measure(&open->timing, figure);
        }
    }
    scope_close(&open->memory);
    free(open);
}
