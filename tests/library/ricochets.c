/* One frame of bullets: worked examples, and what holds for every bullet. */
#include "support/agreement.h"
#include "support/flight.h"
#include "support/generate.h"

static world corridor(void) {
    world made = one_wall(-100, 0, 100, 0);
    add_wall(&made, -100, 1, 100, 1);
    return made;
}

static void a_ricochet_does_not_meet_its_own_wall_again(void **state) {
    (void)state;
    world subject = one_wall(0, 0, 3, 1);
    frame above = fly_one(&subject, make_bullet(1, 2, 0, -3), NULL);
    expect_state(&above, 0.2, 1.4, -1.8, 2.4, 1, 0);
    frame below = fly_one(&subject, make_bullet(1, -2, 0, 3), NULL);
    expect_state(&below, 1.4, -0.2, 1.8, -2.4, 1, 0);
    assert_true(above.impact_count == 1 && below.impact_count == 1);
}

static void straight_into_a_corner(void **state) {
    (void)state;
    world subject = one_wall(0, 0, 9, 0);
    add_wall(&subject, 0, 0, 0, 9);
    frame after = fly_one(&subject, make_bullet(1, 1, -2, -2), NULL);
    expect_state(&after, 1, 1, 2, 2, 2, 0);
}

static void one_bounce_at_a_seam(void **state) {
    (void)state;
    world subject = world_with_room(8, 0);
    add_box(&subject, 0, 0, 16, 16);
    add_box(&subject, 16, 0, 32, 16);
    for (int slant = -6; slant <= 6; slant++) {
        frame after = fly_one(&subject, make_bullet(16 - slant, 20, 2 * slant, -8), NULL);
        if (slant != 0) {
            expect_state(&after, 16 + slant, 20, 2 * slant, 8, 1, 0);
        }
        assert_true(after.impact_count == 1 && after.bullets->dy == 8);
    }
}

static void impacts_tell_the_frame_in_order(void **state) {
    (void)state;
    world subject = corridor();
    subject.walls[1].id = 42;
    frame after = fly_one(&subject, make_bullet(0, 0.5, 4, 4), NULL);
    expect_state(&after, 4, 0.5, 4, 4, 4, 0);
    assert_int_equal(after.impact_count, 4);
    assert_int_equal(after.bullets->bounces_left, SEGCAST_UNLIMITED);
    for (uint32_t i = 0; i < 4; i++) {
        const contact *met = &after.contacts[i];
        float upward = i % 2 ? -1 : 1;
        assert_true(met->segment == 1 - i % 2 && met->id == (i % 2 ? 0 : 42));
        EXPECT_NEAR(met->t, (i + 0.5) / 4, 1e-5);
        EXPECT_NEAR(met->x, i + 0.5, 1e-4);
        assert_true(met->nx == 0 && met->ny == -upward && met->safe_y > 0 && met->safe_y < 1);
        assert_true(after.arrivals[i].dx == 4 && after.arrivals[i].dy == 4 * upward);
    }
}

static void loss_takes_from_the_normal_component(void **state) {
    (void)state;
    world subject = one_wall(-100, 0, 100, 0);
    bullet shot = make_bullet(0, 1, 4, -2);
    shot.loss = 0.25F;
    frame after = fly_one(&subject, shot, NULL);
    expect_state(&after, 4, 0.75, 4, 1.5, 1, 0);
    shot.loss = 1;
    after = fly_one(&subject, shot, NULL);
    expect_state(&after, 4, 0, 4, 0, 1, 0);
    assert_true(after.bullets->y > 0);
}

/* Rounding keeps putting the end of each leg back on the slope, or behind it. */
static void with_total_loss_a_bullet_slides(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(40); round++) {
        double slope = random_real(-1, 1), x = random_real(-1000, 1000);
        world subject = one_wall(x - 500, -500 * slope, x + 500, 500 * slope);
        caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        bullet shot = make_bullet(x, 1, 2, 2 * slope - 2);
        shot.loss = 1;
        for (int step = 0; step < 60; step++) {
            shot = *fly_frame(&asker, &shot, 1).bullets;
            const wall *ramp = subject.walls;
            assert_int_equal(segcast_side(ramp->ax, ramp->ay, ramp->bx, ramp->by, shot.x, shot.y),
                             -1);
            assert_int_equal(shot.flags, 0);
        }
        double speed = 2 - 2 * slope / (1 + slope * slope);
        EXPECT_NEAR(shot.x, x + 1 + 59.5 * speed, 0.1);
    }
}

