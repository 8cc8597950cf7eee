/* The predicates, and the calls that make segments. */
#include "queries.h"

enum { GRID_SIDE = 7, EDGE_ROOM = 4 * GRID_SIDE * GRID_SIDE + RAY_COUNT };

static void digest_single(digest *sum, const sample *input, size_t i) {
    const float ax = input->rays.x[i], ay = input->rays.y[i];
    const float bx = input->rays.end_x[i], by = input->rays.end_y[i];
    const float cx = input->walls.ax[i], cy = input->walls.ay[i];
    const float dx = input->walls.bx[i], dy = input->walls.by[i];
    const int32_t decisions[] = {segcast_side(ax, ay, bx, by, cx, cy),
                                 segcast_line_crosses(ax, ay, bx, by, cx, cy, dx, dy),
                                 segcast_segments_meet(ax, ay, bx, by, cx, cy, dx, dy)};
    float values[4];
    REQUIRE_OK(segcast_normal(ax, ay, bx, by, &values[0], &values[1]));
    REQUIRE_OK(segcast_point_at(ax, ay, bx, by, (float)i * 0x1p-8F, &values[2], &values[3]));
    digest_words(sum, decisions, 3);
    digest_words(sum, values, 4);
}

static void digest_batches(digest *sum, const sample *input, segcast_backend backend) {
    const ray_columns *rays = &input->rays;
    const segcast_segments lines = {
        .count = RAY_COUNT, .ax = rays->x, .ay = rays->y, .bx = rays->end_x, .by = rays->end_y};
    const segcast_segments walls = sample_walls(input, 0, RAY_COUNT);
    const segcast_points points = {.count = RAY_COUNT, .x = walls.ax, .y = walls.ay};
    const segcast_query_options options = {.backend = backend};
    uint8_t answers[3][RAY_COUNT];
    REQUIRE_OK(segcast_side_batch(&lines, &points, (int8_t *)answers[0], &options));
    REQUIRE_OK(segcast_line_crosses_batch(&lines, &walls, answers[1], &options));
    REQUIRE_OK(segcast_segments_meet_batch(&lines, &walls, answers[2], &options));
    digest_bytes(sum, answers, sizeof answers);
}

static void digest_shapes(digest *sum, const sample *input) {
    float ends[4][EDGE_ROOM] = {{0}};
    const segcast_segment_buffer buffer = {
        .capacity = EDGE_ROOM, .ax = ends[0], .ay = ends[1], .bx = ends[2], .by = ends[3]};
    const segcast_tiles tiles = {.width = GRID_SIDE,
                                 .height = GRID_SIDE,
                                 .solid = input->walls.one_sided,
                                 .origin_x = -0x1.333334p-2F,
                                 .origin_y = 0x1.666666p+2F,
                                 .tile_width = 0x1.99999ap-4F, /* 0.1, so that corners round */
                                 .solid_outside = 1};
    const segcast_points points = {.count = RAY_COUNT, .x = input->rays.x, .y = input->rays.y};
    const segcast_paths path = {.count = 1};
    size_t count = 0;
    REQUIRE_OK(segcast_segments_from_tiles(&tiles, &buffer, &count));
    digest_words(sum, ends, (size_t)4 * EDGE_ROOM);
    REQUIRE_OK(segcast_segments_from_paths(&points, &path, &buffer, &count, NULL));
    digest_words(sum, ends, (size_t)4 * EDGE_ROOM);
}

static void digest_geometry(digest *sum, const sample *input, segcast_backend backend) {
    for (size_t i = 0; i < RAY_COUNT; i++) {
        digest_single(sum, input, i);
    }
    digest_batches(sum, input, backend);
    digest_shapes(sum, input);
}

const query_family geometry_family = {"geometry", digest_geometry, 0xB1EDAE14980F1BE1ULL};
