/* One thin ray at a time through a grid, for tiny batches. */
#ifndef SEGCAST_KERNEL_SOLO_H
#define SEGCAST_KERNEL_SOLO_H

#include "index/walker.h"
#include "kernel/filter.h"
#include "kernel/judge.h"

SC_INLINE probe solo_probe(const sc_walker *ray, float until, bool round) {
    float sum = ray->t + until, span = until - ray->t;
    vi middle = vi_splat(sc_pack_halves(2 * ray->x + ray->dx * sum, 2 * ray->y + ray->dy * sum));
    vi half = vi_splat(sc_pack_halves(ray->dx * span, ray->dy * span));
    return round ? round_probe(middle, half, vi_splat(0)) : thin_probe(middle, half);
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
            probe piece = solo_probe(&ray, sc_minf(exit, ray.end), round);
            uint32_t lanes = filter_in_grid(piece, grid, block, round);
            if (lanes != 0) {
                add_lanes(cast, grid, slot, block, lanes);
                judge_and_shorten(cast, slot, &ray);
            }
        } while ((grid->rects[block++].high & SC_CHAINED) && ray.t <= ray.end);
        ray.t = exit;
    }
}

#endif
