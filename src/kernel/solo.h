/* One ray at a time through a grid, for tiny batches and for rays with a radius. */
#ifndef SEGCAST_KERNEL_SOLO_H
#define SEGCAST_KERNEL_SOLO_H

#include "index/walker.h"
#include "kernel/filter.h"
#include "kernel/judge.h"

SC_INLINE probe solo_probe(const sc_walker *ray, float until, uint32_t reach, bool round) {
    float sum = ray->t + until, span = until - ray->t;
    vi middle = vi_splat(sc_pack_halves(2 * ray->x + ray->dx * sum, 2 * ray->y + ray->dy * sum));
    vi half = vi_splat(sc_pack_halves(ray->dx * span, ray->dy * span));
    return round ? round_probe(middle, half, vi_splat(reach)) : thin_probe(middle, half);
}

SC_INLINE uint32_t filter_in_grid(probe ray, const sc_grid *grid, size_t block, bool round) {
    const uint32_t *reach = round && grid->reach ? grid->reach + block * SC_BLOCK : NULL;
    return filter_block(ray, grid->blocks + block, reach, round);
}

SC_INLINE void add_lanes(caster *cast, const sc_grid *grid, uint32_t slot, size_t block,
                         uint32_t lanes) {
    for (; lanes != 0; lanes &= lanes - 1) {
        add_pair(cast, slot, grid->members[block * SC_BLOCK + sc_lowest_bit(lanes)]);
    }
}

/* For a ray that the frame cannot resolve. */
static SC_NOINLINE void add_whole_grid(caster *cast, const sc_grid *grid, uint32_t slot) {
    for (size_t block = 0; block < grid->block_count; block++) {
        add_lanes(cast, grid, slot, block, (1U << SC_BLOCK) - 1);
    }
}

/* Returns whether the ray has a way to walk. */
SC_INLINE bool enter_solo(caster *cast, const sc_grid *grid, uint32_t slot, sc_walker *ray) {
    const sc_wave *wave = cast->wave;
    sc_entry entry =
        sc_walker_enter(ray, &grid->frame, wave->path[slot], sc_wave_radius(wave, slot),
                        cast->set->round, wave->from, wave->t[slot]);
    if (SC_RARELY(entry == SC_UNRESOLVED)) {
        add_whole_grid(cast, grid, slot);
    }
    return entry == SC_INSIDE;
}

SC_INLINE void judge_and_shorten(caster *cast, uint32_t slot, sc_walker *ray) {
    if (cast->pair_count > 0) {
        judge(cast);
    }
    ray->end = sc_minf(ray->end, sc_t_above(cast->wave->t[slot]) - ray->bias);
}

SC_INLINE uint32_t cell_of(const sc_grid *grid, const sc_walker *ray) {
    int32_t column = (int32_t)(ray->x + copysignf(SC_NUDGE, ray->dx) + ray->dx * ray->t);
    int32_t row = (int32_t)(ray->y + copysignf(SC_NUDGE, ray->dy) + ray->dy * ray->t);
    return (uint32_t)row * grid->width + (uint32_t)column;
}

/* The walk of kernel/walk.h, for one thin ray. */
static void walk_solo(caster *cast, const sc_grid *grid, uint32_t slot) {
    sc_walker ray;
    if (!enter_solo(cast, grid, slot, &ray)) {
        return;
    }
    bool round = cast->set->round;
    while (ray.t <= ray.end) {
        size_t block = sc_raster_leaf(grid, cell_of(grid, &ray));
        sc_rect rect = grid->rects[block];
        float edge_x = (float)(int32_t)sc_corner_x(ray.dx < 0 ? rect.low : rect.high);
        float edge_y = (float)(int32_t)sc_corner_y(ray.dy < 0 ? rect.low : rect.high);
        float exit = sc_minf((edge_x - ray.x) / ray.dx, (edge_y - ray.y) / ray.dy);
        do {
            probe piece = solo_probe(&ray, sc_minf(exit, ray.end), 0, round);
            uint32_t lanes = filter_in_grid(piece, grid, block, round);
            if (lanes != 0) {
                add_lanes(cast, grid, slot, block, lanes);
                judge_and_shorten(cast, slot, &ray);
            }
        } while ((grid->rects[block++].high & SC_CHAINED) && ray.t <= ray.end);
        ray.t = exit;
    }
}

/* A ray with a radius goes in pieces, and meets every leaf under each piece's box. A contact has a
 * point within both radii, and the leaf that holds that point holds the segment. */
static void sweep_solo(caster *cast, const sc_grid *grid, uint32_t slot) {
    sc_walker ray;
    if (!enter_solo(cast, grid, slot, &ray)) {
        return;
    }
    float radius = cast->wave->radius[slot] * grid->frame.scale;
    float stride = sc_maxf(2 * radius, 4) / sc_maxf(fabsf(ray.dx), fabsf(ray.dy));
    bool too_wide = radius > SC_MAX_REACH;
    const sc_cells all = {0, 0, grid->width - 1, grid->height - 1};
    while (ray.t <= ray.end) {
        float until = sc_minf(ray.t + stride, ray.end);
        probe piece = solo_probe(&ray, until, too_wide ? 0 : sc_pack_reach(radius), true);
        sc_line span = {ray.x + ray.dx * ray.t, ray.y + ray.dy * ray.t, ray.x + ray.dx * until,
                        ray.y + ray.dy * until};
        sc_leaves leaves = sc_leaves_in(sc_box_cells(sc_box_grown(sc_line_box(span), radius), all));
        for (uint32_t block; sc_next_leaf(grid, &leaves, &block);) {
            do {
                add_lanes(cast, grid, slot, block,
                          too_wide ? (1U << SC_BLOCK) - 1
                                   : filter_in_grid(piece, grid, block, true));
            } while (grid->rects[block++].high & SC_CHAINED);
        }
        if (until == ray.end) {
            return;
        }
        ray.t = until;
        judge_and_shorten(cast, slot, &ray);
    }
}

#endif
