/* Scans against segcast_closest, in every kind of world. */
#include "support/scans.h"

#include "support/lattices.h"
#include "support/views.h"

static void rays_have_the_answers_of_closest(void **state) {
    (void)state;
    static const size_t counts[] = {1, 2, 7, 8, 9, 33, 64, 73, 168, 177};
    size_t hits = 0;
    for (size_t round = 0; round < scaled(112); round++) {
        const world subject =
            generate_world((world_kind)(round % WORLD_KIND_COUNT), random_below(one_in(2) ? 8 : 30),
                           6, random_features() | (one_in(3) ? WITH_HEIGHTS : 0));
        const crowd observers = observers_at_heights(&subject);
        const size_t count = counts[random_below(COUNT_OF(counts))];
        const segcast_beams beams =
            one_in(3) ? random_table(count) : (segcast_beams){.count = count};
        const segcast_query_options options = random_options();
        stage where = open_stage(&subject, (stage_kind)(round % STAGE_COUNT), &options);
        hits += expect_scans(&where, &observers, &beams);
        close_stage(&where);
        release_to(0);
    }
    assert_true(hits > scaled(2000));
}

/* Many of the sensors stand on faces and corners, and some look over low solids. */
static void scans_from_faces_have_the_answers_of_closest(void **state) {
    (void)state;
    size_t hits = 0;
    for (size_t round = 0; round < scaled(80); round++) {
        const world subject = lattice_world(round, round % 3 == 0);
        crowd observers = lattice_crowd(6, round % 3 == 0);
        give_views(&observers, 12);
        stage where = open_stage(&subject, (stage_kind)random_below(STAGE_COUNT), NULL);
        hits += expect_scans(&where, &observers, &(segcast_beams){.count = one_in(4) ? 168 : 48});
        close_stage(&where);
        release_to(0);
    }
    assert_true(hits > scaled(2000));
}

static world boxes(void) {
    world subject = world_with_room(4 * 5 + 12, 0);
    add_box(&subject, -9, -9, 9, 9);
    for (int i = 0; i < 4; i++) {
        const int x = i % 2 * 8 - 6, y = i / 2 * 8 - 6;
        add_box(&subject, x, y, x + random_int(1, 4), y + random_int(1, 4));
    }
    return subject;
}

/* Far from the origin, rounding turns a ray by more than the gap to the next. */
static void dense_scans_pass_close_to_corners(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(4); round++) {
        world subject = boxes();
        crowd observers = scatter(2, 8, round % 2 ? 2 : 1024);
        give_views(&observers, 20);
        const double shift = round % 4 < 2 ? 0 : 8192;
        transform_world(&subject, 1, shift, -shift);
        for (size_t i = 0; i < observers.count; i++) {
            observers.agents[i].x += (float)shift, observers.agents[i].y -= (float)shift;
        }
        const segcast_beams beams =
            round % 4 == 1 ? random_table(2300) : (segcast_beams){.count = 2401};
        stage where = open_stage(&subject, STAGE_STATIC, NULL);
        expect_scans(&where, &observers, &beams);
        close_stage(&where);
        release_to(0);
    }
}

/* Doors and bodies, some of which are the scanners' own, and which have motion. */
static void scans_see_what_moves(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(6); round++) {
        const world subject = boxes();
        const uint32_t count = round % 2 ? 24 : 200; /* all are listed, or else those nearby */
        world movers = world_with_room(count, 0);
        crowd observers = crowd_with_room(4);
        for (uint32_t i = 0; i < count; i++) {
            wall *made = add_wall_from(&movers, random_real(-9, 9), random_real(-9, 9),
                                       i % 3 ? 0 : 50.0 / count);
            made->radius = i % 6 ? (float)random_real(0, 15.0 / count) : 0;
            made->id = 100 + i, made->move_x = 1, made->one_sided = i == 12;
            if (i < 4) {
                agent *observer = add_agent(&observers, made->ax + (i == 3) * 0.7, made->ay);
                observer->id = i == 3 ? SEGCAST_NONE : made->id;
            }
        }
        give_views(&observers, 20);
        stage where = open_stage(&subject, STAGE_STATIC, NULL);
        const segcast_segments moving = lay_walls(&movers, 0, movers.wall_count, LAYOUT_PACKED);
        EXPECT_OK(segcast_scene_set_moving(where.scene, &moving, NULL));
        const segcast_beams beams =
            round % 3 == 1 ? random_table(300) : (segcast_beams){.count = 300};
        expect_scans(&where, &observers, &beams);
        close_stage(&where);
        release_to(0);
    }
}

