/* Every query with no options, from many threads at once, each on a stack of 32 KiB. */
#include "support/exercises.h"

#ifndef _WIN32
#include <pthread.h>
#include <unistd.h>

enum { THREADS = 8, SMALL_STACK = 32 * 1024 };

typedef struct asker {
    const course *on;
    size_t first; /* exercise */
    outcome *got; /* by exercise */
    pthread_t thread;
} asker;

static void *ask_everything(void *user) {
    const asker *own = user;
    for (size_t i = 0; i < exercise_count; i++) {
        const size_t which = (own->first + i) % exercise_count;
        exercises[which].run(own->on, NULL, &own->got[which]);
        if (i % 8 == 7) {
            segcast_release_memory();
        }
    }
    return NULL;
}

static void start(asker *each) {
    pthread_attr_t attributes;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    if (HAS_TRUE_FRAMES) {
        const size_t least = (size_t)sysconf(_SC_THREAD_STACK_MIN);
        assert_int_equal(
            pthread_attr_setstacksize(&attributes, least > SMALL_STACK ? least : SMALL_STACK), 0);
    }
    assert_int_equal(pthread_create(&each->thread, &attributes, ask_everything, each), 0);
    pthread_attr_destroy(&attributes);
}

static void many_threads_share_the_pool(void **state) {
    (void)state;
    const course on = make_course(COURSE_KINDS - 1, 2);
    asker askers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        askers[i] = (asker){&on, 3 * i, .got = temporary(exercise_count, sizeof(outcome))};
        for (size_t which = 0; which < exercise_count; which++) {
            askers[i].got[which] = make_outcome(&on);
        }
    }
    for (size_t i = 0; i < THREADS; i++) {
        start(&askers[i]);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(askers[i].thread, NULL);
    }
    outcome wanted = make_outcome(&on);
    for (size_t which = 0; which < exercise_count; which++) {
        clear_outcome(&wanted);
        exercises[which].run(&on, NULL, &wanted);
        for (size_t i = 0; i < THREADS; i++) {
            expect_same_outcome(&askers[i].got[which], &wanted, exercises[which].name,
                                "among other threads");
        }
    }
}
#else
static void many_threads_share_the_pool(void **state) {
    (void)state;
    skip();
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {TEST(many_threads_share_the_pool)};
    return RUN_TESTS(tests);
}
