/* Bullets and rays among segments that move during the frame. */
#include "support/agreement.h"
#include "support/flight.h"
#include "support/generate.h"

static const segcast_query_options timed = {.with_motion = 1};

static world paddle(double x, double speed) {
    world made = one_wall(x, -5, x, 5);
    made.walls->move_x = (float)speed;
    return made;
}

static void a_paddle_meets_a_ball(void **state) {
    (void)state;
    world subject = paddle(1, 1);
    frame after = fly_one(&subject, make_bullet(3.5, 0, -2, 0), NULL);
    expect_state(&after, 2.5, 0, 4, 0, 1, 0);
    assert_true(after.bullets->dx == 4 && after.contacts->t == (float)(2.5 / 3));
    assert_true(after.contacts->nx == 1 && after.arrivals->dx == -2);

    bullet still = make_bullet(1.25, 0, 0, 0);
    after = fly_one(&subject, still, NULL);
    expect_state(&after, 2.75, 0, 2, 0, 1, 0);
    still.loss = 1;
    after = fly_one(&subject, still, NULL);
    expect_state(&after, 2, 0, 1, 0, 1, 0);
    assert_true(after.bullets->x > 2);

    after = fly_one(&subject, make_bullet(0.5, 0, 1.25, 0), NULL); /* The paddle gets away. */
    expect_state(&after, 1.75, 0, 1.25, 0, 0, 0);
}

static void casts_use_motion_only_on_request(void **state) {
    (void)state;
    world subject = paddle(1, 1);
    add_ray(&subject, 3, 0, 0, 0);
    caster still = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, NULL);
    caster moving = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, &timed);
    caster fixed = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, &timed);
    assert_true(cast_closest(&still, &subject)->x == 1 && cast_closest(&fixed, &subject)->x == 1);
    const contact *got = cast_closest(&moving, &subject);
    assert_true(got->t == 0.5F && got->x == 1.5F && got->nx == 1 && got->ny == 0);
    assert_true(got->safe_x > 1.5F && got->safe_x < 1.50001F);
}

static void crossing_courses_always_meet(void **state) {
    (void)state;
    for (int trial = 0; trial < 1000; trial++) {
        const double due = (trial + 0.5) / 1000 + 0.25, turn = random_real(0, TURN);
        const double x = cos(turn), y = sin(turn);
        size_t mark = memory_mark();
        world subject = world_with_room(1, 0);
        wall *body = add_circle(&subject, -due * x, -due * y, 0.35);
        body->move_x = (float)x, body->move_y = (float)y;
        caster asker = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, NULL);
        bullet shot = make_bullet(due * y, -due * x, -y, x);
        shot.bounces_left = 0;
        frame after = fly_frame(&asker, &shot, 1);
        if (due - 0.35 / sqrt(2) < 1) {
            assert_int_equal(after.bullets->flags, SEGCAST_BULLET_STOPPED);
            assert_true(after.bullets->x == after.contacts->safe_x);
            EXPECT_NEAR(after.contacts->t, due - 0.35 / sqrt(2), 1e-6);
        } else {
            assert_int_equal(after.impact_count, 0);
        }
        release_to(mark);
    }
}

static void later_legs_meet_a_mover_where_it_then_is(void **state) {
    (void)state;
    world subject = paddle(10, -4);
    add_wall(&subject, 0, -5, 0, 5);
    frame after = fly_one(&subject, make_bullet(2, 0, -10, 0), NULL);
    assert_int_equal(after.impact_count, 2);
    EXPECT_NEAR(after.contacts[1].t, 6.0 / 7, 1e-6);
    expect_state(&after, 4, 0, -18, 0, 2, 0);
}

static void one_sided_movers_go_by_the_relative_course(void **state) {
    (void)state;
    world subject = paddle(1, 2);
    subject.walls->one_sided = 1;
    frame after = fly_one(&subject, make_bullet(1.5, 0, 1, 0), NULL);
    expect_state(&after, 3.5, 0, 3, 0, 1, 0);
    subject.walls->move_x = -2;
    after = fly_one(&subject, make_bullet(0.5, 0, -1, 0), NULL);
    expect_state(&after, -0.5, 0, -1, 0, 0, 0);
}

