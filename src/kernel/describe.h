/* Points and normals. For thin segments that cross the ray, this is scalar/surface.c operation for
 * operation, with no FMA; all other contacts are left to that file. */
#ifndef SEGCAST_KERNEL_DESCRIBE_H
#define SEGCAST_KERNEL_DESCRIBE_H

#include "kernel/judge_thin.h"

SC_INLINE vf without_subnormals(vf value) {
    vi normal = vi_gt(vf_bits_of(vf_abs(value)), vi_splat(sc_float_bits(FLT_MIN) - 1));
    return vi_as_float(vi_and(vf_bits_of(value), normal));
}

/* Describes every ray as a miss, and lists the slots of those that are not. */
static size_t describe_misses(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces,
                              uint32_t *slots) {
    size_t hits = 0, i = 0;
    for (; i + V_LANES <= wave->count; i += V_LANES) {
        vf_line path = vf_gather_lines(wave->path + i, v_ramp);
        vf_store(surfaces->x + i, without_subnormals(path.bx));
        vf_store(surfaces->y + i, without_subnormals(path.by));
        vf_store(surfaces->nx + i, vf_splat(0));
        vf_store(surfaces->ny + i, vf_splat(0));
        uint32_t lanes = vi_bits(vi_gt(vi_load(wave->segment + i), vi_splat(SEGCAST_NONE)));
        vi_store(slots + hits, vi_pack(vi_counting(i), v_packing_of(lanes)));
        hits += sc_lane_counts[lanes];
    }
    for (; i < wave->count; i++) {
        sc_wave_describe(world, wave, i, surfaces);
    }
    return hits;
}

/* Keeps the slots of thin contacts, with their lines, and describes the round ones. */
static size_t collect_thin(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces,
                           uint32_t *slots, size_t count, sc_line *lines) {
    const sc_set *still = world->scene ? &world->scene->still : NULL;
    const uint32_t plain = still && !still->round && wave->max_radius == 0 ? still->count : 0;
    const sc_line *plain_lines = plain ? still->lines : NULL;
    size_t thin = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[i], number = wave->segment[slot];
        slots[thin] = slot;
        if (number < plain) {
            lines[thin++] = plain_lines[number];
            continue;
        }
        sc_segment segment = sc_world_segment(world, number);
        if (segment.radius > 0 || sc_wave_radius(wave, slot) > 0) {
            sc_wave_describe(world, wave, slot, surfaces);
        } else {
            lines[thin++] = segment.line;
        }
    }
    return thin;
}

SC_INLINE vd clamp_between(vd value, vd a, vd b) {
    return vd_min(vd_max(value, vd_min(a, b)), vd_max(a, b));
}

/* Zero of either sign, or a normal float once rounded. */
SC_INLINE vd narrows_plainly(vd value) {
    return vd_or(vd_le(vd_splat(FLT_MIN), vd_abs(value)), vd_eq(value, vd_splat(0)));
}

/* Writes x, y, nx and ny to the rows of `out`. Returns the bits of the lanes that are right. */
SC_INLINE uint32_t describe_crossings(vd_line path, vd_line line, vd t, float out[4][VD_LANES]) {
    pair_vectors v = vectors_of(path, line);
    vd left = vd_mul(v.dx, v.sy), right = vd_mul(v.dy, v.sx), under = vd_sub(left, right);
    vd right_way =
        vd_lt(vd_mul(vd_add(vd_abs(left), vd_abs(right)), vd_splat(0x1p-51)), vd_abs(under));
    vd fine_t = vd_div(vd_cross(v.wx, v.wy, v.sx, v.sy), under);
    vd agrees = vd_le(vd_abs(vd_sub(fine_t, t)), vd_mul(t, vd_splat(0x1p-23)));
    vd scale = vd_xor(vd_div(vd_splat(1), vd_sqrt(vd_dot(v.sx, v.sy, v.sx, v.sy))), vd_sign(under));
    const vd values[4] = {
        clamp_between(clamp_between(vd_add(path.ax, vd_mul(fine_t, v.dx)), path.ax, path.bx),
                      line.ax, line.bx),
        clamp_between(clamp_between(vd_add(path.ay, vd_mul(fine_t, v.dy)), path.ay, path.by),
                      line.ay, line.by),
        vd_mul(vd_sub(vd_splat(0), v.sy), scale), vd_mul(v.sx, scale)};
    vd good = vd_and(right_way, agrees);
    SC_UNROLL
    for (size_t row = 0; row < 4; row++) {
        good = vd_and(good, narrows_plainly(values[row]));
        vd_store_floats(out[row], vd_add(values[row], vd_splat(0))); /* -0 + 0 is +0 */
    }
    return vd_bits(good);
}

static void describe_wave(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces) {
    uint32_t slots[SC_WAVE + SC_PAD];
    sc_line lines[SC_WAVE + SC_PAD];
    size_t count = collect_thin(world, wave, surfaces, slots,
                                describe_misses(world, wave, surfaces, slots), lines);
    for (size_t i = count; count > 0 && i < count + VD_LANES; i++) {
        slots[i] = slots[count - 1];
        lines[i] = lines[count - 1];
    }
    for (size_t i = 0; i < count; i += VD_LANES) {
        float out[4][VD_LANES];
        uint32_t good = describe_crossings(vd_gather_lines(wave->path, slots + i),
                                           vd_gather_lines(lines + i, v_ramp),
                                           vd_gather_floats(wave->t, slots + i), out);
        SC_UNROLL
        for (size_t lane = 0; lane < VD_LANES; lane++) {
            uint32_t slot = slots[i + lane];
            surfaces->x[slot] = out[0][lane];
            surfaces->y[slot] = out[1][lane];
            surfaces->nx[slot] = out[2][lane];
            surfaces->ny[slot] = out[3][lane];
        }
        for (uint32_t bad = good ^ VD_ALL; SC_RARELY(bad != 0); bad &= bad - 1) {
            sc_wave_describe(world, wave, slots[i + sc_lowest_bit(bad)], surfaces);
        }
    }
}

#endif
