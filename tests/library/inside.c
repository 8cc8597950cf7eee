/* segcast_inside, in worlds where it is plain what is solid. */
#include "support/generate.h"
#include "support/neighbors.h"

enum { SIDE = 12, TILES = SIDE * SIDE, WALL_ROOM = 4 * TILES + 100, PROBE_ROOM = 4 * TILES };

static void expect_all_probes(const world *subject, const char *wanted) {
    const uint8_t *inside = inside_everywhere(subject, NULL);
    char *got = temporary(subject->ray_count + 1, 1);
    for (size_t i = 0; i < subject->ray_count; i++) {
        got[i] = (char)('0' + inside[i]);
    }
    assert_string_equal(got, wanted);
}

static void add_tiles(world *to, const segcast_tiles *tiles) {
    wall *first = to->walls + to->wall_count;
    const uint32_t row = sizeof *first;
    const segcast_segment_buffer buffer = {
        .capacity = WALL_ROOM - to->wall_count,
        .ax = &first->ax,
        .ay = &first->ay,
        .bx = &first->bx,
        .by = &first->by,
        .id = &first->id,
        .layers = &first->layers,
        .stride = {.ax = row, .ay = row, .bx = row, .by = row, .id = row, .layers = row}};
    size_t count = 0;
    EXPECT_OK(segcast_segments_from_tiles(tiles, &buffer, &count));
    to->wall_count += count;
}

static void in_solid_rock(void **state) {
    (void)state;
    world subject = world_with_room(WALL_ROOM, 2);
    add_tiles(&subject, &(segcast_tiles){.width = 3, .height = 1, .solid = (uint8_t[]){0, 1, 0}});
    add_probe(&subject, 1.5, 0.5, 0.35);
    add_probe(&subject, 0.5, 0.5, 0.35);
    assert_int_equal(overlaps_everywhere(&subject, NULL).count, 0);
    expect_all_probes(&subject, "10");
}

static void holes_round_shapes_and_filters(void **state) {
    (void)state;
    world subject = world_with_room(20, 12);
    add_box(&subject, 0, 0, 10, 10);
    add_box(&subject, 8, 2, 2, 8); /* clockwise: a hole */
    add_box(&subject, 4, 4, 6, 6);
    add_box(&subject, 20, 0, 30, 10);
    for (size_t i = 12; i < 16; i++) {
        subject.walls[i].radius = 1, subject.walls[i].id = 99, subject.walls[i].layers = 2;
    }
    add_wall(&subject, 15, 5, 15, 5)->radius = 2;
    add_wall(&subject, 40, 0, 40, 10)->radius = 1;
    const double along[] = {1, 2, 3, 5, 11, 13, 19.5, 25, 35, 41};
    for (size_t i = 0; i < COUNT_OF(along); i++) {
        add_probe(&subject, along[i], 5, 100);
    }
    add_probe(&subject, 25, 5, 0)->ignore2 = 99;
    add_probe(&subject, 25, 5, 0)->mask = 1;
    expect_all_probes(&subject, "110101110100");
}

/* The solid that overlaps the border is entered and left by every way from the first probes. */
static void solids_buried_beyond_a_border(void **state) {
    (void)state;
    world subject = world_with_room(20, 5);
    add_box(&subject, 10, 0, 0, 10);
    add_box(&subject, 9, 1, 14, 13);
    add_box(&subject, -8, 11, -6, 13);
    add_probe(&subject, -3, 12, 0);
    add_probe(&subject, -20, -20, 0);
    add_probe(&subject, 9.5, 5, 0);
    add_probe(&subject, 5, 5, 0);
    add_probe(&subject, 5, 0.5, 0);
    expect_all_probes(&subject, "11100");
}

/* More crossings than are sorted at a time, many of them at one place. */
static void deep_nests(void **state) {
    (void)state;
    world subject = world_with_room((size_t)4 * 1201, 3);
    for (int i = 0; i < 600; i++) {
        add_box(&subject, 10, 0, 11, 2);
        add_box(&subject, 12 + i * 7 % 600, 0, 1000 + i, 2);
    }
    add_box(&subject, 5, -1, 2000, 3);
    add_probe(&subject, 0, 1, 0);
    add_probe(&subject, 6, 1, 0);
    add_probe(&subject, 6, 4, 0);
    const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    expect_inside(&asker, &subject, (const uint8_t[]){0, 1, 0});
}

