/* Segments from tiles and from paths. */
#include "support/flight.h"
#include "support/generate.h"
#include "support/neighbors.h"

static segcast_segment_buffer lay_buffer(const world *to, column_layout layout) {
    segcast_segment_buffer buffer = {.capacity = to->wall_count};
#define EACH_BUFFER_COLUMN(DO)                                                                     \
    DO(ax) DO(ay) DO(bx) DO(by) DO(id) DO(layers) DO(solid) DO(bottom) DO(top) DO(density)
#define LAY(name) LAY_OUTPUT(buffer, name, to->walls, to->wall_count, layout);
    EACH_BUFFER_COLUMN(LAY)
    return buffer;
}

/* One of the two is given. */
typedef struct source {
    const segcast_tiles *tiles;
    const segcast_points *points;
    const segcast_paths *paths;
} source;

static segcast_status make(source from, const segcast_segment_buffer *buffer, size_t *count) {
    return from.tiles ? segcast_segments_from_tiles(from.tiles, buffer, count)
                      : segcast_segments_from_paths(from.points, from.paths, buffer, count, NULL);
}

/* Asks for the room, is refused with one too few, and succeeds with just enough. */
static world walls_of(source from, size_t rays) {
    size_t count = SIZE_MAX;
    segcast_status status = make(from, NULL, &count);
    EXPECT_STATUS(status, count == 0 ? SEGCAST_OK : SEGCAST_NO_ROOM);
    world made = world_with_room(count, rays);
    while (made.wall_count < count) {
        add_wall(&made, 0, 0, 0, 0);
    }
    segcast_segment_buffer buffer = lay_buffer(&made, (column_layout)random_below(LAYOUT_COUNT));
    if (count != 0) {
        buffer.capacity--;
        EXPECT_STATUS(make(from, &buffer, &count), SEGCAST_NO_ROOM);
        assert_true(is_unwritten(buffer.ax, sizeof(float)));
        buffer.capacity++;
    }
    EXPECT_OK(make(from, &buffer, &count));
    assert_int_equal(count, made.wall_count);
#define READ(name) GATHER(buffer, name, made.walls, count);
    EACH_BUFFER_COLUMN(READ)
    return made;
}

#define NONE SEGCAST_NONE

typedef struct known_wall {
    float ax, ay, bx, by;
    uint32_t id;
} known_wall;

static void expect_walls(source from, const known_wall *wanted, size_t count) {
    world got = walls_of(from, 0);
    assert_int_equal(got.wall_count, count);
    for (size_t i = 0; i < count; i++) {
        const wall *each = &got.walls[i];
        const known_wall made = {each->ax, each->ay, each->bx, each->by, each->id};
        assert_memory_equal(&made, &wanted[i], sizeof made);
    }
}

static void merged_edges_face_outward(void **state) {
    (void)state;
    static const uint8_t solid[] = {1, 1, 9, 1, 0, 0};
    static const known_wall wanted[] = {{10, -4, 16, -4, NONE}, {16, 0, 12, 0, NONE},
                                        {12, 4, 10, 4, NONE},   {10, 4, 10, -4, NONE},
                                        {12, 0, 12, 4, NONE},   {16, -4, 16, 0, NONE}};
    const segcast_tiles tiles = {
        3, 2, solid, .origin_x = 10, .origin_y = -4, .tile_width = 2, .tile_height = 4};
    expect_walls((source){.tiles = &tiles}, wanted, COUNT_OF(wanted));
}

static void unmerged_edges_carry_their_tile(void **state) {
    (void)state;
    static const uint8_t solid[] = {0, 0, 0, 1};
    static const uint32_t ids[] = {70, 71, 72, 73};
    known_wall wanted[] = {{3, 3, 6, 3, NONE}, {6, 3, 6, 6, NONE}, {6, 6, 3, 6, NONE},
                           {3, 6, 3, 3, NONE}, {6, 0, 0, 0, NONE}, {6, 6, 6, 0, NONE},
                           {0, 6, 6, 6, NONE}, {0, 0, 0, 6, NONE}};
    segcast_tiles tiles = {2, 2, solid, .tile_width = 3, .unmerged = 1};
    expect_walls((source){.tiles = &tiles}, wanted, 4);
    tiles.id = ids;
    tiles.solid_outside = 1;
    wanted[0].id = wanted[1].id = wanted[2].id = wanted[3].id = 73;
    expect_walls((source){.tiles = &tiles}, wanted, 8);
    tiles.height = 0;
    expect_walls((source){.tiles = &tiles}, NULL, 0);
}

