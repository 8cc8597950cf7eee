/* Sight by wedges, on every SIMD back end, must give the bits of casting each pair. A puzzle's rays
 * give the agents: observers at their starts, and targets at their ends. */
#include "query/sight/sight.h"

#include "fuzz.h"
#include "puzzle.h"

enum { MOST_AGENTS = 64, PAIRS = MOST_AGENTS * MOST_AGENTS, MOST_BACKENDS = 16 };

typedef struct crowds {
    float x[MOST_AGENTS], y[MOST_AGENTS], range[MOST_AGENTS], fov[MOST_AGENTS];
    segcast_agents observers, targets;
} crowds;

/* The bits of `kind` choose ranges, cones and bodies. */
static void make_crowds(crowds *made, const segcast_rays *rays, unsigned kind) {
    static const float angles[] = {0, 90, 120, 180, 270, 355};
    const size_t count = sc_minz(rays->count, MOST_AGENTS);
    for (size_t i = 0; i < count; i++) {
        made->x[i] = rays->dx ? rays->x[i] + rays->dx[i] : rays->end_x[i];
        made->y[i] = rays->dx ? rays->y[i] + rays->dy[i] : rays->end_y[i];
        made->range[i] = fabsf(made->x[kind & 2 ? i : 0] - rays->x[0]);
        made->fov[i] = angles[i % 6];
    }
    made->targets = (segcast_agents){.count = count,
                                     .x = made->x,
                                     .y = made->y,
                                     .id = rays->ignore2,
                                     .target_radius = rays->radius};
    made->observers = (segcast_agents){.count = count,
                                       .x = rays->x,
                                       .y = rays->y,
                                       .range = kind & 1 ? made->range : NULL,
                                       .facing_x = made->x,
                                       .facing_y = made->y,
                                       .fov = kind & 4 ? made->fov : NULL,
                                       .id = rays->ignore,
                                       .mask = rays->mask};
}

static void cast_every_pair(const segcast_scene *scene, const segcast_agents *observers,
                            const segcast_agents *targets, const segcast_query_options *options,
                            uint64_t *rows) {
    static uint32_t from[PAIRS], to[PAIRS];
    static uint8_t visible[PAIRS];
    const size_t count = observers->count;
    for (size_t i = 0; i < count * count; i++) {
        from[i] = (uint32_t)(i / count), to[i] = (uint32_t)(i % count);
    }
    const segcast_pairs pairs = {.count = count * count, .observer = from, .target = to};
    REQUIRE(segcast_sight_pairs(scene, observers, targets, &pairs, visible, options) >= 0);
    memset(rows, 0, count * sizeof *rows);
    for (size_t i = 0; i < pairs.count; i++) {
        rows[from[i]] |= (uint64_t)visible[i] << to[i];
    }
}

static void check(const segcast_scene *scene, const segcast_agents *observers,
                  const segcast_agents *targets, segcast_query_options options) {
    uint64_t wanted[MOST_AGENTS], rows[MOST_AGENTS];
    cast_every_pair(scene, observers, targets, &options, wanted);
    segcast_backend backends[MOST_BACKENDS];
    const size_t count = segcast_backend_list(backends, MOST_BACKENDS);
    for (size_t i = 0; i < count && backends[i] != SEGCAST_BACKEND_SCALAR; i++) {
        sc_sight sight;
        options.backend = backends[i];
        REQUIRE(sc_sight_open(&sight, scene, observers, targets, &options) == SEGCAST_OK);
        sight.method = SC_BY_WEDGES;
        REQUIRE(sc_sight_matrix(&sight, rows) >= 0);
        REQUIRE(memcmp(rows, wanted, observers->count * sizeof *rows) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const unsigned kind = size > 0 ? data[size - 1] : 0;
    puzzle p = puzzle_make(data, size);
    const io_table statics = io_table_slice(&p.walls, 0, p.statics),
                   moving = io_table_slice(&p.walls, p.statics, p.moving),
                   others = io_table_slice(&p.walls, p.statics + p.moving, SIZE_MAX);
    const segcast_segments walls = io_segments(&statics), doors = io_segments(&moving),
                           extra = io_segments(&others);
    segcast_scene *scene;
    REQUIRE(segcast_scene_create(&walls, &(segcast_scene_options){.mesh = SEGCAST_MESH_ON},
                                 &scene) == SEGCAST_OK);
    REQUIRE(segcast_scene_set_moving(scene, &doors, NULL) == SEGCAST_OK);
    if (p.switched_off < p.statics + p.moving) {
        REQUIRE(segcast_scene_set_enabled(scene, (uint32_t)p.switched_off, 0) == SEGCAST_OK);
    }
    p.options.extra = extra.count > 0 ? &extra : NULL;
    const segcast_rays rays = io_rays(&p.rays);
    crowds agents;
    make_crowds(&agents, &rays, kind);
    check(scene, &agents.observers, kind & 8 ? NULL : &agents.targets, p.options);
    segcast_scene_destroy(scene);
    puzzle_free(&p);
    return 0;
}
