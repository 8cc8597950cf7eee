/* Thin contacts, in double with an error bound: one pair of ray and segment in each lane. */
#ifndef SEGCAST_KERNEL_CAST_NARROW_THIN_H
#define SEGCAST_KERNEL_CAST_NARROW_THIN_H

#include "engine/wave.h"
#include "kernel/vector.h"

/* Bounds on t. If they round to the same float, that is the answer; if not, the reference decides.
 */
typedef struct t_bounds {
    vd low, high;
} t_bounds;

#define T_MISS 2.0F

/* The ray is p0 + t d, the segment a + u s, and w = a - p0. */
typedef struct pair_vectors {
    vd dx, dy, sx, sy, wx, wy;
} pair_vectors;

SC_INLINE pair_vectors vectors_of(vd_line path, vd_line line) {
    return (pair_vectors){vd_sub(path.bx, path.ax), vd_sub(path.by, path.ay),
                          vd_sub(line.bx, line.ax), vd_sub(line.by, line.ay),
                          vd_sub(line.ax, path.ax), vd_sub(line.ay, path.ay)};
}

typedef struct crossing {
    vdm hit, miss;            /* a lane in neither is unsure */
    vd inside;                /* the least of t, u, 1 - t and 1 - u, times `under` */
    vd over, under;           /* t = over / under, with under >= 0 */
    vd over_size, under_size; /* what their errors are in proportion to */
} crossing;

#define CROSS_ERROR 0x1p-48

/* t = (w x s) / (d x s) and u = (w x d) / (d x s) must both lie in [0, 1].
 *
 * With eps = 2^-53, a cross product c = p - q is off by at most 3 eps (|p| + |q|) + eps |c|, which
 * is below 6 eps |q| + 4 eps |c|. Near a decision no c exceeds d x s by more than its error, so the
 * margin `inside` is off by less than 10 eps (the three |q| + |d x s|); CROSS_ERROR is 32 eps. If
 * even the sign of d x s is in doubt, a contact makes all three that small, and the lane is unsure.
 */
SC_INLINE crossing cross_pair(pair_vectors v) {
    vd under_q = vd_mul(v.dy, v.sx), over_q = vd_mul(v.wy, v.sx), along_q = vd_mul(v.wy, v.dx);
    vd under = vd_fms(v.dx, v.sy, under_q);
    vd sign = vd_sign(under);
    vd over = vd_xor(vd_fms(v.wx, v.sy, over_q), sign);
    vd along = vd_xor(vd_fms(v.wx, v.dy, along_q), sign);
    under = vd_abs(under);
    vd inside = vd_min(vd_min(over, along), vd_sub(under, vd_max(over, along)));
    vd over_size = vd_abs(over_q), under_size = vd_add(vd_abs(under_q), under);
    vd error =
        vd_mul(vd_add(vd_add(over_size, vd_abs(along_q)), under_size), vd_splat(CROSS_ERROR));
    return (crossing){vd_lt(error, inside),
                      vd_lt(vd_add(inside, error), vd_splat(0)),
                      inside,
                      over,
                      under,
                      over_size,
                      under_size};
}

/* An unsure lane gets T_MISS and 0. */
SC_INLINE t_bounds bounds_of(vdm hit, vdm miss, vd low, vd high) {
    vd missed = vd_splat(T_MISS);
    return (t_bounds){vd_select(hit, low, missed),
                      vd_or(vd_only(hit, high), vd_only(miss, missed))};
}

SC_INLINE t_bounds select_bounds(vdm mask, t_bounds yes, t_bounds no) {
    return (t_bounds){vd_select(mask, yes.low, no.low), vd_select(mask, yes.high, no.high)};
}

/* A sure hit has t > CROSS_ERROR, so it is a normal float, and `under` is good to a fifth. */
SC_INLINE t_bounds thin_bounds(crossing c, bool any) {
    if (any) {
        return bounds_of(c.hit, c.miss, vd_splat(SC_DONE), vd_splat(SC_DONE));
    }
    vd inverse = vd_div(vd_splat(1), c.under);
    vd t = vd_mul(c.over, inverse);
    vd error = vd_mul(vd_add(vd_mul(t, c.under_size), c.over_size),
                      vd_mul(inverse, vd_splat(CROSS_ERROR)));
    return bounds_of(c.hit, c.miss, vd_sub(t, error), vd_add(t, error));
}