static bool solid_at(const segcast_tiles *tiles, const uint8_t *solid, int column, int row) {
    bool within = (size_t)column < tiles->width && (size_t)row < tiles->height;
    return within ? solid[(size_t)row * tiles->width + (size_t)column] : tiles->solid_outside;
}

/* No wall runs straight on into another, and as many begin at each corner as end there. */
static void expect_merged_loops(const world *map) {
    for (const wall *one = map->walls; one < map->walls + map->wall_count; one++) {
        int balance = 0;
        for (const wall *next = map->walls; next < map->walls + map->wall_count; next++) {
            bool follows = next->ax == one->bx && next->ay == one->by;
            assert_false(follows && (next->ax == next->bx) == (one->ax == one->bx));
            balance += (int)follows - (int)(next->bx == one->bx && next->by == one->by);
        }
        assert_int_equal(balance, 0);
    }
}

/* A step between neighbouring tiles meets one front if it goes from free to solid, else none. */
static void expect_fronts(const segcast_tiles *tiles, const uint8_t *solid, world *map) {
    bool *enters = temporary(400, sizeof *enters);
    while (map->ray_count < 400) {
        int column = random_int(-1, (int)tiles->width), row = random_int(-1, (int)tiles->height);
        int step = one_in(2) ? 1 : -1, dx = one_in(2) ? step : 0, dy = step - dx;
        double x = tiles->origin_x + (column + 0.5) * tiles->tile_width;
        double y = tiles->origin_y + (row + 0.5) * tiles->tile_width;
        enters[map->ray_count] =
            !solid_at(tiles, solid, column, row) && solid_at(tiles, solid, column + dx, row + dy);
        add_ray(map, x, y, x + dx * (double)tiles->tile_width, y + dy * (double)tiles->tile_width);
    }
    for (size_t i = 0; i < map->wall_count; i++) {
        map->walls[i].one_sided = 1;
    }
    caster reference = make_reference(map, NULL);
    contact_list list = cast_all(&reference, map);
    for (size_t i = 0; i < map->ray_count; i++) {
        assert_int_equal(list.offsets[i + 1] - list.offsets[i], enters[i]);
    }
}

static void random_grids(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(40); round++) {
        segcast_tiles tiles = {1 + random_below(9), 1 + random_below(9), .origin_x = -0.3F,
                               .origin_y = 1000.1F, .tile_width = 0.1F};
        tiles.solid_outside = one_in(2);
        size_t count = tiles.width * tiles.height;
        uint8_t *solid = temporary(count, 1);
        for (size_t i = 0; i < count; i++) {
            solid[i] = one_in(1 + round % 4);
        }
        tiles.solid = lay_input((column_layout)random_below(LAYOUT_COUNT), ARRAY(solid, count),
                                NULL, &tiles.stride.solid);
        world map = walls_of((source){.tiles = &tiles}, 400);
        expect_merged_loops(&map);
        expect_fronts(&tiles, solid, &map);
        release_to(0);
    }
}

enum { STONE = 3, GLASS = 1, SMOKE = 2 }; /* layers: 1 stops bullets, and 2 sight */
static const uint32_t layers_by_material[] = {0xBAD, STONE, GLASS, SMOKE};

static void an_edge_has_the_layers_that_its_neighbour_lacks(void **state) {
    (void)state;
    static const uint8_t solid[] = {1, 2, 3};
    static const known_wall wanted[] = {{0, 0, 1, 0, NONE}, {1, 0, 2, 0, NONE}, {2, 0, 3, 0, NONE},
                                        {1, 1, 0, 1, NONE}, {2, 1, 1, 1, NONE}, {3, 1, 2, 1, NONE},
                                        {0, 1, 0, 0, NONE}, {1, 0, 1, 1, NONE}, {2, 0, 2, 1, NONE},
                                        {2, 1, 2, 0, NONE}, {3, 0, 3, 1, NONE}};
    static const uint32_t layers[] = {STONE, GLASS,          SMOKE, STONE, GLASS, SMOKE,
                                      STONE, STONE & ~GLASS, GLASS, SMOKE, SMOKE};
    const segcast_tiles tiles = {3, 1, solid, .material_layers = layers_by_material};
    expect_walls((source){.tiles = &tiles}, wanted, COUNT_OF(wanted));
    const world got = walls_of((source){.tiles = &tiles}, 0);
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        assert_int_equal(got.walls[i].layers, layers[i]);
    }
}

