/* The wavefront walk. Each pass takes every active ray through one block, in steps that each loop
 * over all the rays, so that there is little to mispredict and the loads of many overlap. */
#ifndef SEGCAST_KERNEL_CAST_WALK_H
#define SEGCAST_KERNEL_CAST_WALK_H

#include "kernel/cast/broad_phase.h"
#include "kernel/cast/clip.h"

/* Finds each ray's block, and starts to fetch it. Until `advance` has made the probes, their
 * columns `middle` and `half` hold the leaf's corners. */
SC_INLINE void look_up_in(const sc_grid *grid, active_rays *active, bool narrow) {
    enum { RUN = V_LANES < 8 ? V_LANES : 8 };
    const sc_grid local = *grid; /* A copy, which the stores below cannot alias. */
    const size_t count = active->count;
    for (size_t group = 0; group < count; group += RUN) {
        SC_UNROLL
        for (size_t k = 0; k < RUN; k++) {
            active->block[group + k] =
                sc_raster_entry(local.raster, active->cell[group + k], narrow);
        }
    }
    for (size_t group = 0; group < count; group += RUN) {
        SC_UNROLL
        for (size_t k = 0; k < RUN; k++) {
            const size_t block = active->block[group + k];
            const sc_rect rect = local.rects[block];
            sc_prefetch(local.blocks + block);
            active->middle[group + k] = rect.low;
            active->half[group + k] = rect.high;
        }
    }
}

static void look_up(const sc_grid *grid, active_rays *active) {
    if (sc_raster_is_narrow(grid->block_count)) {
        look_up_in(grid, active, true);
    } else {
        look_up_in(grid, active, false);
    }
}

/* Aims a probe along each ray's way through its leaf, and moves the ray to the exit unless the leaf
 * has more blocks. */
SC_INLINE void advance(const sc_grid *grid, active_rays *active, bool round) {
    const vi pitch = vi_splat(sc_corner(1, grid->width)),
             next_block = vi_splat(grid->width * grid->height + 1);
    const size_t count = active->count;
    for (size_t i = 0; i < count; i += V_LANES) {
        vf_walker rays = active_get(active, i);
        vi low = vi_load(active->middle + i), high = vi_load(active->half + i);
        vf edge_x = vf_from_int(vi_and(corner_ahead(rays.dx, low, high), vi_splat(0xFFFF)));
        vf edge_y = vf_from_int(vi_shr(corner_ahead(rays.dy, low, high), 16));
        vf exit = vf_min(vf_div(vf_sub(edge_x, rays.x), rays.dx),
                         vf_div(vf_sub(edge_y, rays.y), rays.dy));
        keep_probe(active, i, probe_of(rays, vf_min(exit, rays.end), vi_splat(0), round));
        vm stays = vi_negative(high);
        vf_store(active->t + i, vf_select(stays, rays.t, exit));
        vi_store(active->cell + i, vi_select(stays, vi_add(vi_load(active->block + i), next_block),
                                             cells_at(rays, exit, pitch)));
    }
}

static void advance_thin(const sc_grid *grid, active_rays *active) {
    advance(grid, active, false);
}

static SC_NOINLINE void filter_own_thin(caster *cast, const sc_grid *grid, active_rays *active) {
    broad_phase(cast, grid, active, true, 0, false);
}

static SC_NOINLINE void filter_own_round(caster *cast, const sc_grid *grid, active_rays *active) {
    broad_phase(cast, grid, active, true, 0, true);
}

static SC_NOINLINE void filter_own_blocking(caster *cast, const sc_grid *grid,
                                            active_rays *active) {
    filter_rays(grid, active, true, 0, FILTER_BLOCKING);
    finish_crossed(cast, grid, active);
    queue_passes(cast, grid, active, true, 0);
}

/* Takes thin rays through a grid. */
static SC_NOINLINE void walk(caster *cast, const sc_grid *grid, active_rays *active,
                             const uint32_t *slots, size_t count) {
    active_clear(active);
    for (size_t started = 0;;) {
        if (started < count) {
            started += clip_rays(cast, grid, active, slots + started, count - started);
        }
        if (active->count < SC_FEW) {
            break;
        }
        active_pad(active);
        look_up(grid, active);
        if (grid->reach) {
            advance(grid, active, true);
            filter_own_round(cast, grid, active);
        } else {
            advance_thin(grid, active);
            if (cast->wave->goal == SC_ANY && !active->biased &&
                crossings_are_contacts(cast->world, cast->set, cast->wave->has_z)) {
                filter_own_blocking(cast, grid, active);
            } else {
                filter_own_thin(cast, grid, active);
            }
        }
        narrow_phase(cast);
        compact(cast->wave, active);
    }
    for (size_t i = 0; i < active->count; i++) {
        cast_alone(cast, grid, active->slot[i], active->t[i]); /* A bias only makes that sooner. */
    }
}

#endif
