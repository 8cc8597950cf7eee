/* Casts among solids: starting on a face, entering and leaving, and ties among chunks. */
#include "support/expected.h"
#include "support/generate.h"

static void add_tile(world *to, double x, double y) {
    add_solid_box(to, x, y, x + 1, y + 1, -INFINITY, INFINITY);
}

static void starting_on_a_face(void **state) {
    (void)state;
    world subject = world_with_room(9, 9);
    add_solid_box(&subject, 0, 0, 4, 4, -INFINITY, INFINITY);
    add_ray(&subject, 4, 1, 6, 2);
    EXPECT_MISS(&subject, NULL);
    add_ray(&subject, 4, 4, 2, 5); /* round the corner */
    EXPECT_MISS(&subject, NULL);
    add_ray(&subject, 4, 4, 4, 6); /* in line with a face, but away from it */
    EXPECT_MISS(&subject, NULL);
    add_ray(&subject, 4, 1, 3, 1);
    EXPECT_CONTACTS(&subject, NULL, {1, 0, 1, 0});
    add_ray(&subject, 4, 1, 4, 2);
    EXPECT_CONTACTS(&subject, NULL, {1, 0, 0, -1});
    add_ray(&subject, 4, 1, 4, 1);
    EXPECT_CONTACTS(&subject, NULL, {1, 0, 0, 0});
    add_ray(&subject, 6, 1, 4, 1);
    EXPECT_CONTACTS(&subject, NULL, {1, 1, 1, 0});

    add_wall(&subject, 4, 0, 4, 2); /* A plain wall is never excused. */
    add_ray(&subject, 4, 1, 6, 2);
    EXPECT_CONTACTS(&subject, NULL, {4, 0, -1, 0});
    add_solid_box(&subject, 3, 2.5, 9, 9, -INFINITY, INFINITY); /* This face is buried now. */
    add_ray(&subject, 4, 3, 6, 3);
    EXPECT_CONTACTS(&subject, NULL, {1, 0, -1, 0});
    subject.rays[8].ignore = 5;
    EXPECT_MISS(&subject, NULL);
}

static void starting_on_a_lone_or_moving_face(void **state) {
    (void)state;
    const segcast_query_options moving = {.with_motion = 1};
    world lone = world_with_room(1, 1), crate = world_with_room(4, 2);
    add_wall(&lone, 0, 0, 0, 4)->solid = SEGCAST_SOLID_BEHIND;
    add_ray(&lone, 0, 1, -1, 1);
    EXPECT_CONTACTS(&lone, NULL, {0, 0, 1, 0});

    add_tile(&crate, 0, 0);
    for (size_t i = 0; i < 4; i++) {
        crate.walls[i].move_x = 2;
    }
    add_ray(&crate, 1, 0.5, 4, 0.5);
    EXPECT_MISS(&crate, &moving);
    add_ray(&crate, 1, 0.5, 2, 0.5); /* The crate is faster. */
    EXPECT_CONTACTS(&crate, &moving, {1, 0, 1, 0}, {3, 1, 1, 0});
}

/* The values of `entering` of the last ray's contacts, as a word of +, - and 0. */
static void expect_passage(const world *subject, const segcast_query_options *options,
                           const char *wanted) {
    const world last = with_rays(subject, subject->ray_count - 1, 1);
    const caster reference = make_reference(&last, options);
    const contact_list list = cast_all(&reference, &last);
    char *got = temporary(list.count + 1, 1);
    for (size_t i = 0; i < list.count; i++) {
        got[i] = "-0+"[list.contacts[i].entering + 1];
    }
    assert_string_equal(got, wanted);
    expect_agreement(&last, options);
}

static void thickness_by_way_of_corners(void **state) {
    (void)state;
    world subject = world_with_room(12, 4);
    add_tile(&subject, 0, 0);
    add_tile(&subject, 1, 1);
    add_tile(&subject, 3, 3);
    add_ray(&subject, -1, -1, 5, 5);
    expect_passage(&subject, NULL, "+00000-0+0-0");
    add_ray(&subject, 0.5, 1.5, 1.5, 0.5); /* The diagonal gap is shut, and has no thickness. */
    expect_passage(&subject, NULL, "0000");
    add_ray(&subject, -1, 0, 2, 0);
    expect_passage(&subject, NULL, "000");
    add_ray(&subject, 0.5, 0.5, 0.5, -1);
    expect_passage(&subject, NULL, "-");
}

