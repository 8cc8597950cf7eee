/* Round contacts: the formula of exact/round.c, operation for operation, with no FMA. */
#ifndef SEGCAST_KERNEL_CAST_NARROW_ROUND_H
#define SEGCAST_KERNEL_CAST_NARROW_ROUND_H

#include "kernel/cast/narrow_thin.h"

SC_INLINE vd vd_larger_axis(vd x, vd y) {
    return vd_max(vd_abs(x), vd_abs(y));
}

SC_INLINE bool are_circles(pair_vectors v) {
    return vdm_bits(vd_eq(vd_larger_axis(v.sx, v.sy), vd_splat(0))) == VD_ALL;
}

SC_INLINE vdm within_circle(vd centre_x, vd centre_y, vd limit, vd x, vd y) {
    vd dx = vd_sub(x, centre_x), dy = vd_sub(y, centre_y);
    return vd_le(vd_dot(dx, dy, dx, dy), limit);
}

/* `limit` is the reach squared. */
SC_INLINE vdm within_capsule(vd_line line, vd limit, vd x, vd y) {
    vd sx = vd_sub(line.bx, line.ax), sy = vd_sub(line.by, line.ay);
    vd ax = vd_sub(x, line.ax), ay = vd_sub(y, line.ay);
    vd bx = vd_sub(x, line.bx), by = vd_sub(y, line.by);
    vd across = vd_cross(ax, ay, sx, sy);
    vdm nearby = vd_le(vd_mul(across, across), vd_mul(limit, vd_dot(sx, sy, sx, sy)));
    nearby = vdm_select(vd_le(vd_splat(0), vd_dot(bx, by, sx, sy)),
                        vd_le(vd_dot(bx, by, bx, by), limit), nearby);
    return vdm_select(vd_le(vd_dot(ax, ay, sx, sy), vd_splat(0)),
                      vd_le(vd_dot(ax, ay, ax, ay), limit), nearby);
}

SC_INLINE vd_line in_fixed_order(vd_line path) {
    vdm backward =
        vdm_or(vd_lt(path.bx, path.ax), vdm_and(vd_eq(path.bx, path.ax), vd_lt(path.by, path.ay)));
    vd swap_x = vd_only(backward, vd_xor(path.ax, path.bx));
    vd swap_y = vd_only(backward, vd_xor(path.ay, path.by));
    return (vd_line){vd_xor(path.ax, swap_x), vd_xor(path.ay, swap_y), vd_xor(path.bx, swap_x),
                     vd_xor(path.by, swap_y)};
}

SC_INLINE vd enter_circle(vd dx, vd dy, vd wx, vd wy, vd limit) {
    vd zero = vd_splat(0);
    vd length2 = vd_dot(dx, dy, dx, dy);
    vd along = vd_dot(wx, wy, dx, dy), across = vd_cross(wx, wy, dx, dy);
    vd room = vd_sub(vd_mul(limit, length2), vd_mul(across, across));
    vd t = vd_max(vd_div(vd_sub(along, vd_sqrt(vd_abs(room))), length2), zero);
    return vd_select(vd_lt(vd_min(room, along), zero), vd_splat(T_MISS), t);
}

SC_INLINE vd enter_side(pair_vectors v, vd reach) {
    vd zero = vd_splat(0);
    vd length2 = vd_dot(v.sx, v.sy, v.sx, v.sy);
    vd height = vd_cross(v.wx, v.wy, v.sx, v.sy), rate = vd_cross(v.dx, v.dy, v.sx, v.sy);
    vd t =
        vd_max(vd_div(vd_sub(vd_abs(height), vd_mul(reach, vd_sqrt(length2))), vd_abs(rate)), zero);
    vd along = vd_dot(vd_sub(vd_mul(t, v.dx), v.wx), vd_sub(vd_mul(t, v.dy), v.wy), v.sx, v.sy);
    vdm enters = vdm_and(vd_lt(zero, vd_mul(height, rate)),
                         vdm_and(vd_le(zero, along), vd_le(along, length2)));
    return vd_select(enters, t, vd_splat(T_MISS));
}

typedef struct closeness {
    vdm start, end; /* that end of the ray touches */
    vdm between;    /* an end of the segment is within reach of the ray */
} closeness;

/* For circles the formula's other terms repeat these, or never apply. */
SC_INLINE closeness closeness_of(vd_line path, vd_line line, vd limit, bool circles) {
    vd_line ordered = in_fixed_order(path);
    vdm between = within_capsule(ordered, limit, line.ax, line.ay);
    if (circles) {
        return (closeness){within_circle(line.ax, line.ay, limit, path.ax, path.ay),
                           within_circle(line.ax, line.ay, limit, path.bx, path.by), between};
    }
    return (closeness){within_capsule(line, limit, path.ax, path.ay),
                       within_capsule(line, limit, path.bx, path.by),
                       vdm_or(between, within_capsule(ordered, limit, line.bx, line.by))};
}

SC_INLINE vd entry_of(vd_line path, vd_line line, pair_vectors v, vd reach, bool circles) {
    vd limit = vd_mul(reach, reach);
    vd t = enter_circle(v.dx, v.dy, v.wx, v.wy, limit);
    if (circles) {
        return t;
    }
    t = vd_min(t,
               enter_circle(v.dx, v.dy, vd_sub(line.bx, path.ax), vd_sub(line.by, path.ay), limit));
    return vd_min(t, enter_side(v, reach));
}

typedef struct v_bearing {
    vdm flat;
    vd x, y, height; /* as in sc_bearing */
} v_bearing;

