#include "harness/table.h"

#include <math.h>
#include <stdio.h>

size_t table_columns(const result_table *results) {
    size_t count = 0;
    while (count < MAX_COLUMNS && results->work->columns[count].title != NULL) {
        count++;
    }
    return count;
}

table_row *table_add_row(result_table *results, const char *scene, const char *load) {
    table_row *added = scope_allocate(&results->memory, 1, sizeof *added);
    snprintf(added->scene, sizeof added->scene, "%s", scene);
    snprintf(added->load, sizeof added->load, "%s", load);
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        added->figures[i] = NAN;
    }
    *(results->last != NULL ? &results->last->next : &results->first) = added;
    results->last = added;
    return added;
}

bool column_is_count(const table_column *figure) {
    return figure->kind == FIGURE_DIFFER || figure->kind == FIGURE_COUNT;
}

bool column_is_ratio(const table_column *figure) {
    return figure->kind == FIGURE_SPEEDUP || figure->kind == FIGURE_COST ||
           figure->kind == FIGURE_GROWTH;
}

static bool is_worse(const table_column *figure, double value, double other) {
    bool more_is_better = figure->kind == FIGURE_SPEEDUP || figure->kind == FIGURE_MILLIONS;
    return more_is_better ? value < other : value > other;
}

bool table_mean_counts(const result_table *results, const table_row *line) {
    const table_row *map = results->first;
    while (map != NULL && map->is_extra) {
        map = map->next;
    }
    return !results->has_no_mean && (!line->is_extra || map == NULL);
}

summary table_summarise(const result_table *results, size_t index) {
    const table_column *figure = &results->work->columns[index];
    summary total = {0, NAN, NAN};
    double logarithms = 0, worst = NAN;
    size_t averaged = 0;
    for (const table_row *line = results->first; line != NULL; line = line->next) {
        double value = line->figures[index];
        if (isnan(value)) {
            continue;
        }
        worst = total.rows++ == 0 || is_worse(figure, value, worst) ? value : worst;
        if (table_mean_counts(results, line)) {
            logarithms += log(value);
            averaged++;
        }
    }
    if (total.rows > 0 && !column_is_count(figure)) {
        total.mean = averaged > 0 ? exp(logarithms / (double)averaged) : NAN;
        total.worst = worst;
    }
    return total;
}
