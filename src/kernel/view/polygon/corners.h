/* The usual corner of an outline: one edge ends there, and the other either shares that end or lies
 * behind it. This repeats polygon/tips.h operation for operation, so a change here is a change
 * there. */
#ifndef SEGCAST_KERNEL_VIEW_POLYGON_CORNERS_H
#define SEGCAST_KERNEL_VIEW_POLYGON_CORNERS_H

#include "kernel/cast/describe_lanes.h"
#include "kernel/view/polygon/vertex.h"

typedef struct v_corner {
    vf eye_x, eye_y;
    vf_line way;         /* from the eye to the end that is there, in its edge's coordinates */
    vf_line other;       /* the edge that may lie behind it */
    vf other_x, other_y; /* the eye, in that edge's coordinates */
    vf tip_x, tip_y;     /* that edge's own end on this side */
} v_corner;

/* Half the lanes of a corner's two points. */
typedef struct vd_corner {
    vd_offset way, along; /* the directions of `way` and `other` */
    vd own_x, own_y, hit_x, hit_y;
    lane_mask own_is_plain, hit_is_plain;
} vd_corner;

SC_INLINE vdm vd_is_at_least(vd value, vd size, double share) {
    return vd_le(vd_mul(size, vd_splat(share)), vd_abs(value));
}

/* Whether a plain conversion to float gives what sc_narrow does. */
SC_INLINE vdm vd_narrows_plainly(vd value) {
    return vdm_or(vd_le(vd_splat(FLT_MIN), vd_abs(value)), vd_eq(value, vd_splat(0)));
}

SC_INLINE vd_corner find_half_corner(const v_corner *at, double range2, size_t half) {
    const vf_line way = at->way, other = at->other;
    const vd_offset d = vd_offset_of(way.ax, way.ay, way.bx, way.by, half);
    const vd_offset s = vd_offset_of(other.ax, other.ay, other.bx, other.by, half);
    vd over_size, under_size, tip_size;
    const vd over = vd_sized_cross(vd_offset_of(at->other_x, at->other_y, other.ax, other.ay, half),
                                   s, &over_size);
    const vd under = vd_sized_cross(d, s, &under_size);
    const vd to_tip = vd_sized_cross(
        vd_offset_of(at->other_x, at->other_y, at->tip_x, at->tip_y, half), d, &tip_size);
    const vd x = vd_div(vd_mul(d.x, over), under), y = vd_div(vd_mul(d.y, over), under);
    const vd eye_x = vd_half(at->eye_x, half), eye_y = vd_half(at->eye_y, half);
    vd_corner out = {
        d, s, vd_add(eye_x, d.x), vd_add(eye_y, d.y), vd_add(eye_x, x), vd_add(eye_y, y), 0, 0};

    const vdm own = vdm_and(vd_lt(vd_dot(d.x, d.y, d.x, d.y), vd_splat(range2)),
                            vdm_and(vd_narrows_plainly(out.own_x), vd_narrows_plainly(out.own_y)));
    const vdm accurate = vdm_and(vd_is_at_least(over, over_size, 0x1p-11),
                                 vd_is_at_least(under, under_size, 0x1p-11));
    const vdm apart = vdm_and(vd_lt(vd_mul(tip_size, vd_splat(0x1p-51)), vd_abs(to_tip)),
                              vd_is_at_least(vd_sub(over, under), under, 0x1p-34));
    const vdm hit = vdm_and(vd_lt(vd_dot(x, y, x, y), vd_splat(range2)),
                            vdm_and(vd_narrows_plainly(out.hit_x), vd_narrows_plainly(out.hit_y)));
    out.own_is_plain = vdm_bits(own) << half * VD_LANES;
    out.hit_is_plain = vdm_bits(vdm_and(vdm_and(accurate, apart), hit)) << half * VD_LANES;
    return out;
}

SC_INLINE vdm runs_along_y(const vd_corner *half) {
    return vd_lt(vd_abs(half->along.x), vd_abs(half->along.y));
}

/* Whether the rounded point is in the shadow. `sign` is -1 where its edge comes before the corner.
 */
SC_INLINE vdm is_in_shadow(const v_corner *at, const vd_corner *found, vf x, vf y, vf sign,
                           size_t half) {
    const vd_offset point = vd_offset_of(at->eye_x, at->eye_y, x, y, half);
    return vd_lt(
        vd_mul(vd_cross(found->way.x, found->way.y, point.x, point.y), vd_half(sign, half)),
        vd_splat(0));
}

/* The next float up or down, in the chosen lanes. */
SC_INLINE vf step_toward(vf value, vm chosen, vm downward) {
    const vm inward = vm_xor(downward, vf_lt(value, vf_splat(0)));
    chosen = vm_and(chosen, vf_lt(vf_splat(0x1p-100F), vf_abs(value)));
    return vi_as_float(
        vi_add(vf_bits_of(value), vi_only(chosen, vi_or(vi_of_mask(inward), vi_splat(1)))));
}

/* The vertex behind the corner, but for its segment and quadrant. */
SC_INLINE vf_line round_hit(const v_corner *at, const vd_corner *halves, vm is_wall, vm is_next) {
    const vf_line line = at->other;
    vf x = vf_join(halves[0].hit_x, halves[1].hit_x), y = vf_join(halves[0].hit_y, halves[1].hit_y);
    x = vf_select(is_wall, clamp_between(x, line.ax, line.bx), x);
    y = vf_select(is_wall, clamp_between(y, line.ay, line.by), y);
    const vf sign = vf_select(is_next, vf_splat(1), vf_splat(-1));
    const vm along_y = vm_join(runs_along_y(&halves[0]), runs_along_y(&halves[1]));
    const vm moves = vm_join(is_in_shadow(at, &halves[0], x, y, sign, 0),
                             is_in_shadow(at, &halves[1], x, y, sign, 1));
    x = step_toward(x, vm_and_not(moves, along_y), vm_xor(vf_lt(line.ax, line.bx), is_next));
    y = step_toward(y, vm_and(moves, along_y), vm_xor(vf_lt(line.ay, line.by), is_next));
    const vi kind =
        vi_select(along_y, vertex_word(0, SC_VERTEX_ALONG_Y), vertex_word(0, SC_VERTEX_ALONG_X));
    return (vf_line){x, y, x, vi_as_float(kind)};
}

