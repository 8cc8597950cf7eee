/* Teams, self and bodies, in all five sight queries. */
#include "support/crowd.h"
#include "support/generate.h"

static uint64_t seen_by_first(const world *subject, const crowd *observer, const crowd *targets) {
    return *expect_sight_everywhere(subject, observer, targets).bits;
}

static void a_body_is_in_range_when_its_edge_is(void **state) {
    (void)state;
    world empty = world_with_room(0, 0);
    crowd observer = crowd_with_room(1), targets = crowd_with_room(4);
    add_agent(&observer, 0, 0)->range = 5;
    add_agent(&targets, 6, 0)->radius = 2;
    add_agent(&targets, 0, 7)->radius = 2;
    add_agent(&targets, 0, 7.0000005)->radius = 2;
    add_agent(&targets, 6, 0);
    assert_int_equal(seen_by_first(&empty, &observer, &targets), 3);
}

static void a_side_shows_a_body(void **state) {
    (void)state;
    world subject = world_with_room(2, 0);
    crowd observer = crowd_with_room(1), targets = crowd_with_room(3);
    agent *guard = add_agent(&observer, 0, 0);
    add_wall(&subject, 5, -3, 5, 0.25);
    add_agent(&targets, 10, 0)->radius = 1;
    add_agent(&targets, 10, 0)->radius = 0.5F; /* The line to its end grazes the wall's tip. */
    add_agent(&targets, 10, 0)->radius = 0.499999F;
    assert_int_equal(seen_by_first(&subject, &observer, &targets), 3);

    add_wall(&subject, 9.5, 0.4, 11, 0.4); /* The bodies reach through this one. */
    assert_int_equal(seen_by_first(&subject, &observer, &targets), 0);

    subject.wall_count = 0; /* The cone's edge passes between centre and end. */
    guard->facing_x = guard->facing_y = 1, guard->fov = 82;
    assert_int_equal(seen_by_first(&subject, &observer, &targets), 1);
}

/* Two posts make an edge of the mesh, all out of range, between a slit and the body. */
static void a_side_may_be_out_of_range(void **state) {
    (void)state;
    static const double room[][2] = {{2, 1.05}, {2, 3}, {-1, 3}, {-1, -3}, {2, -3}, {2, 0.95}};
    world subject = world_with_room(7, 0);
    for (size_t i = 0; i < 5; i++) {
        add_wall(&subject, room[i][0], room[i][1], room[i + 1][0], room[i + 1][1]);
    }
    add_wall(&subject, 4.4, 1.9, 4.4, 1.9);
    add_wall(&subject, 4.3, 2.6, 4.3, 2.6);
    crowd observer = crowd_with_room(1), target = crowd_with_room(1);
    add_agent(&observer, 0, 0)->range = 4.6F;
    add_agent(&target, 9, 0)->radius = 4.5F;
    assert_int_equal(seen_by_first(&subject, &observer, &target), 1);
}

/* The search meets the edge of a large body long before a smaller one whose centre is nearer. */
static void the_nearest_body_has_the_nearest_centre(void **state) {
    (void)state;
    world empty = world_with_room(0, 0);
    crowd observers = scatter(20, 1, 8), targets = scatter(200, 1, 8);
    for (size_t i = 0; i < targets.count; i++) {
        targets.agents[i].layers = i < 2;
    }
    targets.agents[0].x = targets.agents[0].radius = 40;
    targets.agents[1].x = 20;
    assert_int_equal(expect_sight_everywhere(&empty, &observers, &targets).count, 40);
}

static void teams_choose_targets_and_not_occluders(void **state) {
    (void)state;
    world subject = world_with_room(1, 0);
    crowd observer = crowd_with_room(1), targets = crowd_with_room(4);
    add_wall(&subject, 5, -1, 5, 1)->layers = 1;
    add_agent(&observer, 0, 0)->target_mask = 6;
    add_agent(&targets, 0, 1)->layers = 1;
    add_agent(&targets, 0, 2)->layers = 5;
    add_agent(&targets, 0, 3)->layers = 0;
    add_agent(&targets, 9, 0)->layers = 2;
    assert_int_equal(seen_by_first(&subject, &observer, &targets), 2);
}

static void a_slice_of_the_crowd_finds_others(void **state) {
    (void)state;
    crowd all = crowd_with_room(4);
    for (uint32_t i = 0; i < 4; i++) {
        add_agent(&all, i * i, 0)->id = i < 3 ? 100 + i : SEGCAST_NONE;
    }
    const segcast_agents targets = lay_agents(&all, LAYOUT_PACKED), slice = targets;
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    uint32_t nearest[4];
    EXPECT_OK(segcast_sight_nearest(scene, &slice, &targets, nearest, NULL));
    assert_memory_equal(nearest, ((uint32_t[]){1, 0, 1, 3}), sizeof nearest);
}

