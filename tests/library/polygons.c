/* Visibility polygons whose vertices are known: plain rooms, and every degenerate place for an eye
 * or a wall. */
#include "support/fogs.h"
#include "support/views.h"

#define NONE SEGCAST_NONE

typedef struct corner {
    float x, y;
    uint32_t segment;
} corner;

/* Walls 0 to 3 are at low y, high x, high y and low x. */
static world room(void) {
    world made = world_with_room(16, 0);
    add_box(&made, -8, -8, 8, 8);
    return made;
}

static agent eye_at(double x, double y) {
    crowd one = crowd_with_room(1);
    return *add_agent(&one, x, y);
}

static polygon view_with(const world *subject, agent eye, const segcast_polygons *settings,
                         const segcast_query_options *options) {
    const segcast_polygons made = expect_views(subject, &(crowd){&eye, 1}, settings, options, NULL);
    return polygon_at(&made, 0);
}

static polygon view(const world *subject, agent eye) {
    return view_with(subject, eye, NULL, NULL);
}

static polygon view_skipping(const world *subject, agent eye) {
    return view_with(subject, eye, NULL, &(segcast_query_options){.skip_start = 1});
}

static void expect_corners(polygon got, const corner *wanted, size_t count) {
    bool same = got.count == count;
    for (size_t i = 0; same && i < count; i++) {
        same = got.x[i] == wanted[i].x && got.y[i] == wanted[i].y &&
               got.segment[i] == wanted[i].segment;
    }
    if (!same) {
        print_polygon(&(agent){0}, got);
        fail();
    }
}

#define EXPECT_CORNERS(got, ...)                                                                   \
    expect_corners(got, (const corner[]){__VA_ARGS__}, COUNT_OF(((const corner[]){__VA_ARGS__})))

static void expect_whole_room(polygon got) {
    EXPECT_CORNERS(got, {8, 8, 2}, {-8, 8, 3}, {-8, -8, 0}, {8, -8, 1});
}

static void a_wall_casts_a_shadow(void **state) {
    (void)state;
    world walls = room();
    expect_whole_room(view(&walls, eye_at(1, 2)));
    add_wall(&walls, -1, 4, 2, 4);
    EXPECT_CORNERS(view(&walls, eye_at(0, 0)), {8, 8, 2}, {4, 8, NONE}, {2, 4, 4}, {-1, 4, NONE},
                   {-2, 8, 2}, {-8, 8, 3}, {-8, -8, 0}, {8, -8, 1});
}

static void an_eye_on_a_plain_wall_sees_nothing_unless_it_skips_it(void **state) {
    (void)state;
    world walls = room();
    add_wall(&walls, 0, 0, 4, 0);
    add_wall(&walls, 0, 0, 0, 4);
    assert_int_equal(view(&walls, eye_at(0, 0)).count, 0);
    assert_int_equal(view(&walls, eye_at(1, 0)).count, 0);
    expect_whole_room(view_skipping(&walls, eye_at(0, 0)));
    EXPECT_CORNERS(view_skipping(&walls, eye_at(2, 0)), {8, 8, 2}, {-2, 8, NONE}, {0, 4, 5},
                   {0, 0, NONE}, {-8, 0, 3}, {-8, -8, 0}, {8, -8, 1});
}

static void an_eye_on_a_one_sided_wall_sees_its_front(void **state) {
    (void)state;
    world walls = room();
    add_wall(&walls, 4, 0, 0, 0)->one_sided = 1;
    EXPECT_CORNERS(view(&walls, eye_at(1, 0)), {8, 8, 2}, {-8, 8, 3}, {-8, 0, NONE}, {8, 0, 1});
    expect_whole_room(view(&walls, eye_at(1, -1)));
    add_wall(&walls, 0, 0, 0, 4)->one_sided = 1;
    EXPECT_CORNERS(view(&walls, eye_at(0, 0)), {8, 8, 2}, {0, 8, NONE}, {0, 0, NONE}, {8, 0, 1});
}

static void a_lamp_on_a_wall_lights_its_own_room(void **state) {
    (void)state;
    const uint8_t solid[] = {0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0};
    const world walls = walls_of_tiles(
        &(segcast_tiles){.width = 7, .height = 2, .solid = solid, .solid_outside = 1}, 0);
    for (int x = 3; x <= 4; x++) {
        for (int y = 0; y <= 4; y++) {
            const polygon got = view(&walls, eye_at(x, y / 2.0));
            EXPECT_NEAR(polygon_area(got), 6, 0);
            assert_true(x == 3 ? got.x[0] <= 3 : got.x[0] >= 4);
        }
    }
}

