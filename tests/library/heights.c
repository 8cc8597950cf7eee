/* Rays with heights: low walls, roofs and floors. */
#include "support/expected.h"
#include "support/generate.h"
#include "support/neighbors.h"

static wall *with_span(wall *made, double bottom, double top) {
    made->bottom = (float)bottom;
    made->top = (float)top;
    return made;
}

/* The first contact of the world's last ray, on which every way of asking agrees. */
static contact first_of_last(const world *subject, const segcast_query_options *options) {
    const world last = with_rays(subject, subject->ray_count - 1, 1);
    const caster reference = make_reference(&last, options);
    expect_agreement(&last, options);
    return *cast_closest(&reference, &last);
}

static void expect_cap(const world *subject, const segcast_query_options *options, double t,
                       double z, double nz) {
    const contact got = first_of_last(subject, options);
    assert_true(got.segment < subject->wall_count && got.nx == 0 && got.ny == 0);
    assert_true(got.t == (float)t && got.z == z && got.nz == nz);
    assert_true(t == 0 || (got.safe_z - z) * nz > 0);
    EXPECT_NEAR(got.safe_z, z, 1e-4);
}

static void a_low_wall(void **state) {
    (void)state;
    world subject = world_with_room(1, 8);
    with_span(add_wall(&subject, 4, -5, 4, 5), -INFINITY, 2);
    add_ray_with_z(&subject, 0, 0, 5, 10, 0, 0);
    EXPECT_MISS(&subject, NULL);
    add_ray_with_z(&subject, 10, 0, 0, 0, 0, 5);
    EXPECT_MISS(&subject, NULL);
    assert_true(first_of_last(&subject, NULL).z == 5 && first_of_last(&subject, NULL).safe_z == 5);
    add_ray_with_z(&subject, 0, 0, 5, 5, 0, 0);
    EXPECT_CONTACTS(&subject, NULL, {0, 0.8, -1, 0});
    EXPECT_NEAR(first_of_last(&subject, NULL).z, 1, 1e-6);
    add_ray_with_z(&subject, 5, 0, 0, 0, 0, 5);
    EXPECT_CONTACTS(&subject, NULL, {0, 0.2, 1, 0});
    add_ray_with_z(&subject, 0, 0, 3, 12, 0, 0); /* exactly over the top */
    EXPECT_CONTACTS(&subject, NULL, {0, 1.0 / 3, -1, 0});
    add_ray_with_z(&subject, 0, 0, 3, 12, 0, 0x1p-90);
    EXPECT_MISS(&subject, NULL);
    add_ray_with_z(&subject, 4, -8, 4, 4, 8, 0); /* down on to the top edge */
    expect_cap(&subject, NULL, 0.5, 2, 1);
    add_ray(&subject, 0, 0, 8, 0); /* With no z, the wall is endless. */
    EXPECT_CONTACTS(&subject, NULL, {0, 0.5, -1, 0});
}

static void a_sill_and_a_lintel(void **state) {
    (void)state;
    const float heights[] = {0, 0.5F, 1, 0x1.000002p0F, 1.5F, 0x1.fffffep0F, 2, 2.5F, 3};
    world subject = world_with_room(2, COUNT_OF(heights));
    with_span(add_wall(&subject, 4, -5, 4, 5), 0, 1);
    with_span(add_wall(&subject, 4, -5, 4, 5), 2, 3);
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        add_ray_with_z(&subject, 0, 0, heights[i], 8, 1, heights[i]);
        const uint32_t wanted = heights[i] <= 1 ? 0 : heights[i] >= 2 ? 1 : SEGCAST_NONE;
        assert_int_equal(first_of_last(&subject, NULL).segment, wanted);
    }
}

