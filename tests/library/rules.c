/* Each rule of docs/contract.md on a small example. */
#include "support/expected.h"

static const segcast_query_options skip_start = {.skip_start = 1}, skip_end = {.skip_end = 1};
static const segcast_query_options skip_both = {.skip_start = 1, .skip_end = 1};

/* Upright walls at x = 0, 1, 2 and so on, with room for more. */
static world fence(size_t posts) {
    world made = world_with_room(posts + 8, 8);
    for (size_t i = 0; i < posts; i++) {
        add_wall(&made, (double)i, -1, (double)i, 1);
    }
    return made;
}

static void a_delta_ends_at_the_float_sum(void **state) {
    (void)state;
    world subject = fence(0);
    add_wall(&subject, 100000008, -1, 100000008, 1); /* Floats are 8 apart here. */
    add_ray(&subject, 1e8, 0, 1e8, 0)->dx = 3;
    add_ray(&subject, 1e8, 0, 100000008, 0)->dx = 5;
    add_ray(&subject, 1e8, 0, 100000016, 0)->dx = 13;
    caster_set set = every_caster(&subject, NULL);
    for (size_t i = 0; i < set.count; i++) {
        set.each[i].deltas = true;
        const contact *got = cast_closest(&set.each[i], &subject);
        assert_int_equal(got[0].segment, SEGCAST_NONE);
        assert_true(got[1].segment == 0 && got[1].t == 1);
        assert_true(got[2].segment == 0 && got[2].t == 0.5F);
    }
}

static void skipping_the_walls_that_an_end_touches(void **state) {
    (void)state;
    world subject = fence(3);
    add_ray(&subject, 0, 0, 2, 0);
    EXPECT_CONTACTS(&subject, NULL, {0, 0, -1, 0}, {1, 0.5, -1, 0}, {2, 1, -1, 0});
    EXPECT_CONTACTS(&subject, &skip_start, {1, 0.5, -1, 0}, {2, 1, -1, 0});
    EXPECT_CONTACTS(&subject, &skip_end, {0, 0, -1, 0}, {1, 0.5, -1, 0});
    EXPECT_CONTACTS(&subject, &skip_both, {1, 0.5, -1, 0});

    add_ray(&subject, 1, -2, 1, 0); /* Its end is on the wall that it met before. */
    EXPECT_CONTACTS(&subject, &skip_start, {1, 0.5, 0, -1});
    EXPECT_MISS(&subject, &skip_end);

    add_ray(&subject, -1e-30, 0, 0.5, 0); /* Nearly touching is not touching. */
    EXPECT_CONTACTS(&subject, &skip_start, {0, 0, -1, 0});
}

static void skipping_includes_radii(void **state) {
    (void)state;
    world subject = fence(3);
    subject.walls[2].radius = 0.125F;
    add_ray(&subject, 0.125, 0, 1.625, 0)->radius = 0.25F;
    EXPECT_CONTACTS(&subject, NULL, {0, 0, 1, 0}, {1, 0.416667, -1, 0}, {2, 1, -1, 0});
    EXPECT_CONTACTS(&subject, &skip_both, {1, 0.416667, -1, 0});
}

static void ties_go_by_angle_then_points_then_index(void **state) {
    (void)state;
    world subject = fence(0);
    add_wall(&subject, 0, 0, 0, 0);
    add_wall(&subject, 0, 0, 3, 0);   /* straight on */
    add_wall(&subject, 2, 2, 0, 0);   /* 135 degrees from the way back */
    add_wall(&subject, 0, 0, 0, 5);   /* 90 */
    add_wall(&subject, 0, -1, 0, 0);  /* 90, on the other side */
    add_wall(&subject, 1, 1, -1, -1); /* 45, by its nearer arm */
    add_wall(&subject, 0, 0, 0, 0);
    add_ray(&subject, -1, 0, 1, 0);
    EXPECT_CONTACTS(&subject, NULL, {5, 0.5, -0.707107, 0.707107}, {3, 0.5, -1, 0}, {4, 0.5, -1, 0},
                    {2, 0.5, -0.707107, 0.707107}, {1, 0.5, -1, 0}, {0, 0.5, -1, 0},
                    {6, 0.5, -1, 0});

    subject.wall_count = 3;
    add_ray(&subject, 0, 0, 0, 0);
    EXPECT_CONTACTS(&subject, NULL, {0, 0, 0, 0}, {1, 0, 0, 0}, {2, 0, 0, 0});
}