/* The game rounds the platform's place in every frame, and the library the rider's. */
static void a_rider_stays_on_its_platform(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(24); round++) {
        const double place = ldexp(1, random_int(0, 12)), slope = one_in(2) ? 0 : 0.1;
        world subject = one_wall(place - 99, place - 99 * slope, place + 99, place + 99 * slope);
        subject.walls->move_x = (float)random_real(-0.1, 0.1);
        subject.walls->move_y = (float)random_real(0.01, 0.1);
        bullet rider = make_bullet(place, place + 0.6, 0, 0);
        rider.radius = round % 3 ? 0.5F : 0;
        rider.loss = 1;
        const float gravity = round % 2 ? 0.001F : 0;
        for (size_t step = 0, mark = memory_mark(); step < 200; step++, release_to(mark)) {
            caster asker = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, NULL);
            rider.dy -= gravity;
            rider = *fly_frame(&asker, &rider, 1).bullets;
            advance_walls(&subject);
            const wall *deck = subject.walls;
            assert_int_equal(rider.flags, 0);
            assert_int_equal(segcast_side(deck->ax, deck->ay, deck->bx, deck->by, rider.x, rider.y),
                             -1);
        }
    }
}

static void set_motion(world *walls, size_t first, double x, double y) {
    for (wall *each = walls->walls + first; each < walls->walls + walls->wall_count; each++) {
        each->move_x = (float)x, each->move_y = (float)y;
    }
}

/* Flies the bullets in place, and moves the walls. */
static void play_frame(world *subject, bullet *shots, size_t count, uint32_t max_legs) {
    const size_t mark = memory_mark();
    const segcast_bullets before = bullet_columns(shots, count);
    const segcast_flight after = flight_columns(shots);
    const caster asker = make_caster(subject, HELD_MOVING, LAYOUT_PACKED, NULL);
    EXPECT_OK(segcast_fly(asker.scene, &before, &after, NULL, NULL,
                          &(segcast_query_options){.max_legs = max_legs}));
    advance_walls(subject);
    release_to(mark);
}

static void expect_inside(const world *room, const bullet *shots, size_t count, uint32_t flags) {
    for (const bullet *each = shots; each < shots + count; each++) {
        if ((each->flags & ~flags) || !is_inside(room, each->x, each->y)) {
            print_bullet("after", each);
            fail_msg("bullet %u is outside, or has the wrong flags", (unsigned)(each - shots));
        }
    }
}

static void a_room_that_moves_carries_a_bullet_in_its_sharp_corner(void **state) {
    (void)state;
    world room = one_wall(0, 0, 10, 0);
    add_wall(&room, 10, 0, 0, 3);
    add_wall(&room, 0, 3, 0, 0);
    set_motion(&room, 0, -0.25, 0);
    bullet shot = make_bullet(8, 0.25, 0, 0);
    shot.loss = 0.5F;
    for (int step = 0; step < 100; step++) {
        shot = *fly_one(&room, shot, NULL).bullets;
        advance_walls(&room);
        expect_inside(&room, &shot, 1, SEGCAST_BULLET_CAPPED);
    }
    EXPECT_NEAR(shot.dx, -0.25, 0.01);
}

/* Some stop at their first contact, and some have a radius of less than a float step. */
static void fill_with_bullets(bullet *shots, size_t count, double x, double y) {
    static const float radii[] = {0, 0.1F, 1e-6F};
    for (size_t i = 0; i < count; i++) {
        shots[i] = make_bullet(x, y, random_real(-2, 2), random_real(-2, 2));
        shots[i].loss = (float)(i % 5) / 4;
        shots[i].radius = radii[i % 3];
        shots[i].bounces_left = i % 7 ? SEGCAST_UNLIMITED : 0;
    }
}

static void nothing_leaves_a_room_that_moves(void **state) {
    (void)state;
    enum { COUNT = 45 };
    static const uint32_t legs[] = {0, 1, 4, 64};
    for (size_t round = 0; round < 4 + scaled(12); round++) {
        const double place = ldexp(1, random_int(0, 14));
        world room = world_with_room(5, 0);
        add_star_room(&room, place, -place, 10, 5);
        set_motion(&room, 0, random_real(-1, 1), random_real(-1, 1));
        bullet shots[COUNT];
        fill_with_bullets(shots, COUNT, place, -place);
        for (size_t step = 0; step < 150; step++) {
            play_frame(&room, shots, COUNT, legs[round % 4]);
            expect_inside(&room, shots, COUNT, SEGCAST_BULLET_CAPPED | SEGCAST_BULLET_STOPPED);
        }
    }
}

