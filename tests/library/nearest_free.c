/* segcast_nearest_free. */
#include "support/estates.h"
#include "support/neighbors.h"
#include "support/random.h"

enum { INSIDE = SEGCAST_SOLID_INSIDE, OUTSIDE = SEGCAST_SOLID_OUTSIDE, PROBES = 40 };

static bool same_places(const ray *first, const ray *second, size_t count) {
    bool same = true;
    for (size_t i = 0; i < count; i++) {
        same &= bits_of(first[i].x) == bits_of(second[i].x) &&
                bits_of(first[i].y) == bits_of(second[i].y);
    }
    return same;
}

/* Checks that every holding and back end gives the same places, and that each is clear by the
 * library's own word and stays where it is. */
static ray *free_everywhere(const world *subject) {
    caster asker = hold_whole(subject, 0);
    ray *places = find_free(&asker, subject);
    world found = world_with_room(1, subject->ray_count);
    for (size_t i = 0; i < subject->ray_count; i++) {
        found.rays[found.ray_count] = places[i];
        found.ray_count += isnan(places[i].x) ? 0 : 1;
    }
    assert_int_equal(find_overlaps(&asker, &found).count, 0);
    expect_inside(&asker, &found, temporary(found.ray_count, 1));
    assert_true(same_places(find_free(&asker, &found), found.rays, found.ray_count));
    for (size_t i = 0; i < backend_count() || i < WHOLE_HOLDINGS; i++) {
        asker = hold_whole(subject, i % WHOLE_HOLDINGS);
        asker.options.backend = backend_at(i % backend_count());
        assert_true(same_places(find_free(&asker, subject), places, subject->ray_count));
    }
    return places;
}

static void expect_place(const ray *place, double x, double y) {
    EXPECT_NEAR(place->x, x, 1e-5);
    EXPECT_NEAR(place->y, y, 1e-5);
}

static void the_way_out_of_a_box(void **state) {
    (void)state;
    world subject = world_with_room(4, 7);
    add_made_box(&subject, 0, 0, 10, 10, INSIDE);
    add_probe(&subject, 0.2, 5, 0.5);
    add_probe(&subject, -0.2, 5, 0.5);
    add_probe(&subject, -0.3, -0.4, 1);
    add_probe(&subject, -3, 5, 0.5);
    add_probe(&subject, 0, 0, 0);
    add_probe(&subject, 1, 1, INFINITY);
    add_probe(&subject, 1, 1, -1);
    const ray *places = free_everywhere(&subject);
    expect_place(&places[0], -0.5, 5);
    assert_true(places[0].x < -0.5F && places[0].y == 5);
    expect_place(&places[1], -0.5, 5);
    expect_place(&places[2], -0.6, -0.8);
    assert_true(places[3].x == -3 && places[3].y == 5);
    assert_true(fabsf(places[4].x) + fabsf(places[4].y) < 1e-10);
    assert_true(isnan(places[5].x) && isnan(places[6].y));
}

static void overlapping_solids(void **state) {
    (void)state;
    world subject = world_with_room(8, 1);
    add_made_box(&subject, 0, 0, 4, 4, INSIDE);
    add_made_box(&subject, 3, 0, 9, 4, INSIDE);
    add_probe(&subject, 3.8, 1.5, 0);
    const ray *place = free_everywhere(&subject);
    expect_place(place, 3.8, 0);
    assert_true(place->y < 0);
}

/* The small lobe winds the other way, so its faces have their solid on the wrong side. The post is
 * in the way straight out. */
static void a_polygon_that_crosses_itself(void **state) {
    (void)state;
    world subject = world_with_room(9, 2);
    add_made_path(&subject, (const float[]){-8, -8, 4, 4, 4, -4, -8, 8}, 4, INSIDE);
    add_wall(&subject, 4.25, 0.25, 4.25, 0.25)->radius = 0.25F;
    add_probe(&subject, 3.5, 0.125, 0.25);
    add_probe(&subject, 3.5, 0.375, 0.25);
    const ray *places = free_everywhere(&subject);
    expect_place(&places[0], 4.25, -0.25);
    expect_place(&places[1], 4.25, 0.75);
    add_made_box(&subject, 3, -1, 3.75, 1, INSIDE); /* and now a buried face is the nearest */
    subject.rays[0].y = -0.5F, subject.rays[0].radius = 0;
    expect_place(free_everywhere(&subject), 4, -0.5);
}

