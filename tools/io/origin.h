/* Far from (0, 0), floats are too coarse for a small level. Tables then count from an origin. */
#ifndef SEGCAST_IO_ORIGIN_H
#define SEGCAST_IO_ORIGIN_H

#include "io/options.h"
#include "io/table.h"

enum { IO_ROW_COORDINATES = 4 };

/* Which of a row's coordinates a column of kind IO_X or IO_Y holds. */
static inline size_t io_coordinate_slot(size_t column) {
    return column < 2 ? column : 2 + column % 2;
}

/* Chooses the frame's origin for a table that has rows, and moves them to it. `exact` has the
 * coordinates of each row before they were rounded. */
void io_place_table(io_frame *frame, const io_table *table, const double *exact);

#endif
