/* Bullets among solids: on faces, at gaps and corners, and in scenes with different histories. */
#include "support/flight.h"
#include "support/generate.h"
#include "support/neighbors.h"
#include "support/shapes.h"

static world crate(void) {
    world made = world_with_room(8, 0);
    add_solid_box(&made, 0, 0, 4, 4, -INFINITY, INFINITY);
    return made;
}

static void a_bullet_on_a_face_may_only_head_into_free_space(void **state) {
    (void)state;
    static const struct {
        double x, y, dx, dy;
        bool is_free;
    } starts[] = {{4, 2, 1, 3, true},   {4, 4, 1, 1, true},  {4, 4, -1, 1, true},
                  {4, 2, -1, 0, false}, {4, 2, 0, 1, false}, {4, 4, -1, -1, false},
                  {4, 4, -1, 0, false}, {4, 2, 0, 0, false}};
    const world subject = crate();
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const bullet shot = make_bullet(starts[i].x, starts[i].y, starts[i].dx, starts[i].dy);
        const frame after = fly_one(&subject, shot, NULL);
        const float moves = starts[i].is_free;
        expect_state(&after, shot.x + moves * shot.dx, shot.y + moves * shot.dy, shot.dx, shot.dy,
                     0, starts[i].is_free ? 0 : SEGCAST_BULLET_IN_CONTACT);
        assert_int_equal(after.impact_count, !starts[i].is_free);
    }
}

static void a_bullet_from_a_face_bounces_back_off_it(void **state) {
    (void)state;
    world subject = crate();
    add_wall(&subject, 5, -9, 5, 9);
    const frame after = fly_one(&subject, make_bullet(4, 2, 2.5, 0), NULL);
    expect_state(&after, 4.5, 2, 2.5, 0, 2, 0);
}

static void a_bullet_leaves_a_face_that_moves(void **state) {
    (void)state;
    world subject = crate();
    for (size_t side = 0; side < 4; side++) {
        subject.walls[side].move_x = 0.5F;
    }
    const frame after = fly_one(&subject, make_bullet(4, 2, 1, 0), NULL);
    expect_state(&after, 5, 2, 1, 0, 0, 0);
}

static void a_bullet_between_two_solids_is_in_contact(void **state) {
    (void)state;
    world subject = crate();
    add_solid_box(&subject, 4, 0, 8, 4, -INFINITY, INFINITY);
    const frame after = fly_one(&subject, make_bullet(4, 2, 1, 0), NULL);
    expect_state(&after, 4, 2, 1, 0, 0, SEGCAST_BULLET_IN_CONTACT);
}

static void impacts_say_whether_they_enter(void **state) {
    (void)state;
    world subject = crate();
    add_wall(&subject, 6, -9, 6, 9);
    frame after = fly_one(&subject, make_bullet(5, 2, -2.5, 0), NULL);
    assert_true(after.impact_count == 1 && after.contacts->entering == 1);
    after = fly_one(&subject, make_bullet(5, 2, 1.5, 0), NULL);
    assert_true(after.impact_count == 1 && after.contacts->entering == 0);
    after = fly_one(&subject, make_bullet(2, 2, 3, 0), NULL);
    assert_true(after.impact_count == 1 && after.contacts->entering == -1);
}

static void a_bullet_stays_on_its_side_of_a_diagonal_gap(void **state) {
    (void)state;
    world subject = world_with_room(8, 0);
    add_solid_box(&subject, 1, 0, 2, 1, -INFINITY, INFINITY);
    add_solid_box(&subject, 0, 1, 1, 2, -INFINITY, INFINITY);
    for (int kind = 0; kind < 6; kind++) {
        bullet shot = make_bullet(0.5, 0.5, 0.5, 0.5);
        shot.loss = (float)(kind % 3) / 2;
        for (int step = 0; step < 3; step++) {
            shot = *fly_one(&subject, shot, NULL).bullets;
            assert_true(shot.x < 1 && shot.y < 1 && shot.flags == 0);
            shot.dx = kind < 3 ? shot.dx : 0.5F, shot.dy = kind < 3 ? shot.dy : 0.5F;
        }
    }
}

