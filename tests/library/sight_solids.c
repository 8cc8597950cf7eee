/* Sight from faces, round corners and over low walls: the cases, in all five queries. */
#include "support/crowd.h"
#include "support/generate.h"

static void add_tile(world *to, double x, double y) {
    add_solid_box(to, x, y, x + 1, y + 1, -INFINITY, INFINITY);
}

static void add_chain(world *to, const double (*corners)[2], size_t count, int solid,
                      bool one_sided) {
    for (size_t i = 0; i < count; i++) {
        const double *a = corners[i], *b = corners[(i + 1) % count];
        wall *made = add_wall(to, a[0], a[1], b[0], b[1]);
        made->solid = (int8_t)solid, made->one_sided = one_sided, made->id = SEGCAST_NONE;
    }
}

enum { NEITHER, FORTH, BACK, BOTH };

static unsigned ways_seen(const world *subject, const crowd *two) {
    const sightings answer = expect_sight_everywhere(subject, two, two);
    return (sees(&answer, 0, 1) ? FORTH : 0U) | (sees(&answer, 1, 0) ? BACK : 0U);
}

static unsigned between(const world *subject, double ax, double ay, double bx, double by) {
    crowd two = crowd_with_room(2);
    add_agent(&two, ax, ay);
    add_agent(&two, bx, by);
    return ways_seen(subject, &two);
}

static unsigned between_heights(const world *subject, const double from[3], const double to[3]) {
    crowd two = crowd_with_room(2);
    add_agent_with_z(&two, from[0], from[1], from[2]);
    add_agent_with_z(&two, to[0], to[1], to[2]);
    return ways_seen(subject, &two);
}

#define AT(x, y, z) ((const double[]){x, y, z})

static void a_lamp_on_a_wall_lights_its_own_room(void **state) {
    (void)state;
    world subject = world_with_room((size_t)4 * 36, 0);
    crowd lamp = crowd_with_room(1), centres = crowd_with_room(36);
    uint64_t own_room = 0;
    for (int i = 0; i < 36; i++) {
        const int x = i % 9, y = i / 9;
        add_agent(&centres, x + 0.5, y + 0.5);
        if (x % 4 == 0 || y % 3 == 0) {
            add_tile(&subject, x, y);
        } else if (x < 4) {
            own_room |= UINT64_C(1) << i;
        }
    }
    add_agent(&lamp, 4, 1.5);
    assert_true(*expect_sight_everywhere(&subject, &lamp, &centres).bits == own_room);
    assert_int_equal(expect_sight_everywhere(&subject, &centres, &lamp).count, 6);
}

static void an_eye_on_a_corner_sees_the_free_angle(void **state) {
    (void)state;
    static const double room[][2] = {{0, 0}, {8, 0}, {8, 3}, {4, 3}, {4, 7}, {0, 7}};
    world subject = world_with_room(6, 0);
    add_chain(&subject, room, 6, SEGCAST_SOLID_IN_FRONT, false);
    for (size_t i = 0; i < 6; i++) {
        assert_int_equal(between(&subject, 4, 3, room[i][0], room[i][1]), BOTH);
        assert_int_equal(between(&subject, 8, 0, room[i][0], room[i][1]), i < 4 ? BOTH : NEITHER);
    }
    assert_int_equal(between(&subject, 8, 0, 0, 6), BOTH);
    assert_int_equal(between(&subject, 8, 0, 0, 6.000001), NEITHER);
    assert_int_equal(between(&subject, 4, 3, 5, 4), NEITHER);
    assert_int_equal(between(&subject, 8, 0, 9, 0), NEITHER);
    assert_int_equal(between(&subject, 8, 3, 4, 7), NEITHER);
}

static void corners_see_each_other(void **state) {
    (void)state;
    world subject = world_with_room(8, 0);
    add_solid_box(&subject, 0, 0, 2, 2, -INFINITY, INFINITY);
    add_solid_box(&subject, 4, 1, 6, 3, -INFINITY, INFINITY);
    crowd corners = crowd_with_room(8);
    for (size_t i = 0; i < 8; i++) {
        add_agent(&corners, subject.walls[i].ax, subject.walls[i].ay);
    }
    const sightings answer = expect_sight_everywhere(&subject, &corners, &corners);
    assert_int_equal(answer.count, 2 * 14);
    for (size_t i = 0; i < 8; i++) {
        assert_true(sees(&answer, i, i / 4 * 4 + (i + 1) % 4) && !sees(&answer, i, i ^ 2));
    }
}

static void a_doorway_shows_the_tiles_diagonally_next_to_it(void **state) {
    (void)state;
    world subject = world_with_room(16, 0);
    for (int x = -2; x <= 2; x++) {
        if (x != 0) {
            add_tile(&subject, x, 0);
        }
    }
    for (int i = 0; i < 4; i++) {
        assert_int_equal(between(&subject, 0.5, 0.5, i & 1 ? 1.5 : -0.5, i & 2 ? 1.5 : -0.5), BOTH);
    }
    assert_int_equal(between(&subject, 0.5, 0.5, 2.5, 1.5), NEITHER);
}

