/* segcast_view as a call: refusals, room, bad observers, strides and jobs. */
#include "support/generate.h"
#include "support/views.h"

enum { OBSERVERS = 150 };

typedef struct setting {
    segcast_scene *scene;
    crowd observers;
    segcast_agents agents;
    segcast_polygons wanted;
} setting;

/* The first observers see far more than the last. */
static setting make_setting(void) {
    const world subject = generate_world(WORLD_RANDOM, 60, OBSERVERS, WITH_ROUND_WALLS);
    const segcast_segments walls = lay_walls(&subject, 0, subject.wall_count, LAYOUT_PACKED);
    setting made = {temporary_scene(&walls), crowd_on_rays(&subject, false), {0}, {0}};
    for (size_t i = OBSERVERS / 2; i < OBSERVERS; i++) {
        made.observers.agents[i].range = (float)(i % 3);
    }
    made.agents = lay_agents(&made.observers, LAYOUT_PACKED);
    made.wanted = view_of(made.scene, &made.observers, NULL, NULL);
    return made;
}

static segcast_polygons room_for(size_t capacity) {
    return (segcast_polygons){.capacity = capacity,
                              .offsets = temporary(OBSERVERS + 1, sizeof(size_t)),
                              .x = temporary(capacity, sizeof(float)),
                              .y = temporary(capacity, sizeof(float)),
                              .segment = temporary(capacity, sizeof(uint32_t))};
}

#define EXPECT_REFUSAL(change, status)                                                             \
    do {                                                                                           \
        segcast_polygons polygons = good;                                                          \
        segcast_agents agents = in.agents;                                                         \
        segcast_query_options options = {0};                                                       \
        (change);                                                                                  \
        EXPECT_STATUS(segcast_view(in.scene, &agents, &polygons, &count, &options), status);       \
    } while (0)

