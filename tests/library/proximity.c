/* What nearest and overlaps answer, and how the three proximity calls treat their arguments. */
#include "support/generate.h"
#include "support/neighbors.h"

#include <float.h>

static void expect_neighbor(const neighbor *got, uint32_t segment, double distance, double depth,
                            double x, double y, double nx, double ny) {
    assert_int_equal(got->segment, segment);
    const float found[] = {got->distance, got->depth, got->x, got->y, got->nx, got->ny};
    const double wanted[] = {distance, depth, x, y, nx, ny};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        EXPECT_NEAR(found[i], wanted[i], 1e-6);
    }
}

static void which_way_is_out(void **state) {
    (void)state;
    world subject = world_with_room(2, 1);
    add_wall(&subject, -10, 1.9, 10, 1.9);
    add_wall(&subject, -10, -0.1, 10, -0.1)->one_sided = 1; /* which faces away */
    add_probe(&subject, 0, 0, 2);
    neighbor_list list = overlaps_everywhere(&subject, NULL);
    assert_int_equal(list.count, 2);
    expect_neighbor(&list.neighbors[0], 0, 1.9, 0.1, 0, 1.9, 0, -1);
    expect_neighbor(&list.neighbors[1], 1, 0.1, 1.9, 0, -0.1, 0, 1);
    expect_neighbor(nearest_everywhere(&subject, NULL), 1, 0.1, 1.9, 0, -0.1, 0, 1);
}

static void worked_examples(void **state) {
    (void)state;
    world subject = world_with_room(4, 9);
    add_wall(&subject, 0, 0, 8, 6);
    add_wall(&subject, 8, 6, 0, 0);
    add_wall(&subject, 20, 0, 20, 0)->radius = 2;
    add_wall(&subject, 30, 0, 40, 0)->radius = 1;
    add_probe(&subject, 4, 3, 0);
    add_probe(&subject, 0, 0, 1);
    add_probe(&subject, -3, -4, 5);
    add_probe(&subject, -3, -4, nextafterf(5, 0));
    add_probe(&subject, 20, 0, 1);
    add_probe(&subject, 20, 5, 4);
    add_probe(&subject, 35, 0.25, 0);
    add_probe(&subject, 4, 3, 1)->ignore = 0;
    add_probe(&subject, 4, 3, 9)->mask = 0;
    const neighbor *got = nearest_everywhere(&subject, NULL);
    expect_neighbor(got++, 0, 0, 0, 4, 3, 0.6, -0.8);
    expect_neighbor(got++, 0, 0, 1, 0, 0, 0.6, -0.8);
    expect_neighbor(got++, 0, 5, 0, 0, 0, -0.6, -0.8);
    expect_neighbor(got++, SEGCAST_NONE, 5, 0, -3, -4, 0, 0);
    expect_neighbor(got++, 2, -2, 3, 22, 0, 1, 0);
    expect_neighbor(got++, 2, 3, 1, 20, 2, 0, 1);
    expect_neighbor(got++, 3, -0.75, 0.75, 35, 1, 0, 1);
    expect_neighbor(got++, 1, 0, 1, 4, 3, -0.6, 0.8);
    expect_neighbor(got, SEGCAST_NONE, 9, 0, 4, 3, 0, 0);
    assert_int_equal(got->id, SEGCAST_NONE);
    assert_int_equal(overlaps_everywhere(&subject, NULL).count, 10);
}

static void overlaps_are_what_a_ray_of_no_length_hits(void **state) {
    (void)state;
    size_t found = 0, mark = memory_mark();
    for (size_t round = 0; round < WORLD_KIND_COUNT * scaled(8); round++) {
        world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT), 20, 30,
                                       random_features() & ~(unsigned)WITH_ONE_SIDED);
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        const neighbor *nearest = find_nearest(&asker, &subject);
        for (size_t i = 0; i < subject.ray_count; i++) {
            ray *probe = &subject.rays[i];
            probe->end_x = probe->x, probe->end_y = probe->y;
            probe->radius = fminf(fabsf(jittered(nearest[i].distance, 1)), SEGCAST_MAX_COORDINATE);
        }
        const neighbor_list overlaps = find_overlaps(&asker, &subject);
        const contact_list contacts = cast_all(&asker, &subject);
        assert_memory_equal(overlaps.offsets, contacts.offsets,
                            (subject.ray_count + 1) * sizeof(size_t));
        found += overlaps.count;
        release_to(mark);
    }
    assert_true(found > 25 * scaled(8));
}

