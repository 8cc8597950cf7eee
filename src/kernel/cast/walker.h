/* Rays in a grid's frame, one to a lane, and the steps of their walk. Most steps are
 * written for one axis, so that they also serve a ray that walks alone, with its x and y as a pair.
 */
#ifndef SEGCAST_KERNEL_CAST_WALKER_H
#define SEGCAST_KERNEL_CAST_WALKER_H

#include "index/grid.h"
#include "index/walker.h"
#include "kernel/cast/filter.h"

#define PIECE_CELLS 6.0F
/* A radius above this many cells is beyond the filter. It allows for the rounding of one that a
 * frame was made to fit. */
#define WIDE_CELLS (SC_MAX_REACH + 0x1p-10F)

typedef struct vf_walker {
    vf x, y, dx, dy, t, end;
} vf_walker;

SC_INLINE vf_walker splat_walker(const sc_walker *ray) {
    return (vf_walker){vf_splat(ray->x),  vf_splat(ray->y), vf_splat(ray->dx),
                       vf_splat(ray->dy), vf_splat(ray->t), vf_splat(ray->end)};
}

SC_INLINE vf t_above(vf t) {
    return vf_fma(t, vf_splat(1 + SC_T_ERROR), vf_splat(SC_T_FLOOR));
}

SC_INLINE vf to_cells(vf value, vf low, float scale) {
    return vf_fma(vf_sub(value, low), vf_splat(scale), vf_splat(SC_INSET));
}

SC_INLINE vf frame_delta(vf from, vf to, float scale) {
    vf delta = vf_mul(vf_sub(to, from), vf_splat(scale));
    return vf_with_sign(vf_max(vf_abs(delta), vf_splat(SC_MIN_DELTA)), delta);
}

/* The parts of paths from t = `from` to their `best` contacts, not yet clipped. */
SC_INLINE vf_walker enter_frame(const sc_frame *frame, vf_line path, vf from, vf best) {
    return (vf_walker){to_cells(path.ax, vf_splat(frame->box.low_x), frame->scale),
                       to_cells(path.ay, vf_splat(frame->box.low_y), frame->scale),
                       frame_delta(path.ax, path.bx, frame->scale),
                       frame_delta(path.ay, path.by, frame->scale),
                       from,
                       t_above(best)};
}

/* A delta's larger axis. */
SC_INLINE vf longer_delta(vf_walker rays) {
    return vf_max(vf_abs(rays.dx), vf_abs(rays.dy));
}

/* Narrows a range of t to where rays are within `reach` of the frame on one axis. */
SC_INLINE void clip_axis(vf start, vf inverse, vf high, vf reach, vf *t, vf *end) {
    vf one = vf_mul(vf_sub(vf_sub(vf_splat(SC_BORDER), reach), start), inverse),
       other = vf_mul(vf_sub(vf_add(high, reach), start), inverse);
    *t = vf_max(*t, vf_min(one, other));
    *end = vf_min(*end, vf_max(one, other));
}

/* Clips rays to the frame grown by `reach`. */
SC_INLINE vf_walker clip_to_frame(const sc_frame *frame, vf_walker rays, vf reach) {
    clip_axis(rays.x, vf_div(vf_splat(1), rays.dx), vf_splat(frame->high_x), reach, &rays.t,
              &rays.end);
    clip_axis(rays.y, vf_div(vf_splat(1), rays.dy), vf_splat(frame->high_y), reach, &rays.t,
              &rays.end);
    return rays;
}

SC_INLINE vf clamp_cell(vf value, vi side) {
    return vf_min(vf_max(value, vf_splat(0)), vf_from_int(vi_sub(side, vi_splat(1))));
}

/* The raster's entry for a column and row. `pitch` is the corner (1, width). */
SC_INLINE vi cell_number(vi column, vi row, vi pitch) {
    return vi_dot16(vi_or(column, vi_shl(row, 16)), pitch);
}

SC_INLINE vi place_ahead(vf start, vf delta, vf t) {
    return vf_truncate(vf_fma(delta, t, vf_add(start, vf_with_sign(vf_splat(SC_NUDGE), delta))));
}

/* The cells just ahead of the points at t. */
SC_INLINE vi cells_at(vf_walker rays, vf t, vi pitch) {
    return cell_number(place_ahead(rays.x, rays.dx, t), place_ahead(rays.y, rays.dy, t), pitch);
}

SC_INLINE vm is_backward(vf delta) {
    return vi_negative(vf_bits_of(delta));
}

/* The corner of a leaf whose side a ray heads for, on the axis of `delta`. */
SC_INLINE vi corner_ahead(vf delta, vi low, vi high) {
    return vi_and_not(vi_select(is_backward(delta), low, high), vi_splat(SC_CHAINED));
}

/* The probes of the pieces from t to `until`. `reach` is the rays' packed radius. */
SC_INLINE probe probe_of(vf_walker rays, vf until, vi reach, bool round) {
    vf centre = vf_mul(vf_add(rays.t, until), vf_splat(0.5F));
    vf span = vf_mul(vf_sub(until, rays.t), vf_splat(0.5F));
    vi middle = pack_steps(vf_fma(rays.dx, centre, rays.x), vf_fma(rays.dy, centre, rays.y));
    vi half = pack_steps(vf_mul(rays.dx, span), vf_mul(rays.dy, span));
    return round ? round_probe(middle, half, reach) : thin_probe(middle, half);
}

#endif
