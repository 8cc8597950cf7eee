/* The sweep of kernel/cast/sweep.h for one ray, whose radius may be of any size. */
#ifndef SEGCAST_KERNEL_CAST_SOLO_SWEEP_H
#define SEGCAST_KERNEL_CAST_SOLO_SWEEP_H

#include "kernel/cast/walker.h"
#include "kernel/cast/wide.h"

SC_INLINE lane_mask filter_in_grid(probe ray, const sc_grid *grid, size_t block, bool round) {
    const uint32_t *reach = round && grid->reach ? grid->reach + block * SC_BLOCK : NULL;
    const v_block lanes = load_block(grid->blocks + block, reach);
    return filter_block(ray, &lanes, round) ^ SC_ALL_LANES;
}

/* Brings any ray into a frame. Returns whether it has a way to go there. */
static SC_NOINLINE bool enter_solo(caster *cast, const sc_grid *grid, uint32_t slot,
                                   sc_walker *ray) {
    const sc_wave *wave = cast->wave;
    sc_entry entry =
        sc_walker_enter(ray, &grid->frame, wave->path[slot], sc_wave_radius(wave, slot),
                        cast->set->round, wave->from, wave->t[slot]);
    if (SC_RARELY(entry == SC_UNRESOLVED)) {
        take_whole_grid(cast, grid, slot);
    }
    return entry == SC_INSIDE;
}

/* The cells within `radius` of the piece from the ray's t to `stop`. */
SC_INLINE sc_cells cells_under(const sc_grid *grid, const sc_walker *ray, float stop,
                               float radius) {
    const sc_line piece = {ray->x + ray->dx * ray->t, ray->y + ray->dy * ray->t,
                           ray->x + ray->dx * stop, ray->y + ray->dy * stop};
    return sc_box_cells(sc_box_grown(sc_line_box(piece), radius),
                        (sc_cells){0, 0, grid->width - 1, grid->height - 1});
}

static void filter_piece(caster *cast, const sc_grid *grid, uint32_t slot, const sc_walker *ray,
                         float stop, float radius) {
    const probe piece =
        probe_of(splat_walker(ray), vf_splat(stop), pack_reach(vf_splat(radius)), true);
    sc_leaves leaves = sc_leaves_in(cells_under(grid, ray, stop, radius));
    for (uint32_t block; sc_next_leaf(grid, &leaves, &block);) {
        do {
            const lane_mask lanes = filter_in_grid(piece, grid, block, true);
            add_lanes(cast, grid->members + (size_t)block * SC_BLOCK, lanes, slot);
            if (SC_RARELY(lanes == SC_ALL_LANES)) {
                drop_copies(cast);
            }
        } while (grid->rects[block++].high & SC_CHAINED);
    }
    narrow_phase(cast);
}

/* Takes a ray that has entered the frame through it. A wide ray is likely to start in contact, so
 * its first piece is short. */
static SC_NOINLINE void sweep_on(caster *cast, const sc_grid *grid, uint32_t slot, sc_walker *ray) {
    const sc_wave *wave = cast->wave;
    const float longer = sc_maxf(fabsf(ray->dx), fabsf(ray->dy));
    const float radius = sc_wave_radius(wave, slot) * grid->frame.scale + sc_length_margin(longer);
    const float stride = sc_maxf(2 * radius, PIECE_CELLS) / longer;
    const bool is_wide = radius > WIDE_CELLS;
    wide_ray wide = {.slot = slot};
    if (is_wide && !settle_wide(cast, &wide)) {
        return;
    }
    for (float until = ray->t + (is_wide ? 1 / longer : stride); ray->t <= ray->end;
         until += stride) {
        const float stop = sc_minf(until, ray->end);
        if (!is_wide) {
            filter_piece(cast, grid, slot, ray, stop, radius);
        } else if (!take_cells(cast, grid, cells_under(grid, ray, stop, radius), &wide)) {
            return;
        }
        ray->end = sc_minf(ray->end, sc_t_above(wave->t[slot]) - ray->bias);
        ray->t = until;
    }
}

static SC_NOINLINE void sweep_solo(caster *cast, const sc_grid *grid, uint32_t slot) {
    sc_walker ray;
    if (enter_solo(cast, grid, slot, &ray)) {
        sweep_on(cast, grid, slot, &ray);
    }
}

#endif
