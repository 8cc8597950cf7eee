#include "engine/sight.h"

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

const sc_sight_kernels sc_scalar_sight = {notice, survey};
