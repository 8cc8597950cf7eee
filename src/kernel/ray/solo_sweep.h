/* The sweep of kernel/ray/sweep.h, for one ray with a radius. */
#ifndef SEGCAST_KERNEL_RAY_SOLO_SWEEP_H
#define SEGCAST_KERNEL_RAY_SOLO_SWEEP_H

#include "kernel/ray/reach.h"
#include "kernel/ray/solo.h"

#define PIECE_CELLS 6.0F

static SC_NOINLINE void sweep_solo(caster *cast, const sc_grid *grid, uint32_t slot) {
    sc_walker ray;
    if (!enter_solo(cast, grid, slot, &ray)) {
        return;
    }
    const sc_wave *wave = cast->wave;
    const sc_cells all = {0, 0, grid->width - 1, grid->height - 1};
    const float radius = wave->radius[slot] * grid->frame.scale;
    const float stride = sc_maxf(2 * radius, PIECE_CELLS) / sc_maxf(fabsf(ray.dx), fabsf(ray.dy));
    while (ray.t <= ray.end) {
        const float until = ray.t + stride, stop = sc_minf(until, ray.end);
        const sc_line piece = {ray.x + ray.dx * ray.t, ray.y + ray.dy * ray.t,
                               ray.x + ray.dx * stop, ray.y + ray.dy * stop};
        const ray_reach reach = reach_of_ray(wave, slot);
        sc_leaves leaves =
            sc_leaves_in(sc_box_cells(sc_box_grown(sc_line_box(piece), radius), all));
        for (uint32_t block; sc_next_leaf(grid, &leaves, &block);) {
            do {
                const uint32_t *members = grid->members + (size_t)block * SC_BLOCK;
                add_lanes(cast, members, may_meet_members(&reach, cast->set, members), slot);
            } while (grid->rects[block++].high & SC_CHAINED);
        }
        narrow_phase(cast);
        ray.end = sc_minf(ray.end, sc_t_above(wave->t[slot]) - ray.bias);
        ray.t = until;
    }
}

#endif
