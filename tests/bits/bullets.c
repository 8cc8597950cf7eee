/* A few frames of ricochets, in place, so that one wrong bit grows. */
#include "hit_columns.h"
#include "queries.h"

enum { FRAME_COUNT = 3 };

static void digest_frame(digest *sum, const sample *input, const segcast_bullets *bullets,
                         const segcast_flight *flight, segcast_backend backend) {
    static hit_columns room;
    static uint32_t bullet[HIT_ROOM];
    static float dx[HIT_ROOM], dy[HIT_ROOM];
    const segcast_impacts impacts = {
        .capacity = HIT_ROOM, .bullet = bullet, .hits = hits_into(&room, 1), .dx = dx, .dy = dy};
    const segcast_query_options options = {.backend = backend, .max_legs = 6};
    size_t count = 0;
    const segcast_status status =
        segcast_fly(input->scene, bullets, flight, &impacts, &count, &options);
    if (status != SEGCAST_BAD_RAY) { /* the huge sample's bullets fly out of range */
        require_ok(status, "segcast_fly");
    }

    const void *after[] = {flight->x,       flight->y,     flight->dx,          flight->dy,
                           flight->bounces, flight->flags, flight->bounces_left};
    for (size_t i = 0; i < sizeof after / sizeof *after; i++) {
        digest_words(sum, after[i], RAY_COUNT);
    }
    digest_words(sum, bullet, count);
    digest_words(sum, dx, count);
    digest_words(sum, dy, count);
    digest_hits(sum, &impacts.hits, count);
}

static void digest_bullets(digest *sum, const sample *input, segcast_backend backend) {
    ray_columns state = input->rays;
    uint32_t bounces[RAY_COUNT], flags[RAY_COUNT];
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
                                     .bounces_left = state.bounces_left};
    const segcast_flight flight = {.x = state.x,
                                   .y = state.y,
                                   .dx = state.dx,
                                   .dy = state.dy,
                                   .bounces_left = state.bounces_left,
                                   .bounces = bounces,
                                   .flags = flags};
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        digest_frame(sum, input, &bullets, &flight, backend);
    }
}

const query_family bullets_family = {"bullets", digest_bullets, 0xF1ED5300D5B90532ULL};
