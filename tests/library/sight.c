/* All five sight queries against one sight line for each pair. */
#include "support/crowd.h"
#include "support/generate.h"

static sightings look_around(const world *subject, const crowd *agents) {
    return expect_sight_everywhere(subject, agents, agents);
}

/* These agents stand on walls, on corners and a float step beside them. */
static void occlusion_in_every_kind_of_world(void **state) {
    (void)state;
    size_t mark = memory_mark(), rounds = WORLD_KIND_COUNT * scaled(3), seen = 0, pairs = 0;
    for (size_t round = 0; round < rounds; round++) {
        world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT), 1 + random_below(30),
                                       20 + random_below(70), random_features());
        crowd starts = crowd_on_rays(&subject, false), ends = crowd_on_rays(&subject, true);
        seen += expect_sight_everywhere(&subject, &starts, one_in(2) ? &starts : &ends).count;
        pairs += starts.count * starts.count;
        release_to(mark);
    }
    assert_in_range(seen, pairs / 20, pairs - pairs / 20);
}

static void skip_options_apply_from_observer_to_target(void **state) {
    (void)state;
    for (uint32_t way = 1; way < 8; way++) {
        const segcast_query_options options = {.skip_start = way & 1, .skip_end = way & 2};
        world subject = generate_world(WORLD_LATTICE, 25, 0, way & 4 ? WITH_ROUND_WALLS : 0);
        crowd agents = scatter(200, 5, 2);
        caster reference = make_reference(&subject, &options);
        sightings wanted = sight_by_pairs(&reference, &agents, &agents);
        caster asker = make_caster(&subject, HELD_SPLIT, LAYOUT_PACKED, &options);
        expect_sight(&asker, MEMORY_FULL, &wanted);
    }
}

static void counts_round_a_word(void **state) {
    (void)state;
    static const size_t counts[] = {0, 1, 2, 7, 8, 9, 63, 64, 65, 127, 128, 129};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        world subject = generate_world(WORLD_LATTICE, 12, 0, i % 2 ? WITH_ONE_SIDED : 0);
        crowd some = scatter(counts[i], 6, 2);
        crowd others = scatter(counts[random_below(COUNT_OF(counts))], 6, 2);
        look_around(&subject, &some);
        give_views(&others, 8);
        expect_sight_everywhere(&subject, &others, &some);
        expect_sight_everywhere(&subject, &some, &others);
        release_to(0);
    }
}

static void ranges_and_cones_on_a_lattice(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(9); round++) {
        world subject = generate_world(WORLD_LATTICE, round % 3 * 10, 0, random_features());
        crowd agents = scatter(150, 12, 1);
        give_views(&agents, 13);
        for (size_t i = 0; i < agents.count && round % 2; i++) {
            agents.agents[i].fov = 360; /* Sight is then mutual, but for range. */
        }
        assert_true(look_around(&subject, &agents).count > 100);
        release_to(0);
    }
}

static void boundaries_are_included(void **state) {
    (void)state;
    static const double spots[][2] = {{0, 0}, {3, 4}, {3, 3}, {0, 5}, {-3, 3}, {-5, 0}, {5, 0}};
    static const unsigned seen_by_angle[] = {0x41, 0x45, 0x4F, 0x5F, 0x7F};
    world empty = world_with_room(0, 0);
    crowd targets = crowd_with_room(8), observer = crowd_with_room(1);
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        add_agent(&targets, spots[i][0], spots[i][1]);
    }
    add_agent(&targets, 5.0000005, 0);
    agent *guard = add_agent(&observer, 0, 0);
    guard->range = 5;
    guard->facing_x = 1e-20F;
    for (size_t i = 0; i < COUNT_OF(seen_by_angle); i++) {
        guard->fov = (float)(90 * i);
        assert_int_equal(*expect_sight_everywhere(&empty, &observer, &targets).bits,
                         seen_by_angle[i]);
    }
    guard->facing_x = guard->fov = 0;
    assert_int_equal(*expect_sight_everywhere(&empty, &observer, &targets).bits, 0x7F);
    guard->range = 0;
    assert_int_equal(*expect_sight_everywhere(&empty, &observer, &targets).bits, 0x01);
}