/* With the index taken away no cast meets a wall, so only wedges can give a ray its answer. */
static void most_rays_are_answered_by_wedges(void **state) {
    (void)state;
    const world subject = boxes();
    crowd observers = scatter(12, 8, 1 << 16);
    for (size_t i = 0; i < observers.count; i++) {
        observers.agents[i].facing_y = 1, observers.agents[i].fov = i % 2 ? 270 : 360;
    }
    stage where = open_stage(&subject, STAGE_STATIC, NULL);
    const segcast_beams fans[] = {{.count = 360}, random_table(360)};
    for (size_t i = 0; i < 2 * (backend_count() - 1); i++) {
        size_t index = 0, wrong = 0;
        where.options.backend = backend_at(i / 2);
        const scanned wanted = scan_of(&where, &observers, &fans[i % 2], LAYOUT_PACKED, false);
        swap_static_index(where.scene, &index);
        const scanned got = scan_of(&where, &observers, &fans[i % 2], LAYOUT_PACKED, false);
        swap_static_index(where.scene, &index);
        for (size_t k = 0; k < got.count; k++) {
            assert_int_not_equal(wanted.contacts[k].segment, SEGCAST_NONE);
            wrong += !same_contact(&got.contacts[k], &wanted.contacts[k], COLUMNS_PLAIN);
        }
        assert_in_range(wrong, 0, got.count / 100);
    }
    close_stage(&where);
}

/* The beams pass walls that cross others, which are not in the mesh, and a round pillar. With the
 * index taken away, only the sensor's list of loose segments can give them those contacts. */
static void loose_walls_need_no_cast(void **state) {
    (void)state;
    world subject = boxes();
    const size_t first_loose = subject.wall_count;
    for (int i = 0; i < 3; i++) {
        add_wall(&subject, -19.5 + i, 7.3 - 5 * i, 19.5, 6.1 - 5 * i)->id = SEGCAST_NONE;
    }
    add_wall(&subject, 0, 0, 0, 0)->radius = 0.5F;
    const crowd observers = scatter(12, 8, 1 << 16);
    for (size_t i = 0; i < observers.count; i++) {
        observers.agents[i].range = 30;
    }
    const segcast_beams beams = {.count = 400};
    for (stage_kind kind = STAGE_STATIC; kind < STAGE_COUNT; kind++) {
        stage where = open_stage(&subject, kind, NULL);
        expect_scans(&where, &observers, &beams);
        close_stage(&where);
    }
    stage where = open_stage(&subject, STAGE_STATIC, NULL);
    size_t index = 0, wrong = 0, loose = 0;
    const scanned wanted = scan_of(&where, &observers, &beams, LAYOUT_PACKED, false);
    swap_static_index(where.scene, &index);
    const scanned got = scan_of(&where, &observers, &beams, LAYOUT_PACKED, false);
    swap_static_index(where.scene, &index);
    for (size_t k = 0; k < got.count; k++) {
        loose += wanted.contacts[k].segment >= first_loose;
        wrong += got.contacts[k].segment != wanted.contacts[k].segment;
    }
    assert_in_range(loose, got.count / 5, got.count);
    assert_in_range(wrong, 0, got.count / 100);
    close_stage(&where);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(rays_have_the_answers_of_closest),  TEST(scans_from_faces_have_the_answers_of_closest),
        TEST(dense_scans_pass_close_to_corners), TEST(scans_see_what_moves),
        TEST(most_rays_are_answered_by_wedges),  TEST(loose_walls_need_no_cast),
    };
    return RUN_TESTS(tests);
}
