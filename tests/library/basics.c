/* The version, the messages, and the small functions on one segment. */
#include "support/generate.h"

#include <float.h>
#include <stdio.h>

static void the_version_is_the_header_s(void **state) {
    (void)state;
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", SEGCAST_VERSION_MAJOR, SEGCAST_VERSION_MINOR,
             SEGCAST_VERSION_PATCH);
    assert_string_equal(segcast_version_string(), text);
    assert_int_equal(segcast_version(), SEGCAST_VERSION_MAJOR * 10000 +
                                            SEGCAST_VERSION_MINOR * 100 + SEGCAST_VERSION_PATCH);
}

static void every_status_has_a_message_of_its_own(void **state) {
    (void)state;
    const segcast_status unused = -11;
    for (segcast_status one = SEGCAST_BAD_SOLID; one <= SEGCAST_BAD_PROBE; one++) {
        assert_true((segcast_status_message(one) == segcast_status_message(INT32_MIN)) ==
                    (one == unused));
        for (segcast_status other = SEGCAST_BAD_SOLID; other < one; other++) {
            assert_string_not_equal(segcast_status_message(one), segcast_status_message(other));
        }
    }
    assert_string_equal(segcast_status_message(INT32_MAX), segcast_status_message(INT32_MIN));
}

static void predicates_on_small_examples(void **state) {
    (void)state;
    assert_int_equal(segcast_side(0, 0, 4, 0, 9, -1e-40F), 1);
    assert_int_equal(segcast_side(0, 0, 4, 0, 9, 1), -1);
    assert_int_equal(segcast_side(0, 0, 4, 2, 8, 4), 0);
    assert_int_equal(segcast_side(1, 1, 1, 1, 8, 4), 0);
    assert_int_equal(segcast_line_crosses(0, 0, 1, 0, 9, 0, 9, 1), 1);
    assert_int_equal(segcast_line_crosses(0, 0, 1, 0, 9, 2, 9, 1), 0);
    assert_int_equal(segcast_line_crosses(9, 3, 9, 3, 9, 2, 9, 1), 0);
    assert_int_equal(segcast_segments_meet(0, 0, 1, 0, 9, 0, 9, 1), 0);
    assert_int_equal(segcast_segments_meet(0, 0, 2, 2, 2, 2, 3, 3), 1);
}

static void a_bad_coordinate_in_any_place(void **state) {
    (void)state;
    for (size_t place = 0; place < 16; place++) {
        float v[8] = {0, 0, 4, 4, 0, 4, 4, 0}, x, y;
        size_t bad = place % 8;
        v[bad] = place < 8 ? NAN : -0x1.000002p40F;
        assert_int_equal(segcast_side(v[0], v[1], v[2], v[3], v[4], v[5]),
                         bad < 6 ? SEGCAST_UNDEFINED : -1);
        assert_int_equal(segcast_line_crosses(v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]),
                         SEGCAST_UNDEFINED);
        assert_int_equal(segcast_segments_meet(v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]),
                         SEGCAST_UNDEFINED);
        assert_int_equal(segcast_normal(v[0], v[1], v[2], v[3], &x, &y) < 0, bad < 4);
        assert_int_equal(segcast_point_at(v[0], v[1], v[2], v[3], 0.5F, &x, &y) < 0, bad < 4);
    }
    float x;
    EXPECT_STATUS(segcast_normal(0, 0, 1, 1, &x, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_point_at(0, 0, 1, 1, 0, NULL, &x), SEGCAST_NULL_ARGUMENT);
}

static void expect_point(const wall *on, float t, double x, double y, double tolerance) {
    float got_x = NAN, got_y = NAN;
    EXPECT_OK(segcast_point_at(on->ax, on->ay, on->bx, on->by, t, &got_x, &got_y));
    EXPECT_NEAR(got_x, x, tolerance * fabs(x) + FLT_MIN);
    EXPECT_NEAR(got_y, y, tolerance * fabs(y) + FLT_MIN);
}

static void normals_and_points_at_every_scale(void **state) {
    (void)state;
    for (int kind = 0; kind < WORLD_KIND_COUNT; kind++) {
        world subject = generate_world((world_kind)kind, 200, 0, 0);
        for (const wall *each = subject.walls; each < subject.walls + 200; each++) {
            double dx = (double)each->bx - each->ax, dy = (double)each->by - each->ay;
            double length = fmax(hypot(dx, dy), DBL_MIN);
            float nx = NAN, ny = NAN;
            EXPECT_OK(segcast_normal(each->ax, each->ay, each->bx, each->by, &nx, &ny));
            EXPECT_NEAR(nx, dy / length, FLT_EPSILON);
            EXPECT_NEAR(ny, -dx / length, FLT_EPSILON);
            expect_point(each, 0, each->ax, each->ay, 0);
            expect_point(each, 1, each->bx, each->by, 0);
            expect_point(each, 0.25F, each->ax + dx / 4, each->ay + dy / 4, FLT_EPSILON);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_version_is_the_header_s),       TEST(every_status_has_a_message_of_its_own),
        TEST(predicates_on_small_examples),      TEST(a_bad_coordinate_in_any_place),
        TEST(normals_and_points_at_every_scale),
    };
    return RUN_TESTS(tests);
}
