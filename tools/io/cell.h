/* One field of text to one value of a table. */
#ifndef SEGCAST_IO_CELL_H
#define SEGCAST_IO_CELL_H

#include "io/marks.h"

/* What the numbers of a file have shown so far. Starts zeroed. */
typedef struct io_cell_notes {
    io_marks marks;
    double moved; /* the most that rounding has moved a coordinate */
    size_t moved_line;
    size_t vanished_line; /* of the first number that was rounded to zero, or 0 */
} io_cell_notes;

/* Stores the field in the table's last row. Returns NULL, or words that follow the quoted field to
 * say what is wrong with it. */
const char *io_store_cell(io_table *table, size_t column, io_text field, size_t line,
                          io_cell_notes *notes);

/* Whether some kind of column could hold this. */
bool io_is_value(io_text field);

#endif
