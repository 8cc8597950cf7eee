/* A depth buffer for the rays of some sensors. It has each ray's greatest key so far, with a tag in
 * its lowest bits: its segment's place in a list. Rays are taken in groups of VD_LANES. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_DEPTH_H
#define SEGCAST_KERNEL_VIEW_SCAN_DEPTH_H

#include "kernel/cast/narrow_round.h"
#include "kernel/view/scan/keys.h"

enum { DEPTH_RUNS = 16, DEPTH_RAYS = SC_WAVE + DEPTH_RUNS * VD_LANES + V_LANES };

/* With this tag, a key is only a bound on what the ray may meet. */
enum { UNSURE_TAG = SC_MOST_OTHERS };

#define EMPTY_KEY 0.5
#define FIRST_KEY 0x1p300 /* of a contact at the start */

/* Each run starts a group. */
typedef struct depth_buffer {
    SC_ALIGNED double key[DEPTH_RAYS];
    double dx[DEPTH_RAYS], dy[DEPTH_RAYS];
} depth_buffer;

SC_INLINE vd tag_bits(uint64_t tag) {
    double bits;
    memcpy(&bits, &tag, sizeof bits);
    return vd_splat(bits);
}

SC_INLINE void clear_depths(depth_buffer *depth, size_t first, sc_beam_run run) {
    const vd x = vd_splat(run.sensor->observer.x), y = vd_splat(run.sensor->observer.y);
    for (size_t i = 0; i < (run.count + V_LANES - 1) / V_LANES * V_LANES; i += VD_LANES) {
        store_doubles(depth->dx + first + i, vd_sub(load_as_doubles(run.end_x + run.slot + i), x));
        store_doubles(depth->dy + first + i, vd_sub(load_as_doubles(run.end_y + run.slot + i), y));
        store_doubles(depth->key + first + i, vd_splat(EMPTY_KEY));
    }
}

SC_INLINE vd unsure_key(vd bound) {
    return vd_or(bound, tag_bits(UNSURE_TAG));
}

/* A miss has a negative key. Where the key is within `error` of the best, or `margin` is within
 * that of 0, nothing is sure but that the key is no more than `error` above its size. */
SC_INLINE void offer_keys(double *best, vd key, vd tag, vd margin, vd error) {
    const vd old = load_doubles(best), tags = tag_bits(UNSURE_TAG);
    const vdm unsure = vd_le(vd_min(vd_abs(margin), vd_abs(vd_sub(key, old))), error);
    vd tagged = vd_or(vd_and_not(key, tags), tag);
    if (SC_RARELY(vdm_bits(unsure) != 0)) {
        tagged = vd_select(unsure, unsure_key(vd_add(vd_abs(key), vd_add(error, error))), tagged);
    }
    store_doubles(best, vd_max(old, tagged));
}

/* For a thin segment from w along s, seen from the eye: s and w over w x s, and a bound. */
enum { TERM_SX, TERM_SY, TERM_WX, TERM_WY, TERM_ERROR, THIN_TERMS };

#define THIN_ERROR 0x1p-34

/* A ray meets the segment if (w x d) / (w x s) lies between 0 and its key. On any ray those two and
 * their difference are off by less than 2^-35 |d| times the scale's size. `error` is the range
 * times THIN_ERROR. A segment whose keys are not precise makes its rays unsure.
 *
 * Returns the lanes whose segments surely have their backs to the eye. */
SC_INLINE lane_mask find_thin_terms(vd terms[THIN_TERMS], vd wx, vd wy, vd sx, vd sy, vd length,
                                    vd error) {
    const key_scale scale = key_scale_of(wx, wy, sx, sy, length);
    const vd inverse = vd_only(scale.precise, scale.inverse);
    terms[TERM_SX] = vd_mul(sx, inverse), terms[TERM_SY] = vd_mul(sy, inverse);
    terms[TERM_WX] = vd_mul(wx, inverse), terms[TERM_WY] = vd_mul(wy, inverse);
    terms[TERM_ERROR] =
        vd_select(scale.precise, vd_mul(scale.size, error), vd_splat(2 * FIRST_KEY));
    return vdm_bits(vd_lt(vd_splat(0), inverse));
}

SC_INLINE void draw_thin(depth_buffer *depth, size_t at, const vd terms[THIN_TERMS], vd tag) {
    const vd dx = load_doubles(depth->dx + at), dy = load_doubles(depth->dy + at);
    const vd key = vd_fms(dx, terms[TERM_SY], vd_mul(dy, terms[TERM_SX]));
    const vd along = vd_fms(dy, terms[TERM_WX], vd_mul(dx, terms[TERM_WY]));
    const vd inside = vd_min(along, vd_sub(key, along));
    offer_keys(depth->key + at, vd_or(key, vd_sign(inside)), tag, inside, terms[TERM_ERROR]);
}

