/* Turns pairs that are in order into rows of overlaps. */
#ifndef SEGCAST_KERNEL_NEAR_ROWS_H
#define SEGCAST_KERNEL_NEAR_ROWS_H

#include "kernel/near/narrow_phase.h"

/* Appends a row for each pair that is within reach. Whole vectors of pairs are read. */
static SC_NOINLINE void near_list_pairs(const near_search *search, const uint32_t *slots,
                                        const uint32_t *numbers, size_t count,
                                        sc_neighbor_rows *rows) {
    for (size_t first = 0; first < count; first += NEAR_STAGED) {
        const size_t size = sc_minz(count - first, NEAR_STAGED);
        stored_lane_mask within[NEAR_STAGED / V_LANES];
        sc_make_row_room(rows, size);
        const size_t row = rows->count;
        near_measure(search, slots + first, numbers + first, size,
                     near_answers_in(rows, row, within));
        void *const measured[] = {rows->id + row, rows->distance + row, rows->depth + row,
                                  rows->x + row,  rows->y + row,        rows->nx + row,
                                  rows->ny + row};
        for (size_t column = 0; column < (rows->described ? 7U : 3U); column++) {
            near_compact(measured[column], measured[column], within, size);
        }
        near_compact(rows->slot + row, slots + first, within, size);
        rows->count += near_compact(rows->segment + row, numbers + first, within, size);
    }
}

#endif