static uint8_t tile_at(const segcast_tiles *tiles, double x, double y) {
    bool within = x >= 0 && x < SIDE && y >= 0 && y < SIDE;
    return within ? tiles->solid[(size_t)y * SIDE + (size_t)x] : tiles->solid_outside != 0;
}

/* Probes at random centres, corners and middles of edges, from `low` to `high`. */
static size_t check_tiles(world *subject, const segcast_tiles *tiles, int low, int high) {
    char wanted[41] = {0};
    size_t solid = 0;
    while (subject->ray_count < sizeof wanted - 1) {
        double x = random_int(2 * low, 2 * high - 1) / 2.0,
               y = random_int(2 * low, 2 * high - 1) / 2.0;
        x += x == low ? 0.5 : 0, y += y == low ? 0.5 : 0;
        bool inside = tile_at(tiles, x - 0.1, y - 0.1) || tile_at(tiles, x + 0.1, y - 0.1) ||
                      tile_at(tiles, x - 0.1, y + 0.1) || tile_at(tiles, x + 0.1, y + 0.1);
        wanted[subject->ray_count] = inside ? '1' : '0';
        solid += inside;
        add_probe(subject, x, y, 0);
    }
    expect_all_probes(subject, wanted);
    return solid;
}

/* From almost empty to almost solid, with one tile of each kind at least. */
static segcast_tiles random_tiles(void) {
    uint8_t *solid = temporary(TILES, 1);
    const size_t share = random_below(21);
    for (size_t i = 0; i < TILES; i++) {
        solid[i] = random_below(20) < share;
    }
    solid[5 * SIDE + 5] = 0, solid[5 * SIDE + 6] = 1, solid[6 * SIDE + 5] = 1;
    return (segcast_tiles){
        .width = SIDE, .height = SIDE, .solid = solid, .solid_outside = one_in(2)};
}

static void tile_maps(void **state) {
    (void)state;
    size_t rounds = scaled(40), solid = 0, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        segcast_tiles tiles = random_tiles();
        tiles.unmerged = round % 2;
        world subject = world_with_room(WALL_ROOM, PROBE_ROOM);
        add_tiles(&subject, &tiles);
        solid += check_tiles(&subject, &tiles, -2, SIDE + 2);
        release_to(mark);
    }
    assert_in_range(solid, rounds * 10, rounds * 35);
}

/* Doors stand anywhere, and some hang on corners. None touches a probe. */
static void tile_maps_with_doors(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < scaled(20); round++) {
        const segcast_tiles tiles = random_tiles();
        world subject = world_with_room(WALL_ROOM, PROBE_ROOM);
        add_tiles(&subject, &tiles);
        for (size_t door = 0, walls = subject.wall_count; door < 20; door++) {
            const wall *some = &subject.walls[random_below(walls)];
            add_wall_from(&subject, door % 2 ? some->ax : random_real(0, SIDE),
                          door % 2 ? some->ay : random_real(0, SIDE), 2);
        }
        check_tiles(&subject, &tiles, -1, SIDE + 1);
        release_to(mark);
    }
}

/* Four windows side by side, with the rest of the map not loaded. */
static void windows_of_tile_maps(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < scaled(30); round++) {
        segcast_tiles tiles = random_tiles();
        world subject = world_with_room(WALL_ROOM, PROBE_ROOM);
        for (uint32_t i = 0; i < 4; i++) {
            tiles.window.column = 2 + i % 2 * 4, tiles.window.row = 2 + i / 2 * 4;
            tiles.window.width = tiles.window.height = 4;
            add_tiles(&subject, &tiles);
        }
        check_tiles(&subject, &tiles, 2, 10);
        release_to(mark);
    }
}

/* Up to five materials in any of three layers, in blocks of one to three tiles. One tile is free.
 */
static segcast_tiles random_materials(void) {
    uint32_t *layers = temporary(6, sizeof *layers);
    uint8_t *solid = temporary(TILES, 1);
    layers[0] = 0;
    for (size_t i = 1; i < 6; i++) {
        layers[i] = (uint32_t)random_int(1, 7);
    }
    const size_t kinds = 2 + random_below(4), block = 1 + random_below(3), share = random_below(11);
    for (size_t i = 0; i < TILES; i++) {
        const size_t corner = i / SIDE / block * block * SIDE + i % SIDE / block * block;
        const size_t fresh = random_below(10) < share ? 1 + random_below(kinds) : 0;
        solid[i] = corner < i ? solid[corner] : (uint8_t)fresh;
    }
    solid[random_below(TILES)] = 0;
    return (segcast_tiles){
        .width = SIDE, .height = SIDE, .solid = solid, .material_layers = layers};
}