static segcast_tiles random_map(void) {
    segcast_tiles tiles = {1 + random_below(12), 1 + random_below(12), .origin_x = -0.3F,
                           .origin_y = 1000.1F, .tile_width = 0.1F};
    uint8_t *solid = temporary(tiles.width * tiles.height, 1);
    for (size_t i = 0; i < tiles.width * tiles.height; i++) {
        solid[i] = one_in(2) ? 0 : (uint8_t)random_int(1, 3);
    }
    tiles.solid = solid;
    tiles.solid_outside = one_in(2);
    tiles.unmerged = one_in(3);
    tiles.material_layers = one_in(3) ? NULL : layers_by_material;
    return tiles;
}

/* Each window becomes a chunk. The last ones overhang. */
static segcast_scene *scene_of_windows(segcast_tiles tiles) {
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    tiles.window.width = (uint32_t)random_int(1, 5);
    tiles.window.height = (uint32_t)random_int(1, 5);
    for (; tiles.window.row < tiles.height; tiles.window.row += tiles.window.height) {
        for (tiles.window.column = 0; tiles.window.column < tiles.width;
             tiles.window.column += tiles.window.width) {
            const world part = walls_of((source){.tiles = &tiles}, 0);
            const segcast_segments laid = lay_walls(&part, 0, part.wall_count, LAYOUT_PACKED);
            uint32_t chunk;
            EXPECT_OK(segcast_scene_add_chunk(scene, &laid, &chunk, NULL));
        }
    }
    return scene;
}

static double length_in_layer(const wall *walls, size_t count, uint32_t layer) {
    double length = 0;
    for (const wall *each = walls; each < walls + count; each++) {
        length += each->layers & layer && each->solid == SEGCAST_SOLID_BEHIND
                      ? fabs((double)each->bx - each->ax) + fabs((double)each->by - each->ay)
                      : 0;
    }
    return length;
}

static double length_in_chunks(const segcast_scene *scene, uint32_t layer) {
    double length = 0;
    wall one;
    const segcast_segment_columns columns = {
        &one.ax, &one.ay, &one.bx, &one.by, .layers = &one.layers, .solid = &one.solid};
    for (uint32_t number = SEGCAST_FIRST_CHUNK_SEGMENT;
         segcast_scene_get_segments(scene, &number, 1, &columns, NULL) == SEGCAST_OK; number++) {
        length += length_in_layer(&one, 1, layer);
    }
    return length;
}

/* Rays go through the tiles' exact corners, where a gap would be. A doubled wall would add length.
 */
static void windows_join_with_no_gap_and_no_false_wall(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(40); round++) {
        const segcast_tiles tiles = random_map();
        world whole = walls_of((source){.tiles = &tiles}, 200);
        while (whole.wall_count > 0 && whole.ray_count < 200) {
            const double x = tiles.origin_x + 0.05 * random_int(-2, 26),
                         y = tiles.origin_y + 0.05 * random_int(-2, 26);
            const float column =
                (float)(tiles.origin_x + (double)tiles.tile_width * random_int(0, 12));
            const float row =
                (float)(tiles.origin_y + (double)tiles.tile_width * random_int(0, 12));
            ray *added =
                one_in(2) ? add_ray(&whole, x, y, column, row) : add_ray_at_corner(&whole, x, y, 2);
            added->mask = (uint32_t)random_int(1, 3);
        }
        const caster joined = {.scene = scene_of_windows(tiles), .columns = COLUMNS_T_AND_SEGMENT};
        const caster built_whole = make_caster(&whole, HELD_STATIC, LAYOUT_PACKED, NULL);
        const contact *got = cast_closest(&joined, &whole),
                      *wanted = cast_closest(&built_whole, &whole);
        for (size_t i = 0; i < whole.ray_count; i++) {
            assert_int_equal(bits_of(got[i].t), bits_of(wanted[i].t));
            assert_int_equal(got[i].segment == SEGCAST_NONE, wanted[i].segment == SEGCAST_NONE);
        }
        expect_inside(&joined, &whole, find_inside(&built_whole, &whole));
        for (uint32_t layer = 1; layer <= 4; layer *= 2) {
            EXPECT_NEAR(length_in_chunks(joined.scene, layer),
                        length_in_layer(whole.walls, whole.wall_count, layer), 1e-9);
        }
        release_to(0);
    }
}

