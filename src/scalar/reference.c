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

/* It tells no directions apart, so every target counts as close. */
static void notice(const sc_tile *tile, const sc_gaze *gaze, sc_candidates *candidates) {
    (void)gaze;
    candidates->count = 0;
    for (uint32_t place = 0; place < tile->count; place++) {
        if (tile->open[place / SC_BUNCH] >> place % SC_BUNCH & 1) {
            candidates->word[candidates->count++] = place | SC_VIEW_UNSURE | SC_CLOSE;
        }
    }
}

static void survey(const sc_tile *tile, const sc_gaze *gaze, const sc_scenery *scenery,
                   sc_candidates *candidates, sc_findings *found) {
    (void)tile, (void)gaze, (void)scenery;
    found->seen.count = 0;
    found->unsure.count = 1;
    found->unsure.word[0] = candidates->word[--candidates->count];
}

const sc_kernels sc_scalar_kernels = {sc_wave_load, cast, describe, decide, notice, survey};
