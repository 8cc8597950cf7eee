/* Bullets with heights: over low walls, and off roofs and floors. */
#include "support/flight.h"
#include "support/generate.h"

/* From (0, 0) to (4, 4), between the heights 1 and 2; as a solid, or as a cylinder within it. */
static world slab(bool round) {
    world made = world_with_room(8, 0);
    if (round) {
        wall *cylinder = add_circle(&made, 2, 2, 2);
        cylinder->bottom = 1, cylinder->top = 2;
    } else {
        add_solid_box(&made, 0, 0, 4, 4, 1, 2);
    }
    return made;
}

static void expect_height(const frame *after, double z, double dz) {
    EXPECT_NEAR(after->bullets->z, z, 1e-4);
    EXPECT_NEAR(after->bullets->dz, dz, 1e-4);
}

static void a_low_wall_stops_only_what_is_low_when_it_gets_there(void **state) {
    (void)state;
    world subject = one_wall(4, -5, 4, 5);
    subject.walls->top = 2;
    frame after = fly_one(&subject, with_z(make_bullet(0, 0, 10, 0), 5, -5), NULL);
    expect_state(&after, 10, 0, 10, 0, 0, 0);
    expect_height(&after, 0, -5);
    after = fly_one(&subject, with_z(make_bullet(0, 0, 5, 0), 5, -5), NULL);
    expect_state(&after, 3, 0, -5, 0, 1, 0);
    expect_height(&after, 0, -5);
    assert_true(after.contacts->nz == 0 && after.arrivals->dz == -5);
    EXPECT_NEAR(after.contacts->z, 1, 1e-6);
    EXPECT_NEAR(after.contacts->safe_z, 1, 1e-5);
    after = fly_one(&subject, make_bullet(0, 0, 10, 0), NULL);
    expect_state(&after, -2, 0, -10, 0, 1, 0);
    expect_height(&after, 0, 0);
}

static void roofs_and_floors_reflect_with_loss(void **state) {
    (void)state;
    for (int kind = 0; kind < 24; kind++) {
        const world subject = slab(kind & 1);
        const float up = kind & 2 ? 1 : -1, cap = kind & 2 ? 2 : 1;
        bullet shot = with_z(make_bullet(1.5, 2, 1, 0.5), cap + up, -4 * up);
        shot.radius = kind & 4 ? 0.25F : 0;
        shot.loss = (float)(kind >> 3) / 2;
        const frame after = fly_one(&subject, shot, NULL);
        expect_state(&after, 2.5, 2.5, 1, 0.5, 1, 0);
        expect_height(&after, cap + 3 * up * (1 - shot.loss), 4 * up * (1 - shot.loss));
        const contact *met = after.contacts;
        assert_true(met->t == 0.25F && met->z == cap && met->nz == up && met->nx == 0);
        assert_true(met->segment < 4 && (met->safe_z - cap) * up > 0);
        assert_true((after.bullets->z - cap) * up > 0);
    }
}

static void a_roof_stops_a_bullet_with_no_bounces_left(void **state) {
    (void)state;
    const world subject = slab(false);
    bullet shot = with_z(make_bullet(-1, 2, 3, 0), 5, -5);
    shot.bounces_left = 0;
    const frame after = fly_one(&subject, shot, NULL);
    expect_state(&after, 0.8, 2, 0, 0, 0, SEGCAST_BULLET_STOPPED);
    expect_height(&after, 2, 0);
    assert_true(after.bullets->z > 2 && after.contacts->t == 0.6F && after.contacts->entering == 1);
}

static void a_body_that_stands_on_a_roof_walks_to_its_edge_and_falls(void **state) {
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        const world subject = slab(kind & 1);
        bullet body = with_z(make_bullet(2, 2, 0.1875, 0), 2, 0);
        body.radius = kind & 2 ? 0.5F : 0, body.loss = 1;
        for (int step = 1; step <= 20; step++) {
            const bool supported = body.x <= 4 + body.radius;
            body.dz -= 0.01F;
            body = *fly_one(&subject, body, NULL).bullets;
            EXPECT_NEAR(body.x, 2 + 0.1875 * step, 1e-4);
            assert_true(body.flags == 0 && (body.z > 2) == supported);
        }
    }
}

static void a_bullet_rattles_between_a_roof_and_a_floor(void **state) {
    (void)state;
    world subject = slab(false);
    add_solid_box(&subject, 0, 0, 4, 4, 3, 9);
    const frame after = fly_one(&subject, with_z(make_bullet(1, 1, 2, 0), 2.5, 4), NULL);
    expect_state(&after, 3, 1, 2, 0, 4, 0);
    expect_height(&after, 2.5, 4);
}