static void a_corridor_that_just_fits_carries_a_body(void **state) {
    (void)state;
    world room = world_with_room(4, 0);
    add_box(&room, 0, 0, 9, 1);
    set_motion(&room, 0, 0.013, 0.07);
    bullet body = make_bullet(4, 0.5, 0, 0);
    body.radius = 0.5F, body.loss = 1;
    for (int step = 0; step < 300; step++) {
        play_frame(&room, &body, 1, 0);
        expect_inside(&room, &body, 1, SEGCAST_BULLET_CAPPED);
    }
    EXPECT_NEAR(body.y, room.walls->ay + 0.5, 1e-3);
}

/* It gets a little way into a crack of two float steps, between a crate and the room's wall. */
static void a_crack_between_walls_that_move_together_keeps_no_bullet(void **state) {
    (void)state;
    world subject = world_with_room(8, 0), solid = world_with_room(4, 0);
    add_box(&subject, 0, 0, 64, 64);
    add_solid_box(&subject, 0x1p-20, 1, 1, 2, -INFINITY, INFINITY);
    set_motion(&subject, 0, 0, 0.25);
    bullet shot = make_bullet(0x1p-20, 0.5, -0x1.4p-20, 1.25);
    shot.bounces_left = 0;
    shot = *fly_one(&subject, shot, NULL).bullets;
    add_box(&solid, 0x1p-20, 1.25, 1, 2.25);
    assert_true(shot.flags == SEGCAST_BULLET_STOPPED && shot.x > 0 &&
                !is_inside(&solid, shot.x, shot.y));
}

/* The room passes through a still crate, a still pillar and a paddle. Its walls cross each other at
 * the corners, and all of it is within a still room. */
static void a_crushed_bullet_stays_in_its_moving_room(void **state) {
    (void)state;
    enum { COUNT = 105 };
    world subject = world_with_room(14, 0), outline = world_with_room(4, 0);
    add_box(&subject, -99, -99, 99, 99);
    add_box(&subject, 3, -3, 5, 3);
    add_circle(&subject, 9, 1.5, 1);
    add_wall(&subject, 30, -9, 30, 9)->move_x = -0.2F;
    add_box(&outline, -2, -2, 2, 2);
    for (int side = -2; side <= 2; side += 4) {
        add_wall(&subject, side, -2.5, side, 2.5);
        add_wall(&subject, -2.5, side, 2.5, side);
    }
    set_motion(&subject, 10, 0.3, 0);
    set_motion(&outline, 0, 0.3, 0);
    bullet shots[COUNT];
    fill_with_bullets(shots, COUNT, 0, 0);
    size_t crushed = 0;
    for (int step = 0; step < 80; step++) {
        play_frame(&subject, shots, COUNT, 0);
        advance_walls(&outline);
        expect_inside(&outline, shots, COUNT, ~0U);
        for (bullet *each = shots; each < shots + COUNT; each++) {
            crushed += (each->flags & SEGCAST_BULLET_CRUSHED) != 0;
        }
    }
    assert_true(crushed >= COUNT);
}

/* The piston slants, so the last room is a sliver in one corner. */
static void a_piston_leaves_no_bullet_behind_while_there_is_room(void **state) {
    (void)state;
    enum { COUNT = 105 };
    world subject = world_with_room(5, 0);
    add_box(&subject, -9, -2, 2, 2);
    wall *piston = add_wall(&subject, -2, -3, -1.9, 3);
    piston->move_x = 0.03125F;
    bullet shots[COUNT];
    fill_with_bullets(shots, COUNT, 0, 0);
    while (piston->ax < 1.93F) {
        play_frame(&subject, shots, COUNT, 0);
        for (bullet *each = shots; each < shots + COUNT; each++) {
            assert_true(each->x < 2 && fabsf(each->y) < 2);
            assert_int_equal(
                segcast_side(piston->ax, piston->ay, piston->bx, piston->by, each->x, each->y), 1);
        }
    }
}