static void nothing_is_seen_through_a_diagonal_gap_or_a_seam(void **state) {
    (void)state;
    world subject = world_with_room(12, 0);
    add_tile(&subject, 1, 0);
    add_tile(&subject, 0, 1);
    assert_int_equal(between(&subject, 0.5, 0.5, 1.5, 1.5), NEITHER);
    assert_int_equal(between(&subject, -1, 1, 3, 1), NEITHER);
    for (size_t kept = 0; kept < 2; kept++) {
        const world one = {subject.walls + 4 * kept, NULL, 4, 0};
        assert_int_equal(between(&one, 0.5, 0.5, 1.5, 1.5), BOTH);
    }
    add_tile(&subject, 2, 0);
    assert_int_equal(between(&subject, 2, -1, 2, 2), NEITHER);
    assert_int_equal(between(&subject, 2, 0, 2, 1), NEITHER);
    assert_int_equal(between(&subject, 0, 0, 4, 0), BOTH);
}

static void a_one_sided_room_holds_a_line_along_its_wall(void **state) {
    (void)state;
    static const double room[][2] = {{0, 0}, {0, 4}, {4, 4}, {4, 0}};
    world subject = world_with_room(4, 0);
    add_chain(&subject, room, 4, SEGCAST_PLAIN_WALL, true);
    assert_int_equal(between(&subject, 2, 0, 6, 0), BACK);
    assert_int_equal(between(&subject, 2, 0, 2, -1), BACK);
    assert_int_equal(between(&subject, 2, 0, 2, 1), BOTH);
}

static void plain_walls_are_grazed_but_not_stood_on(void **state) {
    (void)state;
    world subject = world_with_room(4, 0);
    add_wall(&subject, 2, 0, 2, 1);
    add_wall(&subject, 2, 0, 4, 0);
    assert_int_equal(between(&subject, 0, 0, 9, 0), BOTH);
    assert_int_equal(between(&subject, 3, 0, 3, -1), NEITHER);
    add_wall(&subject, 6, -1, 6, -1)->radius = 1; /* A tangent blocks. */
    assert_int_equal(between(&subject, 0, 0, 9, 0), NEITHER);
    add_wall(&subject, 4, 0, 4, -1);
    assert_int_equal(between(&subject, 0, 0, 5, 0), NEITHER);
}

static void a_buried_face_gives_no_view(void **state) {
    (void)state;
    world subject = world_with_room(8, 0);
    add_solid_box(&subject, 0, 0, 4, 4, -INFINITY, INFINITY);
    add_solid_box(&subject, 3, -1, 9, 5, -INFINITY, INFINITY);
    assert_int_equal(between(&subject, 4, 2, 5, 2), NEITHER);
    assert_int_equal(between(&subject, 4, 2, 4, 2), NEITHER);
    assert_int_equal(between(&subject, 0, 2, 0, 2), BOTH);
}

/* Wedges of a mutual crowd go upward, and this line is open only below. */
static void a_level_line_along_a_ceiling(void **state) {
    (void)state;
    world subject = world_with_room(4, 0);
    add_tile(&subject, 3, 0);
    assert_int_equal(between(&subject, 0, 0, 9, 0), BOTH);
}

static void a_low_wall_a_window_and_a_roof(void **state) {
    (void)state;
    world subject = world_with_room(4, 0);
    add_wall(&subject, 4, -5, 4, 5)->top = 2;
    assert_int_equal(between_heights(&subject, AT(0, 0, 5), AT(10, 0, 0)), BOTH);
    assert_int_equal(between_heights(&subject, AT(0, 0, 5), AT(5, 0, 0)), NEITHER);
    assert_int_equal(between(&subject, 0, 0, 10, 0), NEITHER);

    subject.walls[0].bottom = 0, subject.walls[0].top = 1;
    wall *lintel = add_wall(&subject, 4, -5, 4, 5);
    lintel->bottom = 2, lintel->top = 3;
    for (int half = 0; half <= 6; half++) {
        assert_int_equal(between_heights(&subject, AT(0, 0, half / 2.0), AT(8, 0, half / 2.0)),
                         half == 3 ? BOTH : NEITHER);
    }

    subject.wall_count = 0;
    add_solid_box(&subject, 0, 0, 4, 4, -INFINITY, 2);
    assert_int_equal(between_heights(&subject, AT(-1, 2, 5), AT(2, 2, 0)), NEITHER);
    assert_int_equal(between_heights(&subject, AT(2, 1.5, 5), AT(2.5, 1, 0)), NEITHER);
    assert_int_equal(between_heights(&subject, AT(2, 1.5, 5), AT(2, 1.5, 0)), NEITHER);
    assert_int_equal(between_heights(&subject, AT(-1, 2, 5), AT(2, 2, 2)), BOTH);
    assert_int_equal(between_heights(&subject, AT(0, 2, 1), AT(-3, 2, 7)), BOTH);
}

