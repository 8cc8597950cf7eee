/* Visibility polygons must not leak or cross themselves, and must not depend on the back end or the
 * mesh. Observers stand at the starts of a puzzle's rays. */
#include "fuzz.h"
#include "puzzle.h"
#include "support/polygon_rules.h"

#include <math.h>

enum { OBSERVERS = 6, ROOM = 1 << 17 };

typedef struct answer {
    size_t offsets[OBSERVERS + 1];
    float x[ROOM], y[ROOM];
    uint32_t segment[ROOM];
} answer;

typedef struct eyes {
    float range[OBSERVERS], facing_x[OBSERVERS], facing_y[OBSERVERS], fov[OBSERVERS];
} eyes;

/* A ray's end gives the facing and the range. */
static segcast_agents observers_of(const segcast_rays *rays, size_t seed, eyes *columns) {
    static const float cones[] = {360, 360, 360, 90, 180, 270, 33};
    size_t count = 0;
    for (; count < OBSERVERS && count < rays->count && !isnan(rays->y[count]); count++) {
        const float dx = rays->dx ? rays->dx[count] : rays->end_x[count] - rays->x[count];
        const float dy = rays->dy ? rays->dy[count] : rays->end_y[count] - rays->y[count];
        columns->range[count] = (seed + count) % 2 ? hypotf(dx, dy) : INFINITY;
        columns->facing_x[count] = dx * 0x1p-22F; /* A delta can be far out of range. */
        columns->facing_y[count] = dy * 0x1p-22F;
        columns->fov[count] = cones[(seed + count) % (sizeof cones / sizeof *cones)];
    }
    return (segcast_agents){.count = count,
                            .x = rays->x,
                            .y = rays->y,
                            .range = columns->range,
                            .facing_x = columns->facing_x,
                            .facing_y = columns->facing_y,
                            .fov = columns->fov,
                            .id = rays->ignore,
                            .mask = rays->mask,
                            .z = rays->z};
}

static segcast_scene *build_scene(const puzzle *p, uint32_t mesh) {
    const io_table first = io_table_slice(&p->walls, 0, p->statics);
    const io_table second = io_table_slice(&p->walls, p->statics, p->moving);
    const segcast_segments statics = io_segments(&first), moving = io_segments(&second);
    segcast_scene *scene = NULL;
    REQUIRE(segcast_scene_create(&statics, &(segcast_scene_options){.mesh = mesh}, &scene) == 0);
    REQUIRE(segcast_scene_set_moving(scene, &moving, NULL) == SEGCAST_OK);
    return scene;
}

static segcast_polygons ask(const segcast_scene *scene, const segcast_agents *observers,
                            const segcast_query_options *options, answer *into) {
    const segcast_polygons polygons = {.capacity = ROOM,
                                       .offsets = into->offsets,
                                       .x = into->x,
                                       .y = into->y,
                                       .segment = into->segment};
    size_t count = 0;
    REQUIRE(segcast_view(scene, observers, &polygons, &count, options) == SEGCAST_OK);
    return polygons;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static answer answers[2];
    puzzle p = puzzle_with_prisms(data, size);
    const io_table last = io_table_slice(&p.walls, p.statics + p.moving, SIZE_MAX);
    const segcast_segments walls = io_segments(&p.walls), extra = io_segments(&last);
    const segcast_rays rays = io_rays(&p.rays);
    eyes columns;
    const segcast_agents observers = observers_of(&rays, size, &columns);
    segcast_scene *scenes[2] = {build_scene(&p, SEGCAST_MESH_OFF),
                                build_scene(&p, SEGCAST_MESH_ON)};
    segcast_query_options options = {.backend = SEGCAST_BACKEND_SCALAR,
                                     .skip_start = p.options.skip_start,
                                     .skip_leaving = p.options.skip_end,
                                     .extra = extra.count > 0 ? &extra : NULL};
    const segcast_polygons wanted = ask(scenes[0], &observers, &options, &answers[0]);
    options.backend = SEGCAST_BACKEND_AUTO;
    const viewing how = {scenes[0], &options, &walls, &observers, &wanted};
    for (size_t i = 0; i < observers.count; i++) {
        const char *fault = polygon_fault(&how, i, polygon_at(&wanted, i));
        fault = fault ? fault : sight_fault(&how, i, polygon_at(&wanted, i), &(sight_tally){0});
        require(!fault, fault, __FILE__, __LINE__);
    }
    for (size_t k = 0; k < 2; k++) {
        const segcast_polygons got = ask(scenes[k], &observers, &options, &answers[1]);
        for (size_t i = 0; i < observers.count; i++) {
            REQUIRE(same_polygon(polygon_at(&got, i), polygon_at(&wanted, i)));
        }
        segcast_scene_destroy(scenes[k]);
    }
    puzzle_free(&p);
    return 0;
}