/* As floats, the cosine of 90 degrees is not 0, so this cone leans a little to the left. */
static void a_facing_from_cosine_and_sine_is_taken_as_it_is(void **state) {
    (void)state;
    world empty = world_with_room(0, 0);
    crowd targets = crowd_with_room(2), observer = crowd_with_room(1);
    add_agent(&targets, 3, 3);
    add_agent(&targets, -3, 3);
    agent *guard = add_agent(&observer, 0, 0);
    guard->facing_x = -4.37113883e-8F, guard->facing_y = 1, guard->fov = 90;
    assert_int_equal(*expect_sight_everywhere(&empty, &observer, &targets).bits, 2);
    guard->fov = 90.001F;
    assert_int_equal(*expect_sight_everywhere(&empty, &observer, &targets).bits, 3);
}

static void agents_on_one_spot_and_in_a_row(void **state) {
    (void)state;
    world subject = world_with_room(4, 0);
    add_wall(&subject, 10, 0, 11, 0);
    add_wall(&subject, 20.5, 0, 20.5, 0);
    add_wall(&subject, 30, 0, 30, 5)->one_sided = 1;
    crowd agents = crowd_with_room(210);
    while (agents.count < 70) {
        add_agent(&agents, 3, 0);
    }
    assert_int_equal(look_around(&subject, &agents).count, 70 * 69);
    for (int i = 0; i < 70; i++) {
        add_agent(&agents, i - 10, 0);
    }
    look_around(&subject, &agents);
    for (int i = 0; i < 70; i++) {
        add_agent(&agents, 30, i - 30);
    }
    look_around(&subject, &agents);
}

static void agents_at_tile_centres(void **state) {
    (void)state;
    world subject = world_with_room((size_t)4 * 18 * 18, 0);
    crowd agents = crowd_with_room((size_t)18 * 18);
    for (int row = 0; row < 18; row++) {
        for (int column = 0; column < 18; column++) {
            if (one_in(14)) {
                add_box(&subject, column, row, column + 1, row + 1);
            } else {
                add_agent(&agents, column + 0.5, row + 0.5);
            }
        }
    }
    assert_in_range(look_around(&subject, &agents).count, agents.count, agents.count * 250);
}

static void bodies_block_sight_but_not_their_own(void **state) {
    (void)state;
    world subject = world_with_room(3, 0);
    crowd row = crowd_with_room(3);
    for (uint32_t i = 0; i < 3; i++) {
        add_wall(&subject, 5 * i, 0, 5 * i, 0)->radius = 1;
        add_agent(&row, 5 * i, 0)->id = i;
    }
    sightings answer = look_around(&subject, &row);
    assert_true(answer.bits[0] == 2 && answer.bits[1] == 5 && answer.bits[2] == 2);

    subject.walls[1].layers = 2; /* To the first agent alone, the middle one is glass. */
    row.agents[0].mask = 1;
    answer = look_around(&subject, &row);
    assert_true(answer.bits[0] == 6 && answer.bits[2] == 2);
}

/* A body, or a wall that carries an agent's id, shades every target but its owner. */
static void a_crowd_with_bodies(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(2); round++) {
        crowd agents = scatter(140, 15, 64);
        world subject = world_with_room(2 * agents.count, 0);
        for (agent *each = agents.agents; each < agents.agents + agents.count; each++) {
            wall *body = add_wall(&subject, each->x, each->y, each->x, each->y);
            body->radius = 0.3F;
            each->id = body->id;
            if (one_in(10)) {
                double x = each->x + random_real(-9, 9);
                add_wall_from(&subject, x, each->y + 1, 8)->id = each->id;
            }
        }
        if (round % 2) {
            give_views(&agents, 20);
        }
        assert_true(look_around(&subject, &agents).count > agents.count);
    }
}

static void bad_agents_see_nobody_and_are_seen_by_nobody(void **state) {
    (void)state;
    static const struct {
        size_t field;
        float value;
    } faults[] = {{offsetof(agent, x), NAN},
                  {offsetof(agent, y), INFINITY},
                  {offsetof(agent, x), -3e12F},
                  {offsetof(agent, range), NAN},
                  {offsetof(agent, range), -1},
                  {offsetof(agent, facing_x), NAN},
                  {offsetof(agent, facing_y), -INFINITY},
                  {offsetof(agent, radius), -1},
                  {offsetof(agent, radius), NAN},
                  {offsetof(agent, fov), -1},
                  {offsetof(agent, fov), NAN}};
    world subject = generate_world(WORLD_LATTICE, 4, 0, 0);
    crowd good = scatter(20, 6, 2);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        crowd spoilt = scatter(i == 0 ? 1 : 70, 6, 2);
        for (int copy = 0; copy < 3; copy++) {
            char *victim = (char *)&spoilt.agents[random_below(spoilt.count)];
            memcpy(victim + faults[i].field, &faults[i].value, sizeof(float));
        }
        look_around(&subject, &spoilt);
        expect_sight_everywhere(&subject, &good, &spoilt);
        expect_sight_everywhere(&subject, &spoilt, &good);
    }
}