static void leaving_by_the_lower_of_two_roofs(void **state) {
    (void)state;
    static const float paths[][4] = {{-1, 0, 7, 0}, {7, 0, -1, 0}, {1, 0, 5, 0}, {2, 0, 2, 0}};
    for (size_t i = 0; i < 2 * COUNT_OF(paths); i++) {
        world subject = world_with_room(8, 1);
        add_solid_box(&subject, 0, 0, 6, 1, -INFINITY, i % 2 ? 2 : 9);
        add_solid_box(&subject, 0, -1, 6, 0, -INFINITY, i % 2 ? 9 : 2);
        const float *path = paths[i / 2];
        ray *added = add_ray(&subject, path[0], path[1], path[2], path[3]);
        added->has_z = true, added->z = 0, added->end_z = 4;
        expect_passage(&subject, NULL, i < 4 ? "+000-0" : "00-");
    }
}

static void round_segments_are_solid_too(void **state) {
    (void)state;
    world subject = world_with_room(8, 3);
    add_wall(&subject, 0, 0, 0, 0)->radius = 1;
    add_wall(&subject, 1, 0, 1, 0)->radius = 1;
    add_wall(&subject, 3, -5, 3, 5);
    add_wall(&subject, 5, 0, 5, 0)->radius = 1;
    add_solid_box(&subject, 5.5, -2, 8, 2, -INFINITY, INFINITY);
    add_ray(&subject, -2, 0, 9, 0);
    expect_passage(&subject, NULL, "+00+0-");
    add_ray(&subject, -0.5, 0, 2.5, 0);
    expect_passage(&subject, NULL, "00");
    add_ray(&subject, 7, 9, 7, -9)->radius = 0.25F;
    expect_passage(&subject, NULL, "+0");
}

static void a_moving_solid_is_entered_and_left(void **state) {
    (void)state;
    const segcast_query_options moving = {.with_motion = 1};
    world subject = world_with_room(4, 2);
    add_tile(&subject, 0, 0);
    for (size_t i = 0; i < 4; i++) {
        subject.walls[i].move_x = subject.walls[i].move_y = 4;
    }
    add_ray(&subject, 2, 2, 2, 2);
    expect_passage(&subject, &moving, "+0-0");
    add_ray(&subject, 3, 2, 3, 2); /* It is grazed by a corner. */
    expect_passage(&subject, &moving, "00");
}

/* 2 if solid lies on both sides of the ray at t, 1 if on one, and else 0. */
static int solid_sides(const world *subject, const ray *path, double t) {
    const double dx = path->end_x - path->x, dy = path->end_y - path->y;
    const double z = path->z + t * (path->end_z - path->z);
    int sides = 0;
    for (int side = -1; side <= 1; side += 2) {
        bool held = false;
        for (size_t i = 0; i < subject->wall_count; i += 4) {
            held |= passes_filters(path, &subject->walls[i]) &&
                    solid_holds(&subject->walls[i], path->x + t * dx + side * 1e-9 * dy,
                                path->y + t * dy - side * 1e-9 * dx, z);
        }
        sides += held;
    }
    return sides;
}

/* Returns how often the ray enters or leaves. */
static size_t check_passage(const caster *asker, const world *subject, const contact_list *list,
                            size_t index) {
    const ray *path = &subject->rays[index];
    const contact *first = list->contacts + list->offsets[index],
                  *end = list->contacts + list->offsets[index + 1];
    const double step = 1e-5;
    const bool at_start = first < end && first->t == 0;
    if (at_start && solid_sides(subject, path, step) == 0) {
        fail_on_ray(asker, subject, index, first, NULL, "a start on a face was not excused");
    }
    int inside = solid_sides(subject, path, at_start ? -step : step) == 2;
    size_t changes = 0;
    for (const contact *each = first; each < end; each++) {
        inside += each->entering;
        changes += each->entering != 0;
        const bool last_here = each + 1 == end || each[1].t != each->t;
        if (inside < 0 || inside > 1 ||
            (last_here && inside != (solid_sides(subject, path, each->t + step) == 2))) {
            fail_on_ray(asker, subject, index, each, NULL, "entering is wrong");
        }
    }
    if ((first == end || end[-1].t < 1) && inside != (solid_sides(subject, path, 1 - step) == 2)) {
        fail_on_ray(asker, subject, index, NULL, NULL, "a contact is missing");
    }
    return changes;
}

static void entering_and_leaving_alternate(void **state) {
    (void)state;
    const size_t rounds = 4 * scaled(5);
    size_t changes = 0;
    for (size_t round = 0; round < rounds; round++) {
        const size_t mark = memory_mark();
        const unsigned features =
            (round % 2 ? WITH_HEIGHTS : 0U) | (round % 4 < 2 ? WITH_FILTERS : 0U);
        const world subject = generate_solids(1 + random_below(10), 60, 4, features);
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        const contact_list list = cast_all(&asker, &subject);
        for (size_t i = 0; i < subject.ray_count; i++) {
            const ray *path = &subject.rays[i];
            if (path->x != path->end_x || path->y != path->end_y) {
                changes += check_passage(&asker, &subject, &list, i);
            }
        }
        expect_agreement(&subject, NULL);
        release_to(mark);
    }
    assert_true(changes > rounds * 2);
}

