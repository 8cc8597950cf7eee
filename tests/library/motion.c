/* Scenes that change: moving segments, doors and layers. */
#include "engine/scene.h"
#include "support/agreement.h"
#include "support/generate.h"

enum { MOST_MOVING = 300 };

/* A scene, and a plain record of what it should hold. */
typedef struct tracked {
    caster asker;
    world now, spare; /* the spare world's walls are a supply of new values */
    bool *off;
    size_t fixed;
} tracked;

static tracked begin_tracking(world_kind kind, size_t fixed, unsigned features) {
    world start = generate_world(kind, fixed + MOST_MOVING, 50, features);
    tracked made = {.now = start, .spare = start, .fixed = fixed};
    made.spare.walls = temporary_copy(start.walls, start.wall_count, sizeof(wall));
    made.off = temporary(start.wall_count, sizeof(bool));
    made.now.wall_count = fixed;
    made.asker = make_caster(&made.now, HELD_STATIC, LAYOUT_FENCED, NULL);
    return made;
}

static wall spare_wall(const tracked *scene) {
    return scene->spare.walls[random_below(scene->spare.wall_count)];
}

static void replace_moving(tracked *scene) {
    size_t count = random_below(one_in(2) ? 10 : MOST_MOVING);
    bool default_ids = one_in(2), thin = one_in(3);
    scene->now.wall_count = scene->fixed + count;
    for (size_t number = scene->fixed; number < scene->now.wall_count; number++) {
        wall *added = &scene->now.walls[number];
        *added = spare_wall(scene);
        added->id = default_ids ? (uint32_t)number : added->id;
        added->radius = thin ? 0 : added->radius;
        scene->off[number] = false;
    }
    segcast_segments laid =
        lay_walls(&scene->now, scene->fixed, count, (column_layout)random_below(LAYOUT_COUNT));
    EXPECT_OK(segcast_scene_set_moving(scene->asker.scene, &laid, NULL));
}

#define EACH_WALL_COLUMN(DO) DO(ax) DO(ay) DO(bx) DO(by) DO(id) DO(layers) DO(radius) DO(one_sided)

static void apply_change(wall *to, const wall *from, const segcast_segments *given) {
#define COPY_IF_GIVEN(name) to->name = given->name ? from->name : to->name;
    EACH_WALL_COLUMN(COPY_IF_GIVEN)
}

/* Some columns of some segments: the first few, or any, perhaps more than once. */
static void update_moving(tracked *scene) {
    size_t moving = scene->now.wall_count - scene->fixed, count = random_below(moving + 1);
    uint32_t *numbers = one_in(2) ? temporary(count, sizeof *numbers) : NULL;
    world changes = world_with_room(count, 0);
    while (changes.wall_count < count) {
        changes.walls[changes.wall_count++] = spare_wall(scene);
    }
    segcast_segments laid = lay_walls(&changes, 0, count, LAYOUT_STRIDED);
#define PERHAPS_LEAVE_OUT(name) laid.name = one_in(4) ? NULL : laid.name;
    EACH_WALL_COLUMN(PERHAPS_LEAVE_OUT)
    for (size_t i = 0; i < count; i++) {
        size_t number = scene->fixed + (numbers ? random_below(moving) : i);
        if (numbers) {
            numbers[i] = (uint32_t)number;
        }
        apply_change(&scene->now.walls[number], &changes.walls[i], &laid);
    }
    EXPECT_OK(segcast_scene_update_moving(scene->asker.scene, numbers, &laid, NULL));
}

static void switch_some(tracked *scene) {
    for (size_t i = 0; i < scene->now.wall_count / 4; i++) {
        uint32_t number = (uint32_t)random_below(scene->now.wall_count);
        scene->off[number] = one_in(2);
        EXPECT_OK(segcast_scene_set_enabled(scene->asker.scene, number,
                                            scene->off[number] ? 0 : 1U << random_int(0, 31)));
    }
}

static void relayer_some(tracked *scene) {
    for (size_t i = 0; i < scene->now.wall_count / 4; i++) {
        uint32_t number = (uint32_t)random_below(scene->now.wall_count);
        scene->now.walls[number].layers = one_in(2) ? SEGCAST_ALL_LAYERS : random_word() & 3;
        EXPECT_OK(
            segcast_scene_set_layers(scene->asker.scene, number, scene->now.walls[number].layers));
    }
}

