/* The snippets of docs/recipes.md, as they stand there, in a room with a pillar. */
#include "support/harness.h"

#include "recipes.inc"

static segcast_scene *scene;

static int enter_room(void **state) {
    static const wall walls[] = {
        {0, 0, 10, 0}, {10, 0, 10, 10}, {10, 10, 0, 10}, {0, 10, 0, 0}, {5, 4, 5, 6}};
    return begin_program(state) || load_level(walls, COUNT_OF(walls), &scene) != SEGCAST_OK;
}

static int leave_room(void **state) {
    (void)state;
    segcast_scene_destroy(scene);
    return 0;
}

static void seeing(void **state) {
    (void)state;
    const float x[] = {4, 6, 4, 9}, y[] = {5, 5, 4, 9.5F};
    const uint32_t team[] = {1, 2, 1, 2}, enemies[] = {2, 1, 2, 1};
    uint32_t nearest[4];
    EXPECT_OK(find_enemies(scene, 4, x, y, team, enemies, nearest));
    assert_true(nearest[0] == SEGCAST_NONE && nearest[1] == SEGCAST_NONE);
    const float higher[] = {5, 5, 7, 9.5F};
    EXPECT_OK(find_enemies(scene, 4, x, higher, team, enemies, nearest));
    assert_true(nearest[2] == 3 && nearest[3] == 2);
}

static void shooting(void **state) {
    (void)state;
    segcast_hit hit;
    EXPECT_OK(shoot(scene, 4, 1, 5, 9, 5, &hit));
    assert_true(hit.segment == 4 && hit.t == 0.5F);
    float x = 8, y = 1, dx = 3, dy = 0;
    EXPECT_OK(fly(scene, 1, &x, &y, &dx, &dy));
    EXPECT_NEAR(x, 9, 1e-5);
    assert_true(dx == -3);
}

static void lighting(void **state) {
    (void)state;
    float x[16], y[16];
    size_t count = 0;
    EXPECT_OK(light(scene, 1, 5, 30, 16, x, y, &count));
    assert_int_equal(count, 8);
}

static void streaming_and_exploring(void **state) {
    (void)state;
    uint8_t solid[2 * SIDE] = {[3] = 1, [20] = 1};
    const segcast_tiles map = {.width = (size_t)2 * SIDE, .height = 1, .solid = solid};
    const float half = 0.5F;
    const segcast_agents scout = {.count = 1, .x = &half, .y = &half};
    segcast_scene *streamed = temporary_scene(&(segcast_segments){0});
    uint32_t chunks[2] = {0};
    uint64_t explored = 1U << 30;
    EXPECT_OK(remake(streamed, map, 0, 0, &chunks[0]));
    EXPECT_OK(remake(streamed, map, 1, 0, &chunks[1]));
    EXPECT_OK(explore(streamed, &scout, &map, &explored));
    assert_int_equal(explored, 1U << 30 | 0xF);
    solid[3] = 0;
    EXPECT_OK(remake(streamed, map, 0, 0, &chunks[0]));
    EXPECT_OK(explore(streamed, &scout, &map, &explored));
    assert_int_equal(explored, 1U << 30 | 0x1FFFFF);
}

static void sliding_and_steering(void **state) {
    (void)state;
    float x = 3, y = 1, distance, away_x, away_y;
    const float step_x = 1, step_y = -1;
    for (int frame = 0; frame < 3; frame++) {
        EXPECT_OK(walk(scene, 1, &x, &y, &step_x, &step_y));
    }
    EXPECT_NEAR(x, 6, 1e-4);
    EXPECT_OK(feel_walls(scene, 1, &x, &y, &distance, &away_x, &away_y));
    EXPECT_NEAR(distance, 0.5, 1e-4);
    assert_true(away_x == 0 && away_y == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(seeing), TEST(shooting), TEST(lighting),
                                       TEST(streaming_and_exploring), TEST(sliding_and_steering)};
    return cmocka_run_group_tests(tests, enter_room, leave_room);
}