static void a_bullet_that_would_end_on_a_moving_rim_bounces_off_it(void **state) {
    (void)state;
    world subject = slab(false);
    for (size_t side = 0; side < 4; side++) {
        subject.walls[side].move_x = 0.25F;
    }
    const frame after =
        fly_one(&subject, with_z(make_bullet(3, 2, 1.25 + 0x1p-21, 0), 0.5, 0.5), NULL);
    assert_true(after.impact_count == 1 && after.contacts->nz == -1 && after.bullets->z < 1);
}

static void a_skylight_takes_one_pierce(void **state) {
    (void)state;
    for (int kind = 0; kind < 8; kind++) {
        const world subject = slab(kind & 1);
        bullet dart = with_z(make_bullet(2, 2, 0, 0), 3, kind & 4 ? -0.25 : -0.3);
        dart.radius = kind & 2 ? 0.25F : 0;
        dart.pierce_mask = SEGCAST_ALL_LAYERS, dart.pierces_left = 1;
        size_t impacts = 0;
        for (int step = 0; step < 12; step++) {
            const frame after = fly_one(&subject, dart, NULL);
            impacts += after.impact_count;
            dart = *after.bullets;
            dart.ignore2 = SEGCAST_NONE;
        }
        assert_true(impacts == 1 && dart.pierces_left == 0 && dart.z < 0.5F && dart.flags == 0);
    }
}

static void endless_walls_give_the_same_course_with_heights(void **state) {
    (void)state;
    const world subject = generate_world(WORLD_RANDOM, 30, 300, WITH_EVERYTHING);
    bullet *shots = bullets_along_rays(&subject, true);
    const frame wanted = fly_everywhere(&subject, shots, subject.ray_count, NULL);
    for (size_t i = 0; i < subject.ray_count; i++) {
        shots[i] = with_z(shots[i], random_real(-9, 9), random_real(-9, 9));
    }
    const frame got = fly_everywhere(&subject, shots, subject.ray_count, NULL);
    for (size_t i = 0; i < subject.ray_count; i++) {
        assert_memory_equal(&got.bullets[i], &wanted.bullets[i], offsetof(bullet, z));
        assert_true(got.bullets[i].flags != 0 || got.bullets[i].z == shots[i].z + shots[i].dz);
    }
}

static void every_back_end_agrees(void **state) {
    (void)state;
    size_t caps = 0;
    for (size_t round = 0, mark = memory_mark(); round < WORLD_KIND_COUNT * scaled(6); round++) {
        world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT), 30, 80,
                                       random_features() | WITH_HEIGHTS | WITH_ROUND_WALLS);
        if (one_in(3)) {
            add_motion(&subject);
        }
        const frame after =
            fly_everywhere(&subject, bullets_along_rays(&subject, true), subject.ray_count, NULL);
        for (size_t i = 0; i < after.impact_count; i++) {
            caps += after.contacts[i].nz != 0;
        }
        release_to(mark);
    }
    assert_true(caps > 0);
}

static void bad_heights_get_their_errors(void **state) {
    (void)state;
    const world subject = slab(false);
    const bullet level = make_bullet(-1, 2, 2, 0);
    bullet shots[] = {with_z(level, 1.5, 0), with_z(level, NAN, 0), with_z(level, 0, INFINITY),
                      with_z(level, 0x1p40, 0x1p40)};
    const frame after = fly_everywhere(&subject, shots, COUNT_OF(shots), NULL);
    assert_int_equal(after.bullets->bounces, 1);
    for (size_t i = 1; i < COUNT_OF(shots); i++) {
        shots[i].flags = SEGCAST_BULLET_INVALID;
        assert_memory_equal(&after.bullets[i], &shots[i], sizeof(bullet));
    }
    const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    for (int column = 0; column < 5; column++) {
        segcast_bullets in = bullet_columns(shots, 1);
        segcast_flight out = flight_columns(shots);
        segcast_impacts impacts = {.dz = &shots->dz};
        uint32_t *const strides[] = {&out.stride.z, &out.stride.dz, &impacts.stride.dz};
        if (column < 2) {
            *(column ? &in.z : &in.dz) = NULL;
        } else {
            *strides[column - 2] = SEGCAST_CONSTANT;
        }
        EXPECT_STATUS(segcast_fly(asker.scene, &in, &out, &impacts, NULL, NULL),
                      column < 2 ? SEGCAST_BAD_HEIGHT : SEGCAST_BAD_STRIDE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_low_wall_stops_only_what_is_low_when_it_gets_there),
        TEST(roofs_and_floors_reflect_with_loss),
        TEST(a_roof_stops_a_bullet_with_no_bounces_left),
        TEST(a_body_that_stands_on_a_roof_walks_to_its_edge_and_falls),
        TEST(a_bullet_rattles_between_a_roof_and_a_floor),
        TEST(a_bullet_that_would_end_on_a_moving_rim_bounces_off_it),
        TEST(a_skylight_takes_one_pierce),
        TEST(endless_walls_give_the_same_course_with_heights),
        TEST(every_back_end_agrees),
        TEST(bad_heights_get_their_errors),
    };
    return RUN_TESTS(tests);
}