static void a_bullet_is_crushed_but_never_pushed_through(void **state) {
    (void)state;
    for (int kind = 0; kind < 20; kind++) {
        world subject = paddle(-3, 0.7);
        add_wall(&subject, 0, -5, 0, 5);
        bullet shot = make_bullet(-1, 0, 0, 0);
        shot.loss = (float)(kind % 5) / 4;
        shot.radius = kind % 2 ? 0.5F : 0;
        const segcast_query_options options = {.max_legs = kind < 10 ? 0 : 64};
        int crushed_in = -1;
        for (int step = 0; step < 8; step++) {
            shot = *fly_one(&subject, shot, &options).bullets;
            advance_walls(&subject);
            assert_true(shot.x < 0 && (subject.walls->ax > 0 || shot.x > subject.walls->ax));
            if ((shot.flags & SEGCAST_BULLET_CRUSHED) && crushed_in < 0) {
                assert_true(shot.dx == 0 && shot.dy == 0 && shot.flags == SEGCAST_BULLET_CRUSHED);
                crushed_in = step;
            }
        }
        assert_int_equal(crushed_in, shot.radius > 0 ? 2 : 4);
    }
}

/* The mover overlaps the corner, and draws back too slowly to make room. */
static void a_bullet_with_no_room_to_bounce_is_crushed(void **state) {
    (void)state;
    world subject = one_wall(-145.432358, -137.293213, -124.9095, -156.197357);
    add_wall(&subject, -124.9095, -156.197357, 0, 0);
    wall *mover = add_wall(&subject, -127.760628, -155.551865, -121.247993, -156.300751);
    mover->radius = 3.13698816F, mover->one_sided = 1;
    mover->move_x = -0.174175218F, mover->move_y = 0.0366319157F;
    frame after =
        fly_one(&subject, make_bullet(-124.909508, -156.197327, 206.178238, -48.5059128), NULL);
    assert_true(after.bullets->flags & SEGCAST_BULLET_CRUSHED);
    assert_true(after.bullets->dx == 0 && after.bullets->dy == 0);
}

static void a_mover_squeezes_a_body_along_a_slope(void **state) {
    (void)state;
    world subject = paddle(-0.5, 0.1);
    add_wall(&subject, -5, -6, 5, 4);
    bullet body = make_bullet(0, 0, 0, 0);
    body.radius = 0.25F, body.loss = 1;
    for (int step = 0; step < 30; step++) {
        body.dx = body.dy = 0;
        body = *fly_one(&subject, body, NULL).bullets;
        advance_walls(&subject);
        assert_int_equal(body.flags, 0);
    }
    EXPECT_NEAR(body.x, 2.75, 1e-3);
    EXPECT_NEAR(body.y, 1.75 + 0.25 * sqrt(2), 1e-3);
}

static void expect_casts_agree(const world *subject, const segcast_query_options *options) {
    caster reference = make_reference(subject, options);
    const answers wanted = ask_everything(&reference, subject);
    caster_set set = every_caster(subject, options);
    for (caster *asker = set.each; asker < set.each + set.count; asker++) {
        if (asker->held == HELD_MOVING || asker->held == HELD_FLAT) {
            expect_answers(asker, subject, &wanted);
        }
    }
}

static void every_back_end_agrees(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < WORLD_KIND_COUNT * scaled(8); round++) {
        world subject =
            generate_world((world_kind)(round % WORLD_KIND_COUNT), 30, 60, random_features());
        segcast_query_options options = random_options();
        options.skip_leaving = one_in(2);
        if (options.skip_leaving) {
            expect_agreement(&subject, &options);
        }
        add_motion(&subject);
        options.with_motion = 1;
        expect_casts_agree(&subject, &options);
        options.skip_start = options.skip_end = 0;
        fly_everywhere(&subject, bullets_along_rays(&subject, true), subject.ray_count, &options);
        release_to(mark);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_paddle_meets_a_ball),
        TEST(casts_use_motion_only_on_request),
        TEST(crossing_courses_always_meet),
        TEST(later_legs_meet_a_mover_where_it_then_is),
        TEST(one_sided_movers_go_by_the_relative_course),
        TEST(a_rider_stays_on_its_platform),
        TEST(a_room_that_moves_carries_a_bullet_in_its_sharp_corner),
        TEST(nothing_leaves_a_room_that_moves),
        TEST(a_corridor_that_just_fits_carries_a_body),
        TEST(a_crack_between_walls_that_move_together_keeps_no_bullet),
        TEST(a_crushed_bullet_stays_in_its_moving_room),
        TEST(a_piston_leaves_no_bullet_behind_while_there_is_room),
        TEST(a_bullet_is_crushed_but_never_pushed_through),
        TEST(a_bullet_with_no_room_to_bounce_is_crushed),
        TEST(a_mover_squeezes_a_body_along_a_slope),
        TEST(every_back_end_agrees),
    };
    return RUN_TESTS(tests);
}
