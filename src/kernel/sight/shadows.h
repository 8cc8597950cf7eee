/* Tests an observer's targets against the shadows of the walls in its range, or of circles.
 *
 * Let a wall go counter-clockwise from a to b, and a target be at d, all from the eye. The sight
 * line touches the wall only if none of u = a x d, v = d x b and u + v - a x b is negative, and
 * crosses it if all are positive. So the target's depth in the shadow is
 *
 *     min(2 u, 2 v, u + v - a x b) = (u + v) - max(|u - v|, a x b) = ahead . d - max(|aside . d|,
 * area)
 *
 * It is divided by |a| + |b|, in taxicab lengths, and is then off by less than 2^-20 (|d| + m),
 * where m is the lesser of |a| and |b|. If the sign of a x b is in doubt and the wall is to one
 * side of the eye, it spans less than 2^-20 radians. No depth is then above the bound below, and
 * that of a line which touches the wall is within it. */
#ifndef SEGCAST_KERNEL_SIGHT_SHADOWS_H
#define SEGCAST_KERNEL_SIGHT_SHADOWS_H

#include "kernel/sight/targets.h"

#define SHADOW_ERROR 0x1p-17F
/* It covers underflow. Once a is divided, it may be off by 2^-150, and b is up to 2^41. */
#define SHADOW_FLOOR 0x1p-105F

/* Lists the walls that are in the observer's mask, and may be in its range. */
SC_INLINE size_t list_walls_in_view(uint32_t *list, const sc_occluders *walls,
                                    const sc_view *view) {
    const sc_observer *observer = &view->observer;
    const vf x = vf_splat(observer->x), y = vf_splat(observer->y), zero = vf_splat(0);
    const vf reach2 = vf_splat(sc_reach2(observer->range + walls->overhang)),
             lowest = vf_splat(view->upward ? observer->y : -INFINITY);
    stored_lane_mask in_view[SC_OCCLUDER_ROOM / V_LANES];
    for (size_t i = 0; i < walls->count; i += V_LANES) {
        const vf high_y = vf_load(walls->high_y + i);
        const vf gap_x = vf_max(vf_max(vf_sub(vf_load(walls->low_x + i), x),
                                       vf_sub(x, vf_load(walls->high_x + i))),
                                zero),
                 gap_y =
                     vf_max(vf_max(vf_sub(vf_load(walls->low_y + i), y), vf_sub(y, high_y)), zero);
        const vm in_range = vm_and(vf_le(vf_fma(gap_x, gap_x, vf_mul(gap_y, gap_y)), reach2),
                                   vf_le(lowest, high_y));
        const vi shared = vi_and(vi_load(walls->layers + i), vi_splat(observer->mask));
        in_view[i / V_LANES] =
            (stored_lane_mask)vm_bits(vm_and_not(in_range, vi_eq(shared, vi_splat(0))));
    }
    size_t count = 0;
    for (size_t i = 0; i < walls->count; i += V_LANES) {
        count = vi_append(list, count, vi_load(walls->wall + i), in_view[i / V_LANES]);
    }
    return count;
}

