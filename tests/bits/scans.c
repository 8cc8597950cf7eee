/* Scans, evenly spaced and from a table, and fog of war. */
#include "hit_columns.h"
#include "queries.h"

enum { SCANNERS = 9, BEAMS = 75, RAYS = SCANNERS * BEAMS, SIDE = 24 };

static segcast_agents observers_of(const sample *input, size_t count) {
    const ray_columns *columns = &input->rays;
    return (segcast_agents){.count = count,
                            .x = columns->x,
                            .y = columns->y,
                            .range = columns->range,
                            .facing_x = columns->dx,
                            .facing_y = columns->dy,
                            .fov = columns->fov,
                            .id = IF_FILTERED(input, columns->ignore),
                            .mask = IF_FILTERED(input, columns->mask)};
}

static void digest_scans(digest *sum, const sample *input, segcast_backend backend) {
    static hit_columns room;
    float dx[BEAMS], dy[BEAMS], columns[3][RAYS];
    for (int i = 0; i < BEAMS; i++) {
        dx[i] = (float)(i * 7 % 23 - 11), dy[i] = (float)(i * 5 % 19) - 9.5F;
    }
    const segcast_agents observers = observers_of(input, SCANNERS);
    const segcast_beams fans[] = {{.count = BEAMS}, {.count = BEAMS, .dx = dx, .dy = dy}};
    const segcast_scans scans = {.hits = hits_into(&room, 0),
                                 .distance = columns[0],
                                 .end_x = columns[1],
                                 .end_y = columns[2]};
    const segcast_query_options options = {.backend = backend, .extra = &input->extra};
    for (size_t i = 0; i < 2; i++) {
        REQUIRE_OK(segcast_scan(input->scene, &observers, &fans[i], &scans, &options));
        digest_hits(sum, &scans.hits, RAYS);
        digest_words(sum, columns, (size_t)3 * RAYS);
    }
}

/* The grid starts at the walls' lowest corner, and is as wide as they are. */
static void digest_fog(digest *sum, const sample *input, segcast_backend backend) {
    uint8_t solid[SIDE * SIDE];
    uint64_t bits[SIDE * SIDE / 64];
    for (size_t i = 0; i < sizeof solid; i++) {
        solid[i] = i % 5 < 2;
    }
    segcast_tiles cells = {.width = SIDE,
                           .height = SIDE,
                           .solid = solid,
                           .origin_x = input->walls.ax[0],
                           .origin_y = input->walls.ay[0]};
    float right = cells.origin_x;
    for (size_t i = 0; i < STATIC_COUNT; i++) {
        const float x = input->walls.ax[i], y = input->walls.ay[i];
        cells.origin_x = x < cells.origin_x ? x : cells.origin_x;
        cells.origin_y = y < cells.origin_y ? y : cells.origin_y;
        right = x > right ? x : right;
    }
    cells.tile_width = (right - cells.origin_x) / 32;
    const segcast_query_options options = {.backend = backend, .extra = &input->extra};
    for (size_t count = 3; count <= 12; count += 9) {
        const segcast_agents observers = observers_of(input, count);
        REQUIRE_OK(segcast_fog(input->scene, &observers, &cells, bits, &options));
        for (size_t i = 0; i < sizeof bits / sizeof *bits; i++) {
            digest_number(sum, bits[i]);
        }
    }
}

/* A level of tiles, of which some are low. Eyes stand on centres, faces and corners, at three
 * heights. */
static void digest_solid_views(digest *sum, segcast_backend backend) {
    enum { EYES = 12, ROOM = 4 * SIDE * SIDE };
    static float ends[4][ROOM], tops[ROOM], vertices[2][ROOM];
    static int8_t sides[ROOM];
    static const float material_top[] = {0, 1, 4};
    uint8_t solid[SIDE * SIDE];
    float x[EYES], y[EYES], z[EYES], distance[EYES * BEAMS];
    for (size_t i = 0; i < sizeof solid; i++) {
        solid[i] = (uint8_t)(i * i % 37 < 5 ? 1 + i % 2 : 0);
    }
    for (int i = 0; i < EYES; i++) {
        x[i] = (float)(i * 7 % 40) / 2, y[i] = (float)(i * 11 % 43) / 2, z[i] = (float)(i % 3);
    }
    segcast_tiles cells = {
        .width = SIDE, .height = SIDE, .solid = solid, .material_top = material_top};
    segcast_segments walls = {
        .ax = ends[0], .ay = ends[1], .bx = ends[2], .by = ends[3], .solid = sides, .top = tops};
    const segcast_segment_buffer buffer = {ROOM,    ends[0],        ends[1],    ends[2],
                                           ends[3], .solid = sides, .top = tops};
    segcast_scene *scene;
    REQUIRE_OK(segcast_segments_from_tiles(&cells, &buffer, &walls.count));
    REQUIRE_OK(segcast_scene_create(&walls, NULL, &scene));
    const segcast_agents eyes = {.count = EYES, .x = x, .y = y, .z = z};
    const segcast_query_options options = {.backend = backend};
    size_t offsets[EYES + 1], count;
    const segcast_polygons polygons = {
        .capacity = ROOM, .offsets = offsets, .x = vertices[0], .y = vertices[1]};
    REQUIRE_OK(segcast_view(scene, &eyes, &polygons, &count, &options));
    digest_words(sum, vertices[0], count);
    digest_words(sum, vertices[1], count);
    REQUIRE_OK(segcast_scan(scene, &eyes, &(segcast_beams){.count = BEAMS},
                            &(segcast_scans){.distance = distance}, &options));
    digest_words(sum, distance, (size_t)EYES * BEAMS);
    for (size_t i = 0; i < EYES; i++) {
        const float range = 7;
        const segcast_agents one = {
            .count = 1, .x = x + i, .y = y + i, .range = &range, .z = z + i};
        uint64_t bits[SIDE * SIDE / 64];
        cells.z = i % 2 ? material_top : NULL;
        cells.stride.z = SEGCAST_CONSTANT;
        REQUIRE_OK(segcast_fog(scene, &one, &cells, bits, &options));
        for (size_t word = 0; word < sizeof bits / sizeof *bits; word++) {
            digest_number(sum, bits[word]);
        }
    }
    segcast_scene_destroy(scene);
}

/* The solid level is the same for every sample, so only the plainest take it. */
static void digest_fog_and_solids(digest *sum, const sample *input, segcast_backend backend) {
    digest_fog(sum, input, backend);
    if (!input->round && !input->filtered) {
        digest_solid_views(sum, backend);
    }
}

const query_family scans_family = {"scans", digest_scans, 0xCE552A5326D3A471ULL};
const query_family fog_family = {"fog", digest_fog_and_solids, 0xC0345B909C1058E4ULL};