static void no_bullet_leaks_where_chunks_meet(void **state) {
    (void)state;
    enum { SIDE = 12, BULLETS = 300 };
    static const uint8_t free_tile = 0;
    const segcast_tiles room = {SIDE,
                                SIDE,
                                &free_tile,
                                .origin_x = -0.3F,
                                .origin_y = 1000.1F,
                                .tile_width = 0.1F,
                                .solid_outside = 1,
                                .stride.solid = SEGCAST_CONSTANT};
    const world outline = walls_of((source){.tiles = &room}, 0);
    const caster asker = {.scene = scene_of_windows(room), .columns = COLUMNS_T_AND_SEGMENT};
    bullet *bullets = temporary(BULLETS, sizeof *bullets);
    for (size_t i = 0; i < BULLETS;
         i++) { /* From the middle, at the corners of the border's tiles. */
        const float seam = (float)(room.origin_x + (double)room.tile_width * random_int(0, SIDE));
        bullets[i] = make_bullet(0.25, 1000.75, 2 * (seam - 0.25), 2 * (room.origin_y - 1000.75));
    }
    for (int frame_number = 0; frame_number < 10; frame_number++) {
        const frame flown = fly_frame(&asker, bullets, BULLETS);
        bullets = flown.bullets;
        assert_in_range(flown.impact_count, BULLETS, SIZE_MAX);
        for (size_t i = 0; i < BULLETS; i++) {
            assert_true(is_inside(&outline, bullets[i].x, bullets[i].y));
        }
    }
}

static void a_window_starts_on_a_tile_and_has_a_size(void **state) {
    (void)state;
    static const uint8_t solid[] = {0, 0, 0, 1, 1, 1};
    segcast_tiles tiles = {3, 2, solid, .unmerged = 1, .window = {2, 1, UINT32_MAX, UINT32_MAX}};
    const known_wall last_tile[] = {
        {2, 1, 3, 1, NONE}, {3, 1, 3, 2, NONE}, {3, 2, 2, 2, NONE}, {2, 2, 2, 1, NONE}};
    expect_walls((source){.tiles = &tiles}, last_tile, 4);
    size_t count;
    tiles.window.height = 0;
    EXPECT_STATUS(segcast_segments_from_tiles(&tiles, NULL, &count), SEGCAST_BAD_OPTION);
    tiles.window.height = 1;
    tiles.window.column = 3;
    EXPECT_STATUS(segcast_segments_from_tiles(&tiles, NULL, &count), SEGCAST_BAD_OPTION);
}

static void digging_a_tunnel_with_no_rebuild(void **state) {
    (void)state;
    static const uint8_t rock = 1;
    uint32_t ids[20 * 9];
    for (uint32_t i = 0; i < COUNT_OF(ids); i++) {
        ids[i] = i;
    }
    const segcast_tiles tiles = {
        20, 9, &rock, ids, .unmerged = 1, .stride.solid = SEGCAST_CONSTANT};
    world map = walls_of((source){.tiles = &tiles}, 2);
    add_ray(&map, -1, 4.5, 21, 4.5);
    add_ray(&map, 0.5, 4.5, 0.5, 9.5);
    caster_set set = every_caster(&map, NULL);
    for (uint32_t column = 0; column <= 20; column++) {
        uint32_t face = column < 20 ? 4 * 20 + column : SEGCAST_NONE;
        const contact *got = NULL;
        for (size_t i = 0; i < backend_count(); i++) { /* These share the static scene. */
            got = cast_closest(&set.each[i], &map);
            assert_int_equal(got[0].id, face);
            assert_true(column == 0 || (got[1].id == 5 * 20 && got[1].y == 5));
        }
        for (uint32_t edge = 0; edge < 4 && column < 20; edge++) {
            EXPECT_OK(segcast_scene_set_enabled(set.each[0].scene, 4 * face + edge, 0));
        }
    }
}

