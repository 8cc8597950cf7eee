/* A few frames of ricochets, in place, so that one wrong bit grows. */
#include "hit_columns.h"
#include "movers.h"
#include "queries.h"

enum { FRAME_COUNT = 3 };

static void digest_frame(digest *sum, const sample *input, const segcast_bullets *bullets,
                         const segcast_flight *flight, const segcast_query_options *options) {
    static hit_columns room;
    static uint32_t bullet[HIT_ROOM];
    static float dx[HIT_ROOM], dy[HIT_ROOM];
    const segcast_impacts impacts = {
        .capacity = HIT_ROOM, .bullet = bullet, .hits = hits_into(&room, 1), .dx = dx, .dy = dy};
    size_t count = 0;
    const segcast_status status =
        segcast_fly(input->scene, bullets, flight, &impacts, &count, options);
    if (status != SEGCAST_BAD_RAY) { /* the huge sample's bullets fly out of range */
        require_ok(status, "segcast_fly");
    }

    const void *after[] = {flight->x,
                           flight->y,
                           flight->dx,
                           flight->dy,
                           flight->bounces,
                           flight->flags,
                           flight->bounces_left,
                           flight->pierces_left,
                           flight->ignore2,
                           flight->z,
                           flight->dz};
    for (size_t i = 0; i < sizeof after / sizeof *after; i++) {
        digest_words(sum, after[i], after[i] ? RAY_COUNT : 0);
    }
    digest_words(sum, bullet, count);
    digest_words(sum, dx, count);
    digest_words(sum, dy, count);
    digest_hits(sum, &impacts.hits, count);
}

static void digest_frames(digest *sum, const sample *input, const segcast_query_options *options,
                          int pierce, int heights) {
    ray_columns state = input->rays;
    uint32_t bounces[RAY_COUNT], flags[RAY_COUNT], pierces_left[RAY_COUNT];
    float z[RAY_COUNT], dz[RAY_COUNT];
    const uint32_t pierce_mask = 4;
    for (uint32_t i = 0; i < RAY_COUNT; i++) {
        pierces_left[i] = i % 5;
        z[i] = (float)(i % 7), dz[i] = (float)(i % 9) - 5;
    }
    const segcast_bullets bullets = {.count = RAY_COUNT,
                                     .x = state.x,
                                     .y = state.y,
                                     .dx = state.dx,
                                     .dy = state.dy,
                                     .mask = IF_FILTERED(input, state.mask),
                                     .ignore = IF_FILTERED(input, state.ignore),
                                     .radius = IF_ROUND(input, state.radius),
                                     .bounce_mask = IF_FILTERED(input, state.bounce_mask),
                                     .loss = IF_FILTERED(input, state.loss),
                                     .bounces_left = state.bounces_left,
                                     .ignore2 = pierce ? state.ignore2 : NULL,
                                     .pierce_mask =
                                         pierce ? IF_FILTERED(input, &pierce_mask) : NULL,
                                     .pierces_left = pierces_left,
                                     .z = heights ? z : NULL,
                                     .dz = heights ? dz : NULL,
                                     .stride.pierce_mask = SEGCAST_CONSTANT};
    const segcast_flight flight = {.x = state.x,
                                   .y = state.y,
                                   .dx = state.dx,
                                   .dy = state.dy,
                                   .bounces_left = state.bounces_left,
                                   .bounces = bounces,
                                   .flags = flags,
                                   .pierces_left = pierce ? pierces_left : NULL,
                                   .ignore2 = pierce ? state.ignore2 : NULL,
                                   .z = heights ? z : NULL,
                                   .dz = heights ? dz : NULL};
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        digest_frame(sum, input, &bullets, &flight, options);
    }
}

static void digest_bullets(digest *sum, const sample *input, segcast_backend backend) {
    const segcast_query_options options = {.backend = backend, .max_legs = 6};
    digest_frames(sum, input, &options, 0, 0);
}

const query_family bullets_family = {"bullets", digest_bullets, 0xD3B94A727716AAEAULL};

static void digest_bodies(digest *sum, const sample *input, segcast_backend backend) {
    const segcast_segments extra = start_movers(input);
    segcast_query_options options = {.backend = backend, .max_legs = 10, .extra = &extra};
    digest_frames(sum, input, &options, 1, 0);

    /* A solid triangle with a roof and a floor, between the first rays' starts. */
    const float *x = input->rays.x, *y = input->rays.y, bottom = 1.5F, top = 2.5F;
    const float bx[] = {x[1], x[2], x[0]}, by[] = {y[1], y[2], y[0]};
    const int8_t solid = (int8_t)-segcast_side(x[0], y[0], x[1], y[1], x[2], y[2]);
    const segcast_segments block = {
        3,
        x,
        y,
        bx,
        by,
        .solid = &solid,
        .bottom = &bottom,
        .top = &top,
        .stride = {.solid = SEGCAST_CONSTANT, .bottom = SEGCAST_CONSTANT, .top = SEGCAST_CONSTANT}};
    options.extra = &block;
    digest_frames(sum, input, &options, 1, 1);
}

const query_family bodies_family = {"bodies", digest_bodies, 0xFC601B329F2A3B9FULL};
