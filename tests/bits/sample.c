#include "sample.h"

#include "digest.h"

typedef struct recipe {
    int32_t origin, span; /* starts lie in origin to origin + span, in units */
    float unit;
    int round, filtered;
} recipe;

static const recipe recipes[SAMPLE_COUNT] = {
    {-4000000, 8000000, 0x1p-13F, 0, 0}, /* general position */
    {-16, 32, 1.0F, 0, 0},               /* a lattice: ties, seams and collinear rays */
    {16000000, 200, 0x1p-2F, 0, 1},      /* far out, where a unit is one float step */
    {-4000000, 8000000, 0x1p-50F, 0, 1}, /* tiny */
    {-4000000, 8000000, 0x1p17F, 1, 0},  /* huge */
    {-4000000, 8000000, 0x1p-13F, 1, 1}, /* capsules and thick rays */
    {-64, 128, 0x1p-1F, 1, 1},           /* the same on a lattice: exact tangents */
};

/* No expression draws twice: C leaves the order of two calls to the compiler. */
typedef struct source {
    uint64_t state;
    recipe shape;
} source;

static uint32_t draw(source *from, int32_t limit) {
    from->state = from->state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(from->state >> 33) % (uint32_t)limit;
}

static float draw_length(source *from, int32_t share) {
    return (float)draw(from, from->shape.span / share + 1) * from->shape.unit;
}

/* One coordinate of a start, and of an end at most span / share from it. */
static void draw_ends(source *from, int32_t share, float *start, float *end) {
    const int32_t reach = from->shape.span / share;
    const int32_t place = from->shape.origin + (int32_t)draw(from, from->shape.span + 1);
    const int32_t step = (int32_t)draw(from, 2 * reach + 1) - reach;
    *start = (float)place * from->shape.unit;
    *end = (float)(place + step) * from->shape.unit;
}

static void draw_wall(source *from, wall_columns *walls, size_t i) {
    draw_ends(from, 16, &walls->ax[i], &walls->bx[i]);
    draw_ends(from, 16, &walls->ay[i], &walls->by[i]);
    walls->radius[i] = draw(from, 2) ? draw_length(from, 64) : 0;
    walls->id[i] = draw(from, 40);
    walls->layers[i] = 1 + draw(from, 7);
    walls->one_sided[i] = draw(from, 4) == 0;
    if (i % 13 == 0) { /* a point or a circle */
        walls->bx[i] = walls->ax[i];
        walls->by[i] = walls->ay[i];
    }
}

static void draw_ray(source *from, const wall_columns *walls, ray_columns *rays, size_t i) {
    draw_ends(from, 2, &rays->x[i], &rays->end_x[i]);
    draw_ends(from, 2, &rays->y[i], &rays->end_y[i]);
    if (i % 5 == 0) { /* aimed at a corner */
        rays->end_x[i] = walls->ax[i];
        rays->end_y[i] = walls->ay[i];
    }
    rays->dx[i] = rays->end_x[i] - rays->x[i];
    rays->dy[i] = rays->end_y[i] - rays->y[i];
    rays->radius[i] = draw(from, 2) ? draw_length(from, 128) : 0;
    rays->mask[i] = 1 + draw(from, 7);
    rays->ignore[i] = draw(from, 40);
    rays->ignore2[i] = draw(from, 40);
    rays->bounce_mask[i] = 1 + draw(from, 7);
    rays->bounces_left[i] = draw(from, 12);
    rays->loss[i] = (float)draw(from, 9) * 0.125F;
    rays->range[i] = draw_length(from, 1);
    rays->fov[i] = (float)(15 * draw(from, 25));
}

segcast_segments sample_walls(const sample *from, size_t first, size_t count) {
    const wall_columns *walls = &from->walls;
    return (segcast_segments){.count = count,
                              .ax = walls->ax + first,
                              .ay = walls->ay + first,
                              .bx = walls->bx + first,
                              .by = walls->by + first,
                              .id = IF_FILTERED(from, walls->id + first),
                              .layers = IF_FILTERED(from, walls->layers + first),
                              .radius = IF_ROUND(from, walls->radius + first),
                              .one_sided = IF_FILTERED(from, walls->one_sided + first)};
}

static void build_scene(sample *made) {
    const segcast_segments moving = sample_walls(made, STATIC_COUNT, MOVING_COUNT);
    const segcast_segments moved = {.count = 5, .bx = made->rays.x, .by = made->rays.y};
    REQUIRE_OK(segcast_scene_create(&made->all_static, NULL, &made->scene));
    REQUIRE_OK(segcast_scene_set_moving(made->scene, &moving, NULL));
    REQUIRE_OK(segcast_scene_update_moving(made->scene, NULL, &moved, NULL));
    for (uint32_t segment = 0; segment + 1 < STATIC_COUNT + MOVING_COUNT; segment += 17) {
        REQUIRE_OK(segcast_scene_set_enabled(made->scene, segment, 0));
        REQUIRE_OK(segcast_scene_set_layers(made->scene, segment + 1, 4));
    }
}

void sample_make(sample *made, int number) {
    source from = {(uint64_t)number + 1, recipes[number]};
    for (size_t i = 0; i < WALL_COUNT; i++) {
        draw_wall(&from, &made->walls, i);
    }
    for (size_t i = 0; i < RAY_COUNT; i++) {
        draw_ray(&from, &made->walls, &made->rays, i);
    }
    made->round = from.shape.round;
    made->filtered = from.shape.filtered;
    made->all_static = sample_walls(made, 0, STATIC_COUNT);
    made->extra = sample_walls(made, STATIC_COUNT + MOVING_COUNT, EXTRA_COUNT);
    build_scene(made);
}

void sample_destroy(sample *made) {
    segcast_scene_destroy(made->scene);
}