static void a_safe_point_is_off_every_face(void **state) {
    (void)state;
    size_t checked = 0;
    for (size_t round = 0; round < scaled(40); round++) {
        const size_t mark = memory_mark();
        const world subject = generate_solids(6, 100, 4, round % 2 ? WITH_HEIGHTS : 0);
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        const contact *hits = cast_closest(&asker, &subject);
        for (size_t i = 0; i < subject.ray_count; i++) {
            const contact *hit = &hits[i];
            for (size_t k = 0; hit->t > 0 && k < subject.wall_count; k++, checked++) {
                const wall *face = &subject.walls[k];
                assert_false(face->bottom <= hit->safe_z && hit->safe_z <= face->top &&
                             segcast_segments_meet(face->ax, face->ay, face->bx, face->by,
                                                   hit->safe_x, hit->safe_y, hit->safe_x,
                                                   hit->safe_y));
            }
        }
        release_to(mark);
    }
    assert_true(checked > 100);
}

/* Outlines that are open, round or one-sided have no right answer, but still only one, so long as
 * they come in one call. */
static void back_ends_agree_on_any_faces(void **state) {
    (void)state;
    for (size_t round = 0; round < WORLD_KIND_COUNT * scaled(1); round++) {
        const size_t mark = memory_mark();
        world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT), 12, 30,
                                       random_features() | (one_in(4) ? 0U : WITH_HEIGHTS));
        for (size_t i = 0; i < subject.wall_count; i++) {
            subject.walls[i].solid = (int8_t)random_int(-2, 2);
        }
        const segcast_query_options options = random_options();
        const caster reference = make_reference(&subject, &options);
        const answers wanted = ask_everything(&reference, &subject);
        const caster_set set = every_caster(&subject, &options);
        for (caster *asker = set.each; asker < set.each + set.count; asker++) {
            asker->batch = one_in(3);
            if (asker->held != HELD_SPLIT) {
                expect_answers(asker, &subject, &wanted);
            }
        }
        release_to(mark);
    }
}

/* A scene with each few walls as a chunk, added in a random order. */
static caster in_chunks(const world *subject, size_t each, const segcast_query_options *options) {
    const world none = {subject->walls, NULL, 0, 0};
    const caster asker = make_caster(&none, HELD_STATIC, LAYOUT_PACKED, options);
    const size_t count = subject->wall_count / each;
    size_t *order = temporary(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        const size_t other = random_below(i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (size_t i = 0; i < count; i++) {
        const segcast_segments chunk = lay_walls(subject, order[i] * each, each, LAYOUT_PACKED);
        uint32_t handle;
        EXPECT_OK(segcast_scene_add_chunk(asker.scene, &chunk, &handle, NULL));
    }
    return asker;
}

static void the_order_of_chunks_does_not_matter(void **state) {
    (void)state;
    for (size_t round = 0; round < 4 * scaled(2); round++) {
        const size_t mark = memory_mark();
        const unsigned heights = round % 4 < 2 ? 0 : WITH_HEIGHTS;
        world subject = round % 2
                            ? generate_solids(12, 80, 3, heights)
                            : generate_world(WORLD_LATTICE, 48, 80, random_features() | heights);
        for (size_t i = 24; round % 2 == 0 && i < 48; i++) { /* copies, but for their ids */
            subject.walls[i] = subject.walls[24 + i % 3];
            subject.walls[i].id = (uint32_t)i;
        }
        subject.rays[0].radius = round % 2 ? 0 : 500;
        segcast_query_options options = {.backend = SEGCAST_BACKEND_SCALAR};
        caster first = in_chunks(&subject, 4, &options);
        const answers wanted = ask_everything(&first, &subject);
        caster second = in_chunks(&subject, 4, &options);
        second.columns &= ~2U; /* all but the number of the segment */
        for (size_t i = 0; i < 2 * backend_count(); i++) {
            second.options.backend = backend_at(i / 2);
            second.batch = i % 2;
            expect_answers(&second, &subject, &wanted);
        }
        release_to(mark);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(starting_on_a_face),
        TEST(starting_on_a_lone_or_moving_face),
        TEST(thickness_by_way_of_corners),
        TEST(leaving_by_the_lower_of_two_roofs),
        TEST(round_segments_are_solid_too),
        TEST(a_moving_solid_is_entered_and_left),
        TEST(entering_and_leaving_alternate),
        TEST(a_safe_point_is_off_every_face),
        TEST(back_ends_agree_on_any_faces),
        TEST(the_order_of_chunks_does_not_matter),
    };
    return RUN_TESTS(tests);
}
