/* One field of text to one value of a table. */
#ifndef SEGCAST_IO_CELL_H
#define SEGCAST_IO_CELL_H

#include "io/table.h"
#include "io/text.h"

/* What the numbers of a file have shown so far. Starts zeroed. */
typedef struct io_cell_notes {
    char mark;          /* the file's decimal mark, once one was met */
    size_t mark_line;   /* where that was */
    size_t mark_column; /* as a column of the table */
    bool mark_is_sure;  /* some number's mark cannot be a thousands separator */
    double moved;       /* the most that rounding has moved a coordinate */
    size_t moved_line;
    size_t vanished_line; /* of the first number that was rounded to zero, or 0 */
} io_cell_notes;

/* Stores the field in the table's last row. Returns NULL, or words that follow the quoted field to
 * say what is wrong with it. */
const char *io_store_cell(io_table *table, size_t column, io_text field, size_t line,
                          io_cell_notes *notes);

#endif
