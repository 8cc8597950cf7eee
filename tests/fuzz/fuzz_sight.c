/* Sight by wedges, on every SIMD back end, must give the bits of the reference's line for each
 * pair, and exposure must agree with both. A puzzle's rays give the agents: observers at their
 * starts, and targets at their ends. Some of its walls give the corners of solids. */
#include "query/sight/sight.h"

#include "fuzz.h"
#include "puzzle.h"

enum { MOST_AGENTS = 24, PAIRS = MOST_AGENTS * MOST_AGENTS, MOST_BACKENDS = 16 };

typedef struct crowds {
    float x[MOST_AGENTS], y[MOST_AGENTS], range[MOST_AGENTS], fov[MOST_AGENTS], z[MOST_AGENTS + 1];
    segcast_agents observers, targets;
} crowds;

/* The bits of `kind` choose ranges, cones and heights. */
static void make_crowds(crowds *made, const segcast_rays *rays, unsigned kind) {
    static const float angles[] = {0, 90, 120, 180, 270, 355};
    const size_t count = sc_minz(rays->count, MOST_AGENTS);
    for (size_t i = 0; i < count; i++) {
        made->x[i] = rays->dx ? rays->x[i] + rays->dx[i] : rays->end_x[i];
        made->y[i] = rays->dx ? rays->y[i] + rays->dy[i] : rays->end_y[i];
        made->range[i] = fabsf(made->x[kind & 2 ? i : 0] - rays->x[0]);
        made->fov[i] = angles[i % 6];
        made->z[i] = (float)(i * 7 % 4);
    }
    made->z[count] = 1;
    made->targets = (segcast_agents){.count = count,
                                     .x = made->x,
                                     .y = made->y,
                                     .id = rays->ignore2,
                                     .target_radius = rays->radius,
                                     .z = kind & 16 ? made->z + 1 : NULL};
    made->observers = (segcast_agents){.count = count,
                                       .x = rays->x,
                                       .y = rays->y,
                                       .range = kind & 1 ? made->range : NULL,
                                       .facing_x = made->x,
                                       .facing_y = made->y,
                                       .fov = kind & 4 ? made->fov : NULL,
                                       .id = rays->ignore,
                                       .mask = rays->mask,
                                       .z = kind & 16 ? made->z : NULL};
}

static void cast_every_pair(const segcast_scene *scene, const segcast_agents *observers,
                            const segcast_agents *targets, const segcast_query_options *options,
                            uint64_t *rows, float *exposure) {
    static uint32_t from[PAIRS], to[PAIRS];
    static uint8_t visible[PAIRS];
    const size_t count = observers->count;
    for (size_t i = 0; i < count * count; i++) {
        from[i] = (uint32_t)(i / count), to[i] = (uint32_t)(i % count);
    }
    const segcast_pairs pairs = {.count = count * count, .observer = from, .target = to};
    REQUIRE(segcast_sight_pairs(scene, observers, targets, &pairs, visible, options) >= 0);
    REQUIRE(segcast_exposure(scene, observers, targets, &pairs, exposure, options) >= 0);
    memset(rows, 0, count * sizeof *rows);
    for (size_t i = 0; i < pairs.count; i++) {
        rows[from[i]] |= (uint64_t)visible[i] << to[i];
        REQUIRE(exposure[i] >= 0 && exposure[i] <= visible[i]);
    }
}

static void check(const segcast_scene *scene, const segcast_agents *observers,
                  const segcast_agents *targets, segcast_query_options options) {
    uint64_t wanted[MOST_AGENTS], rows[MOST_AGENTS];
    static float exposure[PAIRS], shares[PAIRS];
    options.backend = SEGCAST_BACKEND_SCALAR;
    cast_every_pair(scene, observers, targets, &options, wanted, exposure);
    segcast_backend backends[MOST_BACKENDS];
    const size_t count = segcast_backend_list(backends, MOST_BACKENDS);
    for (size_t i = 0; i < count && backends[i] != SEGCAST_BACKEND_SCALAR; i++) {
        sc_sight sight;
        options.backend = backends[i];
        REQUIRE(sc_sight_open(&sight, scene, observers, targets, &options) == SEGCAST_OK);
        for (sight.method = SC_BY_WEDGES; sight.method <= SC_BY_TALL_WALLS; sight.method++) {
            REQUIRE(sc_sight_matrix(&sight, rows) >= 0);
            REQUIRE(memcmp(rows, wanted, observers->count * sizeof *rows) == 0);
        }
        cast_every_pair(scene, observers, targets, &options, rows, shares);
        REQUIRE(memcmp(rows, wanted, observers->count * sizeof *rows) == 0);
        for (size_t pair = 0; pair < observers->count * observers->count; pair++) {
            REQUIRE(shares[pair] == exposure[pair]);
        }
    }
}

/* Each of the first walls is the diagonal of a solid box, which may have a top. */
static void add_boxes(segcast_scene *scene, const segcast_segments *walls, size_t count) {
    static const int8_t behind = SEGCAST_SOLID_BEHIND;
    for (size_t i = 0; i < sc_minz(count, walls->count); i++) {
        const sc_box box = sc_line_box(sc_read_line(walls, i));
        const float x[5] = {box.low_x, box.high_x, box.high_x, box.low_x, box.low_x},
                    y[5] = {box.low_y, box.low_y, box.high_y, box.high_y, box.low_y},
                    top = i % 2 ? INFINITY : (float)(i % 3 + 1);
        const segcast_segments faces = {
            4,           x,
            y,           x + 1,
            y + 1,       .solid = &behind,
            .top = &top, .stride = {.solid = SEGCAST_CONSTANT, .top = SEGCAST_CONSTANT}};
        uint32_t chunk;
        REQUIRE(x[0] == x[1] || y[0] == y[2] ||
                segcast_scene_add_chunk(scene, &faces, &chunk, NULL) == SEGCAST_OK);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const unsigned kind = size > 0 ? data[size - 1] : 0;
    puzzle p = puzzle_with_prisms(data, size);
    const io_table statics = io_table_slice(&p.walls, 0, p.statics),
                   moving = io_table_slice(&p.walls, p.statics, p.moving),
                   others = io_table_slice(&p.walls, p.statics + p.moving, SIZE_MAX);
    const segcast_segments walls = io_segments(&statics), doors = io_segments(&moving),
                           extra = io_segments(&others);
    segcast_scene *scene;
    REQUIRE(segcast_scene_create(&walls, &(segcast_scene_options){.mesh = SEGCAST_MESH_ON},
                                 &scene) == SEGCAST_OK);
    REQUIRE(segcast_scene_set_moving(scene, &doors, NULL) == SEGCAST_OK);
    add_boxes(scene, &walls, kind >> 5);
    if (p.switched_off < p.statics + p.moving) {
        REQUIRE(segcast_scene_set_enabled(scene, (uint32_t)p.switched_off, 0) == SEGCAST_OK);
    }
    p.options.with_motion = 0;
    p.options.extra = extra.count > 0 ? &extra : NULL;
    const segcast_rays rays = io_rays(&p.rays);
    crowds agents;
    make_crowds(&agents, &rays, kind);
    check(scene, &agents.observers, kind & 8 ? NULL : &agents.targets, p.options);
    segcast_scene_destroy(scene);
    puzzle_free(&p);
    return 0;
}
