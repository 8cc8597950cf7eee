/* Scans and fog through the job system, from the pool and in a workspace. */
#include "pool/pool.h"
#include "support/fogs.h"
#include "support/scans.h"

typedef struct counted_pool {
    pool *workers;
    size_t calls;
} counted_pool;

static void count_and_run(void *user, size_t count, segcast_job run, void *work) {
    counted_pool *counted = user;
    counted->calls += count > 1;
    pool_parallel_for(counted->workers, count, run, work);
}

static void jobs_change_no_answer(void **state) {
    (void)state;
    counted_pool counted = {pool_create(3), 0};
    assert_non_null(counted.workers);
    uint8_t *solid;
    segcast_tiles cells = random_tiles(77, 75, 6, &solid);
    cells.origin_x = cells.origin_y = -37;
    const world subject = walls_of_tiles(&cells, 0);
    world movers = world_with_room(40, 0);
    for (int i = 0; i < 40; i++) {
        add_wall_from(&movers, i - 20.3, 2 * i - 37.4, i % 2)->radius = i % 2 ? 0 : 0.3F;
    }
    crowd observers = scatter(200, 37, 2);
    give_views(&observers, 9);
    stage where = open_stage(&subject, STAGE_STATIC, NULL);
    const segcast_segments moving = lay_walls(&movers, 0, movers.wall_count, LAYOUT_PACKED);
    EXPECT_OK(segcast_scene_set_moving(where.scene, &moving, NULL));
    const segcast_beams beams = {.count = 90};
    const uint64_t *fog = fog_of(&where, &observers, &cells, false);
    const scanned scans = scan_of(&where, &observers, &beams, LAYOUT_PACKED, false);
    where.options.parallel_for = count_and_run;
    where.options.parallel_user = &counted;
    for (size_t threads = 0; threads <= 3; threads += 3) {
        where.options.workspace_size = threads ? segcast_workspace_size(threads) : 0;
        where.options.workspace = threads ? temporary(where.options.workspace_size, 1) : NULL;
        assert_memory_equal(fog_of(&where, &observers, &cells, false), fog,
                            (fog_size(&cells) + 63) / 64 * sizeof *fog);
        const scanned got = scan_of(&where, &observers, &beams, LAYOUT_STRIDED, false);
        assert_memory_equal(got.beams, scans.beams, got.count * sizeof(beam));
        assert_memory_equal(got.contacts, scans.contacts, got.count * sizeof(contact));
    }
    assert_int_equal(counted.calls, 4);
    close_stage(&where);
    pool_destroy(counted.workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(jobs_change_no_answer)};
    return RUN_TESTS(tests);
}
