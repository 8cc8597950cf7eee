/* Turns pairs that are in order into rows of overlaps. */
#ifndef SEGCAST_KERNEL_NEAR_ROWS_H
#define SEGCAST_KERNEL_NEAR_ROWS_H

#include "kernel/near/narrow_phase.h"

SC_INLINE void near_append_rows(const near_search *search, const uint32_t *slots,
                                const uint32_t *numbers, size_t count, sc_neighbor_rows *rows,
                                bool described) {
    near_source source;
    near_open_source(&source);
    for (size_t i = 0; i < count; i += V_LANES) {
        sc_make_row_room(rows);
        vf radius;
        near_fetch(&source, search->world, numbers + i);
        near_answers found =
            near_measure(search, &source, slots + i, numbers + i, described, &radius);
        const lane_mask kept = found.within & v_live(count - i);
        const v_packing packing = v_packing_of(kept);
        const size_t row = rows->count;
        vi_store(rows->slot + row, vi_pack(vi_load(slots + i), packing));
        vi_store(rows->segment + row, vi_pack(vi_load(numbers + i), packing));
        vi_store(rows->id + row, vi_pack(near_ids(&source, numbers + i), packing));
        vf_store(rows->distance + row, vf_pack(found.distance, packing));
        vf_store(rows->depth + row, vf_pack(near_flushed(vf_sub(radius, found.distance)), packing));
        if (described) {
            vf_store(rows->x + row, vf_pack(found.x, packing));
            vf_store(rows->y + row, vf_pack(found.y, packing));
            vf_store(rows->nx + row, vf_pack(found.nx, packing));
            vf_store(rows->ny + row, vf_pack(found.ny, packing));
        }
        rows->count = row + sc_lane_counts[kept];
    }
}

/* Appends a row for each pair that is within reach. Whole vectors of pairs are read. */
static SC_NOINLINE void near_list_pairs(const near_search *search, const uint32_t *slots,
                                        const uint32_t *numbers, size_t count,
                                        sc_neighbor_rows *rows) {
    if (rows->described) {
        near_append_rows(search, slots, numbers, count, rows, true);
    } else {
        near_append_rows(search, slots, numbers, count, rows, false);
    }
}

#endif