/* Good changes that end in a bad one, none of which may take effect. */
static void try_bad_updates(tracked *scene) {
    size_t moving = scene->now.wall_count - scene->fixed, bad_index = SIZE_MAX;
    world changes = world_with_room(moving + 1, 0);
    uint32_t *numbers = temporary(moving + 1, sizeof *numbers);
    for (size_t i = 0; i <= moving; i++) {
        changes.walls[i] = spare_wall(scene);
        numbers[i] = (uint32_t)(scene->fixed + i);
    }
    segcast_scene *subject = scene->asker.scene;
    segcast_segments laid = lay_walls(&changes, 0, moving + 1, LAYOUT_PACKED);
    EXPECT_STATUS(segcast_scene_update_moving(subject, numbers, &laid, &bad_index),
                  SEGCAST_BAD_INDEX);
    assert_int_equal(bad_index, moving);

    changes.walls[moving / 2].by = NAN;
    laid = lay_walls(&changes, 0, moving + 1, LAYOUT_PACKED);
    EXPECT_STATUS(segcast_scene_set_moving(subject, &laid, &bad_index), SEGCAST_BAD_SEGMENT);
    assert_int_equal(bad_index, moving / 2);
    laid.count = moving;
    EXPECT_STATUS(segcast_scene_update_moving(subject, numbers, &laid, NULL),
                  moving == 0 ? SEGCAST_OK : SEGCAST_BAD_SEGMENT);
}

static void expect_as_fresh(tracked *scene) {
    world fresh = scene->now;
    fresh.walls = temporary_copy(fresh.walls, fresh.wall_count, sizeof(wall));
    for (size_t i = 0; i < fresh.wall_count; i++) {
        fresh.walls[i].layers = scene->off[i] ? 0 : fresh.walls[i].layers;
    }
    caster rebuilt = make_caster(&fresh, HELD_STATIC, LAYOUT_PACKED, NULL);
    answers wanted = ask_everything(&rebuilt, &fresh);
    scene->asker.options.backend = backend_at(random_below(backend_count()));
    expect_answers(&scene->asker, &fresh, &wanted);

    segcast_scene_info info;
    EXPECT_OK(segcast_scene_get_info(scene->asker.scene, &info));
    assert_int_equal(info.static_count, scene->fixed);
    assert_int_equal(info.moving_count, fresh.wall_count - scene->fixed);
}

static void random_updates_agree_with_a_fresh_scene(void **state) {
    (void)state;
    static void (*const steps[])(tracked *) = {replace_moving, update_moving, update_moving,
                                               switch_some,    relayer_some,  try_bad_updates};
    for (size_t round = 0; round < scaled(12); round++) {
        tracked scene = begin_tracking((world_kind)(round % WORLD_WILD), round % 5 * 40,
                                       round % 4 == 1 ? 0 : random_features());
        size_t mark = memory_mark();
        for (size_t step = 0; step < 25; step++) {
            steps[random_below(COUNT_OF(steps))](&scene);
            expect_as_fresh(&scene);
            release_to(mark);
        }
        release_to(0);
    }
}

static float distance_along_x(const segcast_scene *scene, uint32_t mask) {
    segcast_hit hit;
    EXPECT_OK(segcast_closest_one(scene, 0, 0, 10, 0, mask, SEGCAST_NONE, &hit, NULL));
    return hit.t;
}

static void the_very_next_query_sees_a_change(void **state) {
    (void)state;
    const float moved = 8;
    const segcast_segments change = {1, .ax = &moved, .bx = &moved};
    world subject = world_with_room(1, 0);
    add_wall(&subject, 5, -1, 5, 1);
    segcast_scene *scene = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, NULL).scene;
    assert_true(distance_along_x(scene, 1) == 0.5F);
    EXPECT_OK(segcast_scene_update_moving(scene, NULL, &change, NULL));
    assert_true(distance_along_x(scene, 1) == 0.8F);

    EXPECT_OK(segcast_scene_set_enabled(scene, 0, 0));
    EXPECT_OK(segcast_scene_set_layers(scene, 0, 2));
    assert_true(distance_along_x(scene, 2) == 1);
    EXPECT_OK(segcast_scene_set_enabled(scene, 0, 1));
    assert_true(distance_along_x(scene, 2) == 0.8F);
    assert_true(distance_along_x(scene, 1) == 1);
}