static void every_layout_and_amount_of_memory(void **state) {
    (void)state;
    world subject = generate_world(WORLD_LATTICE, 20, 0, WITH_EVERYTHING);
    crowd observers = scatter(67, 6, 2), targets = scatter(131, 6, 2);
    give_views(&observers, 9);
    for (size_t i = 0; i < observers.count; i++) {
        observers.agents[i].range = 5;
        observers.agents[i].mask = 1;
    }
    sightings wanted = expect_sight_everywhere(&subject, &observers, &targets);
    for (int way = 0; way < 3 * LAYOUT_COUNT; way++) {
        caster asker = make_caster(&subject, HELD_SPLIT, (column_layout)(way / 3), NULL);
        expect_sight(&asker, (memory_amount)(way % 3), &wanted);
    }
}

static void lists_that_do_not_fit_write_only_offsets(void **state) {
    (void)state;
    world subject = generate_world(WORLD_RANDOM, 10, 0, 0);
    crowd agents = scatter(90, 6, 64);
    sightings wanted = look_around(&subject, &agents);
    segcast_agents laid = lay_agents(&agents, LAYOUT_PACKED);
    segcast_scene *scene = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL).scene;
    for (size_t size = 0; size <= segcast_workspace_size(1); size += segcast_workspace_size(1)) {
        segcast_query_options options = {.workspace = size ? temporary(size, 1) : NULL,
                                         .workspace_size = size};
        size_t count = 0, bytes = (wanted.count - 1) * sizeof(uint32_t);
        segcast_sightings room = {wanted.count - 1, temporary(agents.count + 1, sizeof(size_t)),
                                  .target = memset(temporary_fenced(bytes), UNWRITTEN, bytes)};
        EXPECT_STATUS(segcast_sight_lists(scene, &laid, NULL, &room, &count, &options),
                      SEGCAST_NO_ROOM);
        assert_true(count == wanted.count && room.offsets[agents.count] == count);
        assert_true(is_unwritten(room.target, bytes));
    }
}

/* Here the flat kernel, checked elsewhere, casts the pairs. */
static void check_large_crowd(const world *subject, const crowd *observers, const crowd *targets) {
    caster judge = make_caster(subject, HELD_FLAT, LAYOUT_PACKED, NULL);
    sightings wanted = sight_by_pairs(&judge, observers, targets);
    assert_true(wanted.count > 1000);
    caster asker = make_caster(subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    for (size_t amount = MEMORY_POOLED; amount <= MEMORY_FULL; amount++) {
        asker.options.backend = backend_at(amount % (backend_count() - 1));
        expect_sight(&asker, (memory_amount)amount, &wanted);
    }
}

static void crowds_above_4096(void **state) {
    (void)state;
    world subject = generate_world(WORLD_RANDOM, 200, 0, 0);
    crowd many = scatter(4200, 17, 16), few = scatter(12, 17, 16), horde = scatter(9000, 17, 16);
    check_large_crowd(&subject, &few, &horde);
    check_large_crowd(&subject, &horde, &few);
    for (size_t i = 0; i < many.count; i++) {
        many.agents[i].range = i % 1000 == 0 ? 30 : 1.25F;
    }
    check_large_crowd(&subject, &many, &many);
    for (size_t i = 0; i < many.count; i += 1000) {
        many.agents[i].range = 1.25F; /* Now sight is mutual, and each pair may be cast once. */
    }
    check_large_crowd(&subject, &many, &many);
}

static void a_dense_crowd_among_many_walls(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(3); round++) {
        world subject = generate_world((world_kind)((round + 2) % WORLD_WILD), 60, 550,
                                       round % 3 == 2 ? WITH_EVERYTHING : 0);
        crowd agents = crowd_on_rays(&subject, true);
        check_large_crowd(&subject, &agents, &agents);
        release_to(0);
    }
}

