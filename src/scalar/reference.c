/* The scalar back end: every ray against every segment, with no index and no shortcut. */
#include "engine/caps.h"
#include "engine/fog.h"
#include "engine/gather.h"
#include "engine/polygon.h"
#include "engine/predicates.h"

/* It keeps to no scope: that is only a way to save work. */
static void cast(const sc_world *world, sc_wave *wave) {
    for (uint32_t number = sc_world_next(world, 0); number != SEGCAST_NONE;
         number = sc_world_next(world, number + 1)) {
        sc_segment segment = sc_world_segment(world, number);
        for (size_t slot = 0; slot < wave->count; slot++) {
            sc_wave_settle(world, wave, slot, &segment);
            if (wave->has_z && (segment.flags & SC_FACE)) {
                sc_try_caps_behind(world, wave, slot, &segment);
            }
        }
    }
    if (wave->has_z) {
        sc_try_caps_from_start(world, wave);
    }
}

static void describe(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces) {
    for (size_t slot = 0; slot < wave->count; slot++) {
        sc_wave_describe(world, wave, slot, surfaces);
        if (wave->has_z) {
            const sc_elevation found =
                sc_wave_elevation(world, wave, slot, wave->t[slot], wave->segment[slot]);
            surfaces->z[slot] = found.z;
            surfaces->nz[slot] = found.nz;
        }
    }
}

static void decide(sc_predicates *strip) {
    for (size_t i = 0; i < strip->count; i++) {
        sc_decide_exactly(strip, i);
    }
}

static bool gather(const sc_world *world, const sc_region *region, sc_segment_visitor visit,
                   void *user) {
    for (uint32_t number = sc_world_next(world, 0); number != SEGCAST_NONE;
         number = sc_world_next(world, number + 1)) {
        const sc_set *set = sc_world_set(world, number);
        const uint32_t kind = !set                           ? SC_IN_FLAT
                              : set == &world->scene->moving ? SC_IN_MOVING
                                                             : SC_IN_STILL;
        const sc_segment segment = sc_world_segment(world, number);
        if ((kind & region->kinds) && sc_may_touch(&segment, region->box, region->mask) &&
            !visit(user, &segment)) {
            return false;
        }
    }
    return true;
}

const sc_kernels SC_KERNELS(SCALAR, CAST) = {sc_wave_load, cast, describe, NULL, NULL};
const sc_predicate_kernels SC_KERNELS(SCALAR, PREDICATE) = {decide};
const sc_gather_kernels SC_KERNELS(SCALAR, GATHER) = {gather};

/* It walks no wedges, and so has none of what works on those. */
const sc_wedge_kernels SC_KERNELS(SCALAR, WEDGE) = {0};
const sc_polygon_kernels SC_KERNELS(SCALAR, POLYGON) = {0};
const sc_fog_kernels SC_KERNELS(SCALAR, FOG) = {0};
