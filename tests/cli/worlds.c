/* Generated levels and rays, and the thread pool. */
#include "expect.h"
#include "pool/pool.h"
#include "worlds/loads.h"

/* The first outputs of SplitMix64 from the seed 0. */
static void random_numbers_are_those_of_splitmix(void **state) {
    (void)state;
    world_random random = {0};
    assert_true(world_random_bits(&random) == UINT64_C(0xE220A8397B1DCDAF));
    assert_true(world_random_bits(&random) == UINT64_C(0x6E789E6AA1B965F4));
}

/* A ray that starts in the open meets the front of a wall, however far it goes. */
static void expect_closed_with_open_starts(world *place, size_t walls_asked) {
    enum { RAYS = 500 };
    io_report report = {0};
    io_table table;
    segcast_segments walls = io_segments(&place->level.walls);
    assert_in_range(walls.count, walls_asked * 3 / 4, walls_asked * 5 / 4);
    place->length = 2 * io_extent(place->bounds);
    assert_true(world_rays(place, WORLD_LONG, RAYS, 5, &table, &report));
    segcast_rays rays = io_rays(&table);
    uint32_t met[RAYS];
    EXPECT_OK(segcast_flat_closest(&walls, &rays, &(segcast_hits){.segment = met}, NULL));
    for (size_t i = 0; i < RAYS; i++) {
        uint32_t w = met[i];
        assert_true(w < walls.count);
        assert_int_equal(
            segcast_side(walls.ax[w], walls.ay[w], walls.bx[w], walls.by[w], rays.x[i], rays.y[i]),
            1);
    }
    io_table_free(&table);
    world_free(place);
}

static void dungeons_and_cities_are_closed(void **state) {
    (void)state;
    io_report report = {0};
    world place;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        assert_true(world_dungeon(900, seed, &place, &report));
        expect_closed_with_open_starts(&place, 900);
        assert_true(world_city(900, seed, &place, &report));
        expect_closed_with_open_starts(&place, 900);
    }
}

static void open_space_is_found_among_rooms_only(void **state) {
    (void)state;
    io_report report = {0};
    world place;
    assert_true(world_dungeon(50, 1, &place, &report));
    place.level.starts.count = 0;
    place.level.start_spread = 0;
    assert_true(world_find_open_space(&place, &report));
    expect_closed_with_open_starts(&place, place.level.walls.count);

    assert_true(world_soup(50, 1, &place, &report));
    assert_true(world_find_open_space(&place, &report));
    assert_int_equal(place.level.starts.count, 0);
    world_free(&place);
}

static void expect_lengths(const world *place, world_ray_kind kind, double least, double most) {
    io_report report = {0};
    io_table rays;
    assert_true(world_rays(place, kind, 300, 1, &rays, &report));
    assert_int_equal(rays.count, 300);
    for (size_t i = 0; i < rays.count; i++) {
        float x = 0, y = 0;
        io_ray_end(&rays, i, &x, &y);
        double length = hypotf(x - io_floats(&rays, RAY_X)[i], y - io_floats(&rays, RAY_Y)[i]);
        EXPECT_NEAR(length, (least + most) / 2, (most - least) / 2 + 1e-3);
    }
    io_table_free(&rays);
}

static void a_soup_and_its_rays_have_the_stated_lengths(void **state) {
    (void)state;
    io_report report = {0};
    world place;
    assert_true(world_soup(900, 1, &place, &report));
    segcast_segments walls = io_segments(&place.level.walls);
    assert_int_equal(walls.count, 900);
    for (size_t i = 0; i < walls.count; i++) {
        EXPECT_NEAR(hypotf(walls.bx[i] - walls.ax[i], walls.by[i] - walls.ay[i]), 4.5, 3.501);
        EXPECT_NEAR(walls.ax[i], 150, 150);
    }
    expect_lengths(&place, WORLD_LONG, 256, 256);
    expect_lengths(&place, WORLD_STEP, 4, 4);
    expect_lengths(&place, WORLD_SIGHT, 0.01, 128);
    world_free(&place);
}

static void count_jobs(void *work, size_t begin, size_t end) {
    for (size_t job = begin; job < end; job++) {
        ((unsigned *)work)[job]++;
    }
}

static void the_pool_runs_each_job_once(void **state) {
    (void)state;
    enum { MOST_JOBS = 300 };
    assert_null(pool_create(0));
    for (size_t threads = 1; threads <= 4; threads++) {
        pool *workers = pool_create(threads);
        assert_non_null(workers);
        unsigned runs[MOST_JOBS + 1] = {0};
        for (size_t count = 0; count <= MOST_JOBS; count++) {
            pool_parallel_for(workers, count, count_jobs, runs);
        }
        for (size_t job = 0; job <= MOST_JOBS; job++) {
            assert_int_equal(runs[job], MOST_JOBS - job);
        }
        pool_destroy(workers);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_numbers_are_those_of_splitmix),
        TEST(dungeons_and_cities_are_closed),
        TEST(open_space_is_found_among_rooms_only),
        TEST(a_soup_and_its_rays_have_the_stated_lengths),
        TEST(the_pool_runs_each_job_once),
    };
    return RUN_TESTS(tests);
}