static void bad_arguments_are_refused(void **state) {
    (void)state;
    const setting in = make_setting();
    const segcast_polygons good = room_for(in.wanted.capacity);
    size_t count = 7;
    good.offsets[0] = 7;
    EXPECT_STATUS(segcast_view(NULL, &in.agents, &good, &count, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_view(in.scene, NULL, &good, &count, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_view(in.scene, &in.agents, NULL, &count, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_view(in.scene, &in.agents, &good, NULL, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_REFUSAL(polygons.offsets = NULL, SEGCAST_MISSING_COLUMN);
    EXPECT_REFUSAL(options.with_motion = 1, SEGCAST_BAD_OPTION);
    EXPECT_REFUSAL(options.skip_end = 1, SEGCAST_BAD_OPTION);
    EXPECT_REFUSAL(polygons.y = NULL, SEGCAST_MISSING_COLUMN);
    EXPECT_REFUSAL(agents.x = NULL, SEGCAST_MISSING_COLUMN);
    EXPECT_REFUSAL(agents.count = (size_t)SEGCAST_MAX_BATCH + 1, SEGCAST_TOO_MANY);
    EXPECT_REFUSAL(polygons.stride.offsets = 2, SEGCAST_BAD_STRIDE);
    EXPECT_REFUSAL(polygons.stride.x = SEGCAST_CONSTANT, SEGCAST_BAD_STRIDE);
    EXPECT_REFUSAL(polygons.stride.y = 3, SEGCAST_BAD_STRIDE);
    EXPECT_REFUSAL(polygons.stride.segment = 1, SEGCAST_BAD_STRIDE);
    EXPECT_REFUSAL(polygons.tolerance = -0.1F, SEGCAST_BAD_OPTION);
    EXPECT_REFUSAL(polygons.tolerance = 2, SEGCAST_BAD_OPTION);
    EXPECT_REFUSAL(polygons.tolerance = NAN, SEGCAST_BAD_OPTION);
    EXPECT_REFUSAL(polygons.box.low_x = 1, SEGCAST_BAD_OPTION);
    EXPECT_REFUSAL(polygons.box.high_y = INFINITY, SEGCAST_BAD_OPTION);
    EXPECT_REFUSAL(options.backend = 99, SEGCAST_UNKNOWN_BACKEND);
    assert_true(count == 7 && good.offsets[0] == 7);
    EXPECT_OK(segcast_view(in.scene, &(segcast_agents){0}, &good, &count, NULL));
    assert_true(count == 0 && good.offsets[0] == 0);
}

static void a_bad_observer_spoils_only_its_own_polygon(void **state) {
    (void)state;
    setting in = make_setting();
    agent *agents = in.observers.agents;
    agents[17].x = NAN;
    agents[18].range = -1;
    agents[40].fov = NAN;
    agents[OBSERVERS - 1].facing_y = INFINITY;
    in.agents = lay_agents(&in.observers, LAYOUT_PACKED);
    const segcast_polygons got = room_for(in.wanted.capacity);
    size_t count, bad = 0;
    EXPECT_STATUS(segcast_view(in.scene, &in.agents, &got, &count,
                               &(segcast_query_options){.bad_index = &bad}),
                  SEGCAST_BAD_AGENT);
    assert_int_equal(bad, 17);
    for (size_t i = 0; i < OBSERVERS; i++) {
        const polygon shape = polygon_at(&got, i);
        bool spoiled = i == 17 || i == 18 || i == 40 || i == OBSERVERS - 1;
        assert_true(spoiled ? shape.count == 0 : same_polygon(shape, polygon_at(&in.wanted, i)));
    }
    const segcast_polygons small = room_for(count - 1);
    EXPECT_STATUS(segcast_view(in.scene, &in.agents, &small, &count, NULL), SEGCAST_NO_ROOM);
}

static void columns_may_be_strided(void **state) {
    (void)state;
    const setting in = make_setting();
    const size_t total = in.wanted.capacity;
    for (int layout = 0; layout < LAYOUT_COUNT; layout++) {
        const segcast_polygons got = room_for(total);
        const segcast_agents agents = lay_agents(&in.observers, (column_layout)layout);
        const row_field fields[] = {ARRAY(got.offsets, OBSERVERS + 1), ARRAY(got.x, total),
                                    ARRAY(got.y, total), ARRAY(got.segment, total)};
        segcast_polygons laid = {.capacity = total};
        laid.offsets = lay_output((column_layout)layout, fields[0], &laid.stride.offsets);
        laid.x = lay_output((column_layout)layout, fields[1], &laid.stride.x);
        laid.y = lay_output((column_layout)layout, fields[2], &laid.stride.y);
        size_t count;
        EXPECT_OK(segcast_view(in.scene, &agents, &laid, &count, NULL));
        laid.segment = lay_output((column_layout)layout, fields[3], &laid.stride.segment);
        gather_output(fields[1], laid.x, laid.stride.x);
        EXPECT_OK(segcast_view(in.scene, &agents, &laid, &count, NULL));
        gather_output(fields[0], laid.offsets, laid.stride.offsets);
        gather_output(fields[2], laid.y, laid.stride.y);
        gather_output(fields[3], laid.segment, laid.stride.segment);
        expect_same_polygons(&got, &in.wanted, &in.observers);
    }
}

static void run_backward(void *calls, size_t count, segcast_job run, void *work) {
    ++*(size_t *)calls;
    while (count-- > 0) {
        run(work, count, count + 1);
    }
}

/* With room to spare, the jobs run once. With just enough, they run again from their places. */
static void jobs_change_nothing(void **state) {
    (void)state;
    const setting in = make_setting();
    const size_t total = in.wanted.capacity, capacities[] = {0, total - 1, total, 8 * total};
    for (size_t i = 0; i < 2 * COUNT_OF(capacities); i++) {
        size_t calls = 0, count = 0;
        segcast_query_options options = {.parallel_for = run_backward, .parallel_user = &calls};
        if (i % 2) {
            options.workspace_size = segcast_workspace_size(3);
            options.workspace = temporary(options.workspace_size, 1);
        }
        const segcast_polygons got = room_for(capacities[i / 2]);
        EXPECT_STATUS(segcast_view(in.scene, &in.agents, &got, &count, &options),
                      got.capacity < total ? SEGCAST_NO_ROOM : SEGCAST_OK);
        assert_int_equal(count, total);
        assert_true(got.capacity < total || calls == (got.capacity == total ? 2 : 1));
        assert_memory_equal(got.offsets, in.wanted.offsets, (OBSERVERS + 1) * sizeof(size_t));
        if (got.capacity >= total) {
            expect_same_polygons(&got, &in.wanted, &in.observers);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(bad_arguments_are_refused),
                                       TEST(a_bad_observer_spoils_only_its_own_polygon),
                                       TEST(columns_may_be_strided), TEST(jobs_change_nothing)};
    return RUN_TESTS(tests);
}
