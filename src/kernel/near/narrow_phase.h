/* Measures pairs: the formulas of exact/proximity.c and exact/round.c, operation for operation,
 * with no FMA. A probe on or almost on a segment's line is left to those. Each step is a loop of
 * its own, since together they are too long a chain for a CPU to overlap. */
#ifndef SEGCAST_KERNEL_NEAR_NARROW_PHASE_H
#define SEGCAST_KERNEL_NEAR_NARROW_PHASE_H

#include "kernel/near/fetch.h"

enum { NEAR_STRIP = 64, NEAR_STRIP_VECTORS = NEAR_STRIP / V_LANES };

/* Where whole vectors of answers go. `id` and `depth` may be NULL, and `x` to `ny` together. */
typedef struct near_answers {
    stored_lane_mask *within;
    uint32_t *id;
    float *distance, *depth, *x, *y, *nx, *ny;
} near_answers;

typedef struct near_operands {
    vf_line line;
    vf radius, x, y, probe_radius;
} near_operands;

/* Which part of the core is nearest, for half a vector. */
typedef struct near_feature {
    vdm at_a, at_end;
    vd out_x, out_y; /* the way out, of any length */
    vd length2, across;
} near_feature;

typedef struct near_strip {
    near_operands operands[NEAR_STRIP_VECTORS];
    near_feature features[NEAR_STRIP_VECTORS][2];
} near_strip;

SC_INLINE near_answers near_answers_in(sc_neighbor_rows *rows, size_t row,
                                       stored_lane_mask *within) {
    return (near_answers){within,
                          rows->id + row,
                          rows->distance + row,
                          rows->depth + row,
                          rows->described ? rows->x + row : NULL,
                          rows->y + row,
                          rows->nx + row,
                          rows->ny + row};
}

SC_INLINE void near_load_operands(const near_search *search, near_source *source,
                                  const uint32_t *slots, const uint32_t *numbers, size_t count,
                                  near_strip *strip, uint32_t *ids) {
    for (size_t i = 0; i < count; i += V_LANES) {
        near_fetch(source, search->world, numbers + i);
        const sc_set *set = source->set;
        const vf_line circles = vf_gather_lines(search->circle, slots + i);
        strip->operands[i / V_LANES] =
            (near_operands){vf_gather_lines(set->lines, source->members),
                            set->round ? vf_gather(set->radius, source->members) : vf_splat(0),
                            circles.ax, circles.ay, circles.by};
        if (ids) {
            vi_store(ids + i, near_ids(source));
        }
    }
}

SC_INLINE vd_line near_half_line(const vf_line *line, size_t half) {
    return (vd_line){vd_half(line->ax, half), vd_half(line->ay, half), vd_half(line->bx, half),
                     vd_half(line->by, half)};
}

/* Returns the lanes that are within reach, and adds to *unsure. */
SC_INLINE lane_mask near_classify(const near_operands *from, size_t half, near_feature *to,
                                  lane_mask *unsure) {
    const vd zero = vd_splat(0), x = vd_half(from->x, half), y = vd_half(from->y, half);
    const vd_line line = near_half_line(&from->line, half);
    vd sx = vd_sub(line.bx, line.ax), sy = vd_sub(line.by, line.ay);
    vd ax = vd_sub(x, line.ax), ay = vd_sub(y, line.ay);
    vd bx = vd_sub(x, line.bx), by = vd_sub(y, line.by);
    vdm at_a = vd_le(vd_dot(ax, ay, sx, sy), zero);
    vdm at_end = vdm_or(at_a, vd_le(zero, vd_dot(bx, by, sx, sy)));
    vd left = vd_mul(ax, sy), right = vd_mul(ay, sx), across = vd_sub(left, right);
    vd out_x = vd_select(at_end, vd_select(at_a, ax, bx), sy);
    vd out_y = vd_select(at_end, vd_select(at_a, ay, by), vd_sub(zero, sx));
    vd length2 = vd_dot(out_x, out_y, out_x, out_y);
    *to = (near_feature){at_a, at_end, out_x, out_y, length2, across};

    vd reach = vd_add(vd_half(from->probe_radius, half), vd_half(from->radius, half)),
       limit = vd_mul(reach, reach);
    vdm cancelled =
        vd_lt(vd_abs(across), vd_mul(vd_add(vd_abs(left), vd_abs(right)), vd_splat(SC_CANCELLED)));
    *unsure |= vdm_bits(vdm_select(at_end, vd_eq(length2, zero), cancelled)) << half * VD_LANES;
    return vdm_bits(vdm_select(at_end, vd_le(length2, limit),
                               vd_le(vd_mul(across, across), vd_mul(limit, length2))))
           << half * VD_LANES;
}

typedef struct near_half {
    vd distance, x, y, nx, ny;
} near_half;

SC_INLINE vd near_between(vd value, vd a, vd b) {
    return vd_min(vd_max(value, vd_min(a, b)), vd_max(a, b));
}

