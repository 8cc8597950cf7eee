/* Brings a wave's rays into a frame. */
#ifndef SEGCAST_KERNEL_CAST_CLIP_H
#define SEGCAST_KERNEL_CAST_CLIP_H

#include "kernel/cast/active.h"
#include "kernel/cast/clearance.h"
#include "kernel/cast/pairs.h"

/* Deals with the rays that floats cannot clip, or that the filter cannot take: the wide and the
 * endless. Those are swept alone. */
static SC_NOINLINE void clip_unusual_rays(caster *cast, const sc_grid *grid, active_rays *active,
                                          const uint32_t *slots, lane_mask lanes) {
    lanes &= slots_reaching(cast->wave, slots, grid->frame.box);
    for (; lanes != 0; lanes &= lanes - 1) {
        const uint32_t slot = slots[sc_lowest_bit(lanes)];
        const sc_wave *wave = cast->wave;
        const float radius = sc_wave_radius(wave, slot);
        sc_walker ray = {0};
        const sc_entry entry = sc_walker_enter(&ray, &grid->frame, wave->path[slot], radius,
                                               cast->set->round, wave->from, wave->t[slot]);
        if (entry == SC_OUTSIDE) {
            continue;
        }
        if (entry == SC_UNRESOLVED || radius * grid->frame.scale > WIDE_CELLS ||
            ((radius > 0 || cast->set->round) &&
             sc_maxf(fabsf(ray.dx), fabsf(ray.dy)) > SC_LONGEST)) {
            cast_alone(cast, grid, slot, 0);
            continue;
        }
        if (!active->biased) {
            memset(active->bias, 0, cast->wave->count * sizeof *active->bias);
            active->biased = true;
        }
        active->bias[slot] = ray.bias;
        const vf_walker lanes_alike = splat_walker(&ray);
        active_set(active, active->count++, lanes_alike, vi_splat(slot),
                   cells_at(lanes_alike, lanes_alike.t, vi_splat(sc_corner(1, grid->width))));
    }
}

/* Adds to the active rays those that reach the frame grown by their radii, clipped to that, for as
 * long as there is room. Returns how many slots it has dealt with. */
static size_t clip_rays(caster *cast, const sc_grid *grid, active_rays *active,
                        const uint32_t *slots, size_t count) {
    const sc_wave *wave = cast->wave;
    const sc_frame frame = grid->frame;
    const sc_line *paths = wave->path;
    const float *best_t = wave->t;
    const vf middle = vf_splat(SC_MIDDLE);
    const vf from = vf_splat(sc_t_below(wave->from));
    const vf longest = vf_splat(cast->set->round || wave->max_radius > 0 ? SC_LONGEST : INFINITY);
    const vi pitch = vi_splat(sc_corner(1, grid->width));
    size_t at = active->count, done = 0;
    for (; done < count && at + V_LANES <= MAX_ACTIVE; done += V_LANES) {
        const bool in_order = are_in_order(slots + done);
        vf_line path = gather_paths(paths, slots + done, in_order);
        vf best = in_order ? vf_load(best_t + slots[done]) : vf_gather(best_t, slots + done);
        vf reach = vf_splat(0);
        lane_mask unusual = 0;
        if (wave->max_radius > 0) {
            reach = vf_mul(vf_gather(wave->radius, slots + done), vf_splat(frame.scale));
            unusual = vm_bits(vf_lt(vf_splat(WIDE_CELLS), reach));
        }
        vf_walker rays = clip_to_frame(&frame, enter_frame(&frame, path, from, best), reach);
        vf away = vf_max(vf_abs(vf_sub(rays.x, middle)), vf_abs(vf_sub(rays.y, middle)));
        unusual |=
            vm_bits(vm_or(vf_lt(vf_splat(SC_NEAR), away), vf_lt(longest, longer_delta(rays))));
        lane_mask used = v_live(count - done);
        lane_mask inside = vm_bits(vf_le(rays.t, rays.end)) & used & ~unusual;
        if (inside == V_ALL) {
            active_set(active, at, rays, vi_load(slots + done), cells_at(rays, rays.t, pitch));
            at += V_LANES;
            continue;
        }
        at = active_put(active, at, rays, vi_load(slots + done), cells_at(rays, rays.t, pitch),
                        inside);
        if (SC_RARELY(unusual & used)) {
            active->count = at;
            clip_unusual_rays(cast, grid, active, slots + done, unusual & used);
            at = active->count;
        }
    }
    active->count = at;
    return sc_minz(done, count);
}

#endif