static uint32_t add_chunk_of(segcast_scene *scene, const world *subject, size_t first,
                             size_t count) {
    const segcast_segments walls = lay_walls(subject, first, count, LAYOUT_PACKED);
    uint32_t chunk;
    EXPECT_OK(segcast_scene_add_chunk(scene, &walls, &chunk, NULL));
    return chunk;
}

static void replace_chunk(segcast_scene *scene, uint32_t chunk, const world *subject, size_t first,
                          size_t count) {
    const segcast_segments walls = lay_walls(subject, first, count, LAYOUT_PACKED);
    EXPECT_OK(segcast_scene_replace_chunk(scene, chunk, &walls, NULL));
}

/* All but the segments' numbers. */
static frame frame_in(segcast_scene *scene, const bullet *shots, size_t count) {
    const caster asker = {.scene = scene};
    frame made = fly_frame(&asker, shots, count);
    for (size_t i = 0; i < made.impact_count; i++) {
        made.contacts[i].segment = 0;
    }
    return made;
}

static void replacing_a_chunk_by_itself_changes_no_ricochet(void **state) {
    (void)state;
    world subject = one_wall(4, 0, 4, 4);
    add_wall(&subject, 0, 4, 4, 4);
    subject.walls[0].id = subject.walls[1].id = SEGCAST_NONE;
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    const uint32_t chunk = add_chunk_of(scene, &subject, 0, 1);
    add_chunk_of(scene, &subject, 1, 1);
    const bullet shot = make_bullet(7, 7, -4, -4);
    const frame wanted = frame_in(scene, &shot, 1);
    replace_chunk(scene, chunk, &subject, 0, 1);
    const frame got = frame_in(scene, &shot, 1);
    assert_int_equal(got.bullets->bounces, 1);
    expect_same_frame(&(caster){.scene = scene}, &got, &wanted);
}

/* Crates, loose walls and pillars on a lattice, four segments to a chunk. */
static world lattice_town(size_t chunks, bool heights) {
    world made = world_with_room(4 * chunks, 0);
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        const int x = random_int(0, 7), y = random_int(0, 7);
        wall *first = add_solid_box(&made, x, y, x + random_int(1, 2), y + 1, -INFINITY,
                                    heights ? (double)random_int(1, 2) : INFINITY);
        const uint32_t layers = 1U << random_int(0, 1), id = one_in(2) ? first->id : SEGCAST_NONE;
        const bool plain = one_in(3);
        for (wall *side = first; side < first + 4; side++) {
            side->layers = layers, side->id = id;
            side->solid = (int8_t)(plain ? SEGCAST_PLAIN_WALL : SEGCAST_SOLID_BEHIND);
            side->radius = plain && one_in(4) ? 0.25F : 0;
        }
    }
    return made;
}

static bullet *aim_at_corners(const world *subject, size_t count, bool heights) {
    bullet *shots = temporary(count, sizeof *shots);
    for (bullet *each = shots; each < shots + count; each++) {
        const wall *target = &subject->walls[random_below(subject->wall_count)];
        const double dx = random_int(-2, 2) / 2.0, dy = random_int(-2, 2) / 2.0;
        *each = make_bullet(target->ax - dx, target->ay - dy, 4 * dx, 4 * dy);
        *each = heights ? with_z(*each, random_int(1, 3), -4 * random_int(0, 1)) : *each;
        each->radius = one_in(3) ? 0.25F : 0;
        each->loss = (float)random_int(0, 2) / 2;
        each->pierce_mask = one_in(3);
    }
    return shots;
}

static void the_history_of_the_chunks_changes_no_bit(void **state) {
    (void)state;
    enum { CHUNKS = 12, SHOTS = 200 };
    for (size_t round = 0, mark = memory_mark(); round < 2 + scaled(20);
         round++, release_to(mark)) {
        const world subject = lattice_town(CHUNKS, round % 2);
        const bullet *shots = aim_at_corners(&subject, SHOTS, round % 2);
        segcast_scene *plain = temporary_scene(&(segcast_segments){0});
        segcast_scene *edited = temporary_scene(&(segcast_segments){0});
        uint32_t handles[CHUNKS];
        for (size_t i = 0; i < CHUNKS; i++) {
            add_chunk_of(plain, &subject, 4 * i, 4);
            handles[i] = add_chunk_of(edited, &subject, 4 * random_below(CHUNKS), 4);
        }
        for (size_t i = 0; i < CHUNKS; i++) {
            replace_chunk(edited, handles[i], &subject, 4 * ((5 * i + round) % CHUNKS), 4);
        }
        const frame wanted = frame_in(plain, shots, SHOTS), got = frame_in(edited, shots, SHOTS);
        assert_true(wanted.impact_count > SHOTS / 2);
        expect_same_frame(&(caster){.scene = edited}, &got, &wanted);
        fly_everywhere(&subject, shots, SHOTS, NULL);
    }
}

