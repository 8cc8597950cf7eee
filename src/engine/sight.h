#ifndef SEGCAST_ENGINE_SIGHT_H
#define SEGCAST_ENGINE_SIGHT_H

#include "engine/tile.h"

struct sc_sight_kernels {
    /* Lists the targets of a tile that an observer might have in view. */
    void (*notice)(const sc_tile *tile, const sc_gaze *gaze, sc_candidates *candidates);
    /* Takes some of the candidates away, and lists those of them that are not surely hidden. */
    void (*survey)(const sc_tile *tile, const sc_gaze *gaze, const sc_scenery *scenery,
                   sc_candidates *candidates, sc_findings *found);
};

#endif