static void a_scene_copies_its_input(void **state) {
    (void)state;
    float x[2] = {5, 2}, low = -1, high = 1;
    const segcast_segments fixed = {1, &x[0], &low, &x[0], .by = &high};
    const segcast_segments moving = {1, &x[1], &low, &x[1], .by = &high};
    segcast_scene *scene = temporary_scene(&fixed);
    EXPECT_OK(segcast_scene_set_moving(scene, &moving, NULL));
    memset(x, 0, sizeof x);
    assert_true(distance_along_x(scene, 1) == 0.2F);
    EXPECT_OK(segcast_scene_set_enabled(scene, 1, 0));
    assert_true(distance_along_x(scene, 1) == 0.5F);
}

static void only_segments_that_exist_can_change(void **state) {
    (void)state;
    world subject = generate_world(WORLD_RANDOM, 9, 0, 0); /* 3 static, 3 moving and 3 extra */
    segcast_scene *scene = make_caster(&subject, HELD_SPLIT, LAYOUT_PACKED, NULL).scene;
    segcast_segments four = lay_walls(&subject, 0, 4, LAYOUT_PACKED);
    const uint32_t numbers[] = {3, 5, 2, 4};
    size_t bad_index = 0;
    EXPECT_STATUS(segcast_scene_update_moving(scene, numbers, &four, &bad_index),
                  SEGCAST_BAD_INDEX);
    assert_int_equal(bad_index, 2);
    EXPECT_STATUS(segcast_scene_update_moving(scene, NULL, &four, NULL), SEGCAST_BAD_INDEX);
    EXPECT_STATUS(segcast_scene_set_enabled(scene, 6, 0), SEGCAST_BAD_INDEX);
    EXPECT_STATUS(segcast_scene_set_layers(scene, SEGCAST_NONE, 1), SEGCAST_BAD_INDEX);
}

static const sc_index *index_with_layers(const segcast_scene *scene, uint32_t layers) {
    for (uint32_t i = 0; i < scene->index_count; i++) {
        if (scene->indexes[i].kind == SC_IN_MOVING && scene->indexes[i].layers == layers) {
            return &scene->indexes[i];
        }
    }
    return NULL;
}

static void doors_smoke_and_bodies_get_an_index_each(void **state) {
    (void)state;
    enum { SOLID = 1, OPAQUE = 2, TEAM_A = 4, TEAM_B = 8 };
    static const uint32_t layers[] = {SOLID | OPAQUE, OPAQUE, TEAM_A, TEAM_B};
    world subject = generate_world(WORLD_RANDOM, 201, 0, 0);
    for (size_t i = 0; i < subject.wall_count; i++) {
        subject.walls[i].layers = layers[i % 4];
        subject.walls[i].radius = i % 4 == 0 ? 0.0F : 0.5F;
    }
    const segcast_segments still = lay_walls(&subject, 0, 1, LAYOUT_PACKED);
    const segcast_segments moving = lay_walls(&subject, 1, 200, LAYOUT_PACKED);
    segcast_scene *scene = temporary_scene(&still);
    EXPECT_OK(segcast_scene_set_moving(scene, &moving, NULL));
    assert_int_equal(scene->index_count, 4);
    assert_non_null(index_with_layers(scene, OPAQUE));
    assert_non_null(index_with_layers(scene, TEAM_A | TEAM_B));
    assert_null(index_with_layers(scene, SOLID | OPAQUE)->bvh.nodes->grid.reach);

    EXPECT_OK(segcast_scene_set_layers(scene, 0, SOLID));
    assert_int_equal(scene->indexes[0].layers, SOLID);
}

