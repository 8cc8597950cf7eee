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
            plan.width[i] = wider(8, plan.columns[i].title);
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
        printf("  %*.*f", width, figure->kind == FIGURE_MILLISECONDS ? 3 : 1, value);
    }
}

static void print_line(const layout *plan, const char *scene, const char *load,
                       const double *figures) {
    printf("%-*s  %-*s", plan->scene_width, scene, plan->load_width, load);
    for (size_t i = 0; i < plan->count; i++) {
        if (plan->width[i] > 0 && figures != NULL) {
            print_figure(&plan->columns[i], plan->width[i], figures[i]);
        } else if (plan->width[i] > 0) {
            printf("  %*s", plan->width[i], plan->columns[i].title);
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
    if (any && results->first != results->last) {
        print_line(plan, "geometric mean", "", means);
    }
}

static void print_goal(const table_column *figure, const char *of, double value, double goal) {
    if (goal > 0) {
        printf("  %s %.2f (goal: at %s %g)", of, value,
               figure->kind == FIGURE_SPEEDUP ? "least" : "most", goal);
    }
}

static void print_verdicts(const result_table *results) {
    for (size_t i = 0; i < table_columns(results); i++) {
        const table_column *figure = &results->work->columns[i];
        summary total = table_summarise(results, i);
        if (total.goals != VERDICT_NONE) {
            printf("%-6s  %-14s  %-18s", total.goals == VERDICT_MET ? "met" : "MISSED",
                   results->work->name, figure->title);
            print_goal(figure, "mean", total.mean, figure->mean_goal);
            print_goal(figure, "worst", total.worst, figure->row_goal);
            putchar('\n');
        }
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
    print_verdicts(results);
    fflush(stdout);
}

void print_goals(const result_table *tables, size_t count) {
    printf("\n== All goals\n");
    for (size_t i = 0; i < count; i++) {
        print_verdicts(&tables[i]);
    }
}
