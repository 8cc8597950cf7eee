/* Where a scan's beams point, its distances, and what it does with bad input. */
#include "support/scans.h"

static stage in_a_room(void) {
    world subject = world_with_room(4, 0);
    add_box(&subject, -4, -3, 6, 5);
    return open_stage(&subject, STAGE_STATIC, NULL);
}

static scanned scan_one(agent observer, segcast_beams beams) {
    stage where = in_a_room();
    const scanned got = scan_of(&where, &(crowd){&observer, 1}, &beams, LAYOUT_FENCED, false);
    close_stage(&where);
    return got;
}

static agent sensor(float range, float facing_x, float facing_y, float fov) {
    crowd one = crowd_with_room(1);
    agent *made = add_agent(&one, 0, 0);
    made->range = range, made->facing_x = facing_x, made->facing_y = facing_y, made->fov = fov;
    return *made;
}

static void expect_beams(scanned got, const beam *wanted, size_t count) {
    assert_int_equal(got.count, count);
    assert_memory_equal(got.beams, wanted, count * sizeof *wanted);
}

static void a_cone_has_beams_on_both_edges(void **state) {
    (void)state;
    const beam wanted[] = {{6, 8, 0}, {5, 0, 8}, {4, -8, 0}};
    expect_beams(scan_one(sensor(8, 0, 3, 180), (segcast_beams){.count = 3}), wanted, 3);
    expect_beams(scan_one(sensor(8, 0, 3, 180), (segcast_beams){.count = 1}), wanted + 1, 1);
    expect_beams(scan_one(sensor(8, 1, 0, 0), (segcast_beams){.count = 2}),
                 (beam[]){wanted[0], wanted[0]}, 2);
}

static void a_full_circle_starts_at_the_facing_and_doubles_no_beam(void **state) {
    (void)state;
    const beam wanted[] = {
        {4.5F, 4.5F, 0}, {4.5F, 0, 4.5F}, {4, -4.5F, 0}, {3, 0, -4.5F}, {4.5F, 4.5F, 0}};
    expect_beams(scan_one(sensor(4.5F, 0, 1, 360), (segcast_beams){.count = 4}), wanted + 1, 4);
    expect_beams(scan_one(sensor(4.5F, 0, 0, 90), (segcast_beams){.count = 4}), wanted, 4);
}

static void beams_are_evenly_spaced(void **state) {
    (void)state;
    const scanned got = scan_one(sensor(2, 3, 4, 270), (segcast_beams){.count = 2161});
    for (size_t i = 0; i < got.count; i++) {
        const double angle = atan2(4, 3) + ((double)i / 8 - 135) * atan(1) / 45;
        EXPECT_NEAR(got.beams[i].end_x, 2 * cos(angle), 3e-7);
        EXPECT_NEAR(got.beams[i].end_y, 2 * sin(angle), 3e-7);
        assert_true(got.beams[i].distance == 2);
    }
}

static void a_table_is_in_the_sensors_frame(void **state) {
    (void)state;
    const float directions[] = {0, -0.25F, 1000, 0, -1, 0};
    const segcast_beams table = {
        .count = 3, .dx = directions, .dy = directions + 1, .stride = {8, 8}};
    expect_beams(scan_one(sensor(8, 0, 2, 10), table), (beam[]){{6, 8, 0}, {5, 0, 8}, {3, 0, -8}},
                 3);
}

static void rays_stop_at_the_largest_coordinate(void **state) {
    (void)state;
    const float most = SEGCAST_MAX_COORDINATE;
    agent observer = sensor(INFINITY, 0, 0, 360);
    expect_beams(scan_one(observer, (segcast_beams){.count = 2}),
                 (beam[]){{6, most, 0}, {4, -most, 0}}, 2);
    observer.x = most / 2, observer.y = most / 4, observer.facing_x = observer.facing_y = 1;
    const scanned got = scan_one(observer, (segcast_beams){.count = 1});
    expect_beams(got, &(beam){(float)(sqrt(0.5) * most), most, most * 0.75F}, 1);
}

