/* Visibility polygons in seeded worlds: against sight, and the same however they are found. */
#include "engine/scene.h"
#include "support/generate.h"
#include "support/lattices.h"
#include "support/views.h"

/* Observers on the world's rays, as far-sighted as those are long, and facing along them. */
static crowd observers_in(const world *subject) {
    static const float cones[] = {0, 1e-6F, 30, 90, 110, 180, 180.01F, 270, 359.99997F};
    crowd made = crowd_on_rays(subject, false);
    for (size_t i = 0; i < made.count; i++) {
        const ray *path = &subject->rays[i];
        agent *each = &made.agents[i];
        each->has_z = path->has_z, each->z = path->z;
        if (one_in(2)) {
            each->range =
                (float)hypot((double)path->end_x - path->x, (double)path->end_y - path->y);
        }
        if (one_in(3)) {
            each->facing_x = path->end_x / 2 - path->x / 2;
            each->facing_y = path->end_y / 2 - path->y / 2;
            each->fov = cones[random_below(COUNT_OF(cones))];
        }
    }
    return made;
}

static segcast_polygons random_settings(const world *subject) {
    static const float tolerances[] = {0, 0, 0, 1, 0.1F, 0.001F};
    segcast_polygons settings = {.tolerance = tolerances[random_below(COUNT_OF(tolerances))]};
    if (one_in(6)) {
        settings.box.low_x = settings.box.low_y = -SEGCAST_MAX_COORDINATE / 2;
        settings.box.high_x = settings.box.high_y = one_in(2) ? 64 : SEGCAST_MAX_COORDINATE;
    } else if (one_in(3)) {
        const ray *span = &subject->rays[0];
        settings.box.low_x = fminf(span->x, span->end_x);
        settings.box.low_y = fminf(span->y, span->end_y);
        settings.box.high_x = fmaxf(span->x, span->end_x);
        settings.box.high_y = fmaxf(span->y, span->end_y);
    }
    return settings;
}

static void polygons_agree_with_sight(void **state) {
    (void)state;
    sight_tally tally = {0};
    const size_t rounds = scaled(140);
    for (size_t round = 0; round < rounds; round++) {
        const size_t mark = memory_mark();
        random_seed(round);
        const world subject = generate_world(
            (world_kind)(round % WORLD_KIND_COUNT), random_below(one_in(8) ? 200 : 20), 12,
            (random_features() & ~(unsigned)WITH_ROUND_RAYS) | (round % 3 ? 0 : WITH_HEIGHTS));
        const crowd observers = observers_in(&subject);
        const segcast_polygons settings = random_settings(&subject);
        expect_views(&subject, &observers, &settings,
                     &(segcast_query_options){.skip_start = one_in(3), .skip_leaving = one_in(3)},
                     &tally);
        release_to(mark);
    }
    assert_true(tally.inside > 100 * rounds && tally.outside > 100 * rounds);
}

static void polygons_from_faces_agree_with_sight(void **state) {
    (void)state;
    sight_tally tally = {0};
    const size_t rounds = scaled(80);
    for (size_t round = 0; round < rounds; round++) {
        const world subject = lattice_world(round, round % 3 == 0);
        crowd observers = lattice_crowd(12, round % 3 == 0);
        if (one_in(2)) {
            give_views(&observers, 12);
        }
        expect_views(&subject, &observers, NULL, &(segcast_query_options){.skip_start = one_in(8)},
                     &tally);
        release_to(0);
    }
    assert_true(tally.inside > 50 * rounds && tally.outside > 50 * rounds);
}

static crowd centre_and_around(void) {
    crowd observers = crowd_with_room(3);
    add_agent(&observers, 0, 0);
    add_agent(&observers, 0.25, -0.125)->range = 70;
    agent *guard = add_agent(&observers, -1, 0.5);
    guard->facing_x = 1;
    guard->fov = 300;
    return observers;
}

/* There are more wedges than one walk has room for, and more edges than an outline has. */
static void a_large_polygon_is_made_in_parts(void **state) {
    (void)state;
    static const size_t sizes[] = {383, 385, 4500};
    const crowd observers = centre_and_around();
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        world room = world_with_room(sizes[i], 0);
        add_star_room(&room, 0, 0, 100, sizes[i]);
        const segcast_polygons made = expect_views(&room, &observers, NULL, NULL, NULL);
        assert_int_equal(polygon_at(&made, 0).count, sizes[i]);
    }
}

