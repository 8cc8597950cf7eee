#include "worlds/world.h"

#include <math.h>

enum { BATCH = 256, BEYOND = 1 << 17 /* longer than any WAD is wide */ };

/* The floor on the point's side of the first edge that it sees. On an edge, the higher one. */
static float floor_beside(const io_table *edges, uint32_t edge, float x, float y) {
    if (edge == SEGCAST_NONE) {
        return 0;
    }
    float front = io_floats(edges, FLOOR_FRONT)[edge], back = io_floats(edges, FLOOR_BACK)[edge];
    int32_t side =
        segcast_side(io_floats(edges, WALL_AX)[edge], io_floats(edges, WALL_AY)[edge],
                     io_floats(edges, WALL_BX)[edge], io_floats(edges, WALL_BY)[edge], x, y);
    if (side == 0) {
        return fmaxf(front, back);
    }
    return side > 0 ? front : back;
}

bool world_floors(const world *place, size_t count, const float *x, const float *y, float *floors,
                  io_report *report) {
    /* From a point with whole coordinates this slope passes no other, and so no corner. */
    static const float dx = BEYOND - 1, dy = 81007;
    const io_table *edges = &place->level.floors;
    const segcast_segments lines = {.count = edges->count,
                                    .ax = io_floats(edges, WALL_AX),
                                    .ay = io_floats(edges, WALL_AY),
                                    .bx = io_floats(edges, WALL_BX),
                                    .by = io_floats(edges, WALL_BY)};
    segcast_scene *scene = NULL;
    segcast_status status =
        segcast_scene_create(&lines, &(segcast_scene_options){.mesh = SEGCAST_MESH_OFF}, &scene);
    for (size_t first = 0; first < count && status == SEGCAST_OK; first += BATCH) {
        const segcast_rays rays = {.count = count - first < BATCH ? count - first : BATCH,
                                   .x = x + first,
                                   .y = y + first,
                                   .dx = &dx,
                                   .dy = &dy,
                                   .stride = {.dx = SEGCAST_CONSTANT, .dy = SEGCAST_CONSTANT}};
        uint32_t met[BATCH];
        status = segcast_closest(scene, &rays, &(segcast_hits){.segment = met}, NULL);
        for (size_t i = 0; i < rays.count && status == SEGCAST_OK; i++) {
            floors[first + i] = floor_beside(edges, met[i], rays.x[i], rays.y[i]);
        }
    }
    segcast_scene_destroy(scene);
    return status == SEGCAST_OK ||
           IO_FAIL(report, "cannot find the floor: %s", segcast_status_message(status));
}
