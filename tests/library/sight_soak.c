/* Sight against a sight line for every pair, over worlds and crowds of every kind. An argument
 * gives the millions of pairs: test_sight_soak 1000 */
#include "support/crowd.h"
#include "support/generate.h"

#include <stdlib.h>

static size_t millions;

/* Unmerged tiles, which give doubled walls and corners that only touch. */
static world tile_world(size_t agents, unsigned features) {
    enum { SIDE = 16 };
    world made = world_with_room((size_t)4 * SIDE * SIDE, agents);
    for (int tile = 0; tile < SIDE * SIDE; tile++) {
        const int x = tile % SIDE, y = tile / SIDE;
        if (one_in(9)) {
            add_solid_box(&made, x, y, x + 1, y + 1, -INFINITY, INFINITY);
        }
    }
    while (made.ray_count < agents) {
        const double x = random_int(0, 2 * SIDE) / 2.0, y = random_int(0, 2 * SIDE) / 2.0;
        add_ray(&made, x, y, random_int(0, SIDE) + 0.5, random_int(0, SIDE) + 0.5);
    }
    for (size_t i = 0; features != 0 && i < made.wall_count; i++) {
        made.walls[i].solid = 0; /* Features would open the outlines. */
    }
    add_features(&made, features, 0.25F);
    return made;
}

/* Radii follow the distances between agents, whatever the world's scale. */
static void give_bodies(crowd *to) {
    for (agent *each = to->agents; each < to->agents + to->count; each++) {
        const agent *other = &to->agents[random_below(to->count)];
        const float radius = fabsf(other->x - each->x) / 32;
        each->radius = one_in(4) ? 0 : radius;
    }
}

/* A wall that is switched off is, to the judge, in no layer. */
static void switch_some_off(world *subject, segcast_scene *scene) {
    for (uint32_t i = 0; i < subject->wall_count; i++) {
        if (one_in(4)) {
            EXPECT_OK(segcast_scene_set_enabled(scene, i, 0));
            subject->walls[i].layers = 0;
        }
    }
}

static size_t check_one_world(size_t round, size_t *seen) {
    const size_t agents = 200 + random_below(400);
    const unsigned features =
        (random_features() & ~(unsigned)WITH_ROUND_RAYS) | (one_in(4) ? WITH_HEIGHTS : 0);
    const bool tiles = round % 3 == 0;
    world subject = tiles ? tile_world(agents, features)
                          : generate_world(random_kind(), 1 + random_below(40), agents, features);
    crowd observers = crowd_on_rays(&subject, one_in(2)), targets = crowd_on_rays(&subject, true);
    if (tiles && one_in(2)) {
        give_views(&observers, 12);
    }
    for (size_t i = 0; round % 5 == 1 && i < targets.count; i++) {
        observers.agents[i].id = targets.agents[i].id = (uint32_t)i;
    }
    if (round % 4 == 2) {
        give_bodies(&targets);
    }
    const segcast_query_options options = {
        .skip_start = one_in(8), .skip_end = one_in(8), .skip_leaving = one_in(8)};
    const bool is_split = one_in(4);
    caster asker =
        make_caster(&subject, is_split ? HELD_SPLIT : HELD_STATIC, LAYOUT_PACKED, &options);
    asker.options.backend = backend_at(one_in(4) ? random_below(backend_count() - 1) : 0);
    if (!is_split && subject.walls->solid == 0 && one_in(4)) {
        switch_some_off(&subject, asker.scene);
    }
    const caster judge = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, &options);
    const sightings wanted = sight_by_pairs(&judge, &observers, one_in(3) ? &observers : &targets);
    expect_sight(&asker, MEMORY_FULL, &wanted);
    *seen += wanted.count;
    release_to(0);
    return agents * agents;
}

static void sight_equals_casting_every_pair(void **state) {
    (void)state;
    uint64_t pairs = 0, seen = 0;
    for (size_t round = 0; pairs < (uint64_t)(millions ? millions * 10 : scaled(15)) * 100000;
         round++) {
        size_t visible = 0;
        pairs += check_one_world(round, &visible);
        seen += visible;
    }
    print_message("%.0f pairs agree, of which %.0f are visible\n", (double)pairs, (double)seen);
    assert_true(seen > 0 && seen < pairs);
}

int main(int argc, char **argv) {
    millions = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    const struct CMUnitTest tests[] = {TEST(sight_equals_casting_every_pair)};
    return RUN_TESTS(tests);
}
