#include "harness/print.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct layout {
    const table_column *columns;
    size_t count;
    int scene_width, load_width;
    int width[MAX_COLUMNS]; /* 0: not shown */
} layout;

static int wider(int width, const char *text) {
    int length = (int)strlen(text);
    return length > width ? length : width;
}

static layout lay_out(const result_table *results) {
    layout plan = {results->work->columns, table_columns(results), 14, 4, {0}};
    for (const table_row *line = results->first; line != NULL; line = line->next) {
        plan.scene_width = wider(plan.scene_width, line->scene);
        plan.load_width = wider(plan.load_width, line->load);
    }
    for (size_t i = 0; i < plan.count; i++) {
        if (table_summarise(results, i).rows > 0) {
            plan.width[i] = wider(8, plan.columns[i].label);
        }
    }
    return plan;
}

static void print_figure(const table_column *figure, int width, double value) {
    if (isnan(value)) {
        printf("  %*s", width, "");
    } else if (column_is_ratio(figure)) {
        printf("  %*.2fx", width - 1, value);
    } else if (column_is_count(figure)) {
        printf("  %*.0f", width, value);
    } else {
        bool is_fine = figure->kind == FIGURE_MILLISECONDS || figure->kind == FIGURE_MICROSECONDS;
        printf("  %*.*f", width, is_fine ? 3 : 1, value);
    }
}

static void print_line(const layout *plan, const char *scene, const char *load,
                       const double *figures) {
    printf("%-*s  %-*s", plan->scene_width, scene, plan->load_width, load);
    for (size_t i = 0; i < plan->count; i++) {
        if (plan->width[i] > 0 && figures != NULL) {
            print_figure(&plan->columns[i], plan->width[i], figures[i]);
        } else if (plan->width[i] > 0) {
            printf("  %*s", plan->width[i], plan->columns[i].label);
        }
    }
    putchar('\n');
}

static void print_means(const layout *plan, const result_table *results) {
    double means[MAX_COLUMNS] = {0};
    bool any = false;
    for (size_t i = 0; i < plan->count; i++) {
        means[i] = table_summarise(results, i).mean;
        any = any || !isnan(means[i]);
    }
    bool has_all = true;
    for (const table_row *line = results->first; line != NULL; line = line->next) {
        has_all = has_all && table_mean_counts(results, line);
    }
    if (any && results->first != results->last) {
        print_line(plan, has_all ? "geometric mean" : "mean of maps", "", means);
    }
}

void print_table(const result_table *results) {
    layout plan = lay_out(results);
    printf("\n== %s: %s\n", results->work->name, results->work->about);
    print_line(&plan, "scene", "load", NULL);
    for (const table_row *line = results->first; line != NULL; line = line->next) {
        print_line(&plan, line->scene, line->load, line->figures);
    }
    print_means(&plan, results);
    fflush(stdout);
}