/* Its lobes meet at the origin, and the one on the right winds the other way. */
static world bow_tie(int solid) {
    world made = world_with_room(4, 4);
    add_made_path(&made, (const float[]){-8, -8, 4, 4, 4, -4, -8, 8}, 4, solid);
    return made;
}

/* A ring must come in one call. */
static frame fly_whole(const world *subject, bullet shot) {
    const caster reference = hold_whole(subject, 0);
    const frame wanted = fly_frame(&reference, &shot, 1);
    for (size_t i = 1; i < WHOLE_HOLDINGS; i++) {
        const caster asker = hold_whole(subject, i);
        const frame got = fly_frame(&asker, &shot, 1);
        expect_same_frame(&asker, &got, &wanted);
    }
    return wanted;
}

static void a_reversed_lobe_is_left_as_any_solid(void **state) {
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        const world subject = bow_tie(way > 0 ? SEGCAST_SOLID_INSIDE : SEGCAST_SOLID_OUTSIDE);
        frame after = fly_whole(&subject, make_bullet(4, 1, way, 0));
        expect_state(&after, 4 + way, 1, way, 0, 0, 0);
        after = fly_whole(&subject, make_bullet(4, 1, -way, 0));
        expect_state(&after, 4, 1, -way, 0, 0, SEGCAST_BULLET_IN_CONTACT);
    }
}

static void a_reversed_lobe_has_a_roof_and_is_pierced_on_the_way_in(void **state) {
    (void)state;
    world subject = bow_tie(SEGCAST_SOLID_INSIDE);
    for (size_t i = 0; i < 4; i++) {
        subject.walls[i].top = 2;
        subject.walls[i].id = 7;
    }
    frame after = fly_whole(&subject, with_z(make_bullet(6, 0.5, -4, 0), 5, -4));
    assert_int_equal(after.impact_count, 1);
    assert_true(after.contacts[0].x == 3 && after.contacts[0].nz == 1);

    bullet shot = make_bullet(3, 5, 0, -10);
    shot.pierce_mask = SEGCAST_ALL_LAYERS;
    after = fly_whole(&subject, shot);
    assert_int_equal(after.impact_count, 1);
    assert_true(after.contacts[0].y == 3);
}

static void sight_runs_along_a_reversed_lobe(void **state) {
    (void)state;
    const world subject = bow_tie(SEGCAST_SOLID_INSIDE);
    const float x[] = {4, 4, 4, 4}, y[] = {-6, 6, -1, 1};
    const segcast_agents agents = {4, .x = x, .y = y};
    for (size_t i = 0; i < WHOLE_HOLDINGS; i++) {
        const caster asker = hold_whole(&subject, i);
        uint64_t rows[4];
        EXPECT_OK(segcast_sight_matrix(asker.scene, &agents, &agents, rows, &asker.options));
        assert_int_equal(rows[0] & 0xE, 0xE);
        assert_int_equal(rows[2] & 0xB, 0xB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_bullet_on_a_face_may_only_head_into_free_space),
        TEST(a_bullet_from_a_face_bounces_back_off_it),
        TEST(a_bullet_leaves_a_face_that_moves),
        TEST(a_bullet_between_two_solids_is_in_contact),
        TEST(a_reversed_lobe_is_left_as_any_solid),
        TEST(a_reversed_lobe_has_a_roof_and_is_pierced_on_the_way_in),
        TEST(sight_runs_along_a_reversed_lobe),
        TEST(impacts_say_whether_they_enter),
        TEST(a_bullet_stays_on_its_side_of_a_diagonal_gap),
        TEST(replacing_a_chunk_by_itself_changes_no_ricochet),
        TEST(the_history_of_the_chunks_changes_no_bit),
    };
    return RUN_TESTS(tests);
}
