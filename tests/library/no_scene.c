/* With extra segments, a query needs no scene. */
#include "support/exercises.h"

static void answers_are_those_of_an_empty_scene(void **state) {
    (void)state;
    for (size_t round = 0; round < COURSE_KINDS; round++) {
        course with = make_course(round, 1), without = with;
        with.scene = temporary_scene(&(segcast_segments){0});
        without.scene = NULL;
        static const int8_t plain = SEGCAST_PLAIN_WALL;
        segcast_segments walls = with.flat;
        if (!walls.solid) {
            walls.solid = &plain, walls.stride.solid = SEGCAST_CONSTANT;
        }
        const segcast_query_options options = {.backend = backend_at(round % backend_count()),
                                               .extra = &walls};
        outcome wanted = make_outcome(&with), got = make_outcome(&with);
        for (const exercise *each = exercises; each < exercises + exercise_count; each++) {
            if (each->kind != EXERCISE_CHANGE) {
                clear_outcome(&wanted);
                clear_outcome(&got);
                each->run(&with, &options, &wanted);
                each->run(&without, &options, &got);
                expect_same_outcome(&got, &wanted, each->name, "with no scene");
            }
        }
        release_to(0);
    }
}

static void inside_needs_faces_if_a_wall_is_thin(void **state) {
    (void)state;
    const float x[] = {0, 5}, radius[] = {1, 0};
    segcast_segments walls = {.count = 2, .ax = x, .ay = x, .bx = x, .by = x, .radius = radius};
    const segcast_probes probe = {.count = 1, .x = x, .y = x};
    const segcast_query_options options = {.extra = &walls};
    uint8_t inside = 0;
    EXPECT_STATUS(segcast_inside(NULL, &probe, &inside, &options), SEGCAST_NO_FACES);
    walls.count = 1;
    EXPECT_OK(segcast_inside(NULL, &probe, &inside, &options));
    assert_int_equal(inside, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(answers_are_those_of_an_empty_scene),
                                       TEST(inside_needs_faces_if_a_wall_is_thin)};
    return RUN_TESTS(tests);
}
