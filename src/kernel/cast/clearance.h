/* Drops the short rays that a grid's clearance shows to meet nothing in it.
 *
 * A contact has a point in the ray's box grown by its radius, and that point's cell is not clear.
 * The box's corners are off by 4 e, which the segments' margin covers. A corner outside the raster
 * may be off by more, but then the box is too large to fit or has no segment in it. */
#ifndef SEGCAST_KERNEL_CAST_CLEARANCE_H
#define SEGCAST_KERNEL_CAST_CLEARANCE_H

#include "index/clearance.h"
#include "kernel/cast/cull.h"
#include "kernel/cast/walker.h"

/* The paths of a vector of slots. */
SC_INLINE vf_line gather_paths(const sc_line *paths, const uint32_t *slots, bool in_order) {
    return in_order ? vf_load_lines(paths + slots[0]) : vf_gather_lines(paths, slots);
}

SC_INLINE bool are_in_order(const uint32_t *slots) {
    return vm_bits(vi_eq(vi_load(slots), vi_counting(slots[0]))) == V_ALL;
}

/* On one axis: a box's lowest cell, and the side that the square there must exceed. */
typedef struct footprint {
    vi cell;
    vf side;
} footprint;

/* The box is round a and b, in cells, grown by `reach` if it is `round`. */
SC_INLINE footprint footprint_of(vf a, vf b, vf reach, bool round, vi cells) {
    vf low = round ? vf_sub(vf_min(a, b), reach) : vf_min(a, b),
       high = round ? vf_add(vf_max(a, b), reach) : vf_max(a, b);
    vi cell = vf_truncate(clamp_cell(low, cells));
    return (footprint){cell, vf_sub(high, vf_min(low, vf_from_int(cell)))};
}

SC_INLINE void measure_boxes(const sc_wave *wave, const sc_grid *grid, const uint32_t *slots,
                             size_t count, uint32_t *cells, float *sides, bool round) {
    const vf low_x = vf_splat(grid->frame.box.low_x), low_y = vf_splat(grid->frame.box.low_y);
    const vf scale = vf_splat(sc_clearance_scale(grid)),
             inset = vf_splat(SC_INSET * (float)grid->fineness);
    const vi width = vi_splat(grid->width * grid->fineness),
             height = vi_splat(grid->height * grid->fineness),
             pitch = vi_splat(sc_corner(1, grid->width * grid->fineness));
    const sc_line *paths = wave->path;
    const float *radii = wave->radius;
    for (size_t i = 0; i < count; i += V_LANES) {
        const bool in_order = are_in_order(slots + i);
        vf radius = vf_splat(0);
        if (round) {
            radius = in_order ? vf_load(radii + slots[i]) : vf_gather(radii, slots + i);
        }
        const vf_line path = gather_paths(paths, slots + i, in_order);
        const vf reach = vf_mul(radius, scale);
        const footprint x =
            footprint_of(vf_fma(vf_sub(path.ax, low_x), scale, inset),
                         vf_fma(vf_sub(path.bx, low_x), scale, inset), reach, round, width);
        const footprint y =
            footprint_of(vf_fma(vf_sub(path.ay, low_y), scale, inset),
                         vf_fma(vf_sub(path.by, low_y), scale, inset), reach, round, height);
        vi_store(cells + i, cell_number(x.cell, y.cell, pitch));
        vf_store(sides + i, vf_max(x.side, y.side));
    }
}

enum {
    CLEARANCE_RUN = 64,
    CLEARANCE_LEAST = 40 /* fewer rays save less than the wait for one more load */
};

/* Lists the slots of a run that are not clear, and returns their number. */
SC_INLINE size_t keep_unclear(const sc_wave *wave, const sc_grid *grid, const uint32_t *slots,
                              size_t count, uint32_t *kept) {
    uint32_t cells[CLEARANCE_RUN];
    float sides[CLEARANCE_RUN];
    if (wave->max_radius > 0) {
        measure_boxes(wave, grid, slots, count, cells, sides, true);
    } else {
        measure_boxes(wave, grid, slots, count, cells, sides, false);
    }
    const uint8_t *clearance = grid->clearance;
    size_t found = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        vi words = vi_gather(clearance, cells + i, 1);
        vi room = sc_first_byte(1) == 1 ? vi_and(words, vi_splat(0xFF)) : vi_shr(words, 24);
        lane_mask lanes = vm_bits(vf_le(vf_from_int(room), vf_load(sides + i))) & v_live(count - i);
        found = vi_append(kept, found, vi_load(slots + i), lanes);
    }
    return found;
}

/* Lists in `kept` the slots that must walk, padded as list_slots does, and returns their number.
 * It starts with a small sample, and stops looking when fewer than one ray in eight is clear. */
static SC_NOINLINE size_t drop_clear(const sc_wave *wave, const sc_grid *grid,
                                     const uint32_t *slots, size_t count, uint32_t *kept) {
    size_t done = 0, found = 0;
    for (size_t run = 16; done < count && (done - found) * 8 >= done; run = CLEARANCE_RUN) {
        run = sc_minz(run, count - done);
        found += keep_unclear(wave, grid, slots + done, run, kept + found);
        done += run;
    }
    memcpy(kept + found, slots + done, (count - done) * sizeof *slots);
    found += count - done;
    vi_store(kept + found, vi_splat(0));
    return found;
}

#endif