static world busy_world(size_t probes) {
    world subject = world_with_room(60, probes);
    while (subject.wall_count < 60) {
        add_wall_from(&subject, random_real(0, 20), random_real(0, 20), 2);
    }
    while (subject.ray_count < probes) {
        add_probe(&subject, random_real(0, 20), random_real(0, 20), random_real(0, 2));
    }
    return subject;
}

static void bad_probes(void **state) {
    (void)state;
    world subject = busy_world(700);
    subject.rays[3].radius = FLT_MAX;
    subject.rays[520].radius = -1;
    subject.rays[521].radius = NAN;
    subject.rays[600].x = NAN;
    subject.rays[601].y = -INFINITY;
    subject.rays[699].x = 2 * SEGCAST_MAX_COORDINATE;
    const neighbor *nearest = nearest_everywhere(&subject, NULL);
    const neighbor_list list = overlaps_everywhere(&subject, NULL);
    const uint8_t *inside = inside_everywhere(&subject, NULL);
    const size_t bad[] = {520, 521, 600, 601, 699};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        expect_neighbor(&nearest[bad[i]], SEGCAST_INVALID, 0, 0, 0, 0, 0, 0);
        assert_int_equal(nearest[bad[i]].id, SEGCAST_NONE);
        assert_int_equal(list.offsets[bad[i] + 1] - list.offsets[bad[i]], 1);
        assert_memory_equal(&list.neighbors[list.offsets[bad[i]]], &nearest[bad[i]],
                            sizeof(neighbor));
        assert_int_equal(inside[bad[i]], bad[i] >= 600);
    }
    assert_int_equal(list.offsets[4] - list.offsets[3], subject.wall_count);
}

static void run_backward(void *user, size_t count, segcast_job run, void *work) {
    *(size_t *)user += count;
    while (count-- > 0) {
        run(work, count, count + 1);
    }
}

/* Also with too little room, and with few columns. */
static void jobs_and_workspaces(void **state) {
    (void)state;
    world subject = busy_world(2500);
    subject.rays[1500].x = subject.rays[2400].x = NAN;
    caster asker = make_caster(&subject, HELD_SPLIT, LAYOUT_PACKED, NULL);
    const neighbor *nearest = find_nearest(&asker, &subject);
    const neighbor_list whole = find_overlaps(&asker, &subject);
    const uint8_t *inside = find_inside(&asker, &subject);
    const segcast_probes probes = lay_probes(&subject, LAYOUT_PACKED);
    for (int way = 0; way < 4; way++) {
        size_t jobs = 0, count = 0;
        asker.options.parallel_for = way % 2 ? run_backward : NULL;
        asker.options.parallel_user = &jobs;
        asker.options.workspace_size = way / 2 ? segcast_workspace_size(2) : 0;
        asker.options.workspace = way / 2 ? temporary(asker.options.workspace_size, 1) : NULL;
        expect_nearest(&asker, &subject, nearest);
        expect_overlaps(&asker, &subject, &whole);
        expect_inside(&asker, &subject, inside);
        assert_int_equal(jobs > 0, way % 2);

        segcast_overlap_list list = {.capacity = whole.count - 777,
                                     .offsets = temporary(probes.count + 1, sizeof(size_t))};
        list.neighbors.depth = temporary_fenced(list.capacity * sizeof(float));
        EXPECT_STATUS(segcast_overlaps(asker.scene, &probes, &list, &count, &asker.options),
                      SEGCAST_NO_ROOM);
        assert_int_equal(count, whole.count);
        assert_memory_equal(list.offsets, whole.offsets, (probes.count + 1) * sizeof(size_t));
        for (size_t i = 0; i < list.capacity; i++) {
            assert_int_equal(bits_of(list.neighbors.depth[i]), bits_of(whole.neighbors[i].depth));
        }
        const segcast_neighbors few = {.id = temporary(probes.count, sizeof(uint32_t)),
                                       .depth = temporary(probes.count, sizeof(float))};
        EXPECT_STATUS(segcast_nearest(asker.scene, &probes, &few, &asker.options),
                      SEGCAST_BAD_PROBE);
        for (size_t i = 0; i < probes.count; i++) {
            assert_int_equal(few.id[i], nearest[i].id);
            assert_int_equal(bits_of(few.depth[i]), bits_of(nearest[i].depth));
        }
    }
}

typedef struct call {
    const segcast_scene *scene;
    segcast_probes probes;
    segcast_overlap_list list;
    segcast_query_options options;
} call;

