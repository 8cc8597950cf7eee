/* Fog as a game uses it, and what it does with bad input. */
#include "support/fogs.h"

/* From rows of text: # is stone, = is glass, and o is solid but has no walls. */
static segcast_tiles tiles_of(const char *text, size_t width, world *subject) {
    static const uint32_t layers[] = {0, 3, 1};
    uint8_t *solid;
    segcast_tiles tiles = random_tiles(width, strlen(text) / width, 0, &solid);
    tiles.material_layers = layers;
    for (size_t i = 0; text[i]; i++) {
        solid[i] = (uint8_t)((text[i] == '#') + 2 * (text[i] == '='));
    }
    *subject = walls_of_tiles(&tiles, 1);
    for (size_t i = 0; text[i]; i++) {
        solid[i] |= text[i] == 'o';
    }
    return tiles;
}

/* A * is lit. Glass does not block the observer. */
static void expect_picture(const world *subject, const segcast_tiles *cells, double x, double y,
                           const char *wanted) {
    crowd observers = crowd_with_room(1);
    add_agent(&observers, x, y)->mask = 2;
    const uint64_t *bits = expect_fog(subject, &observers, cells, NULL);
    char *got = temporary(fog_size(cells) + 1, 1);
    for (size_t i = 0; i < fog_size(cells); i++) {
        got[i] = is_lit(bits, i) ? '*' : '.';
    }
    assert_string_equal(got, wanted);
}

static void a_room_shows_all_28_of_its_wall_tiles(void **state) {
    (void)state;
    world subject;
    segcast_tiles cells = tiles_of("##########."
                                   "#.......##."
                                   "#.......##."
                                   "#.......##."
                                   "#.......##."
                                   "#.......##."
                                   "##########.",
                                   11, &subject);
    expect_picture(&subject, &cells, 4.5, 3.5,
                   "*********.."
                   "*********.."
                   "*********.."
                   "*********.."
                   "*********.."
                   "*********.."
                   "*********..");
    cells.window.column = 7, cells.window.row = 5, cells.window.width = 3, cells.window.height = 2;
    expect_picture(&subject, &cells, 4.5, 3.5, "**.**.");
}

static void glass_shows_and_hides_nothing(void **state) {
    (void)state;
    world subject;
    const segcast_tiles cells = tiles_of(".==o.##.", 8, &subject);
    expect_picture(&subject, &cells, 0.5, 0.5, "***.**..");
}

static void a_round_pillar_lights_its_cell(void **state) {
    (void)state;
    world subject;
    const segcast_tiles cells = tiles_of("..o.o", 5, &subject);
    add_wall(&subject, 2.5, 0.5, 2.5, 0.5)->radius = 0.4F;
    expect_picture(&subject, &cells, 0.5, 0.5, "***..");
    expect_picture(&subject, &cells, 2.2, 0.5, ".....");
}

static void a_doorway_shows_the_floor_diagonally_next_to_it(void **state) {
    (void)state;
    world subject;
    const segcast_tiles cells = tiles_of("....."
                                         "##.##"
                                         ".....",
                                         5, &subject);
    expect_picture(&subject, &cells, 2.5, 1.5,
                   ".***."
                   ".***."
                   ".***.");
}

static void nothing_shows_through_a_diagonal_gap(void **state) {
    (void)state;
    world subject;
    segcast_tiles cells = tiles_of(".##.", 2, &subject);
    expect_picture(&subject, &cells, 0.5, 0.5, "***.");
    cells = tiles_of(".#..", 2, &subject);
    expect_picture(&subject, &cells, 0.5, 0.5, "****");
}

/* The far tile is seen at its corner alone, past the corner of the near one. */
static void a_grazed_corner_lights_its_tile(void **state) {
    (void)state;
    world subject;
    const segcast_tiles cells = tiles_of(".#.."
                                         "...."
                                         "...#"
                                         "....",
                                         4, &subject);
    expect_picture(&subject, &cells, 0.5, 0.5,
                   "**.."
                   "**.."
                   "****"
                   "****");

    /* A body across the diagonal hides that corner, and so does one round the eye. */
    wall *body = add_wall(&subject, 2.5, 2.5, 2.5, 2.5);
    body->radius = 0.25F;
    crowd observers = crowd_with_room(1);
    add_agent(&observers, 0.5, 0.5);
    assert_false(is_lit(expect_fog(&subject, &observers, &cells, NULL), 11));
    body->ax = body->ay = body->bx = body->by = 0.5F;
    assert_int_equal(*expect_fog(&subject, &observers, &cells, NULL), 0);
}