/* Whether all eight coordinates are multiples of one step, and below 2^24 steps: adding 2^30 times
 * the largest rounds to such a step. Then every difference and product in cross_pair is exact. */
SC_INLINE vdm on_lattice(vd_line path, vd_line line) {
    const vd values[8] = {path.ax, path.ay, path.bx, path.by, line.ax, line.ay, line.bx, line.by};
    vd shift = vd_splat(0);
    vdm exact = vdm_splat(true);
    SC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        shift = vd_max(shift, vd_abs(values[i]));
    }
    shift = vd_mul(shift, vd_splat(0x1p30));
    SC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        exact = vdm_and(exact, vd_eq(vd_sub(vd_add(values[i], shift), shift), values[i]));
    }
    return exact;
}

/* The tier for tile maps, where rays often pass exactly through corners. It leaves to the reference
 * a start on what may be a face, and a graze that is to be told from a crossing. */
SC_INLINE t_bounds lattice_bounds(const sc_world *world, const sc_wave *wave, vd_line path,
                                  vd_line line, bool faces) {
    const bool any = wave->goal == SC_ANY;
    vd zero = vd_splat(0);
    crossing c = cross_pair(vectors_of(path, line));
    vdm exact = vdm_and(on_lattice(path, line), vd_lt(zero, c.under));
    vdm meets = vd_le(zero, c.inside);
    meets = world->skip_start ? vdm_and(meets, vd_lt(zero, c.over)) : meets;
    meets = world->skip_end ? vdm_and(meets, vd_lt(c.over, c.under)) : meets;
    vdm hit = vdm_and(exact, meets), miss = vdm_and_not(exact, meets);
    hit = faces ? vdm_and(hit, vd_lt(zero, c.over)) : hit;
    hit = wave->grazing ? vdm_and(hit, vd_lt(zero, c.inside)) : hit;
    t_bounds plain = thin_bounds(c, any),
             sharp = bounds_of(hit, miss, vd_splat(SC_DONE), vd_splat(SC_DONE));
    if (!any) {
        vd t = vd_div(vd_abs(c.over), c.under);
        sharp = bounds_of(hit, miss, vd_mul(t, vd_splat(1 - 0x1p-51)),
                          vd_mul(t, vd_splat(1 + 0x1p-51)));
    }
    return select_bounds(exact, sharp, plain);
}

typedef struct float_crossing {
    vm hit, miss; /* a lane in neither is unsure */
} float_crossing;

/* The same test in float, which is enough when no t is wanted. The constant covers underflow. */
SC_INLINE float_crossing cross_pair_in_float(vf_line path, vf_line line) {
    vf dx = vf_sub(path.bx, path.ax), dy = vf_sub(path.by, path.ay);
    vf sx = vf_sub(line.bx, line.ax), sy = vf_sub(line.by, line.ay);
    vf wx = vf_sub(line.ax, path.ax), wy = vf_sub(line.ay, path.ay);
    vf under_q = vf_mul(dy, sx), over_q = vf_mul(wy, sx), along_q = vf_mul(wy, dx);
    vf under = vf_sub(vf_mul(dx, sy), under_q);
    vf over = vf_times_sign(vf_sub(vf_mul(wx, sy), over_q), under);
    vf along = vf_times_sign(vf_sub(vf_mul(wx, dy), along_q), under);
    under = vf_abs(under);
    vf inside = vf_min(vf_min(over, along), vf_sub(under, vf_max(over, along)));
    vf size = vf_add(vf_add(vf_abs(over_q), vf_abs(along_q)), vf_add(vf_abs(under_q), under));
    vf error = vf_fma(size, vf_splat(0x1p-20F), vf_splat(0x1p-120F));
    return (float_crossing){vf_lt(error, inside), vf_lt(vf_add(inside, error), vf_splat(0))};
}

#endif
