/* Fields of text to the values of a table. */
#ifndef SEGCAST_IO_CELL_H
#define SEGCAST_IO_CELL_H

#include "io/layout.h"
#include "io/origin.h"

/* The rest starts zeroed. */
typedef struct io_cells {
    io_lines *lines;
    const io_layout *layout;
    io_table *table;
    char decimal;    /* the decimal mark, once a number has shown it */
    bool is_grouped; /* a number has shown that the other mark separates thousands */
    char assumed;    /* the decimal mark by which numbers such as 1,200 were read before that */
    size_t open_line, open_column; /* the first of those */
    io_excerpt open_text;
    io_rounding rounding;
} io_cells;

/* Adds a row to the table. */
bool io_cells_store(io_cells *cells, const io_record *row);
/* After the last row: refuses what is still ambiguous, and settles the origin. */
bool io_cells_finish(io_cells *cells);

#endif