static void the_roof_and_floor_of_a_solid(void **state) {
    (void)state;
    const segcast_query_options skip = {.skip_start = 1, .skip_end = 1};
    world subject = world_with_room(8, 12);
    add_solid_box(&subject, 0, 0, 4, 4, -2, 2);
    add_ray_with_z(&subject, -1, 2, 5, 2, 2, 0);
    expect_cap(&subject, NULL, 0.6, 2, 1);
    assert_int_equal(first_of_last(&subject, NULL).entering, 1);
    EXPECT_NEAR(first_of_last(&subject, NULL).x, 0.8, 1e-7);
    add_ray_with_z(&subject, 1, 1, 4, 1, 1, -4); /* straight down, and through */
    EXPECT_CONTACTS(&subject, NULL, {first_of_last(&subject, NULL).segment, 0.25, 0, 0},
                    {first_of_last(&subject, NULL).segment, 0.75, 0, 0});
    add_ray_with_z(&subject, 1, 1, -4, 2, 3, 0);
    expect_cap(&subject, NULL, 0.5, -2, -1);
    add_ray_with_z(&subject, 1, 1, 0, 2, 3, 4); /* from inside */
    expect_cap(&subject, NULL, 0.5, 2, -1);
    assert_int_equal(first_of_last(&subject, NULL).entering, -1);
    add_ray_with_z(&subject, 1, 1, 3, 2, 2, 2); /* It ends on the roof. */
    expect_cap(&subject, NULL, 1, 2, 1);
    EXPECT_MISS(&subject, &skip);
    add_ray_with_z(&subject, 1, 1, 2, 2, 2, 1); /* It starts there. */
    expect_cap(&subject, NULL, 0, 2, 1);
    EXPECT_MISS(&subject, &skip);
    add_ray_with_z(&subject, 1, 1, 2, 2, 2, 3);
    EXPECT_MISS(&subject, NULL);
    add_ray_with_z(&subject, 0, 1, 2, -1, 1, 1); /* off the rim */
    EXPECT_MISS(&subject, NULL);
    add_ray_with_z(&subject, 0, 1, 2, 1, 1, 3);
    EXPECT_MISS(&subject, NULL);
    add_solid_box(&subject, 0, 0, 3, 3, 2, 9); /* A storey stands on that roof. */
    add_ray_with_z(&subject, 1, 1, 2, 2, 2, 3);
    assert_true(first_of_last(&subject, NULL).t == 0);
}

/* No face that the ray can meet leads to this roof. */
static void a_roof_beyond_a_seam(void **state) {
    (void)state;
    world subject = world_with_room(4, 9);
    add_solid_box(&subject, 0, 0, 4, 4, -INFINITY, 2)[3].solid = SEGCAST_SEAM_BEHIND;
    while (subject.ray_count < 9) {
        add_ray_with_z(&subject, -2, 2, 4, 2, 2, 1);
    }
    expect_cap(&subject, NULL, 2.0 / 3, 2, 1);
    assert_int_equal(expect_agreement(&subject, NULL), 9);
}

static void a_roof_names_a_face_of_its_own_solid(void **state) {
    (void)state;
    for (int ring_id = 1; ring_id <= 3; ring_id += 2) {
        world subject = world_with_room(8, 1);
        wall *loose = add_solid_box(&subject, 0, 0, 4, 2, 0, 1);
        const wall first = loose[0];
        loose[0] = loose[1], loose[1] = first;
        add_solid_box(&subject, 2, 0, ring_id == 1 ? 3 : 4, 2, 0, 1);
        for (size_t i = 0; i < 8; i++) {
            subject.walls[i].id = (uint32_t)(i < 4 ? 2 : ring_id);
        }
        add_ray_with_z(&subject, 1, 1, 2, 1, 1, 0);
        for (size_t i = 0; i < WHOLE_HOLDINGS; i++) {
            const caster asker = hold_whole(&subject, i);
            assert_int_equal(cast_closest(&asker, &subject)->id, 2);
        }
    }
}

/* The list is collected in parts, and the last part starts long after the ray has crossed the rim.
 */
static void a_roof_after_very_many_walls(void **state) {
    (void)state;
    enum { WALLS = 1100 };
    world subject = world_with_room(WALLS + 4, 1);
    add_solid_box(&subject, 0, -2, 2 * WALLS, 2, -INFINITY, 1);
    for (size_t i = 0; i < WALLS; i++) {
        add_wall(&subject, (double)i + 1, -1, (double)i + 1, 1);
    }
    add_ray_with_z(&subject, -1, 0, 20, 1.5 * WALLS, 0, 0);
    const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    const contact_list list = cast_all(&asker, &subject);
    assert_int_equal(list.count, WALLS + 1);
    assert_true(list.contacts[WALLS].nz == 1 && list.contacts[WALLS].entering == 1);
}

