#include "io/origin.h"

#include <float.h>
#include <math.h>

/* Floats are too coarse if their steps are over about 10^-5 of the level, or near a hundredth of a
 * unit and far longer than they need be. The origin is round in binary, so whatever a float holds
 * exactly stays exact. It lies outside the level, since floats next to it are finer than the
 * doubles that are printed. */
static io_origin choose(const double low[2], const double high[2]) {
    double extent = fmax(high[0] - low[0], high[1] - low[1]);
    double farthest = fmax(fmax(-low[0], high[0]), fmax(-low[1], high[1]));
    extent = extent > 0 ? extent : 1;
    bool is_coarse = farthest > 128 * extent || (farthest >= 65536 && farthest > 8 * extent);
    double step = ldexp(1, ilogb(fmax(extent, FLT_MIN)) - 2);
    io_origin origin = {{0, 0}};
    for (size_t axis = 0; axis < 2; axis++) {
        if (is_coarse && fmax(-low[axis], high[axis]) > 2 * extent) {
            origin.at[axis] = (floor(low[axis] / step) - 1) * step;
        }
    }
    return origin;
}

static bool is_coordinate(const io_table *table, size_t column) {
    return io_has(table, column) && table->schema->columns[column].kind <= IO_Y;
}

void io_place_table(io_frame *frame, const io_table *table, const double *exact) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (size_t column = 0; column < table->schema->count; column++) {
        for (size_t row = 0; row < table->count && is_coordinate(table, column); row++) {
            double value = exact[row * IO_ROW_COORDINATES + io_coordinate_slot(column)];
            low[column % 2] = value < low[column % 2] ? value : low[column % 2];
            high[column % 2] = value > high[column % 2] ? value : high[column % 2];
        }
    }
    frame->origin = choose(low, high);
    frame->is_placed = true;
    for (size_t column = 0; column < table->schema->count; column++) {
        double origin = frame->origin.at[column % 2];
        for (size_t row = 0; row < table->count && is_coordinate(table, column) && origin != 0;
             row++) {
            io_floats(table, column)[row] =
                (float)(exact[row * IO_ROW_COORDINATES + io_coordinate_slot(column)] - origin);
        }
    }
}