static void layers_outside_the_bounce_mask_stop_a_bullet(void **state) {
    (void)state;
    world subject = corridor();
    subject.walls[0].layers = 1;
    subject.walls[1].layers = 6;
    bullet shot = make_bullet(0, 0.5, 4, 4);
    shot.bounce_mask = 2;
    frame after = fly_one(&subject, shot, NULL);
    expect_state(&after, 1.5, 0, 0, 0, 1, SEGCAST_BULLET_STOPPED);
    assert_int_equal(after.impact_count, 2);
    assert_true(after.bullets->x == after.contacts[1].safe_x);
    assert_true(after.bullets->y == after.contacts[1].safe_y && after.bullets->y > 0);

    shot.mask = 6;
    after = fly_one(&subject, shot, NULL);
    expect_state(&after, 4, -2.5, 4, -4, 1, 0);
}

static void bounces_run_out(void **state) {
    (void)state;
    world subject = corridor();
    bullet shot = make_bullet(0, 0.5, 4, 4);
    for (uint32_t left = 0; left < 7; left++) {
        shot.bounces_left = left;
        frame after = fly_one(&subject, shot, NULL);
        if (left < 4) {
            expect_state(&after, left + 0.5, 1 - left % 2, 0, 0, left, SEGCAST_BULLET_STOPPED);
        } else {
            expect_state(&after, 4, 0.5, 4, 4, 4, 0);
        }
        assert_int_equal(after.bullets->bounces_left, left - after.bullets->bounces);
    }
}

static void at_the_cap_a_bullet_loses_the_rest_of_the_frame(void **state) {
    (void)state;
    static const uint32_t caps[] = {0, 1, 5, SEGCAST_MAX_LEGS};
    world subject = corridor();
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        uint32_t legs = caps[i] == 0 ? 16 : caps[i];
        const segcast_query_options options = {.max_legs = caps[i]};
        frame after = fly_one(&subject, make_bullet(0, 0.5, 0, 300), &options);
        expect_state(&after, 0, legs % 2, 0, legs % 2 ? -300 : 300, legs, SEGCAST_BULLET_CAPPED);
        assert_int_equal(after.impact_count, legs);
        assert_true(after.bullets->y == after.contacts[legs - 1].safe_y);
    }
}

static void a_bullet_that_starts_in_contact_stays_put(void **state) {
    (void)state;
    world subject = corridor();
    const bullet shots[] = {make_bullet(3, 0, 1, 0.5), make_bullet(3, 0, 0, 0)};
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        frame after = fly_one(&subject, shots[i], NULL);
        bullet same = shots[i];
        same.flags = SEGCAST_BULLET_IN_CONTACT;
        assert_memory_equal(after.bullets, &same, sizeof same);
        assert_true(after.impact_count == 1 && after.contacts->segment == 0);
        assert_true(after.contacts->t == 0);
    }
}

static void thick_bullets_and_round_bodies(void **state) {
    (void)state;
    world subject = one_wall(0, 0, 0, 0);
    subject.walls[0].radius = 3;
    bullet shot = make_bullet(3, 9, 0, -10);
    shot.radius = 2;
    frame after = fly_one(&subject, shot, NULL);
    expect_state(&after, 7.8, 5.4, 9.6, 2.8, 1, 0);
    shot.ignore2 = 0;
    after = fly_one(&subject, shot, NULL);
    expect_state(&after, 3, -1, 0, -10, 0, 0);
}

static void walls_have_no_id_to_ignore(void **state) {
    (void)state;
    const float ax[] = {0, 10, 10, 0}, ay[] = {0, 0, 10, 10}, bx[] = {10, 10, 0, 0};
    const float by[] = {0, 10, 10, 0};
    const segcast_scene *scene =
        temporary_scene(&(segcast_segments){.count = 4, .ax = ax, .ay = ay, .bx = bx, .by = by});
    for (uint32_t id = 0; id < 4; id++) {
        bullet shot = make_bullet(5, 5, 8, 0);
        shot.ignore = id;
        const segcast_bullets before = bullet_columns(&shot, 1);
        const segcast_flight after = flight_columns(&shot);
        EXPECT_OK(segcast_fly(scene, &before, &after, NULL, NULL, NULL));
        EXPECT_NEAR(shot.x, 7, 1e-5);
    }
}

