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

const query_family scans_family = {"scans", digest_scans, 0xDBE660294E1D0C81ULL};
const query_family fog_family = {"fog", digest_fog, 0x23669A1BA1F9C84DULL};
