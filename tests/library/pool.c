/* The working memory that queries borrow: it is kept, it can be given back, and its want loses
 * nothing. */
#include "support/exercises.h"

#include <stdlib.h>

/* The linker sends here the calls to malloc. */
static size_t calls, first_failing = SIZE_MAX;
void *real_malloc(size_t size) __asm__("__real_malloc");
void *counted_malloc(size_t size) __asm__("__wrap_malloc");

void *counted_malloc(size_t size) {
    return calls++ >= first_failing ? NULL : real_malloc(size);
}

/* Runs an exercise in which only so many allocations succeed. Returns how many it tried. */
static size_t run_with(size_t allowed, const exercise *what, const course *on,
                       const segcast_query_options *options, outcome *got) {
    clear_outcome(got);
    const size_t before = calls;
    first_failing = before + allowed;
    what->run(on, options, got);
    first_failing = SIZE_MAX;
    return calls - before;
}

static void a_warm_query_allocates_nothing(void **state) {
    (void)state;
    const course on = make_course(0, 3);
    outcome cold = make_outcome(&on), warm = make_outcome(&on);
    for (const exercise *each = exercises; each < exercises + exercise_count; each++) {
        if (each->kind != EXERCISE_CHANGE) {
            segcast_release_memory();
            const bool borrows = each->kind == EXERCISE_BATCH;
            assert_int_equal(run_with(100, each, &on, NULL, &cold) > 0, borrows);
            assert_int_equal(run_with(0, each, &on, NULL, &warm), 0);
            expect_same_outcome(&warm, &cold, each->name, "when warm");
            assert_int_equal(segcast_release_memory() > 0, borrows);
            assert_int_equal(segcast_release_memory(), 0);
        }
    }
}

static void a_workspace_needs_no_pool(void **state) {
    (void)state;
    const course on = make_course(1, 3);
    outcome got = make_outcome(&on);
    const size_t size = segcast_workspace_size(1);
    const segcast_query_options options = {.workspace = temporary(size, 1), .workspace_size = size};
    segcast_release_memory();
    for (const exercise *each = exercises; each < exercises + exercise_count; each++) {
        if (each->kind != EXERCISE_CHANGE) {
            assert_int_equal(run_with(0, each, &on, &options, &got), 0);
            assert_int_equal(got.refusals, 0);
        }
    }
}

static void with_no_memory_every_batch_is_refused(void **state) {
    (void)state;
    const course on = make_course(2, 1);
    outcome got = make_outcome(&on);
    segcast_release_memory();
    for (const exercise *each = exercises; each < exercises + exercise_count; each++) {
        if (each->kind == EXERCISE_BATCH) {
            run_with(0, each, &on, NULL, &got);
            EXPECT_STATUS(got.last, SEGCAST_NO_MEMORY);
        }
    }
}

static void a_refusal_leaves_bullets_and_explored_fog_alone(void **state) {
    (void)state;
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    float x[] = {1, 2}, y[] = {0, 0}, delta[] = {1, 1};
    const segcast_bullets bullets = {.count = 2, .x = x, .y = y, .dx = delta, .dy = delta};
    const segcast_flight in_place = {.x = x, .y = y};
    const segcast_agents eyes = {.count = 2, .x = x, .y = y};
    uint64_t lit = 5;
    segcast_release_memory();
    first_failing = calls;
    const segcast_status flown = segcast_fly(scene, &bullets, &in_place, NULL, NULL, NULL);
    const segcast_status seen =
        segcast_fog(scene, &eyes, &(segcast_tiles){.width = 2, .height = 2}, &lit, NULL);
    first_failing = SIZE_MAX;
    EXPECT_STATUS(flown, SEGCAST_NO_MEMORY);
    EXPECT_STATUS(seen, SEGCAST_NO_MEMORY);
    assert_true(x[0] == 1 && x[1] == 2 && lit == 5);
}

/* Runs only the first job. The others stand for threads that found no memory. */
static void run_first(void *user, size_t count, segcast_job run, void *work) {
    *(size_t *)user += count > 1;
    run(work, 0, 1);
}

static void jobs_with_no_memory_are_done_by_the_caller(void **state) {
    (void)state;
    const course on = make_course(0, 20);
    outcome wanted = make_outcome(&on), got = make_outcome(&on);
    size_t left_over = 0;
    const segcast_query_options options = {.parallel_for = run_first, .parallel_user = &left_over};
    for (const exercise *each = exercises; each < exercises + exercise_count; each++) {
        if (each->kind == EXERCISE_BATCH) {
            run_with(100, each, &on, NULL, &wanted);
            run_with(100, each, &on, &options, &got);
            expect_same_outcome(&got, &wanted, each->name, "with jobs left over");
        }
    }
    assert_true(left_over >= 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_warm_query_allocates_nothing),
                                       TEST(a_workspace_needs_no_pool),
                                       TEST(with_no_memory_every_batch_is_refused),
                                       TEST(a_refusal_leaves_bullets_and_explored_fog_alone),
                                       TEST(jobs_with_no_memory_are_done_by_the_caller)};
    return RUN_TESTS(tests);
}