static void corners_bodies_and_rooms_too_small(void **state) {
    (void)state;
    world subject = world_with_room(10, 5);
    add_made_box(&subject, 0, 0, 10, 10, OUTSIDE);
    add_made_box(&subject, 20, 0, 21, 1, OUTSIDE);
    for (int i = 0; i < 2; i++) {
        wall *body = add_wall(&subject, 4 + 1.2 * i, 5, 4 + 1.2 * i, 5);
        body->radius = 0.75F, body->id = (uint32_t)i;
    }
    add_probe(&subject, -3, -4, 1);
    add_probe(&subject, 20.5, 0.5, 0.5);
    add_probe(&subject, 4.6, 5.1, 0.25);
    add_probe(&subject, 4.6, 5, 0.25)->ignore = 0;
    add_probe(&subject, 5, 5, 5);
    const ray *places = free_everywhere(&subject);
    expect_place(&places[0], 1, 1);
    expect_place(&places[1], 9.5, 0.5);
    expect_place(&places[2], 4.6, 5.8);
    expect_place(&places[3], 4.2, 5);
    assert_true(isnan(places[4].x));
}

/* The only room is a wedge round the far side of a corner, and it narrows toward the probe. */
static void a_cusp_behind_a_corner(void **state) {
    (void)state;
    for (int i = 0; i < 8; i++) {
        world subject = world_with_room(7, 1);
        const float top = i < 4 ? 8 : 1e9F, flip = i % 2 ? -1 : 1;
        add_made_box(&subject, -1, -1, 1, 1, OUTSIDE);
        add_made_path(&subject, (const float[]){-6 * flip, -2, 0, 0, 0, top}, 3, INSIDE);
        add_probe(&subject, (i % 4 < 2 ? -0.5 : -0.25) * flip, 2.5, 0.5);
        const ray *place = free_everywhere(&subject);
        EXPECT_NEAR(place->x, 0.5 * flip, 1e-4);
        EXPECT_NEAR(place->y, 0, 1e-2);
    }
}

/* Every way off the body is as short, and a wall is in the way of some. */
static void two_bodies_on_one_spot(void **state) {
    (void)state;
    for (int i = 0; i < 32; i++) {
        const double c = cos(i * TURN / 16), s = sin(i * TURN / 16);
        world subject = world_with_room(2, 1);
        add_wall(&subject, 5, 7, 5, 7)->radius = 0.5F;
        add_wall(&subject, 5 + c - 9 * s, 7 + s + 9 * c, 5 + c + 9 * s, 7 + s - 9 * c);
        add_probe(&subject, i < 16 ? 5 : nextafterf(5, 6), 7, 0.5);
        const ray *place = free_everywhere(&subject);
        EXPECT_NEAR(hypotf(place->x - 5, place->y - 7), 1, 1e-5);
    }
}

/* The rim round the shed's corner runs away from the probe and comes back, through the yard. */
static void a_yard_that_is_too_narrow(void **state) {
    (void)state;
    world subject = world_with_room(12, 1);
    add_made_box(&subject, 33, 21, 41, 29, INSIDE);
    add_made_box(&subject, 40, 16, 42, 20, OUTSIDE);
    add_made_box(&subject, 31, 9, 47, 27, INSIDE);
    add_probe(&subject, 39.5, 17.5, 2);
    expect_place(free_everywhere(&subject), 49, 17.5);
}

