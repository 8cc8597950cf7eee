/* Settles what the points and commas in a file's numbers mean. A number such as 1,200 is stored as
 * 1.2, and becomes 1200 at the end if another, such as 1,200.5, has proved that commas group. */
#ifndef SEGCAST_IO_MARKS_H
#define SEGCAST_IO_MARKS_H

#include "io/layout.h"
#include "io/number.h"

typedef struct io_place {
    size_t line; /* 0 for nowhere */
    size_t column;
} io_place;

/* What is known of the point, or of the comma. */
typedef struct io_mark {
    bool is_decimal, groups;           /* as some number has proved */
    io_place first_float, first_whole; /* the first ambiguous number of each type */
    uint16_t *ambiguous;               /* for each row, the float columns with such a number */
    size_t rows;                       /* the length of that */
} io_mark;

/* Starts zeroed. */
typedef struct io_marks {
    io_mark point, comma;
} io_marks;

/* Notes a number in the table's last row. Returns NULL, or words that say what is wrong with it. */
const char *io_marks_note(io_marks *marks, const io_number *number, const io_table *table,
                          io_place place);
/* After the last row: corrects the table, warns, or refuses the file. */
bool io_marks_settle(const io_marks *marks, io_lines *lines, const io_layout *layout,
                     io_table *table);
void io_marks_free(io_marks *marks);

#endif