SC_INLINE vf_line round_own(const v_corner *at, const vd_corner *halves, vm is_wall) {
    const vf x = vf_select(is_wall, at->way.bx, vf_join(halves[0].own_x, halves[1].own_x));
    const vf y = vf_select(is_wall, at->way.by, vf_join(halves[0].own_y, halves[1].own_y));
    const vi kind =
        vi_select(is_wall, vertex_word(0, SC_VERTEX_EXACT), vertex_word(0, SC_VERTEX_ALONG_X));
    return (vf_line){x, y, x, vi_as_float(kind)};
}

SC_INLINE vm leads_to(vf_line way, vf from_x, vf from_y, vf x, vf y) {
    return vm_and(vm_and(vf_eq(way.ax, from_x), vf_eq(way.ay, from_y)),
                  vm_and(vf_eq(way.bx, x), vf_eq(way.by, y)));
}

SC_INLINE vi quadrant_word(vf_line way) {
    const vm below = vf_le(way.by, way.ay);
    return vi_or(vi_only(below, vertex_word(2, 0)),
                 vi_only(vm_xor(below, vf_lt(way.bx, way.ax)), vertex_word(1, 0)));
}

/* A piece's rows are its heading's line; its angle, at_crossing, number and kind; its edge's line.
 */
SC_INLINE void find_some_corners(const sc_line *rows, const uint32_t *at, sc_point eye,
                                 double range2, sc_corners *corners, size_t first) {
    const vi last_kind = vi_gather(&rows[1].by, at, sizeof *rows);
    const vf_line last = vf_gather_lines(rows + 2, at), way = vf_gather_lines(rows + 3, at);
    const vf_line facts = vf_gather_lines(rows + 4, at), next = vf_gather_lines(rows + 5, at);
    const vm last_is_wall = vi_eq(last_kind, vi_splat(SC_EDGE_WALL));
    const vm next_is_wall = vi_eq(vf_bits_of(facts.by), vi_splat(SC_EDGE_WALL));
    const vf eye_x = vf_splat(eye.x), eye_y = vf_splat(eye.y);
    const vm ends =
        leads_to(way, vf_only(last_is_wall, eye_x), vf_only(last_is_wall, eye_y), last.bx, last.by);
    const vm starts =
        leads_to(way, vf_only(next_is_wall, eye_x), vf_only(next_is_wall, eye_y), next.ax, next.ay);
    const vm other_is_wall = vm_select(ends, next_is_wall, last_is_wall);
    const v_corner corner = {eye_x,
                             eye_y,
                             way,
                             select_line(ends, next, last),
                             vf_only(other_is_wall, eye_x),
                             vf_only(other_is_wall, eye_y),
                             vf_select(ends, next.ax, last.bx),
                             vf_select(ends, next.ay, last.by)};
    const vd_corner halves[2] = {find_half_corner(&corner, range2, 0),
                                 find_half_corner(&corner, range2, 1)};
    const vf_line own = round_own(&corner, halves, vm_select(ends, last_is_wall, next_is_wall));
    const vf_line hit = round_hit(&corner, halves, other_is_wall, ends);
    vf_line end = select_line(ends, own, hit), start = select_line(starts, own, hit);
    const vm is_one = vm_and(vm_and(vf_eq(end.ax, start.ax), vf_eq(end.ay, start.ay)),
                             vi_eq(vf_bits_of(end.by), vf_bits_of(start.by)));
    end.bx = vi_as_float(vi_select(is_one, vf_bits_of(facts.bx), vi_splat(SEGCAST_NONE)));
    start.bx = facts.bx;
    end.by = vi_as_float(vi_or(vf_bits_of(end.by), quadrant_word(way)));
    start.by = vi_as_float(vi_or(vf_bits_of(start.by), quadrant_word(way)));
    vf_store_lines((void *)(corners->end + first), end);
    vf_store_lines((void *)(corners->start + first), start);

    const vm unusual =
        vm_or(vi_gt(vf_bits_of(facts.ay), vi_splat(0)),
              vi_gt_either(last_kind, vf_bits_of(facts.by), vi_splat(SC_EDGE_CHORD)));
    const lane_mask shared =
        vm_bits(vm_and_not(vm_and(ends, starts), vm_xor(last_is_wall, next_is_wall)));
    const lane_mask behind =
        vm_bits(vm_xor(ends, starts)) & (halves[0].hit_is_plain | halves[1].hit_is_plain);
    const vm plain =
        vm_of_bits((shared | behind) & (halves[0].own_is_plain | halves[1].own_is_plain));
    vi_store(corners->count + first,
             vi_only(vm_and_not(plain, unusual), vi_add(vi_splat(2), vi_of_mask(is_one))));
}

static void find_polygon_corners(const sc_piece *pieces, size_t count, sc_point eye, double range2,
                                 sc_corners *corners) {
    for (size_t first = 0; first < count; first += V_LANES) {
        uint32_t at[V_LANES];
        store_piece_rows(at, first, count);
        find_some_corners((const void *)pieces, at, eye, range2, corners, first);
    }
}

#endif
