/* segcast_inside on small worlds whose answers are plain to see. */
#include "support/neighbors.h"
#include "support/shapes.h"

enum { INSIDE = SEGCAST_SOLID_INSIDE, OUTSIDE = SEGCAST_SOLID_OUTSIDE, ROOM = 200 };

static void expect_from(const caster *asker, const world *subject, const char *wanted) {
    const uint8_t *inside = find_inside(asker, subject);
    char *got = temporary(subject->ray_count + 1, 1);
    for (size_t i = 0; i < subject->ray_count; i++) {
        got[i] = (char)('0' + inside[i]);
    }
    assert_string_equal(got, wanted);
}

static void expect_whole(const world *subject, const char *wanted) {
    for (size_t i = 0; i < WHOLE_HOLDINGS; i++) {
        const caster asker = hold_whole(subject, i);
        expect_from(&asker, subject, wanted);
    }
}

/* An empty world, with probes along one level line. */
static world probing(double y, const double *along, size_t count) {
    world subject = world_with_room(ROOM, count + 4);
    for (size_t i = 0; i < count; i++) {
        add_probe(&subject, along[i], y, 100);
    }
    return subject;
}

#define PROBING(y, ...)                                                                            \
    probing(y, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

static void a_courtyard_with_a_solid_in_it(void **state) {
    (void)state;
    world subject = PROBING(5, -1, 0, 1, 2, 3, 4, 5, 7, 11);
    add_made_box(&subject, 2, 2, 8, 8, OUTSIDE);
    add_made_box(&subject, 0, 0, 10, 10, INSIDE);
    add_made_box(&subject, 4, 4, 6, 6, INSIDE);
    expect_whole(&subject, "011101100");
    const wall *forward = temporary_copy(subject.walls, 12, sizeof *forward);
    for (size_t i = 0; i < 4; i++) { /* The hole's faces come last to first, beside a loose face. */
        subject.walls[i] = forward[3 - i];
    }
    add_wall(&subject, 20, 0, 21, 0)->solid = SEGCAST_SOLID_BEHIND;
    expect_whole(&subject, "011101100");
}

static void a_hole_is_in_one_solid_alone(void **state) {
    (void)state;
    world subject = PROBING(5, 3, 7, 11);
    add_made_box(&subject, 0, 0, 10, 10, INSIDE);
    add_made_box(&subject, 2, 2, 8, 8, OUTSIDE);
    add_made_box(&subject, 2, 3, 4, 7, OUTSIDE);
    add_made_box(&subject, 6, -5, 12, 15, INSIDE);
    expect_whole(&subject, "011");
}

static void each_shell_has_the_holes_that_follow_it(void **state) {
    (void)state;
    world subject = PROBING(4.5, 0.5, 1.5, 3, 4.5);
    add_made_box(&subject, 0, 0, 9, 9, INSIDE);
    add_made_box(&subject, 2, 2, 7, 7, OUTSIDE);
    add_made_box(&subject, 1, 1, 8, 8, INSIDE);
    add_made_box(&subject, 4, 4, 5, 5, OUTSIDE);
    expect_whole(&subject, "1110");
    subject.wall_count = 8; /* An island in the courtyard, whose own hole comes first. */
    add_made_box(&subject, 4, 4, 5, 5, OUTSIDE);
    add_made_box(&subject, 3, 3, 6, 6, INSIDE);
    expect_whole(&subject, "1110");
}

static void a_hole_in_a_shell_of_loose_faces(void **state) {
    (void)state;
    world subject = PROBING(5, -1, 1, 3, 5, 11);
    wall *first = add_made_box(&subject, 0, 0, 10, 10, INSIDE);
    first->ax = 10, first->bx = 0, first->solid = SEGCAST_SOLID_IN_FRONT;
    add_made_box(&subject, 2, 2, 8, 8, OUTSIDE);
    add_made_box(&subject, 4, 4, 6, 6, INSIDE);
    expect_whole(&subject, "01010");
}

static void loose_faces_have_the_hole_that_follows_them(void **state) {
    (void)state;
    world subject = PROBING(6.5, 4.5, 5.5, 6.5);
    wall *loose = add_made_box(&subject, 4, 4, 8, 8, INSIDE);
    const wall first = loose[0];
    loose[0] = loose[1], loose[1] = first;
    add_made_box(&subject, 5, 5, 7, 7, OUTSIDE);
    add_made_box(&subject, 3, 4.5, 7.5, 9, INSIDE);
    add_made_box(&subject, 4, 6, 6, 8, OUTSIDE);
    for (size_t i = 0; i < subject.wall_count; i++) {
        subject.walls[i].id = SEGCAST_NONE;
    }
    expect_whole(&subject, "101");
}

/* The room's walls run through rock, but it has tiles' faces in it, and leaves them as they are. */
static void a_room_over_tiles_is_no_hole(void **state) {
    (void)state;
    world subject = PROBING(1.5, -1, 0.25, 0.75, 1.5);
    add_made_tiles(&subject, ROOM,
                   &(segcast_tiles){3, 3, .solid = (uint8_t[]){1, 1, 1, 1, 0, 1, 1, 1, 1}});
    add_made_box(&subject, 0.5, 0.5, 2.5, 2.5, OUTSIDE);
    expect_whole(&subject, "1110");
}

static void a_loose_face_leads_into_a_shell(void **state) {
    (void)state;
    world subject = PROBING(5, -1, 1, 5, 11);
    add_wall(&subject, -3, -3, 0, 0)->solid = SEGCAST_SOLID_BEHIND;
    add_made_box(&subject, 0, 0, 10, 10, INSIDE);
    add_made_box(&subject, 2, 2, 8, 8, OUTSIDE);
    expect_whole(&subject, "0100");
}

static void rooms_overlap_and_hold_crates(void **state) {
    (void)state;
    world subject = PROBING(5, -1, 0, 1, 4, 5.5, 7, 10, 12, 15, 21);
    add_made_box(&subject, 0, 0, 10, 10, OUTSIDE);
    add_made_box(&subject, 14, 0, 4, 10, OUTSIDE);
    add_made_box(&subject, 5, 4, 6, 6, INSIDE);
    add_made_box(&subject, 20, 0, 22, 10, OUTSIDE);
    expect_whole(&subject, "1100100010");
}

/* A door hides all of the first overlap, and the last room is within another. */
static void rooms_overlap_in_any_order(void **state) {
    (void)state;
    static const double boxes[][4] = {{0, 0, 10, 10}, {9, 4, 20, 6}, {8, 3, 11, 7},
                                      {1, 1, 7, 9},   {2, 2, 6, 8},  {3, 3, 5, 7}};
    static const int sides[] = {OUTSIDE, OUTSIDE, INSIDE, OUTSIDE, INSIDE, OUTSIDE};
    for (size_t round = 0; round < 24; round++) {
        world subject = PROBING(5, -1, 0.5, 1.5, 2.5, 4, 8.5, 9.5, 10.5, 15, 21);
        for (size_t i = 0; i < COUNT_OF(boxes); i++) {
            if (round % 3 == 0 || (round % 3 == 1 ? i < 3 : i == 0 || i >= 3)) {
                disorder_outline(add_made_box(&subject, boxes[i][0], boxes[i][1], boxes[i][2],
                                              boxes[i][3], sides[i]),
                                 4);
            }
        }
        if (round < 6) {
            shuffle_faces(subject.walls, subject.wall_count);
        }
        expect_whole(&subject,
                     (const char *[]){"1001011101", "1000011101", "1001000111"}[round % 3]);
    }
}

static void a_room_dug_into_a_closed_map(void **state) {
    (void)state;
    static const uint8_t tiles[] = {0, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1};
    world subject = PROBING(1.5, -1, 0.5, 1.5, 2.5, 3.5, 4.5, 7);
    add_made_tiles(&subject, ROOM, &(segcast_tiles){4, 3, tiles, .solid_outside = 1});
    const caster asker = hold_whole(&subject, 0);
    const size_t map = subject.wall_count;
    add_made_box(&subject, 0.25, 1.25, 6, 1.75, OUTSIDE);
    add_walls_as_chunk(asker.scene, &subject, map, 4);
    expect_from(&asker, &subject, "1010001");
    expect_whole(&subject, "1010001");
}

static void a_small_room_among_many_solids(void **state) {
    (void)state;
    for (size_t gap = 0; gap < 2; gap++) {
        world subject = PROBING(0.5, -9, -2.5, 0.5, 5);
        for (int i = 0; i < 40; i++) {
            add_made_box(&subject, 10 * i, 0, 10 * i + 4, 4, INSIDE);
        }
        add_made_box(&subject, -3, 0, -2, 1, OUTSIDE);
        if (gap) {
            subject.walls[1 + 4 * 9].solid = SEGCAST_PLAIN_WALL;
        }
        shuffle_faces(subject.walls, subject.wall_count);
        expect_whole(&subject, "1011");
    }
}

/* All four corners of the room are in the solid, and yet it is no hole. */
static void a_room_that_spans_a_gulf(void **state) {
    (void)state;
    world subject = PROBING(5, 1.5, 5, 20);
    const float horseshoe[] = {0, 0, 10, 0, 10, 10, 7, 10, 7, 2, 3, 2, 3, 10, 0, 10};
    add_made_path(&subject, horseshoe, 8, INSIDE);
    add_made_box(&subject, 1, 4, 9, 6, OUTSIDE);
    expect_whole(&subject, "101");
}

static void a_room_of_another_call_is_no_hole(void **state) {
    (void)state;
    world subject = PROBING(5, 1, 5, 15, 25);
    add_made_box(&subject, 0, 0, 10, 10, INSIDE);
    add_made_box(&subject, 2, 2, 8, 8, OUTSIDE);
    add_made_box(&subject, 20, 2, 28, 8, OUTSIDE);
    const segcast_segments shell = lay_walls(&subject, 0, 4, LAYOUT_PACKED);
    const caster asker = {.scene = temporary_scene(&shell)};
    const uint32_t first = add_walls_as_chunk(asker.scene, &subject, 4, 4);
    const uint32_t second = add_walls_as_chunk(asker.scene, &subject, 8, 4);
    expect_from(&asker, &subject, "1110");
    EXPECT_OK(segcast_scene_remove_chunk(asker.scene, second));
    expect_from(&asker, &subject, "1111");
    EXPECT_OK(segcast_scene_remove_chunk(asker.scene, first));
    expect_from(&asker, &subject, "1100");
}

static void a_fence_makes_no_solid(void **state) {
    (void)state;
    world subject = PROBING(0, 0.5, 1, 5.5, 9);
    add_probe(&subject, 1, 3, 0);
    add_probe(&subject, 1, -3, 0);
    add_wall(&subject, 0, 0, 1, 0);
    add_wall(&subject, 1, 0, 2, 0);
    add_made_box(&subject, 5, -1, 6, 1, INSIDE);
    expect_whole(&subject, "001000");
}

static void a_clockwise_square_needs_its_solid(void **state) {
    (void)state;
    world subject = PROBING(1, 1, 3);
    const wall *first = add_made_box(&subject, 2, 0, 0, 2, INSIDE);
    assert_true(first->ax == 2 && first->bx == 0 && first->solid == SEGCAST_SOLID_IN_FRONT);
    expect_whole(&subject, "10");

    segcast_segments plain = lay_walls(&subject, 0, 4, LAYOUT_PACKED);
    plain.solid = NULL;
    const segcast_probes probes = lay_probes(&subject, LAYOUT_PACKED);
    uint8_t inside[2] = {7, 7};
    EXPECT_STATUS(segcast_inside(temporary_scene(&plain), &probes, inside, NULL), SEGCAST_NO_FACES);
    assert_non_null(strstr(segcast_status_message(SEGCAST_NO_FACES), "solid"));
    assert_int_equal(inside[0], 7);

    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    EXPECT_OK(segcast_scene_set_moving(scene, &plain, NULL));
    EXPECT_OK(segcast_inside(scene, &probes, inside, NULL));
    uint32_t chunk = 0;
    EXPECT_OK(segcast_scene_add_chunk(scene, &plain, &chunk, NULL));
    EXPECT_STATUS(segcast_inside(scene, &probes, inside, NULL), SEGCAST_NO_FACES);
    EXPECT_OK(segcast_scene_remove_chunk(scene, add_walls_as_chunk(scene, &subject, 0, 4)));
    EXPECT_OK(segcast_inside(scene, &probes, inside, NULL));
    assert_int_equal(inside[0], 0);
}

static void round_segments_and_filters(void **state) {
    (void)state;
    world subject = PROBING(5, 11, 13, 19.5, 25, 35, 41);
    wall *crate = add_made_box(&subject, 20, 0, 30, 10, INSIDE);
    for (size_t i = 0; i < 4; i++) {
        crate[i].radius = 1, crate[i].id = 99, crate[i].layers = 2;
    }
    add_wall(&subject, 15, 5, 15, 5)->radius = 2;
    add_wall(&subject, 40, 0, 40, 10)->radius = 1;
    add_probe(&subject, 25, 5, 0)->ignore2 = 99;
    add_probe(&subject, 25, 5, 0)->mask = 1;
    add_probe(&subject, NAN, 5, 0);
    expect_whole(&subject, "011101001");
    assert_int_equal(inside_everywhere(&subject, NULL)[3], 1);
}

static void a_door_of_two_leaves(void **state) {
    (void)state;
    static const uint8_t tiles[] = {0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0};
    world subject = PROBING(1.25, -0.5, 0.5, 1.5, 2.25, 2.5, 3.5, 4.5);
    add_made_tiles(&subject, ROOM, &(segcast_tiles){5, 3, tiles, .solid_outside = 1});
    const caster asker = hold_whole(&subject, 0);
    const size_t walls = subject.wall_count;
    add_wall(&subject, 2.5, 1, 2.5, 1.5);
    add_wall(&subject, 2.5, 1.5, 2.5, 2);
    const segcast_segments leaves = lay_walls(&subject, walls, 2, LAYOUT_PACKED);
    EXPECT_OK(segcast_scene_set_moving(asker.scene, &leaves, NULL));
    expect_from(&asker, &subject, "1000000");
}

/* A path's faces make a ring, and those of merged tiles are loose. */
static void sides_switched_off(void **state) {
    (void)state;
    for (int as_tiles = 0; as_tiles < 2; as_tiles++) {
        for (uint32_t side = 0; side < 4; side++) {
            world subject = PROBING(0.5, -9, -0.01, 0.5, 1.01, 9);
            add_probe(&subject, 0.5, -0.01, 0);
            add_probe(&subject, 0.5, 1.01, 0);
            if (as_tiles) {
                add_made_tiles(&subject, ROOM, &(segcast_tiles){1, 1, (uint8_t[]){1}, .id = NULL});
            } else {
                add_made_box(&subject, 0, 0, 1, 1, INSIDE);
            }
            const caster asker = hold_whole(&subject, side % 2);
            EXPECT_OK(segcast_scene_set_enabled(asker.scene, side, 0));
            expect_from(&asker, &subject, "0010000");
            for (uint32_t on = 0; on < 2; on++) {
                for (uint32_t i = 0; i < 4; i++) {
                    EXPECT_OK(segcast_scene_set_enabled(asker.scene, i, on));
                }
                expect_from(&asker, &subject, on ? "0010000" : "0000000");
            }
            for (uint32_t i = 0; i < 4; i++) {
                EXPECT_OK(segcast_scene_set_layers(asker.scene, i, 4));
            }
            expect_from(&asker, &subject, "0010000");
            subject.rays[2].mask = 3;
            expect_from(&asker, &subject, "0000000");
        }
    }
}

static void an_outline_with_a_side_missing(void **state) {
    (void)state;
    for (size_t side = 0; side < 8; side++) {
        world subject = PROBING(5, -50, -1, 1, 5, 9, 11, 50);
        add_made_box(&subject, 0, 0, 10, 10, side < 4 ? INSIDE : OUTSIDE)[side % 4].solid = 0;
        expect_whole(&subject, side < 4 ? "0011100" : "1100011");
        if (side < 4) {
            add_made_box(&subject, 4, 4, 6, 6, OUTSIDE);
            expect_whole(&subject, "0010100");
        }
    }
}

static void lone_faces_hold_only_themselves(void **state) {
    (void)state;
    world subject = PROBING(0.5, -9, -0.001, 0, 0.001, 9, 30);
    add_wall(&subject, 0, 0, 0, 1)->solid = SEGCAST_SOLID_BEHIND;
    add_wall(&subject, 20, 3, 21, 3)->solid = SEGCAST_SOLID_IN_FRONT;
    add_wall(&subject, 21, 3, 21, 4)->solid = SEGCAST_SOLID_IN_FRONT;
    subject.rays[1].x = -0.1F, subject.rays[3].x = 0.1F;
    expect_whole(&subject, "001000");
}

static void an_outline_shared_among_calls(void **state) {
    (void)state;
    for (int solid = OUTSIDE; solid <= INSIDE; solid += 2) {
        world subject = PROBING(5, -50, -0.01, 0, 0.01, 5, 9.99, 10.01);
        add_made_box(&subject, 0, 0, 10, 10, solid);
        const segcast_segments first = lay_walls(&subject, 0, 1, LAYOUT_PACKED);
        const segcast_segments moving = lay_walls(&subject, 2, 1, LAYOUT_PACKED);
        const segcast_segments extra = lay_walls(&subject, 3, 1, LAYOUT_PACKED);
        const caster asker = {.scene = temporary_scene(&first), .options.extra = &extra};
        add_walls_as_chunk(asker.scene, &subject, 1, 1);
        EXPECT_OK(segcast_scene_set_moving(asker.scene, &moving, NULL));
        expect_from(&asker, &subject, solid == INSIDE ? "0011110" : "1110001");
    }
}

static void solids_that_move(void **state) {
    (void)state;
    world subject = PROBING(0.5, 0.5, 2.5, 4.5);
    add_made_box(&subject, 0, 0, 1, 1, INSIDE);
    add_made_box(&subject, 2, 0, 3, 1, INSIDE);
    add_made_box(&subject, 4, 0, 5, 1, INSIDE);
    const segcast_segments two = lay_walls(&subject, 0, 8, LAYOUT_PACKED);
    segcast_segments third = lay_walls(&subject, 8, 4, LAYOUT_PACKED);
    const caster asker = {.scene = temporary_scene(&(segcast_segments){0})};
    EXPECT_OK(segcast_scene_set_moving(asker.scene, &two, NULL));
    expect_from(&asker, &subject, "110");
    third.solid = NULL;
    EXPECT_OK(segcast_scene_update_moving(asker.scene, NULL, &third, NULL));
    expect_from(&asker, &subject, "011");
    const uint32_t second[] = {4, 5, 6, 7};
    const char *const wanted[] = {"101", "001", "011"};
    for (int solid = -1; solid <= 1; solid++) {
        const segcast_segments sides = {
            .count = 4, .solid = &(int8_t){(int8_t)solid}, .stride.solid = SEGCAST_CONSTANT};
        EXPECT_OK(segcast_scene_update_moving(asker.scene, second, &sides, NULL));
        expect_from(&asker, &subject, wanted[solid + 1]);
    }
    EXPECT_OK(segcast_scene_set_moving(asker.scene, &(segcast_segments){0}, NULL));
    expect_from(&asker, &subject, "000");
}

static void deep_nests_and_a_long_row(void **state) {
    (void)state;
    enum { NESTS = 300, CRATES = 2000 };
    world subject = world_with_room((size_t)4 * (2 * NESTS + CRATES), 6);
    for (int i = 0; i < 2 * NESTS; i++) {
        add_made_box(&subject, i, i, 2000 - i, 2000 - i, i % 2 ? OUTSIDE : INSIDE);
    }
    for (int i = 0; i < CRATES; i++) {
        add_made_box(&subject, 2 * i, -3, 2 * i + 1, -2, INSIDE);
    }
    add_probe(&subject, 400.5, 1000, 0);
    add_probe(&subject, 401.5, 1000, 0);
    add_probe(&subject, 1000, 1000, 0);
    add_probe(&subject, -1, -2.5, 0);
    add_probe(&subject, 1001.5, -2.5, 0);
    add_probe(&subject, 1002.5, -2.5, 0);
    const caster asker = hold_whole(&subject, 0);
    expect_from(&asker, &subject, "100001");
}

/* The solids cover all of the room but a strip, in which the first query's extra crate stands. */
static void extra_faces_leave_no_trace(void **state) {
    (void)state;
    world subject = PROBING(5, -9, 7.125), crate = world_with_room(4, 0);
    wall *room = add_made_box(&subject, 0, 0, 10, 10, OUTSIDE);
    const wall first = room[0];
    room[0] = room[1];
    room[1] = first;
    add_made_box(&subject, -1, -1, 7, 41, INSIDE);
    add_made_box(&subject, 8, -1, 11, 41, INSIDE);
    add_made_box(&crate, 7.25, 4, 7.75, 6, INSIDE);
    const segcast_segments extra = lay_walls(&crate, 0, 4, LAYOUT_PACKED);
    const caster fresh = hold_whole(&subject, 1);
    caster used = hold_whole(&subject, 1);
    used.options.extra = &extra;
    find_inside(&used, &subject);
    used.options.extra = NULL;
    assert_memory_equal(find_inside(&used, &subject), find_inside(&fresh, &subject), 2);
    expect_whole(&subject, "10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_courtyard_with_a_solid_in_it),
        TEST(a_hole_is_in_one_solid_alone),
        TEST(each_shell_has_the_holes_that_follow_it),
        TEST(a_hole_in_a_shell_of_loose_faces),
        TEST(loose_faces_have_the_hole_that_follows_them),
        TEST(a_room_over_tiles_is_no_hole),
        TEST(a_loose_face_leads_into_a_shell),
        TEST(rooms_overlap_and_hold_crates),
        TEST(rooms_overlap_in_any_order),
        TEST(a_room_dug_into_a_closed_map),
        TEST(a_small_room_among_many_solids),
        TEST(a_room_that_spans_a_gulf),
        TEST(a_room_of_another_call_is_no_hole),
        TEST(extra_faces_leave_no_trace),
        TEST(a_fence_makes_no_solid),
        TEST(a_clockwise_square_needs_its_solid),
        TEST(round_segments_and_filters),
        TEST(a_door_of_two_leaves),
        TEST(sides_switched_off),
        TEST(an_outline_with_a_side_missing),
        TEST(lone_faces_hold_only_themselves),
        TEST(an_outline_shared_among_calls),
        TEST(solids_that_move),
        TEST(deep_nests_and_a_long_row),
    };
    return RUN_TESTS(tests);
}