/* The corner wall sets the frame. Had the index been built again, that would have shrunk. */
static void a_small_update_builds_no_index_again(void **state) {
    (void)state;
    world subject = world_with_room(2000, 0);
    add_wall(&subject, -10, -10, -9, -9);
    while (subject.wall_count < 2000) {
        const double x = random_real(0, 400);
        add_wall_from(&subject, x, random_real(0, 400), 1);
    }
    segcast_scene *scene = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, NULL).scene;
    for (uint32_t number = 0; number < 300; number++) {
        const float x = (float)random_real(0, 400), y = (float)random_real(0, 400);
        const segcast_segments change = {1, &x, &y, &x, .by = &y};
        EXPECT_OK(segcast_scene_update_moving(scene, &number, &change, NULL));
    }
    assert_true(scene->indexes[1].bvh.nodes->grid.frame.box.low_x == -10);
}

static void expect_crossed(const segcast_scene *scene, float x, float y, uint32_t segment) {
    segcast_hit hit;
    EXPECT_OK(segcast_closest_one(scene, x, y, x, y + 0.25F, 1, SEGCAST_NONE, &hit,
                                  &(segcast_query_options){.with_motion = 1}));
    assert_int_equal(hit.segment, segment);
}

static void motion_is_checked_stored_and_indexed(void **state) {
    (void)state;
    enum { COUNT = 100 };
    float x[COUNT], move[COUNT] = {0};
    const float low = 0, high = 1;
    for (size_t i = 0; i < COUNT; i++) {
        x[i] = 10 * (float)i;
    }
    const segcast_segments posts = {COUNT,
                                    x,
                                    &low,
                                    x,
                                    &high,
                                    .move_x = move,
                                    .stride = {.ay = SEGCAST_CONSTANT, .by = SEGCAST_CONSTANT}};
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    size_t bad_index = 0;
    move[7] = INFINITY;
    EXPECT_STATUS(segcast_scene_set_moving(scene, &posts, &bad_index), SEGCAST_BAD_SEGMENT);
    assert_int_equal(bad_index, 7);
    move[7] = 0;
    EXPECT_OK(segcast_scene_set_moving(scene, &posts, NULL));
    assert_false(scene->moving.moves || scene->moving.round);

    const uint32_t number = 50;
    float travel = 95, read_x = 0, read_y = 1;
    const segcast_segments change = {1, .move_x = &travel};
    EXPECT_OK(segcast_scene_update_moving(scene, &number, &change, NULL));
    expect_crossed(scene, 594, 0.5F, number);
    EXPECT_OK(segcast_scene_get_segments(
        scene, &number, 1, &(segcast_segment_columns){.move_x = &read_x, .move_y = &read_y}, NULL));
    assert_true(read_x == travel && read_y == 0);
    travel = 0;
    EXPECT_OK(segcast_scene_update_moving(scene, &number, &change, NULL));
    expect_crossed(scene, 594, 0.5F, SEGCAST_NONE);
    assert_false(scene->moving.moves || scene->moving.round);

    move[number] = -95;
    EXPECT_OK(segcast_scene_set_moving(scene, &posts, NULL));
    expect_crossed(scene, 406, 0.5F, number);
}

/* Terrain is dug until little is left, grown here and there, and at last filled in again. */
static void a_set_that_is_nearly_all_off(void **state) {
    (void)state;
    enum { WALLS = 1400 };
    static const uint32_t on_in_100[] = {10, 2, 0, 3, 15, 3, 100, 1};
    tracked scene = begin_tracking(WORLD_RANDOM, WALLS, WITH_FILTERS | WITH_ROUND_WALLS);
    for (size_t step = 0; step < COUNT_OF(on_in_100); step++) {
        for (uint32_t number = 0; number < WALLS; number++) {
            scene.off[number] = random_below(100) >= on_in_100[step];
            EXPECT_OK(segcast_scene_set_enabled(scene.asker.scene, number, !scene.off[number]));
        }

        expect_as_fresh(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_updates_agree_with_a_fresh_scene),
        TEST(the_very_next_query_sees_a_change),
        TEST(a_scene_copies_its_input),
        TEST(only_segments_that_exist_can_change),
        TEST(a_set_that_is_nearly_all_off),
        TEST(doors_smoke_and_bodies_get_an_index_each),
        TEST(a_small_update_builds_no_index_again),
        TEST(motion_is_checked_stored_and_indexed),
    };
    return RUN_TESTS(tests);
}