static void the_caps_of_a_round_segment(void **state) {
    (void)state;
    const segcast_query_options leaving = {.skip_leaving = 1};
    world subject = world_with_room(1, 8);
    with_span(add_wall(&subject, 0, 0, 0, 0), 0, 2)->radius = 2;
    add_ray_with_z(&subject, -4, 0, 4, 4, 0, 0);
    expect_cap(&subject, NULL, 0.5, 2, 1);
    add_ray_with_z(&subject, 1, 0, -1, 1, 0, 3);
    expect_cap(&subject, NULL, 0.25, 0, -1);
    add_ray_with_z(&subject, -4, 0, 9, 4, 0, 1);
    EXPECT_MISS(&subject, NULL);
    subject.rays[2].radius = 1; /* A disc reaches farther. */
    expect_cap(&subject, NULL, 0.875, 2, 1);
    add_ray_with_z(&subject, -4, 0, 2, 4, 0, 0);
    EXPECT_CONTACTS(&subject, NULL, {0, 0.25, -1, 0});
    add_ray_with_z(&subject, 1, 0, 2, 9, 0, 1); /* On the roof, it may rise but not sink. */
    expect_cap(&subject, &leaving, 0, 2, 1);
    add_ray_with_z(&subject, 1, 0, 2, 0, 0, 3);
    EXPECT_MISS(&subject, &leaving);
}

static void a_moving_roof_is_met_where_it_is(void **state) {
    (void)state;
    const segcast_query_options moving = {.with_motion = 1};
    world subject = world_with_room(4, 2);
    add_solid_box(&subject, 0, 0, 2, 2, 0, 2);
    for (size_t i = 0; i < 4; i++) {
        subject.walls[i].move_x = 8;
    }
    add_ray_with_z(&subject, 5, 1, 3, 5, 1, 1);
    EXPECT_MISS(&subject, NULL);
    expect_cap(&subject, &moving, 0.5, 2, 1);
    assert_int_equal(first_of_last(&subject, &moving).entering, 1);
    add_ray_with_z(&subject, 1, 1, 3, 1, 1, 1);
    expect_cap(&subject, NULL, 0.5, 2, 1);
    EXPECT_MISS(&subject, &moving);
}

/* Rays are aimed at the edge that the two share, to within rounding. */
static void stacked_segments_let_nothing_through(void **state) {
    (void)state;
    enum { RAYS = 200 };
    for (size_t round = 0; round < 4 * scaled(3); round++) {
        const size_t mark = memory_mark();
        const segcast_query_options options = {.skip_leaving = one_in(2), .with_motion = 1};
        world subject = world_with_room(2, RAYS);
        const float seam = (float)random_real(-9, 9);
        wall *lower = with_span(add_wall(&subject, random_real(-1, 1), -9, 0, 9), -INFINITY, seam);
        lower->radius = round % 3 == 1 ? (float)random_real(0, 1) : 0;
        lower->move_y = round % 3 == 2 ? (float)random_real(-1, 1) : 0;
        subject.walls[subject.wall_count++] = *lower;
        with_span(lower + 1, seam, INFINITY);
        while (subject.ray_count < RAYS) {
            const double y = random_real(-5, 5), x = lower->ax * (9 - y) / 18 - lower->radius;
            const double dy = random_real(-1, 1), dz = one_in(4) ? 0 : random_real(-9, 9);
            add_ray_with_z(&subject, x - 4, y - dy, seam - dz, x + 4, y + dy, seam + dz);
        }
        assert_int_equal(expect_agreement(&subject, &options), RAYS);
        release_to(mark);
    }
}