/* Observers far outside the crowd, walled off from their neighbours, or with nobody to see. */
static void the_nearest_is_found_however_far(void **state) {
    (void)state;
    world subject = world_with_room(12, 0);
    add_box(&subject, -3.1, -3.1, 3.1, 3.1);
    add_box(&subject, 7.05, 7.05, 7.1, 7.1);
    add_wall(&subject, 12.1, -100, 12.1, 11.9);
    crowd observers = scatter(300, 16, 4), targets = scatter(900, 12, 4);
    add_agent(&targets, 1e9, 1e9);
    for (size_t i = 0; i < 40; i++) {
        observers.agents[i].x += 500;
    }
    observers.agents[40].x = observers.agents[40].y = 7.075F;
    check_large_crowd(&subject, &observers, &targets);
    targets.count--;
    check_large_crowd(&subject, &observers, &targets);
}

/* Without a range, the observers' walks say which blocks of targets they can reach. */
static void more_targets_than_three_blocks(void **state) {
    (void)state;
    world subject = world_with_room(60, 0);
    for (int i = -7; i <= 7; i++) {
        add_wall(&subject, 4 * i + 0.01, -29, 4 * i + 0.01, 29);
        add_wall(&subject, 4 * i + 0.01, 5.02, 4 * i + 4.01, 5.02)->one_sided = i == 0;
    }
    add_box(&subject, -33, -29, 33, 29);
    crowd observers = scatter(40, 3, 16), targets = scatter(14000, 28, 16);
    check_large_crowd(&subject, &observers, &targets);
}

/* Here they say which triangles, and each team gathers only the other. */
static void two_armies_among_many_walls(void **state) {
    (void)state;
    world subject = world_with_room((size_t)4 * 200, 0);
    for (int i = 0; i < 200; i++) {
        const int x = random_int(-20, 19), y = random_int(-20, 19);
        add_solid_box(&subject, x, y, x + 1, y + 1, -INFINITY, INFINITY);
    }
    crowd observers = scatter(270, 20, 2), targets = scatter(4400, 20, 4);
    for (size_t i = 0; i < targets.count; i++) {
        targets.agents[i].layers = i % 32 == 0 ? 2 : 1;
        observers.agents[i % observers.count].target_mask =
            observers.agents[i % observers.count].x > 15 ? 2 : 1;
    }
    const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    const sightings wanted = sight_by_pairs(&asker, &observers, &targets);
    assert_true(wanted.count > 1000);
    expect_sight(&asker, MEMORY_POOLED, &wanted);
}

static void any_adds_to_the_bits_that_are_there(void **state) {
    (void)state;
    world subject = generate_world(WORLD_LATTICE, 30, 0, 0);
    crowd observers = scatter(2, 5, 2), targets = scatter(64, 5, 4);
    const uint64_t *rows = expect_sight_everywhere(&subject, &observers, &targets).bits;
    const segcast_agents from = lay_agents(&observers, LAYOUT_PACKED),
                         to = lay_agents(&targets, LAYOUT_PACKED);
    const segcast_query_options options = {.accumulate = 1};
    const uint64_t before = 0x0123456789ABCDEFU, seen = rows[0] | rows[1];
    uint64_t bits = before;
    EXPECT_OK(segcast_sight_any(make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL).scene,
                                &from, &to, &bits, &options));
    assert_true(bits == (before | seen) && bits != before && bits != seen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(occlusion_in_every_kind_of_world),
        TEST(skip_options_apply_from_observer_to_target),
        TEST(counts_round_a_word),
        TEST(ranges_and_cones_on_a_lattice),
        TEST(boundaries_are_included),
        TEST(a_facing_from_cosine_and_sine_is_taken_as_it_is),
        TEST(agents_on_one_spot_and_in_a_row),
        TEST(agents_at_tile_centres),
        TEST(bodies_block_sight_but_not_their_own),
        TEST(a_crowd_with_bodies),
        TEST(bad_agents_see_nobody_and_are_seen_by_nobody),
        TEST(every_layout_and_amount_of_memory),
        TEST(lists_that_do_not_fit_write_only_offsets),
        TEST(crowds_above_4096),
        TEST(a_dense_crowd_among_many_walls),
        TEST(the_nearest_is_found_however_far),
        TEST(more_targets_than_three_blocks),
        TEST(two_armies_among_many_walls),
        TEST(any_adds_to_the_bits_that_are_there),
    };
    return RUN_TESTS(tests);
}
