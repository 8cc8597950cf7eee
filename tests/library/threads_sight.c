/* A mutual crowd on several threads: each pair is found once, and both its agents must learn of it.
 */
#include "pool/pool.h"
#include "support/crowd.h"
#include "support/generate.h"

static void a_mutual_crowd_through_jobs(void **state) {
    (void)state;
    pool *workers = pool_create(3);
    assert_non_null(workers);
    world subject = generate_world(WORLD_LATTICE, 40, 0, 0);
    crowd agents = scatter(600, 6, 64);
    for (size_t i = 0; i < agents.count; i++) {
        agents.agents[i].range = 2;
    }
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    const sightings wanted = sight_by_pairs(&asker, &agents, &agents);
    assert_true(wanted.count > 1000);
    asker.options.parallel_for = pool_parallel_for;
    asker.options.parallel_user = workers;
    for (int amount = MEMORY_POOLED; amount <= MEMORY_FULL; amount++) {
        expect_sight(&asker, (memory_amount)amount, &wanted);
    }

    /* The working memory holds what the lists have room for, but there are more entries than that.
     */
    const segcast_agents laid = lay_agents(&agents, LAYOUT_PACKED);
    const segcast_sightings room = {10, temporary(agents.count + 1, sizeof(size_t)),
                                    .target = temporary(10, sizeof(uint32_t))};
    size_t count = 0;
    EXPECT_STATUS(segcast_sight_lists(asker.scene, &laid, NULL, &room, &count, &asker.options),
                  SEGCAST_NO_ROOM);
    assert_int_equal(count, wanted.count);
    pool_destroy(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_mutual_crowd_through_jobs)};
    return RUN_TESTS(tests);
}
