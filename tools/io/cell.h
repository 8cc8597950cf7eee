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
    io_rounding rounding;
} io_cells;

/* Notes the marks of the first row, and of those after it that are in memory already. */
bool io_cells_look_ahead(io_cells *cells, const io_record *first);
/* Adds a row to the table. */
bool io_cells_store(io_cells *cells, const io_record *row);

#endif
