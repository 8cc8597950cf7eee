/* Measures pairs: the formulas of exact/proximity.c and exact/round.c, operation for operation,
 * with no FMA. A probe on or almost on a segment's line is left to those. */
#ifndef SEGCAST_KERNEL_NEAR_NARROW_PHASE_H
#define SEGCAST_KERNEL_NEAR_NARROW_PHASE_H

#include "kernel/near/fetch.h"

typedef struct near_half {
    vd distance, x, y, nx, ny;
    lane_mask within, unsure;
} near_half;

typedef struct near_answers {
    vf distance, x, y, nx, ny;
    lane_mask within;
} near_answers;

SC_INLINE vd near_between(vd value, vd a, vd b) {
    return vd_min(vd_max(value, vd_min(a, b)), vd_max(a, b));
}

SC_INLINE near_half near_measure_half(vf_line lines, vf radii, vf_line circles, size_t half,
                                      bool described) {
    const vd zero = vd_splat(0), radius = vd_half(radii, half);
    const vd x = vd_half(circles.ax, half), y = vd_half(circles.ay, half);
    const vd_line line = {vd_half(lines.ax, half), vd_half(lines.ay, half), vd_half(lines.bx, half),
                          vd_half(lines.by, half)};
    vd sx = vd_sub(line.bx, line.ax), sy = vd_sub(line.by, line.ay);
    vd ax = vd_sub(x, line.ax), ay = vd_sub(y, line.ay);
    vd bx = vd_sub(x, line.bx), by = vd_sub(y, line.by);
    vd at_a = vd_le(vd_dot(ax, ay, sx, sy), zero);
    vd at_end = vd_or(at_a, vd_le(zero, vd_dot(bx, by, sx, sy)));
    vd left = vd_mul(ax, sy), right = vd_mul(ay, sx), across = vd_sub(left, right);
    vd behind = vd_and(vd_lt(across, zero), vd_splat(-0.0));
    /* The way out, of any length. */
    vd out_x = vd_select(at_end, vd_select(at_a, ax, bx), vd_xor(sy, behind));
    vd out_y = vd_select(at_end, vd_select(at_a, ay, by), vd_xor(vd_sub(zero, sx), behind));
    vd length2 = vd_dot(out_x, out_y, out_x, out_y), length = vd_sqrt(length2);
    vd distance = vd_select(at_end, length, vd_div(vd_abs(across), length));

    vd reach = vd_add(vd_half(circles.by, half), radius), limit = vd_mul(reach, reach);
    vd cancelled =
        vd_lt(vd_abs(across), vd_mul(vd_add(vd_abs(left), vd_abs(right)), vd_splat(SC_CANCELLED)));
    near_half result = {.distance = vd_sub(distance, radius)};
    result.within = vd_bits(vd_select(at_end, vd_le(length2, limit),
                                      vd_le(vd_mul(across, across), vd_mul(limit, length2))));
    result.unsure = vd_bits(vd_select(at_end, vd_eq(length2, zero), cancelled));
    if (described) {
        result.nx = vd_div(out_x, length);
        result.ny = vd_div(out_y, length);
        vd foot_x = near_between(vd_sub(x, vd_mul(result.nx, distance)), line.ax, line.bx);
        vd foot_y = near_between(vd_sub(y, vd_mul(result.ny, distance)), line.ay, line.by);
        foot_x = vd_select(at_end, vd_select(at_a, line.ax, line.bx), foot_x);
        foot_y = vd_select(at_end, vd_select(at_a, line.ay, line.by), foot_y);
        result.x = vd_add(foot_x, vd_mul(result.nx, radius));
        result.y = vd_add(foot_y, vd_mul(result.ny, radius));
    }
    return result;
}

SC_INLINE vf near_flushed(vf value) {
    return vi_as_float(vi_and(vf_bits_of(value), vf_lt(vf_splat(FLT_MIN), vf_abs(value))));
}

/* A vector's answers in memory, where single lanes can be replaced. */
typedef struct near_lanes {
    float distance[V_LANES], x[V_LANES], y[V_LANES], nx[V_LANES], ny[V_LANES];
} near_lanes;

/* Returns those of the unsure lanes that are within reach. */
static SC_NOINLINE lane_mask near_settle(const near_search *search, const uint32_t *slots,
                                         const uint32_t *numbers, lane_mask unsure,
                                         near_lanes *to) {
    lane_mask within = 0;
    for (; unsure != 0; unsure &= unsure - 1) {
        uint32_t lane = sc_lowest_bit(unsure);
        sc_probe point = sc_probe_at(search->wave, slots[lane]);
        sc_segment segment = sc_world_segment(search->world, numbers[lane]);
        sc_neighbor neighbor = sc_neighbor_of(&point, &segment);
        within |= (lane_mask)sc_probe_reaches(&point, &segment) << lane;
        to->distance[lane] = neighbor.distance;
        to->x[lane] = neighbor.x, to->y[lane] = neighbor.y;
        to->nx[lane] = neighbor.nx, to->ny[lane] = neighbor.ny;
    }
    return within;
}

/* One vector of pairs, whose segments the source has fetched. *radius receives the probes' own. */
SC_INLINE near_answers near_measure(const near_search *search, const near_source *source,
                                    const uint32_t *slots, const uint32_t *numbers, bool described,
                                    vf *radius) {
    const vf_line lines = vf_gather_lines(source->set->lines, source->members);
    const vf radii =
        source->set->round ? vf_gather(source->set->radius, source->members) : vf_splat(0);
    const vf_line circles = vf_gather_lines(search->circle, slots);
    const near_half low = near_measure_half(lines, radii, circles, 0, described);
    const near_half high = near_measure_half(lines, radii, circles, 1, described);
    near_answers all = {near_flushed(vf_min(vf_join(low.distance, high.distance), circles.by)),
                        near_flushed(vf_join(low.x, high.x)),
                        near_flushed(vf_join(low.y, high.y)),
                        near_flushed(vf_join(low.nx, high.nx)),
                        near_flushed(vf_join(low.ny, high.ny)),
                        low.within | high.within << VD_LANES};
    lane_mask unsure = low.unsure | high.unsure << VD_LANES;
    *radius = circles.by;
    if (SC_RARELY(unsure != 0)) {
        near_lanes lanes;
        vf_store(lanes.distance, all.distance);
        vf_store(lanes.x, all.x), vf_store(lanes.y, all.y);
        vf_store(lanes.nx, all.nx), vf_store(lanes.ny, all.ny);
        lane_mask within =
            (all.within & ~unsure) | near_settle(search, slots, numbers, unsure, &lanes);
        all = (near_answers){vf_load(lanes.distance), vf_load(lanes.x),  vf_load(lanes.y),
                             vf_load(lanes.nx),       vf_load(lanes.ny), within};
    }
    return all;
}

#endif
