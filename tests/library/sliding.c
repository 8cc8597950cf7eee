/* Bodies that touch, slide and come to rest. */
#include "support/expected.h"
#include "support/flight.h"
#include "support/random.h"

static const segcast_query_options leaving = {.skip_leaving = 1};

static bullet make_body(double x, double y, double radius, double dx, double dy) {
    bullet body = make_bullet(x, y, dx, dy);
    body.radius = (float)radius;
    body.loss = 1;
    return body;
}

/* One frame on the default back end. */
static bullet stepped(const caster *asker, bullet body) {
    segcast_bullets before = bullet_columns(&body, 1);
    segcast_flight after = flight_columns(&body);
    EXPECT_OK(segcast_fly(asker->scene, &before, &after, NULL, NULL, &asker->options));
    return body;
}

/* Gives the body its first delta again in each frame. */
static bullet pushed(const caster *asker, bullet body, int frames) {
    const float dx = body.dx, dy = body.dy;
    for (int step = 0; step < frames; step++) {
        body.dx = dx, body.dy = dy;
        body = stepped(asker, body);
        assert_int_equal(body.flags, 0);
    }
    return body;
}

static void a_touching_body_may_leave_or_slide_but_not_sink(void **state) {
    (void)state;
    for (int seam = -1; seam < 4; seam++) {
        world subject = world_with_room(2, 4);
        add_wall(&subject, -10, 0, seam < 0 ? 10 : seam, 0);
        if (seam >= 0) {
            add_wall(&subject, seam, 0, 10, 0);
        }
        const double deltas[][2] = {{0, 5}, {5, 0}, {-5, 0}};
        for (size_t i = 0; i < COUNT_OF(deltas); i++) {
            double dx = deltas[i][0], dy = deltas[i][1];
            add_ray(&subject, 0, 1, dx, 1 + dy)->radius = 1;
            EXPECT_MISS(&subject, &leaving);
            frame after = fly_one(&subject, make_body(0, 1, 1, dx, dy), NULL);
            expect_state(&after, dx, 1 + dy, dx, dy, 0, 0);
        }
        add_ray(&subject, -2, 1, -2, -4)->radius = 1;
        EXPECT_CONTACTS(&subject, &leaving, {0, 0, 0, 1});
        frame after = fly_one(&subject, make_body(0, 1, 1, 5, -5), NULL);
        expect_state(&after, 5, 1, 5, 0, 1, 0);
        assert_true(after.bullets->y == 1);
    }
}

static void a_body_that_touches_a_wall_flies_off_by_default(void **state) {
    (void)state;
    world subject = one_wall(0, -9, 0, 9);
    bullet body = make_bullet(0.5, 0, 1, 0);
    body.radius = 0.5F;
    const frame after = fly_one(&subject, body, NULL);
    expect_state(&after, 1.5, 0, 1, 0, 0, 0);
}

static void an_overlapping_body_goes_no_deeper(void **state) {
    (void)state;
    world subject = one_wall(-10, 0, 10, 0);
    frame after = fly_one(&subject, make_body(0, 0.25, 1, 2, -3), NULL);
    expect_state(&after, 2, 0.25, 2, 0, 1, 0);
    after = fly_one(&subject, make_body(0, 0.25, 1, 2, 0.125), NULL);
    expect_state(&after, 2, 0.375, 2, 0.125, 0, 0);
    after = fly_one(&subject, make_body(0, 0, 1, 2, -3), NULL); /* It is as deep as can be. */
    expect_state(&after, 2, -3, 2, -3, 0, 0);
    after = fly_one(&subject, make_body(0, 0, 0, 2, 3), NULL); /* A thin one is stuck. */
    expect_state(&after, 0, 0, 2, 3, 0, SEGCAST_BULLET_IN_CONTACT);
}

static void no_seam_snags_a_body_that_just_touches(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(200); round++) {
        const float radius = (float)random_real(0.1, 3), seam = (float)random_real(-1, 1);
        world subject = world_with_room(8, 1);
        add_box(&subject, -50, -9, seam, 0);
        add_box(&subject, seam, -9, 50, 0);
        double x = one_in(2) ? seam - ldexp(1, -random_int(0, 40)) : random_real(-9, -1);
        add_ray(&subject, x, radius, random_real(1, 9), radius)->radius = radius;
        caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, &leaving);
        assert_false(*cast_blocked(&asker, &subject));
    }
}

/* Each tile has four edges, and the floor's height and the radius are no round numbers. */
static void a_body_that_falls_all_the_while_crosses_tiles_smoothly(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(30); round++) {
        const double left = ldexp(1, random_int(0, 11)), top = random_real(-left, left);
        const double radius = random_real(0.2, 0.5), pace = random_real(0.02, 0.2);
        world subject = world_with_room(100, 0);
        for (int tile = 0; tile < 25; tile++) {
            add_box(&subject, left + tile, top - 1, left + tile + 1, top);
        }
        caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        bullet body = make_body(left + 0.5, top + radius, radius, pace, 0);
        const double step_size = ldexp(left + 25, -23);
        for (int step = 0; step < 100; step++) {
            body.dx = (float)pace, body.dy -= 0.01F;
            const bullet next = stepped(&asker, body);
            assert_int_equal(next.flags, 0);
            EXPECT_NEAR(next.x - body.x, pace, 4 * step_size + pace / 100);
            EXPECT_NEAR(next.y, top + radius, 8 * step_size + 0.01);
            body = next;
        }
    }
}