static void contacts_with_one_rounded_t_keep_their_true_order(void **state) {
    (void)state;
    world subject = fence(0);
    add_wall(&subject, 2e-38, -1, 2e-38, 1);
    add_wall(&subject, 1e-45, -1, 1e-45, 1);
    add_wall(&subject, 0, -1, 0, 1);
    add_ray(&subject, -1e12, 0, 1e12, 0);
    EXPECT_CONTACTS(&subject, NULL, {2, 0.5, -1, 0}, {1, 0.5, -1, 0}, {0, 0.5, -1, 0});
}

static void one_sided_walls_stop_only_rays_against_their_front(void **state) {
    (void)state;
    world subject = fence(0);
    add_box(&subject, 0, 0, 2, 2);
    add_wall(&subject, 1, 1, 1, 1);
    for (size_t i = 0; i < subject.wall_count; i++) {
        subject.walls[i].one_sided = 1;
    }
    add_ray(&subject, -1, 1, 3, 1);
    EXPECT_CONTACTS(&subject, NULL, {3, 0.25, -1, 0});
    add_ray(&subject, 0.5, 0, 1.5, 0);
    EXPECT_MISS(&subject, NULL);
    add_ray(&subject, 1, 0, 1, 0);
    EXPECT_MISS(&subject, NULL);
    add_ray(&subject, 1, -0.125, 1, -3)->radius = 0.25F; /* Inside its radius, but leaving. */
    EXPECT_MISS(&subject, NULL);
    add_ray(&subject, 1, -1, 1, 1)->radius = 0.5F;
    EXPECT_CONTACTS(&subject, NULL, {0, 0.25, 0, -1});
}

static void masks_and_ignored_ids(void **state) {
    (void)state;
    world subject = fence(4);
    subject.walls[0].layers = 0x80000000U;
    subject.walls[1].id = subject.walls[2].id = 77;
    subject.walls[3].id = SEGCAST_NONE;
    ray *shot = add_ray(&subject, -1, 0, 4, 0);
    shot->ignore = 77;
    EXPECT_CONTACTS(&subject, NULL, {0, 0.2, -1, 0}, {3, 0.8, -1, 0});
    shot->ignore2 = 0;
    EXPECT_CONTACTS(&subject, NULL, {3, 0.8, -1, 0});
    shot->ignore = shot->ignore2 = SEGCAST_NONE;
    shot->mask = 0x7FFFFFFFU;
    EXPECT_CONTACTS(&subject, NULL, {1, 0.4, -1, 0}, {2, 0.6, -1, 0}, {3, 0.8, -1, 0});
    shot->mask = 0;
    EXPECT_MISS(&subject, NULL);
}

static void the_cap_counts_collidables(void **state) {
    (void)state;
    const segcast_query_options two = {.max_per_ray = 2}, once = {.one_per_collidable = 1};
    const segcast_query_options both = {.max_per_ray = 2, .one_per_collidable = 1};
    world subject = fence(4);
    subject.walls[2].id = 3;
    add_ray(&subject, 4, 0, -1, 0);
    EXPECT_CONTACTS(&subject, &two, {3, 0.2, 1, 0}, {2, 0.4, 1, 0});
    EXPECT_CONTACTS(&subject, &once, {3, 0.2, 1, 0}, {1, 0.6, 1, 0}, {0, 0.8, 1, 0});
    EXPECT_CONTACTS(&subject, &both, {3, 0.2, 1, 0}, {1, 0.6, 1, 0});
}

