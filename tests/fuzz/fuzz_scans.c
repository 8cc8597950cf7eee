/* Scans and fog by wedges, on every SIMD back end, must give the bits of the reference, which casts
 * every ray and tests every cell. So nothing leaks. A puzzle's first rays give the observers, and
 * the heights of the cells. */
#include "query/view/fog/fog.h"
#include "query/view/scan/scan.h"

#include "fuzz.h"
#include "puzzle.h"

enum { MOST_AGENTS = 4, BEAMS = 160, RAYS = MOST_AGENTS * BEAMS, SIDE = 8, MOST_BACKENDS = 16 };

typedef struct answers {
    uint32_t t[RAYS], segment[RAYS];
    int8_t entering[RAYS];
    uint64_t fog[MOST_AGENTS];
} answers;

static void ask(const segcast_scene *scene, const segcast_agents *observers,
                const segcast_tiles *cells, const segcast_query_options *options, answers *got) {
    float t[RAYS] = {0};
    const segcast_beams beams = {.count = observers->count % 2 ? BEAMS : 48};
    const segcast_scans scans = {
        .hits = {.t = t, .segment = got->segment, .entering = got->entering}};
    memset(got, 0, sizeof *got);
    sc_scan scan;
    REQUIRE(sc_scan_open(&scan, scene, observers, &beams, &scans, options) == SEGCAST_OK);
    scan.always_walks = true;
    REQUIRE(sc_scan_run(&scan) >= 0);
    memcpy(got->t, t, sizeof t);
    for (segcast_agents some = *observers; some.count > 0; some.count--) {
        sc_fog fog;
        if (sc_fog_open(&fog, scene, &some, cells, &got->fog[some.count - 1], options) ==
            SEGCAST_OK) {
            fog.always_walks = true;
            REQUIRE(sc_fog_run(&fog) >= 0);
        }
    }
}

/* The bits of `kind` choose ranges, cones, and the size, place and height of the cells. */
static void check(const segcast_scene *scene, const segcast_rays *rays, unsigned kind,
                  segcast_query_options options) {
    static const float angles[MOST_AGENTS] = {90, 270, 0, 180};
    const float *to_x = rays->dx ? rays->dx : rays->end_x,
                *to_y = rays->dx ? rays->dy : rays->end_y;
    const float pitch = kind & 4 ? 1 : fabsf(to_x[0] - (rays->dx ? 0 : rays->x[0])) / 4;
    const float range = 3 * pitch;
    uint8_t solid[SIDE * SIDE];
    const float offset = kind & 32 ? pitch / 2 : 0; /* The first eye is on a corner or a centre. */
    for (size_t i = 0; i < sizeof solid; i++) {
        solid[i] = (i + kind / 8) % 3 != 0;
    }
    const segcast_tiles cells = {.width = SIDE,
                                 .height = SIDE,
                                 .solid = solid,
                                 .origin_x = rays->x[0] - 4 * pitch - offset,
                                 .origin_y = rays->y[0] - 3 * pitch - offset,
                                 .tile_width = pitch,
                                 .z = kind & 64 ? rays->end_z : NULL,
                                 .stride.z = SEGCAST_CONSTANT};
    const segcast_agents observers = {.count = sc_minz(rays->count, MOST_AGENTS),
                                      .x = rays->x,
                                      .y = rays->y,
                                      .range = kind & 1 ? &range : NULL,
                                      .facing_x = to_x,
                                      .facing_y = to_y,
                                      .fov = kind & 2 ? angles : NULL,
                                      .id = rays->ignore,
                                      .mask = rays->mask,
                                      .z = rays->z,
                                      .stride.range = SEGCAST_CONSTANT};
    answers wanted, got;
    options.backend = SEGCAST_BACKEND_SCALAR;
    ask(scene, &observers, &cells, &options, &wanted);
    segcast_backend backends[MOST_BACKENDS];
    const size_t count = segcast_backend_list(backends, MOST_BACKENDS);
    for (size_t i = 0; i < count && backends[i] != SEGCAST_BACKEND_SCALAR; i++) {
        options.backend = backends[i];
        ask(scene, &observers, &cells, &options, &got);
        REQUIRE(memcmp(&got, &wanted, sizeof got) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    puzzle p = puzzle_with_prisms(data, size);
    const io_table statics = io_table_slice(&p.walls, 0, p.statics),
                   rest = io_table_slice(&p.walls, p.statics, SIZE_MAX);
    const segcast_segments walls = io_segments(&statics), others = io_segments(&rest);
    const segcast_rays rays = io_rays(&p.rays);
    const unsigned kind = size > 0 ? data[size - 1] : 0;
    segcast_scene *scene;
    REQUIRE(segcast_scene_create(&walls, NULL, &scene) == SEGCAST_OK);
    if (kind & 128) {
        REQUIRE(segcast_scene_set_moving(scene, &others, NULL) == SEGCAST_OK);
    }
    if (rays.count > 0) {
        check(scene, &rays, kind, p.options);
    }
    segcast_scene_destroy(scene);
    puzzle_free(&p);
    return 0;
}
