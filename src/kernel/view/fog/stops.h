/* Keeps the stopped wedges of a walk, and finds each observer's own among them. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_STOPS_H
#define SEGCAST_KERNEL_VIEW_FOG_STOPS_H

#include "kernel/sight/wedge/columns.h"
#include "kernel/view/fog/shapes.h"

SC_INLINE vf nearest_whole(vf value) {
    return vf_sub(vf_add(value, vf_splat(SC_ROUNDER)), vf_splat(SC_ROUNDER));
}

/* In a grid that reaches beyond 2^21 cells, the tolerance takes in everything. */
SC_INLINE vm is_near_centres(const sc_fog_stops *stops, size_t axis, vf value) {
    const vf cell = vf_clamped(vf_fma(vf_sub(value, vf_splat(stops->origin[axis])),
                                      vf_splat(stops->scale[axis]), vf_splat(0.5F)),
                               0.5F, 0x1p21F + 0.5F);
    return vf_le(vf_abs(vf_sub(cell, nearest_whole(cell))), vf_splat(stops->tolerance[axis]));
}

SC_INLINE uint32_t bits_of_slots(const uint32_t *slots, lane_mask lanes) {
    uint32_t bits = 0;
    for (; SC_RARELY(lanes != 0); lanes &= lanes - 1) {
        bits |= 1U << slots[sc_lowest_bit(lanes)];
    }
    return bits;
}

/* Every vertex that is seen is on the right side of some wedge. */
static void keep_stops(sc_fog_stops *stops, const sc_wedges *shared, const uint32_t *segments) {
    const sc_wedges wedges = *shared;
    const size_t first = stops->count;
    uint32_t walls[SC_WALK_PASS + SC_PAD];
    size_t wall_count = 0;
    for (size_t i = 0; i < wedges.count; i += V_LANES) {
        const v_wedge wedge = load_wedges(&wedges, i);
        const lane_mask live = v_live(wedges.count - i);
        const vm at_wall = vi_gt(vi_load(segments + i), vi_splat(SEGCAST_NONE));
        const vm at_centre = vm_and(is_near_centres(stops, 0, wedge.right_x),
                                    is_near_centres(stops, 1, wedge.right_y));
        const vm cluttered = vi_gt(vi_and(wedge.link, vi_splat(SC_LINK_CLUTTERED)), vi_splat(0));
        if (SC_RARELY((vm_bits(vm_or(at_centre, cluttered)) & live) != 0)) {
            stops->at_centre |= bits_of_slots(wedges.observer + i, vm_bits(at_centre) & live);
            stops->cluttered |= bits_of_slots(wedges.observer + i, vm_bits(cluttered) & live);
        }
        vf_store_lines(stops->sides + first + i,
                       (vf_line){wedge.right_x, wedge.right_y, wedge.left_x, wedge.left_y});
        vi_store(stops->link + first + i,
                 vi_only(at_wall, vi_or(wedge.link, vi_splat(SC_LINK_WALL))));
        vi_store(stops->slot + first + i, wedge.observer);
        wall_count = vi_append(walls, wall_count, vi_counting(first + i), vm_bits(at_wall) & live);
    }
    stops->count = first + wedges.count;
    for (const uint32_t *place = walls; place < walls + wall_count; place++) {
        const uint32_t slot = stops->slot[*place];
        stops->walls[slot][sc_minz(stops->wall_count[slot]++, SC_FOG_SHAPES)] = *place;
    }
}

static size_t list_stops(const sc_fog_stops *stops, uint32_t slot, size_t *from, uint32_t *places) {
    size_t count = 0, i = *from;
    for (; i < stops->count && count + V_LANES <= SC_FOG_SHAPES; i += V_LANES) {
        const vm own = vi_eq(vi_load(stops->slot + i), vi_splat(slot));
        count = vi_append(places, count, vi_counting(i), vm_bits(own) & v_live(stops->count - i));
    }
    *from = i;
    return count;
}

#endif
