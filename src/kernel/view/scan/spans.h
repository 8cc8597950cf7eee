/* Rough bearings of a segment's ends tell which span of a sensor's rays it may meet. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_SPANS_H
#define SEGCAST_KERNEL_VIEW_SCAN_SPANS_H

#include "kernel/view/scan/depth.h"
#include "kernel/view/scan/segments.h"

/* A pair is a run's place times V_LANES, plus a segment's lane. A span is a word with a pair, a
 * group of rays and a number of groups. */
enum { SPAN_PAIR_SHIFT = 10, SPAN_COUNT_SHIFT = 20, SPAN_FIELD = 0x3FF };
enum { DEPTH_PAIRS = DEPTH_RUNS * V_LANES, GROUP_SHIFT = VD_LANES == 8 ? 3 : VD_LANES / 2 };

typedef struct span_list {
    size_t count;
    uint32_t span[2 * DEPTH_PAIRS + V_LANES];
} span_list;

/* What a run needs for each vector of segments. */
typedef struct fan_view {
    float x, y, range;
    float per_range;                      /* 1 over that, or 0 if rays may be cut short */
    float zero_x, zero_y, left_x, left_y; /* its first ray, and a quarter turn on from that */
    float slack, beams_per_turn, count;
    uint32_t mask, id;
    bool has_z;
    float z;
    uint32_t span; /* of its first pair and group */
    double wide_x, wide_y, error;

    /* For the vector in hand. */
    lane_mask lanes;       /* that may count */
    lane_mask is_ordinary; /* those that draw_circle can take */
    vf bearing_a, bearing_b, slacks;
} fan_view;

/* A span's rays in the depth buffer. */
typedef struct ray_span {
    size_t pair, at, end;
} ray_span;

SC_INLINE ray_span span_of(uint32_t word) {
    const size_t at = (size_t)(word & SPAN_FIELD) * VD_LANES;
    return (ray_span){word >> SPAN_PAIR_SHIFT & SPAN_FIELD, at,
                      at + (size_t)(word >> SPAN_COUNT_SHIFT) * VD_LANES};
}

SC_INLINE void open_view(fan_view *view, const sc_beam_run *run, size_t place, size_t group) {
    const sc_sensor *sensor = run->sensor;
    const sc_observer *eye = &sensor->observer;
    const float way = sensor->beams_per_turn < 0 ? -1.0F : 1.0F;
    view->wide_x = view->x = eye->x;
    view->wide_y = view->y = eye->y;
    view->range = eye->range * (1 + 0x1p-18F);
    view->per_range = sensor->clips || !sensor->good ? 0 : 1 / eye->range;
    view->zero_x = run->end_x[run->slot] - eye->x, view->zero_y = run->end_y[run->slot] - eye->y;
    view->left_x = -way * view->zero_y, view->left_y = way * view->zero_x;
    view->slack = 2 * (sensor->slack + sensor->unevenness) + 0x1p-13F;
    view->beams_per_turn = way * sensor->beams_per_turn;
    view->count = (float)(uint32_t)run->count;
    view->mask = eye->mask, view->id = eye->id;
    view->has_z = eye->has_z, view->z = eye->z;
    view->span = (uint32_t)(place * V_LANES << SPAN_PAIR_SHIFT | group);
    view->error = eye->range * THIN_ERROR;
}

/* A bearing from -1/2 to 1/2, to within 2^-13.3 turns unless `size` is so small as to underflow. */
SC_INLINE vf rough_bearing(const fan_view *view, vf dx, vf dy, vf *size) {
    const vf x = vf_fma(vf_splat(view->zero_x), dx, vf_mul(vf_splat(view->zero_y), dy)),
             y = vf_fma(vf_splat(view->left_x), dx, vf_mul(vf_splat(view->left_y), dy));
    *size = vf_add(vf_abs(x), vf_abs(y));
    const vf ratio = vf_div(vf_sub(vf_abs(x), vf_abs(y)), *size), square = vf_mul(ratio, ratio);
    const vf sum = vf_fma(vf_fma(square, vf_splat(0.0126259F), vf_splat(-0.0459447F)), square,
                          vf_splat(0.1584155F));
    const vf from_side = vf_fma(sum, ratio, vf_splat(0.125F));
    return vf_times_sign(vf_sub(vf_splat(0.25F), vf_times_sign(from_side, x)), y);
}

/* A bound on half the angle of a disc at the nearer end, in turns: asin x <= x + 0.571 x^3. The
 * radius allows for the round formula's error. */
SC_INLINE vf round_angle(const fan_view *view, vf_line ends, vf radius) {
    const vf nearest = vf_sqrt(vf_min(vf_fma(ends.ax, ends.ax, vf_mul(ends.ay, ends.ay)),
                                      vf_fma(ends.bx, ends.bx, vf_mul(ends.by, ends.by))));
    const vf sine = vf_div(vf_add(radius, vf_splat(view->range * 0x1p-44F + 0x1p-50F)), nearest);
    return vf_mul(vf_fma(vf_mul(sine, sine), vf_splat(0.091F), vf_splat(0.1592F)), sine);
}

