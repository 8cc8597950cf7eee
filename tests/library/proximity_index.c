/* Nearest and overlaps on every back end against the reference, along each path of the kernels. */
#include "engine/scene.h"
#include "support/generate.h"
#include "support/neighbors.h"
#include "support/shapes.h"

/* Radii from far below the distance to some wall up to far above it, and often just that. */
static void give_radii(world *subject) {
    bool small = one_in(2);
    for (ray *probe = subject->rays; probe < subject->rays + subject->ray_count; probe++) {
        const wall *some = &subject->walls[random_below(subject->wall_count)];
        double distance = hypot((double)probe->x - some->ax, (double)probe->y - some->ay);
        probe->radius = (float)ldexp(distance, small ? random_int(-8, -2) : random_int(-4, 1));
        probe->radius = one_in(8) ? 0 : probe->radius;
        probe->radius = !small && one_in(8) ? INFINITY : probe->radius;
    }
}

static void every_kind_of_world(void **state) {
    (void)state;
    size_t rounds = WORLD_KIND_COUNT * scaled(6), overlaps = 0, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        size_t walls = 1 + random_below(round % 3 == 0 ? 500 : 40);
        world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT), walls,
                                       1 + random_below(60), random_features());
        give_radii(&subject);
        overlaps += overlaps_everywhere(&subject, NULL).count;
        const neighbor *nearest = nearest_everywhere(&subject, NULL);
        inside_everywhere(&subject, NULL);
        for (size_t i = 0; i < subject.ray_count; i++) { /* Now all are on the boundary. */
            subject.rays[i].radius = fabsf(jittered(fminf(nearest[i].distance, 1e30F), 1));
        }
        overlaps_everywhere(&subject, NULL);
        nearest_everywhere(&subject, NULL);
        release_to(mark);
    }
    assert_true(overlaps > rounds * 100);
}

/* Short walls in a square, every fourth of them in one of a few knots if `knots`. */
static world scattered(size_t walls, double side, bool knots, size_t probes, double radius) {
    world subject = world_with_room(walls, probes);
    while (subject.wall_count < walls) {
        if (knots && subject.wall_count % 4 == 0) {
            double at = side * random_int(1, 3) / 4;
            add_wall_from(&subject, at + random_real(0, 0.1), at + random_real(0, 0.1), 0.002);
        } else {
            add_wall_from(&subject, random_real(0, side), random_real(0, side), random_real(0, 2));
        }
    }
    while (subject.ray_count < probes) {
        const wall *some = &subject.walls[random_below(walls)];
        double off = one_in(20) ? 2 * side : ldexp(1, random_int(-8, 2));
        add_probe(&subject, some->ax + random_real(-off, off), some->ay + random_real(-off, off),
                  random_real(0, radius));
    }
    return subject;
}

/* Several waves, whose pairs do not fit at the first try, in a tree of grids. */
static void crowded_waves(void **state) {
    (void)state;
    for (int round = 0; round < 2; round++) {
        world subject =
            scattered(round ? 2800 : 700, round ? 80 : 30, round, round ? 120 : 1100, 3);
        if (round) {
            assert_true(make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL)
                            .scene->indexes[0]
                            .bvh.count > 1);
        }
        assert_true(overlaps_everywhere(&subject, NULL).count > (round ? 500 : 6000));
        for (size_t i = 0; i < subject.ray_count; i += 2) {
            subject.rays[i].radius = INFINITY;
        }
        nearest_everywhere(&subject, NULL);
    }
}

/* More segments than the bitmap has bits, and more blocks than a narrow raster can name. The
 * largest radius takes in so many that the rest are measured without the index. */
static void huge_lists(void **state) {
    (void)state;
    world subject = scattered(330000, 700, false, 0, 0);
    subject.rays = temporary(4, sizeof(ray));
    add_probe(&subject, 300, 300, 1.5);
    add_probe(&subject, 699, 699, 30);
    add_probe(&subject, 350, 350, 170);
    add_probe(&subject, -300, 200, 305);
    const segcast_segments walls = lay_walls(&subject, 0, subject.wall_count, LAYOUT_PACKED);
    caster asker = {.options.backend = SEGCAST_BACKEND_SCALAR};
    EXPECT_OK(segcast_scene_create(&walls, &(segcast_scene_options){.mesh = SEGCAST_MESH_OFF},
                                   &asker.scene));
    assert_false(sc_raster_is_narrow(asker.scene->indexes[0].bvh.nodes[0].grid.block_count));
    const neighbor_list overlaps = find_overlaps(&asker, &subject);
    const neighbor *nearest = find_nearest(&asker, &subject);
    assert_true(overlaps.count > 60000);
    for (size_t i = 0; i + 1 < backend_count(); i++) {
        asker.options.backend = backend_at(i);
        expect_overlaps(&asker, &subject, &overlaps);
        expect_nearest(&asker, &subject, nearest);
    }
    segcast_scene_destroy(asker.scene);
}

