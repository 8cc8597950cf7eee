/* The wavefront walk. Each pass takes every live ray through one block, in steps that each loop
 * over all the rays, so that no branch depends on a ray and the loads of many overlap. */
#ifndef SEGCAST_KERNEL_RAY_WALK_H
#define SEGCAST_KERNEL_RAY_WALK_H

#include "kernel/ray/broad_phase.h"
#include "kernel/ray/clip.h"

/* Finds each ray's block, and starts to fetch it. Until `advance` has made the probes, their
 * columns `middle` and `half` hold the leaf's corners. */
SC_INLINE void look_up_in(const sc_grid *grid, active_rays *live, bool narrow) {
    const sc_grid local = *grid; /* A copy, which the stores below cannot alias. */
    const size_t count = live->count;
    for (size_t group = 0; group < count; group += V_LANES) {
        SC_UNROLL
        for (size_t i = group; i < group + V_LANES; i++) {
            uint32_t block = sc_raster_entry(local.raster, live->cell[i], narrow);
            sc_prefetch(local.blocks + block);
            live->block[i] = block;
            live->middle[i] = local.rects[block].low;
            live->half[i] = local.rects[block].high;
        }
    }
}

static void look_up(const sc_grid *grid, active_rays *live) {
    if (sc_raster_is_narrow(grid->block_count)) {
        look_up_in(grid, live, true);
    } else {
        look_up_in(grid, live, false);
    }
}

/* Aims a probe along each ray's way through its leaf, and moves the ray to the exit unless the leaf
 * has more blocks. */
SC_INLINE void advance(const sc_grid *grid, active_rays *live, bool round) {
    const vi pitch = vi_splat(sc_corner(1, grid->width)),
             next_block = vi_splat(grid->width * grid->height + 1);
    const size_t count = live->count;
    for (size_t i = 0; i < count; i += V_LANES) {
        vf_walker rays = active_get(live, i);
        vi low = vi_load(live->middle + i), high = vi_load(live->half + i);
        vf edge_x = vf_from_int(vi_and(corner_ahead(rays.dx, low, high), vi_splat(0xFFFF)));
        vf edge_y = vf_from_int(vi_shr(corner_ahead(rays.dy, low, high), 16));
        vf exit = vf_min(vf_div(vf_sub(edge_x, rays.x), rays.dx),
                         vf_div(vf_sub(edge_y, rays.y), rays.dy));
        keep_probe(live, i, probe_of(rays, vf_min(exit, rays.end), vi_splat(0), round));
        vi stays = vi_sar(high, 31);
        vf_store(live->t + i, vf_select(stays, rays.t, exit));
        vi_store(live->cell + i, vi_select(stays, vi_add(vi_load(live->block + i), next_block),
                                           cells_at(rays, exit, pitch)));
    }
}

static void advance_thin(const sc_grid *grid, active_rays *live) {
    advance(grid, live, false);
}

static SC_NOINLINE void filter_own_thin(caster *cast, const sc_grid *grid, active_rays *live) {
    broad_phase(cast, grid, live, true, 0, false);
}

static SC_NOINLINE void filter_own_round(caster *cast, const sc_grid *grid, active_rays *live) {
    broad_phase(cast, grid, live, true, 0, true);
}

static SC_NOINLINE void filter_own_blocking(caster *cast, const sc_grid *grid, active_rays *live) {
    filter_rays(grid, live, true, 0, FILTER_BLOCKING);
    finish_crossed(cast, grid, live);
    queue_passes(cast, grid, live, true, 0);
}

/* Takes thin rays through a grid. */
static SC_NOINLINE void walk(caster *cast, const sc_grid *grid, active_rays *live,
                             const uint32_t *slots, size_t count) {
    active_clear(live);
    for (size_t started = 0;;) {
        if (started < count) {
            started += clip_rays(cast, grid, live, slots + started, count - started);
        }
        if (live->count < SC_FEW) {
            break;
        }
        active_pad(live);
        look_up(grid, live);
        if (grid->reach) {
            advance(grid, live, true);
            filter_own_round(cast, grid, live);
        } else {
            advance_thin(grid, live);
            if (crossing_blocks(cast) && !live->biased) {
                filter_own_blocking(cast, grid, live);
            } else {
                filter_own_thin(cast, grid, live);
            }
        }
        narrow_phase(cast);
        compact(cast->wave, live);
    }
    for (size_t i = 0; i < live->count; i++) {
        uint32_t slot = live->slot[i];
        sc_walker ray = {live->x[i],
                         live->y[i],
                         live->dx[i],
                         live->dy[i],
                         live->t[i],
                         live->end[i],
                         live->biased ? live->bias[slot] : 0};
        finish_solo(cast, grid, slot, &ray);
    }
}

#endif