/* Finds the lanes that may count, and their bearings. Those say nothing of a segment with an end on
 * the eye, so it gets an endless slack. */
SC_INLINE void find_end_bearings(fan_view *view, const fan_segments *given) {
    const vf x = vf_splat(view->x), y = vf_splat(view->y);
    const vf_line ends = {vf_sub(given->line.ax, x), vf_sub(given->line.ay, y),
                          vf_sub(given->line.bx, x), vf_sub(given->line.by, y)};
    const vm near = vf_le(vf_max(vf_abs(ends.ax), vf_abs(ends.ay)),
                          vf_add(given->extent, vf_splat(view->range)));
    lane_mask lanes =
        vm_bits(vm_and_not(near, vi_eq(vi_and(given->layers, vi_splat(view->mask)), vi_splat(0))));
    if (view->id != SEGCAST_NONE) {
        lanes &= ~vm_bits(vi_eq(given->id, vi_splat(view->id)));
    }
    if (view->has_z) {
        const vf z = vf_splat(view->z);
        lanes &= vm_bits(vm_and(vf_le(given->bottom, z), vf_le(z, given->top)));
    }
    view->lanes = lanes;
    if (lanes == 0) {
        return;
    }
    vf size_a, size_b;
    view->bearing_a = rough_bearing(view, ends.ax, ends.ay, &size_a);
    view->bearing_b = rough_bearing(view, ends.bx, ends.by, &size_b);
    vf slack = vf_splat(view->slack);
    if (given->round) {
        slack = vf_add(slack, vf_only(vf_lt(vf_splat(0), given->radius),
                                      round_angle(view, ends, given->radius)));
    }
    view->slacks =
        vf_select(vf_lt(vf_splat(0x1p-100F), vf_min(size_a, size_b)), slack, vf_splat(INFINITY));
}

/* A segment may meet the rays from `first` up to `end`, and those before `wrapped`. */
typedef struct ray_ranges {
    vi first, end, wrapped;
    lane_mask surrounds; /* it may hold the eye, or bearings say nothing */
} ray_ranges;

SC_INLINE vi rays_up_to(const fan_view *view, vf bearing) {
    return vf_truncate(vf_min(vf_fma(bearing, vf_splat(view->beams_per_turn), vf_splat(1)),
                              vf_splat(view->count)));
}

SC_INLINE ray_ranges find_ray_ranges(const fan_view *view) {
    const vf zero = vf_splat(0), one = vf_splat(1), whole = vf_splat(SC_ROUNDER);
    vf turn = vf_sub(view->bearing_b, view->bearing_a);
    turn = vf_sub(turn, vf_sub(vf_add(turn, whole), whole));
    const vf width = vf_add(vf_abs(turn), vf_add(view->slacks, view->slacks));
    const vm narrow = vf_lt(width, vf_splat(0.5F));
    vf from = vf_only(narrow, vf_add(vf_sub(view->bearing_a, view->slacks), vf_min(turn, zero)));
    from = vf_add(from, vf_only(vf_lt(from, zero), one));
    const vf to = vf_add(from, vf_only(narrow, width));
    return (ray_ranges){rays_up_to(view, from), rays_up_to(view, to),
                        rays_up_to(view, vf_select(narrow, vf_sub(to, one), vf_splat(2))),
                        ~vm_bits(narrow)};
}

SC_INLINE vi groups_up_to(vi end) {
    return vi_shr(vi_add(end, vi_splat(VD_LANES - 1)), GROUP_SHIFT);
}

/* `wide` gets the spans of several groups, unless it is NULL. */
SC_INLINE void list_spans(span_list *list, span_list *wide, const fan_view *view, ray_ranges rays,
                          lane_mask lanes) {
    const vi own = vi_add(vi_splat(view->span), vi_shl(vi_counting(0), SPAN_PAIR_SHIFT));
    const vi first = vi_shr(rays.first, GROUP_SHIFT),
             groups = vi_sub(groups_up_to(rays.end), first);
    const vi span = vi_add(vi_add(own, first), vi_shl(groups, SPAN_COUNT_SHIFT));
    const lane_mask some = lanes & vm_bits(vi_gt(rays.end, rays.first)),
                    several = wide ? some & vm_bits(vi_gt(groups, vi_splat(1))) : 0;
    const size_t count = vi_append(list->span, list->count, span, some & ~several);
    list->count = vi_append(list->span, count,
                            vi_add(own, vi_shl(groups_up_to(rays.wrapped), SPAN_COUNT_SHIFT)),
                            lanes & vm_bits(vi_gt(rays.wrapped, vi_splat(0))));
    if (wide) {
        wide->count = vi_append(wide->span, wide->count, span, several);
    }
}

#endif
