/* Range, cones and nearness against exact rationals, where doubles cannot tell. */
#include "support/crowd.h"
#include "support/generate.h"
#include "support/oracle.h"

static ray line_between(const agent *from, const agent *to) {
    return (ray){from->x, from->y, to->x, to->y, .radius = 0};
}

static bool truly_in_view(const agent *observer, const agent *target) {
    const ray line = line_between(observer, target), reach = {.end_x = observer->range};
    return (isinf(observer->range) || oracle_compare_lengths(&line, &reach) <= 0) &&
           oracle_in_cone(&line, observer->facing_x, observer->facing_y, (int)observer->fov);
}

static sightings true_sight(const crowd *observers, const crowd *targets, uint32_t *nearest) {
    sightings answer = {observers, targets, .words = 1};
    answer.bits = temporary(observers->count, sizeof(uint64_t));
    for (size_t i = 0; i < observers->count; i++) {
        ray best = {0};
        nearest[i] = SEGCAST_NONE;
        for (uint32_t j = 0; j < targets->count; j++) {
            ray line = line_between(&observers->agents[i], &targets->agents[j]);
            if (!truly_in_view(&observers->agents[i], &targets->agents[j])) {
                continue;
            }
            answer.bits[i] |= (uint64_t)1 << j;
            answer.count++;
            if (nearest[i] == SEGCAST_NONE || oracle_compare_lengths(&line, &best) < 0) {
                nearest[i] = j;
                best = line;
            }
        }
    }
    return answer;
}

/* For up to 64 targets, with no walls. Returns how many pairs see. */
static size_t check_view(const crowd *observers, const crowd *targets) {
    uint32_t *wanted = temporary(observers->count, sizeof *wanted);
    uint32_t *nearest = temporary(observers->count, sizeof *nearest);
    sightings truth = true_sight(observers, targets, wanted);
    world empty = world_with_room(0, 0);
    caster asker = make_caster(&empty, HELD_STATIC, LAYOUT_PACKED, NULL);
    segcast_agents from = lay_agents(observers, LAYOUT_PACKED);
    segcast_agents to = lay_agents(targets, LAYOUT_PACKED);
    for (size_t i = 0; i < backend_count(); i++) {
        asker.options.backend = backend_at(i);
        expect_sight(&asker, (memory_amount)random_below(3), &truth);
        EXPECT_OK(segcast_sight_nearest(asker.scene, &from, &to, nearest, &asker.options));
        assert_memory_equal(nearest, wanted, observers->count * sizeof *wanted);
    }
    return truth.count;
}

/* Puts the target within rounding of the edge of the observer's range, or cone, or both. */
static void put_on_boundary(agent *observer, const agent *target) {
    double x = (double)target->x - observer->x, y = (double)target->y - observer->y;
    if (!one_in(3)) {
        observer->range = fabsf(jittered((float)hypot(x, y), 1));
    }
    int eighths = random_int(0, 4), way = one_in(2) ? 1 : -1;
    for (int turn = 0; turn < eighths; turn++) {
        double turned = (x - way * y) / 2;
        y = (y + way * x) / 2;
        x = turned;
    }
    observer->fov = (float)(90 * eighths);
    observer->facing_x = jittered((float)(x / 4), random_int(0, 1));
    observer->facing_y = (float)(y / 4);
}

static void boundaries_in_every_kind_of_world(void **state) {
    (void)state;
    size_t rounds = WORLD_KIND_COUNT * scaled(10), seen = 0, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        world source = generate_world((world_kind)(round % WORLD_KIND_COUNT), 2, 24, 0);
        crowd observers = crowd_on_rays(&source, false), targets = crowd_on_rays(&source, true);
        for (size_t i = 0; i < observers.count; i++) {
            put_on_boundary(&observers.agents[i], &targets.agents[i]);
        }
        seen += check_view(&observers, &targets);
        release_to(mark);
    }
    assert_in_range(seen, rounds * 24, rounds * 24 * 23);
}

/* Targets at exactly 25 from the origin, and observers a hair away from it. */
static void offsets_too_small_for_doubles(void **state) {
    (void)state;
    static const double ring[][2] = {{25, 0}, {24, 7}, {20, 15}, {15, 20}, {7, 24}};
    crowd observers = crowd_with_room(200), targets = crowd_with_room(20);
    for (size_t i = 0; i < COUNT_OF(ring); i++) {
        add_agent(&targets, ring[i][0], ring[i][1]);
        add_agent(&targets, -ring[i][1], ring[i][0]);
        add_agent(&targets, -ring[i][0], -ring[i][1]);
        add_agent(&targets, ring[i][1], -ring[i][0]);
    }
    while (observers.count < 200) {
        double hair = ldexp(1, -random_int(20, 149)), x = hair * random_int(-1, 1);
        agent *observer = add_agent(&observers, x, hair * random_int(-1, 1));
        const agent *ahead = &targets.agents[random_below(targets.count)];
        float size = ldexpf(1, random_int(-140, 30));
        observer->range = 25, observer->fov = (float)(90 * random_int(0, 4));
        observer->facing_x = size * ahead->x, observer->facing_y = size * ahead->y;
    }
    assert_in_range(check_view(&observers, &targets), 400, 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(boundaries_in_every_kind_of_world),
        TEST(offsets_too_small_for_doubles),
    };
    return RUN_TESTS(tests);
}