/* Rock whose other windows are not there ends at seams. Tiles that are dug out are in no way. */
static void seams_and_dug_tiles(void **state) {
    (void)state;
    static const uint8_t rock[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    world subject = world_with_room(36, 2);
    add_made_tiles(&subject, 36, &(segcast_tiles){3, 3, rock, .window = {1, 1, 1, 1}});
    add_probe(&subject, 1.2, 1.5, 0.25);
    add_probe(&subject, 2.1, 1.5, 0.25);
    const ray *places = free_everywhere(&subject);
    expect_place(&places[0], 0.75, 1.5);
    expect_place(&places[1], 2.25, 1.5);

    subject.wall_count = 0;
    add_made_tiles(&subject, 36, &(segcast_tiles){3, 3, rock, .unmerged = 1});
    const caster asker = hold_whole(&subject, 0);
    for (uint32_t number = 16; number < 24; number++) {
        EXPECT_OK(segcast_scene_set_enabled(asker.scene, number, 0));
    }
    places = find_free(&asker, &subject);
    expect_place(&places[0], 1.25, 1.5);
    assert_true(same_places(&places[1], &subject.rays[1], 1));
}

/* Counts the places from which a visibility polygon has any vertex. */
static size_t count_sighted(const segcast_scene *scene, const ray *places, size_t count) {
    const segcast_agents eyes = {.count = count,
                                 .x = &places->x,
                                 .y = &places->y,
                                 .stride = {.x = sizeof *places, .y = sizeof *places}};
    const size_t room = 100 * count;
    const segcast_polygons polygons = {room, temporary(count + 1, sizeof(size_t)),
                                       temporary(room, sizeof(float)),
                                       .y = temporary(room, sizeof(float))};
    size_t vertices = 0, sighted = 0;
    EXPECT_OK(segcast_view(scene, &eyes, &polygons, &vertices, NULL));
    for (size_t i = 0; i < count; i++) {
        sighted += polygons.offsets[i + 1] >= polygons.offsets[i] + 3;
    }
    return sighted;
}

static void cameras_on_facades_see_the_street(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < scaled(100); round++) {
        world subject = world_with_room(3, 3);
        const double shift = one_in(2) ? 0 : random_real(-1e5, 1e5);
        float corners[6];
        for (size_t i = 0; i < 6; i++) {
            corners[i] = (float)(shift + (i == 2 || i == 5 ? 50 : 0) + random_real(-10, 10));
        }
        const wall *faces = add_made_path(&subject, corners, 3, INSIDE);
        for (size_t i = 0; i < 3; i++) {
            add_probe(&subject, (faces[i].ax + faces[i].bx) / 2, (faces[i].ay + faces[i].by) / 2,
                      0);
        }
        const ray *places = free_everywhere(&subject);
        for (size_t i = 0; i < 3; i++) {
            const ray *camera = &subject.rays[i];
            assert_false(is_inside(&subject, places[i].x, places[i].y));
            assert_true(hypotf(places[i].x - camera->x, places[i].y - camera->y) <=
                        fmaxf(fabsf(camera->x), fabsf(camera->y)) * 0x1p-21F);
        }
        assert_int_equal(count_sighted(hold_whole(&subject, 0).scene, places, 3), 3);
        release_to(mark);
    }
}

static void every_pixel_of_a_level_is_lit(void **state) {
    (void)state;
    enum { SIDE = 10, TILES = SIDE * SIDE, PIXELS = 4 * (SIDE + 2) };
    size_t mark = memory_mark();
    for (size_t round = 0; round < scaled(6); round++) {
        uint8_t solid[TILES];
        for (size_t i = 0; i < TILES; i++) {
            solid[i] = i > 0 && random_below(10) < 5;
        }
        world subject = world_with_room((size_t)5 * TILES, (size_t)PIXELS * PIXELS);
        add_made_tiles(
            &subject, (size_t)5 * TILES,
            &(segcast_tiles){SIDE, SIDE, solid, .unmerged = round % 3 == 2, .solid_outside = 1});
        add_made_box(&subject, 3.5, 3.5, 7, 6.25, INSIDE);
        for (int row = 0; row < PIXELS; row++) {
            for (int column = 0; column < PIXELS; column++) {
                add_probe(&subject, column / 4.0 - 1, row / 4.0 - 1, 0);
            }
        }
        const caster asker = hold_whole(&subject, 0);
        const ray *places = find_free(&asker, &subject);
        for (const ray *at = places; at < places + subject.ray_count; at++) {
            assert_true(at->x > 0 && at->x < SIDE && at->y > 0 && at->y < SIDE);
            assert_int_equal(solid[(size_t)at->y * SIDE + (size_t)at->x], 0);
            assert_true(at->x < 3.5F || at->x > 7 || at->y < 3.5F || at->y > 6.25F);
        }
        assert_int_equal(count_sighted(asker.scene, places, subject.ray_count), subject.ray_count);
        release_to(mark);
    }
}