SC_INLINE v_bearing bearing_at(vd_line path, vd_line line, pair_vectors v, vd t, bool circles) {
    const vd zero = vd_splat(0), gone_x = vd_mul(t, v.dx), gone_y = vd_mul(t, v.dy);
    vd ax = vd_sub(gone_x, v.wx), ay = vd_sub(gone_y, v.wy);
    if (circles) {
        return (v_bearing){vdm_splat(false), ax, ay, zero};
    }
    vd bx = vd_add(vd_sub(path.ax, line.bx), gone_x), by = vd_add(vd_sub(path.ay, line.by), gone_y);
    vdm at_a = vd_le(vd_dot(ax, ay, v.sx, v.sy), zero);
    return (v_bearing){vdm_and_not(vd_lt(vd_dot(bx, by, v.sx, v.sy), zero), at_a),
                       vd_select(at_a, ax, bx), vd_select(at_a, ay, by),
                       vd_cross(ax, ay, v.sx, v.sy)};
}

SC_INLINE vdm heads_in(pair_vectors v, v_bearing at, bool circles) {
    const vd zero = vd_splat(0);
    vd outward = vd_dot(at.x, at.y, v.dx, v.dy);
    vd least = vd_mul(vd_mul(vd_dot(at.x, at.y, at.x, at.y), vd_dot(v.dx, v.dy, v.dx, v.dy)),
                      vd_splat(0x1p-46));
    vdm inward = vd_lt(outward, zero), steep = vd_lt(least, vd_mul(outward, outward));
    if (circles) {
        return vdm_and(inward, steep);
    }
    vd rate = vd_xor(vd_cross(v.dx, v.dy, v.sx, v.sy), vd_sign(at.height));
    vdm sinks = vdm_and_not(vd_lt(rate, zero), vd_eq(at.height, zero));
    vd along = vd_dot(v.dx, v.dy, v.sx, v.sy);
    vdm onto_side = vdm_and_not(vd_le(vd_xor(vd_dot(at.x, at.y, v.sx, v.sy), vd_sign(along)), zero),
                                vd_eq(along, zero));
    return vdm_select(at.flat, sinks, vdm_and(inward, vdm_or(steep, vdm_and(sinks, onto_side))));
}

/* The lanes in which a round contact must head into the surface, and lie in front. */
typedef struct round_rules {
    vdm leaving, one_sided;
} round_rules;

SC_INLINE vdm breaks_rules(vd_line path, vd_line line, pair_vectors v, vd t, round_rules rules,
                           bool circles) {
    v_bearing at = bearing_at(path, line, v, t, circles);
    return vdm_or(vdm_and_not(rules.leaving, heads_in(v, at, circles)),
                  vdm_and(rules.one_sided, vd_lt(at.height, vd_splat(0))));
}

/* If cores meet where cross_pair is unsure, an end of one is within 2^-23 of their sizes from the
 * other. With a reach well above that, the formula finds the contact without the thin test. */
SC_INLINE vdm outweighs_rounding(pair_vectors v, vd reach) {
    vd size = vd_add(vd_add(vd_larger_axis(v.dx, v.dy), vd_larger_axis(v.sx, v.sy)),
                     vd_larger_axis(v.wx, v.wy));
    return vd_lt(vd_mul(size, vd_splat(0x1p-18)), reach);
}

/* Whatever needs the exact thin test, and every graze, is left to the reference. `rules` is NULL if
 * no lane has any. */
SC_INLINE t_bounds round_bounds(const sc_world *world, vd_line path, vd_line line, vd reach,
                                const round_rules *rules, bool any) {
    const vd zero = vd_splat(0);
    pair_vectors v = vectors_of(path, line);
    crossing core = cross_pair(v);
    bool circles = are_circles(v);
    closeness nearby = closeness_of(path, line, vd_mul(reach, reach), circles);
    vdm moves = vd_lt(zero, vd_larger_axis(v.dx, v.dy));
    vdm meets =
        vdm_or(vdm_or(nearby.start, nearby.end), vdm_or(vdm_and(nearby.between, moves), core.hit));
    meets = world->skip_start ? vdm_and_not(meets, nearby.start) : meets;
    meets = world->skip_end ? vdm_and_not(meets, nearby.end) : meets;

    vdm sure = vdm_or(core.hit, core.miss);
    if (SC_RARELY(vdm_bits(sure) != VD_ALL)) {
        sure = vdm_or(sure, outweighs_rounding(v, reach));
    }
    vdm hit = vdm_and(sure, meets), miss = vdm_and_not(sure, meets);
    vd t = vd_splat(SC_DONE);
    if (!any || rules) {
        vd entry = vd_unless(nearby.start, entry_of(path, line, v, reach, circles));
        hit = vdm_and(hit, vdm_or(nearby.start, vdm_and(vd_le(vd_splat(FLT_MIN), entry),
                                                        vd_le(entry, vd_splat(1)))));
        if (rules) {
            vdm excused =
                vdm_and_not(breaks_rules(path, line, v, entry, *rules, circles), core.hit);
            vdm cannot_cross = vdm_or(core.miss, vdm_and_not(rules->leaving, moves));
            miss = vdm_or(miss, vdm_and(vdm_and(hit, excused), cannot_cross));
            hit = vdm_and_not(hit, excused);
        }
        t = any ? t : entry;
    }
    t_bounds result = bounds_of(hit, miss, t, t);
    vdm thin = vd_eq(reach, zero);
    if (vdm_bits(thin) == 0) {
        return result;
    }
    return any ? select_bounds(thin, thin_bounds(core, true), result)
               : select_bounds(thin, thin_bounds(core, false), result);
}

#endif
