/* Fields of text to the values of a table. */
#ifndef SEGCAST_IO_CELL_H
#define SEGCAST_IO_CELL_H

#include "io/layout.h"
#include "io/number.h"

/* A number, and where it is from. */
typedef struct io_cell {
    io_number number;
    size_t line, row, column;
} io_cell;

/* The rest starts zeroed. */
typedef struct io_cells {
    io_lines *lines;
    const io_layout *layout;
    io_table *table;
    char decimal;     /* the decimal mark, once a number has shown it */
    bool is_grouped;  /* a number has shown that the other mark separates thousands */
    io_cell *waiting; /* numbers such as 1,200, until the file shows what they mean */
    size_t waiting_count;
    double *exact; /* see io_place_table; only while the origin is open */
    double moved;  /* the most that rounding has moved a coordinate */
} io_cells;

/* Adds a row to the table. */
bool io_cells_store(io_cells *cells, const io_record *row);
/* After the last row: settles the numbers that wait, and the origin. */
bool io_cells_finish(io_cells *cells);
void io_cells_free(io_cells *cells);

#endif
