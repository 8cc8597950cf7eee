/* Convex shapes round an eye, one in each lane: making them, and where they lie on a row. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_SHAPES_H
#define SEGCAST_KERNEL_VIEW_FOG_SHAPES_H

#include "engine/fog.h"
#include "kernel/vector.h"

/* The slope of a side that bounds nothing: a hair from the eye, it is already beyond all cells. */
#define FOG_FLAT 0x1p70F
/* In radians: more than eight times what any direction is off by. */
#define FOG_TURN 0x1p-19F

typedef struct v_span {
    vf low, high;
} v_span;

typedef struct v_way {
    vf x, y;
} v_way;

SC_INLINE vf vf_negated(vf value) {
    return vf_times_sign(value, vf_splat(-1));
}

SC_INLINE vf vf_clamped(vf value, float low, float high) {
    return vf_min(vf_max(value, vf_splat(low)), vf_splat(high));
}

/* The angle from `right` counter-clockwise to `left`, which is at most half a turn. */
typedef struct v_angle {
    v_way right, left;
} v_angle;

/* `scale` has the cells in a unit of x. The lanes of `all` hold every point, and those of `none` no
 * point. Returns the larger of the sides' slopes. */
SC_INLINE vf store_sides(sc_fog_shapes *shapes, size_t i, v_angle angle, float scale, vm all,
                         vm none) {
    const vf zero = vf_splat(0), flat = vf_splat(FOG_FLAT * scale);
    const vf ratios[2] = {vf_div(angle.right.x, vf_abs(angle.right.y)),
                          vf_div(angle.left.x, vf_abs(angle.left.y))};
    SC_UNROLL
    for (size_t below = 0; below < 2; below++) {
        const v_way low = below ? angle.right : angle.left, high = below ? angle.left : angle.right;
        const vm has_low = vm_and_not(below ? vf_lt(low.y, zero) : vf_lt(zero, low.y), all),
                 has_high = vm_and_not(below ? vf_lt(high.y, zero) : vf_lt(zero, high.y), all);
        const vm holds_axis = vm_and(vf_lt(low.x, zero), vf_lt(zero, high.x));
        const vf open = vf_select(vm_or(vm_or(has_high, holds_axis), all), vf_negated(flat), flat);
        const vf lows = vf_mul(vf_clamped(ratios[!below], -FOG_FLAT, FOG_FLAT), vf_splat(scale)),
                 highs = vf_mul(vf_clamped(ratios[below], -FOG_FLAT, FOG_FLAT), vf_splat(scale));
        vf_store(shapes->sides[below][0] + i,
                 vf_select(none, flat, vf_select(has_low, lows, open)));
        vf_store(shapes->sides[below][1] + i, vf_select(has_high, highs, flat));
    }
    return vf_max(vf_abs(ratios[0]), vf_abs(ratios[1]));
}

/* The front is the low bound where it `falls`, and the high one in the other lanes of `has`. */
SC_INLINE void store_front(float (*front)[SC_SHAPE_ROOM], size_t i, vf offset, vm falls, vm has) {
    vf_store(front[0] + i, vf_select(vm_and(has, falls), offset, vf_splat(-SC_FOG_FAR)));
    vf_store(front[1] + i, vf_select(vm_and_not(has, falls), offset, vf_splat(SC_FOG_FAR)));
}

/* In the world's units: an angle, as far as it is left of the line through a point. */
typedef struct v_figure {
    v_angle angle;
    v_way point, along;
    vm has_front, is_empty;
    vf reach; /* its disc is at most so far in front of that line */
} v_figure;

SC_INLINE v_way turned_a_little(v_way way, float turn) {
    const vf size = vf_max(vf_abs(way.x), vf_abs(way.y));
    const vf x = vf_div(way.x, size), y = vf_div(way.y, size);
    return (v_way){vf_fma(y, vf_splat(-turn), x), vf_fma(x, vf_splat(turn), y)};
}

/* Widens an angle by more than its error, or for SC_SURE narrows it. */
SC_INLINE v_angle angle_by_rule(v_angle angle, size_t rule) {
    const float turn = rule == SC_SURE ? -FOG_TURN : FOG_TURN;
    return (v_angle){turned_a_little(angle.right, -turn), turned_a_little(angle.left, turn)};
}

/* Stores a figure whose angle is by that rule, to be read along an axis. The gap covers the front's
 * errors that grow with a cell's distance. The rest grow with the point's: a few roundings of each
 * coordinate, and the tilt of 2^-30 that a level line is given. */
