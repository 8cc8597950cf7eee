/* A workload's results: a row for each scene and load, and a column for each figure. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "harness/comparison.h"

enum { MAX_COLUMNS = 14 };

typedef enum figure_kind {
    FIGURE_NANOSECONDS,  /* the time of `subject` for one item */
    FIGURE_MICROSECONDS, /* likewise */
    FIGURE_MILLISECONDS, /* the time of `subject` for one run */
    FIGURE_MILLIONS,     /* millions of its items in a second */
    FIGURE_SPEEDUP,      /* how many times as fast `subject` is as the fastest of `against` */
    FIGURE_COST,         /* how many times as long it takes */
    FIGURE_DIFFER,       /* how many of its answers differ from segcast's */
    FIGURE_AMOUNT,       /* recorded by the case, as are the next two */
    FIGURE_GROWTH,
    FIGURE_COUNT
} figure_kind;

typedef struct table_column {
    const char *title; /* its key, in the JSON and for cell_record */
    const char *label; /* as it is shown */
    figure_kind kind;
    const char *subject, *against;
} table_column;

typedef struct result_table result_table;

typedef struct workload {
    const char *name, *about;
    void (*run)(result_table *results);
    const table_column *columns; /* ends at one with no title */
    size_t parameter;            /* tells apart workloads that share `run` */
} workload;

typedef struct candidate_time {
    const char *name;
    char form[NAME_SIZE];
    size_t items;
    double seconds;
} candidate_time;

typedef struct table_row {
    char scene[NAME_SIZE], load[NAME_SIZE];
    double figures[MAX_COLUMNS]; /* NaN where there is none */
    bool is_extra;               /* a soup or the town, beside the maps */
    size_t rounds, time_count;
    candidate_time times[MAX_COLUMNS];
    struct table_row *next;
} table_row;

struct result_table {
    const workload *work;
    const settings *chosen;
    table_row *first, *last;
    bool has_no_mean; /* its rows are of unlike things */
    scope memory;
};

typedef struct summary {
    size_t rows;        /* that have the figure; a column with none is not shown */
    double mean, worst; /* the mean is geometric; both are NaN for counts */
} summary;

size_t table_columns(const result_table *results);
/* Adds a row with no figures yet. */
table_row *table_add_row(result_table *results, const char *scene, const char *load);
/* Means are over the maps alone: an extra row counts only in a table that holds nothing else. */
bool table_mean_counts(const result_table *results, const table_row *line);
summary table_summarise(const result_table *results, size_t index);

bool column_is_count(const table_column *figure);
bool column_is_ratio(const table_column *figure);

#endif