static void expect_statuses(const call *with, segcast_status nearest, segcast_status overlaps,
                            segcast_status inside) {
    size_t count = 0;
    uint8_t flag = 0;
    EXPECT_STATUS(
        segcast_nearest(with->scene, &with->probes, &with->list.neighbors, &with->options),
        nearest);
    EXPECT_STATUS(segcast_overlaps(with->scene, &with->probes, &with->list, &count, &with->options),
                  overlaps);
    EXPECT_STATUS(segcast_inside(with->scene, &with->probes, &flag, &with->options), inside);
    float x, y;
    EXPECT_STATUS(segcast_nearest_free(with->scene, &with->probes, &x, &y, &with->options),
                  with->options.accumulate ? SEGCAST_OK : inside);
}

#define SPOILED(member, value, ...)                                                                \
    do {                                                                                           \
        call spoiled = good;                                                                       \
        spoiled.member = value;                                                                    \
        expect_statuses(&spoiled, __VA_ARGS__);                                                    \
    } while (0)
#define ALL(status) status, status, status

static void defaults_and_refusals(void **state) {
    (void)state;
    world subject = world_with_room(1, 0);
    add_wall(&subject, 1e6, -1, 1e6, 1)->solid = SEGCAST_SOLID_BEHIND;
    const float zero = 0;
    float distance = 0;
    size_t offsets[2], count = 1;
    const call good = {make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL).scene,
                       {.count = 1, .x = &zero, .y = &zero},
                       {.offsets = offsets, .neighbors.distance = &distance},
                       {0}};
    expect_statuses(&good, ALL(SEGCAST_OK)); /* With no room: the radius of overlaps is 0. */
    assert_true(distance == 1e6F);
    SPOILED(scene, temporary_scene(&(segcast_segments){0}), ALL(SEGCAST_OK));
    assert_true(distance == INFINITY);
    SPOILED(probes, (segcast_probes){0}, ALL(SEGCAST_OK));
    SPOILED(scene, NULL, ALL(SEGCAST_NULL_ARGUMENT));
    SPOILED(probes.y, NULL, ALL(SEGCAST_MISSING_COLUMN));
    SPOILED(probes.count, SEGCAST_MAX_BATCH + (size_t)1, ALL(SEGCAST_TOO_MANY));
    SPOILED(options.backend, 99, ALL(SEGCAST_UNKNOWN_BACKEND));
    SPOILED(options.skip_start, 1, ALL(SEGCAST_BAD_OPTION));
    SPOILED(options.skip_end, 1, ALL(SEGCAST_BAD_OPTION));
    SPOILED(options.skip_leaving, 1, ALL(SEGCAST_BAD_OPTION));
    SPOILED(options.with_motion, 1, ALL(SEGCAST_BAD_OPTION));
    SPOILED(options.max_per_ray, 1, SEGCAST_OK, SEGCAST_BAD_OPTION, SEGCAST_OK);
    SPOILED(options.accumulate, 1, SEGCAST_OK, SEGCAST_OK, SEGCAST_BAD_OPTION);
    SPOILED(options.workspace, offsets, ALL(SEGCAST_SMALL_WORKSPACE));
    SPOILED(options.result_stride, SEGCAST_CONSTANT, SEGCAST_OK, SEGCAST_OK, SEGCAST_BAD_STRIDE);
    SPOILED(list.neighbors.stride.distance, 3, SEGCAST_BAD_STRIDE, SEGCAST_BAD_STRIDE, SEGCAST_OK);
    SPOILED(list.stride.offsets, 1, SEGCAST_OK, SEGCAST_BAD_STRIDE, SEGCAST_OK);
    const segcast_status nulls[] = {
        segcast_nearest(good.scene, NULL, &good.list.neighbors, NULL),
        segcast_nearest(good.scene, &good.probes, NULL, NULL),
        segcast_overlaps(good.scene, NULL, &good.list, &count, NULL),
        segcast_overlaps(good.scene, &good.probes, NULL, &count, NULL),
        segcast_overlaps(good.scene, &good.probes, &good.list, NULL, NULL),
        segcast_inside(good.scene, NULL, &(uint8_t){0}, NULL),
        segcast_inside(good.scene, &good.probes, NULL, NULL)};
    for (size_t i = 0; i < COUNT_OF(nulls); i++) {
        EXPECT_STATUS(nulls[i], SEGCAST_NULL_ARGUMENT);
    }
    assert_int_equal(count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(which_way_is_out),
        TEST(worked_examples),
        TEST(overlaps_are_what_a_ray_of_no_length_hits),
        TEST(bad_probes),
        TEST(jobs_and_workspaces),
        TEST(defaults_and_refusals),
    };
    return RUN_TESTS(tests);
}