SC_INLINE void store_figure(const sc_fog_frame *frame, v_figure figure, size_t axis, size_t rule,
                            sc_fog_shapes *shapes, size_t i) {
    const v_way right = figure.angle.right, left = figure.angle.left;
    const vm in_line =
        vf_lt(vf_sub(vf_mul(right.x, left.y), vf_mul(right.y, left.x)), vf_splat(FOG_TURN / 4));
    const vm opposed = vf_lt(vf_fma(right.x, left.x, vf_mul(right.y, left.y)), vf_splat(0));
    if (axis == 1) {
        figure.angle = (v_angle){{left.y, left.x}, {right.y, right.x}};
        figure.point = (v_way){figure.point.y, figure.point.x};
        figure.along = (v_way){vf_negated(figure.along.y), vf_negated(figure.along.x)};
    }
    const vf scale = vf_splat(frame->axis[axis].scale), gap = vf_splat(frame->gap);
    const vm never = vm_splat(false);
    store_sides(shapes, i, figure.angle, frame->axis[axis].scale,
                rule == SC_SURE ? never : vm_and(in_line, opposed),
                rule == SC_SURE ? vm_or(figure.is_empty, vm_and_not(in_line, opposed)) : never);

    const vf dy = vf_select(figure.has_front, figure.along.y, vf_splat(1));
    const vf slope =
        vf_clamped(vf_div(vf_only(figure.has_front, figure.along.x), dy), -0x1p30F, 0x1p30F);
    const vf x = vf_abs(figure.point.x), y = vf_abs(figure.point.y);
    const vf error =
        vf_fma(vf_abs(slope), vf_fma(x, vf_splat(0x1p-29F), vf_fma(y, vf_splat(0x1p-20F), gap)),
               vf_fma(x, vf_splat(0x1p-20F), gap));
    const vf middle = vf_sub(figure.point.x, vf_mul(slope, figure.point.y));
    const vf outward = vf_times_sign(error, dy);
    const vf offset = rule == SC_SURE ? vf_sub(middle, outward) : vf_add(middle, outward);
    const vm falls = vi_negative(vf_bits_of(dy));
    vf_store(shapes->slope + i, vf_mul(slope, scale));
    store_front(shapes->front, i, vf_mul(offset, scale), falls, figure.has_front);
    if (rule == SC_MAYBE) {
        const vf more = vf_times_sign(vf_fma(vf_abs(slope), figure.reach, figure.reach), dy);
        store_front(shapes->bound, i, vf_mul(vf_add(offset, more), scale), falls, figure.has_front);
    }
}

/* Heights on one side of the eye. */
typedef struct v_rows {
    vf y, size;
    size_t below;
} v_rows;

SC_INLINE v_rows row_at(const sc_fog_frame *frame, float y) {
    return (v_rows){vf_splat(y), vf_splat(sc_maxf(fabsf(y), frame->hair)), y < 0};
}

/* Lanes hold either the shapes from i on, or shape i at many heights. */
typedef enum fog_lanes { MANY_SHAPES, ONE_SHAPE } fog_lanes;

SC_INLINE vf shape_column(const float *column, size_t i, fog_lanes lanes) {
    return lanes == ONE_SHAPE ? vf_splat(column[i]) : vf_load(column + i);
}

SC_INLINE v_span side_span(const sc_fog_shapes *shapes, size_t i, fog_lanes lanes, v_rows at) {
    return (v_span){vf_mul(shape_column(shapes->sides[at.below][0], i, lanes), at.size),
                    vf_mul(shape_column(shapes->sides[at.below][1], i, lanes), at.size)};
}

SC_INLINE v_span front_span(const sc_fog_shapes *shapes, const float (*front)[SC_SHAPE_ROOM],
                            size_t i, fog_lanes lanes, vf y) {
    const vf slope = shape_column(shapes->slope, i, lanes);
    return (v_span){vf_fma(slope, y, shape_column(front[0], i, lanes)),
                    vf_fma(slope, y, shape_column(front[1], i, lanes))};
}

SC_INLINE v_span span_overlap(v_span first, v_span second) {
    return (v_span){vf_max(first.low, second.low), vf_min(first.high, second.high)};
}

SC_INLINE v_span span_hull(v_span first, v_span second) {
    return (v_span){vf_min(first.low, second.low), vf_max(first.high, second.high)};
}

