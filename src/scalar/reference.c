/* The scalar back end: every ray against every segment, with no index and no shortcut. */
#include "query/predicates.h"
#include "sight/tile.h"

static void cast(const sc_world *world, sc_wave *wave) {
    for (uint32_t number = 0; number < world->count; number++) {
        sc_segment segment = sc_world_segment(world, number);
        for (size_t slot = 0; slot < wave->count; slot++) {
            sc_wave_settle(world, wave, slot, &segment);
        }
    }
}

static void describe(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces) {
    for (size_t slot = 0; slot < wave->count; slot++) {
        sc_wave_describe(world, wave, slot, surfaces);
    }
}

static void decide(sc_predicates *strip) {
    for (size_t i = 0; i < strip->count; i++) {
        sc_decide_exactly(strip, i);
    }
}

static size_t survey(const sc_tile *tile, const sc_observer *observer, uint32_t *candidates) {
    size_t count = 0;
    for (uint32_t place = 0; place < tile->count; place++) {
        if (sc_tile_wanted(tile, observer, place / SC_BUNCH) >> place % SC_BUNCH & 1) {
            candidates[count++] = place | SC_VIEW_UNSURE;
        }
    }
    return count;
}

const sc_kernels sc_scalar_kernels = {sc_wave_load, cast, describe, decide, survey};