static void an_eye_on_a_corner_sees_the_free_angle(void **state) {
    (void)state;
    static const double corners[][2] = {{0, 0}, {8, 0}, {8, 3}, {4, 3}, {4, 7}, {0, 7}, {0, 0}};
    world walls = world_with_room(6, 0);
    for (size_t i = 0; i < 6; i++) {
        add_wall(&walls, corners[i][0], corners[i][1], corners[i + 1][0], corners[i + 1][1])
            ->solid = SEGCAST_SOLID_IN_FRONT;
    }
    EXPECT_NEAR(polygon_area(view(&walls, eye_at(4, 3))), 40, 0);
    EXPECT_NEAR(polygon_area(view(&walls, eye_at(8, 0))), 30, 0);
}

static void an_eye_sees_no_angle_that_any_solid_fills(void **state) {
    (void)state;
    world walls = room();
    add_solid_box(&walls, 0, 0, 2, 2, -INFINITY, INFINITY);
    add_solid_box(&walls, -2, -2, 0, 0, -INFINITY, INFINITY);
    EXPECT_NEAR(polygon_area(view(&walls, eye_at(0, 0))), 128, 0);
    add_solid_box(&walls, 1, 1, 3, 3, -INFINITY, INFINITY);
    assert_int_equal(view(&walls, eye_at(2, 1.5)).count, 0);
    EXPECT_NEAR(polygon_area(view(&walls, eye_at(2, 1))), 54, 0);
}

/* The outline lacks its side at low x. */
static void an_eye_at_the_end_of_an_open_outline_sees_all_round(void **state) {
    (void)state;
    world walls = room();
    add_wall(&walls, 0, 0, 4, 0)->solid = SEGCAST_SOLID_BEHIND;
    add_wall(&walls, 4, 0, 4, 4)->solid = SEGCAST_SOLID_BEHIND;
    add_wall(&walls, 4, 4, 0, 4)->solid = SEGCAST_SOLID_BEHIND;
    EXPECT_CORNERS(view(&walls, eye_at(0, 0)), {4, 4, 6}, {0, 4, NONE}, {0, 8, 2}, {-8, 8, 3},
                   {-8, -8, 0}, {8, -8, 1}, {8, 0, NONE}, {4, 0, 5});
    EXPECT_CORNERS(view(&walls, eye_at(2, 0)), {-8, 0, 3}, {-8, -8, 0}, {8, -8, 1}, {8, 0, NONE});
}

static void a_polygon_is_level(void **state) {
    (void)state;
    world walls = room();
    wall *sill = add_wall(&walls, -8, 4, 8, 4), *lintel = add_wall(&walls, -8, 4, 8, 4);
    sill->bottom = 0, sill->top = 1, lintel->bottom = 2, lintel->top = 3;
    agent eye = eye_at(0, 0);
    EXPECT_NEAR(polygon_area(view(&walls, eye)), 192, 0);
    eye.has_z = true;
    for (int half = -1; half <= 7; half++) {
        eye.z = (float)half / 2;
        EXPECT_NEAR(polygon_area(view(&walls, eye)), half % 4 == 3 || half < 0 ? 256 : 192, 0);
    }
}

/* Two walls lie on each other, in chunks that come in either order. */
static void the_wall_that_is_named_does_not_depend_on_history(void **state) {
    (void)state;
    world walls = world_with_room(2, 0);
    add_wall(&walls, -1, 4, 1, 4)->id = 5;
    add_wall(&walls, -1, 4, 1, 4)->id = 3;
    agent eye = eye_at(0, 0);
    for (uint32_t way = 0; way < 4; way++) {
        segcast_scene *scene = scene_with_mesh(&walls, 0, SEGCAST_MESH_ON + way / 2);
        for (uint32_t i = 0, chunk; i < 2; i++) {
            const segcast_segments one = lay_walls(&walls, (way + i) % 2, 1, LAYOUT_PACKED);
            EXPECT_OK(segcast_scene_add_chunk(scene, &one, &chunk, NULL));
        }
        const segcast_polygons made = view_of(scene, &(crowd){&eye, 1}, NULL, NULL);
        uint32_t *ids = temporary(made.capacity, sizeof *ids), least = NONE;
        EXPECT_OK(segcast_scene_get_segments(scene, made.segment, made.capacity,
                                             &(segcast_segment_columns){.id = ids}, NULL));
        for (size_t i = 0; i < made.capacity; i++) {
            least = ids[i] < least ? ids[i] : least;
        }
        assert_int_equal(least, 3);
        segcast_scene_destroy(scene);
    }
}

