/* One observer against a tile of targets: drops those that are surely out of view or surely hidden.
 * Every quantity here is off by less than 8 roundings of its scale, and SURVEY_ERROR is 16. */
#ifndef SEGCAST_KERNEL_SURVEY_H
#define SEGCAST_KERNEL_SURVEY_H

#include "kernel/vector.h"
#include "scalar/contact.h"
#include "sight/tile.h"

#define SURVEY_ERROR 0x1p-20F
#define SURVEY_FLOOR 0x1p-120F /* covers underflow */

typedef struct eye {
    vf x, y;
    vf inner, outer; /* bounds on the range squared */
    vf facing_x, facing_y, sine, cosine;
    vi mask, id;
    vi has_id; /* a mask */
} eye;

SC_INLINE eye eye_of(const sc_observer *observer) {
    float range2 = observer->range * observer->range, facing_x = 0, facing_y = 0;
    if (observer->has_cone) {
        sc_unit(observer->facing_x, observer->facing_y, &facing_x, &facing_y);
    }
    return (eye){vf_splat(observer->x),
                 vf_splat(observer->y),
                 vf_splat(range2 * (1 - SURVEY_ERROR) - SURVEY_FLOOR),
                 vf_splat(range2 * (1 + SURVEY_ERROR) + SURVEY_FLOOR),
                 vf_splat(facing_x),
                 vf_splat(facing_y),
                 vf_splat((float)observer->sine),
                 vf_splat((float)observer->cosine),
                 vi_splat(observer->mask),
                 vi_splat(observer->id),
                 vi_splat(observer->id == SEGCAST_NONE ? 0 : UINT32_MAX)};
}

SC_INLINE vf vf_cross(vf ax, vf ay, vf bx, vf by) {
    return vf_sub(vf_mul(ax, by), vf_mul(ay, bx));
}

SC_INLINE vf gap_to(vf at, const float *low, const float *high) {
    return vf_max(vf_max(vf_sub(vf_load(low), at), vf_sub(at, vf_load(high))), vf_splat(0));
}

SC_INLINE uint32_t bunches_in_range(const sc_tile *tile, const eye *from) {
    uint32_t bunches = 0;
    for (size_t i = 0; i < SC_BUNCHES; i += V_LANES) {
        vf gap_x = gap_to(from->x, tile->low_x + i, tile->high_x + i),
           gap_y = gap_to(from->y, tile->low_y + i, tile->high_y + i);
        bunches |= vi_bits(vf_le(vf_fma(gap_x, gap_x, vf_mul(gap_y, gap_y)), from->outer)) << i;
    }
    return bunches;
}

/* With A, B and d taken from the observer, it is in front of the wall if A x B < 0, d lies between
 * the ends if A x d and d x B are < 0, and the target is behind if their sum is below A x B. */
SC_INLINE vi is_shielded(const sc_shields *walls, size_t i, const eye *from, vf dx, vf dy,
                         vf distance2) {
    vf ax = vf_sub(vf_load(walls->ax + i), from->x), ay = vf_sub(vf_load(walls->ay + i), from->y);
    vf bx = vf_sub(vf_load(walls->bx + i), from->x), by = vf_sub(vf_load(walls->by + i), from->y);
    vf past_a = vf_cross(ax, ay, dx, dy), before_b = vf_cross(dx, dy, bx, by),
       facing = vf_cross(ax, ay, bx, by);
    vf worst =
        vf_max(vf_max(past_a, before_b), vf_max(facing, vf_sub(vf_add(past_a, before_b), facing)));
    vf scale = vf_add(vf_fma(ax, ax, vf_fma(ay, ay, distance2)), vf_fma(bx, bx, vf_mul(by, by)));
    vi crosses = vf_lt(vf_fma(scale, vf_splat(SURVEY_ERROR), worst), vf_splat(-SURVEY_FLOOR));
    vi ignored = vi_or(vi_eq(vi_and(vi_load(walls->layers + i), from->mask), vi_splat(0)),
                       vi_and(vi_eq(vi_load(walls->id + i), from->id), from->has_id));
    return vi_and_not(crosses, ignored);
}

SC_INLINE size_t survey_vector(const sc_tile *tile, const eye *from, bool has_cone, size_t i,
                               uint32_t wanted, uint32_t *candidates) {
    vf dx = vf_sub(vf_load(tile->x + i), from->x), dy = vf_sub(vf_load(tile->y + i), from->y);
    vf distance2 = vf_fma(dx, dx, vf_mul(dy, dy));
    vi maybe = vf_le(distance2, from->outer), sure = vf_lt(distance2, from->inner);
    if (has_cone) { /* The test of sight/view.c. */
        vf ahead = vf_mul(from->sine, vf_fma(from->facing_x, dx, vf_mul(from->facing_y, dy)));
        vf aside = vf_mul(from->cosine, vf_abs(vf_cross(from->facing_x, from->facing_y, dx, dy)));
        vf error =
            vf_fma(vf_add(vf_abs(dx), vf_abs(dy)), vf_splat(SURVEY_ERROR), vf_splat(SURVEY_FLOOR));
        maybe = vi_and(maybe, vf_le(vf_sub(aside, ahead), error));
        sure = vi_and(sure, vf_lt(error, vf_sub(ahead, aside)));
    }
    SC_UNROLL
    for (size_t shield = 0; shield < SC_SHIELDS; shield++) {
        maybe = vi_and_not(maybe, is_shielded(&tile->shields[shield], i, from, dx, dy, distance2));
    }
    uint32_t lanes = vi_bits(maybe) & wanted;
    vi places = vi_or(vi_counting(i), vi_and_not(vi_splat(SC_VIEW_UNSURE), sure));
    vi_store(candidates, vi_pack(places, v_packing_of(lanes)));
    return sc_lane_counts[lanes];
}

static size_t survey_tile(const sc_tile *tile, const sc_observer *observer, uint32_t *candidates) {
    const eye from = eye_of(observer);
    const bool has_cone = observer->has_cone;
    size_t count = 0;
    for (uint32_t bunches = bunches_in_range(tile, &from); bunches != 0; bunches &= bunches - 1) {
        size_t bunch = sc_lowest_bit(bunches);
        uint32_t wanted = sc_tile_wanted(tile, observer, bunch);
        for (size_t i = bunch * SC_BUNCH; wanted != 0; i += V_LANES, wanted >>= V_LANES) {
            count += survey_vector(tile, &from, has_cone, i, wanted & V_ALL, candidates + count);
        }
    }
    return count;
}

#endif