/* Chunks come and go, bodies with motion are moved, and segments of every set are switched off. */
static void changing_scenes(void **state) {
    (void)state;
    enum { PART = 150, PARTS = 8 };
    world subject = scattered((size_t)PART * PARTS, 40, false, 100, 12);
    add_features(&subject, WITH_FILTERS, 1);
    const world few = with_rays(&subject, 0, 8);
    segcast_segments parts[PARTS];
    for (size_t i = 0; i < PARTS; i++) {
        for (wall *body = &subject.walls[i * PART];
             i % 3 == 1 && body < &subject.walls[(i + 1) * PART]; body++) {
            body->bx = body->ax, body->by = body->ay, body->radius = 0.35F;
        }
        parts[i] = lay_walls(&subject, i * PART, PART, LAYOUT_PACKED);
    }
    const float motion = 0.75F;
    parts[1].move_x = &motion, parts[1].stride.move_x = SEGCAST_CONSTANT;
    caster asker = {.scene = temporary_scene(&parts[0]), .options.extra = &parts[7]};
    EXPECT_OK(segcast_scene_set_moving(asker.scene, &parts[1], NULL));
    uint32_t chunks[3] = {0, 0, 0}, first = 0;
    for (size_t round = 0; round < 8; round++) {
        uint32_t *chunk = &chunks[round % 3];
        if (*chunk != 0) {
            EXPECT_OK(segcast_scene_remove_chunk(asker.scene, *chunk));
        }
        segcast_segments part = parts[2 + round % 5];
        part.count -= round * 9;
        EXPECT_OK(segcast_scene_add_chunk(asker.scene, &part, chunk, NULL));
        EXPECT_OK(segcast_scene_get_chunk(asker.scene, *chunk, &first, NULL));
        part.count = 10;
        EXPECT_OK(segcast_scene_update_moving(asker.scene, NULL, &part, NULL));
        for (uint32_t i = 0; round > 3 && i < 60; i += 3) {
            EXPECT_OK(segcast_scene_set_enabled(asker.scene, i % 2 ? first + i : 5 * i, 0));
        }
        asker.options.backend = SEGCAST_BACKEND_SCALAR;
        const neighbor_list overlaps = find_overlaps(&asker, &subject);
        const neighbor *nearest = find_nearest(&asker, &subject);
        const uint8_t *inside = find_inside(&asker, &few);
        assert_true(overlaps.count > 1000);
        for (size_t i = 0; i + 1 < backend_count(); i++) {
            asker.options.backend = backend_at(i);
            expect_overlaps(&asker, &subject, &overlaps);
            expect_nearest(&asker, &subject, nearest);
            expect_inside(&asker, &few, inside);
        }
    }
}

/* A wall is moved behind the index's back. Only what reads every segment can then find it. */
static void kernels_use_the_index(void **state) {
    (void)state;
    world subject = scattered(2000, 100, false, 0, 0);
    subject.rays = temporary(2, sizeof(ray));
    add_probe(&subject, 90, 90, 0.001);
    add_probe(&subject, 90, 90, 20);
    subject.walls[1000] = (wall){.ax = 5, .ay = 5, .bx = 6, .by = 5, .id = 1000, .layers = 1};
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    asker.scene->still.lines[1000] = (sc_line){90, 90, 90, 90};
    size_t counts[2] = {0, 0};
    for (size_t i = 0; i < backend_count(); i++) {
        asker.options.backend = backend_at(i);
        bool plain = backend_at(i) == SEGCAST_BACKEND_SCALAR;
        assert_int_equal(find_nearest(&asker, &subject)[1].segment == 1000, plain);
        neighbor_list overlaps = find_overlaps(&asker, &subject);
        assert_int_equal(overlaps.offsets[1], plain);
        counts[plain] = overlaps.count;
    }
    assert_int_equal(counts[1], counts[0] + 2);
}

/* Walls on a lattice tie often. The same ones in chunks of another order give the same answers. */
static void nearest_has_no_history(void **state) {
    (void)state;
    enum { CHUNKS = 8, EACH = 12 };
    for (size_t round = 0; round < scaled(20); round++) {
        world subject = generate_world(WORLD_LATTICE, (size_t)CHUNKS * EACH, 100, WITH_FILTERS);
        caster askers[2];
        for (size_t i = 0; i < 2; i++) {
            askers[i] = (caster){.scene = temporary_scene(&(segcast_segments){0})};
            askers[i].options.backend = backend_at(random_below(backend_count()));
            for (size_t k = 0; k < CHUNKS; k++) {
                add_walls_as_chunk(askers[i].scene, &subject, (i ? k : CHUNKS - 1 - k) * EACH,
                                   EACH);
            }
        }
        for (size_t i = 0; i < subject.ray_count; i++) {
            subject.rays[i].radius = INFINITY;
        }
        neighbor *first = find_nearest(&askers[0], &subject),
                 *second = find_nearest(&askers[1], &subject);
        for (size_t i = 0; i < subject.ray_count; i++) {
            first[i].segment = second[i].segment;
        }
        assert_memory_equal(first, second, subject.ray_count * sizeof *first);
        release_to(0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_world), TEST(crowded_waves),          TEST(huge_lists),
        TEST(changing_scenes),     TEST(nearest_has_no_history), TEST(kernels_use_the_index),
    };
    return RUN_TESTS(tests);
}