/* From anywhere above to a point inside, mostly by way of the rim. */
static void no_ray_gets_into_a_solid(void **state) {
    (void)state;
    enum { RAYS = 200 };
    for (size_t round = 0; round < 4 * scaled(3); round++) {
        const size_t mark = memory_mark();
        const segcast_query_options options = {.with_motion = 1};
        const float top = (float)random_real(1, 9), move = round % 2 ? 0.5F : 0;
        world subject = world_with_room(7, RAYS);
        add_star_room(&subject, 0, 0, 10, 7);
        for (wall *face = subject.walls; face < subject.walls + 7; face++) {
            with_span(face, -INFINITY, top)->solid = SEGCAST_SOLID_BEHIND;
            face->one_sided = round % 4 >= 2;
            face->move_x = move;
        }
        while (subject.ray_count < RAYS) {
            const wall *face = &subject.walls[random_below(7)];
            const double along = one_in(3) ? 0 : random_real(0, 1), z = random_real(-1, 0.9);
            const double far = one_in(4) ? random_real(0, 3) : 2;
            add_ray_with_z(&subject, far * (face->ax + along * (face->bx - face->ax)),
                           far * (face->ay + along * (face->by - face->ay)), 2 * top - z, move, 0,
                           z);
        }
        assert_int_equal(expect_agreement(&subject, &options), RAYS);
        release_to(mark);
    }
}

static void a_to_b_is_blocked_when_b_to_a_is(void **state) {
    (void)state;
    for (size_t round = 0; round < WORLD_KIND_COUNT * scaled(20); round++) {
        const size_t mark = memory_mark();
        world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT), 20, 100,
                                       (random_features() & WITH_RADII) | WITH_HEIGHTS);
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        const uint8_t *forward = cast_blocked(&asker, &subject);
        for (ray *each = subject.rays; each < subject.rays + subject.ray_count; each++) {
            const ray old = *each;
            each->x = old.end_x, each->y = old.end_y, each->z = old.end_z;
            each->end_x = old.x, each->end_y = old.y, each->end_z = old.z;
        }
        expect_blocked(&asker, &subject, forward);
        release_to(mark);
    }
}

static void heights_are_checked(void **state) {
    (void)state;
    enum { RAYS = 20 };
    world subject = generate_world(WORLD_LATTICE, 30, RAYS, WITH_HEIGHTS);
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_STRIDED, NULL);
    const segcast_rays good = lay_rays(subject.rays, RAYS, false, LAYOUT_PACKED);
    uint8_t blocked[RAYS];
    segcast_rays rays = good;
    rays.dz = good.end_z;
    EXPECT_STATUS(segcast_blocked(asker.scene, &rays, blocked, NULL), SEGCAST_AMBIGUOUS_RAYS);
    rays.z = rays.end_z = NULL;
    EXPECT_STATUS(segcast_blocked(asker.scene, &rays, blocked, NULL), SEGCAST_BAD_HEIGHT);
    rays.z = good.z, rays.dz = NULL;
    EXPECT_STATUS(segcast_blocked(asker.scene, &rays, blocked, NULL), SEGCAST_BAD_HEIGHT);

    for (ray *each = subject.rays; each < subject.rays + RAYS; each++) {
        each->dx = each->end_x - each->x, each->dy = each->end_y - each->y;
        each->dz = each->end_z - each->z;
        each->end_z = each->z + each->dz;
    }
    subject.rays[7].end_z = subject.rays[7].dz = NAN;
    subject.rays[9].z = INFINITY;
    const answers wanted = ask_everything(&asker, &subject);
    assert_true(wanted.closest[7].segment == SEGCAST_INVALID && wanted.closest[9].z == 0);
    expect_agreement(&subject, NULL);
    asker.deltas = true;
    expect_answers(&asker, &subject, &wanted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_low_wall),
        TEST(a_sill_and_a_lintel),
        TEST(the_roof_and_floor_of_a_solid),
        TEST(a_roof_beyond_a_seam),
        TEST(a_roof_names_a_face_of_its_own_solid),
        TEST(a_roof_after_very_many_walls),
        TEST(the_caps_of_a_round_segment),
        TEST(a_moving_roof_is_met_where_it_is),
        TEST(stacked_segments_let_nothing_through),
        TEST(no_ray_gets_into_a_solid),
        TEST(a_to_b_is_blocked_when_b_to_a_is),
        TEST(heights_are_checked),
    };
    return RUN_TESTS(tests);
}