/* A tower between two low blocks of one height, of which one is denser. */
static void outlines_close_where_prisms_change(void **state) {
    (void)state;
    static const uint8_t solid[] = {1, 2, 3, 4};
    float top[] = {NAN, 1, 1, 9, 1}, density[] = {NAN, 1, 1, 1, 2};
    const float bottom[] = {NAN, -1, -1, -1, -1};
    const segcast_tiles tiles = {
        4, 1, solid, .material_bottom = bottom, .material_top = top, .material_density = density};
    const world got = walls_of((source){.tiles = &tiles}, 0);
    assert_int_equal(got.wall_count, 12);
    for (const wall *each = got.walls; each < got.walls + got.wall_count; each++) {
        const float behind = (each->ax + each->bx + each->ay - each->by) / 2;
        const uint8_t material = solid[(size_t)behind];
        assert_true(each->solid == SEGCAST_SOLID_BEHIND && each->bottom == -1 &&
                    each->top == top[material] && each->density == density[material]);
    }
    size_t count;
    density[4] = -1;
    EXPECT_STATUS(segcast_segments_from_tiles(&tiles, NULL, &count), SEGCAST_BAD_DENSITY);
    top[3] = -2;
    EXPECT_STATUS(segcast_segments_from_tiles(&tiles, NULL, &count), SEGCAST_BAD_HEIGHT);
}

static void seams_come_only_with_the_solid_column(void **state) {
    (void)state;
    static const uint8_t solid[] = {0, 1, 1, 0, 1, 1};
    const segcast_tiles tiles = {3, 2, solid, .window = {0, 0, 2, 1}};
    const world got = walls_of((source){.tiles = &tiles}, 0);
    assert_int_equal(got.wall_count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(got.walls[i].solid, i < 2 ? SEGCAST_SOLID_BEHIND : SEGCAST_SEAM_IN_FRONT);
    }
    segcast_segment_buffer plain = lay_buffer(&got, LAYOUT_PACKED);
    plain.solid = NULL;
    size_t count;
    EXPECT_OK(segcast_segments_from_tiles(&tiles, &plain, &count));
    assert_int_equal(count, 2);
}

static void bad_grids_are_refused(void **state) {
    (void)state;
    static const uint8_t solid[4] = {1};
    static const struct {
        segcast_tiles tiles;
        segcast_status status;
    } grids[] = {
        {{2, 2, .solid = NULL}, SEGCAST_MISSING_COLUMN},
        {{2, 2, solid, .tile_width = -1}, SEGCAST_BAD_OPTION},
        {{2, 2, solid, .tile_height = NAN}, SEGCAST_BAD_OPTION},
        {{2, 2, solid, .origin_y = INFINITY}, SEGCAST_BAD_POINT},
        {{2, 2, solid, .tile_width = SEGCAST_MAX_COORDINATE}, SEGCAST_BAD_POINT},
        {{SIZE_MAX / 2 + 1, 2, .solid = solid}, SEGCAST_TOO_MANY},
    };
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        size_t count = 0;
        EXPECT_STATUS(segcast_segments_from_tiles(&grids[i].tiles, NULL, &count), grids[i].status);
    }
}

static const float path_x[] = {0, 4, 0, 7, 1, 2}, path_y[] = {0, 0, 3, 7, 5, 6};
static const segcast_points path_points = {6, path_x, .y = path_y};

static void polygons_polylines_and_points(void **state) {
    (void)state;
    static const uint32_t lengths[] = {3, 0, 1, 2}, ids[] = {10, 11, 12, 13};
    static const uint8_t closed[] = {1, 1, 1, 0};
    static const known_wall wanted[] = {
        {0, 0, 4, 0, 10}, {4, 0, 0, 3, 10}, {0, 3, 0, 0, 10}, {7, 7, 7, 7, 12}, {1, 5, 2, 6, 13}};
    const segcast_paths paths = {4, lengths, closed, .id = ids};
    expect_walls((source){NULL, &path_points, &paths}, wanted, COUNT_OF(wanted));
}