static void walls_in_line_with_the_eye_hide_nothing(void **state) {
    (void)state;
    world walls = room();
    add_wall(&walls, 1, 1, 3, 3);
    add_wall(&walls, 2, 0, 8, 0);
    add_wall(&walls, -3, 1, -3, 1);
    expect_whole_room(view(&walls, eye_at(0, 0)));
    add_box(&walls, -2, -4, 0, -2);
    EXPECT_CORNERS(view(&walls, eye_at(0, 0)), {8, 8, 2}, {-8, 8, 3}, {-8, -8, NONE}, {-2, -2, 9},
                   {0, -2, NONE}, {0, -8, 0}, {8, -8, 1});
}

static void crossing_walls_meet_at_a_vertex(void **state) {
    (void)state;
    world walls = room();
    add_wall(&walls, -2, 2, 4, 8);
    add_wall(&walls, 2, 2, -4, 8);
    add_wall(&walls, -1, 4, 1, 4); /* through the same point, and hidden on both sides of it */
    EXPECT_CORNERS(view(&walls, eye_at(0, 0)), {8, 8, NONE}, {2, 2, 5}, {0, 4, 4}, {-2, 2, NONE},
                   {-8, 8, 3}, {-8, -8, 0}, {8, -8, 1});
}

static void of_doubled_walls_the_lowest_number_is_named(void **state) {
    (void)state;
    world walls = world_with_room(8, 0);
    add_wall(&walls, -1, 8, 1, 8);
    add_box(&walls, -8, -8, 8, 8);
    add_wall(&walls, 8, 8, 8, -8);
    add_wall(&walls, -8, 2, -8, 3);
    EXPECT_CORNERS(view(&walls, eye_at(0, 0)), {8, 8, 3}, {1, 8, 0}, {-1, 8, 3}, {-8, 8, 4},
                   {-8, -8, 1}, {8, -8, 2});
}

static void light_passes_a_gap_one_float_wide_and_no_seam(void **state) {
    (void)state;
    const float next = nextafterf(1, 2);
    world walls = room();
    add_wall(&walls, -4, 4, 1, 4);
    wall *right = add_wall(&walls, next, 4, 4, 4);
    EXPECT_CORNERS(view(&walls, eye_at(0, 0)), {8, 8, NONE}, {4, 4, 5}, {next, 4, NONE},
                   {2 * next, 8, 2}, {2, 8, NONE}, {1, 4, 4}, {-4, 4, NONE}, {-8, 8, 3},
                   {-8, -8, 0}, {8, -8, 1});
    for (int i = -40; i <= 40; i++) {
        view(&walls, eye_at(i * 0.17, 3.9 - fabs(i * 0.05)));
    }
    right->ax = 1;
    EXPECT_CORNERS(view(&walls, eye_at(0, 0)), {8, 8, NONE}, {4, 4, 5}, {1, 4, 4}, {-4, 4, NONE},
                   {-8, 8, 3}, {-8, -8, 0}, {8, -8, 1});
}

static void a_cone_has_its_tip_at_the_eye(void **state) {
    (void)state;
    const world walls = room();
    agent eye = eye_at(0, 2);
    eye.facing_y = 3;
    eye.fov = 90;
    EXPECT_CORNERS(view(&walls, eye), {0, 2, NONE}, {6, 8, 2}, {-6, 8, NONE});
    eye.fov = 180;
    EXPECT_CORNERS(view(&walls, eye), {8, 8, 2}, {-8, 8, 3}, {-8, 2, NONE}, {8, 2, 1});
    eye.fov = 270;
    EXPECT_CORNERS(view(&walls, eye), {8, 8, 2}, {-8, 8, 3}, {-8, -6, NONE}, {0, 2, NONE},
                   {8, -6, 1});
    eye.fov = 0;
    assert_int_equal(view(&walls, eye).count, 0);
}

