/* A workspace changes no answer, and one that is too small is refused. */
#include "support/exercises.h"

static void run_backwards(void *user, size_t count, segcast_job run, void *work) {
    size_t *most = user;
    *most = count > *most ? count : *most;
    while (count-- > 0) {
        run(work, count, count + 1);
    }
}

/* It ends at a fence, starts anywhere and is full of rubbish. */
static segcast_query_options with_workspace(segcast_query_options options, size_t size) {
    options.workspace_size = size;
    options.workspace = memset(temporary_fenced(size), (int)random_word() | 0x80, size);
    return options;
}

static void answers_are_the_same(void **state) {
    (void)state;
    size_t spread = 0;
    for (size_t round = 0; round < backend_count(); round++) {
        const course on = make_course(round % COURSE_KINDS, round == 0 ? 20 : 1);
        outcome wanted = make_outcome(&on), got = make_outcome(&on);
        const segcast_query_options plain = {.backend = backend_at(round), .extra = &on.flat};
        for (const exercise *each = exercises; each < exercises + exercise_count; each++) {
            clear_outcome(&wanted);
            each->run(&on, &plain, &wanted);
            for (size_t threads = 1; each->kind == EXERCISE_BATCH && threads <= 2; threads++) {
                size_t most_jobs = 0;
                segcast_query_options options =
                    with_workspace(plain, segcast_workspace_size(threads) + random_below(64));
                options.parallel_for = run_backwards;
                options.parallel_user = &most_jobs;
                clear_outcome(&got);
                each->run(&on, &options, &got);
                expect_same_outcome(&got, &wanted, each->name, "with a workspace");
                assert_in_range(most_jobs, 0, threads);
                spread += most_jobs > 1;
            }
        }
        release_to(0);
    }
    assert_true(spread >= 10);
}

static void expect_refusals(const course *on, const segcast_query_options *options,
                            segcast_status wanted) {
    outcome got = make_outcome(on);
    for (const exercise *each = exercises; each < exercises + exercise_count; each++) {
        clear_outcome(&got);
        each->run(on, options, &got);
        if (each->kind != EXERCISE_CHANGE && got.calls > 0 &&
            (got.refusals != got.calls || got.last != wanted)) {
            fail_msg("%s: %s", each->name, segcast_status_message(got.last));
        }
    }
}

static void too_little_is_refused(void **state) {
    (void)state;
    const course on = make_course(1, 1);
    segcast_query_options options =
        with_workspace((segcast_query_options){0}, segcast_workspace_size(1) - 1);
    expect_refusals(&on, &options, SEGCAST_SMALL_WORKSPACE);
    options.workspace = NULL;
    expect_refusals(&on, &options, SEGCAST_BAD_OPTION);
}

static void its_size_follows_the_threads(void **state) {
    (void)state;
    const size_t one = segcast_workspace_size(1), more = segcast_workspace_size(2) - one;
    assert_int_equal(segcast_workspace_size(0), one);
    assert_in_range(more, 1, one);
    assert_int_equal(segcast_workspace_size(9), one + 8 * more);
    assert_int_equal(segcast_workspace_size(SIZE_MAX), one + 127 * more);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(answers_are_the_same), TEST(too_little_is_refused),
                                       TEST(its_size_follows_the_threads)};
    return RUN_TESTS(tests);
}
