/* The walk of kernel/cast/walk.h for one thin ray, which serves tiny batches. */
#ifndef SEGCAST_KERNEL_CAST_SOLO_H
#define SEGCAST_KERNEL_CAST_SOLO_H

#include "kernel/cast/solo_sweep.h"

/* Answers a ray by a segment that it surely crosses, if one counts. Returns whether it could. */
SC_INLINE bool block_by_crossing(const soloist *solo, const sc_grid *grid, size_t block,
                                 probe piece) {
    const uint32_t *members = grid->members + block * SC_BLOCK;
    const v_block lanes = load_block(grid->blocks + block, NULL);
    const lane_mask crossed = lanes_that_count(solo, members, crossed_in_block(piece, &lanes));
    if (crossed != 0) {
        solo->ray->t = SC_DONE;
        solo->ray->segment = solo->set->first + members[sc_lowest_bit(crossed)];
    }
    return crossed != 0;
}

_Static_assert(offsetof(sc_frame, high_y) == offsetof(sc_frame, high_x) + sizeof(float),
               "they are loaded as a pair");

/* A walker with its x and y as pairs, and its t and end in every lane. */
typedef struct solo_walker {
    vf origin, delta, inverse, t, end;
} solo_walker;

SC_INLINE probe solo_probe(const solo_walker *ray, vf until, bool round) {
    const vf half_delta = vf_mul(ray->delta, vf_splat(0.5F));
    const vi middle =
        vi_join_pair(in_steps(vf_fma(half_delta, vf_add(ray->t, until), ray->origin)));
    const vi half = vi_join_pair(in_steps(vf_mul(half_delta, vf_sub(until, ray->t))));
    return round ? round_probe(middle, half, vi_splat(0)) : thin_probe(middle, half);
}

SC_INLINE vf leaf_exit(const solo_walker *ray, const sc_rect *rect) {
    static const uint32_t x_then_y[2] = {1, 1 << 16};
    const vi edge = vi_dot16(corner_ahead(ray->delta, vi_splat(rect->low), vi_splat(rect->high)),
                             vi_load_pair(x_then_y));
    return vf_pair_min(vf_mul(vf_sub(vf_from_int(edge), ray->origin), ray->inverse));
}

/* How far one probe can serve. It spans as many leaves as it can, so that it need not wait for
 * them. */
SC_INLINE vf probe_end(const solo_walker *ray) {
    return vf_min(vf_fma(vf_pair_min(vf_abs(ray->inverse)), vf_splat(SC_REGION + 1), ray->t),
                  ray->end);
}

/* The ray has been clipped to the frame, and has a way to go in it from `cell`. */
SC_INLINE void walk_on(soloist *solo, const sc_grid *grid, solo_walker ray, vi cell, float bias,
                       bool round) {
    vf covered = probe_end(&ray);
    probe piece = solo_probe(&ray, covered, round);
    do {
        size_t block = sc_raster_leaf(
            grid, vi_first(vi_dot16(vi_join_pair(cell), vi_splat(sc_corner(1, grid->width)))));
        sc_prefetch(grid->members + block * SC_BLOCK);
        const vf exit = leaf_exit(&ray, grid->rects + block);
        if (SC_RARELY(vf_first(vf_min(exit, ray.end)) > vf_first(covered))) {
            covered = probe_end(&ray);
            piece = solo_probe(&ray, covered, round);
        }
        for (;; block++) {
            const lane_mask lanes = filter_in_grid(piece, grid, block, round);
            const bool chained = grid->rects[block].high & SC_CHAINED;
            if (lanes != 0) {
                if (!round && solo->ray->goal == SC_ANY && solo->plain && bias == 0 &&
                    crossings_are_contacts(solo->world, solo->set, false) &&
                    block_by_crossing(solo, grid, block, piece)) {
                    return;
                }
                narrow_solo(solo, grid->members + block * SC_BLOCK, lanes);
                const float end = sc_t_above(solo->ray->t) - bias;
                if (vf_first(chained ? ray.t : exit) > end) {
                    return;
                }
                ray.end = vf_min(ray.end, vf_splat(end));
                covered = vf_min(covered, ray.end);
                piece = solo_probe(&ray, covered, round);
            }
            if (!chained) {
                break;
            }
        }
        ray.t = exit;
        cell = place_ahead(ray.origin, ray.delta, exit);
    } while (vf_first(ray.t) <= vf_first(ray.end));
}