/* Each wall crosses its neighbours, so no part can end at a wall's end. */
static void a_polygon_of_crossings_is_made_in_parts(void **state) {
    (void)state;
    enum { WALLS = 900 };
    world room = world_with_room(WALLS, 0);
    for (size_t i = 0; i < WALLS; i++) {
        const double angle = TURN * (double)(i * 7 % WALLS) / WALLS, x = cos(angle), y = sin(angle);
        add_wall(&room, 50 * x + y, 50 * y - x, 50 * x - y, 50 * y + x);
    }
    const crowd observers = centre_and_around();
    const segcast_polygons made = expect_views(&room, &observers, NULL, NULL, NULL);
    assert_int_equal(polygon_at(&made, 0).count, WALLS);
}

/* A bowl of crossing walls, seen from so far that all its crossings lie in nearly one direction. */
static world distant_bowl(double size) {
    enum { WALLS = 500 };
    world bowl = world_with_room(WALLS, 0);
    for (size_t i = 0; i < WALLS; i++) {
        const double angle = 0.2 + (double)(i * 7 % WALLS) / WALLS;
        const double x = size * cos(angle), y = size * sin(angle);
        add_wall(&bowl, x + y / 8, y - x / 8, x - y / 8, y + x / 8);
    }
    return bowl;
}

static void crossings_in_one_direction_are_made_in_parts(void **state) {
    (void)state;
    crowd observers = crowd_with_room(1);
    add_agent(&observers, -0x1.3p29, -0x1p29);
    world bowl = distant_bowl(8);
    segcast_polygons made = expect_views(&bowl, &observers, NULL, NULL, NULL);
    assert_true(polygon_at(&made, 0).count > 400);

    bowl = distant_bowl(0x1p-20);
    segcast_scene *scene = scene_with_mesh(&bowl, bowl.wall_count, SEGCAST_MESH_OFF);
    made = view_of(scene, &observers, NULL, NULL);
    const segcast_segments walls = lay_walls(&bowl, 0, bowl.wall_count, LAYOUT_PACKED);
    const segcast_agents agents = lay_agents(&observers, LAYOUT_PACKED);
    assert_null(
        polygon_fault(&(viewing){scene, NULL, &walls, &agents, &made}, 0, polygon_at(&made, 0)));
    assert_true(polygon_area(polygon_at(&made, 0)) > 0x1p58);
    segcast_scene_destroy(scene);
}

/* Chunks overlap and cross, so walls keep going into and out of the mesh. */
static void polygons_follow_chunks(void **state) {
    (void)state;
    enum { CHUNKS = 4 };
    const world empty = world_with_room(0, 0);
    segcast_scene *scene = scene_with_mesh(&empty, 0, SEGCAST_MESH_ON);
    uint32_t chunks[CHUNKS] = {0};
    for (size_t step = 0; step < scaled(40); step++) {
        const size_t mark = memory_mark();
        const world part =
            generate_world(one_in(2) ? WORLD_RANDOM : WORLD_LATTICE, random_below(20), 8,
                           random_features() & WITH_THIN_FEATURES);
        const segcast_segments walls = lay_walls(&part, 0, part.wall_count, LAYOUT_PACKED);
        uint32_t *chunk = &chunks[random_below(CHUNKS)];
        if (*chunk == 0) {
            EXPECT_OK(segcast_scene_add_chunk(scene, &walls, chunk, NULL));
        } else if (one_in(2)) {
            EXPECT_OK(segcast_scene_replace_chunk(scene, *chunk, &walls, NULL));
        } else {
            EXPECT_OK(segcast_scene_remove_chunk(scene, *chunk));
            *chunk = 0;
        }
        const crowd observers = observers_in(&part);
        const segcast_polygons got = view_of(scene, &observers, NULL, NULL);
        const segcast_polygons wanted = view_of(
            scene, &observers, NULL, &(segcast_query_options){.backend = SEGCAST_BACKEND_SCALAR});
        expect_same_polygons(&got, &wanted, &observers);
        release_to(mark);
    }
    segcast_scene_destroy(scene);
}