/* Four windows of one block, which meet at (2, 2). */
static void no_line_goes_through_a_roof_along_a_seam(void **state) {
    (void)state;
    world subject = world_with_room(16, 0);
    for (int i = 0; i < 4; i++) {
        const int x = i % 2 * 2, y = i / 2 * 2;
        wall *sides = add_solid_box(&subject, x, y, x + 2, y + 2, -INFINITY, 2);
        for (wall *side = sides; side < sides + 4; side++) {
            const bool is_seam =
                (side->ax == 2 && side->bx == 2) || (side->ay == 2 && side->by == 2);
            side->solid = is_seam ? SEGCAST_SEAM_BEHIND : SEGCAST_SOLID_BEHIND;
            side->id = SEGCAST_NONE;
        }
    }
    assert_int_equal(between_heights(&subject, AT(2, -1, 4), AT(2, 3, 0)), NEITHER);
    assert_int_equal(between_heights(&subject, AT(1, 2, 3), AT(3, 2, 1)), NEITHER);
    assert_int_equal(between_heights(&subject, AT(1, 1, 3), AT(3, 3, 1)), NEITHER);
    assert_int_equal(between_heights(&subject, AT(2, 2, 3), AT(2, 2, 1)), NEITHER);
    assert_int_equal(between_heights(&subject, AT(2, -1, 4), AT(2, 3, 2.5)), BOTH);
}

/* Blocks on the ground and in the air, low walls and pillars. Random ends make no ties. */
static void sight_with_heights_is_symmetric_and_equals_casting(void **state) {
    (void)state;
    for (size_t round = 0; round < 2 + scaled(4); round++) {
        enum { AGENTS = 100 };
        world subject = world_with_room(80, (size_t)AGENTS * AGENTS);
        for (int i = 0; i < 16; i++) {
            const double x = i % 4 * 5 + random_real(0, 1), y = (i >> 2) * 5 + random_real(0, 1);
            const double bottom = one_in(3) ? random_real(0, 3) : -1,
                         top = bottom + random_real(1, 6);
            wall *made = round % 2 ? add_wall_from(&subject, x, y, one_in(4) ? 0 : 4)
                                   : add_solid_box(&subject, x, y, x + 3, y + 3, bottom, top);
            made->bottom = (float)bottom, made->top = (float)top;
            made->radius = made->ax == made->bx && round % 2 ? 1 : 0;
        }
        crowd agents = crowd_with_room(AGENTS);
        while (agents.count < AGENTS) {
            const double x = random_real(0, 20), y = random_real(0, 20);
            add_agent_with_z(&agents, x, y, random_real(0, 5));
        }
        for (size_t i = 0; i < (size_t)AGENTS * AGENTS; i++) {
            const agent *from = &agents.agents[i / AGENTS], *to = &agents.agents[i % AGENTS];
            add_ray_with_z(&subject, from->x, from->y, from->z, to->x, to->y, to->z);
        }
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        const uint8_t *blocked = cast_blocked(&asker, &subject);
        const sightings answer = sight_by_pairs(&asker, &agents, &agents);
        expect_sight(&asker, MEMORY_POOLED, &answer);
        for (size_t i = 0; i < subject.ray_count; i++) {
            const size_t from = i / AGENTS, to = i % AGENTS;
            assert_true(sees(&answer, from, to) == (from != to && !blocked[i]));
            assert_true(sees(&answer, from, to) == sees(&answer, to, from));
        }
        assert_in_range(answer.count, subject.ray_count / 20, subject.ray_count * 9 / 10);
        release_to(0);
    }
}

static void a_bad_height_spoils_one_agent(void **state) {
    (void)state;
    world empty = world_with_room(0, 0);
    crowd agents = crowd_with_room(3);
    add_agent_with_z(&agents, 0, 0, 1);
    add_agent_with_z(&agents, 1, 0, NAN);
    add_agent_with_z(&agents, 2, 0, 3);
    assert_int_equal(expect_sight_everywhere(&empty, &agents, &agents).count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_lamp_on_a_wall_lights_its_own_room),
        TEST(an_eye_on_a_corner_sees_the_free_angle),
        TEST(corners_see_each_other),
        TEST(a_doorway_shows_the_tiles_diagonally_next_to_it),
        TEST(nothing_is_seen_through_a_diagonal_gap_or_a_seam),
        TEST(a_one_sided_room_holds_a_line_along_its_wall),
        TEST(plain_walls_are_grazed_but_not_stood_on),
        TEST(a_buried_face_gives_no_view),
        TEST(a_level_line_along_a_ceiling),
        TEST(a_low_wall_a_window_and_a_roof),
        TEST(no_line_goes_through_a_roof_along_a_seam),
        TEST(sight_with_heights_is_symmetric_and_equals_casting),
        TEST(a_bad_height_spoils_one_agent),
    };
    return RUN_TESTS(tests);
}