/* For a ray that starts far from the frame, or is so long that the round formula's error gives it a
 * radius. */
static SC_NOINLINE void walk_unusual(soloist *solo, const sc_grid *grid) {
    caster *cast = enter_wave(solo);
    sc_walker walker;
    bool walks = enter_solo(cast, grid, solo->slot, &walker);
    if (walks && solo->set->round && sc_maxf(fabsf(walker.dx), fabsf(walker.dy)) > SC_LONGEST) {
        sweep_on(cast, grid, solo->slot, &walker);
        walks = false;
    }
    leave_wave(solo);
    if (walks && walker.t <= walker.end) {
        const float origin[2] = {walker.x, walker.y}, delta[2] = {walker.dx, walker.dy};
        const solo_walker ray = {vf_load_pair(origin), vf_load_pair(delta),
                                 vf_div(vf_splat(1), vf_load_pair(delta)), vf_splat(walker.t),
                                 vf_splat(walker.end)};
        walk_on(solo, grid, ray, place_ahead(ray.origin, ray.delta, ray.t), walker.bias,
                grid->reach != NULL);
    }
}

/* Most rays start inside the frame, and their first look-up need not wait for any clipping. */
SC_INLINE void start_walk(soloist *solo, const sc_grid *grid, float from, bool round) {
    const sc_frame *frame = &grid->frame;
    const sc_line *path = &solo->ray->path;
    const vf start = vf_load_pair(path),
             end = vf_load_pair((const unsigned char *)path + offsetof(sc_line, bx));
    const vf origin = to_cells(start, vf_load_pair(&frame->box), frame->scale),
             delta = frame_delta(start, end, frame->scale);
    const vf high = vf_load_pair((const unsigned char *)frame + offsetof(sc_frame, high_x));
    const vm is_short = vf_le(vf_abs(delta), vf_splat(SC_LONGEST));
    const vf inverse = vf_div(vf_splat(1), delta);
    solo_walker ray = {origin, delta, inverse, vf_splat(from), t_above(vf_splat(solo->ray->t))};
    vf enter = ray.t;
    clip_axis(origin, inverse, high, vf_splat(0), &enter, &ray.end);
    ray.end = vf_pair_min(ray.end);
    vi cell = vf_truncate(vf_add(origin, vf_with_sign(vf_splat(SC_NUDGE), delta)));
    if (vm_bits(vm_and(vm_and(vf_le(vf_splat(SC_BORDER), origin), vf_le(origin, high)),
                       is_short)) != V_ALL ||
        from > 0) {
        if (vm_bits(vm_and(vf_le(vf_abs(vf_sub(origin, vf_splat(SC_MIDDLE))), vf_splat(SC_NEAR)),
                           is_short)) != V_ALL) {
            walk_unusual(solo, grid);
            return;
        }
        ray.t = vf_pair_max(enter);
        if (vf_first(ray.t) > vf_first(ray.end)) {
            return;
        }
        cell = place_ahead(origin, delta, ray.t);
    }
    walk_on(solo, grid, ray, cell, 0, round);
}

static SC_NOINLINE void walk_solo_thin(soloist *solo, const sc_grid *grid, float from) {
    start_walk(solo, grid, from, false);
}

static SC_NOINLINE void walk_solo_round(soloist *solo, const sc_grid *grid, float from) {
    start_walk(solo, grid, from, true);
}

#endif