static void one_way_platforms_hold_only_what_is_above(void **state) {
    (void)state;
    world subject = world_with_room(1, 4);
    add_wall(&subject, 10, 0, -10, 0)->one_sided = 1;
    frame after = fly_one(&subject, make_body(0, -0.5, 1, 0.2, -0.1), NULL);
    expect_state(&after, 0.2, -0.6, 0.2, -0.1, 0, 0);
    after = fly_one(&subject, make_body(0, 0.5, 1, 0.2, -0.1), NULL);
    expect_state(&after, 0.2, 0.5, 0.2, 0, 1, 0);
    after = fly_one(&subject, make_body(0, -2, 1, 0, 4), NULL);
    expect_state(&after, 0, 2, 0, 4, 0, 0);
    subject.walls->bx = 0;
    add_ray(&subject, -5, -0.5, 5, -0.51)->radius = 1;
    EXPECT_MISS(&subject, NULL);
    add_ray(&subject, -5, 0.25, 5, -2.25)->radius = 1; /* It is below when it gets there. */
    EXPECT_MISS(&subject, NULL);
    add_ray(&subject, -0.6, 2.8, -0.6, -1.2)->radius = 1;
    EXPECT_CONTACTS(&subject, NULL, {0, 0.5, -0.6, 0.8});
}

static void a_wall_that_holds_a_bullet_comes_before_one_that_it_may_leave(void **state) {
    (void)state;
    world subject = one_wall(10, 0, -10, 0);
    subject.walls->radius = 1;
    add_wall(&subject, 0, -10, 0, 10)->move_x = 0.25F;
    frame after = fly_one(&subject, make_body(0, 0.5, 0, -1, -1), NULL);
    expect_state(&after, 0, 0.5, -1, -1, 0, SEGCAST_BULLET_IN_CONTACT);
    assert_true(after.impact_count == 1 && after.contacts->segment == 1);
}

static void a_tangent_is_no_contact(void **state) {
    (void)state;
    world subject = world_with_room(1, 0);
    add_circle(&subject, 0, 0, 1);
    bullet shot = make_bullet(-2, 1, 4, 0);
    shot.bounces_left = 0;
    frame after = fly_one(&subject, shot, NULL);
    expect_state(&after, 2, 1, 4, 0, 0, 0);
}

static void a_wedge_with_loss_is_left_or_rested_in(void **state) {
    (void)state;
    world subject = one_wall(84, 100.25, 100, 100);
    add_wall(&subject, 100, 100, 84, 99.75);
    add_wall(&subject, 84, 99.75, 84, 100.25);
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    for (int loss = 0; loss <= 64; loss++) {
        for (int slant = 0; slant < 32; slant += 4) {
            bullet shot = make_bullet(88, 100, 1, -slant / 512.0);
            shot.loss = (float)loss / 64;
            for (int step = 0, stalls = 0; step < 40; step++) {
                const bullet next = stepped(&asker, shot);
                bool stalled = fabsf(next.x - shot.x) < 1e-3F && fabsf(next.dx) > 0.1F;
                stalls = stalled ? stalls + 1 : 0;
                assert_true(stalls < 3 && is_inside(&subject, next.x, next.y));
                shot = next;
            }
            assert_true(loss < 64 || (shot.x > 99.99F && shot.dx == 0 && shot.dy == 0));
        }
    }
}

static void few_legs_are_enough_to_leave_a_needle(void **state) {
    (void)state;
    world subject = one_wall(0, 100.1, 100, 100);
    add_wall(&subject, 100, 100, 0, 99.9);
    for (uint32_t legs = 2; legs <= 8; legs++) {
        const segcast_query_options options = {.max_legs = legs};
        caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, &options);
        bullet shot = make_bullet(99.5, 100, 1, 0);
        int step = 0;
        while (shot.dx > -0.9F && step++ < 20) {
            shot = stepped(&asker, shot);
        }
        assert_in_range(step, 1, 8);
    }
}

static void a_ramp_in_pieces_costs_no_distance(void **state) {
    (void)state;
    world subject = one_wall(12, 12 * 0.313F, 13, 4.06900024F);
    add_wall(&subject, 13, 4.06900024F, 14, 4.38200045F);
    frame after =
        fly_one(&subject, make_body(12.4931593F, 3.91035938F, 0, 0.626065016F, 0.195958361F), NULL);
    EXPECT_NEAR(hypot(after.bullets->x - 12.4931593, after.bullets->y - 3.91035938), 0.656, 1e-3);

    for (size_t round = 0; round < scaled(100); round++) {
        const float slope = (float)random_real(-1, 1), radius = one_in(2) ? 0 : 0.35F;
        world ramp = world_with_room(40, 0);
        for (int x = 0; x < 40; x++) {
            add_wall(&ramp, x, (float)x * slope, x + 1, (float)(x + 1) * slope);
        }
        caster asker = make_caster(&ramp, HELD_STATIC, LAYOUT_PACKED, NULL);
        bullet body = stepped(&asker, make_body(2, 2 * slope + 0.6, radius, 0.6, 0.6 * slope - 1));
        for (int step = 0; step < 25; step++) {
            const bullet next = stepped(&asker, body);
            EXPECT_NEAR(next.x - body.x, body.dx, 1e-4);
            body = next;
        }
    }
}