static void a_range_is_a_circle_within_the_tolerance(void **state) {
    (void)state;
    static const float tolerances[] = {1, 0.2F, 0.05F, 0.01F, 0.0022F, 1e-4F, 1e-5F};
    const world walls = room();
    agent eye = eye_at(0, 0);
    eye.range = 5;
    assert_int_equal(view(&walls, eye).count, 24);
    for (size_t k = 0; k < COUNT_OF(tolerances); k++) {
        const polygon got =
            view_with(&walls, eye, &(segcast_polygons){.tolerance = tolerances[k]}, NULL);
        const double sag = 1 - cos(TURN / 2 / (double)got.count);
        assert_true(sag <= tolerances[k] && (got.count == 4 || sag > tolerances[k] / 4.2));
        for (size_t i = 0; i < got.count; i++) {
            EXPECT_NEAR(hypotf(got.x[i], got.y[i]), 5, 1e-6);
        }
    }
    eye.range = 0;
    assert_int_equal(view(&walls, eye).count, 0);
    eye.range = 1e30F;
    expect_whole_room(view(&walls, eye));
}

/* The wall is nearer than the range, though further than a chord of its circle. */
static void a_wall_just_within_range_is_named(void **state) {
    (void)state;
    world walls = world_with_room(1, 0);
    add_wall(&walls, 4.95, 0.6, 4.94, 0.7);
    agent eye = eye_at(0, 0);
    eye.range = 5;
    const polygon got = view(&walls, eye);
    assert_true(got.segment[1] == 0 && got.x[1] == 4.95F && got.x[2] == 4.94F);
    walls.walls[0] = (wall){5, -1, 5, 1, .layers = 1};
    assert_int_equal(view(&walls, eye).count, 24);
}

/* The tangents from the eye rise by 3 in 4. */
static void a_circle_casts_its_true_shadow(void **state) {
    (void)state;
    world walls = room();
    add_wall(&walls, 0, 5, 0, 5)->radius = 3;
    const polygon got = view_with(&walls, eye_at(0, 0), &(segcast_polygons){.tolerance = 1}, NULL);
    static const corner wanted[] = {{8, 8, 2}, {6, 8, NONE},        {2.4F, 3.2F, 4},
                                    {0, 2, 4}, {-2.4F, 3.2F, NONE}, {-6, 8, 2}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        EXPECT_NEAR(got.x[i], wanted[i].x, 2e-6);
        EXPECT_NEAR(got.y[i], wanted[i].y, 2e-6);
        assert_int_equal(got.segment[i], wanted[i].segment);
    }
}

static void an_eye_in_a_body_sees_nothing_unless_it_is_its_own(void **state) {
    (void)state;
    world walls = room();
    wall *body = add_wall(&walls, 0, 0, 0, 0);
    body->radius = 1;
    body->id = 77;
    agent eye = eye_at(0, 1);
    assert_int_equal(view(&walls, eye).count, 0);
    expect_whole_room(view_skipping(&walls, eye));
    const segcast_query_options leaving = {.skip_leaving = 1};
    EXPECT_NEAR(polygon_area(view_with(&walls, eye, NULL, &leaving)), 112, 0);
    eye.id = 77;
    expect_whole_room(view(&walls, eye));
}

static void an_eye_that_all_but_touches_a_capsule_sees_half_the_room(void **state) {
    (void)state;
    world walls = room();
    add_wall(&walls, -3.3, -1, 4.7, -1)->radius = 1;
    for (int exponent = -20; exponent > -52; exponent -= 3) {
        EXPECT_NEAR(polygon_area(view(&walls, eye_at(0.1, ldexp(1, exponent)))), 128, 0.05);
        EXPECT_NEAR(polygon_area(view(&walls, eye_at(4.7, ldexp(1, exponent)))), 128, 0.05);
    }
}

static void with_no_range_it_is_clipped_to_a_box(void **state) {
    (void)state;
    world walls = world_with_room(1, 0);
    EXPECT_CORNERS(view(&walls, eye_at(3, 4)), {4, 5, NONE}, {2, 5, NONE}, {2, 3, NONE},
                   {4, 3, NONE});
    add_wall(&walls, 8, 0, 16, 0);
    EXPECT_CORNERS(view(&walls, eye_at(0, 0)), {17, 1, NONE}, {-1, 1, NONE}, {-1, -1, NONE},
                   {17, -1, NONE});
    const segcast_polygons boxed = {.box = {-2, -3, 4, 5}};
    EXPECT_CORNERS(view_with(&walls, eye_at(0, 0), &boxed, NULL), {4, 5, NONE}, {-2, 5, NONE},
                   {-2, -3, NONE}, {4, -3, NONE});
    EXPECT_CORNERS(view_with(&walls, eye_at(-6, 0), &boxed, NULL), {4, 5, NONE}, {-6, 5, NONE},
                   {-6, -3, NONE}, {4, -3, NONE});
}