/* Its disc aside. */
SC_INLINE v_span shape_span(const sc_fog_shapes *shapes, size_t i, fog_lanes lanes, v_rows at) {
    return span_overlap(side_span(shapes, i, lanes, at),
                        front_span(shapes, shapes->front, i, lanes, at.y));
}

SC_INLINE v_span round_shape_span(const sc_fog_shapes *shapes, size_t i, fog_lanes lanes, v_rows at,
                                  float scale) {
    const v_span rest = shape_span(shapes, i, lanes, at);
    const vf x = shape_column(shapes->centre[0], i, lanes),
             y = vf_sub(at.y, shape_column(shapes->centre[1], i, lanes));
    const vf room = vf_sub(shape_column(shapes->radius2, i, lanes), vf_mul(y, y));
    const vf half = vf_select(vf_lt(room, vf_splat(0)), vf_splat(-SC_FOG_FAR),
                              vf_mul(vf_sqrt(vf_abs(room)), vf_splat(scale)));
    const v_span disc = {vf_sub(x, half), vf_add(x, half)}, both = span_hull(disc, rest);
    const vm is_empty = vf_le(rest.high, rest.low);
    return (v_span){vf_select(is_empty, disc.low, both.low),
                    vf_select(is_empty, disc.high, both.high)};
}

/* Which of the shapes from i on may meet a span somewhere between two heights. */
SC_INLINE lane_mask shapes_meet(const sc_fog_shapes *shapes, size_t i, v_rows from, v_rows to,
                                v_span span, float margin) {
    span = span_overlap(span, span_hull(side_span(shapes, i, MANY_SHAPES, from),
                                        side_span(shapes, i, MANY_SHAPES, to)));
    span = span_overlap(span, span_hull(front_span(shapes, shapes->bound, i, MANY_SHAPES, from.y),
                                        front_span(shapes, shapes->bound, i, MANY_SHAPES, to.y)));
    return vm_bits(vf_le(span.low, vf_add(span.high, vf_splat(2 * margin))));
}

/* The columns of a box that is given from the eye in the world, once it has grown by the gap. */
SC_INLINE v_span span_of_box(const sc_fog_frame *frame, sc_box box) {
    return (v_span){vf_splat((box.low_x - frame->gap) * frame->axis[0].scale),
                    vf_splat((box.high_x + frame->gap) * frame->axis[0].scale)};
}

/* Whether one of some shapes holds all of such a box. */
static bool shapes_hold(const sc_fog_frame *frame, const sc_fog_shapes *shapes, size_t count,
                        sc_box box) {
    const v_rows from = row_at(frame, box.low_y - frame->gap),
                 to = row_at(frame, box.high_y + frame->gap);
    const v_span own = span_of_box(frame, box);
    lane_mask found = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        const v_span span = span_overlap(shape_span(shapes, i, MANY_SHAPES, from),
                                         shape_span(shapes, i, MANY_SHAPES, to));
        found |= v_live(count - i) &
                 vm_bits(vm_and(vf_le(span.low, own.low), vf_le(own.high, span.high)));
    }
    return found != 0;
}

static bool light_reaches(const sc_fog_frame *frame, const sc_fog_light *light, sc_box box) {
    const float x = sc_maxf(sc_maxf(box.low_x, -box.high_x), 0),
                y = sc_maxf(sc_maxf(box.low_y, -box.high_y), 0);
    if (x * x + y * y > frame->range[SC_MAYBE] * frame->range[SC_MAYBE]) {
        return false;
    }
    if (light->are_shadows) {
        return !shapes_hold(frame, &light->shapes[light->is_aligned ? SC_MAYBE : SC_SURE],
                            light->count, box);
    }
    const v_span span = span_of_box(frame, box);
    box = sc_box_grown(box, frame->gap);
    const float halves[2][2] = {{sc_maxf(box.low_y, 0), box.high_y},
                                {box.low_y, sc_minf(box.high_y, -frame->hair)}};
    for (size_t k = box.high_y < 0; k <= (box.low_y < 0); k++) {
        const v_rows from = row_at(frame, halves[k][0]);
        v_rows to = row_at(frame, halves[k][1]);
        to.below = from.below;
        for (size_t i = 0; i < light->count; i += V_LANES) {
            if (v_live(light->count - i) &
                shapes_meet(&light->shapes[SC_MAYBE], i, from, to, span, frame->margin)) {
                return true;
            }
        }
    }
    return false;
}

#endif
