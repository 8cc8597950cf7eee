/* Flat segments against so few rays that packing the segments would not pay. */
#ifndef SEGCAST_KERNEL_CAST_SOLO_FLAT_H
#define SEGCAST_KERNEL_CAST_SOLO_FLAT_H

#include "kernel/cast/flat_set.h"
#include "kernel/cast/reach.h"
#include "kernel/cast/solo_narrow.h"

static SC_NOINLINE void queue_set_solo(caster *cast, uint32_t slot) {
    const sc_set *set = cast->set;
    const ray_reach ray = reach_of_ray(cast->wave, slot);
    for (size_t i = 0; i < set->count; i += V_LANES) {
        uint32_t members[V_LANES];
        vi_store(members, members_from(set, i));
        lane_mask lanes = may_meet(&ray, gather_bounds(set, members));
        add_lanes(cast, members, lanes & v_live(set->count - i), slot);
    }
}

static SC_NOINLINE void cast_flat_solo(const sc_world *world, sc_wave *wave, const sc_flat *flat) {
    enum { RUN = 16 };
    few_pairs pairs;
    caster *cast = &CASTER(world, wave, pairs);
    FLAT_ARRAYS(RUN) arrays;
    sc_set set;
    cast->set = &set;
    for (size_t first = 0; first < flat->segments->count; first += RUN) {
        read_flat(&set, FLAT_SET(arrays), flat, first, RUN);
        bool going = false;
        for (uint32_t slot = 0; slot < wave->count; slot++) {
            if (wave->t[slot] != SC_DONE) {
                going = true;
                queue_set_solo(cast, slot);
            }
        }
        if (!going) {
            break;
        }
        narrow_phase(cast);
    }
}

#endif