/* The door is static and then in a chunk, where it crosses a wall of the room. */
static void doors_and_chunks_take_effect_at_once(void **state) {
    (void)state;
    world walls = room();
    add_wall(&walls, 9, 4, -9, 4);
    agent eye = eye_at(0, 0);
    const segcast_segments door = lay_walls(&walls, 4, 1, LAYOUT_PACKED);
    for (uint32_t mesh = SEGCAST_MESH_ON; mesh <= SEGCAST_MESH_OFF; mesh++) {
        segcast_scene *scene = scene_with_mesh(&walls, 5, mesh);
        uint32_t number = 4, chunk = 0;
        for (int step = 0; step < 4; step++) {
            const segcast_polygons made = view_of(scene, &(crowd){&eye, 1}, NULL, NULL);
            if (step % 2 == 0) {
                EXPECT_CORNERS(polygon_at(&made, 0), {8, 4, number}, {-8, 4, 3}, {-8, -8, 0},
                               {8, -8, 1});
                EXPECT_OK(chunk ? segcast_scene_remove_chunk(scene, chunk)
                                : segcast_scene_set_enabled(scene, number, 0));
            } else {
                expect_whole_room(polygon_at(&made, 0));
                EXPECT_OK(segcast_scene_add_chunk(scene, &door, &chunk, NULL));
                EXPECT_OK(segcast_scene_get_chunk(scene, chunk, &number, NULL));
            }
        }
        segcast_scene_destroy(scene);
    }
}

/* Removing chunks frees triangles, the first among them, and no wedge may read a wall from one. */
static void a_mask_is_heeded_after_chunks_have_gone(void **state) {
    (void)state;
    const world walls = room();
    agent eye = eye_at(1, 2);
    eye.mask = 1;
    const segcast_segments kept = lay_walls(&walls, 0, 4, LAYOUT_PACKED);
    segcast_scene *scene;
    uint32_t chunk;
    EXPECT_OK(segcast_scene_create(&(segcast_segments){0}, NULL, &scene));
    for (int i = 0; i < 40; i++) {
        world crate = world_with_room(4, 0);
        const double x = random_real(9, 20) * (i % 2 ? 1 : -1), y = random_real(-20, 20);
        add_box(&crate, x, y, x + 0.5, y + 0.5);
        const segcast_segments passing = lay_walls(&crate, 0, 4, LAYOUT_PACKED);
        uint32_t other;
        EXPECT_OK(segcast_scene_add_chunk(scene, &passing, &other, NULL));
        EXPECT_OK(segcast_scene_add_chunk(scene, &kept, &chunk, NULL));
        EXPECT_OK(segcast_scene_remove_chunk(scene, other));
        const segcast_polygons made = view_of(scene, &(crowd){&eye, 1}, NULL, NULL);
        EXPECT_NEAR(polygon_area(polygon_at(&made, 0)), 256, 0);
        EXPECT_OK(segcast_scene_remove_chunk(scene, chunk));
    }
    segcast_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_wall_casts_a_shadow),
        TEST(an_eye_on_a_plain_wall_sees_nothing_unless_it_skips_it),
        TEST(an_eye_on_a_one_sided_wall_sees_its_front),
        TEST(a_lamp_on_a_wall_lights_its_own_room),
        TEST(an_eye_on_a_corner_sees_the_free_angle),
        TEST(an_eye_sees_no_angle_that_any_solid_fills),
        TEST(an_eye_at_the_end_of_an_open_outline_sees_all_round),
        TEST(a_polygon_is_level),
        TEST(the_wall_that_is_named_does_not_depend_on_history),
        TEST(walls_in_line_with_the_eye_hide_nothing),
        TEST(crossing_walls_meet_at_a_vertex),
        TEST(of_doubled_walls_the_lowest_number_is_named),
        TEST(light_passes_a_gap_one_float_wide_and_no_seam),
        TEST(a_cone_has_its_tip_at_the_eye),
        TEST(a_range_is_a_circle_within_the_tolerance),
        TEST(a_wall_just_within_range_is_named),
        TEST(a_circle_casts_its_true_shadow),
        TEST(an_eye_in_a_body_sees_nothing_unless_it_is_its_own),
        TEST(an_eye_that_all_but_touches_a_capsule_sees_half_the_room),
        TEST(with_no_range_it_is_clipped_to_a_box),
        TEST(doors_and_chunks_take_effect_at_once),
        TEST(a_mask_is_heeded_after_chunks_have_gone)};
    return RUN_TESTS(tests);
}
