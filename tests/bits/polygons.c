/* Visibility polygons: all round and clipped to the default box, and then with every column. */
#include "queries.h"

enum { ROOM = 1 << 15 };

static void digest_view(digest *sum, const sample *input, const segcast_agents *observers,
                        float tolerance, const segcast_query_options *options) {
    static float x[ROOM], y[ROOM];
    static uint32_t segment[ROOM];
    size_t offsets[AGENT_COUNT + 1], count = 0;
    const segcast_polygons polygons = {.capacity = ROOM,
                                       .offsets = offsets,
                                       .x = x,
                                       .y = y,
                                       .segment = segment,
                                       .tolerance = tolerance};
    REQUIRE_OK(segcast_view(input->scene, observers, &polygons, &count, options));
    digest_sizes(sum, offsets, observers->count + 1);
    digest_words(sum, x, count);
    digest_words(sum, y, count);
    digest_words(sum, segment, count);
}

static void digest_polygons(digest *sum, const sample *input, segcast_backend backend) {
    const ray_columns *columns = &input->rays;
    const segcast_agents lamps = {.count = 19, .x = columns->end_x, .y = columns->end_y};
    const segcast_agents guards = {.count = AGENT_COUNT / 2,
                                   .x = columns->x,
                                   .y = columns->y,
                                   .range = columns->range,
                                   .facing_x = columns->dx,
                                   .facing_y = columns->dy,
                                   .fov = columns->fov,
                                   .id = IF_FILTERED(input, columns->ignore),
                                   .mask = IF_FILTERED(input, columns->mask)};
    digest_view(sum, input, &lamps, 0, &(segcast_query_options){.backend = backend});
    digest_view(
        sum, input, &guards, 0x1p-8F,
        &(segcast_query_options){.backend = backend, .skip_start = 1, .extra = &input->extra});
}

const query_family polygons_family = {"polygons", digest_polygons, 0xC5306C1022F8ED37ULL};
