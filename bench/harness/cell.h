/* One row of a table while it is being measured. A case opens it, adds the candidates, and closes
 * it. Nothing is set up for a row that was not selected. */
#ifndef BENCH_CELL_H
#define BENCH_CELL_H

#include "harness/table.h"

typedef struct cell {
    result_table *results;
    const settings *chosen;
    table_row *line;
    scope memory; /* released when the cell closes */
    comparison timing;
} cell;

/* NULL if the command line leaves this row out. */
cell *cell_open(result_table *results, const char *scene, const char *load);
/* Sets the figure in the column with that title. */
void cell_record(cell *open, const char *title, double value);
/* Runs the comparison, fills in the row and frees the cell. */
void cell_close(cell *open);

#endif