/* For the listed walls. Returns false if the eye may be on one. */
SC_INLINE bool find_shadows(sc_shadows *to, const sc_occluders *walls, const sc_view *view) {
    const vf x = vf_splat(view->observer.x), y = vf_splat(view->observer.y), zero = vf_splat(0);
    vf most = zero;
    uint32_t on_wall = 0;
    vi_store(to->wall + to->count, vi_splat(to->wall[0]));
    for (size_t i = 0; i < to->count; i += V_LANES) {
        const vf_line at = vf_gather_lines(walls->walls, to->wall + i),
                      wall = {vf_sub(at.ax, x), vf_sub(at.ay, y), vf_sub(at.bx, x),
                              vf_sub(at.by, y)};
        const vf size_a = vf_add(vf_abs(wall.ax), vf_abs(wall.ay)),
                 size_b = vf_add(vf_abs(wall.bx), vf_abs(wall.by));
        const vf scale = vf_div(vf_splat(1), vf_max(vf_add(size_a, size_b), vf_splat(0x1p-60F)));
        const vf ax = vf_mul(wall.ax, scale), ay = vf_mul(wall.ay, scale);
        const vf first = vf_mul(ax, wall.by), second = vf_mul(ay, wall.bx),
                 area = vf_sub(first, second);
        const vm edge_on = vf_le(vf_abs(area), vf_fma(vf_add(vf_abs(first), vf_abs(second)),
                                                      vf_splat(0x1p-21F), vf_splat(SHADOW_FLOOR)));
        const vm astride =
            vf_le(vf_fma(ax, wall.bx, vf_mul(ay, wall.by)), vf_splat(SHADOW_FLOOR * 0x1p25F));
        on_wall |= vm_bits(vm_and(edge_on, astride));
        most = vf_max(most, vf_min(size_a, size_b));
        const vf signed_scale = vf_times_sign(scale, area);
        vf_store(to->ahead_x + i, vf_mul(vf_sub(wall.by, wall.ay), signed_scale));
        vf_store(to->ahead_y + i, vf_mul(vf_sub(wall.ax, wall.bx), signed_scale));
        vf_store(to->aside_x + i, vf_mul(vf_sub(zero, vf_add(wall.ay, wall.by)), scale));
        vf_store(to->aside_y + i, vf_mul(vf_add(wall.ax, wall.bx), scale));
        vf_store(to->area + i, vf_abs(area));
    }
    to->error = vf_greatest(most) * SHADOW_ERROR + SHADOW_FLOOR;
    return on_wall == 0;
}

SC_INLINE vf depth_in_shadow(const sc_shadows *shadows, size_t i, vf dx, vf dy) {
    const vf ahead = vf_fma(vf_splat(shadows->ahead_x[i]), dx,
                            vf_mul(vf_splat(shadows->ahead_y[i]), dy)),
             aside = vf_fma(vf_splat(shadows->aside_x[i]), dx,
                            vf_mul(vf_splat(shadows->aside_y[i]), dy));
    return vf_sub(ahead, vf_max(vf_abs(aside), vf_splat(shadows->area[i])));
}

/* A few vectors of targets share each shadow's loads. */
static void shade_targets(const sc_target_block *block, const sc_view *view,
                          const sc_occluders *walls, sc_shadows *shadows, sc_in_sight *found) {
    enum { TOGETHER = 3 };
    _Static_assert(SC_CULL_TARGETS + TOGETHER * V_LANES <= SC_CULL_ROOM, "no room to pad");
    uint32_t *places = found->clear.place;
    const size_t count = found->clear.count;
    shadows->count = list_walls_in_view(shadows->wall, walls, view);
    if (shadows->count == 0) {
        return;
    }
    if (SC_RARELY(!find_shadows(shadows, walls, view))) {
        memcpy(found->unsure.place + found->unsure.count, places, count * sizeof *places);
        found->unsure.count += count;
        found->clear.count = 0;
        return;
    }

    const vf x = vf_splat(view->observer.x), y = vf_splat(view->observer.y);
    stored_lane_mask lit[SC_CULL_ROOM / V_LANES], hidden[SC_CULL_ROOM / V_LANES];
    memset(places + count, 0, (size_t)TOGETHER * V_LANES * sizeof *places);
    for (size_t first = 0; first < count; first += (size_t)TOGETHER * V_LANES) {
        vf dx[TOGETHER], dy[TOGETHER], depth[TOGETHER];
        SC_UNROLL
        for (size_t k = 0; k < TOGETHER; k++) {
            dx[k] = vf_sub(vf_gather(block->x, places + first + k * V_LANES), x);
            dy[k] = vf_sub(vf_gather(block->y, places + first + k * V_LANES), y);
            depth[k] = vf_splat(-FLT_MAX);
        }
        for (size_t i = 0; i < shadows->count; i++) {
            SC_UNROLL
            for (size_t k = 0; k < TOGETHER; k++) {
                depth[k] = vf_max(depth[k], depth_in_shadow(shadows, i, dx[k], dy[k]));
            }
        }
        SC_UNROLL
        for (size_t k = 0; k < TOGETHER; k++) {
            const vf error = vf_fma(vf_add(vf_abs(dx[k]), vf_abs(dy[k])), vf_splat(SHADOW_ERROR),
                                    vf_splat(shadows->error));
            lit[first / V_LANES + k] =
                (stored_lane_mask)vm_bits(vf_lt(vf_add(depth[k], error), vf_splat(0)));
            hidden[first / V_LANES + k] = (stored_lane_mask)vm_bits(vf_lt(error, depth[k]));
        }
    }
    const lane_mask may_hide = walls->are_opaque ? V_ALL : 0;
    size_t clear = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        const vi own = vi_load(places + i);
        const lane_mask used = v_live(count - i),
                        unsure = used & ~(lit[i / V_LANES] | (hidden[i / V_LANES] & may_hide));
        clear = vi_append(places, clear, own, lit[i / V_LANES] & used);
        if (unsure != 0) {
            found->unsure.count = vi_append(found->unsure.place, found->unsure.count, own, unsure);
        }
    }
    found->clear.count = clear;
}

