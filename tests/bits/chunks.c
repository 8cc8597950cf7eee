/* Chunks that come and go, and windows of tiles with materials. */
#include "hit_columns.h"
#include "queries.h"

enum { CHUNK_COUNT = 5, CHUNK_SIZE = WALL_COUNT / CHUNK_COUNT, GRID_SIDE = 9, EDGE_ROOM = 256 };

static void digest_casts(digest *sum, const sample *input, const segcast_scene *scene,
                         segcast_backend backend) {
    static hit_columns room;
    const segcast_rays rays = {.count = RAY_COUNT,
                               .x = input->rays.x,
                               .y = input->rays.y,
                               .end_x = input->rays.end_x,
                               .end_y = input->rays.end_y,
                               .mask = IF_FILTERED(input, input->rays.mask),
                               .radius = IF_ROUND(input, input->rays.radius)};
    const segcast_hits hits = hits_into(&room, 0);
    REQUIRE_OK(segcast_closest(scene, &rays, &hits, &(segcast_query_options){.backend = backend}));
    digest_hits(sum, &hits, RAY_COUNT);

    float ax[RAY_COUNT];
    const segcast_segment_columns struck = {.ax = ax};
    REQUIRE_OK(segcast_scene_get_segments(scene, hits.segment, RAY_COUNT, &struck, NULL));
    digest_words(sum, ax, RAY_COUNT);
}

/* Handles and segment numbers are the same everywhere too. */
static void digest_edits(digest *sum, const sample *input, segcast_backend backend) {
    segcast_scene *scene;
    uint32_t chunks[CHUNK_COUNT];
    REQUIRE_OK(segcast_scene_create(&(segcast_segments){0}, NULL, &scene));
    for (size_t i = 0; i < CHUNK_COUNT; i++) {
        const segcast_segments walls = sample_walls(input, i * CHUNK_SIZE, CHUNK_SIZE);
        REQUIRE_OK(segcast_scene_add_chunk(scene, &walls, &chunks[i], NULL));
    }
    digest_words(sum, chunks, CHUNK_COUNT);
    digest_casts(sum, input, scene, backend);

    const segcast_segments overlapping = sample_walls(input, CHUNK_SIZE / 2, CHUNK_SIZE - 1);
    REQUIRE_OK(segcast_scene_remove_chunk(scene, chunks[1]));
    REQUIRE_OK(segcast_scene_replace_chunk(scene, chunks[3], &overlapping, NULL));
    digest_casts(sum, input, scene, backend);
    segcast_scene_destroy(scene);
}

static void digest_window(digest *sum, const sample *input) {
    static const uint32_t material_layers[] = {0, 3, 1, 2};
    uint8_t materials[GRID_SIDE * GRID_SIDE];
    for (size_t i = 0; i < sizeof materials; i++) {
        materials[i] = (uint8_t)(input->walls.layers[i] % 4);
    }
    float ends[4][EDGE_ROOM] = {{0}};
    uint32_t layers[EDGE_ROOM];
    const segcast_segment_buffer buffer = {.capacity = EDGE_ROOM,
                                           .ax = ends[0],
                                           .ay = ends[1],
                                           .bx = ends[2],
                                           .by = ends[3],
                                           .layers = layers};
    const segcast_tiles tiles = {.width = GRID_SIDE,
                                 .height = GRID_SIDE,
                                 .solid = materials,
                                 .tile_width = 0x1.99999ap-4F, /* 0.1, so that corners round */
                                 .solid_outside = 1,
                                 .window = {3, 0, 6, 5},
                                 .material_layers = material_layers};
    size_t count = 0;
    REQUIRE_OK(segcast_segments_from_tiles(&tiles, &buffer, &count));
    digest_words(sum, ends, (size_t)4 * EDGE_ROOM);
    digest_words(sum, layers, count);
}

static void digest_chunks(digest *sum, const sample *input, segcast_backend backend) {
    digest_edits(sum, input, backend);
    digest_window(sum, input);
}

const query_family chunks_family = {"chunks", digest_chunks, 0x77395A6D1023E4F1ULL};
