/* Every back end, flat and indexed, must give the bits of the scalar reference. */
#include "fuzz.h"
#include "puzzle.h"

#include <string.h>

enum { HIT_COLUMNS = 13, LIST_COLUMNS = 10, ENTERING = 9, MOST_BACKENDS = 16 };
enum { ROOM = MOST_PAIRS + MOST_RAYS };

typedef union column {
    float floats[ROOM];
    uint32_t wholes[ROOM];
    int8_t signs[ROOM];
} column;

typedef struct results {
    segcast_status status[3];
    column closest[HIT_COLUMNS], all[LIST_COLUMNS];
    uint8_t blocked[MOST_RAYS];
    size_t offsets[MOST_RAYS + 1], contacts;
} results;

static segcast_hits hits_in(column *columns) {
    return (segcast_hits){.t = columns[0].floats,
                          .segment = columns[1].wholes,
                          .id = columns[2].wholes,
                          .x = columns[3].floats,
                          .y = columns[4].floats,
                          .nx = columns[5].floats,
                          .ny = columns[6].floats,
                          .z = columns[7].floats,
                          .nz = columns[8].floats,
                          .entering = columns[ENTERING].signs};
}

/* Spoils the answers of the run before, so that one which is never written shows. */
static void spoil(results *r, size_t rays) {
    for (size_t i = 0; i < HIT_COLUMNS; i++) {
        memset(&r->closest[i], 0xA5, 4 * rays);
    }
    for (size_t i = 0; i < LIST_COLUMNS; i++) {
        memset(&r->all[i], 0xA5, 4 * r->contacts);
    }
    memset(r->blocked, 0xA5, rays);
    memset(r->offsets, 0xA5, (rays + 1) * sizeof(size_t));
}

/* With no scene, all the walls are tested flat. */
static void ask(const puzzle *p, const segcast_scene *scene, segcast_backend backend, results *r) {
    segcast_rays rays = io_rays(&p->rays);
    io_table flat = io_table_slice(&p->walls, scene != NULL ? p->statics + p->moving : 0, SIZE_MAX);
    segcast_segments walls = io_segments(&flat);
    segcast_hits hits = hits_in(r->closest);
    hits.safe_x = r->closest[10].floats;
    hits.safe_y = r->closest[11].floats;
    hits.safe_z = r->closest[12].floats;
    segcast_contacts list = {.capacity = ROOM, .offsets = r->offsets, .hits = hits_in(r->all)};
    segcast_query_options options = p->options;
    options.backend = backend;
    spoil(r, rays.count);
    if (scene == NULL) {
        r->status[0] = segcast_flat_closest(&walls, &rays, &hits, &options);
        r->status[1] = segcast_flat_blocked(&walls, &rays, r->blocked, &options);
        r->status[2] = segcast_flat_all(&walls, &rays, &list, &r->contacts, &options);
    } else {
        options.extra = walls.count > 0 ? &walls : NULL;
        r->status[0] = segcast_closest(scene, &rays, &hits, &options);
        r->status[1] = segcast_blocked(scene, &rays, r->blocked, &options);
        r->status[2] = segcast_all(scene, &rays, &list, &r->contacts, &options);
    }
}

static void require_same(const results *expected, const results *got, size_t rays) {
    REQUIRE(memcmp(expected->status, got->status, sizeof got->status) == 0);
    for (size_t i = 0; i < HIT_COLUMNS; i++) {
        REQUIRE(memcmp(expected->closest[i].wholes, got->closest[i].wholes, 4 * rays) == 0);
    }
    REQUIRE(memcmp(expected->blocked, got->blocked, rays) == 0);
    REQUIRE(expected->contacts == got->contacts);
    REQUIRE(memcmp(expected->offsets, got->offsets, (rays + 1) * sizeof(size_t)) == 0);
    for (size_t i = 0; i < LIST_COLUMNS; i++) {
        const size_t bytes = (i == ENTERING ? 1 : 4) * got->contacts;
        REQUIRE(memcmp(expected->all[i].wholes, got->all[i].wholes, bytes) == 0);
    }
}

static void absorb(const puzzle *p, const segcast_scene *scene, segcast_backend backend,
                   column *sums) {
    segcast_rays rays = io_rays(&p->rays);
    const io_table flat = io_table_slice(&p->walls, p->statics + p->moving, SIZE_MAX);
    const segcast_segments extra = io_segments(&flat);
    rays.radius = NULL;
    const segcast_query_options options = {.backend = backend, .extra = &extra};
    REQUIRE(segcast_absorption(scene, &rays, sums->floats, &options) >= SEGCAST_OK);
}

/* A segment that is switched off in the scene loses its layers in the flat walls. That would not be
 * the same for a face. */
static segcast_scene *build_scene(const puzzle *p) {
    io_table first = io_table_slice(&p->walls, 0, p->statics);
    io_table second = io_table_slice(&p->walls, p->statics, p->moving);
    segcast_segments statics = io_segments(&first), moving = io_segments(&second);
    segcast_scene *scene = NULL;
    REQUIRE(segcast_scene_create(&statics, NULL, &scene) == SEGCAST_OK);
    REQUIRE(segcast_scene_set_moving(scene, &moving, NULL) == SEGCAST_OK);
    if (p->switched_off < p->statics + p->moving && io_has(&p->walls, WALL_LAYERS) &&
        !io_has(&p->walls, WALL_SOLID)) {
        REQUIRE(segcast_scene_set_enabled(scene, (uint32_t)p->switched_off, 0) == SEGCAST_OK);
        io_wholes(&p->walls, WALL_LAYERS)[p->switched_off] = 0;
    }
    return scene;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static results expected, got;
    static column expected_sums, sums;
    puzzle p = puzzle_with_prisms(data, size);
    segcast_scene *scene = build_scene(&p);
    ask(&p, NULL, SEGCAST_BACKEND_SCALAR, &expected);
    for (size_t i = 0; i < 3; i++) {
        REQUIRE(expected.status[i] == SEGCAST_OK || expected.status[i] == SEGCAST_BAD_RAY);
    }
    absorb(&p, scene, SEGCAST_BACKEND_SCALAR, &expected_sums);
    segcast_backend backends[MOST_BACKENDS];
    size_t count = segcast_backend_list(backends, MOST_BACKENDS);
    for (size_t i = 0; i < count && i < MOST_BACKENDS; i++) {
        ask(&p, scene, backends[i], &got);
        require_same(&expected, &got, p.rays.count);
        if (backends[i] != SEGCAST_BACKEND_SCALAR) {
            absorb(&p, scene, backends[i], &sums);
            REQUIRE(memcmp(expected_sums.wholes, sums.wholes, 4 * p.rays.count) == 0);
            ask(&p, NULL, backends[i], &got);
            require_same(&expected, &got, p.rays.count);
        }
    }
    segcast_scene_destroy(scene);
    puzzle_free(&p);
    return 0;
}
