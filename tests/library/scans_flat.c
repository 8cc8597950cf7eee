/* Scans among segments that are listed for a depth buffer: flat ones, and a few that move. */
#include "support/lattices.h"
#include "support/scans.h"
#include "support/views.h"

static stage with_no_scene(const world *subject, segcast_query_options options) {
    segcast_segments *walls = temporary(1, sizeof *walls);
    *walls = lay_walls(subject, 0, subject->wall_count, (column_layout)random_below(LAYOUT_COUNT));
    options.extra = walls;
    return (stage){NULL, options, false};
}

static stage all_moving(const world *subject, segcast_query_options options) {
    const segcast_segments walls = lay_walls(subject, 0, subject->wall_count, LAYOUT_PACKED);
    const stage made = {temporary_scene(&(segcast_segments){0}), options, false};
    EXPECT_OK(segcast_scene_set_moving(made.scene, &walls, NULL));
    return made;
}

/* The judge of expect_scans needs a scene. */
static size_t expect_listed(const world *subject, const crowd *observers,
                            const segcast_beams *beams, segcast_query_options options) {
    stage where = (one_in(4) ? all_moving : with_no_scene)(subject, options);
    where.scene = where.scene ? where.scene : temporary_scene(&(segcast_segments){0});
    const size_t hits = expect_scans(&where, observers, beams);
    release_to(0);
    return hits;
}

static segcast_beams random_beams(void) {
    static const size_t counts[] = {4, 5, 8, 15, 16, 17, 32, 33, 64};
    const size_t count = counts[random_below(COUNT_OF(counts))];
    return one_in(3) ? random_table(count) : (segcast_beams){.count = count};
}

static void hard_worlds_have_the_answers_of_closest(void **state) {
    (void)state;
    size_t hits = 0;
    for (size_t round = 0; round < scaled(210); round++) {
        const world subject =
            generate_world((world_kind)(round % WORLD_KIND_COUNT), 1 + random_below(20),
                           one_in(8) ? 20 : 4, random_features() | (one_in(4) ? WITH_HEIGHTS : 0));
        const crowd observers = observers_at_heights(&subject);
        const segcast_beams beams = random_beams();
        segcast_query_options options = random_options();
        options.skip_leaving = one_in(6);
        hits += expect_listed(&subject, &observers, &beams, options);
    }
    assert_true(hits > scaled(3000));
}

static void so_do_solids_on_a_lattice(void **state) {
    (void)state;
    size_t hits = 0;
    for (size_t round = 0; round < scaled(40); round++) {
        const world subject = lattice_world(round, round % 3 == 0);
        crowd observers = lattice_crowd(4, round % 3 == 0);
        give_views(&observers, 12);
        hits += expect_listed(&subject, &observers, &(segcast_beams){.count = 16},
                              (segcast_query_options){0});
    }
    assert_true(hits > scaled(500));
}

/* At a place in the frame of a beam that has this angle, and perhaps a float larger or smaller. */
static void add_circle(world *to, double angle, double along, double across, double radius) {
    const double x = along * cos(angle) - across * sin(angle),
                 y = along * sin(angle) + across * cos(angle);
    add_wall(to, x, y, x, y)->radius = (float)(radius * (1 + random_int(-1, 1) * 0x1p-23));
}

/* Circles touch a beam's side, its end or the eye, or two meet it at one place. */
static void circles_barely_touch_beams(void **state) {
    (void)state;
    enum { BEAMS = 16 };
    for (size_t round = 0; round < scaled(60); round++) {
        const double range = ldexp(1, random_int(0, 12));
        crowd observers = crowd_with_room(1);
        add_agent(&observers, 0, 0)->range = one_in(6) ? INFINITY : (float)range;
        world subject = world_with_room(5, 0);
        const double radius = range * ldexp(1, -random_int(3, 11)), quarter = 2 * atan(1);
        const double start = one_in(2) ? 0 : quarter / 4 * random_int(0, BEAMS);
        add_circle(&subject, start, range / 2, radius, radius);
        add_circle(&subject, start + quarter, range + radius, 0, radius);
        add_circle(&subject, start + 2 * quarter, range / 2, radius / 2, radius);
        add_circle(&subject, start + 2 * quarter, range / 2, -radius / 2, radius);
        add_circle(&subject, start + 3 * quarter, one_in(4) ? radius : 2 * radius, 0, radius);
        segcast_query_options options = random_options();
        expect_listed(&subject, &observers, &(segcast_beams){.count = BEAMS}, options);
    }
}

