/* Motion for a sample's segments. */
#ifndef SEGCAST_BITS_MOVERS_H
#define SEGCAST_BITS_MOVERS_H

#include "digest.h"
#include "sample.h"

/* Sets the scene's moving segments in motion, and returns extra ones that move too. */
static inline segcast_segments start_movers(const sample *input) {
    const ray_columns *rays = &input->rays;
    const segcast_segments moves = {
        .count = MOVING_COUNT - 4, .move_x = rays->dx, .move_y = rays->dy};
    REQUIRE_OK(segcast_scene_update_moving(input->scene, NULL, &moves, NULL));
    segcast_segments extra = input->extra;
    extra.move_x = rays->dy;
    return extra;
}

#endif