static void paths_share_the_points_equally_by_default(void **state) {
    (void)state;
    static const known_wall wanted[] = {{0, 0, 4, 0, NONE}, {0, 3, 7, 7, NONE}, {1, 5, 2, 6, NONE}};
    const segcast_paths three = {.count = 3}, none = {0};
    const segcast_points no_points = {0};
    expect_walls((source){NULL, &path_points, &three}, wanted, COUNT_OF(wanted));
    expect_walls((source){NULL, &no_points, &none}, NULL, 0);
}

/* The first is counter-clockwise, and the second clockwise. */
static void paths_carry_their_side_and_prism(void **state) {
    (void)state;
    static const float x[] = {0, 4, 0, 0, 0, 4}, y[] = {0, 0, 3, 0, 3, 0}, bottom[] = {-1, 0};
    float top[] = {2, INFINITY}, density[] = {0.5F, 3};
    int8_t solid[2];
    uint8_t closed[] = {1, 1};
    const segcast_points points = {6, x, .y = y};
    const segcast_paths paths = {2,   .closed = closed,  .solid = solid, bottom,
                                 top, .density = density};
    for (int side = -1; side <= 1; side++) {
        solid[0] = solid[1] = (int8_t)side;
        const world got = walls_of((source){NULL, &points, &paths}, 0);
        for (size_t i = 0; i < 6; i++) {
            const wall *each = &got.walls[i];
            assert_true(each->ax == x[i] && each->ay == y[i] &&
                        each->solid == (i < 3 ? side : -side));
            assert_true(each->bottom == bottom[i / 3] && each->top == top[i / 3] &&
                        each->density == density[i / 3]);
        }
    }
    size_t count, bad = 0;
    density[1] = NAN;
    EXPECT_STATUS(segcast_segments_from_paths(&points, &paths, NULL, &count, &bad),
                  SEGCAST_BAD_DENSITY);
    top[1] = -1;
    EXPECT_STATUS(segcast_segments_from_paths(&points, &paths, NULL, &count, &bad),
                  SEGCAST_BAD_HEIGHT);
    closed[1] = 0;
    EXPECT_STATUS(segcast_segments_from_paths(&points, &paths, NULL, &count, &bad),
                  SEGCAST_BAD_SOLID);
    assert_int_equal(bad, 1);
    solid[0] = 2;
    EXPECT_STATUS(segcast_segments_from_paths(&points, &paths, NULL, &count, &bad),
                  SEGCAST_BAD_SOLID);
    assert_int_equal(bad, 0);
}

static void bad_paths_are_refused(void **state) {
    (void)state;
    static const uint32_t wrapping[] = {0xFFFFFFFFU, 7};
    static const float spoilt[] = {0, 0, 0, 0, NAN, 2e12F};
    const segcast_paths uneven[] = {{.count = 4}, {.count = 0}, {2, .length = wrapping}};
    size_t count = 0, bad_index = 0;
    for (size_t i = 0; i < COUNT_OF(uneven); i++) {
        EXPECT_STATUS(segcast_segments_from_paths(&path_points, &uneven[i], NULL, &count, NULL),
                      SEGCAST_COUNT_MISMATCH);
    }
    const segcast_points points = {6, path_x, .y = spoilt};
    const segcast_paths one = {.count = 1};
    EXPECT_STATUS(segcast_segments_from_paths(&points, &one, NULL, &count, &bad_index),
                  SEGCAST_BAD_POINT);
    assert_int_equal(bad_index, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(merged_edges_face_outward),
        TEST(unmerged_edges_carry_their_tile),
        TEST(random_grids),
        TEST(an_edge_has_the_layers_that_its_neighbour_lacks),
        TEST(windows_join_with_no_gap_and_no_false_wall),
        TEST(no_bullet_leaks_where_chunks_meet),
        TEST(a_window_starts_on_a_tile_and_has_a_size),
        TEST(digging_a_tunnel_with_no_rebuild),
        TEST(outlines_close_where_prisms_change),
        TEST(seams_come_only_with_the_solid_column),
        TEST(bad_grids_are_refused),
        TEST(polygons_polylines_and_points),
        TEST(paths_share_the_points_equally_by_default),
        TEST(paths_carry_their_side_and_prism),
        TEST(bad_paths_are_refused),
    };
    return RUN_TESTS(tests);
}