static void capsules_and_swept_circles(void **state) {
    (void)state;
    world subject = fence(0);
    add_wall(&subject, 0, 0, 10, 0)->radius = 3;
    add_ray(&subject, 5, 10, 5, 0)->radius = 2;
    EXPECT_CONTACTS(&subject, NULL, {0, 0.5, 0, 1});
    add_ray(&subject, 13, -14, 13, 6)->radius = 2;
    EXPECT_CONTACTS(&subject, NULL, {0, 0.5, 0.6, -0.8});
    add_ray(&subject, 4, 0, 7, 4); /* From on the axis, the normal is the ray reversed. */
    EXPECT_CONTACTS(&subject, NULL, {0, 0, -0.6, -0.8});
    add_ray(&subject, 4, -1, 4, -1);
    EXPECT_CONTACTS(&subject, NULL, {0, 0, 0, -1});
    add_ray(&subject, 4, 0, 4, 0);
    EXPECT_CONTACTS(&subject, NULL, {0, 0, 0, 0});
    add_ray(&subject, -10, 3, 10, 3);
    EXPECT_CONTACTS(&subject, NULL, {0, 0.5, 0, 1});
    add_ray(&subject, -10, 3.0000003, 10, 3.0000003);
    EXPECT_MISS(&subject, NULL);
}

static void at_equal_t_thin_contacts_come_before_round_ones(void **state) {
    (void)state;
    world subject = fence(0);
    add_wall(&subject, 3, 4, 3, 4)->radius = 5;
    add_wall(&subject, 2, 0, 2, 0)->radius = 2;
    add_wall(&subject, 0, 0, 0, 0);
    add_ray(&subject, -4, 0, 4, 0);
    EXPECT_CONTACTS(&subject, NULL, {2, 0.5, -1, 0}, {0, 0.5, -0.6, -0.8}, {1, 0.5, -1, 0});

    subject.walls[2].ax = subject.walls[2].bx = 1e-30F;
    EXPECT_CONTACTS(&subject, NULL, {0, 0.5, -0.6, -0.8}, {1, 0.5, -1, 0}, {2, 0.5, -1, 0});

    subject.walls[2].ax = subject.walls[2].bx = 0;
    subject.wall_count = 3;
    subject.walls[0] = subject.walls[1];
    add_ray(&subject, 0, 0, 0, 0);
    EXPECT_CONTACTS(&subject, NULL, {2, 0, 0, 0}, {0, 0, -1, 0}, {1, 0, -1, 0});
}

static void the_ends_of_the_range(void **state) {
    (void)state;
    const double most = SEGCAST_MAX_COORDINATE, least = ldexp(1, -149);
    world subject = fence(0);
    add_wall(&subject, -most, most, most, -most);
    add_ray(&subject, -most, -most, most, most);
    EXPECT_CONTACTS(&subject, NULL, {0, 0.5, -0.707107, -0.707107});
    add_ray(&subject, -least, 0, 3 * least, 0);
    caster reference = make_reference(&subject, NULL);
    const contact wanted = {0.25F, 0, 0, 0, 0, -0.70710677F, -0.70710677F, (float)-least,
                            0,     0, 0, 0, 0};
    assert_true(same_contact(&cast_closest(&reference, &subject)[1], &wanted, COLUMNS_ALL));
    add_ray(&subject, least, 0, most, -most / 2);
    EXPECT_MISS(&subject, NULL);
    assert_int_equal(expect_agreement(&subject, NULL), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_delta_ends_at_the_float_sum),
        TEST(skipping_the_walls_that_an_end_touches),
        TEST(skipping_includes_radii),
        TEST(ties_go_by_angle_then_points_then_index),
        TEST(contacts_with_one_rounded_t_keep_their_true_order),
        TEST(one_sided_walls_stop_only_rays_against_their_front),
        TEST(masks_and_ignored_ids),
        TEST(the_cap_counts_collidables),
        TEST(capsules_and_swept_circles),
        TEST(at_equal_t_thin_contacts_come_before_round_ones),
        TEST(the_ends_of_the_range),
    };
    return RUN_TESTS(tests);
}