SC_INLINE near_half near_measure_half(const near_operands *from, const near_feature *part,
                                      size_t half, bool described) {
    const vd radius = vd_half(from->radius, half), length = vd_sqrt(part->length2);
    const vd distance = vd_select(part->at_end, length, vd_div(vd_abs(part->across), length));
    near_half result = {.distance = vd_sub(distance, radius)};
    if (described) {
        const vd_line line = near_half_line(&from->line, half);
        vd behind =
            vd_unless(part->at_end, vd_only(vd_lt(part->across, vd_splat(0)), vd_splat(-0.0)));
        result.nx = vd_div(vd_xor(part->out_x, behind), length);
        result.ny = vd_div(vd_xor(part->out_y, behind), length);
        vd x = near_between(vd_sub(vd_half(from->x, half), vd_mul(result.nx, distance)), line.ax,
                            line.bx);
        vd y = near_between(vd_sub(vd_half(from->y, half), vd_mul(result.ny, distance)), line.ay,
                            line.by);
        x = vd_select(part->at_end, vd_select(part->at_a, line.ax, line.bx), x);
        y = vd_select(part->at_end, vd_select(part->at_a, line.ay, line.by), y);
        result.x = vd_add(x, vd_mul(result.nx, radius));
        result.y = vd_add(y, vd_mul(result.ny, radius));
    }
    return result;
}

SC_INLINE vf near_flushed(vf value) {
    return vf_only(vf_lt(vf_splat(FLT_MIN), vf_abs(value)), value);
}

SC_INLINE void near_write_answers(const near_strip *strip, size_t first, size_t count,
                                  near_answers to, bool described) {
    for (size_t i = 0, at = first; i * V_LANES < count; i++, at += V_LANES) {
        const near_operands *from = &strip->operands[i];
        const near_half low = near_measure_half(from, &strip->features[i][0], 0, described);
        const near_half high = near_measure_half(from, &strip->features[i][1], 1, described);
        vf distance =
            near_flushed(vf_min(vf_join(low.distance, high.distance), from->probe_radius));
        vf_store(to.distance + at, distance);
        if (to.depth) {
            vf_store(to.depth + at, near_flushed(vf_sub(from->probe_radius, distance)));
        }
        if (described) {
            vf_store(to.x + at, near_flushed(vf_join(low.x, high.x)));
            vf_store(to.y + at, near_flushed(vf_join(low.y, high.y)));
            vf_store(to.nx + at, near_flushed(vf_join(low.nx, high.nx)));
            vf_store(to.ny + at, near_flushed(vf_join(low.ny, high.ny)));
        }
    }
}

/* Answers one pair by the definition. */
static SC_NOINLINE void near_settle(const near_search *search, uint32_t slot, uint32_t number,
                                    const near_answers *to, size_t at) {
    const sc_probe point = sc_probe_at(search->wave, slot);
    const sc_segment segment = sc_world_segment(search->world, number);
    const sc_neighbor neighbor = sc_neighbor_of(&point, &segment);
    const lane_mask lane = 1U << at % V_LANES, others = to->within[at / V_LANES] & ~lane;
    to->within[at / V_LANES] =
        (stored_lane_mask)(others | (sc_probe_reaches(&point, &segment) ? lane : 0));
    to->distance[at] = neighbor.distance;
    if (to->depth) {
        to->depth[at] = neighbor.depth;
    }
    if (to->x) {
        to->x[at] = neighbor.x, to->y[at] = neighbor.y;
        to->nx[at] = neighbor.nx, to->ny[at] = neighbor.ny;
    }
}

/* Reads whole vectors of pairs. Those after the first `count` are not within reach. */
static SC_NOINLINE void near_measure(const near_search *search, const uint32_t *slots,
                                     const uint32_t *numbers, size_t count, near_answers to) {
    near_source source;
    near_strip *strip = search->strip;
    near_open_source(&source);
    for (size_t first = 0; first < count; first += NEAR_STRIP) {
        const size_t size = sc_minz(count - first, NEAR_STRIP);
        near_load_operands(search, &source, slots + first, numbers + first, size, strip,
                           to.id ? to.id + first : NULL);
        uint64_t doubts = 0; /* a bit for each pair of the strip */
        for (size_t i = 0; i * V_LANES < size; i++) {
            lane_mask unsure = 0, live = v_live(size - i * V_LANES);
            lane_mask within =
                near_classify(&strip->operands[i], 0, &strip->features[i][0], &unsure);
            within |= near_classify(&strip->operands[i], 1, &strip->features[i][1], &unsure);
            to.within[first / V_LANES + i] = (stored_lane_mask)(within & live);
            doubts |= (uint64_t)(unsure & live) << i * V_LANES;
        }
        if (to.x) {
            near_write_answers(strip, first, size, to, true);
        } else {
            near_write_answers(strip, first, size, to, false);
        }
        for (size_t at = first; SC_RARELY(doubts != 0); at++, doubts >>= 1) {
            if (doubts & 1) {
                near_settle(search, slots[at], numbers[at], &to, at);
            }
        }
    }
}

#endif