static void a_lamp_on_a_wall_lights_its_own_room_and_that_wall(void **state) {
    (void)state;
    world subject;
    const segcast_tiles cells = tiles_of("#########"
                                         "#...#...#"
                                         "#...#...#"
                                         "#...#...#"
                                         "#########",
                                         9, &subject);
    expect_picture(&subject, &cells, 4, 1.5,
                   "*****...."
                   "*****...."
                   "*****...."
                   "*****...."
                   "*****....");
}

static void an_eye_on_a_face_within_another_solid_sees_nothing(void **state) {
    (void)state;
    world subject = world_with_room(8, 0);
    add_solid_box(&subject, 1, -1, 3, 2, -INFINITY, INFINITY);
    add_solid_box(&subject, 2, -1, 4, 2, -INFINITY, INFINITY);
    expect_picture(&subject, &(segcast_tiles){.width = 5, .height = 1}, 3, 0.5, ".....");
    expect_picture(&subject, &(segcast_tiles){.width = 5, .height = 1}, 4, 0.5, "....*");

    /* One that looks into the solid that it stands on sees its own spot alone. */
    crowd observers = crowd_with_room(1);
    agent *eye = add_agent(&observers, 4, 0.5);
    eye->facing_x = -1, eye->fov = 90;
    const segcast_tiles cells = {.width = 5, .height = 1, .origin_x = 0.5F};
    assert_int_equal(*expect_fog(&subject, &observers, &cells, NULL), 8);
}

static uint64_t fog_from_height(const world *subject, const segcast_tiles *cells, double z) {
    crowd observers = crowd_with_room(1);
    add_agent_with_z(&observers, 0.5, 0.5, z);
    return *expect_fog(subject, &observers, cells, NULL);
}

/* Tile 2 is a wall 1 high, and tile 7 is 9 high. */
static void a_low_wall_hides_the_ground_behind_it(void **state) {
    (void)state;
    const uint8_t solid[] = {0, 0, 1, 0, 0, 0, 0, 2, 0};
    const float top[] = {0, 1, 9}, ground[COUNT_OF(solid)] = {0};
    segcast_tiles cells = {.width = 9, .height = 1, .solid = solid, .material_top = top};
    const world subject = walls_of_tiles(&cells, 0);
    assert_int_equal(fog_from_height(&subject, &cells, 1), 0x07);
    assert_int_equal(fog_from_height(&subject, &cells, 2), 0xFF);
    cells.material_top = NULL;
    assert_int_equal(fog_from_height(&subject, &cells, 2), 0xFF);
    cells.z = ground; /* From 2.5 high, the line over the wall's far edge lands at 4 2/3. */
    assert_int_equal(fog_from_height(&subject, &cells, 2.5), 0xE7);
}

static void an_observer_on_a_plain_wall_sees_nothing(void **state) {
    (void)state;
    world subject;
    const segcast_tiles cells = tiles_of("#..#.", 5, &subject);
    for (size_t i = 0; i < subject.wall_count; i++) {
        subject.walls[i].solid = SEGCAST_PLAIN_WALL;
    }
    expect_picture(&subject, &cells, 1, 0.5, ".....");

    /* With skip_end, it sees the centres that are on its own wall. */
    crowd observers = crowd_with_room(1);
    add_agent(&observers, 1.25, 0.5);
    add_wall(&subject, 1.125, 0.5, 2, 0.5);
    assert_int_equal(
        *expect_fog(&subject, &observers, &cells, &(segcast_query_options){.skip_end = 1}), 2);
}

