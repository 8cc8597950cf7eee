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
 * The thin test takes the sum of the two last terms on both lines, which is looser but shorter.
 *
 * If the first two lines hold with -k in place of k, a thin piece and segment cross however
 * their ends are moved within k in all. So the true ones cross too, away from their ends: k has
 * room to spare, even though a piece may overshoot its ray by 4 e. Middles that have wrapped round
 * are further apart than a piece and a segment of one region are long. */
#ifndef SEGCAST_KERNEL_CAST_FILTER_H
#define SEGCAST_KERNEL_CAST_FILTER_H

#include "index/block.h"
#include "kernel/vector.h"

/* A block takes BLOCK_PARTS vectors. A vector of 16 lanes takes the blocks of two rays, in turns.
 */
enum {
    BLOCK_PARTS = (SC_BLOCK + V_LANES - 1) / V_LANES,
    RAYS_AT_ONCE = (V_LANES + SC_BLOCK - 1) / SC_BLOCK,
    FILTER_LANES = RAYS_AT_ONCE * SC_BLOCK,
    ALL_FILTER_LANES = (1 << FILTER_LANES) - 1
};

/* A block's vectors as factors of dot products: with each other, or with one that all lanes share.
 * A layer may have a form of its own. */
#ifndef V_FACTORS
typedef const vi *v_factors;
#define v_factors_of(parts) (parts)
#define v_dot_each(a, b, part) vi_dot16((a)[part], (b)[part])
#define v_dot_with(a, shared, part) vi_dot16((a)[part], shared)
/* v_sizes is SC_SLOP times the taxicab lengths of such a vector and a shared one, which has been
 * through v_size_of. */
#define v_size_of vi_abs16
#define v_sizes(a, size, part) vi_dot16(vi_add16(vi_abs16((a)[part]), size), vi_splat(SLOP_BOTH))
#endif

#define SLOP_BOTH (SC_SLOP * 0x10001U)

_Static_assert(SC_SLOP == 1 << 2, "a layer's v_sizes may shift");

/* A ray's piece, packed like a block. Each lane has its own, or all have the same. */
typedef struct probe {
    vi middle, half, normal;
    vi slack; /* for the thin test, v_size_of(half); for the round one, the ray's share of k */
} probe;

/* Whole steps, in each lane's low half. */
SC_INLINE vi in_steps(vf cells) {
    return vf_bits_of(vf_fma(cells, vf_splat(SC_STEPS), vf_splat(SC_ROUNDER)));
}

/* Packs vectors that are given in cells. */
SC_INLINE vi pack_steps(vf x, vf y) {
    return vi_join16(in_steps(x), in_steps(y));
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
    return (probe){middle, half, turn(half), v_size_of(half)};
}

SC_INLINE probe round_probe(vi middle, vi half, vi reach) {
    return (probe){middle, half, turn(half), vi_add(reach, vi_splat(SLOP_BOTH))};
}

SC_INLINE vm apart_round(probe ray, vi offset, vi normal, vi k) {
    const vi off_ray =
        vi_sub(vi_abs(vi_dot16(offset, ray.normal)), vi_dot16(vi_abs16(ray.normal), k));
    const vi off_segment = vi_sub(vi_abs(vi_dot16(offset, normal)), vi_dot16(vi_abs16(normal), k));
    const vi half_size = vi_abs16(turn(normal));
    const vi beyond =
        vi_gt16(vi_abs16(offset), vi_add16(vi_add16(half_size, vi_abs16(ray.half)), k));
    return vm_or(vi_gt(vi_max(off_ray, off_segment), vi_abs(vi_dot16(ray.half, normal))),
                 vi_negative(vi_or(beyond, vi_shl(beyond, 16))));
}

/* The lanes of a block or two. `reach` is 0 for thin segments. */
typedef struct v_block {
    vi middle[BLOCK_PARTS], normal[BLOCK_PARTS], reach[BLOCK_PARTS];
} v_block;

/* `reach` may be NULL. */
SC_INLINE v_block load_block(const sc_block *block, const uint32_t *reach) {
    v_block lanes;
    SC_UNROLL
    for (size_t part = 0; part < BLOCK_PARTS; part++) {
        lanes.middle[part] = vi_load(block->middle + part * V_LANES);
        lanes.normal[part] = vi_load(block->normal + part * V_LANES);
        lanes.reach[part] = reach ? vi_load(reach + part * V_LANES) : vi_splat(0);
    }
    return lanes;
}

#ifdef V_TWO_BLOCKS
#define splat_rays vi_load_pair

/* The blocks of RAYS_AT_ONCE rays. */
SC_INLINE v_block load_blocks(const sc_block *blocks, const uint32_t *reach, const uint32_t *at) {
    const vi even = vi_load(blocks + at[0]), odd = vi_load(blocks + at[1]);
    return (v_block){{vi_interleave(even, odd, 0)},
                     {vi_interleave(even, odd, 1)},
                     {reach ? vi_interleave(vi_load_block(reach + (size_t)at[0] * SC_BLOCK),
                                            vi_load_block(reach + (size_t)at[1] * SC_BLOCK), 0)
                            : vi_splat(0)}};
}
#else
#define splat_rays(words) vi_splat(*(words))

SC_INLINE v_block load_blocks(const sc_block *blocks, const uint32_t *reach, const uint32_t *at) {
    return load_block(blocks + *at, reach ? reach + (size_t)*at * SC_BLOCK : NULL);
}
#endif

/* The thin test: the greater left side less the product on the right, and the terms in k. */
typedef struct thin_margins {
    vi excess[BLOCK_PARTS], slack[BLOCK_PARTS];
} thin_margins;

SC_INLINE thin_margins thin_margins_of(probe ray, const v_block *block) {
    vi moved[BLOCK_PARTS];
    SC_UNROLL
    for (size_t part = 0; part < BLOCK_PARTS; part++) {
        moved[part] = vi_sub16(block->middle[part], ray.middle);
    }
    const v_factors offset = v_factors_of(moved), normal = v_factors_of(block->normal);
    thin_margins found;
    SC_UNROLL
    for (size_t part = 0; part < BLOCK_PARTS; part++) {
        const vi off = vi_max(vi_abs(v_dot_with(offset, ray.normal, part)),
                              vi_abs(v_dot_each(offset, normal, part)));
        found.excess[part] = vi_sub(off, vi_abs(v_dot_with(normal, ray.half, part)));
        found.slack[part] = v_sizes(normal, ray.slack, part);
    }
    return found;
}

/* The bits of the lanes that the probe surely does not meet. */
SC_INLINE lane_mask filter_block(probe ray, const v_block *block, bool round) {
    const thin_margins thin = thin_margins_of(ray, block);
    vm apart[BLOCK_PARTS];
    SC_UNROLL
    for (size_t part = 0; part < BLOCK_PARTS; part++) {
        apart[part] = round
                          ? apart_round(ray, vi_sub16(block->middle[part], ray.middle),
                                        block->normal[part], vi_add(ray.slack, block->reach[part]))
                          : vi_gt(thin.excess[part], thin.slack[part]);
    }
    return vm_block_bits(apart);
}

/* The bits of the lanes that a thin probe is sure to cross. */
SC_INLINE lane_mask crossed_in_block(probe ray, const v_block *block) {
    const thin_margins thin = thin_margins_of(ray, block);
    vm sure[BLOCK_PARTS];
    SC_UNROLL
    for (size_t part = 0; part < BLOCK_PARTS; part++) {
        sure[part] = vi_gt(vi_splat(0), vi_add(thin.excess[part], thin.slack[part]));
    }
    return vm_block_bits(sure);
}

#endif
