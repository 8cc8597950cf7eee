/* Brings a wave's rays into a frame. */
#ifndef SEGCAST_KERNEL_RAY_CLIP_H
#define SEGCAST_KERNEL_RAY_CLIP_H

#include "kernel/ray/active.h"
#include "kernel/ray/cull.h"
#include "kernel/ray/solo.h"

static SC_NOINLINE void clip_far_rays(caster *cast, const sc_grid *grid, active_rays *live,
                                      const uint32_t *slots, uint32_t lanes) {
    lanes &= vi_bits(may_reach_box(cast->wave, slots, grid->frame.box));
    for (; lanes != 0; lanes &= lanes - 1) {
        uint32_t slot = slots[sc_lowest_bit(lanes)];
        sc_walker ray;
        if (enter_solo(cast, grid, slot, &ray)) {
            if (!live->biased) {
                memset(live->bias, 0, cast->wave->count * sizeof *live->bias);
                live->biased = true;
            }
            size_t at = live->count++;
            live->x[at] = ray.x, live->y[at] = ray.y, live->dx[at] = ray.dx, live->dy[at] = ray.dy;
            live->t[at] = ray.t, live->end[at] = ray.end, live->bias[slot] = ray.bias;
            live->slot[at] = slot, live->cell[at] = cell_of(grid, &ray);
        }
    }
}

SC_INLINE vf frame_delta(vf from, vf to, vf scale) {
    vf delta = vf_mul(vf_sub(to, from), scale);
    return vf_with_sign(vf_max(vf_abs(delta), vf_splat(SC_MIN_DELTA)), delta);
}

SC_INLINE void clip_axis(vf start, vf delta, float high, vf reach, vf_walker *rays) {
    vf inverse = vf_div(vf_splat(1), delta);
    vf one = vf_mul(vf_sub(vf_sub(vf_splat(SC_BORDER), reach), start), inverse),
       other = vf_mul(vf_sub(vf_add(vf_splat(high), reach), start), inverse);
    rays->t = vf_max(rays->t, vf_min(one, other));
    rays->end = vf_min(rays->end, vf_max(one, other));
}

/* Adds to the active rays those that reach the frame grown by their radii, clipped to that, for as
 * long as there is room. Returns how many slots it has dealt with. */
static size_t clip_rays(caster *cast, const sc_grid *grid, active_rays *live, const uint32_t *slots,
                        size_t count) {
    const sc_wave *wave = cast->wave;
    const sc_frame frame = grid->frame;
    const vf scale = vf_splat(frame.scale), inset = vf_splat(SC_INSET),
             middle = vf_splat(SC_MIDDLE);
    const vf from = vf_splat(sc_t_below(wave->from));
    const vf longest = vf_splat(cast->set->round || wave->max_radius > 0 ? SC_FAR : INFINITY);
    const vi pitch = vi_splat(sc_corner(1, grid->width));
    size_t at = live->count, done = 0;
    for (; done < count && at + V_LANES <= MAX_ACTIVE; done += V_LANES) {
        bool in_order = vi_bits(vi_eq(vi_load(slots + done), vi_counting(slots[done]))) == V_ALL;
        vf_line path = in_order ? vf_gather_lines(wave->path + slots[done], v_ramp)
                                : vf_gather_lines(wave->path, slots + done);
        vf best = in_order ? vf_load(wave->t + slots[done]) : vf_gather(wave->t, slots + done);
        vf_walker rays = {vf_fma(vf_sub(path.ax, vf_splat(frame.box.low_x)), scale, inset),
                          vf_fma(vf_sub(path.ay, vf_splat(frame.box.low_y)), scale, inset),
                          frame_delta(path.ax, path.bx, scale),
                          frame_delta(path.ay, path.by, scale),
                          from,
                          t_above(best)};
        vf reach = vf_splat(0);
        uint32_t distant = 0;
        if (wave->max_radius > 0) {
            reach = vf_mul(vf_gather(wave->radius, slots + done), scale);
            distant = vi_bits(vf_lt(vf_splat(SC_WIDE), reach));
        }
        clip_axis(rays.x, rays.dx, frame.high_x, reach, &rays);
        clip_axis(rays.y, rays.dy, frame.high_y, reach, &rays);
        vf away = vf_max(vf_abs(vf_sub(rays.x, middle)), vf_abs(vf_sub(rays.y, middle)));
        distant |= vi_bits(vi_or(vf_lt(vf_splat(SC_NEAR), away),
                                 vf_lt(longest, vf_max(vf_abs(rays.dx), vf_abs(rays.dy)))));
        uint32_t used = v_live(count - done);
        uint32_t inside = vi_bits(vf_le(rays.t, rays.end)) & used & ~distant;
        if (inside == V_ALL) {
            active_set(live, at, rays, vi_load(slots + done), cells_at(rays, rays.t, pitch));
            at += V_LANES;
            continue;
        }
        at = active_put(live, at, rays, vi_load(slots + done), cells_at(rays, rays.t, pitch),
                        inside);
        if (SC_RARELY(distant & used)) {
            live->count = at;
            clip_far_rays(cast, grid, live, slots + done, distant & used);
            at = live->count;
        }
    }
    live->count = at;
    return sc_minz(done, count);
}

#endif