static void bits_add_up_and_a_bad_observer_adds_none(void **state) {
    (void)state;
    world subject;
    segcast_tiles cells = tiles_of("..##..##..", 10, &subject);
    stage where = open_stage(&subject, STAGE_STATIC, NULL);
    const float x[] = {0.5F, 4.5F, 9.5F}, y[] = {0.5F, 0.5F, 0.5F}, range[] = {9, -1, 9};
    const segcast_agents agents = {.count = 3, .x = x, .y = y, .range = range};
    unsigned char room[1 + sizeof(uint64_t)]; /* The bits need no alignment. */
    size_t bad = 0;
    for (uint32_t accumulate = 0; accumulate < 2; accumulate++) {
        const segcast_query_options options = {.bad_index = &bad, .accumulate = accumulate};
        uint64_t bits = 0x8010;
        memcpy(room + 1, &bits, sizeof bits);
        EXPECT_STATUS(segcast_fog(where.scene, &agents, &cells, (void *)(room + 1), &options),
                      SEGCAST_BAD_AGENT);
        memcpy(&bits, room + 1, sizeof bits);
        assert_int_equal(bits, accumulate ? 0x8397 : 0x387);
        assert_int_equal(bad, 1);
    }
    /* Every second tile as one twice as wide, in a window that overhangs. */
    uint64_t bits = 0;
    cells.width = 5, cells.tile_width = 2, cells.tile_height = 1, cells.stride.solid = 2;
    cells.window.column = 1, cells.window.width = cells.window.height = UINT32_MAX;
    EXPECT_OK(segcast_fog(where.scene, &(segcast_agents){.count = 1, .x = x + 2, .y = y}, &cells,
                          &bits, NULL));
    assert_int_equal(bits, 0xC);
    close_stage(&where);
}

static void bad_calls_are_refused(void **state) {
    (void)state;
    const segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    const float x = 0;
    const segcast_agents agents = {.count = 1, .x = &x, .y = &x};
    const segcast_tiles cells = {.width = 2, .height = 2};
    uint64_t bits = 77;
    EXPECT_STATUS(segcast_fog(NULL, &agents, &cells, &bits, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_fog(scene, NULL, &cells, &bits, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_fog(scene, &agents, NULL, &bits, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_fog(scene, &agents, &cells, NULL, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_fog(scene, &(segcast_agents){.count = 1, .x = &x}, &cells, &bits, NULL),
                  SEGCAST_MISSING_COLUMN);
    const struct {
        segcast_tiles cells;
        segcast_status status;
    } cases[] = {
        {{.width = 50000, .height = 50000}, SEGCAST_TOO_MANY},
        {{.width = 2, .height = 2, .tile_width = -1}, SEGCAST_BAD_OPTION},
        {{.width = 2, .height = 2, .window = {2, 0, 1, 1}}, SEGCAST_BAD_OPTION},
        {{.width = 2, .height = 2, .origin_x = NAN}, SEGCAST_BAD_POINT},
        {{.width = 1, .height = 1, .z = &x}, SEGCAST_BAD_HEIGHT},
        {{.width = 0, .height = 2}, SEGCAST_OK},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT_STATUS(segcast_fog(scene, &agents, &cases[i].cells, &bits, NULL), cases[i].status);
    }
    const segcast_query_options options[] = {{.with_motion = 1}, {.result_stride = 16}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        EXPECT_STATUS(segcast_fog(scene, &agents, &cells, &bits, &options[i]), SEGCAST_BAD_OPTION);
    }
    const float heights[] = {0, 0, NAN, 0};
    size_t bad = 0;
    EXPECT_STATUS(segcast_fog(scene, &(segcast_agents){.count = 1, .x = &x, .y = &x, .z = &x},
                              &(segcast_tiles){.width = 2, .height = 2, .z = heights}, &bits,
                              &(segcast_query_options){.bad_index = &bad}),
                  SEGCAST_BAD_HEIGHT);
    assert_int_equal(bad, 2);
    assert_int_equal(bits, 77);
    EXPECT_OK(segcast_fog(scene, &agents, &cells, &bits, NULL));
    assert_int_equal(bits, 15);
    EXPECT_OK(segcast_fog(scene, &(segcast_agents){0}, &cells, &bits, NULL));
    assert_int_equal(bits, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_room_shows_all_28_of_its_wall_tiles),
        TEST(glass_shows_and_hides_nothing),
        TEST(a_round_pillar_lights_its_cell),
        TEST(a_doorway_shows_the_floor_diagonally_next_to_it),
        TEST(nothing_shows_through_a_diagonal_gap),
        TEST(a_grazed_corner_lights_its_tile),
        TEST(a_lamp_on_a_wall_lights_its_own_room_and_that_wall),
        TEST(an_eye_on_a_face_within_another_solid_sees_nothing),
        TEST(a_low_wall_hides_the_ground_behind_it),
        TEST(an_observer_on_a_plain_wall_sees_nothing),
        TEST(bits_add_up_and_a_bad_observer_adds_none),
        TEST(bad_calls_are_refused),
    };
    return RUN_TESTS(tests);
}