static void give_roles(crowd *all, bool bodies, bool teams) {
    for (agent *each = all->agents; each < all->agents + all->count; each++) {
        each->id = one_in(8) ? SEGCAST_NONE : (uint32_t)random_below(100);
        each->radius = !bodies || one_in(4) ? 0 : (float)random_int(1, 9) / 8;
        each->layers = teams ? 1U << random_below(3) : SEGCAST_ALL_LAYERS;
        each->target_mask = teams ? ~each->layers : SEGCAST_ALL_LAYERS;
    }
}

static void random_teams_and_bodies(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(12); round++) {
        const segcast_query_options options = {0};
        world subject =
            generate_world(round % 3 ? WORLD_LATTICE : WORLD_RANDOM, 25, 0, random_features());
        crowd all = scatter(120, 6, round % 4 ? 4 : 1024);
        if (round % 3 == 1) {
            give_views(&all, 6);
        }
        give_roles(&all, round % 4 != 3, round % 4 != 2);
        crowd slice = {temporary_copy(all.agents, 30, sizeof(agent)), 30};
        const caster judge = make_caster(&subject, HELD_FLAT, LAYOUT_PACKED, &options);
        const sightings wanted = sight_by_pairs(&judge, one_in(2) ? &slice : &all, &all);
        assert_true(wanted.count > 20);
        for (size_t i = 0; i < backend_count(); i++) {
            caster asker = make_caster(&subject, i % 2 ? HELD_STATIC : HELD_SPLIT,
                                       (column_layout)random_below(LAYOUT_COUNT), &options);
            asker.options.backend = backend_at(i);
            expect_sight(&asker, MEMORY_FULL, &wanted);
        }
        release_to(0);
    }
}

/* Ids that repeat, and ids that are far apart, in one crowd and in two. */
static void nobody_sees_its_own_id(void **state) {
    (void)state;
    world empty = world_with_room(0, 0);
    crowd all = scatter(100, 6, 4), others = scatter(90, 6, 4);
    for (uint32_t i = 0; i < all.count; i++) {
        all.agents[i].id = i << 20;
        others.agents[i % others.count].id = random_word() | 1;
    }
    assert_int_equal(expect_sight_everywhere(&empty, &all, &all).count, 100 * 99);
    assert_int_equal(expect_sight_everywhere(&empty, &all, &others).count, 100 * 90);
    others.agents[80].id = all.agents[70].id = all.agents[3].id;
    assert_int_equal(expect_sight_everywhere(&empty, &all, &all).count, 100 * 99 - 2);
    assert_int_equal(expect_sight_everywhere(&empty, &all, &others).count, 100 * 90 - 2);
}

static void what_cannot_be_honoured_is_refused(void **state) {
    (void)state;
    const segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    const float x[2] = {0, 1};
    const uint32_t first = 0, second = 1;
    const segcast_agents flat = {2, x, x, .id = NULL}, high = {2, x, x, .z = x};
    const segcast_pairs pair = {1, &first, .target = &second};
    const struct {
        segcast_query_options options;
        const segcast_agents *targets;
        segcast_status status, of_any; /* and of lists and the nearest */
    } cases[] = {{{.with_motion = 1}, NULL, SEGCAST_BAD_OPTION, SEGCAST_BAD_OPTION},
                 {{.accumulate = 1}, NULL, SEGCAST_BAD_OPTION, SEGCAST_OK},
                 {{0}, &high, SEGCAST_BAD_HEIGHT, SEGCAST_BAD_HEIGHT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const segcast_query_options *options = &cases[i].options;
        const segcast_agents *targets = cases[i].targets;
        uint64_t bits[2] = {0};
        uint32_t found[4];
        size_t offsets[3], count;
        uint8_t visible;
        float exposure;
        const segcast_sightings lists = {4, offsets, .target = found};
        EXPECT_STATUS(segcast_sight_matrix(scene, &flat, targets, bits, options), cases[i].status);
        EXPECT_STATUS(segcast_sight_lists(scene, &flat, targets, &lists, &count, options),
                      cases[i].of_any);
        EXPECT_STATUS(segcast_sight_nearest(scene, &flat, targets, found, options),
                      cases[i].of_any);
        EXPECT_STATUS(segcast_sight_pairs(scene, &flat, targets, &pair, &visible, options),
                      cases[i].status);
        EXPECT_STATUS(segcast_exposure(scene, &flat, targets, &pair, &exposure, options),
                      cases[i].status);
        EXPECT_STATUS(segcast_sight_any(scene, &flat, targets, bits, options), cases[i].of_any);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_body_is_in_range_when_its_edge_is),
        TEST(a_side_shows_a_body),
        TEST(a_side_may_be_out_of_range),
        TEST(the_nearest_body_has_the_nearest_centre),
        TEST(teams_choose_targets_and_not_occluders),
        TEST(a_slice_of_the_crowd_finds_others),
        TEST(random_teams_and_bodies),
        TEST(nobody_sees_its_own_id),
        TEST(what_cannot_be_honoured_is_refused),
    };
    return RUN_TESTS(tests);
}