static void bad_bullets_are_left_unchanged(void **state) {
    (void)state;
    world subject = corridor();
    bullet shots[8];
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        shots[i] = make_bullet(0, 0.5, 1, 1);
    }
    shots[1].x = NAN;
    shots[2].dy = INFINITY;
    shots[3].radius = -1;
    shots[4].loss = 1.5F;
    shots[5].loss = -0.5F;
    shots[6].loss = NAN;
    frame after = fly_everywhere(&subject, shots, COUNT_OF(shots), NULL);
    for (size_t i = 1; i < 7; i++) {
        shots[i].flags = SEGCAST_BULLET_INVALID;
        assert_memory_equal(&after.bullets[i], &shots[i], sizeof(bullet));
    }
    assert_true(after.bullets[0].bounces == 1 && after.bullets[7].bounces == 1);
}

/* Every leg, from the start through each safe point to the end, as a ray. */
static world legs_of(const world *subject, const bullet *before, const frame *after) {
    world legs = world_with_room(0, after->bullet_count + after->impact_count);
    legs.walls = subject->walls;
    legs.wall_count = subject->wall_count;
    for (size_t i = 0, impact = 0; i < after->bullet_count; i++) {
        ray leg = subject->rays[i];
        size_t first = impact;
        for (bool more = true; more; impact += more) {
            more = impact < after->impact_count && after->arrivals[impact].bullet == i;
            assert_true(!more || impact == first ||
                        after->contacts[impact - 1].t <= after->contacts[impact].t);
            leg.end_x = more ? after->contacts[impact].safe_x : after->bullets[i].x;
            leg.end_y = more ? after->contacts[impact].safe_y : after->bullets[i].y;
            if (leg.x != leg.end_x || leg.y != leg.end_y) {
                legs.rays[legs.ray_count++] = leg;
            }
            leg.x = leg.end_x;
            leg.y = leg.end_y;
        }
        if (impact == first && after->bullets[i].flags == 0) {
            EXPECT_NEAR(leg.x, before[i].x + before[i].dx, 1e-3 * hypotf(leg.x, leg.y) + 1e-3);
        }
    }
    return legs;
}

static void every_leg_is_clear_on_every_back_end(void **state) {
    (void)state;
    size_t mark = memory_mark(), rounds = WORLD_KIND_COUNT * scaled(6), impacts = 0;
    for (size_t round = 0; round < rounds; round++) {
        world_kind kind = (world_kind)(round % WORLD_KIND_COUNT);
        const unsigned features = random_features();
        world subject = generate_world(kind, 30, round % 5 ? 60 : 300, features);
        bullet *before = bullets_along_rays(&subject, one_in(2));
        fly_everywhere(&subject, before, subject.ray_count, NULL);
        for (size_t i = 0; i < subject.ray_count; i++) {
            before[i].pierce_mask = 0;
        }
        frame after = fly_everywhere(&subject, before, subject.ray_count, NULL);
        if (kind != WORLD_TINY && kind != WORLD_WILD) { /* There tiny coordinates become zero. */
            world legs = legs_of(&subject, before, &after);
            const segcast_query_options options = {.skip_leaving = 1};
            caster reference = make_reference(&legs, &options);
            expect_blocked(&reference, &legs, temporary(legs.ray_count, 1));
        }
        impacts += after.impact_count;
        release_to(mark);
    }
    assert_true(impacts > rounds * 20);
}

static void any_layout_gives_the_same_frame(void **state) {
    (void)state;
    world subject = generate_world(WORLD_RANDOM, 40, 301, WITH_EVERYTHING);
    for (int varied = 0; varied < 2; varied++) {
        const bullet *before = bullets_along_rays(&subject, varied);
        frame wanted = fly_everywhere(&subject, before, subject.ray_count, NULL);
        for (int layout = 0; layout < LAYOUT_COUNT; layout++) {
            caster asker = make_caster(&subject, HELD_SPLIT, (column_layout)layout, NULL);
            frame got = fly_frame(&asker, before, subject.ray_count);
            expect_same_frame(&asker, &got, &wanted);
        }
    }
}