static void a_fine_tolerance_gives_long_chains(void **state) {
    (void)state;
    world bodies = world_with_room(12, 0);
    while (bodies.wall_count < 12) {
        const double angle = TURN * (double)bodies.wall_count / 12;
        add_wall_from(&bodies, 9 * cos(angle), 9 * sin(angle), one_in(2) ? 0 : 2)->radius = 1.5F;
    }
    const crowd observers = centre_and_around();
    const segcast_polygons made =
        expect_views(&bodies, &observers, &(segcast_polygons){.tolerance = 1e-9F}, NULL, NULL);
    assert_in_range(polygon_at(&made, 0).count, 2000, 5000);
}

/* With its index emptied, a scene knows its walls only through the mesh. */
static void expect_answers_without_the_index(size_t walls, size_t count, double spread) {
    world room = world_with_room(walls, 0);
    add_star_room(&room, 0, 0, 100, walls);
    crowd observers = crowd_with_room(count);
    while (observers.count < count) {
        const double x = random_real(-spread, spread), y = random_real(-spread, spread);
        add_agent(&observers, x, y)->range = count > 1 && one_in(2) ? 50 : INFINITY;
    }
    const segcast_polygons wanted = expect_views(&room, &observers, NULL, NULL, NULL);
    for (uint32_t mesh = SEGCAST_MESH_ON; mesh <= SEGCAST_MESH_OFF; mesh++) {
        segcast_scene *scene = scene_with_mesh(&room, room.wall_count, mesh);
        scene->indexes[0].layers = 0;
        for (size_t i = 0; i + 1 < backend_count(); i++) {
            const segcast_polygons got = view_of(
                scene, &observers, NULL, &(segcast_query_options){.backend = backend_at(i)});
            for (size_t k = 0; k < observers.count; k++) {
                assert_int_equal(same_polygon(polygon_at(&got, k), polygon_at(&wanted, k)),
                                 mesh == SEGCAST_MESH_ON);
            }
        }
        segcast_scene_destroy(scene);
    }
}

/* In the second room one eye has more wedges than a walk has room for. */
static void the_mesh_answers_without_the_index(void **state) {
    (void)state;
    expect_answers_without_the_index(200, 40, 20);
    expect_answers_without_the_index(4400, 1, 0);
}

/* The outermost walls are switched off one by one, so that the index stays larger than the rest. */
static void the_default_box_is_round_the_walls_that_are_on(void **state) {
    (void)state;
    enum { WALLS = 300 };
    world subject = world_with_room(WALLS, 0);
    for (int i = WALLS; i > 0; i--) {
        add_wall(&subject, i, i / 2.0, i, i / 2.0 - 0.25);
    }
    segcast_scene *scene = scene_with_mesh(&subject, WALLS, SEGCAST_MESH_AUTO);
    crowd observers = crowd_with_room(1);
    add_agent(&observers, 0, 0);
    for (uint32_t off = 0; off < WALLS; off++) {
        if (off % 23 == 0) {
            const segcast_polygons made = view_of(scene, &observers, NULL, NULL);
            float right = 0;
            for (size_t i = 0; i < made.capacity; i++) {
                right = fmaxf(right, made.x[i]);
            }
            EXPECT_NEAR(right, (WALLS - off) * 17.0 / 16, 0);
        }
        EXPECT_OK(segcast_scene_set_enabled(scene, off, 0));
    }
    segcast_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(polygons_agree_with_sight),
                                       TEST(polygons_from_faces_agree_with_sight),
                                       TEST(a_large_polygon_is_made_in_parts),
                                       TEST(a_polygon_of_crossings_is_made_in_parts),
                                       TEST(crossings_in_one_direction_are_made_in_parts),
                                       TEST(polygons_follow_chunks),
                                       TEST(a_fine_tolerance_gives_long_chains),
                                       TEST(the_mesh_answers_without_the_index),
                                       TEST(the_default_box_is_round_the_walls_that_are_on)};
    return RUN_TESTS(tests);
}
