/* Rays with heights among walls and solids, and their absorption. */
#include "hit_columns.h"
#include "queries.h"

enum { CRATES = 12, FACES = 4 * CRATES };

/* The sample's walls with spans, and square solids on the starts of its first rays. */
typedef struct raised {
    float bottom[WALL_COUNT], top[WALL_COUNT], density[WALL_COUNT];
    float ax[FACES], ay[FACES], bx[FACES], by[FACES], roof[FACES];
    float z[RAY_COUNT], end_z[RAY_COUNT];
    segcast_segments walls, crates;
    segcast_rays rays;
} raised;

static float level(size_t i, size_t step) {
    return (float)(i * step % 11) / 2;
}

static void raise_crates(raised *made, const ray_columns *rays) {
    static const int8_t solid = SEGCAST_SOLID_BEHIND;
    for (size_t i = 0; i < FACES; i++) {
        const size_t crate = i / 4, side = i % 4;
        const float x = rays->x[crate], y = rays->y[crate];
        const float end_x = rays->end_x[crate], end_y = rays->end_y[crate];
        const float xs[2] = {x < end_x ? x : end_x, x < end_x ? end_x : x};
        const float ys[2] = {y < end_y ? y : end_y, y < end_y ? end_y : y};
        made->ax[i] = xs[(side + 1) / 2 % 2], made->ay[i] = ys[side / 2];
        made->bx[i] = xs[1 - side / 2], made->by[i] = ys[(side + 1) / 2 % 2];
        made->roof[i] = (float)crate / 4;
    }
    made->crates = (segcast_segments){
        FACES,    made->ax,        made->ay,          made->bx,
        made->by, .solid = &solid, .top = made->roof, .stride.solid = SEGCAST_CONSTANT};
}

static segcast_scene *raise_sample(raised *made, const sample *input) {
    const ray_columns *rays = &input->rays;
    for (size_t i = 0; i < WALL_COUNT; i++) {
        made->bottom[i] = level(i, 3) - 2;
        made->top[i] = made->bottom[i] + level(i, 5);
        made->density[i] = level(i, 7);
    }
    for (size_t i = 0; i < RAY_COUNT; i++) {
        made->z[i] = level(i, 2);
        made->end_z[i] = level(i, 9);
    }
    raise_crates(made, rays);
    made->walls = input->all_static;
    made->walls.bottom = made->bottom, made->walls.top = made->top;
    made->walls.density = made->density;
    made->rays = (segcast_rays){RAY_COUNT,
                                rays->x,
                                rays->y,
                                .end_x = rays->end_x,
                                .end_y = rays->end_y,
                                .mask = IF_FILTERED(input, rays->mask),
                                .z = made->z,
                                .end_z = made->end_z};
    segcast_scene *scene;
    REQUIRE_OK(segcast_scene_create(&made->walls, NULL, &scene));
    REQUIRE_OK(segcast_scene_set_moving(scene, &made->crates, NULL));
    return scene;
}

static void digest_heights(digest *sum, const sample *input, segcast_backend backend) {
    static raised made;
    static hit_columns room;
    segcast_scene *scene = raise_sample(&made, input);
    float heights[3][RAY_COUNT];
    int8_t entering[RAY_COUNT];
    segcast_hits hits = hits_into(&room, 1);
    hits.z = heights[0], hits.nz = heights[1], hits.safe_z = heights[2], hits.entering = entering;
    made.rays.radius = IF_ROUND(input, input->rays.radius);
    REQUIRE_OK(
        segcast_closest(scene, &made.rays, &hits, &(segcast_query_options){.backend = backend}));
    digest_hits(sum, &hits, RAY_COUNT);
    digest_words(sum, heights, sizeof heights / sizeof(float));
    digest_bytes(sum, entering, sizeof entering);
    segcast_scene_destroy(scene);
}

const query_family heights_family = {"heights", digest_heights, 0xBA0775BFA3BEE03CULL};

static void digest_absorption(digest *sum, const sample *input, segcast_backend backend) {
    static raised made;
    segcast_scene *scene = raise_sample(&made, input);
    const segcast_query_options options = {.backend = backend};
    float sums[2][RAY_COUNT];
    REQUIRE_OK(segcast_absorption(scene, &made.rays, sums[0], &options));
    made.rays.z = made.rays.end_z = NULL;
    REQUIRE_OK(segcast_absorption(scene, &made.rays, sums[1], &options));
    digest_words(sum, sums, sizeof sums / sizeof(float));
    segcast_scene_destroy(scene);
}

const query_family absorption_family = {"absorption", digest_absorption, 0x2512776B3730D077ULL};