/* Walls, capsules, and a body for each observer. */
static world arena(crowd *observers, size_t walls) {
    world subject = world_with_room(walls + observers->count, 0);
    for (size_t i = 0; i < walls; i++) {
        wall *made = add_wall_from(&subject, random_real(-5, 5), random_real(-5, 5), 2);
        made->id = SEGCAST_NONE;
        made->radius = i % 8 == 0 ? 0.1F : 0, made->one_sided = i % 8 == 1;
    }
    for (size_t i = 0; i < observers->count; i++) {
        agent *own = &observers->agents[i];
        wall *body = add_wall(&subject, own->x, own->y, own->x, own->y);
        body->radius = 0.25F, body->id = own->id = 100 + (uint32_t)i;
        own->facing_x = (float)random_real(-1, 1), own->facing_y = (float)random_real(-1, 1);
        own->range = i % 4 ? 10 : INFINITY, own->fov = i % 2 ? 270 : 360;
    }
    return subject;
}

static void few_rays_are_cast(void **state) {
    (void)state;
    enum { BEAMS = 33, OBSERVERS = 24 };
    crowd observers = crowd_with_room(OBSERVERS);
    for (int i = 0; i < OBSERVERS; i++) {
        add_agent(&observers, i % 5 * 2 - 4.5 + random_real(0, 1), (i - i % 5) * 0.4 - 4.5);
    }
    const world subject = arena(&observers, 30);
    float x[BEAMS], y[BEAMS]; /* clockwise, for a whole turn */
    for (size_t i = 0; i < BEAMS; i++) {
        x[i] = (float)cos((double)i * atan(1) / 4), y[i] = (float)-sin((double)i * atan(1) / 4);
    }
    const segcast_beams fans[] = {{.count = BEAMS}, {.count = BEAMS, .dx = x, .dy = y}};
    for (size_t i = 0; i < 4 * backend_count(); i++) {
        const segcast_query_options options = {.backend = backend_at(i / 4)};
        const stage where = (i & 2 ? all_moving : with_no_scene)(&subject, options);
        const size_t cast = rays_cast_by(&where, &observers, &fans[i % 2]);
        if (options.backend == SEGCAST_BACKEND_SCALAR) {
            assert_int_equal(cast, BEAMS * OBSERVERS);
        } else {
            assert_in_range(cast, 0, BEAMS * OBSERVERS / 10);
        }
    }
    expect_listed(&subject, &observers, &fans[1], (segcast_query_options){0});
}

/* A tag has room for 1,023 segments, and more are cast against. */
static void the_last_of_many_segments_is_met(void **state) {
    (void)state;
    for (size_t count = 1022; count <= 1025; count++) {
        world subject = world_with_room(count, 0);
        for (size_t i = count; i > 0; i--) {
            add_wall(&subject, (double)i, -1, (double)i, 1);
        }
        crowd observers = crowd_with_room(1);
        add_agent(&observers, 0, 0.25)->range = 2000;
        const stage where = with_no_scene(&subject, (segcast_query_options){0});
        const scanned got =
            scan_of(&where, &observers, &(segcast_beams){.count = 8}, LAYOUT_PACKED, false);
        assert_int_equal(got.contacts[0].segment, count - 1);
        assert_true(got.beams[0].distance == 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(hard_worlds_have_the_answers_of_closest),
        TEST(so_do_solids_on_a_lattice),
        TEST(circles_barely_touch_beams),
        TEST(few_rays_are_cast),
        TEST(the_last_of_many_segments_is_met),
    };
    return RUN_TESTS(tests);
}
