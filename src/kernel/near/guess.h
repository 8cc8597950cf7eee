/* Cuts each probe's reach to about the distance of the nearest segment in its own leaf. That may be
 * one that does not count, so this is only a guess, and a probe that finds nothing searches again.
 */
#ifndef SEGCAST_KERNEL_NEAR_GUESS_H
#define SEGCAST_KERNEL_NEAR_GUESS_H

#include "kernel/near/broad_phase.h"

/* About the squares of the distances, in steps, from a point to the segments of a block. */
SC_INLINE vf near_guess(const sc_block *block, vi middle) {
    vf least = vf_splat(INFINITY);
    SC_UNROLL
    for (size_t lane = 0; lane < SC_BLOCK; lane += V_LANES) {
        near_offsets to = near_offsets_of(block, lane, middle, vi_splat(0));
        vf across = vf_from_int(to.across);
        vf across2 = vf_div(vf_mul(across, across), vf_from_int(vi_dot16(to.size, to.size)));
        least = vf_min(least, vf_max(vf_from_int(to.gap2), across2));
    }
    return least;
}

/* The least lane of each of V_LANES vectors. */
SC_INLINE vf near_least_lanes(const sc_line *vectors) {
    enum { LINES = V_LANES / 4 }; /* in a vector */
    static const uint32_t starts[SC_MASK_LANES] = {0,         LINES,     2 * LINES, 3 * LINES,
                                                   4 * LINES, 5 * LINES, 6 * LINES, 7 * LINES};
    vf least = vf_splat(INFINITY);
    SC_UNROLL
    for (size_t line = 0; line < LINES; line++) {
        vf_line four = vf_gather_lines(vectors + line, starts);
        least = vf_min(least, vf_min(vf_min(four.ax, four.ay), vf_min(four.bx, four.by)));
    }
    return least;
}

/* For the first `count` slots. */
static SC_NOINLINE void near_guess_reach(near_search *search, const sc_grid *grid, size_t count) {
    near_walk *walk = &search->walk;
    const sc_block *blocks = grid->blocks;
    const vf step = vf_splat(1 / (grid->frame.scale * SC_STEPS));
    for (size_t i = 0; i < count; i += V_LANES) {
        const near_circles at = near_in_cells(search, &grid->frame, i);
        vi_store(walk->middle + i, pack_steps(at.x, at.y));
        vi_store(walk->cell + i,
                 vi_dot16(near_corner(grid, at.x, at.y), vi_splat(1 | grid->width << 16)));
    }
    near_look_up(grid, walk->cell, (count + V_LANES - 1) / V_LANES * V_LANES);
    for (size_t i = 0; i < count; i += V_LANES) {
        sc_line squares[V_LANES * V_LANES / 4];
        for (size_t lane = 0; lane < V_LANES; lane++) {
            vf_store(squares + lane * V_LANES / 4,
                     near_guess(&blocks[walk->cell[i + lane]], vi_splat(walk->middle[i + lane])));
        }
        vf steps =
            vf_fma(vf_sqrt(vf_abs(near_least_lanes(squares))), vf_splat(1.01F), vf_splat(SC_SLOP));
        vf_store(walk->reach + i, vf_mul(steps, step));
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = search->slots[i];
        const float reach = sc_minf(sc_bits_float(walk->reach[i]), search->searched[slot]);
        search->searched[slot] = reach;
        search->circle[slot].bx = reach * NEAR_ROUNDED_UP + NEAR_LEAST_REACH;
    }
}

#endif