/* Whether the probe's circle, grown by a margin, would be clear at a point. */
static bool is_clear(const estate *land, const ray *probe, double x, double y, double margin) {
    bool clear = judge_point(land, probe, x, y, NULL) == VERDICT_FREE;
    const world *subject = &land->subject;
    for (const wall *next = subject->walls; clear && next < subject->walls + subject->wall_count;
         next++) {
        const double dx = (double)next->bx - next->ax, dy = (double)next->by - next->ay;
        const double ahead = (x - next->ax) * dx + (y - next->ay) * dy;
        const double t = ahead > 0 ? fmin(ahead / (dx * dx + dy * dy), 1) : 0;
        const double across = x - next->ax - t * dx, up = y - next->ay - t * dy;
        const double reach = (double)probe->radius + next->radius + margin;
        clear = across * across + up * up > reach * reach || !passes_filters(probe, next);
    }
    return clear;
}

static void add_clutter_and_probes(world *subject) {
    for (size_t i = random_below(12); i > 0; i--) {
        const int x = random_int(0, ESTATE_SIDE), y = random_int(0, ESTATE_SIDE),
                  far = one_in(2) ? 0 : 6;
        add_wall(subject, x, y, x + random_int(-far, far), y + random_int(-far, far))->radius =
            (float)random_int(0, 3);
    }
    while (subject->ray_count < PROBES) {
        const wall *some = &subject->walls[random_below(subject->wall_count)];
        ray *probe =
            add_probe(subject, some->ax + random_int(-4, 4) / 2.0,
                      some->ay + random_int(-4, 4) / 2.0, one_in(3) ? 0 : random_int(1, 8) / 4.0);
        probe->mask = one_in(2) ? SEGCAST_ALL_LAYERS : (uint32_t)random_int(1, 7);
    }
}

static void no_nearer_place_is_clear(void **state) {
    (void)state;
    size_t moved = 0, rounds = scaled(12), mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        estate *land = generate_estate(PROBES);
        world *subject = &land->subject;
        const size_t faces = subject->wall_count;
        add_clutter_and_probes(subject);
        const ray *places = free_everywhere(subject);
        const caster chunked = {.scene = scene_of_plots(land)};
        add_walls_as_chunk(chunked.scene, subject, faces, subject->wall_count - faces);
        const caster reordered = {.scene = scene_of_plots(land)};
        add_walls_as_chunk(reordered.scene, subject, faces, subject->wall_count - faces);
        assert_true(
            same_places(find_free(&chunked, subject), find_free(&reordered, subject), PROBES));
        for (size_t i = 0; i < PROBES; i++) {
            const ray *probe = &subject->rays[i];
            const bool found = !isnan(places[i].x);
            const double way =
                found ? hypotf(places[i].x - probe->x, places[i].y - probe->y) : ESTATE_SIDE;
            assert_true(!found || is_clear(land, probe, places[i].x, places[i].y, 0));
            for (size_t tried = 0; way > 1e-3 && tried < 300; tried++) {
                const double angle = random_real(0, TURN),
                             nearer = way * (one_in(2) ? 0.99 : random_real(0, 0.99));
                assert_false(is_clear(land, probe, probe->x + cos(angle) * nearer,
                                      probe->y + sin(angle) * nearer, 1e-4));
            }
            moved += way > 0;
        }
        release_to(mark);
    }
    assert_true(moved > rounds * PROBES / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_way_out_of_a_box),
        TEST(overlapping_solids),
        TEST(a_polygon_that_crosses_itself),
        TEST(corners_bodies_and_rooms_too_small),
        TEST(a_cusp_behind_a_corner),
        TEST(two_bodies_on_one_spot),
        TEST(a_yard_that_is_too_narrow),
        TEST(seams_and_dug_tiles),
        TEST(cameras_on_facades_see_the_street),
        TEST(every_pixel_of_a_level_is_lit),
        TEST(no_nearer_place_is_clear),
    };
    return RUN_TESTS(tests);
}
