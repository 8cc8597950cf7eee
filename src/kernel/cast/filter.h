/* The filter: which segments of a block might a piece of a ray meet? It never says no wrongly.
 *
 * Take both as a middle and a half vector h, with D between the middles. They come within k of each
 * other on both axes only if no direction separates them:
 *
 *     |D x h_ray|     <= |h_ray x h_segment| + k |h_ray|_1
 *     |D x h_segment| <= |h_ray x h_segment| + k |h_segment|_1
 *     |D|             <= |h_ray| + |h_segment| + k,  on each axis
 *
 * The arithmetic is exact, on whole steps. k is SC_SLOP, for the rounding to steps, plus any radii.
 * The last line rules out little unless there are radii, and is skipped if there are none.
 *
 * If the first two lines hold with -k in place of k, a thin piece and segment cross however
 * their ends are moved within k in all. So the true ones cross too, away from their ends: k has
 * room to spare, even though a piece may overshoot its ray by 4 e. Middles that have wrapped round
 * are further apart than a piece and a segment of one region are long. */
#ifndef SEGCAST_KERNEL_CAST_FILTER_H
#define SEGCAST_KERNEL_CAST_FILTER_H

#include "index/block.h"
#include "kernel/vector.h"

_Static_assert(SC_BLOCK % V_LANES == 0 && (int)SC_BLOCK <= (int)SC_MASK_LANES,
               "a block is whole vectors, and has one lane mask");

#define SLOP_BOTH (SC_SLOP * 0x10001U)

/* A ray's piece, packed like a block. Each lane has its own, or all have the same. */
typedef struct probe {
    vi middle, half, normal;
    vi slack; /* for the thin test, k |h_ray|_1; for the round one, the ray's share of k */
} probe;

/* Whole steps, in each lane's low half. */
SC_INLINE vi in_steps(vf cells) {
    return vf_bits_of(vf_fma(cells, vf_splat(SC_STEPS), vf_splat(SC_ROUNDER)));
}

/* Packs vectors that are given in cells. */
SC_INLINE vi pack_steps(vf x, vf y) {
    return vi_or(vi_and(in_steps(x), vi_splat(0xFFFF)), vi_shl(in_steps(y), 16));
}

/* Radii in cells, rounded up to steps, in both halves. */
SC_INLINE vi pack_reach(vf radius) {
    vi steps = vi_add(vf_truncate(vf_mul(radius, vf_splat(SC_STEPS))), vi_splat(1));
    return vi_or(steps, vi_shl(steps, 16));
}

/* (x, y) to (y, -x). */
SC_INLINE vi turn(vi vector) {
    return vi_sub(vi_shr(vector, 16), vi_shl(vector, 16));
}

SC_INLINE probe thin_probe(vi middle, vi half) {
    return (probe){middle, half, turn(half), vi_dot16(vi_abs16(half), vi_splat(SLOP_BOTH))};
}

SC_INLINE probe round_probe(vi middle, vi half, vi reach) {
    return (probe){middle, half, turn(half), vi_add(reach, vi_splat(SLOP_BOTH))};
}

SC_INLINE vm apart_across(probe ray, vi offset, vi normal, vi ray_slack, vi k) {
    vi off_ray = vi_sub(vi_abs(vi_dot16(offset, ray.normal)), ray_slack);
    vi off_segment = vi_sub(vi_abs(vi_dot16(offset, normal)), vi_dot16(vi_abs16(normal), k));
    return vi_gt_either(off_ray, off_segment, vi_abs(vi_dot16(ray.half, normal)));
}

SC_INLINE vm apart_round(probe ray, vi offset, vi normal, vi k) {
    vi half_size = vi_abs16(turn(normal));
    vi beyond = vi_gt16(vi_abs16(offset), vi_add16(vi_add16(half_size, vi_abs16(ray.half)), k));
    return vm_or(apart_across(ray, offset, normal, vi_dot16(vi_abs16(ray.normal), k), k),
                 vi_negative(vi_or(beyond, vi_shl(beyond, 16))));
}

/* The bits of the lanes that the probe surely does not meet. A round test may have NULL `reach`. */
SC_INLINE lane_mask filter_block(probe ray, const sc_block *block, const uint32_t *reach,
                                 bool round) {
    vm apart[SC_BLOCK / V_LANES];
    SC_UNROLL
    for (size_t part = 0; part < SC_BLOCK / V_LANES; part++) {
        size_t lane = part * V_LANES;
        vi offset = vi_sub16(vi_load(block->middle + lane), ray.middle);
        vi normal = vi_load(block->normal + lane);
        apart[part] =
            round ? apart_round(ray, offset, normal,
                                reach ? vi_add(ray.slack, vi_load(reach + lane)) : ray.slack)
                  : apart_across(ray, offset, normal, ray.slack, vi_splat(SLOP_BOTH));
    }
    return vm_block_bits(apart);
}

/* The bits of the lanes that a thin probe is not sure to cross. */
SC_INLINE lane_mask uncrossed_in_block(probe ray, const sc_block *block) {
    vm unsure[SC_BLOCK / V_LANES];
    SC_UNROLL
    for (size_t part = 0; part < SC_BLOCK / V_LANES; part++) {
        vi offset = vi_sub16(vi_load(block->middle + part * V_LANES), ray.middle);
        vi normal = vi_load(block->normal + part * V_LANES);
        vi off_ray = vi_add(vi_abs(vi_dot16(offset, ray.normal)), ray.slack);
        vi off_segment = vi_add(vi_abs(vi_dot16(offset, normal)),
                                vi_dot16(vi_abs16(normal), vi_splat(SLOP_BOTH)));
        unsure[part] = vi_gt_either(off_ray, off_segment, vi_abs(vi_dot16(ray.half, normal)));
    }
    return vm_block_bits(unsure);
}

#endif