/* A circle hides a body if it holds, abreast of its own centre, all the lines to the diameter. Each
 * length here is off by less than 2^-20 of the target's distance and the circle's radius. */
static void hide_behind_circles(const sc_target_block *block, const sc_view *view,
                                const sc_circles *circles, const uint32_t *ids, sc_places *list) {
    stored_lane_mask hidden[SC_CULL_ROOM / V_LANES];
    const vf zero = vf_splat(0), least = vf_splat(0x1p-50F);
    for (size_t first = 0; first < list->count; first += V_LANES) {
        const uint32_t *places = list->place + first;
        const vf dx = vf_sub(vf_gather(block->x, places), vf_splat(view->observer.x)),
                 dy = vf_sub(vf_gather(block->y, places), vf_splat(view->observer.y));
        const vf length = vf_sqrt(vf_fma(dx, dx, vf_mul(dy, dy))),
                 scale = vf_div(vf_splat(1), vf_max(length, least));
        const vf ahead_x = vf_mul(dx, scale), ahead_y = vf_mul(dy, scale);
        const vf slope = block->radius ? vf_mul(vf_gather(block->radius, places), scale) : zero;
        const vf error = vf_fma(length, vf_splat(SHADOW_ERROR), least), end = vf_sub(length, error);
        const vi id = vi_load(ids + first);
        vm any = vm_splat(false);
        for (size_t i = 0; i < circles->count; i++) {
            const vf x = vf_splat(circles->x[i]), y = vf_splat(circles->y[i]),
                     radius = vf_splat(circles->radius[i]);
            const vf along = vf_fma(ahead_x, x, vf_mul(ahead_y, y)),
                     across = vf_abs(vf_sub(vf_mul(ahead_x, y), vf_mul(ahead_y, x)));
            const vm covers = vf_lt(vf_fma(vf_add(along, error), slope, vf_add(across, error)),
                                    vf_mul(radius, vf_splat(1 - SHADOW_ERROR)));
            const vm is_between = vm_or(vm_and(vf_lt(error, along), vf_lt(along, end)),
                                        vf_eq(radius, vf_splat(INFINITY)));
            any = vm_or(
                any, vm_and_not(vm_and(covers, is_between), vi_eq(id, vi_splat(circles->id[i]))));
        }
        hidden[first / V_LANES] = (stored_lane_mask)vm_bits(any);
    }
    size_t kept = 0;
    for (size_t i = 0, count = list->count; i < count; i += V_LANES) {
        kept = vi_append(list->place, kept, vi_load(list->place + i),
                         v_live(count - i) & ~(lane_mask)hidden[i / V_LANES]);
    }
    list->count = kept;
}

#endif