/* In free flight too, each frame's sum is rounded. */
static void walking_far_out_loses_only_rounding(void **state) {
    (void)state;
    const float places[] = {10, 8000, 30000, -30000};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const float place = places[i];
        world subject = one_wall(place - 100, place, place + 100, place);
        caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        bullet body = make_body(place, place + 0.6, 0.5, 0, 0);
        float free_x = body.x;
        for (int step = 0; step < 500; step++) {
            body.dx = 0.08F, body.dy -= 0.0027F;
            body = stepped(&asker, body);
            free_x += 0.08F;
        }
        EXPECT_NEAR(body.x, free_x, 0.004);
        EXPECT_NEAR(body.y, place + 0.5, 0.02);
    }
}

static void a_body_rests_in_any_corner(void **state) {
    (void)state;
    const double degrees[] = {120, 10, 45, 90, 91, 150, 160};
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        const double half = degrees[i] * TURN / 720;
        world subject = one_wall(7, 3, 7 - 20 * cos(half), 3 + 20 * sin(half));
        add_wall(&subject, 7, 3, 7 - 20 * cos(half), 3 - 20 * sin(half));
        caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        const double rest = 7 - 0.35 / sin(half);
        bullet body = pushed(&asker, make_body(rest - 0.5, 3, 0.35, 0.08, 0.01), 100);
        for (int step = 0; step < 10; step++) {
            assert_true(fabs(body.x - rest) < 1e-4 && fabsf(body.y - 3) < 1e-4F);
            assert_true(fabsf(body.dx) + fabsf(body.dy) < 1e-7F);
            body.dx = 0.08F, body.dy = 0.01F;
            body = stepped(&asker, body);
        }
    }
}

static void a_body_rests_between_two_pillars(void **state) {
    (void)state;
    world subject = world_with_room(2, 0);
    add_circle(&subject, 5, 0.5, 0.4);
    add_circle(&subject, 5, -0.5, 0.4);
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    bullet body = pushed(&asker, make_body(3, 0, 0.35, 0.08, 0.01), 60);
    EXPECT_NEAR(body.x, 5 - sqrt(0.75 * 0.75 - 0.25), 1e-4);
    EXPECT_NEAR(body.y, 0, 1e-4);
}

static void a_body_slides_out_of_a_corner_that_does_not_hold_it(void **state) {
    (void)state;
    world subject = one_wall(-10, 0, 0, 0);
    add_wall(&subject, 0, 0, 40, 10);
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    assert_true(pushed(&asker, make_body(-1, 0.5, 0.5, 0.1, -0.02), 100).x > 7);
}

static void a_gap_that_just_fits_lets_a_body_through(void **state) {
    (void)state;
    world subject = world_with_room(8, 0);
    add_box(&subject, 100, 80, 164, 96);
    add_box(&subject, 100, 112, 164, 128);
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    for (int loss = 0; loss <= 2; loss++) {
        bullet body = make_body(80, 104, 8, 3, 0);
        body.loss = (float)loss / 2;
        body = pushed(&asker, body, 40);
        assert_true(body.x == 200 && body.y == 104);

        body.x = 120, body.dy = -0.5F; /* It presses on one side. */
        body = pushed(&asker, body, 10);
        assert_true(body.x > 149.9F && body.y == 104);
    }
    for (int aside = -6; aside <= 6; aside++) {
        assert_true(pushed(&asker, make_body(80, 104 + 0.3 * aside, 8, 3, 0), 60).x > 180);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_touching_body_may_leave_or_slide_but_not_sink),
        TEST(a_body_that_touches_a_wall_flies_off_by_default),
        TEST(an_overlapping_body_goes_no_deeper),
        TEST(no_seam_snags_a_body_that_just_touches),
        TEST(a_body_that_falls_all_the_while_crosses_tiles_smoothly),
        TEST(one_way_platforms_hold_only_what_is_above),
        TEST(a_wall_that_holds_a_bullet_comes_before_one_that_it_may_leave),
        TEST(a_tangent_is_no_contact),
        TEST(a_wedge_with_loss_is_left_or_rested_in),
        TEST(few_legs_are_enough_to_leave_a_needle),
        TEST(a_ramp_in_pieces_costs_no_distance),
        TEST(walking_far_out_loses_only_rounding),
        TEST(a_body_rests_in_any_corner),
        TEST(a_body_rests_between_two_pillars),
        TEST(a_body_slides_out_of_a_corner_that_does_not_hold_it),
        TEST(a_gap_that_just_fits_lets_a_body_through),
    };
    return RUN_TESTS(tests);
}
