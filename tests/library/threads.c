/* Results do not depend on the job system, and queries may share a scene. */
#include "pool/pool.h"
#include "support/agreement.h"
#include "support/crowd.h"
#include "support/flight.h"
#include "support/generate.h"

enum { THREADS = 4, RAYS = 20000 };

/* Passes jobs on to a pool, or without one runs them itself in a scrambled order. */
typedef struct job_system {
    pool *workers;
    size_t most_jobs;
} job_system;

static void run_scrambled(size_t begin, size_t end, segcast_job run, void *work) {
    if (end - begin <= 1 || (end - begin < 4 && one_in(2))) {
        run(work, begin, end);
        return;
    }
    size_t middle = begin + 1 + random_below(end - begin - 1);
    bool backwards = !one_in(3);
    run_scrambled(backwards ? middle : begin, backwards ? end : middle, run, work);
    run_scrambled(backwards ? begin : middle, backwards ? middle : end, run, work);
}

static void run_jobs(void *user, size_t count, segcast_job run, void *work) {
    job_system *jobs = user;
    jobs->most_jobs = count > jobs->most_jobs ? count : jobs->most_jobs;
    if (jobs->workers) {
        pool_parallel_for(jobs->workers, count, run, work);
    } else {
        run_scrambled(0, count, run, work);
    }
}

static job_system systems[2];

static caster with_jobs(const caster *alone, job_system *jobs) {
    caster asker = *alone;
    asker.options.backend = backend_at(random_below(backend_count() - 1));
    asker.options.parallel_for = run_jobs;
    asker.options.parallel_user = jobs;
    return asker;
}

static void expect_was_split(job_system *jobs) {
    assert_true(jobs->most_jobs > 1);
    jobs->most_jobs = 0;
}

static world world_with_bad_rays(unsigned features) {
    world made = generate_world(WORLD_NEAR, 40, RAYS, features);
    for (size_t i = 7001; i < RAYS; i += 3000) {
        made.rays[i].x = NAN;
    }
    return made;
}

static void ray_casts(void **state) {
    (void)state;
    for (int held = 0; held < HOLDING_COUNT; held++) {
        world subject = world_with_bad_rays(held % 2 ? WITH_EVERYTHING : 0);
        segcast_query_options options = random_options();
        caster alone = make_caster(&subject, (holding)held, LAYOUT_STRIDED, &options);
        answers wanted = ask_everything(&alone, &subject);
        for (job_system *jobs = systems; jobs < systems + COUNT_OF(systems); jobs++) {
            caster asker = with_jobs(&alone, jobs);
            expect_closest(&asker, &subject, wanted.closest);
            expect_was_split(jobs);
            expect_blocked(&asker, &subject, wanted.blocked);
            expect_was_split(jobs);
            expect_all(&asker, &subject, &wanted.all);
            expect_was_split(jobs);
        }
        release_to(0);
    }
}

static void bullets(void **state) {
    (void)state;
    world subject = world_with_bad_rays(WITH_EVERYTHING);
    const bullet *before = bullets_along_rays(&subject, true);
    caster alone = make_caster(&subject, HELD_SPLIT, LAYOUT_PACKED, NULL);
    frame wanted = fly_frame(&alone, before, RAYS);
    for (job_system *jobs = systems; jobs < systems + COUNT_OF(systems); jobs++) {
        caster asker = with_jobs(&alone, jobs);
        frame got = fly_frame(&asker, before, RAYS);
        expect_same_frame(&asker, &got, &wanted);
        expect_was_split(jobs);

        bullet *moved = temporary_copy(before, RAYS, sizeof *before);
        segcast_bullets in = bullet_columns(moved, RAYS);
        segcast_flight out = flight_columns(moved);
        EXPECT_STATUS(segcast_fly(asker.scene, &in, &out, NULL, NULL, &asker.options),
                      SEGCAST_BAD_RAY);
        assert_memory_equal(moved, wanted.bullets, RAYS * sizeof *moved);
        expect_was_split(jobs);
    }
}

/* More bullets than a frame keeps notes on between counting their contacts and writing them. */
static void a_great_many_bullets(void **state) {
    (void)state;
    const size_t count = 70001, part = 10000;
    world subject = generate_world(WORLD_RANDOM, 3, count, 0);
    const bullet *before = bullets_along_rays(&subject, false);
    caster alone = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    caster asker = with_jobs(&alone, systems);
    frame wanted = fly_frame(&alone, before, count), got = fly_frame(&asker, before, count);
    expect_same_frame(&asker, &got, &wanted);
    expect_was_split(systems);
    frame last = fly_frame(&alone, before + count - part, part);
    assert_memory_equal(last.bullets, got.bullets + count - part, part * sizeof *before);
}

static void sight(void **state) {
    (void)state;
    for (unsigned round = 0; round < 2; round++) {
        world subject = generate_world(WORLD_RANDOM, 30, 450, round ? WITH_EVERYTHING : 0);
        crowd starts = crowd_on_rays(&subject, false), ends = crowd_on_rays(&subject, true);
        starts.agents[300].y = starts.agents[170].range = NAN;
        caster alone = make_caster(&subject, HELD_SPLIT, LAYOUT_PACKED, NULL);
        sightings wanted = sight_by_pairs(&alone, &starts, round ? &ends : &starts);
        for (size_t way = 0; way < 3 * COUNT_OF(systems); way++) {
            caster asker = with_jobs(&alone, &systems[way / 3]);
            expect_sight(&asker, (memory_amount)(way % 3), &wanted);
            expect_was_split(&systems[way / 3]);
        }
    }
}

typedef struct reader {
    const segcast_scene *scene;
    segcast_rays rays;
    segcast_hits hits;
    segcast_status status;
} reader;

static void run_readers(void *work, size_t begin, size_t end) {
    for (reader *each = (reader *)work + begin; each < (reader *)work + end; each++) {
        each->status = segcast_closest(each->scene, &each->rays, &each->hits, NULL);
    }
}

/* The first test, so that the threads also race to choose a back end. */
static void queries_share_a_scene(void **state) {
    (void)state;
    world subject = generate_world(WORLD_NEAR, 200, 1000, WITH_EVERYTHING);
    segcast_segments fixed = lay_walls(&subject, 0, 100, LAYOUT_PACKED);
    segcast_segments moving = lay_walls(&subject, 100, 100, LAYOUT_PACKED);
    const caster asker = {.scene = temporary_scene(&fixed), .columns = COLUMNS_ALL};
    EXPECT_OK(segcast_scene_set_moving(asker.scene, &moving, NULL));
    reader readers[4 * THREADS];
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        readers[i] = (reader){asker.scene, lay_rays(subject.rays, 1000, false, LAYOUT_PACKED),
                              lay_hits(1000, COLUMNS_ALL, LAYOUT_PACKED), SEGCAST_NO_ROOM};
    }
    pool_parallel_for(systems[0].workers, COUNT_OF(readers), run_readers, readers);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        EXPECT_OK(readers[i].status);
        expect_closest(&asker, &subject, gather_hits(&readers[i].hits, 1000));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(queries_share_a_scene), TEST(ray_casts), TEST(bullets),
        TEST(a_great_many_bullets),  TEST(sight),
    };
    systems[0].workers = pool_create(THREADS);
    int failures = systems[0].workers ? RUN_TESTS(tests) : 1;
    pool_destroy(systems[0].workers);
    return failures;
}
