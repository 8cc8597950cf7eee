/* Turns pairs that are in order into rows of overlaps. */
#ifndef SEGCAST_KERNEL_NEAR_ROWS_H
#define SEGCAST_KERNEL_NEAR_ROWS_H

#include "kernel/near/narrow_phase.h"

/* Writes a row for each of `count` pairs, after those in use, and notes which are within reach. */
SC_INLINE void near_measure_rows(const near_search *search, const uint32_t *slots,
                                 const uint32_t *numbers, size_t count, sc_neighbor_rows *rows,
                                 stored_lane_mask *within, bool described) {
    near_source source;
    near_open_source(&source);
    for (size_t i = 0, row = rows->count; i < count; i += V_LANES, row += V_LANES) {
        vf radius;
        near_fetch(&source, search->world, numbers + i);
        near_answers found =
            near_measure(search, &source, slots + i, numbers + i, described, &radius);
        within[i / V_LANES] = (stored_lane_mask)(found.within & v_live(count - i));
        vi_store(rows->id + row, near_ids(&source, numbers + i));
        vf_store(rows->distance + row, found.distance);
        vf_store(rows->depth + row, near_flushed(vf_sub(radius, found.distance)));
        if (described) {
            vf_store(rows->x + row, found.x);
            vf_store(rows->y + row, found.y);
            vf_store(rows->nx + row, found.nx);
            vf_store(rows->ny + row, found.ny);
        }
    }
}

/* Appends a row for each pair that is within reach. Whole vectors of pairs are read. */
static SC_NOINLINE void near_list_pairs(const near_search *search, const uint32_t *slots,
                                        const uint32_t *numbers, size_t count,
                                        sc_neighbor_rows *rows) {
    for (size_t first = 0; first < count; first += NEAR_STAGED) {
        const size_t size = sc_minz(count - first, NEAR_STAGED);
        stored_lane_mask within[NEAR_STAGED / V_LANES];
        sc_make_row_room(rows, size);
        if (rows->described) {
            near_measure_rows(search, slots + first, numbers + first, size, rows, within, true);
        } else {
            near_measure_rows(search, slots + first, numbers + first, size, rows, within, false);
        }
        const size_t row = rows->count;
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