static void add_chunks(segcast_scene *scene, segcast_tiles tiles, uint32_t side) {
    for (uint32_t i = 0, across = SIDE / side; i < across * across; i++) {
        tiles.window.column = i % across * side, tiles.window.row = i / across * side;
        tiles.window.width = tiles.window.height = side;
        world part = world_with_room(WALL_ROOM, 1);
        add_tiles(&part, &tiles);
        const wall *first = part.walls;
        const uint32_t row = sizeof *first;
        const segcast_segments walls = {
            .count = part.wall_count,
            .ax = &first->ax,
            .ay = &first->ay,
            .bx = &first->bx,
            .by = &first->by,
            .layers = &first->layers,
            .stride = {.ax = row, .ay = row, .bx = row, .by = row, .layers = row}};
        uint32_t chunk = 0;
        EXPECT_OK(segcast_scene_add_chunk(scene, &walls, &chunk, NULL));
    }
}

/* The centre of every tile, and of a ring round the map. Half have the default mask. */
static void check_materials(const segcast_tiles *tiles, uint32_t chunk_side) {
    enum { ACROSS = SIDE + 2, PROBES = ACROSS * ACROSS };
    world subject = world_with_room(WALL_ROOM, PROBES);
    float x[PROBES], y[PROBES];
    uint32_t mask[PROBES];
    uint8_t wanted[PROBES], chunked[PROBES];
    add_tiles(&subject, tiles);
    for (size_t i = 0; i < PROBES; i++) {
        const size_t column = i % ACROSS - 1, row = i / ACROSS - 1;
        const uint32_t outside = tiles->solid_outside ? SEGCAST_ALL_LAYERS : 0;
        const uint32_t layers = column < SIDE && row < SIDE
                                    ? tiles->material_layers[tiles->solid[row * SIDE + column]]
                                    : outside;
        x[i] = (float)(column + 1) - 0.5F, y[i] = (float)(row + 1) - 0.5F;
        mask[i] = one_in(2) ? SEGCAST_ALL_LAYERS : (uint32_t)random_int(1, 15);
        wanted[i] = (layers & mask[i]) != 0;
        add_probe(&subject, x[i], y[i], 0)->mask = mask[i];
    }
    const caster whole = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    expect_inside(&whole, &subject, wanted);

    segcast_scene *scene = NULL;
    EXPECT_OK(segcast_scene_create(&(segcast_segments){0}, NULL, &scene));
    add_chunks(scene, *tiles, chunk_side);
    EXPECT_OK(segcast_inside(
        scene, &(segcast_probes){.count = PROBES, .x = x, .y = y, .mask = mask}, chunked, NULL));
    segcast_scene_destroy(scene);
    assert_memory_equal(chunked, wanted, PROBES);
}

/* The edges of each layer are closed, but not those of all together. */
static void tile_maps_of_materials(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < scaled(120); round++) {
        segcast_tiles tiles = random_materials();
        tiles.solid_outside = round % 2;
        tiles.unmerged = round % 8 >= 6;
        check_materials(&tiles, (uint32_t)random_int(2, 4));
        release_to(mark);
    }
}

/* The reverse: boxes whose sides are in any layers are closed only in all together. */
static void outlines_that_change_layers(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < scaled(30); round++) {
        world subject = world_with_room(36, 49);
        char wanted[50] = {0};
        for (int i = 0; i < 49; i++) {
            const int x = i % 7, y = i / 7;
            const bool solid = x % 2 == 1 && y % 2 == 1 && !one_in(4);
            if (solid) {
                add_box(&subject, x, y, x + 1, y + 1);
            }
            wanted[i] = solid ? '1' : '0';
            add_probe(&subject, x + 0.5, y + 0.5, 0);
        }
        for (size_t i = 0; i < subject.wall_count; i++) {
            subject.walls[i].layers = (uint32_t)random_int(1, 3);
        }
        expect_all_probes(&subject, wanted);
        release_to(mark);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(in_solid_rock),
        TEST(holes_round_shapes_and_filters),
        TEST(solids_buried_beyond_a_border),
        TEST(deep_nests),
        TEST(tile_maps),
        TEST(tile_maps_with_doors),
        TEST(windows_of_tile_maps),
        TEST(tile_maps_of_materials),
        TEST(outlines_that_change_layers),
    };
    return RUN_TESTS(tests);
}
