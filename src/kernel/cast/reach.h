/* One ray against a vector of segments, in the world's own floats: which might it meet? It never
 * says no wrongly. This is the broad phase where no frame serves. */
#ifndef SEGCAST_KERNEL_CAST_REACH_H
#define SEGCAST_KERNEL_CAST_REACH_H

#include "kernel/cast/cull.h"

typedef struct ray_reach {
    sc_box box; /* round what is left of the path */
    float x, y, dx, dy;
    float length; /* rounded up */
    float radius; /* with the ray's share of the round formula's error */
} ray_reach;

/* The ray must not be done. Its point at t is off by three roundings of at most |p0| + t |d|. */
SC_INLINE ray_reach reach_of_ray(const sc_wave *wave, uint32_t slot) {
    const sc_line path = wave->path[slot];
    const float dx = path.bx - path.ax, dy = path.by - path.ay, t = sc_t_above(wave->t[slot]);
    const sc_box box = sc_line_box(sc_toward(path, path.ax + t * dx, path.ay + t * dy));
    const float error = sc_box_magnitude(sc_line_box(path)) * SC_ROUND_ERROR + SC_T_FLOOR;
    return (ray_reach){sc_box_grown(box, sc_box_magnitude(box) * 0x1p-20F),
                       path.ax,
                       path.ay,
                       dx,
                       dy,
                       (float)sqrt((double)dx * dx + (double)dy * dy) * (1 + 0x1p-20F),
                       sc_wave_radius(wave, slot) + error};
}

/* How far a point is to the left of the ray, times its length. *error receives a bound on the four
 * roundings of each product. */
SC_INLINE vf left_of_ray(const ray_reach *ray, vf x, vf y, vf *error) {
    vf first = vf_mul(vf_splat(ray->dx), vf_sub(y, vf_splat(ray->y)));
    vf second = vf_mul(vf_splat(ray->dy), vf_sub(x, vf_splat(ray->x)));
    *error =
        vf_fma(vf_add(vf_abs(first), vf_abs(second)), vf_splat(0x1p-21F), vf_splat(SC_T_FLOOR));
    return vf_sub(first, second);
}

/* What the broad phase takes in segments' places: capsules round all of their travel. */
typedef struct vf_capsule {
    vf_line line;
    vf radius;
} vf_capsule;

static SC_NOINLINE void copy_bounds(const sc_set *set, const uint32_t *members, sc_line *lines,
                                    float *radii) {
    for (size_t lane = 0; lane < V_LANES; lane++) {
        sc_capsule bound = sc_set_bound(set, members[lane]);
        lines[lane] = bound.line;
        radii[lane] = bound.radius;
    }
}

SC_INLINE vf_capsule gather_bounds(const sc_set *set, const uint32_t *members) {
    if (SC_RARELY(set->moves)) {
        sc_line lines[V_LANES];
        float radii[V_LANES];
        copy_bounds(set, members, lines, radii);
        return (vf_capsule){vf_gather_lines(lines, v_ramp), vf_load(radii)};
    }
    return (vf_capsule){vf_gather_lines(set->lines, members),
                        set->round ? vf_gather(set->radius, members) : vf_splat(0)};
}

/* The boxes must meet, and the segment must not lie wholly to one side of the ray's strip. */
SC_INLINE lane_mask may_meet(const ray_reach *ray, vf_capsule bounds) {
    const vf_line lines = bounds.line;
    vf reach = reach_of(lines, vf_add(bounds.radius, vf_splat(ray->radius)), 0);
    vf a_error, b_error;
    vf a = left_of_ray(ray, lines.ax, lines.ay, &a_error),
       b = left_of_ray(ray, lines.bx, lines.by, &b_error);
    vf room = vf_fma(reach, vf_splat(ray->length), vf_max(a_error, b_error));
    vm across = vf_le(vf_max(vf_min(a, b), vf_sub(vf_splat(0), vf_max(a, b))), room);
    return vm_bits(vm_and(across, meets_box(padded_box(lines, reach), ray->box)));
}

/* The same for a block's worth of a set's segments. */
SC_INLINE lane_mask may_meet_members(const ray_reach *ray, const sc_set *set,
                                     const uint32_t *members) {
    lane_mask lanes = 0;
    for (size_t i = 0; i < SC_BLOCK; i += V_LANES) {
        lanes |= may_meet(ray, gather_bounds(set, members + i)) << i;
    }
    return lanes;
}

#endif
