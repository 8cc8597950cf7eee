/* Nearest, overlaps, inside and the way out. */
#include "queries.h"

enum { ROOM = RAY_COUNT * WALL_COUNT, COLUMNS = 6 };

static uint32_t segment[ROOM], id[ROOM];
static float numbers[COLUMNS][ROOM];

static void digest_neighbors(digest *sum, size_t count) {
    digest_words(sum, segment, count);
    digest_words(sum, id, count);
    for (size_t column = 0; column < COLUMNS; column++) {
        digest_words(sum, numbers[column], count);
    }
}

/* Triangles on the first walls, and one room. The extra walls stay plain. */
static void digest_solids(digest *sum, const sample *input, const segcast_probes *probes,
                          const segcast_query_options *options) {
    enum { TRIANGLES = 6, CORNERS = 3 * TRIANGLES };
    static const int8_t sides[TRIANGLES] = {1, 1, 1, 1, 1, -1};
    float ends[4][CORNERS];
    int8_t solid[CORNERS];
    const segcast_points corners = {.count = CORNERS, .x = input->walls.ax, .y = input->walls.ay};
    const segcast_paths paths = {
        .count = TRIANGLES, .closed = (const uint8_t *)sides, .solid = sides};
    const segcast_segment_buffer buffer = {CORNERS, ends[0], ends[1],
                                           ends[2], ends[3], .solid = solid};
    segcast_segments faces = {0, ends[0], ends[1], ends[2], ends[3], .solid = solid};
    REQUIRE_OK(segcast_segments_from_paths(&corners, &paths, &buffer, &faces.count, NULL));
    for (; faces.count >= CORNERS - 3; faces.count -= 3) {
        segcast_scene *scene;
        uint8_t inside[RAY_COUNT];
        REQUIRE_OK(segcast_scene_create(&faces, NULL, &scene));
        REQUIRE_OK(segcast_inside(scene, probes, inside, options));
        REQUIRE_OK(segcast_nearest_free(scene, probes, numbers[0], numbers[1], options));
        segcast_scene_destroy(scene);
        digest_bytes(sum, inside, RAY_COUNT);
        digest_words(sum, numbers[0], RAY_COUNT);
        digest_words(sum, numbers[1], RAY_COUNT);
    }
}

static void digest_near(digest *sum, const sample *input, segcast_backend backend) {
    const ray_columns *columns = &input->rays;
    const segcast_query_options options = {.backend = backend, .extra = &input->extra};
    size_t offsets[RAY_COUNT + 1], count = 0;
    const segcast_overlap_list list = {.capacity = ROOM,
                                       .offsets = offsets,
                                       .neighbors = {.segment = segment,
                                                     .id = id,
                                                     .distance = numbers[0],
                                                     .depth = numbers[1],
                                                     .x = numbers[2],
                                                     .y = numbers[3],
                                                     .nx = numbers[4],
                                                     .ny = numbers[5]}};
    segcast_probes probes = {.count = RAY_COUNT,
                             .x = columns->x,
                             .y = columns->y,
                             .mask = IF_FILTERED(input, columns->mask),
                             .ignore = IF_FILTERED(input, columns->ignore),
                             .ignore2 = IF_FILTERED(input, columns->ignore2)};
    const float *const radii[] = {NULL, columns->radius, columns->range};
    for (size_t i = 0; i < sizeof radii / sizeof *radii; i++) {
        probes.radius = radii[i];
        REQUIRE_OK(segcast_nearest(input->scene, &probes, &list.neighbors, &options));
        digest_neighbors(sum, RAY_COUNT);
        REQUIRE_OK(segcast_overlaps(input->scene, &probes, &list, &count, &options));
        digest_sizes(sum, offsets, RAY_COUNT + 1);
        digest_neighbors(sum, count);
    }
    probes.radius = IF_ROUND(input, columns->radius);
    digest_solids(sum, input, &probes, &options);
}

const query_family near_family = {"near", digest_near, 0x542380ADCE016C5BULL};