static void a_bad_observer_spoils_only_its_own_rays(void **state) {
    (void)state;
    enum { BEAMS = 100 };
    size_t bad = 0;
    stage where = in_a_room();
    crowd observers = scatter(9, 2, 64);
    const scanned good =
        scan_of(&where, &observers, &(segcast_beams){.count = BEAMS}, LAYOUT_PACKED, false);
    observers.agents[2].x = NAN, observers.agents[5].range = -1, observers.agents[8].fov = NAN;
    where.options.bad_index = &bad;
    for (size_t way = 0; way < backend_count(); way++) {
        where.options.backend = backend_at(way);
        const scanned got =
            scan_of(&where, &observers, &(segcast_beams){.count = BEAMS}, LAYOUT_STRIDED, false);
        EXPECT_STATUS(got.status, SEGCAST_BAD_AGENT);
        assert_int_equal(bad, 2);
        for (size_t i = 0; i < got.count; i++) {
            const bool spoilt = i / BEAMS % 3 == 2;
            const contact invalid = {.segment = SEGCAST_INVALID, .id = SEGCAST_NONE};
            assert_true(
                same_contact(&got.contacts[i], spoilt ? &invalid : &good.contacts[i], COLUMNS_ALL));
            assert_memory_equal(&got.beams[i], spoilt ? &(beam){0} : &good.beams[i], sizeof(beam));
        }
    }
    close_stage(&where);
}

static void bad_calls_are_refused(void **state) {
    (void)state;
    stage where = in_a_room();
    const segcast_scene *scene = where.scene;
    float x[] = {1, 0, 1}, y[] = {0, 0, NAN}, out[9] = {-1};
    const segcast_agents agents = {.count = 2, .x = x, .y = x};
    const segcast_beams beams = {.count = 3};
    const segcast_scans scans = {.distance = out};
    size_t bad = 0;
    const segcast_query_options options = {.bad_index = &bad};
    EXPECT_STATUS(segcast_scan(NULL, &agents, &beams, &scans, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_scan(scene, NULL, &beams, &scans, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_scan(scene, &agents, NULL, &scans, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_scan(scene, &agents, &beams, NULL, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_scan(scene, &(segcast_agents){.count = 1, .x = x}, &beams, &scans, NULL),
                  SEGCAST_MISSING_COLUMN);
    EXPECT_STATUS(
        segcast_scan(scene, &agents, &beams, &scans, &(segcast_query_options){.with_motion = 1}),
        SEGCAST_BAD_OPTION);
    const struct {
        segcast_beams beams;
        segcast_scans scans;
        segcast_status status;
        size_t index;
    } cases[] = {
        {{.count = 3, .dx = x}, scans, SEGCAST_MISSING_COLUMN, 0},
        {{.count = SEGCAST_MAX_BATCH / 2 + 1}, scans, SEGCAST_TOO_MANY, 0},
        {beams, {.end_y = out, .stride.end_y = 2}, SEGCAST_BAD_STRIDE, 0},
        {beams, {.hits = {.t = out, .stride.t = SEGCAST_CONSTANT}}, SEGCAST_BAD_STRIDE, 0},
        {{.count = 3, .dx = x, .dy = y}, scans, SEGCAST_BAD_POINT, 1},
        {{.count = 3, .dx = x, .dy = y, .stride = {.dx = SEGCAST_CONSTANT}},
         scans,
         SEGCAST_BAD_POINT,
         2},
        {{0}, scans, SEGCAST_OK, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bad = 0;
        EXPECT_STATUS(segcast_scan(scene, &agents, &cases[i].beams, &cases[i].scans, &options),
                      cases[i].status);
        assert_int_equal(bad, cases[i].index);
        assert_true(out[0] == -1);
    }
    close_stage(&where);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_cone_has_beams_on_both_edges),
        TEST(a_full_circle_starts_at_the_facing_and_doubles_no_beam),
        TEST(beams_are_evenly_spaced),
        TEST(a_table_is_in_the_sensors_frame),
        TEST(rays_stop_at_the_largest_coordinate),
        TEST(a_bad_observer_spoils_only_its_own_rays),
        TEST(bad_calls_are_refused),
    };
    return RUN_TESTS(tests);
}
