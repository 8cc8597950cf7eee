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

static verdict judge(const table_column *figure, const summary *total) {
    if (figure->mean_goal == 0 && figure->row_goal == 0) {
        return VERDICT_NONE;
    }
    bool missed = (figure->mean_goal > 0 && is_worse(figure, total->mean, figure->mean_goal)) ||
                  (figure->row_goal > 0 && is_worse(figure, total->worst, figure->row_goal));
    return missed ? VERDICT_MISSED : VERDICT_MET;
}

summary table_summarise(const result_table *results, size_t index) {
    const table_column *figure = &results->work->columns[index];
    summary total = {0, NAN, NAN, VERDICT_NONE};
    double logarithms = 0, worst = NAN;
    for (const table_row *line = results->first; line != NULL; line = line->next) {
        double value = line->figures[index];
        if (!isnan(value)) {
            worst = total.rows++ == 0 || is_worse(figure, value, worst) ? value : worst;
            logarithms += log(value);
        }
    }
    if (total.rows > 0 && !column_is_count(figure)) {
        total.mean = exp(logarithms / (double)total.rows);
        total.worst = worst;
        total.goals = judge(figure, &total);
    }
    return total;
}
