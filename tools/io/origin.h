/* Far from (0, 0), floats are too coarse for a small level. Tables then count from an origin. */
#ifndef SEGCAST_IO_ORIGIN_H
#define SEGCAST_IO_ORIGIN_H

#include "io/number.h"
#include "io/table.h"

/* The coordinates of one table on their way to floats. All but `frame` starts zeroed. */
typedef struct io_rounding {
    io_frame *frame; /* may be NULL */
    double *exact;   /* each row's, while the origin is open */
    size_t capacity;
    double moved, moved_among; /* the most that one has moved; and within the coarse reach */
} io_rounding;

/* Makes room for the table's rows. */
bool io_rounding_reserve(io_rounding *rounding, const io_table *table, const io_source *source);
/* The float for a column of kind IO_X or IO_Y. */
float io_round_coordinate(io_rounding *rounding, size_t row, size_t column,
                          const io_number *number);
/* Chooses the origin if it is open, and moves the table to it. Refuses noticeable rounding. */
bool io_rounding_finish(io_rounding *rounding, const io_table *table, const io_source *source);
void io_rounding_free(io_rounding *rounding);

#endif
