/* Ray casts: closest, blocked and all; indexed and flat; in batches and singly. */
#include "hit_columns.h"
#include "movers.h"
#include "queries.h"

#define HIT_WORDS (sizeof(segcast_hit) / sizeof(uint32_t))

static hit_columns room;

static void digest_closest(digest *sum, const sample *input, const segcast_rays *rays,
                           const segcast_query_options *options) {
    const segcast_hits hits = hits_into(&room, 1);
    REQUIRE_OK(segcast_closest(input->scene, rays, &hits, options));
    digest_hits(sum, &hits, RAY_COUNT);
    REQUIRE_OK(segcast_flat_closest(&input->all_static, rays, &hits, options));
    digest_hits(sum, &hits, RAY_COUNT);
}

static void digest_blocked(digest *sum, const sample *input, const segcast_rays *rays,
                           const segcast_query_options *options) {
    uint8_t blocked[2][RAY_COUNT];
    REQUIRE_OK(segcast_blocked(input->scene, rays, blocked[0], options));
    REQUIRE_OK(segcast_flat_blocked(&input->all_static, rays, blocked[1], options));
    digest_bytes(sum, blocked, sizeof blocked);
}

static void digest_list(digest *sum, const segcast_contacts *contacts, size_t count) {
    digest_sizes(sum, contacts->offsets, RAY_COUNT + 1);
    digest_words(sum, contacts->ray, count);
    digest_hits(sum, &contacts->hits, count);
}

static void digest_all(digest *sum, const sample *input, const segcast_rays *rays,
                       const segcast_query_options *options) {
    static uint32_t ray[HIT_ROOM];
    size_t offsets[RAY_COUNT + 1];
    const segcast_contacts contacts = {
        .capacity = HIT_ROOM, .offsets = offsets, .ray = ray, .hits = hits_into(&room, 0)};
    size_t count = 0;
    REQUIRE_OK(segcast_all(input->scene, rays, &contacts, &count, options));
    digest_list(sum, &contacts, count);
    REQUIRE_OK(segcast_flat_all(&input->all_static, rays, &contacts, &count, options));
    digest_list(sum, &contacts, count);
}

static void digest_one(digest *sum, const sample *input, size_t i,
                       const segcast_query_options *options) {
    const ray_columns *rays = &input->rays;
    const float x = rays->x[i], y = rays->y[i], end_x = rays->end_x[i], end_y = rays->end_y[i];
    const uint32_t mask = rays->mask[i], ignore = rays->ignore[i];
    const segcast_scene *scene = input->scene;
    const segcast_segments *flat = &input->all_static;
    segcast_hit hit[2];
    uint8_t blocked[2];
    REQUIRE_OK(segcast_closest_one(scene, x, y, end_x, end_y, mask, ignore, hit, options));
    REQUIRE_OK(segcast_flat_closest_one(flat, x, y, end_x, end_y, mask, ignore, hit + 1, options));
    REQUIRE_OK(segcast_blocked_one(scene, x, y, end_x, end_y, mask, ignore, blocked, options));
    REQUIRE_OK(
        segcast_flat_blocked_one(flat, x, y, end_x, end_y, mask, ignore, blocked + 1, options));
    digest_words(sum, hit, 2 * HIT_WORDS);
    digest_bytes(sum, blocked, sizeof blocked);
}

static void digest_batch(digest *sum, const sample *input, int by_delta,
                         const segcast_query_options *options) {
    const ray_columns *columns = &input->rays;
    const segcast_rays rays = {.count = RAY_COUNT,
                               .x = columns->x,
                               .y = columns->y,
                               .dx = by_delta ? columns->dx : NULL,
                               .dy = by_delta ? columns->dy : NULL,
                               .end_x = by_delta ? NULL : columns->end_x,
                               .end_y = by_delta ? NULL : columns->end_y,
                               .mask = IF_FILTERED(input, columns->mask),
                               .ignore = IF_FILTERED(input, columns->ignore),
                               .ignore2 = IF_FILTERED(input, columns->ignore2),
                               .radius = IF_ROUND(input, columns->radius)};
    digest_closest(sum, input, &rays, options);
    digest_blocked(sum, input, &rays, options);
    digest_all(sum, input, &rays, options);
}

static void digest_casts(digest *sum, const sample *input, segcast_backend backend) {
    const segcast_query_options plain = {.backend = backend};
    const segcast_query_options full = {.backend = backend,
                                        .skip_start = 1,
                                        .skip_end = 1,
                                        .max_per_ray = 3,
                                        .one_per_collidable = 1,
                                        .extra = &input->extra};
    digest_batch(sum, input, 1, &plain);
    digest_batch(sum, input, 0, &full);
    for (size_t i = 0; i < RAY_COUNT; i += 8) {
        digest_one(sum, input, i, &plain);
    }
}

const query_family casts_family = {"casts", digest_casts, 0xADEEE31BFFB8961FULL};

static void digest_timed_casts(digest *sum, const sample *input, segcast_backend backend) {
    const segcast_segments extra = start_movers(input);
    for (uint32_t leaving = 0; leaving < 2; leaving++) {
        const segcast_query_options options = {
            .backend = backend, .extra = &extra, .skip_leaving = leaving, .with_motion = 1};
        digest_batch(sum, input, 1, &options);
    }
}

const query_family timed_casts_family = {"timed-casts", digest_timed_casts, 0x3DBFAD2EB0A17101ULL};