SC_INLINE void offer_round(double *best, vd key, vd tag, vdm hit, vdm unsure) {
    key = vd_select(hit, key, vd_splat(-1));
    offer_keys(best, key, tag, vd_splat(FIRST_KEY),
               vd_select(unsure, vd_splat(2 * FIRST_KEY), vd_mul(vd_abs(key), vd_splat(0x1p-35))));
}

/* enter_circle, for a circle at w that the eye is well outside, and whose radius is from 2^-20 to
 * 2^8 times the range. Then a ray that passes more than 2^-20 of the radius from its rim is too far
 * from a graze for the formula's other steps to disagree with its entry. */
SC_INLINE void draw_circle(depth_buffer *depth, size_t at, size_t end, double x, double y,
                           double radius, vd tag) {
    const vd wx = vd_splat(x), wy = vd_splat(y), limit = vd_splat(radius * radius);
    do {
        const vd dx = load_doubles(depth->dx + at), dy = load_doubles(depth->dy + at);
        const vd length2 = vd_dot(dx, dy, dx, dy), across = vd_cross(wx, wy, dx, dy);
        const vd most = vd_mul(limit, length2), room = vd_sub(most, vd_mul(across, across));
        const vd key = vd_div(length2, vd_sub(vd_dot(wx, wy, dx, dy), vd_sqrt(vd_abs(room))));
        offer_round(depth->key + at, key, tag, vd_lt(vd_splat(0), room),
                    vd_le(vd_abs(room), vd_mul(most, vd_splat(0x1p-19))));
    } while ((at += VD_LANES) < end);
}

/* Any round segment that is not one-sided. `keys` are the run's own. */
static SC_NOINLINE void draw_capsule(double *keys, size_t at, size_t end, const sc_world *world,
                                     const sc_beam_run *run, sc_capsule shape, uint32_t tag) {
    const vd_line line = {vd_splat(shape.line.ax), vd_splat(shape.line.ay), vd_splat(shape.line.bx),
                          vd_splat(shape.line.by)};
    const round_rules leaving = {vdm_splat(true), vdm_splat(false)};
    for (; at < end; at += VD_LANES) {
        const vd_line path = {vd_splat(run->sensor->observer.x), vd_splat(run->sensor->observer.y),
                              load_as_doubles(run->end_x + run->slot + at),
                              load_as_doubles(run->end_y + run->slot + at)};
        const t_bounds t = round_bounds(world, path, line, vd_splat(shape.radius),
                                        world->skip_leaving ? &leaving : NULL, false);
        offer_round(keys + at, vd_div(vd_splat(1), vd_max(t.low, vd_splat(1 / FIRST_KEY))),
                    tag_bits(tag), vd_lt(t.low, vd_splat(T_MISS)), vd_lt(t.high, t.low));
    }
}

/* Gives a run's rays the contacts that surely come before those that they have. Appends the slots
 * of the rays that are unsure to a list, and returns its new length. */
SC_INLINE size_t take_depths(const depth_buffer *depth, size_t first, sc_wave *wave,
                             sc_beam_run run, const sc_others *others, uint32_t *unsure,
                             size_t count) {
    float *best_t = wave->t + run.slot;
    uint32_t *best_segment = wave->segment + run.slot;
    for (size_t i = 0; i < run.count; i += V_LANES) {
        const vd key[2] = {load_doubles(depth->key + first + i),
                           load_doubles(depth->key + first + i + VD_LANES)};
        if (vdm_bits(vd_lt(vd_splat(EMPTY_KEY), vd_max(key[0], key[1]))) == 0) {
            continue;
        }
        const vd one = vd_splat(1), whole = vd_splat(0x1p52), bits = tag_bits(UNSURE_TAG);
        const float_bounds t = bound_t(vd_div(one, key[0]), vd_div(one, key[1]));
        const vd tags[2] = {vd_sub(vd_or(vd_and(key[0], bits), whole), whole),
                            vd_sub(vd_or(vd_and(key[1], bits), whole), whole)};
        const vf old = vf_load(best_t + i);
        const vi tag = vf_truncate(vf_join(tags[0], tags[1]));
        const vm live = vi_gt(vi_splat((uint32_t)run.count), vi_counting(i));
        const vm sooner = vm_and(vm_and(vf_lt(t.high, old), vf_le(t.high, t.low)),
                                 vm_and(live, vi_gt(vi_splat(UNSURE_TAG), tag)));
        vi number = vi_add(tag, vi_splat(others->first));
        if (others->numbers.base) {
            uint32_t places[V_LANES];
            vi_store(places, vi_only(sooner, tag));
            number = vi_gather(others->numbers.base, places, others->numbers.step);
        }
        vf_store(best_t + i, vf_select(sooner, t.low, old));
        vi_store(best_segment + i, vi_select(sooner, number, vi_load(best_segment + i)));
        const lane_mask left = vm_bits(vm_and_not(live, vm_or(sooner, vf_lt(old, t.low))));
        if (SC_RARELY(left != 0)) {
            count = vi_append(unsure, count, vi_counting(run.slot + i), left);
        }
    }
    return count;
}

#endif