static segcast_status fly_in_place(const caster *asker, bullet *bullets, size_t count,
                                   size_t capacity, size_t *needed) {
    segcast_bullets in = bullet_columns(bullets, count);
    segcast_flight out = flight_columns(bullets);
    segcast_impacts impacts = {capacity, .hits = lay_hits(capacity, COLUMNS_ALL, LAYOUT_FENCED)};
    return segcast_fly(asker->scene, &in, &out, needed ? &impacts : NULL, needed, &asker->options);
}

static void a_retry_never_advances_a_bullet_twice(void **state) {
    (void)state;
    const size_t count = 2500;
    world subject = generate_world(WORLD_RANDOM, 40, count, WITH_THIN_FEATURES);
    const bullet *before = bullets_along_rays(&subject, true);
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    frame wanted = fly_frame(&asker, before, count);
    const size_t capacities[] = {0, wanted.impact_count / 2, wanted.impact_count - 1,
                                 wanted.impact_count, 16 * count};
    for (size_t i = 0; i < COUNT_OF(capacities); i++) {
        bullet *bullets = temporary_copy(before, count, sizeof *before);
        size_t needed = 0;
        segcast_status status = fly_in_place(&asker, bullets, count, capacities[i], &needed);
        assert_int_equal(needed, wanted.impact_count);
        if (capacities[i] < needed) {
            EXPECT_STATUS(status, SEGCAST_NO_ROOM);
            assert_memory_equal(bullets, before, count * sizeof *before);
            status = fly_in_place(&asker, bullets, count, needed, &needed);
        }
        EXPECT_OK(status);
        assert_memory_equal(bullets, wanted.bullets, count * sizeof *before);
    }
    bullet *unreported = temporary_copy(before, count, sizeof *before);
    EXPECT_OK(fly_in_place(&asker, unreported, count, 0, NULL));
    assert_memory_equal(unreported, wanted.bullets, count * sizeof *before);
}

/* The least workspace has a journal for fewer busy bullets than these. */
static void more_busy_bullets_than_the_journal_holds(void **state) {
    (void)state;
    enum { COUNT = 18000 };
    const world subject = one_wall(1, -1, 1, 1);
    bullet *bullets = temporary(COUNT, sizeof *bullets);
    for (size_t i = 0; i < COUNT; i++) {
        bullets[i] = make_bullet(0, 0, i % 4 ? 1.25 : 0.5, 0);
    }
    const size_t size = segcast_workspace_size(1), busy = (size_t)COUNT / 4 * 3;
    const segcast_query_options options = {.workspace = temporary(size, 1), .workspace_size = size};
    const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, &options);
    size_t needed = 0;
    EXPECT_STATUS(fly_in_place(&asker, bullets, COUNT, busy - 1, &needed), SEGCAST_NO_ROOM);
    assert_int_equal(needed, busy);
    EXPECT_OK(fly_in_place(&asker, bullets, COUNT, busy, &needed));
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(fabsf(bullets[i].x - (i % 4 ? 0.75F : 0.5F)) < 1e-3F);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_ricochet_does_not_meet_its_own_wall_again),
        TEST(straight_into_a_corner),
        TEST(one_bounce_at_a_seam),
        TEST(impacts_tell_the_frame_in_order),
        TEST(loss_takes_from_the_normal_component),
        TEST(with_total_loss_a_bullet_slides),
        TEST(layers_outside_the_bounce_mask_stop_a_bullet),
        TEST(bounces_run_out),
        TEST(at_the_cap_a_bullet_loses_the_rest_of_the_frame),
        TEST(a_bullet_that_starts_in_contact_stays_put),
        TEST(thick_bullets_and_round_bodies),
        TEST(walls_have_no_id_to_ignore),
        TEST(bad_bullets_are_left_unchanged),
        TEST(every_leg_is_clear_on_every_back_end),
        TEST(any_layout_gives_the_same_frame),
        TEST(a_retry_never_advances_a_bullet_twice),
        TEST(more_busy_bullets_than_the_journal_holds),
    };
    return RUN_TESTS(tests);
}
