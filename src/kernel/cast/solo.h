/* The walk of kernel/cast/walk.h for one thin ray, which serves tiny batches. */
#ifndef SEGCAST_KERNEL_CAST_SOLO_H
#define SEGCAST_KERNEL_CAST_SOLO_H

#include "kernel/cast/solo_sweep.h"

/* Whether a sure crossing in a thin grid's filter, of a segment that counts, answers a ray. That
 * takes lanes that are true to their segments; those of the moving set may be out of date. */
SC_INLINE bool crossing_blocks(const caster *cast) {
    return cast->wave->goal == SC_ANY && !cast->set->one_sided &&
           cast->set != &cast->world->scene->moving && !heights_matter(cast);
}

/* Returns whether it could. */
SC_INLINE bool block_by_crossing(const caster *cast, const sc_grid *grid, size_t block, probe piece,
                                 uint32_t slot) {
    const uint32_t *members = grid->members + block * SC_BLOCK;
    const v_block lanes = load_block(grid->blocks + block, NULL);
    const lane_mask crossed =
        lanes_that_count(cast, members, ~uncrossed_in_block(piece, &lanes) & SC_ALL_LANES, slot);
    if (crossed != 0) {
        cast->wave->t[slot] = SC_DONE;
        cast->wave->segment[slot] = cast->set->first + members[sc_lowest_bit(crossed)];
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
SC_INLINE void walk_on(caster *cast, const sc_grid *grid, uint32_t slot, solo_walker ray, vi cell,
                       float bias, bool round) {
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
                if (!round && crossing_blocks(cast) && bias == 0 &&
                    block_by_crossing(cast, grid, block, piece, slot)) {
                    return;
                }
                narrow_solo(cast, grid->members + block * SC_BLOCK, lanes, slot);
                const float end = sc_t_above(cast->wave->t[slot]) - bias;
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

static SC_NOINLINE void finish_solo(caster *cast, const sc_grid *grid, uint32_t slot,
                                    const sc_walker *walker) {
    const float origin[2] = {walker->x, walker->y}, delta[2] = {walker->dx, walker->dy};
    const solo_walker ray = {vf_load_pair(origin), vf_load_pair(delta),
                             vf_div(vf_splat(1), vf_load_pair(delta)), vf_splat(walker->t),
                             vf_splat(walker->end)};
    if (walker->t <= walker->end) {
        walk_on(cast, grid, slot, ray, place_ahead(ray.origin, ray.delta, ray.t), walker->bias,
                grid->reach != NULL);
    }
}

/* For a ray that starts outside the frame, or is so long that the round formula's error gives it a
 * radius. */
static SC_NOINLINE void walk_unusual(caster *cast, const sc_grid *grid, uint32_t slot) {
    sc_walker ray;
    if (!enter_solo(cast, grid, slot, &ray)) {
        return;
    }
    if (cast->set->round && sc_maxf(fabsf(ray.dx), fabsf(ray.dy)) > SC_LONGEST) {
        sweep_on(cast, grid, slot, &ray);
    } else {
        finish_solo(cast, grid, slot, &ray);
    }
}

/* Most rays start inside the frame, and their first look-up need not wait for any clipping. */
SC_INLINE void start_walk(caster *cast, const sc_grid *grid, uint32_t slot, bool round) {
    const sc_wave *wave = cast->wave;
    const sc_frame *frame = &grid->frame;
    const sc_line *path = wave->path + slot;
    const vf start = vf_load_pair(path),
             end = vf_load_pair((const unsigned char *)path + offsetof(sc_line, bx));
    const vf origin = to_cells(start, vf_load_pair(&frame->box), frame->scale),
             delta = frame_delta(start, end, frame->scale);
    const vf high = vf_load_pair((const unsigned char *)frame + offsetof(sc_frame, high_x));
    const vm usual = vm_and(vm_and(vf_le(vf_splat(SC_BORDER), origin), vf_le(origin, high)),
                            vf_le(vf_abs(delta), vf_splat(SC_LONGEST)));
    if (SC_RARELY(vm_bits(usual) != V_ALL || wave->from > 0)) {
        walk_unusual(cast, grid, slot);
        return;
    }
    const vf inverse = vf_div(vf_splat(1), delta);
    const vf leaves =
        vf_mul(vf_sub(vf_select(is_backward(delta), vf_splat(SC_BORDER), high), origin), inverse);
    const solo_walker ray = {origin, delta, inverse, vf_splat(0),
                             vf_min(vf_pair_min(leaves), t_above(vf_splat(wave->t[slot])))};
    walk_on(cast, grid, slot, ray,
            vf_truncate(vf_add(origin, vf_with_sign(vf_splat(SC_NUDGE), delta))), 0, round);
}

static SC_NOINLINE void walk_solo_thin(caster *cast, const sc_grid *grid, uint32_t slot) {
    start_walk(cast, grid, slot, false);
}

static SC_NOINLINE void walk_solo_round(caster *cast, const sc_grid *grid, uint32_t slot) {
    start_walk(cast, grid, slot, true);
}

/* Any one ray against a grid. */
SC_INLINE void cast_grid_solo(caster *cast, const sc_grid *grid, uint32_t slot) {
    if (cast->wave->t[slot] < 0) {
        return;
    }
    if (sc_wave_radius(cast->wave, slot) > 0) {
        sweep_solo(cast, grid, slot);
    } else if (grid->reach) {
        walk_solo_round(cast, grid, slot);
    } else {
        walk_solo_thin(cast, grid, slot);
    }
}

#endif
